//! One trial: make the input, see that it is legal, run the solution, and hold its output to the answer.

mod calls;

use std::sync::Mutex;
use std::time::{Duration, Instant};

use banrye_problem::Reference;
use banrye_run::Ending;

use super::input::Input;
use super::interactive;
use super::jury::{Attempt, Jury, Legality, Patience};
use super::machine::Role;
use super::options::Options;
use super::schedule::Trial;
use super::sources::{Candidate, Passed, Record, Skip};
use super::throttle::Throttle;
use super::worker::{Start, Stop, Worker};
use crate::report::Stage;
use crate::{Warning, lock};

/// A longer input is run fresh to measure its memory, unless larger ones will do that. An accepted reference is not held to a longer
/// sample, which would double the time.
const SHORT_INPUT: usize = 64 << 10;

/// A failure as it was first seen.
#[derive(Clone)]
pub(super) struct Failure {
    pub(super) input: Input,
    pub(super) attempt: Attempt,
    pub(super) stage: Stage,
}

/// What the trials of one build of the solution have in common.
pub(super) struct Trials<'a> {
    pub(super) jury: &'a Jury<'a>,
    /// The build: [`Role::Solution`] or [`Role::Sanitized`].
    pub(super) role: Role,
    pub(super) options: &'a Options,
    /// There is none under a budget of cases, where the clock must decide nothing.
    pub(super) throttle: Option<Mutex<Throttle>>,
}

/// One trial in progress.
struct Underway<'t, 'r, 'w> {
    trials: &'t Trials<'t>,
    trial: &'t Trial<'r>,
    worker: &'t mut Worker<'w>,
    record: Record,
}

impl Trials<'_> {
    pub(super) fn make(
        &self,
        worker: &mut Worker<'_>,
        trial: &Trial<'_>,
    ) -> Result<(Record, Option<Failure>), Stop> {
        // Starting a host is no fault of the input that happens to need one, so runs count as they were charged.
        let clock = |worker: &Worker<'_>| (worker.charged, worker.waited.values().sum::<Duration>());
        let (began, (charged, waited), cancel) = (Instant::now(), clock(worker), worker.cancel.clone());
        let stop =
            || cancel.is_cancelled() || trial.deadline.is_some_and(|deadline| Instant::now() > deadline);
        let candidate = (trial.recipe.make)(worker, &stop)?;
        if cancel.is_cancelled() {
            return Err(Stop::Cancelled);
        }
        let mut underway = Underway { trials: self, trial, worker, record: Record::default() };
        let failure = match underway.try_candidate(candidate) {
            Err(Stop::Doubtful(cause)) => underway.skip(Skip::Doubtful(cause)),
            tried => tried,
        }?;
        let (record, now) = (underway.record, clock(worker));
        let cost = (began.elapsed() + (now.0 - charged)).saturating_sub(now.1 - waited);
        Ok((Record { cost, ..record }, failure))
    }
}

impl Underway<'_, '_, '_> {
    fn try_candidate(&mut self, candidate: Candidate) -> Result<Option<Failure>, Stop> {
        let validator = &self.trials.jury.validator;
        let (legality, answer) = match candidate {
            Candidate::Legal(input) => return self.try_input(input),
            Candidate::Replay(input) => return self.try_in_a_row(input),
            Candidate::Cases(bodies) => return self.try_cases(&bodies, false),
            Candidate::Nothing(skip) => return self.skip(skip),
            Candidate::Whole(text) => (validator.check(self.worker, text)?, None),
            Candidate::Generated(text, answer) => (validator.check_foreign(self.worker, text)?, answer),
        };
        match legality {
            Legality::Legal(input) => self.try_input(Input { answer, ..input }),
            Legality::Illegal(cause) => self.skip(Skip::Illegal(cause)),
        }
    }

    fn skip(&mut self, skip: Skip) -> Result<Option<Failure>, Stop> {
        self.record.skipped.push(skip);
        Ok(None)
    }

    /// Runs cases together, or in parts where together they would break a rule.
    fn try_cases(&mut self, bodies: &[String], is_part: bool) -> Result<Option<Failure>, Stop> {
        let validator = &self.trials.jury.validator;
        let part = match bodies.len() {
            0 => return self.skip(Skip::NotMade),
            _ if is_part && self.trial.deadline.is_some_and(|deadline| Instant::now() > deadline) => {
                return self.skip(Skip::OutOfTime);
            }
            count if count > validator.most_cases() && self.passes_overpacked(bodies)? => return Ok(None),
            count if count > validator.most_cases() => validator.most_cases(),
            count => match validator.check(self.worker, validator.pack(bodies))? {
                Legality::Legal(input) => return self.try_input(input),
                // A case may be legal alone and yet not make an input, which is nothing for the user to mend.
                Legality::Illegal(_)
                    if count == 1 && self.trials.jury.problem.all_validators().next().is_none() =>
                {
                    return self.skip(Skip::NotMade);
                }
                Legality::Illegal(cause) if count == 1 => return self.skip(Skip::Illegal(cause)),
                Legality::Illegal(_) => count.div_ceil(2),
            },
        };
        bodies.chunks(part).find_map(|part| self.try_cases(part, true).transpose()).transpose()
    }

    /// More cases than the problem allows can acquit a program, but never accuse it.
    fn passes_overpacked(&mut self, bodies: &[String]) -> Result<bool, Stop> {
        let Jury { problem, validator, oracle, judge, .. } = self.trials.jury;
        self.record.overwhelmed = true;
        if matches!(problem.reference, Some(Reference::Function(_)))
            && problem.all_validators().next().is_none()
        {
            let mut input = Input { cases: bodies.len(), ..Input::new(validator.pack(bodies)) };
            oracle.answer(self.worker, &mut input, Patience::AMPLE, Start::Warm)?;
            if input.answer.is_some()
                && judge.attempt(self.worker, &input, judge.limits, Start::Warm)?.verdict.is_none()
            {
                self.record.overwhelmed = false;
                self.record.passed.push(Passed { input, judged: true, took: Duration::ZERO });
            }
        }
        Ok(!self.record.overwhelmed)
    }

    fn try_input(&mut self, mut input: Input) -> Result<Option<Failure>, Stop> {
        let (Trials { jury, role, throttle, .. }, stage) = (self.trials, self.trial.stage);
        if let Some(calls) = jury.problem.calls.as_ref().filter(|_| input.cases > 1) {
            return self.try_calls(calls, input);
        }
        let screened = stage == Stage::Generated || jury.problem.all_validators().next().is_some();
        self.record.screened += u64::from(screened && !stage.is_fixed());
        let throttle = throttle.as_ref().filter(|_| !stage.is_fixed());
        let optional = throttle.filter(|_| self.trial.recipe.optional);
        if let Some(skip) = optional.and_then(|throttle| lock(throttle).objection(&input)) {
            return self.skip(skip);
        }
        let charged = self.worker.charged;
        let attempt = match role {
            Role::Sanitized => jury.sanitized(self.worker, &input, Start::Warm)?.0,
            _ => self.attempt(&mut input)?,
        };
        if let Some(throttle) = throttle.filter(|_| self.trial.recipe.start == Start::Warm) {
            lock(throttle).charge(&input, self.worker.charged - charged);
        }
        if attempt.verdict.is_some() {
            jury.vouch(self.worker, &input)?;
            return Ok(Some(Failure { input, attempt, stage }));
        }
        if attempt.run.ending == Ending::TimeLimit {
            return self.skip(Skip::TooSlowSanitized);
        }
        if let Some(throttle) = throttle.filter(|_| input.cases == 1) {
            lock(throttle).remember(&input);
        }
        self.record.screened += u64::from(!screened && jury.oracle.doubts(&input));
        let judged = attempt.judged;
        if stage == Stage::Given && *role == Role::Solution {
            self.worker.warnings.add(Warning::GivenPasses { compared: judged });
        }
        self.record.passed.push(Passed { input, judged, took: attempt.run.time });
        Ok(None)
    }

    /// Runs the plain build, gets the answer, and compares them.
    fn attempt(&mut self, input: &mut Input) -> Result<Attempt, Stop> {
        let (Jury { problem, oracle, judge, .. }, stage) = (self.trials.jury, self.trial.stage);
        let is_short = input.text.len() <= SHORT_INPUT;
        if stage.is_fixed() && input.answer.is_some() && (is_short || !problem.has_accepted_reference()) {
            oracle.test_on(self.worker, judge, input)?;
        }
        let patience = match stage {
            Stage::Given | Stage::Saved => Patience::INSISTENT,
            Stage::Samples | Stage::Largest => Patience::AMPLE,
            Stage::Smallest if self.trials.options.exhaustive => Patience::AMPLE,
            _ => Patience::BRIEF,
        };
        let start = if is_short || stage == Stage::Medium { self.trial.recipe.start } else { Start::Fresh };
        // Only the right answer tells how long an array is that a C function returns.
        if problem.calls.as_ref().is_some_and(|calls| calls.interface.returns_bare_array()) {
            oracle.answer(self.worker, input, patience, Start::Warm)?;
            let mut attempt = judge.attempt(self.worker, input, judge.limits, start)?;
            return self.trials.jury.review(self.worker, input, &mut attempt).map(|_| attempt);
        }
        let run = self.worker.run(Role::Solution, input.job(judge.limits), start)?;
        // The reference is asked even after a crash. If it breaks too, the input may not be legal.
        let took = if run.ending == Ending::Exited(0) { run.time } else { Duration::ZERO };
        let interactive = interactive::refusal(self.trials.options.solution_text(), &run);
        let asked = oracle.answer(self.worker, input, patience.beside(took), Start::Warm);
        match (asked.and_then(|()| judge.assess(self.worker, input, run)), interactive) {
            (Err(Stop::Error(_)) | Ok(Attempt { verdict: Some(_), .. }), Some(refusal)) => {
                Err(refusal.into())
            }
            (attempt, _) => {
                let mut attempt = attempt?;
                self.trials.jury.review(self.worker, input, &mut attempt)?;
                Ok(attempt)
            }
        }
    }
}
