//! Works out the two tables that `src/triple/distance.rs` describes and reads.

#[path = "src/triple/suit.rs"]
mod suit;

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::{env, fs, io};

/// The most cards that can be kept in no set, and in one, two and three.
type Kept = [u8; 4];

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/triple/suit.rs");
    let out = PathBuf::from(env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    fs::write(out.join("profiles"), kept_by_suit().into_iter().map(pack).collect::<Vec<_>>())?;
    let pairs = (0..64).flat_map(|a| (0..64).map(move |b| pack(combine(unpack(a), unpack(b)))));
    fs::write(out.join("combined"), pairs.collect::<Vec<_>>())
}

fn index(suit: u64) -> usize {
    suit::index(suit::running_totals(suit))
}

fn kept_by_suit() -> Vec<Kept> {
    let mut suits = vec![0; suit::SUITS];
    for_each_suit(0, 9, 9, &mut |suit| suits[index(suit)] = suit);

    let mut unions = BTreeSet::from([0]);
    let [one, two, three] = std::array::from_fn(|_| {
        unions = unions.iter().flat_map(|union| one_set().map(move |set| union + set)).collect();
        largest_parts(&suits, &completable(&suits, &unions))
    });
    (0..suit::SUITS).map(|at| [0, one[at], two[at], three[at]]).collect()
}

/// For each suit, the size of its largest part that `completes`.
fn largest_parts(suits: &[u64], completes: &[bool]) -> Vec<u8> {
    let mut sizes = Vec::new();
    for (&suit, &completes) in suits.iter().zip(completes) {
        let whole = (suit::running_totals(suit) >> 32 & 15) as u8;
        let part = one_card_less(suit, 9).map(|less| sizes[less]).fold(0, u8::max);
        sizes.push(if completes { whole } else { part });
    }
    sizes
}

fn one_set() -> impl Iterator<Item = u64> {
    let triplets = (0..9).map(|number| 3 << (4 * number));
    triplets.chain((0..7).map(|number| 0x111 << (4 * number)))
}

/// Which suits become one of `unions` by draws alone.
fn completable(suits: &[u64], unions: &BTreeSet<u64>) -> Vec<bool> {
    let mut completes = vec![false; suit::SUITS];
    unions.iter().for_each(|&union| completes[index(union)] = true);
    for (at, &suit) in suits.iter().enumerate().rev() {
        if completes[at] {
            // No draw brings a fifth copy. This matters: 11222233 waits for no 2.
            one_card_less(suit, 4).for_each(|less| completes[less] = true);
        }
    }
    completes
}

/// The indices of the suits that lack one card, among those of which `suit` has up to `most_copies`.
fn one_card_less(suit: u64, most_copies: u64) -> impl Iterator<Item = usize> {
    let present = move |shift: &u32| (1..=most_copies).contains(&(suit >> shift & 15));
    (0..36).step_by(4).filter(present).map(move |shift| index(suit - (1 << shift)))
}

fn for_each_suit(start: u64, numbers_left: u32, cards_left: u64, visit: &mut impl FnMut(u64)) {
    if numbers_left == 0 {
        return visit(start);
    }
    for count in 0..=cards_left {
        for_each_suit(start << 4 | count, numbers_left - 1, cards_left - count, visit);
    }
}

fn combine(a: Kept, b: Kept) -> Kept {
    std::array::from_fn(|sets| (0..=sets).map(|share| a[share] + b[sets - share]).fold(0, u8::max))
}

fn pack(kept: Kept) -> u8 {
    (0..3).map(|sets| (kept[sets + 1] - kept[sets]) << (2 * sets)).sum()
}

fn unpack(profile: u8) -> Kept {
    std::array::from_fn(|sets| (0..sets).map(|set| profile >> (2 * set) & 3).sum())
}
