//! From a counterexample towards its cause.
//!
//! `growth` times a ladder of sizes, and `profile` finds the line that takes the time. `hint` ranks the lines by
//! what failing inputs execute and by what small edits do to them. The last two run `probed` copies of the solution.
//!
//! All of this comes after the verdict and never changes it. Whatever goes wrong here costs only an explanation.
//! The user's file is never touched, and every copy is contained as the solution is.

mod growth;
mod hint;
mod probed;
mod profile;
mod session;

use std::thread;
use std::time::Duration;

use banrye_text::phrase;

pub(crate) use self::session::Session;
use crate::Warning;
use crate::explanation::{Evidence, Explanation, HotLine, Suspect};
use crate::report::{Counterexample, Event, Shrinking, Verdict};
use crate::search::input::Input;

/// The time for a ladder that the user asked for.
const ASKED_LADDER: Duration = Duration::from_secs(10);
/// Any other gets one part in this many of the time that the check has taken, and at least the next.
const LADDER_SHARE: u32 = 16;
const SHORTEST_LADDER: Duration = Duration::from_millis(700);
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

/// `taken` is the time of the check so far. Gives a warning for each explanation that was asked for in vain.
pub(crate) fn explain(
    session: &Session<'_>,
    asked: Explain,
    found: Option<&Counterexample>,
    taken: Duration,
) -> (Explanation, Vec<Warning>) {
    let (mut explanation, mut warnings, mut hot_lines) = (Explanation::default(), Vec::new(), Vec::new());
    let slow = found.filter(|found| found.verdict == Verdict::TimeLimit);
    if asked.growth || slow.is_some() {
        _ = session.events.send(Event::Timing);
        let time = if asked.growth { ASKED_LADDER } else { (taken / LADDER_SHARE).max(SHORTEST_LADDER) };
        let slow = slow.map(|found| Input::of_counterexample(found, session.jury.problem));
        // A runner may pin its caller to one core, so each has a thread of its own.
        thread::scope(|scope| {
            let profiler = scope.spawn(|| profile::Profiler::build(session));
            let ladder = scope.spawn(|| growth::measure(session, slow.as_ref(), time)).join().ok().flatten();
            let heavy = ladder.as_ref().and_then(|(_, heaviest)| heaviest.as_ref()).or(slow.as_ref());
            if let Some((profiler, heavy)) = profiler.join().ok().flatten().zip(heavy) {
                hot_lines = profiler.hot_lines(heavy, time / 3);
            }
            explanation.growth = ladder.map(|(growth, _)| growth);
        });
        explanation.hottest = hot_lines.first().cloned();
    }
    if asked.growth && explanation.growth.is_none() && !session.cancel.is_cancelled() {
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
    if let Some((found, time)) = found.zip(asked.hint).filter(|_| !session.cancel.is_cancelled()) {
        _ = session.events.send(Event::Locating);
        // No small edit makes a slow method quick, but one may end an endless loop.
        let is_merely_slow = slow.is_some() && found.shrinking == Shrinking::Borderline;
        let located = if is_merely_slow { Ok(Vec::new()) } else { hint::locate(session, found, time) };
        explanation.suspects = located.clone().unwrap_or_default();
        if explanation.suspects.is_empty() {
            let suspect =
                |HotLine { line, text, share }| Suspect { line, text, evidence: Evidence::Hot(share) };
            let hot = hot_lines.into_iter().filter(|hot| slow.is_some() && hot.share >= HOT_SHARE);
            explanation.suspects = hot.take(hint::MOST_SUSPECTS).map(suspect).collect();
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
