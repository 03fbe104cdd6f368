//! From the counterexample to the bug: what the report shows around it, the growth, and the hint.

use serde_json::{Value, json};

use crate::desk::{Desk, assert_says, codes, installed};

const LIST: &str = "N in 1..8; A[N] in 1..9";
const READS: &str = "n = int(input())\na = list(map(int, input().split()))\n";
/// A busy machine must not run the hint out of time.
const HINT: [&str; 4] = ["--hint-time", "10m", "--cases", "200"];

fn desk(mine: &str, right: &str) -> Option<Desk> {
    let [mine, right] = [mine, right].map(|rest| format!("{READS}{rest}\n"));
    installed(&["python3"]).then(|| Desk::with(&[("mine.py", &mine), ("right.py", &right)]))
}

fn check(desk: &Desk, input: &str, flags: &[&str]) -> Value {
    desk.check(&[&["mine.py", "-r", "right.py", "-i", input], flags].concat()).1
}

fn shown(desk: &Desk, flags: &[&str]) -> String {
    desk.run(&[&["check", "mine.py"], flags].concat()).stdout
}

#[test]
fn the_nearest_pass_is_one_edit_away_and_marked() {
    let Some(desk) = desk("print(min(max(a), 5))", "print(max(a))") else { return };
    let report = check(&desk, LIST, &[]);
    assert_eq!((&report["input"], &report["passes_on"]), (&json!("1\n6\n"), &json!("1\n5\n")));
    assert_eq!(
        (&report["suspects"], &report["growth"], &report["stderr"]),
        (&json!([]), &Value::Null, &json!(""))
    );
    let text = shown(&desk, &[]);
    assert!(text.contains(" 5\n               ^\n") && text.contains("5 in place of 6"), "{text}");

    desk.write("mine.py", format!("{READS}print(max(a) + (n == 3))"));
    assert_eq!(check(&desk, LIST, &[])["passes_on"], "2\n1 1\n");
    desk.write("mine.py", "print(0)");
    assert_eq!(check(&desk, LIST, &[])["passes_on"], Value::Null);
}

#[test]
fn without_rules_no_neighbour_is_made_up() {
    let Some(desk) = desk("print(min(max(a), 5))", "print(max(a))") else { return };
    let report =
        desk.write("gen.py", "print('1\\n6')").quick_check(&["mine.py", "-r", "right.py", "-g", "gen.py"]);
    assert_eq!((&report["input"], &report["passes_on"]), (&json!("1\n6\n"), &Value::Null));
}

#[test]
fn a_report_names_what_it_cuts_and_full_cuts_nothing() {
    let mine = "import sys\nfor i in range(9999): print('debug', i, file=sys.stderr)\nprint(1 // 0)";
    let Some(desk) = desk(mine, "print(0)") else { return };
    let report = check(&desk, LIST, &[]);
    assert!(report["stderr"].as_str().unwrap().contains("debug 5000\n"));
    let (cut, full) = (shown(&desk, &[]), shown(&desk, &["--full"]));
    assert!(
        cut.contains("debug 0\n") && cut.contains("Cut short above: the stack trace, stderr. --full"),
        "{cut}"
    );
    assert!(full.contains("debug 5000\n") && full.contains("Traceback") && !full.contains("Cut short"));
}

#[test]
fn spaces_are_drawn_where_they_are_the_fault() {
    let Some(desk) = desk("print(n, a[0], '')", "print(n, a[0])") else { return };
    let text = shown(&desk, &["-r", "right.py", "-i", LIST, "--exact"]);
    assert!(text.contains(" 1·1\n") && text.contains(" 1·1·\n"), "{text}");
}

#[test]
fn of_several_cases_the_failing_one_is_marked() {
    let each = |lines: &str| format!("for _ in range(int(input())):\n    n = int(input())\n    {lines}\n");
    let Some(desk) = desk("", "") else { return };
    // The answers are of uneven length, so only running the first cases alone can tell where the fault begins.
    desk.write("right.py", each("print('1\\n' * n)")).write("in.txt", "4\n3\n1\n7\n2\n");
    for wrong in ["print('1\\n' * min(n, 6))", "print('1\\n' * (n * (7 - n) // (7 - n)))"] {
        desk.write("mine.py", each(wrong));
        let flags = ["run", "mine.py", "in.txt", "-r", "right.py", "-i", "T in 1..9; T times: N in 1..9"];
        let text = desk.run(&flags).stdout;
        assert!(text.contains(" 7  ← case 3 of 4 fails\n"), "{text}");
    }
    // A line too many shifts all later answers, and the outputs first differ at their ends.
    desk.write("right.py", each("print(1)")).write("mine.py", each("print('1\\n' * (1 + (n == 3)), end='')"));
    assert!(desk.run(&["run", "mine.py", "in.txt"]).stdout.contains(" 3  ← case 1 of 4 fails\n"));
}

#[test]
fn a_slow_program_gets_its_growth_and_the_line_that_hides_the_loop() {
    let mine = "seen = []\nfor x in a:\n    y = x + 1\n    if y not in seen:\n        seen.append(y)\nprint(len(seen))";
    let Some(desk) = desk(mine, "print(len(set(a)))") else { return };
    let flags = ["--time-limit", "300ms", "--cases", "200", "--growth", "--hint"];
    let report = check(&desk, "N in 10^3..10^5; A[N] in 1..10^9", &flags);
    assert_eq!((&report["verdict"], &report["hottest_line"]), (&json!("time-limit"), &json!(6)), "{report}");
    assert_eq!(report["suspects"][0], json!({"line": 6, "fix": null}));
    let points = report["growth"]["points"].as_array().unwrap();
    let sizes: Vec<u64> = points.iter().map(|point| point["size"].as_u64().unwrap()).collect();
    assert!(sizes.len() >= 3 && sizes.is_sorted() && sizes[0] >= 1_000, "{report}");
}

#[test]
fn a_number_that_the_time_does_not_depend_on_is_passed_over() {
    let Some(desk) = desk("", "") else { return };
    desk.write("mine.py", "n, k = map(int, input().split())\nprint(sum(i % k for i in range(n)))");
    let (_, report) =
        desk.check(&["mine.py", "-i", "N in 1..10^6, K in 1..10^18", "--cases", "5", "--growth"]);
    assert_eq!(report["growth"]["name"], "N", "{report}");
}

#[test]
fn an_endless_loop_has_a_hottest_line_and_a_fix_but_no_growth() {
    let mine = "steps = 0\nwhile n != 0:\n    n -= 2; steps += 1\nprint(steps)";
    let Some(desk) = desk(mine, "print((n + 1) // 2)") else { return };
    let report = check(&desk, "N in 1..4; A[N] in 1..2", &[&HINT[..], &["--time-limit", "300ms"]].concat());
    assert!(report["growth"].is_null() && [json!(4), json!(5)].contains(&report["hottest_line"]), "{report}");
    assert_eq!(report["suspects"][0], json!({"line": 4, "fix": "while n > 0:"}));
}

#[test]
fn growth_that_cannot_be_measured_says_why() {
    let Some(desk) = desk("print(n)", "print(n)") else { return };
    let report = desk.write("gen.py", "print('1\\n6')").quick_check(&["mine.py", "-g", "gen.py", "--growth"]);
    assert!(report["growth"].is_null() && codes(&report).contains(&"no-growth"), "{report}");
}

/// The program counts the rises in a list, and its fourth line takes a tie for one.
fn assert_mended(tool: &str, file: &str) {
    if !installed(&["python3", tool]) {
        return;
    }
    let (desk, is_function) = (Desk::of("hints"), file.starts_with(['f', 'S']));
    let rules =
        if is_function { ["right_function.py", "a[1..8] in 1..9"] } else { ["right_program.py", LIST] };
    let source = desk.read(file);
    let (_, report) = desk.check(&[&[file, "-r", rules[0], "-i", rules[1]], &HINT[..]].concat());
    let mended = source.lines().nth(3).unwrap().replace(">=", ">");
    assert_eq!(report["suspects"][0], json!({"line": 4, "fix": mended}), "{report}");
    assert!(report["suspects"].as_array().unwrap().len() <= 3);
    assert_eq!(desk.read(file), source);
}

#[test]
fn the_hint_mends_scripts() {
    for (tool, file) in [
        ("python3", "program.py"),
        ("python3", "function.py"),
        ("node", "program.js"),
        ("node", "function.js"),
    ] {
        assert_mended(tool, file);
    }
}

#[test]
fn the_hint_mends_java() {
    ["Main.java", "Solution.java"].into_iter().for_each(|file| assert_mended("javac", file));
}

#[test]
fn the_hint_mends_c_and_cpp() {
    for (tool, file) in
        [("gcc", "program.c"), ("gcc", "function.c"), ("g++", "program.cpp"), ("g++", "function.cpp")]
    {
        assert_mended(tool, file);
    }
}

#[test]
fn a_type_that_overflows_is_widened() {
    let Some(desk) = desk("", "print(sum(a))").filter(|_| installed(&["g++"])) else { return };
    let source = "#include <iostream>\nint main() {\n  int n, x;\n  int sum = 0;\n  std::cin >> n;\n  while (std::cin >> x) sum += x;\n  std::cout << sum;\n}";
    desk.write("mine.cpp", source);
    let (_, report) = desk
        .check(&[&["mine.cpp", "-r", "right.py", "-i", "N in 1..9; A[N] in 1..10^9"], &HINT[..]].concat());
    assert_eq!(report["suspects"][0], json!({"line": 4, "fix": "  long long sum = 0;"}), "{report}");
}

#[test]
fn an_edit_that_mends_only_one_of_two_bugs_is_no_fix() {
    let mine =
        "total = sum(a) + 1\nif n > 100:\n    print(total // 3)\n    raise SystemExit(1)\nprint(total)";
    let Some(desk) = desk(mine, "print(sum(a))") else { return };
    let report = check(&desk, "N in 1..500; A[N] in 1..9", &HINT);
    let suspects = report["suspects"].as_array().unwrap();
    assert!(!suspects.is_empty() && suspects.iter().all(|suspect| suspect["fix"].is_null()), "{report}");
}

#[test]
fn samples_alone_vouch_for_no_fix_and_another_language_is_told_so() {
    let Some(desk) = desk("print(n + 1)", "").filter(|_| installed(&["rustc"])) else { return };
    desk.write("banrye.toml", "format = 1").write("samples/1.in", "1\n1\n").write("samples/1.out", "1\n");
    let (_, report) = desk.check(&[&["mine.py"], &HINT[..]].concat());
    assert!(report["suspects"][0]["line"].is_u64() && report["suspects"][0]["fix"].is_null(), "{report}");
    desk.write("mine.rs", "fn main() {}");
    assert_says(
        &desk.check(&["mine.rs", "--hint"]).1,
        "warnings",
        "only in Python, Java, C, C++ and JavaScript",
    );
}

#[test]
fn an_edited_program_is_contained() {
    let Some(desk) = desk("", "print(n)").filter(|_| banrye_run::containment_gaps().is_none()) else {
        return;
    };
    let mine = format!("{READS}if n > 8:\n    open({:?}, 'w').close()\nprint(n + 1)", desk.path("escaped"));
    let report = check(desk.write("mine.py", mine), LIST, &HINT);
    assert!(report["suspects"][0]["fix"].is_string() && !desk.path("escaped").exists(), "{report}");
}
