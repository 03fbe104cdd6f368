//! Triplets and runs.

use super::Card;

/// Three cards of one colour, with equal or consecutive numbers. 9 and 1 are not consecutive.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Set {
    lowest: Card,
    run: bool,
}

impl Set {
    pub(super) fn triplet(card: Card) -> Self {
        Self { lowest: card, run: false }
    }

    pub(super) fn run(lowest: Card) -> Option<Self> {
        (lowest.number() <= 7).then_some(Self { lowest, run: true })
    }

    /// The 48 sets, in order.
    pub fn all() -> impl Iterator<Item = Self> + Clone {
        Card::all().flat_map(|card| [Some(Self::triplet(card)), Self::run(card)]).flatten()
    }

    /// The three cards, in order.
    pub fn cards(self) -> [Card; 3] {
        [0, 1, 2].map(|place| Card(self.lowest.0 + place * u8::from(self.run)))
    }

    /// Whether the numbers are consecutive rather than equal.
    pub fn is_run(self) -> bool {
        self.run
    }

    /// The cards, in the encoding of [`Hand`](super::Hand).
    pub(super) fn counts(self) -> u128 {
        self.lowest.one() * if self.run { 0x111 } else { 3 }
    }
}
