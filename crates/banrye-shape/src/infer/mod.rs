//! Inferring the shape of inputs.
//!
//! A search first finds skeletons, which say how lines repeat: "one line, then as many lines as its first
//! number". Each kind of line in a skeleton is a slot. We then explain how many values a slot's lines hold,
//! and what bounds the values in each column.
//!
//! Every shape that is returned fits all the examples. Where several do, the likeliest comes first.

mod column;
mod count;
mod row;
mod search;
mod skeleton;

use std::collections::{BTreeMap, BTreeSet};

pub(crate) use column::{Cell, Column, Values};
pub(crate) use count::{Count, Var};
pub(crate) use row::Row;
use row::{TieBreak, naturals};
pub(crate) use skeleton::{LinesBySlot, Part, Place, Times};

use crate::text::Text;

/// Rival skeletons worth trying.
const RIVALS: usize = 4;

/// One hypothesis about the format of an input.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Shape {
    pub(crate) parts: Vec<Part>,
    /// What each slot's lines hold.
    pub(crate) rows: Vec<Row>,
    pub(crate) columns: BTreeMap<Column, Values>,
    /// The numbers that count something.
    pub(crate) counters: Vec<Var>,
    /// The bounds whose indices run from 0, not from 1.
    pub(crate) from_zero: BTreeSet<Var>,
}

/// The shapes that fit all these texts, likeliest first.
pub(crate) fn shapes(texts: &[&Text]) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for (rank, parts) in search::skeletons(texts).iter().take(RIVALS).enumerate() {
        let tie_breaks = [TieBreak::Likeliest, TieBreak::PreferFixed, TieBreak::PreferCounted];
        for &tie_break in if rank == 0 { &tie_breaks[..] } else { &tie_breaks[..1] } {
            let shape = Shape::fit(parts, texts, tie_break);
            if !shapes.contains(&shape) {
                shapes.push(shape);
            }
        }
    }
    shapes
}

impl Shape {
    /// Any lines of any words: the shape that fits everything.
    pub(crate) fn plain() -> Self {
        let parts = vec![Part::Repeat(Times::UntilEnd, vec![Part::Line(0)])];
        Self { parts, rows: vec![Row::Ragged], ..Self::default() }
    }

    fn fit(parts: &[Part], texts: &[&Text], tie_break: TieBreak) -> Self {
        let mut shape = Self { parts: parts.to_vec(), ..Self::default() };
        let lines_by_slot = shape.lines_by_slot(texts);
        note_counters(parts, &mut shape.counters);
        let mut scopes = Vec::new();
        shape.fit_rows(parts, &lines_by_slot, &mut Vec::new(), &mut scopes, tie_break);
        let mut reach_their_bound = BTreeSet::new();
        for (column, cells) in shape.cells(&lines_by_slot) {
            let own = Var { slot: column.slot, field: column.field };
            let is_tag = column.field == 0 && matches!(shape.rows[column.slot], Row::Tagged(_));
            let mut vars: Vec<Var> = scopes[column.slot].clone();
            // On its own line a value is bounded only by a number before it, or one that counts.
            vars.retain(|&var| var != own && (var < own || shape.counters.contains(&var)));
            if is_tag || shape.counters.contains(&own) {
                vars.clear();
            }
            let values = Values::fit(&cells, &vars, &shape.counters, tie_break);
            match values {
                Values::Numbers { least, bound: Some(bound), .. } => {
                    if cells.iter().any(|(place, token)| place.text.number(*token) == place.value(bound)) {
                        reach_their_bound.insert(bound);
                    }
                    if least <= 0 {
                        shape.from_zero.insert(bound);
                    }
                }
                Values::Words { length: Some(length), .. } => shape.counters.extend(length.vars()),
                _ => {}
            }
            shape.columns.insert(column, values);
        }
        shape.from_zero.retain(|var| !reach_their_bound.contains(var));
        shape
    }

    /// Fits each slot's row, and notes in `scopes` the numbers that its values may depend on.
    fn fit_rows(
        &mut self,
        parts: &[Part],
        lines_by_slot: &LinesBySlot,
        vars: &mut Vec<Var>,
        scopes: &mut Vec<Vec<Var>>,
        tie_break: TieBreak,
    ) {
        for part in parts {
            match part {
                Part::Line(slot) => {
                    let lines = &lines_by_slot.0[*slot];
                    let holds_counter = self.counters.iter().any(|var| var.slot == *slot);
                    let own_tie_break = if holds_counter { TieBreak::PreferFixed } else { tie_break };
                    let (row, _) = Row::fit(*slot, lines, vars, &self.counters, own_tie_break);
                    self.counters.extend(row.count().into_iter().flat_map(Count::vars));
                    vars.extend(naturals(*slot, row.head(), lines));
                    scopes.push(vars.clone());
                    self.rows.push(row);
                }
                Part::Repeat(_, body) => {
                    let known = vars.len();
                    self.fit_rows(body, lines_by_slot, vars, scopes, tie_break);
                    // The two ends of an edge do not bound each other.
                    if let [Part::Line(slot)] = body[..] {
                        let words = self.rows[slot].head() == 2 && vars.len() == known + 1;
                        scopes[slot].retain(|var| var.slot != slot || words);
                    }
                    vars.truncate(known);
                }
            }
        }
    }

    /// Whether a number bounds the values of some column.
    pub(crate) fn is_bound(&self, var: Var) -> bool {
        self.columns
            .values()
            .any(|values| matches!(values, Values::Numbers { bound, .. } if *bound == Some(var)))
    }

    /// How often a slot's line is repeated, if it is a block by itself.
    pub(crate) fn table_of(&self, slot: usize) -> Option<&Times> {
        self.blocks_around(slot).pop().filter(|(_, body)| body.len() == 1).map(|(times, _)| times)
    }

    /// The blocks that hold a slot, from the outermost.
    pub(crate) fn blocks_around(&self, slot: usize) -> Vec<(&Times, &[Part])> {
        fn path(parts: &[Part], slot: usize) -> Option<Vec<(&Times, &[Part])>> {
            parts.iter().find_map(|part| match part {
                Part::Line(own) => (*own == slot).then(Vec::new),
                Part::Repeat(times, body) => Some([vec![(times, &body[..])], path(body, slot)?].concat()),
            })
        }
        path(&self.parts, slot).unwrap_or_default()
    }

    /// Every line of these texts, by its slot.
    pub(crate) fn lines_by_slot<'a>(&self, texts: &[&'a Text]) -> LinesBySlot<'a> {
        let mut lines_by_slot = LinesBySlot::default();
        for text in texts {
            Place::start(text).walk(&self.parts, &mut lines_by_slot);
        }
        lines_by_slot
    }

    /// Every value of these lines, by its column.
    pub(crate) fn cells<'a>(&self, lines_by_slot: &'a LinesBySlot<'a>) -> BTreeMap<Column, Vec<Cell<'a>>> {
        let mut cells: BTreeMap<Column, Vec<Cell>> = BTreeMap::new();
        for (slot, row) in self.rows.iter().enumerate() {
            for place in &lines_by_slot.0[slot] {
                for (token, column) in Column::of_tokens(slot, row, place) {
                    cells.entry(column).or_default().push((place, token));
                }
            }
        }
        cells
    }
}

fn note_counters(parts: &[Part], counters: &mut Vec<Var>) {
    for part in parts {
        if let Part::Repeat(times, body) = part {
            if let Times::Counted(count) = times {
                counters.extend(count.vars());
            }
            note_counters(body, counters);
        }
    }
}
