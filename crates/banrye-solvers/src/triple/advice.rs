//! What to discard and what to hope for, given the cards that are left.

use alloc::vec::Vec;
use core::cmp::Reverse;

use super::enumerate::any_three_sets;
use super::{Card, Deck, Hand};

/// The shortest ways from a hand to a win. Made by [`Hand::advice`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice {
    exchanges: u8,
    nearest: Hand,
    discards: Vec<Discard>,
}

impl Advice {
    /// The fewest exchanges that win with the cards in the deck.
    pub fn exchanges(&self) -> u8 {
        self.exchanges
    }

    /// A winning hand that is that many exchanges away, and that the first of the
    /// [discards](Self::discards) leads to.
    pub fn nearest(&self) -> Hand {
        self.nearest
    }

    /// Every discard after which some draw brings the hand closer. The one with the most
    /// [copies](Discard::copies) comes first, and ties are in card order. Empty for a winning hand.
    pub fn discards(&self) -> &[Discard] {
        &self.discards
    }
}

/// A card to throw away, with the draws that then bring the hand one exchange closer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Discard {
    card: Card,
    draws: Vec<Draw>,
}

impl Discard {
    /// The card to throw away. It does not go back into the deck.
    pub fn card(&self) -> Card {
        self.card
    }

    /// The draws that help, in card order. Never empty.
    pub fn draws(&self) -> &[Draw] {
        &self.draws
    }

    /// How many cards in the deck help: the copies of all the draws together.
    pub fn copies(&self) -> u8 {
        self.draws.iter().map(|draw| draw.copies).sum()
    }
}

/// A card to hope for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Draw {
    card: Card,
    copies: u8,
}

impl Draw {
    /// The card.
    pub fn card(self) -> Card {
        self.card
    }

    /// How many copies of it the deck has; at least one.
    pub fn copies(self) -> u8 {
        self.copies
    }

    fn from_deck(card: Card, deck: &Deck) -> Option<Self> {
        Some(Self { card, copies: deck.copies(card) }).filter(|draw| draw.copies > 0)
    }
}

impl Hand {
    /// The shortest ways to win by drawing from `deck`, or `None` if its cards allow no win at all.
    ///
    /// An exchange brings the hand closer exactly when some nearest winning hand has fewer of the discard
    /// and more of the draw, so one pass over the winning hands finds them all.
    pub fn advice(self, deck: &Deck) -> Option<Advice> {
        let (mut exchanges, mut goals) = (u8::MAX, Vec::new());
        for goal in any_three_sets() {
            let Some(draws) = self.draws_to(goal, deck).filter(|&draws| draws <= exchanges) else { continue };
            if draws < exchanges {
                exchanges = draws;
                goals.clear();
            }
            goals.push(goal);
        }

        let goals_without = |card| goals.iter().filter(move |goal| goal.count(card) < self.count(card));
        let discard = |card| {
            let helps = |&draw: &Card| goals_without(card).any(|goal| goal.count(draw) > self.count(draw));
            let draws = Card::all().filter(helps).filter_map(|draw| Draw::from_deck(draw, deck));
            Some(Discard { card, draws: draws.collect() }).filter(|discard| !discard.draws.is_empty())
        };
        let mut discards: Vec<_> = Card::all().filter_map(discard).collect();
        discards.sort_by_key(|discard| Reverse(discard.copies()));

        let nearest = *discards.first().map_or(goals.first(), |best| goals_without(best.card).next())?;
        Some(Advice { exchanges, nearest, discards })
    }

    /// How many cards of `goal` are missing, if the deck has them all.
    fn draws_to(self, goal: Self, deck: &Deck) -> Option<u8> {
        let (mut rest, mut draws) = (goal.counts, 0);
        while rest != 0 {
            let card = Card::lowest_in(rest);
            let missing = goal.count(card).saturating_sub(self.count(card));
            if missing > deck.copies(card) {
                return None;
            }
            draws += missing;
            rest &= !(card.one() * 15);
        }
        Some(draws)
    }
}

/// The cards in `deck` that make these eight a winning hand, in order. No allocation.
///
/// ```
/// use banrye_solvers::triple::{Card, Colour, Deck, winning_draws};
///
/// let eight = [1, 1, 1, 5, 5, 5, 7, 8].map(|number| Card::new(number, Colour::Red).unwrap());
/// let deck = Deck::without(eight);
/// assert!(winning_draws(eight, &deck).map(|draw| draw.card().number()).eq([6, 9]));
/// ```
pub fn winning_draws(eight: [Card; 8], deck: &Deck) -> impl Iterator<Item = Draw> {
    let counts: u128 = eight.iter().map(|card| card.one()).sum();
    Card::all()
        .filter(move |card| Hand { counts: counts + card.one() }.wins())
        .filter_map(|card| Draw::from_deck(card, deck))
}
