//! Formats that are drawn, with a list of constraints.

use crate::{assert_read, drawn};

pub(crate) const CASES: [(&str, &str, &str, &str); 12] = [
    (
        r"$1 \leq K \leq N \leq 2 \times 10^5$ / $|A_i| \le 10^9$ / All values in input are integers.",
        r"$N$ $K$ / $A_1$ $A_2$ $\dots$ $A_N$",
        "2 1\n-3 4",
        "N in 1..2*10^5, K in 1..N; A[N] in -10^9..10^9",
    ),
    (
        r"$2 \le N \le 50$ / $1 \le u_i, v_i \le N$ / The given graph is a tree.",
        r"$N$ / $u_1$ $v_1$ / $\vdots$ / $u_{N-1}$ $v_{N-1}$",
        "2\n1 2",
        "N in 2..50; N-1 lines: u v in 1..N; where (u, v) is a tree",
    ),
    (
        r"$2 \le N \le 9$ / $1 \le M \le 20$ / $1 \le a_i < b_i \le N$ / $(a_i, b_i) \ne (a_j, b_j)$ if $i \ne j$.",
        r"$N$ $M$ / $a_1$ $b_1$ / $\vdots$ / $a_M$ $b_M$",
        "2 1\n1 2",
        "N in 2..9, M in 1..20; M lines: a b in 1..N where a < b; where (a, b) is distinct",
    ),
    (
        r"$1 \le H, W \le 8$ / $S_{i,j}$ is `.` or `#`.",
        r"$H$ $W$ / $S_{1,1} \ldots S_{1,W}$ / $\vdots$ / $S_{H,1} \ldots S_{H,W}$",
        "2 2\n.#\n..",
        "H W in 1..8; H lines: S is W chars of [.#]",
    ),
    (
        "$S$ is a string of length between $1$ and $30$ consisting of lowercase English letters.",
        "$S$",
        "pear",
        "S is 1..30 chars of [a-z]",
    ),
    (
        r"$1 \le N \le 9$ / $P$ is a permutation of $(1, 2, \dots, N)$.",
        r"$N$ / $P_1$ $\dots$ $P_N$",
        "2\n2 1",
        "N in 1..9; P[N] in 1..N where P is a permutation",
    ),
    (
        r"$1 \le N \le 9$ / $0 \le X_1 < X_2 < \dots < X_N \le 99$",
        r"$N$ / $X_1$ $\dots$ $X_N$",
        "2\n1 5",
        "N in 1..9; X[N] in 0..99 where X is increasing",
    ),
    (
        r"$2 \le N \le 9$ / $1 \le A_i \le 3$ / $A_i \ne A_{i+1}$",
        r"$N$ / $A_1$ $\dots$ $A_N$",
        "2\n1 3",
        "N in 2..9; A[i in 1..N] in 1..3 where all(A != A[i-1])",
    ),
    (
        r"$1 \le x_1, x_2, x_3 \le 9$ / $x_1$ is even.",
        "$x_1$ $x_2$ $x_3$",
        "2 1 1",
        "x1 x2 x3 in 1..9 where x1 is even",
    ),
    (
        r"$1 \le H, W \le 9$ / $1 \le S_i \le H$ / $1 \le S_j \le W$",
        "$H$ $W$ / $S_i$ $S_j$",
        "2 3\n1 3",
        "H W in 1..9; Si in 1..H, Sj in 1..W",
    ),
    (
        r"$1 \le N \le 10^9$ / $0 \le K \le \frac{N}{200000}$",
        "$N$ $K$",
        "7 0",
        "N in 1..10^9, K in 0..N/(2*10^5)",
    ),
    (r"$1 \le N \le 99$ / $N$ is a multiple of $3$.", "$N$", "9", "N in 1..99 where N%3 == 0"),
];

#[test]
fn a_picture_and_its_constraints_are_read() {
    assert_read(CASES.map(|(constraints, format, sample, code)| (drawn(constraints, format, sample), code)));
}

#[test]
fn cases_and_kinds_of_query_are_drawn_further_down() {
    let later = |source: String, more: &str| source.replace("## Output", &format!("{more}\n\n## Output"));
    let cases = drawn(
        r"$1 \le T \le 9$ / $1 \le N \le 50$ / The sum of $N$ over all test cases is at most $80$.",
        r"$T$ / $\mathrm{case}_1$ / $\vdots$ / $\mathrm{case}_T$",
        "2\n3\n4",
    );
    let queries = drawn(
        r"$1 \le Q \le 9$ / $0 \le x \le 5$ / There is at least one query of the second type.",
        r"$Q$ / $\mathrm{query}_1$ / $\vdots$ / $\mathrm{query}_Q$",
        "2\n1 3\n2",
    );
    assert_read([
        (
            later(cases, "Each case is in the following format:\n\n> $N$"),
            "T in 1..9; T times: N in 1..50; where sum(N) <= 80",
        ),
        (
            later(queries, "Each query is in one of the following formats:\n\n> $1$ $x$\n\n> $2$"),
            "Q in 1..9; Q lines, one of:; \"1\", x in 0..5; \"2\" at least once",
        ),
    ]);
}

#[test]
fn each_line_stands_under_the_sentences_that_it_comes_from() {
    let reading =
        crate::read(&drawn(r"$1 \le N \le 9$ / $0 \le A_i \le 5$", r"$N$ / $A_1$ $\dots$ $A_N$", "1\n0"));
    assert_eq!(reading.description, "# 1 ≤ N ≤ 9\nN in 1..9\n# 0 ≤ A_i ≤ 5\nA[N] in 0..5\n");
}
