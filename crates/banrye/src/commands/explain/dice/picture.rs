//! The die and the stack in SVG.

use banrye_solvers::dice::Face;

use super::super::svg::{Canvas, FAINT_INK, Font, INK, Point, RULE};
use super::super::table::Align;
use super::{Dice, NET, words};

/// By how many faces a die shows.
const FILLS: [&str; 6] = ["#e7e5e0", "#bfe0f5", "#fbdc8b", "#f5a493", "#d5b8f0", "#aedfb5"];

/// In the isometric view: how far one die reaches across and down along the floor, and upwards.
const ACROSS: i32 = 28;
const DOWN: i32 = 16;
const UP: i32 = 32;

pub(super) fn draw(dice: &Dice) -> Canvas {
    let mut canvas = Canvas::default();
    canvas.paragraph(0, Font::TITLE, &words::headline(dice));
    let top = canvas.bottom() + 18;
    let [width, depth, height] = dice.drawn().map(|drawn| drawn.len() as i32);
    let cell = Face::ALL
        .map(|face| Font::HEADING.width(&dice.die.value(face).to_string()) + 8)
        .into_iter()
        .fold(50, i32::max);
    // Whichever drawing is lower sits at the middle of the other.
    let taller_by = (width + depth) * DOWN + height * UP - 3 * cell;
    net(&mut canvas, (0, top + (taller_by / 2).max(0)), cell, dice);
    stack(&mut canvas, (4 * cell + 48 + depth * ACROSS, top + (-taller_by / 2).max(0) + height * UP), dice);
    canvas.paragraph(14, Font::NOTE, &words::die_title());
    canvas.paragraph(2, Font::NOTE, &words::stack_title(dice));
    if words::fits_table(dice) {
        table(&mut canvas, dice);
    } else {
        list(&mut canvas, dice);
    }
    canvas.paragraph(16, Font::BODY, &words::why_least(dice));
    canvas
}

fn net(canvas: &mut Canvas, (left, top): Point, cell: i32, dice: &Dice) {
    for (face, column, row) in NET {
        let (x, y) = (left + column as i32 * cell, top + row as i32 * cell);
        canvas.rectangle((x, y), (cell, cell), 5, &format!(r##"fill="#fff" stroke="{INK}""##));
        canvas.text((x + 5, y + 15), Font::NOTE, &face.letter().to_string());
        let value = dice.die.value(face).to_string();
        let font =
            Font { size: if value.len() <= 2 { 20 } else { 14 }, ..Font::HEADING.aligned(Align::Centre) };
        canvas.text((x + cell / 2, y + cell / 2 + 10), font, &value);
    }
}

/// `origin` is the far corner on the table, which is hidden.
fn stack(canvas: &mut Canvas, origin: Point, dice: &Dice) {
    let drawn = dice.drawn();
    let project = |[x, y, z]: [usize; 3]| {
        let [x, y, z] = [x, y, z].map(|at| at as i32);
        (origin.0 + (x - y) * ACROSS, origin.1 + (x + y) * DOWN - z * UP)
    };
    // Each side in view is the far end of one axis, and is spanned by the other two.
    for (axis, [u, v], shade) in [(2, [0, 1], 0), (1, [0, 2], 6), (0, [1, 2], 14)] {
        let corner = |along_u, along_v| {
            let mut at = [drawn[axis].len(); 3];
            (at[u], at[v]) = (along_u, along_v);
            project(at)
        };
        let square = |i, j, (m, n)| [corner(i, j), corner(i + m, j), corner(i + m, j + n), corner(i, j + n)];
        for (i, &along_u) in drawn[u].iter().enumerate() {
            for (j, &along_v) in drawn[v].iter().enumerate() {
                // Dice that are left out are all like the second one.
                let mut die = [dice.stack.sides()[axis] - 1; 3];
                (die[u], die[v]) = (along_u.unwrap_or(1), along_v.unwrap_or(1));
                let faces = dice.faces_shown(die[0], die[1], die[2]);
                tile(canvas, square(i, j, (1, 1)), faces, along_u.and(along_v).is_none());
            }
        }
        let whole = square(0, 0, (drawn[u].len(), drawn[v].len()));
        let paint = format!(
            r#"fill="{INK}" fill-opacity=".{shade:02}" stroke="{INK}" stroke-width="1.5" stroke-linejoin="round""#
        );
        canvas.polygon(&whole, &paint);
    }
}

fn tile(canvas: &mut Canvas, corners: [Point; 4], faces: usize, left_out: bool) {
    let (opacity, label) =
        if left_out { (r#" fill-opacity=".4""#, "…".to_owned()) } else { ("", faces.to_string()) };
    canvas.polygon(
        &corners,
        &format!(r#"fill="{}"{opacity} stroke="{FAINT_INK}" stroke-width=".7""#, FILLS[faces]),
    );
    let centre = ((corners[0].0 + corners[2].0) / 2, (corners[0].1 + corners[2].1) / 2 + 5);
    canvas.text(centre, Font { size: 13, ..Font::BODY.aligned(Align::Centre) }, &label);
}

fn table(canvas: &mut Canvas, dice: &Dice) {
    let mut rows = vec![(Font::NOTE, None, words::headings())];
    rows.extend(dice.groups().map(|group| (Font::BODY, Some(group.faces().count()), words::cells(group))));
    rows.push((Font::HEADING, None, words::total(dice)));
    let widths: [i32; 6] = std::array::from_fn(|at| {
        rows.iter().map(|(font, _, cells)| font.width(&cells[at])).fold(0, i32::max)
    });
    const GAP: i32 = 24;

    let mut y = canvas.bottom() + 30;
    for (at, (font, faces, cells)) in rows.iter().enumerate() {
        if at == 1 || at == rows.len() - 1 {
            let width = widths.iter().sum::<i32>() + 5 * GAP;
            canvas.rectangle((0, y - 19), (width, 1), 0, &format!(r#"fill="{RULE}""#));
        }
        match faces {
            Some(faces) => swatch(canvas, y, *faces),
            None => canvas.text((0, y), *font, &cells[0]),
        }
        let mut x = widths[0] + GAP;
        for column in 1..6 {
            let align = words::ALIGNS[column];
            let anchor = if matches!(align, Align::Right) { x + widths[column] } else { x };
            canvas.text((anchor, y), font.aligned(align), &cells[column]);
            x += widths[column] + GAP;
        }
        y += 27;
    }
}

fn list(canvas: &mut Canvas, dice: &Dice) {
    for group in dice.groups() {
        let (y, [what, sum]) = (canvas.bottom() + 28, words::long_form(group));
        swatch(canvas, y, group.faces().count());
        canvas.text((38, y), Font::BODY, &what);
        canvas.text((38, y + 19), Font::NOTE, &sum);
    }
}

/// The key to one colour of the stack, at the left edge on this baseline.
fn swatch(canvas: &mut Canvas, y: i32, faces: usize) {
    canvas.rectangle(
        (0, y - 15),
        (28, 20),
        3,
        &format!(r#"fill="{}" stroke="{FAINT_INK}" stroke-width=".7""#, FILLS[faces]),
    );
    canvas.text((14, y), Font::BODY.aligned(Align::Centre), &faces.to_string());
}
