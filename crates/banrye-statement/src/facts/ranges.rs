//! Bounds that are put in words: "at most 100 letters", "1 이상 N 이하".

use super::claim::{Claim, Scope, Side};
use super::reader::Reader;
use super::subject::Subject;
use super::wording::Meaning;
use crate::formula::{Expr, VarId};
use crate::layout::{Items, Kind, Layout};
use crate::template::Found;

/// What of its subject a phrase bounds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Measure {
    Value,
    /// The words speak of a length, which may be a string's or may be what the number is.
    Length,
    /// The words count letters or digits.
    Letters,
    Nodes,
}

pub(super) fn read(reader: &mut Reader, meaning: Meaning, found: &Found) -> Option<()> {
    let (place, text) = (found.own_place(), reader.text().to_owned());
    let (lead, after) = (&text[..place.start], &text[place.end..]);
    let bounds = bounds(reader, meaning, found)?;
    let measure = measure(reader, meaning, found, lead, after)?;
    let side =
        if bounds.iter().any(|(operator, _)| !operator.starts_with('>')) { Side::High } else { Side::Low };
    let is_weak = matches!(meaning, Meaning::AtLeast(_));
    let is_wanting = |var: VarId| {
        let is_text = reader.layout.vars[var].kind == Kind::Text;
        let is_lacking = |slot: Expr| {
            !reader.is_bounded(&slot, side)
                || (side == Side::Low && reader.loosely_bounded.contains(&slot))
                || (is_weak && reader.last_subject.contains(&Expr::Value(var)))
        };
        !reader.layout.vars[var].is_helper
            && (measure != Measure::Value || !is_text || reader.layout.is_list(var))
            && slot(reader, var, measure, lead).is_some_and(is_lacking)
    };
    let slots = match measure {
        Measure::Nodes => Some(reader.layout.alias("nodes")).filter(|found| !found.is_empty())?,
        _ => {
            let Some(subject) = reader.subject(&place, &is_wanting) else {
                return is_weak.then_some(()).filter(|()| !reader.is_in_story());
            };
            let slots = slots(reader, &subject, measure, lead);
            reader.last_subject = subject.meanings;
            slots?
        }
    };
    let is_sum = pattern!(r"\b(?:sums?|total)\b[^(]*$|(?:합|총합)[은이] [^(]*$").is_match(lead)
        && !reader.layout.anchors.iter().any(|anchor| anchor.sentence == reader.at);
    let is_magnitude = pattern!(r"absolute|magnitude").is_match(&reader.sentence().text)
        && side == Side::High
        && bounds.len() == 1
        || pattern!(r"절[댓대] ?값").is_match(lead) && side == Side::High && bounds.len() == 1;
    if reader.is_in_story() && (is_sum || slots.iter().all(|slot| reader.is_bounded(slot, side))) {
        return Some(()).filter(|()| !is_sum);
    }
    let is_own_length = |slot: &Expr| {
        meaning == Meaning::Length
            && matches!(slot, Expr::Value(var) if !reader.layout.is_count(*var) && !reader.layout.vars[*var].is_helper)
    };
    if slots.iter().any(is_own_length) {
        return None;
    }
    let slots = sums(reader, slots, is_sum)?;
    if is_sum {
        // A second sum keeps its word, for a phrase of its own or else to be listed as unread.
        let words =
            pattern!(r"\b(?:total +sums?|sums?(?: +of +(?:the +)?total)?|total)\b|총?합[은이]").find(lead)?;
        reader.blank(words.range());
    }
    for slot in slots {
        let is_loose =
            is_weak && (!reader.is_bounded(&slot, Side::Low) || reader.loosely_bounded.contains(&slot));
        reader.loosely_bounded.retain(|loose| *loose != slot || (side == Side::High && bounds.len() == 1));
        reader.loosely_bounded.extend(is_loose.then(|| slot.clone()));
        for (operator, bound) in &bounds {
            let slot = if is_magnitude && !reader.layout.is_count(slot.var().unwrap_or(usize::MAX)) {
                Expr::Call("abs", vec![slot.clone()])
            } else {
                slot.clone()
            };
            match (reader.layout.resolve(bound).pop(), bound) {
                (Some(bound), _) if bound == slot => {}
                (Some(bound), _) => reader.add(Claim::Holds(
                    Claim::comparison(slot, operator, bound),
                    if is_sum { reader.scope().max(Scope::Case) } else { Scope::Case },
                )),
                // "A string of length L" names the length, whose bounds stand elsewhere.
                (None, Expr::Name(name, _)) if *operator == "==" => {
                    reader.layout.aliases.push((name.clone(), slot))
                }
                _ => return None,
            }
        }
    }
    Some(())
}

/// The sum of each list; or of single values, their one sum.
fn sums(reader: &Reader, slots: Vec<Expr>, is_sum: bool) -> Option<Vec<Expr>> {
    let is_repeated = |slot: &Expr| {
        slot.vars().iter().any(|var| reader.layout.is_list(*var) || !reader.layout.blocks_of(*var).is_empty())
    };
    match is_sum {
        false => Some(slots),
        true if slots.iter().all(is_repeated) => {
            let sums = slots.into_iter().map(|slot| {
                if matches!(slot, Expr::Call("sum", _)) { slot } else { Expr::Call("sum", vec![slot]) }
            });
            // "The sum of n and m" may mean each sum or both together, and the second is the safer.
            let is_each = pattern!(r"\b(?:both|each of|neither)\b|sums").is_match(&reader.sentence().text);
            if is_each {
                Some(sums.collect())
            } else {
                Some(vec![sums.reduce(|all, sum| all.binary("+", sum))?])
            }
        }
        true => Some(vec![slots.into_iter().reduce(|all, slot| all.binary("+", slot))?]),
    }
}

/// Each operator with the term on its right, as the statement writes it.
fn bounds(reader: &Reader, meaning: Meaning, found: &Found) -> Option<Vec<(&'static str, Expr)>> {
    let sentence = reader.sentence();
    let power = |base, exponent| Expr::number(base).binary("^", Expr::number(exponent));
    Some(match meaning {
        Meaning::AtLeast(least) => vec![(">=", Expr::number(least))],
        Meaning::Interval => match found.value("ends", sentence)? {
            Expr::Tuple(ends) if ends.len() == 2 => [">=", "<="].into_iter().zip(ends).collect(),
            _ => return None,
        },
        Meaning::Digits => {
            let digits =
                found.value("exactly", sentence)?.constant().filter(|digits| (1..=18).contains(digits))?;
            vec![
                (">=", Expr::number(power(10, digits - 1).constant()?)),
                ("<", Expr::number(power(10, digits).constant()?)),
            ]
        }
        Meaning::Int32 => {
            let bits = sentence
                .terms_in(found.place())
                .next()
                .map_or(Some(32), |(_, bits)| bits.constant())
                .filter(|bits| (8..=64).contains(bits))?;
            vec![(">=", Expr::Negative(power(2, bits - 1).into())), ("<", power(2, bits - 1))]
        }
        _ => {
            let slots = [(">=", "low"), ("<=", "high"), (">", "above"), ("<", "below"), ("==", "exactly")];
            slots
                .into_iter()
                .filter_map(|(operator, slot)| Some((operator, found.value(slot, sentence)?)))
                .collect()
        }
    })
}

/// `None` if the words after the phrase count something else, as in "at least one even number".
fn measure(reader: &Reader, meaning: Meaning, found: &Found, lead: &str, after: &str) -> Option<Measure> {
    let unit = found.slot("unit").map_or("", |unit| unit.as_str());
    let counts_letters = matches!(unit, "자" | "글자" | "자리")
        || pattern!(r"^,? *(?:[\w-]+ +){0,3}?(?:characters?|letters?|digits?|symbols?)\b").is_match(after)
            && meaning == Meaning::Range
            && !after.trim_start().starts_with("and")
        || (unit == "개"
            && pattern!(r"^[^A-Z]*(?:N\d+개 이하)?의 (?:알파벳|문자|소문자|대문자)").is_match(after));
    let is_of_other = match reader.sentence().is_korean {
        true => pattern!(r"^[의인]? *(?:존재|있[다어습]|포함|등장|차이|만큼)").is_match(after),
        false => meaning == Meaning::Range && pattern!(r"^ +[a-zLN]").is_match(after) && !pattern!(r"^ +(?:and|or|in|by|for|that|which|each|over|inclusive|long|separated|on|where|but|with|representing|denoting|consisting|containing|composed|made|inclusively|holds|each|respectively)\b").is_match(after),
    };
    let clause = pattern!(r";|[고며], +[가-힣 ]+[은는] ").split(lead).last().unwrap_or(lead);
    let clause = if pattern!(r"[고며], +[가-힣 ]*길이[은는가] [^,]*(?:, *)?$").is_match(lead) {
        "길이"
    } else {
        clause
    };
    Some(match meaning {
        _ if pattern!(r"number of (?:the )?nodes").is_match(lead) => Measure::Nodes,
        Meaning::Digits => Measure::Value,
        Meaning::Length
            if found.slot("keep").is_some_and(|kept| {
                kept.start() > found.place().start && !kept.as_str().trim().is_empty()
            }) =>
        {
            Measure::Letters
        }
        Meaning::Length => Measure::Length,
        _ if counts_letters => Measure::Letters,
        _ if is_of_other => return None,
        Meaning::AtLeast(_) if reader.text()[found.place()].contains("empty") => Measure::Length,
        _ if pattern!(r"\b(?:lengths?|sizes?)\b|길이|자릿수").is_match(clause) => Measure::Length,
        _ => Measure::Value,
    })
}

fn slots(reader: &Reader, subject: &Subject, measure: Measure, lead: &str) -> Option<Vec<Expr>> {
    let is_function = reader.layout.vars.iter().any(|var| var.is_helper);
    if is_function && measure != Measure::Value && !subject.terms.is_empty() {
        let lengths = |term: &Expr| match term {
            Expr::Name(base, subscripts) => {
                let is_of_items = subscripts.is_empty()
                    && (measure == Measure::Letters
                        || pattern!(r"each|every|원소|문자열|단어").is_match(lead));
                let deeper = reader.layout.alias(&Layout::length_key(base, 1));
                Some(if is_of_items && !deeper.is_empty() {
                    deeper
                } else {
                    reader.layout.alias(&Layout::length_key(base, subscripts.len()))
                })
            }
            _ => None,
        };
        let found: Option<Vec<_>> = subject.terms.iter().map(lengths).collect();
        if let Some(found) = found.filter(|found| found.iter().all(|each| !each.is_empty())) {
            return Some(found.concat());
        }
    }
    let measured = |meaning: &Expr| match meaning {
        Expr::Value(var) => slot(reader, *var, measure, lead),
        other => Some(other.clone()),
    };
    subject.meanings.iter().map(measured).collect()
}

/// What a phrase bounds, if it is about this variable.
fn slot(reader: &Reader, var: VarId, measure: Measure, lead: &str) -> Option<Expr> {
    let own = &reader.layout.vars[var];
    let is_function_list = reader.layout.is_list(var) && reader.layout.vars.iter().any(|var| var.is_helper);
    let is_digits =
        own.seen.iter().all(|word| word.bytes().all(|byte| byte.is_ascii_digit())) && own.letters.is_some();
    match measure {
        Measure::Value
            if is_function_list
                && pattern!(r"(?:개수|의 수|대수|인원)[는은가] *$|수는 *$").is_match(lead.trim_end())
                && !pattern!(r"(?:정수|자연수|점수|각 수)는").is_match(lead) =>
        {
            reader.layout.count_of(var)
        }
        Measure::Value
            if own.kind == Kind::Text
                && !is_digits
                && pattern!(r"(?:글자|문자)의 (?:개)?수").is_match(lead) =>
        {
            Some(Expr::Length(var))
        }
        Measure::Value if own.kind == Kind::Text && !is_digits => None,
        Measure::Letters if own.kind == Kind::Decimal || reader.layout.is_count(var) => None,
        Measure::Letters => Some(Expr::Length(var)),
        Measure::Length if own.kind == Kind::Text => Some(Expr::Length(var)),
        Measure::Length
            if own.noun.contains("length") || own.noun.contains("size") || own.noun.contains("길이") =>
        {
            Some(Expr::Value(var))
        }
        Measure::Length
            if own.items != Items::One
                && pattern!(r"(?:array|sequence|permutation|list|배열|수열)")
                    .is_match(&reader.sentence().text) =>
        {
            reader.layout.count_of(var)
        }
        Measure::Length
            if reader.may_be_text(var)
                && (pattern!(r"string|문자열|단어|수의 길이").is_match(&reader.sentence().text)
                    || own.seen.is_empty() && !reader.layout.is_list(var)) =>
        {
            Some(Expr::Length(var))
        }
        _ => Some(Expr::Value(var)),
    }
}
