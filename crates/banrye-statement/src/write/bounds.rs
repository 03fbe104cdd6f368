//! The range of each value and length, from the comparisons among the facts.
//!
//! A range may use only what the input has given before it. So in `1 ≤ K ≤ N ≤ 100` with N first, N takes its lower
//! bound through K. A comparison that a range says in full needs no `where`.

use crate::facts::{Claim, Fact, Side};
use crate::formula::{Expr, VarId, arithmetic};
use crate::layout::{Items, Layout, Role};

/// Bounds are followed through at most this many other values.
const LONGEST_CHAIN: usize = 4;

pub(super) struct Bounds<'a> {
    pub(super) layout: &'a Layout,
    pub(super) facts: &'a [Fact],
}

impl Bounds<'_> {
    /// Whether an expression has one value at the place where a variable is read.
    fn is_known_at(&self, bound: &Expr, var: VarId) -> bool {
        let layout = self.layout;
        let is_single = |other: VarId| {
            let is_row_mate = layout.vars[other].row == layout.vars[var].row;
            let is_in_choice = layout
                .blocks_of(other)
                .last()
                .is_some_and(|block| layout.blocks[*block].role == Role::Choice);
            // Two values of one row read better with one range and a `where`, and the ends of an edge need that.
            let is_twin = is_row_mate
                && !layout.row_blocks(var).is_empty()
                && *bound == Expr::Value(other)
                && !layout.is_count(other);
            other < var
                && layout.vars[other].items == Items::One
                && layout.blocks_of(var).starts_with(layout.blocks_of(other))
                && (is_row_mate || !is_in_choice)
                && !is_twin
        };
        bound.all().into_iter().all(|part| match part {
            Expr::Value(other) | Expr::Length(other) => is_single(*other),
            Expr::Index => layout.is_list(var) && layout.vars[var].items != Items::Free,
            Expr::Call(name, arguments) => arguments.len() > 1 && *name != "count",
            Expr::Item(..) | Expr::Is(..) | Expr::Tuple(_) => false,
            _ => true,
        })
    }

    /// Whether a fact is said in full by the range of some value or length.
    pub(super) fn absorbs(&self, claim: &Claim) -> bool {
        let Claim::Holds(condition, _) = claim else { return false };
        condition.all().into_iter().filter(|part| matches!(part, Expr::Value(_) | Expr::Length(_))).any(
            |slot| {
                let is_known = |side| {
                    claim
                        .bound(slot, side)
                        .is_some_and(|(bound, _)| slot.var().is_some_and(|var| self.is_known_at(&bound, var)))
                };
                is_known(Side::Low) || is_known(Side::High)
            },
        )
    }

    /// One end of a slot's range, and the sentences that give it.
    pub(super) fn end(&self, slot: &Expr, side: Side) -> Option<(Expr, Vec<usize>)> {
        let var = slot.var()?;
        let mut found = self.ends(slot, side, var, 0);
        if found.is_empty() && side == Side::High {
            found.extend(self.through_sum(slot, var));
        }
        if found.is_empty() && side == Side::Low {
            found.extend(self.positive_factor(slot));
        }
        // Of two ends, one is dropped if the other is never the looser.
        let is_within = |one: &Expr, other: &Expr| {
            let (inner, outer) = if side == Side::High { (one, other) } else { (other, one) };
            one == other
                || self
                    .extreme(inner, Side::High, 0)
                    .zip(self.extreme(outer, Side::Low, 0))
                    .is_some_and(|(inner, outer)| inner <= outer)
        };
        let mut kept: Vec<(Expr, usize)> = Vec::new();
        for (end, sentence) in found {
            if !kept.iter().any(|(own, _)| is_within(own, &end)) {
                kept.retain(|(own, _)| !is_within(&end, own));
                kept.push((end, sentence));
            }
        }
        let (mut ends, sentences): (Vec<_>, Vec<_>) = kept.into_iter().unzip();
        let end = if ends.len() > 1 {
            Expr::Call(if side == Side::High { "min" } else { "max" }, ends)
        } else {
            ends.pop()?
        };
        Some((end, sentences))
    }

    /// The ends that are known where `var` is read: the slot's own, and those of the values that bound it.
    fn ends(&self, slot: &Expr, side: Side, var: VarId, depth: usize) -> Vec<(Expr, usize)> {
        let mut ends = Vec::new();
        let is_whole =
            self.layout.vars[var].kind != crate::layout::Kind::Decimal || matches!(slot, Expr::Length(_));
        for fact in self.facts {
            let Some((bound, is_strict)) = fact.claim.bound(slot, side) else { continue };
            let step = i128::from(is_strict && is_whole) * if side == Side::High { -1 } else { 1 };
            if self.is_known_at(&bound, var) {
                ends.push((bound.plus(step), fact.sentence));
            } else if matches!(bound, Expr::Value(_) | Expr::Length(_))
                && depth < LONGEST_CHAIN
                && bound.var() != Some(var)
            {
                let is_twin = bound.var().is_some_and(|other| {
                    self.layout.vars[other].row == self.layout.vars[var].row && self.layout.is_list(var)
                });
                let further = self.ends(&bound, side, var, depth + 1);
                ends.extend(
                    further
                        .into_iter()
                        .map(|(end, _)| (end.plus(if is_twin { 0 } else { step }), fact.sentence)),
                );
            } else if depth == 0
                && !self.facts.iter().any(|other| {
                    other.claim.bound(slot, side).is_some_and(|(own, _)| self.is_known_at(&own, var))
                })
            {
                ends.extend(
                    self.extreme(&bound, side, 0).map(|end| (Expr::number(end + step), fact.sentence)),
                );
            }
        }
        ends
    }

    /// The lower end that `0 < 2k` gives to `k`.
    fn positive_factor(&self, slot: &Expr) -> Option<(Expr, usize)> {
        self.facts.iter().find_map(|fact| match &fact.claim {
            Claim::Holds(Expr::Binary(zero, "<", product), _) if zero.constant() == Some(0) => {
                match &**product {
                    Expr::Binary(factor, "*", own) if factor.constant() > Some(0) && **own == *slot => {
                        Some((Expr::number(1), fact.sentence))
                    }
                    _ => None,
                }
            }
            _ => None,
        })
    }

    /// The bound that a slot has as a part of a bounded sum or product, as in `H × W ≤ 10^6`.
    fn through_sum(&self, slot: &Expr, var: VarId) -> Option<(Expr, usize)> {
        fn grows_with(whole: &Expr, slot: &Expr) -> bool {
            match whole {
                Expr::Binary(left, "+" | "*", right) => grows_with(left, slot) || grows_with(right, slot),
                Expr::Binary(left, "-", right) => right.is_constant() && grows_with(left, slot),
                Expr::Call("sum", inside) => grows_with(&inside[0], slot),
                _ => whole == slot,
            }
        }
        self.facts.iter().find_map(|fact| match &fact.claim {
            Claim::Holds(Expr::Binary(whole, "<" | "<=" | "==", top), _) if grows_with(whole, slot) => {
                let known = Some((**top).clone()).filter(|top| self.is_known_at(top, var));
                Some((known.or_else(|| self.extreme(top, Side::High, 0).map(Expr::number))?, fact.sentence))
            }
            _ => None,
        })
    }

    /// The least or the greatest value that an expression can have.
    pub(super) fn extreme(&self, expr: &Expr, side: Side, depth: usize) -> Option<i128> {
        let other = if side == Side::High { Side::Low } else { Side::High };
        let best = |values: &mut dyn Iterator<Item = i128>, side| {
            if side == Side::High { values.max() } else { values.min() }
        };
        let part = |part: &Expr, side| self.extreme(part, side, depth);
        match expr {
            _ if expr.is_constant() => expr.constant(),
            Expr::Value(_) | Expr::Length(_) if depth < LONGEST_CHAIN => {
                let bounds = self.facts.iter().filter_map(|fact| fact.claim.bound(expr, side));
                let step = if side == Side::High { -1 } else { 1 };
                best(
                    &mut bounds.filter_map(|(bound, is_strict)| {
                        self.extreme(&bound, side, depth + 1)?.checked_add(step * i128::from(is_strict))
                    }),
                    other,
                )
            }
            Expr::Negative(operand) => part(operand, other)?.checked_neg(),
            Expr::Binary(left, "+", right) => part(left, side)?.checked_add(part(right, side)?),
            Expr::Binary(left, "-", right) => part(left, side)?.checked_sub(part(right, other)?),
            Expr::Binary(left, operator, right) => {
                let ends = |operand| Some([part(operand, Side::Low)?, part(operand, Side::High)?]);
                let (lefts, rights) = (ends(left)?, ends(right)?);
                let corners =
                    lefts.iter().flat_map(|left| rights.map(|right| arithmetic(*left, operator, right)));
                best(&mut corners.collect::<Option<Vec<_>>>()?.into_iter(), side)
            }
            Expr::Call(name @ ("min" | "max"), arguments) if arguments.len() > 1 => {
                let values =
                    arguments.iter().map(|argument| part(argument, side)).collect::<Option<Vec<_>>>()?;
                best(&mut values.into_iter(), if *name == "max" { Side::High } else { Side::Low })
            }
            Expr::Call("sum", inside) => {
                let count = self.layout.count_of(*inside[0].vars().first()?)?;
                part(&inside[0].clone().binary("*", count), side)
            }
            _ => None,
        }
    }
}
