//! The hand test and the distance, by table.
//!
//! Sets never mix colours, so each [suit] is judged alone. Its *profile* tells how many of
//! its cards can be kept in one, two and three sets: two bits for what each further set adds. The build
//! script works out the profile of every suit, and how two profiles combine.

use super::suit::{self, SUITS};

static PROFILES: &[u8; SUITS] = include_bytes!(concat!(env!("OUT_DIR"), "/profiles"));

/// At 64 a + b: the profile of two suits together, when the sets are shared between them in the best way.
static COMBINED: &[u8; 64 * 64] = include_bytes!(concat!(env!("OUT_DIR"), "/combined"));

/// The profile of nine cards that are all kept.
const THREE_WHOLE_SETS: u8 = 0b11_11_11;

/// Bit n is set if whole sets can add up to n cards.
const MULTIPLES_OF_THREE: u16 = 0b10_0100_1001;

#[inline]
pub(super) fn wins(suits: [u64; 3]) -> bool {
    let size_fits = |suit| MULTIPLES_OF_THREE >> (suit::running_totals(suit) >> 32 & 15);
    // Eight hands in nine end here. The third size follows from the other two.
    size_fits(suits[0]) & size_fits(suits[1]) & 1 == 1 && profile(suits) == THREE_WHOLE_SETS
}

/// The most cards that the hand shares with three sets that draws can complete.
#[inline]
pub(super) fn most_kept(suits: [u64; 3]) -> u8 {
    let profile = profile(suits);
    (profile & 3) + (profile >> 2 & 3) + (profile >> 4)
}

#[inline]
fn profile([red, green, blue]: [u64; 3]) -> u8 {
    let of = |suit| PROFILES[suit::index(suit::running_totals(suit))];
    let combine = |a: u8, b: u8| COMBINED[(usize::from(a) * 64 + usize::from(b)) % COMBINED.len()];
    combine(combine(of(red), of(green)), of(blue))
}
