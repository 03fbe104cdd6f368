//! Cards in SVG. Each colour has its letter and its own shape, so that colour is never needed.

use banrye_solvers::triple::{Card, Colour};

use super::super::svg::{Canvas, Font, Point};
use super::super::table::Align;
use super::Triple;
use super::words::{self, Group, Mark, Moves};

const CARD: Point = (52, 76);
const CARD_STEP: i32 = 56;
const CHIP: Point = (32, 24);
const CHIP_STEP: i32 = 62;
const CHIPS_ON_A_LINE: usize = 7;

pub(super) fn draw(triple: &Triple) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.paragraph(0, Font::TITLE, &words::headline(triple));
    for row in words::rows(triple) {
        if let Some(title) = &row.title {
            canvas.paragraph(16, Font::HEADING, title);
        }
        let (mut x, y) = (0, canvas.bottom() + 12);
        for cards in &row.groups {
            x += group(&mut canvas, (x, y), cards) + 22;
        }
    }
    if let Some(moves) = words::moves(triple) {
        canvas.paragraph(16, Font::HEADING, &moves.title);
        moves_table(&mut canvas, &moves);
    }
    canvas
}

/// Gives the width that it took.
fn group(canvas: &mut Canvas, (x, y): Point, group: &Group) -> i32 {
    let mut width = 0;
    for (&(face, mark), left) in group.cards.iter().zip((0..).step_by(CARD_STEP as usize)) {
        card(canvas, (x + left, y), face, mark);
        width = left + CARD.0;
    }
    canvas.text((x + width / 2, y + CARD.1 + 18), Font::NOTE.aligned(Align::Centre), &group.caption);
    width
}

fn card(canvas: &mut Canvas, (x, y): Point, card: Card, mark: Mark) {
    let (ink, tint) = colours(card);
    let paint = match mark {
        Mark::Held => format!(r##"fill="#fff" stroke="{ink}" stroke-width="1.5""##),
        Mark::ToDraw => format!(r#"fill="{tint}" stroke="{ink}" stroke-width="2" stroke-dasharray="5 4""#),
    };
    canvas.rectangle((x, y), CARD, 7, &paint);
    let font = Font { size: 30, bold: true, colour: ink, align: Align::Centre };
    canvas.text((x + CARD.0 / 2, y + 40), font, &card.number().to_string());
    canvas.text((x + 35, y + 65), Font { size: 14, ..font }, &card.colour().letter().to_string());

    let (left, top, fill) = (x + 12, y + 54, format!(r#"fill="{ink}""#));
    match card.colour() {
        Colour::Red => canvas.rectangle((left, top), (12, 12), 6, &fill),
        Colour::Green => {
            canvas.polygon(&[(left + 6, top), (left + 13, top + 12), (left - 1, top + 12)], &fill)
        }
        Colour::Blue => canvas.rectangle((left, top), (12, 12), 1, &fill),
    }
}

fn moves_table(canvas: &mut Canvas, moves: &Moves<'_>) {
    let [discard, copies, draws] = moves.headings();
    let copies_x = if discard.is_empty() { 0 } else { 76 };
    let draws_x = copies_x + 64;
    let y = canvas.bottom() + 22;
    for (x, heading) in [(0, discard), (copies_x, copies), (draws_x, draws)] {
        canvas.text((x, y), Font::NOTE, &heading);
    }
    for &(discard, draws) in &moves.choices {
        let mut y = canvas.bottom() + 8;
        if let Some(discard) = discard {
            chip(canvas, (0, y), discard);
        }
        canvas.text((copies_x + 30, y + 17), Font::HEADING.aligned(Align::Right), &words::copies(draws));
        for line in draws.chunks(CHIPS_ON_A_LINE) {
            for (draw, x) in line.iter().zip((draws_x..).step_by(CHIP_STEP as usize)) {
                chip(canvas, (x, y), draw.card());
                canvas.text((x + CHIP.0 + 3, y + 17), Font::NOTE, &format!("×{}", draw.copies()));
            }
            y += CHIP.1 + 3;
        }
    }
}

fn chip(canvas: &mut Canvas, (x, y): Point, card: Card) {
    let (ink, _) = colours(card);
    canvas.rectangle((x, y), CHIP, 4, &format!(r##"fill="#fff" stroke="{ink}""##));
    let font = Font { colour: ink, ..Font::HEADING.aligned(Align::Centre) };
    canvas.text((x + CHIP.0 / 2, y + 17), font, &card.to_string());
}

/// The ink, and a pale tint of it.
fn colours(card: Card) -> (&'static str, &'static str) {
    match card.colour() {
        Colour::Red => ("#c62828", "#fde3e1"),
        Colour::Green => ("#1b7a3d", "#dcf3e1"),
        Colour::Blue => ("#1d56c4", "#dfe9fd"),
    }
}
