//! Damaged statements never panic, and whatever is read of them keeps their samples.

use banrye_input::{Description, Notation, Rng};
use banrye_statement::{Statement, unread_in};

use crate::functions::{leetcode, programmers};
use crate::{drawn, forms, pictures, prose, told};

const PIECES: [&str; 36] = [
    "",
    " ",
    "\n",
    "$",
    "_",
    "^",
    "{",
    "}",
    "(",
    ")",
    "|",
    ",",
    "…",
    "≤",
    "=",
    "≠",
    "-",
    "'",
    "`",
    "\\frac",
    "\\sum",
    "0",
    "i",
    "N",
    "n",
    "A_i",
    "99999999999999999999999999999999999999999",
    "<tr>",
    "</p>",
    "\nInput",
    "의 길이",
    " 줄에 ",
    " lines ",
    "\u{f8f0}",
    "𝑁\n",
    "\u{200b}\n",
];

fn seeds() -> Vec<String> {
    let drawn = pictures::CASES.map(|(constraints, format, sample, _)| drawn(constraints, format, sample));
    let told =
        prose::ENGLISH.into_iter().chain(prose::KOREAN).map(|(input, sample, _)| told("", input, sample));
    let calls = [
        leetcode(
            "A tree.",
            "root = [1], e = [[0,1]], s = [\"a\"]",
            "`e[i] = [a, b]` / `n == s[i].length` / `1 <= n <= e.length`",
        ),
        programmers(
            "n × m 크기의 g",
            &[("g", "[[1]]"), ("s", "a")],
            "1 ≤ s의 길이 ( = k) ≤ 9 / g의 원소는 0 또는 1입니다.",
        ),
    ];
    let copied = [forms::KATEX_PAGE, forms::KATEX_COPY, forms::MATHJAX_COPY].map(str::to_owned);
    drawn.into_iter().chain(told).chain(calls).chain(copied).collect()
}

#[test]
fn a_damaged_statement_is_read_soundly_or_refused() {
    let rounds = std::env::var("BANRYE_FUZZ_ROUNDS").map_or(600, |rounds| rounds.parse().unwrap());
    let (seeds, mut read) = (seeds(), 0);
    for round in 0..rounds {
        let mut rng = Rng::new(1, round);
        let mut source = rng.pick(&seeds).clone();
        for _ in 0..=rng.below(4) {
            let mut stretch = |text: &str, longest| {
                let start = text.floor_char_boundary(rng.below(text.len() as u64) as usize);
                start..text.floor_char_boundary(start + rng.below(longest) as usize)
            };
            let (place, donor) = (stretch(&source, 8), &seeds[round as usize % seeds.len()]);
            let borrowed = &donor[stretch(donor, 60)];
            source.replace_range(place, if rng.below(3) == 0 { borrowed } else { rng.pick::<&str>(&PIECES) });
        }
        let outcome = std::panic::catch_unwind(|| {
            let statement = Statement::parse(&source).ok()?;
            let reading = statement.read_input().ok()?;
            let description = Description::parse_in(&reading.description, reading.notation).unwrap();
            let mut samples = statement.samples().iter().filter(|_| reading.notation == Notation::Lines);
            assert!(samples.all(|sample| description.validate(&sample.input).is_ok()));
            assert_eq!(unread_in(&reading.description), reading.unread);
            Some(())
        });
        read += u64::from(outcome.unwrap_or_else(|_| panic!("round {round}:\n{source}")).is_some());
    }
    assert!(read > rounds / 2);
}
