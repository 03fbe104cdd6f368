//! Every hand, and every winning hand.

use super::{COPIES, Card, Hand, Set};

/// The 69,867,525 legal hands, each once, in the dictionary order of their sorted cards. Each takes a few
/// additions.
pub fn legal_hands() -> impl Iterator<Item = Hand> + Clone {
    let mut hands = LegalHands { kinds: [0; 9], prefixes: [0; 10], done: false };
    hands.fill(0, 0);
    hands
}

/// The 18,169 legal hands that win, each once, in the order of their [sets](Hand::sets).
pub fn winning_hands() -> impl Iterator<Item = Hand> + Clone {
    any_three_sets().filter(|hand| hand.fifth_copy().is_none())
}

/// Every winning hand once, legal or not.
pub(super) fn any_three_sets() -> impl Iterator<Item = Hand> + Clone {
    let from = |least: Set| Set::all().skip_while(move |&set| set < least);
    Set::all()
        .flat_map(move |a| from(a).flat_map(move |b| from(b).map(move |c| (a, b, c))))
        // Three equal runs are the only sets whose cards also split in another way.
        .filter(|&(a, _, c)| !(a == c && a.is_run()))
        .map(|(a, b, c)| Hand { counts: a.counts() + b.counts() + c.counts() })
}

/// An odometer whose wheels are the sorted cards.
#[derive(Clone)]
struct LegalHands {
    kinds: [u8; 9],
    /// At i: the counts of the first i cards.
    prefixes: [u128; 10],
    done: bool,
}

impl LegalHands {
    /// Sets the wheels from `start` on to the lowest legal cards that begin with `kind`.
    #[inline]
    fn fill(&mut self, start: usize, kind: u8) {
        for place in start..9 {
            self.kinds[place] = kind + (place - start) as u8 / COPIES;
            self.prefixes[place + 1] = self.prefixes[place] + Card(self.kinds[place]).one();
        }
    }
}

impl Iterator for LegalHands {
    type Item = Hand;

    #[inline]
    fn next(&mut self) -> Option<Hand> {
        if self.done {
            return None;
        }
        let hand = Hand { counts: self.prefixes[9] };
        let highest = |place: usize| Card::KINDS - 1 - (8 - place) as u8 / COPIES;
        match (0..9).rfind(|&place| self.kinds[place] < highest(place)) {
            Some(place) => self.fill(place, self.kinds[place] + 1),
            None => self.done = true,
        }
        Some(hand)
    }
}
