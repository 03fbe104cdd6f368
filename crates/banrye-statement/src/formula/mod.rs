//! Finding the formulas in a line of prose.

mod expr;
mod lexer;
mod notation;
mod parser;

use std::ops::Range;

pub(crate) use self::expr::{Chain, Expr, VarId, arithmetic};
pub(crate) use self::lexer::{Dialect, is_hangul};
use self::lexer::{Kind, Token};
pub(crate) use self::notation::normalize;
use self::parser::Parser;
pub(crate) use self::parser::dots;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Formula {
    Term(Expr),
    Relation(Chain),
    /// A marked formula that compares things in a notation that we do not know.
    Unreadable,
}

/// The formulas of a normalized line, and where each stands.
pub(crate) fn find(text: &str, dialect: &Dialect) -> Vec<(Range<usize>, Formula)> {
    let tokens = lexer::tokens(text, dialect);
    let (mut found, mut at) = (Vec::new(), 0);
    while at < tokens.len() {
        match unreadable(&tokens, at).or_else(|| formula(&tokens[at..])) {
            Some((length, formula)) => {
                found.push((tokens[at].place.start..tokens[at + length - 1].place.end, formula));
                at += length;
            }
            None => at += 1,
        }
    }
    found
}

/// Half of `a \bmod b = 0` would read as a bound, so a formula with an unknown sign is not read at all.
fn unreadable(tokens: &[Token], at: usize) -> Option<(usize, Formula)> {
    let formula = tokens[at].formula;
    if formula == 0 || (at > 0 && tokens[at - 1].formula == formula) {
        return None;
    }
    let length = tokens[at..].iter().take_while(|token| token.formula == formula).count();
    let has = |signs: &str| {
        tokens[at..at + length]
            .iter()
            .any(|token| matches!(token.kind, Kind::Sign(sign) if signs.contains(sign)))
    };
    (has("\\!%&⊕√") && has("≤≥<>=≠")).then_some((length, Formula::Unreadable))
}

fn formula(tokens: &[Token]) -> Option<(usize, Formula)> {
    if matches!(tokens[0].kind, Kind::Word | Kind::Sign('…' | ',' | '.')) {
        return None;
    }
    let mut parser = Parser::new(tokens);
    if let Some(chain) = parser.attempt(Parser::chain) {
        return Some((parser.at, Formula::Relation(chain)));
    }
    // The brackets of a remark are prose, even around a lone name or number.
    let (term, length) = Parser::new(tokens).list()?.swap_remove(0);
    let is_remark =
        tokens[0].kind == Kind::Sign('(') && matches!(term, Expr::Name(..) | Expr::Number(_) | Expr::Text(_));
    (!is_remark).then_some((length, Formula::Term(term)))
}
