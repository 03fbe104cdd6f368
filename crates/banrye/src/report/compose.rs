//! What the report of a check holds, and in what order.

use std::path::PathBuf;

use banrye_check::report::{CheckError, Counterexample, Stage, Tried};
use banrye_check::{Report, Warning};
use banrye_problem::locate::as_argument;
use banrye_text::{clip, grouped, tr, visible};

use super::excerpt::Quoter;
use super::page::{Block, Mark, Medium, Page, QuotedLine, Row};
use super::warnings::warning;
use super::{Shown, causes, evidence, widgets, words};

pub(super) fn page(shown: &Shown, medium: Medium, name_file: bool, full: bool) -> Page {
    let quoter = &mut Quoter::new(medium, full, shown.execution.is_some() && medium != Medium::Served);
    let runtime = shown.result.as_ref().ok().map(|report| report.runtime.clone());
    let heading: Vec<String> = [
        name_file.then(|| shown.file.display().to_string()),
        shown.subject.as_ref().map(words::problem),
        runtime,
        shown.subject.as_ref().and_then(words::judge),
    ]
    .into_iter()
    .flatten()
    .collect();
    let mut sections = match &shown.result {
        Ok(report) => {
            let mut sections = match &report.counterexample {
                Some(found) => failure(shown, report, found, medium, quoter),
                None if shown.execution.is_some() => one_run(shown, report, quoter),
                None => pass(shown, report),
            };
            sections[1].extend(widgets::of_input(shown, medium));
            let (mut plot, mut hint) = (None, causes::hint(&report.explanation.suspects));
            if medium != Medium::Text {
                (plot, hint) =
                    (widgets::growth(report), Vec::from_iter(widgets::hint(shown, report, &hint, medium)));
            }
            sections.insert(sections.len() - 1, causes::growth(report, plot));
            sections.insert(sections.len() - 1, hint);
            let caveats = report.counterexample.iter().flat_map(words::caveats).map(|(_, words)| words);
            sections.push(
                caveats
                    .chain(report.warnings.iter().map(warning))
                    .map(|words| Block::Line(Mark::Warning, words))
                    .collect(),
            );
            sections
        }
        Err(CheckError::Compile { output, hints }) => vec![
            vec![Block::Line(Mark::Fail, tr!("compile error", "컴파일 에러"))],
            vec![quoter.compiler(output)],
            hints.iter().map(|hint| Block::Line(Mark::Warning, hint.to_string())).collect(),
        ],
        Err(CheckError::Tool(fault)) => {
            let evidence =
                evidence::of_tool(fault, quoter).into_iter().chain(widgets::of_input(shown, medium));
            vec![vec![Block::Line(Mark::Error, fault.message.to_string())], evidence.collect()]
        }
        Err(CheckError::Unable(message) | CheckError::UnknownProblem(message)) => {
            vec![vec![Block::Line(Mark::Error, message.to_string())]]
        }
    };
    if let Some(run) = shown.execution.as_ref().filter(|_| shown.is_error()) {
        sections.insert(0, evidence::of_run(shown, run, quoter));
    }
    let notes = quoter.notes().into_iter().chain(shown.recalled.as_deref().map(words::recalled));
    sections.push(notes.map(|words| Block::Line(Mark::Note, words)).collect());
    sections.retain(|section| !section.is_empty());
    let bare_error = !name_file && shown.is_error() && shown.execution.is_none();
    Page { heading: (!bare_error).then(|| heading.join(" · ")), sections }
}

fn one_run(shown: &Shown, report: &Report, quoter: &mut Quoter) -> Vec<Vec<Block>> {
    let outcome = match &report.tried {
        Tried { interrupted: true, .. } => Block::Line(Mark::Warning, tr!("interrupted", "중단되었습니다")),
        Tried { unjudged: 0, .. } => {
            Block::Line(Mark::Pass, tr!("right on this input", "이 입력에서는 맞았습니다"))
        }
        _ => Block::Line(
            Mark::Note,
            tr!(
                "ended normally; its output was not compared",
                "정상 종료했습니다. 출력은 비교하지 않았습니다"
            ),
        ),
    };
    let run = shown.execution.iter().flat_map(|run| evidence::of_run(shown, run, quoter));
    vec![vec![outcome], run.collect(), Vec::from_iter(reference(report))]
}

fn pass(shown: &Shown, report: &Report) -> Vec<Vec<Block>> {
    let tried = &report.tried;
    let (cases, time) = (words::cases(tried.cases), words::duration(tried.elapsed));
    let outcome = if tried.interrupted {
        Block::Line(
            Mark::Warning,
            tr!(
                "interrupted after {cases}, none of which failed",
                "중단되었습니다. {cases}까지는 반례가 없었습니다"
            ),
        )
    } else if tried.unjudged == tried.cases {
        Block::Line(
            Mark::Warning,
            tr!(
                "no crash in {cases}, but no answer was compared ({time})",
                "{cases}에서 런타임 에러는 없었지만, 답은 하나도 비교하지 못했습니다 ({time})"
            ),
        )
    } else if is_refused(report) {
        Block::Line(
            Mark::Warning,
            tr!(
                "no counterexample in {cases} ({time}), but the judge would refuse the program as it is",
                "{cases}에서 반례는 없었지만 ({time}), 이대로 제출하면 채점 서버가 받지 않습니다"
            ),
        )
    } else {
        Block::Line(
            Mark::Pass,
            tr!(
                "passed: no counterexample in {cases} ({time})",
                "통과: {cases}에서 반례를 찾지 못했습니다 ({time})"
            ),
        )
    };
    let subject = shown.subject.as_ref();
    let digits = tried.stages.iter().map(|(_, count)| grouped(count).len()).max().unwrap_or(0);
    let stages: Vec<String> = tried
        .stages
        .iter()
        .map(|&(stage, count)| {
            format!("{:>digits$} {}", grouped(count), words::counted_stage(stage, count, subject))
        })
        .collect();
    let (seed, slowest) = (shown.seed, words::duration(tried.slowest));
    let mut details = vec![Block::Remark(tr!("tried", "시험한 것"), stages.join("\n"))];
    if tried.exhaustive {
        let sense = subject
            .and_then(|subject| subject.sense.as_ref())
            .map(|sense| format!(" ({sense})"))
            .unwrap_or_default();
        details.push(Block::Remark(
            tr!("covered", "범위"),
            tr!("every legal single case{sense}", "가능한 모든 단일 케이스{sense}"),
        ));
    }
    if !tried.exhaustive && !tried.sizes.is_empty() {
        let sizes: Vec<String> = tried.sizes.iter().map(words::size_reached).collect();
        details.push(Block::Remark(tr!("largest", "최대 크기"), sizes.join("\n")));
    }
    if tried.unjudged > 0 {
        let unjudged = words::cases(tried.unjudged);
        details.push(Block::Remark(
            tr!("not compared", "비교 못 함"),
            tr!("the answers to {unjudged}", "{unjudged}의 답"),
        ));
    }
    details.extend((!shown.unread().is_empty()).then(|| unread(shown)));
    details.extend(reference(report));
    details.push(Block::Remark(tr!("slowest run", "최대 실행 시간"), slowest));
    if !tried.exhaustive
        && tried.stages.iter().any(|(stage, _)| matches!(stage, Stage::Random | Stage::Generated))
    {
        let words = tr!(
            "{seed}; another --seed or a longer --time tries more",
            "{seed}. --seed를 바꾸거나 --time을 늘리면 더 찾아봅니다"
        );
        details.push(Block::Remark(tr!("seed", "시드"), words));
    }
    let doubt = (!shown.unread().is_empty() && !tried.interrupted).then(|| {
        let words = tr!(
            "Some of the input's rules are unread or guessed, so the search may have missed a part of the legal inputs.",
            "읽지 못했거나 추측한 입력 조건이 있어, 올바른 입력의 일부를 시험하지 못했을 수 있습니다."
        );
        Block::Line(Mark::Warning, words)
    });
    vec![[outcome].into_iter().chain(doubt).collect(), details]
}

/// Whether the failing input was made without all of the statement's rules.
fn is_conditional(shown: &Shown, found: &Counterexample) -> bool {
    !shown.unread().is_empty() && (found.stage != Stage::Samples || found.shrunk)
}

fn unread(shown: &Shown) -> Block {
    let lines = shown.unread().iter().map(|sentence| QuotedLine::Text(visible(sentence).into_owned(), None));
    Block::Quote(tr!("unread", "읽지 못함"), lines.collect())
}

fn is_refused(report: &Report) -> bool {
    report.warnings.iter().any(|warning| matches!(warning, Warning::JudgeRefuses(_)))
}

fn reference(report: &Report) -> Option<Block> {
    Some(Block::Remark(tr!("reference", "정답 코드"), words::reference(report)?))
}

fn failure(
    shown: &Shown,
    report: &Report,
    found: &Counterexample,
    medium: Medium,
    quoter: &mut Quoter,
) -> Vec<Vec<Block>> {
    let subject = shown.subject.as_ref();
    let passed_whole = report
        .tried
        .stages
        .iter()
        .filter(|(stage, _)| matches!(stage, Stage::Saved | Stage::Samples) && *stage < found.stage);
    let mut outcome: Vec<Block> =
        passed_whole.map(|&(stage, _)| Block::Line(Mark::Pass, words::stage(stage, subject))).collect();
    let headline = words::headline(found, report.limits, medium == Medium::Served);
    if is_conditional(shown, found) {
        outcome.push(Block::Line(
            Mark::Fail,
            tr!(
                "{headline}: fails, if this input also keeps:",
                "{headline}: 이 입력이 다음 조건도 지킨다면 반례입니다"
            ),
        ));
        outcome.push(unread(shown));
    } else {
        outcome.push(Block::Line(Mark::Fail, headline));
    }

    let mut keeping = Vec::from_iter(reference(report));
    if let Some(path) = &found.saved {
        let path = path.display();
        keeping.push(Block::Remark(
            tr!("saved", "저장"),
            tr!("{path} (tried first from now on)", "{path} (다음부터 가장 먼저 시험합니다)"),
        ));
    }
    if found.stage > Stage::Samples {
        keeping.push(Block::Remark(tr!("seed", "시드"), shown.seed.to_string()));
    }
    if found.saved.is_some() && report.explanation.suspects.is_empty() && medium == Medium::Text {
        let file = as_argument(&shown.file);
        let words = tr!(
            "`banrye run {file}` runs this input again; --hint looks for the line",
            "`banrye run {file}`: 이 입력만 다시 실행, --hint: 버그가 있는 줄 찾기"
        );
        keeping.push(Block::Remark(tr!("next", "다음"), words));
    }
    let is_spacing = report.warnings.contains(&Warning::OnlySpacingWrong);
    let evidence = evidence::of_failure(shown, found, is_spacing, quoter);
    vec![
        outcome,
        evidence,
        evidence::clues(shown, found, quoter),
        evidence::nearest(shown, found, quoter),
        keeping,
    ]
}

pub(super) fn row(shown: &Shown) -> Row {
    let (mark, verdict, detail) = match &shown.result {
        Ok(Report { counterexample: Some(found), .. }) => (
            Mark::Fail,
            match (words::verdict(found.verdict), is_conditional(shown, found)) {
                (verdict, true) => tr!("{verdict}, if legal", "{verdict} (조건부)"),
                (verdict, false) => verdict,
            },
            found.input.lines().take(20).collect::<Vec<_>>().join("/"),
        ),
        Ok(report) if report.tried.interrupted => {
            (Mark::Warning, tr!("interrupted", "중단됨"), words::cases(report.tried.cases))
        }
        Ok(Report { tried, .. }) if tried.unjudged == tried.cases => {
            (Mark::Warning, tr!("not compared", "비교 못 함"), words::cases(tried.cases))
        }
        Ok(report) if is_refused(report) => {
            (Mark::Warning, tr!("the judge would refuse it", "제출 불가"), words::cases(report.tried.cases))
        }
        Ok(report) => (Mark::Pass, tr!("passed", "통과"), words::cases(report.tried.cases)),
        Err(CheckError::Compile { .. }) => (Mark::Fail, tr!("compile error", "컴파일 에러"), String::new()),
        Err(CheckError::Tool(fault)) => {
            (Mark::Warning, tr!("not checked", "검사 못 함"), fault.message.to_string())
        }
        Err(CheckError::Unable(message) | CheckError::UnknownProblem(message)) => {
            (Mark::Warning, tr!("not checked", "검사 못 함"), message.to_string())
        }
    };
    let problem = shown.subject.as_ref().map(|subject| subject.title.to_string()).unwrap_or_default();
    let short = |text: &str, columns| clip(text.lines().next().unwrap_or_default(), columns).into_owned();
    Row { mark, cells: [shown.file.display().to_string(), short(&problem, 24), verdict, short(&detail, 40)] }
}

pub(super) fn footer(rows: &[Row], untold: &[PathBuf]) -> String {
    let (passed, all) = (rows.iter().filter(|row| row.mark == Mark::Pass).count(), rows.len());
    let score = tr!("{passed} of {all} passed.", "{all}개 중 {passed}개 통과.");
    let Some(first) = untold.first().map(|path| path.display()) else { return score };
    let files = words::counted(untold.len() as u64, "file", "파일");
    tr!(
        "{score} Skipped {files} whose problem could not be told, such as {first}.",
        "{score} 문제를 알 수 없는 {files}는 건너뛰었습니다. 예: {first}"
    )
}
