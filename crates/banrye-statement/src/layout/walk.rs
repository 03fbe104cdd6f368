//! Reading a sample by a layout, to see whether it fits and which values each variable has.

use std::ops::Range;

use super::model::{Field, Items, Kind, Layout, Repeat, Role};
use crate::formula::Expr;

struct Walk<'a> {
    layout: &'a Layout,
    /// The words of the lines that are still to come.
    lines: &'a [Vec<&'a str>],
    seen: Vec<Vec<String>>,
    round: i128,
    /// A count may be huge while its rounds read nothing, so their number is limited.
    rounds_left: usize,
}

/// Gives each variable its values and kind, if all the samples fit.
pub(super) fn fit(layout: &mut Layout, samples: &[Vec<Vec<&str>>]) -> Option<()> {
    let mut walk =
        Walk { layout, lines: &[], seen: vec![Vec::new(); layout.vars.len()], round: 0, rounds_left: 0 };
    for sample in samples {
        (walk.lines, walk.rounds_left) = (sample, 4 * sample.len() + 100);
        walk.rows(0..layout.rows.len(), 0).filter(|()| walk.lines.is_empty())?;
    }
    for (seen, var) in walk.seen.into_iter().zip(&mut layout.vars) {
        if !seen.iter().all(|word| is_integer(word)) && var.kind != Kind::Text {
            var.kind = if seen.iter().all(|word| is_decimal(word)) { Kind::Decimal } else { Kind::Text };
        }
        var.seen = seen;
    }
    Some(())
}

fn is_integer(word: &str) -> bool {
    let digits = word.strip_prefix('-').unwrap_or(word);
    !digits.is_empty()
        && digits.bytes().all(|digit| digit.is_ascii_digit())
        && (digits == "0" || !digits.starts_with('0'))
}

fn is_decimal(word: &str) -> bool {
    let (whole, fraction) = word.split_once('.').unwrap_or((word, "0"));
    is_integer(whole) && !fraction.is_empty() && fraction.bytes().all(|digit| digit.is_ascii_digit())
}

impl Walk<'_> {
    fn count(&self, count: &Expr) -> Option<usize> {
        let leaf = |leaf: &Expr| match leaf {
            Expr::Value(var) => self.seen[*var].last()?.parse().ok(),
            Expr::Length(var) => Some(self.seen[*var].last()?.chars().count() as i128),
            Expr::Index => Some(self.round),
            _ => None,
        };
        count.evaluate(&leaf)?.try_into().ok()
    }

    fn rows(&mut self, rows: Range<usize>, depth: usize) -> Option<()> {
        let (all, mut at) = (&self.layout.rows, rows.start);
        while at < rows.end {
            let Some(block) = all[at].blocks.get(depth) else {
                self.row(at)?;
                at += 1;
                continue;
            };
            let length =
                all[at..rows.end].iter().take_while(|row| row.blocks.get(depth) == Some(block)).count();
            self.block(*block, at..at + length, depth + 1)?;
            at += length;
        }
        Some(())
    }

    fn block(&mut self, block: usize, rows: Range<usize>, depth: usize) -> Option<()> {
        let block = &self.layout.blocks[block];
        for round in 0.. {
            match &block.repeat {
                Repeat::Times(count) if round >= self.count(count)? => break,
                Repeat::Until(None) if self.lines.is_empty() => break,
                Repeat::Until(Some(closing)) if self.lines.first()?.join(" ") == *closing => {
                    self.lines = &self.lines[1..];
                    break;
                }
                _ => (self.round, self.rounds_left) = (round as i128 + 1, self.rounds_left.checked_sub(1)?),
            }
            if block.role == Role::Choice {
                let word = Field::Text((*self.lines.first()?.first()?).to_owned());
                self.row(rows.clone().find(|row| self.layout.rows[*row].fields.first() == Some(&word))?)?;
            } else {
                self.rows(rows.clone(), depth)?;
            }
        }
        Some(())
    }

    fn row(&mut self, row: usize) -> Option<()> {
        let fields = &self.layout.rows[row].fields;
        let line = self.lines.first().map_or(&[][..], Vec::as_slice);
        let mut words = line;
        for field in fields {
            let id = match field {
                Field::Var(id) => *id,
                Field::Text(text) => {
                    words = words.strip_prefix(&[&**text])?;
                    continue;
                }
            };
            let var = &self.layout.vars[id];
            let letters = var
                .letters
                .as_ref()
                .map(|count| self.count(count))
                .map_or(Some(None), |count| count.map(Some))?;
            let count = match &var.items {
                Items::Counted(count) => self.count(count)?,
                Items::Free => words.len(),
                Items::One
                    if var.kind == Kind::Text
                        && fields.len() == 1
                        && letters.is_none()
                        && words.iter().any(|word| !is_integer(word)) =>
                {
                    self.seen[id].push(std::mem::take(&mut words).join(" "));
                    continue;
                }
                Items::One => usize::from(letters != Some(0)),
            };
            let (own, rest) = words.split_at_checked(count)?;
            let fits = |word: &&str| {
                let is_digits = word.bytes().all(|digit| digit.is_ascii_digit());
                (var.kind != Kind::Integer || is_integer(word) || is_digits)
                    && letters.is_none_or(|count| word.chars().count() == count)
            };
            own.iter().all(fits).then_some(())?;
            self.seen[id].extend(own.iter().map(|word| (*word).to_owned()));
            words = rest;
        }
        // A list of no values leaves a blank line, or none.
        if words.len() < line.len() {
            words.is_empty().then_some(())?;
            self.lines = &self.lines[1..];
        }
        Some(())
    }
}
