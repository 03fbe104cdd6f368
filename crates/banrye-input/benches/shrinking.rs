//! How often shrinking reaches the true minimum, and in how many runs.
//!
//! `cargo bench -p banrye-input --bench shrinking [-- WORD]` takes the mistakes whose name holds the word.
//! `SEEDS=20..40` picks other seeds.

#[path = "../tests/input/mistakes/mod.rs"]
mod mistakes;

use std::time::Instant;

fn median(mut counts: Vec<usize>) -> usize {
    counts.sort_unstable();
    counts[counts.len() / 2]
}

fn one_line(input: &str) -> String {
    input.trim_end().replace('\n', "/")
}

fn main() {
    let word = std::env::args().skip(1).find(|argument| !argument.starts_with('-')).unwrap_or_default();
    let seeds = std::env::var("SEEDS").unwrap_or("0..20".into());
    let (first, end) = seeds.split_once("..").expect("SEEDS is a range such as 0..20");
    let seeds: std::ops::Range<u64> =
        first.parse().expect("a first seed")..end.parse().expect("an end of the seeds");

    println!("{:<52} {:>7} {:>7} {:>6} {:>6}  minimum", "mistake", "reached", "to best", "in all", "ms");
    let (mut reached, mut to_best, mut in_all) = (0, Vec::new(), Vec::new());
    for mistake in mistakes::all().filter(|mistake| mistake.name.contains(&word)) {
        let (minimum, start) = (mistake.minimum(), Instant::now());
        let results: Vec<_> = seeds.clone().map(|seed| mistake.shrink(seed, &minimum)).collect();
        let misses: Vec<_> = results.iter().filter(|result| result.text != minimum).collect();
        println!(
            "{:<52} {:>7} {:>7} {:>6} {:>6}  {}",
            mistake.name,
            results.len() - misses.len(),
            median(results.iter().map(|result| result.runs_to_best).collect()),
            median(results.iter().map(|result| result.runs).collect()),
            start.elapsed().as_millis() / results.len() as u128,
            one_line(&minimum),
        );
        misses.iter().take(3).for_each(|miss| println!("{:>83}  {}", "stopped at", one_line(&miss.text)));
        reached += results.len() - misses.len();
        to_best.extend(results.iter().map(|result| result.runs_to_best));
        in_all.extend(results.iter().map(|result| result.runs));
    }
    let (total, share) = (in_all.len(), 100.0 * reached as f64 / in_all.len() as f64);
    println!("\n{reached} of {total} reach the minimum ({share:.1}%)");
    println!("median runs: {} to the final input, {} in all", median(to_best), median(in_all));
}
