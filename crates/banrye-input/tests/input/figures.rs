//! Which picture a description gives each list.

use banrye_input::{Content, Description, Notation};

fn drawn(description: &str, input: &str, case: usize) -> String {
    let notation = if description.contains("binary tree") { Notation::Values } else { Notation::Lines };
    let description = Description::parse_in(description, notation).unwrap();
    description.validate(input).unwrap();
    let short = |content| match content {
        Content::Values(values) => format!("values {}", values.join(",")),
        Content::Grid(rows) => {
            format!("grid {}", rows.iter().map(|row| row.concat()).collect::<Vec<_>>().join("/"))
        }
        Content::Intervals(pairs) => format!("intervals {}", pairs.concat().join(",")),
        Content::Points(pairs) => format!("points {}", pairs.concat().join(",")),
        Content::BinaryTree { root, nodes } => format!("tree {} {:?}", nodes[root].0, nodes[root].1),
        Content::Graph { vertices, edges, is_directed } => {
            let sign = if is_directed { '>' } else { '-' };
            let edge = |([from, to], weight): ([usize; 2], Option<String>)| {
                format!(
                    " {}{sign}{}{}",
                    vertices[from],
                    vertices[to],
                    weight.map_or(String::new(), |weight| format!(":{weight}"))
                )
            };
            format!("graph {}{}", vertices.concat(), edges.into_iter().map(edge).collect::<String>())
        }
    };
    description
        .figures(input, case)
        .into_iter()
        .map(|figure| short(figure.content))
        .collect::<Vec<_>>()
        .join("; ")
}

#[test]
fn each_list_is_what_its_description_says() {
    for (description, input, expected) in [
        ("N in 1..9; A[N] in -1.0..1.0", "2\n-0.5 1.0\n", "values -0.5,1.0"),
        ("N in 1..9; N lines: w v in 1..9", "2\n1 2\n3 4\n", "values 1,3; values 2,4"),
        ("R C in 1..9; R lines: row is C chars of [.#]", "2 2\n.#\n##\n", "grid .#/##"),
        ("N in 1..9; for i in 1..N: row[i] in 0..9", "2\n7\n3 8\n", "grid 7/38"),
        ("N in 1..9; N lines: word is 1..9 chars of [ab]", "2\na\nbb\n", ""),
        ("N in 2..9; N-1 lines: p q in 1..N; where (p, q) is a tree", "3\n1 2\n3 1\n", "graph 123 1-2 3-1"),
        (
            "N M in 0..9; M lines: u v in 1..N, w in 1..9; where (u, v) is a directed graph",
            "3 1\n2 1 7\n",
            "graph 123 2>1:7",
        ),
        ("N M in 0..9; M lines: u v in 1..N; where (u, v) is a simple graph", "2 0\n", "graph 12"),
        ("N M in 1..9; M lines: 1 <= a < b <= N", "3 1\n1 3\n", "graph 123 1-3"),
        ("N in 2..9; P[i in 2..N] in 1..i-1", "3\n1 1\n", "graph 123 1-2 1-3"),
        (
            "N M in 1..9; u[M] in 1..N; v[M] in 1..N; where (u, v) is a simple graph",
            "3 2\n1 2\n2 3\n",
            "graph 123 1-2 2-3",
        ),
        (
            "N Q in 1..9; A[N] in 1..9; Q lines: 1 <= a <= b <= N",
            "2 1\n5 6\n1 2\n",
            "values 5,6; intervals 1,2",
        ),
        ("N in 1..9; N lines: p q in 0..99 where p < q", "2\n0 4\n3 9\n", "intervals 0,4,3,9"),
        ("N in 1..9; N lines: x y in -9..9", "1\n-3 4\n", "points -3,4"),
        ("root is a binary tree of 0..9 nodes in 0..9", "0\n", ""),
        ("N in 1..9; N lines: x1 y1 x2 y2 in 0..9", "1\n0 0 1 1\n", ""),
        ("N in 1..9", "3\n", ""),
    ] {
        assert_eq!(drawn(description, input, 0), expected, "{description}");
    }
}

#[test]
fn of_several_cases_the_one_asked_for_is_drawn() {
    let cases = [0, 1, 2]
        .map(|case| drawn("T in 1..9; T times: { N in 1..9; A[N] in 1..9 }", "2\n2\n1 2\n2\n3 4\n", case));
    assert_eq!(cases, ["values 1,2", "values 3,4", ""]);
}
