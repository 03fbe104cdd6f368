//! What an input's lists are, for whoever draws them: a grid, a graph, intervals, points or plain values.
//!
//! A stated property decides, such as `(u, v) is a tree`. Without one, the bounds and the names of the columns do.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::input::{Input, number_text};
use crate::model::{Expr, Form, Influence, Kind, ListId, Model, Op, Property, ROOT, Test, Tree, VarId};
use crate::tree::Shape;

/// A graph with more vertices has only those that an edge touches.
const MAX_LONE_VERTICES: i64 = 40;

/// One list of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Figure {
    /// The names of its columns in the description.
    pub names: Vec<String>,
    /// Its values, as the input writes them.
    pub content: Content,
}

/// The values of a [`Figure`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Content {
    /// Numbers in a row.
    Values(Vec<String>),
    /// Rows of numbers or letters.
    Grid(Vec<Vec<String>>),
    /// Each one's start and end.
    Intervals(Vec<[String; 2]>),
    /// Each one's coordinates.
    Points(Vec<[String; 2]>),
    /// A graph or a tree.
    Graph {
        /// The vertices' labels.
        vertices: Vec<String>,
        /// Each edge's ends, by their places among the vertices, and its weight if it has one.
        edges: Vec<([usize; 2], Option<String>)>,
        /// Whether an edge leads only from its first end to its second.
        is_directed: bool,
    },
    /// A binary tree.
    BinaryTree {
        /// The place of the root among the nodes.
        root: usize,
        /// Each node's value, and the places of its left and right children.
        nodes: Vec<(String, [Option<usize>; 2])>,
    },
}

/// One test case of an input.
struct Case<'a> {
    model: &'a Model,
    input: &'a Input,
    list: ListId,
    number: usize,
}

pub(crate) fn figures(model: &Model, input: &Input, number: usize) -> Vec<Figure> {
    let case = Case { model, input, list: model.cases.unwrap_or(ROOT), number };
    let lists = model.lists[case.list].children.iter().filter(|_| number < input.total(case.list));
    lists.flat_map(|&list| case.figures(list)).collect()
}

impl Case<'_> {
    fn items(&self, list: ListId) -> Range<usize> {
        self.input.inside(list, self.number..self.number + 1)
    }

    fn text(&self, var: VarId, item: usize) -> String {
        let value = &self.input.values[var][item];
        match &self.model.vars[var].kind {
            Kind::Symbol(alphabet) => alphabet.symbols()[value.index()].to_string(),
            Kind::Number { places, .. } => number_text(value, *places, 0),
            _ => number_text(value, 0, 0),
        }
    }

    fn column(&self, var: VarId) -> Vec<String> {
        self.items(self.model.vars[var].home).map(|item| self.text(var, item)).collect()
    }

    fn figure(&self, vars: &[VarId], content: Content) -> Figure {
        Figure { names: vars.iter().map(|&var| self.model.vars[var].name.clone()).collect(), content }
    }

    fn figures(&self, list: ListId) -> Vec<Figure> {
        let model = self.model;
        let is_number = |var: &VarId| matches!(model.vars[*var].kind, Kind::Number { .. });
        let numbers: Vec<VarId> = model.lists[list].vars.iter().copied().filter(is_number).collect();
        if let Some(tree) = model.trees.iter().find(|tree| model.vars[tree.values].home == list) {
            return Vec::from_iter(self.binary_tree(tree));
        }
        if let Some((ends, is_directed)) = self.stated_edges(list).or_else(|| self.parents(list, &numbers)) {
            let weight = numbers.iter().copied().find(|var| !ends.contains(var));
            // The two ends may be two lists, and then the second has the figure.
            let is_last = model.vars[ends[0].max(ends[1])].home == list;
            return Vec::from_iter(is_last.then(|| self.graph(ends, weight, is_directed)));
        }
        if self.items(list).is_empty() || !model.lists[list].children.is_empty() {
            return Vec::from_iter(self.grid(list));
        }
        if let [first, second, ref rest @ ..] = numbers[..]
            && rest.len() <= 1
            && let Some(figure) = self.pairs([first, second], rest.first().copied())
        {
            return vec![figure];
        }
        let values = |&var: &VarId| self.figure(&[var], Content::Values(self.column(var)));
        numbers.iter().filter(|_| self.items(list).len() > 1).map(values).collect()
    }

    fn binary_tree(&self, tree: &Tree) -> Option<Figure> {
        let shape = Shape::of(tree, self.input, self.items(self.model.vars[tree.values].home));
        let nodes = self.column(tree.values).into_iter().zip(shape.children).collect();
        Some(self.figure(&[tree.values], Content::BinaryTree { root: shape.root?, nodes }))
    }

    /// The two columns of a stated graph that has one of them in this list, and whether it is directed.
    fn stated_edges(&self, list: ListId) -> Option<([VarId; 2], bool)> {
        self.model.rules.iter().find_map(|rule| {
            let Test::Has(subject, Property::Graph(kind, ..)) = &rule.test else { return None };
            let ends = [subject.columns.first()?.var, subject.columns.get(1)?.var];
            let homes = ends.map(|var| self.model.vars[var].home);
            let is_plain = homes.iter().all(|&home| self.model.lists[home].parent == self.list);
            (is_plain && homes.contains(&list)).then_some((ends, kind.directed))
        })
    }

    /// The same for a list such as `P[i in 2..N] in 1..i-1`, which gives each vertex an earlier parent.
    fn parents(&self, list: ListId, numbers: &[VarId]) -> Option<([VarId; 2], bool)> {
        let (vars, parent) = (&self.model.vars, *numbers.first()?);
        let index = vars[parent].high.shifted_var().filter(|&var| vars[var].kind == Kind::Index)?;
        (vars[index].home == list && vars[parent].high.unshifted().1.is_negative())
            .then_some(([parent, index], false))
    }

    fn grid(&self, list: ListId) -> Option<Figure> {
        let (model, own) = (self.model, &self.model.lists[list]);
        let mut shown = own.within.clone().filter(|&var| model.vars[var].kind.is_shown());
        let (cell, None) = (shown.next()?, shown.next()) else { return None };
        let row = model.vars[cell].home;
        // Words of any length are a list of words, and no grid.
        let is_ragged = own.vars.iter().any(|&var| model.vars[var].kind == Kind::Length(row));
        let is_grid = own.children == [row] && !(is_ragged && model.lists[row].form == Form::Word);
        let cells =
            |item: usize| self.input.inside(row, item..item + 1).map(|at| self.text(cell, at)).collect();
        let rows = self.items(list);
        (is_grid && !rows.is_empty()).then(|| self.figure(&[cell], Content::Grid(rows.map(cells).collect())))
    }

    fn pairs(&self, ends @ [first, second]: [VarId; 2], weight: Option<VarId>) -> Option<Figure> {
        let (vars, values) = (&self.model.vars, &self.input.values);
        let [one, other] =
            ends.map(|var| vars[var].name.trim_end_matches(['_', 'i', '1', '2']).to_lowercase());
        let pairs = || self.column(first).into_iter().zip(self.column(second)).map(<[_; 2]>::from).collect();
        let bound = vars[second].high.shifted_var().filter(|&bound| vars[bound].home != vars[second].home);
        let can_be_edges = bound.is_some()
            && ends.iter().all(|&var| matches!(vars[var].kind, Kind::Number { places: 0, .. }));
        let rises = self.items(vars[first].home).all(|item| values[first][item] <= values[second][item]);
        let is_ordered = self.is_ordered(first, second);
        // Two ordered positions in a list are a range of it, but two that only name things are an edge.
        let is_range = is_ordered && bound.is_none_or(|bound| vars[bound].influence == Influence::Size);
        let content = match (&*one, &*other) {
            ("x", "y") => Content::Points(pairs()),
            ("l", "r") | ("s", "e") | ("start", "end") | ("left", "right") if rises => {
                Content::Intervals(pairs())
            }
            ("u", "v") | ("from", "to") if can_be_edges => {
                return Some(self.graph(ends, weight, one == "from"));
            }
            ("a", "b") if can_be_edges && !is_range => return Some(self.graph(ends, weight, false)),
            _ if is_ordered && rises => Content::Intervals(pairs()),
            _ => return None,
        };
        Some(self.figure(&ends, content))
    }

    /// Whether the description keeps one column at or below another.
    fn is_ordered(&self, lower: VarId, upper: VarId) -> bool {
        let compares = |part: &Expr| {
            matches!(part, Expr::Binary(Op::Less | Op::AtMost, left, right)
                if (left.shifted_var(), right.shifted_var()) == (Some(lower), Some(upper)))
        };
        self.model.vars[upper].low.vars().contains(&lower)
            || self
                .model
                .rules
                .iter()
                .any(|rule| matches!(&rule.test, Test::Holds(test) if test.any(compares)))
    }

    fn graph(&self, ends: [VarId; 2], weight: Option<VarId>, is_directed: bool) -> Figure {
        let [from, to] = ends.map(|var| -> Vec<i64> {
            self.items(self.model.vars[var].home)
                .map(|item| self.input.values[var][item].saturated())
                .collect()
        });
        let mut vertices: BTreeSet<i64> = from.iter().chain(&to).copied().collect();
        let columns = || ends.iter().map(|&var| &self.model.vars[var]);
        let lowest = columns().filter_map(|var| self.value(&var.low)).min();
        if let Some((lowest, highest)) = lowest.zip(columns().filter_map(|var| self.value(&var.high)).max()) {
            vertices.extend(
                (lowest..=highest).take_while(|_| highest.saturating_sub(lowest) < MAX_LONE_VERTICES),
            );
        }
        let (place, mut weights) = (
            |vertex: &i64| vertices.range(..vertex).count(),
            weight.into_iter().flat_map(|var| self.column(var)),
        );
        let edges =
            from.iter().zip(&to).map(|(from, to)| ([place(from), place(to)], weights.next())).collect();
        let vertices = vertices.iter().map(i64::to_string).collect();
        self.figure(&ends, Content::Graph { vertices, edges, is_directed })
    }

    /// A bound that is a constant, or one of the case's own numbers plus a constant.
    fn value(&self, bound: &Expr) -> Option<i64> {
        let of_var = || {
            let var = bound.shifted_var().filter(|&var| self.model.vars[var].home == self.list)?;
            Some(&self.input.values[var][self.number] + &bound.unshifted().1)
        };
        bound.constant().cloned().or_else(of_var).map(|value| value.saturated())
    }
}
