//! Small legal changes to the samples, and to inputs whose answer is rare.
//!
//! Random inputs seldom say "Yes", and the bug usually lies on the border of those that do. So inputs are
//! kept by the kind of their answer, and each kind is mutated as often as any other, however rare it is.

use std::collections::HashMap;
use std::sync::Arc;

use banrye_input::{Description, Dictionary, Rng, Size};

use super::source::{Candidate, InputSource, Recipe, Record};
use crate::search::jury::{Jury, Legality};

const STREAM: u64 = 5 << 56;
/// A longer input is slow to mutate, and one change to it seldom matters.
const LONGEST_PARENT: usize = 1_500;
const MAX_SAMPLES: usize = 100;
const MAX_KINDS: usize = 256;
const PARENTS_OF_A_KIND: usize = 16;

pub(super) struct Mutations<'a> {
    jury: &'a Jury<'a>,
    description: &'a Description,
    dictionary: &'a Dictionary,
    samples: Vec<Arc<str>>,
    /// The latest inputs with each kind of answer, and each kind's place in that list.
    parents: Vec<Vec<Arc<str>>>,
    kinds: HashMap<String, usize>,
    rng: Rng,
}

impl<'a> Mutations<'a> {
    pub(super) fn new(
        jury: &'a Jury<'a>,
        description: &'a Description,
        dictionary: &'a Dictionary,
        seed: u64,
    ) -> Self {
        let samples = sample_cases(jury).into_iter().map(Arc::from).collect();
        let (parents, kinds, rng) = (Vec::new(), HashMap::new(), Rng::new(seed, STREAM));
        Self { jury, description, dictionary, samples, parents, kinds, rng }
    }

    fn parent(&mut self) -> Option<Arc<str>> {
        let from_samples = self.parents.is_empty() || (!self.samples.is_empty() && self.rng.below(3) == 0);
        let family = if from_samples { &self.samples } else { self.rng.pick(&self.parents) };
        (!family.is_empty()).then(|| self.rng.pick(family).clone())
    }
}

impl<'a> InputSource<'a> for Mutations<'a> {
    fn next(&mut self, cases: usize) -> Option<Recipe<'a>> {
        let parents: Vec<_> = (0..cases).map(|_| self.parent()).collect();
        let (description, dictionary, seed) = (self.description, self.dictionary, self.rng.below(u64::MAX));
        let recipe = Recipe::new(move |_, stop| {
            let mut rng = Rng::new(seed, STREAM);
            let child = |parent: &Option<Arc<str>>| match parent {
                Some(parent) => description.mutate(parent, &mut rng, dictionary),
                None => description.generate_until(&mut rng, Size::UpTo(12), stop).ok(),
            };
            Ok(Candidate::Cases(parents.iter().take_while(|_| !stop()).filter_map(child).collect()))
        });
        Some(Recipe { cases, optional: true, ..recipe })
    }

    fn observe(&mut self, record: &Record, _: bool) {
        for input in record.passed.iter().map(|passed| &passed.input) {
            // Nothing says which part of an output belongs to which of several cases.
            let is_usable = input.cases == 1 && input.text.len() <= LONGEST_PARENT;
            let Some(kind) = input.expected().filter(|_| is_usable).map(kind_of) else { continue };
            if self.kinds.len() == MAX_KINDS && !self.kinds.contains_key(&kind) {
                continue;
            }
            let at = *self.kinds.entry(kind).or_insert(self.parents.len());
            self.parents.resize(self.kinds.len(), Vec::new());
            for case in self.jury.validator.split(input) {
                match &mut self.parents[at] {
                    family if family.len() < PARENTS_OF_A_KIND => family.push(case.into()),
                    family => family[self.rng.below(PARENTS_OF_A_KIND as u64) as usize] = case.into(),
                }
            }
        }
    }
}

/// The single cases of the short samples.
pub(super) fn sample_cases(jury: &Jury<'_>) -> Vec<String> {
    let texts =
        jury.problem.samples.iter().take(MAX_SAMPLES).filter_map(|sample| sample.input.read_short(1 << 16));
    let cases = texts.flat_map(|text| match jury.validator.read_foreign(text) {
        Ok(Legality::Legal(input)) => jury.validator.split(&input),
        _ => Vec::new(),
    });
    cases.filter(|case| case.len() <= LONGEST_PARENT).take(MAX_SAMPLES).collect()
}

/// What an answer is like: its first words, the rough size of its first numbers, and its rough length.
fn kind_of(answer: &[u8]) -> String {
    let answer = String::from_utf8_lossy(answer).replace([',', '[', ']'], " ");
    let sketch = |token: &str| match token.parse::<f64>() {
        Ok(number) if number.abs() <= 3.0 => format!("{} ", number.ceil()),
        Ok(number) => format!("~{} ", number.abs().log10().ceil().copysign(number)),
        Err(_) => format!("{} ", token.chars().take(12).collect::<String>()),
    };
    let length = (answer.split_ascii_whitespace().count() + 1).ilog2();
    answer.split_ascii_whitespace().take(2).map(sketch).chain([length.to_string()]).collect()
}
