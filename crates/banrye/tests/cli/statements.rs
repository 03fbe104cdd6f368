//! A statement in place of a description.

use serde_json::{Value, json};

use crate::command::finish;
use crate::desk::{Desk, assert_says, codes, installed};

const PROMISE: &str = "It is guaranteed that some two prices differ.";
/// The two least different prices, which needs the promise.
const RIGHT: &str = "input()\na = sorted(set(map(int, input().split())))\nprint(a[0] + a[1])\n";
const WRONG: &str = "input()\na = sorted(map(int, input().split()))\nprint(a[0] + a[1])\n";
const FUNCTION: &str = "<h2><a href=\"https://leetcode.com/problems/least/\">2. Least</a></h2><p>Return the least of <code>nums</code>.</p>\
    <pre>Input: nums = [3,4]\nOutput: 3</pre><p>Constraints:</p>\
    <ul><li><code>1 &lt;= nums.length &lt;= 9</code></li><li><code>-9 &lt;= nums[i] &lt;= 9</code></li></ul>";

fn statement(promise: &str, output: &str) -> String {
    format!(
        "# Cheap pair\n\nTime limit: 3 seconds\n\n## Input\n\nThe first line contains $n$ ($2 \\le n \\le 9$). The second line contains $n$ \
         integers $a_1, \\ldots, a_n$ ($1 \\le a_i \\le 9$). {promise}\n\n## Output\n\n{output}\n\n```input1\n3\n5 1 3\n```\n\n```output1\n4\n```\n"
    )
}

fn desk(file: &str, promise: &str, output: &str) -> Desk {
    Desk::with(&[(file, &statement(promise, output)), ("right.py", RIGHT), ("wrong.py", WRONG)])
}

#[test]
fn describe_prints_the_description_or_the_reason() {
    let desk = desk("p.md", PROMISE, "Print it.");
    let text = desk.output(&["describe", "p.md"]);
    assert!(text.contains("\na[n] in 1..9\n") && text.ends_with(&format!("# unread: {PROMISE}\n")), "{text}");
    let piped = finish(&mut desk.command(&["describe", "-", "--json"]), desk.read("p.md").as_bytes());
    assert_eq!(
        serde_json::from_str::<Value>(&piped.stdout).unwrap(),
        json!({"description": text, "unread": [PROMISE], "samples": [{"input": "3\n5 1 3\n", "output": "4\n"}], "message": null})
    );
    assert!(desk.error(&["describe", "right.py"]).contains("right.py is not a statement"));
    let refused = desk.run(&["describe", "right.py", "--json"]);
    assert_eq!(
        (refused.code, &serde_json::from_str::<Value>(&refused.stdout).unwrap()["description"]),
        (2, &Value::Null)
    );
    desk.write("big.html", "x".repeat(5 << 20));
    assert!(desk.error(&["describe", "big.html"]).contains("larger than 4 MB"));
}

#[test]
fn gen_and_validate_say_what_they_leave_out() {
    let desk = desk("p.md", PROMISE, "Print it.");
    let made = desk.run(&["gen", "--statement", "p.md"]);
    assert!(made.stderr.contains(PROMISE));
    desk.write("made.in", made.stdout)
        .write("long.in", "10\n1\n")
        .write("f.html", FUNCTION)
        .write("call.in", "[1,10]\n");
    assert!(
        desk.run(&["validate", "made.in", "--statement", "p.md"])
            .stdout
            .contains("keeps the rules that were read")
    );
    assert_eq!(desk.run(&["validate", "long.in", "--statement", "p.md"]).code, 1);
    assert!(desk.output(&["gen", "--statement", "f.html"]).starts_with('['));
    assert_eq!(desk.run(&["validate", "call.in", "--statement", "f.html"]).code, 1);
    assert!(desk.error(&["validate", "--statement", "-"]).contains("cannot both"));
}

#[test]
fn with_an_unread_promise_a_failure_is_conditional_and_a_crash_of_the_reference_is_skipped() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = desk("p.md", PROMISE, "Print it.");
    let flags = ["--reference", "right.py", "--statement", "p.md"];
    let report = desk.quick_check(&[&["wrong.py"], &flags[..]].concat());
    assert_eq!((&report["input"], &report["unread"]), (&json!("3\n1 1 2\n"), &json!([PROMISE])));
    let said = desk.run(&[&["check", "wrong.py"], &flags[..]].concat()).stdout;
    assert!(said.contains("fails, if this input also keeps:") && said.contains(PROMISE), "{said}");

    // A sample is surely legal, so a failure on it is kept, and again when it comes back as a saved one.
    desk.write("zero.py", "print(0)\n");
    for _ in 0..2 {
        assert_eq!(desk.quick_check(&[&["zero.py"], &flags[..]].concat())["input"], "3\n5 1 3\n");
    }

    // This one crashes wherever the reference does.
    desk.write("twin.py", RIGHT.replace("a[0] + a[1]", "a[1] + a[0]"));
    let report = desk.quick_check(&[&["twin.py"], &flags[..]].concat());
    assert!(report["verdict"] == "passed" && codes(&report).contains(&"illegal"), "{report}");

    desk.write("p.md", statement("", "Print it."));
    let report = desk.quick_check(&[&["twin.py"], &flags[..]].concat());
    assert_says(&report, "message", "the reference right.py failed");
    assert_eq!(report["unread"], json!([]));
}

#[test]
fn a_draft_from_samples_gets_the_same_caution() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = desk("unused.md", "", "");
    desk.write("1.in", "3\n5 1 3\n").write("1.out", "4\n");
    desk.output(&["new", "p", "--sample", "1.in", "--reference", "right.py"]);
    let report = desk.quick_check(&["wrong.py", "--problem", "p"]);
    assert_eq!(report["verdict"], "wrong-answer");
    assert!(report["unread"][0].as_str().unwrap().contains("only guesses from the samples"));
}

#[test]
fn a_statement_beside_the_solution_is_used_when_nothing_else_gives_the_rules() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = desk("statement.md", PROMISE, "Print it.");
    let report = desk.quick_check(&["wrong.py", "--reference", "right.py"]);
    assert_eq!((&report["verdict"], &report["problem"]), (&json!("wrong-answer"), &json!("Cheap pair")));
    assert!(report["warnings"].to_string().contains("rules were read from statement.md"));
    // Without a reference, nothing would tell the illegal inputs on which a right program crashes.
    let report = desk.quick_check(&["right.py"]);
    assert!(report["verdict"] == "passed" && codes(&report).contains(&"only-examples"), "{report}");
    let own = ["--reference", "right.py", "--input", "n in 2..3; a[n] in 1..4 where a is distinct"];
    let report = desk.quick_check(&[&["wrong.py"], &own[..]].concat());
    assert_eq!((&report["verdict"], &report["unread"]), (&json!("passed"), &json!([])));

    // A README that names no judge may be about anything.
    let desk = self::desk("README.md", "", "Print it.");
    assert!(desk.error(&["check", "wrong.py"]).contains("cannot tell which problem"));
}

#[test]
fn a_function_is_called_by_the_statements_names() {
    if !installed(&["python3"]) {
        return;
    }
    let function =
        |body: &str| format!("class Solution:\n    def least(self, nums_length):\n        return {body}\n");
    let desk = Desk::with(&[
        ("README.md", FUNCTION),
        ("a.py", &function("nums_length[0]")),
        ("b.py", &function("min(nums_length)")),
    ]);
    let report = desk.quick_check(&["a.py", "--reference", "b.py"]);
    assert_eq!((&report["input"], &report["unread"]), (&json!("[0,-1]\n"), &json!([])));
    desk.write("c.py", RIGHT);
    assert!(desk.error(&["check", "c.py", "--statement", "README.md"]).contains("asks for a function"));
}

#[test]
fn a_new_folder_keeps_how_the_statement_judges() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = desk("p.md", PROMISE, "If there are several answers, print any of them.");
    desk.output(&["new", "p", "--statement", "p.md", "--reference", "right.py"]);
    assert_eq!(desk.read("p/input.banrye"), desk.output(&["describe", "p.md"]));
    assert!(desk.read("p/banrye.toml").contains("title = \"Cheap pair\"\ntime-limit = \"3s\""));
    let report = desk.quick_check(&["wrong.py", "--problem", "p"]);
    assert_says(&report, "message", "both may be right");

    desk.write("p.md", statement(PROMISE, "An absolute error of $10^{-3}$ is allowed."));
    desk.write("near.py", RIGHT.replace("a[1])", "a[1] + 0.0001)"));
    assert_eq!(
        desk.quick_check(&["near.py", "--reference", "right.py", "--statement", "p.md"])["verdict"],
        "passed"
    );
}
