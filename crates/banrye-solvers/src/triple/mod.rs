//! Samsam Triple (SWEA 6781): a rules engine for hands, sets, distance and advice.
//!
//! The deck has four copies of each [`Card`], 1 to 9 in three colours. A [`Hand`] of nine wins when it
//! splits into three [`Set`]s. A turn exchanges one card for one from the [`Deck`].
//!
//! ```
//! use banrye_solvers::triple::{Deck, Hand};
//!
//! let hand = Hand::from_ascii(b"123345778", b"RRRRRRGGG").unwrap();
//! assert!(!hand.wins());
//! assert_eq!(hand.exchanges(), 1);
//!
//! let advice = hand.advice(&Deck::without(hand.cards())).unwrap();
//! let best = &advice.discards()[0];
//! assert_eq!(best.card().to_string(), "7G");
//! assert_eq!(best.draws().iter().map(|draw| draw.card().to_string()).collect::<Vec<_>>(), ["6G", "9G"]);
//! assert_eq!(best.copies(), 8);
//! ```

mod advice;
mod card;
mod deck;
mod distance;
mod enumerate;
mod hand;
mod set;
mod suit;

pub use advice::{Advice, Discard, Draw, winning_draws};
pub use card::{Card, Colour};
pub use deck::Deck;
pub use enumerate::{legal_hands, winning_hands};
pub use hand::Hand;
pub use set::Set;

/// How many copies of each card the game has.
pub const COPIES: u8 = 4;
