//! Keeping small inputs cheap.
//!
//! The schedule shares time between sizes, but a small input can be slow too: one number may be the length of
//! a loop, and twenty values are a million subsets. So the cost of small inputs is measured along two scales,
//! their number of values and their largest number. Each step of a scale that is dearer than the cheapest gets
//! only a small share of the time, and a step that has not been measured is approached from below.

use std::collections::HashSet;
use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use super::input::{Input, Weight};
use super::sources::Skip;

/// Bigger inputs are left to the shares of their lanes.
const MAX_VALUES: usize = 2_000;
/// In a bigger input than this, the number of values hides what their size costs.
const SMALL_VALUES: usize = 64;
/// The part of the time so far that one dear step may have had.
const SHARE_OF_A_STEP: f64 = 0.03;
/// What making an input only to skip it costs. That time is offered to the dear steps, so that workers do not
/// idle once the cheap inputs have run out.
const COST_OF_A_SKIP: Duration = Duration::from_micros(10);
/// A step is dear if it costs more than this many times the cheapest.
const DEAR: u32 = 4;
/// A dear step is entered only if its share pays for this many runs, since one run of it shows little.
const FEWEST_RUNS: u32 = 6;
/// What a step costs beyond the cheapest is taken to double with each step that has not been measured. It
/// doubles this often at the most, or a range with a gap would never be crossed.
const MAX_DOUBLINGS: usize = 10;
/// The least that a step is taken to cost beyond the cheapest.
const LEAST_EXCESS: Duration = Duration::from_micros(20);
/// The cost that is guessed before anything has been measured.
const FIRST_GUESS: Duration = Duration::from_millis(5);
/// Differences below this are the machine's noise.
const NOISE: Duration = Duration::from_millis(1);
/// The inputs that are remembered, to skip their repeats. They take 9 MB.
const MAX_REMEMBERED: usize = 900_000;

pub(super) struct Throttle {
    began: Instant,
    jobs: usize,
    skips: u32,
    scales: [Scale; 2],
    seen: HashSet<u64>,
    hasher: RandomState,
}

/// The runs and the time that each step has had.
#[derive(Default)]
struct Scale(Vec<(u32, Duration)>);

impl Throttle {
    pub(super) fn new(jobs: usize) -> Self {
        let (scales, seen, hasher) = Default::default();
        Self { began: Instant::now(), jobs, skips: 0, scales, seen, hasher }
    }

    /// Why the input should not be run now, if that is so.
    pub(super) fn objection(&mut self, input: &Input) -> Option<Skip> {
        let hash = self.hasher.hash_one(&input.text);
        let allowance =
            self.began.elapsed().mul_f64(SHARE_OF_A_STEP * self.jobs as f64) + COST_OF_A_SKIP * self.skips;
        let skip = if self.seen.contains(&hash) {
            Skip::Repeated
        } else if self.scales.iter().zip(steps(input)).any(|(scale, step)| !scale.affords(step, allowance)) {
            Skip::TooCostly(input.described.as_ref().unwrap_or(&input.text).clone())
        } else {
            return None;
        };
        self.skips = self.skips.saturating_add(1);
        Some(skip)
    }

    /// Notes an input that passed. One that failed or was cancelled may have to be run again.
    pub(super) fn remember(&mut self, input: &Input) {
        if self.seen.len() < MAX_REMEMBERED {
            self.seen.insert(self.hasher.hash_one(&input.text));
        }
    }

    pub(super) fn charge(&mut self, input: &Input, cost: Duration) {
        for (Scale(scale), step) in self.scales.iter_mut().zip(steps(input)) {
            scale.resize(scale.len().max(step + 1), (0, Duration::ZERO));
            scale[step] = (scale[step].0.saturating_add(1), scale[step].1 + cost);
        }
    }
}

/// The input's step on each scale that it is on. Two more values are a step, and later a third of a doubling.
/// One more bit in the largest number is a step too.
fn steps(input: &Input) -> impl Iterator<Item = usize> {
    let Weight { values, magnitude } = input.weight;
    let by_values = if values <= 16 { values / 2 } else { ((values as f64).log2() * 3.0) as usize - 4 };
    let by_magnitude = magnitude.checked_ilog2().unwrap_or(0) as usize;
    let steps = [(by_values, MAX_VALUES), (by_magnitude, SMALL_VALUES)];
    steps.into_iter().filter(move |&(_, most)| input.cases == 1 && values <= most).map(|(step, _)| step)
}

impl Scale {
    fn affords(&self, step: usize, allowance: Duration) -> bool {
        let means =
            |from: usize| self.0.iter().skip(from).filter_map(|&(runs, spent)| spent.checked_div(runs));
        let Some((cheapest, highest)) = means(0).min().zip(means(0).next_back()) else {
            return FIRST_GUESS * FEWEST_RUNS <= allowance;
        };
        // A step costs no more than any above it, which keeps one stray slow run from counting.
        let guess = || {
            cheapest
                + (highest - cheapest + LEAST_EXCESS) * (1 << (step + 1 - self.0.len()).min(MAX_DOUBLINGS))
        };
        let expected = means(step).min().unwrap_or_else(guess);
        let spent = self.0.get(step).map_or(Duration::ZERO, |&(_, spent)| spent);
        expected <= cheapest * DEAR + NOISE || spent + expected * FEWEST_RUNS <= allowance
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scale(millis: &[u64]) -> Scale {
        Scale(millis.iter().map(|&millis| (1, Duration::from_millis(millis))).collect())
    }

    #[test]
    fn a_dear_step_waits_until_its_share_covers_it() {
        let affords = |step, millis| scale(&[1, 2, 100]).affords(step, Duration::from_millis(millis));
        assert_eq!([affords(1, 0), affords(2, 699), affords(2, 700)], [true, false, true]);
        assert_eq!([affords(3, 1190), affords(3, 1200), affords(4, 1200)], [false, true, false]);
    }

    #[test]
    fn a_postponed_call_is_handed_back_as_the_description_wrote_it() {
        let input = Input { described: Some("2 7 8\n".to_owned()), ..Input::new("[7,8]\n".to_owned()) };
        let mut throttle = Throttle::new(1);
        throttle.charge(&Input::new("[]\n".to_owned()), Duration::ZERO);
        throttle.charge(&input, Duration::from_secs(3_600));
        assert!(matches!(throttle.objection(&input), Some(Skip::TooCostly(text)) if text == "2 7 8\n"));
    }

    #[test]
    fn a_slow_run_below_cheap_ones_is_a_stray_and_a_program_that_is_always_slow_is_not_held_back() {
        assert!(scale(&[1, 500, 1]).affords(1, Duration::ZERO));
        assert!(scale(&[500, 500]).affords(40, Duration::ZERO));
    }
}
