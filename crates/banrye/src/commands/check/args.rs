//! The arguments of `check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_call::Order;
use banrye_check::search::Budget;
use banrye_check::{Request, Running};
use banrye_problem::judges::{self, OnlineJudge};
use banrye_problem::{Choice, parse_duration, parse_memory, parse_tolerance};
use banrye_text::tr;

use crate::commands::subject::{input_help, problem_help, statement_help};
use crate::report::Format;

const DEFAULT_TIME: Duration = Duration::from_secs(5);
/// The ordinary search ahead of an exhaustive one, which finds most bugs far sooner.
const TIME_BEFORE_EXHAUSTIVE: Duration = Duration::from_secs(2);

#[derive(clap::Args)]
#[command(about = tr!("Find the smallest input on which a solution fails", "풀이가 틀리는 가장 작은 입력을 찾습니다"))]
pub(crate) struct Args {
    #[arg(required = true, value_name = "FILE", help = tr!("Solutions, or folders of them", "풀이 파일, 또는 풀이가 든 폴더"))]
    pub(super) files: Vec<PathBuf>,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    pub(super) search: SearchFlags,
    #[command(flatten)]
    pub(super) run: RunFlags,
    #[command(flatten)]
    pub(super) output: OutputFlags,
}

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
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Level {
    Top,
    Deep,
}

#[derive(clap::Args)]
#[command(next_help_heading = tr!("The search", "탐색"))]
pub(super) struct SearchFlags {
    #[arg(long, short, value_name = "5s", value_parser = parse_duration)]
    #[arg(help = tr!("How long to search, without builds and shrinking", "찾는 시간. 빌드와 반례 줄이기는 뺍니다"))]
    time: Option<Duration>,
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    #[arg(help = tr!("How many cases to try; given alone, it lifts --time", "시험할 케이스 수. 이것만 주면 --time 제한이 없어집니다"))]
    cases: Option<u64>,
    #[arg(long, help = tr!("Try every legal case, however long that takes", "오래 걸려도 가능한 모든 케이스를 시험합니다"))]
    exhaustive: bool,
    #[arg(long, value_name = "S", default_value_t = 1, help = tr!("The same seed repeats the search; another tries other inputs", "시드가 같으면 같은 탐색을, 다르면 다른 입력을 시험합니다"))]
    pub(super) seed: u64,
    #[arg(long, value_name = "FILE", help = tr!("Shrink a failing input that you already have", "이미 가진 반례를 작게 줄입니다"))]
    from: Option<PathBuf>,
    #[arg(long, value_name = "15s", default_value = "15s", hide_default_value = true, value_parser = parse_duration)]
    #[arg(help = tr!("The most time spent shrinking a failure", "반례를 줄이는 데 쓰는 최대 시간"))]
    shrink_time: Duration,
    #[arg(long, short, help = tr!("Check again on every save", "저장할 때마다 다시 검사합니다"))]
    pub(super) watch: bool,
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
    #[arg(long, value_name = "FORMAT", help = tr!("How to write it", "text, markdown, json 중 하나"))]
    format: Option<Format>,
    #[arg(long, conflicts_with = "format", help = tr!("One JSON object for each file, one on a line", "파일마다 JSON 객체를 한 줄씩 출력합니다"))]
    json: bool,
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

impl Args {
    pub(super) fn request(&self, solution: &Path) -> Request {
        let Self { problem, search, run, .. } = self;
        let usual_time = if search.exhaustive { TIME_BEFORE_EXHAUSTIVE } else { DEFAULT_TIME };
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
            budget: Budget {
                time: search.time.or(search.cases.is_none().then_some(usual_time)),
                cases: search.cases,
            },
            exhaustive: search.exhaustive,
            seed: search.seed,
            time_limit: run.time_limit,
            memory_limit: run.memory_limit,
            shrink_time: search.shrink_time,
            given: search.from.clone(),
            running: Running { jobs, fresh: run.fresh, contained: !run.no_containment },
        }
    }
}

impl OutputFlags {
    pub(super) fn format(&self) -> Format {
        self.format.unwrap_or(if self.json { Format::Json } else { Format::Text })
    }
}
