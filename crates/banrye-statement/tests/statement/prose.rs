//! Formats that are told in sentences.

use crate::{assert_read, told};

pub(crate) const ENGLISH: [(&str, &str, &str); 11] = [
    (
        r"The first line contains two integers $n$ and $k$ ($1 \le k \le n \le 500$) — the number of boxes and the number to open. The second line contains $n$ distinct integers $a_1, a_2, \ldots, a_n$ ($0 \le a_i \le 10^9$).",
        "2 1\n4 7",
        "n in 1..500, k in 1..n; a[n] in 0..10^9 where a is distinct",
    ),
    (
        r"The first line contains an integer $t$ ($1 \le t \le 100$) — the number of test cases. Each test case consists of two lines. The first line contains an integer $n$ ($1 \le n \le 50$). The second line contains a string $s$ of length $n$, consisting only of zeros and ones. It is guaranteed that the sum of $n$ over all test cases does not exceed $200$.",
        "1\n3\n010",
        "t in 1..100; t times:; n in 1..50; s is n chars of [01]; where sum(n) <= 200",
    ),
    (
        r"The first line contains $n$ ($2 \le n \le 99$). Each of the next $n-1$ lines contains two integers $u$ and $v$ ($1 \le u, v \le n$), denoting a road between $u$ and $v$.",
        "3\n2 1\n2 3",
        "n in 2..99; n-1 lines: u v in 1..n; where (u, v) is a tree",
    ),
    (
        r"The first line contains $n$ and $m$ ($2 \le n \le 9$, $1 \le m \le 30$). The next $m$ lines describe the roads. Each line contains two integers $a$ and $b$ ($1 \le a, b \le n$). The graph doesn't contain self-loops or multiple edges. It is guaranteed that the graph is connected.",
        "2 1\n1 2",
        "n in 2..9, m in 1..30; m lines: a b in 1..n; where (a, b) is a simple connected graph",
    ),
    (
        r"The first line contains $r$ and $c$ ($1 \le r, c \le 9$). Each of the next $r$ lines contains $c$ characters, each either `x` or `o`.",
        "1 2\nxo",
        "r c in 1..9; r lines: S is c chars of [xo]",
    ),
    (
        r"The only line contains two integers $a$ and $b$ ($1 \le a, b \le 99$) that define the fraction $p$. It is guaranteed that $a$ and $b$ are coprime.",
        "2 3",
        "a b in 1..99 where gcd(a, b) == 1",
    ),
    (
        r"The first line contains $n$ ($1 \le n \le 9$). The following two lines contain strings $a$ and $b$ of length $n$, consisting of lowercase Latin letters.",
        "2\nab\ncd",
        "n in 1..9; a is n chars of [a-z]; b is n chars of [a-z]",
    ),
    (
        r"The first line contains $n$ ($1 \le n \le 9$). Each of the next $n$ lines contains integers $x_i$ and $y_i$ ($|x_i|, |y_i| \le 50$). No two points coincide. The points may lie on the same line.",
        "1\n0 -4",
        "n in 1..9; n lines: x y in -50..50; where (x, y) is distinct",
    ),
    (
        r"The first line contains $n$ ($1 \le n \le 9$). The second line contains $n$ integers $c_1, \ldots, c_n$ ($0 \le c_i \le 1$), not necessarily distinct. If $c_i = 0$, the lamp is off. Please do not use the %lld specifier.",
        "1\n0",
        "n in 1..9; c[n] in 0..1",
    ),
    (
        "The first line contains $q$ ($1 \\le q \\le 9$). Each of the next $q$ lines describes a query:\n\n- `add x` — put $x$ in ($1 \\le x \\le 5$).\n- `ask l r` — count from $l$ to $r$ ($1 \\le l \\le r \\le 5$).",
        "2\nadd 1\nask 1 2",
        "q in 1..9; q lines, one of:; \"add\", x in 1..5; \"ask\", l r in 1..5 where l <= r",
    ),
    (
        r"The first line contains $k$ ($1 \le k \le 9$). Each of the next $k$ lines contains a non-empty string of lowercase English letters. The total length of the strings does not exceed $60$.",
        "1\nfig",
        "k in 1..9; k lines: S is 1..60 chars of [a-z]; where sum(len(S)) <= 60",
    ),
];

pub(crate) const KOREAN: [(&str, &str, &str); 14] = [
    (
        "첫째 줄에 상자의 수 N(1 ≤ N ≤ 1,000)이 주어진다. 둘째 줄에 각 상자의 무게가 주어진다. 무게는 10만 이하의 자연수이다.",
        "",
        "N in 1..1000; A[N] in 1..10^5",
    ),
    (
        "첫째 줄에 N과 M이 주어진다. 다음 N개의 줄에 각 칸의 높이를 나타내는 M개의 정수가 주어진다. N과 M은 각각 50 이하의 자연수이고, 각 칸의 높이는 0 이상 999 이하의 정수이다.",
        "",
        "N M in 1..50; N lines: A[M] in 0..999",
    ),
    (
        "첫째 줄에 단어 S가 주어진다. S의 길이는 최대 80이고, 알파벳 대문자로만 이루어져 있다.",
        "",
        "S is 1..80 chars of [A-Z]",
    ),
    (
        "첫째 줄에 테스트 케이스의 개수 T(1 ≤ T ≤ 20)가 주어진다. 각 테스트 케이스는 한 줄로 이루어져 있고, 두 정수 A와 B가 주어진다. (0 < A, B < 100)",
        "",
        "T in 1..20; T times: A B in 1..99",
    ),
    (
        "입력은 여러 개의 테스트 케이스로 이루어져 있다. 각 테스트 케이스에는 두 정수 A, B(1 ≤ A, B ≤ 9)가 주어진다. 입력의 마지막 줄에는 0이 두 개 주어진다.",
        "1 2\n0 0",
        "until \"0 0\": A B in 1..9",
    ),
    (
        "첫째 줄에 마을의 수 N(2 ≤ N ≤ 99)과 도로의 수 M(1 ≤ M ≤ 99)이 주어진다. 둘째 줄부터 M+1번째 줄까지 도로가 잇는 두 마을 u, v가 주어진다. (1 ≤ u, v ≤ N) u와 v는 서로 다르다.",
        "",
        "N in 2..99, M in 1..99; M lines: u v in 1..N where u != v",
    ),
    (
        "첫째 줄에 정수 1 ≤ n ≤ 30이 주어진다. 둘째 줄에 길이가 n인 수열 A가 오름차순으로 주어진다. (1 ≤ A_i ≤ 77)",
        "",
        "n in 1..30; A[n] in 1..77 where A is sorted",
    ),
    (
        "첫째 줄에 R과 C가 주어진다. (1 ≤ R, C ≤ 20) 다음 R개의 줄에는 C개의 문자가 주어진다. '.'은 길이고, '#'은 벽을 의미한다.",
        "",
        "R C in 1..20; R lines: S is C chars of [.#]",
    ),
    (
        "첫째 줄에 X(10 ≤ X ≤ 90, X는 10의 배수)와 최소 점수 Y(1 ≤ Y ≤ 9)가 주어진다.",
        "",
        "X in 10..90, Y in 1..9 where X%10 == 0",
    ),
    (
        "첫째 줄에 N(1 ≤ N ≤ 9)과 M(1 ≤ M ≤ 7)이 주어진다. 다음 M개의 줄에는 뒤집을 구간 i와 j가 주어진다. (1 ≤ i ≤ j ≤ N)",
        "",
        "N in 1..9, M in 1..7; M lines: i j in 1..N where i <= j",
    ),
    (
        "첫째 줄에 세 변 a, b, c의 값이 주어진다. (1 ≤ a, b, c ≤ 40) 입력으로 주어지는 모든 수는 정수이다.",
        "",
        "a b c in 1..40",
    ),
    (
        "첫째 줄에 암호가 되는 단어가 주어진다. 단어는 알파벳 소문자로 이루어져 있고, 길이는 2보다 크거나 같고, 70보다 작거나 같다.",
        "",
        "S is 2..70 chars of [a-z]",
    ),
    (
        "첫째 줄에 문자열 S가 주어진다. S는 알파벳 대문자로만 이루어져 있고, 최대 길이는 600이다.",
        "",
        "S is 1..600 chars of [A-Z]",
    ),
    (
        "첫째 줄에 자연수 X가 주어진다. X는 300자리 이하의 수이다. 수는 0으로 시작하지 않는다.",
        "",
        "X is 1..300 chars of [0-9] where X matches \"[^0].*\"",
    ),
];

#[test]
fn english_sentences_are_read() {
    assert_read(ENGLISH.map(|(input, sample, code)| (told("Count them.", input, sample), code)));
}

#[test]
fn korean_sentences_are_read_with_or_without_a_sample() {
    assert_read(KOREAN.map(|(input, sample, code)| (told("개수를 세어 보자.", input, sample), code)));
}

#[test]
fn the_samples_choose_among_readings() {
    let input = "첫째 줄에 N(1 ≤ N ≤ 9)이 주어진다. 다음 N개의 줄에 지도의 상태가 주어진다. 0은 길, 1은 벽을 의미한다.";
    assert_read([
        (told("", input, "2\n0 1\n1 1"), "N in 1..9; N lines: A[N] in {0, 1}"),
        (told("", input, "2\n01\n11"), "N in 1..9; N lines: S is N chars of [01]"),
    ]);
    assert!(!crate::read(&told("", input, "")).unread.is_empty());
}

#[test]
fn the_story_supplies_what_the_format_leaves_out() {
    let input = r"The first line contains $n$. The second line contains $p_1, p_2, \ldots, p_n$.";
    let story = r"You are given a permutation $p$ of length $n$ ($1 \le n \le 8$). Sort it.";
    assert_read([(told(story, input, "2\n2 1"), "n in 1..8; p[n] in 1..n where p is a permutation")]);
}

#[test]
fn the_story_is_believed_in_all_that_stands_beside_a_bound() {
    let story = "섬 N(2 ≤ N ≤ 9)개와 다리 M(1 ≤ M ≤ 20)개가 있고, 다리의 끝은 A_i와 B_i(1 ≤ A_i ≤ N; 1 ≤ B_i ≤ N; A_i ≠ B_i)이다.";
    let input = "첫째 줄에 N과 M이 주어진다. 다음 M개의 줄에 A_i와 B_i가 주어진다.";
    assert_read([(told(story, input, ""), "N in 2..9, M in 1..20; M lines: A B in 1..N where A != B")]);
    let reading =
        crate::read(&told(&format!("{story} 어떤 섬에서 다른 섬으로는 언제나 이동 가능하다."), input, ""));
    assert!(reading.description.contains("connected"), "{}", reading.description);
}

#[test]
fn korean_numbers_may_come_in_parts() {
    let input = "첫째 줄에 A와 B가 주어진다. A는 1만 5천 이하의 자연수이다. B는 2억 5천만 이하의 자연수이다.";
    assert_read([(told("", input, ""), "A in 1..15000, B in 1..250000000")]);
}

#[test]
fn a_pasted_text_with_headings_added_has_lost_its_exponents_too() {
    let reading =
        crate::read(&told("", "The first line contains N (1 ≤ N ≤ 2⋅105) and K (1 ≤ K ≤ 109).", "1 1"));
    assert_eq!(crate::code(&reading), "N in 1..2*10^5, K in 1..10^9");
    assert_eq!(
        reading.unread,
        ["Copying loses exponents: is 105 meant as 10^5, 109 meant as 10^9? It was read so."]
    );
}

#[test]
fn each_sum_of_a_sentence_keeps_its_own_bound() {
    let cases = r"The first line contains $t$ ($1 \le t \le 9$), the number of test cases. Each test case contains two integers $n$ and $k$ ($1 \le n, k \le 50$).";
    let sums = "The sum of $n$ over all test cases does not exceed $60$ and the sum of $k$ over all test cases does not exceed $70$.";
    assert_read([(
        told("", &format!("{cases} {sums}"), "1\n2 3"),
        "t in 1..9; t times: n k in 1..50; where sum(n) <= 60; where sum(k) <= 70",
    )]);
}

#[test]
fn a_first_digit_that_is_not_zero_rules_out_zero_itself() {
    let digits = r"The only line contains the string $s$ ($1 \le |s| \le 99$), consisting only of digits.";
    let with = |promise: &str| told("", &format!("{digits} {promise}"), "120");
    assert_read([
        (
            with("The first digit of $s$ is not zero."),
            r#"s is 1..99 chars of [0-9] where s matches "[^0].*""#,
        ),
        (with("It has no leading zeros."), r#"s is 1..99 chars of [0-9] where s matches "0|[^0].*""#),
    ]);
}

#[test]
fn the_letters_that_the_input_quotes_are_the_alphabet_if_the_samples_have_just_those() {
    let input = r#"The first line contains $n$ ($1 \le n \le 9$). The second line contains a string $s$ of length $n$. If a lamp is lit, its character equals "Y", otherwise it equals "D"."#;
    assert_read([(told("", input, "3\nYDY"), "n in 1..9; s is n chars of [DY]")]);
    assert!(!crate::read(&told("", input, "3\nYDQ")).unread.is_empty());
}
