//! The letters of a class, or the words of a choice, in the order written.

use std::collections::HashMap;

const ABSENT: u16 = u16::MAX;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    symbols: Vec<String>,
    ranks: HashMap<String, usize>,
    ascii_ranks: [u16; 128],
    is_letters: bool,
    ascii: Option<Vec<u8>>,
}

impl Alphabet {
    pub(crate) fn new(symbols: Vec<String>) -> Self {
        let ranks: HashMap<_, _> = symbols.iter().cloned().zip(0..).collect();
        let rank = |code: usize| ranks.get(&*char::from(code as u8).encode_utf8(&mut [0; 4]));
        let ascii_ranks = std::array::from_fn(|code| rank(code).map_or(ABSENT, |&rank| rank as u16));
        let is_letters = symbols.iter().all(|symbol| symbol.chars().count() == 1);
        let ascii = symbols.iter().all(|symbol| symbol.len() == 1).then(|| symbols.concat().into_bytes());
        Self { symbols, ranks, ascii_ranks, is_letters, ascii }
    }

    pub(crate) fn of_letters(letters: &[char]) -> Self {
        Self::new(letters.iter().map(char::to_string).collect())
    }

    /// Whether every symbol is one letter.
    pub(crate) fn is_letters(&self) -> bool {
        self.is_letters
    }

    /// The symbols, if each is one byte.
    pub(crate) fn ascii(&self) -> Option<&[u8]> {
        self.ascii.as_deref()
    }

    pub(crate) fn symbols(&self) -> &[String] {
        &self.symbols
    }

    pub(crate) fn rank(&self, symbol: &str) -> Option<usize> {
        self.ranks.get(symbol).copied()
    }

    #[inline]
    pub(crate) fn rank_of_letter(&self, letter: char) -> Option<usize> {
        match self.ascii_ranks.get(letter as usize) {
            Some(&ABSENT) => None,
            Some(&rank) => Some(rank.into()),
            None => self.rank(letter.encode_utf8(&mut [0; 4])),
        }
    }
}
