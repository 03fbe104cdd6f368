//! What the report of a check holds, and in what order.

use std::path::PathBuf;

use banrye_check::report::{CheckError, Counterexample, Rejection, Stage, ToolFault, Verdict};
use banrye_check::{Report, Warning};
use banrye_text::{Phrase, clip, grouped, tr, visible};

use super::excerpt::excerpt;
use super::page::{Block, Mark, Page, QuotedLine, Row};
use super::warnings::warning;
use super::{Shown, calls, words};

const INPUT_LINES: usize = 14;
const OUTPUT_LINES: usize = 8;
const COMPILER_LINES: usize = 40;

pub(super) fn page(shown: &Shown, name_file: bool) -> Page {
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
                Some(found) => failure(shown, report, found),
                None => pass(shown, report),
            };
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
            vec![Block::Verbatim(compiler_lines(output))],
            hints.iter().map(|hint| Block::Line(Mark::Warning, hint.to_string())).collect(),
        ],
        Err(CheckError::Tool(fault)) => tool_fault(fault),
        Err(CheckError::Unable(message) | CheckError::UnknownProblem(message)) => {
            vec![vec![Block::Line(Mark::Error, message.to_string())]]
        }
    };
    sections.retain(|section| !section.is_empty());
    let bare_error = !name_file
        && matches!(
            shown.result,
            Err(CheckError::Unable(_) | CheckError::UnknownProblem(_) | CheckError::Tool(_))
        );
    Page { heading: (!bare_error).then(|| heading.join(" · ")), sections }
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
        .map(|&(stage, count)| format!("{:>digits$} {}", grouped(count), words::stage(stage, subject)))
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
    details.push(Block::Remark(tr!("slowest run", "최장 실행"), slowest));
    if !tried.exhaustive
        && tried.stages.iter().any(|(stage, _)| matches!(stage, Stage::Random | Stage::Generated))
    {
        let words = tr!(
            "{seed}; another --seed or a longer --time tries more",
            "{seed}. --seed를 바꾸거나 --time을 늘리면 더 찾아봅니다"
        );
        details.push(Block::Remark(tr!("seed", "시드"), words));
    }
    vec![vec![outcome], details]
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

fn failure(shown: &Shown, report: &Report, found: &Counterexample) -> Vec<Vec<Block>> {
    let subject = shown.subject.as_ref();
    let passed_whole = report
        .tried
        .stages
        .iter()
        .filter(|(stage, _)| matches!(stage, Stage::Saved | Stage::Samples) && *stage < found.stage);
    let mut outcome: Vec<Block> =
        passed_whole.map(|&(stage, _)| Block::Line(Mark::Pass, words::stage(stage, subject))).collect();
    let headline = words::headline(found, report.limits);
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

    let difference =
        if let Some(Rejection::Differs(difference)) = found.rejection { Some(difference) } else { None };
    let interface = subject.and_then(|subject| subject.interface.as_deref());
    let mut evidence = vec![match interface {
        Some(interface) => Block::Quote(
            tr!("call", "호출"),
            excerpt(interface.show(&found.input).as_bytes(), None, INPUT_LINES),
        ),
        None => Block::Quote(tr!("input", "반례"), excerpt(found.input.as_bytes(), None, INPUT_LINES)),
    }];
    if let Some(expected) = &found.expected {
        evidence.push(Block::Quote(
            tr!("expected", "정답"),
            excerpt(expected, difference.map(|at| at.expected), OUTPUT_LINES),
        ));
    }
    if found.verdict == Verdict::WrongAnswer || !found.actual.is_empty() {
        evidence.push(Block::Quote(
            interface.map_or_else(|| tr!("your output", "내 출력"), calls::answer_label),
            excerpt(&found.actual, difference.map(|at| at.actual), OUTPUT_LINES),
        ));
    }
    let step = interface.and_then(|interface| calls::first_wrong_step(interface, found));
    evidence.extend(step.map(|words| Block::Remark(tr!("first wrong", "처음 틀린 곳"), words)));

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
    vec![outcome, evidence, clues(shown, found), keeping]
}

fn clues(shown: &Shown, found: &Counterexample) -> Vec<Block> {
    let file = shown.file.file_name().unwrap_or_default().to_string_lossy();
    let mut clues = Vec::new();
    if let Some(Rejection::Checker(said)) = found
        .rejection
        .as_ref()
        .filter(|rejection| !matches!(rejection, Rejection::Checker(said) if said.is_empty()))
    {
        clues.push(Block::Quote(tr!("checker", "채점기"), excerpt(said.as_bytes(), None, OUTPUT_LINES)));
    }
    let crash =
        found.crash.as_ref().map(|crash| words::crash(crash, &file)).or_else(|| words::ending(found.ending));
    clues.extend(crash.map(|words| Block::Remark(tr!("crash", "원인"), words)));
    let finding = found.finding.as_ref().filter(|finding| {
        finding.sanitizer
            || found.crash.as_ref().is_none_or(|crash| crash.line.is_none()) && finding.line.is_some()
    });
    clues.extend(
        finding.map(|finding| Block::Remark(tr!("sanitizer", "새니타이저"), words::crash(finding, &file))),
    );
    let place =
        finding.into_iter().chain(&found.crash).find_map(|crash| crash.line.zip(crash.source_line.as_ref()));
    clues.extend(place.map(|(line, source)| {
        Block::Quote(tr!("line {line}", "{line}번째 줄"), excerpt(source.trim().as_bytes(), None, 1))
    }));
    if found.verdict == Verdict::UndefinedBehavior && found.expected.is_some() {
        let words = tr!(
            "The answer came out right here, by luck: another compiler or machine may do anything.",
            "여기서는 운 좋게 답이 맞았지만, 컴파일러나 기계가 다르면 어떤 일이든 일어날 수 있습니다."
        );
        clues.push(Block::Remark(tr!("why", "이유"), words));
    }
    if !found.printed.trim_ascii().is_empty() {
        clues.push(Block::Quote(tr!("printed", "출력한 것"), excerpt(&found.printed, None, OUTPUT_LINES)));
    }
    if !found.stderr.trim_ascii().is_empty() && place.is_none_or(|_| found.crash.is_none()) {
        clues.push(Block::Quote("stderr".to_owned(), excerpt(&found.stderr, None, OUTPUT_LINES)));
    }
    clues.extend(shown.reason.iter().map(|words| Block::Remark(tr!("why", "이유"), words.to_string())));
    clues
}

fn compiler_lines(output: &str) -> Vec<QuotedLine> {
    let mut lines: Vec<_> = output
        .trim_end()
        .lines()
        .take(COMPILER_LINES)
        .map(|line| QuotedLine::Text(clip(&visible(line), 300).into_owned(), None))
        .collect();
    if let Some(left) = output.trim_end().lines().count().checked_sub(COMPILER_LINES).filter(|&left| left > 0)
    {
        lines.push(QuotedLine::Aside(tr!("… and {left} more", "… {left}줄 더")));
    }
    lines
}

fn tool_fault(fault: &ToolFault) -> Vec<Vec<Block>> {
    let mut evidence =
        vec![Block::Quote(tr!("input", "입력"), excerpt(fault.input.as_bytes(), None, INPUT_LINES))];
    let quote = |(whose, answer): &(Phrase, Vec<u8>)| {
        Block::Quote(visible(&whose.to_string()).into_owned(), excerpt(answer, None, OUTPUT_LINES))
    };
    evidence.extend(fault.answers.iter().map(quote));
    vec![vec![Block::Line(Mark::Error, fault.message.to_string())], evidence]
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
