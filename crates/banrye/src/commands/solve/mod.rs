//! `banrye solve`: from the judge's input to the judge's output, as a stream in constant memory.
//!
//! - `lines` cuts a stream into clean lines, and `output` collects the answers.
//! - `session` joins the two, and words the errors.
//! - `triple`, `matchsticks` and `dice` each know one format.

pub(super) mod dice;
mod lines;
pub(super) mod matchsticks;
pub(super) mod number;
mod output;
mod problem;
mod session;
#[cfg(test)]
mod tests;
pub(super) mod triple;

use std::fs::File;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anstyle::AnsiColor;
use banrye_text::{Phrase, phrase, tr};

pub(super) use self::problem::Problem;
pub(super) use self::session::{Session, mismatch, quoted};
use crate::failure::{Failure, Outcome, Status};

#[derive(clap::Args)]
#[command(
    about = tr!("Turn a judge's input into the judge's output", "문제의 입력을 읽고 정답을 출력합니다"),
    after_help = tr!(
        "Examples:\n  banrye solve triple input.txt\n  banrye solve boj/3687 < input.txt",
        "예:\n  banrye solve triple input.txt\n  banrye solve boj/3687 < input.txt"
    ),
)]
pub(crate) struct Args {
    #[arg(help = Problem::help())]
    problem: String,
    #[arg(help = tr!("The input; standard input if it is left out or is -", "입력 파일. 생략하거나 -를 쓰면 표준 입력"))]
    file: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Outcome {
    let problem = Problem::named(&args.problem)?;
    let mut stdout = io::stdout().lock();
    let mut typed = false;
    let mut session = match args.file.filter(|path| path.as_os_str() != "-") {
        Some(path) => {
            let origin = Phrase::verbatim(path.display());
            let file = File::open(&path).map_err(|error| session::unreadable(&origin, &error))?;
            Session::new(file, origin, &mut stdout)?
        }
        None => {
            typed = io::stdin().is_terminal();
            if typed {
                let example = problem.small_input();
                let _ = writeln!(
                    io::stderr(),
                    "{}",
                    tr!(
                        "Type or paste the judge's input, such as:\n{example}",
                        "문제의 입력을 치거나 붙여 넣으세요. 예:\n{example}"
                    )
                );
            }
            Session::new(io::stdin().lock(), phrase!("standard input", "표준 입력"), &mut stdout)?
        }
    };
    // Someone who types has finished with the last case, and should not need to press Ctrl-D.
    solve(problem, &mut session, !typed, &mut warn)?;
    Ok(Status::Fine)
}

fn solve(
    problem: Problem,
    session: &mut Session<'_>,
    read_to_end: bool,
    warn: &mut dyn FnMut(Phrase),
) -> Result<(), Failure> {
    let solved = match problem {
        Problem::Triple => triple::solve(session, warn),
        Problem::Matchsticks => matchsticks::solve(session),
        Problem::Dice => dice::solve(session),
    };
    // The answers before a bad line are still wanted.
    session.output.flush()?;
    solved?;
    if read_to_end { session.end() } else { Ok(()) }
}

pub(super) fn warn(message: Phrase) {
    let (style, label) = (AnsiColor::Yellow.on_default().bold(), tr!("warning", "경고"));
    let message = message.to_string();
    // With stderr gone there is nowhere left to warn.
    let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", banrye_text::visible(&message));
}
