//! A sheet to draw on, which grows to fit what is drawn.

use std::fmt::Arguments;

use super::table::{Align, wrap};

pub(super) const INK: &str = "#1f2937";
pub(super) const FAINT_INK: &str = "#5b6472";
pub(super) const RULE: &str = "#d6d3cb";
/// The sheet has a colour of its own, so that it reads the same on a light page and a dark one.
const PAPER: &str = "#faf8f3";
const MARGIN: i32 = 24;

pub(super) type Point = (i32, i32);

#[derive(Clone, Copy)]
pub(super) struct Font {
    pub(super) size: i32,
    pub(super) bold: bool,
    pub(super) colour: &'static str,
    pub(super) align: Align,
}

impl Font {
    pub(super) const TITLE: Self = Self { size: 20, bold: true, ..Self::BODY };
    pub(super) const HEADING: Self = Self { bold: true, ..Self::BODY };
    pub(super) const BODY: Self = Self { size: 14, bold: false, colour: INK, align: Align::Left };
    pub(super) const NOTE: Self = Self { size: 13, colour: FAINT_INK, ..Self::BODY };

    pub(super) const fn aligned(self, align: Align) -> Self {
        Self { align, ..self }
    }

    /// A guess at the width of `text` in the widest common sans-serif: the viewer chooses the font.
    pub(super) fn width(self, text: &str) -> i32 {
        let hundredths = |c: char| match c {
            ' ' | ',' | '.' | ':' | 'i' | 'l' | 'j' => 33,
            'f' | 'r' | 't' => 42,
            '+' | '=' | '×' | 'm' | 'w' => 86,
            _ if c.is_ascii() => 64,
            _ => 100,
        };
        text.chars().map(hundredths).sum::<i32>() * self.size / if self.bold { 89 } else { 100 }
    }
}

#[derive(Default)]
pub(super) struct Canvas {
    body: String,
    right: i32,
    bottom: i32,
}

impl Canvas {
    /// The lowest point drawn so far.
    pub(super) fn bottom(&self) -> i32 {
        self.bottom
    }

    /// `y` is the baseline.
    pub(super) fn text(&mut self, (x, y): Point, font: Font, text: &str) {
        if text.is_empty() {
            return;
        }
        let Font { size, colour, .. } = font;
        let weight = if font.bold { r#" font-weight="bold""# } else { "" };
        let (anchor, reach) = match font.align {
            Align::Left => ("", font.width(text)),
            Align::Centre => (r#" text-anchor="middle""#, font.width(text) / 2),
            Align::Right => (r#" text-anchor="end""#, 0),
        };
        let text = escape(text);
        self.add(
            (x + reach, y + size / 4),
            format_args!(
                r#"<text x="{x}" y="{y}" font-size="{size}" fill="{colour}"{weight}{anchor}>{text}</text>"#
            ),
        );
    }

    /// Wrapped text at the left edge, `gap` below everything else.
    pub(super) fn paragraph(&mut self, gap: i32, font: Font, text: &str) {
        let mut y = self.bottom + gap + font.size;
        for line in wrap(text, 1100 / font.size as usize) {
            self.text((0, y), font, &line);
            y += font.size * 7 / 5;
        }
    }

    /// `paint` holds further attributes, here and below.
    pub(super) fn rectangle(&mut self, (x, y): Point, (width, height): Point, radius: i32, paint: &str) {
        self.add(
            (x + width, y + height),
            format_args!(
                r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" rx="{radius}" {paint}/>"#
            ),
        );
    }

    pub(super) fn polygon(&mut self, corners: &[Point], paint: &str) {
        let reach = corners.iter().fold((0, 0), |(right, bottom), &(x, y)| (right.max(x), bottom.max(y)));
        let points = corners.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ");
        self.add(reach, format_args!(r#"<polygon points="{points}" {paint}/>"#));
    }

    fn add(&mut self, (right, bottom): Point, element: Arguments<'_>) {
        self.body += &format!("{element}\n");
        self.right = self.right.max(right);
        self.bottom = self.bottom.max(bottom);
    }

    /// The whole document. `description` is what a screen reader says.
    pub(super) fn finish(self, description: &str) -> String {
        let (width, height) = (self.right + 2 * MARGIN, self.bottom + 2 * MARGIN);
        let (inner_width, inner_height) = (width - 2, height - 2);
        let (description, body) = (escape(description), self.body);
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" role="img">
<title>{description}</title>
<rect x="1" y="1" width="{inner_width}" height="{inner_height}" rx="12" fill="{PAPER}" stroke="{RULE}"/>
<g transform="translate({MARGIN} {MARGIN})" font-family="Helvetica, Arial, 'Noto Sans KR', 'Malgun Gothic', sans-serif">
{body}</g>
</svg>
"#
        )
    }
}

fn escape(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
