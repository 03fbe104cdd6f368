//! `check` as a user meets it: finding the problem, the reports, the exit codes.

use serde_json::{Value, json};

use crate::desk::{Desk, installed};

const WRONG: &str = "dice/sorts_all_six.rs";
const ARRAY: &str = "N in 1..10^5; A[N] in -1000..1000";
const SUM: &str = "input()\nprint(sum(map(int, input().split())))\n";

#[test]
fn the_problem_is_told_from_the_path_and_the_failure_is_tried_first_next_time() {
    let (desk, file) = (Desk::new(), "백준/Gold/1041.\u{2005}주사위/풀이 1.rs");
    let first = desk.copy(WRONG, file).run(&["check", file]);
    assert_eq!((first.code, first.stderr.as_str()), (1, ""));
    assert!(first.stdout.starts_with("Dice (BOJ 1041, from the file's path) · Rust"), "{}", first.stdout);
    assert_eq!(desk.read(&file.replace(".rs", ".fail.in")), "2\n1 1 2 2 1 1\n");
    let (_, again) = desk.check(&[file, "--jobs", "1"]);
    assert_eq!(
        [&again["cases"], &again["expected"], &again["actual"]],
        [&json!(1), &json!("24\n"), &json!("20\n")]
    );
}

#[test]
fn several_files_give_a_table_a_line_of_json_each_and_the_highest_exit_code() {
    let desk = Desk::new();
    desk.copy(WRONG, "wrong.rs")
        .copy("dice/right.rs", "right.rs")
        .write("broken.rs", "fn main() {\n    oops\n}\n");
    let check = |more: &[&str]| {
        desk.run(
            &[&["check", "-p", "boj/1041", "--cases", "900", "right.rs", "wrong.rs", "broken.rs"], more]
                .concat(),
        )
    };
    let text = check(&[]);
    assert_eq!(text.code, 1);
    assert!(text.stdout.contains("broken.rs:2:5"), "{}", text.stdout);
    let table = "✓ right.rs   Dice     passed         900 cases\n✗ wrong.rs   Dice     wrong answer   2/1 1 2 2 1 1\n✗ broken.rs  Dice     compile error\n\n1 of 3 passed.\n";
    assert!(text.stdout.ends_with(table), "{}", text.stdout);

    let json = check(&["absent.rs", "--json", "--lang", "ko"]);
    let reports: Vec<Value> = json.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!(
        reports.iter().map(|report| report["verdict"].as_str().unwrap()).collect::<Vec<_>>(),
        ["passed", "wrong-answer", "compile-error", "error"]
    );
    assert_eq!(json.code, 2);
    assert!(
        json.stdout.is_ascii() || !json.stdout.contains(|c| ('가'..='힣').contains(&c)),
        "{}",
        json.stdout
    );
    for key in ["input", "expected", "actual", "cases", "runs", "exhaustive", "seed", "seconds", "message"] {
        assert!(reports.iter().all(|report| report.get(key).is_some()), "{key}");
    }
}

#[test]
fn a_folder_of_solutions_is_judged_where_the_problem_can_be_told() {
    let desk = Desk::new();
    desk.copy(WRONG, "all/boj/1041.rs").copy("dice/right.rs", "all/notes/scratch.rs");
    let finished = desk.run(&["check", "all"]);
    assert_eq!(finished.code, 1);
    assert!(
        finished.stdout.ends_with(
            "0 of 1 passed. Skipped 1 file whose problem could not be told, such as all/notes/scratch.rs.\n"
        ),
        "{finished:?}"
    );
    assert_eq!(desk.run(&["check", "all/notes"]).code, 2);
}

#[test]
fn what_keeps_us_from_the_job_is_exit_2_with_its_remedy() {
    let desk = Desk::new();
    desk.copy(WRONG, "mine.rs")
        .write("mine.java", "class Main {}")
        .write("bad/banrye.toml", "format = 1\ntime-limit = \"soon\"\n")
        .write("new/banrye.toml", "format = 9\nnovel = 1\n");
    for (arguments, remedy) in [
        (&["mine.rs"][..], "--problem dice"),
        (&["mine.rs", "-p", "dize"], "`banrye list`"),
        (&["mine.rs", "-p", "bad"], "bad/banrye.toml, line 2: `soon` is not a time"),
        (&["mine.rs", "-p", "new"], "update banrye"),
        (&["mine.rs", "-p", "dice", "--exhaustive"], "too many for --exhaustive"),
        (&["mine.rs", "-p", "dice", "--time", "fast"], "such as 2s"),
        (&["mine.rs", "-r", "mine.rs", "--forget"], "--input or --generator"),
        (&["mine.rs", "-i", "N in 1..M"], "N in 1..M"),
        (&["mine.rs", "-i", "absent.banrye"], "cannot read absent.banrye"),
        (&["mine.rs", "-i", "N in 1..9", "-r", "absent.rs"], "absent.rs"),
    ] {
        let finished = desk.run(&[&["check"], arguments].concat());
        assert!(
            finished.code == 2 && finished.stdout.is_empty() && finished.stderr.contains(remedy),
            "{arguments:?}: {finished:?}"
        );
    }
    let missing = crate::command::finish(
        desk.command(&["check", "mine.java", "-p", "dice"]).env("PATH", "/nowhere").env_remove("JAVA_HOME"),
        "",
    );
    assert!(missing.code == 2 && missing.stderr.to_lowercase().contains("jdk"), "{missing:?}");
}

#[test]
fn korean_follows_the_locale_or_the_flag_and_lines_up() {
    let desk = Desk::new();
    desk.copy(WRONG, "dice.rs");
    let by_locale = crate::command::finish(
        desk.command(&["check", "dice.rs", "-p", "dice"]).env("LANG", "ko_KR.UTF-8"),
        "",
    );
    assert!(
        by_locale.stdout.contains("✗ 틀렸습니다")
            && by_locale
                .stdout
                .contains("  반례       2\n             1 1 2 2 1 1\n  정답       24\n  내 출력    20\n"),
        "{by_locale:?}"
    );
    let help = desk.run(&["check", "--help", "--lang=ko"]).stdout;
    assert!(
        help.contains("사용법:")
            && !["Usage", "Options", "Print help", "default"].iter().any(|word| help.contains(word)),
        "{help}"
    );
    assert!(desk.run(&["--lang", "ko", "check", "--tme"]).stderr.contains("비슷한 것: --time"));
}

#[test]
fn a_programs_output_stays_text_on_a_terminal_and_in_markdown() {
    let desk = Desk::new();
    desk.write("a_b.rs", r#"fn main() { println!("\x1b[2J\n```\n<b>") }"#);
    let coloured = crate::command::finish(
        desk.command(&["check", "a_b.rs", "-p", "dice"]).env("CLICOLOR_FORCE", "1"),
        "",
    )
    .stdout;
    assert!(
        coloured.contains("\x1b[1m") && coloured.contains("\\x1b[2J") && !coloured.contains("\x1b[2J"),
        "{coloured}"
    );
    assert!(coloured.contains("never read its input"), "{coloured}");
    let markdown = desk.run(&["check", "a_b.rs", "-p", "dice", "--format", "markdown"]).stdout;
    assert!(
        markdown.starts_with("### a\\_b.rs") && markdown.contains("````text\n\\x1b[2J\n```\n<b>\n````\n"),
        "{markdown}"
    );
}

#[test]
fn a_crash_shows_its_exception_and_line() {
    if installed(&["python3"]) {
        let desk = Desk::new();
        let finished = desk
            .write("mine.py", "input()\na = input().split()\nprint(a[2])\n")
            .run(&["check", "mine.py", "-i", ARRAY]);
        assert!(
            finished.code == 1
                && finished.stdout.contains("IndexError")
                && finished.stdout.contains("mine.py:3"),
            "{finished:?}"
        );
    }
}

#[test]
fn a_given_input_of_a_hundred_thousand_values_is_shrunk() {
    if installed(&["python3"]) {
        let desk = Desk::new();
        let values: Vec<String> =
            (0..100_000).map(|at| if at == 77_777 { 777 } else { at % 500 }.to_string()).collect();
        desk.write("big.in", format!("100000\r\n{}\r\n", values.join(" "))).write("brute.py", SUM);
        desk.write("mine.py", "input()\nprint(sum(v for v in map(int, input().split()) if v != 777))\n");
        let (code, report) = desk.check(&[
            "mine.py",
            "-r",
            "brute.py",
            "-i",
            ARRAY,
            "--from",
            "big.in",
            "--shrink-time",
            "5m",
        ]);
        assert_eq!(
            (code, &report["input"], &report["shrunk_from"]["values"]),
            (1, &json!("1\n777\n"), &json!(100_001))
        );
    }
}

#[test]
fn outputs_are_judged_as_the_user_chooses() {
    if installed(&["python3"]) {
        let desk = Desk::new();
        desk.write("right.py", "n = int(input())\nprint(n, n / 3)\n")
            .write("spaced.py", "n = int(input())\nprint(n, n / 3, sep='\\n')\n");
        desk.write("rounded.py", "n = int(input())\nprint(n, f'{n / 3:.4f}')\n");
        desk.write("first.py", "import sys\nsys.exit(open(sys.argv[1]).read().split()[0] != open(sys.argv[2]).read().split()[0])\n");
        let check = |file, flags: &[&str]| {
            desk.check(&[&[file, "-r", "right.py", "-i", "N in 1..9"], flags].concat())
        };
        for (file, flags, code) in [
            ("spaced.py", &[][..], 0),
            ("spaced.py", &["--exact"], 1),
            ("rounded.py", &[], 1),
            ("rounded.py", &["--tolerance", "1e-3"], 0),
            ("rounded.py", &["--tolerance", "1e-6"], 1),
            ("rounded.py", &["--checker", "first.py"], 0),
        ] {
            assert_eq!(check(file, flags).0, code, "{file} {flags:?}");
        }
        assert!(check("spaced.py", &[]).1["warnings"].to_string().contains("Only the spacing differs"));
        assert!(check("right.py", &[]).1["warnings"].to_string().contains("identical to the reference"));
    }
}

#[test]
fn a_problem_folder_brings_its_own_programs_and_needs_no_flags() {
    if installed(&["python3"]) {
        let desk = Desk::new();
        desk.write("banrye.toml", "\u{feff}format = 1\r\ntitle = \"Sum\"\r\n")
            .write("reference.py", SUM)
            .write("samples/1.in", "2\n1 2")
            .write("samples/1.out", "3");
        desk.write("generator.py", "import random, sys\nrandom.seed(sys.argv[1])\nprint(40)\nprint(*(random.randint(1, 99) for _ in range(40)))\n");
        desk.write(
            "validator.py",
            "n = int(input())\na = list(map(int, input().split()))\nassert len(a) == n > 0 and min(a) > 0\n",
        );
        let (code, report) = desk
            .write("week1/mine.py", "input()\nprint(sum(set(map(int, input().split()))))\n")
            .check(&["week1/mine.py"]);
        assert_eq!(
            (code, &report["problem"], &report["input"]),
            (1, &json!("Sum"), &json!("2\n1 1\n")),
            "{report}"
        );
    }
}

#[test]
fn settings_add_a_language_for_the_folders_below_them() {
    let desk = Desk::new();
    desk.write(
        "banrye.toml",
        "format = 1\n[languages.shell]\nextensions = [\"sh\"]\nrun = [\"sh\", \"{source}\"]\n",
    );
    let (code, report) = desk.write("deep/er/mine.sh", "echo 36\n").check(&["deep/er/mine.sh", "-p", "dice"]);
    assert_eq!(
        (code, &report["input"], &report["actual"]),
        (1, &json!("1\n1 1 1 1 1 1\n"), &json!("36\n")),
        "{report}"
    );
}

#[test]
fn without_rules_only_this_problems_saved_failures_are_tried() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[
        ("right.py", "print(input())"),
        ("mine.py", "print(min(7, int(input())))"),
        ("gen.py", "print(9)"),
        ("mine.fail.in", "an input of another problem\n"),
    ]);
    let report = || desk.run(&["check", "mine.py", "-r", "right.py", "-g", "gen.py", "--cases", "5"]).stdout;
    assert!(report().contains("✗ wrong answer\n"));
    assert!(report().contains("✗ wrong answer on mine.fail.2.in"));
    desk.write("right.py", "print(input())  # edited");
    assert!(report().contains("✗ wrong answer on mine.fail.2.in"));
    desk.write("gen.py", "print(7)");
    let passed = report();
    assert!(passed.contains("✓ passed") && passed.contains("mine.fail.2.in was not tried"), "{passed}");
}

#[test]
fn a_memory_limit_that_no_program_could_keep_is_raised() {
    let desk = Desk::new();
    let report =
        desk.copy("dice/right.rs", "mine.rs").quick_check(&["mine.rs", "-p", "dice", "--memory-limit", "1M"]);
    assert_eq!(report["verdict"], "passed", "{report}");
    assert!(report["warnings"].to_string().contains("taken as 8 MB"), "{report}");
}

#[test]
fn the_judging_of_tests_beside_a_solution_holds_under_a_reference_and_a_description() {
    if !installed(&["python3"]) {
        return;
    }
    let cph = r#"{"name": "Third", "url": "", "tests": [{"input": "3", "output": "1.0"}]}"#;
    let (oj, cph) = ([("test/1.in", "3"), ("test/1.out", "1.0")], [(".cph/.mine.py_0a.prob", cph)]);
    for (tests, setting) in
        [(&oj[..], "tolerance = 1e-4"), (&oj, "checker = 'any.py'"), (&cph, "tolerance = 1e-4")]
    {
        let desk = Desk::with(tests);
        desk.write("mine.py", "print(f'{int(input()) / 3:.6f}')")
            .write("brute.py", "print(int(input()) / 3)");
        let verdict =
            || desk.quick_check(&["mine.py", "-r", "brute.py", "-i", "n in 3..5"])["verdict"].clone();
        desk.write("any.py", "").write("banrye.toml", setting);
        assert_eq!(verdict(), "passed", "{tests:?} {setting}");
        desk.write("banrye.toml", "");
        assert_eq!(verdict(), "wrong-answer");
    }
}

#[test]
fn a_problem_folder_without_a_title_goes_by_its_name() {
    let desk = Desk::with(&[("banrye.toml", ""), ("samples/1.in", "1\n1 1 1 1 1 1"), ("samples/1.out", "5")]);
    assert_eq!(desk.copy("dice/right.rs", "mine.rs").quick_check(&["mine.rs"])["problem"], "work");
}

#[test]
fn a_program_that_uses_its_files_only_where_it_finds_them_runs_as_on_a_judge() {
    if !installed(&["gcc"]) {
        return;
    }
    let program = |guard: &str| {
        format!(
            r#"#include <stdio.h>
            int main(void) {{
                FILE *found = fopen("input.txt", "r");
                if ({guard}) {{ freopen("input.txt", "r", stdin); freopen("output.txt", "w", stdout); }}
                int n = 0;
                scanf("%d", &n);
                printf("%d", n);
            }}"#
        )
    };
    let desk = Desk::new();
    desk.write("guarded.c", program("found != NULL"))
        .write("always.c", program("1"))
        .write("plain.c", program("0"));
    let verdict = |solution, reference| {
        desk.quick_check(&[solution, "-r", reference, "-i", "n in 1..9"])["verdict"].clone()
    };
    assert_eq!([verdict("guarded.c", "plain.c"), verdict("plain.c", "guarded.c")], ["passed"; 2]);
    assert_eq!([verdict("always.c", "plain.c"), verdict("plain.c", "always.c")], ["wrong-answer", "error"]);
}

#[test]
fn a_crash_that_containment_may_have_caused_names_the_flag() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[("mine.py", "raise PermissionError(1, 'Operation not permitted')")]);
    let warnings = |flags: &[&str]| {
        desk.quick_check(&[&["mine.py", "-p", "dice"], flags].concat())["warnings"].to_string()
    };
    assert!(warnings(&[]).contains("check with --no-containment"));
    assert!(!warnings(&["--no-containment"]).contains("denied"));
}
