//! Validators made of descriptions, which say only yes and no, and of closures that speak as testlib does.

use banrye_input::{Description, Rng, Size};

use super::refusal::{self, Allowed};
use super::{Grasp, Learned, Reply, generate, learn, small_inputs};

fn examples(tiny: &str) -> Vec<String> {
    let tiny = Description::parse(tiny).unwrap();
    (0..20)
        .map(|seed| tiny.generate(&mut Rng::new(seed, 9), Size::Full(60)).unwrap())
        .chain(small_inputs(&tiny, 12))
        .collect()
}

fn learned(examples: &[String], ask: &mut dyn FnMut(&str) -> Reply) -> Option<Learned> {
    learn(&examples.iter().map(String::as_str).collect::<Vec<_>>(), 20_000, ask)
}

#[test]
fn a_silent_validator_gives_its_bounds_and_rules_to_probing() {
    for (truth, tiny) in [
        ("N in 1..2777; A[N] in -70..10^6", "N in 1..8; A[N] in 1..99 where A is sorted"),
        ("N in 1..250; A[N] in 1..10^9 where A is distinct", "N in 2..8; A[N] in 1..99 where A is distinct"),
        (
            "N in 2..1000; N-1 lines: u v in 1..N; where (u, v) is a tree",
            "N in 2..9; N-1 lines: u v in 1..N where u < v; where (u, v) is a tree",
        ),
        (
            "H W in 1..50; H lines: S is W chars of [.#S]; where count(S, \"S\") == 1",
            "H W in 1..6; H lines: S is W chars of [.#S]; where count(S, \"S\") == 1",
        ),
        (
            "N in 1..40; for i in 1..N: A[N] in 0..99 where A[i] == 0; where A is symmetric",
            "N in 2..5; for i in 1..N: A[N] in 0..9 where A[i] == 0; where A is symmetric",
        ),
        ("S is 1..500 chars of [a-z]", "S is 1..9 chars of [a-f]"),
    ] {
        let validator = Description::parse(truth).unwrap();
        let mut ask = |input: &str| {
            if validator.validate(input).is_ok() { Reply::Legal } else { Reply::Refused(String::new()) }
        };
        let Learned { description: text, grasp } = learned(&examples(tiny), &mut ask).expect(truth);
        let own = Description::parse(&text).unwrap();
        // Each accepts what the other makes, small and large.
        for (maker, judge) in [(&own, &validator), (&validator, &own)] {
            let large = (0..7)
                .filter_map(|shape| generate(maker, 1, Size::Largest { shape, values: 20_000 }, usize::MAX));
            for input in small_inputs(maker, 40).chain(large) {
                assert!(
                    grasp == Grasp::Bounds && judge.validate(&input).is_ok(),
                    "{truth}\nwas learned as\n{text}"
                );
            }
        }
    }
}

/// T cases of N and K, and then N values up to K.
fn speaking(input: &str) -> Result<(), String> {
    let mut words = input.split_whitespace();
    let mut read = |name: &str, low: i64, high: i64| match words.next().and_then(|word| word.parse().ok()) {
        Some(value) if (low..=high).contains(&value) => Ok(value),
        Some(value) => Err(format!(
            "FAIL Integer parameter [name={name}] equals to {value}, violates the range [{low}, {high}] (stdin, line 1)"
        )),
        None => Err("FAIL Expected integer".to_owned()),
    };
    let mut sum = 0;
    for _ in 0..read("t", 1, 100)? {
        let n = read("n", 1, 4_000)?;
        let k = read("k", 0, (n * (n - 1) / 2).min(70_000))?;
        (0..n).try_for_each(|at| read(&format!("a_{at}"), -5, k + 1).map(drop))?;
        sum += n;
    }
    if sum > 6_000 { Err(format!("FAIL The sum of n is {sum}, above 6,000")) } else { Ok(()) }
}

#[test]
fn a_validator_that_speaks_gives_its_names_formulas_and_sums() {
    let examples = examples("T in 1..3; T times: { N in 1..8, K in 0..N*(N-1)/2; A[N] in 0..K }");
    let found =
        learned(&examples, &mut |input| speaking(input).map_or_else(Reply::Refused, |()| Reply::Legal))
            .unwrap();
    assert_eq!(
        found.description,
        "t in 1..100\nt times:\n  n in 1..4000, k in 0..min(n*(n-1)/2, 70000)\n  a[n] in -5..k+1\nwhere sum(n) <= 6000\n"
    );
}

#[test]
fn a_blank_line_is_part_of_the_format() {
    let examples = examples("T in 1..3; T times: { \"\"; N in 1..5; A[N] in 1..9 }");
    let found = learned(&examples, &mut |input| {
        if input.contains("\n\n") && input.len() < 200 { Reply::Legal } else { Reply::Refused(String::new()) }
    });
    let own = Description::parse(&found.unwrap().description).unwrap();
    assert!(small_inputs(&own, 8).all(|input| input.lines().nth(1) == Some("")));
}

#[test]
fn only_the_format_is_learned_from_a_validator_that_takes_nothing_new() {
    let examples = examples("N in 5..9; A[N] in 1..10^6")[..20].to_vec();
    let mut picky = |input: &str| {
        if examples.iter().any(|each| each == input) { Reply::Legal } else { Reply::Refused(String::new()) }
    };
    assert_eq!(learned(&examples, &mut picky).unwrap().grasp, Grasp::Format);
    assert_eq!(learned(&examples, &mut |_| Reply::Stop), None);
}

#[test]
fn refusals_are_read_and_never_panic() {
    let pattern = |source: &str| {
        format!(
            "FAIL Token parameter [name=row_3] equals to \"1\", doesn't correspond to pattern \"{source}\" (stdin, line 2)"
        )
    };
    let messages = [
        (
            "FAIL Integer element a[2] equals to 0, violates the range [-10^9, 2*10^7]".to_owned(),
            Some(Allowed::Integers(-1_000_000_000, 20_000_000)),
        ),
        (pattern(r"[a-c\.\ ]{2,7}"), Some(Allowed::Letters(vec![' ', '.', 'a', 'b', 'c'], 2, Some(7)))),
        (pattern("[01]+"), Some(Allowed::Letters(vec!['0', '1'], 1, None))),
        (pattern("up|down"), Some(Allowed::Words(vec!["up".into(), "down".into()]))),
        (pattern("[^a]+"), None),
    ];
    for (message, allowed) in &messages {
        assert_eq!(refusal::allowed(message), *allowed, "{message}");
    }
    assert_eq!(messages.each_ref().map(|(message, _)| refusal::name(message))[..2], [Some("a"), Some("row")]);
    for round in 0..3_000 {
        let mut rng = Rng::new(1, round);
        let mut message = rng.pick(&messages).0.clone();
        let at = rng.below(message.len() as u64) as usize;
        message.replace_range(
            at..=at,
            rng.pick::<&str>(&[
                "",
                "\\",
                "-",
                "]",
                "10^99",
                "가",
                "99999999999999999999999999999999999999999",
            ]),
        );
        let is_sound = !matches!(refusal::allowed(&message), Some(Allowed::Letters(letters, ..)) if !letters.is_sorted());
        assert!(
            is_sound && refusal::limits(&message).is_sorted() && refusal::name(&message) != Some(""),
            "{message}"
        );
    }
}
