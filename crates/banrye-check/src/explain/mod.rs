//! From a counterexample towards its cause.
//!
//! A slow solution is timed on growing inputs, and a copy of it that reports its steps shows which line takes the
//! time. For a hint, lines are ranked by what failing inputs execute and by what small edits mend.
//!
//! None of this changes a verdict, and whatever goes wrong here costs only an explanation. The user's file is never
//! touched, and every copy is contained as the solution is.

mod growth;
mod hint;
mod probed;
mod profile;
mod session;
mod slowness;

use std::time::Duration;

use banrye_text::phrase;

pub(crate) use self::session::Session;
pub(crate) use self::slowness::{Slowness, while_searching};
use crate::Warning;
use crate::explanation::{Evidence, Explanation, HotLine, Suspect};
use crate::report::{Counterexample, Event, Shrinking, Verdict};
use crate::search::input::Input;

/// The time for a ladder that the user asked for, and for one that keeps the user waiting unasked.
const ASKED_LADDER: Duration = Duration::from_secs(10);
const SHORT_LADDER: Duration = Duration::from_millis(700);
/// A line with less of the time is not why a program is slow.
const HOT_SHARE: f64 = 0.1;

/// Which explanations the user asks for.
#[derive(Clone, Copy, Debug, Default)]
pub struct Explain {
    /// How the time grows, whatever the verdict. A time verdict gets that unasked.
    pub growth: bool,
    /// The suspect lines, within this time.
    pub hint: Option<Duration>,
}

/// `known` is what was measured during the search. Gives a warning for each explanation that was asked for in vain.
pub(crate) fn explain(
    session: &Session<'_>,
    asked: Explain,
    found: Option<&Counterexample>,
    known: Option<Slowness>,
) -> (Explanation, Vec<Warning>) {
    let (slow, mut warnings) = (found.filter(|found| found.verdict == Verdict::TimeLimit), Vec::new());
    // No small edit makes a slow method quick, but one may end an endless loop.
    let is_endless = slow.is_some_and(|found| found.shrinking != Shrinking::Borderline);
    let measure = || {
        _ = session.events.send(Event::Timing);
        let slow = slow.map(|found| Input::of_counterexample(found, session.jury.problem));
        Slowness::measure(session, slow.as_ref(), if asked.growth { ASKED_LADDER } else { SHORT_LADDER }, 0)
    };
    let Slowness { growth, hot_lines } =
        if asked.growth || slow.is_some() { known.unwrap_or_else(measure) } else { Slowness::default() };
    let growth = growth.filter(|growth| !is_endless || growth.fit.is_some());
    if asked.growth && growth.is_none() && !session.cancel.is_cancelled() {
        warnings.push(Warning::NoGrowth(match session.jury.validator.description {
            None => phrase!(
                "nothing describes the input; give --statement or --input",
                "입력 설명이 없습니다. --statement나 --input을 주세요"
            ),
            Some(_) => phrase!(
                "no size was found that the time depends on",
                "실행 시간을 좌우하는 크기를 찾지 못했습니다"
            ),
        }));
    }
    let (hottest, source) = (hot_lines.first().cloned(), session.solution.source_text().to_owned());
    let mut explanation = Explanation { growth, hottest, source, ..Explanation::default() };
    if let Some((found, time)) = found.zip(asked.hint).filter(|_| !session.cancel.is_cancelled()) {
        _ = session.events.send(Event::Locating);
        let located =
            if slow.is_some() && !is_endless { Ok(Vec::new()) } else { hint::locate(session, found, time) };
        explanation.suspects = located.clone().unwrap_or_default();
        if explanation.suspects.is_empty() {
            let suspect =
                |HotLine { line, text, share }| Suspect { line, text, evidence: Evidence::Hot(share) };
            let hot = hot_lines.into_iter().filter(|hot| slow.is_some() && hot.share >= HOT_SHARE);
            explanation.suspects = hot.take(hint::MAX_SUSPECTS).map(suspect).collect();
        }
        if explanation.suspects.is_empty() {
            let cause = located.err().or(session.code().err());
            warnings.push(Warning::NoHint(
                cause.unwrap_or_else(|| phrase!("no line stands out", "눈에 띄는 줄이 없습니다")),
            ));
        }
    }
    (explanation, warnings)
}
