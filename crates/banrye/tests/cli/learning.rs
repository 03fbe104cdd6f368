//! Problems that have a validator and a generator of tiny cases, but no description.

use crate::desk::{Desk, assert_says, codes, installed};

const GENERATOR: &str = "import random, sys
random.seed(sys.argv[1])
n = random.randint(1, 6)
print(n)
print(*random.sample(range(1, 30), n))
";
/// It says only yes and no, and wants up to 3,000 different values.
const VALIDATOR: &str = r#"#include <cstdio>
static bool seen[1000001];
int main() {
    long long count, value;
    if (std::scanf("%lld", &count) != 1 || count < 1 || count > 3000) return 1;
    for (int place = 1; place <= count; place++) {
        if (std::scanf("%lld", &value) != 1 || value < 1 || value > 1000000 || seen[value]) return 1;
        seen[value] = true;
    }
    return std::getchar() != '\n' || std::getchar() != EOF;
}
"#;
const TOTAL: &str = "input()\nprint(sum(map(int, input().split())))\n";
const FIRST_20: &str = "input()\nprint(sum(map(int, input().split()[:20])))\n";

fn desk() -> Option<Desk> {
    installed(&["python3", "c++"]).then(|| {
        Desk::with(&[
            ("total/metadata.yaml", "title: Total\n"),
            ("total/sample_1.in", "3\n5 1 9\n"),
            ("total/sample_1.out", "15\n"),
            ("total/generator.py", GENERATOR),
            ("total/validator.cpp", VALIDATOR),
            ("total/correct.py", TOTAL),
            ("mine.py", FIRST_20),
        ])
    })
}

const CHECK: [&str; 5] = ["mine.py", "--problem", "total", "--cases", "600"];

#[test]
fn the_bounds_are_learned_shown_and_reached() {
    let Some(desk) = desk() else { return };
    let learned = desk.output(&["describe", "--problem", "total"]);
    assert_eq!(learned, "N in 1..3000\nA[N] in 1..10^6 where A is distinct\n");
    let largest = desk.output(&["gen", "--problem", "total", "--largest", "--seed", "1"]);
    assert!(largest.starts_with("3000\n") && largest.contains("99999"), "{}", &largest[..40]);

    let promise = "It is guaranteed that the total is a square.";
    desk.write(
        "README.md",
        format!("https://www.acmicpc.net/problem/1\n\n## Input\n\nSome values. {promise}\n"),
    );
    let (code, report) = desk.check(&CHECK);
    assert_says(&report, "warnings", promise);
    assert!(code == 1 && codes(&report).contains(&"learned-input"), "{report}");
    assert!(report["input"].as_str().unwrap().starts_with("21\n"), "{report}");
}

#[test]
fn an_input_that_any_reference_breaks_on_accuses_nobody() {
    let Some(desk) = desk() else { return };
    let fragile = "assert int(input()) <= 15\nprint(sum(map(int, input().split())))\n";
    for name in ["total/correct_other.py", "total/correct.py"] {
        let (code, report) = desk.write(name, fragile).check(&CHECK);
        assert_eq!((code, &report["verdict"]), (0, &"passed".into()), "{report}");
        assert_says(&report, "warnings", "skipped");
    }
}

#[test]
fn a_sure_failure_is_not_lost_by_shrinking_it_into_a_doubtful_one() {
    let Some(desk) = desk() else { return };
    desk.write("total/correct_other.py", "assert int(input()) > 1\nprint(sum(map(int, input().split())))\n");
    let (code, report) = desk.write("mine.py", "print(0)\n").check(&CHECK);
    assert_eq!((code, &report["input"]), (1, &"2\n1 2\n".into()), "{report}");
}

#[test]
fn a_pass_says_so_where_no_large_input_could_be_made() {
    let Some(desk) = desk() else { return };
    // Each value is a multiple of its place, which is no promise that banrye knows.
    desk.write("total/validator.cpp", VALIDATOR.replace("|| seen[value]", "|| value % place"))
        .write(
            "total/generator.py",
            GENERATOR.replace("random.sample(range(1, 30), n)", "(7 * k for k in range(1, n + 1))"),
        )
        .write("total/sample_1.in", "3\n2 4 9\n");
    let (code, report) = desk.check(&["mine.py", "--problem", "total", "--cases", "100"]);
    assert_eq!(code, 0, "{report}");
    assert_says(&report, "warnings", "speed and overflow were not tested");
}

#[test]
fn nothing_is_learned_without_a_validator() {
    let Some(desk) = desk() else { return };
    std::fs::remove_file(desk.path("total/validator.cpp")).unwrap();
    assert!(desk.error(&["describe", "--problem", "total"]).contains("no validator to learn one from"));
}
