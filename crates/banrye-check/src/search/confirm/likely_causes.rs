//! Likely causes of a failure that lie outside the program's logic.

use banrye_call::Order;
use banrye_problem::compare::{Comparison, LetterCase, Spacing, Tolerance, Values};
use banrye_problem::{Judging, Problem};
use banrye_run::Run;

use crate::Warning;
use crate::search::input::Input;

/// The loosest error that statements commonly allow.
const USUAL_TOLERANCE: f64 = 1e-4;

pub(super) fn to_wrong_answer(problem: &Problem, input: &Input, run: &Run) -> impl Iterator<Item = Warning> {
    let compared = match (problem.judgings(input.name.as_deref())[0], input.expected()) {
        (&Judging::Compare(usual), Some(answer)) => Some((usual, answer)),
        _ => None,
    };
    let right_if = |loosen: fn(Comparison) -> Comparison| {
        compared.is_some_and(|(usual, answer)| loosen(usual).first_difference(answer, &run.stdout).is_none())
    };
    let tolerant = |usual: Comparison| Comparison {
        tolerance: usual.tolerance.or(Some(Tolerance::either(USUAL_TOLERANCE))),
        ..usual
    };
    // A problem that came whole would have brought its checker.
    let may_have_several = !problem.published && problem.builtin.is_none() && problem.calls.is_none();
    let names_output = problem.files.as_ref().is_some_and(|files| files.output.is_some());
    let is_reordered = |order| {
        compared.is_some_and(|(usual, answer)| {
            let values = usual.values.map(|values| Values { order, ..values });
            values.is_some() && Comparison { values, ..usual }.first_difference(answer, &run.stdout).is_none()
        })
    };
    let about_the_output = [
        (is_reordered(Order::FreeAtTop), Warning::OnlyOrderWrong { deep: false }),
        (is_reordered(Order::FreeThroughout), Warning::OnlyOrderWrong { deep: true }),
        (right_if(|usual| Comparison { spacing: Spacing::Free, ..usual }), Warning::OnlySpacingWrong),
        (right_if(|usual| Comparison { letter_case: LetterCase::Free, ..usual }), Warning::OnlyCaseWrong),
        (right_if(tolerant), Warning::NearlyEqual),
        (
            problem.calls.is_none()
                && compared.is_some_and(|(_, answer)| has_stray_words(answer, &run.stdout)),
            Warning::StrayPrints,
        ),
        (
            may_have_several && compared.is_some_and(|(_, answer)| look_alike(answer, &run.stdout)),
            Warning::SeveralAnswers,
        ),
    ];
    [
        (run.read_input == Some(false) && !input.text.is_empty()).then_some(Warning::InputUnread),
        run.answer_file().filter(|_| !names_output).map(|file| Warning::AnswerInFile(file.to_owned())),
        about_the_output.into_iter().find_map(|(holds, hint)| holds.then_some(hint)),
    ]
    .into_iter()
    .flatten()
}

/// Whether an output is the answer and some more lines that hold words, where the answer has none.
fn has_stray_words(answer: &[u8], output: &[u8]) -> bool {
    fn without_words(text: &[u8]) -> Vec<&[u8]> {
        let lines = text.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
        lines.filter(|line| !line.is_empty() && !has_words(line)).collect()
    }
    fn has_words(text: &[u8]) -> bool {
        text.iter().any(|byte| byte.is_ascii_alphabetic() || !byte.is_ascii() || *byte == b'[')
    }
    !has_words(answer)
        && !answer.trim_ascii().is_empty()
        && has_words(output)
        && without_words(answer) == without_words(output)
}

/// Whether two outputs have the same tokens in another order; or the same verdict or count on their first
/// line, and then lists of one length, as where a problem asks for any witness.
fn look_alike(answer: &[u8], output: &[u8]) -> bool {
    let [answer, output] = [answer, output].map(String::from_utf8_lossy);
    let [mut right, mut given] =
        [&answer, &output].map(|text| text.split_ascii_whitespace().collect::<Vec<_>>());
    let widths =
        |text: &str| text.lines().map(|line| line.split_ascii_whitespace().count()).collect::<Vec<_>>();
    let shape = widths(answer.trim_end());
    let has_witness = right.first() == given.first()
        && shape == widths(output.trim_end())
        && matches!(shape[..], [1, second, ..] if second > 1);
    right.sort_unstable();
    given.sort_unstable();
    has_witness || right == given
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_extra_lines_with_words_are_stray_prints() {
        let outputs = ["cur 0\n7\n", "[1, 2]\n7\n", "cur 0\n8\n", "0\n7\n", "None\n"];
        assert_eq!(
            outputs.map(|output| has_stray_words(b"7\n", output.as_bytes())),
            [true, true, false, false, false]
        );
    }

    #[test]
    fn another_order_or_another_witness_looks_like_a_second_answer() {
        for (answer, output, alike) in [
            ("1 2\n", "2 1\n", true),
            ("YES\n1 4\n", "YES\n2 3", true),
            ("2\n1 4\n", "3\n1 4\n", false),
            ("2\n1 4\n", "2\n1 4 5\n", false),
            ("1\n5\n", "1\n6\n", false),
            ("7\n", "8\n", false),
        ] {
            assert_eq!(look_alike(answer.as_bytes(), output.as_bytes()), alike, "{answer:?} {output:?}");
        }
    }
}
