//! Cards in box-drawing characters. Each bears its colour's letter, so that colour is never needed.

use anstyle::{AnsiColor, Style};
use banrye_solvers::triple::{Card, Colour, Draw};

use super::super::table::{Align, side_by_side, table};
use super::super::{BOLD, DIM};
use super::Triple;
use super::words::{self, Group, Mark, Moves};

const DRAWS_ON_A_LINE: usize = 10;

pub(super) fn text(triple: &Triple) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", words::headline(triple));
    for row in words::rows(triple) {
        text += &row.title.map_or("\n".to_owned(), |title| format!("\n{title}\n"));
        text += &side_by_side(&row.groups.iter().map(group).collect::<Vec<_>>(), 3);
    }
    if let Some(moves) = words::moves(triple) {
        text += &format!("\n{}\n{}", moves.title, moves_table(&moves));
    }
    text
}

fn group(group: &Group) -> Vec<String> {
    let mut lines = vec![String::new(); 4];
    for &(card, mark) in &group.cards {
        let (number, letter, style) = (card.number(), card.colour().letter(), style(card));
        let (edge, side) = if mark == Mark::Held { ("───", '│') } else { ("╌╌╌", '╎') };
        let face = [
            format!("╭{edge}╮"),
            format!("{side} {number} {side}"),
            format!("{side} {letter} {side}"),
            format!("╰{edge}╯"),
        ];
        for (line, part) in lines.iter_mut().zip(face) {
            *line += &format!("{style}{part}{style:#}");
        }
    }
    lines.push(Align::Centre.pad(&format!("{DIM}{}{DIM:#}", group.caption), 5 * group.cards.len()));
    lines
}

fn moves_table(moves: &Moves<'_>) -> String {
    let mut rows = vec![moves.headings().map(|heading| format!("{DIM}{heading}{DIM:#}"))];
    for &(discard, draws) in &moves.choices {
        let mut lead = Some([discard.map(name).unwrap_or_default(), words::copies(draws)]);
        for part in draws.chunks(DRAWS_ON_A_LINE) {
            let [discard, copies] = lead.take().unwrap_or_default();
            let draw = |draw: &Draw| format!("{}×{}", name(draw.card()), draw.copies());
            rows.push([discard, copies, part.iter().map(draw).collect::<Vec<_>>().join("  ")]);
        }
    }
    table([Align::Left, Align::Right, Align::Left], &rows)
}

fn name(card: Card) -> String {
    let style = style(card);
    format!("{style}{card}{style:#}")
}

fn style(card: Card) -> Style {
    match card.colour() {
        Colour::Red => AnsiColor::Red,
        Colour::Green => AnsiColor::Green,
        // Plain blue is hard to read on black.
        Colour::Blue => AnsiColor::BrightBlue,
    }
    .on_default()
}
