//! Inputs drawn from the description: of one size, with special values, or as large as they can be.

use std::ops::RangeInclusive;

use banrye_input::{CORNER_SHAPES, Description, Dictionary, LARGEST_SHAPES, Rng, Size};

use super::source::{Candidate, InputSource, Recipe, Skip};
use crate::Warning;
use crate::search::worker::Start;

/// The most values in all the cases of one packed input, which keeps a run of them short.
const PACKED_VALUES: usize = 12_000;
/// The sizes of the inputs that special values are put into.
const SPECIAL_SIZES: [usize; 8] = [3, 4, 6, 8, 12, 16, 24, 48];

pub(super) struct Random<'a> {
    description: &'a Description,
    kind: Kind<'a>,
    seed: u64,
    /// Each input has a stream of random numbers to itself, and each source a range of streams.
    stream: u64,
    made: u32,
}

enum Kind<'a> {
    Sized(RangeInclusive<usize>),
    Special(&'a Dictionary),
    /// Whole inputs of at most this many values.
    Largest(usize),
    /// Whole inputs of a few numbers, with each at an end of its range.
    Corners,
}

impl<'a> Random<'a> {
    pub(super) fn sized(description: &'a Description, values: RangeInclusive<usize>, seed: u64) -> Self {
        let stream = 2 << 56 | (*values.start() as u64) << 32;
        Self { description, kind: Kind::Sized(values), seed, stream, made: 0 }
    }

    pub(super) fn special(description: &'a Description, dictionary: &'a Dictionary, seed: u64) -> Self {
        Self { description, kind: Kind::Special(dictionary), seed, stream: 3 << 56, made: 0 }
    }

    pub(super) fn corners(description: &'a Description, seed: u64) -> Self {
        Self { description, kind: Kind::Corners, seed, stream: 4 << 56, made: 0 }
    }

    pub(super) fn largest(description: &'a Description, values: usize, seed: u64) -> Self {
        Self { description, kind: Kind::Largest(values), seed, stream: 4 << 56, made: 0 }
    }
}

impl<'a> InputSource<'a> for Random<'a> {
    fn next(&mut self, cases: usize) -> Option<Recipe<'a>> {
        let (description, number) = (self.description, self.made);
        let mut rng = Rng::new(self.seed, self.stream + u64::from(number));
        self.made = number.wrapping_add(1);
        let (size, cases, dictionary) = match &self.kind {
            Kind::Sized(sizes) => {
                let values = sizes.start() + rng.below(sizes.clone().count() as u64) as usize;
                (some_size(&mut rng, values), cases.min(PACKED_VALUES / sizes.end()).max(1), None)
            }
            Kind::Special(dictionary) => (Size::UpTo(*rng.pick(&SPECIAL_SIZES)), cases, Some(*dictionary)),
            &Kind::Largest(values) if number < LARGEST_SHAPES => {
                (Size::Largest { shape: number, values }, 1, None)
            }
            &Kind::Largest(values) => (Size::Full(values), 1, None),
            Kind::Corners => {
                let values = description.most_values();
                let shapes = if values > 1 { &CORNER_SHAPES[..] } else { &CORNER_SHAPES[..1] };
                (Size::Largest { shape: *shapes.get(number as usize)?, values }, 1, None)
            }
        };
        let is_whole = matches!(self.kind, Kind::Largest(_) | Kind::Corners);
        let recipe = Recipe::new(move |worker, stop| {
            let (mut rng, mut bodies) = (rng.clone(), Vec::with_capacity(cases));
            for _ in 0..cases {
                let made = match dictionary {
                    Some(dictionary) => description.generate_special(&mut rng, size, dictionary, stop),
                    None => description.generate_until(&mut rng, size, stop),
                };
                match made {
                    Ok(body) if is_whole => return Ok(Candidate::Whole(body)),
                    Ok(body) => bodies.push(body),
                    Err(error) if error.was_stopped() => return Ok(Candidate::Nothing(Skip::OutOfTime)),
                    Err(error) => worker.warnings.add(Warning::NotGenerated(error.message())),
                }
            }
            Ok(Candidate::Cases(bodies))
        });
        // The set shapes of the largest inputs are there to measure time and memory, whatever that costs.
        let measures = is_whole && number < LARGEST_SHAPES;
        Some(Recipe {
            cases,
            optional: !measures,
            start: if measures { Start::Fresh } else { Start::Warm },
            ..recipe
        })
    }

    /// The first of the largest inputs has one value throughout, on which many a slow program is quick.
    fn is_owed_a_turn(&self) -> bool {
        matches!(self.kind, Kind::Largest(_)) && self.made < 2
    }
}

/// Small inputs vary in everything. Bigger ones more often fill their size, in a shape that goes to extremes.
fn some_size(rng: &mut Rng, values: usize) -> Size {
    match rng.below(if values <= 24 { 32 } else { 8 }) {
        0 => Size::Largest { shape: rng.below(LARGEST_SHAPES.into()) as u32, values },
        1..=3 => Size::Full(values),
        _ => Size::UpTo(values),
    }
}
