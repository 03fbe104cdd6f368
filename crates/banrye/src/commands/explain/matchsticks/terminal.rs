//! Matchsticks in box-drawing characters.

use anstyle::{AnsiColor, Style};

use super::super::table::{Align, paragraph, side_by_side};
use super::super::{BOLD, DIM};
use super::shapes::{Figure, figures};
use super::{Matchsticks, words};

const WOOD: Style = AnsiColor::Yellow.on_default();
const HEAD: Style = AnsiColor::Red.on_default();

pub(super) fn text(problem: &Matchsticks) -> String {
    let mut text = format!("{BOLD}{}{BOLD:#}\n", words::headline(problem));
    text.extend(words::notes(problem).iter().map(|note| paragraph("", note)));
    for (extreme, number) in &problem.answers {
        text += &format!("\n{BOLD}{}{BOLD:#}\n", paragraph("", &words::title(*extreme, number)).trim_end());
        text += &side_by_side(&figures(problem, number).iter().map(figure).collect::<Vec<_>>(), 2);
        text += "\n";
        text.extend(words::why_best(problem, *extreme, number).iter().map(|step| paragraph("  - ", step)));
    }
    text
}

fn figure(figure: &Figure) -> Vec<String> {
    let (head, post) = (format!("{HEAD}●{HEAD:#}"), format!("{WOOD}┃{WOOD:#}"));
    // A 1 has only the right side, and takes no more room than that.
    let narrow = figure.shape.bars == [false; 3];
    let bar = |on| if on { format!(" {WOOD}━━━{WOOD:#}{head}") } else { String::new() };
    let pair = |[left, right]: [bool; 2], part: &str| {
        let side = |on| if on { part } else { " " };
        if narrow { format!(" {part} ") } else { format!("{}    {}", side(left), side(right)) }
    };
    let ([top, middle, bottom], [upper, lower]) = (figure.shape.bars, figure.shape.posts);
    let mut lines = vec![
        bar(top),
        pair(upper, &head),
        pair(upper, &post),
        bar(middle),
        pair(lower, &head),
        pair(lower, &post),
        bar(bottom),
    ];
    let width = if narrow { 3 } else { 6 };
    if let Some(times) = &figure.times {
        lines[3] = format!("{} {times}", Align::Left.pad(&lines[3], width));
    }
    lines.push(Align::Centre.pad(&format!("{DIM}{}{DIM:#}", figure.caption), width));
    lines
}
