//! Works out the two tables that `src/triple/distance.rs` describes and reads.

#[path = "src/triple/suit.rs"]
mod suit;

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

/// The lowest card of a suit is either thrown away or kept with up to two more cards of one set. Each way
/// leaves a smaller suit, which is solved already.
fn kept_by_suit() -> Vec<Kept> {
    const PARTS_OF_A_SET: [(u64, u8); 6] = [(0x1, 1), (0x2, 2), (0x11, 2), (0x101, 2), (0x3, 3), (0x111, 3)];
    let mut suits = vec![0; suit::SUITS];
    for_each_suit(0, 9, 9, &mut |suit| suits[index(suit)] = suit);

    let mut table = vec![Kept::default()];
    for &suit in &suits[1..] {
        let lowest = suit.trailing_zeros() / 4 * 4;
        let mut best = table[index(suit - (1 << lowest))];
        for (part, cards) in PARTS_OF_A_SET {
            if [0xf, 0xf0, 0xf00].iter().all(|count| suit >> lowest & count >= part & count) {
                let rest = table[index(suit - (part << lowest))];
                for sets in 1..=3 {
                    best[sets] = best[sets].max(rest[sets - 1] + cards);
                }
            }
        }
        table.push(best);
    }
    table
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
