//! `banrye describe`: a statement's input in our language.

use std::io::{self, Write};
use std::path::PathBuf;

use banrye_problem::Page;
use banrye_text::tr;
use serde::Serialize;

use crate::failure::{Outcome, Status};
use crate::report::json_line;

#[derive(clap::Args)]
#[command(about = tr!("Write the description of a problem's input from its statement", "문제를 읽고 입력 설명을 씁니다"))]
pub(crate) struct Args {
    #[arg(value_name = "STATEMENT", help = super::subject::statement_help())]
    statement: PathBuf,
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

pub(crate) fn run(args: &Args) -> Outcome {
    let page = Page::open(&args.statement);
    let reading = page.as_ref().map_err(Clone::clone).and_then(Page::read_input);
    if args.json {
        let samples = page.iter().flat_map(|page| page.statement.samples_and_calls());
        let object = Object {
            description: reading.as_ref().ok().map(|reading| &*reading.description),
            unread: reading.as_ref().map_or(&[], |reading| &reading.unread),
            samples: samples.map(|sample| Sample { input: sample.input, output: sample.output }).collect(),
            message: reading.as_ref().err().map(|cause| cause.english()),
        };
        writeln!(io::stdout(), "{}", json_line(&object))?;
        reading?;
    } else {
        write!(io::stdout(), "{}", reading?.description)?;
    }
    Ok(Status::Fine)
}
