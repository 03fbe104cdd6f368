//! What is remembered of a file between checks.

use serde_json::json;

use crate::command::finish;
use crate::desk::{Desk, assert_says, codes, installed};

const RIGHT: &str = "print(int(input()) * 2)";
const WRONG: &str = "n = int(input())\nprint(n * 2 if n < 7 else 0)";
const FLAGS: [&str; 5] = ["mine.py", "-r", "right.py", "-i", "N in 1..9"];

fn desk() -> Option<Desk> {
    installed(&["python3"]).then(|| Desk::with(&[("mine.py", WRONG), ("right.py", RIGHT)]))
}

#[test]
fn a_bare_check_repeats_the_last_from_any_folder_and_says_so() {
    let Some(desk) = desk() else { return };
    desk.write("rules.banrye", "N in 1..9").write("below/empty.txt", "");
    assert!(codes(&desk.quick_check(&["mine.py", "-r", "right.py", "-i", "rules.banrye"])).is_empty());
    let again = desk.quick_check(&["mine.py"]);
    assert_eq!((&again["input"], codes(&again)), (&json!("7\n"), vec!["remembered"]));
    assert_says(&again, "warnings", "--reference right.py --input rules.banrye");
    assert_eq!(desk.names(""), ["below", "mine.fail.in", "mine.py", "right.py", "rules.banrye"]);

    let below = finish(desk.command(&["check", "../mine.py"]).current_dir(desk.path("below")), "");
    assert!(below.code == 1 && below.stdout.contains("Remembered"), "{below:?}");
    assert!(desk.error(&["check", "mine.py", "--forget"]).contains("cannot tell which problem"));
    assert!(desk.error(&["check", "mine.py"]).contains("cannot tell which problem"));
}

#[test]
fn a_flag_replaces_its_part_and_a_named_problem_takes_nothing() {
    let Some(desk) = desk() else { return };
    desk.quick_check(&FLAGS);
    let narrowed = desk.quick_check(&["mine.py", "-i", "N in 1..6"]);
    assert_eq!(
        (&narrowed["verdict"], &narrowed["reference"]["file"]),
        (&json!("passed"), &json!("right.py"))
    );
    desk.write("other.py", "print(2)");
    assert_eq!(desk.quick_check(&["mine.py", "-r", "other.py"])["input"], "2\n");
    // A mistyped flag is not remembered in place of one that worked.
    desk.error(&["check", "mine.py", "-r", "missing.py"]);
    assert_eq!(desk.quick_check(&["mine.py"])["reference"]["file"], "other.py");

    let dice = desk.quick_check(&["mine.py", "--problem", "dice"]);
    assert!(dice["reference"]["file"].is_null() && !codes(&dice).contains(&"remembered"), "{dice}");
    assert_eq!(desk.quick_check(&["mine.py"])["problem"], "boj/1041");
}

#[test]
fn a_lone_flag_joins_the_others_and_a_name_does_not_displace_them() {
    let Some(desk) = desk() else { return };
    desk.write("1041.py", "print(int(input()) * 2 + 1e-9)").write("valid.py", "");
    assert_eq!(desk.quick_check(&[&["1041.py"], &FLAGS[1..]].concat())["verdict"], "wrong-answer");
    for flags in [
        &["--tolerance", "1e-6"][..],
        &["--ignore-case"],
        &["--validator", "valid.py"],
        &["-r", "right.py"],
        &[],
    ] {
        let report = desk.quick_check(&[&["1041.py"], flags].concat());
        assert!(report["verdict"] == "passed" && report["sizes"][0]["run"] == 9, "{flags:?}: {report}");
    }
}

#[test]
fn a_statement_that_is_put_beside_the_file_wins() {
    let Some(desk) = desk() else { return };
    desk.quick_check(&FLAGS);
    desk.write("statement.md", "## Constraints\n\n- $1 \\le N \\le 3$\n\n## Input\n\n```\n$N$\n```\n");
    assert_eq!(desk.quick_check(&["mine.py"])["verdict"], "passed");
    desk.quick_check(&FLAGS);
    assert_eq!(desk.quick_check(&["mine.py"])["input"], "7\n");
}

#[test]
fn a_problem_folder_wins() {
    let Some(desk) = desk() else { return };
    desk.quick_check(&FLAGS);
    desk.write("banrye.toml", "format = 1").write("input.banrye", "N in 1..3");
    let with_rules = desk.quick_check(&["mine.py"]);
    assert_eq!(
        (&with_rules["verdict"], &with_rules["reference"]["file"]),
        (&json!("passed"), &json!("right.py"))
    );
    desk.write("reference.py", RIGHT);
    assert!(!codes(&desk.quick_check(&["mine.py"])).contains(&"remembered"));
}

#[test]
fn a_piped_statement_is_kept() {
    let Some(desk) = desk() else { return };
    let statement = "## Constraints\n\n- $1 \\le N \\le 9$\n\n## Input\n\n```\n$N$\n```\n";
    assert_eq!(
        finish(&mut desk.command(&["check", "mine.py", "-r", "right.py", "-s", "-"]), statement).code,
        1
    );
    std::fs::remove_file(desk.path("mine.fail.in")).unwrap();
    assert_eq!(desk.quick_check(&["mine.py"])["input"], "7\n");
}

#[test]
fn a_bare_check_retries_a_failure_that_no_rule_vouches_for() {
    let Some(desk) = desk() else { return };
    desk.write("gen.py", "print(8)").quick_check(&["mine.py", "-r", "right.py", "-g", "gen.py"]);
    desk.write("mine.fail.in", "70\n").write("mine.py", WRONG.replace('7', "9"));
    assert_eq!(desk.quick_check(&["mine.py"])["saved"], "mine.fail.in");
}

#[test]
fn only_a_bug_that_was_mended_can_come_back() {
    let Some(desk) = desk() else { return };
    let came_back =
        |source: &str| codes(&desk.write("mine.py", source).quick_check(&FLAGS)).contains(&"came-back");
    let (also_wrong, wrong_elsewhere) = (WRONG.replace("0)", "1)"), WRONG.replace("< 7", "!= 8"));
    let history = [WRONG, &also_wrong, RIGHT, WRONG, WRONG, &wrong_elsewhere, WRONG];
    assert_eq!(history.map(came_back), [false, false, false, true, false, false, true]);
}

#[test]
fn a_damaged_record_is_passed_over() {
    let Some(desk) = desk() else { return };
    desk.quick_check(&FLAGS);
    let record =
        std::fs::read_dir(desk.path("../data/banrye/solutions")).unwrap().next().unwrap().unwrap().path();
    let whole = std::fs::read(&record).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..12 {
        let mut damaged = whole.clone();
        damaged.drain(rng.usize(..whole.len() / 2)..rng.usize(whole.len() / 2..whole.len()));
        std::fs::write(&record, damaged).unwrap();
        assert_eq!(desk.quick_check(&FLAGS)["input"], "7\n");
    }
}
