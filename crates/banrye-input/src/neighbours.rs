//! The legal inputs that are a single edit away from one: a value changed, or an item removed or added.

use std::collections::HashSet;

use crate::draft::{Draft, Slot};
use crate::input::{Input, number_text};
use crate::math::Num;
use crate::model::{Influence, Kind, Model};

/// Of a long column or list, only this many places at each end are edited.
const AT_EACH_END: usize = 12;
/// In a larger input one value seldom matters, so its length is changed first.
const FEW_VALUES: usize = 60;

/// A legal input beside another.
#[derive(Clone, Debug)]
pub struct Neighbour {
    /// Its text.
    pub text: String,
    /// How it differs from the other.
    pub change: Change,
}

/// A single edit of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Change {
    /// One value is another.
    Value {
        /// What it was.
        from: String,
        /// What it is.
        to: String,
    },
    /// A list has lost an item.
    Removed {
        /// The item's place, from 1.
        place: usize,
        /// How many there were.
        of: usize,
    },
    /// A list has one more item, at its end.
    Added,
}

enum Plan {
    Set(Slot, Num),
    Remove(Slot, usize),
    Add(Slot),
}

pub(crate) fn neighbours(model: &Model, input: Input) -> impl Iterator<Item = Neighbour> {
    let mut seen = HashSet::from([input.text(model)]);
    let made = plans(model, &input).into_iter().filter_map(move |plan| carry_out(model, &input, plan));
    made.filter(move |neighbour| seen.insert(neighbour.text.clone()))
}

fn ends(length: usize) -> impl DoubleEndedIterator<Item = usize> {
    (0..length.min(AT_EACH_END)).chain(length.saturating_sub(AT_EACH_END).max(AT_EACH_END)..length)
}

fn plans(model: &Model, input: &Input) -> Vec<Plan> {
    let (mut toward_zero, mut away, mut lengths, mut longer, mut far) = <_>::default();
    for (id, var) in
        model.vars.iter().enumerate().filter(|(_, var)| !matches!(var.kind, Kind::Tag(_) | Kind::Index))
    {
        let column = &input.values[id];
        for item in ends(column.len()) {
            let (slot, value) = (Slot { var: id, item }, &column[item]);
            if var.influence == Influence::Size {
                Vec::extend(&mut lengths, ends(value.index()).rev().map(|place| Plan::Remove(slot, place)));
                Vec::push(&mut longer, Plan::Add(slot));
                continue;
            }
            let step = if value.is_negative() || value.is_zero() { 1 } else { -1 };
            Vec::push(
                if value.is_zero() { &mut away } else { &mut toward_zero },
                Plan::Set(slot, value + step),
            );
            Vec::push(&mut away, Plan::Set(slot, value + -step));
            let others = [value + 2, value + -2, value.over(2), value * 2, Num::ZERO, -value].into_iter();
            let others = others.chain(ends(column.len()).map(|other| column[other].clone()));
            let bounds = var.hull.iter().flat_map(|hull| [hull.low.clone(), hull.high.clone()]);
            let letters =
                (0..var.kind.alphabet().map_or(0, |alphabet| alphabet.symbols().len())).map(Num::from);
            Vec::extend(&mut far, others.chain(bounds).chain(letters).map(|other| Plan::Set(slot, other)));
        }
    }
    let rounds: [Vec<Plan>; 5] = match input.size(model) {
        ..=FEW_VALUES => [toward_zero, lengths, away, longer, far],
        _ => [lengths, toward_zero, away, longer, far],
    };
    rounds.into_iter().flatten().collect()
}

/// `None` if the edit is not legal, or would need others beside it.
fn carry_out(model: &Model, input: &Input, plan: Plan) -> Option<Neighbour> {
    let mut draft = Draft::new(input.clone());
    let change = match plan {
        Plan::Set(slot, value) => {
            let spelled = |value: &Num| match &model.vars[slot.var].kind {
                Kind::Symbol(alphabet) => alphabet.symbols().get(value.index()).cloned(),
                &Kind::Number { places, width } => Some(number_text(value, places, width)),
                _ => None,
            };
            let (from, to) = (spelled(&input.values[slot.var][slot.item])?, spelled(&value)?);
            draft.set(slot, value);
            Change::Value { from, to }
        }
        Plan::Remove(count, place) => {
            draft.add(count, &Num::from(-1i64));
            draft.gone.push(place);
            Change::Removed { place: place + 1, of: input.values[count.var][count.item].index() }
        }
        Plan::Add(count) => {
            draft.add(count, &Num::ONE);
            Change::Added
        }
    };
    let settled = draft.settle(model, input.size(model) * 2 + FEW_VALUES).0?;
    let mut columns = model.vars.iter().zip(input.values.iter().zip(&settled.values));
    let mut free_columns_keep = |keeps: fn(&[Num], &[Num]) -> bool| {
        columns.all(|(var, (old, new))| {
            var.influence == Influence::Size || var.kind == Kind::Index || keeps(old, new)
        })
    };
    let is_single = match change {
        Change::Value { .. } => settled == draft.input,
        Change::Removed { .. } => free_columns_keep(|old, new| is_within(new, old)),
        Change::Added => free_columns_keep(is_within),
    };
    Some(Neighbour { text: is_single.then(|| settled.faithful_text(model))??, change })
}

/// Whether `part` is what is left of `whole` when some of its values go.
fn is_within(part: &[Num], whole: &[Num]) -> bool {
    let mut rest = whole.iter();
    part.iter().all(|value| rest.any(|other| other == value))
}
