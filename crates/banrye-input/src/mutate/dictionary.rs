//! The numbers, letters and words that a problem's programs and samples use.

use num_bigint::BigInt;

use crate::Rng;
use crate::math::{Num, Span};
use crate::model::Alphabet;

/// Each list keeps its first entries, since a longer one would make every entry rare.
const MAX_ENTRIES: usize = 200;
const LONGEST_WORD: usize = 40;

/// Values that a program is likely to treat specially. Each list is in the order in which it was met.
#[derive(Clone, Debug, Default)]
pub struct Dictionary {
    numbers: Vec<Num>,
    letters: Vec<char>,
    words: Vec<String>,
}

fn add<T: PartialEq>(list: &mut Vec<T>, entry: T) {
    if list.len() < MAX_ENTRIES && !list.contains(&entry) {
        list.push(entry);
    }
}

impl Dictionary {
    /// Adds a constant. The smallest are left out, since random inputs are full of them.
    pub fn add_number(&mut self, number: i128) {
        if number.unsigned_abs() > 2 {
            add(&mut self.numbers, BigInt::from(number).into());
        }
    }

    /// Whether the constant has been added.
    pub fn has_number(&self, number: i128) -> bool {
        self.numbers.contains(&BigInt::from(number).into())
    }

    /// Adds the text of a string or character literal: whole, and each part between spaces and signs.
    pub fn add_literal(&mut self, text: &str) {
        let parts = text.split(|letter: char| !letter.is_alphanumeric());
        [text].into_iter().chain(text.split_whitespace()).for_each(|token| self.add_token(token));
        parts.filter(|part| part.len() > 1).for_each(|part| self.add_token(part));
    }

    /// Adds a token of an input, as a number if it is one, and as a letter or a word.
    pub fn add_token(&mut self, token: &str) {
        token.parse().into_iter().for_each(|number| self.add_number(number));
        match token.chars().count() {
            1 => token.chars().for_each(|letter| add(&mut self.letters, letter)),
            2..=LONGEST_WORD => add(&mut self.words, token.to_owned()),
            _ => {}
        }
    }

    /// One of the constants that lie in the range or next to it.
    pub(super) fn number(&self, rng: &mut Rng, range: &Span) -> Option<Num> {
        let near = Span::new(&range.low - 1, &range.high + 1);
        let fitting: Vec<_> =
            self.numbers.iter().filter(|number| near.contains(number) || near.contains(&-*number)).collect();
        (!fitting.is_empty()).then(|| (*rng.pick(&fitting)).clone())
    }

    /// Any of the constants, of whatever size.
    pub(super) fn any_number(&self, rng: &mut Rng) -> Option<Num> {
        (!self.numbers.is_empty()).then(|| rng.pick(&self.numbers).clone())
    }

    /// A few letters of the alphabet that the programs name one after another, or the letters of a word.
    pub(super) fn letters(&self, rng: &mut Rng, alphabet: &Alphabet) -> Option<Vec<Num>> {
        let ranks = self.letters.iter().filter_map(|&letter| alphabet.rank_of_letter(letter));
        let known: Vec<Num> = ranks.map(Num::from).collect();
        if (known.is_empty() || rng.one_in(3))
            && let Some(word) = self.word(rng, alphabet)
        {
            return Some(word);
        }
        let count = (2 + rng.index(5)).min(known.len());
        (count > 0).then(|| known[rng.index(known.len() - count + 1)..][..count].to_vec())
    }

    /// One of the words that the alphabet can spell, as it is or in the other case.
    pub(super) fn word(&self, rng: &mut Rng, alphabet: &Alphabet) -> Option<Vec<Num>> {
        let spell = |word: &str| {
            word.chars()
                .map(|letter| alphabet.rank_of_letter(letter).map(Num::from))
                .collect::<Option<Vec<_>>>()
        };
        let in_any_case = |word: &String| {
            spell(word).or_else(|| spell(&word.to_lowercase())).or_else(|| spell(&word.to_uppercase()))
        };
        let start = rng.index(self.words.len());
        let mut words = self.words[start..].iter().chain(&self.words[..start]);
        // Random tries come first, so that a word after many that do not fit is not favoured.
        (0..self.words.len().min(8))
            .find_map(|_| in_any_case(rng.pick(&self.words)))
            .or_else(|| words.find_map(in_any_case))
    }
}
