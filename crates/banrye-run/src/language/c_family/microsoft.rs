//! Microsoft's additions to C and C++, which judges refuse. Elsewhere they explain a compile error, and on Windows
//! they get a note.

use banrye_text::{Phrase, phrase};

use super::is_cpp;
use super::preprocessor::included;
use crate::build::BuildRequest;
use crate::language::lexer::Code;

/// What compiled here only because this is Windows.
pub(super) fn used_in(request: &BuildRequest<'_>, code: &Code) -> Vec<Phrase> {
    let lines = code.bare.lines().zip(request.tree.text.lines()).filter(|(bare, _)| !bare.trim().is_empty());
    let headers =
        lines.filter_map(|(_, line)| included(line)).filter(|&(name, quoted)| !quoted && is_its_header(name));
    let mut found: Vec<_> = headers.map(|(name, _)| header(name)).collect();
    // A program that takes care of the difference by a macro is right on both.
    let is_its_own = |name: &str| {
        let defined = pattern!(r"(?:#\s*define|\b(?:void|int|string|char\s*\*))\s*(\w+)");
        defined.captures_iter(&code.bare).any(|found| &found[1] == name)
    };
    if !code.bare.contains("_MSC_VER") && !code.bare.contains("_WIN") {
        found.extend(names(&code.bare, |name| !is_its_own(name)));
    }
    found.extend((is_cpp(request) && pattern!(r"\bvoid\s+main\s*\(").is_match(&code.bare)).then(void_main));
    found
}

/// A word on the first of Microsoft's `_s` functions in the text, and on the first of its other names.
pub(super) fn names(text: &str, counts: impl Fn(&str) -> bool) -> Vec<Phrase> {
    let mut advice = Vec::new();
    let checked = pattern!(r"\b(f?s?scanf|f?s?printf|gets|str(?:n?cpy|n?cat|tok)|f(?:re)?open)_s\b");
    if let Some(found) = checked.captures(text).filter(|found| counts(&found[0])) {
        let (theirs, standard) = (&found[0], if &found[1] == "gets" { "fgets" } else { &found[1] });
        advice.push(phrase!(
            "{theirs} exists only in Visual Studio, and judges do not have it; use {standard}",
            "{theirs}은(는) Visual Studio에만 있고 채점 서버에는 없습니다. {standard}을(를) 쓰세요"
        ));
    }
    let other = pattern!(r"\b(?:__int64|_?itoa|_?strrev|_getch|_stricmp)\b").find(text);
    if let Some(name) = other.map(|found| found.as_str()).filter(|name| counts(name)) {
        advice.push(phrase!(
            "{name} exists only in Visual Studio and on Windows; use standard C or C++ in its place",
            "{name}은(는) Visual Studio와 Windows에만 있습니다. 표준 C/C++로 바꾸세요"
        ));
    }
    advice
}

pub(super) fn void_main() -> Phrase {
    phrase!(
        "only Visual Studio takes `void main`; write `int main`",
        "`void main`은 Visual Studio에서만 됩니다. `int main`으로 쓰세요"
    )
}

pub(super) fn is_its_header(header: &str) -> bool {
    let theirs = ["stdafx.h", "pch.h", "conio.h", "windows.h", "tchar.h", "intrin.h", "crtdbg.h"];
    theirs.iter().any(|name| name.eq_ignore_ascii_case(header))
}

pub(super) fn header(header: &str) -> Phrase {
    phrase!(
        "{header} exists only in Visual Studio and on Windows, and judges do not have it; remove that line",
        "{header}은(는) Visual Studio와 Windows에만 있고 채점 서버에는 없습니다. 그 줄을 지우세요"
    )
}
