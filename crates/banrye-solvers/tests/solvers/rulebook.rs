//! The rules of Triple, written out plainly over an array of counts.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use banrye_solvers::triple::{Card, Colour, Hand};

/// At nine times the colour, plus the number less one: the copies of that card.
pub(crate) type Counts = [u8; 27];

pub(crate) fn card(kind: usize) -> Card {
    Card::new(kind as u8 % 9 + 1, Colour::ALL[kind / 9]).unwrap()
}

pub(crate) fn kind(card: Card) -> usize {
    card.colour() as usize * 9 + usize::from(card.number()) - 1
}

pub(crate) fn counts(cards: impl IntoIterator<Item = Card>) -> Counts {
    let mut counts = [0; 27];
    cards.into_iter().for_each(|card| counts[kind(card)] += 1);
    counts
}

pub(crate) fn cards(counts: &Counts) -> Vec<Card> {
    (0..27).flat_map(|kind| vec![card(kind); counts[kind].into()]).collect()
}

pub(crate) fn hand(counts: &Counts) -> Hand {
    Hand::new(cards(counts).try_into().unwrap())
}

pub(crate) fn is_set(cards: [Card; 3]) -> bool {
    let mut numbers = cards.map(Card::number);
    numbers.sort_unstable();
    let [a, b, c] = numbers;
    cards.iter().all(|card| card.colour() == cards[0].colour()) && (a == c || (a + 1 == b && b + 1 == c))
}

pub(crate) fn sets() -> Vec<[Card; 3]> {
    let triples = (0..27).flat_map(|a| (a..27).flat_map(move |b| (b..27).map(move |c| [a, b, c].map(card))));
    triples.filter(|&cards| is_set(cards)).collect()
}

/// Every union of three sets, legal or not.
pub(crate) static WINNERS: LazyLock<BTreeSet<Counts>> = LazyLock::new(|| {
    let (sets, mut winners) = (sets(), BTreeSet::new());
    for a in &sets {
        for b in &sets {
            winners.extend(sets.iter().map(|c| counts([*a, *b, *c].concat())));
        }
    }
    winners
});

pub(crate) fn is_legal(counts: &Counts) -> bool {
    counts.iter().all(|&count| count <= 4)
}

/// The fewest draws from `deck` that complete three sets.
pub(crate) fn distance(held: &Counts, deck: &Counts) -> Option<u8> {
    let reachable = WINNERS.iter().filter(|goal| (0..27).all(|kind| goal[kind] <= held[kind] + deck[kind]));
    reachable.map(|goal| (0..27).map(|kind| goal[kind].saturating_sub(held[kind])).sum()).min()
}

/// Deals from a few neighbouring kinds of card, so that sets and repeats are common.
pub(crate) fn deal(rng: &mut fastrand::Rng, cards: usize, most_copies: usize) -> Counts {
    let (first, kinds) = (rng.usize(..27), rng.usize(3..=27));
    let mut deck: Vec<_> =
        (first..first + kinds).flat_map(|kind| vec![card(kind % 27); most_copies]).collect();
    rng.shuffle(&mut deck);
    counts(deck.into_iter().take(cards))
}
