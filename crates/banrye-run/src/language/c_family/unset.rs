//! Variables that the compiler warns are read before they are set.

use banrye_text::{Phrase, phrase};

use crate::language::line_in;

/// The lines and names of variables that the compiler says are read before they are set.
pub(super) fn variables<'a>(output: impl Iterator<Item = &'a str>, file: &str) -> Vec<(u32, String)> {
    let warning = pattern!(
        r"(?m)^(.*) warning: (?:variable )?['‘](.*)['’] (?:is|may be) .*\[-W(?:maybe-|sometimes-)?uninitialized\]$"
    );
    let found = output
        .filter_map(|line| warning.captures(line))
        .filter_map(|found| Some((line_in(&found[1], file)?, found[2].to_owned())));
    found.filter(|(_, name)| pattern!(r"^\w+$").is_match(name)).take(3).collect()
}

pub(super) fn note((line, name): &(u32, String)) -> Phrase {
    phrase!(
        "line {line} reads `{name}` before it is given a value, so the result may differ on a judge",
        "{line}번째 줄에서 값을 넣지 않은 `{name}`을(를) 읽습니다. 채점 서버에서는 결과가 다를 수 있습니다"
    )
}
