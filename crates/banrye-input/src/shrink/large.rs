//! Passes for a large input, where each run is slow and most values cannot matter one by one.
//!
//! A failure that needs a large input usually has a threshold, which bisection finds in about twenty runs.
//! A failure that needs only a few of the values shows itself by surviving a cut at random, and only then
//! are those values searched for.

use std::collections::HashSet;
use std::ops::Range;

use super::delete::{stretches, stretches_down_to, without};
use super::labels::{contract_edges, contraction};
use super::sweep::extent;
use super::values::{clear, clear_stretches, lower_all};
use super::{Best, LARGE, Shrinker, Step};
use crate::draft::{Draft, Slot};
use crate::generate::{PLAIN_SHAPES, plain_input};
use crate::model::{Kind, ListId};

/// Only so many counts, the largest, get passes of their own.
const MAX_COUNTS: usize = 4;
/// A long stretch is at least one of so many parts of its list, and a short one is one of so many.
const LONG_PARTS: usize = 5;
const SHORT_PARTS: usize = 128;
/// How many short stretches are tried before every part of the input is taken to matter.
const SPOT_CHECKS: usize = 3;
/// With no more values than this off their floor, each is lowered by itself.
const FEW_VALUES: usize = 8;

/// The largest counts that could be lower, largest first.
fn main_counts(shrinker: &Shrinker<'_>) -> Vec<Slot> {
    let mut counts = shrinker.best.counts.clone();
    counts.retain(|&count| *shrinker.best.get(count) != shrinker.floor(count));
    counts.sort_by_key(|&count| std::cmp::Reverse(shrinker.best.get(count)));
    counts.truncate(MAX_COUNTS);
    counts
}

/// Calls `visit` for each of the main counts, with the best input at that time, while that is large.
fn for_main_counts(
    shrinker: &mut Shrinker<'_>,
    mut visit: impl FnMut(&mut Shrinker<'_>, &Best, Slot) -> Step,
) -> Step {
    for count in main_counts(shrinker) {
        let best = shrinker.best.clone();
        // A count may have gone with the case or the row that held it.
        if shrinker.size() > LARGE && count.item < best.input.values[count.var].len() {
            shrinker.idle = 0;
            visit(shrinker, &best, count)?;
        }
    }
    Ok(())
}

/// Tries new inputs in plain shapes, such as all equal, sorted or a path, and bisects the size of one
/// that fails. This reaches what no deletion can, such as the fewest values that overflow a sum.
pub(super) fn plain_shapes(shrinker: &mut Shrinker<'_>) -> Step {
    let model = shrinker.model;
    for shape in 0..PLAIN_SHAPES {
        let fails = |shrinker: &mut Shrinker<'_>, values| {
            shrinker.idle = 0;
            plain_input(model, shape, values).map_or(Ok(false), |input| shrinker.try_draft(Draft::new(input)))
        };
        let size = shrinker.size();
        if size <= LARGE || !fails(shrinker, size - 1)? || fails(shrinker, LARGE)? {
            continue;
        }
        let (mut passing, mut failing) = (LARGE, shrinker.size());
        while failing > passing + 1 {
            let middle = passing.midpoint(failing);
            if fails(shrinker, middle)? { failing = shrinker.size().min(middle) } else { passing = middle }
        }
        shrinker.is_plain = true;
    }
    Ok(())
}

/// The positions of a list's items that repeat an earlier one.
fn repeats(shrinker: &Shrinker<'_>, best: &Best, list: ListId, parent: usize) -> Vec<usize> {
    let (model, mut seen) = (shrinker.model, HashSet::new());
    let is_repeat = |&(_, item): &(usize, usize)| {
        let mut row = Vec::new();
        best.input.each_place_in(model, list, item, &mut |var, item| {
            row.extend((model.vars[var].kind != Kind::Index).then(|| &best.input.values[var][item]));
        });
        !seen.insert(row)
    };
    best.input
        .inside(list, parent..parent + 1)
        .enumerate()
        .filter(is_repeat)
        .map(|(position, _)| position)
        .collect()
}

/// Deletes every item that repeats an earlier one, for a failure that counts different items.
pub(super) fn drop_repeats(shrinker: &mut Shrinker<'_>) -> Step {
    let model = shrinker.model;
    for_main_counts(shrinker, |shrinker, best, count| {
        let mut beside = model.lists[model.vars[count.var].home].children.iter();
        let Some(&list) = beside.find(|&&list| model.lists[list].count.shifted_var() == Some(count.var))
        else {
            return Ok(());
        };
        let gone = repeats(shrinker, best, list, count.item);
        if gone.is_empty() {
            return Ok(());
        }
        shrinker.try_any(without(model, &best.input, count, gone).take(1)).map(drop)
    })
}

/// Deletes halves and quarters, which soon isolates a few values that matter.
pub(super) fn long_stretches(shrinker: &mut Shrinker<'_>) -> Step {
    if shrinker.is_plain { Ok(()) } else { stretches_down_to(shrinker, LONG_PARTS) }
}

/// Finds the greatest amount up to `most` whose draft fails, and tells whether there is one.
fn remove_most(
    shrinker: &mut Shrinker<'_>,
    most: usize,
    draft: impl Fn(usize) -> Option<Draft>,
) -> Step<bool> {
    let mut fails = |amount| {
        shrinker.idle = 0;
        shrinker.try_any(draft(amount))
    };
    if most == 0 || !fails(1)? {
        return Ok(false);
    }
    let (mut failing, mut passing) = (1, most + 1);
    while passing > failing + 1 {
        let middle = failing.midpoint(passing);
        if fails(middle)? { failing = middle } else { passing = middle }
    }
    Ok(true)
}

/// Bisects how much can go from the end of each list, and then from its start.
pub(super) fn cut_ends(shrinker: &mut Shrinker<'_>) -> Step {
    let model = shrinker.model;
    for from_end in [true, false] {
        let end = |len: usize, amount: usize| if from_end { len - amount..len } else { 0..amount };
        for_main_counts(shrinker, |shrinker, best, count| {
            let (positions, spare) = extent(shrinker, best, count);
            if let Some((edges, contract)) = contraction(model, best, count)
                && remove_most(shrinker, edges.min(spare), |amount| Some(contract(end(edges, amount))))?
            {
                return Ok(());
            }
            // The first two ways leave the values that name deleted positions as they are, or drop their rows.
            for way in 0..2 {
                let draft =
                    |amount| without(model, &best.input, count, end(positions, amount).collect()).nth(way);
                if remove_most(shrinker, spare, draft)? {
                    break;
                }
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Short stretches, spread evenly over so many positions.
fn spots(positions: usize) -> impl Iterator<Item = Range<usize>> {
    let starts = (1..=SPOT_CHECKS).map(move |nth| positions * nth / (SPOT_CHECKS + 1));
    starts.map(move |start| start..start + positions / SHORT_PARTS).filter(|spot| !spot.is_empty())
}

/// Searches for the items that matter, if a spot check shows that whole stretches do not.
pub(super) fn short_stretches(shrinker: &mut Shrinker<'_>) -> Step {
    let (model, best) = (shrinker.model, shrinker.best.clone());
    for count in if shrinker.is_plain { Vec::new() } else { main_counts(shrinker) } {
        let (positions, spare) = extent(shrinker, &best, count);
        if let Some((edges, contract)) = contraction(model, &best, count)
            && shrinker.try_any(spots(edges).map(contract))?
        {
            return contract_edges(shrinker);
        }
        let spots = spots(positions).filter(|spot| spot.len() <= spare);
        if shrinker
            .try_any(spots.flat_map(|spot| without(model, &best.input, count, spot.collect()).take(2)))?
        {
            return stretches(shrinker);
        }
    }
    Ok(())
}

/// Searches for the values that matter, if they seem so few that a long stretch has none.
pub(super) fn clear_around_few(shrinker: &mut Shrinker<'_>) -> Step {
    let best = shrinker.best.clone();
    for part in best.values.chunks(best.values.len().div_ceil(LONG_PARTS).max(1)) {
        if clear(shrinker, part)? {
            return clear_stretches(shrinker);
        }
    }
    Ok(())
}

/// Lowers the values that stand alone, such as a `K` on the first line, and the first value of the lists.
/// If few values are off their floor, it lowers them all.
pub(super) fn lower_leading(shrinker: &mut Shrinker<'_>) -> Step {
    let start = shrinker.best.clone();
    let mut raised: Vec<_> =
        start.values.iter().copied().filter(|&slot| *start.get(slot) != shrinker.floor(slot)).collect();
    if raised.len() > FEW_VALUES {
        let is_alone = |slot: &Slot| start.input.values[slot.var].len() == 1;
        let first_listed = raised.iter().copied().find(|slot| !is_alone(slot));
        raised.retain(|slot| is_alone(slot) || Some(*slot) == first_listed);
    }
    // A count far beyond the input's size counts no items, so nothing has lowered it yet.
    let idle_counts: Vec<_> =
        main_counts(shrinker).into_iter().filter(|&count| extent(shrinker, &start, count).0 == 0).collect();
    for slot in idle_counts.into_iter().chain(raised) {
        let best = shrinker.best.clone();
        if best.input.offsets == start.input.offsets {
            lower_all(shrinker, &best, &[slot])?;
        }
    }
    Ok(())
}
