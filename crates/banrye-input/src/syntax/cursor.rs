//! The parser's place in the tokens.

use banrye_text::{Phrase, phrase};

use super::Name;
use super::declared::Declared;
use super::lexer::Token;
use crate::diagnostic::{Checked, Place, mistake, quoted};

const RESERVED: &[&str] = &["in", "is", "where", "and", "or", "not", "chars", "of", "then"];
/// These may be names, but are read as the language's own in some places.
const CONTEXTUAL: &str = "let for until eof lines times check len sum min max abs gcd count any all";

/// Whether the description language gives the word a meaning, so that a generated name should avoid it.
pub fn is_keyword(word: &str) -> bool {
    RESERVED.contains(&word) || CONTEXTUAL.split(' ').any(|keyword| keyword == word)
}

pub(super) struct Parser<'a> {
    pub(super) source: &'a str,
    pub(super) tokens: Vec<(Token, Place)>,
    pub(super) at: usize,
    /// The indentation of the line being read.
    pub(super) indent: usize,
    pub(super) block_depth: usize,
    pub(super) expression_depth: usize,
    pub(super) declared: Declared,
    /// `|x|` is read as an expression, which happens only in the search for a fix.
    pub(super) reads_bars: bool,
}

impl Token {
    /// A word or a sign as it is usually spelled; nothing for other tokens.
    pub(super) fn spelling(&self) -> &str {
        match self {
            Token::Word(word) => word,
            Token::Sign(sign) => sign,
            _ => "",
        }
    }

    pub(super) fn ends_statement(&self) -> bool {
        matches!(self, Token::Break(_) | Token::End | Token::Sign(";" | "}"))
    }
}

impl Parser<'_> {
    pub(super) fn ahead(&self, distance: usize) -> &Token {
        self.tokens.get(self.at + distance).map_or(&Token::End, |(token, _)| token)
    }

    pub(super) fn peek(&self) -> &Token {
        self.ahead(0)
    }

    pub(super) fn place(&self) -> Place {
        self.tokens[self.at].1.clone()
    }

    /// From `start` to the end of the last token taken.
    pub(super) fn since(&self, start: usize) -> Place {
        start..self.tokens[self.at.saturating_sub(1)].1.end.max(start)
    }

    pub(super) fn text(&self, place: &Place) -> String {
        quoted(&self.source[place.clone()])
    }

    pub(super) fn sees(&self, spelling: &str) -> bool {
        self.peek().spelling() == spelling
    }

    /// Takes these words and signs if they all come next.
    pub(super) fn eat(&mut self, spellings: &str) -> bool {
        let found = spellings.split(' ').enumerate().all(|(at, word)| self.ahead(at).spelling() == word);
        if found {
            self.at += spellings.split(' ').count();
        }
        found
    }

    pub(super) fn expect(&mut self, spellings: &str, example: &str) -> Checked<()> {
        if self.eat(spellings) {
            return Ok(());
        }
        self.expected(Phrase::verbatim(format_args!("`{spellings}`")), example)
    }

    pub(super) fn expected<T>(&self, wanted: Phrase, example: &str) -> Checked<T> {
        let found = match self.peek() {
            Token::Sign("|") => return self.stray_bar(),
            Token::Break(_) | Token::End => phrase!("the end of the line", "줄의 끝"),
            _ => Phrase::verbatim(format_args!("`{}`", self.text(&self.place()))),
        };
        mistake(
            &self.place(),
            phrase!("expected {wanted}, found {found}", "{wanted} 자리에 {found}이(가) 나왔습니다"),
            like(example),
        )
    }

    /// The first of these words and signs that the rest of the statement holds.
    pub(super) fn first_of(&self, spellings: &[&'static str]) -> Option<&'static str> {
        let rest = self.tokens[self.at..].iter().take_while(|(token, _)| !token.ends_statement());
        rest.into_iter().find_map(|(token, _)| spellings.iter().copied().find(|&s| s == token.spelling()))
    }

    pub(super) fn sees_name(&self) -> bool {
        matches!(self.peek(), Token::Word(word) if !RESERVED.contains(&word.as_str()))
    }

    pub(super) fn name(&mut self, example: &str) -> Checked<Name> {
        if !self.sees_name() {
            return self.expected(phrase!("a name", "이름"), example);
        }
        let name = Name { text: self.peek().spelling().to_owned(), place: self.place() };
        self.at += 1;
        Ok(name)
    }

    pub(super) fn string(&mut self, example: &str) -> Checked<String> {
        let Token::Text(text) = self.peek().clone() else {
            return self.expected(phrase!("text in quotes", "따옴표로 감싼 글"), example);
        };
        self.at += 1;
        Ok(text)
    }
}

pub(super) fn like(example: &str) -> Phrase {
    phrase!("write it like `{example}`", "`{example}`처럼 쓰세요")
}
