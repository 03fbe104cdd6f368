//! A grid as cells, each shaded by its value.

use maud::html;

use super::{Drawing, Scale, label, label_width};

const MAX_SIDE: usize = 40;
const CELL: f64 = 26.0;
/// The style sheet has shades from 0, which is blank, up to this.
const DARKEST: f64 = 4.0;
/// Signs that stand for an empty cell in most problems.
const BLANKS: [&str; 4] = [".", "0", " ", "-"];

pub(super) fn grid(rows: &[Vec<String>]) -> Option<Drawing> {
    let columns =
        rows.iter().map(Vec::len).max().filter(|&most| most > 0 && most.max(rows.len()) <= MAX_SIDE)?;
    let cells = || rows.iter().flatten();
    let mut signs: Vec<&String> = cells().filter(|cell| !BLANKS.contains(&cell.as_str())).collect();
    signs.sort();
    signs.dedup();
    let numbers: Option<Vec<f64>> = signs.iter().map(|cell| cell.parse().ok()).collect();
    let heat = numbers.and_then(|numbers| Scale::fitting(numbers, [1.0, DARKEST]));
    let shade = |cell: &String| match (signs.binary_search(&cell), &heat) {
        (Err(_), _) => 0.0,
        (_, Some(heat)) => heat.at(cell.parse().unwrap_or_default()).round(),
        (Ok(rank), None) => DARKEST - rank as f64 % DARKEST,
    };
    let width = cells().map(|cell| label_width(cell) + 10.0).fold(CELL, f64::max).round();
    let (left, top) = (|column: usize| CELL + column as f64 * width, |row: usize| 18.0 + row as f64 * CELL);
    let body = html! {
        @for column in 0..columns { (label("faint", [left(column) + width / 2.0, 8.0], &(column + 1).to_string())) }
        @for (row, cells) in rows.iter().enumerate() {
            (label("faint end", [CELL - 6.0, top(row) + CELL / 2.0], &(row + 1).to_string()))
            @for (column, cell) in cells.iter().enumerate() {
                rect.cell data-shade=(shade(cell)) x=(left(column)) y=(top(row)) width=(width) height=(CELL) {}
                (label("", [left(column) + width / 2.0, top(row) + CELL / 2.0], cell))
            }
        }
    };
    Some(Drawing { size: [left(columns) + 1.0, top(rows.len()) + 1.0], body })
}
