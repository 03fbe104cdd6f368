//! A page on a terminal, or as plain text in a pipe.

use anstyle::Style;
use banrye_text::{pad, tr, visible, width};

use super::page::{Block, Mark, Page, QuotedLine, Row};
use super::style::{BAD, DIM, DOUBTFUL, GOOD, STRONG};

/// Our own sentences are folded to this; quoted lines never are.
const COLUMNS: usize = 100;

fn mark(mark: Mark) -> String {
    let (style, sign) = match mark {
        Mark::Pass => (GOOD, "✓".to_owned()),
        Mark::Fail => (BAD, "✗".to_owned()),
        Mark::Warning => (DOUBTFUL, "!".to_owned()),
        Mark::Note => (DIM, "·".to_owned()),
        Mark::Error => (BAD, tr!("error:", "오류:")),
    };
    format!("{style}{sign}{style:#}")
}

pub(super) fn page(page: &Page) -> String {
    let label = |block: &Block| {
        if let Block::Remark(label, _) | Block::Quote(label, _) = block { width(label) } else { 0 }
    };
    let labels = page.sections.iter().flatten().map(label).max().unwrap_or(0);
    let heading = page.heading.iter().map(|heading| format!("{STRONG}{}{STRONG:#}\n", one_line(heading)));
    let sections = page.sections.iter().map(|blocks| blocks.iter().map(|each| block(each, labels)).collect());
    heading.chain(sections).collect::<Vec<String>>().join("\n")
}

fn block(block: &Block, labels: usize) -> String {
    let hang = |head: String, indent: usize, lines: Vec<String>| {
        format!("  {head}{}\n", lines.join(&format!("\n{}", " ".repeat(indent + 2))))
    };
    let labelled =
        |label: &str, lines| hang(format!("{DIM}{}{DIM:#}  ", pad(label, labels)), labels + 2, lines);
    match block {
        Block::Line(Mark::Error, words) => format!("{} {}\n", mark(Mark::Error), visible(words)),
        Block::Line(kind, words) => hang(mark(*kind) + " ", 2, fold(words, COLUMNS - 4)),
        Block::Remark(label, words) => labelled(label, fold(words, COLUMNS - labels - 4)),
        Block::Quote(label, lines) => labelled(label, lines.iter().map(quoted).collect()),
        Block::Verbatim(lines) => hang(String::new(), 0, lines.iter().map(quoted).collect()),
        Block::Html(_) => String::new(),
    }
}

fn quoted(line: &QuotedLine) -> String {
    const POINTED: Style = STRONG.underline();
    match line {
        QuotedLine::Text(text, Some(at)) => {
            format!("{}{POINTED}{}{POINTED:#}{}", &text[..at.start], &text[at.clone()], &text[at.end..])
        }
        QuotedLine::Text(text, None) => text.clone(),
        QuotedLine::Noted(text, note) => format!("{text}  {BAD}{note}{BAD:#}"),
        QuotedLine::Removed(text) => format!("{BAD}-{BAD:#} {text}"),
        QuotedLine::Added(text) => format!("{GOOD}+{GOOD:#} {text}"),
        QuotedLine::Aside(words) => format!("{DIM}{words}{DIM:#}"),
    }
}

fn fold(words: &str, columns: usize) -> Vec<String> {
    let mut lines = Vec::new();
    for given in visible(words).lines() {
        let mut line: Option<String> = None;
        for word in given.split(' ') {
            line = Some(match line {
                Some(line) if width(&line) + 1 + width(word) <= columns => line + " " + word,
                full => {
                    lines.extend(full);
                    word.to_owned()
                }
            });
        }
        lines.extend(line);
    }
    lines
}

fn one_line(text: &str) -> String {
    visible(text).replace('\n', "\\n").replace('\t', " ")
}

/// Rows of cells as lines whose columns line up, wide letters included.
pub(crate) fn table<const N: usize>(rows: &[[String; N]]) -> Vec<String> {
    let rows: Vec<[String; N]> = rows.iter().map(|row| row.each_ref().map(|cell| one_line(cell))).collect();
    let widths: [usize; N] =
        std::array::from_fn(|column| rows.iter().map(|row| width(&row[column])).max().unwrap_or(0));
    let line = |row: &[String; N]| {
        row.iter()
            .zip(widths)
            .map(|(cell, width)| pad(cell, width + 2))
            .collect::<String>()
            .trim_end()
            .to_owned()
    };
    rows.iter().map(line).collect()
}

pub(super) fn summary(rows: &[Row], footer: &str) -> String {
    let cells: Vec<_> =
        [Row::headings()].into_iter().chain(rows.iter().map(|row| row.cells.clone())).collect();
    let lines = table(&cells);
    let body: String =
        rows.iter().zip(&lines[1..]).map(|(row, line)| format!("{} {line}\n", mark(row.mark))).collect();
    format!("  {DIM}{}{DIM:#}\n{body}\n{}\n", lines[0], one_line(footer))
}
