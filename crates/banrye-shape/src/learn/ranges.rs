//! What each column may hold, found by changing one value of an example at a time.

use std::collections::{BTreeMap, BTreeSet};
use std::ops;

use banrye_input::Description;

use super::formula::{self, Sighting};
use super::model::{End, Field, Model, Range, Set};
use super::refusal::{self, Allowed};
use super::{Reply, Validator};
use crate::draft::{few_words, other_numbers, quoted};
use crate::infer::{Column, LinesBySlot, Place, Row, Shape, Values, Var};
use crate::text::Text;

/// Values that few columns allow. A huge count could keep a validator busy, so the negative ones go first.
const ABSURD: [&str; 4] = ["-2147483648", "-9223372036854775807", "2147483647", "9223372036854775807"];
/// The places of a column at which its bounds are asked for.
const SIGHTINGS: usize = 10;
const LARGEST: i128 = i64::MAX as i128;

/// One value in an example: a token, or the whole of a line of text.
struct Spot<'a> {
    place: &'a Place<'a>,
    tokens: ops::Range<usize>,
    /// Its place in its list or its table, from 1.
    index: usize,
}

impl Spot<'_> {
    fn word(&self) -> &str {
        self.place.text.stretch(self.tokens.clone())
    }

    fn with(&self, word: &str) -> String {
        self.place.text.replaced(self.tokens.clone(), word)
    }
}

pub(super) fn model<'a>(
    shape: &'a Shape,
    lines: &'a LinesBySlot<'a>,
    validator: &mut Validator,
) -> Option<Model<'a>> {
    let mut model = Model { shape, fields: BTreeMap::new(), rules: Vec::new() };
    for (column, spots) in spots(shape, lines) {
        let told = told(&spots, model.is_counter(column), validator);
        let name = free_name(&model, column, told.first().and_then(|(_, message)| refusal::name(message)));
        let mut set = of_refusals(&model, column, &spots, &told)
            .or_else(|| probed(&model, column, &spots, validator))?;
        cap(&model, column, &spots[0], told.first().map(|(_, message)| &**message), &mut set, validator);
        if let (Set::Letters(_, length), Some(Values::Words { length: Some(count), .. })) =
            (&mut set, shape.columns.get(&column))
            && shape.rows[column.slot] != Row::Ragged
        {
            let end = End { constant: None, formula: Some(model.count(*count)) };
            *length = Range { low: end.clone(), high: end, is_open: false };
        }
        let widths = || lines.0[column.slot].iter().map(Place::width);
        let items = is_free_list(shape, column).then(|| widths().min().zip(widths().max())).flatten();
        model.fields.insert(column, Field { name, set, items });
    }
    (!validator.has_stopped).then_some(model)
}

fn is_free_list(shape: &Shape, column: Column) -> bool {
    shape.rows[column.slot] == Row::Ragged
        && matches!(shape.columns.get(&column), Some(Values::Numbers { .. }))
}

fn spots<'a>(shape: &Shape, lines: &'a LinesBySlot<'a>) -> BTreeMap<Column, Vec<Spot<'a>>> {
    let mut spots: BTreeMap<Column, Vec<Spot>> = BTreeMap::new();
    for (column, cells) in shape.cells(lines) {
        let row = &shape.rows[column.slot];
        let is_text = *row == Row::Ragged && !is_free_list(shape, column);
        let is_list = row.count().is_some() && column.field == row.head();
        for (place, token) in cells.into_iter().filter(|_| column.field > 0 || !matches!(row, Row::Tagged(_)))
        {
            let (own, line) = (spots.entry(column).or_default(), place.text.line(place.line));
            let follows = |last: &&Spot| {
                std::ptr::eq(last.place.text, place.text)
                    && last.place.line + usize::from(!is_list) == place.line
            };
            let index = own.last().filter(follows).map_or(1, |last| last.index + 1);
            if !is_text || token == line.start {
                own.push(Spot { place, tokens: if is_text { line } else { token..token + 1 }, index });
            }
        }
    }
    spots
}

/// What the validator says of an absurd value at spots all through the examples, if it names what it allows.
fn told<'s>(
    spots: &'s [Spot<'s>],
    is_counter: bool,
    validator: &mut Validator,
) -> Vec<(&'s Spot<'s>, String)> {
    let mut ask = |spot: &Spot, word: &str| match validator.ask(&spot.with(word)) {
        Reply::Refused(message) if refusal::allowed(&message).is_some() => Some(message),
        _ => None,
    };
    let words = &ABSURD[..if is_counter { 2 } else { ABSURD.len() }];
    let Some(word) = words.iter().find(|word| ask(&spots[0], word).is_some()) else { return Vec::new() };
    spread(spots).filter_map(|spot| Some((spot, ask(spot, word)?))).collect()
}

fn spread<'s>(spots: &'s [Spot<'s>]) -> impl Iterator<Item = &'s Spot<'s>> {
    spots.iter().step_by(spots.len().div_ceil(SIGHTINGS))
}

/// Finds the constant beside a formula, as in `min(N*(N-1), 10^5)`, which small examples never meet. The values
/// before the column are put at their tops, and the validator names the bound that it then has.
fn cap(
    model: &Model,
    column: Column,
    spot: &Spot,
    told: Option<&str>,
    set: &mut Set,
    validator: &mut Validator,
) -> Option<()> {
    let high = &mut set.range().filter(|range| range.high.constant.is_none())?.high;
    let (text, formula) = (spot.place.text, high.formula.as_deref()?);
    let mut input = Text::new(spot.with(ABSURD[0]));
    let mut tops = Vec::new();
    for (var, name) in
        model.single_values_before(column).into_iter().filter(|(var, _)| var.slot == column.slot)
    {
        let Set::Integers(range) = &model.fields.get(&Column { field: var.field, ..column })?.set else {
            continue;
        };
        let (token, top) = (text.line(spot.place.line).start + var.field, range.high.constant?);
        input = Text::new(input.replaced(token..token + 1, &top.to_string()));
        tops.push(format!("let {name} = {top}\n"));
    }
    let Reply::Refused(message) = validator.ask(input.source()) else { return None };
    let Allowed::Integers(_, bound) = refusal::allowed(&message)? else { return None };
    let is_below = Description::parse(&format!("{}probe in {bound}..({formula})-1", tops.concat())).is_ok();
    (is_below && refusal::name(&message) == refusal::name(told?)).then(|| high.constant = Some(bound))
}

fn free_name(model: &Model, column: Column, told: Option<&str>) -> String {
    let usual: &[&str] = match model.shape.columns.get(&column) {
        Some(Values::Words { .. }) => &["S", "P", "W"],
        _ if model.list_count(column).is_some() => &["A", "B", "C"],
        _ if model.is_counter(column) => &["N", "M", "K", "Q"],
        _ => &["x", "y", "z", "w"],
    };
    let told = told.filter(|name| *name != "i" && !banrye_input::is_keyword(name));
    let numbered = (2..).map(|number| format!("{}{number}", told.unwrap_or(usual[0])));
    let mut names = told
        .into_iter()
        .chain(usual.iter().copied().filter(|_| told.is_none()))
        .map(str::to_owned)
        .chain(numbered);
    names.find(|name| model.fields.values().all(|field| field.name != *name)).unwrap_or_default()
}

fn of_refusals(model: &Model, column: Column, spots: &[Spot], told: &[(&Spot, String)]) -> Option<Set> {
    let allowed: Vec<_> =
        told.iter().filter_map(|(spot, message)| Some((*spot, refusal::allowed(message)?))).collect();
    let earlier = model.single_values_before(column);
    let names: Vec<_> = earlier.iter().map(|(_, name)| *name).chain(["i"]).collect();
    let end = |bound: &dyn Fn(&Allowed) -> Option<i128>, tighter, loosest: fn(i128, i128) -> i128| {
        let sighting = |(spot, allowed): &(&Spot, Allowed)| {
            let values = earlier.iter().map(|(var, _)| spot.place.value(*var).map(i128::from));
            Some(Sighting {
                bound: bound(allowed)?,
                values: values.chain([Some(spot.index as i128)]).collect(),
            })
        };
        let sightings: Vec<_> = allowed.iter().map(sighting).collect::<Option<_>>()?;
        formula::fit(&sightings, &names, tighter)
            .or_else(|| sightings.iter().map(|each| each.bound).reduce(loosest).map(End::of))
    };
    let low = end(
        &|allowed| {
            if let Allowed::Integers(low, _) | Allowed::Letters(_, low, _) = allowed {
                Some(*low)
            } else {
                None
            }
        },
        i128::max,
        i128::min,
    );
    let high = end(
        &|allowed| match allowed {
            Allowed::Integers(_, high) => Some(*high),
            Allowed::Letters(_, _, high) => *high,
            Allowed::Words(_) => None,
        },
        i128::min,
        i128::max,
    );
    Some(match &allowed.first()?.1 {
        Allowed::Integers(..) => Set::Integers(Range { low: low?, high: high?, is_open: false }),
        Allowed::Letters(letters, ..) => {
            let is_open = high.is_none();
            Set::Letters(
                letters.clone(),
                Range { low: low?, high: high.unwrap_or_else(|| lengths(spots).high), is_open },
            )
        }
        Allowed::Words(words) => words_set(&words.iter().map(String::as_str).collect::<Vec<_>>()),
    })
}

fn words_set(words: &[&str]) -> Set {
    Set::Other(format!("in {{{}}}", words.iter().map(|word| quoted(word)).collect::<Vec<_>>().join(", ")))
}

fn lengths(spots: &[Spot]) -> Range {
    let lengths = || spots.iter().map(|spot| spot.word().chars().count() as i128);
    Range::between(lengths().min().unwrap_or(1), lengths().max().unwrap_or(1))
}

/// The set of a column of which the validator says only yes and no.
fn probed(model: &Model, column: Column, spots: &[Spot], validator: &mut Validator) -> Option<Set> {
    let words: Vec<_> = spots.iter().map(Spot::word).collect();
    if let Some(&Values::Numbers { least, most, bound }) = model.shape.columns.get(&column) {
        let (least, most) = (i128::from(least), i128::from(most));
        if model.is_counter(column) {
            return Some(Set::Integers(Range { is_open: true, ..Range::between(least, most) }));
        }
        // An extreme value can go further without upsetting an order or meeting another value.
        let extreme = |value: i128| spots.iter().find(|spot| spot.word() == value.to_string());
        let (lowest, highest) = (extreme(least)?, extreme(most)?);
        let mut low = -farthest(-least, &mut |value| validator.accepts(&lowest.with(&(-value).to_string())));
        let is_alone = model.shape.columns.keys().all(|other| *other == column || other.slot != column.slot);
        let high = is_alone
            .then(|| own_index(spots, validator))
            .flatten()
            .or_else(|| confirmed(model, bound?, spots, validator));
        let high = high.unwrap_or_else(|| {
            End::of(farthest(most, &mut |value| {
                let word = value.to_string();
                validator.accepts(&highest.with(&word))
                    || validator.accepts(&with_twins(highest, spots, &word))
            }))
        });
        // Changing one end of an edge mostly breaks the graph, so it is given the range of the other end.
        let before =
            column.field.checked_sub(1).and_then(|field| model.fields.get(&Column { field, ..column }));
        if let Some(Field { set: Set::Integers(other), .. }) = before.filter(|_| high.formula.is_some()) {
            low = other.low.constant.filter(|_| other.high == high).map_or(low, |other| other.min(low));
        }
        // A number of vertices cannot fall while the edges stay, and in a connected graph it cannot rise either.
        let is_bound = model.shape.is_bound(Var { slot: column.slot, field: column.field });
        let is_open = is_bound && high == End::of(most);
        let low = End::of(if is_bound && !is_open { low.min(1) } else { low });
        return Some(Set::Integers(Range { low, high, is_open }));
    }
    if let Some(few) = few_words(&words) {
        return Some(words_set(&few));
    }
    if let Some(range) = other_numbers(&words).filter(|_| words.iter().any(|word| word.contains('.'))) {
        return Some(Set::Other(format!("in {range}")));
    }
    let mut letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let spot = spots.iter().max_by_key(|spot| spot.word().len())?;
    // A letter that no example has is tried in the place of a last one.
    let stem = spot.word().strip_suffix(|_| true)?;
    let unseen = ('0'..='9').chain('A'..='Z').chain('a'..='z').filter(|letter| !letters.contains(letter));
    letters.extend(
        unseen.filter(|letter| validator.accepts(&spot.with(&format!("{stem}{letter}")))).collect::<Vec<_>>(),
    );
    Some(Set::Letters(letters.into_iter().collect(), Range { is_open: true, ..lengths(spots) }))
}

/// An example with a word in the place of a spot and of all its equals, as a symmetric table needs.
fn with_twins(spot: &Spot, spots: &[Spot], word: &str) -> String {
    let is_twin =
        |other: &&Spot| std::ptr::eq(other.place.text, spot.place.text) && other.word() == spot.word();
    let replace = |text: Text, twin: &Spot| Text::new(text.replaced(twin.tokens.clone(), word));
    spots.iter().filter(is_twin).fold(spot.place.text.clone(), replace).source().to_owned()
}

/// A value's place in its list as its high end, as in a list of parents, if one more is always refused.
fn own_index(spots: &[Spot], validator: &mut Validator) -> Option<End> {
    let is_within = |spot: &Spot| spot.word().parse().is_ok_and(|value: usize| value <= spot.index);
    let with = |spot: &Spot, more: usize| spot.with(&(spot.index + more).to_string());
    let is_bound = spots.iter().all(is_within)
        && spots.iter().any(|spot| spot.index > 3)
        && spread(spots).all(|spot| validator.accepts(&with(spot, 0)) && !validator.accepts(&with(spot, 1)));
    is_bound.then(|| End { constant: None, formula: Some("i".to_owned()) })
}

/// An earlier value as a column's high end, if one more than it is always refused.
fn confirmed(model: &Model, bound: Var, spots: &[Spot], validator: &mut Validator) -> Option<End> {
    let from_zero = model.shape.from_zero.contains(&bound);
    let is_refused = |spot: &Spot| {
        spot.place
            .value(bound)
            .is_some_and(|top| !validator.accepts(&spot.with(&(top + i64::from(!from_zero)).to_string())))
    };
    let name = model.var_name(bound)?;
    let formula = Some(if from_zero { format!("{name}-1") } else { name.to_owned() });
    spread(spots).all(is_refused).then_some(End { constant: None, formula })
}

/// The largest value that is accepted, going up from one that is.
pub(super) fn farthest(known: i128, accepts: &mut dyn FnMut(i128) -> bool) -> i128 {
    let (mut good, mut step) = (known, 1);
    while good + step <= LARGEST && accepts(good + step) {
        (good, step) = (good + step, step * 4);
    }
    let mut bad = (good + step).min(LARGEST + 1);
    while bad - good > 1 {
        let middle = good + (bad - good) / 2;
        *(if accepts(middle) { &mut good } else { &mut bad }) = middle;
    }
    good
}
