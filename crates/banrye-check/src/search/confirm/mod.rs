//! From a failure first seen to a counterexample that is certain: confirm it, shrink it, confirm it again.
//!
//! Only a fresh process is evidence. Shrinking runs warm for speed, and its result is dropped unless a fresh
//! run agrees.

mod conclude;
mod likely_causes;
mod shrink;
mod slow;
mod surroundings;
mod timeout;
mod timing;

use std::ops::ControlFlow;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use banrye_run::{Cancel, Ending, Limits};

use self::shrink::{Goal, Shrinker};
pub(super) use self::surroundings::Surroundings;
pub(super) use self::timing::{judge_measured, run_with_room};
use super::input::Input;
use super::jury::{Attempt, Jury, Patience};
use super::machine::Role;
use super::options::Options;
use super::trial::Failure;
use super::worker::{Start, Stop, Worker};
use crate::Warning;
use crate::report::{Counterexample, Event, Rejection, Shrinking, Verdict};

/// Fresh runs that a failure gets to show itself again, and the time that they may take.
const CHANCES: (u32, Duration) = (24, Duration::from_secs(2));
/// A failure that shows at once is run a few more times, if that is quick, to see whether it always does.
const REPEATS: (u32, Duration) = (6, Duration::from_millis(100));

/// What a failure turned out to be.
pub(super) enum Resolution {
    Certain(Box<Counterexample>),
    /// This many cases are too slow together, though not alone.
    SlowTogether(usize),
    Unfounded,
}

/// A failure that fresh processes have shown.
struct Confirmed {
    input: Input,
    attempt: Attempt,
    /// In how many runs it showed, of how many, if not in all.
    intermittent: Option<(u32, u32)>,
}

pub(super) struct Confirmer<'c, 'w> {
    pub(super) jury: &'c Jury<'c>,
    pub(super) worker: &'c mut Worker<'w>,
    pub(super) options: &'c Options,
    pub(super) cancel: &'c Cancel,
    pub(super) events: &'c Sender<Event>,
    /// The solution's quickest passing run, which is the cost of starting it.
    pub(super) startup: Duration,
    /// The failure that the search found, which the report says was shrunk.
    pub(super) first: &'c Failure,
    /// When the time for shrinking is up, once shrinking has begun. Each new start shares it.
    pub(super) shrinking_ends: Option<Instant>,
}

impl Confirmer<'_, '_> {
    pub(super) fn resolve(&mut self, failure: &Failure) -> Result<Resolution, Stop> {
        let first = match failure.attempt.verdict {
            Some(Verdict::TimeLimit) => return self.resolve_slow(&failure.input),
            Some(Verdict::UndefinedBehavior) => return self.resolve_undefined(failure),
            _ => self.confirm(failure.input.clone())?,
        };
        match first {
            Some(first) => self.minimise(first),
            None => Ok(self.unfounded(failure)),
        }
    }

    /// Concludes from the first failure alone, which a fresh process has shown.
    pub(super) fn conclude_as_it_is(&mut self) -> Result<Resolution, Stop> {
        let Failure { input, attempt, .. } = self.first.clone();
        if attempt.verdict == Some(Verdict::RuntimeError) {
            self.overflows_judges_stack(&input)?;
        }
        self.conclude_if_sound(Confirmed { input, attempt, intermittent: None }, Shrinking::Finished)
    }

    /// Concludes, unless a wrong answer rests on a reference that contradicts a sample or another reference,
    /// or whose own answer was not well defined.
    fn conclude_if_sound(
        &mut self,
        mut confirmed: Confirmed,
        shrinking: Shrinking,
    ) -> Result<Resolution, Stop> {
        let Jury { oracle, judge, .. } = self.jury;
        let rests_on_reference =
            confirmed.attempt.verdict == Some(Verdict::WrongAnswer) && confirmed.input.rests_on_reference();
        if rests_on_reference {
            oracle.test_on_samples(self.worker, judge)?;
        }
        let confirmed_by = self.jury.review(self.worker, &confirmed.input, &mut confirmed.attempt)?;
        let is_sound = (rests_on_reference && !self.cancel.is_cancelled())
            .then(|| oracle.is_sound_on(self.worker, judge, &confirmed.input));
        match is_sound {
            Some(Ok(false)) => return Ok(Resolution::Unfounded),
            Some(Err(doubt @ Stop::Doubtful(_))) => return Err(doubt),
            // The answers prove nothing then, but undefined behaviour in the solution needs no reference.
            Some(Err(stop)) if self.is_undefined(&confirmed.input)? => {
                self.worker.warnings.add(Warning::Note(stop.message()));
                confirmed.input.answer = None;
                (confirmed.attempt.verdict, confirmed.attempt.rejection) =
                    (Some(Verdict::UndefinedBehavior), None);
            }
            Some(Err(stop)) => return Err(stop),
            Some(Ok(true)) | None => {}
        }
        if matches!(confirmed.attempt.rejection, Some(Rejection::Differs(_)))
            && rests_on_reference
            && confirmed_by.is_empty()
            && oracle.believed().is_some_and(|believed| believed.samples == 0)
        {
            self.worker.warnings.add(Warning::Unvouched(oracle.name()));
        }
        Ok(match self.conclude(confirmed, shrinking) {
            Resolution::Certain(found) => {
                Resolution::Certain(Box::new(Counterexample { confirmed_by, ..*found }))
            }
            unfounded => unfounded,
        })
    }

    fn unfounded(&mut self, failure: &Failure) -> Resolution {
        // A remembered answer may be to blame as much as a warm host.
        self.jury.oracle.forget_answers();
        match failure.attempt.verdict {
            Some(verdict) if !failure.attempt.run.warm => {
                self.worker.warnings.add(Warning::FailedOnce(verdict))
            }
            _ => self.worker.distrust_warm(),
        }
        Resolution::Unfounded
    }

    /// Runs the plain build in fresh processes until it is known whether it fails on `input`, and how often.
    fn confirm(&mut self, mut input: Input) -> Result<Option<Confirmed>, Stop> {
        let Jury { oracle, judge, .. } = self.jury;
        let patience = match &input.answer {
            Some(answer) => Patience::INSISTENT.beside(answer.took),
            None if input.text.len() < 1 << 20 => Patience::INSISTENT,
            None => Patience::AMPLE,
        };
        oracle.answer(self.worker, &mut input, patience, Start::Fresh)?;
        let (mut seen, mut failures, mut runs, began) = (None, 0, 0, Instant::now());
        loop {
            let attempt = judge.attempt(self.worker, &input, judge.limits, Start::Fresh)?;
            if attempt.verdict.is_some() {
                failures += 1;
                seen.get_or_insert(attempt);
            }
            runs += 1;
            let (most, time) = if failures == runs { REPEATS } else { CHANCES };
            if runs >= most || began.elapsed() > time {
                let intermittent = (failures < runs).then_some((failures, runs));
                return Ok(seen.map(|attempt| Confirmed { input, attempt, intermittent }));
            }
        }
    }

    /// Shrinks an input. If a much smaller one proves to fail in another way, that is the counterexample.
    fn shrink(&mut self, input: &Input, mut goal: Goal) -> ControlFlow<Resolution, (Input, Shrinking)> {
        let Self { jury, options, cancel, events, .. } = *self;
        let mut input = input.clone();
        let ends = *self.shrinking_ends.get_or_insert(Instant::now() + options.shrink_time);
        loop {
            let shrunk = Shrinker::new(jury, self.worker, options, cancel, events, goal, &input)
                .run(self.first.stage, ends);
            let Some(other) = shrunk.other else {
                return ControlFlow::Continue((shrunk.input, shrunk.ended));
            };
            // Whatever goes wrong with the other failure does not undo the one already seen.
            if let Ok(certain @ Resolution::Certain(_)) = self.resolve(&other) {
                return ControlFlow::Break(certain);
            }
            (input, goal.may_switch) = (shrunk.input, false);
        }
    }

    /// Shrinks a confirmed failure, and confirms the result.
    fn minimise(&mut self, mut first: Confirmed) -> Result<Resolution, Stop> {
        let (judge, Some(verdict)) = (&self.jury.judge, first.attempt.verdict) else {
            unreachable!("it failed")
        };
        let mut goal = Goal::new(verdict, judge.limits, self.options.shrink_time);
        match verdict {
            // Asking for half as much again keeps the result off the borderline.
            Verdict::MemoryLimit => goal.limits.memory += goal.limits.memory / 2,
            // A candidate that loops for ever must not cost the whole limit.
            _ => {
                goal.limits.time =
                    goal.limits.time.min(first.attempt.run.time * 4 + Duration::from_millis(200))
            }
        }
        if verdict == Verdict::TimeLimit {
            first.attempt = timing::measure(self.jury, self.worker, &first.input)?;
        }
        let overflows = verdict == Verdict::RuntimeError && self.overflows_judges_stack(&first.input)?;
        if overflows {
            // Frames differ in size from run to run, so only an input that overflows twice the stack is kept.
            (goal.limits.stack, goal.start) = (goal.limits.stack.map(|stack| stack * 2), Start::Fresh);
        }
        let shows = |worker: &mut Worker<'_>, start| {
            Ok::<_, Stop>(judge.attempt(worker, &first.input, goal.limits, start)?.verdict == Some(verdict))
        };
        if verdict == Verdict::TimeLimit
            || ((verdict == Verdict::MemoryLimit || overflows) && !shows(self.worker, Start::Fresh)?)
        {
            return Ok(self.conclude(first, Shrinking::Borderline));
        }
        // Warm runs measure no memory, and may hide other failures too.
        if verdict == Verdict::MemoryLimit || !self.worker.trusts_warm() || !shows(self.worker, Start::Warm)?
        {
            goal.start = Start::Fresh;
        }
        let (smallest, shrinking) = loop {
            let (input, ended) = match self.shrink(&first.input, goal) {
                ControlFlow::Break(other) => return Ok(other),
                ControlFlow::Continue((input, ended)) if input.text == first.input.text => {
                    break (first, ended);
                }
                ControlFlow::Continue(shrunk) => shrunk,
            };
            // The reference may break on the smaller input, which does not undo the failure already seen.
            if let Err(Stop::Doubtful(_)) = self.jury.vouch(self.worker, &input) {
                if goal.is_wary {
                    break (first, Shrinking::CutShort);
                }
                goal.is_wary = true;
                continue;
            }
            match self.confirm(input) {
                Ok(Some(smaller)) if smaller.attempt.verdict == Some(verdict) => break (smaller, ended),
                Ok(_) if goal.start == Start::Warm => goal.start = Start::Fresh,
                _ => break (first, Shrinking::CutShort),
            }
        };
        self.conclude_if_sound(smallest, if overflows { Shrinking::Borderline } else { shrinking })
    }

    /// Whether a crash goes away with as much stack as memory. If so, the user is told.
    fn overflows_judges_stack(&mut self, input: &Input) -> Result<bool, Stop> {
        let judge = &self.jury.judge;
        let Some(stack) = judge.limits.stack.filter(|&stack| stack < judge.limits.memory) else {
            return Ok(false);
        };
        let roomy =
            judge.attempt(self.worker, input, Limits { stack: None, ..judge.limits }, Start::Fresh)?;
        let overflows = roomy.run.ending == Ending::Exited(0);
        if overflows {
            self.worker.warnings.add(Warning::JudgeStack(stack));
        }
        Ok(overflows)
    }

    fn is_undefined(&mut self, input: &Input) -> Result<bool, Stop> {
        Ok(self.worker.machine.offers(Role::Sanitized)
            && self.jury.sanitized(self.worker, input, Start::Fresh)?.0.verdict.is_some())
    }

    /// The verdict is the plain build's. Only where that answers rightly is it undefined behaviour.
    fn resolve_undefined(&mut self, failure: &Failure) -> Result<Resolution, Stop> {
        let Jury { oracle, judge, .. } = self.jury;
        if !self.is_undefined(&failure.input)? {
            return Ok(self.unfounded(failure));
        }
        let goal = Goal::new(Verdict::UndefinedBehavior, judge.limits, self.options.shrink_time);
        let (mut input, mut ended) = match self.shrink(&failure.input, goal) {
            ControlFlow::Break(other) => return Ok(other),
            ControlFlow::Continue(shrunk) => shrunk,
        };
        if !self.is_undefined(&input)? {
            (input, ended) = (failure.input.clone(), Shrinking::CutShort);
        }
        let mut plain = None;
        for mut input in [input, failure.input.clone()] {
            oracle.answer(self.worker, &mut input, Patience::AMPLE, Start::Warm)?;
            let attempt = judge.attempt(self.worker, &input, judge.limits, Start::Fresh)?;
            if attempt.verdict.is_some() {
                return self.resolve(&Failure { input, attempt, stage: failure.stage });
            }
            let attempt = Attempt { verdict: Some(Verdict::UndefinedBehavior), ..attempt };
            plain.get_or_insert(Confirmed { input, attempt, intermittent: None });
        }
        Ok(plain.map_or(Resolution::Unfounded, |plain| self.conclude(plain, ended)))
    }
}
