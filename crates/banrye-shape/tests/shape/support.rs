//! A strict reader for validators, and a harness that holds the shrinker to its promises.

use std::ops::RangeInclusive;

use banrye_input::{Description, Probe};
use banrye_shape::{Reply, learn, shrink};

pub(crate) struct Random(u64);

impl Random {
    pub(crate) fn new(seed: u64) -> Self {
        Self(seed.wrapping_mul(0x9e37_79b9_7f4a_7c15) | 1)
    }

    pub(crate) fn int(&mut self, range: RangeInclusive<i64>) -> i64 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        range.start() + (self.0 >> 33) as i64 % (range.end() - range.start() + 1)
    }

    pub(crate) fn ints(&mut self, count: i64, range: RangeInclusive<i64>) -> Vec<i64> {
        (0..count).map(|_| self.int(range.clone())).collect()
    }

    pub(crate) fn word(&mut self, length: i64, letters: &str) -> String {
        let picks = self.ints(length, 0..=letters.len() as i64 - 1);
        picks.into_iter().map(|at| char::from(letters.as_bytes()[at as usize])).collect()
    }

    pub(crate) fn permutation(&mut self, count: i64) -> Vec<i64> {
        let mut values: Vec<i64> = (1..=count).collect();
        for at in 1..values.len() {
            values.swap(at, self.int(0..=at as i64) as usize);
        }
        values
    }

    /// The edge lines of a tree with shuffled labels.
    pub(crate) fn tree(&mut self, vertices: i64) -> String {
        let label = self.permutation(vertices);
        (1..vertices).map(|v| line(&[label[self.int(0..=v - 1) as usize], label[v as usize]])).collect()
    }
}

pub(crate) fn line(values: &[i64]) -> String {
    values.iter().map(i64::to_string).collect::<Vec<_>>().join(" ") + "\n"
}

pub(crate) struct Reader<'a>(std::str::Lines<'a>);

impl<'a> Reader<'a> {
    pub(crate) fn line(&mut self) -> Option<&'a str> {
        self.0.next()
    }

    pub(crate) fn list(&mut self, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.line()?.split(' ').map(|word| word.parse().ok().filter(|value| range.contains(value))).collect()
    }

    pub(crate) fn exactly(&mut self, count: i64, range: RangeInclusive<i64>) -> Option<Vec<i64>> {
        self.list(range).filter(|values| values.len() as i64 == count)
    }

    pub(crate) fn ints<const N: usize>(&mut self, range: RangeInclusive<i64>) -> Option<[i64; N]> {
        self.list(range)?.try_into().ok()
    }
}

/// Reads an input: `None` if it is illegal, else whether the program fails on it.
pub(crate) type Judge = fn(&mut Reader) -> Option<bool>;

/// `None` if the input is illegal.
pub(crate) fn fails(judge: Judge, input: &str) -> Option<bool> {
    let mut reader = Reader(input.lines());
    judge(&mut reader).filter(|_| reader.line().is_none() && input.ends_with('\n'))
}

/// The input after shrinking by a learned description and then by none.
pub(crate) fn shrunk(failing: &str, examples: &[&str], judge: Judge) -> String {
    assert_eq!(fails(judge, failing), Some(true), "{failing}");
    let mut ask = |input: &str| fails(judge, input).map_or(Reply::Refused(String::new()), |_| Reply::Legal);
    let learned = learn(&[examples, &[failing]].concat(), 1_000, &mut ask);
    let mut oracle = |candidate: &str| {
        if fails(judge, candidate) == Some(true) { Probe::Fails } else { Probe::Passes }
    };
    let described = learned.map(|learned| Description::parse(&learned.description).unwrap());
    let smaller = described.map_or(failing.to_owned(), |own| own.shrink(failing, &mut oracle).unwrap());
    let smallest = shrink(&smaller, &mut oracle);
    assert_eq!(fails(judge, &smallest), Some(true), "{smallest}");
    smallest
}

/// What failing inputs from `generate` shrink to, over several seeds.
pub(crate) fn endings(generate: fn(&mut Random) -> String, judge: Judge) -> Vec<String> {
    let mut endings = Vec::new();
    for seed in 0..4 {
        let mut random = Random::new(seed);
        let examples: Vec<String> = (0..8).map(|_| generate(&mut random)).collect();
        let mut inputs = (0..10_000).map(|_| generate(&mut random));
        let failing = inputs.find(|input| fails(judge, input) == Some(true)).expect("an input that fails");
        endings.push(shrunk(&failing, &examples.iter().map(String::as_str).collect::<Vec<_>>(), judge));
    }
    endings.sort();
    endings.dedup();
    endings
}
