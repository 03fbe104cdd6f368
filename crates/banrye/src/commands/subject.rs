//! `--problem P | --input DESCRIPTION | --statement FILE`, as `gen` and `validate` take them.

use std::io::{self, Write};
use std::path::PathBuf;

use banrye_problem::{Choice, Environment, Problem};
use banrye_text::{Phrase, tr, visible};

#[derive(clap::Args)]
pub(crate) struct Subject {
    #[arg(long, short, value_name = "P", conflicts_with = "input", help = problem_help())]
    problem: Option<String>,
    #[arg(long, short, value_name = "DESCRIPTION", allow_hyphen_values = true, help = input_help())]
    input: Option<String>,
    #[arg(long, short, value_name = "FILE", conflicts_with_all = ["problem", "input"], help = statement_help())]
    pub(super) statement: Option<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("A function-style solution, whose arguments the inputs are", "함수형 풀이. 입력을 이 함수의 인자로 봅니다"))]
    solution: Option<PathBuf>,
}

pub(super) fn problem_help() -> String {
    tr!(
        "A built-in name (triple, matchsticks, dice), a judge's id (boj/1041), a folder or a package",
        "내장 문제 이름(triple, matchsticks, dice), 문제 번호(boj/1041), 폴더 또는 패키지"
    )
}

pub(super) fn input_help() -> String {
    tr!(
        "A description of the input, such as 'N in 1..10^5; A[N] in 1..N' or 'T in 1..10; T times: {{ N in 1..9; A[N] in 1..9 }}', or a file that holds one",
        "'N in 1..10^5; A[N] in 1..N'이나 'T in 1..10; T times: {{ N in 1..9; A[N] in 1..9 }}' 같은 입력 설명, 또는 그것을 담은 파일"
    )
}

pub(super) fn statement_help() -> String {
    tr!(
        "The problem's statement: a saved page, Markdown or copied text; - is standard input",
        "문제 파일: 저장한 페이지, 마크다운, 복사한 글. -는 표준 입력"
    )
}

impl Subject {
    /// The problem that the flags give, or else the one whose folder the user stands in.
    pub(super) fn load(&self) -> Result<(Problem, Environment), Phrase> {
        Choice {
            problem: self.problem.clone(),
            input: self.input.clone(),
            statement: self.statement.clone(),
            ..Choice::default()
        }
        .here(self.solution.as_deref())
    }
}

/// Says on standard error what the problem's rules leave out.
pub(super) fn warn_of_unread(problem: &Problem) {
    if !problem.unread().is_empty() {
        let lines: String =
            problem.unread().iter().map(|sentence| format!("\n  {}", visible(sentence))).collect();
        let words = tr!("not checked:{lines}", "확인하지 않은 조건:{lines}");
        let _ = writeln!(io::stderr(), "{words}");
    }
}
