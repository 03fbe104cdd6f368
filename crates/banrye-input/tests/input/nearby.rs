//! Neighbours of an input, and the same input at smaller sizes.

use std::collections::BTreeSet;

use banrye_input::{Description, Rng, Size};

fn numbers(text: &str) -> Vec<i64> {
    text.split_whitespace().map(|word| word.parse().unwrap()).collect()
}

/// Whether two lists, each after its count, differ in one value or by one item.
fn is_one_edit(old: &[i64], new: &[i64]) -> bool {
    let lacks_one = |long: &[i64], short: &[i64]| {
        (1..long.len()).any(|gone| [&long[1..gone], &long[gone + 1..]].concat() == short[1..])
    };
    let differing = old.iter().zip(new).filter(|(a, b)| a != b).count();
    (old.len() == new.len() && differing == 1) || lacks_one(old, new) || lacks_one(new, old)
}

#[test]
fn neighbours_are_legal_and_one_edit_away_and_no_change_of_a_small_input_is_missed() {
    for rule in ["", " where A is sorted", " where A is distinct", " where sum(A) <= 3"] {
        let description = Description::parse(&format!("N in 1..4; A[N] in -1..2{rule}")).unwrap();
        let all: Vec<String> = description.enumerate().collect();
        for text in &all {
            let found: BTreeSet<String> = description.neighbours(text).map(|near| near.text).collect();
            let near = || all.iter().filter(|other| is_one_edit(&numbers(text), &numbers(other)));
            assert!(found.is_subset(&near().cloned().collect()), "{text:?}{rule}: {found:?}");
            let is_no_longer = |other: &&String| numbers(other).len() <= numbers(text).len();
            let missed: Vec<_> =
                near().filter(is_no_longer).filter(|other| !found.contains(*other)).collect();
            assert!(missed.is_empty(), "{text:?}{rule}: {missed:?}");
        }
    }
}

#[test]
fn a_scaled_input_keeps_its_order_and_the_reach_of_its_queries() {
    let description =
        Description::parse("N in 1..10^5, Q in 1..10^5; A[N] in 1..10^9; Q lines: l in 1..N, r in l..N")
            .unwrap();
    let falling: Vec<String> = (1..=400).rev().map(|value| value.to_string()).collect();
    let text = format!("400 200\n{}\n{}", falling.join(" "), "100 300\n".repeat(200));
    let scaling = description.scaling(&text).unwrap();
    let axes = scaling.axes();
    assert_eq!((&*axes[0].name, axes[0].size, axes[0].bound), ("N", 400, Some(100_000)));
    assert_eq!(scaling.at(&axes[0], 4), Some(("4 2\n400 399 398 397\n1 3\n1 3\n".to_owned(), 4)));
}

#[test]
fn a_lone_number_is_an_axis_and_a_broken_rule_gives_nothing() {
    let description =
        Description::parse("N in 1..10^5, K in 1..10^9; P[N] in 1..N where P is distinct").unwrap();
    let text = description.generate(&mut Rng::new(1, 0), Size::Largest { shape: 6, values: 5_000 }).unwrap();
    let scaling = description.scaling(&text).unwrap();
    let axes = scaling.axes();
    assert_eq!(scaling.at(&axes[0], 1_000), None);
    let (smaller, size) = scaling.at(&axes[1], 77).unwrap();
    assert_eq!((&*axes[1].name, size, numbers(&smaller)[1]), ("K", 77, 77));
    assert_eq!(numbers(&smaller)[2..], numbers(&text)[2..]);
}
