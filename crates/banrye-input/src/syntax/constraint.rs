//! Reading a constraint that is not a field, such as `1 ≤ |S|, |T| ≤ 9` or `1 ≤ A_i ≤ 10^9`, so that
//! `restate` can offer the fields that say the same. Nothing that is read here is ever accepted.

use super::cursor::Parser;
use super::lexer::Token;
use super::{Expr, Node};
use crate::diagnostic::{Place, quoted};

/// A fix compares the terms pair by pair, so one for a longer constraint would be too long to read.
const MAX_TERMS: usize = 20;
const SIGNS: [&str; 6] = ["<=", "<", ">=", ">", "==", "="];
/// The indexes that statements use without declaring them.
pub(super) const INDEXES: [&str; 2] = ["i", "j"];

/// Groups of terms, with a sign between each two.
pub(super) struct Constraint {
    pub(super) groups: Vec<Vec<Term>>,
    pub(super) signs: Vec<&'static str>,
    pub(super) place: Place,
}

pub(super) enum Term {
    Named(Named),
    Other(Expr),
}

/// One name, as in `N`, `|S|`, `A_i` or `A[N]`.
pub(super) struct Named {
    pub(super) name: String,
    pub(super) is_new: bool,
    pub(super) measure: Option<Measure>,
    /// One for `A_i` and `A[i]`, and two for `A_{i,j}`.
    pub(super) subscripts: usize,
    /// The `[N]` of a new list.
    pub(super) length: Option<String>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Measure {
    Length,
    Magnitude,
    /// `|x|`, which may be either.
    Bars,
}

impl Term {
    pub(super) fn new_name(&self) -> Option<&Named> {
        match self {
            Term::Named(named) if named.is_new => Some(named),
            _ => None,
        }
    }
}

impl Parser<'_> {
    pub(super) fn constraint(&mut self) -> Option<Constraint> {
        let start = self.place().start;
        let (mut groups, mut signs) = (vec![self.terms(true)?], Vec::new());
        while let Some(sign) = SIGNS.into_iter().find(|sign| self.eat(sign)) {
            let follows_bound = matches!(&groups[..], [only] if matches!(only[0], Term::Other(_)));
            signs.push(if sign == "=" { "==" } else { sign });
            groups.push(self.terms(follows_bound)?);
            (groups.iter().map(Vec::len).sum::<usize>() <= MAX_TERMS).then_some(())?;
        }
        self.skip_range_of_index();
        (!signs.is_empty()).then(|| Constraint { groups, signs, place: self.since(start) })
    }

    /// A comma begins the next field, unless names follow it that the next sign applies to.
    fn terms(&mut self, may_be_declared: bool) -> Option<Vec<Term>> {
        let Some(first) = self.named() else { return Some(vec![Term::Other(self.sum().ok()?)]) };
        let (after_first, is_new) = (self.at, first.is_new);
        let mut terms = vec![Term::Named(first)];
        while (is_new || may_be_declared) && terms.len() < MAX_TERMS {
            self.eat(",");
            let Some(next) = self.named() else { break };
            terms.push(Term::Named(next));
            if SIGNS.contains(&self.peek().spelling()) || self.peek().ends_statement() {
                return Some(terms);
            }
        }
        self.at = after_first;
        terms.truncate(1);
        Some(terms)
    }

    fn named(&mut self) -> Option<Named> {
        let start = self.at;
        let named = self.measured_name().filter(|named| match self.peek().spelling() {
            "+" | "-" | "*" | "/" | "%" | "^" | "[" => false,
            "(" => named.subscripts > 0,
            _ => true,
        });
        if named.is_none() {
            self.at = start;
        }
        named
    }

    fn measured_name(&mut self) -> Option<Named> {
        let measures =
            [("|", Measure::Bars, "|"), ("len (", Measure::Length, ")"), ("abs (", Measure::Magnitude, ")")];
        let measure = measures.into_iter().find(|(opening, ..)| self.eat(opening));
        let written = self.name("").ok()?;
        let (name, mut subscripts) = self.without_subscripts(&written.text);
        let name = match name.strip_suffix('_') {
            Some(list) if self.sees("{") => {
                subscripts = 1 + ["{ i }", "{ i , j }"].iter().position(|indexes| self.eat(indexes))?;
                list
            }
            _ => name,
        };
        for index in INDEXES {
            subscripts += usize::from(!self.declared.is_taken(index) && self.eat(&format!("[ {index} ]")));
        }
        let (is_new, opening) = (!self.declared.has(name), self.place().start);
        let mut length = None;
        if is_new && self.eat("[") {
            self.length(&written).ok()?;
            length = Some(self.text(&self.since(opening)));
        }
        measure.is_none_or(|(.., closing)| self.eat(closing)).then_some(())?;
        let measure = measure.map(|(_, measure, _)| measure);
        Some(Named { name: quoted(name), is_new, measure, subscripts, length })
    }

    fn without_subscripts<'a>(&self, name: &'a str) -> (&'a str, usize) {
        let split = |(suffix, subscripts)| Some((name.strip_suffix(suffix)?, subscripts));
        let list = [("_i", 1), ("_ij", 2)].into_iter().find_map(split);
        list.filter(|(list, _)| !list.is_empty() && !self.declared.has(name)).unwrap_or((name, 0))
    }

    /// The `(1 ≤ i ≤ N)` after a constraint goes with it, since a list's length replaces it.
    fn skip_range_of_index(&mut self) {
        let is_inside = |&at: &usize| !self.ahead(at).ends_statement() && self.ahead(at).spelling() != ")";
        let inside = (1..).take_while(is_inside).count();
        let names_index = (1..=inside).any(|at| INDEXES.contains(&self.ahead(at).spelling()));
        if self.sees("(") && names_index && *self.ahead(inside + 1) == Token::Sign(")") {
            self.at += inside + 2;
        }
    }

    /// The names in an expression that nothing has declared.
    pub(super) fn undeclared(&self, expr: &Expr) -> Vec<String> {
        let own = match &expr.node {
            Node::Name(name, _) if !self.declared.has(&name.text) => Some(quoted(&name.text)),
            _ => None,
        };
        own.into_iter().chain(expr.parts().into_iter().flat_map(|part| self.undeclared(part))).collect()
    }
}
