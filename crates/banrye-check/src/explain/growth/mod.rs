//! How a program's time grows with its input.
//!
//! A ladder is one input at many sizes. The slow input itself is scaled down where its rules allow that, since its
//! shape is the one that hurts; otherwise the description's shapes race for the part. An input can be large in
//! several ways, so ladders are tried until the time is seen to rise on one. `climb` times it, and `fit` decides
//! whether its points follow a law.

mod climb;
mod fit;

use std::time::{Duration, Instant};

use banrye_input::{Description, Rng, Size};

use self::climb::{Climber, Ladder};
use super::session::Session;
use crate::explanation::Growth;
use crate::search::input::Input;

/// The shapes of one case: random, sorted, reversed, all equal, minimum, maximum, and the two opposed ones.
const SHAPES: [u32; 8] = [1, 2, 3, 4, 5, 6, 13, 14];
/// The race of shapes starts at this many values, and ends once one takes this much longer than a start.
const RACE: (usize, Duration) = (64, Duration::from_millis(15));
/// The most ways of being large that are tried.
const MAX_AXES: usize = 5;

/// The growth on the `slow` input's ladder, or without one on the hardest that can be found. With it comes the
/// heaviest input that ended in time, if that is heavy enough to profile.
pub(super) fn measure(
    session: &Session<'_>,
    slow: Option<&Input>,
    time: Duration,
    core: usize,
) -> Option<(Growth, Option<Input>)> {
    let validator = &session.jury.validator;
    let single = validator.single_case()?;
    let most = single.most_values().min(session.jury.problem.largest_values);
    let mut climber = Climber::new(session, time, core);
    let (mut shape, base);
    match slow {
        Some(slow) => (shape, base) = (None, validator.split(slow).into_iter().max_by_key(String::len)?),
        None => {
            shape = Some(hardest_shape(&mut climber, single, most));
            base = largest(single, shape?, most)?;
        }
    }
    let (scaling, limit) = (single.scaling(&base).ok()?, session.jury.judge.limits.time);
    let (axes, mut flat) = (scaling.axes(), None);
    for (at, axis) in axes.iter().enumerate().take(MAX_AXES) {
        let scaled = |size| scaling.at(axis, size);
        let is_scaled = at > 0 || !axis.is_count || (slow.is_some() && scaled(axis.size / 8).is_some());
        let climbed = if is_scaled {
            climber.climb(&Ladder { make: &scaled, top: axis.size, is_slow_at_top: slow.is_some() })
        } else {
            let shape = *shape.get_or_insert_with(|| hardest_shape(&mut climber, single, most));
            let place = single.size_bounds().iter().position(|size| size.name == axis.name)?;
            let shaped = |values: u64| {
                let text = largest(single, shape, values as usize)?;
                let size = single.outline(&text).ok()?.sizes[place];
                Some((text, size))
            };
            climber.climb(&Ladder { make: &shaped, top: most as u64, is_slow_at_top: false })
        };
        let slow_size = slow.map(|_| axis.size);
        let (has_risen, fit) =
            (fit::has_risen(&climbed.points), fit::fit(&climbed.points, axis.bound, limit, slow_size));
        let growth = Growth { name: axis.name.clone(), points: climbed.points, fit };
        if has_risen {
            // Another shape that does not explain the verdict may spend its time on other lines.
            let heaviest = climbed.heaviest.filter(|_| is_scaled || slow.is_none() || fit.is_some());
            return Some((growth, heaviest));
        }
        // A quick program has no growth to show, but its times are still worth seeing.
        if slow.is_none() && !growth.points.is_empty() {
            flat.get_or_insert((growth, None));
        }
    }
    flat
}

fn largest(description: &Description, shape: u32, values: usize) -> Option<String> {
    description.generate(&mut Rng::new(1, shape.into()), Size::Largest { shape, values }).ok()
}

/// The shape that first takes a measurable time as the inputs grow, or else the slowest at their largest.
fn hardest_shape(climber: &mut Climber<'_, '_>, description: &Description, most: usize) -> u32 {
    let (ends, mut values, mut quickest) =
        (Instant::now() + climber.time / 3, RACE.0.min(most), Duration::MAX);
    loop {
        let mut slowest = (Duration::ZERO, SHAPES[0]);
        for shape in SHAPES.into_iter().take_while(|_| Instant::now() < ends) {
            let Some(input) = largest(description, shape, values).and_then(|text| climber.legal(text)) else {
                continue;
            };
            // The first run of new code may be slow for a reason that has nothing to do with the input.
            let mut times = (0..2).map_while(|_| climber.time_of(&input));
            let Some(time) = times.next().map(|first| times.fold(first, Duration::min)) else { return shape };
            (quickest, slowest) = (quickest.min(time), slowest.max((time, shape)));
        }
        if slowest.0 > quickest.saturating_add(RACE.1) || values == most || Instant::now() >= ends {
            return slowest.1;
        }
        values = (values * 4).min(most);
    }
}
