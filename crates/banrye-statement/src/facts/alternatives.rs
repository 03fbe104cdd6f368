//! Formulas that are joined by "or" or by "if".

use super::chain::{between_items, conditions, is_about_indices, members_of};
use super::claim::{Claim, Scope};
use super::reader::Reader;
use crate::formula::{Chain, Expr, Formula};

/// Reads "R or R" as a choice of values or as one condition, and "if i ≠ j, then R" as R.
pub(super) fn read(reader: &mut Reader) {
    let (sentence, text) = (reader.sentence(), reader.text().to_owned());
    let chain = |atom: &str| match &sentence.atom(atom)?.formula {
        Formula::Relation(chain) => Some(chain),
        _ => None,
    };
    if let Some(found) =
        pattern!(r"(?:\b(?:if|when|whenever|for) +)(R\d{3})(?:,? *then)?|(R\d{3}) *(?:⇒|이면|일 때)")
            .captures(&text)
        && found
            .iter()
            .skip(1)
            .flatten()
            .filter_map(|atom| chain(atom.as_str()))
            .all(|chain| is_about_indices(reader, chain))
    {
        reader.blank(found.get(0).map_or(0..0, |whole| whole.range()));
    }
    let Some(found) = pattern!(r"(?:either +)?R\d{3}(?:,? *(?:or|또는|이거나) *R\d{3})+").find(&text)
    else {
        return;
    };
    let others = format!("{} {}", &reader.text()[..found.start()], &reader.text()[found.end()..]);
    if reader.is_in_story() || pattern!(r"\b(?:if|when|means|then)\b|면|경우").is_match(&others) {
        return;
    }
    let chains: Vec<_> = sentence.atoms_in(found.range()).filter_map(|(at, _)| chain(&text[at..])).collect();
    let pairs: Vec<_> = chains
        .iter()
        .flat_map(|chain| chain.links())
        .filter(|(_, operator, _)| *operator == "!=")
        .map(|(left, _, right)| (left.clone(), right.clone()))
        .collect();
    let (lefts, rights): (Vec<_>, Vec<_>) = pairs.into_iter().unzip();
    // `a_i ≠ a_j or b_i ≠ b_j` says that the rows differ.
    let rows = (lefts.len() == chains.len())
        .then(|| between_items(reader, &Expr::Tuple(lefts), "!=", &Expr::Tuple(rights)))
        .flatten();
    if let Some(claims) = rows
        .map(|claim| vec![claim])
        .or_else(|| choice_of_values(reader, &chains))
        .or_else(|| either(reader, &chains))
    {
        claims.into_iter().for_each(|claim| reader.add(claim));
        reader.blank(found.range());
    }
}

fn choice_of_values(reader: &Reader, chains: &[&Chain]) -> Option<Vec<Claim>> {
    let member = |chain: &&Chain| match (&chain.groups[..], &chain.operators[..]) {
        ([subject, value], ["=="]) => Some((subject.clone(), value.first()?.clone())),
        ([low, subject, high], ["<=", "<="]) => {
            Some((subject.clone(), Expr::Run(low[0].clone().into(), high[0].clone().into())))
        }
        _ => None,
    };
    let (subjects, members): (Vec<_>, Vec<_>) =
        chains.iter().map(member).collect::<Option<Vec<_>>>()?.into_iter().unzip();
    subjects
        .iter()
        .all(|subject| *subject == subjects[0])
        .then(|| members_of(reader, &subjects[0], &members))?
}

fn either(reader: &Reader, chains: &[&Chain]) -> Option<Vec<Claim>> {
    let whole = |chain: &&Chain| {
        let parts = chain.links().map(|(left, operator, right)| {
            conditions(reader, left, operator, right).filter(|found| found.len() == 1)?.pop()
        });
        parts.collect::<Option<Vec<_>>>()?.into_iter().reduce(|all, part| all.binary("and", part))
    };
    let condition = chains
        .iter()
        .map(whole)
        .collect::<Option<Vec<_>>>()?
        .into_iter()
        .reduce(|all, part| all.binary("or", part))?;
    Some(vec![Claim::Holds(condition, Scope::Case)])
}
