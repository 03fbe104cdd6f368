//! The values that one clause of prose puts on a line.

use std::ops::Range;

use super::model::{Kind, Spelling};
use super::names::{any_item, extent, is_index};
use super::plan::Mention;
use super::wording::{Noun, QUANTITIES};
use crate::formula::{Chain, Expr};
use crate::sentence::{ATOM, Sentence};
use crate::template;

/// Up to this many unnamed values are single variables, and more are a list.
const MAX_SINGLES: i128 = 4;

/// A clause of a sentence, in whose text all but the clause's own words are blank.
pub(super) struct Clause<'a> {
    pub(super) sentence: &'a Sentence,
    pub(super) number: usize,
    pub(super) text: String,
    /// Whether it says which line it is about.
    pub(super) is_placed: bool,
    /// The names that earlier lines have.
    pub(super) known: &'a [String],
}

/// A counted noun, such as "two integers".
struct Quantity {
    place: Range<usize>,
    count: Option<Expr>,
    noun: Noun,
}

impl Clause<'_> {
    pub(super) fn mentions(&self) -> Vec<Mention> {
        let aside = self.aside();
        let quantities = self.quantities(aside);
        let mut mentions = self.named(&quantities, aside);
        for (nth, quantity) in quantities.iter().enumerate() {
            let end = quantities.get(nth + 1).map_or(self.text.len(), |next| next.place.start);
            let own = quantity.place.start..end;
            let named: Vec<_> =
                (0..mentions.len()).filter(|at| own.contains(&(mentions[*at].place.end - 1))).collect();
            // "A string of n letters" is one value, and so is "N개의 정수".
            let describes_last =
                match mentions.iter().rfind(|earlier| earlier.place.start < quantity.place.start) {
                    Some(earlier) if self.sentence.is_korean => earlier.term.is_none(),
                    Some(earlier) => {
                        earlier.kind == Kind::Text
                            || !self.text[earlier.place.end.min(quantity.place.start)..quantity.place.start]
                                .contains(['(', ','])
                                && !template!("and|followed|then")
                                    .is_match(&self.text[earlier.place.start..quantity.place.start])
                    }
                    None => false,
                };
            match named[..] {
                [] if !self.sentence.is_korean
                    && quantity.count.is_none()
                    && mentions.iter().any(|earlier| earlier.place.start < quantity.place.start)
                    && !describes_last => {}
                [] if describes_last => self.describe_last(&mut mentions, quantity),
                [] => mentions.extend(self.unnamed(quantity)),
                _ => self.apply(quantity, &named, &mut mentions),
            }
            mentions.sort_by_key(|mention| mention.place.start);
        }
        if self.sentence.is_korean {
            self.join_korean(&mut mentions);
        }
        if (self.is_placed || self.known.is_empty()) && mentions.iter().all(|mention| mention.is_aside) {
            mentions.iter_mut().for_each(|mention| mention.is_aside = false);
        }
        if mentions.iter().all(|mention| mention.is_aside) { self.nouns() } else { mentions }
    }

    /// Where the explanation of the values begins.
    fn aside(&self) -> usize {
        let start = match self.sentence.is_korean {
            true => {
 // "정보가 주어지는데, 이것은 A와 B가 주어진다" tells the values only at its second verb.
 let mut verbs = template!("주어[지진집져]|입력[된되받으]|들어[온오]").regex().find_iter(&self.text);
 verbs.find(|verb| !pattern!(r"^(?:는데|고,? (?:이어서|그 뒤|그 다음|이후)).*(?:주어|이루어)|^[는된] ").is_match(&self.text[verb.end()..]))
}
            false => pattern!(r"[—–]| -+ |\b(?:denot|represent|describ|indicat|specify|correspond)ing\b|\b(?:which|where|such that|meaning|that)\b|: +the\b|\), +the\b")
                .find_iter(&self.text)
                .find(|found| !self.sentence.is_in_brackets(found.end()) && self.text[..found.start()].contains(['T', 'R', 's'])),
        };
        start.map_or(self.text.len(), |found| found.start())
    }

    fn quantities(&self, aside: usize) -> Vec<Quantity> {
        let found = template::all(QUANTITIES, self.sentence, &self.text[..aside]).into_iter().map(
            |(noun, captures)| {
                let place = captures.place();
                let is_one = pattern!(r"\b(?:an?|single) +(?:[\w-]+ +){0,2}$")
                    .is_match(&self.text[..place.start])
                    && !self.text[place.clone()].ends_with('s');
                let count = captures
                    .value("count", self.sentence)
                    .or((is_one || noun == Noun::Letters).then(|| Expr::number(1)));
                Quantity { place, count, noun }
            },
        );
        // In "the length of the string" the noun is not what the line holds.
        let is_held = |quantity: &Quantity| {
            let (before, after) = (&self.text[..quantity.place.start], &self.text[quantity.place.end..]);
            let is_owner =
                match self.sentence.is_korean {
                    true => {
                        quantity.count.is_none()
                            && pattern!(r"^\s*(?:T\d{3})?(?:들?의|[을를에]) |^들?의").is_match(after)
                    }
                    false => quantity.count.is_none()
                        && pattern!(
                            r"\b(?:number|length|size|amount|count) of +(?:[\w-]+ +){0,3}$|\b(?:in|of) the +$"
                        )
                        .is_match(before),
                };
            !is_owner && !self.sentence.is_in_brackets(quantity.place.start)
        };
        found.filter(is_held).collect()
    }

    /// Each term with its place. A name may come between its bounds, as in "an integer 1 ≤ n ≤ 9".
    fn terms(&self) -> Vec<(usize, Expr)> {
        let bounded = self.sentence.relations().filter(|(at, chain)| {
            let lead = pattern!(r"(?:integers?|numbers?|[가-힣]|R\d{3},?(?: and)?) *$");
            let is_named = self
                .sentence
                .terms_in(0..self.text.len())
                .any(|(_, term)| chain.items().any(|item| item == term));
            !is_named
                && !self.sentence.is_in_brackets(*at)
                && chain.operators[0].starts_with('<')
                && lead.is_match(&self.text[..*at])
                && !self.text[..*at].contains('T')
        });
        let names = |chain: &Chain| {
            Expr::Tuple(
                chain.groups[..chain.groups.len() - 1]
                    .iter()
                    .flatten()
                    .filter(|item| item.base().is_some())
                    .cloned()
                    .collect(),
            )
        };
        let plain = self.sentence.terms_in(0..self.text.len()).map(|(at, term)| (at, term.clone()));
        let mut terms: Vec<_> = plain.chain(bounded.map(|(at, chain)| (at, names(chain)))).collect();
        terms.sort_by_key(|(at, _)| *at);
        terms
    }

    /// The names that are new, each with the words before it.
    fn named(&self, quantities: &[Quantity], aside: usize) -> Vec<Mention> {
        let (mut mentions, mut start) =
            (Vec::<Mention>::new(), self.text.len() - self.text.trim_start().len());
        for (at, term) in &self.terms() {
            let at = *at;
            let (before, after) = (&self.text[..at], &self.text[at + ATOM..]);
            let is_count = quantities
                .iter()
                .any(|quantity| quantity.place.contains(&at) && quantity.count.as_ref() == Some(term));
            let is_reference = match self.sentence.is_korean {
                true => pattern!(
                    r"^ ?(?:번|개|명|의 |보다|행|열|일차|인 |이하|이상|부터|까지|자리|에|[을를] (?:이루|구성|나타)|[은는] )"
                )
                .is_match(after)
                    || before.trim_end().ends_with("길이가") || (before.trim_end().ends_with("길이") && after.starts_with('의')),
                false => {
                    pattern!(r"^[ -]*th\b|^-[a-z]").is_match(after)
                        || pattern!(
                            r"\b(?:of length|of size|from|to|between|than|exceed(?:ing)?|most|least) +$"
                        )
                        .is_match(before)
                }
            };
            let is_value = (after.starts_with(['은', '는']) && before.ends_with("정수 "))
                || after.starts_with("의 값이 ");
            let is_reference = is_reference && !is_value;
            let is_hidden =
                !self.text[at..].starts_with(['T', 'R']) || (self.sentence.is_korean && at > aside);
            if is_count
                || is_reference
                || is_hidden
                || (self.sentence.is_in_brackets(at) && !before.ends_with('('))
            {
                continue;
            }
            let terms = match term {
                Expr::Tuple(items) => items.iter().collect(),
                single => vec![single],
            };
            let is_counted = quantities.iter().any(|quantity| {
                quantity.place.end <= at
                    && pattern!(r"^(?:[ ,:와과]|and|[TR]\d{3}|\([^()]*\))*$")
                        .is_match(&self.text[quantity.place.end..at])
            });
            for term in terms {
                let mut mention = Mention {
                    sentence: self.number,
                    is_aside: at > aside,
                    place: start..at + ATOM,
                    ..Mention::default()
                };
                mention.term = Some(term.clone());
                if let Expr::Run(first, last) = term {
                    (mention.first, mention.count) = extent(first, last).unzip();
                    mention.term = Some(any_item(first, last));
                }
                let Some(spelling) = mention.term.as_ref().and_then(Spelling::of) else { continue };
                let is_same = |other: &Mention| {
                    other.term.as_ref().and_then(Spelling::of).is_some_and(|other| {
                        other == spelling || (other.base == spelling.base && other.label.is_empty())
                    })
                };
                let is_list = mention.count.is_some()
                    || matches!(term, Expr::Name(_, subscripts) if subscripts.iter().any(is_index));
                if let Some(earlier) = mentions.iter().position(is_same) {
                    // In "the array a: a_1, …, a_n" the second name says more.
                    if is_list && mentions[earlier].count.is_none() {
                        mentions[earlier] = Mention {
                            is_aside: mentions[earlier].is_aside,
                            place: mentions[earlier].place.start..at + ATOM,
                            ..mention
                        };
                    }
                } else if !self.known.contains(&spelling.joined())
                    || (self.is_placed
                        && !mention.is_aside
                        && !self.sentence.is_korean
                        && (is_list || is_counted))
                {
                    // In "i와 j가 주어진다" the letters of an index are the names of values.
                    let is_given = pattern!(r"^(?:\(R\d{3}\))?(?:[와과,] *T\d{3}(?:\(R\d{3}\))?)*가 +주어")
                        .is_match(after);
                    let is_row_number = is_index(term)
                        && !is_given
                        && (mention.is_aside
                            || !is_counted
                            || pattern!(r"[ -]th\b").is_match(&self.sentence.text) && !self.is_placed);
                    if !is_row_number || spelling.base == "k" {
                        mention.noun = self.noun(start..at);
                        mentions.push(mention);
                    }
                }
            }
            start = if mentions.last().is_some_and(|last| last.place.end == at + ATOM) {
                at + ATOM
            } else {
                start
            };
        }
        if !self.sentence.is_korean {
            let gloss = self.noun(aside..self.text.len());
            mentions.iter_mut().for_each(|mention| mention.noun = format!("{} {gloss}", mention.noun));
        }
        mentions
    }

    fn noun(&self, range: Range<usize>) -> String {
        pattern!(r"\([^()]*\)|[A-Z]\d{3}")
            .replace_all(&self.text[range], " ")
            .split_whitespace()
            .collect::<Vec<_>>()
            .join(" ")
    }

    /// Gives the names after a counted noun its kind, and its count if they are a list.
    fn apply(&self, quantity: &Quantity, named: &[usize], mentions: &mut [Mention]) {
        let stated =
            quantity.count.as_ref().and_then(Expr::constant).and_then(|count| usize::try_from(count).ok());
        let plain = named.iter().filter(|at| !mentions[**at].is_aside).count();
        for (nth, at) in named.iter().enumerate() {
            let mention = &mut mentions[*at];
            match stated {
                Some(count) if nth < count && count <= named.len() => {
                    (mention.is_aside, mention.is_single) = (false, mention.count.is_none())
                }
                Some(count) if nth >= count && count > 1 && mention.count.is_none() => {
                    mention.is_aside = true;
                    continue;
                }
                _ if nth > 0 && (mention.is_aside || self.sentence.is_korean && stated.is_none()) => continue,
                _ if quantity.count.is_some() && plain <= 1 && stated.is_none_or(|count| count > 1) => {
                    mention.count = quantity.count.clone();
                    mention.is_aside = false;
                }
                _ if mention.is_aside && plain > 0 => continue,
                _ => mention.is_aside = false,
            }
            (mention.kind, mention.is_letters) = kind(quantity.noun);
            mention.place.start = mention.place.start.min(quantity.place.start);
        }
    }

    fn unnamed(&self, quantity: &Quantity) -> Vec<Mention> {
        let (kind, is_letters) = kind(quantity.noun);
        let noun = self.noun(0..self.text.len());
        let mention = Mention {
            kind,
            is_letters,
            noun,
            sentence: self.number,
            place: quantity.place.clone(),
            ..Mention::default()
        };
        match quantity.count.as_ref().and_then(Expr::constant) {
            Some(count @ 1..=MAX_SINGLES) if !is_letters || count == 1 => {
                vec![Mention { is_single: true, ..mention }; count as usize]
            }
            _ => vec![Mention { count: quantity.count.clone(), ..mention }],
        }
    }

    fn describe_last(&self, mentions: &mut Vec<Mention>, quantity: &Quantity) {
        let Some(last) = mentions.iter_mut().rfind(|earlier| earlier.place.start < quantity.place.start)
        else {
            return;
        };
        if last.kind == Kind::Text && !self.sentence.is_korean {
            return;
        }
        if last.term.is_none() && last.count.is_none() && !last.is_single && quantity.count.is_some() {
            mentions.pop();
            return mentions.extend(self.unnamed(quantity));
        }
        if quantity.noun != Noun::Values(Kind::Unknown) {
            (last.kind, last.is_letters) = kind(quantity.noun);
        }
        last.count = last
            .count
            .take()
            .or(quantity.count.clone().filter(|count| count.constant().is_none_or(|count| count > 1)));
        last.place.end = last.place.end.max(quantity.place.end);
    }

    /// In "N개의 점수를 나타내는 정수 A_i" the count and the name are of one list.
    fn join_korean(&self, mentions: &mut Vec<Mention>) {
        let Some(at) = mentions.iter().position(|mention| mention.term.is_none()) else { return };
        let is_joined = |first: &Mention, second: &Mention| {
            let between = self.text.get(first.place.end..second.place.end).unwrap_or_default();
            !pattern!(r"^[과와,]").is_match(between.trim_start())
        };
        let named: Vec<_> = (0..mentions.len()).filter(|at| mentions[*at].term.is_some()).collect();
        if let Some(next) = named.first().filter(|next| is_joined(&mentions[at], &mentions[**next])) {
            let count = mentions[at].count.clone();
            if named.len() == 1 && mentions[*next].count.is_none() {
                mentions[*next].count = count;
            }
            mentions.retain(|mention| mention.term.is_some());
        }
    }

    /// The values of a clause that has neither names nor counts: one for each noun of "시작 시간과 끝나는 시간".
    fn nouns(&self) -> Vec<Mention> {
        let noun = self.noun(0..if self.sentence.is_korean { self.aside() } else { self.text.len() });
        let noun = noun.rsplit("지는데").next().unwrap_or_default().trim_start_matches([',', ' ']).to_owned();
        let parts: Vec<_> =
            pattern!(r"[과와,] |, ").split(&noun).filter(|part| !part.trim().is_empty()).collect();
        let is_short = |part: &&str| part.split(' ').count() <= 5;
        let place = self.text.len() - self.text.trim_start().len()
            ..self.text.trim_end().len().max(self.text.len() - self.text.trim_start().len());
        let mention = |noun: &str, is_single| Mention {
            noun: noun.to_owned(),
            is_single,
            sentence: self.number,
            place: place.clone(),
            ..Mention::default()
        };
        match self.sentence.is_korean
            && (2..=8).contains(&parts.len())
            && parts[1..].iter().all(is_short)
            && !pattern!(r"[대소]문자|알파벳|길이는").is_match(&noun)
        {
            true => parts.into_iter().map(|part| mention(part, true)).collect(),
            false => vec![mention(&noun, false)],
        }
    }
}

fn kind(noun: Noun) -> (Kind, bool) {
    match noun {
        Noun::Values(kind) => (kind, false),
        Noun::Letters => (Kind::Text, true),
    }
}
