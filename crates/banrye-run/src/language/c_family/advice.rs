//! Likely causes of C and C++ compile errors.

use banrye_text::{Phrase, phrase};

use super::{GCC, is_cpp, microsoft};
use crate::build::BuildRequest;

pub(in crate::language) fn advice(request: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
    let mut advice = Vec::new();
    let missing = pattern!(r"fatal error: '?([^\s':]+)(?:: No such file|' file not found)");
    let missing_in_msvc = pattern!(r"C1083: [^']*'([^']+)'");
    advice.extend(
        missing
            .captures(output)
            .or_else(|| missing_in_msvc.captures(output))
            .map(|found| missing_header(request, &found[1])),
    );

    let errors: Vec<&str> =
        output.lines().filter(|line| line.contains("error: ") || line.contains("undefined ")).collect();
    let errors = errors.join("\n");
    advice.extend(microsoft::names(&errors, |_| true));
    if pattern!(r"main. must return .int").is_match(&errors) {
        advice.push(microsoft::void_main());
    }
    if pattern!(r"undefined (?:reference to .main'|symbol: main)").is_match(&errors) {
        advice.push(phrase!(
            "there is no `main`; write one that reads the input and prints the answer",
            "`main` 함수가 없습니다. 입력을 읽고 답을 출력하는 `main`을 작성하세요"
        ));
    }
    if errors.contains("relocation") || output.contains("relocation truncated") {
        advice.push(phrase!(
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
        advice.push(newer_compiler(request));
    }
    advice
}

fn missing_header(request: &BuildRequest<'_>, header: &str) -> Phrase {
    let name = &request.name;
    match header.to_ascii_lowercase().as_str() {
        _ if microsoft::is_its_header(header) => microsoft::header(header),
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
