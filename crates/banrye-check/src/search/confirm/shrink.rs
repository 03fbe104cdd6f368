//! Shrinking a failure: asking the solution about ever smaller legal inputs, for a bounded time.

use std::cmp::Ordering;
use std::sync::mpsc::Sender;
use std::time::{Duration, Instant};

use banrye_input::{Description, Phase, Probe};
use banrye_problem::Sample;
use banrye_run::{Cancel, Limits};
use banrye_text::phrase;
use tracing::debug;

use crate::Warning;
use crate::report::{Event, Shrinking, Stage, Verdict};
use crate::search::input::{Input, Weight};
use crate::search::jury::{Attempt, Jury, Legality, Patience};
use crate::search::options::Options;
use crate::search::sources::{generator_seed, run_generator, usable_generators};
use crate::search::trial::Failure;
use crate::search::worker::{Start, Stop, Worker};

/// The time spent drawing inputs in the hope of a smaller failure, where none may be made up.
const DRAWING: Duration = Duration::from_secs(1);
/// Shrinking ends once one part in this many of its time has passed without a shorter input.
const STALL: u32 = 5;
/// The same once no value can be removed or lowered, when a gain is unlikely and small.
const POLISHING_STALL: u32 = 30;
/// A larger input is bisected in few steps, each of them slow, so a long time without a gain is no stall.
const BISECTED_VALUES: usize = 1_000;

/// `--verbose` tells of each candidate that takes longer than this.
const LOGGED: Duration = Duration::from_millis(30);

/// What counts as the same failure, and how to look for it.
#[derive(Clone, Copy)]
pub(super) struct Goal {
    verdict: Verdict,
    pub(super) limits: Limits,
    pub(super) start: Start,
    /// Whether to stop at a much smaller input that fails in another way.
    pub(super) may_switch: bool,
    /// Whether every reference must vouch for each step, even from an input that is beyond doubt.
    pub(super) is_wary: bool,
    time: Duration,
}

impl Goal {
    pub(super) fn new(verdict: Verdict, limits: Limits, time: Duration) -> Self {
        Self { verdict, limits, start: Start::Warm, may_switch: true, is_wary: false, time }
    }
}

pub(super) struct Shrunk {
    /// The smallest input that was found to fail as the goal says.
    pub(super) input: Input,
    pub(super) ended: Shrinking,
    /// A much smaller input that fails in another way.
    pub(super) other: Option<Failure>,
}

pub(super) struct Shrinker<'s, 'w> {
    jury: &'s Jury<'s>,
    worker: &'s mut Worker<'w>,
    options: &'s Options,
    cancel: &'s Cancel,
    events: &'s Sender<Event>,
    goal: Goal,
    shrunk: Shrunk,
    stage: Stage,
    began: Instant,
    ends: Instant,
    last_probe: Instant,
    /// The time spent reducing, and polishing, since the input last got shorter.
    stalled: [Duration; 2],
    /// A smaller input should take the reference no longer than the first did.
    patience: Patience,
    /// Whether the failure rests on inputs of our making, so that every reference must vouch for each step.
    is_doubted: bool,
}

impl<'s, 'w> Shrinker<'s, 'w> {
    pub(super) fn new(
        jury: &'s Jury<'s>,
        worker: &'s mut Worker<'w>,
        options: &'s Options,
        cancel: &'s Cancel,
        events: &'s Sender<Event>,
        goal: Goal,
        input: &Input,
    ) -> Self {
        let patience = input.answer.as_ref().map_or(Patience::BRIEF, |answer| Patience::after(answer.took));
        let (shrunk, now) =
            (Shrunk { input: input.clone(), ended: Shrinking::Finished, other: None }, Instant::now());
        Self {
            jury,
            worker,
            options,
            cancel,
            events,
            goal,
            shrunk,
            stage: Stage::Given,
            began: now,
            ends: now + goal.time,
            last_probe: now,
            stalled: Default::default(),
            patience,
            is_doubted: goal.is_wary || jury.oracle.doubts(input) || !jury.problem.unread().is_empty(),
        }
    }

    pub(super) fn run(mut self, stage: Stage, ends: Instant) -> Shrunk {
        (self.stage, self.ends) = (stage, self.ends.min(ends));
        let Jury { problem, validator, judge, .. } = self.jury;
        if self.goal.verdict == Verdict::WrongAnswer
            && problem.reference.is_none()
            && !judge.needs_no_answer()
        {
            return Shrunk { ended: Shrinking::NoReference, ..self.shrunk };
        }
        let is_stated = problem.described.as_ref().is_some_and(|described| described.is_of_statement);
        // A sample that failed comes back as a saved failure, so its text tells it and not its stage.
        let text = &self.shrunk.input.text;
        let is_same = |sample: &Sample| sample.input.read_short(text.len() as u64).as_ref() == Some(text);
        if is_stated
            && !problem.unread().is_empty()
            && (stage == Stage::Samples || problem.samples.iter().any(is_same))
        {
            return Shrunk { ended: Shrinking::Unread, ..self.shrunk };
        }
        let runs = self.worker.runs;
        _ = self.events.send(Event::shrinking(self.shrunk.input.size(), &self.shrunk.input.text));
        match validator.description {
            _ if !validator.knows_rules(self.worker) => self.by_drawing(),
            Some(description) if problem.calls.is_some() => self.by_calls(description),
            Some(description) if !problem.is_learned() => self.by_description(description),
            learned => self.by_learning(learned),
        }
        self.explain_refusal();
        debug!(runs = self.worker.runs - runs, took = ?self.began.elapsed(), ended = ?self.shrunk.ended, "shrinking");
        self.shrunk
    }

    /// A sample is taken to be legal. If a validator refuses it, it has probably refused every candidate too.
    fn explain_refusal(&mut self) {
        let input = &self.shrunk.input;
        if self.stage == Stage::Samples
            && self.jury.problem.calls.is_none()
            && input.name.is_some()
            && let Ok(Legality::Illegal(cause)) =
                self.jury.validator.check_foreign(self.worker, input.text.clone())
        {
            self.worker.warnings.add(Warning::Note(phrase!(
                "Not shrunk, since even this sample is not legal by the validator: {cause}",
                "검증기가 이 예제조차 올바르지 않다고 해서 줄이지 못했습니다: {cause}"
            )));
        }
    }

    fn probe(&mut self, text: &str, phase: Phase) -> Probe {
        // Under a budget of cases, the clock should decide as little as it can.
        let is_hurried = phase == Phase::Polishing && self.options.budget.time.is_some();
        let stall = match is_hurried {
            true => self.goal.time / POLISHING_STALL,
            false
                if self.shrunk.input.weight.values > BISECTED_VALUES
                    && self.jury.validator.description.is_some() =>
            {
                self.goal.time
            }
            false => self.goal.time / STALL,
        };
        let stalled = &mut self.stalled[usize::from(phase == Phase::Polishing)];
        *stalled += std::mem::replace(&mut self.last_probe, Instant::now()).elapsed();
        if Instant::now() >= self.ends || *stalled > stall || self.cancel.is_cancelled() {
            self.shrunk.ended =
                if phase == Phase::Reducing { Shrinking::CutShort } else { Shrinking::Finished };
            return Probe::Stop;
        }
        if self.shrunk.other.is_some() {
            return Probe::Stop;
        }
        let asked = Instant::now();
        let Ok(Legality::Legal(mut input)) = self.jury.validator.check(self.worker, text.to_owned()) else {
            return Probe::Passes;
        };
        if input.cases > self.shrunk.input.cases && self.jury.problem.calls.is_some() {
            return Probe::Passes;
        }
        let may_switch = self.goal.may_switch && is_much_smaller(input.weight, self.shrunk.input.weight);
        // A candidate on which one of the problem's own programs breaks is no evidence against the solution.
        let attempt = self.attempt(&mut input, may_switch).unwrap_or(None);
        let verdict = attempt.as_ref().and_then(|attempt| attempt.verdict);
        if asked.elapsed() > LOGGED {
            debug!(values = input.weight.values, bytes = text.len(), ?verdict, took = ?asked.elapsed(), "a slow step of shrinking");
        }
        match verdict {
            Some(verdict) if verdict == self.goal.verdict => {
                _ = self.events.send(Event::shrinking(input.size(), &input.text));
                if input.text.len() < self.shrunk.input.text.len() {
                    (self.last_probe, self.stalled) = (Instant::now(), Default::default());
                }
                self.shrunk.input = input;
                return Probe::Fails;
            }
            // The limits are not the problem's here, so breaking them proves nothing.
            Some(verdict) if may_switch && !verdict.is_limit() => {
                self.shrunk.other = attempt.map(|attempt| Failure { input, attempt, stage: self.stage })
            }
            _ => {}
        }
        Probe::Passes
    }

    /// `None` if the run would prove nothing.
    fn attempt(&mut self, input: &mut Input, may_switch: bool) -> Result<Option<Attempt>, Stop> {
        let (Jury { problem, oracle, judge, .. }, Goal { verdict, limits, start, .. }) =
            (self.jury, self.goal);
        if verdict == Verdict::WrongAnswer || (may_switch && verdict != Verdict::UndefinedBehavior) {
            let asked = oracle.answer(self.worker, input, self.patience, start);
            if verdict == Verdict::WrongAnswer
                && (asked.is_err() || (input.answer.is_none() && !judge.needs_no_answer()))
            {
                return Ok(None);
            }
        }
        let mut attempt = match verdict {
            Verdict::UndefinedBehavior => self.jury.sanitized(self.worker, input, start)?.0,
            _ => judge.attempt(self.worker, input, limits, start)?,
        };
        self.jury.review(self.worker, input, &mut attempt)?;
        if attempt.verdict.is_some() && self.is_doubted {
            self.jury.vouch(self.worker, input)?;
        }
        // Where an accepted solution breaks too, the validator is probably looser than the problem.
        if attempt.verdict.is_some() && problem.has_accepted_reference() {
            oracle.answer(self.worker, input, Patience::AMPLE, start)?;
            return Ok(input.answer.is_some().then_some(attempt));
        }
        Ok(Some(attempt))
    }

    fn fails(&mut self, text: &str) -> bool {
        self.probe(text, Phase::Reducing) == Probe::Fails
    }

    fn by_description(&mut self, description: &Description) {
        // Changing one value of a rare input makes it common, so the problem's lists of rare cases are walked
        // first, from their smallest up to the best so far.
        let validator = &self.jury.validator;
        for list in self.jury.problem.sources.iter().filter(|list| list.ordered) {
            let (best, alone) =
                (self.shrunk.input.clone(), |case: &String| validator.pack(std::slice::from_ref(case)));
            let mut cases: Vec<String> = (list.cases)(0).collect();
            cases.truncate(cases.partition_point(|case| {
                description.compare(&alone(case), &best.text) == Some(Ordering::Less)
            }));
            let mut packs = cases.chunks(validator.most_cases());
            if !packs.any(|pack| {
                self.fails(&validator.pack(pack)) && pack.iter().any(|case| self.fails(&alone(case)))
            }) {
                self.shrunk.input = best;
            }
        }
        let start = self.shrunk.input.text.clone();
        description.shrink_in_phases(&start, &mut |text, phase| self.probe(text, phase)).ok();
    }

    /// Deletes calls while that is possible, and then shrinks each of those left beside the others.
    fn by_calls(&mut self, description: &Description) {
        let mut calls = self.jury.validator.split(&self.shrunk.input);
        if calls.is_empty() {
            self.shrunk.ended = Shrinking::NoRules;
        }
        loop {
            let before = calls.clone();
            for width in (0..calls.len().max(1).ilog2() + 1).rev().map(|power| 1 << power) {
                for start in (0..calls.len()).step_by(width).rev() {
                    let kept = [&calls[..start], calls.get(start + width..).unwrap_or_default()].concat();
                    if !kept.is_empty() && self.fails(&kept.concat()) {
                        calls = kept;
                    }
                }
            }
            for at in 0..calls.len() {
                let (earlier, later) = (calls[..at].concat(), calls[at + 1..].concat());
                let mut probe = |text: &str, phase| self.probe(&[&earlier, text, &later].concat(), phase);
                calls[at] = description
                    .shrink_in_phases(&calls[at], &mut probe)
                    .unwrap_or_else(|_| calls[at].clone());
            }
            if before.len() == 1 || calls == before {
                return;
            }
        }
    }

    /// A learned description may be too tight to read the input, or to reach the smallest, so plain deleting follows.
    fn by_learning(&mut self, learned: Option<&Description>) {
        let learned = learned.filter(|learned| learned.validate(&self.shrunk.input.text).is_ok());
        learned.inspect(|learned| self.by_description(learned));
        if learned.is_none() || self.shrunk.input.weight.values <= BISECTED_VALUES {
            let phase = if learned.is_some() { Phase::Polishing } else { Phase::Reducing };
            let (start, ended) = (self.shrunk.input.text.clone(), self.shrunk.ended);
            self.stalled[1] = Duration::ZERO;
            banrye_shape::shrink(&start, &mut |text| self.probe(text, phase));
            self.shrunk.ended = if learned.is_some() { ended } else { self.shrunk.ended };
        }
    }

    /// With no rules to go by, only the generators' own inputs are known to be legal.
    fn by_drawing(&mut self) {
        let stage = self.stage;
        for number in (0..2_000).take_while(|_| stage != Stage::Given) {
            let in_time = self.began.elapsed() < DRAWING.min(self.goal.time) && !self.cancel.is_cancelled();
            let Some(text) = in_time.then(|| self.draw(number)).flatten() else { break };
            let best = &self.shrunk.input.text;
            if (text.len(), &text) < (best.len(), best) {
                self.fails(&text);
            }
        }
        self.shrunk.ended = Shrinking::NoRules;
    }

    fn draw(&mut self, number: u64) -> Option<String> {
        let generators = usable_generators(self.jury.problem, self.worker.machine, true);
        let at = generators[number.checked_rem(generators.len() as u64)? as usize];
        run_generator(self.jury.problem, self.worker, at, generator_seed(self.options.seed, number)).ok()
    }
}

/// Whether an input has a quarter of the values of another, or as few and numbers a tenth the size.
fn is_much_smaller(input: Weight, other: Weight) -> bool {
    input.values * 4 <= other.values
        || (input.values <= other.values && input.magnitude < other.magnitude / 10)
}
