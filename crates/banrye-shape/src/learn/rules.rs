//! The promises that a validator insists on.
//!
//! Every likely promise that all the examples keep is taken at first. Many are only habits of the generator, so
//! each is then left out in turn: it stays out if the validator takes an input that breaks it.

use super::model::{Field, Model, Reach, Rule, Set};
use super::{Keeps, Validator, small_inputs};
use crate::draft::quoted;
use crate::infer::{Column, Count, Row, Times};

/// The inputs that are made in search of those that break a rule, and how many of these are shown.
const TRIES: (usize, usize) = (48, 10);
/// A grid with more kinds of cell than this is no map with a start and a goal.
const MOST_SYMBOLS: usize = 8;
const MOST_RULES: usize = 40;

pub(super) fn learn(model: &mut Model, keeps: Keeps, validator: &mut Validator) {
    let holds = |rule: &Rule| keeps(&Model { rules: vec![rule.clone()], ..model.clone() }).is_some();
    let kept: Vec<_> = candidates(model).into_iter().filter(holds).take(MOST_RULES).collect();
    model.rules.clone_from(&kept);
    // A rule that the others imply cannot be broken. It may be needed once they are gone, so it waits for a round.
    let mut untested = kept;
    for is_last in [false, true] {
        untested.retain(|rule| {
            let mut without = model.clone();
            without.rules.retain(|other| other != rule);
            let alone = Model { rules: vec![rule.clone()], ..model.clone() }.parse();
            let inputs = without.parse().into_iter().flat_map(|loose| small_inputs(&loose, TRIES.0));
            let breaking: Vec<_> = inputs
                .filter(|input| alone.as_ref().is_some_and(|alone| alone.validate(input).is_err()))
                .take(TRIES.1)
                .collect();
            if (breaking.is_empty() && is_last) || breaking.iter().any(|input| validator.accepts(input)) {
                *model = without;
            }
            breaking.is_empty()
        });
    }
}

/// The stronger of two comes first.
fn candidates(model: &Model) -> Vec<Rule> {
    let mut rules = Vec::new();
    for (&column, field) in &model.fields {
        let times = model
            .shape
            .table_of(column.slot)
            .filter(|_| !matches!(model.shape.rows[column.slot], Row::Tagged(_)));
        let mut add = |reach, texts: Vec<String>| {
            rules.extend(texts.into_iter().map(|text| Rule { slot: column.slot, reach, text }))
        };
        if let Some(times) = times {
            add(Reach::Block, of_table(model, column, field, times));
        }
        add(Reach::Line(column.kind), of_line(model, column, field));
    }
    rules
}

fn is(name: &str, properties: &[&str]) -> Vec<String> {
    properties.iter().map(|property| format!("{name} is {property}")).collect()
}

fn of_line(model: &Model, column: Column, Field { name, set, items }: &Field) -> Vec<String> {
    let is_list = model.list_count(column).is_some() || items.is_some();
    let earlier = model.single_values_before(column);
    match set {
        Set::Integers(_) if is_list => {
            let counters = earlier.iter().filter(|(var, _)| model.shape.counters.contains(var));
            let bounds = counters.map(|(_, counter)| format!("all({name} <= {counter})"));
            is(name, &["sorted", "sorted descending", "distinct"])
                .into_iter()
                .chain(bounds)
                .chain([format!("all({name} != 0)")])
                .collect()
        }
        Set::Integers(_) => {
            let others = earlier.iter().rev().take(4).map(|(_, other)| other);
            let comparisons =
                others.flat_map(|other| ["<=", ">=", "!="].map(|sign| format!("{other} {sign} {name}")));
            comparisons.chain(is(name, &["even", "odd"])).chain([format!("{name} != 0")]).collect()
        }
        Set::Letters(..) if is_list => is(name, &["distinct"]),
        Set::Letters(letters, _) => {
            let mut rules = is(name, &["balanced", "distinct"]);
            rules.extend(letters.contains(&'0').then(|| format!("{name} matches \"0|[^0].*\"")));
            rules.extend(letters.contains(&'#').then(|| format!("{name} matches \"#(.*#)?\"")));
            rules
        }
        Set::Other(_) => Vec::new(),
    }
}

fn of_table(model: &Model, column: Column, field: &Field, times: &Times) -> Vec<String> {
    let (name, is_list) = (&field.name, model.list_count(column).is_some());
    let symbols: Vec<_> = match &field.set {
        Set::Letters(letters, _) if !is_list => {
            letters.iter().map(|letter| quoted(&letter.to_string())).collect()
        }
        Set::Integers(range) if is_list => range
            .low
            .constant
            .zip(range.high.constant)
            .into_iter()
            .flat_map(|(low, high)| low..=high)
            .take(MOST_SYMBOLS + 1)
            .map(|value| value.to_string())
            .collect(),
        _ => Vec::new(),
    };
    let mut rules = Vec::new();
    if let (Times::Counted(rows), true) = (times, symbols.len() <= MOST_SYMBOLS) {
        let rows = model.count(*rows);
        for symbol in &symbols {
            rules.extend(["<=", ">="].map(|sign| format!("count({name}, {symbol}) {sign} 1")));
            rules.extend([
                format!("{name}[1][1] == {symbol}"),
                format!("{name}[{rows}][len({name}[1])] == {symbol}"),
            ]);
        }
        let has_walls = symbols.contains(&quoted("#"));
        rules.extend(
            ["1", &rows].into_iter().filter(|_| has_walls).map(|row| format!("{name}[{row}] matches \"#*\"")),
        );
    }
    if is_list || !symbols.is_empty() {
        rules.extend(is(name, &["symmetric"]));
    }
    if column.field == 0 && !is_list {
        rules.extend(of_rows(model, column.slot, times));
    }
    let orders: &[&str] = if matches!(field.set, Set::Integers(_)) && !is_list {
        &["sorted", "sorted descending"]
    } else {
        &[]
    };
    [rules, is(name, orders), is(name, &["distinct"])].concat()
}

/// What the rows of a table may be as tuples or as edges.
fn of_rows(model: &Model, slot: usize, times: &Times) -> Vec<String> {
    let own =
        model.fields.iter().filter(|(column, _)| column.slot == slot && model.list_count(**column).is_none());
    let names: Vec<_> = own.map(|(_, field)| &*field.name).collect();
    let Some(pair) = names.get(..2).map(|pair| format!("({})", pair.join(", "))) else { return Vec::new() };
    let graphs: &[&str] = match times {
        Times::Counted(Count::Linear { times: 1, plus: -1, .. }) => &["a tree"],
        Times::Counted(_) => &["a simple graph", "a connected graph", "a directed acyclic graph"],
        _ => &[],
    };
    let whole =
        if names.len() > 2 { is(&format!("({})", names.join(", ")), &["distinct"]) } else { Vec::new() };
    [is(&pair, graphs), is(&pair, &["distinct"]), whole].concat()
}
