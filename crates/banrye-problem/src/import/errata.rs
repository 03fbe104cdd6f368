//! Corrections to the testcase.ac archive. `docs/judges.md` has the evidence for each.

use std::time::Duration;

use banrye_text::{Phrase, phrase};

use crate::problem::LanguageLimits;

const JVM: &[&str] = &["java", "kotlin"];

/// Why this reference of this problem is not to be believed, if it has been shown to be wrong.
pub(super) fn fault(id: &str, file: &str) -> Option<Phrase> {
    Some(match (id, file) {
        ("boj/1308", "correct_pjshwa_main.py") => {
            phrase!(
                "it counts -365 days from the first day of year 1 to the next",
                "1년 1월 1일부터 다음 날까지를 -365일로 셉니다"
            )
        }
        ("boj/2748", "correct_migrated.cpp") => {
            phrase!("its `int` overflows from n = 47", "n = 47부터 `int`가 넘칩니다")
        }
        ("boj/3187", "correct_6114.cpp") => {
            phrase!("it takes `o` for a sheep, where the input has `k`", "입력의 양은 `k`인데 `o`를 셉니다")
        }
        ("boj/14729", "correct_4061.cpp") => {
            phrase!("it cuts scores off instead of rounding them", "점수를 반올림하지 않고 버립니다")
        }
        _ => return None,
    })
}

/// The limits that the statement sets for some languages, which the archive leaves out.
pub(super) fn language_limits(id: &str) -> Vec<LanguageLimits> {
    let memory =
        |languages, megabytes: u64| LanguageLimits { languages, time: None, memory: Some(megabytes << 20) };
    match id {
        "boj/2075" => vec![memory(JVM, 384)],
        "boj/10989" => vec![LanguageLimits { time: Some(Duration::from_secs(3)), ..memory(JVM, 512) }],
        _ => Vec::new(),
    }
}
