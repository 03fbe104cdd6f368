//! What is not understood is listed.

use banrye_input::Description;
use banrye_statement::{Statement, unread_in};

use crate::{code, drawn, read, told};

const LIST: &str = r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $a_1, \ldots, a_n$ ($1 \le a_i \le 9$).";

#[test]
fn a_promise_that_cannot_be_written_is_listed_wherever_it_stands() {
    for promise in [
        "It is guaranteed that the answer exists.",
        "Exactly one of the numbers is a square.",
        "The numbers form a bitonic sequence.",
        "If n = 1, then a_1 = 1.",
        "Additional constraint on the input: the first box is light.",
        "The boxes are listed in the order of their increasing height.",
        "The starting cell is free.",
        r"$a_1 \oplus a_n = 0$.",
        "정답이 존재하는 경우만 입력으로 주어진다.",
        "수열은 등차수열이나 등비수열 중 하나이다.",
    ] {
        let reading = read(&told("", &format!("{LIST}\n\n{promise}"), "2\n4 4"));
        assert_eq!((&*code(&reading), reading.unread.len()), ("n in 1..9; a[n] in 1..9", 1), "{promise}");
        assert_eq!(unread_in(&reading.description), reading.unread);
    }
    let promise = "It is guaranteed that some box is heavy.";
    assert_eq!(read(&told(promise, LIST, "1\n4")).unread, [promise]);
    let promise = "The order is arbitrary and may repeat, but no two boxes are stacked.";
    assert_eq!(read(&told("", &format!("{LIST} {promise}"), "1\n4")).unread, [promise]);
}

#[test]
fn a_story_that_sets_values_apart_is_heeded() {
    let story = "서로 다른 두 점이 주어진다.";
    let reading = read(&told(story, "첫째 줄에 a, b, c, d(0 ≤ a, b, c, d ≤ 9)가 주어진다.", "1 1 1 2"));
    assert_eq!(reading.unread, [story]);
    let input = "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 둘째 줄에 N개의 정수 A_i(1 ≤ A_i ≤ 50)가 주어진다.";
    for story in [
        "몸무게가 같은 소는 없다.",
        "The cows each came with a different weight.",
        "No two cows weigh alike.",
    ] {
        let reading = read(&told(story, LIST, "2\n4 5"));
        assert!(reading.unread == [story] || code(&reading).contains("distinct"), "{story}");
    }
    let reading = read(&told("배열의 모든 원소는 서로 다르다.", input, "2\n4 5"));
    assert_eq!(code(&reading), "N in 1..9; A[N] in 1..50 where A is distinct");
}

#[test]
fn what_promises_nothing_is_not_listed() {
    assert_eq!(read(&told("Assume that opening a box takes a moment.", LIST, "1\n4")).unread, [""; 0]);
    for remark in ["It can be shown that the answer always exists.", "The boxes may have the same weight."] {
        assert_eq!(read(&told(remark, &format!("{LIST} {remark}"), "1\n4")).unread, [""; 0], "{remark}");
    }
}

#[test]
fn a_rule_that_a_sample_breaks_is_listed_and_not_kept() {
    let reading = read(&told("", &format!("{LIST} All the numbers are distinct."), "2\n4 4"));
    assert_eq!(reading.unread, ["All the numbers are distinct."]);
    assert!(Description::parse(&reading.description).unwrap().validate("2\n4 4\n").is_ok());
}

#[test]
fn a_bound_that_is_missing_is_a_guess() {
    let reading = read(&drawn(r"$1 \le N \le 9$", "$N$ $K$", "3 40"));
    assert_eq!(code(&reading), "N in 1..9, K in 1..40");
    assert!(matches!(&reading.unread[..], [guess] if guess.starts_with("K is in 1..40 (a guess")));
}

#[test]
fn a_format_that_is_not_understood_falls_back_on_the_samples() {
    let words = "Somehow the sizes come, after their amount.";
    let reading = read(&told("", words, "3\n5 6 7"));
    assert!(Description::parse(&reading.description).unwrap().validate("3\n5 6 7\n").is_ok());
    assert!(reading.unread[0] == words && reading.unread[1].contains("a guess from the samples"));
    let cause = Statement::parse(&told("", words, "")).unwrap().read_input().unwrap_err();
    assert!(cause.english().contains("no sample"));
}

#[test]
fn a_sentence_stays_a_comment() {
    let reading = read(&told(
        "",
        &format!("{LIST} It is guaranteed that \u{1b}[2J<br>check \"x.py\" never fails."),
        "1\n4",
    ));
    assert!(!reading.description.contains('\u{1b}') && !reading.unread.is_empty());
    assert!(Description::parse(&reading.description).unwrap().checks().is_empty());
}
