//! Times the hand test and the distance beside the mahjong crate xiangting:
//! `cargo bench -p banrye-solvers --bench triple`.
//!
//! xiangting gets the same nine cards and a pair of honours, and must give the same answers. Each side
//! starts from its own form of a hand; the rows "from cards" also count building that form.

use std::hint::black_box;
use std::time::{Duration, Instant};

use banrye_solvers::triple::{Card, Deck, Hand, winning_hands};
use xiangting::{PlayerCount, TileCounts, calculate_replacement_number};

/// Too many for the branch predictor to learn, and few enough to stay in the cache.
const HANDS: usize = 18_000;
const ROUNDS: usize = 101;

fn main() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut deck: Vec<_> = Card::all().flat_map(|card| [card; 4]).collect();
    let dealt: Vec<[Card; 9]> = (0..HANDS)
        .map(|_| {
            rng.shuffle(&mut deck);
            std::array::from_fn(|at| deck[at])
        })
        .collect();
    let mut winning: Vec<_> = winning_hands().map(Hand::cards).take(HANDS).collect();
    rng.shuffle(&mut winning);

    println!("| Job | banrye | xiangting | Times as fast |\n| --- | ---: | ---: | ---: |");
    for (name, cards) in [("dealt", &dealt), ("winning", &winning)] {
        let hands: Vec<_> = cards.iter().map(|&cards| Hand::new(cards)).collect();
        let kinds: Vec<_> = cards.iter().map(|cards| cards.map(kind)).collect();
        let tiles: Vec<_> = kinds.iter().map(tile_counts).collect();
        compare(
            &format!("hand test, {name} hands"),
            || total(&hands, |hand| hand.wins().into()),
            || total(&tiles, |tiles| (replacements(tiles) == 0).into()),
        );
        compare(
            &format!("distance, {name} hands"),
            || total(&hands, |hand| hand.exchanges()),
            || total(&tiles, replacements),
        );
        compare(
            &format!("distance from cards, {name} hands"),
            || total(cards, |&cards| Hand::new(cards).exchanges()),
            || total(&kinds, |kinds| replacements(&tile_counts(kinds))),
        );
    }

    let start = Instant::now();
    for &cards in &dealt[..500] {
        black_box(Hand::new(cards).advice(&Deck::without(cards)));
    }
    println!("\nAdvice on a dealt hand takes {:.0?}.", start.elapsed() / 500);
}

fn kind(card: Card) -> u8 {
    card.colour() as u8 * 9 + card.number() - 1
}

fn tile_counts(kinds: &[u8; 9]) -> TileCounts {
    let mut tiles = [0; 34];
    tiles[27] = 2;
    kinds.iter().for_each(|&kind| tiles[usize::from(kind)] += 1);
    tiles
}

fn replacements(tiles: &TileCounts) -> u8 {
    calculate_replacement_number(tiles, PlayerCount::Four).expect("the hand is legal")
}

fn total<T>(hands: &[T], judge: impl Fn(&T) -> u8) -> u64 {
    hands.iter().map(|hand| u64::from(judge(black_box(hand)))).sum()
}

/// Takes turns between the two sides, and prints their times for one hand. The fastest round counts,
/// since other work on the machine interrupts the slower side more often.
fn compare(job: &str, ours: impl Fn() -> u64, theirs: impl Fn() -> u64) {
    assert_eq!(ours(), theirs(), "{job}");
    let mut fastest = [Duration::MAX; 2];
    for _ in 0..ROUNDS {
        for (fastest, side) in fastest.iter_mut().zip([&ours as &dyn Fn() -> u64, &theirs]) {
            let start = Instant::now();
            black_box(side());
            *fastest = start.elapsed().min(*fastest);
        }
    }
    let [ours, theirs] = fastest.map(|time| time.as_secs_f64() * 1e9 / HANDS as f64);
    println!("| {job} | {ours:.1} ns | {theirs:.1} ns | {:.1} |", theirs / ours);
}
