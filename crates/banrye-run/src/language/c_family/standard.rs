//! Which standard a source is compiled under. A standard is named by its year, as in `17`.

use banrye_text::{Phrase, phrase};

use super::{GCC, MSVC, is_cpp};
use crate::build::{BuildError, BuildRequest};

/// A standard, its name while it was a draft, and the first GCC and Clang that know that name.
type Draft = (&'static str, &'static str, [u32; 2]);

const CPP_DRAFTS: &[Draft] =
    &[("17", "1z", [5, 4]), ("20", "2a", [8, 5]), ("23", "2b", [11, 13]), ("26", "2c", [14, 17])];
const C_DRAFTS: &[Draft] = &[("23", "2x", [9, 9])];

/// The standard to try first: the one asked for, or else ours.
pub(super) fn first(request: &BuildRequest<'_>) -> Result<String, BuildError> {
    let Some(asked) = &request.standard else { return Ok(usual(request).to_owned()) };
    let year = asked.trim_start_matches(|c: char| !c.is_ascii_digit());
    let known = ["89", "90", "98", "99", "03", "11", "14", "17", "18", "20", "23", "26"];
    let year = drafts(request).iter().find(|draft| draft.1 == year).map_or(year, |draft| draft.0);
    if !known.contains(&year) {
        let name = &request.name;
        return Err(BuildError::Unable(phrase!(
            "`{asked}` is not a standard; write one like `standard = \"17\"` under [languages.{name}]",
            "`{asked}`은(는) 표준이 아닙니다. [languages.{name}] 아래에 `standard = \"17\"`처럼 적으세요"
        )));
    }
    // Code tagged with a standard seldom needs all of it, so an older compiler gets its chance.
    let newest = drafts(request).iter().rev().map(|draft| draft.0).find(|year| knows(request, year));
    Ok(if knows(request, year) { year } else { newest.unwrap_or("11") }.to_owned())
}

/// The standards that might take a source of which the compiler said this.
pub(super) fn others(request: &BuildRequest<'_>, output: &str) -> Vec<&'static str> {
    let is_old = pattern!(
        r"reference to .* is ambiguous|ISO C\+\+17 does not allow|.gets. was not declared|undeclared identifier .gets.|redeclared as different kind|before .(?:concept|requires)"
    );
    let is_new =
        pattern!(r"(?:C|c|gnu)\+\+(?:23|2b)|member of .std::(?:ranges|views)|no member named .contains.");
    let others: &[&str] = match output {
        _ if request.standard.is_some() || !is_cpp(request) => &[],
        // Its messages may be in any language, so they cannot tell which standard would do.
        _ if request.tool.maker == MSVC => &["14", "23"],
        _ if is_old.is_match(output) && output.contains("gets") => &["11"],
        _ if is_old.is_match(output) => &["17", "14"],
        _ if is_new.is_match(output) => &["23"],
        // The judge's standard is an old one, and the source may need any later feature.
        _ if usual(request) < "20" => &["20"],
        _ => &[],
    };
    others.iter().copied().filter(|year| knows(request, year)).collect()
}

/// GNU's dialect, as judges have it, unless the settings spell out another.
pub(super) fn flag(request: &BuildRequest<'_>, year: &str) -> String {
    let strict = request.standard.as_ref().is_some_and(|asked| asked.starts_with('c'));
    let name = drafts(request).iter().find(|draft| draft.0 == year).map_or(year, |draft| draft.1);
    format!("-std={}{}{name}", if strict { "c" } else { "gnu" }, if is_cpp(request) { "++" } else { "" })
}

/// Tells the learner if the source needed another standard than ours.
pub(super) fn note(request: &BuildRequest<'_>, year: &str) -> Option<Phrase> {
    let usual = usual(request);
    (request.standard.is_none() && year != usual).then(|| {
        phrase!(
            "it compiles as C++{year} but not as C++{usual}; choose C++{year} on the judge",
            "C++{usual}에서는 컴파일되지 않고 C++{year}에서는 됩니다. 제출할 때 C++{year}을(를) 고르세요"
        )
    })
}

/// Tells the learner if the source needed a newer standard than the judge has.
pub(super) fn refusal(request: &BuildRequest<'_>, year: &str) -> Option<Phrase> {
    let (judge, newest) = (request.source.platform.title(), request.source.platform.newest_cpp?);
    (is_cpp(request) && request.standard.is_none() && year > newest).then(|| {
        phrase!(
            "{judge} has nothing newer than C++{newest}, and the program does not compile as that; --language cpp{newest} shows the errors",
            "{judge}에는 C++{newest}까지만 있는데, 그 표준으로는 컴파일되지 않습니다. --language cpp{newest}로 오류를 볼 수 있습니다"
        )
    })
}

fn usual(request: &BuildRequest<'_>) -> &'static str {
    let ours = ["20", "17"].into_iter().find(|year| knows(request, year)).unwrap_or("11");
    if is_cpp(request) {
        request.source.platform.newest_cpp.map_or(ours, |newest| newest.min(ours))
    } else {
        "11"
    }
}

fn drafts(request: &BuildRequest<'_>) -> &'static [Draft] {
    if is_cpp(request) { CPP_DRAFTS } else { C_DRAFTS }
}

fn knows(request: &BuildRequest<'_>, year: &str) -> bool {
    if request.tool.maker == MSVC {
        // The flag for C++20 came with Visual Studio 2019's last compiler.
        return year < "20" || request.tool.release(2).as_str() >= "19.29";
    }
    let draft = drafts(request).iter().find(|draft| draft.0 == year);
    draft.is_none_or(|(_, _, since)| request.tool.major() >= since[usize::from(request.tool.maker != GCC)])
}
