//! The letters of a class, or the words of a choice, in the order written.

use std::collections::HashMap;

const ABSENT: u16 = u16::MAX;

#[derive(Debug, PartialEq, Eq)]
pub(crate) struct Alphabet {
    symbols: Vec<String>,
    ranks: HashMap<String, usize>,
    ascii_ranks: [u16; 128],
    is_letters: bool,
}

impl Alphabet {
    pub(crate) fn new(symbols: Vec<String>) -> Self {
        let ranks: HashMap<_, _> = symbols.iter().cloned().zip(0..).collect();
        let rank = |code: usize| ranks.get(&*char::from(code as u8).encode_utf8(&mut [0; 4]));
        let ascii_ranks = std::array::from_fn(|code| rank(code).map_or(ABSENT, |&rank| rank as u16));
        let is_letters = symbols.iter().all(|symbol| symbol.chars().count() == 1);
        Self { symbols, ranks, ascii_ranks, is_letters }
    }

    pub(crate) fn of_letters(letters: &[char]) -> Self {
        Self::new(letters.iter().map(char::to_string).collect())
    }

    /// Whether every symbol is one letter.
    pub(crate) fn is_letters(&self) -> bool {
        self.is_letters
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
