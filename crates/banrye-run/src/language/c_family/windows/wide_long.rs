//! `long`, which has 64 bits on a judge that runs Linux and 32 on Windows.
//!
//! Our copy of the source says `long long` instead, and so do its literals, its formats and its calls of the
//! library. A program that then fails to compile, because it overloads on both types, is built as it was written.

use std::ops::Range;

use crate::language::lexer::{Code, Syntax};

/// The library's names for `long`, each with its name for `long long`.
const NAMES: [(&str, &str); 19] = [
    ("to_ulong", "to_ullong"),
    ("atol", "atoll"),
    ("stol", "stoll"),
    ("stoul", "stoull"),
    ("strtol", "strtoll"),
    ("strtoul", "strtoull"),
    ("labs", "llabs"),
    ("lround", "llround"),
    ("lroundl", "llroundl"),
    ("lrint", "llrint"),
    ("LONG_MAX", "LLONG_MAX"),
    ("LONG_MIN", "LLONG_MIN"),
    ("ULONG_MAX", "ULLONG_MAX"),
    ("__LONG_MAX__", "__LONG_LONG_MAX__"),
    ("__builtin_clzl", "__builtin_clzll"),
    ("__builtin_ctzl", "__builtin_ctzll"),
    ("__builtin_ffsl", "__builtin_ffsll"),
    ("__builtin_parityl", "__builtin_parityll"),
    ("__builtin_popcountl", "__builtin_popcountll"),
];

/// The words that may stand between the two `long`s of one type.
const TYPE_WORDS: [&str; 7] = ["long", "double", "int", "signed", "unsigned", "const", "volatile"];

/// The text with every `long` made wide, or `None` if it has none.
pub(in crate::language::c_family) fn widened(text: &str) -> Option<String> {
    let code = Code::scan(text, Syntax::C);
    let mut changes = in_code(&code.bare);
    for string in &code.strings {
        let formats = pattern!(r"%%|%[-+ #*.\d]*(l)[diuoxX]").captures_iter(&text[string.clone()]);
        let places = formats.filter_map(|found| found.get(1)).map(|found| string.start + found.start());
        changes.extend(places.map(|at| (at..at, "l")));
    }
    changes.sort_by_key(|(place, _)| place.start);
    let mut text = text.to_owned();
    changes.iter().rev().for_each(|(place, new)| text.replace_range(place.clone(), new));
    (!changes.is_empty()).then_some(text)
}

fn in_code(bare: &str) -> Vec<(Range<usize>, &'static str)> {
    // The type's words are parted by spaces only, so a line's end or any mark starts another type.
    let words: Vec<_> = pattern!(r"\.?\d[\w.']*|\w+|[^\w \t]").find_iter(bare).collect();
    let is_type_word = |word: &regex_lite::Match<'_>| TYPE_WORDS.contains(&word.as_str());
    let mut changes = Vec::new();
    for run in words.chunk_by(|one, next| is_type_word(one) && is_type_word(next)) {
        let wide: Vec<_> = run.iter().filter(|word| matches!(word.as_str(), "long" | "double")).collect();
        let word = run[0].as_str();
        if let [only] = wide[..]
            && only.as_str() == "long"
        {
            changes.push((only.range(), "long long"));
        } else if let Some((_, wide)) = NAMES.iter().find(|(narrow, _)| *narrow == word) {
            changes.push((run[0].range(), *wide));
        } else if let Some(literal) =
            pattern!(r"^(?:0[xXbB][\da-fA-F']+|[\d']+)[uU]?([lL])[uU]?$").captures(word)
        {
            let at = run[0].start() + literal.get(1).map_or(0, |suffix| suffix.start());
            changes.push((at..at + 1, "LL"));
        }
    }
    changes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::fuzz::{MARKS, texts};

    #[test]
    fn a_narrow_long_becomes_wide_wherever_it_shows() {
        let cases = [
            (
                "long a; unsigned long int b; vector<long> c;",
                "long long a; unsigned long long int b; vector<long long> c;",
            ),
            ("x = 1L << 40 | 0xffUL | 5lu;", "x = 1LL << 40 | 0xffULL | 5LLu;"),
            (
                r#"printf("%ld %5lu %lld %lf 9%%ld", stol(s));"#,
                r#"printf("%lld %5llu %lld %lf 9%%ld", stoll(s));"#,
            ),
            ("#define ll long\nlong x = LONG_MAX;", "#define ll long long\nlong long x = LLONG_MAX;"),
        ];
        for (narrow, wide) in cases {
            assert_eq!(widened(narrow).as_deref(), Some(wide));
        }
    }

    #[test]
    fn what_is_wide_already_is_left_alone() {
        let text = "#define int long long\nlong long a = 1LL; long double b = 1.0L + 1e9L + .5L;\n\
                    long unsigned long c; int longest, a1L; // long\nputs(\"long\");";
        assert_eq!(widened(text), None);
    }

    #[test]
    fn any_text_keeps_its_lines_and_is_widened_only_once() {
        for text in texts(5000, &[MARKS, "long¦ long ¦ double¦1L¦ 0x1¦\"%ld\"¦ stol¦\n¦반"]) {
            let Some(wide) = widened(&text) else { continue };
            assert_eq!(wide.lines().count(), text.lines().count(), "{text:?}");
            assert_eq!(widened(&wide), None, "{text:?}");
        }
    }
}
