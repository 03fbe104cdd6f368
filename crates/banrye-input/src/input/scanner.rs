//! A place in an input's text. Stray spaces and blank lines are passed over; line breaks are not.

use crate::limits::NUMBER_DIGITS;
use crate::math::Num;
use crate::model::Alphabet;

#[derive(Clone)]
pub(super) struct Scanner<'a> {
    pub(super) text: &'a str,
    pub(super) at: usize,
    /// Nothing has been taken from this line yet.
    pub(super) fresh: bool,
}

#[inline]
fn is_space(byte: u8) -> bool {
    matches!(byte, b' ' | b'\t' | b'\r')
}

impl<'a> Scanner<'a> {
    #[inline]
    fn next(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    pub(super) fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    pub(super) fn rest_of_line(&self) -> &'a str {
        self.rest().split('\n').next().unwrap_or_default()
    }

    /// Whether no word goes on from here.
    #[inline]
    pub(super) fn at_boundary(&self) -> bool {
        let separates = |byte: Option<u8>| byte.is_none_or(|byte| byte == b'\n' || is_space(byte));
        self.fresh || separates(self.next()) || separates(self.text.as_bytes()[..self.at].last().copied())
    }

    #[inline]
    pub(super) fn skip_spaces(&mut self) {
        while self.next().is_some_and(is_space) {
            self.at += 1;
        }
    }

    /// Moves to the first word of a line that must hold one.
    #[inline]
    pub(super) fn begin(&mut self) {
        if std::mem::take(&mut self.fresh) {
            while self.next().is_some_and(|next| next == b'\n' || is_space(next)) {
                self.at += 1;
            }
        }
    }

    /// Ends the line, unless it holds more. A line with nothing to read may be missing altogether.
    #[inline]
    pub(super) fn end_line(&mut self) -> bool {
        let start = self.at;
        self.skip_spaces();
        match self.next() {
            Some(b'\n') => self.at += 1,
            Some(_) if self.fresh => self.at = start,
            Some(_) => return false,
            None => {}
        }
        self.fresh = true;
        true
    }

    pub(super) fn eat(&mut self, text: &str) -> bool {
        let found = self.rest().starts_with(text);
        self.at += if found { text.len() } else { 0 };
        found
    }

    #[inline]
    fn digits(&mut self) -> &'a [u8] {
        let start = self.at;
        while self.next().is_some_and(|next| next.is_ascii_digit()) {
            self.at += 1;
        }
        &self.text.as_bytes()[start..self.at]
    }

    /// A number without a plus sign or needless zeros, as a count of its last place.
    #[inline]
    pub(super) fn number(&mut self, places: u32, width: usize) -> Option<Num> {
        let negative = self.next() == Some(b'-');
        self.at += usize::from(negative);
        let whole = self.digits();
        let least = width.max(1);
        if whole.len() < least || whole.len() > NUMBER_DIGITS + 1 || (whole.len() > least && whole[0] == b'0')
        {
            return None;
        }
        let mut value = Num::from_digits(whole);
        if places > 0 {
            value = self.fraction(&value, places)?;
        }
        match negative {
            true => (!value.is_zero()).then(|| -&value),
            false => Some(value),
        }
    }

    fn fraction(&mut self, whole: &Num, places: u32) -> Option<Num> {
        let digits =
            if self.eat(".") { Some(self.digits()).filter(|digits| !digits.is_empty())? } else { &[] };
        let (kept, surplus) = digits.split_at(digits.len().min(places as usize));
        let fraction = &Num::from_digits(kept) * &Num::power_of_ten(places - kept.len() as u32);
        surplus.iter().all(|&digit| digit == b'0').then(|| &(whole * &Num::power_of_ten(places)) + &fraction)
    }

    #[inline]
    pub(super) fn letter(&mut self, alphabet: &Alphabet) -> Option<usize> {
        let letter = match self.next()? {
            ascii @ ..0x80 => char::from(ascii),
            _ => self.rest().chars().next()?,
        };
        let rank = alphabet.rank_of_letter(letter)?;
        self.at += letter.len_utf8();
        Some(rank)
    }

    /// The longest of the words that comes next.
    pub(super) fn symbol(&mut self, alphabet: &Alphabet) -> Option<usize> {
        if alphabet.is_letters() {
            return self.letter(alphabet);
        }
        let fitting =
            alphabet.symbols().iter().enumerate().filter(|(_, word)| self.rest().starts_with(*word));
        let (rank, word) = fitting.max_by_key(|(_, word)| word.len())?;
        self.at += word.len();
        Some(rank)
    }

    /// How many letters of the class come next, not counting spaces after the last.
    pub(super) fn run_of(&self, alphabet: &Alphabet) -> usize {
        let mut ahead = self.clone();
        let letters = std::iter::from_fn(|| ahead.letter(alphabet)).count();
        letters - self.text[self.at..ahead.at].bytes().rev().take_while(|&byte| byte == b' ').count()
    }

    /// The line, from 1, and the word around a position.
    pub(super) fn locate(&self, at: usize) -> (usize, &'a str) {
        let before = &self.text[..at];
        let rest = self.text[at..].split(char::is_whitespace).next().unwrap_or_default();
        let start =
            if rest.is_empty() { at } else { before.trim_end_matches(|c: char| !c.is_whitespace()).len() };
        let before = if at == self.text.len() { before.trim_end() } else { before };
        let lines = before.bytes().filter(|&byte| byte == b'\n').count() + 1;
        (lines, &self.text[start..at + rest.len()])
    }
}
