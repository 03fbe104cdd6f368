//! Why a program is slow: its growth, and its hot lines.
//!
//! Confirming a time verdict takes seconds on one core. The ladder is climbed on another meanwhile, so that the user
//! does not wait for it.

use std::sync::mpsc::{self, Sender};
use std::thread;
use std::time::Duration;

use super::growth;
use super::profile::Profiler;
use super::session::Session;
use crate::explanation::{Growth, HotLine};
use crate::report::{CheckError, Verdict};
use crate::search::input::Input;
use crate::search::{Findings, SlowInput};
use banrye_run::threads::joined;

/// A ladder beside a confirmation gets the time limit, which that takes at least once, within these bounds.
const SHORTEST: Duration = Duration::from_millis(700);
const LONGEST: Duration = Duration::from_secs(3);
const LONGEST_PROFILE: Duration = Duration::from_secs(1);

#[derive(Default)]
pub(crate) struct Slowness {
    pub(super) growth: Option<Growth>,
    /// The hottest first.
    pub(super) hot_lines: Vec<HotLine>,
}

impl Slowness {
    /// Of the `slow` input, or without one of the hardest that can be found. The ladder gets this `time`, on the
    /// `core` of that number.
    pub(super) fn measure(session: &Session<'_>, slow: Option<&Input>, time: Duration, core: usize) -> Self {
        // A runner may pin its caller to one core, so the ladder has a thread of its own.
        let (profiler, ladder) = thread::scope(|scope| {
            let ladder = scope.spawn(|| growth::measure(session, slow, time, core));
            (Profiler::build(session), joined(ladder.join()))
        });
        let heavy = ladder.as_ref().and_then(|(_, heaviest)| heaviest.as_ref()).or(slow);
        let hot_lines = profiler
            .zip(heavy)
            .map(|(profiler, heavy)| profiler.hot_lines(heavy, LONGEST_PROFILE.min(time / 3)));
        Self { hot_lines: hot_lines.unwrap_or_default(), growth: ladder.map(|(growth, _)| growth) }
    }
}

/// Makes a `search`, and measures the slowness of each input that it sends. Gives the last, if the verdict is on time.
pub(crate) fn while_searching(
    session: &Session<'_>,
    search: impl FnOnce(Sender<SlowInput>) -> Result<Findings, CheckError>,
) -> (Result<Findings, CheckError>, Option<Slowness>) {
    let (cancel, (sender, inputs)) = (&session.cancel.child(), mpsc::channel());
    let (session, time) =
        (Session { cancel, ..*session }, session.jury.judge.limits.time.clamp(SHORTEST, LONGEST));
    thread::scope(|scope| {
        let measuring = scope.spawn(move || {
            let mut last = None;
            while let Ok(earliest) = inputs.recv() {
                let SlowInput { input, worker } = inputs.try_iter().last().unwrap_or(earliest);
                last =
                    (input.cases == 1).then(|| Slowness::measure(&session, Some(&input), time, worker + 1));
            }
            last
        });
        let findings = search(sender);
        let found = findings.as_ref().ok().and_then(|findings| findings.counterexample.as_ref());
        if found.is_none_or(|found| found.verdict != Verdict::TimeLimit) {
            cancel.cancel();
        }
        (findings, joined(measuring.join()))
    })
}
