//! `banrye list`: the built-in problems, and a search of the archives.

use std::io::{BufWriter, IsTerminal, Write};

use anstyle::Style;
use banrye_problem::archive::{Catalogue, Entry, Location};
use banrye_text::{grouped, pad, tr, visible, width};

use crate::failure::{Outcome, Status};
use banrye_problem::Environment;

/// More matches than this would scroll the best ones off a terminal.
const SCREENFUL: usize = 40;

#[derive(clap::Args)]
#[command(about = tr!("List the built-in problems, or search all by id and title", "내장 문제를 보여 주거나 번호와 제목으로 문제를 찾습니다"))]
pub(crate) struct Args {
    #[arg(value_name = "WORD", help = tr!("What the id or title must hold", "번호나 제목에 들어 있어야 하는 낱말"))]
    words: Vec<String>,
    #[arg(long, help = tr!("Show every problem, or every match", "문제나 검색 결과를 전부 보여 줍니다"))]
    all: bool,
    #[arg(long, help = tr!("Print one JSON object for each problem", "문제마다 JSON 객체를 한 줄씩 출력합니다"))]
    json: bool,
}

pub(crate) fn run(args: Args) -> Outcome {
    let catalogue = Catalogue::load(&Environment::here()?.context)?;
    let mut shown = catalogue.search(&args.words);
    let found = shown.len();
    if args.words.is_empty() && !args.all {
        shown.retain(|entry| entry.archive.is_none());
    } else if !args.all && !args.json && std::io::stdout().is_terminal() {
        shown.truncate(SCREENFUL);
    }
    let mut out = BufWriter::new(anstream::stdout().lock());
    if args.json {
        shown.iter().try_for_each(|entry| writeln!(out, "{}", json(entry)))?;
    } else {
        table(&shown, &mut out)?;
    }
    out.flush()?;

    let (more, words) = (grouped(found - shown.len()), args.words.join(" "));
    let no_archive = catalogue.entries().iter().all(|entry| entry.archive.is_none());
    let remark = match (found, found - shown.len()) {
        (0, _) if no_archive => tr!(
            "No built-in problem matches `{words}`. `banrye archive add` brings thousands more.",
            "`{words}`에 맞는 내장 문제가 없습니다. `banrye archive add`로 문제 수천 개를 더 가져올 수 있습니다."
        ),
        (0, _) => tr!("No problem matches `{words}`.", "`{words}`에 맞는 문제가 없습니다."),
        (_, 0) => return Ok(Status::Fine),
        _ if words.is_empty() => tr!(
            "…and {more} in archives: search with `banrye list WORD`, or show them with --all.",
            "…그리고 아카이브에 {more}개: `banrye list 낱말`로 찾거나 --all로 전부 보세요."
        ),
        _ => tr!(
            "…and {more} more: add a word, or show them with --all.",
            "…그리고 {more}개 더: 낱말을 더 적거나 --all로 전부 보세요."
        ),
    };
    // On stderr, so that a pipe gets problems only.
    let _ = writeln!(anstream::stderr(), "{}", visible(&remark));
    Ok(Status::Fine)
}

fn json(entry: &Entry) -> serde_json::Value {
    serde_json::json!({
        "id": entry.id,
        "title": entry.title.english(),
        "builtin": entry.built_in_name(),
        "archive": entry.archive,
        "folder": if let Location::Folder(folder) = &entry.location { Some(folder.to_string_lossy()) } else { None },
    })
}

fn table(entries: &[&Entry], out: &mut impl Write) -> std::io::Result<()> {
    let (bold, dim) = (Style::new().bold(), Style::new().dimmed());
    let ids = entries.iter().map(|entry| width(&visible(&entry.id))).max().unwrap_or(0);
    for entry in entries {
        let (id, title) = (pad(&visible(&entry.id), ids), entry.title.to_string());
        write!(out, "{bold}{id}{bold:#}  {}", visible(&title))?;
        if let Some(name) = entry.built_in_name() {
            write!(out, "  {dim}({}){dim:#}", tr!("built in as {name}", "내장 문제 {name}"))?;
        }
        writeln!(out)?;
    }
    Ok(())
}
