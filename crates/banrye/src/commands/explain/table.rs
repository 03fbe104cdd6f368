//! Lining text up on a terminal.

use anstream::adapter::strip_str;

use super::COLUMNS;

/// The columns that text takes, not counting its colour codes.
pub(super) fn width(text: &str) -> usize {
    banrye_text::width(&strip_str(text).to_string())
}

#[derive(Clone, Copy)]
pub(super) enum Align {
    Left,
    Centre,
    Right,
}

impl Align {
    pub(super) fn pad(self, text: &str, columns: usize) -> String {
        let spare = columns.saturating_sub(width(text));
        let before = match self {
            Self::Left => 0,
            Self::Centre => spare / 2,
            Self::Right => spare,
        };
        format!("{}{text}{}", " ".repeat(before), " ".repeat(spare - before))
    }
}

/// An indented table, with each column as wide as its widest cell.
pub(super) fn table<const N: usize>(aligns: [Align; N], rows: &[[String; N]]) -> String {
    let widths: [usize; N] =
        std::array::from_fn(|at| rows.iter().map(|row| width(&row[at])).fold(0, usize::max));
    let line = |row: &[String; N]| {
        let cells: String = (0..N).map(|at| format!("  {}", aligns[at].pad(&row[at], widths[at]))).collect();
        format!("{}\n", cells.trim_end())
    };
    rows.iter().map(line).collect()
}

/// Sets blocks of lines next to each other, indented, and goes on below when a row is full.
pub(super) fn side_by_side(blocks: &[Vec<String>], gap: usize) -> String {
    let mut rows: Vec<Vec<String>> = Vec::new();
    let mut used = COLUMNS;
    for block in blocks {
        let columns = block.iter().map(|line| width(line)).fold(0, usize::max);
        used += gap;
        if used + columns > COLUMNS {
            rows.push(Vec::new());
            used = 2;
        }
        if let Some(row) = rows.last_mut() {
            row.resize(row.len().max(block.len()), String::new());
            for (line, part) in row.iter_mut().zip(block) {
                *line = Align::Left.pad(line, used) + part;
            }
        }
        used += columns;
    }
    let rows = rows.iter().map(|row| row.iter().map(|line| format!("{}\n", line.trim_end())).collect());
    rows.collect::<Vec<String>>().join("\n")
}

/// Breaks text at its spaces into lines of at most `columns`, where its words allow.
pub(super) fn wrap(text: &str, columns: usize) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split(' ') {
        match lines.last_mut() {
            Some(line) if width(line) + 1 + width(word) <= columns => *line = format!("{line} {word}"),
            _ => lines.push(word.to_owned()),
        }
    }
    lines
}

/// Wrapped text whose first line starts with `lead`, and whose others line up under it.
pub(super) fn paragraph(lead: &str, text: &str) -> String {
    let lines = wrap(text, COLUMNS - width(lead));
    format!("{lead}{}\n", lines.join(&format!("\n{}", " ".repeat(width(lead)))))
}
