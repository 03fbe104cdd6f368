//! Counting what was tried, and telling when a pass would be hollow.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::time::Duration;

use banrye_text::Phrase;

use super::answers::{Key, key};
use super::reach::Weight;
use crate::problem::Problem;
use crate::report::{Stage, Tried, Warning};

/// How many inputs and answers are looked at for repeats.
const WATCHED: usize = 2_000;

#[derive(Default)]
pub(super) struct Tally {
    tried: Tried,
    stages: BTreeMap<Stage, u64>,
    /// Some of the smallest cases were not judged, so the search cannot be exhaustive.
    pub(super) gap_in_domain: bool,
    /// The heaviest input that the reference answered, and whether it was spared any.
    pub(super) reference_reach: Weight,
    pub(super) reference_spared: bool,
    pub(super) quickest: Option<Duration>,
    answers: HashMap<Vec<u8>, usize>,
    answers_seen: usize,
    generated: BTreeMap<usize, (usize, HashSet<Key>)>,
    made: u64,
    illegal: u64,
    first_refusal: Option<Phrase>,
}

impl Tally {
    pub(super) fn cases(&self) -> u64 {
        self.tried.cases
    }

    pub(super) fn ran(&mut self) {
        self.tried.runs += 1;
    }

    pub(super) fn failed(&mut self, cases: usize) {
        self.tried.cases += cases as u64;
    }

    pub(super) fn passed(&mut self, stage: Stage, cases: usize, judged: bool, took: Duration) {
        *self.stages.entry(stage).or_default() += cases as u64;
        if stage != Stage::Sanitized {
            self.tried.cases += cases as u64;
            self.tried.unjudged += if judged { 0 } else { cases as u64 };
            self.quickest = Some(self.quickest.map_or(took, |quickest| quickest.min(took)));
            self.tried.slowest = self.tried.slowest.max(took);
        }
    }

    /// Notes an input that a validator or the description had to pass.
    pub(super) fn validated(&mut self, refusal: Option<&Phrase>) {
        self.made += 1;
        if let Some(cause) = refusal {
            self.illegal += 1;
            self.first_refusal.get_or_insert_with(|| cause.clone());
        }
    }

    pub(super) fn generated(&mut self, generator: usize, input: &str) {
        let (runs, distinct) = self.generated.entry(generator).or_default();
        if *runs < WATCHED {
            *runs += 1;
            distinct.insert(key(input.as_bytes()));
        }
    }

    /// Notes the answer to a random input, and says whether nearly all so far have had the same.
    pub(super) fn is_usual_answer(&mut self, answer: &[u8]) -> bool {
        let answer = answer.trim_ascii();
        if self.answers_seen < WATCHED {
            self.answers_seen += 1;
            if answer.len() <= 64 {
                *self.answers.entry(answer.to_vec()).or_default() += 1;
            }
        }
        self.answers_seen >= 100
            && self.answers.get(answer).is_some_and(|count| count * 10 >= self.answers_seen * 9)
    }

    pub(super) fn tried(&self) -> Tried {
        Tried {
            stages: self.stages.iter().map(|(&stage, &cases)| (stage, cases)).collect(),
            ..self.tried.clone()
        }
    }

    /// Why nothing that was made could be used, if that is so.
    pub(super) fn all_illegal(&self) -> Option<&Phrase> {
        self.first_refusal.as_ref().filter(|_| self.illegal == self.made)
    }

    /// What makes a pass worth less than it sounds.
    pub(super) fn doubts(&self, problem: &Problem, exhaustive: bool) -> Vec<Warning> {
        let mut doubts = Vec::new();
        if self.reference_spared {
            let Weight { values, magnitude } = self.reference_reach;
            doubts.push(Warning::SlowReference { values, magnitude });
        }
        // A problem's own lists are there because random inputs all answer alike.
        if let Some((answer, count)) = self.answers.iter().max_by_key(|(_, count)| **count)
            && (self.answers_seen >= 20 && count * 100 >= self.answers_seen * 95)
            && (problem.sources.is_empty() && !exhaustive)
        {
            let percent = (count * 100 / self.answers_seen) as u64;
            doubts
                .push(Warning::SameAnswers { answer: String::from_utf8_lossy(answer).into_owned(), percent });
        }
        for (&at, &(runs, ref distinct)) in &self.generated {
            if runs >= 5 && (distinct.len() == 1 || (distinct.len() <= 8 && runs >= distinct.len() * 10)) {
                let generator = problem.generators[at].source.path.clone();
                doubts.push(Warning::GeneratorRepeats { generator, distinct: distinct.len(), runs });
            }
        }
        if let Some(cause) = self.first_refusal.clone() {
            doubts.push(Warning::Illegal { accepted: self.made - self.illegal, made: self.made, cause });
        }
        doubts
    }
}
