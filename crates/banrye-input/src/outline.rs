//! The sizes of an input, such as its N, and how large the description lets them be.

use crate::input::Input;
use crate::math::{Num, Span, last_passing};
use crate::model::{Influence, Kind, Model, ROOT, Test, VarId};
use crate::walk::{View, Walk};

/// More sizes than this would bury the report.
const MAX_SIZES: usize = 6;

/// One of the numbers that say how large an input is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SizeBound {
    /// Its name in the description, or `len(S)` for a length that the input does not state.
    pub name: String,
    /// No legal input has a larger one. `None` if the description does not say.
    pub bound: Option<u64>,
}

/// How large one input is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Outline {
    /// Its test cases; 1 unless the format holds several.
    pub cases: usize,
    /// The largest value of each size, in the order of their bounds.
    pub sizes: Vec<u64>,
}

/// The counts and lengths. An input that has none is as large as its numbers are.
fn sizes(model: &Model) -> impl Iterator<Item = VarId> {
    let is_count = |id: VarId| model.vars[id].influence >= Influence::Vertices;
    let has_counts = (0..model.vars.len()).any(|id| is_count(id) && model.case_count() != Some(id));
    let is_size = move |&id: &VarId| {
        let var = &model.vars[id];
        let is_lone_number = matches!(var.kind, Kind::Number { places: 0, .. })
            && (var.home == ROOT || model.cases == Some(var.home));
        let varies =
            |hull: &Span| hull.low < hull.high && (Num::ONE..=Num::from(i64::MAX)).contains(&hull.high);
        (is_count(id) || (is_lone_number && !has_counts)) && var.hull.as_ref().is_some_and(varies)
    };
    (0..model.vars.len()).filter(is_size).take(MAX_SIZES)
}

pub(crate) fn outline(model: &Model, input: &Input) -> Outline {
    let largest =
        |var: VarId| input.values[var].iter().max().map_or(0, |value| value.saturated().max(0) as u64);
    Outline {
        cases: model.cases.map_or(1, |cases| input.total(cases)),
        sizes: sizes(model).map(largest).collect(),
    }
}

pub(crate) fn size_bounds(model: &Model) -> Vec<SizeBound> {
    sizes(model).map(|id| size_bound(model, id)).collect()
}

pub(crate) fn size_bound(model: &Model, id: VarId) -> SizeBound {
    let var = &model.vars[id];
    let name = match var.kind {
        Kind::Length(list) => {
            let mut names = model.vars[model.lists[list].within.clone()].iter().map(|var| var.name.as_str());
            format!("len({})", names.find(|name| !name.is_empty()).unwrap_or("lines"))
        }
        _ => var.name.clone(),
    };
    SizeBound { name, bound: model.unstated_bound(id).is_none().then(|| bound(model, id)) }
}

/// The top of the variable's range, or less where a condition such as `M <= 10^5` says so.
fn bound(model: &Model, id: VarId) -> u64 {
    let (walk, var) = (Walk::new(model), &model.vars[id]);
    let Some(hull) = &var.hull else { return 0 };
    let is_possible_from = |least: i64| {
        let supposed = Span::new(least, hull.high.clone());
        let view = View::supposing(id, &supposed);
        var.watchers.iter().filter(|watcher| watcher.guards.is_empty()).all(|watcher| {
            match &model.rules[watcher.rule].test {
                Test::Holds(condition) => {
                    walk.estimate(condition, view).is_none_or(|truth| !truth.high.is_zero())
                }
                _ => true,
            }
        })
    };
    last_passing(hull.low.saturated().max(0), hull.high.saturated(), is_possible_from) as u64
}

/// No legal input has more values than this.
pub(crate) fn most_values(model: &Model) -> usize {
    Walk::new(model).cost(&model.lists[ROOT].body, View::UNSTARTED.at_level(i64::MAX))
}
