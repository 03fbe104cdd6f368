use banrye_input::Description;
use banrye_input::limits::{BLOCK_DEPTH, DESCRIPTION_BYTES, DESCRIPTION_NAMES};

use crate::parse;

#[track_caller]
fn refusal(source: &str) -> String {
    let mistake = Description::parse(source).map(drop).expect_err(source);
    assert!(mistake.message().korean().contains(|letter| ('가'..='힣').contains(&letter)), "{source}");
    mistake.message().english().to_owned()
}

#[test]
fn what_people_copy_from_a_statement_works() {
    let spellings = [
        "1 <= N <= 100,000",
        "1 ≤ N ≤ 10^5",
        "(1 ≤ N ≤ 10⁵)",
        "0 < N < 100001",
        "N in 1..1e5",
        "N in 1..100_000",
        "N in 1..10**5",
        "N in 1..0.1e6",
        "N in 1..2×50,000",
        "N in 1..min(10^6, 100,000)",
        "N ∈ 1...100000 # 개수",
        "\u{feff}  N\u{a0}in 1..100000\r\n\r\n",
        "개수 in 1..100000",
    ];
    for source in spellings {
        let description = parse(source);
        let legal = ["0", "1", "100000", "100001"].map(|input| description.validate(input).is_ok());
        assert_eq!(legal, [false, true, true, false], "{source}");
    }
    assert!(parse("1 <= N, M <= 5, 0 <= K <= N; -1 < A[N] < 1.5").validate("2 5 0\n-0.9 1.4").is_ok());
}

#[test]
fn a_mistake_is_shown_its_fix() {
    let cases = [
        ("N in [1, 100]", "1:6", "write `1..100`"),
        ("N in [1-100]", "1:6", "write `1..100`"),
        ("N in 1-100", "1:6", "`1..100`"),
        ("N in 1~100", "1:6", "`1..100`"),
        ("N in range(1, 100)", "1:6", "`1..100`"),
        ("N <= 100", "1:1", "`N in 1..100`"),
        ("N", "1:2", "`N in 1..100`"),
        ("1 <= K <= N <= 100", "1:13", "`N in 1..100, K in 1..N`"),
        ("N in 1..9; 1 <= A_i <= 100", "1:17", "`A[N] in 1..100`"),
        ("N in 1..9; 1 <= A[i] <= 100", "1:19", "brackets hold a list's length"),
        ("N in 1..9; A[2N] in 1..9", "1:14", "`2*N`"),
        ("N in 1..9; A[n] in 1..9", "1:14", "did you mean `N`?"),
        ("N in 1..9; A[N][N] in 1..9", "1:16", "`N lines: A[M] in 1..100`"),
        ("N in 1..9 M in 1..9", "1:11", "a comma is missing"),
        ("N in 1..9; N in 1..9", "1:12", "`N2`"),
        ("c in [R,G,B]", "1:6", "`[RGB]`"),
        ("s is 3 chars of [z-a]", "1:17", "`a-z`"),
        ("s is 3 chars of [ab] where count(s, \"c\") == 1", "1:37", "use one of: a b"),
        ("s is 3 chars of [ab] where s matches \"a(\"", "1:28", "cannot be read"),
        ("A[3] in 1..9 where A is sortd", "1:25", "`sorted`"),
        ("A[3] in 1..9 where A[0] == 1", "1:22", "count from 1"),
        ("T in 1..9\nT times\n  n in 1..9", "2:8", "`T times: …`"),
        ("T in 1..9\nT times:\nn in 1..9", "2:1", "indent its lines"),
        ("N in 1..9\n  A[N] in 1..9", "2:3", "indentation"),
        ("T in 1..9; T times: N in 1..9; A[N] in 1..9", "1:34", "in the same block"),
        ("3 lines: x in 1..9 where x is distinct", "1:26", "put `where x is distinct` on a line of its own"),
        ("3 lines: n in 1..9 where sum(n) <= 9", "1:30", "put `where sum(n) <= 9` on a line of its own"),
        ("3 lines: x y in 1..9\nwhere x < y", "2:7", "`where all(x < y)`"),
        ("until eof: x in 1..9\nk in 1..9", "2:1", "no line can follow"),
        ("x in 1..9 then n += 1", "1:16", "`let n = 0`"),
        ("# nothing", "1:1", "no lines"),
    ];
    for (source, place, fix) in cases {
        let message = refusal(source);
        assert!(message.starts_with(&format!("{place}: ")) && message.contains(fix), "{source}\n{message}");
    }
}

#[test]
fn a_description_that_nothing_satisfies_is_reported_as_that() {
    for source in [
        "N in 100..1",
        "N in 1..9, K in N+1..N",
        "N in 1..10^9 where N > 10^9",
        "N in 6..10^5; A[N] in 1..5 where A is distinct",
        "N in 1..10^5; N lines: u v in 1..N; where (u, v) is a tree",
        "N in 1..4, M in 7..99; M lines: u v in 1..N; where (u, v) is a simple graph",
        "a b in 1..50 where a < b and b < a",
        "s is 2 chars of [abc] where count(s, \"a\") == 2 and count(s, \"b\") == 1",
        "s is 7 chars of [()] where s is balanced",
        "N in 2..10^5; A[N] in 1..9 where sum(A) < 2",
        "1 lines, one of: { \"a\" at least once; \"b\" at least once }",
    ] {
        assert!(refusal(source).contains("no input fits this description"), "{source}");
    }
}

#[test]
fn the_mistake_is_underlined() {
    let mistake = Description::parse("N in 1..9\nA[N] in [1, 100]").unwrap_err();
    let expected = "\
error: square brackets hold letters, not a range of numbers
 --> input.txt:2:9
  |
2 | A[N] in [1, 100]
  |         ^^^^^^^^
  |
  = fix: write `1..100`";
    assert_eq!(mistake.render("input.txt", false), expected);
    assert!(mistake.render("input.txt", true).contains('\u{1b}'));
}

#[test]
fn escape_codes_in_a_description_are_never_obeyed() {
    let mistake = Description::parse("N in 1..9 \u{1b}[2J \u{9b}2J \u{202e}").unwrap_err();
    assert!(
        !format!("{mistake}{}", mistake.render("\u{1b}", false)).contains(['\u{1b}', '\u{9b}', '\u{202e}'])
    );
}

#[test]
fn descriptions_past_the_limits_are_refused() {
    let names: String = (0..=DESCRIPTION_NAMES).map(|n| format!("x{n} in 1..9\n")).collect();
    let doublings: String = (1..40).map(|n| format!("let a{n} = a{0} * a{0}; ", n - 1)).collect();
    let cases = [
        (" ".repeat(DESCRIPTION_BYTES + 1), "at most 64 KB"),
        (names, "at most 500 names"),
        (format!("{}x in 1..9", "1 times: ".repeat(BLOCK_DEPTH + 1)), "nested more than 16"),
        (format!("x in 1..{}", "(".repeat(20_000)), "more than 100 terms or levels"),
        (format!("x in 1..{}9", "-".repeat(20_000)), "more than 100 terms or levels"),
        (format!("x in 1..{}9", "9+".repeat(20_000)), "more than 100 terms or levels"),
        (format!("x in 1..9 where {}x > 1", "not ".repeat(9000)), "more than 100 terms or levels"),
        (format!("x in 1..9 where {}x", "x <= ".repeat(9000)), "more than 100 terms or levels"),
        (format!("a0 in 1..9; {doublings}"), "more than 2000 parts"),
        ("x in 1..9^9^9^9".to_owned(), "more than 20,000 digits"),
        ("x in 1..1e99999999999999999999".to_owned(), "more than 20,000 digits"),
        ("10^5 lines: A[10^5] in 0..1".to_owned(), "more than 50,000,000 values"),
        ("s is 9 chars of [!-\u{10ffff}]".to_owned(), "20,000 letters"),
        ("s is 9 chars of [ab] where s matches \"[ab]*a[ab]{20}\"".to_owned(), "too complex"),
    ];
    for (source, cause) in cases {
        let message = refusal(&source);
        assert!(message.contains(cause), "{cause}: {message}");
    }
}
