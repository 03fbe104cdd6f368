//! `banrye gen`: legal inputs.

use std::fs;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use banrye_check::Batch;
use banrye_problem::write_new;
use banrye_run::Cancel;
use banrye_text::{phrase, tr, visible};

use super::subject::{Subject, warn_of_unread};
use crate::failure::{Failure, Outcome, Status};

#[derive(clap::Args)]
#[command(about = tr!("Make legal inputs of a problem", "문제의 올바른 입력을 만듭니다"))]
pub(crate) struct Args {
    #[command(flatten)]
    subject: Subject,
    #[arg(long, value_name = "S", help = tr!("The same seed gives the same inputs [default: a random one]", "시드가 같으면 입력도 같습니다 [기본값: 무작위]"))]
    seed: Option<u64>,
    #[arg(long, value_name = "N", requires = "out", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    #[arg(help = tr!("How many to make", "만들 개수"))]
    count: Option<u64>,
    #[arg(long, value_name = "DIR", help = tr!("Write them here as 1.in, 2.in…, replacing nothing", "이 폴더에 1.in, 2.in…으로 씁니다. 있는 파일은 덮어쓰지 않습니다"))]
    out: Option<PathBuf>,
    #[arg(long, help = tr!("The largest inputs, in one shape after another", "가장 큰 입력을 여러 모양으로 만듭니다"))]
    largest: bool,
}

pub(crate) fn run(args: Args) -> Outcome {
    let (problem, environment) = args.subject.load()?;
    warn_of_unread(&problem);
    let seed = args.seed.unwrap_or_else(|| RandomState::new().hash_one(()) % 1_000_000_000);
    let batch =
        Batch { seed, count: args.count.unwrap_or(1), largest: args.largest, values: Batch::READABLE_VALUES };
    let Some(folder) = &args.out else {
        banrye_check::generate(&problem, &environment.toolbox, batch, &Cancel::default(), |input| {
            Ok::<_, Failure>(io::stdout().write_all(input.as_bytes())?)
        })?;
        return Ok(Status::Fine);
    };
    let mut number = 0;
    banrye_check::generate(&problem, &environment.toolbox, batch, &Cancel::default(), |input| {
        write_next(folder, &mut number, input.as_bytes()).map_err(|error| unwritable(folder, &error))
    })?;
    let (count, folder) = (batch.count, folder.display());
    let done = tr!(
        "inputs written to {folder}: {count} (--seed {seed})",
        "{folder}에 입력 {count}개를 썼습니다 (--seed {seed})"
    );
    writeln!(io::stdout(), "{}", visible(&done))?;
    Ok(Status::Fine)
}

/// Writes the input under the first number after `number` that no file has.
fn write_next(folder: &Path, number: &mut u64, input: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    loop {
        *number += 1;
        let path = folder.join(format!("{number}.in"));
        if path.exists() {
            continue;
        }
        match write_new(&path, input) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => {}
            written => return written,
        }
    }
}

fn unwritable(folder: &Path, error: &io::Error) -> Failure {
    let folder = folder.display();
    phrase!("cannot write in {folder}: {error}", "{folder} 폴더에 쓸 수 없습니다: {error}").into()
}
