//! The promises that a validator insists on.
//!
//! Every likely promise that all the examples keep is taken at first. Many are only habits of the generator, so
//! each is then left out in turn: it stays out if the validator takes an input that breaks it.

use banrye_input::Description;

use super::model::{Field, Model, Reach, Rule, Set};
use super::{Examples, Validator};
use crate::draft::quoted;
use crate::infer::{Column, Count, Row, Times, Var};

/// The inputs that are made in search of those that break a rule, and how many of these are shown.
const TRIES: (usize, usize) = (64, 10);
/// A grid with more kinds of cell than this is no map with a start and a goal.
const MAX_SYMBOLS: usize = 14;
const MAX_RULES: usize = 40;

pub(super) fn learn(model: &mut Model, examples: Examples, validator: &mut Validator) {
    let with_own = |rule: Rule| {
        let alone = examples.kept_by(&Model { rules: vec![rule.clone()], ..model.clone() })?;
        Some((rule, alone))
    };
    let mut untested: Vec<_> = candidates(model).into_iter().filter_map(with_own).collect();
    // One legal input that heeds no rule is rid of many at once.
    for input in model.parse().into_iter().flat_map(|bare| examples.with_variants(bare, TRIES.0)) {
        let keeps = |(_, alone): &(Rule, Description)| alone.validate(&input).is_ok();
        if !untested.iter().all(keeps) && validator.accepts(&input) {
            untested.retain(keeps);
        }
    }
    untested.truncate(MAX_RULES);
    model.rules = untested.iter().map(|(rule, _)| rule.clone()).collect();
    // A rule that the others imply cannot be broken. It may be needed once they are gone, so it waits for a round.
    for is_last in [false, true] {
        untested.retain(|(rule, alone)| {
            if validator.has_stopped {
                return false;
            }
            let mut without = model.clone();
            without.rules.retain(|other| other != rule);
            let inputs = without.parse().into_iter().flat_map(|loose| examples.with_variants(loose, TRIES.0));
            let mut breaking = inputs.filter(|input| alone.validate(input).is_err()).take(TRIES.1).peekable();
            let is_untested = breaking.peek().is_none();
            if (is_untested && is_last) || breaking.any(|input| validator.accepts(&input)) {
                *model = without;
            }
            is_untested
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
            if matches!(times, Times::Counted(_)) {
                add(Reach::Line(column.kind), of_numbered_row(model, column, field));
            }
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
            let bounds = bounds.chain(sums(name, &earlier));
            is(name, &["sorted", "sorted descending", "distinct"])
                .into_iter()
                .chain(bounds)
                .chain([format!("all({name} != 0)"), format!("all({name} is prime)")])
                .collect()
        }
        Set::Integers(_) => {
            let others = earlier.iter().rev().take(4).map(|(_, other)| other);
            let comparisons =
                others.flat_map(|other| ["<=", ">=", "!="].map(|sign| format!("{other} {sign} {name}")));
            comparisons.chain(is(name, &["prime", "even", "odd"])).chain([format!("{name} != 0")]).collect()
        }
        Set::Letters(..) if is_list => is(name, &["distinct"]),
        Set::Letters(letters, _) => {
            let mut rules = is(name, &["distinct"]);
            rules.extend(letters.contains(&'(').then(|| format!("{name} is balanced")));
            rules.extend(letters.contains(&'0').then(|| format!("{name} matches \"0|[^0].*\"")));
            rules.extend(letters.contains(&'#').then(|| format!("{name} matches \"#(.*#)?\"")));
            rules
        }
        Set::Other(_) => Vec::new(),
    }
}

fn sums(name: &str, earlier: &[(Var, &str)]) -> Vec<String> {
    let both = |(_, total): &(Var, &str)| ["<=", ">="].map(|sign| format!("sum({name}) {sign} {total}"));
    earlier.iter().flat_map(both).collect()
}

/// What a row may have to do with its own number: an empty diagonal, or a parent that is not itself.
fn of_numbered_row(model: &Model, column: Column, Field { name, set, .. }: &Field) -> Vec<String> {
    match (set, model.list_count(column)) {
        (Set::Integers(_), Some(_)) => vec![format!("{name}[i] == 0"), format!("all({name} != i)")],
        (Set::Integers(_), None) => vec![format!("{name} <= i"), format!("{name} != i")],
        (Set::Letters(letters, _), None) => {
            let empty = letters.iter().filter(|letter| "0.N-".contains(**letter));
            empty.map(|letter| format!("{name}[i] == \"{letter}\"")).collect()
        }
        _ => Vec::new(),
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
            .take(MAX_SYMBOLS + 1)
            .map(|value| value.to_string())
            .collect(),
        _ => Vec::new(),
    };
    let mut rules = Vec::new();
    if let (Times::Counted(rows), true) = (times, symbols.len() <= MAX_SYMBOLS) {
        let rows = model.count(*rows);
        for symbol in &symbols {
            rules.extend(
                ["<= 1", "<= 2", ">= 2", ">= 1"].map(|limit| format!("count({name}, {symbol}) {limit}")),
            );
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
    if matches!(field.set, Set::Integers(_)) && !is_list {
        let mut before = model.single_values_before(column);
        before.retain(|(var, _)| var.slot != column.slot);
        rules.extend(sums(name, &before));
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
