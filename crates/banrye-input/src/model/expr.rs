//! Resolved expressions. Everything is an integer; a condition is 1 or 0.

use std::sync::Arc;

use super::{ListId, VarId};
use crate::math::{Num, Span};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    Const(Num),
    Var(VarId),
    Counter(usize),
    /// How many items of the list come before the current one.
    Position(ListId),
    Not(Box<Expr>),
    Prime(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    /// A letter's rank, turned into its rank in another class.
    Translate(Arc<[usize]>, Box<Expr>),
    Element(Box<Element>),
    Aggregate(Box<Aggregate>),
}

/// `row[i][j]`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Element {
    pub(crate) var: VarId,
    pub(crate) scope: ListId,
    /// The lists from the scope inwards, each with a position from 0.
    pub(crate) path: Vec<(ListId, Expr)>,
}

/// `item`, folded over all the items of `over` within the current item of `scope`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Aggregate {
    pub(crate) id: usize,
    pub(crate) fold: Fold,
    pub(crate) scope: ListId,
    pub(crate) over: ListId,
    pub(crate) item: Expr,
    /// A finished item's part never changes, so a running total can be kept.
    pub(crate) running: bool,
    /// The last variable that it needs.
    pub(crate) last_var: VarId,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fold {
    Sum,
    Min,
    Max,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Mod,
    Pow,
    Min,
    Max,
    Gcd,
    Equal,
    Less,
    AtMost,
    And,
    Or,
}

impl Fold {
    pub(crate) fn apply(self, so_far: Option<Num>, next: Num) -> Num {
        match (self, so_far) {
            (_, None) => next,
            (Fold::Sum, Some(sum)) => &sum + &next,
            (Fold::Min, Some(least)) => least.min(next),
            (Fold::Max, Some(most)) => most.max(next),
        }
    }
}

impl Op {
    pub(crate) fn gives_truth(self) -> bool {
        matches!(self, Op::Equal | Op::Less | Op::AtMost | Op::And | Op::Or)
    }

    /// `None` where it is undefined, as a division by zero is.
    #[inline]
    pub(crate) fn apply(self, a: &Num, b: &Num) -> Option<Num> {
        Some(match self {
            Op::Add => a + b,
            Op::Sub => a - b,
            Op::Mul => a.times(b)?,
            Op::Div => a.div_mod(b)?.0,
            Op::Mod => a.div_mod(b)?.1,
            Op::Pow => a.pow(b)?,
            Op::Min | Op::And => a.min(b).clone(),
            Op::Max | Op::Or => a.max(b).clone(),
            Op::Gcd => a.gcd(b),
            Op::Equal => (a == b).into(),
            Op::Less => (a < b).into(),
            Op::AtMost => (a <= b).into(),
        })
    }

    /// A span that holds the result for all operands within these spans, if one is known.
    pub(crate) fn apply_to_spans(self, a: &Span, b: &Span) -> Option<Span> {
        if let (Some(a), Some(b)) = (a.single(), b.single()) {
            return self.apply(a, b).map(Span::point);
        }
        let by_corners = || a.corners(b, |a, b| self.apply(a, b));
        Some(match self {
            Op::Add => a.plus(b),
            Op::Sub => a.minus(b),
            Op::Mul => by_corners()?,
            Op::Min | Op::And | Op::Max | Op::Or => {
                Span::new(self.apply(&a.low, &b.low)?, self.apply(&a.high, &b.high)?)
            }
            Op::Div if !b.contains(&Num::ZERO) => by_corners()?,
            Op::Pow if a.low >= Num::ONE || (b.single().is_some() && !a.low.is_negative()) => by_corners()?,
            Op::Pow if b.single().is_some() => {
                let ends = by_corners()?;
                if a.high.is_negative() { ends } else { Span::new(ends.low.min(Num::ZERO), ends.high) }
            }
            Op::Mod if b.low >= Num::ONE => {
                let (low, high) = (a.low.div_mod(&b.low)?, a.high.div_mod(&b.low)?);
                let one_period = b.single().is_some() && low.0 == high.0;
                if one_period { Span::new(low.1, high.1) } else { Span::new(Num::ZERO, &b.high - 1) }
            }
            Op::Div | Op::Pow | Op::Mod => return None,
            Op::Gcd => {
                let largest = |span: &Span| span.low.abs().max(span.high.abs());
                let zero = a.contains(&Num::ZERO) || b.contains(&Num::ZERO);
                let most = if zero { largest(a).max(largest(b)) } else { largest(a).min(largest(b)) };
                Span::new(!zero, most)
            }
            Op::Equal => Span::new(false, a.low <= b.high && b.low <= a.high),
            Op::Less => Span::new(a.high < b.low, a.low < b.high),
            Op::AtMost => Span::new(a.high <= b.low, a.low <= b.high),
        })
    }
}

impl Expr {
    pub(crate) fn number(value: impl Into<Num>) -> Expr {
        Expr::Const(value.into())
    }

    pub(crate) fn constant(&self) -> Option<&Num> {
        match self {
            Expr::Const(value) => Some(value),
            _ => None,
        }
    }

    /// `self op right`, worked out at once where that is plain.
    pub(crate) fn with(self, op: Op, right: Expr) -> Expr {
        match (op, self.constant(), right.constant()) {
            (_, Some(a), Some(b)) => {
                op.apply(a, b).map_or_else(|| Expr::Binary(op, self.into(), right.into()), Expr::Const)
            }
            (Op::Add, _, Some(Num::Small(0))) | (Op::Mul, _, Some(Num::Small(1))) => self,
            (Op::Sub, _, Some(amount)) => self.with(Op::Add, Expr::Const(-amount)),
            (Op::Add, _, Some(_)) => match self {
                Expr::Binary(Op::Add, base, earlier) if earlier.constant().is_some() => {
                    base.with(Op::Add, earlier.with(Op::Add, right))
                }
                base => Expr::Binary(op, base.into(), right.into()),
            },
            (Op::Add, Some(Num::Small(0)), _) | (Op::Mul, Some(Num::Small(1)), _) => right,
            (Op::Or, Some(Num::Small(1)), _) => self,
            (Op::Min | Op::Max, ..) if self.unshifted().0 == right.unshifted().0 => {
                if (self.unshifted().1 < right.unshifted().1) == (op == Op::Min) { self } else { right }
            }
            (Op::Equal | Op::Less | Op::AtMost, ..)
                if self.shifted_var().is_some_and(|var| right.shifted_var() == Some(var)) =>
            {
                Expr::Const(self.unshifted().1).with(op, Expr::Const(right.unshifted().1))
            }
            _ => Expr::Binary(op, self.into(), right.into()),
        }
    }

    pub(crate) fn plus(self, amount: i64) -> Expr {
        self.with(Op::Add, Expr::number(amount))
    }

    pub(crate) fn negated(self) -> Expr {
        match self {
            Expr::Not(inner) => *inner,
            other => Expr::Not(other.into()),
        }
    }

    /// Calls `visit` on this expression and on every one inside it.
    pub(crate) fn each<'a>(&'a self, visit: &mut impl FnMut(&'a Expr)) {
        visit(self);
        match self {
            Expr::Const(_) | Expr::Var(_) | Expr::Counter(_) | Expr::Position(_) => {}
            Expr::Not(inner) | Expr::Prime(inner) | Expr::Translate(_, inner) => inner.each(visit),
            Expr::Binary(_, left, right) => {
                left.each(visit);
                right.each(visit);
            }
            Expr::Element(element) => element.path.iter().for_each(|(_, position)| position.each(visit)),
            Expr::Aggregate(aggregate) => aggregate.item.each(visit),
        }
    }

    pub(crate) fn any(&self, wanted: impl Fn(&Expr) -> bool) -> bool {
        let mut found = false;
        self.each(&mut |part| found |= wanted(part));
        found
    }

    pub(crate) fn parts(&self) -> usize {
        let mut parts = 0;
        self.each(&mut |_| parts += 1);
        parts
    }

    /// The variables that it names, with repeats.
    pub(crate) fn vars(&self) -> Vec<VarId> {
        let mut vars = Vec::new();
        self.each(&mut |part| match part {
            Expr::Var(var) => vars.push(*var),
            Expr::Element(element) => vars.push(element.var),
            _ => {}
        });
        vars
    }

    pub(crate) fn has_condition(&self) -> bool {
        self.any(|part| {
            matches!(part, Expr::Not(_) | Expr::Prime(_))
                || matches!(part, Expr::Binary(op, ..) if op.gives_truth())
        })
    }

    pub(crate) fn has_counter(&self) -> bool {
        self.any(|part| matches!(part, Expr::Counter(_)))
    }

    /// The expression without the constant that is added to it, and that constant.
    pub(crate) fn unshifted(&self) -> (&Expr, Num) {
        match self {
            Expr::Binary(Op::Add, base, shift) => {
                shift.constant().map_or((self, Num::ZERO), |shift| (base, shift.clone()))
            }
            _ => (self, Num::ZERO),
        }
    }

    /// The variable, if this is one variable plus a constant.
    pub(crate) fn shifted_var(&self) -> Option<VarId> {
        match self.unshifted().0 {
            Expr::Var(var) => Some(*var),
            _ => None,
        }
    }
}
