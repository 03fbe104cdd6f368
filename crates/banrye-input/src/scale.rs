//! One input at smaller sizes, in the same shape, to see how a program's time grows.

use crate::draft::Draft;
use crate::input::Input;
use crate::model::{Influence, Kind, Model, VarId};
use crate::outline::size_bound;

/// A smaller size leaves no room for a ladder below it.
const LEAST_SIZE: u64 = 8;
/// Counts grow together if the largest is no more than this many times another.
const ALIKE: u64 = 16;

/// A legal input that can be scaled down.
pub struct Scaling<'a> {
    model: &'a Model,
    input: Input,
}

/// One way in which an input is large.
#[derive(Clone, Debug)]
pub struct Axis {
    /// The name of the number that measures it.
    pub name: String,
    /// That number in the input; the largest, if there are several of that name.
    pub size: u64,
    /// The most that it may be while the input keeps its proportions, if the description says.
    pub bound: Option<u64>,
    /// Whether it counts items, so that the input gets shorter with it.
    pub is_count: bool,
    /// That number, and those that grow with it.
    vars: Vec<VarId>,
}

impl<'a> Scaling<'a> {
    pub(crate) fn new(model: &'a Model, input: Input) -> Self {
        Self { model, input }
    }

    fn largest(input: &Input, var: VarId) -> u64 {
        input.values[var].iter().map(|value| value.saturated().unsigned_abs()).max().unwrap_or(0)
    }

    /// The counts come first, and then each other number, the lone ones before those of lists.
    pub fn axes(&self) -> Vec<Axis> {
        let (model, size) = (self.model, |var| Self::largest(&self.input, var));
        let is_count = |var: VarId| model.vars[var].influence >= Influence::Vertices;
        let is_whole =
            |var: &VarId| matches!(model.vars[*var].kind, Kind::Number { places: 0, .. } | Kind::Length(_));
        let can_fall = |var: &VarId| {
            let least = model.vars[*var].hull.as_ref().map_or(0, |hull| hull.low.index() as u64);
            size(*var) >= LEAST_SIZE.max(least.saturating_mul(2))
        };
        let mut left: Vec<VarId> = (0..model.vars.len()).filter(is_whole).filter(can_fall).collect();
        left.sort_by_key(|&var| {
            (!is_count(var), self.input.values[var].len() > 1, std::cmp::Reverse(size(var)))
        });
        let mut axes = Vec::new();
        while let Some(&lead) = left.first() {
            let follows = |var: &mut VarId| {
                *var == lead
                    || (is_count(lead) && is_count(*var) && size(*var).saturating_mul(ALIKE) >= size(lead))
            };
            let vars: Vec<VarId> = left.extract_if(.., follows).collect();
            let bound_by = |&var: &VarId| {
                let bound = u128::from(size_bound(model, var).bound?);
                u64::try_from(bound * u128::from(size(lead)) / u128::from(size(var))).ok()
            };
            let (name, bound) = (size_bound(model, lead).name, vars.iter().filter_map(bound_by).min());
            axes.push(Axis { name, size: size(lead), bound, is_count: is_count(lead), vars });
        }
        axes
    }

    /// The input with this axis at about `size`, and the size that it came to. `None` if that breaks a rule.
    pub fn at(&self, axis: &Axis, size: u64) -> Option<(String, u64)> {
        let (mut draft, mut scaled) = (Draft::new(self.input.clone()), axis.vars.clone());
        // A position in a list must move with the list's length, or all would pile up at its end.
        for (id, var) in self.model.vars.iter().enumerate().filter(|(id, _)| !axis.vars.contains(id)) {
            if matches!(var.kind, Kind::Number { .. })
                && var.high.vars().iter().any(|bound| scaled.contains(bound))
            {
                scaled.push(id);
            }
        }
        let [above, below] = [size, axis.size].map(|size| i64::try_from(size).unwrap_or(i64::MAX));
        for value in draft
            .input
            .values
            .iter_mut()
            .enumerate()
            .filter(|(id, _)| scaled.contains(id))
            .flat_map(|(_, column)| column)
        {
            *value = (&(&*value * above) + (below - 1)).over(below);
        }
        let settled = draft.settle(self.model, self.input.size(self.model)).0?;
        Some((settled.faithful_text(self.model)?, Self::largest(&settled, axis.vars[0])))
    }
}
