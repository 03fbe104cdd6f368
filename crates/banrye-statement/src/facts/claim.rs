//! One thing that a sentence promises about the input.

use crate::formula::{Expr, VarId};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Fact {
    pub(crate) sentence: usize,
    pub(crate) claim: Claim,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Claim {
    /// A condition. A comparison in it has `<`, `<=`, `==` or `!=`.
    Holds(Expr, Scope),
    /// The values that a variable may take, or each of its letters: constants, texts and runs.
    Members(VarId, Vec<Expr>),
    /// The letters of a string, as the inside of a class.
    Letters(VarId, String),
    /// The most digits after the point.
    Places(VarId, usize),
    /// The ends of the edges, and one word of what they form.
    Graph([Expr; 2], &'static str),
    SearchTree(VarId),
    /// A kind of query, by its row, that occurs at least once.
    Required(usize),
}

/// How much of the input a list in a condition takes in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Scope {
    Row,
    Case,
    Input,
}

/// An end of a range.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Side {
    Low,
    High,
}

impl Claim {
    /// A comparison, turned so that its smaller side is on the left.
    pub(crate) fn comparison(left: Expr, operator: &'static str, right: Expr) -> Expr {
        match operator {
            ">" => right.binary("<", left),
            ">=" => right.binary("<=", left),
            _ => left.binary(operator, right),
        }
    }

    /// What bounds a value or a length on one side, and whether it is strict.
    pub(crate) fn bound(&self, slot: &Expr, side: Side) -> Option<(Expr, bool)> {
        let Self::Holds(Expr::Binary(left, operator @ ("<" | "<=" | "=="), right), _) = self else {
            return None;
        };
        let (own, other) = if side == Side::High { (left, right) } else { (right, left) };
        let is_magnitude =
            matches!(&**left, Expr::Call("abs", inside) if inside[0] == *slot) && *operator != "==";
        let bound = match () {
            () if is_magnitude && side == Side::Low => Expr::Negative(right.clone()),
            () if is_magnitude => (**right).clone(),
            () if **own == *slot => (**other).clone(),
            () if **other == *slot && *operator == "==" => (**own).clone(),
            () => return None,
        };
        (!bound.all().contains(&slot) && !matches!(bound, Expr::Text(_))).then_some((bound, *operator == "<"))
    }
}
