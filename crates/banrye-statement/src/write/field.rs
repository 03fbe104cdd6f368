//! The words that declare one variable, and the guesses that they needed.

use std::collections::BTreeSet;

use banrye_text::tr;

use super::bounds::Bounds;
use super::expression::{quoted, text};
use crate::facts::{Claim, Side, class, escaped};
use crate::formula::{Expr, VarId};
use crate::layout::Kind;

/// What is guessed for a bound that the statement does not give, unless a sample goes beyond it.
const GUESSED_TOP: i128 = 10;

#[derive(Default)]
pub(super) struct Declaration {
    /// What follows the name, such as `in 1..N`.
    pub(super) values: String,
    /// The sentences that it was read from.
    pub(super) sentences: Vec<usize>,
    /// What had to be guessed, in words for the user.
    pub(super) guesses: Vec<String>,
}

struct DeclarationWriter<'a> {
    bounds: &'a Bounds<'a>,
    var: VarId,
    declaration: Declaration,
}

pub(super) fn declare(bounds: &Bounds, var: VarId) -> Declaration {
    let mut writer = DeclarationWriter { bounds, var, declaration: Declaration::default() };
    writer.declaration.values = writer.values();
    writer.declaration
}

/// Whether a variable is written as a string or as a word.
pub(super) fn is_text(bounds: &Bounds, var: VarId) -> bool {
    let is_worded = bounds.facts.iter().any(|fact| match &fact.claim {
        Claim::Letters(own, _) => *own == var,
        claim => claim.bound(&Expr::Length(var), Side::High).is_some(),
    });
    let kind = bounds.layout.vars[var].kind;
    kind == Kind::Text || (is_worded && kind != Kind::Tree)
}

impl DeclarationWriter<'_> {
    fn claim<T>(&mut self, find: impl Fn(&Claim) -> Option<T>) -> Option<T> {
        let (sentence, found) =
            self.bounds.facts.iter().find_map(|fact| Some((fact.sentence, find(&fact.claim)?)))?;
        self.declaration.sentences.push(sentence);
        Some(found)
    }

    fn values(&mut self) -> String {
        let (id, layout) = (self.var, self.bounds.layout);
        let var = &layout.vars[id];
        let members = self.claim(|claim| match claim {
            Claim::Members(own, members) if *own == id => Some(members.clone()),
            _ => None,
        });
        if is_text(self.bounds, id)
            || members
                .iter()
                .flatten()
                .any(|member| matches!(member, Expr::Text(word) if word.parse::<i64>().is_err()))
        {
            return self.text(members);
        }
        match (var.kind, members) {
            (Kind::Truth, _) => "in {\"false\", \"true\"}".to_owned(),
            (Kind::Tree, members) => {
                let is_search = self.claim(|claim| (*claim == Claim::SearchTree(id)).then_some(())).is_some();
                let nodes = self.range(&Expr::Length(id));
                let values = match members.as_deref() {
                    Some([low, high]) if low.constant().is_some() && low.clone().plus(1) == *high => {
                        format!("{}..{}", text(low, layout), text(high, layout))
                    }
                    _ => self.range(&Expr::Value(id)),
                };
                format!(
                    "is a {} tree of {nodes} nodes in {values}",
                    if is_search { "search" } else { "binary" }
                )
            }
            (_, Some(members)) => {
                let member = |member: &Expr| {
                    if let Expr::Text(number) = member { number.clone() } else { text(member, layout) }
                };
                format!("in {{{}}}", members.iter().map(member).collect::<Vec<_>>().join(", "))
            }
            _ => format!("in {}", self.range(&Expr::Value(id))),
        }
    }

    fn text(&mut self, members: Option<Vec<Expr>>) -> String {
        let (id, layout) = (self.var, self.bounds.layout);
        let var = &layout.vars[id];
        let has_length = var.letters.is_some() || self.bounds.end(&Expr::Length(id), Side::High).is_some();
        let listed = members.as_deref().and_then(class);
        if let Some(members) = members.filter(|_| listed.is_none()) {
            let word = |member: &Expr| {
                if let Expr::Text(word) = member { quoted(word) } else { quoted(&text(member, layout)) }
            };
            return format!("in {{{}}}", members.iter().map(word).collect::<Vec<_>>().join(", "));
        }
        let stated = self.claim(|claim| match claim {
            Claim::Letters(own, class) if *own == id => Some(class.clone()),
            _ => None,
        });
        let is_letter = !has_length
            && var.seen.iter().all(|word| word.chars().count() == 1)
            && (listed.is_some() || var.seen.len() > 1);
        let letters = listed.or(stated).or_else(|| self.digits()).unwrap_or_else(|| self.guess_letters());
        match &var.letters {
            _ if is_letter || var.letters.as_ref().and_then(Expr::constant) == Some(1) => {
                format!("in [{letters}]")
            }
            Some(count) => format!("is {} chars of [{letters}]", text(count, layout)),
            None => format!("is {} chars of [{letters}]", self.range(&Expr::Length(id))),
        }
    }

    /// The class of a string of digits whose values are bounded, or of a number that is bounded by its length.
    fn digits(&mut self) -> Option<String> {
        let end = |side| {
            self.bounds.extreme(&Expr::Value(self.var), side, 0).filter(|digit| (0..=9).contains(digit))
        };
        let bounded = end(Side::Low).zip(end(Side::High)).map(|(low, high)| format!("{low}-{high}"));
        bounded
            .or_else(|| (self.bounds.layout.vars[self.var].kind == Kind::Integer).then(|| "0-9".to_owned()))
    }

    fn guess_letters(&mut self) -> String {
        let var = &self.bounds.layout.vars[self.var];
        let seen: BTreeSet<char> = var.seen.iter().flat_map(|word| word.chars()).collect();
        let mut letters = String::new();
        for (range, whole) in [('a'..='z', "a-z"), ('A'..='Z', "A-Z"), ('0'..='9', "0-9")] {
            let own: String = seen.range(range).collect();
            letters += if own.len() > 5 { whole } else { &own };
        }
        letters.extend(
            seen.iter().filter(|letter| !letter.is_ascii_alphanumeric()).map(|letter| escaped(*letter)),
        );
        let (name, letters) = (&var.name, if letters.is_empty() { "a-z".to_owned() } else { letters });
        self.declaration.guesses.push(tr!(
            "{name} has only the letters [{letters}] (a guess: none were found in the statement)",
            "{name}의 문자는 [{letters}]뿐임 (문제에서 찾지 못해 추측함)"
        ));
        letters
    }

    fn range(&mut self, slot: &Expr) -> String {
        let (id, layout) = (self.var, self.bounds.layout);
        let var = &layout.vars[id];
        let is_length = matches!(slot, Expr::Length(_));
        let size = |word: &String| {
            if is_length { Some(word.chars().count() as f64) } else { word.parse::<f64>().ok() }
        };
        let seen = || var.seen.iter().filter(|_| var.kind != Kind::Tree || !is_length).filter_map(size);
        let mut end = |side| {
            let (end, sentences) = self.bounds.end(slot, side)?;
            self.declaration.sentences.extend(sentences);
            Some(end)
        };
        let (low, high) = (end(Side::Low), end(Side::High));
        // What has no lower bound may be 1, and any number of cases is legal where the statement sets no limit.
        let is_sure = high.is_some() || (layout.counts_cases(id) && !is_length);
        let low = low.unwrap_or_else(|| Expr::number(seen().fold(1.0, f64::min).floor() as i128));
        let high = high.unwrap_or_else(|| {
            let top = seen().fold(0.0, f64::max).ceil() as i128;
            Expr::number(top.max(GUESSED_TOP).max(self.bounds.extreme(&low, Side::High, 0).unwrap_or(0)))
        });
        let (mut from, to) = (text(&low, layout), text(&high, layout));
        if var.kind == Kind::Decimal && !is_length {
            from = self.with_places(&low).unwrap_or(from);
        }
        let range = if low == high && is_length { to } else { format!("{from}..{to}") };
        if !is_sure {
            let name = text(slot, layout);
            self.declaration.guesses.push(tr!(
                "{name} is in {range} (a guess: its bounds were not found in the statement)",
                "{name}의 범위는 {range} (문제에서 찾지 못해 추측함)"
            ));
        }
        range
    }

    /// A decimal's lower end, spelled with as many places as it may have.
    fn with_places(&mut self, low: &Expr) -> Option<String> {
        let id = self.var;
        let stated = self.claim(|claim| match claim {
            Claim::Places(own, places) if *own == id => Some(*places),
            _ => None,
        });
        let seen =
            self.bounds.layout.vars[id].seen.iter().filter_map(|word| Some(word.split_once('.')?.1.len()));
        let places = stated.or(seen.max()).unwrap_or(1);
        let spelled = low
            .constant()
            .map(|low| low.to_string())
            .or_else(|| Some(text(low, self.bounds.layout)).filter(|_| low.is_constant()))?;
        let (whole, fraction) = spelled.split_once('.').unwrap_or((&spelled, ""));
        Some(format!("{whole}.{fraction:0<places$}"))
    }
}
