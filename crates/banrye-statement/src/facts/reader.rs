//! What has been understood of a statement so far.

use std::ops::Range;

use super::claim::{Claim, Fact, Scope, Side};
use crate::formula::{Expr, VarId};
use crate::layout::{Kind, Layout};
use crate::page::Section;
use crate::sentence::Sentence;

pub(super) struct Reader<'a> {
    pub(super) layout: &'a mut Layout,
    pub(super) sentences: &'a [Sentence],
    pub(super) facts: Vec<Fact>,
    /// Each sentence's text, in which the phrases that were understood are blank.
    pub(super) rest: Vec<String>,
    /// Whether any phrase of each sentence was understood.
    pub(super) is_used: Vec<bool>,
    /// The sentence in hand.
    pub(super) at: usize,
    /// What the last phrase was about, for a sentence that names no subject.
    pub(super) last_subject: Vec<Expr>,
    /// The values whose only lower bound is a word such as "positive", which a later sentence may sharpen.
    pub(super) loosely_bounded: Vec<Expr>,
}

impl<'a> Reader<'a> {
    pub(super) fn sentence(&self) -> &'a Sentence {
        &self.sentences[self.at]
    }

    pub(super) fn text(&self) -> &str {
        &self.rest[self.at]
    }

    pub(super) fn is_in_story(&self) -> bool {
        matches!(self.sentence().section, Section::Story | Section::Output)
    }

    pub(super) fn blank(&mut self, place: Range<usize>) {
        self.rest[self.at].replace_range(place.clone(), &" ".repeat(place.len()));
        self.is_used[self.at] = true;
    }

    /// Blanks the words that a pattern finds, since a fact has taken them into account.
    pub(super) fn blank_words(&mut self, words: &regex_lite::Regex) {
        let places: Vec<_> = words.find_iter(self.text()).map(|found| found.range()).collect();
        places.into_iter().for_each(|place| self.blank(place));
    }

    pub(super) fn add(&mut self, claim: Claim) {
        if let Claim::Letters(var, _) = claim {
            self.layout.vars[var].kind = Kind::Text;
        }
        if self.facts.iter().all(|fact| fact.claim != claim) {
            self.facts.push(Fact { sentence: self.at, claim });
        }
    }

    pub(super) fn holds(&mut self, condition: Expr) {
        self.add(Claim::Holds(condition, self.scope()));
    }

    /// How far the sentence in hand reaches.
    pub(super) fn scope(&self) -> Scope {
        let text = &self.sentence().text;
        if pattern!(r"(?:over ?all|all|across|over)(?: the| [A-Z]\d+)* (?:test|cases|sets|queries|input)|(?:single|each) (?:input|file)|single test|one input|in the input|모든 테스트").is_match(text) && pattern!("sum|total|합|Σ").is_match(&self.sentence().source) {
            Scope::Input
        } else if pattern!(r"(?:each|every|same|one) (?:row|line)|각 (?:행|줄)").is_match(text) {
            Scope::Row
        } else {
            Scope::Case
        }
    }

    /// Whether a value or a length has a bound on this side yet.
    pub(super) fn is_bounded(&self, slot: &Expr, side: Side) -> bool {
        let is_fixed = matches!(slot, Expr::Length(var) if self.layout.vars[*var].letters.is_some());
        is_fixed
            || self.facts.iter().any(|fact| match &fact.claim {
                Claim::Members(var, _) => *slot == Expr::Value(*var),
                claim => claim.bound(slot, side).is_some(),
            })
    }

    pub(super) fn has_letters(&self, var: VarId) -> bool {
        self.facts
            .iter()
            .any(|fact| matches!(fact.claim, Claim::Letters(own, _) | Claim::Members(own, _) if own == var))
    }

    /// Whether a variable is a string, or may yet turn out to be one.
    pub(super) fn may_be_text(&self, var: VarId) -> bool {
        match self.layout.vars[var].kind {
            Kind::Text => true,
            Kind::Unknown => !self.layout.is_count(var) && !self.is_bounded(&Expr::Value(var), Side::High),
            _ => false,
        }
    }

    /// Whether the words at this place hang on an "if" or explain a value, and so promise nothing by themselves.
    pub(super) fn is_conditional(&self, at: usize) -> bool {
        let text = self.text();
        let context = match self.sentence().is_in_brackets(at) {
            true => {
                text[text[..at].rfind('(').unwrap_or(0)..].split(')').next().unwrap_or_default().to_owned()
            }
            false => pattern!(r"\([^()]*\)").replace_all(text, " ").into_owned(),
        };
        let around = pattern!(
            r"\b(?:if|when|whenever|unless|except|means?|otherwise|exists?|some|either R\d+|R\d+,? +or|or +R\d+)\b|⇒|[이라다으]면|경우[에는 ,]|일 때|제외|또는 +R|R\d+ *(?:또는|이거나)"
        );
        let is_query = pattern!(r"^[^A-Z]*(?:quer|type|kind)").is_match(&context) && !context.contains("if");
        !is_query && around.is_match(&context)
    }
}
