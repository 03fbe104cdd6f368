//! What a statement says of its answers.

use banrye_call::Type;
use banrye_statement::Statement;

use crate::functions::leetcode;

fn asking(output: &str) -> Statement {
    Statement::parse(&format!("## Input\n\nOne number.\n\n## Output\n\n{output}\n")).unwrap()
}

#[test]
fn a_tolerance_is_read() {
    for (output, tolerance) in [
        ("Its absolute or relative error must not exceed $10^{-6}$.", Some(1e-6)),
        ("절대/상대 오차는 10<sup>-9</sup>까지 허용한다.", Some(1e-9)),
        ("An error of 0.01 is allowed.", Some(0.01)),
        ("Print it modulo $10^9+7$.", None),
    ] {
        assert_eq!(asking(output).tolerance(), tolerance, "{output}");
    }
}

#[test]
fn several_outputs_are_told_from_a_free_letter_case() {
    for (output, several, free_case) in [
        ("If there are several answers, print any of them.", true, false),
        ("Print the boxes in any order.", true, false),
        ("답이 여러 개라면 아무거나 출력한다.", true, false),
        ("You can print each letter in any case.", false, true),
        ("If there are several answers, print the smallest.", false, false),
    ] {
        let statement = asking(output);
        assert_eq!(
            (statement.several_outputs().is_some(), statement.ignores_case()),
            (several, free_case),
            "{output}"
        );
    }
}

#[test]
fn a_function_may_have_other_answers_as_good() {
    let list = Type::Number.nested(1);
    for (story, result, order, several) in [
        ("You may return the answer in any order.", &list, true, false),
        ("Find all the pairs that add up to k.", &list, true, false),
        ("Return all the pairs in ascending order.", &list, false, false),
        ("You can take the stones in any order. Return their weights.", &list, false, false),
        ("If there are several peaks, return any of them.", &Type::Number, false, true),
        ("[2,1] would also have been accepted.", &list, false, true),
        ("The path 1, 3 is also valid.", &Type::Number, false, false),
        ("If there are multiple answers, return the smallest.", &list, false, false),
    ] {
        let statement = Statement::parse(&leetcode(story, "n = 1", "`1 <= n <= 9`")).unwrap();
        let found = (statement.any_order().is_some(), statement.several_answers(result).is_some());
        assert_eq!(found, (order, several), "{story}");
    }
}
