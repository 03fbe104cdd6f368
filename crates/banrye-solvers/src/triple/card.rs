//! Colours and cards.

use core::fmt;

/// The colour of a card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    /// Written `R`.
    Red,
    /// Written `G`.
    Green,
    /// Written `B`.
    Blue,
}

impl Colour {
    /// The three colours, in the order in which cards sort.
    pub const ALL: [Self; 3] = [Self::Red, Self::Green, Self::Blue];

    /// The colour that `R`, `G` or `B` stands for, in either case.
    pub const fn from_letter(letter: char) -> Option<Self> {
        match letter {
            'R' | 'r' => Some(Self::Red),
            'G' | 'g' => Some(Self::Green),
            'B' | 'b' => Some(Self::Blue),
            _ => None,
        }
    }

    /// `R`, `G` or `B`.
    pub const fn letter(self) -> char {
        match self {
            Self::Red => 'R',
            Self::Green => 'G',
            Self::Blue => 'B',
        }
    }
}

/// One of the 27 kinds of card. Cards sort by colour, then by number, and display as `7G`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Card(
    /// Nine times the colour, plus the number less one.
    pub(super) u8,
);

impl Card {
    pub(super) const KINDS: u8 = 27;

    /// The card, if `number` is 1 to 9.
    pub const fn new(number: u8, colour: Colour) -> Option<Self> {
        match number {
            1..=9 => Some(Self(colour as u8 * 9 + number - 1)),
            _ => None,
        }
    }

    /// Every kind of card, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        (0..Self::KINDS).map(Self)
    }

    /// 1 to 9.
    pub const fn number(self) -> u8 {
        self.0 % 9 + 1
    }

    /// Red, green or blue.
    pub const fn colour(self) -> Colour {
        Colour::ALL[self.0 as usize / 9]
    }

    /// One copy of this card, in the encoding of [`Hand`](super::Hand).
    #[inline]
    pub(super) const fn one(self) -> u128 {
        1 << (4 * self.0)
    }

    /// The copies of this card among `counts`, which are in the encoding of [`Hand`](super::Hand).
    #[inline]
    pub(super) const fn count_in(self, counts: u128) -> u8 {
        (counts >> (4 * self.0)) as u8 & 15
    }

    /// The first card among `counts`, which must not be empty.
    #[inline]
    pub(super) const fn lowest_in(counts: u128) -> Self {
        Self(counts.trailing_zeros() as u8 / 4)
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.number(), self.colour().letter())
    }
}

impl fmt::Debug for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
