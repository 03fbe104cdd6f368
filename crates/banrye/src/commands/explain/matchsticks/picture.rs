//! Matchsticks in SVG.

use super::super::svg::{Canvas, Font, Point};
use super::super::table::Align;
use super::shapes::{Figure, Shape, figures};
use super::{Matchsticks, words};

/// The length of a stick, and its thickness.
const LONG: i32 = 36;
const THICK: i32 = 6;
const DIGIT: Point = (LONG + 2 * THICK + 2, 2 * LONG + 3 * THICK + 4);
const GAP: i32 = 16;
const ROW_WIDTH: i32 = 600;
const TIMES: Font = Font { size: 18, ..Font::HEADING };

pub(super) fn draw(problem: &Matchsticks) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.paragraph(0, Font::TITLE, &words::headline(problem));
    for note in words::notes(problem) {
        canvas.paragraph(6, Font::NOTE, &note);
    }
    for (extreme, number) in &problem.answers {
        canvas.paragraph(20, Font { size: 16, ..Font::HEADING }, &words::title(*extreme, number));
        let (mut x, mut y) = (0, canvas.bottom() + 12);
        for shown in figures(problem, number) {
            let width = DIGIT.0 + shown.times.as_ref().map_or(0, |times| GAP + TIMES.width(times));
            if x > 0 && x + width > ROW_WIDTH {
                (x, y) = (0, canvas.bottom() + GAP);
            }
            figure(&mut canvas, (x, y), &shown);
            x += width + GAP;
        }
        for step in words::why_best(problem, *extreme, number) {
            canvas.paragraph(7, Font::BODY, &step);
        }
    }
    canvas
}

fn figure(canvas: &mut Canvas, (x, y): Point, figure: &Figure) {
    digit(canvas, (x, y), &figure.shape);
    let baseline = y + DIGIT.1 + 18;
    match &figure.times {
        Some(times) => {
            canvas.text((x + DIGIT.0 + 12, y + DIGIT.1 / 2 + 6), TIMES, times);
            canvas.text((x, baseline), Font::NOTE, &figure.caption);
        }
        None => canvas.text((x + DIGIT.0 / 2, baseline), Font::NOTE.aligned(Align::Centre), &figure.caption),
    }
}

fn digit(canvas: &mut Canvas, (x, y): Point, shape: &Shape) {
    let step = LONG + THICK + 2;
    for (row, on) in (0..).zip(shape.bars) {
        let (x, y) = (x + THICK + 1, y + row * step);
        stick(canvas, on, [(x, y), (LONG, THICK)], [(x + LONG - 11, y - 1), (11, THICK + 2)]);
    }
    for (row, pair) in (0..).zip(shape.posts) {
        for (column, on) in (0..).zip(pair) {
            let (x, y) = (x + column * step, y + THICK + 1 + row * step);
            stick(canvas, on, [(x, y), (THICK, LONG)], [(x - 1, y), (THICK + 2, 11)]);
        }
    }
}

/// The wood and the head are each a corner and a size. An absent stick leaves a faint trace.
fn stick(canvas: &mut Canvas, present: bool, wood: [Point; 2], head: [Point; 2]) {
    if present {
        canvas.rectangle(wood[0], wood[1], 1, r##"fill="#e3b566" stroke="#9a6b1f" stroke-width=".8""##);
        canvas.rectangle(head[0], head[1], 4, r##"fill="#c62828""##);
    } else {
        canvas.rectangle(wood[0], wood[1], 2, r##"fill="#f1eee6""##);
    }
}
