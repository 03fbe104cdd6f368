//! Precompiled headers, for `bits/stdc++.h` and `testlib.h`.
//!
//! One costs three plain builds to make, so a first build goes without and notes the header as pending.
//! The caller precompiles the pending ones when nobody is waiting.

use std::ffi::OsString;
use std::num::NonZero;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard};
use std::time::SystemTime;
use std::{fs, thread};

use super::opening::{EVERYTHING, opens_with, pragmas_before};
use super::testlib::{self, Testlib};
use super::{GCC, flags, is_cpp};
use crate::build::{BuildError, BuildRequest, Cache, Call, Entry, Flavour, Key, ToolRunner};
use crate::threads::lock;

const NAME: &str = "precompiled.h";

/// After this many builds without a header, the time lost would have paid for it, so the next makes it.
const MAX_MISSES: u8 = 4;

/// What the headers of one check weigh. A smaller cache would lose them, and each check make them again.
const ROOM: u64 = 512 << 20;

/// A header worth precompiling, with all that its compiled form depends on.
#[derive(Clone, Debug)]
pub(super) struct Header {
    key: Key,
    compiler: PathBuf,
    flags: Vec<String>,
    text: String,
}

impl Header {
    /// The header that the source starts with, if compiling that first leaves its meaning as it is.
    pub(super) fn for_request(
        request: &BuildRequest<'_>,
        standard: &str,
        testlib: Option<&Testlib<'_>>,
    ) -> Option<Self> {
        // These builds are too rare to earn a header of their own.
        let is_rare = matches!(request.flavour, Flavour::Zeroed | Flavour::Debug);
        if !is_cpp(request) || request.tool.maker != GCC || is_rare {
            return None;
        }
        let text = match testlib {
            // The source includes it once more, which takes a guard.
            Some(Testlib { declarations, .. })
                if declarations.contains("#ifndef _TESTLIB_H_")
                    && opens_with(&request.tree.text, testlib::NAME) =>
            {
                declarations.clone()
            }
            _ if request.tree.others.keys().any(|path| path.ends_with(EVERYTHING)) => return None,
            _ => {
                // Pragmas change the code made for the library, and so the time that a judge would measure.
                let pragmas = pragmas_before(request.tree.entry_text(), EVERYTHING)?;
                let pragmas = if request.flavour == Flavour::Plain { &*pragmas } else { "" };
                format!("{pragmas}#include <{EVERYTHING}>\n")
            }
        };
        let flags = flags::meaning(request, request.flavour, standard);
        let key = Key::of(("header", request.tool.identity(), &flags, &text));
        Some(Self { key, compiler: request.tool.path.clone(), flags, text })
    }

    /// The compiled header, if it is ready or overdue.
    pub(super) fn obtain(self, request: &BuildRequest<'_>) -> Option<Entry> {
        let cache = request.toolbox.cache();
        if let Some((entry, ())) = cache.get(self.key) {
            return Some(entry);
        }
        if !cache.would_keep(ROOM) || cache.read_blob(self.failed_today()).is_some() {
            return None;
        }
        let tally = format!("misses of {}", self.key);
        let misses = cache.read_blob(&tally).and_then(|bytes| bytes.first().copied()).unwrap_or(0);
        if misses >= MAX_MISSES && request.flavour != Flavour::Sanitized {
            cache.write_blob(tally, &[0]);
            return self.make(cache, request.runner).ok();
        }
        cache.write_blob(tally, &[misses.saturating_add(1)]);
        request.toolbox.pending_headers.add(self);
        None
    }

    fn make(&self, cache: &Cache, runner: ToolRunner<'_>) -> Result<Entry, BuildError> {
        let made = cache.get_or_make_if_room(self.key, runner, |dir| {
            fs::write(dir.root.join(NAME), &self.text)?;
            let call = Call::new(&self.compiler).args(&self.flags);
            dir.run(call.args(["-x", "c++-header", NAME, "-o"]).arg(format!("{NAME}.gch"))).map(drop)
        });
        if made.as_ref().is_err_and(|error| *error != BuildError::Cancelled) {
            cache.write_blob(self.failed_today(), &[]);
        }
        made.map(|(entry, ())| entry)
    }

    /// The key of a blob that spares later checks a header that failed, until the next day.
    fn failed_today(&self) -> String {
        let day = SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs() / 86_400);
        format!("{} failed on day {day}", self.key)
    }
}

/// The flags that make the compiler start from this compiled header.
pub(super) fn arguments(header: &Entry) -> [OsString; 2] {
    ["-include".into(), header.path.join(NAME).into()]
}

/// Whether a failure might not happen without the compiled header, or would read differently.
pub(super) fn may_be_to_blame(request: &BuildRequest<'_>, output: &str) -> bool {
    let first_error = output.lines().find(|line| line.contains(" error: "));
    let ours =
        output.contains("internal compiler error") || output.contains(".gch") || output.contains("PCH");
    ours || !first_error.is_some_and(|line| line.starts_with(&request.tree.staged_name))
}

/// The headers that builds went without.
#[derive(Default)]
pub(crate) struct PendingHeaders(Mutex<Vec<Header>>);

impl PendingHeaders {
    pub(crate) fn any(&self) -> bool {
        !self.list().is_empty()
    }

    /// Makes them all, one on each core. One that fails is merely done without.
    pub(crate) fn precompile(&self, cache: &Cache, runner: ToolRunner<'_>) {
        let next = || self.list().pop();
        let cores = thread::available_parallelism().map_or(1, NonZero::get).min(4);
        thread::scope(|scope| {
            for _ in 0..cores {
                scope.spawn(|| std::iter::from_fn(next).for_each(|header| _ = header.make(cache, runner)));
            }
        });
    }

    fn add(&self, header: Header) {
        let mut list = self.list();
        if list.iter().all(|pending| pending.key != header.key) {
            list.push(header);
        }
    }

    fn list(&self) -> MutexGuard<'_, Vec<Header>> {
        lock(&self.0)
    }
}
