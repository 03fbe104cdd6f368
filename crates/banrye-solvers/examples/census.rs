//! Counts every legal Triple hand by its distance from a win, and prints a Markdown table.
//!
//! `cargo run --release -p banrye-solvers --example census`

use banrye_solvers::triple::legal_hands;

fn main() {
    let mut census = [0_u32; 10];
    legal_hands().for_each(|hand| census[usize::from(hand.exchanges())] += 1);
    let total: u32 = census.iter().sum();

    println!("| Exchanges | Hands | Share |\n| ---: | ---: | ---: |");
    for (exchanges, &hands) in census.iter().enumerate().filter(|&(_, &hands)| hands > 0) {
        println!("| {exchanges} | {hands} | {:.3}% |", 100.0 * f64::from(hands) / f64::from(total));
    }
    println!("| all | {total} | 100% |");
}
