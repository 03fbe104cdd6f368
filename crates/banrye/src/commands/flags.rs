//! The flags that `check` and `run` share.

use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_call::Order;
use banrye_check::{Request, Running};
use banrye_problem::judges::{self, OnlineJudge};
use banrye_problem::{Choice, parse_duration, parse_memory, parse_tolerance};
use banrye_text::tr;

use super::subject::{input_help, problem_help, statement_help};
use crate::report::{Format, Reporter};

#[derive(clap::Args)]
#[command(next_help_heading = tr!("The problem (by default, told from the file's folder or name)", "문제 (지정하지 않으면 파일의 폴더나 이름으로 찾습니다)"))]
pub(super) struct ProblemFlags {
    #[arg(long, short, value_name = "FILE", help = statement_help())]
    statement: Option<PathBuf>,
    #[arg(long, short, value_name = "P", help = problem_help())]
    problem: Option<String>,
    #[arg(long, short, value_name = "DESCRIPTION", allow_hyphen_values = true, help = input_help())]
    input: Option<String>,
    #[arg(long, short, value_name = "FILE", help = tr!("A correct program; a slow brute force will do. Repeat it for a second opinion", "정답 코드. 느린 완전 탐색이어도 됩니다. 여러 번 주면 서로 교차 확인합니다"))]
    reference: Vec<PathBuf>,
    #[arg(long, value_name = "NAME", value_parser = judges::named, help = judge_help())]
    judge: Option<&'static OnlineJudge>,
    #[arg(long, short, value_name = "FILE", help = tr!("A program that prints an input, given a seed as its argument", "시드를 인자로 받아 입력을 출력하는 프로그램"))]
    generator: Vec<PathBuf>,
    #[arg(long, value_name = "FILE", help = tr!("A program that reads an input and exits 0 if it is legal", "입력을 읽고 올바르면 0으로 끝나는 프로그램"))]
    validator: Option<PathBuf>,
    #[arg(long, value_name = "FILE", conflicts_with_all = ["exact", "ignore_case", "tolerance", "any_order"])]
    #[arg(help = tr!("A program that judges outputs, called as `checker input output answer`", "`checker input output answer`로 불려 출력을 채점하는 프로그램"))]
    checker: Option<PathBuf>,
    #[arg(long, help = tr!("Compare the exact text, not just the tokens", "토큰만이 아니라 공백까지 비교합니다"))]
    exact: bool,
    #[arg(long, help = tr!("Take `yes` for `YES`, and so for every letter", "`yes`와 `YES`처럼 대소문자를 구분하지 않습니다"))]
    ignore_case: bool,
    #[arg(long, value_name = "1e-6", value_parser = parse_tolerance)]
    #[arg(help = tr!("Allow decimals this absolute or relative error", "실수에 이만큼의 절대 또는 상대 오차를 허용합니다"))]
    tolerance: Option<f64>,
    #[arg(long, value_name = "LEVEL", num_args = 0..=1, require_equals = true, default_missing_value = "top")]
    #[arg(help = tr!("Ignore the order of a function's answer; with =deep, in its inner lists too", "함수가 낸 답의 순서를 보지 않습니다. =deep이면 안쪽 배열의 순서도 보지 않습니다"))]
    any_order: Option<Level>,
    #[arg(long, value_name = "NAME", help = tr!("The function or class to call, where there is a doubt", "호출할 함수나 클래스. 어느 것인지 모호할 때 줍니다"))]
    function: Option<String>,
    #[arg(long, help = tr!("Forget the flags that this file was last checked with", "이 파일을 지난번에 검사할 때 준 옵션을 잊습니다"))]
    forget: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Level {
    Top,
    Deep,
}

#[derive(clap::Args)]
#[command(next_help_heading = tr!("Each run", "실행"))]
pub(super) struct RunFlags {
    #[arg(long, value_name = "2s", value_parser = parse_duration)]
    #[arg(help = tr!("The time limit, with no allowance for the language", "시간 제한. 언어별 추가 시간은 없습니다"))]
    time_limit: Option<Duration>,
    #[arg(long, value_name = "256M", value_parser = parse_memory)]
    #[arg(help = tr!("The memory limit, with no allowance for the language", "메모리 제한. 언어별 추가 메모리는 없습니다"))]
    memory_limit: Option<u64>,
    #[arg(long, value_name = "NAME", help = tr!("The solution's language, such as pypy3 or cpp17 [default: by its ending]", "pypy3, cpp17 같은 풀이의 언어 [기본값: 확장자에 따름]"))]
    language: Option<String>,
    #[arg(long, short, value_name = "J", value_parser = clap::value_parser!(u16).range(1..=256))]
    #[arg(help = tr!("How many runs at once [default: one for each core]", "동시에 실행할 수 [기본값: 코어 수]"))]
    jobs: Option<u16>,
    #[arg(long, help = tr!("Start a new process for every run", "실행할 때마다 새 프로세스를 띄웁니다"))]
    fresh: bool,
    #[arg(long, help = tr!("Let programs write anywhere and use the network", "프로그램이 어디에나 쓰고 네트워크를 쓰도록 둡니다"))]
    pub(super) no_containment: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = tr!("The report", "보고서"))]
pub(super) struct OutputFlags {
    #[arg(long, value_name = "FORMAT", help = tr!("How to write it", "text, markdown, json, html 중 하나"))]
    format: Option<Format>,
    #[arg(long, conflicts_with = "format", help = tr!("One JSON object for each file, one on a line", "파일마다 JSON 객체를 한 줄씩 출력합니다"))]
    json: bool,
    #[arg(long, help = tr!("Cut no input, output or message short", "입력, 출력, 메시지를 줄이지 않고 모두 보여 줍니다"))]
    full: bool,
    #[arg(long, short, help = tr!("Say on standard error where the time went, and why inputs were skipped", "시간이 어디에 쓰였고 어떤 입력을 왜 건너뛰었는지 표준 오류에 영어로 적습니다"))]
    pub(super) verbose: bool,
}

fn judge_help() -> String {
    let names = judges::all().iter().map(|judge| judge.name).collect::<Vec<_>>().join(", ");
    tr!(
        "The site whose rules apply: {names} [default: by the problem's id, address or path]",
        "규칙을 따를 채점 사이트: {names} [기본값: 문제 번호, 주소, 경로에 따름]"
    )
}

pub(super) fn request(solution: &Path, problem: &ProblemFlags, run: &RunFlags) -> Request {
    let jobs = run.jobs.map_or(Running::default().jobs, usize::from);
    Request {
        solution: solution.to_owned(),
        language: run.language.clone(),
        problem: Choice {
            problem: problem.problem.clone(),
            input: problem.input.clone(),
            statement: problem.statement.clone(),
            judge: problem.judge,
            references: problem.reference.clone(),
            ignore_case: problem.ignore_case,
            generators: problem.generator.clone(),
            validator: problem.validator.clone(),
            checker: problem.checker.clone(),
            exact: problem.exact,
            tolerance: problem.tolerance,
            function: problem.function.clone(),
            order: problem
                .any_order
                .map(|level| if level == Level::Deep { Order::FreeThroughout } else { Order::FreeAtTop }),
        },
        forget: problem.forget,
        time_limit: run.time_limit,
        memory_limit: run.memory_limit,
        running: Running { jobs, fresh: run.fresh, contained: !run.no_containment },
    }
}

impl OutputFlags {
    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(if self.json { Format::Json } else { Format::Text })
    }

    pub(super) fn reporter(&self, several: bool) -> Reporter {
        Reporter::new(self.format(), several, self.full)
    }

    pub(super) fn start_log(&self) {
        if self.verbose {
            let log = tracing_subscriber::fmt().with_writer(io::stderr).with_max_level(tracing::Level::DEBUG);
            log.with_target(false)
                .with_level(false)
                .with_timer(tracing_subscriber::fmt::time::uptime())
                .init();
        }
    }
}
