//! Statements of functions, as LeetHub and BaekjoonHub save them.

use banrye_statement::{Example, Statement};

use crate::{assert_read, read};

pub(crate) fn leetcode(story: &str, input: &str, constraints: &str) -> String {
    let code = |text: &str| {
        text.replace('<', "&lt;")
            .replace('`', "\u{1}")
            .split('\u{1}')
            .enumerate()
            .map(|(at, part)| if at % 2 == 1 { format!("<code>{part}</code>") } else { part.to_owned() })
            .collect::<String>()
    };
    let constraints: String =
        constraints.split(" / ").map(|line| format!("<li>{}</li>", code(line))).collect();
    format!(
        "<h2>2. Pair Up</h2><p>{}</p><p><strong>Example 1:</strong></p><pre><strong>Input:</strong> {input}\n<strong>Output:</strong> 1\n</pre>\
         <p><strong>Constraints:</strong></p><ul>{constraints}</ul>",
        code(story)
    )
}

pub(crate) fn programmers(story: &str, arguments: &[(&str, &str)], constraints: &str) -> String {
    let cells = |tag: &str, cells: Vec<&str>| {
        cells.iter().map(|cell| format!("<{tag}>{cell}</{tag}>")).collect::<String>()
    };
    let (names, values) = arguments.iter().copied().chain([("result", "1")]).unzip();
    let constraints: String = constraints.split(" / ").map(|line| format!("<li>{line}</li>")).collect();
    format!(
        "# 상자 - 2\n\n### 문제 설명\n\n<p>{story}</p>\n\n<h5>제한사항</h5>\n<ul>{constraints}</ul>\n\n<h5>입출력 예</h5>\n\
         <table><tr>{}</tr><tr>{}</tr></table>",
        cells("th", names),
        cells("td", values)
    )
}

#[test]
fn english_constraints_are_read() {
    assert_read([
        (
            leetcode(
                "Given an array `nums` sorted in non-decreasing order, return a count.",
                "nums = [1,2], k = 1",
                "`1 <= nums.length <= 50` / `-9 <= nums[i] <= 9` / `1 <= k <= nums.length`",
            ),
            "nums_length in 1..50; nums[nums_length] in -9..9 where nums is sorted; k in 1..nums_length",
        ),
        (
            leetcode(
                "Return a count.",
                "grid = [[0,1]]",
                "`m == grid.length` / `n == grid[i].length` / `1 <= m, n <= 8` / `grid[i][j]` is `0` or `1`.",
            ),
            "m in 1..8; n in 1..8; m lines: grid[n] in {0, 1}",
        ),
        (
            leetcode(
                "Return a count.",
                "root = [1,null,2]",
                "The number of nodes in the tree is in the range `[0, 60]`. / `-5 <= Node.val <= 5`",
            ),
            "root is a binary tree of 0..60 nodes in -5..5",
        ),
        (
            leetcode(
                "Return a count.",
                "n = 2, edges = [[0,1]]",
                "`2 <= n <= 9` / `1 <= edges.length <= 20` / `edges[i] = [a_i, b_i]` / `0 <= a_i, b_i < n` / `a_i != b_i`",
            ),
            "n in 2..9; edges_length in 1..20; edges_length lines: a b in 0..n-1 where a != b; let edges = (a, b)",
        ),
        (
            leetcode(
                "You are given strings `words` of the same length.",
                "words = [\"ab\",\"cd\"]",
                "`1 <= words.length <= 9` / `1 <= words[i].length <= 4` / `words[i]` consists of only lowercase English letters.",
            ),
            "words_length in 1..9; words_width in 1..4; words[words_length] is words_width chars of [a-z]",
        ),
    ]);
}

#[test]
fn a_tree_of_a_special_form_is_unread() {
    for form in ["perfect", "complete", "full"] {
        let story = format!("You are given a {form} binary tree.");
        let bounds = "The number of nodes in the tree is in the range `[0, 60]`. / `-5 <= Node.val <= 5`";
        assert_eq!(crate::read(&leetcode(&story, "root = [1,2,3]", bounds)).unread, [story]);
    }
}

#[test]
fn korean_constraints_are_read() {
    let story = "답을 return 하도록 solution 함수를 완성해 주세요.";
    assert_read([
        (
            programmers(
                story,
                &[("boxes", "[3, 1]")],
                "boxes의 길이는 2 이상 100 이하입니다. / boxes의 모든 수는 0 이상 1,000 이하입니다. / boxes에는 같은 수가 2개 이상 담겨있지 않습니다.",
            ),
            "boxes_length in 2..100; boxes[boxes_length] in 0..1000 where boxes is distinct",
        ),
        (
            programmers(
                story,
                &[("my_word", "\"ab\"")],
                "1 ≤ <code>my_word</code>의 길이 ≤ 20 / my_word는 영소문자로만 이루어져 있습니다. / 대문자와 소문자를 구분합니다.",
            ),
            "my_word is 1..20 chars of [a-z]",
        ),
        (
            programmers(
                story,
                &[("a", "[1]"), ("b", "[2]")],
                "1 ≤ a의 길이 ≤ 9 / b의 길이는 a의 길이와 같습니다. / 1 ≤ a의 원소, b의 원소 ≤ 5",
            ),
            "a_length in 1..9; a[a_length] in 1..5; b[a_length] in 1..5",
        ),
    ]);
}

#[test]
fn a_promise_about_the_answer_is_unread() {
    let source = leetcode(
        "Return a count.",
        "n = 2",
        "`1 <= n <= 99` / The answer is guaranteed to fit in a 32-bit integer.",
    );
    assert_eq!(read(&source).unread, ["The answer is guaranteed to fit in a 32-bit integer."]);
}

#[test]
fn examples_are_read_from_the_right_table_or_from_the_text() {
    let examples = |source: &str| {
        let spelt = |example: &Example| {
            let arguments: String =
                example.arguments.iter().map(|(name, text)| format!("{name}:{text} ")).collect();
            format!("{arguments}-> {}", example.answer)
        };
        Statement::parse(source).unwrap().examples().iter().map(spelt).collect::<Vec<_>>()
    };
    let tables = "<table><tr><th>키</th><th>result</th></tr><tr><td>1</td><td>2</td></tr></table>\n<h5>입출력 예</h5>\n\
        <table><thead><tr><th>no</th><th>키(heights)</th><th>결과</th></tr></thead>\
        <tbody><tr><td>예1</td><td><code>[1, 2]</code></td><td>\"a&lt;b\"</td></tr></tbody></table>";
    assert_eq!(examples(tables), ["heights:[1, 2] -> \"a<b\""]);
    let written = "<pre><strong>Input:</strong> s = &quot;a, b = c&quot;, grid = [[1],\n&nbsp; [2]]\n<strong>Output:</strong> [[1],\n[3]]\n\
        <strong>Explanation:</strong> none</pre><div><p><strong>Input:</strong> <span>s = \"\", grid = []</span></p>\
        <p><strong>Output:</strong> <span>2, nums = [1,2,_]</span></p></div>";
    assert_eq!(
        examples(written),
        ["s:\"a, b = c\" grid:[[1],\n  [2]] -> [[1],\n[3]]", "s:\"\" grid:[] -> 2, nums = [1,2,_]"]
    );
    assert_eq!(
        examples("<table><tr><th>a</th><th>result</th></tr></table><p>| [1, 2] | 3 |<br></p>"),
        ["a:[1, 2] -> 3"]
    );
    let explained = "<h5>입출력 예제</h5><table><tr><th>예제</th><th>s</th><th>answer</th><th>설명</th></tr>\
        <tr><td>1</td><td>ab</td><td>2</td><td>1 + 1</td></tr></table>";
    assert_eq!(examples(explained), ["s:ab -> 2"]);
    assert_eq!(examples("<pre>입력: n = 2\n출력: 4</pre>"), ["n:2 -> 4"]);
}
