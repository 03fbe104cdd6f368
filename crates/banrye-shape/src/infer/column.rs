//! What the values in one position of one kind of line have in common.

use super::count::{Count, Var, counts};
use super::row::{Row, TieBreak};
use super::skeleton::Place;

/// The values that mean the same thing: one field of one kind of line, or all the items of its list.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Column {
    pub(crate) slot: usize,
    /// Which kind of query, on a tagged line.
    pub(crate) kind: usize,
    pub(crate) field: usize,
}

impl Column {
    /// Each token of a line, with its column. A list is one column, after the fields in front of it.
    pub(crate) fn of_tokens(slot: usize, row: &Row, place: &Place) -> impl Iterator<Item = (usize, Self)> {
        let (kind, head) = match row {
            Row::Tagged(kinds) => {
                let tag = place.text.words(place.line).next();
                (kinds.iter().position(|(known, _)| Some(&**known) == tag).unwrap_or(kinds.len()), usize::MAX)
            }
            _ => (0, row.head()),
        };
        let tokens = place.text.line(place.line).enumerate();
        tokens.map(move |(field, token)| (token, Self { slot, kind, field: field.min(head) }))
    }
}

/// One value of a column.
pub(crate) type Cell<'a> = (&'a Place<'a>, usize);

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Values {
    Numbers { least: i64, most: i64, bound: Option<Var> },
    Words { length: Option<Count> },
}

impl Values {
    /// `vars` are the numbers that may bound or count these cells.
    pub(crate) fn fit(cells: &[Cell], vars: &[Var], used: &[Var], tie_break: TieBreak) -> Self {
        let numbers: Option<Vec<i64>> =
            cells.iter().map(|(place, token)| place.text.number(*token)).collect();
        match (numbers, length(cells, vars, used, tie_break)) {
            (Some(numbers), length) if !length.is_some_and(|length| is_digit_string(cells, length)) => {
                let (least, most) = (numbers.iter().min(), numbers.iter().max());
                let (least, most) = (least.copied().unwrap_or(0), most.copied().unwrap_or(0));
                // -1 and 0 often stand for "none" among vertices.
                let bound = (least >= -1).then(|| bound(cells, &numbers, vars, tie_break)).flatten();
                Self::Numbers { least, most, bound }
            }
            (_, length) => Self::Words { length },
        }
    }
}

fn length(cells: &[Cell], vars: &[Var], used: &[Var], tie_break: TieBreak) -> Option<Count> {
    let letters = |&(place, token): &Cell| place.text.letter_count(token);
    let first = letters(cells.first()?);
    let varies = cells.iter().any(|cell| letters(cell) != first);
    // The stranger the count, the more evidence it needs.
    let allowance = if varies { 5.0 } else { [0.0, 0.0, 0.6, 0.6, 2.0].get(first).copied().unwrap_or(3.3) };
    let fitting =
        counts(vars, used, |count| cells.iter().all(|cell| cell.0.eval(count) == Some(letters(cell))));
    tie_break.pick(fitting.into_iter().filter(|&(_, cost)| cost < allowance)).map(|(count, _)| count)
}

/// Whether numbers that all have `length` digits are rows of digits, rather than so by chance.
fn is_digit_string(cells: &[Cell], length: Count) -> bool {
    let digits: usize = cells.iter().filter_map(|(place, _)| place.eval(length)).map(|n| n - 1).sum();
    let longest = cells.iter().filter_map(|(place, _)| place.eval(length)).max();
    digits >= 4 && longest >= Some(3)
}

/// The tightest number that no value exceeds, if the values come near enough to it to be its indices.
fn bound(cells: &[Cell], numbers: &[i64], vars: &[Var], tie_break: TieBreak) -> Option<Var> {
    let tightness = |var: Var| {
        let (mut total, mut any_large, mut near) = (0.0, false, false);
        for ((place, _), &value) in cells.iter().zip(numbers) {
            let limit = place.value(var).filter(|&limit| limit >= value)?;
            total += limit as f64;
            any_large |= limit >= 8;
            near |= limit >= 8 && (value > limit / 3 || (value > 4 && cells.len() < 8));
        }
        (near || !any_large).then_some((var, total))
    };
    let mut fitting: Vec<(Var, f64)> = vars.iter().copied().filter_map(tightness).collect();
    fitting.sort_by(|a, b| a.1.total_cmp(&b.1));
    tie_break.pick(fitting.into_iter()).map(|(var, _)| var)
}
