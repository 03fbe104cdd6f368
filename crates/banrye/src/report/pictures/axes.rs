//! Numbers against an axis: bars, intervals on a line, and points on a plane.

use std::collections::BTreeMap;

use maud::html;

use super::{Drawing, Scale, label, label_width, line};

const WIDTH: f64 = 460.0;
const MAX_BARS: usize = 150;
const MAX_INTERVALS: usize = 24;
const MAX_POINTS: usize = 300;
/// With more points than this, their coordinates would hide them.
const MAX_NAMED_POINTS: usize = 8;

fn number(text: &str) -> f64 {
    text.parse().unwrap_or_default()
}

pub(super) fn bars(values: &[String]) -> Option<Drawing> {
    (values.len() <= MAX_BARS).then_some(())?;
    let (count, widest) =
        (values.len() as f64, values.iter().map(|value| label_width(value)).fold(22.0, f64::max) + 8.0);
    let (step, is_labelled) = (widest.min(WIDTH / count), widest * count <= WIDTH);
    let up = Scale::fitting(values.iter().map(|value| number(value)).chain([0.0]), [96.0, 20.0])?;
    let (ground, bottom) = (up.at(0.0), if up.values[0] < 0.0 { 124.0 } else { 108.0 });
    let body = html! {
        @for (at, value) in values.iter().enumerate() {
            @let (middle, top, is_negative) = ((at as f64 + 0.5) * step, up.at(number(value)), value.starts_with('-'));
            rect.bar.negative[is_negative] x=((middle - step * 0.4).floor()) y=(top.min(ground).round())
                width=((step * 0.8).round()) height=((top - ground).abs().round().max(1.0)) rx="2" {
                title { (at + 1) ": " (value) }
            }
            @if is_labelled {
                (label("", [middle, if is_negative { top + 10.0 } else { top - 9.0 }], value))
                (label("faint", [middle, bottom], &(at + 1).to_string()))
            }
        }
        (line("axis", [0.0, ground], [step * count, ground]))
    };
    Some(Drawing { size: [step * count, bottom + 10.0], body })
}

pub(super) fn intervals(pairs: &[[String; 2]]) -> Option<Drawing> {
    const ROW: f64 = 22.0;
    (pairs.len() <= MAX_INTERVALS).then_some(())?;
    let ends = || pairs.iter().flatten();
    let margin = ends().map(|end| label_width(end)).fold(0.0, f64::max) + 12.0;
    let (width, floor) = (2.0 * margin + 260.0, (pairs.len() as f64 + 0.3) * ROW);
    let across = Scale::fitting(ends().map(|end| number(end)), [margin, width - margin])?;
    let body = html! {
        @for x in ends().map(|end| across.at(number(end))) { (line("rule", [x, 2.0], [x, floor + 4.0])) }
        (line("axis", [0.0, floor], [width, floor]))
        @for (at, [start, end]) in pairs.iter().enumerate() {
            @let (y, left, right) = ((at as f64 + 0.5) * ROW, across.at(number(start)), across.at(number(end)));
            (line("interval", [left, y], [right, y]))
            (label("end", [left - 8.0, y], start))
            (label("start", [right + 8.0, y], end))
        }
    };
    Some(Drawing { size: [width, floor + 6.0], body })
}

pub(super) fn points(pairs: &[[String; 2]]) -> Option<Drawing> {
    const SIDE: f64 = 200.0;
    const MARGIN: f64 = 26.0;
    (pairs.len() <= MAX_POINTS).then_some(())?;
    let mut copies = BTreeMap::<_, usize>::new();
    pairs.iter().for_each(|pair| *copies.entry(pair).or_default() += 1);
    let name = |[x, y]: &[String; 2], count: usize| match count {
        1 => format!("({x}, {y})"),
        _ => format!("({x}, {y}) ×{count}"),
    };
    // Both axes share one unit, so that distances and angles are true.
    let own = |axis: usize| Scale::fitting(pairs.iter().map(|pair| number(&pair[axis])), [0.0, 1.0]);
    let ranges = [own(0)?.values, own(1)?.values];
    let reach = ranges.iter().map(|[low, high]| (high - low) / 2.0).fold(1.0, f64::max);
    let around = |[low, high]: [f64; 2]| [low.midpoint(high) - reach, low.midpoint(high) + reach];
    let (left, size) = (MARGIN * 2.0, [SIDE + MARGIN * 4.0, SIDE + MARGIN * 2.0]);
    let across = Scale::fitting(around(ranges[0]), [left, left + SIDE])?;
    let up = Scale::fitting(around(ranges[1]), [MARGIN + SIDE, MARGIN])?;
    let [x, y] = [across.at(0.0), up.at(0.0)];
    let body = html! {
        rect.frame x="1" y="1" width=(size[0] - 2.0) height=(size[1] - 2.0) rx="6" {}
        @if (0.0..size[0]).contains(&x) { (line("axis", [x, 1.0], [x, size[1] - 1.0])) }
        @if (0.0..size[1]).contains(&y) { (line("axis", [1.0, y], [size[0] - 1.0, y])) }
        @for (&pair, &count) in &copies {
            @let (x, y, name) = (across.at(number(&pair[0])), up.at(number(&pair[1])), name(pair, count));
            circle.dot cx=(x.round()) cy=(y.round()) r="4" { title { (name) } }
            @if copies.len() <= MAX_NAMED_POINTS && name.len() <= 12 { (label("", [x, y - 13.0], &name)) }
        }
    };
    Some(Drawing { size, body })
}
