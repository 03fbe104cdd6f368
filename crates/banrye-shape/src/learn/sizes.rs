//! How large an input may be: the bounds that the validator did not name, and those on a sum or a product.

use banrye_input::Size;

use super::model::{End, Model, Range, Reach, Rule, Set};
use super::ranges::farthest;
use super::refusal::{self, Allowed};
use super::{Examples, Reply, Validator, generate};
use crate::infer::{Column, Part};

/// The values in an input that tries the bounds together. A validator reads about this many in a tenth of a second.
const TRIED_VALUES: usize = 250_000;
/// The shapes in which all is at its largest: in as many cases as fit, and in many small ones.
const SHAPES: [u32; 2] = [0, 7];
const RANDOM_SHAPE: u32 = 1;
/// How long making a large input may take, in the generator's own steps.
const PATIENCE: usize = 5_000;
const MAX_REPAIRS: usize = 4;

/// Gives whether the validator confirmed every bound, and took a large input.
pub(super) fn learn(
    model: &mut Model,
    most_values: usize,
    examples: Examples,
    validator: &mut Validator,
) -> bool {
    let is_open = |set: &Set| matches!(set, Set::Integers(range) | Set::Letters(_, range) if range.is_open);
    let open: Vec<_> =
        model.fields.iter().filter(|(_, field)| is_open(&field.set)).map(|(column, _)| *column).collect();
    for &column in &open {
        climb(model, column, &open, most_values as i128, validator);
    }
    let mut took_large = false;
    for shape in SHAPES {
        let size = Size::Largest { shape, values: TRIED_VALUES.min(most_values) };
        for _ in 0..MAX_REPAIRS {
            let Some((input, reply)) = ask(model, size, validator) else { break };
            took_large |= reply == Reply::Legal;
            let Reply::Refused(message) = reply else { break };
            let mends = |mended: &Model| {
                examples.kept_by(mended).is_some_and(|parsed| parsed.validate(&input).is_err())
            };
            let candidates: Vec<_> = repairs(model, &message).into_iter().filter(mends).collect();
            let is_cured = |mended: &&Model| {
                ask(mended, size, validator).is_some_and(|(_, reply)| match reply {
                    Reply::Refused(other) => refusal::name(&other).is_some(),
                    reply => reply == Reply::Legal,
                })
            };
            let Some(mended) = candidates.iter().take(MAX_REPAIRS).find(is_cured) else { break };
            *model = mended.clone();
        }
    }
    let size = Size::Largest { shape: RANDOM_SHAPE, values: TRIED_VALUES.min(most_values) };
    let are_known = model.fields.values().all(|field| !is_open(&field.set) && field.items.is_none());
    are_known && (took_large || ask(model, size, validator).is_some_and(|(_, reply)| reply == Reply::Legal))
}

/// Lets a failure shrink below the examples' sizes, where no input can be made to find the least that is legal.
pub(super) fn allow_small(model: &mut Model) {
    for range in model.fields.values_mut().filter_map(|field| field.set.range()).filter(|range| range.is_open)
    {
        range.low.constant = range.low.constant.map(|low| low.min(1));
    }
}

fn ask(model: &Model, size: Size, validator: &mut Validator) -> Option<(String, Reply)> {
    let input = generate(&model.parse()?, 0, size, PATIENCE)?;
    let reply = validator.ask(&input);
    Some((input, reply))
}

fn range<'m>(model: &'m mut Model, column: Column) -> Option<&'m mut Range> {
    model.fields.get_mut(&column)?.set.range()
}

/// Finds the ends of a count or a length, by inputs in which it is pinned to one value after another.
fn climb(
    model: &mut Model,
    column: Column,
    open: &[Column],
    most: i128,
    validator: &mut Validator,
) -> Option<()> {
    let mut roomy = model.clone();
    // The other sizes must be free to follow, as the edges of a connected graph follow its vertices.
    for other in open.iter().filter(|other| **other > column) {
        let other = range(&mut roomy, *other)?;
        *other = Range::between(other.low.constant?.min(1), most);
    }
    let mut accepts = |size: i128| {
        range(&mut roomy, column).into_iter().for_each(|own| *own = Range::between(size, size));
        let Some(pinned) = roomy.parse() else { return false };
        let mut inputs = (0..3).filter_map(|seed| generate(&pinned, seed, Size::UpTo(1), PATIENCE));
        inputs.any(|input| validator.accepts(&input))
    };
    let own = range(model, column)?;
    let (least, seen) = own.low.constant.zip(own.high.constant)?;
    own.low = End::of((least.min(1)..least.min(10)).find(|size| accepts(*size)).unwrap_or(least));
    // A bound is nearly always round, so numbers of one or two digits and then zeros are tried first.
    let powers = std::iter::successors(Some(10), |power| Some(power * 10)).take_while(|power| *power <= most);
    let power = powers.filter(|power| *power > seen).take_while(|power| accepts(*power)).last();
    let mut best = power.unwrap_or(seen);
    let unit = 10_i128.pow(best.max(1).ilog10());
    for step in [unit, unit / 10].into_iter().filter(|step| *step > 0) {
        if !accepts(best + 1) {
            break;
        }
        let steps: Vec<_> = (best / step + 1..best / step + 10)
            .map(|count| count * step)
            .filter(|size| *size <= most)
            .collect();
        best = steps[..steps.partition_point(|size| accepts(*size))].last().copied().unwrap_or(best);
    }
    if best < most && accepts(best + 1) {
        best = farthest(best + 1, &mut |size| size <= most && accepts(size));
    }
    let is_confirmed = accepts(seen);
    (own.high, own.is_open) = (End::of(best), !is_confirmed || validator.has_stopped);
    Some(())
}

/// The model with one more limit that a refusal may have meant.
fn repairs<'a>(model: &Model<'a>, message: &str) -> Vec<Model<'a>> {
    if let Some((name, Allowed::Integers(_, high))) = refusal::name(message).zip(refusal::allowed(message)) {
        let capped = |(column, _): (&Column, _)| {
            let mut capped = model.clone();
            range(&mut capped, *column)?.high.constant = Some(high);
            Some(capped)
        };
        return model
            .fields
            .iter()
            .filter(|(_, field)| field.name.starts_with(name))
            .filter_map(capped)
            .collect();
    }
    if !pattern!(r"(?i)sum|total|product|\*|exceed|too (?:large|many|big)|limit|at most|<=").is_match(message)
    {
        return Vec::new();
    }
    let mut measures = Vec::new();
    for (&column, field) in &model.fields {
        let (name, is_repeated) = (&field.name, !model.shape.parts.contains(&Part::Line(column.slot)));
        let mut add = |reach, text| measures.push((column.slot, reach, text));
        let mut sizes =
            vec![if matches!(field.set, Set::Letters(..)) { format!("len({name})") } else { name.clone() }];
        for (_, other) in model
            .single_values_before(column)
            .iter()
            .filter(|(var, _)| var.slot == column.slot && model.is_counter(column))
        {
            add(Reach::Line(0), format!("{other}*{name}"));
            sizes.push(format!("{other}*{name}"));
        }
        if matches!(field.set, Set::Integers(_)) && model.list_count(column).is_some() {
            add(Reach::Line(column.kind), format!("sum({name})"));
        }
        if is_repeated && (model.is_counter(column) || matches!(field.set, Set::Letters(..))) {
            sizes.into_iter().for_each(|size| add(Reach::Input, format!("sum({size})")));
        }
    }
    let limited = |limit: i128| {
        measures.iter().map(move |(slot, reach, measure)| {
            let rule = Rule { slot: *slot, reach: *reach, text: format!("{measure} <= {limit}") };
            Model { rules: [&model.rules[..], &[rule]].concat(), ..model.clone() }
        })
    };
    refusal::limits(message).into_iter().flat_map(limited).collect()
}
