//! Learning which inputs a slow reference can answer.
//!
//! A brute force is slow either in the number of values or in their size, so each input is a point with
//! those two coordinates, and a bigger point is taken to be no easier.

use std::time::Duration;

/// How hard an input may be for a brute force.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Weight {
    /// Numbers, and the letters of everything else.
    pub(super) values: usize,
    /// The largest number, without its sign.
    pub(super) magnitude: u64,
}

impl Weight {
    pub(super) fn of(input: &str) -> Self {
        let mut weight = Self::default();
        for token in input.split_ascii_whitespace() {
            let whole = token.split_once('.').map_or(token, |(whole, _)| whole);
            match whole.parse::<i64>() {
                Ok(number) => {
                    weight.values += 1;
                    weight.magnitude = weight.magnitude.max(number.unsigned_abs());
                }
                Err(_) => weight.values += token.len(),
            }
        }
        weight
    }

    fn covers(self, other: Self) -> bool {
        self.values >= other.values && self.magnitude >= other.magnitude
    }

    pub(super) fn join(self, other: Self) -> Self {
        Self { values: self.values.max(other.values), magnitude: self.magnitude.max(other.magnitude) }
    }
}

/// What is known of the reference's speed.
#[derive(Default)]
pub(super) struct Reach {
    /// Its quickest answer: the cost of starting it.
    baseline: Option<Duration>,
    /// The heaviest inputs that it answered quickly.
    quick: Vec<Weight>,
    /// The lightest that it answered slowly.
    slow: Vec<Weight>,
    /// The lightest that it is taken not to answer at all.
    beyond: Vec<Weight>,
}

/// What to expect of the reference on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Outlook {
    Quick,
    Unsure,
    Beyond,
}

impl Reach {
    pub(super) fn baseline(&self) -> Option<Duration> {
        self.baseline
    }

    pub(super) fn outlook(&self, weight: Weight) -> Outlook {
        let past = |points: &[Weight]| points.iter().any(|&point| weight.covers(point));
        if past(&self.beyond) {
            Outlook::Beyond
        } else if !past(&self.slow) && self.quick.iter().any(|point| point.covers(weight)) {
            Outlook::Quick
        } else {
            Outlook::Unsure
        }
    }

    /// Notes an answer, and says whether it was slow.
    pub(super) fn answered(&mut self, weight: Weight, took: Duration) -> bool {
        let baseline = self.baseline.map_or(took, |baseline| baseline.min(took));
        self.baseline = Some(baseline);
        let slow = took > baseline * 2 + Duration::from_millis(25);
        if slow {
            keep_lightest(&mut self.slow, weight);
        } else if !self.quick.iter().any(|point| point.covers(weight)) {
            self.quick.retain(|&point| !weight.covers(point));
            self.quick.push(weight);
        }
        slow
    }

    /// Notes that no answer came. The blame goes to the coordinate that is new, and the line is drawn
    /// well short of it, since each further try near it would cost as much again.
    pub(super) fn unanswered(&mut self, weight: Weight) {
        let known = self.quick.iter().fold(Weight::default(), |all, &point| all.join(point));
        let values = (weight.values > known.values).then(|| (weight.values / 4).max(known.values + 1));
        let magnitude =
            (weight.magnitude > known.magnitude).then(|| (weight.magnitude / 4).max(known.magnitude + 1));
        let line = match (values, magnitude) {
            (None, None) => weight,
            _ => Weight { values: values.unwrap_or(0), magnitude: magnitude.unwrap_or(0) },
        };
        keep_lightest(&mut self.beyond, line);
    }

    /// Notes that answers to inputs with this many values cannot be believed.
    pub(super) fn distrust(&mut self, values: usize) {
        keep_lightest(&mut self.beyond, Weight { values, magnitude: 0 });
    }
}

fn keep_lightest(points: &mut Vec<Weight>, weight: Weight) {
    if !points.iter().any(|&point| weight.covers(point)) {
        points.retain(|point| !point.covers(weight));
        points.push(weight);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn weight(values: usize, magnitude: u64) -> Weight {
        Weight { values, magnitude }
    }

    #[test]
    fn numbers_count_once_and_words_by_their_letters() {
        assert_eq!(Weight::of("3 -70 2.5\nabc\n"), weight(6, 70));
    }

    #[test]
    fn a_timeout_is_blamed_on_the_new_coordinate() {
        let mut reach = Reach::default();
        assert!(!reach.answered(weight(10, 1000), Duration::from_millis(1)));
        assert!(reach.answered(weight(20, 5), Duration::from_millis(90)));
        reach.unanswered(weight(100, 1000));
        assert_eq!(reach.outlook(weight(9, 500)), Outlook::Quick);
        assert_eq!(reach.outlook(weight(20, 500)), Outlook::Unsure);
        assert_eq!(reach.outlook(weight(5, 1 << 40)), Outlook::Unsure);
        assert_eq!(reach.outlook(weight(25, 1)), Outlook::Beyond);
        reach.unanswered(weight(2, 1 << 30));
        assert_eq!(reach.outlook(weight(1, 1 << 28)), Outlook::Beyond);
        assert_eq!(reach.outlook(weight(1, 1 << 27)), Outlook::Unsure);
    }
}
