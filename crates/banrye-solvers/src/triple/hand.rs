//! Nine cards, and whether they win.

use core::fmt;

use super::{COPIES, Card, Colour, Set, distance};

/// Nine cards, in no order.
///
/// A hand may hold more than four copies of a card, though no deal gives one; see [`Hand::fifth_copy`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Hand {
    /// Four bits for each kind of card hold its count: the red 1 lowest, the blue 9 highest. Nine cards
    /// never overflow four bits, so adding two such numbers puts their cards together.
    pub(super) counts: u128,
}

/// One of every kind of card.
const ONE_OF_EACH: u128 = ((1 << (4 * Card::KINDS)) - 1) / 15;

impl Hand {
    /// The hand of these cards.
    #[inline]
    pub fn new(cards: [Card; 9]) -> Self {
        Self { counts: cards.iter().map(|card| ONE_COPY[usize::from(card.0) % 32]).sum() }
    }

    /// Reads the judge's two lines: card i has digit i and colour letter i. `None` unless every digit is
    /// 1 to 9 and every letter is `R`, `G` or `B`, in either case.
    #[inline]
    pub fn from_ascii(numbers: &[u8; 9], colours: &[u8; 9]) -> Option<Self> {
        let (mut counts, mut flags) = (0, 0);
        for (&number, &colour) in numbers.iter().zip(colours) {
            let kind = NUMBER_OFFSET[usize::from(number)] + COLOUR_OFFSET[usize::from(colour)];
            flags |= kind;
            counts += ONE_COPY[usize::from(kind) % 32];
        }
        (flags < NO_CARD).then_some(Self { counts })
    }

    /// The cards, in order.
    #[inline]
    pub fn cards(self) -> [Card; 9] {
        let mut rest = self.counts;
        core::array::from_fn(|_| {
            let card = Card::lowest_in(rest);
            rest -= card.one();
            card
        })
    }

    /// How many copies of `card` the hand holds.
    #[inline]
    pub fn count(self, card: Card) -> u8 {
        card.count_in(self.counts)
    }

    /// The card of which the hand holds more copies than the game has. `None` for a legal hand.
    #[inline]
    pub fn fifth_copy(self) -> Option<Card> {
        // Raises each count so that it reaches its top bit exactly when it is too high.
        let excess = (self.counts + ONE_OF_EACH * u128::from(7 - COPIES)) & (ONE_OF_EACH * 8);
        (excess != 0).then(|| Card::lowest_in(excess))
    }

    /// Whether the cards split into three sets. A few table look-ups, and no allocation.
    #[inline]
    pub fn wins(self) -> bool {
        distance::wins(self.suits())
    }

    /// The three sets of a winning hand, in order. Where there are two ways, triplets are preferred.
    ///
    /// The lowest card must be in a triplet or start a run. With three or more copies a triplet is always
    /// right, because three equal runs are also three triplets. With fewer, only a run is left.
    ///
    /// ```
    /// # use banrye_solvers::triple::Hand;
    /// let sets = Hand::from_ascii(b"111222234", b"RRRRRRRRR").unwrap().sets().unwrap();
    /// assert_eq!(sets.map(|set| set.cards().map(|card| card.number())), [[1, 1, 1], [2, 2, 2], [2, 3, 4]]);
    /// ```
    pub fn sets(self) -> Option<[Set; 3]> {
        let mut rest = self.counts;
        let mut take = || {
            let lowest = Card::lowest_in(rest);
            let set = if lowest.count_in(rest) >= 3 { Set::triplet(lowest) } else { Set::run(lowest)? };
            if set.cards().iter().any(|card| card.count_in(rest) == 0) {
                return None;
            }
            rest -= set.counts();
            Some(set)
        };
        Some([take()?, take()?, take()?])
    }

    /// The fewest exchanges that make the hand win, when every card outside the hand can still be drawn;
    /// 0 for a winning hand. A few table look-ups, and no allocation.
    ///
    /// No draw brings a fifth copy. To play against a deck from which more cards are gone, use
    /// [`Hand::advice`].
    ///
    /// ```
    /// # use banrye_solvers::triple::Hand;
    /// // Another 2 would make 123 123 222, but the hand holds all four.
    /// assert_eq!(Hand::from_ascii(b"112222336", b"RRRRRRRRR").unwrap().exchanges(), 2);
    /// ```
    #[inline]
    pub fn exchanges(self) -> u8 {
        9 - distance::most_kept(self.suits())
    }

    #[inline]
    fn suits(self) -> [u64; 3] {
        [0, 36, 72].map(|shift| (self.counts >> shift) as u64 & ((1 << 36) - 1))
    }
}

impl fmt::Debug for Hand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("Hand").field(&self.cards()).finish()
    }
}

/// [`Card::one`] by kind: a load is faster than a 128-bit shift.
static ONE_COPY: [u128; 32] = {
    let (mut table, mut kind) = ([0; 32], 0);
    while kind < Card::KINDS {
        table[kind as usize] = Card(kind).one();
        kind += 1;
    }
    table
};

/// In the two tables below: a bit that no kind of card has.
const NO_CARD: u8 = 32;

static NUMBER_OFFSET: [u8; 256] = {
    let (mut table, mut offset) = ([NO_CARD; 256], 0);
    while offset < 9 {
        table[(b'1' + offset) as usize] = offset;
        offset += 1;
    }
    table
};

static COLOUR_OFFSET: [u8; 256] = {
    let (mut table, mut byte) = ([NO_CARD; 256], 0_u8);
    while byte < 128 {
        if let Some(colour) = Colour::from_letter(byte as char) {
            table[byte as usize] = 9 * colour as u8;
        }
        byte += 1;
    }
    table
};
