//! Facts from formulas such as `1 ≤ l < r ≤ N` or `A_i ≠ A_j`.

use super::alternatives;
use super::chain::{claims, is_about_indices};
use super::claim::{Claim, Side};
use super::reader::Reader;
use crate::formula::{Chain, Expr};
use crate::sentence::ATOM;

/// Reads the relations of the sentence in hand that are still unread.
pub(super) fn read(reader: &mut Reader) {
    alternatives::read(reader);
    let mut last_end = None;
    for (at, chain) in reader.sentence().relations() {
        if !reader.text()[at..].starts_with('R') {
            continue;
        }
        if is_about_indices(reader, chain) {
            reader.blank(at..at + ATOM);
            continue;
        }
        // What shares its brackets with a bound is as much a constraint.
        let is_beside_bound = reader.sentence().is_in_brackets(at)
            && last_end.is_some_and(|end| reader.text()[end..at].trim_matches([' ', ',', ';']).is_empty());
        if reader.is_conditional(at)
            || (reader.is_in_story()
                && !is_beside_bound
                && !supplies_bound(reader, chain)
                && !super::makes_promise(reader.sentence()))
        {
            continue;
        }
        last_end = Some(at + ATOM);
        let (claims, is_whole) = claims(reader, chain);
        let row = query_row(reader);
        let is_of_query = |claim: &Claim| match (claim, row) {
            (Claim::Holds(condition, _), Some(row)) => {
                condition.vars().iter().all(|var| !is_other_query(reader, *var, row))
            }
            _ => true,
        };
        for claim in claims.into_iter().filter(is_of_query).collect::<Vec<_>>() {
            reader.add(claim);
        }
        if is_whole {
            reader.blank(at..at + ATOM);
        }
    }
}

/// A story is full of formulas that promise nothing, so only a bound that is lacking is taken from it.
fn supplies_bound(reader: &Reader, chain: &Chain) -> bool {
    let is_lacking = |item: &Expr| {
        let slots = reader.layout.resolve(item);
        slots.iter().any(|slot| slot.var().is_some() && !reader.is_bounded(slot, Side::High))
    };
    chain.operators.len() > 1
        && chain.operators.iter().all(|operator| operator.starts_with('<'))
        && chain.groups[0][0].is_constant()
        && chain.groups[1..chain.groups.len() - 1].iter().flatten().any(is_lacking)
}

/// The kind of query that the sentence in hand is about, by its row.
pub(super) fn query_row(reader: &Reader) -> Option<usize> {
    let rows = &reader.layout.rows;
    let is_form = |row: &usize| {
        rows[*row]
            .blocks
            .last()
            .is_some_and(|block| reader.layout.blocks[*block].role == crate::layout::Role::Choice)
    };
    let forms: Vec<_> = (0..rows.len()).filter(is_form).collect();
    let sentence = reader.sentence();
    let own = forms
        .iter()
        .find(|row| rows[**row].sentence.is_some_and(|told| reader.sentences[told].line == sentence.line));
    own.copied().or_else(|| {
        let found =
            template!(r"(?P<ordinal>first|second|third|fourth) (?:type|kind|format)|type[ -]+{count}")
                .find(&sentence.text)
                .next()?;
        let ordinal = ["first", "second", "third", "fourth"]
            .iter()
            .position(|word| found.slot("ordinal").is_some_and(|own| own.as_str() == *word));
        let nth =
            ordinal.or_else(|| usize::try_from(found.value("count", sentence)?.constant()? - 1).ok())?;
        forms.get(nth).copied().filter(|_| {
            !pattern!(r"(?:first|second|N\d+),? (?:and|or) (?:the )?(?:second|third|N\d+|type)")
                .is_match(&sentence.text)
        })
    })
}

fn is_other_query(reader: &Reader, var: usize, row: usize) -> bool {
    let own = reader.layout.vars[var].row;
    own != row && reader.layout.rows[own].blocks == reader.layout.rows[row].blocks
}
