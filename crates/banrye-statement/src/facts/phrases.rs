//! Facts from the phrases of `wording`.

use super::claim::{Claim, Scope, Side};
use super::reader::Reader;
use super::subject::{has_items, lists, vars};
use super::wording::{Meaning, PERMISSIONS, PHRASES};
use super::{chain, distinct, graph, ranges, relations};
use crate::formula::{Expr, VarId};
use crate::layout::{Items, Kind};
use crate::template::Found;

/// Blanks what the sentence in hand allows, since "need not be distinct" must not be read as "distinct".
pub(super) fn permissions(reader: &mut Reader) {
    let (sentence, text) = (reader.sentence(), reader.text().to_owned());
    for ((), found) in crate::template::all(PERMISSIONS, sentence, &text) {
        if !text[found.place()].contains('R')
            && !pattern!(r"\b(?:only|no|not|at most|at least)\b.*\b(?:may|can)\b|만 |최[대소]|까지|이하")
                .is_match(&text[found.place()])
        {
            // What follows a "but" is a promise again.
            let end = pattern!(r"\b(?:but|however)\b|지만")
                .find(&text[found.place()])
                .map_or(found.place().end, |but| found.place().start + but.start());
            reader.blank(found.place().start..end);
        }
    }
}

pub(super) fn read(reader: &mut Reader) {
    let sentence = reader.sentence();
    for (meaning, template) in PHRASES.iter().filter(|(_, template)| template.suits(sentence)) {
        let text = reader.text().to_owned();
        for found in template.find(&text) {
            let place = found.place();
            let is_denied = pattern!(r"\b(?:not|no|never|n't|non-)\s*(?:be |an? |the )*$")
                .is_match(&text[..place.start])
                || pattern!(r"^[가이]? ?아[니닌]").is_match(&text[place.end..]);
            let is_free = *meaning == Meaning::Harmless
                || (!is_denied && !reader.is_conditional(place.start))
                || matches!(meaning, Meaning::NoLeadingZero(_));
            if is_free && apply(reader, *meaning, &found).is_some() {
                let kept = found.slot("keep").map_or(place.end..place.end, |kept| kept.range());
                let was_used = reader.is_used[reader.at];
                reader.blank(place.start..kept.start);
                reader.blank(kept.end..place.end);
                // "It is guaranteed that" is harmless, but is no understanding of what follows it.
                reader.is_used[reader.at] = was_used
                    || *meaning != Meaning::Harmless
                    || reader.text().split_whitespace().count() <= 2;
            }
        }
    }
}

fn apply(reader: &mut Reader, meaning: Meaning, found: &Found) -> Option<()> {
    // What a template keeps at its start is the phrase's subject.
    let place = found.own_place();
    match meaning {
        // "In the order of their increase" is a promise, unlike "in the order of their visits".
        Meaning::Harmless => {
            let is_ordered = pattern!(r"\border\b.*(?:[ie]n?creas|scend|sorted|chronolog|lexicogr)");
            (!is_ordered.is_match(&reader.text()[place])).then_some(())?;
        }
        Meaning::Range
        | Meaning::Length
        | Meaning::AtLeast(_)
        | Meaning::Interval
        | Meaning::Digits
        | Meaning::Int32 => {
            ranges::read(reader, meaning, found)?;
        }
        Meaning::Places => {
            let places = found
                .value("count", reader.sentence())?
                .constant()?
                .try_into()
                .ok()
                .filter(|places| *places < 20)?;
            let is_decimal = |var: VarId| reader.layout.vars[var].kind == Kind::Decimal;
            for var in vars(reader, &place, &is_decimal)?
                .into_iter()
                .filter(|var| is_decimal(*var))
                .collect::<Vec<_>>()
            {
                reader.add(Claim::Places(var, places));
            }
            reader.layout.vars.iter().any(|var| var.kind == Kind::Decimal).then_some(())?;
        }
        Meaning::Each(words) => {
            let subject = reader
                .subject(&place, &|var| reader.layout.vars[var].kind != Kind::Text)
                .filter(|_| !pattern!(r"at least|적어도|하나").is_match(reader.text()))?;
            let is_length = pattern!("length|길이").is_match(&reader.text()[..place.start]);
            for meaning in subject.meanings {
                let measured = meaning
                    .var()
                    .filter(|_| is_length)
                    .map_or(Some(meaning), |var| reader.layout.length(var))?;
                reader.holds(measured.is(words));
            }
        }
        Meaning::List(words) => list(reader, found, words)?,
        Meaning::Distinct => distinct::read(reader, &place)?,
        Meaning::Graph(word) => graph::read(reader, word)?,
        Meaning::NoLoops => {
            let [from, to] = graph::ends(reader)?;
            reader.holds(from.binary("!=", to));
        }
        Meaning::Occurs => occurs(reader, found)?,
        Meaning::NoLeadingZero(digits) => {
            let has_length = |reader: &Reader, var| {
                reader.facts.iter().any(|fact| fact.claim.bound(&Expr::Length(var), Side::High).is_some())
            };
            for var in vars(reader, &place, &|var| reader.may_be_text(var) || has_length(reader, var))? {
                let own = &reader.layout.vars[var];
                if own.kind == Kind::Text || has_length(reader, var) {
                    reader
                        .add(Claim::Holds(Expr::Value(var).is(&format!("matches \"{digits}\"")), Scope::Row));
                } else if own.items != Items::One && reader.layout.vars.iter().any(|var| var.is_helper) {
                    return None;
                }
            }
        }
        Meaning::SameLength if found.own_place() != found.place() && reader.sentence().is_korean => {
            let terms: Vec<_> = reader.sentence().terms_in(found.place()).map(|(_, term)| term).collect();
            let is_length = |term: &&Expr| matches!(term, Expr::Call("len", _));
            let [one, other] = terms.into_iter().filter(is_length).collect::<Vec<_>>()[..] else {
                return None;
            };
            chain::conditions(reader, one, "==", other)?
                .into_iter()
                .for_each(|condition| reader.holds(condition));
        }
        Meaning::SameLength => {
            let texts: Vec<_> =
                reader.layout.ids().filter(|var| reader.layout.vars[*var].kind == Kind::Text).collect();
            if texts.is_empty() && reader.layout.vars.iter().any(|var| var.is_helper) && !reader.is_in_story()
            {
                return reader
                    .layout
                    .ids()
                    .any(|var| {
                        reader.layout.vars[var].items != Items::One
                            && !reader.layout.row_blocks(var).is_empty()
                    })
                    .then_some(());
            }
            if let [only] = texts[..] {
                return reader.layout.vars[only].letters.is_some().then_some(());
            }
            let named = vars(reader, &place, &|var| texts.contains(&var)).filter(|vars| vars.len() > 1);
            let vars = named.or(Some(texts).filter(|texts| texts.len() == 2 && !reader.is_in_story()))?;
            for pair in vars.windows(2) {
                reader.holds(reader.layout.length(pair[1])?.binary("==", reader.layout.length(pair[0])?));
            }
        }
        Meaning::SearchTree => {
            let trees: Vec<_> =
                reader.layout.ids().filter(|var| reader.layout.vars[*var].kind == Kind::Tree).collect();
            trees.first()?;
            trees.into_iter().for_each(|var| reader.add(Claim::SearchTree(var)));
        }
        Meaning::Multiple => {
            let factor = reader.layout.resolve(&found.value("count", reader.sentence())?).pop()?;
            let is_length = pattern!("length|길이").is_match(&reader.text()[..place.start]);
            for meaning in reader
                .subject(&place, &|var| reader.layout.vars[var].kind != Kind::Text)
                .filter(|_| !is_length)?
                .meanings
            {
                reader.holds(meaning.binary("%", factor.clone()).binary("==", Expr::number(0)));
            }
        }
        Meaning::Coprime => {
            let pair = reader.subject(&place, &|_| true)?.meanings;
            (pair.len() == 2).then(|| reader.holds(Expr::Call("gcd", pair).binary("==", Expr::number(1))))?;
        }
        Meaning::DistinctPoints => reader.holds(distinct::points(reader)?.is("is distinct")),
        Meaning::Member => {
            let lists: Vec<_> = reader.layout.ids().filter(|var| has_items(reader, *var)).collect();
            let [list] = lists[..] else { return None };
            for var in vars(reader, &place, &|_| false).filter(|vars| vars.iter().all(|var| *var > list))? {
                copy_bounds(reader, list, var);
                reader.holds(Expr::Call("any", vec![Expr::Value(list).binary("==", Expr::Value(var))]));
            }
        }
        Meaning::Required => reader.add(Claim::Required(relations::query_row(reader)?)),
    }
    Some(())
}

/// Gives a variable the range of the list that its values come from.
fn copy_bounds(reader: &mut Reader, from: VarId, to: VarId) {
    for (side, operator) in [(Side::Low, ">="), (Side::High, "<=")] {
        let bounds: Vec<_> =
            reader.facts.iter().filter_map(|fact| fact.claim.bound(&Expr::Value(from), side)).collect();
        for (bound, _) in bounds {
            reader.holds(Claim::comparison(Expr::Value(to), operator, bound));
        }
    }
}

fn list(reader: &mut Reader, found: &Found, words: &'static str) -> Option<()> {
    let vars = lists(reader, &found.place())?;
    let is_permutation = words.ends_with("permutation");
    let other = found
        .value("run", reader.sentence())
        .filter(|run| !matches!(run, Expr::Run(first, _) if first.is_constant()));
    if let (true, Some(other), [var]) = (is_permutation, &other, &vars[..]) {
        let source = reader
            .layout
            .resolve(other)
            .pop()?
            .var()
            .filter(|source| source < var && reader.layout.is_list(*source))?;
        copy_bounds(reader, source, *var);
        let words = format!("is a permutation of {}", reader.layout.vars[source].name);
        reader.holds(Expr::Value(*var).is(&words));
        return Some(());
    }
    let is_by_key = !is_permutation && pattern!(r"\b(?:by|of their|columns?)\b|기준").is_match(reader.text());
    if other.is_some()
        || is_by_key
        || (vars.len() > 1
            && vars.iter().all(|var| reader.layout.vars[*var].row == reader.layout.vars[vars[0]].row))
    {
        return None;
    }
    for var in vars {
        let is_nested = reader.layout.vars[var].items != Items::One;
        if is_permutation && !reader.is_bounded(&Expr::Value(var), Side::High) {
            let count = reader.layout.count_of(var)?;
            let first = i128::from(!reader.layout.vars[var].seen.iter().any(|word| word == "0"));
            reader.holds(Expr::number(first).binary("<=", Expr::Value(var)));
            reader.holds(Expr::Value(var).binary("<=", count.plus(first - 1)));
        }
        reader
            .add(Claim::Holds(Expr::Value(var).is(words), if is_nested { Scope::Row } else { Scope::Case }));
    }
    Some(())
}

fn occurs(reader: &mut Reader, found: &Found) -> Option<()> {
    let sentence = reader.sentence();
    // "The last line has two zeros" is about the line that closes the input.
    let atom = sentence
        .atom(found.slot("symbol")?.as_str())
        .filter(|_| !pattern!("마지막 줄|last line").is_match(&sentence.text))?;
    let is_list = |var: VarId| has_items(reader, var) && !reader.layout.vars[var].is_helper;
    let place = found.place();
    let only = Some(reader.layout.ids().filter(|var| is_list(*var)).collect::<Vec<_>>())
        .filter(|all| all.len() == 1);
    let [var] = only.or_else(|| vars(reader, &place, &is_list))?[..] else { return None };
    let symbol = match found.value("symbol", sentence)? {
        Expr::Text(text) if reader.layout.vars[var].kind != Kind::Text && !reader.may_be_text(var) => {
            Expr::number(text.parse().ok()?)
        }
        text @ Expr::Text(_) => text,
        _ if reader.layout.vars[var].kind == Kind::Text && atom.text.chars().count() == 1 => {
            Expr::Text(atom.text.clone())
        }
        number => Some(number).filter(Expr::is_constant)?,
    };
    let count = Expr::Call("count", vec![Expr::Value(var), symbol]);
    let low = if found.slot("most").is_some() {
        "<="
    } else if found.slot("just").is_some() {
        "=="
    } else {
        ">="
    };
    let (operator, bound) = [(low, "low"), ("<=", "high"), ("==", "exactly")]
        .into_iter()
        .find_map(|(operator, slot)| Some((operator, found.value(slot, sentence)?)))?;
    let is_each = reader.layout.vars[var].kind == Kind::Text
        && reader.layout.vars[var].letters.is_none()
        && reader.layout.vars[var].items == Items::One;
    let condition = count.binary(operator, reader.layout.resolve(&bound).pop()?);
    reader.add(Claim::Holds(
        condition,
        if is_each && !pattern!("grid|input|map").is_match(&sentence.text) {
            Scope::Row
        } else {
            reader.scope()
        },
    ));
    Some(())
}
