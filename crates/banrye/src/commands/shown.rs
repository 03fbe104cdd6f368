//! From the end of a check to what its report shows.

use std::path::Path;

use banrye_check::Checked;
use banrye_check::report::Verdict;

use super::explain;
use crate::report::{Shown, Subject};

pub(super) fn shown(file: &Path, seed: u64, checked: Checked) -> Shown {
    let found = checked.result.as_ref().ok().and_then(|report| report.counterexample.as_ref());
    let wrong = found.filter(|found| found.verdict == Verdict::WrongAnswer);
    let builtin = checked.problem.as_ref().and_then(|(problem, _)| problem.builtin);
    let reason = builtin.zip(wrong).and_then(|(problem, found)| explain::reason(problem, &found.input));
    let input = found.map(|found| &found.input).or(checked.execution.as_ref().map(|run| &run.input));
    let picture = builtin.zip(input).and_then(|(problem, input)| explain::picture(problem, input));
    let subject = checked.problem.map(|(problem, clue)| Subject::new(&problem, clue));
    let Checked { result, recalled, execution, .. } = checked;
    Shown { file: file.to_owned(), subject, seed, result, recalled, execution, reason, picture }
}
