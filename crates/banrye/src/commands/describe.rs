//! `banrye describe`: a problem's input in our language, read from its statement or learned from its validator.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use banrye_problem::{Choice, Page};
use banrye_run::Cancel;
use banrye_text::{Phrase, tr, visible};
use serde::Serialize;

use crate::failure::{Outcome, Status};
use crate::report::json_line;

/// A problem's longer tests are no samples to show.
const SAMPLE_BYTES: u64 = 64 << 10;

#[derive(clap::Args)]
#[command(about = tr!("Write the description of a problem's input, from its statement or its validator", "문제나 검증기를 읽고 입력 설명을 씁니다"))]
pub(crate) struct Args {
    #[arg(value_name = "STATEMENT", required_unless_present = "problem", help = super::subject::statement_help())]
    statement: Option<PathBuf>,
    #[arg(long, short, value_name = "P", conflicts_with = "statement", help = super::subject::problem_help())]
    problem: Option<String>,
    #[arg(long, help = tr!("One JSON object, with the unread sentences and the samples", "읽지 못한 문장과 예제까지 JSON 객체 하나로 출력합니다"))]
    json: bool,
}

#[derive(Serialize)]
struct Object<'a> {
    description: Option<&'a str>,
    unread: &'a [String],
    samples: Vec<Sample>,
    /// Why there is no description.
    message: Option<&'a str>,
}

#[derive(Serialize)]
struct Sample {
    input: String,
    output: String,
}

/// A description, with what it leaves out.
type Found = Result<(String, Vec<String>), Phrase>;

pub(crate) fn run(args: &Args) -> Outcome {
    let mut samples = Vec::new();
    let found = match &args.statement {
        Some(path) => of_statement(path, &mut samples),
        None => of_problem(args.problem.clone(), &mut samples),
    };
    if args.json {
        let object = Object {
            description: found.as_ref().ok().map(|(text, _)| &**text),
            unread: found.as_ref().map_or(&[], |(_, unread)| unread),
            samples,
            message: found.as_ref().err().map(|cause| cause.english()),
        };
        writeln!(io::stdout(), "{}", json_line(&object))?;
        found?;
    } else {
        write!(io::stdout(), "{}", visible(&found?.0))?;
    }
    Ok(Status::Fine)
}

fn of_statement(path: &Path, samples: &mut Vec<Sample>) -> Found {
    let page = Page::open(path)?;
    samples.extend(
        page.statement
            .samples_and_calls()
            .into_iter()
            .map(|sample| Sample { input: sample.input, output: sample.output }),
    );
    page.read_input().map(|reading| (reading.description, reading.unread))
}

fn of_problem(problem: Option<String>, samples: &mut Vec<Sample>) -> Found {
    let (problem, environment) = Choice { problem, ..Choice::default() }.here(None)?;
    samples.extend(problem.samples.iter().filter_map(|sample| {
        Some(Sample {
            input: sample.input.read_short(SAMPLE_BYTES)?,
            output: sample.answer.as_ref()?.read_short(SAMPLE_BYTES)?,
        })
    }));
    banrye_check::describe(&problem, &environment.toolbox, &Cancel::default())
        .map(|described| (described.text, described.unread))
}
