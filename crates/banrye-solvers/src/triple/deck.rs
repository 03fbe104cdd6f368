//! The cards that can still be drawn.

use super::{COPIES, Card};

/// The cards that can still be drawn: up to four copies of each.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Deck {
    copies: [u8; Card::KINDS as usize],
}

impl Deck {
    /// The game's 108 cards less `gone`: the player's own hand, and whatever else has been seen. Copies
    /// past the fourth are ignored.
    pub fn without(gone: impl IntoIterator<Item = Card>) -> Self {
        let mut deck = Self { copies: [COPIES; Card::KINDS as usize] };
        for card in gone {
            deck.take(card);
        }
        deck
    }

    /// Takes one copy of `card` out, and tells whether there was one.
    pub fn take(&mut self, card: Card) -> bool {
        let copies = &mut self.copies[usize::from(card.0)];
        let present = *copies > 0;
        *copies -= u8::from(present);
        present
    }

    /// How many copies of `card` are left.
    pub fn copies(&self, card: Card) -> u8 {
        self.copies[usize::from(card.0)]
    }
}
