//! Draws each value of a random input.

use super::budget::{lone_var, narrowed};
use super::palette::{Order, Palette, Spread};
use super::recipe::Layout;
use super::style::{Style, Values};
use crate::Rng;
use crate::math::{Num, Span};
use crate::model::{Form, Kind, ListId, Model, Property, ROOT, Role, RuleId, Step, Test, VarId};
use crate::walk::{Chooser, Lookahead, Walk};

/// The current item of a list.
#[derive(Clone, Copy, Default)]
pub(super) struct Item {
    /// How many values the input should have when the item ends, and when its list does.
    pub(super) end: usize,
    pub(super) list_end: usize,
    /// Dead ends in it, or in the rows around it.
    pub(super) trouble: usize,
    /// Changes whenever an item begins, even the same one again.
    pub(super) epoch: usize,
}

pub(super) struct Generator<'a> {
    pub(super) model: &'a Model,
    pub(super) rng: &'a mut Rng,
    pub(super) style: Style,
    pub(super) items: Vec<Item>,
    pub(super) layouts: Vec<Layout>,
    /// Dead ends of the whole input or of the current case.
    pub(super) restarts: usize,
    /// How many graphs were laid out in a way that the description did not allow.
    pub(super) misfit_graphs: usize,
    /// A dead end that only a new start of this list's item can mend.
    pub(super) abandoned: Option<ListId>,
    shared_palette: Palette,
    palettes: Vec<Option<Palette>>,
    lookahead: Lookahead,
    has_sorted: bool,
    effort: usize,
    deadline: Option<usize>,
}

impl<'a> Generator<'a> {
    /// With `sorts`, a sorted list is drawn in any order and then sorted; without, it is drawn in order.
    pub(super) fn new(model: &'a Model, rng: &'a mut Rng, style: Style, values: usize, sorts: bool) -> Self {
        let mut items = vec![Item::default(); model.lists.len()];
        items[ROOT].list_end = values;
        Self {
            model,
            rng,
            style,
            items,
            layouts: Vec::new(),
            restarts: 0,
            misfit_graphs: 0,
            abandoned: None,
            shared_palette: Palette::UNIFORM,
            palettes: vec![None; model.vars.len()],
            lookahead: if sorts { Lookahead::Unsorted } else { Lookahead::All },
            has_sorted: false,
            effort: values.max(model.least_size).saturating_mul(40).saturating_add(30_000),
            deadline: None,
        }
    }

    pub(super) fn has_sorted(&self) -> bool {
        self.has_sorted
    }

    pub(super) fn palette(&mut self, var: VarId) -> Palette {
        if self.palettes[var].is_none() {
            self.palettes[var] = Some(self.new_palette(var));
        }
        match (&self.palettes[var], self.items[self.model.vars[var].home].trouble) {
            (Some(palette), 0) => palette.clone(),
            (Some(palette), 1) => Palette { order: Order::Random, ..palette.clone() },
            (_, trouble) if trouble % 2 == 0 => Palette::UNIFORM,
            _ => Palette::random(self.rng),
        }
    }

    fn new_palette(&mut self, id: VarId) -> Palette {
        let var = &self.model.vars[id];
        let is_tag = matches!(var.kind, Kind::Tag(_));
        if !self.style.is_random() {
            // Operations that are all the same would leave the others untried.
            return if is_tag { Palette::UNIFORM } else { self.shared_palette.clone() };
        }
        let few = var.hull.as_ref().is_some_and(|hull| hull.len().index() <= 10);
        let names_things =
            var.high.shifted_var().is_some_and(|bound| self.model.vars[bound].role >= Role::Vertices);
        let alone = self.model.lists.len() == 1 + usize::from(self.model.cases.is_some());
        match self.rng.below(6) {
            0..4 if is_tag => Palette::UNIFORM,
            _ if few || names_things || !matches!(var.kind, Kind::Number { .. }) => {
                Palette::random_among_few(self.rng)
            }
            0..3 if alone => Palette { spread: Spread::Magnitudes, order: Order::Random },
            0..5 => self.shared_palette.clone(),
            _ => Palette::random(self.rng),
        }
    }

    /// A value from the variable's palette, whatever the rules say.
    pub(super) fn draw(&mut self, walk: &Walk<'_>, id: VarId, range: &Span) -> Num {
        let var = &self.model.vars[id];
        if !var.members.is_empty() {
            let (low, high) = self.rng.pick(&var.members);
            let member = walk
                .exact(low)
                .zip(walk.exact(high))
                .map(|(low, high)| Span::new(low.max(range.low.clone()), high.min(range.high.clone())));
            if let Some(member) = member.filter(|member| !member.is_empty()) {
                let palette = self.palette(id);
                return palette.draw(self.rng, &member, &palette.window(&member, 0));
            }
        }
        let palette = self.palette(id);
        let (column, position) = (&walk.input.values[id], walk.position(var.home));
        let count = position + 1 + walk.items_left(var.home);
        palette.draw_next(
            self.rng,
            range,
            &palette.window(range, 0),
            &column[column.len() - position..],
            count,
        )
    }

    /// A value that the rules allow: a lucky one, else one between the lowest and the highest allowed.
    fn draw_allowed(&mut self, walk: &mut Walk<'_>, id: VarId, range: &Span) -> Option<Num> {
        let var = &self.model.vars[id];
        let appetite = match self.style.is_random() {
            true => (var.watchers.is_empty() || !self.rng.one_in(8)).then_some(2),
            false => Some(1 + i64::from(var.role == Role::Plain && self.style.values == Values::Uniform)),
        };
        let likely =
            if var.watchers.is_empty() { range.clone() } else { narrowed(walk, id, range, appetite) };
        if var.role != Role::Plain {
            let count = self.choose_count(walk, id, &likely);
            return walk.nearest_allowed(id, range, &count, self.lookahead);
        }
        for _ in 0..3 {
            let value = self.draw(walk, id, &likely);
            if walk.allows(id, &value, self.lookahead) {
                return Some(value);
            }
        }
        let low = walk.first_allowed(id, range, true, self.lookahead);
        let high = walk.first_allowed(
            id,
            &Span::new(low.clone().unwrap_or(range.low.clone()), range.high.clone()),
            false,
            self.lookahead,
        );
        let allowed = Span::new(low.clone().or(high.clone())?, high.or(low)?);
        let target = self.draw(walk, id, &allowed);
        walk.nearest_allowed(id, &allowed, &target, self.lookahead).or(Some(allowed.low))
    }

    /// Fills a list column by column, if its values depend on nothing inside it and meet no rule but
    /// those that their recipes see to.
    fn fill(&mut self, walk: &mut Walk<'_>, id: ListId, count: usize) -> Option<()> {
        let (model, list) = (self.model, &self.model.lists[id]);
        let is_free = |step: &Step| match step {
            Step::Value(var_id) => {
                let var = &model.vars[*var_id];
                let fixed = |bound| model.is_fixed_within(bound, list.parent, id);
                let plain =
                    var.role == Role::Plain && var.kind.is_shown() && model.space_of(*var_id).is_none();
                plain
                    && var.watchers.iter().all(|watcher| watcher.planned)
                    && fixed(&var.low)
                    && fixed(&var.high)
            }
            step => matches!(step, Step::Gap | Step::Break | Step::Text(_)),
        };
        if !list.body.iter().all(is_free) {
            return None;
        }
        self.items[id].trouble = self.items[list.parent].trouble;
        for &var in &list.vars {
            let range = walk.range(var).filter(|range| !range.is_empty())?;
            if model.vars[var].recipe.is_some() && !self.is_laid_out(walk, var, &range, count) {
                return None;
            }
        }
        for &var in &list.vars {
            let (range, column) = (walk.range(var)?, &mut walk.input.values[var]);
            match model.vars[var].recipe {
                Some(_) => self.layouts[var].pour(column, count),
                None => self.palette(var).fill(self.rng, &range, column, count),
            }
        }
        walk.add_items(id, count);
        *walk.effort.get_mut() += count;
        Some(())
    }

    fn retries(&self, id: ListId) -> usize {
        let list = &self.model.lists[id];
        let has_rows = list
            .children
            .iter()
            .any(|&child| matches!(self.model.lists[child].form, Form::Rows | Form::Until(_)));
        match list.form {
            _ if id == ROOT => 200,
            Form::Word | Form::Alternative => 0,
            _ if lone_var(&list.body).is_some() => 0,
            _ if has_rows => 6,
            _ => 40,
        }
    }
}

impl Chooser for Generator<'_> {
    fn choose(&mut self, walk: &mut Walk<'_>, var: VarId, range: &Span) -> Option<Num> {
        if let Some(only) = range.single() {
            return Some(only.clone());
        }
        if self.model.vars[var].recipe.is_some()
            && let Some(value) = self.follow_recipe(walk, var, range)
        {
            return Some(value);
        }
        if self.abandoned.is_some() { None } else { self.draw_allowed(walk, var, range) }
    }

    fn begin_list(&mut self, walk: &mut Walk<'_>, list: ListId, count: usize) -> Option<()> {
        if walk.effort.get().saturating_add(count) > self.deadline? {
            return None;
        }
        if count > 0 && self.fill(walk, list, count).is_none() {
            self.allot(walk, list, count);
        }
        Some(())
    }

    fn begin_item(&mut self, walk: &Walk<'_>, list: ListId, failures: usize) -> Option<()> {
        let deadline = *self.deadline.get_or_insert(walk.effort.get().saturating_add(self.effort));
        if walk.effort.get() > deadline
            || (failures > 0
                && (failures > self.retries(list) || self.abandoned.is_some_and(|scope| list > scope)))
        {
            return None;
        }
        self.abandoned = None;
        let afresh = list == ROOT || self.model.cases == Some(list);
        if afresh {
            self.restarts = if list == ROOT { failures } else { failures + self.items[ROOT].epoch - 1 };
            self.palettes.fill(None);
            self.shared_palette = match self.restarts {
                0 | 1 => self.style.values.palette(self.rng),
                2 => Palette::UNIFORM,
                _ => Palette::random(self.rng),
            };
        }
        let around = self.items[self.model.lists[list].parent].trouble;
        let item = &mut self.items[list];
        item.trouble = if afresh { 0 } else { around.max(failures) };
        item.epoch += 1;
        item.end = walk.size + item.list_end.saturating_sub(walk.size) / (walk.items_left(list) + 1);
        Some(())
    }

    fn before_check(&mut self, walk: &mut Walk<'_>, rule: RuleId) {
        let Test::Has(subject, Property::Sorted { descending }) = &self.model.rules[rule].test else {
            return;
        };
        if self.lookahead == Lookahead::All || walk.holds(rule) {
            return;
        }
        let mut order = walk.table(subject.scope, &subject.columns).order();
        if *descending {
            order.reverse();
        }
        let mut moved = Vec::new();
        for column in &subject.columns {
            let (items, list) = (walk.items_in(subject.scope, column.items), &self.model.lists[column.items]);
            let picks: Vec<_> = order.iter().map(|position| items.start + position).collect();
            let indexed = list.vars.iter().any(|&var| self.model.vars[var].kind == Kind::Index);
            if picks.len() != items.len() || moved.contains(&column.items) {
                continue;
            }
            if list.parent == subject.scope && !indexed {
                walk.input.rearrange(self.model, column.items, walk.current(subject.scope), &picks);
                moved.push(column.items);
            } else if self.model.vars[column.var].home == column.items
                && self.model.vars[column.var].role == Role::Plain
            {
                let values = &mut walk.input.values[column.var];
                let sorted: Vec<_> = picks.iter().map(|&item| values[item].clone()).collect();
                values[items].clone_from_slice(&sorted);
            }
        }
        walk.forget_totals();
        self.has_sorted = true;
    }
}
