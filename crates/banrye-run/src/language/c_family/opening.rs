//! The first lines of a source, which tell whether a big header means what it always means.

use super::preprocessor::{directive, included};
use crate::language::lexer::{Code, Syntax};

pub(super) const EVERYTHING: &str = "bits/stdc++.h";

/// Standard headers that mean the same before `bits/stdc++.h` as after it.
const STANDARD: &str = "algorithm array bitset cassert cctype cfloat chrono climits cmath complex cstddef cstdint \
    cstdio cstdlib cstring ctime deque fstream functional iomanip iostream iterator limits list map memory numeric \
    queue random regex set sstream stack string tuple unordered_map unordered_set utility vector";

/// The other standard headers, some of which an older compiler lacks.
const RECENT: &str = "any atomic bit cfenv charconv cinttypes compare concepts cstdarg forward_list future mutex numbers \
    optional ranges span string_view thread valarray variant";

/// A `bits/stdc++.h` for compilers that have none.
pub(super) fn everything() -> String {
    let names = STANDARD.split_whitespace().chain(RECENT.split_whitespace());
    names.map(|name| format!("#if __has_include(<{name}>)\n#include <{name}>\n#endif\n")).collect()
}

/// The `GCC optimize` and `GCC target` lines before the source includes `header`. `None` if it never
/// does, or if anything else before it could change what the header means.
pub(super) fn pragmas_before(text: &str, header: &str) -> Option<String> {
    let code = Code::scan(text, Syntax::C);
    let is_standard = |name| name == EVERYTHING || STANDARD.split(' ').any(|ours| ours == name);
    let (mut pragmas, mut has_includes) = (String::new(), false);
    for (bare, line) in code.bare.lines().zip(text.lines()).filter(|(bare, _)| !bare.trim().is_empty()) {
        match (directive(bare)?, included(line)) {
            (_, Some((name, _))) if name == header => return Some(pragmas),
            (_, Some((name, false))) if is_standard(name) => has_includes = true,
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

/// Whether `header` is the first that the source includes.
pub(super) fn opens_with(text: &str, header: &str) -> bool {
    text.lines().find_map(included).is_some_and(|(name, _)| name == header)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::fuzz::{DIRECTIVES, MARKS, texts};

    #[test]
    fn any_opening_gives_only_pragmas() {
        for text in texts(5000, &[MARKS, DIRECTIVES, DIRECTIVES, DIRECTIVES]) {
            let pragmas = pragmas_before(&text, EVERYTHING).unwrap_or_default();
            assert!(pragmas.lines().all(|line| line.contains("#pragma GCC")), "{text:?}");
        }
    }

    #[test]
    fn a_header_is_precompiled_only_where_that_changes_nothing() {
        let opening = |text: &str| pragmas_before(text, EVERYTHING);
        let bits = "#include<bits/stdc++.h>\n";
        for harmless in ["", "// hi\n/* a\nb */\n", "#include <vector>\n", "#pragma warning(disable:4996)\n"]
        {
            assert_eq!(opening(&format!("{harmless}{bits}")), Some(String::new()), "{harmless}");
        }
        let pragma = "#pragma GCC optimize(\"O3\")";
        assert_eq!(opening(&format!("{pragma} // fast\n{bits}")), Some(format!("{pragma}\n")));
        for telling in
            ["#define NDEBUG\n", "#define _GLIBCXX_DEBUG\n", "int y1;\n", "#ifdef A\n", "#include \"a.h\"\n"]
        {
            assert_eq!(opening(&format!("{telling}{bits}")), None, "{telling}");
        }
        assert_eq!(opening("#include <iostream>\nint main() {}\n"), None);
    }
}
