//! The problems that have a solver, and their names.

use banrye_text::{Phrase, phrase, tr};

use super::session::quoted;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Problem {
    Triple,
    Matchsticks,
    Dice,
}

impl Problem {
    /// Takes our name or the judge's id, in any case.
    pub(crate) fn named(name: &str) -> Result<Self, Phrase> {
        match name.to_ascii_lowercase().as_str() {
            "triple" | "swea/6781" => Ok(Self::Triple),
            "matchsticks" | "boj/3687" => Ok(Self::Matchsticks),
            "dice" | "boj/1041" => Ok(Self::Dice),
            _ => {
                let (name, known) = (quoted(name), Self::help());
                Err(phrase!(
                    "there is no solver for {name}; choose {known}",
                    "{name}의 풀이는 없습니다. 고를 수 있는 문제: {known}"
                ))
            }
        }
    }

    pub(crate) fn help() -> String {
        tr!(
            "triple (swea/6781), matchsticks (boj/3687) or dice (boj/1041)",
            "triple (swea/6781), matchsticks (boj/3687), dice (boj/1041)"
        )
    }

    pub(super) fn small_input(self) -> &'static str {
        match self {
            Self::Triple => "  1\n  123345777\n  RRRRRRGGG\n",
            Self::Matchsticks => "  1\n  15\n",
            Self::Dice => "  3\n  1 2 3 4 5 6\n",
        }
    }
}
