//! What "smallest" means.

use std::cmp::Ordering;

use super::Input;
use crate::math::Num;
use crate::model::{ListId, Model, ROOT, Step, VarId};

/// Fewest cases, then fewest values, then values nearest zero and earliest letters, in reading order.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Measure {
    cases: usize,
    values: Vec<Num>,
    /// Settles ties between the same letters split into strings in different ways.
    lengths: Vec<Num>,
}

impl Input {
    /// Calls `visit` with the place of every value, in reading order.
    pub(crate) fn each_place(&self, model: &Model, visit: &mut impl FnMut(VarId, usize)) {
        self.each_place_in(model, ROOT, 0, visit);
    }

    pub(crate) fn each_place_in(
        &self,
        model: &Model,
        list: ListId,
        item: usize,
        visit: &mut impl FnMut(VarId, usize),
    ) {
        for step in &model.lists[list].body {
            match *step {
                Step::Value(var) => visit(var, item),
                Step::List(child) => {
                    self.inside(child, item..item + 1)
                        .for_each(|item| self.each_place_in(model, child, item, visit));
                }
                _ => {}
            }
        }
    }

    /// The part of the order that costs nothing to find.
    pub(crate) fn bulk(&self, model: &Model) -> (usize, usize) {
        (model.cases.map_or(0, |cases| self.total(cases)), self.size(model))
    }

    pub(crate) fn measure(&self, model: &Model) -> Measure {
        let (cases, size) = self.bulk(model);
        let (mut values, mut lengths) = (Vec::with_capacity(size), Vec::new());
        self.each_place(model, &mut |var, item| {
            let kept = if model.vars[var].kind.is_shown() { &mut values } else { &mut lengths };
            kept.push(self.values[var][item].clone());
        });
        Measure { cases, values, lengths }
    }
}

impl Ord for Measure {
    fn cmp(&self, other: &Self) -> Ordering {
        let pairs = || self.values.iter().zip(&other.values);
        (self.cases, self.values.len())
            .cmp(&(other.cases, other.values.len()))
            .then_with(|| pairs().find(|(a, b)| a != b).map_or(Ordering::Equal, |(a, b)| a.simplicity(b)))
            .then_with(|| self.lengths.cmp(&other.lengths))
    }
}

impl PartialOrd for Measure {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
