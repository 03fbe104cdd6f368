//! Telling the language of code that has no file name, as when it is pasted.

use std::sync::LazyLock;

use regex_lite::Regex;

/// A language shows itself early, and the patterns are slow on a long text.
const READ_BYTES: usize = 16 << 10;

/// What gives each language away, one pattern on a line. The most patterns win, and the first of equals.
/// A header of C++ stands on three lines, so that it outweighs the signs of C in the same program.
const SIGNS: [(&str, &str); 8] = [
    (
        "python",
        r"^\s*def \w+\(.*:\s*(#.*)?$|^\s*def \w+\(self
        ^(import \w+[\w, ]*|from [\w.]+ import .*)$
        \binput\(\)|\bsys\.stdin|\bopen\(0
        ^\s*(for \w.* in .*|while .*|if .*|elif .*|else|class \w+.*):\s*(#.*)?$
        ^\s*print ?\(.*\)\s*$
        \b(range|len|map|sorted)\(.*[^;{\s]\s*$",
    ),
    (
        "java",
        r"^\s*import (static )?javax?\..*;
        \bpublic\s+(static\s+|final\s+)*[\w<>\[\], ]+\s+\w+\s*\(
        \bSystem\.(out|in)\b
        ^\s*(public\s+)?class \w+\s*\{?\s*$
        \b(int|long|String|boolean|char)\[\]|\bnew \w+<\w*>\(",
    ),
    (
        "c",
        r"^\s*#\s*include\s*<(std\w+|string|math|limits)\.h>
        \b(scanf|printf|malloc)\s*\(|\bint\s*\*\s*returnSize|\w+Size\b
        ^(int|void|long|char|bool|struct)\b[\w\s*]*\(|^main\(",
    ),
    (
        "cpp",
        r"^\s*#\s*include\s*<(\w+|bits/.*)>
        ^\s*#\s*include\s*<(\w+|bits/.*)>|^\s*public:
        ^\s*#\s*include\s*<(\w+|bits/.*)>|\bnullptr\b|\btemplate\s*<
        \busing namespace\b|\bstd::\w+<|\bstd::c(in|out)|^\s*public:
        \b(vector|pair|queue|map|set)\s*<|\bcin\s*>>|\bcout\s*<<|^\};
        ^(int|void|long|char|bool|signed)\b[\w\s*]*\(",
    ),
    (
        "javascript",
        r"\bfunction\b\s*\w*\s*\(
        \brequire\(|\bconsole\.log\(|\bprocess\.stdin
        ^\s*(const|let|var) [\w\[\], {}]+=
        ===|!==|\) => ",
    ),
    (
        "rust",
        r"\bfn \w+(<.*>)?\(
        ^\s*use \w+::
        \blet mut\b|\.unwrap\(\)
        \b(println|writeln|vec|input)!",
    ),
    (
        "go",
        r"^package main\b
        ^func \w+\(
        \bfmt\.\w+\(|\w := ",
    ),
    (
        "kotlin",
        r"\bfun \w+\(
        \bfun \w+\(.*(: \w+|\) *[={])
        ^\s*val [\w(]
        \breadln\(|\breadLine\(\)!!|\.toInt\(\)|\bIntArray\b",
    ),
];

/// The name of the language that a source is most likely in. `None` if it shows no sign of any.
pub fn recognise(source: &str) -> Option<&'static str> {
    static PATTERNS: LazyLock<[(&str, Vec<Regex>); SIGNS.len()]> = LazyLock::new(|| {
        let compile =
            |line: &str| Regex::new(&format!("(?mR){}", line.trim())).expect("the pattern is valid");
        SIGNS.map(|(name, signs)| (name, signs.lines().map(compile).collect()))
    });
    // Learners keep the statement, or an attempt in another language, in comments.
    let start = &source[..source.floor_char_boundary(READ_BYTES)];
    let code = pattern!(r#"(?s:/\*.*?\*/|""".*?"""|'''.*?''')|(?m:^\s*(?://|# ).*)"#).replace_all(start, "");
    let score = |(name, signs): &(&'static str, Vec<Regex>)| {
        (signs.iter().filter(|sign| sign.is_match(&code)).count(), *name)
    };
    PATTERNS.iter().map(score).rev().max_by_key(|best| best.0).filter(|best| best.0 > 0).map(|best| best.1)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn programs_and_functions_are_told_apart() {
        for (language, source) in [
            ("python", "print(int(input()) // 2)"),
            ("python", "class Solution:\r\n    def f(self, a):\r\n        return a\r\n"),
            ("python", "'''\n#include <vector>\nusing namespace std;\n'''\ndef solution(n):\n    return n"),
            ("java", "class Solution {\n    public int solution(int n) {\n        return n;\n    }\n}"),
            ("c", "#include <stdio.h>\nint main() { int n; scanf(\"%d\", &n); }"),
            ("c", "int twice(int* nums, int numsSize) {\n    return 2;\n}"),
            ("cpp", "#include <cstdio>\nint main() { int n; scanf(\"%d\", &n); }"),
            ("cpp", "#include <stdio.h>\n#include <cmath>\nint main() { printf(\"1\"); }"),
            ("cpp", "class Solution {\npublic:\n    int f(int n) { return n; }\n};"),
            ("javascript", "function solution(n) {\n    return n;\n}"),
            ("javascript", "/** @param {number[]} a */\nvar f = function(a) {\n    return 1;\n};"),
            ("rust", "use std::io;\nfn main() { println!(\"1\"); }"),
            ("go", "package main\nimport \"fmt\"\nfunc main() { fmt.Println(1) }"),
            ("kotlin", "class Solution {\n    fun solution(n: Int): Int {\n        return n\n    }\n}"),
        ] {
            assert_eq!(recognise(source), Some(language), "{source}");
        }
        assert_eq!(recognise("3\n1 2 3\n"), None);
    }
}
