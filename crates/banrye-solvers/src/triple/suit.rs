//! Numbers the suits from 0 without gaps. The build script shares this file.
//!
//! A suit is the cards of one colour in a hand: nine counts of four bits each, with the 1s lowest.

/// How many suits have at most nine cards: 18 choose 9.
pub(crate) const SUITS: usize = 48_620;

/// Count i of the result is the sum of counts 0 to i, so count 8 is the size of the suit.
#[inline]
pub(crate) fn running_totals(suit: u64) -> u64 {
    suit.wrapping_mul(0x1_1111_1111)
}

/// The number of the suit with these running totals. A suit comes after every suit of fewer cards.
///
/// The totals t(i) never fall, so the values t(i) + i are nine different numbers below 18. The
/// combinatorial number system gives such a choice the number Σ C(t(i) + i, i + 1).
#[inline]
pub(crate) fn index(totals: u64) -> usize {
    let terms = |third: usize| usize::from(TERMS[third][(totals >> (12 * third)) as usize & 0xfff]);
    terms(0) + terms(1) + terms(2)
}

/// The terms of that sum, three at a time.
static TERMS: [[u16; 0x1000]; 3] = [terms_from(0), terms_from(3), terms_from(6)];

const fn terms_from(first: usize) -> [u16; 0x1000] {
    let (mut table, mut totals) = ([0; 0x1000], 0);
    while totals <= 0x999 {
        let (low, middle, high) = (totals & 15, totals >> 4 & 15, totals >> 8);
        if low <= middle && middle <= high {
            table[totals] = term(low, first) + term(middle, first + 1) + term(high, first + 2);
        }
        totals += 1;
    }
    table
}

/// C(total + place, place + 1).
const fn term(total: usize, place: usize) -> u16 {
    let (mut value, mut step) = (1, 0);
    while step <= place {
        value = value * (total + step) / (step + 1);
        step += 1;
    }
    value as u16
}
