//! The die and the layers of the stack in box-drawing characters.

use anstyle::{AnsiColor, Style};
use banrye_solvers::dice::Face;
use banrye_text::{grouped, tr};

use super::super::table::{Align, paragraph, side_by_side, table};
use super::super::{BOLD, DIM};
use super::{Dice, NET, words};

pub(super) fn text(dice: &Dice) -> String {
    let height = dice.stack.sides()[2];
    let mut layers = vec![layer(dice, height - 1, tr!("top layer", "맨 위층"))];
    match height - 1 {
        0 => {}
        1 => layers.push(layer(dice, 0, tr!("the layer below", "아래층"))),
        below => {
            let below = grouped(below);
            layers.push(layer(dice, 0, tr!("each of the {below} layers below", "그 아래 {below}개 층 각각")));
        }
    }
    [
        format!("{BOLD}{}{BOLD:#}\n", words::headline(dice)),
        paragraph("", &words::die_title()) + &side_by_side(&[net(dice)], 0),
        paragraph("", &words::stack_title(dice)) + &side_by_side(&layers, 4),
        positions(dice),
        paragraph("", &words::why_least(dice)),
    ]
    .join("\n")
}

fn net(dice: &Dice) -> Vec<String> {
    let label = |face: Face| format!("{} {BOLD}{}{BOLD:#}", face.letter(), dice.die.value(face));
    let width =
        Face::ALL.map(|face| dice.die.value(face).to_string().len()).into_iter().fold(0, usize::max) + 4;
    let row = |row| {
        let faces = NET.iter().filter(|place| place.2 == row);
        faces.map(|&(face, ..)| format!("│{}", Align::Centre.pad(&label(face), width))).collect::<String>()
            + "│"
    };
    let (line, indent) = ("─".repeat(width), " ".repeat(width + 1));
    vec![
        format!("{indent}┌{line}┐"),
        format!("{indent}{}", row(0)),
        format!("┌{line}┼{line}┼{line}┬{line}┐"),
        row(1),
        format!("└{line}┼{line}┼{line}┴{line}┘"),
        format!("{indent}{}", row(2)),
        format!("{indent}└{line}┘"),
    ]
}

/// One layer, from above.
fn layer(dice: &Dice, z: u64, caption: String) -> Vec<String> {
    let [columns, rows, _] = dice.drawn();
    let cell = |x, y| match (x, y) {
        (Some(x), Some(y)) => marked(dice.faces_shown(x, y, z)),
        (None, Some(_)) => "…".to_owned(),
        (Some(_), None) => ":".to_owned(),
        (None, None) => " ".to_owned(),
    };
    let line = "─".repeat(3 * columns.len());
    let mut lines = vec![format!("┌{line}┐")];
    for &y in &rows {
        lines.push(format!("│{}│", columns.iter().map(|&x| format!(" {} ", cell(x, y))).collect::<String>()));
    }
    lines.extend([format!("└{line}┘"), format!("{DIM}{caption}{DIM:#}")]);
    lines
}

fn positions(dice: &Dice) -> String {
    if !words::fits_table(dice) {
        let entry = |[what, sum]: [String; 2]| paragraph("  ", &what) + &paragraph("    ", &sum);
        return dice.groups().map(words::long_form).map(entry).collect();
    }
    let mut rows = vec![words::headings().map(|heading| format!("{DIM}{heading}{DIM:#}"))];
    for group in dice.groups() {
        let mut cells = words::cells(group);
        cells[0] = marked(group.faces().count());
        rows.push(cells);
    }
    rows.push(words::total(dice).map(|cell| format!("{BOLD}{cell}{BOLD:#}")));
    table(words::ALIGNS, &rows)
}

fn marked(faces: usize) -> String {
    let style: Style = match faces {
        0 => DIM,
        1 => AnsiColor::Cyan.on_default(),
        2 => AnsiColor::Yellow.on_default(),
        3 => AnsiColor::Red.on_default(),
        4 => AnsiColor::Magenta.on_default(),
        _ => AnsiColor::Green.on_default(),
    };
    format!("{style}{faces}{style:#}")
}
