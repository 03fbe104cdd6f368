//! Which variables are the edges that a sentence speaks of.

use super::claim::{Claim, Side};
use super::reader::Reader;
use crate::formula::{Expr, VarId};
use crate::layout::{Items, Kind, Repeat, Role};
use crate::page::Section;

pub(super) fn read(reader: &mut Reader, word: &'static str) -> Option<()> {
    if reader.layout.vars.iter().any(|var| var.kind == Kind::Tree) {
        return (word == "tree").then_some(());
    }
    let says = |pattern: &regex_lite::Regex| {
        reader.sentences.iter().any(|sentence| pattern.is_match(&sentence.text))
    };
    let is_directed =
        says(pattern!(r"\bdirected\b|one-(?:way|directional)|unidirectional|단방향|방향 그래프"))
            && !says(pattern!("undirected|bidirectional|양방향|무방향"));
    if word == "tree" && has_parents(reader) {
        return Some(());
    }
    // Our language's words for these two ignore directions, which the statement's may not.
    if is_directed && matches!(word, "connected" | "tree") {
        return None;
    }
    let ends = ends(reader)?;
    let count = reader.layout.count_of(ends[0].var()?)?;
    if word == "tree" && !matches!(&count, Expr::Binary(_, "-", one) if one.constant() == Some(1)) {
        return None;
    }
    for end in &ends {
        if let (Expr::Binary(vertices, "-", _), "tree", false) =
            (&count, word, reader.is_bounded(end, Side::High))
        {
            reader.holds(Expr::number(1).binary("<=", end.clone()));
            reader.holds(end.clone().binary("<=", (**vertices).clone()));
        }
    }
    if is_directed || word == "acyclic" && says(pattern!(r"\bdag\b")) {
        reader.add(Claim::Graph(ends.clone(), "directed"));
    }
    reader.add(Claim::Graph(ends, word));
    Some(())
}

/// N − 1 roads between N places are a tree, whatever words the story has for that.
pub(super) fn implied_tree(reader: &mut Reader) -> Option<()> {
    let row = reader.layout.vars[ends(reader)?[0].var()?].row;
    reader.at = reader.layout.rows[row].sentence?;
    let told = reader.sentences.iter().filter(|sentence| sentence.section == Section::Input);
    let has_edges = told
        .into_iter()
        .any(|sentence| pattern!("edge|road|connect|간선|도로|연결").is_match(&sentence.text));
    has_edges.then(|| read(reader, "tree"))?
}

/// Whether a list gives each vertex an earlier one as its parent, which makes a tree by itself.
fn has_parents(reader: &Reader) -> bool {
    let is_below_index = |var: VarId| {
        let bounds = reader.facts.iter().filter_map(|fact| fact.claim.bound(&Expr::Value(var), Side::High));
        bounds.into_iter().any(|(bound, _)| bound.all().contains(&&Expr::Index))
    };
    reader.layout.ids().any(is_below_index)
}

/// The first two neighbours in a repeated row that have one range, which an earlier number sets.
pub(super) fn ends(reader: &Reader) -> Option<[Expr; 2]> {
    let layout = &*reader.layout;
    let is_in_rows = |var: VarId| {
        let block = layout.row_blocks(var).last().map(|block| &layout.blocks[*block]);
        let own = &layout.vars[var];
        own.items == Items::One
            && own.kind != Kind::Text
            && block.is_some_and(|block| block.role == Role::Rows && matches!(block.repeat, Repeat::Times(_)))
    };
    let top = |var: VarId| {
        let mut bounds =
            reader.facts.iter().filter_map(|fact| fact.claim.bound(&Expr::Value(var), Side::High));
        bounds.find(|(bound, _)| bound.vars().iter().all(|var| !layout.is_list(*var))).map(|(bound, _)| bound)
    };
    let is_pair = |first: &VarId| {
        let second = first + 1;
        second < layout.vars.len()
            && layout.vars[*first].row == layout.vars[second].row
            && is_in_rows(*first)
            && is_in_rows(second)
            && top(second).is_none_or(|top| !top.is_constant())
            && (top(*first).is_none() || top(*first) == top(second))
    };
    layout.ids().find(is_pair).map(|first| [Expr::Value(first), Expr::Value(first + 1)])
}

/// Bounds the values that are numbers of things by "the cities are numbered from 1 to N", wherever that is said.
pub(super) fn numbering(reader: &mut Reader) {
    let sentence = reader.sentence();
    let numbered = match sentence.is_korean {
        true => template!(
            r"{low} 번?(?:부터|~|에서) {high} 번?(?:까지|사이)?(?:의|로)? (?:차례[대로]* |순서대로 |서로 다른 |고유한 )?(?:번호|정수 번호)|번호[는가] {low} 번?(?:부터|~) {high}"
        ),
        false => template!(
            r"(?:numbered|indexed|labell?ed)(?: {word}){0,4}? (?:from )?{low} (?:to|through) {high}"
        ),
    };
    let Some(found) = numbered.find(&sentence.text).next() else { return };
    let bound = |slot| reader.layout.resolve(&found.value(slot, sentence)?).pop();
    let (Some(low), Some(high)) = (bound("low"), bound("high")) else { return };
    let is_number = |var: &VarId| {
        let told = reader.layout.rows[reader.layout.vars[*var].row]
            .sentence
            .map_or("", |told| &reader.sentences[told].text);
        let is_end = ends(reader).is_some_and(|ends| ends.contains(&Expr::Value(*var)))
            && pattern!(r"간선|연결|정점|도로|노드|관계|edge|road|connect").is_match(told);
        let is_later = high.vars().iter().all(|earlier| earlier < var);
        is_later
            && !reader.is_bounded(&Expr::Value(*var), Side::High)
            && !reader.layout.is_count(*var)
            && (is_end || reader.layout.vars[*var].noun.contains("번호"))
    };
    for var in reader.layout.ids().filter(is_number).collect::<Vec<_>>() {
        reader.holds(low.clone().binary("<=", Expr::Value(var)));
        reader.holds(Expr::Value(var).binary("<=", high.clone()));
    }
}
