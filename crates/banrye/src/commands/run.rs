//! `banrye run`: one input, with all that the program does on it.

use std::path::PathBuf;

use banrye_check::Checked;
use banrye_text::tr;

use super::flags::{self, OutputFlags, ProblemFlags, RunFlags};
use super::shown::shown;
use crate::failure::{Failure, Outcome, Status};
use crate::report::Progress;

#[derive(clap::Args)]
#[command(about = tr!("Run a solution on one input, and show all that it prints", "풀이를 입력 하나로 실행하고 출력을 모두 보여 줍니다"))]
pub(crate) struct Args {
    #[arg(value_name = "FILE", help = tr!("The solution", "풀이 파일"))]
    file: PathBuf,
    #[arg(id = "input_file", value_name = "INPUT")]
    #[arg(help = tr!("The input's file; - is standard input [default: the last saved failure]", "입력 파일. -는 표준 입력 [기본값: 마지막으로 저장된 반례]"))]
    input: Option<PathBuf>,
    #[arg(long, conflicts_with_all = ["json", "format"])]
    #[arg(help = tr!("Open gdb, lldb, pdb or jdb on that input", "그 입력으로 gdb, lldb, pdb, jdb를 엽니다"))]
    debug: bool,
    #[command(flatten)]
    problem: ProblemFlags,
    #[command(flatten)]
    run: RunFlags,
    #[command(flatten)]
    output: OutputFlags,
}

pub(crate) fn run(args: &Args) -> Outcome {
    args.output.start_log();
    let (request, input) = (flags::request(&args.file, &args.problem, &args.run), args.input.as_deref());
    // Ctrl-C must still end a wait for typed input, so that is read before the signal is taken over.
    let input = banrye_check::OneInput::new(input)?;
    let cancel = banrye_run::cancel_on_interrupt();
    let checked = if args.debug {
        let Checked { problem, recalled, result, execution, files, unprepared } =
            banrye_check::debug(&request, &input, &cancel);
        let Err(error) = result else { return Ok(Status::Fine) };
        Checked { problem, recalled, result: Err(error), execution, files, unprepared }
    } else {
        Progress::during(&args.file, !args.output.verbose, |events| {
            banrye_check::run(&request, &input, &cancel, events)
        })
    };
    let shown = shown(&args.file, 1, checked);
    match args.output.reporter(false).report(&shown).map_err(Failure::from) {
        Ok(()) | Err(Failure::ClosedPipe) => Ok(shown.status()),
        Err(failure) => Err(failure),
    }
}
