//! The `where` of each fact that no range says, and the place at which all its values are known.

use super::bounds::Bounds;
use super::expression::text;
use super::field::is_text;
use crate::facts::{Claim, Scope};
use crate::formula::{Expr, VarId};
use crate::layout::{Items, Kind, Layout, Role};

/// A graph's words, in the order that our language takes them.
const GRAPH_WORDS: [&str; 4] = ["simple", "connected", "directed", "acyclic"];

pub(super) struct Condition {
    pub(super) text: String,
    /// It follows this row, inside so many of the row's blocks.
    pub(super) row: usize,
    pub(super) depth: usize,
    pub(super) sentences: Vec<usize>,
    pub(super) uses_index: bool,
}

pub(super) fn conditions(bounds: &Bounds) -> Vec<Condition> {
    let mut all: Vec<Condition> = Vec::new();
    for fact in bounds.facts {
        let (condition, scope) = match &fact.claim {
            Claim::Holds(condition, scope) if !is_said(bounds, &fact.claim, condition) => {
                (condition.clone(), *scope)
            }
            Claim::Graph(ends, _) => (graph(bounds, ends), Scope::Case),
            _ => continue,
        };
        let Some(new) = place(bounds.layout, condition, scope, fact.sentence) else { continue };
        match all.iter_mut().find(|old| (&old.text, old.row, old.depth) == (&new.text, new.row, new.depth)) {
            Some(old) => old.sentences.push(fact.sentence),
            None => all.push(new),
        }
    }
    all
}

/// Whether the declarations say it already.
fn is_said(bounds: &Bounds, claim: &Claim, condition: &Expr) -> bool {
    let layout = bounds.layout;
    let is_fixed_length =
        |part: &Expr| matches!(part, Expr::Length(var) if layout.vars[*var].letters.is_some());
    match condition {
        Expr::Binary(zero, "<=", size)
            if zero.constant() == Some(0) && matches!(**size, Expr::Call("abs", _)) =>
        {
            true
        }
        Expr::Binary(_, "<", _)
            if condition.vars().iter().any(|var| layout.vars[*var].kind == Kind::Decimal) =>
        {
            false
        }
        Expr::Binary(left, "==", right) if is_fixed_length(left) => {
            left.var().and_then(|var| layout.vars[var].letters.as_ref()) == Some(right)
        }
        Expr::Binary(left, _, right) if is_fixed_length(left) || is_fixed_length(right) => false,
        Expr::Binary(left, "<" | "<=", right)
            if [left, right]
                .iter()
                .any(|side| matches!(***side, Expr::Value(var) if is_text(bounds, var))) =>
        {
            left.is_constant() || right.is_constant()
        }
        Expr::Is(list, words) if words == "is sorted" => {
            let strict = list.clone().is("is increasing");
            bounds.facts.iter().any(|fact| matches!(&fact.claim, Claim::Holds(other, _) if *other == strict))
        }
        Expr::Is(list, words) if words == "is distinct" => {
            bounds.facts.iter().any(|fact| match &fact.claim {
                Claim::SearchTree(var) => **list == Expr::Value(*var),
                Claim::Holds(Expr::Is(other, words), _) => {
                    other == list
                        && ["is a permutation", "is increasing", "is decreasing"].contains(&&**words)
                }
                _ => false,
            })
        }
        _ => {
            let is_listed = |var: &VarId| {
                bounds.facts.iter().any(|fact| matches!(fact.claim, Claim::Members(own, _) if own == *var))
            };
            bounds.absorbs(claim) && !condition.vars().iter().max().is_some_and(is_listed)
        }
    }
}

fn graph(bounds: &Bounds, ends: &[Expr; 2]) -> Expr {
    let has = |word: &&str| {
        bounds
            .facts
            .iter()
            .any(|fact| matches!(&fact.claim, Claim::Graph(own, said) if own == ends && said == word))
    };
    let words: Vec<_> = GRAPH_WORDS.into_iter().filter(has).collect();
    let article = if words.first() == Some(&"acyclic") { "an" } else { "a" };
    Expr::Tuple(ends.to_vec()).is(&if has(&"tree") {
        "is a tree".to_owned()
    } else {
        format!("is {article} {} graph", words.join(" "))
    })
}

/// The variables that a condition reads as whole lists, and those that it reads value by value.
fn reads(condition: &Expr, wholes: &mut Vec<VarId>, singles: &mut Vec<VarId>) {
    match condition {
        Expr::Is(subject, words)
            if !["is even", "is odd", "is prime"].contains(&&**words) && !words.starts_with("matches") =>
        {
            wholes.extend(subject.vars())
        }
        Expr::Call("any", inside) => {
            let vars = inside[0].vars();
            wholes.extend(vars.first());
            singles.extend(vars.last());
        }
        Expr::Call(name, arguments)
            if matches!(*name, "sum" | "count" | "len") || (arguments.len() == 1 && *name != "abs") =>
        {
            wholes.extend(condition.vars())
        }
        Expr::Item(var, places) => {
            wholes.push(*var);
            places.iter().for_each(|place| reads(place, wholes, singles));
        }
        Expr::Value(var) | Expr::Length(var) => singles.push(*var),
        _ => condition.parts().into_iter().for_each(|part| reads(part, wholes, singles)),
    }
}

fn place(layout: &Layout, condition: Expr, scope: Scope, sentence: usize) -> Option<Condition> {
    let (mut wholes, mut singles) = (Vec::new(), Vec::new());
    reads(&condition, &mut wholes, &mut singles);
    let after_whole = |var: &VarId| {
        let (own, blocks) = (&layout.vars[*var], layout.blocks_of(*var));
        let has_items = own.items != Items::One || matches!(own.kind, Kind::Text | Kind::Tree);
        let is_measured = condition.all().contains(&&Expr::Length(*var)) && own.items == Items::One;
        let depth = match scope {
            Scope::Row if has_items => blocks.len(),
            _ if scope == Scope::Input || (!layout.is_list(*var) && (!has_items || is_measured)) => 0,
            _ => blocks.len() - layout.row_blocks(*var).len(),
        };
        let last = blocks
            .get(depth)
            .and_then(|block| layout.rows.iter().rposition(|row| row.blocks.contains(block)));
        (last.unwrap_or(own.row), depth)
    };
    let at_single = |var: &VarId| (layout.vars[*var].row, layout.blocks_of(*var).len());
    let (row, depth) = wholes
        .iter()
        .map(after_whole)
        .chain(singles.iter().map(at_single))
        .max_by_key(|(row, depth)| (*row, std::cmp::Reverse(*depth)))?;
    let open = &layout.rows[row].blocks[..depth];
    let is_in_other_form = |var: &VarId| {
        layout.vars[*var].row != row
            && open.last().is_some_and(|block| {
                layout.blocks[*block].role == Role::Choice && layout.blocks_of(*var).contains(block)
            })
    };
    if singles.iter().any(is_in_other_form) {
        return None;
    }
    let is_many = |var: &VarId| {
        layout.vars[*var].items != Items::One
            || layout.vars[*var].kind == Kind::Tree && !condition.all().contains(&&Expr::Length(*var))
            || !open.starts_with(layout.blocks_of(*var))
    };
    let uses_index = condition.all().contains(&&Expr::Index);
    let whole = if singles.iter().any(is_many) { Expr::Call("all", vec![condition]) } else { condition };
    Some(Condition { text: text(&whole, layout), row, depth, sentences: vec![sentence], uses_index })
}
