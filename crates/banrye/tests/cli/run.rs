//! `banrye run`: one input, all of its output, and a debugger on it.

use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use serde_json::{Value, json};

use crate::command::{Finished, finish};
use crate::desk::{Desk, assert_says, installed};

const RULES: [&str; 4] = ["-r", "right.py", "-i", "N in 1..500"];
const COUNTS: &str = "import sys\nn = int(input())\nfor i in range(n):\n    print(i)\n    print('saw', i, 'x' * 200, file=sys.stderr)\n";

fn desk(mine: &str) -> Option<Desk> {
    let right = "for i in range(int(input())):\n    print(i)\n";
    installed(&["python3"]).then(|| Desk::with(&[("mine.py", mine), ("right.py", right)]))
}

fn typed(desk: &Desk, arguments: &[&str], input: &str) -> Finished {
    finish(&mut desk.command(&[&["run"], arguments].concat()), input)
}

fn report(desk: &Desk, arguments: &[&str], input: &str) -> (i32, Value) {
    let finished = typed(desk, &[arguments, &["--json"]].concat(), input);
    (finished.code, serde_json::from_str(&finished.stdout).unwrap_or_else(|_| panic!("{finished:?}")))
}

#[test]
fn a_run_needs_no_problem_and_cuts_no_output() {
    let Some(desk) = desk(COUNTS) else { return };
    let shown = typed(&desk, &["mine.py", "-"], "500\r\n");
    assert_eq!(shown.code, 0, "{shown:?}");
    assert!(shown.stdout.contains("was not compared") && !shown.stdout.contains('✓'), "{}", shown.stdout);
    assert_eq!(shown.stdout.matches(&"x".repeat(200)).count(), 500);
    assert!([" 250\n", "time", " MB\n"].iter().all(|part| shown.stdout.contains(part)), "{}", shown.stdout);

    let (_, report) = report(&desk, &["mine.py", "-"], "500");
    assert_eq!(report["stderr"].as_str().unwrap().lines().count(), 500);
    assert_eq!((&report["verdict"], &report["expected"]), (&json!("passed"), &Value::Null));
    assert_eq!(desk.names(""), ["mine.py", "right.py"]);
}

#[test]
fn a_run_is_judged_as_a_check_would_and_by_default_is_the_last_failure() {
    let Some(desk) = desk(&COUNTS.replace("range(n)", "range(min(n, 3))")) else { return };
    assert!(desk.error(&["run", "mine.py"]).contains("no saved failure"));
    desk.write("in.txt", "2\n");
    let (code, right) = report(&desk, &[&["mine.py", "in.txt"], &RULES[..]].concat(), "");
    assert_eq!((code, &right["actual"], &right["expected"]), (0, &json!("0\n1\n"), &json!("0\n1\n")));

    assert_eq!(desk.quick_check(&["mine.py"])["input"], "4\n");
    let (code, wrong) = report(&desk, &["mine.py"], "");
    assert_eq!((code, &wrong["verdict"], &wrong["input"]), (1, &json!("wrong-answer"), &json!("4\n")));
    // A failing input of the user's is neither shrunk nor saved.
    let (code, own) = report(&desk, &["mine.py", "-"], "9");
    assert_eq!((code, &own["input"], &own["saved"]), (1, &json!("9\n"), &Value::Null));
}

#[test]
fn an_illegal_input_or_a_broken_reference_accuses_nobody_and_still_shows_the_output() {
    let Some(desk) = desk("print('mine')") else { return };
    let (code, illegal) = report(&desk, &[&["mine.py", "-"], &RULES[..]].concat(), "501");
    assert_eq!((code, &illegal["verdict"], &illegal["actual"]), (2, &json!("error"), &json!("mine\n")));
    assert_says(&illegal, "message", "not a legal input");

    desk.write("right.py", "print(1 // 0)");
    let shown = typed(&desk, &["mine.py", "-"], "5");
    assert!(
        shown.code == 2 && shown.stdout.contains("mine") && shown.stderr.contains("right.py"),
        "{shown:?}"
    );
}

#[test]
fn a_function_runs_alone_and_a_sample_brings_its_answer() {
    let Some(desk) = desk("def solution(a, k):\n    print(a)\n    return sum(a) * k") else { return };
    let (code, call) = report(&desk, &["mine.py", "-"], "[1, 2]\n10\n");
    assert_eq!((code, &call["actual"], &call["printed"]), (0, &json!("30\n"), &json!("[1, 2]\n")));
    for written in ["solution(a=[1,2], k=10)", "k = 10\na = [1, 2]", "solution(\n  [1,2],\n  10)"] {
        assert_eq!(report(&desk, &["mine.py", "-"], written).1["actual"], "30\n", "{written}");
    }
    assert!(typed(&desk, &["mine.py", "-"], "[1, 2]\n").stderr.contains("no call of the function"));

    let folder = [
        ("banrye.toml", "format = 1"),
        ("samples/1.in", "1\n"),
        ("samples/1.out", "2\n"),
        ("a.py", "print(3)"),
    ];
    let (code, sample) = report(&Desk::with(&folder), &["a.py", "samples/1.in"], "");
    assert_eq!((code, &sample["expected"]), (1, &json!("2\n")));
}

#[test]
fn undefined_behaviour_and_a_crash_fail_a_run() {
    if !installed(&["gcc"]) {
        return;
    }
    let source = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  printf(\"%d\\n\", n * n);\n  return n < 0;\n}";
    let desk = Desk::with(&[("a.c", source)]);
    for (input, verdict) in [("3", "passed"), ("100000", "undefined-behavior"), ("-1", "runtime-error")] {
        assert_eq!(report(&desk, &["a.c", "-"], input).1["verdict"], verdict);
    }
}

#[test]
fn each_debugger_stops_in_the_solution_and_sees_its_input() {
    let program = "#include <stdio.h>\nint main(void) {\n  int n;\n  scanf(\"%d\", &n);\n  return n;\n}";
    let function = "struct Solution {\n  int twice(int n) {\n    return n * 2;\n  }\n};";
    for (tools, file, source, commands, seen) in [
        (&["gcc", "gdb"][..], "a.c", program, "next\nprint n + 1\n", "= 42"),
        (&["g++", "lldb"], "a.cpp", function, "p n + 1\nkill\n", "= 42"),
        (&["g++", "gdb"], "a.cpp", function, "print n + 1\n", "= 42"),
        (&["python3"], "a.py", "n = int(input())\nprint(n // 0)\n", "continue\np n + 1\nquit\n", "(Pdb) 42"),
        (
            &["g++", "gdb"],
            "a.cpp",
            "#include <vector>\nint solution(int n) {\n  std::vector<int> a(2, n);\n  return a[0];\n}",
            "next\nprint a\n",
            "{41, 41}",
        ),
        (
            &["python3"],
            "a.py",
            "class Solution:\n    def twice(self, n):\n        return n\n",
            "p n + 1\nquit\n",
            "(Pdb) 42",
        ),
        (&["python3"], "a.py", "def solution(n):\n    return n\n", "p n + 1\nquit\n", "(Pdb) 42"),
    ] {
        if installed(tools) {
            let desk = Desk::with(&[(file, source), ("in put.txt", "41\n")]);
            let mut command = desk.command(&["run", file, "in put.txt", "--debug"]);
            let finished = finish(command.env("BANRYE_DEBUGGER", tools[tools.len() - 1]), commands);
            assert!(finished.code == 0 && finished.stdout.contains(seen), "{tools:?}: {finished:?}");
        }
    }
}

/// jdb takes its commands as they come, so each must wait for the program to stop.
#[test]
fn jdb_stops_in_the_solution_and_sees_its_input() {
    if !installed(&["javac"]) {
        return;
    }
    let source = "class Solution {\n  public int solution(int n) {\n    return n;\n  }\n}";
    let desk = Desk::with(&[("Solution.java", source), ("in.txt", "41\n")]);
    let mut command = desk.command(&["run", "Solution.java", "in.txt", "--debug"]);
    let mut child = command.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    let (mut keys, mut output) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let ((sender, pieces), mut screen) = (mpsc::channel(), String::new());
    thread::spawn(move || {
        let mut piece = [0; 1024];
        while let Ok(length @ 1..) = output.read(&mut piece) {
            _ = sender.send(String::from_utf8_lossy(&piece[..length]).into_owned());
        }
    });
    for (awaited, typed) in [("main[1]", "cont"), ("return n;", "print n + 1"), ("= 42", "exit")] {
        while !screen.contains(awaited) {
            let piece = pieces.recv_timeout(Duration::from_secs(60));
            screen += &piece.unwrap_or_else(|_| panic!("no {awaited} in {screen}"));
        }
        writeln!(keys, "{typed}").unwrap();
    }
    assert!(child.wait().unwrap().success());
}
