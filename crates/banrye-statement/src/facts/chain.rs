//! The claims that one chain of comparisons makes, whichever sentence it stands in.

use super::claim::{Claim, Scope};
use super::reader::Reader;
use crate::formula::{Chain, Expr, dots};
use crate::layout::{Items, Kind, Spelling, any_item, is_index};

/// Whether a chain only says which places of a list are meant, as `1 ≤ i < j ≤ N` does.
pub(super) fn is_about_indices(reader: &Reader, chain: &Chain) -> bool {
    let is_place = |item: &Expr| {
        item.all().into_iter().any(|part| is_index(part) && reader.layout.resolve(part) == [Expr::Index])
    };
    let has_subscripts = |item: &Expr| {
        item.all().iter().any(|part| matches!(part, Expr::Name(_, subscripts) if !subscripts.is_empty()))
    };
    let is_definition =
        chain.operators == ["=="] && chain.groups[1].iter().all(|item| matches!(item, Expr::Run(..)));
    is_definition
        || chain.items().any(|item| is_place(item) && !has_subscripts(item))
            && !chain.groups[..chain.groups.len() - 1].iter().flatten().any(has_subscripts)
            && chain
                .groups
                .last()
                .is_some_and(|last| chain.groups.len() > 2 || !last.iter().any(has_subscripts))
}

/// The claims of a chain, and whether they say all that it does.
pub(super) fn claims(reader: &mut Reader, chain: &Chain) -> (Vec<Claim>, bool) {
    let mut chain = chain.clone();
    let mut claims = Vec::new();
    let mut is_whole = order(reader, &mut chain, &mut claims).is_some();
    if let ([subjects, members], ["==" | "in"]) = (&chain.groups[..], &chain.operators[..]) {
        let members = match &members[..] {
            [Expr::Tuple(set)] if chain.operators[0] == "in" => Some(set),
            [_, _, ..] if members.iter().all(Expr::is_constant) => Some(members),
            _ => None,
        };
        if let Some(members) = members {
            let found = members_of(reader, subjects, members);
            return (found.clone().unwrap_or_default(), found.is_some());
        }
    }
    // In `1 ≤ a ≠ b ≤ n` both bounds hold for both names.
    if let [low, "!=", high] = chain.operators[..] {
        let [first, left, right, last] = [0, 1, 2, 3].map(|at| chain.groups[at].clone());
        let both = Chain {
            groups: vec![first, [left.clone(), right.clone()].concat(), last],
            operators: vec![low, high],
        };
        let (bounds, are_whole) = self::claims(reader, &both);
        (claims, is_whole) = (bounds, are_whole);
        chain = Chain { groups: vec![left, right], operators: vec!["!="] };
    }
    for (left, operator, right) in chain.links() {
        let found = link(reader, left, operator, right);
        is_whole &= found.is_some();
        claims.extend(found.into_iter().flatten());
    }
    (claims, is_whole)
}

pub(super) fn members_of(reader: &Reader, subjects: &[Expr], members: &[Expr]) -> Option<Vec<Claim>> {
    let members = members.iter().map(|member| {
        reader.layout.resolve(member).pop().or_else(|| member.base().map(|word| Expr::Text(word.to_owned())))
    });
    let members: Vec<_> = members.collect::<Option<_>>()?;
    let claims = |subject| {
        let claim = |slot: Expr| {
            Some(Claim::Members(slot.var().filter(|_| matches!(slot, Expr::Value(_)))?, members.clone()))
        };
        reader
            .layout
            .resolve(subject)
            .into_iter()
            .map(claim)
            .collect::<Option<Vec<_>>>()
            .filter(|found| !found.is_empty())
    };
    Some(subjects.iter().map(claims).collect::<Option<Vec<_>>>()?.concat())
}

/// Takes `x_1 < x_2 < … < x_n` out of a chain as an order, and leaves `x_i` in its place.
fn order(reader: &Reader, chain: &mut Chain, claims: &mut Vec<Claim>) -> Option<()> {
    let Some(gap) = chain.groups.iter().position(|group| *group == [dots()]) else { return Some(()) };
    let (before, after) =
        (chain.groups.get(gap.checked_sub(1)?)?[0].clone(), chain.groups.get(gap + 1)?[0].clone());
    let item = any_item(&before, &after);
    let is_item = |group: &&Vec<Expr>| {
        group[0].base().is_some_and(|base| item.base().is_some_and(|own| base.starts_with(own) && !matches!(&group[0], Expr::Name(name, subscripts) if name == own && subscripts.is_empty())))
    };
    let start = gap - chain.groups[..gap].iter().rev().take_while(is_item).count();
    let end = gap + chain.groups[gap + 1..].iter().take_while(is_item).count();
    let words = order_words(chain.operators[gap])?;
    let list = reader.layout.resolve(&item).pop()?;
    claims.push(Claim::Holds(list.is(words), Scope::Row));
    if start > 0 && chain.operators[start - 1] == "==" {
        claims.extend(link(reader, &chain.groups[start][0], "==", &chain.groups[start - 1][0])?);
        chain.operators[start - 1] =
            if words.contains("desc") || words.contains("decr") { ">=" } else { "<=" };
    }
    if chain.operators.get(end) == Some(&"==") {
        claims.extend(link(reader, &chain.groups[end][0], "==", &chain.groups[end + 1][0])?);
        chain.operators[end] = if words.contains("desc") || words.contains("decr") { ">=" } else { "<=" };
    }
    chain.groups.splice(start..=end, [vec![item]]);
    chain.operators.drain(start..end);
    Some(())
}

fn order_words(operator: &str) -> Option<&'static str> {
    let orders =
        [("<", "is increasing"), ("<=", "is sorted"), (">", "is decreasing"), (">=", "is sorted descending")];
    orders.into_iter().find(|(own, _)| *own == operator).map(|(_, words)| words)
}

fn link(reader: &Reader, left: &Expr, operator: &'static str, right: &Expr) -> Option<Vec<Claim>> {
    if let Some(claim) = between_items(reader, left, operator, right) {
        return Some(vec![claim]);
    }
    let conditions = conditions(reader, left, operator, right)?;
    Some(conditions.into_iter().map(|condition| Claim::Holds(condition, reader.scope())).collect())
}

/// The conditions of one comparison. None are needed where both sides mean the same thing.
pub(super) fn conditions(
    reader: &Reader,
    left: &Expr,
    operator: &'static str,
    right: &Expr,
) -> Option<Vec<Expr>> {
    let indices = |side: &Expr| {
        let is_value = is_index(side) && reader.layout.resolve(side) != [Expr::Index];
        side.all()
            .into_iter()
            .filter(|part| is_index(part) && !is_value)
            .filter_map(Expr::base)
            .map(str::to_owned)
            .collect::<Vec<_>>()
    };
    let (own, other) = (indices(left), indices(right));
    let is_length = matches!(left, Expr::Call("len" | "|", _));
    // `a_i ≠ b_j` is about every pair of rows.
    if !is_length
        && !own.is_empty()
        && other.iter().any(|index| !own.contains(index) && index != "k")
        && !matches!(right, Expr::Name(_, subscripts) if subscripts.len() == 1 && own.len() == 2)
    {
        return None;
    }
    if let (Expr::Tuple(lefts), Expr::Tuple(rights), "!=" | "==") = (left, right, operator) {
        let parts =
            lefts.iter().zip(rights).map(|(left, right)| conditions(reader, left, operator, right)?.pop());
        let parts: Vec<_> = parts.collect::<Option<_>>().filter(|_| lefts.len() == rights.len())?;
        return if operator == "==" {
            Some(parts)
        } else {
            Some(vec![parts.into_iter().reduce(|all, part| all.binary("or", part))?])
        };
    }
    // `edges[i] = [u_i, v_i]` has named the columns.
    if matches!(right, Expr::Tuple(_)) && operator == "==" {
        return (reader.layout.resolve(right).len() == 1 && Spelling::of(left).is_some()).then(Vec::new);
    }
    let found = reader.layout.resolve(&left.clone().binary(operator, right.clone()));
    let turned = found.iter().filter_map(|condition| match condition {
        Expr::Binary(left, _, right) if left == right || (left.is_constant() && right.is_constant()) => None,
        Expr::Binary(left, operator, right) => {
            Some(Claim::comparison(measured(reader, left, right), operator, measured(reader, right, left)))
        }
        _ => None,
    });
    (!found.is_empty() && !operator.ends_with("in")).then(|| turned.collect())
}

/// A string that is compared with a number is measured by its length, as in `1 ≤ pat ≤ 5`.
fn measured(reader: &Reader, side: &Expr, other: &Expr) -> Expr {
    match side {
        Expr::Value(var) if other.is_constant() => {
            let own = &reader.layout.vars[*var];
            let has_letters = own.seen.iter().any(|word| !word.bytes().all(|byte| byte.is_ascii_digit()));
            if own.kind == Kind::Text && has_letters { Expr::Length(*var) } else { side.clone() }
        }
        _ => side.clone(),
    }
}

/// A comparison between two items of one list: `A_i ≠ A_j`, `A_i < A_{i+1}` or `A_{i,j} = A_{j,i}`.
pub(super) fn between_items(reader: &Reader, left: &Expr, operator: &str, right: &Expr) -> Option<Claim> {
    let (lefts, rights) = match (left, right) {
        (Expr::Tuple(lefts), Expr::Tuple(rights)) => (&lefts[..], &rights[..]),
        _ => (std::slice::from_ref(left), std::slice::from_ref(right)),
    };
    let (Expr::Name(_, own), Expr::Name(_, other)) = (lefts.first()?, rights.first()?) else { return None };
    let bases = |terms: &[Expr]| terms.iter().map(|term| term.base().map(str::to_owned)).collect::<Vec<_>>();
    if bases(lefts) != bases(rights)
        || own == other
        || !own.iter().chain(other).all(|index| index.all().into_iter().any(is_index))
        || own.is_empty()
    {
        return None;
    }
    let general = |term: &Expr| {
        reader.layout.resolve(&any_item(term, term)).pop().filter(|found| {
            found
                .var()
                .is_some_and(|var| reader.layout.is_list(var) || reader.layout.vars[var].kind == Kind::Text)
        })
    };
    let mut lists: Vec<_> = lefts.iter().map(general).collect::<Option<_>>()?;
    let list = if lists.len() == 1 { lists.pop()? } else { Expr::Tuple(lists) };
    let offset = |index: &Expr| index.evaluate(&|leaf| is_index(leaf).then_some(0));
    let step = offset(other.last()?)? - offset(own.last()?)?;
    let is_nested = list.var().is_some_and(|var| {
        reader.layout.vars[var].items != Items::One && !reader.layout.row_blocks(var).is_empty()
    });
    let words = match (operator, step) {
        ("==", 0) if own.iter().eq(other.iter().rev()) => {
            return Some(Claim::Holds(list.is("is symmetric"), Scope::Case));
        }
        ("!=", 0) => "is distinct",
        ("!=", 1 | -1) => {
            let var = list.var().filter(|var| reader.layout.vars[*var].items != Items::One && !is_nested)?;
            return Some(Claim::Holds(
                list.binary("!=", Expr::Item(var, vec![Expr::Index.plus(-1)])),
                Scope::Row,
            ));
        }
        (_, 1) => order_words(operator)?,
        (_, -1) => order_words(&operator.replace('<', "?").replace('>', "<").replace('?', ">"))?,
        _ => return None,
    };
    let is_within_row = is_nested && own.len() > 1 && own[0] == other[0];
    Some(Claim::Holds(list.is(words), if is_within_row { Scope::Row } else { Scope::Case }))
}
