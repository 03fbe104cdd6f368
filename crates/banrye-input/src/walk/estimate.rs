//! What an expression may still come to, while some of its parts are not chosen.
//!
//! An estimate holds every value that a legal way of finishing the input could give, so a condition
//! estimated as false is doomed. `None` means that nothing is known.

use super::Walk;
use crate::math::{Num, Span};
use crate::model::{Aggregate, Element, Expr, Fold, Form, Kind, ListId, Op, ROOT, Step, VarId};

/// What an estimate may take as known.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    /// Open lists deeper than this are taken for items still to come.
    pub(crate) sight: usize,
    /// The variable being chosen.
    pub(crate) choosing: VarId,
    /// What it is supposed to be, if it is not in its column yet.
    pub(crate) supposed: Option<&'a Span>,
    /// Guess that each variable still to come is as near this as it can be. A guess proves nothing.
    pub(crate) level: Option<i64>,
    pub(crate) counters: bool,
    /// How many more bounds of bounds to follow before falling back on a variable's hull.
    pub(crate) depth: u8,
}

impl<'a> View<'a> {
    pub(crate) const UNSTARTED: Self =
        View { sight: usize::MAX, choosing: 0, supposed: None, level: None, counters: false, depth: 3 };

    pub(crate) fn supposing(var: VarId, span: &'a Span) -> Self {
        View { choosing: var, supposed: Some(span), ..Self::UNSTARTED }
    }

    pub(crate) fn at_level(self, level: i64) -> Self {
        View { level: Some(level), counters: true, ..self }
    }
}

impl Walk<'_> {
    #[inline]
    fn is_live(&self, list: ListId, view: View<'_>) -> bool {
        self.is_open(list) && self.model.lists[list].depth <= view.sight
    }

    pub(crate) fn estimate(&self, expr: &Expr, view: View<'_>) -> Option<Span> {
        let either = || Span::new(false, true);
        let truth = |expr| self.estimate(expr, view).unwrap_or_else(either);
        match expr {
            Expr::Const(value) => Some(Span::point(value.clone())),
            Expr::Var(var) => {
                let home = self.model.vars[*var].home;
                self.value_or_range(*var, self.is_live(home, view).then(|| self.current(home)), view)
            }
            Expr::Counter(counter) => view.counters.then(|| Span::point(self.counters[*counter].clone())),
            Expr::Position(list) if self.is_live(*list, view) => Some(Span::point(self.position(*list))),
            Expr::Position(list) => {
                let count = self.estimate(
                    &self.model.lists[*list].count,
                    View { depth: view.depth.checked_sub(1)?, ..view },
                )?;
                let positions = Span::new(Num::ZERO, &count.high - 1).natural();
                Some(if view.level.is_some() { Span::point(positions.middle()) } else { positions })
            }
            Expr::Not(inner) => Some(Span::point(true).minus(&truth(inner))),
            Expr::Prime(inner) => Some(match self.estimate(inner, view) {
                Some(span) if span.single().is_some() || span.high <= Num::ONE => {
                    let prime = self.is_prime(&span.high);
                    Span::new(prime && !self.may_be_undefined(inner, view), prime)
                }
                _ => either(),
            }),
            Expr::Binary(op @ (Op::And | Op::Or), left, right) => {
                op.apply_to_spans(&truth(left), &truth(right))
            }
            Expr::Binary(op, left, right) => {
                let result = || {
                    let (left, right) = (self.estimate(left, view)?, self.estimate(right, view)?);
                    self.stop.after(left.high.work())?;
                    op.apply_to_spans(&left, &right)
                };
                let undefined = || self.may_be_undefined(left, view) || self.may_be_undefined(right, view);
                match result() {
                    // A comparison with something undefined is false, however the spans compare.
                    Some(truth) if op.gives_truth() && !truth.low.is_zero() && undefined() => Some(either()),
                    result => result.or_else(|| op.gives_truth().then(either)),
                }
            }
            Expr::Translate(ranks, letter) => {
                let letters = self.estimate(letter, view)?;
                let ranks = ranks.get(letters.low.index()..=letters.high.index())?;
                Some(Span::new(*ranks.iter().min()?, *ranks.iter().max()?))
            }
            Expr::Element(element) => self.estimate_element(element, view),
            Expr::Aggregate(aggregate) => self.estimate_aggregate(aggregate, view),
        }
    }

    #[inline]
    fn value_or_range(&self, var: VarId, item: Option<usize>, view: View<'_>) -> Option<Span> {
        let column = &self.input.values[var];
        match (item.map(|item| column.get(item)), view.supposed) {
            (Some(Some(value)), _) => Some(Span::point(value.clone())),
            (Some(None), Some(supposed)) if var == view.choosing => Some(supposed.clone()),
            // Before the walk begins, a supposition is about the item that the expression is in.
            (None, Some(supposed))
                if var == view.choosing && view.sight == usize::MAX && !self.is_open(ROOT) =>
            {
                Some(supposed.clone())
            }
            _ => {
                let range = self.estimate_range(var, view)?;
                Some(view.level.map_or(range.clone(), |level| Span::point(range.clamp(&level.into()))))
            }
        }
    }

    /// Where a variable that is still to come may lie.
    pub(crate) fn estimate_range(&self, var: VarId, view: View<'_>) -> Option<Span> {
        let var = &self.model.vars[var];
        let Some(depth) = view.depth.checked_sub(1) else { return var.hull.clone() };
        let inner = View { depth, counters: view.level.is_some(), ..view };
        let low = self.estimate(&var.low, inner)?.low;
        // An empty range is another rule's business.
        let high = self.estimate(&var.high, inner)?.high.max(low.clone());
        Some(Span::new(low, high))
    }

    fn may_be_undefined(&self, expr: &Expr, view: View<'_>) -> bool {
        match expr {
            Expr::Element(element) => self.item_named(element, view).is_none(),
            Expr::Aggregate(aggregate) => {
                let Aggregate { scope, over, fold, .. } = **aggregate;
                let may_be_empty = || !self.is_live(scope, view) || self.items_in(scope, over).is_empty();
                let any_item = View { sight: view.sight.min(self.model.lists[scope].depth), ..view };
                (fold != Fold::Sum && may_be_empty()) || self.may_be_undefined(&aggregate.item, any_item)
            }
            Expr::Binary(op, left, right) if !op.gives_truth() => {
                self.may_be_undefined(left, view) || self.may_be_undefined(right, view)
            }
            Expr::Translate(_, letter) => self.may_be_undefined(letter, view),
            _ => false,
        }
    }

    /// The item that an element names, if that is certain and the item has begun.
    fn item_named(&self, element: &Element, view: View<'_>) -> Option<usize> {
        let position = |expr: &Expr| self.estimate(expr, view)?.single().cloned();
        self.is_live(element.scope, view)
            .then(|| self.locate(element, self.current(element.scope), position))?
    }

    fn estimate_element(&self, element: &Element, view: View<'_>) -> Option<Span> {
        let sight = view.sight.min(self.model.lists[element.scope].depth);
        self.value_or_range(element.var, self.item_named(element, view), View { sight, ..view })
    }

    /// How many items of `list` are still to begin within the current item of `scope`.
    pub(crate) fn upcoming(&self, scope: ListId, id: ListId, view: View<'_>) -> Option<Span> {
        if id == scope {
            return Some(Span::point(!self.is_live(scope, view)));
        }
        let list = &self.model.lists[id];
        let count = |view| Some(self.estimate(&list.count, View { counters: false, ..view })?.natural());
        let parents = self.upcoming(scope, list.parent, view)?;
        let sight = view.sight.min(self.model.lists[scope].depth);
        let later =
            if parents.high.is_zero() { parents } else { parents.times(&count(View { sight, ..view })?)? };
        if !self.is_live(list.parent, view) {
            return Some(later);
        }
        let begun = self.input.offsets[id].len() > self.input.total(list.parent);
        Some(later.plus(&if begun { Span::point(self.items_left(id)) } else { count(view)? }))
    }

    fn estimate_aggregate(&self, aggregate: &Aggregate, mut view: View<'_>) -> Option<Span> {
        let Aggregate { scope, over, fold, .. } = *aggregate;
        let live = self.is_live(scope, view);
        if !aggregate.running {
            let chosen = view.choosing >= aggregate.last_var + usize::from(view.supposed.is_some());
            let unknown = |part: &Expr| match part {
                Expr::Var(var) => !self.is_chosen(*var),
                part => matches!(part, Expr::Counter(_) | Expr::Element(_) | Expr::Position(_)),
            };
            if !live || !chosen || view.sight != usize::MAX || aggregate.item.any(unknown) {
                return None;
            }
            return self.fold(aggregate, self.items_in(scope, over))?.map(Span::point);
        }
        let op = match fold {
            Fold::Sum => Op::Add,
            Fold::Min => Op::Min,
            Fold::Max => Op::Max,
        };
        let join = |so_far: Option<Span>, next: Span| {
            so_far.map_or(Some(next.clone()), |so_far| op.apply_to_spans(&so_far, &next))
        };
        let mut so_far = None;
        if live {
            view.sight = usize::MAX;
            let mut items = self.items_in(scope, over);
            // A list is open before its first item has begun.
            let parent = self.model.lists[over].parent;
            let is_in_item = self.is_open(over) && (over == scope || !self.items_in(parent, over).is_empty());
            items.end -= usize::from(is_in_item);
            so_far = self.fold(aggregate, items)?.map(Span::point);
            if is_in_item {
                so_far = Some(join(so_far, self.estimate(&aggregate.item, view)?)?);
            }
        }
        let upcoming = self.upcoming(scope, over, view)?;
        if upcoming.high.is_zero() {
            return so_far.or((fold == Fold::Sum).then(|| Span::point(Num::ZERO)));
        }
        let item = self.estimate(
            &aggregate.item,
            View { sight: view.sight.min(self.model.lists[scope].depth), ..view },
        )?;
        match (fold, so_far) {
            (Fold::Sum, so_far) => join(so_far, upcoming.times(&item)?),
            (_, Some(so_far)) if upcoming.low.is_zero() => {
                let joined = op.apply_to_spans(&so_far, &item)?;
                Some(Span::new(joined.low.min(so_far.low), joined.high.max(so_far.high)))
            }
            (_, so_far) => join(so_far, item),
        }
    }

    /// Whether a variable's value is there to be read: its list has finished, or its item has it.
    fn is_chosen(&self, var: VarId) -> bool {
        let home = self.model.vars[var].home;
        let outermost = self.model.between(ROOT, home).take_while(|&list| !self.is_open(list)).last();
        match outermost {
            Some(list) => self.input.offsets[list].len() > self.input.total(self.model.lists[list].parent),
            None => self.input.values[var].len() == self.input.total(home),
        }
    }

    /// About how many values these steps will show, none of which has begun.
    pub(crate) fn cost(&self, steps: &[Step], view: View<'_>) -> usize {
        let cost = |step: &Step| match step {
            Step::Value(var) => match &self.model.vars[*var].kind {
                Kind::Tag(lists) => {
                    let costs = lists.iter().map(|&list| self.cost(&self.model.lists[list].body, view));
                    if view.level.is_some() { costs.max() } else { costs.min() }
                        .unwrap_or(0)
                        .saturating_add(1)
                }
                kind => kind.is_shown().into(),
            },
            Step::List(list) if self.model.lists[*list].form != Form::Alternative => {
                let list = &self.model.lists[*list];
                let count = self.estimate(&list.count, view).map_or(0, |count| count.low.index());
                count.saturating_mul(self.cost(&list.body, view).max(view.level.is_some().into()))
            }
            _ => 0,
        };
        steps.iter().map(cost).fold(0, usize::saturating_add)
    }
}
