//! The closing search: inputs below the best so far that no edit of it leads to.

use super::delete::without;
use super::sweep::extent;
use super::{Best, Shrinker, Step};
use crate::draft::{Draft, Slot};
use crate::enumerate::{Found, Odometer};
use crate::generate::sample;
use crate::math::{Num, Span};
use crate::walk::Walk;

/// Past this many values, a blind search finds nothing.
const MAX_VALUES: usize = 200;

/// Tries the inputs in the order of enumeration.
pub(super) fn lightest_inputs(shrinker: &mut Shrinker<'_>) -> Step {
    let (mut walk, mut odometer) =
        (Walk::new(shrinker.model), Odometer::by_weight(shrinker.size().min(MAX_VALUES)));
    while walk.effort.get() < 200_000 && odometer.next(&mut walk, 20_000) == Found::Input {
        if shrinker.try_input(walk.input.clone())? {
            break;
        }
    }
    Ok(())
}

/// Tries new random inputs of no more values.
pub(super) fn random_inputs(shrinker: &mut Shrinker<'_>) -> Step {
    let mut dead_ends = 0;
    for _ in 0..4000 {
        let size = shrinker.size().min(MAX_VALUES);
        match sample(shrinker.model, &mut shrinker.rng, size) {
            Some(input) if shrinker.try_draft(Draft::new(input.clone()))? => break,
            None if dead_ends == 10 => break,
            None => dead_ends += 1,
            Some(_) => {}
        }
    }
    Ok(())
}

/// Makes the input smaller in one random way, and changes a few of the values that are then free.
pub(super) fn random_edits(shrinker: &mut Shrinker<'_>) -> Step {
    let best = shrinker.best.clone();
    let lowerable: Vec<_> = (0..best.values.len())
        .filter(|&at| *best.get(best.values[at]) != shrinker.floor(best.values[at]))
        .collect();
    let shortenable: Vec<_> =
        best.counts.iter().copied().filter(|&count| extent(shrinker, &best, count).1 > 0).collect();
    if best.values.len() > MAX_VALUES || best.values.is_empty() || lowerable.len() + shortenable.len() == 0 {
        return Ok(());
    }
    for _ in 0..4000 {
        let shortens = lowerable.is_empty() || (!shortenable.is_empty() && shrinker.rng.one_in(2));
        let lowered = (!shortens).then(|| *shrinker.rng.pick(&lowerable));
        let mut draft = best.draft();
        let free = &best.values[lowered.map_or(0, |at| at + 1)..];
        let scope = *shrinker.rng.pick(&[1, 2, 3, free.len()]);
        for _ in 0..scope.min(free.len() * 2) {
            let slot = *shrinker.rng.pick(free);
            draft.set(slot, shrinker.nearby(&best, slot));
        }
        match lowered {
            Some(at) => draft.set(best.values[at], shrinker.simpler(&best, best.values[at])),
            None => draft = shrinker.shortened(&best, &draft, &shortenable),
        }
        if shrinker.try_draft(draft)? {
            break;
        }
    }
    Ok(())
}

impl Shrinker<'_> {
    /// A value that the slot might plausibly hold instead.
    fn nearby(&mut self, best: &Best, slot: Slot) -> Num {
        let (current, floor) = (best.get(slot), self.floor(slot));
        let other = best.get(*self.rng.pick(&best.values));
        let reach = &current.abs().max(other.abs()) + 1;
        match self.rng.below(8) {
            0 => current + 1,
            1 => current - 1,
            2 => other.clone(),
            3 => other + self.rng.pick(&[Num::ONE, current.clone(), -current]),
            _ => {
                let hull =
                    self.model.vars[slot.var].hull.clone().unwrap_or(Span::new(-&reach, reach.clone()));
                self.rng.within(&Span::new(hull.clamp(&(&floor - &reach)), hull.clamp(&(&floor + &reach))))
            }
        }
    }

    fn simpler(&mut self, best: &Best, slot: Slot) -> Num {
        let (current, floor) = (best.get(slot), self.floor(slot));
        let direction = if *current < floor { -1 } else { 1 };
        let distance = self.rng.within(&Span::new(0i64, &(current - &floor).abs() - 1));
        match self.rng.below(4) {
            0 => current - direction,
            1 if current.is_negative() => current.abs(),
            2 if floor.is_zero() => &distance * -direction,
            _ => &floor + &(&distance * direction),
        }
    }

    /// Deletes a random position of one count, and sometimes lets a later count grow in its place.
    fn shortened(&mut self, best: &Best, draft: &Draft, counts: &[Slot]) -> Draft {
        let count = *self.rng.pick(counts);
        let position = self.rng.index(best.get(count).index());
        let mut input = draft.input.clone();
        let other = *self.rng.pick(&best.counts);
        if other != count && self.rng.one_in(3) {
            input.values[other.var][other.item] = best.get(other) + *self.rng.pick(&[1, -1]);
        }
        let mut drafts: Vec<_> = without(self.model, &input, count, vec![position]).collect();
        drafts.swap_remove(self.rng.index(drafts.len()))
    }
}
