//! Adding up the records of trials, and telling when a pass is worth less than it sounds.

use std::collections::{BTreeMap, HashMap};
use std::time::Duration;

use banrye_input::SizeBound;
use banrye_problem::{Calls, Problem};
use banrye_text::Phrase;
use tracing::{debug, info};

use super::machine::Role;
use super::sources::{Passed, Record, Skip};
use crate::Warning;
use crate::report::{SizeReached, Stage, Tried};

/// A pass on fewer inputs than this is called thin. The cases of one input are too alike to count apart.
const FEW_INPUTS: u64 = 100;
/// An input of this many values is large, whatever the bounds may be.
const LARGE_VALUES: u64 = 100_000;
/// Every search holds many inputs of fewer values than this, as they cost little.
const MIDDLING_VALUES: u64 = 1_000;
/// A size is far below its bound if it is less than one part in this many.
const FAR_BELOW: u64 = 4;
/// The different answers that are counted. With more, no one answer can be hidden among the rest.
const COUNTED_ANSWERS: usize = 64;
/// `--verbose` gives the cause of this many skips of each kind in each stage, and then only counts them.
const LOGGED_SKIPS: u64 = 3;

#[derive(Default)]
pub(super) struct Tally {
    tried: Tried,
    stages: BTreeMap<Stage, StageTally>,
    /// Some of the smallest cases were not compared, so the search cannot be exhaustive.
    pub(super) gap_in_domain: bool,
    pub(super) quickest: Option<Duration>,
    /// The most values in an input, then the largest of each size: among those run, and those compared.
    largest: Vec<[u64; 2]>,
    /// The values in the second largest input.
    runner_up: u64,
    answers: HashMap<Vec<u8>, u64>,
    answers_seen: u64,
    /// The inputs that passed: all, and those that were compared.
    inputs: [u64; 2],
    screened: u64,
    refused: u64,
    first_refusal: Option<Phrase>,
    /// How many inputs a reference broke on, and how it did on the first.
    doubted: Option<(u64, Phrase)>,
}

#[derive(Default)]
struct StageTally {
    cases: u64,
    cost: Duration,
    skipped: BTreeMap<&'static str, u64>,
}

impl Tally {
    pub(super) fn cases(&self) -> u64 {
        self.tried.cases
    }

    pub(super) fn add_failure(&mut self, cases: usize) {
        self.tried.cases += cases as u64;
    }

    pub(super) fn add(&mut self, stage: Stage, role: Role, record: &Record) {
        let stage = if role == Role::Sanitized { Stage::Sanitized } else { stage };
        let own = self.stages.entry(stage).or_default();
        own.cases += record.passed.iter().map(|passed| passed.input.cases as u64).sum::<u64>();
        own.cost += record.cost;
        for skip in &record.skipped {
            let (reason, cause) = (
                skip.into(),
                if let Skip::Illegal(cause) | Skip::Doubtful(cause) = skip { Some(cause) } else { None },
            );
            self.gap_in_domain |= stage == Stage::Smallest && cause.is_none();
            let count = own.skipped.entry(reason).and_modify(|count| *count += 1).or_insert(1);
            if *count <= LOGGED_SKIPS {
                debug!(?stage, reason, cause = cause.map(Phrase::english), "skipped an input");
            }
            if let Skip::Doubtful(cause) = skip {
                self.doubted.get_or_insert_with(|| (0, cause.clone())).0 += 1;
            }
            if let Some(cause) = cause.filter(|_| !stage.is_fixed() && stage != Stage::Sanitized) {
                self.refused += 1;
                self.first_refusal.get_or_insert_with(|| cause.clone());
            }
        }
        if stage != Stage::Sanitized {
            self.screened += record.screened;
            record.passed.iter().for_each(|passed| self.add_pass(stage, passed));
        }
    }

    fn add_pass(&mut self, stage: Stage, &Passed { ref input, judged, took }: &Passed) {
        self.tried.cases += input.cases as u64;
        self.tried.unjudged += if judged { 0 } else { input.cases as u64 };
        self.inputs = [self.inputs[0] + 1, self.inputs[1] + u64::from(judged)];
        self.tried
            .saved_passed
            .extend(input.name.clone().filter(|_| stage == Stage::Saved).map(|name| (name, judged)));
        self.tried.slowest = self.tried.slowest.max(took);
        self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
        self.gap_in_domain |= stage == Stage::Smallest && !judged;
        self.largest.resize(self.largest.len().max(input.sizes.len() + 1), [0; 2]);
        self.runner_up = self.runner_up.max(self.largest[0][0].min(input.weight.values as u64));
        for ([run, compared], &size) in
            self.largest.iter_mut().zip([input.weight.values as u64].iter().chain(&input.sizes))
        {
            (*run, *compared) = (size.max(*run), if judged { size.max(*compared) } else { *compared });
        }
        let is_random = matches!(stage, Stage::Random | Stage::Special | Stage::Mutated | Stage::Generated);
        if let Some(answer) =
            input.expected().map(<[u8]>::trim_ascii).filter(|_| is_random && input.cases == 1)
        {
            self.answers_seen += 1;
            if let Some(count) = self.answers.get_mut(answer) {
                *count += 1;
            } else if answer.len() <= 64 && self.answers.len() < COUNTED_ANSWERS {
                self.answers.insert(answer.to_vec(), 1);
            }
        }
    }

    /// What was tried, with each size beside its bound. Without a description the size is the count of values.
    pub(super) fn tried(&self, bounds: Option<Vec<SizeBound>>) -> Tried {
        for (stage, StageTally { cases, cost, skipped }) in &self.stages {
            info!(?stage, cases, ?cost, ?skipped, "time spent");
        }
        let reached = |name, bound, &[run, compared]: &[u64; 2]| SizeReached { name, run, compared, bound };
        let sizes = match bounds {
            Some(bounds) => (bounds.into_iter().zip(self.largest.iter().skip(1)))
                .map(|(SizeBound { name, bound }, largest)| reached(Some(name), bound, largest))
                .collect(),
            None => self.largest.first().map(|largest| reached(None, None, largest)).into_iter().collect(),
        };
        let stages =
            self.stages.iter().filter(|(_, own)| own.cases > 0).map(|(&stage, own)| (stage, own.cases));
        Tried { stages: stages.collect(), sizes, ..self.tried.clone() }
    }

    /// Why nothing that was made could be used, if that is so.
    pub(super) fn all_illegal(&self) -> Option<&Phrase> {
        self.first_refusal.as_ref().filter(|_| self.screened == 0)
    }

    /// What makes a pass worth less than it sounds.
    pub(super) fn doubts(&self, problem: &Problem, tried: &Tried) -> Vec<Warning> {
        let mut doubts = Vec::new();
        let makes_inputs = problem.makes_inputs();
        doubts.extend((problem.reference.is_none() && tried.unjudged > 0).then_some(Warning::NoReference));
        let advice = problem.lacks_rules_because.clone().or(problem.calls.as_ref().map(Calls::advice));
        let only_fixed = advice.map_or(Warning::OnlyFixedInputs, Warning::OnlyExamples);
        doubts.extend((!makes_inputs).then_some(only_fixed));
        // That the validator refuses some of what a learned description makes is nothing for the user to mend.
        if let Some(cause) = self.first_refusal.clone().filter(|_| !problem.is_learned()) {
            doubts.push(Warning::Illegal {
                accepted: self.screened,
                made: self.screened + self.refused,
                cause,
            });
        }
        if let Some((count, cause)) = self.doubted.clone().filter(|_| problem.is_learned()) {
            doubts.push(Warning::Doubted { count, cause });
        }
        if tried.exhaustive {
            return doubts;
        }
        // A generator that takes no seed is there to write the largest input.
        let ran_large = self.largest.first().is_some_and(|[values, _]| *values >= LARGE_VALUES)
            || (self.stages.get(&Stage::Largest).is_some_and(|own| own.cases > 0)
                && problem.generators.iter().any(|generator| !generator.seeded));
        doubts
            .extend((makes_inputs && !problem.knows_bounds() && !ran_large).then_some(Warning::NoLargeInput));
        let inputs = self.inputs[usize::from(problem.reference.is_some())];
        doubts.extend((makes_inputs && inputs < FEW_INPUTS).then_some(Warning::FewCases(inputs)));
        // An input a little short of the cap was held to it, since sizes come in whole rows.
        let capped =
            self.largest.first().is_some_and(|[values, _]| *values >= problem.largest_values as u64 / 4 * 3);
        let below = |part: fn(u64) -> u64| {
            tried.sizes.iter().find(move |size| size.bound.is_some_and(|bound| size.run < part(bound)))
        };
        let has_one_large = problem.knows_bounds()
            && inputs >= FEW_INPUTS
            && self
                .largest
                .first()
                .is_some_and(|&[most, _]| most >= MIDDLING_VALUES && self.runner_up < most / FAR_BELOW);
        doubts.extend(match below(|bound| bound - bound / 10).filter(|_| capped) {
            Some(size) => Some(Warning::Capped { size: size.clone(), values: problem.largest_values }),
            None => below(|bound| bound / FAR_BELOW)
                .cloned()
                .map(Warning::FarBelowBound)
                .or(has_one_large.then_some(Warning::OneLargeInput)),
        });
        // A problem's own lists are there because random inputs all answer alike.
        if let Some((answer, &count)) = self.answers.iter().max_by_key(|(_, count)| **count)
            && self.answers_seen >= 20
            && count * 100 >= self.answers_seen * 95
            && problem.sources.is_empty()
        {
            let (answer, percent) =
                (String::from_utf8_lossy(answer).into_owned(), count * 100 / self.answers_seen);
            doubts.push(Warning::SameAnswers { answer, percent });
        }
        doubts
    }
}
