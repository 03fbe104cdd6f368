//! The inputs that edits are tried on: the counterexample, others near it, and small ones of every source. Each
//! has its answer, and what the solution executes on it.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use banrye_edit::{Code, ProbeMode, SPENT_EXIT_CODE, readings};
use banrye_input::Rng;
use banrye_run::{Ending, Limits};
use banrye_text::{Phrase, phrase};

use crate::explain::probed::ProbedCopy;
use crate::explain::session::Session;
use crate::report::{Counterexample, Stage};
use crate::search::Role;
use crate::search::input::Input;
use crate::search::jury::{Legality, Patience};
use crate::search::sources::{self, Candidate};
use crate::search::worker::{Start, Worker};

/// How many failing and passing tests an edit is scored on. The others only see whether it passes them all.
const FAILING: usize = 8;
const PASSING: usize = 20;
const MAX_TESTS: usize = 600;
/// A source of larger inputs than this, in values, is left out.
const SMALL_VALUES: usize = 60;
/// A run of more steps than this is taken for endless, where the verdict is a broken limit.
const ENDLESS: u64 = 1_000_000;
/// An edit may take this many times the steps that the solution does, and this many more.
const STEP_FACTOR: u64 = 20;
const EXTRA_STEPS: u64 = 5_000;

pub(super) struct Test {
    pub(super) input: Input,
    /// About how often the solution runs each step.
    counts: Vec<u64>,
    /// The most steps, and the most time, that an edit may take.
    pub(super) budget: u64,
    pub(super) time: Duration,
}

impl Test {
    pub(super) fn executes(&self, step: usize) -> bool {
        self.counts[step] > 0
    }
}

pub(super) struct Suite<'a> {
    /// The counterexample comes first.
    pub(super) failing: Vec<Test>,
    pub(super) passing: Vec<Test>,
    /// More of both kinds, each with whether it fails.
    pub(super) spare: Vec<(Test, bool)>,
    /// The build that shows the failure: [`Role::Solution`] or [`Role::Sanitized`].
    pub(super) role: Role,
    pub(super) copy: ProbedCopy<'a>,
    steps: usize,
    breaks_limit: bool,
}

impl<'a> Suite<'a> {
    pub(super) fn gather(
        session: &Session<'a>,
        code: &Code,
        found: &Counterexample,
        time: Duration,
    ) -> Result<Self, Phrase> {
        let is_undefined = found.finding.as_ref().is_some_and(|finding| finding.sanitizer);
        let role = if is_undefined { Role::Sanitized } else { Role::Solution };
        let copy = ProbedCopy::build(session, code, role, (&[], &[]), &[]).ok_or_else(|| {
            phrase!(
                "a copy of the program with probes in it did not compile",
                "추적 코드를 넣은 사본이 컴파일되지 않았습니다"
            )
        })?;
        let (steps, breaks_limit) = (code.steps().len(), found.verdict.is_limit());
        let mut tests = Self {
            failing: Vec::new(),
            passing: Vec::new(),
            spare: Vec::new(),
            role,
            copy,
            steps,
            breaks_limit,
        };
        let mut traced =
            tests.trace_all(session, Input::of_counterexample(found, session.jury.problem), time);
        if traced.first().is_none_or(|(_, fails)| !fails) {
            return Err(phrase!(
                "the failure does not show in a copy of the program with probes in it",
                "추적 코드를 넣은 사본에서는 실패가 나타나지 않습니다"
            ));
        }
        // An endless loop says nothing of how long a right run is, but the other tests do.
        let usual = traced.iter().map(|(test, _)| test.budget).filter(|&budget| budget < ENDLESS).max();
        for (mut test, fails) in traced.drain(..) {
            test.budget = if fails && breaks_limit { usual.unwrap_or(ENDLESS) } else { test.budget };
            match fails {
                true if tests.failing.len() < FAILING => tests.failing.push(test),
                false if tests.passing.len() < PASSING => tests.passing.push(test),
                _ => tests.spare.push((test, fails)),
            }
        }
        Ok(tests)
    }

    /// Traces the counterexample, and then inputs near it and from the search's sources in turn.
    fn trace_all(&self, session: &Session<'a>, first: Input, time: Duration) -> Vec<(Test, bool)> {
        let Session { jury, options, programs, .. } = *session;
        let (mut tracer, mut maker) = (session.worker(&self.copy.programs, 0), session.worker(programs, 0));
        let (validator, case) = (&jury.validator, jury.validator.split(&first).pop().unwrap_or_default());
        let mut seen = HashSet::from([first.text.clone()]);
        let Some(first) = self.trace(session, &mut tracer, first, None) else { return Vec::new() };
        let (mut traced, dictionary) = (vec![first], sources::dictionary(jury, &options.programs[..1]));
        let mut lanes = sources::lanes(jury, programs, options, &dictionary);
        let small = SMALL_VALUES.max(validator.single_case().map_or(0, |single| single.least_values()));
        lanes.retain(|lane| lane.values <= small && lane.stage >= Stage::Samples);
        let (mut rng, mut parents, began) = (Rng::new(options.seed, 0), vec![case.clone()], Instant::now());
        let mut neighbours = validator.single_case().into_iter().flat_map(|single| single.neighbours(&case));
        let stop = || began.elapsed() > time * 2 || session.cancel.is_cancelled();
        for turn in (0..MAX_TESTS * 3).take_while(|_| !stop()) {
            // The runs' own time leaves out the start of hosts, which for Java would take it all.
            if tracer.charged + maker.charged > time {
                break;
            }
            let near = |text: Option<String>| text.map(|text| Candidate::Cases(vec![text]));
            let candidate = match (turn % 4, validator.single_case()) {
                (0, _) => near(neighbours.next().map(|neighbour| neighbour.text)),
                (2, Some(single)) => near(single.mutate(&rng.pick(&parents).clone(), &mut rng, &dictionary)),
                _ => (turn / 2)
                    .checked_rem(lanes.len())
                    .and_then(|at| (lanes[at].source.next(1)?.make)(&mut maker, &stop).ok()),
            };
            let legality = match candidate {
                Some(Candidate::Legal(input)) => Ok(Legality::Legal(input)),
                Some(Candidate::Whole(text)) => validator.check(&mut maker, text),
                Some(Candidate::Cases(bodies)) if !bodies.is_empty() => {
                    validator.check(&mut maker, validator.pack(&bodies))
                }
                Some(Candidate::Generated(text, _)) => validator.check_foreign(&mut maker, text),
                _ => continue,
            };
            let Ok(Legality::Legal(mut input)) = legality else { continue };
            let is_new = traced.len() < MAX_TESTS && seen.insert(input.text.clone());
            if is_new && jury.oracle.answer(&mut maker, &mut input, Patience::BRIEF, Start::Warm).is_ok() {
                let test = self.trace(session, &mut tracer, input, Some(&traced[0].0));
                let failing = test.iter().filter(|(_, fails)| *fails).map(|(test, _)| &test.input);
                parents.extend(failing.flat_map(|input| validator.split(input).pop()));
                traced.extend(test);
            }
        }
        traced
    }

    /// Gives the test and whether it fails. `None` if that is not known, or if it is far heavier than the `first`.
    fn trace(
        &self,
        session: &Session<'_>,
        worker: &mut Worker<'_>,
        input: Input,
        first: Option<&Test>,
    ) -> Option<(Test, bool)> {
        let judge = &session.jury.judge;
        let budget = match first {
            _ if self.breaks_limit => ENDLESS,
            Some(first) => first.budget + ENDLESS / 20,
            None => i32::MAX as u64,
        };
        let limits = Limits { time: first.map_or(judge.limits.time * 2, |first| first.time), ..judge.limits };
        let run = self.copy.run(worker, &input, ProbeMode::Count(budget), limits).ok()?;
        let is_cut = matches!(run.ending, Ending::TimeLimit | Ending::Exited(SPENT_EXIT_CODE));
        let (counts, time) = (readings(&run.stderr, self.steps), run.time.min(judge.limits.time / 2));
        let attempt = judge.assess(worker, &input, run).ok().filter(|_| !is_cut || self.breaks_limit)?;
        let budget = counts.iter().sum::<u64>() * STEP_FACTOR + EXTRA_STEPS;
        let test = Test { input, counts, budget, time: time * 3 + Duration::from_millis(100) };
        // Without an answer, a run that does not crash still differs from one that does.
        let is_known =
            attempt.verdict.is_some() || attempt.judged || session.jury.problem.reference.is_none();
        is_known.then_some((test, attempt.verdict.is_some()))
    }

    /// Takes in an input on which a candidate fix has failed.
    pub(super) fn add_hard(&mut self, session: &Session<'_>, input: Input) {
        let traced = self.trace(session, &mut session.worker(&self.copy.programs, 0), input, None);
        self.spare.splice(..0, traced);
    }

    pub(super) fn counterexample(&self) -> &Test {
        &self.failing[0]
    }

    /// How many of the failing or of the passing tests execute a step, and how many there are.
    pub(super) fn executing(&self, step: usize, fails: bool) -> (usize, usize) {
        let spare = self.spare.iter().filter(|(_, own)| *own == fails).map(|(test, _)| test);
        let all = if fails { &self.failing } else { &self.passing }.iter().chain(spare);
        all.fold((0, 0), |(some, all), test| (some + usize::from(test.executes(step)), all + 1))
    }

    /// Ochiai's measure of how closely executing a step goes with failing, from 0 to 1.
    pub(super) fn suspicion(&self, step: usize) -> f64 {
        let ((failing, all), (passing, _)) = (self.executing(step, true), self.executing(step, false));
        failing as f64 / ((all * (failing + passing)).max(1) as f64).sqrt()
    }

    pub(super) fn most_suspicion(&self) -> f64 {
        (0..self.steps).map(|step| self.suspicion(step)).fold(f64::MIN_POSITIVE, f64::max)
    }

    /// The first few words in the right answers, which a misspelt string may be one of.
    pub(super) fn words(&self) -> Vec<String> {
        let answers = self.failing.iter().filter_map(|test| str::from_utf8(test.input.expected()?).ok());
        let mut seen = HashSet::new();
        let words = answers.flat_map(|answer| answer.split(['\n', '"']).map(str::trim));
        words
            .filter(|word| (1..=24).contains(&word.len()) && seen.insert(*word))
            .take(4)
            .map(str::to_owned)
            .collect()
    }
}
