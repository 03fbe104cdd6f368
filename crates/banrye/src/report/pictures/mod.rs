//! Pictures of an input's lists, and of how the time grows, as SVG.
//!
//! They hold no colours, only classes, so that the style sheet gives them a light and a dark look. A list that is
//! too long to take in gets no picture.

mod axes;
mod cells;
mod graph;
mod growth;

use banrye_check::explanation::{Content, Figure};
use banrye_text::{clip, tr, visible};
use maud::{Markup, html};

pub(super) use self::growth::plot;

const MAX_PICTURES: usize = 4;
/// The width of a sign in a label.
const SIGN_WIDTH: f64 = 7.5;

/// The elements of a picture, and the width and the height that they take.
struct Drawing {
    size: [f64; 2],
    body: Markup,
}

pub(crate) fn all<'a>(figures: impl IntoIterator<Item = &'a Figure>) -> Markup {
    html! { .pictures { @for picture in figures.into_iter().filter_map(one).take(MAX_PICTURES) { (picture) } } }
}

fn one(Figure { names, content }: &Figure) -> Option<Markup> {
    let (class, kind, drawing) = match content {
        Content::Values(values) => ("bars", tr!("as bars", "막대그래프"), axes::bars(values)),
        Content::Grid(rows) => ("grid", tr!("as a grid", "격자"), cells::grid(rows)),
        Content::Intervals(pairs) => ("intervals", tr!("as intervals", "구간"), axes::intervals(pairs)),
        Content::Points(pairs) => ("points", tr!("as points", "좌표"), axes::points(pairs)),
        Content::Graph { vertices, edges, is_directed } => {
            let is_tree = graph::is_tree(vertices.len(), edges);
            (
                "graph",
                if is_tree { tr!("as a tree", "트리") } else { tr!("as a graph", "그래프") },
                graph::graph(vertices, edges, *is_directed),
            )
        }
        Content::BinaryTree { root, nodes } => {
            ("graph", tr!("as a tree", "트리"), graph::binary_tree(*root, nodes))
        }
    };
    let names = names.join(", ");
    Some(drawing?.captioned(class, &tr!("{names}, {kind}", "{names} ({kind})")))
}

impl Drawing {
    fn captioned(self, class: &str, caption: &str) -> Markup {
        let [width, height] = self.size.map(f64::ceil);
        html! {
            figure.picture.(class) {
                svg width=(width) height=(height) viewBox={ "0 0 " (width) " " (height) } role="img" aria-label=(caption) {
                    (self.body)
                }
                figcaption aria-hidden="true" { (caption) }
            }
        }
    }
}

/// A value as a label shows it.
fn short(value: &str) -> String {
    clip(&visible(value), 12).into_owned()
}

fn label_width(value: &str) -> f64 {
    banrye_text::width(&short(value)) as f64 * SIGN_WIDTH
}

/// A text whose middle is at this place. A `class` of `start` or `end` puts that side there instead.
fn label(class: &str, [x, y]: [f64; 2], value: &str) -> Markup {
    html! { text.(class) x=(x.round()) y=(y.round()) { (short(value)) } }
}

fn line(class: &str, [x1, y1]: [f64; 2], [x2, y2]: [f64; 2]) -> Markup {
    html! { line.(class) x1=(x1.round()) y1=(y1.round()) x2=(x2.round()) y2=(y2.round()) {} }
}

/// Maps numbers onto a stretch of the picture.
struct Scale {
    values: [f64; 2],
    places: [f64; 2],
}

impl Scale {
    /// `None` if there is no number, or one is too large for a float.
    fn fitting(values: impl IntoIterator<Item = f64>, places: [f64; 2]) -> Option<Self> {
        let widen = |[low, high]: [f64; 2], value: f64| [low.min(value), high.max(value)];
        let values = values.into_iter().fold([f64::INFINITY, f64::NEG_INFINITY], widen);
        (values[1] - values[0]).is_finite().then_some(Self { values, places })
    }

    fn at(&self, value: f64) -> f64 {
        let Self { values: [low, high], places: [start, end] } = *self;
        start + (end - start) * if high > low { (value - low) / (high - low) } else { 0.5 }
    }
}

#[cfg(test)]
mod tests {
    use banrye_input::{Description, Rng, Size};

    use super::*;

    #[test]
    fn any_input_is_drawn_within_its_picture() {
        let mut drawn = 0;
        for description in [
            "N in 1..30; A[N] in -10^400..10^400",
            "N in 1..30; A[N] in -0.50..0.50",
            "R C in 1..9; R lines: row is C chars of [<&가.]",
            "N in 1..9, M in 0..20; M lines: u v in 1..N, w in -10^18..10^18",
            "N in 1..50; N-1 lines: u v in 1..N; where (u, v) is a tree",
            "N in 1..9; N lines: -5 <= l <= r <= 10^9",
            "N in 1..9; N lines: x y in -3..3",
        ] {
            let description = Description::parse(description).unwrap();
            for seed in 0..40 {
                let input = description.generate(&mut Rng::new(seed, 0), Size::UpTo(60)).unwrap();
                let picture = all(&description.figures(&input, 0)).0;
                assert!(
                    !["NaN", "inf", "=\"-", "><<"].iter().any(|fault| picture.contains(fault)),
                    "{input}{picture}"
                );
                drawn += usize::from(picture.contains("<svg"));
            }
        }
        assert!(drawn > 200, "{drawn}");
    }
}
