//! Programs with the mistakes that learners make, each beside a correct one. The tests and the shrinking
//! benchmark share them.

mod arrays;
mod graphs;
mod queries;
mod text;

use std::cmp::Ordering;
use std::str::SplitWhitespace;

use banrye_input::{Description, Probe, Rng, Size};

pub(crate) struct Mistake {
    pub(crate) name: &'static str,
    /// The problem's real bounds, within which failures are found and shrunk.
    description: &'static str,
    /// The same with bounds so narrow that every input can be tried, which gives the minimum.
    narrowed: &'static str,
    /// Whether the wrong program and the right one disagree.
    differs: fn(&mut Words<'_>) -> bool,
}

pub(crate) fn all() -> impl Iterator<Item = &'static Mistake> {
    [arrays::MISTAKES, text::MISTAKES, graphs::MISTAKES, queries::MISTAKES].into_iter().flatten()
}

struct Words<'a>(SplitWhitespace<'a>);

impl<'a> Words<'a> {
    fn word(&mut self) -> &'a [u8] {
        self.0.next().unwrap().as_bytes()
    }

    fn int(&mut self) -> i64 {
        self.0.next().unwrap().parse().unwrap()
    }

    fn count(&mut self) -> usize {
        self.int() as usize
    }

    fn ints(&mut self, count: usize) -> Vec<i64> {
        (0..count).map(|_| self.int()).collect()
    }

    /// A count, and then that many integers.
    fn list(&mut self) -> Vec<i64> {
        let count = self.count();
        self.ints(count)
    }

    fn pairs(&mut self, count: usize) -> Vec<(i64, i64)> {
        (0..count).map(|_| (self.int(), self.int())).collect()
    }
}

pub(crate) struct Shrunk {
    pub(crate) text: String,
    pub(crate) runs: usize,
    /// The run that found the final input.
    pub(crate) runs_to_best: usize,
}

impl Mistake {
    fn fails(&self, input: &str) -> bool {
        (self.differs)(&mut Words(input.split_whitespace()))
    }

    /// The smallest failure of all the narrowed inputs.
    pub(crate) fn minimum(&self) -> String {
        let description = Description::parse(self.description).unwrap();
        let mut inputs = Description::parse(self.narrowed).unwrap().enumerate();
        let failures = inputs.by_ref().filter(|input| self.fails(input));
        let minimum = failures.min_by(|a, b| description.compare(a, b).unwrap());
        assert!(inputs.complete(), "{}: the enumeration gave up", self.name);
        minimum.unwrap_or_else(|| panic!("{}: no narrowed input fails", self.name))
    }

    /// Shrinks the first failure among random inputs of up to 200 values.
    pub(crate) fn shrink(&self, seed: u64, minimum: &str) -> Shrunk {
        let description = Description::parse(self.description).unwrap();
        let random = |stream| {
            description.generate(&mut Rng::new(seed, stream), Size::UpTo(25 << (stream % 4))).unwrap()
        };
        let start = (0..200_000).map(random).find(|input| self.fails(input));
        let start = start.unwrap_or_else(|| panic!("{}: no random input fails", self.name));
        let (mut runs, mut runs_to_best) = (0, 0);
        let mut oracle = |input: &str| {
            runs += 1;
            if !self.fails(input) {
                return Probe::Passes;
            }
            runs_to_best = runs;
            Probe::Fails
        };
        let text = description.shrink(&start, &mut oracle).unwrap();
        assert!(self.fails(&text));
        assert_ne!(
            description.compare(&text, minimum),
            Some(Ordering::Less),
            "{}: {text:?} beats the minimum",
            self.name
        );
        Shrunk { text, runs, runs_to_best }
    }
}
