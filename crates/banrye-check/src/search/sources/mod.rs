//! Where inputs come from. To add a source, write its file and give it a row in [`lanes`].
//!
//! A source is asked under the schedule's lock, so it hands out only a [`Recipe`], and a worker makes the
//! input. Its recipes follow from the seed and from the records that it has observed.

mod boundaries;
mod fixed;
mod generator;
mod listed;
mod literals;
mod mutations;
mod random;
mod source;

use std::time::Instant;

use banrye_input::{Description, Dictionary};
use banrye_shape::Grasp;

pub(crate) use self::generator::{generator_seed, run_generator, usable_generators};
pub(crate) use self::source::{Candidate, Coverage, InputSource, Lane, Passed, Recipe, Record, Skip};
use self::{boundaries::Boundaries, fixed::Fixed, generator::Generator, listed::Listed};
use self::{mutations::Mutations, random::Random};
use super::jury::Jury;
use super::machine::Machine;
use super::options::Options;
use crate::report::Stage;

/// The most values in each size of random input, and that size's share of the time. Each size has a lane of
/// its own, so that cheap sizes get many tries however slow the next one is.
const SIZES: [(usize, f64); 10] = [
    (6, 5.0),
    (12, 7.0),
    (24, 7.0),
    (60, 5.0),
    (200, 5.0),
    (700, 4.0),
    (2_500, 4.0),
    (10_000, 3.0),
    (50_000, 3.0),
    (300_000, 3.0),
];
/// Inputs of up to this many values are reported as random, and bigger ones as medium.
const TINY_VALUES: usize = 60;
/// The size that is assumed for a source whose inputs are small, but of no set size.
const SMALL_VALUES: usize = 12;
/// An input of no more values than this is large only in its numbers.
const FEW_NUMBERS: usize = 6;
/// A small input may be slow at its bounds too, so the largest inputs never count as smaller than this.
const LARGE_VALUES: usize = 20_000;

/// The constants and words of the programs and of the samples.
pub(crate) fn dictionary(jury: &Jury<'_>, programs: &[String]) -> Dictionary {
    let mut dictionary = Dictionary::default();
    programs.iter().for_each(|source| literals::collect(source, &mut dictionary));
    for case in mutations::sample_cases(jury) {
        case.split_ascii_whitespace().for_each(|token| dictionary.add_token(token));
    }
    dictionary
}

/// Every source that the problem can feed, with its share of the time. Earlier lanes win ties.
pub(crate) fn lanes<'a>(
    jury: &'a Jury<'a>,
    machine: &dyn Machine,
    options: &'a Options,
    dictionary: &'a Dictionary,
) -> Vec<Lane<'a>> {
    let (problem, seed) = (jury.problem, options.seed);
    let mut lanes = Vec::new();
    let least = jury.validator.single_case().map_or(0, Description::least_values);
    let mut add = |stage: Stage, share, values: usize, source: Box<dyn InputSource<'a> + 'a>| {
        let values = if stage.is_fixed() { values } else { values.max(least) };
        lanes.push(Lane { stage, share, values, source });
    };
    let fixed = [
        (Stage::Given, options.given.as_slice()),
        (Stage::Saved, &options.saved),
        (Stage::Samples, &problem.samples),
    ];
    for (stage, inputs) in fixed {
        add(stage, Lane::FIRST, SMALL_VALUES, Box::new(Fixed::new(jury, stage, inputs)));
    }
    let described = jury.validator.description.zip(jury.validator.single_case());
    if let Some((_, single)) = described.filter(|_| problem.grasp() == Some(Grasp::Format)) {
        add(Stage::Mutated, 12.0, SMALL_VALUES, Box::new(Mutations::new(jury, single, dictionary, seed)));
    } else if let Some((whole, single)) = described {
        let deadline = options.budget.time.filter(|_| !options.exhaustive).map(|time| Instant::now() + time);
        add(Stage::Smallest, 8.0, SMALL_VALUES, Box::new(Listed::domain(problem, single, deadline)));
        add(Stage::Boundaries, 4.0, SMALL_VALUES, Box::new(Boundaries::new(whole)));
        for (at, list) in problem.sources.iter().enumerate() {
            add(Stage::List(at), 20.0, SMALL_VALUES, Box::new(Listed::own(list, seed)));
        }
        add(Stage::Special, 12.0, SMALL_VALUES, Box::new(Random::special(single, dictionary, seed)));
        add(Stage::Mutated, 12.0, SMALL_VALUES, Box::new(Mutations::new(jury, single, dictionary, seed)));
        let (mut below, most) = (0, single.most_values().min(problem.largest_values));
        for (values, share) in SIZES {
            if below < most && values >= least {
                let stage = if values <= TINY_VALUES { Stage::Random } else { Stage::Medium };
                let sizes = below + 1..=values.min(problem.largest_values);
                add(stage, share, values, Box::new(Random::sized(single, sizes, seed)));
            }
            below = values;
        }
        let values = whole.most_values().min(problem.largest_values).max(LARGE_VALUES);
        // The other lanes take a few numbers as far as time allows, and nothing foretells their cost at the bounds.
        if whole.most_values() <= FEW_NUMBERS && options.budget.time.is_some() {
            add(Stage::Largest, Lane::LAST, values, Box::new(Random::corners(whole, seed)));
        } else {
            add(Stage::Largest, 25.0, values, Box::new(Random::largest(whole, problem.largest_values, seed)));
        }
    }
    for seeded in [true, false] {
        let generators = usable_generators(problem, machine, seeded);
        let (stage, share, values) = if seeded {
            // A generator knows the rules that a learned description lacks, and what makes its problem hard.
            (Stage::Generated, if problem.is_learned() { 120.0 } else { 40.0 }, SMALL_VALUES)
        } else {
            (Stage::Largest, 25.0, LARGE_VALUES)
        };
        for &at in &generators {
            add(stage, share / generators.len() as f64, values, Box::new(Generator::new(problem, at, seed)));
        }
    }
    lanes
}
