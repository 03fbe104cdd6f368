//! What "distinct" is said of: the items of a list, the rows of a table, or a few single values.

use std::ops::Range;

use super::claim::{Claim, Scope};
use super::reader::Reader;
use super::subject::{has_items, lists};
use crate::formula::{Expr, VarId};
use crate::layout::{Items, Kind};
use crate::page::Section;

pub(super) fn read(reader: &mut Reader, place: &Range<usize>) -> Option<()> {
    let text = reader.text();
    let is_counted =
        pattern!(r"(?:number of|at least|at most|exactly|than) +(?:\w+ +)?$").is_match(&text[..place.start]);
    let is_of_rows = pattern!(r"\b(?:pairs?|points|tuples|triples|edges|coordinates|positions|cells|segments|intervals)\b|쌍|좌표|위치|점[은이들]").is_match(text) && !pattern!(r"\b(?:integers|numbers|values) in\b").is_match(text);
    // After the dash, "different" tells what a value means.
    let is_predicate = pattern!(r"\b(?:are|be) +$").is_match(&text[..place.start]);
    let is_gloss =
        !is_predicate && reader.layout.told.contains(&reader.at) && text[..place.start].contains(['—', '–']);
    let is_loose = reader.is_in_story()
        && (&text[place.clone()] == "different" && !is_predicate
            || pattern!(r"\bno\b").is_match(&text[..place.start]));
    if is_counted || is_gloss || is_loose {
        return None;
    }
    let layout = &*reader.layout;
    let subject = reader.subject(place, &|var| {
        !layout.is_count(var)
            && !layout.vars[var].is_helper
            && (has_items(reader, var) || layout.vars.iter().all(|var| var.items == Items::One))
    });
    let meanings = subject
        .map(|subject| subject.meanings)
        .or_else(|| Some(lists(reader, place)?.into_iter().map(Expr::Value).collect()))?;
    let own: Vec<_> = meanings.iter().flat_map(Expr::vars).collect();
    own.first()?;
    let is_one_row = own
        .iter()
        .all(|var| layout.vars[*var].row == layout.vars[own[0]].row && layout.vars[*var].items == Items::One);
    let is_row = layout.tuples.iter().any(|(_, columns)| *columns == own)
        || (is_of_rows && is_one_row && own.len() > 1 && layout.is_list(own[0]));
    let conditions = match &meanings[..] {
        [tuple @ Expr::Tuple(_)] if own.iter().all(|var| layout.is_list(*var)) => {
            vec![tuple.clone().is("is distinct")]
        }
        _ if is_row && meanings.iter().all(|meaning| meaning.var().is_some()) => {
            vec![Expr::Tuple(meanings).is("is distinct")]
        }
        [Expr::Value(var)] if has_items(reader, *var) => vec![Expr::Value(*var).is("is distinct")],
        [_, _, ..] if meanings.iter().all(|meaning| matches!(meaning, Expr::Value(_))) => {
            let is_single = |var: &VarId| !layout.is_list(*var) && layout.vars[*var].kind != Kind::Tree;
            let is_per_row = is_one_row && !pattern!(r"\ball\b|모든|모두").is_match(&reader.sentence().text);
            if !own.iter().all(is_single) && !is_per_row {
                // Each list is distinct by itself. That no value is in two of them cannot be said.
                for meaning in meanings.into_iter().filter(|_| !reader.is_in_story()).collect::<Vec<_>>() {
                    reader.holds(meaning.is("is distinct"));
                }
                return None;
            }
            let pairs = meanings
                .iter()
                .enumerate()
                .flat_map(|(at, one)| meanings[at + 1..].iter().map(move |other| (one, other)));
            pairs.map(|(one, other)| one.clone().binary("!=", other.clone())).collect()
        }
        _ => return None,
    };
    let is_anchored =
        layout.anchors.iter().any(|anchor| anchor.sentence == reader.at && own.contains(&anchor.var));
    let is_in_row = layout.vars[own[0]].items != Items::One && is_anchored
        || (layout.vars[own[0]].kind == Kind::Text
            && pattern!("characters|letters|digits|문자[는가]").is_match(&text[..place.start]));
    let scope = if is_in_row { Scope::Row } else { reader.scope() };
    conditions.into_iter().for_each(|condition| reader.add(Claim::Holds(condition, scope)));
    Some(())
}

/// The coordinates of the latest rows: those called x, y and z, or else a row's only two values.
pub(super) fn points(reader: &Reader) -> Option<Expr> {
    let layout = &*reader.layout;
    let is_told = |var: &VarId| {
        reader.sentence().section != Section::Input
            || layout.rows[layout.vars[*var].row].sentence <= Some(reader.at)
    };
    let columns: Vec<_> = layout
        .ids()
        .filter(is_told)
        .filter(|var| layout.is_list(*var) && layout.vars[*var].items == Items::One)
        .collect();
    let is_axis = |var: &VarId| matches!(&*layout.vars[*var].name.to_lowercase(), "x" | "y" | "z");
    let axes: Vec<_> = columns.iter().copied().filter(is_axis).collect();
    let own = if axes.len() > 1 { axes } else { Some(columns).filter(|columns| columns.len() == 2)? };
    own.iter()
        .all(|var| layout.vars[*var].row == layout.vars[own[0]].row)
        .then(|| Expr::Tuple(own.into_iter().map(Expr::Value).collect()))
}
