//! `banrye doctor`: what this machine can build and run, and what to install.

use std::io::Write;

use banrye_run::LanguageStatus;
use banrye_text::{tr, visible};

use crate::failure::{Outcome, Status};
use crate::report::style::{DIM, DOUBTFUL, GOOD};
use crate::report::terminal::table;
use crate::report::words::megabytes;
use banrye_problem::Environment;

#[derive(clap::Args)]
#[command(about = tr!("Show which languages work here, and what to install", "쓸 수 있는 언어와 설치할 것을 보여 줍니다"))]
pub(crate) struct Args {}

pub(crate) fn run() -> Outcome {
    let environment = Environment::here()?;
    let languages = environment.toolbox.doctor();
    let headings = [
        tr!("language", "언어"),
        tr!("version", "버전"),
        tr!("starts", "시작 방식"),
        tr!("sanitizers", "새니타이저"),
        tr!("command", "명령"),
    ];
    let lines = table(&[headings].into_iter().chain(languages.iter().map(row)).collect::<Vec<_>>());
    let mut out = anstream::stdout().lock();
    writeln!(out, "  {DIM}{}{DIM:#}", lines[0])?;
    for (language, line) in languages.iter().zip(&lines[1..]) {
        let (style, mark) = if language.found.is_ok() { (GOOD, '✓') } else { (DIM, '-') };
        writeln!(out, "{style}{mark}{style:#} {line}")?;
    }

    let cache = environment.toolbox.cache();
    let (folder, size, cap) =
        (cache.dir().display(), megabytes(cache.size()), megabytes(environment.cache_size));
    let mut settings: Vec<String> =
        environment.settings_read.iter().map(|path| path.display().to_string()).collect();
    if settings.is_empty() {
        let path = environment.user_settings.display();
        settings.push(tr!("none; yours would be {path}", "없음. 사용자 설정의 위치는 {path}"));
    }
    let contained = tr!(
        "on: programs write only in their scratch folder, and have no network",
        "켜짐. 프로그램은 임시 폴더에만 쓰고 네트워크를 쓸 수 없습니다"
    );
    let facts = [
        [
            tr!("containment", "격리"),
            banrye_run::containment_gaps().map_or(contained, |gaps| gaps.to_string()),
        ],
        [tr!("settings", "설정"), settings.join(", ")],
        [tr!("cache", "캐시"), tr!("{folder}, {size} of {cap}", "{folder}, {cap} 중 {size}")],
    ];
    writeln!(out, "\n  {}\n", table(&facts).join("\n  "))?;
    let advice = |language: &LanguageStatus| {
        language.found.as_ref().map_or_else(|cause| vec![cause.clone()], |found| found.advice.clone())
    };
    let mut advice: Vec<_> = languages.iter().flat_map(advice).chain(cache.warning()).collect();
    // C and C++ share a compiler, and so what it lacks.
    advice.dedup();
    for advice in advice {
        writeln!(out, "{DOUBTFUL}!{DOUBTFUL:#} {}", visible(&advice.to_string()))?;
    }
    Ok(Status::Fine)
}

fn row(language: &LanguageStatus) -> [String; 5] {
    let title = language.title.clone();
    let Ok(found) = &language.found else {
        return [title, tr!("not available", "쓸 수 없음"), String::new(), String::new(), String::new()];
    };
    let starts = if found.warm { tr!("warm", "미리 띄움") } else { tr!("fresh", "매번 새로") };
    let sanitizers = found.sanitizers.map(|works| if works { tr!("yes", "있음") } else { tr!("no", "없음") });
    [title, found.version.clone(), starts, sanitizers.unwrap_or_default(), found.path.display().to_string()]
}
