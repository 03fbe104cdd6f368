//! Alphabets and lists of values: "consists of `a` and `b`", "0은 빈 칸, 1은 벽".

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use banrye_input::Notation;

use super::claim::{Claim, Side};
use super::reader::Reader;
use super::subject::vars;
use super::wording::ALPHABETS;
use crate::formula::{Expr, VarId};
use crate::layout::Kind;
use crate::page::Section;
use crate::sentence::{ATOM, Sentence};
use crate::template;

/// A letter as it stands in a class.
pub(crate) fn escaped(letter: char) -> String {
    if matches!(letter, ']' | '[' | '-' | ',' | '\\' | '~') {
        format!("\\{letter}")
    } else {
        letter.to_string()
    }
}

pub(super) fn names_alphabet(reader: &Reader) -> bool {
    pattern!("알파벳|[대소]문자").is_match(reader.text()) && !pattern!(r"자연수|정수").is_match(reader.text())
}

/// Reads the alphabet or the values that the sentence in hand lists.
pub(super) fn read(reader: &mut Reader) -> Option<()> {
    let (sentence, text) = (reader.sentence(), reader.text().to_owned());
    let mut named = template::all(ALPHABETS, sentence, &text);
    named.retain(|(class, found)| match *class {
        "0-9" => {
            !pattern!(r"(?:number|sum) of +(?:\w+ +)?$").is_match(&text[..found.place().start])
                && !text[found.place().end..].contains("after")
                && !text[..found.place().start].trim_end().ends_with("개의")
        }
        _ => true,
    });
    let listed = listed(reader, &text);
    let start = named
        .iter()
        .map(|(_, found)| found.place().start)
        .chain(listed.as_ref().map(|place| place.start))
        .min()?;
    if reader.is_conditional(start)
        || pattern!(r"\b(?:first +[NT]|not|no)\b|않|없").is_match(&text[..start])
        || (reader.is_in_story() && !is_plain_story(&text))
    {
        return None;
    }
    let members = listed
        .as_ref()
        .map(|place| members(sentence, &text, place.clone()))
        .map_or(Some(Vec::new()), |found| found)?;
    let mut places: Vec<_> = named
        .iter()
        .map(|(_, found)| {
            found.place().start..found.slot("keep").map_or(found.place().end, |kept| kept.start())
        })
        .collect();
    places.extend(listed);
    let is_numeric = named.iter().all(|(class, _)| *class == "01")
        && members.iter().all(|member| !matches!(member, Expr::Text(text) if text.parse::<i64>().is_err()));
    let is_wanting = |var: VarId| {
        !reader.layout.vars[var].is_helper
            && !reader.has_letters(var)
            && (reader.may_be_text(var)
                || is_numeric
                    && !reader.layout.is_count(var)
                    && !reader.is_bounded(&Expr::Value(var), Side::High))
    };
    let subjects = vars(reader, &(start..places.iter().map(|place| place.end).max()?), &is_wanting)?;

    let classes: Vec<_> = named.iter().map(|(class, _)| *class).collect();
    let claims =
        subjects.iter().map(|var| claim(reader, *var, &classes, &members)).collect::<Option<Vec<_>>>()?;
    // "The first character is `)`" is not about all of them.
    if pattern!(r"\b(?:first|last) (?:character|letter|digit|symbol)|(?:첫|마지막) (?:번째 )?(?:문자|글자)")
        .is_match(&text[..start])
    {
        return None;
    }
    if reader.is_in_story()
        && subjects
            .iter()
            .any(|var| reader.has_letters(*var) || reader.is_bounded(&Expr::Value(*var), Side::High))
    {
        return None;
    }
    claims.into_iter().for_each(|claim| reader.add(claim));
    places.into_iter().for_each(|place| reader.blank(place));
    reader.blank_words(pattern!(
        r"\b(?:only|either|one of|solely)\b|으?로만|만으로|중 ?하나|외의 [가-힣]+ 주어지지 않[가-힣]*"
    ));
    reader.last_subject = subjects.into_iter().map(Expr::Value).collect();
    Some(())
}

fn is_plain_story(text: &str) -> bool {
    pattern!(r"consist|only|binary|이루어|구성").is_match(text)
}

fn claim(reader: &Reader, var: VarId, classes: &[&str], members: &[Expr]) -> Option<Claim> {
    let is_text = reader.layout.vars[var].kind == Kind::Text;
    if classes.is_empty() {
        let is_worded = pattern!(r"consist|character|string|이루어|구성").is_match(&reader.sentence().text)
            && reader.may_be_text(var);
        let is_letters = (is_text || is_worded)
            && reader.layout.vars[var].seen.iter().any(|word| word.chars().count() > 1);
        return match class(members)
            .filter(|_| is_letters || (is_worded && reader.layout.vars[var].seen.is_empty()))
        {
            Some(class) => Some(Claim::Letters(var, class)),
            None => Some(Claim::Members(var, members.to_vec())),
        };
    }
    if classes == ["01"]
        && !is_text
        && reader.layout.is_list(var)
        && !reader.sentence().text.contains("string")
    {
        return Some(Claim::Members(var, vec![Expr::number(0), Expr::number(1)]));
    }
    // In "digits `0` and `1`" the list narrows the word, and in "digits and `+`" it adds to it.
    let own = class(members)?;
    let is_narrowed = |class: &&&str| match **class {
        "0-9" => own.contains(|letter: char| letter.is_ascii_digit()),
        "()" => own.contains('('),
        " " => own.contains(' '),
        class => own.contains(|letter: char| {
            (letter.is_ascii_lowercase() && class.contains('a'))
                || (letter.is_ascii_uppercase() && class.contains('A'))
        }),
    };
    let has_case = classes.iter().any(|class| matches!(*class, "a-z" | "A-Z"));
    let mut wide: Vec<_> = classes
        .iter()
        .filter(|class| !(is_narrowed(class) || (has_case && **class == "a-zA-Z")))
        .copied()
        .collect();
    wide.sort_by_key(|class| ["a-zA-Z", "a-z", "A-Z"].iter().position(|first| first == class).unwrap_or(3));
    wide.dedup();
    (reader.may_be_text(var)
        || reader.facts.iter().any(|fact| fact.claim.bound(&Expr::Length(var), Side::High).is_some()))
    .then(|| Claim::Letters(var, wide.concat() + &own))
}

/// The inside of a class with these members, if each is one letter or a run of them.
pub(crate) fn class(members: &[Expr]) -> Option<String> {
    let letter = |member: &Expr| match member {
        Expr::Text(text) | Expr::Number(text) if text.chars().count() == 1 => text.chars().next(),
        _ => None,
    };
    let piece = |member: &Expr| match member {
        Expr::Run(first, last) => Some(format!("{}-{}", escaped(letter(first)?), escaped(letter(last)?))),
        single => letter(single).map(escaped),
    };
    let mut pieces: Vec<String> = Vec::new();
    for piece in members.iter().map(piece) {
        pieces.extend(Some(piece?).filter(|piece| !pieces.contains(piece)));
    }
    Some(pieces.concat())
}

/// The stretch from the first listed value to the last.
fn listed(reader: &Reader, text: &str) -> Option<Range<usize>> {
    let sentence = reader.sentence();
    // Korean statements and those of functions may leave a letter without quotes.
    let is_letter = |at: usize| {
        (sentence.is_korean || reader.layout.notation == Notation::Values)
            && sentence.value(&text[at..]).is_some_and(|term| {
                term.base().is_some_and(|name| name.len() == 1)
                    && (reader.layout.resolve(&term).is_empty()
                        || pattern!("알파벳|문자 ").is_match(&text[..at]))
            })
    };
    let is_symbol = |at: usize, atom: &crate::sentence::Atom| match &text[at..=at] {
        "L" | "N" => true,
        "T" if is_letter(at) => true,
        "T" => {
            matches!(sentence.value(&text[at..]), Some(Expr::Tuple(_) | Expr::Run(..)))
                && atom.text.starts_with(['{', '0', '1'])
                || pattern!(r#"^['"]?\w['"]? ?- ?['"]?\w['"]?$|^[A-Za-z]$"#).is_match(&atom.text)
                    && atom.text.len() > 1
        }
        _ => false,
    };
    let range = match sentence.is_korean {
        true => {
            let end = pattern!(r"(?:으?로만?|만으로|만) *(?:이루어|이뤄|구성|주어|되어)|중 ?(?:하나|한)|중에 하나|[LN]\d{3} *(?:또는|혹은|이거나) *[LN]\d{3}").find(text)?;
            let topic =
                pattern!(r"[은는] ").find_iter(&text[..end.start()]).last().map_or(0, |topic| topic.end());
            topic..end.end()
        }
        false => {
            let verb = pattern!(r"\b(?:consist(?:s|ing)?|composed|made up|contain(?:s|ing)? +only|only +contains?|will +only +contain|(?:is|are|be|equals?|equal to) +(?:either|one of|[LN]\d{3}|an? +(?:\w+ +){0,3}(?:letter|digit))|either|from the set|characters?|letters|symbols|digits)").find(text)?;
            let end = pattern!(r"—|;|\b(?:where|which (?:[^i]|i[^s])|denot|represent|indicat|and (?:has|is|its|contains|does))")
                    .find_at(text, verb.end());
            verb.start()..end.map_or(text.len(), |end| end.start())
        }
    };
    let mut symbols = sentence
        .atoms_in(range)
        .filter(|(at, atom)| is_symbol(*at, atom) && !text[*at + ATOM..].starts_with('개'))
        .map(|(at, _)| at);
    let first = symbols.next()?;
    let last = symbols.last().unwrap_or(first);
    let is_lone_number = first == last
        && text[first..].starts_with('N')
        && !sentence.atom(&text[first..]).is_some_and(|atom| atom.text.contains('-'));
    let counts = pattern!(r"^ *(?:번|개|이상|이하|보다|occurrences)").is_match(&text[last + ATOM..]);
    (!is_lone_number && !counts).then_some(first..last + ATOM)
}

fn members(sentence: &Sentence, text: &str, place: Range<usize>) -> Option<Vec<Expr>> {
    let mut members: Vec<Expr> = Vec::new();
    let mut end = place.start;
    for (at, term) in sentence
        .terms_in(place.clone())
        .filter(|(at, _)| !text[*at..].starts_with(' ') && !text[*at + ATOM..].starts_with('개'))
    {
        let is_run = pattern!(r"^ *(?:to|through|-|–|~|…|, …,|부터) *$").is_match(&text[end..at]);
        end = at + ATOM;
        let as_letter = |term: &Expr| term.base().map_or(term.clone(), |word| Expr::Text(word.to_owned()));
        match term {
            _ if is_run => {
                let first = members.pop()?;
                members.push(Expr::Run(first.into(), term.clone().into()));
            }
            Expr::Binary(first, "-", last) if class(&[as_letter(first), as_letter(last)]).is_some() => {
                members.push(Expr::Run(as_letter(first).into(), as_letter(last).into()));
            }
            Expr::Tuple(items) => members.extend(items.iter().map(as_letter)),
            Expr::Name(letter, _) if letter.len() == 1 => members.push(as_letter(term)),
            Expr::Name(..) => return None,
            Expr::Text(signs) if signs.len() > 2 && signs.chars().all(|sign| sign.is_ascii_punctuation()) => {
                members.extend(signs.chars().map(|sign| Expr::Text(sign.into())))
            }
            other => members.push(other.clone()),
        }
    }
    Some(members)
}

/// Takes a string's letters from its samples, if the sentences about the input quote just those.
pub(super) fn quoted(reader: &mut Reader) -> Option<()> {
    let is_wanting = |var: &VarId| reader.layout.vars[*var].kind == Kind::Text && !reader.has_letters(*var);
    let [var] = reader.layout.ids().filter(is_wanting).collect::<Vec<_>>()[..] else { return None };
    let mut letters = BTreeMap::new();
    for (number, sentence) in reader.sentences.iter().enumerate() {
        for (_, term) in sentence.terms_in(0..sentence.text.len()) {
            if let (Expr::Text(text), Section::Input) = (term, sentence.section) {
                letters.entry(text.parse::<char>().ok()?).or_insert(number);
            }
        }
    }
    let seen: BTreeSet<_> = reader.layout.vars[var].seen.iter().flat_map(|word| word.chars()).collect();
    (letters.len() > 1 && letters.keys().eq(&seen)).then_some(())?;
    reader.at = *letters.values().min()?;
    reader.add(Claim::Letters(var, seen.into_iter().map(escaped).collect()));
    Some(())
}

/// Takes the values of a grid that has none yet from its legend: "`.` is a free cell, and `#` a wall".
pub(super) fn legend(reader: &mut Reader) -> Option<()> {
    let is_wanting = |var: &VarId| {
        let is_grid = reader.layout.is_list(*var) || reader.layout.vars[*var].letters.is_some();
        is_grid
            && !reader.layout.vars[*var].is_helper
            && !reader.has_letters(*var)
            && !reader.is_bounded(&Expr::Value(*var), Side::High)
    };
    let [var] = reader.layout.ids().filter(is_wanting).collect::<Vec<_>>()[..] else { return None };
    let entry = pattern!(
        r#"([LNT]\d{3})(?:\)? *(?:[은는:—]|이면|인 경우|으?로 (?:주어|나타|표시|표현))|"? +(?:if|for|means|denotes|represents|indicates|stands|is an?|-)\b)|(?:by|as|character|symbol) +(L\d{3})|[가-힣][은는] +([LN]\d{3}),"#
    );
    let mut entries = Vec::new();
    for (number, sentence) in reader
        .sentences
        .iter()
        .enumerate()
        .filter(|(_, each)| matches!(each.section, Section::Input | Section::Constraints))
    {
        for atom in entry
            .captures_iter(&reader.rest[number])
            .filter_map(|found| found.iter().skip(1).flatten().next())
        {
            let symbol = match sentence.value(atom.as_str()) {
                Some(Expr::Name(letter, _))
                    if letter.len() == 1
                        && reader.layout.resolve(&Expr::Name(letter.clone(), Vec::new())).is_empty() =>
                {
                    Expr::Text(letter)
                }
                Some(symbol) if symbol.is_constant() || matches!(symbol, Expr::Text(_)) => symbol,
                _ => continue,
            };
            entries.push((number, atom.range(), symbol));
        }
    }
    let mut members: Vec<Expr> = Vec::new();
    entries.iter().for_each(|(_, _, symbol)| {
        members.extend(Some(symbol.clone()).filter(|symbol| !members.contains(symbol)))
    });
    reader.at = entries.first().filter(|_| members.len() > 1)?.0;
    let claim = claim(reader, var, &[], &members)?;
    reader.add(claim);
    for (number, place, _) in entries {
        // A start or a goal is most likely in one place, whether or not the legend says so.
        if !pattern!(r"시작|출발|도착|목표|위치|입구|출구|\b(?:start|initial|position|exit|entrance|goal|target|destination|location)").is_match(&reader.sentences[number].text) {
            reader.at = number;
            reader.blank(place);
        }
    }
    Some(())
}
