//! What a draft says of each column of values: its name, and the set that its values come from.

use std::collections::BTreeMap;

use super::sets;
use crate::infer::{Cell, Column, Count, LinesBySlot, Part, Place, Row, Shape, Times, Values, Var};

/// The samples' values under one shape, and the names given so far.
pub(super) struct Columns<'a> {
    pub(super) shape: &'a Shape,
    pub(super) lines_by_slot: &'a LinesBySlot<'a>,
    pub(super) cells: BTreeMap<Column, Vec<Cell<'a>>>,
    pub(super) names: BTreeMap<Column, String>,
}

impl<'a> Columns<'a> {
    pub(super) fn set(&self, column: Column) -> Option<String> {
        Some(match self.shape.columns.get(&column)? {
            &Values::Numbers { least, most, .. } => match self.trusted_bound(column) {
                Some((name, true)) => format!("in {}..{name}-1", least.min(0)),
                Some((name, false)) => format!("in {}..{name}", least.min(1)),
                None => format!("in {}", sets::integers(least, most, self.cells[&column].len())),
            },
            Values::Words { length, .. } => {
                let words = self.words(column)?;
                match sets::other_numbers(&words).filter(|_| length.is_none()) {
                    Some(range) => format!("in {range}"),
                    None => {
                        format!("is {}", sets::words(&words, length.and_then(|length| self.count(length)))?)
                    }
                }
            }
        })
    }

    pub(super) fn words(&self, column: Column) -> Option<Vec<&'a str>> {
        Some(self.cells.get(&column)?.iter().map(|(place, token)| place.text.word(*token)).collect())
    }

    /// The name of a column's bound, and whether its indices run from 0; only where chance is an unlikely cause.
    pub(super) fn trusted_bound(&self, column: Column) -> Option<(&str, bool)> {
        let &Values::Numbers { bound: Some(bound), .. } = self.shape.columns.get(&column)? else {
            return None;
        };
        let bounded = self.shape.columns.iter().filter(
            |(_, values)| matches!(values, Values::Numbers { bound: Some(other), .. } if *other == bound),
        );
        let cells: Vec<&Cell> = bounded.flat_map(|(column, _)| &self.cells[column]).collect();
        let from_zero = self.shape.from_zero.contains(&bound);
        let reaches = |(place, token): &&Cell| {
            place.text.number(*token).map(|value| value + i64::from(from_zero)) == place.value(bound)
        };
        let counts = self.shape.counters.contains(&bound);
        let trusted = cells.len() >= if counts { 2 } else { 6 } && cells.iter().any(reaches);
        Some((self.var_name(bound)?, from_zero)).filter(|_| trusted && !self.counts_cases(bound))
    }

    /// Whether this number counts independent cases, whose values it has no reason to bound.
    fn counts_cases(&self, var: Var) -> bool {
        let [Part::Line(0), Part::Repeat(Times::Counted(count), body)] = &self.shape.parts[..] else {
            return false;
        };
        *count == Count::Linear { of: var, times: 1, plus: 0 }
            && self.shape.rows[0] == Row::Fields(1)
            && body.len() > 1
    }

    pub(super) fn var_name(&self, var: Var) -> Option<&str> {
        self.names.get(&Column { slot: var.slot, kind: 0, field: var.field }).map(String::as_str)
    }

    pub(super) fn count(&self, count: Count) -> Option<String> {
        Some(count.map(|var| self.var_name(var))?.text())
    }

    pub(super) fn name_choices(
        &self,
        column: Column,
        is_list: bool,
        in_table: bool,
    ) -> &'static [&'static str] {
        let var = Var { slot: column.slot, field: column.field };
        let is_word = self.words(column).is_some_and(|words| sets::other_numbers(&words).is_none());
        match self.shape.columns.get(&column) {
            _ if is_list && in_table => &["row", "cells"],
            _ if is_list => &["A", "B", "C", "D", "E"],
            Some(Values::Words { .. }) if is_word && in_table => &["s", "t", "word"],
            Some(Values::Words { .. }) if is_word => &["S", "P", "W"],
            _ if self.counts_cases(var) => &["T"],
            _ if in_table && self.trusted_bound(column).is_some() => &["u", "v", "i", "j", "p", "q"],
            _ if in_table => &["x", "y", "z", "w", "a", "b", "c", "d"],
            _ => &["N", "M", "K", "Q", "L", "R", "X", "Y", "Z"],
        }
    }

    /// Gives a column the first of these names that is free.
    pub(super) fn name(&mut self, column: Column, choices: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", choices[0]));
        let mut candidates = choices.iter().map(|&name| name.to_owned()).chain(numbered);
        let name =
            candidates.find(|name| !self.names.values().any(|taken| taken == name)).unwrap_or_default();
        // Alternatives that share their columns keep their earlier names reserved.
        if let Some(earlier) = self.names.insert(column, name.clone()) {
            self.names.insert(Column { kind: usize::MAX - self.names.len(), ..column }, earlier);
        }
        name
    }

    /// The lines of a slot, in runs that follow one another.
    pub(super) fn tables(&self, slot: usize) -> impl Iterator<Item = &[Place<'_>]> {
        self.lines_by_slot.0[slot].chunk_by(|a, b| std::ptr::eq(a.text, b.text) && a.line + 1 == b.line)
    }
}
