//! Precompiled headers, for `bits/stdc++.h` and `testlib.h`.
//!
//! One costs three plain builds to make, so a first build goes without and leaves a wish, which the
//! caller fulfils when nobody is waiting.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::{fs, thread};

use super::preprocessor::{directive, included};
use super::{GCC, flags, is_cpp};
use crate::build::{BuildError, Cache, Call, Cancel, Entry, Flavour, Key, Order};
use crate::language::lexer::{Code, Syntax};

const NAME: &str = "precompiled.h";
const EVERYTHING: &str = "bits/stdc++.h";
const TESTLIB: &str = "testlib.h";

/// After this many builds without a header, the time lost would have paid for it, so the next makes it.
const MOST_MISSES: u8 = 4;

/// Standard headers that mean the same before `bits/stdc++.h` as after it.
const STANDARD: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric \
    queue random regex set sstream stack string tuple unordered_map unordered_set utility vector";

/// Standard headers that came later.
const RECENT: &str = "any bit charconv compare concepts numbers optional ranges span string_view variant";

/// A header worth precompiling, with all that its compiled form depends on.
#[derive(Clone, Debug)]
pub(super) struct Header {
    key: Key,
    compiler: PathBuf,
    flags: Vec<String>,
    text: Arc<str>,
}

impl Header {
    /// The header that the source starts with, if compiling that first leaves its meaning as it is.
    pub(super) fn for_order(order: &Order<'_>, standard: &str) -> Option<Self> {
        if !is_cpp(order) || order.tool.maker != GCC {
            return None;
        }
        let local = |name: &str| order.tree.others.iter().find(|(path, _)| path.ends_with(name));
        let text: Arc<str> = match opening(&order.tree.text)? {
            // Only our own copy would be guarded against a second inclusion.
            (EVERYTHING, _) if local(EVERYTHING).is_some() => return None,
            (EVERYTHING, pragmas) => {
                // Pragmas change the code made for the library, and so the time that a judge would measure.
                let pragmas = if order.flavour == Flavour::Plain { pragmas } else { String::new() };
                format!("{pragmas}#include <{EVERYTHING}>\n").into()
            }
            (_, _) => Arc::clone(local(TESTLIB).filter(|(_, text)| text.contains("#ifndef _TESTLIB_H_"))?.1),
        };
        let flags = flags::meaning(order, standard);
        let key = Key::of(("header", order.tool.identity(), &flags, &text));
        Some(Self { key, compiler: order.tool.path.clone(), flags, text })
    }

    /// The compiled header, if it is ready or overdue.
    pub(super) fn obtain(self, order: &Order<'_>, cancel: &Cancel) -> Option<Entry> {
        let cache = order.toolbox.cache();
        if let Some((entry, ())) = cache.get(self.key) {
            return Some(entry);
        }
        let tally = format!("misses of {}", self.key);
        let misses = cache.read_blob(&tally).and_then(|bytes| bytes.first().copied()).unwrap_or(0);
        if misses >= MOST_MISSES && order.flavour != Flavour::Sanitized {
            cache.write_blob(tally, &[0]);
            return self.make(cache, cancel).ok();
        }
        cache.write_blob(tally, &[misses.saturating_add(1)]);
        // A temporary cache would lose it at once.
        if cache.warning().is_none() {
            order.toolbox.wishes.add(self);
        }
        None
    }

    fn make(&self, cache: &Cache, cancel: &Cancel) -> Result<Entry, BuildError> {
        let made = cache.get_or_make(self.key, cancel, |workshop| {
            fs::write(workshop.root.join(NAME), &*self.text)?;
            let call = Call::new(&self.compiler).args(&self.flags);
            workshop.run(call.args(["-x", "c++-header", NAME, "-o"]).arg(format!("{NAME}.gch"))).map(drop)
        });
        made.map(|(entry, ())| entry)
    }
}

/// The flags that make the compiler start from this compiled header.
pub(super) fn arguments(header: &Entry) -> [OsString; 2] {
    ["-include".into(), header.path.join(NAME).into()]
}

/// Whether a failure might not happen without the compiled header, or would read differently.
pub(super) fn may_be_to_blame(order: &Order<'_>, output: &str) -> bool {
    let first_error = output.lines().find(|line| line.contains("error"));
    let ours =
        output.contains("internal compiler error") || output.contains(".gch") || output.contains("PCH");
    ours || !first_error.is_some_and(|line| line.starts_with(&order.tree.staged_name))
}

/// A `bits/stdc++.h` for compilers that have none.
pub(super) fn everything() -> String {
    let names = STANDARD.split_whitespace().chain(RECENT.split_whitespace());
    names.map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")).collect()
}

/// The big header that the source includes before anything that could change it, and the pragmas that
/// come before that.
fn opening(text: &str) -> Option<(&'static str, String)> {
    let code = Code::scan(text, Syntax::C);
    let (mut pragmas, mut has_includes) = (String::new(), false);
    for (bare, line) in code.bare.lines().zip(text.lines()).filter(|(bare, _)| !bare.trim().is_empty()) {
        match (directive(bare)?, included(line)) {
            (_, Some((EVERYTHING, _))) => return Some((EVERYTHING, pragmas)),
            (_, Some((TESTLIB, _))) if pragmas.is_empty() && !has_includes => {
                return Some((TESTLIB, pragmas));
            }
            (_, Some((name, false)))
                if pragmas.is_empty() && STANDARD.split(' ').any(|ours| ours == name) =>
            {
                has_includes = true;
            }
            (("define", "_CRT_SECURE_NO_WARNINGS" | "_USE_MATH_DEFINES"), _) => {}
            (("pragma", rest), _) if rest.starts_with("warning") || rest.starts_with("comment") => {}
            (("pragma", rest), _)
                if !has_includes && pattern!(r"^GCC\s+(optimize|target)\b[^\\]*$").is_match(rest) =>
            {
                pragmas += &line[..bare.trim_end().len()];
                pragmas.push('\n');
            }
            _ => return None,
        }
    }
    None
}

/// The headers that builds went without.
#[derive(Default)]
pub(crate) struct Wishes(Mutex<Vec<Header>>);

impl Wishes {
    pub(crate) fn any(&self) -> bool {
        !self.list().is_empty()
    }

    /// Makes them all, one on each core. One that fails is merely done without.
    pub(crate) fn fulfil(&self, cache: &Cache, cancel: &Cancel) {
        let next = || self.list().pop();
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(4);
        thread::scope(|scope| {
            for _ in 0..cores {
                scope.spawn(|| std::iter::from_fn(next).for_each(|header| _ = header.make(cache, cancel)));
            }
        });
    }

    fn add(&self, header: Header) {
        let mut list = self.list();
        if list.iter().all(|wish| wish.key != header.key) {
            list.push(header);
        }
    }

    fn list(&self) -> MutexGuard<'_, Vec<Header>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_header_is_precompiled_only_where_that_changes_nothing() {
        let bits = "#include<bits/stdc++.h>\n";
        for harmless in ["", "// hi\n/* a\nb */\n", "#include <vector>\n", "#pragma warning(disable:4996)\n"]
        {
            assert_eq!(
                opening(&format!("{harmless}{bits}")),
                Some((EVERYTHING, String::new())),
                "{harmless}"
            );
        }
        let pragma = "#pragma GCC optimize(\"O3\")";
        assert_eq!(opening(&format!("{pragma} // fast\n{bits}")), Some((EVERYTHING, format!("{pragma}\n"))));
        for telling in
            ["#define NDEBUG\n", "#define _GLIBCXX_DEBUG\n", "int y1;\n", "#ifdef A\n", "#include \"a.h\"\n"]
        {
            assert_eq!(opening(&format!("{telling}{bits}")), None, "{telling}");
        }
        assert_eq!(opening("#include <iostream>\nint main() {}\n"), None);
    }
}
