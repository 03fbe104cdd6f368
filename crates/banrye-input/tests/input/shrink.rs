use banrye_input::{Probe, Rng, Size};

use crate::{integers, lines, mistakes, parse};

/// The result, and the number of runs until it was found.
fn shrunk(source: &str, input: &str, fails: impl Fn(&str) -> bool) -> (String, usize) {
    assert!(fails(input));
    let (mut runs, mut needed) = (0, 0);
    let mut oracle = |input: &str| {
        runs += 1;
        if !fails(input) {
            return Probe::Passes;
        }
        needed = runs;
        Probe::Fails
    };
    (parse(source).shrink(input, &mut oracle).unwrap(), needed)
}

#[test]
fn learners_mistakes_shrink_to_their_true_minimum() {
    // These take the longest to enumerate, and are left to the benchmark.
    let slow = ["maze", "two heaps", "best ratio", "shortest meeting", "first match", "larger neighbour"];
    for mistake in mistakes::all().filter(|mistake| !slow.iter().any(|word| mistake.name.contains(word))) {
        let minimum = mistake.minimum();
        let result = mistake.shrink(0, &minimum);
        assert_eq!(result.text, minimum, "{}", mistake.name);
        assert!(result.runs_to_best <= result.runs && result.runs < 10_000, "{}", mistake.name);
    }
}

/// Each start is stuck unless one pass does its part; the values are too large for luck to help.
#[test]
fn each_kind_of_step_is_taken() {
    const LIST: &str = "N in 1..99; A[N] in -10^9..10^9";
    type Case = (&'static str, &'static str, fn(&[i64]) -> bool, &'static str);
    let cases: [Case; 12] = [
        (LIST, "3/5 987654321 7", |v| v[1..].iter().any(|&x| x >= 123_456), "1/123456"),
        (LIST, "1/-777777", |v| v[1].abs() >= 5000, "1/5000"),
        (LIST, "2/800000 800000", |v| v[0] == 2 && v[1] == v[2] && v[1] > 4000, "2/4001 4001"),
        (LIST, "2/800000 805000", |v| v[0] == 2 && v[2] - v[1] == 5000 && v[1] > 999, "2/1000 6000"),
        (LIST, "2/700000 900000", |v| v[0] == 2 && v[1] * 9 == v[2] * 7 && v[1] > 0, "2/7 9"),
        (LIST, "2/40000 60000", |v| v[0] == 2 && v[1] + v[2] == 100_000 && v[1] > 99, "2/100 99900"),
        (LIST, "3/40000 25000 35000", |v| v[1..].iter().sum::<i64>() == 100_000, "1/100000"),
        (LIST, "3/9000 8000 7000", |v| [7000, 8000, 9000].iter().all(|x| v.contains(x)), "3/7000 8000 9000"),
        (
            "N in 1..9, S in 0..10^6; A[N] in 0..10^6",
            "2 9000/2000 7000",
            |v| v.contains(&7000) && v[2..].iter().sum::<i64>() == v[1] && v[v.len() - 1] == 7000,
            "1 7000/7000",
        ),
        ("a b in 1..10^6", "500000 500000", |v| v[0] * v[1] >= 250_000_000_000, "250000 1000000"),
        (
            "R C in 1..9; R lines: r[C] in 0..9999",
            "3 1/5000/6000/7000",
            |v| v[2..] == [5000, 6000, 7000],
            "1 3/5000 6000 7000",
        ),
        (
            "N in 1..99; A[N] in 0..9999; i in 1..N",
            "5/1 1 1 7777 1/4",
            |v| v[v[v.len() - 1] as usize] == 7777,
            "1/7777/1",
        ),
    ];
    for (source, start, fails, minimum) in cases {
        assert_eq!(
            shrunk(source, &lines(start), |input| fails(&integers(input))).0,
            lines(minimum),
            "{start}"
        );
    }
}

#[test]
fn a_hundred_thousand_values_shrink_in_few_runs() {
    let values: Vec<_> = (0..100_000)
        .map(|at| {
            [(31_415, 777), (92_653, -777)]
                .iter()
                .find(|pair| pair.0 == at)
                .map_or(at % 500, |pair| pair.1)
                .to_string()
        })
        .collect();
    let both = |input: &str| {
        input.contains("-777") && input.replace("-777", "").lines().skip(1).any(|line| line.contains("777"))
    };
    let (result, runs) =
        shrunk("N in 1..10^5; A[N] in -1000..1000", &format!("100000\n{}\n", values.join(" ")), both);
    assert_eq!(result, lines("2/777 -777"));
    assert!(runs < 100, "{runs} runs");
}

#[test]
fn a_large_tree_shrinks_in_few_runs() {
    const TREE: &str = "N in 1..20000; N-1 lines: u v in 1..N; where (u, v) is a tree";
    let start =
        parse(TREE).generate(&mut Rng::new(0, 0), Size::Largest { shape: 1, values: usize::MAX }).unwrap();
    let has_hub = |input: &str| {
        let mut ends = integers(input).split_off(1);
        ends.sort_unstable();
        ends.windows(4).any(|four| four[0] == four[3])
    };
    let (result, runs) = shrunk(TREE, &start, has_hub);
    assert_eq!(result, lines("5/1 2/1 3/1 4/1 5"));
    assert!(runs < 200, "{runs} runs");
}

#[test]
fn an_input_that_must_stay_large_finds_its_exact_length() {
    let start = format!("9000\n{}\n", vec!["8"; 9000].join(" "));
    let (result, runs) = shrunk("N in 1..10^5; A[N] in 0..9", &start, |input| integers(input)[0] > 2000);
    assert_eq!(result, format!("2001\n{}\n", vec!["0"; 2001].join(" ")));
    assert!(runs < 200, "{runs} runs");
}

#[test]
fn stopping_returns_the_best_so_far_and_an_illegal_start_is_refused() {
    let description = parse("N in 1..9; A[N] in 0..9");
    assert_eq!(description.shrink(" 2\r\n5  7", &mut |_| Probe::Stop), Ok(lines("2/5 7")));
    assert!(description.shrink("2\n5", &mut |_| Probe::Fails).is_err());
}
