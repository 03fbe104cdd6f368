//! Confirming a time verdict, which must spend as few whole limits as it can.

use std::ops::ControlFlow;
use std::time::Instant;

use banrye_run::Limits;

use super::shrink::Goal;
use super::{Confirmed, Confirmer, Resolution, slow, timing};
use crate::Warning;
use crate::report::{Shrinking, Verdict};
use crate::search::input::Input;
use crate::search::jury::{Jury, Patience};
use crate::search::trial::Failure;
use crate::search::worker::{Start, Stop};

impl Confirmer<'_, '_> {
    /// A time verdict costs a whole limit to see, so `slow` first narrows down which input to spend it on.
    pub(super) fn resolve_slow(&mut self, input: &Input) -> Result<Resolution, Stop> {
        let limits = self.jury.judge.limits;
        let short = Limits { time: (limits.time / 20).max(self.startup * 3).min(limits.time), ..limits };
        let mut suspects = slow::Suspects::new(self.jury, input, short, self.startup);
        while let Some(alone) = suspects.next(self.worker, self.cancel)? {
            if let Some(resolution) = self.confirm_timeout(alone, short)? {
                return Ok(resolution);
            }
        }
        if input.cases > 1 && self.cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        if suspects.are_slow_only_together(self.first.stage) {
            self.worker.warnings.add(Warning::SlowTogether(input.cases));
            return Ok(Resolution::SlowTogether(input.cases));
        }
        Ok(self.confirm_timeout(input.clone(), short)?.unwrap_or_else(|| {
            self.worker.warnings.add(Warning::FailedOnce(Verdict::TimeLimit));
            Resolution::Unfounded
        }))
    }

    /// Confirms that the input, or better a smaller one, exceeds the whole limit in a fresh process. It is
    /// shrunk under the `short` limit: an endless loop then gets its smallest input, while a program that is
    /// merely slow keeps the input that showed it.
    fn confirm_timeout(&mut self, suspect: Input, short: Limits) -> Result<Option<Resolution>, Stop> {
        let (Jury { oracle, judge, .. }, stage) = (self.jury, self.first.stage);
        let mut candidates = vec![(suspect, Shrinking::Borderline)];
        if candidates[0].0.text.len() <= slow::SHRUNK_BYTES && short.time * 2 < judge.limits.time {
            // By default this is about one more time limit.
            let goal = Goal::new(Verdict::TimeLimit, short, self.options.shrink_time / 5);
            let (input, ended) = match self.shrink(&candidates[0].0, goal) {
                ControlFlow::Break(other) => return Ok(Some(other)),
                ControlFlow::Continue(shrunk) => shrunk,
            };
            candidates.retain(|(suspect, _)| suspect.text != input.text);
            candidates.push((input, ended));
        }
        let mut slowest = None;
        while let Some((input, shrinking)) = candidates.pop() {
            let attempt = timing::measure(self.jury, self.worker, &input)?;
            match attempt.verdict {
                None => {}
                Some(Verdict::TimeLimit) if timing::is_borderline(&attempt) => {
                    slowest = Some((input, attempt, Shrinking::Borderline));
                }
                Some(Verdict::TimeLimit) => {
                    slowest = Some((input, attempt, shrinking));
                    break;
                }
                // Given the whole limit, it may fail in another way.
                Some(_) => return self.resolve(&Failure { input, attempt, stage }).map(Some),
            }
        }
        let Some((mut input, mut attempt, shrinking)) = slowest else { return Ok(None) };
        if timing::is_borderline(&attempt) {
            let (cancel, ends) = (self.cancel, Instant::now() + self.options.shrink_time);
            let stop = || cancel.is_cancelled() || Instant::now() > ends;
            (input, attempt) =
                timing::clearly_slow(self.jury, self.worker, &stop).unwrap_or((input, attempt));
        }
        self.jury.vouch(self.worker, &input)?;
        oracle.answer(self.worker, &mut input, Patience::AMPLE, Start::Warm).ok();
        Ok(Some(self.conclude(Confirmed { input, attempt, intermittent: None }, shrinking)))
    }
}
