//! From a failure first seen to a counterexample that is certain: confirm it, shrink it, confirm it again.
//!
//! Only a fresh process is evidence. Shrinking runs warm for speed, and its result is dropped unless a fresh
//! run agrees.

mod hints;
mod shrink;
mod slow;
mod surroundings;
mod timing;

use std::ops::ControlFlow;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use banrye_run::{Cancel, Ending, Limits};

use self::shrink::{Goal, Shrinker};
pub(super) use self::surroundings::Surroundings;
pub(super) use self::timing::{judge_measured, run_with_room};
use super::input::Input;
use super::interactive;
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

    /// Gathers the clues.
    fn conclude(&mut self, confirmed: Confirmed, shrinking: Shrinking) -> Resolution {
        if self.jury.problem.is_learned()
            && self.jury.oracle.doubts(&confirmed.input)
            && self.first.input.name.is_none()
            && !self.first.input.is_foreign
        {
            self.worker.warnings.add(Warning::LearnedInput(self.jury.problem.stated_promises()));
        }
        let borderline = timing::is_borderline(&confirmed.attempt).then_some(confirmed.attempt.run.time);
        let Confirmed {
            input,
            attempt: Attempt { mut run, verdict: Some(verdict), rejection, .. },
            intermittent,
        } = confirmed
        else {
            return Resolution::Unfounded;
        };
        let machine = self.worker.machine;
        let clue_likely =
            verdict == Verdict::UndefinedBehavior || (!verdict.is_limit() && !self.cancel.is_cancelled());
        // The failure is certain already, so a run that goes wrong costs only its clue.
        let sanitized = (clue_likely && machine.offers(Role::Sanitized))
            .then(|| self.jury.sanitized(self.worker, &input, Start::Fresh).ok());
        let finding = sanitized.flatten().and_then(|(sanitized, finding)| match verdict {
            // Where the plain build crashes too, any crash of the sanitized one tells the line.
            Verdict::RuntimeError => machine.diagnose(Role::Sanitized, &sanitized.run).or(finding),
            _ => finding,
        });
        // A slow run may have gone on to flood its output.
        let actual_is_cut = run.is_cut(self.jury.judge.limits);
        let hints: Vec<Warning> = match verdict {
            Verdict::WrongAnswer => hints::to_wrong_answer(self.jury.problem, &input, &run).collect(),
            Verdict::RuntimeError if interactive::is_possible(self.options.solution_text(), &run) => {
                vec![Warning::MaybeInteractive]
            }
            Verdict::TimeLimit => {
                run.ending = Ending::TimeLimit;
                let pypy =
                    (!self.cancel.is_cancelled()).then(|| timing::on_pypy(self.jury, self.worker, &input));
                pypy.flatten().into_iter().collect()
            }
            _ => Vec::new(),
        };
        let keeps_state = self.jury.problem.calls.is_some() && input.cases > 1;
        hints
            .into_iter()
            .chain(keeps_state.then_some(Warning::StateKept))
            .for_each(|hint| self.worker.warnings.add(hint));
        Resolution::Certain(Box::new(Counterexample {
            verdict,
            crash: machine.diagnose(Role::Solution, &run),
            finding,
            found: self.first.input.size(),
            size: input.size(),
            shrunk: input.text != self.first.input.text,
            // The file is named only if what is shown is its own failure, and not another that was met on the way.
            sample: self
                .first
                .input
                .name
                .clone()
                .filter(|_| self.first.attempt.verdict.is_none_or(|first| first == verdict)),
            input: input.text,
            expected: input.answer.map(|answer| answer.text),
            ending: run.ending,
            denied: run.symptoms.denied && matches!(verdict, Verdict::RuntimeError | Verdict::WrongAnswer),
            stderr: machine.stderr(&run),
            actual_is_cut,
            borderline,
            confirmed_by: Vec::new(),
            actual: run.stdout,
            printed: run.printed,
            rejection,
            stage: self.first.stage,
            shrinking,
            intermittent,
            saved: None,
            passes_on: None,
            failing_case: None,
            described: input.described,
        }))
    }

    /// A time verdict costs a whole limit to see, so `slow` first narrows down which input to spend it on.
    fn resolve_slow(&mut self, input: &Input) -> Result<Resolution, Stop> {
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
