//! One spelling for each sign of a formula, whether it came as TeX or as a character.

use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use crate::page::{CODE_END, CODE_START, MATH_END, MATH_START};

/// TeX's commands and what they become. Any other stays, and makes its formula unreadable.
const COMMANDS: [(&str, &str); 20] = [
    ("le leq leqq leqslant", "≤"),
    ("ge geq geqq geqslant", "≥"),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "≠"),
    ("times cdot ast", "×"),
    ("dots ldots cdots dotsc dotsb ddots hdots", "…"),
    ("vdots", "⋮"),
    ("in", "∈"),
    ("notin", "∉"),
    ("sum Sigma", "Σ"),
    ("lvert rvert vert mid", "|"),
    ("lbrace", "{"),
    ("rbrace", "}"),
    ("lfloor", "("),
    ("rfloor", ")"),
    ("sim", "~"),
    ("implies Rightarrow Longrightarrow rightarrow to", "⇒"),
    ("quad qquad space enspace thinspace", " "),
    (
        "left right displaystyle textstyle limits big Big bigl bigr rm it bf tt small large mathstrut boldsymbol",
        "",
    ),
];

const SIGNS: [(&str, &str); 22] = [
    ("<=", "≤"),
    (">=", "≥"),
    ("!=", "≠"),
    ("==", "="),
    ("=<", "≤"),
    ("≦", "≤"),
    ("≧", "≥"),
    ("⩽", "≤"),
    ("⩾", "≥"),
    ("\u{338}=", "≠"),
    ("−", "-"),
    ("·", "×"),
    ("⋅", "×"),
    ("∙", "×"),
    ("∗", "*"),
    ("∣", "|"),
    ("∑", "Σ"),
    ("∼", "~"),
    ("⋯", "…"),
    ("“", "\""),
    ("”", "\""),
    ("’", "'"),
];

/// The line with its formulas marked and spelled plainly.
pub(crate) fn normalize(line: &str) -> String {
    let mut text = line.to_owned();
    if text.contains(['$', '\\']) {
        let marked = |found: &Captures| {
            let tex = found.iter().skip(1).flatten().next().map_or("", |tex| tex.as_str());
            format!("{MATH_START}{tex}{MATH_END}")
        };
        text =
            pattern!(r"\$+([^$\u{f8f2}\u{f8f3}]+)\$+|\\\((.+?)\\\)").replace_all(&text, marked).into_owned();
        text = commands(&text);
    }
    if !text.is_ascii() {
        // Compatibility forms would flatten these scripts, so they are spelled out first.
        text = pattern!(r"[⁰¹²³⁴-⁹]+").replace_all(&text, "^{$0}").into_owned();
        text = pattern!(r"[₀-₉ᵢⱼₙₘ]+").replace_all(&text, "_{$0}").nfkc().collect();
        text = text.replace('‘', "'");
    }
    // Programmers names a length in passing: `1 ≤ a의 길이 ( = n) ≤ 9`.
    text = pattern!(r"\( ?= ?([\w\u{f8f2}\u{f8f3}]+) ?\)").replace_all(&text, "= $1").into_owned();
    for (sign, plain) in SIGNS {
        text = text.replace(sign, plain);
    }
    if text.contains("..") || text.contains(". .") || text.contains("××") {
        text = pattern!(r"\.{3,}|\. \. \.|×××").replace_all(&text, "…").into_owned();
    }
    text
}

fn commands(text: &str) -> String {
    let text = pattern!(r"\\(?:texttt|mathtt)\s*\{([^{}]*)\}")
        .replace_all(text, format!("{CODE_START}$1{CODE_END}"));
    let text = pattern!(r"\\(?:hspace|vspace|phantom|color)\s*\{[^{}]*\}").replace_all(&text, " ");
    let text =
        pattern!(r"\\(?:math[a-z]+|text[a-z]*|operatorname|mbox|rm|bm)\s*\{([^{}]*)\}|\{\\rm\s+(\w+)\}")
            .replace_all(&text, "$1$2");
    let text = pattern!(r"\\[dt]?frac\s*\{((?:[^{}]|\{[^{}]*\})*)\}\s*(?:\{([^{}]*)\}|(\w))")
        .replace_all(&text, "(($1)/($2$3))");
    let text = pattern!(r"(\d)(?:\\[,;! ] ?|\{,\})+(\d{3})").replace_all(&text, "$1,$2");
    let text = pattern!(r"\\not\s*(?:=|(\\in\b))")
        .replace_all(&text, |found: &Captures| if found.get(1).is_some() { "∉" } else { "≠" });
    let text = pattern!(r"(\d,\d{3})(?:\\[,;! ] ?|\{,\})+(\d{3})").replace_all(&text, "$1,$2");
    let command = |found: &Captures| match &found[1] {
        "," | ";" | "!" | " " | ":" | "\\" => " ".to_owned(),
        name @ ("{" | "}" | "#" | "%" | "_" | "|" | "min" | "max" | "gcd") => name.to_owned(),
        name => {
            let known = COMMANDS.iter().find(|(names, _)| names.split(' ').any(|each| each == name));
            known.map_or(&found[0], |(_, plain)| plain).to_owned()
        }
    };
    pattern!(r"\\([A-Za-z]+|.)").replace_all(&text, command).into_owned()
}
