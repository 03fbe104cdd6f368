//! `--problem P | --input DESCRIPTION`, as `gen` and `validate` take them.

use std::path::Path;

use banrye_check::locate;
use banrye_check::problem::{Described, Problem};
use banrye_text::{Phrase, phrase, tr};

use crate::environment::Environment;

#[derive(clap::Args)]
pub(crate) struct Subject {
    #[arg(long, short, value_name = "P", conflicts_with = "input", help = problem_help())]
    problem: Option<String>,
    #[arg(long, short, value_name = "DESCRIPTION", allow_hyphen_values = true, help = input_help())]
    input: Option<String>,
}

pub(super) fn problem_help() -> String {
    tr!(
        "A built-in name (triple, matchsticks, dice), a judge's id (boj/1041), a folder or a package",
        "내장 문제 이름(triple, matchsticks, dice), 문제 번호(boj/1041), 폴더 또는 패키지"
    )
}

pub(super) fn input_help() -> String {
    tr!(
        "A description of the input, such as 'N in 1..10^5; A[N] in 1..N', or a file that holds one",
        "'N in 1..10^5; A[N] in 1..N' 같은 입력 설명, 또는 그것을 담은 파일"
    )
}

impl Subject {
    /// The problem that the flags give, or else the one whose folder the user stands in.
    pub(super) fn load(&self) -> Result<(Problem, Environment), Phrase> {
        let environment = Environment::around(Path::new("_"), self.problem.as_deref().map(Path::new))?;
        let mut problem = match (&self.problem, &self.input) {
            (Some(name), _) => locate::named(name, &environment.context)?,
            (None, Some(input)) => Problem { described: Some(Described::from_argument(input)?), ..Problem::new(Phrase::verbatim("")) },
            (None, None) => locate::here(&environment.context)?.ok_or_else(|| {
                phrase!(
                    "which problem? Give --problem dice, or --input 'N in 1..100; A[N] in 1..N', or run this in a problem folder",
                    "어느 문제인가요? --problem dice나 --input 'N in 1..100; A[N] in 1..N'을 주거나 문제 폴더에서 실행하세요"
                )
            })?,
        };
        problem.largest_values = environment.largest_values.unwrap_or(problem.largest_values);
        Ok((problem, environment))
    }
}
