//! `banrye validate`: is this input legal?

use std::io::Write;
use std::path::PathBuf;

use banrye_problem::Content;
use banrye_text::{phrase, tr, visible};

use super::subject::{Subject, warn_of_unread};
use crate::failure::{Outcome, Status};
use crate::report::style::{BAD, GOOD};

#[derive(clap::Args)]
#[command(about = tr!("Say whether an input keeps a problem's rules", "입력이 문제의 조건을 지키는지 확인합니다"))]
pub(crate) struct Args {
    #[arg(help = tr!("The input [default: standard input]", "입력 파일 [기본값: 표준 입력]"))]
    file: Option<PathBuf>,
    #[command(flatten)]
    subject: Subject,
}

pub(crate) fn run(args: Args) -> Outcome {
    let file = args.file.filter(|path| path.as_os_str() != "-");
    if file.is_none() && args.subject.statement.as_ref().is_some_and(|path| path.as_os_str() == "-") {
        return Err(phrase!(
            "the statement and the input cannot both come from standard input; name a file for one",
            "문제와 입력을 모두 표준 입력으로 받을 수는 없습니다. 하나는 파일로 주세요"
        )
        .into());
    }
    let (problem, environment) = args.subject.load()?;
    let (name, input) = match file {
        Some(path) => (path.display().to_string(), Content::File(path).read()?),
        None => (tr!("the input", "입력"), Content::standard_input()?.read()?),
    };
    let (status, style, mark, words) = match banrye_check::validate(&problem, &environment.toolbox, input)? {
        None if !problem.unread().is_empty() => (
            Status::Fine,
            GOOD,
            '✓',
            tr!("{name} keeps the rules that were read", "{name}: 읽은 조건은 모두 지킵니다"),
        ),
        None => (Status::Fine, GOOD, '✓', tr!("{name} is legal", "{name}: 올바른 입력입니다")),
        Some(cause) => (
            Status::AtFault,
            BAD,
            '✗',
            tr!("{name} is illegal: {cause}", "{name}: 올바르지 않은 입력입니다. {cause}"),
        ),
    };
    // The exit code is the answer, whether or not anyone still reads the words.
    let _ = writeln!(anstream::stdout(), "{style}{mark}{style:#} {}", visible(&words));
    warn_of_unread(&problem);
    Ok(status)
}
