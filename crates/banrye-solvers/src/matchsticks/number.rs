//! Numbers of any length, as runs of equal digits.

use core::fmt::{self, Write};

/// One digit, repeated.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Run {
    digit: u8,
    count: u64,
}

impl Run {
    /// 0 to 9.
    #[inline]
    pub fn digit(self) -> u8 {
        self.digit
    }

    /// How often the digit stands in a row; at least once.
    #[inline]
    pub fn count(self) -> u64 {
        self.count
    }
}

/// After the first digit of an answer the others are sorted, so there is one run for each at most.
const MAX_RUNS: usize = 11;

/// A positive number, as at most eleven runs of equal digits.
///
/// It displays with every digit, so look at [`Number::length`] before you turn it into a string.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Number {
    runs: [Run; MAX_RUNS],
    used: usize,
}

impl Number {
    pub(super) const EMPTY: Self = Self { runs: [Run { digit: 0, count: 0 }; MAX_RUNS], used: 0 };

    #[inline]
    pub(super) fn push(&mut self, digit: u8, count: u64) {
        match self.runs[..self.used].last_mut() {
            Some(last) if last.digit == digit => last.count += count,
            _ if count == 0 => {}
            _ => {
                self.runs[self.used] = Run { digit, count };
                self.used += 1;
            }
        }
    }

    /// The runs from left to right. Neighbours have different digits.
    #[inline]
    pub fn runs(&self) -> &[Run] {
        &self.runs[..self.used]
    }

    /// How many digits the number has.
    pub fn length(&self) -> u64 {
        self.runs().iter().map(|run| run.count).sum()
    }

    /// The digits from left to right, made as they are asked for.
    pub fn digits(&self) -> impl Iterator<Item = u8> + Clone {
        self.runs().iter().flat_map(|run| (0..run.count).map(|_| run.digit))
    }
}

impl fmt::Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.digits().try_for_each(|digit| f.write_char(char::from(b'0' + digit)))
    }
}

impl fmt::Debug for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Number").field(&self.runs()).finish()
    }
}
