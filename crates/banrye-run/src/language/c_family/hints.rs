//! Likely causes of C and C++ compile errors.

use banrye_text::{Phrase, phrase};

use super::preprocessor::included;
use super::{GCC, is_cpp};
use crate::build::BuildRequest;
use crate::language::lexer::Code;
use crate::language::line_in;

pub(in crate::language) fn hints(request: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
    let mut hints = Vec::new();
    let missing = pattern!(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)");
    let missing_in_msvc = pattern!(r"C1083: [^']*'([^']+)'");
    hints.extend(
        missing
            .captures(output)
            .or_else(|| missing_in_msvc.captures(output))
            .map(|found| missing_header(request, &found[1])),
    );

    let errors: Vec<&str> =
        output.lines().filter(|line| line.contains("error: ") || line.contains("undefined ")).collect();
    let errors = errors.join("\n");
    hints.extend(microsoft_names(&errors, |_| true));
    if pattern!(r"main. must return .int").is_match(&errors) {
        hints.push(void_main());
    }
    if pattern!(r"undefined (?:reference to .main'|symbol: main)").is_match(&errors) {
        hints.push(phrase!(
            "there is no `main`; write one that reads the input and prints the answer",
            "`main` 함수가 없습니다. 입력을 읽고 답을 출력하는 `main`을 작성하세요"
        ));
    }
    if errors.contains("relocation") || output.contains("relocation truncated") {
        hints.push(phrase!(
            "the global arrays take more than 2 GB; make them smaller",
            "전역 배열이 2 GB를 넘습니다. 크기를 줄이세요"
        ));
    }
    let is_recent = pattern!(
        r"member of .std::(?:ranges|views)|.(?:format|print|println). (?:is not a member|was not declared)"
    );
    // Dev-C++ and many old tutorials install such a compiler.
    let is_before_cpp17 = request.tool.maker == GCC && request.tool.major() < 7;
    if is_cpp(request) && (is_recent.is_match(&errors) || is_before_cpp17) {
        hints.push(newer_compiler(request));
    }
    hints
}

/// What compiled here only because this is Windows.
pub(super) fn only_on_windows(request: &BuildRequest<'_>, code: &Code) -> Vec<Phrase> {
    let lines = code.bare.lines().zip(request.tree.text.lines()).filter(|(bare, _)| !bare.trim().is_empty());
    let headers =
        lines.filter_map(|(_, line)| included(line)).filter(|&(name, quoted)| !quoted && is_microsofts(name));
    let mut found: Vec<_> = headers.map(|(name, _)| missing_header(request, name)).collect();
    // A program that takes care of the difference by a macro is right on both.
    let is_its_own = |name: &str| {
        let defined = pattern!(r"(?:#\s*define|\b(?:void|int|string|char\s*\*))\s*(\w+)");
        defined.captures_iter(&code.bare).any(|found| &found[1] == name)
    };
    if !code.bare.contains("_MSC_VER") && !code.bare.contains("_WIN") {
        found.extend(microsoft_names(&code.bare, |name| !is_its_own(name)));
    }
    found.extend((is_cpp(request) && pattern!(r"\bvoid\s+main\s*\(").is_match(&code.bare)).then(void_main));
    found
}

/// A word on the first of Microsoft's `_s` functions in the text, and on the first of its other names.
fn microsoft_names(text: &str, counts: impl Fn(&str) -> bool) -> Vec<Phrase> {
    let mut hints = Vec::new();
    let checked = pattern!(r"\b(f?s?scanf|f?s?printf|gets|str(?:n?cpy|n?cat|tok)|f(?:re)?open)_s\b");
    if let Some(found) = checked.captures(text).filter(|found| counts(&found[0])) {
        let (theirs, standard) = (&found[0], if &found[1] == "gets" { "fgets" } else { &found[1] });
        hints.push(phrase!(
            "{theirs} exists only in Visual Studio, and judges do not have it; use {standard}",
            "{theirs}은(는) Visual Studio에만 있고 채점 서버에는 없습니다. {standard}을(를) 쓰세요"
        ));
    }
    let other = pattern!(r"\b(?:__int64|_?itoa|_?strrev|_getch|_stricmp)\b").find(text);
    if let Some(name) = other.map(|found| found.as_str()).filter(|name| counts(name)) {
        hints.push(phrase!(
            "{name} exists only in Visual Studio and on Windows; use standard C or C++ in its place",
            "{name}은(는) Visual Studio와 Windows에만 있습니다. 표준 C/C++로 바꾸세요"
        ));
    }
    hints
}

fn void_main() -> Phrase {
    phrase!(
        "only Visual Studio takes `void main`; write `int main`",
        "`void main`은 Visual Studio에서만 됩니다. `int main`으로 쓰세요"
    )
}

fn is_microsofts(header: &str) -> bool {
    let theirs = ["stdafx.h", "pch.h", "conio.h", "windows.h", "tchar.h", "intrin.h", "crtdbg.h"];
    theirs.iter().any(|name| name.eq_ignore_ascii_case(header))
}

/// The lines and names of variables that the compiler says are read before they are set.
pub(super) fn unset_variables<'a>(output: impl Iterator<Item = &'a str>, file: &str) -> Vec<(u32, String)> {
    let warning = pattern!(
        r"(?m)^(.*) warning: (?:variable )?['‘](.*)['’] (?:is|may be) .*\[-W(?:maybe-|sometimes-)?uninitialized\]$"
    );
    let found = output
        .filter_map(|line| warning.captures(line))
        .filter_map(|found| Some((line_in(&found[1], file)?, found[2].to_owned())));
    found.filter(|(_, name)| pattern!(r"^\w+$").is_match(name)).take(3).collect()
}

pub(super) fn unset_variable_note((line, name): &(u32, String)) -> Phrase {
    phrase!(
        "line {line} reads `{name}` before it is given a value, so the result may differ on a judge",
        "{line}번째 줄에서 값을 넣지 않은 `{name}`을(를) 읽습니다. 채점 서버에서는 결과가 다를 수 있습니다"
    )
}

fn missing_header(request: &BuildRequest<'_>, header: &str) -> Phrase {
    let name = &request.name;
    match header.to_ascii_lowercase().as_str() {
        _ if is_microsofts(header) => phrase!(
            "{header} exists only in Visual Studio and on Windows, and judges do not have it; remove that line",
            "{header}은(는) Visual Studio와 Windows에만 있고 채점 서버에는 없습니다. 그 줄을 지우세요"
        ),
        path if path.contains('\\') => phrase!(
            "only Windows takes `\\` in {header}; write `/`",
            "{header}의 `\\`는 Windows에서만 됩니다. `/`로 쓰세요"
        ),
        "format" | "print" | "expected" | "generator" | "flat_map" | "flat_set" | "mdspan" | "ranges" => {
            newer_compiler(request)
        }
        path if path.starts_with("ext/") => phrase!(
            "{header} comes only with GCC; install it and name it as `compiler` under [languages.{name}]",
            "{header}은(는) GCC에만 있습니다. GCC를 설치하고 [languages.{name}]의 `compiler`에 지정하세요"
        ),
        "iostream" | "vector" | "algorithm" | "cstdio" | "bits/stdc++.h" if !is_cpp(request) => phrase!(
            "{header} is C++, but the file's name says C; rename it to end in .cpp",
            "{header}은(는) C++ 헤더인데 파일 이름은 C입니다. 확장자를 .cpp로 바꾸세요"
        ),
        _ => phrase!(
            "{header} was not found; check its spelling, put it beside the source, or add its folder to `include-dirs` under [languages.{name}]",
            "{header}을(를) 찾을 수 없습니다. 철자를 확인하거나, 소스 옆에 두거나, [languages.{name}]의 `include-dirs`에 그 폴더를 추가하세요"
        ),
    }
}

fn newer_compiler(request: &BuildRequest<'_>) -> Phrase {
    let (maker, version) = (&request.tool.maker, request.tool.major());
    phrase!(
        "it may need a newer compiler than {maker} {version}; install GCC 14 or later and name it as `compiler` under [languages.cpp]",
        "{maker} {version}보다 새로운 컴파일러가 필요할 수 있습니다. GCC 14 이상을 설치하고 [languages.cpp]의 `compiler`에 지정하세요"
    )
}
