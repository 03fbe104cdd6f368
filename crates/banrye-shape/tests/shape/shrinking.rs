use std::collections::BTreeSet;

use banrye_input::{Description, Probe};
use banrye_shape::{Reply, learn, shrink};

use crate::support::{Random, Reader, endings, fails, line, shrunk};

fn array(reader: &mut Reader) -> Option<Vec<i64>> {
    let [n] = reader.ints(1..=100_000)?;
    reader.exactly(n, -1_000_000..=1_000_000)
}

/// Each vertex's neighbours, if the edges make a simple connected graph.
fn connected(reader: &mut Reader, vertices: i64, edges: i64) -> Option<Vec<BTreeSet<i64>>> {
    let mut neighbours = vec![BTreeSet::new(); vertices as usize + 1];
    for _ in 0..edges {
        let [a, b] = reader.ints(1..=vertices)?;
        (a != b && neighbours[a as usize].insert(b) && neighbours[b as usize].insert(a)).then_some(())?;
    }
    let (mut reached, mut stack) = (BTreeSet::from([1]), vec![1]);
    while let Some(vertex) = stack.pop() {
        stack.extend(neighbours[vertex as usize].iter().filter(|&&next| reached.insert(next)));
    }
    (reached.len() as i64 == vertices).then_some(neighbours)
}

fn tree_with_a_fork(reader: &mut Reader) -> Option<bool> {
    let [n] = reader.ints(2..=100_000)?;
    Some(connected(reader, n, n - 1)?.iter().any(|neighbours| neighbours.len() >= 3))
}

#[test]
fn forty_values_end_in_two() {
    let generate = |random: &mut Random| format!("40\n{}", line(&random.ints(40, -1000..=1000)));
    let judge = |reader: &mut Reader| Some(array(reader)?.windows(2).any(|pair| pair[0] > pair[1]));
    assert_eq!(endings(generate, judge), ["2\n0 -1\n"]);
}

#[test]
fn a_tie_stays_a_tie() {
    let generate = |random: &mut Random| {
        let n = random.int(30..=40);
        format!("{n}\n{}", random.ints(n, 500..=900).iter().map(|&value| line(&[value])).collect::<String>())
    };
    let judge = |reader: &mut Reader| {
        let [n] = reader.ints(1..=100)?;
        let values: Option<BTreeSet<_>> = (0..n).map(|_| reader.ints::<1>(7..=1000)).collect();
        Some((values?.len() as i64) < n)
    };
    assert_eq!(endings(generate, judge), ["2\n7\n7\n"]);
}

#[test]
fn lists_that_share_a_count_lose_the_same_positions() {
    let generate = |random: &mut Random| {
        let n = random.int(10..=20);
        let [a, b, c] = [n, n - 1, 2 * n].map(|length| line(&random.ints(length, 1..=99)));
        format!("{n}\n{a}{b}{c}")
    };
    let judge = |reader: &mut Reader| {
        let [n] = reader.ints(2..=100)?;
        let [a, b, c] = [n, n - 1, 2 * n].map(|length| reader.exactly(length, 1..=99));
        b?;
        Some(a?.iter().zip(c?.chunks(2)).any(|(&a, pair)| a >= 90 && pair[1] >= 80))
    };
    for ending in endings(generate, judge) {
        let mut values: Vec<&str> = ending.split_whitespace().collect();
        values.sort_unstable();
        assert_eq!(values, ["1", "1", "1", "1", "1", "2", "80", "90"], "{ending}");
    }
}

#[test]
fn a_grid_loses_rows_and_columns() {
    let generate = |random: &mut Random| {
        let (rows, columns) = (random.int(8..=10), random.int(8..=10));
        let grid: String = (0..rows).map(|_| random.word(columns, "..#") + "\n").collect();
        format!("{columns} {rows}\n{grid}")
    };
    let judge = |reader: &mut Reader| {
        let [columns, rows] = reader.ints(1..=50)?;
        let legal = |row: &&str| row.len() as i64 == columns && row.chars().all(|c| ".#".contains(c));
        let grid: Vec<&str> = (0..rows).map(|_| reader.line().filter(legal)).collect::<Option<_>>()?;
        Some(grid.windows(2).any(|pair| pair[0].bytes().zip(pair[1].bytes()).any(|two| two == (b'#', b'#'))))
    };
    assert_eq!(endings(generate, judge), ["1 2\n#\n#\n"]);
}

#[test]
fn a_square_of_digits_is_not_a_list_of_numbers() {
    let generate = |random: &mut Random| {
        let n = random.int(5..=9);
        format!("{n}\n{}", (0..n).map(|_| random.word(n, "123456789") + "\n").collect::<String>())
    };
    let judge = |reader: &mut Reader| {
        let [n] = reader.ints(1..=50)?;
        let legal = |row: &&str| row.len() as i64 == n && row.chars().all(|c| ('1'..='9').contains(&c));
        let grid: Vec<&str> = (0..n).map(|_| reader.line().filter(legal)).collect::<Option<_>>()?;
        Some(grid.iter().enumerate().any(|(at, row)| row.as_bytes()[at] == b'9'))
    };
    assert_eq!(endings(generate, judge), ["1\n9\n"]);
}

#[test]
fn cases_with_counts_of_their_own_end_in_one() {
    let generate = |random: &mut Random| {
        let cases = random.int(3..=8);
        let case = |_| {
            let (n, m) = (random.int(3..=9), random.int(2..=6));
            let rows: String = (0..m).map(|_| line(&random.ints(2, 1..=n))).collect();
            format!("{n} {m}\n{}{rows}", line(&random.ints(n, 0..=500)))
        };
        format!("{cases}\n{}", (0..cases).map(case).collect::<String>())
    };
    let judge = |reader: &mut Reader| {
        let mut fails = false;
        for _ in 0..reader.ints::<1>(1..=10)?[0] {
            let [n, m] = reader.ints(1..=10)?;
            let values = reader.exactly(n, 0..=500)?;
            for _ in 0..m {
                let [a, b] = reader.ints(1..=n)?.map(|index| values[index as usize - 1]);
                fails |= a > 400 && b < 100;
            }
        }
        Some(fails)
    };
    let endings = endings(generate, judge);
    let smallest = ["1\n2 1\n0 401\n2 1\n", "1\n2 1\n401 0\n1 2\n"];
    assert!(endings.iter().all(|ending| smallest.contains(&&**ending)), "{endings:?}");
}

#[test]
fn a_terminator_stays_last() {
    let generate = |random: &mut Random| {
        let case = |_| {
            let (width, height) = (random.int(2..=7), random.int(2..=7));
            format!(
                "{width} {height}\n{}",
                (0..height).map(|_| line(&random.ints(width, 0..=1))).collect::<String>()
            )
        };
        (0..5).map(case).collect::<String>() + "0 0\n"
    };
    let judge = |reader: &mut Reader| {
        let mut fails = false;
        loop {
            let [width, height] = reader.ints(0..=50)?;
            if width == 0 || height == 0 {
                return (width == height).then_some(fails);
            }
            for _ in 0..height {
                fails |= reader.exactly(width, 0..=1)?.windows(3).any(|three| three == [1, 0, 1]);
            }
        }
    };
    assert_eq!(endings(generate, judge), ["3 1\n1 0 1\n0 0\n"]);
}

#[test]
fn queries_of_several_kinds_keep_their_indices_in_range() {
    let generate = |random: &mut Random| {
        let n = random.int(20..=30);
        let values = line(&random.ints(n, 1..=1000));
        let query = |_| match (random.int(1..=2), random.int(1..=n)) {
            (1, at) => line(&[1, at]),
            (_, from) => line(&[2, from, random.int(from..=n)]),
        };
        format!("{n}\n{values}25\n{}", (0..25).map(query).collect::<String>())
    };
    let judge = |reader: &mut Reader| {
        let n = array(reader)?.len() as i64;
        let (mut marked, mut fails) = (Vec::new(), false);
        for _ in 0..reader.ints::<1>(1..=100)?[0] {
            match reader.list(1..=n.max(2))?[..] {
                [1, at] if at <= n => marked.push(at),
                [2, from, to] if from <= to && to <= n => {
                    fails |= marked.iter().any(|&at| from < at && at < to)
                }
                _ => return None,
            }
        }
        Some(fails)
    };
    assert_eq!(endings(generate, judge), ["3\n0 0 0\n2\n1 2\n2 1 3\n"]);
}

#[test]
fn a_permutation_is_renumbered() {
    let generate = |random: &mut Random| format!("30\n{}", line(&random.permutation(30)));
    let judge = |reader: &mut Reader| {
        let values = array(reader)?;
        let legal = BTreeSet::from_iter(values.iter().copied()).into_iter().eq(1..=values.len() as i64);
        legal.then(|| values.windows(3).any(|three| three[2] < three[0] && three[0] < three[1]))
    };
    assert_eq!(endings(generate, judge), ["3\n2 3 1\n"]);
}

#[test]
fn a_tree_is_contracted() {
    let generate = |random: &mut Random| format!("40\n{}", random.tree(40));
    assert_eq!(endings(generate, tree_with_a_fork), ["4\n1 2\n1 3\n1 4\n"]);
}

#[test]
fn a_list_of_parents_is_contracted() {
    let generate = |random: &mut Random| {
        format!("30\n{}", line(&(1..30).map(|v| random.int(1..=v)).collect::<Vec<_>>()))
    };
    let judge = |reader: &mut Reader| {
        let [n] = reader.ints(2..=100)?;
        let mut depths = vec![0, 0];
        for parent in reader.exactly(n - 1, 1..=n)? {
            depths.push(depths.get(parent as usize)? + 1);
        }
        Some(depths.contains(&3))
    };
    assert_eq!(endings(generate, judge), ["4\n1 2 3\n"]);
}

#[test]
fn a_connected_graph_ends_in_its_smallest_cycle() {
    let generate = |random: &mut Random| {
        let mut edges = random.tree(25);
        while edges.lines().count() < 27 {
            let (a, b) = (random.int(1..=12), random.int(13..=25));
            if edges.split_inclusive('\n').all(|edge| edge != line(&[a, b]) && edge != line(&[b, a])) {
                edges += &line(&[a, b]);
            }
        }
        format!("25 27\n{edges}")
    };
    let judge = |reader: &mut Reader| {
        let [n, m] = reader.ints(1..=100)?;
        connected(reader, n, m).map(|_| m >= n)
    };
    assert_eq!(endings(generate, judge), ["3 3\n1 2\n1 3\n2 3\n"]);
}

#[test]
fn words_lose_letters_and_turn_plain() {
    let generate =
        |random: &mut Random| format!("{}\n{}\n", random.word(40, "defghijk"), random.word(9, "defghijk"));
    let judge = |reader: &mut Reader| {
        let legal = |word: &&str| !word.is_empty() && word.bytes().all(|byte| byte.is_ascii_lowercase());
        let (text, pattern) = (reader.line().filter(legal)?, reader.line().filter(legal)?);
        Some(pattern.get(..2).is_some_and(|start| start[..1] != start[1..] && text.contains(start)))
    };
    assert_eq!(endings(generate, judge), ["ab\nab\n"]);
}

#[test]
fn words_that_must_match_lose_their_letters_together() {
    let judge = |reader: &mut Reader| {
        (reader.line().filter(|word| !word.is_empty())? == reader.line()?).then_some(true)
    };
    assert_eq!(shrunk("anagram\nanagram\n", &[], judge), "a\na\n");
}

#[test]
fn a_format_that_no_shape_explains_still_shrinks() {
    // Row i holds i values.
    let generate = |random: &mut Random| {
        format!("9\n{}", (1..=9).map(|i| line(&random.ints(i, 0..=99))).collect::<String>())
    };
    let judge = |reader: &mut Reader| {
        let [n] = reader.ints(1..=20)?;
        let rows: Vec<Vec<i64>> = (1..=n).map(|i| reader.exactly(i, 0..=99)).collect::<Option<_>>()?;
        Some(rows.get(1)?[1] > 10)
    };
    assert_eq!(endings(generate, judge), ["2\n0\n0 11\n"]);
}

#[test]
fn twenty_thousand_values_take_few_runs_with_no_description() {
    let mut values = Random::new(1).ints(20_000, 0..=1000);
    (values[3_141], values[19_265]) = (5000, -5000);
    let judge = |reader: &mut Reader| {
        let values = array(reader)?;
        Some(values.iter().skip_while(|&&value| value < 2000).any(|&value| value < -2000))
    };
    let mut runs = 0;
    let smallest = shrink(&format!("20000\n{}", line(&values)), &mut |candidate| {
        let verdict = fails(judge, candidate);
        runs += usize::from(verdict.is_some());
        if verdict == Some(true) { Probe::Fails } else { Probe::Passes }
    });
    assert_eq!(smallest, "2\n2000 -2001\n");
    assert!(runs < 1_000, "{runs} runs");
}

#[test]
fn a_case_of_several_lines_is_deleted_with_no_description() {
    let judge = |reader: &mut Reader| {
        let mut fails = false;
        for _ in 0..reader.ints::<1>(1..=9)?[0] {
            reader.line().filter(|blank| blank.is_empty())?;
            fails |= array(reader)?.contains(&7);
        }
        Some(fails)
    };
    let mut oracle = |text: &str| if fails(judge, text) == Some(true) { Probe::Fails } else { Probe::Passes };
    assert_eq!(shrink("3\n\n1\n4\n\n2\n5 7\n\n1\n6\n", &mut oracle), "1\n\n1\n7\n");
}

#[test]
fn being_stopped_gives_the_best_so_far() {
    let (mut runs, mut last_failing) = (0, String::new());
    let smallest = shrink("8\n11 12 13 14 15 16 17 18\n", &mut |candidate| {
        runs += 1;
        match runs {
            2 => {
                last_failing = candidate.to_owned();
                Probe::Fails
            }
            1 | 3 => Probe::Passes,
            _ => Probe::Stop,
        }
    });
    assert_eq!((smallest, runs), (last_failing, 4));
}

#[test]
fn any_text_and_any_answers_end_without_a_panic() {
    let pieces = [
        "0",
        "1",
        "2",
        "3",
        "-1",
        "4611686018427387903",
        "ab",
        "반례",
        "#.",
        "1.5",
        " ",
        " ",
        " ",
        "\n",
        "\n",
    ];
    for seed in 0..300 {
        let mut random = Random::new(seed);
        let mut text = || -> String {
            let length = random.int(0..=30);
            random
                .ints(length, 0..=14)
                .into_iter()
                .flat_map(|at| [pieces[at as usize], if at < 10 { " " } else { "" }])
                .collect()
        };
        let (failing, example) = (text(), text());
        let mut accepted = failing.clone();
        let smallest = shrink(&failing, &mut |candidate| match random.int(0..=11) {
            0 => {
                accepted = candidate.to_owned();
                Probe::Fails
            }
            _ => Probe::Passes,
        });
        assert_eq!(smallest, accepted);
        banrye_shape::draft(&[&failing, &example]);
        let mut ask =
            |_: &str| if random.int(0..=2) == 0 { Reply::Legal } else { Reply::Refused(String::new()) };
        if let Some(learned) = (seed < 60).then(|| learn(&[&failing, &example], 100, &mut ask)).flatten() {
            let description = Description::parse(&learned.description).unwrap();
            assert!(description.validate(&example).is_ok(), "{example}\n{}", learned.description);
        }
    }
}
