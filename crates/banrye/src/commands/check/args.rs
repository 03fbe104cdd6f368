//! The arguments of `check`.

use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_check::search::Budget;
use banrye_check::{Effort, Explain, Request};
use banrye_problem::parse_duration;
use banrye_text::tr;

use crate::commands::flags::{self, OutputFlags, ProblemFlags, RunFlags};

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
    cause: CauseFlags,
    #[command(flatten)]
    pub(super) run: RunFlags,
    #[command(flatten)]
    pub(super) output: OutputFlags,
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
    #[arg(long, value_name = "15s", value_parser = parse_duration)]
    #[arg(help = tr!("The most time spent shrinking a failure", "반례를 줄이는 데 쓰는 최대 시간"))]
    shrink_time: Option<Duration>,
    #[arg(long, short, help = tr!("Check again on every save", "저장할 때마다 다시 검사합니다"))]
    pub(super) watch: bool,
}

#[derive(clap::Args)]
#[command(next_help_heading = tr!("The cause", "원인"))]
struct CauseFlags {
    #[arg(long, help = tr!("Name the lines that likely hold the bug, and a fix if one is found. This is a spoiler", "버그가 있을 만한 줄과, 찾으면 고치는 방법까지 알려 줍니다. 스포일러입니다"))]
    hint: bool,
    #[arg(long, value_name = "20s", value_parser = parse_duration)]
    #[arg(help = tr!("The most time spent on the hint, which this asks for too", "힌트를 찾는 데 쓰는 최대 시간. --hint도 함께 켭니다"))]
    hint_time: Option<Duration>,
    #[arg(long, help = tr!("Show how the time grows with the input, even if it is not too slow", "시간 초과가 아니어도 입력 크기에 따라 시간이 어떻게 느는지 보여 줍니다"))]
    growth: bool,
}

impl Args {
    pub(super) fn request(&self, solution: &Path) -> Request {
        flags::request(solution, &self.problem, &self.run)
    }

    pub(super) fn effort(&self) -> Effort {
        let Self { search, cause, .. } = self;
        let usual_time = if search.exhaustive { TIME_BEFORE_EXHAUSTIVE } else { Effort::TIME };
        Effort {
            budget: Budget {
                time: search.time.or(search.cases.is_none().then_some(usual_time)),
                cases: search.cases,
            },
            exhaustive: search.exhaustive,
            seed: search.seed,
            shrink_time: search.shrink_time.unwrap_or(Effort::default().shrink_time),
            given: search.from.clone(),
            explain: Explain {
                growth: cause.growth,
                hint: cause.hint_time.or(cause.hint.then_some(Effort::HINT_TIME)),
            },
        }
    }
}
