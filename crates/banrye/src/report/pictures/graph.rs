//! Vertices and edges. A forest hangs from its lowest vertices, and any other graph stands in a circle.

use std::f64::consts::TAU;

use maud::{Markup, html};

use super::{Drawing, label, label_width};

const MAX_VERTICES: usize = 40;
const MAX_EDGES: usize = 80;
const RADIUS: f64 = 14.0;
const LEVEL: f64 = 52.0;
/// The room around the vertices, for loops and bent edges.
const MARGIN: f64 = 44.0;

type Place = [f64; 2];
type Edge = ([usize; 2], Option<String>);

pub(super) fn graph(vertices: &[String], edges: &[Edge], is_directed: bool) -> Option<Drawing> {
    ((1..=MAX_VERTICES).contains(&vertices.len()) && edges.len() <= MAX_EDGES).then_some(())?;
    let labels = vertices.iter().chain(edges.iter().flat_map(|(_, weight)| weight));
    let step = labels.map(|text| label_width(text) + 24.0).fold(46.0, f64::max);
    let (places, margin) = match forest(vertices.len(), edges) {
        Some(places) => {
            (places.iter().map(|[column, depth]| [column * step, depth * LEVEL]).collect(), RADIUS + 2.0)
        }
        None => (circle(vertices.len(), step), MARGIN),
    };
    Some(draw(vertices, places, margin, edges, is_directed))
}

/// Each node has a column of its own, in order, so that a lone child still leans left or right.
pub(super) fn binary_tree(root: usize, nodes: &[(String, [Option<usize>; 2])]) -> Option<Drawing> {
    fn walk(nodes: &[(String, [Option<usize>; 2])], node: usize, depth: f64, order: &mut Vec<(usize, f64)>) {
        let [left, right] = nodes[node].1;
        left.inspect(|&left| walk(nodes, left, depth + 1.0, order));
        order.push((node, depth));
        right.inspect(|&right| walk(nodes, right, depth + 1.0, order));
    }
    (nodes.len() <= MAX_VERTICES).then_some(())?;
    let values: Vec<String> = nodes.iter().map(|(value, _)| value.clone()).collect();
    let step = values.iter().map(|value| label_width(value) * 0.7).fold(26.0, f64::max);
    let (mut order, mut places) = (Vec::new(), vec![[0.0; 2]; nodes.len()]);
    walk(nodes, root, 0.0, &mut order);
    for (column, (node, depth)) in order.into_iter().enumerate() {
        places[node] = [column as f64 * step, depth * LEVEL];
    }
    let below = |(node, (_, children)): (usize, &(String, [Option<usize>; 2]))| {
        children.iter().flatten().map(|&child| ([node, child], None)).collect::<Vec<Edge>>()
    };
    Some(draw(
        &values,
        places,
        RADIUS + 2.0,
        &nodes.iter().enumerate().flat_map(below).collect::<Vec<_>>(),
        false,
    ))
}

pub(super) fn is_tree(count: usize, edges: &[Edge]) -> bool {
    edges.len() + 1 == count && count <= MAX_VERTICES && forest(count, edges).is_some()
}

/// Each vertex's column and depth. `None` if there is a cycle.
fn forest(count: usize, edges: &[Edge]) -> Option<Vec<Place>> {
    fn hang(vertex: usize, depth: f64, edges: &[Edge], places: &mut [Option<Place>], next_column: &mut f64) {
        let first = *next_column;
        places[vertex] = Some([first, depth]);
        for other in 0..places.len() {
            let joins = |(ends, _): &Edge| *ends == [vertex, other] || *ends == [other, vertex];
            if places[other].is_none() && edges.iter().any(joins) {
                hang(other, depth + 1.0, edges, places, next_column);
            }
        }
        *next_column = next_column.max(first + 1.0);
        places[vertex] = Some([first.midpoint(*next_column - 1.0), depth]);
    }
    let (mut places, mut next_column, mut trees) = (vec![None; count], 0.0, 0);
    while let Some(root) = places.iter().position(Option::is_none) {
        hang(root, 0.0, edges, &mut places, &mut next_column);
        trees += 1;
    }
    (edges.len() + trees == count).then(|| places.into_iter().flatten().collect())
}

fn circle(count: usize, step: f64) -> Vec<Place> {
    let radius = (count as f64 * step * 1.2 / TAU).max(step * 1.3);
    let place = |at: usize| {
        let (sine, cosine) = (at as f64 / count as f64 * TAU).sin_cos();
        [-radius * cosine, -radius * sine]
    };
    (0..count).map(place).collect()
}

fn draw(
    vertices: &[String],
    mut places: Vec<Place>,
    margin: f64,
    edges: &[Edge],
    is_directed: bool,
) -> Drawing {
    let half_width = |vertex: &String| (label_width(vertex) / 2.0 + 6.0).max(RADIUS);
    // An edge that is given again is bent further each time.
    let same = |a: &[usize; 2], [from, to]: [usize; 2]| *a == [from, to] || *a == [to, from];
    let earlier = |at: usize| edges[..at].iter().filter(|(other, _)| same(other, edges[at].0)).count() as f64;
    let margin = margin + (0..edges.len()).map(earlier).fold(0.0, f64::max) * 12.0;
    let margins = [vertices.iter().map(half_width).fold(RADIUS, f64::max) - RADIUS + margin, margin];
    let size = [0, 1].map(|axis| {
        let least = places.iter().map(|place| place[axis]).fold(f64::INFINITY, f64::min);
        places.iter_mut().for_each(|place| place[axis] += margins[axis] - least);
        places.iter().map(|place| place[axis]).fold(0.0, f64::max) + margins[axis]
    });
    let body = html! {
        @for (at, ([from, to], weight)) in edges.iter().enumerate() {
            @let side = if (from < to) == (earlier(at) % 2.0 == 0.0) { 1.0 } else { -1.0 };
            @let (shape, middle) = match from == to {
                true => self_loop(places[*from], earlier(at)),
                false => edge(places[*from], places[*to], side * (earlier(at) / 2.0).ceil() * 44.0, is_directed),
            };
            (shape)
            @if let Some(weight) = weight { (label("weight", middle, weight)) }
        }
        @for (vertex, &[x, y]) in vertices.iter().zip(&places) {
            rect.vertex x=((x - half_width(vertex)).round()) y=((y - RADIUS).round())
                width=((half_width(vertex) * 2.0).round()) height=(RADIUS * 2.0) rx=(RADIUS) {}
            (label("", [x, y], vertex))
        }
    };
    Drawing { size, body }
}

/// An edge that is bent sideways by about half of `bend`, and the place for its weight.
fn edge([x1, y1]: Place, [x2, y2]: Place, bend: f64, is_directed: bool) -> (Markup, Place) {
    let length = (x2 - x1).hypot(y2 - y1);
    let [cx, cy] = [x1.midpoint(x2) + (y1 - y2) / length * bend, y1.midpoint(y2) + (x2 - x1) / length * bend];
    // The weight stays off the middle, where the diagonals of a circle all cross.
    let along = |start: f64, control: f64, end: f64| 0.33 * start + 0.49 * control + 0.18 * end;
    let approach = (y2 - cy).atan2(x2 - cx);
    let back = |distance: f64, turn: f64| {
        format!(
            "{:.0},{:.0}",
            x2 - distance * (approach + turn).cos(),
            y2 - distance * (approach + turn).sin()
        )
    };
    let shape = html! {
        path.edge d=(format!("M{x1:.0},{y1:.0} Q{cx:.0},{cy:.0} {}", back(RADIUS, 0.0))) {}
        @if is_directed {
            polygon.arrow points=([back(RADIUS, 0.0), back(RADIUS + 10.0, 0.2), back(RADIUS + 10.0, -0.2)].join(" ")) {}
        }
    };
    (shape, [along(x1, cx, x2), along(y1, cy, y2)])
}

fn self_loop([x, y]: Place, earlier: f64) -> (Markup, Place) {
    let radius = 11.0 + earlier * 6.0;
    let shape = html! { circle.edge cx=(x.round()) cy=((y - 8.0 - radius).round()) r=(radius) {} };
    (shape, [x, y - 10.0 - radius * 2.0])
}
