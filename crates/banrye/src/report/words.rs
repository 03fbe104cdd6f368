//! The words for verdicts, stages and quantities.

use std::time::Duration;

use banrye_check::report::{Believed, Counterexample, Shrinking, SizeReached, Stage, Verdict};
use banrye_check::{Report, Warning};
use banrye_problem::locate::Clue;
use banrye_run::{Crash, Ending, Limits};
use banrye_text::{clip, grouped, tr};

use super::Subject;

pub(super) fn verdict(verdict: Verdict) -> String {
    match verdict {
        Verdict::WrongAnswer => tr!("wrong answer", "틀렸습니다"),
        Verdict::RuntimeError => tr!("runtime error", "런타임 에러"),
        Verdict::UndefinedBehavior => tr!("undefined behaviour", "정의되지 않은 동작"),
        Verdict::TimeLimit => tr!("time limit exceeded", "시간 초과"),
        Verdict::MemoryLimit => tr!("memory limit exceeded", "메모리 초과"),
        Verdict::OutputLimit => tr!("output limit exceeded", "출력 초과"),
    }
}

/// "1 case", "2,000 cases".
pub(super) fn counted(count: u64, english: &str, korean: &str) -> String {
    let (number, plural) = (grouped(count), if count == 1 { "" } else { "s" });
    tr!("{number} {english}{plural}", "{korean} {number}개")
}

pub(super) fn cases(count: u64) -> String {
    counted(count, "case", "케이스")
}

pub(super) fn duration(time: Duration) -> String {
    let seconds = time.as_secs_f64();
    let (millis, minutes, rest) = (time.as_millis(), time.as_secs() / 60, time.as_secs() % 60);
    let short = format!("{seconds:.1}");
    let short = short.trim_end_matches(".0");
    match seconds {
        ..1.0 => format!("{millis} ms"),
        ..100.0 => tr!("{short} s", "{short}초"),
        _ => tr!("{minutes} min {rest} s", "{minutes}분 {rest}초"),
    }
}

pub(crate) fn megabytes(bytes: u64) -> String {
    format!("{} MB", grouped(bytes.div_ceil(1 << 20)))
}

/// Says which flags were taken from the file's last check.
pub(super) fn recalled(flags: &str) -> String {
    let flags = clip(&flags.replace('\n', "; "), 300).into_owned();
    tr!(
        "Remembered from this file's last check: {flags}. Flags replace these, and --forget drops them.",
        "이 파일의 지난 검사에서 기억한 옵션을 씁니다: {flags}. 새 옵션을 주면 바뀌고, --forget으로 지웁니다."
    )
}

/// "Dice (BOJ 1041, from the file's path)".
pub(super) fn problem(subject: &Subject) -> String {
    let clue = subject.clue.as_ref().map(|clue| match clue {
        Clue::Path => tr!("from the file's path", "파일 경로로 찾음"),
        Clue::Statement(file) if file == "README.md" => {
            tr!("from the README beside the file", "파일 옆의 README로 찾음")
        }
        Clue::Statement(file) => tr!("from {file} beside the file", "파일 옆의 {file}(으)로 찾음"),
        Clue::Beside => tr!("from the tests beside the file", "파일 옆의 테스트로 찾음"),
        Clue::Folder(folder) if folder.as_os_str().is_empty() => tr!("from this folder", "현재 폴더로 찾음"),
        Clue::Folder(folder) => {
            let folder = folder.display();
            tr!("from the folder {folder}", "{folder} 폴더로 찾음")
        }
    });
    let id = subject.id.as_ref().map(|id| {
        id.split_once('/').map_or(id.clone(), |(judge, rest)| format!("{} {rest}", judge.to_uppercase()))
    });
    let details: Vec<String> = id.into_iter().chain(clue).collect();
    if details.is_empty() {
        subject.title.to_string()
    } else {
        format!("{} ({})", subject.title, details.join(", "))
    }
}

/// "as on AtCoder", unless the problem's id says so already.
pub(super) fn judge(subject: &Subject) -> Option<String> {
    let judge =
        subject.judge.filter(|judge| !subject.id.as_ref().is_some_and(|id| id.starts_with(judge.name)))?;
    let title = judge.platform.title();
    Some(tr!("as on {title}", "{title} 기준"))
}

/// "correct.cpp, right on 2 samples; correct.py agrees".
pub(super) fn reference(report: &Report) -> Option<String> {
    let Believed { file, samples } = report.reference.as_ref()?;
    let Some(file) = file.as_ref().map(|file| file.display()) else {
        return Some(tr!("banrye's own solver", "banrye에 내장된 풀이"));
    };
    let is_warned = report.warnings.iter().any(|warning| matches!(warning, Warning::Unvouched(_)));
    // A failure may come before the samples have had their turn.
    let is_settled = report.counterexample.as_ref().is_none_or(|found| found.stage > Stage::Samples);
    let right_on = counted(*samples as u64, "sample", "예제");
    let mut words = match samples {
        0 if is_warned || !is_settled => file.to_string(),
        0 => tr!("{file}, which no sample vouches for", "{file} (예제로 확인하지 못함)"),
        _ => tr!("{file}, right on {right_on}", "{file} ({right_on}로 확인)"),
    };
    for other in report.counterexample.iter().flat_map(|found| &found.confirmed_by) {
        words += &tr!("\n{other} agrees", "\n{other}의 답도 같습니다");
    }
    Some(words)
}

/// What passed in a stage.
pub(super) fn stage(stage: Stage, subject: Option<&Subject>) -> String {
    match stage {
        Stage::Given => tr!("your input", "주어진 입력"),
        Stage::Saved => tr!("saved failures", "저장된 반례"),
        Stage::Samples => tr!("samples", "예제"),
        Stage::Smallest => tr!("smallest first", "가장 작은 입력"),
        Stage::Boundaries => tr!("boundaries", "경곗값"),
        Stage::List(at) => {
            subject.and_then(|subject| subject.sources.get(at)).map(ToString::to_string).unwrap_or_default()
        }
        Stage::Random => tr!("random", "무작위 입력"),
        Stage::Special => tr!("with constants and special numbers", "상수와 특별한 수를 넣은 입력"),
        Stage::Mutated => tr!("near samples and rare answers", "예제나 드문 답에 가까운 입력"),
        Stage::Medium => tr!("of middle sizes", "중간 크기의 입력"),
        Stage::Generated => tr!("from generators", "생성기의 입력"),
        Stage::Largest => tr!("largest", "가장 큰 입력"),
        // A compiler there may have only some of their checks.
        Stage::Sanitized if cfg!(windows) => tr!("again with run-time checks", "실행 중 검사를 켜고 다시"),
        Stage::Sanitized => tr!("again under sanitizers", "새니타이저로 다시"),
    }
}

/// The same, after the number of its cases.
pub(super) fn counted_stage(counted: Stage, count: u64, subject: Option<&Subject>) -> String {
    match (counted, count) {
        (Stage::Saved, 1) => tr!("saved failure", "저장된 반례"),
        (Stage::Samples, 1) => tr!("sample", "예제"),
        _ => stage(counted, subject),
    }
}

pub(super) fn size_name(size: &SizeReached) -> String {
    size.name.clone().unwrap_or_else(|| tr!("values", "값의 개수"))
}

/// "N: 2,000 run, 20 compared, bound 100,000".
pub(super) fn size_reached(size: &SizeReached) -> String {
    let (name, run, compared) = (size_name(size), grouped(size.run), grouped(size.compared));
    let bound =
        size.bound.map(grouped).map(|bound| tr!(", bound {bound}", ", 상한 {bound}")).unwrap_or_default();
    match size.compared == size.run {
        true => tr!("{name}: {run} run and compared{bound}", "{name}: {run}까지 실행하고 비교{bound}"),
        false => tr!(
            "{name}: {run} run, {compared} compared{bound}",
            "{name}: {run}까지 실행, {compared}까지 비교{bound}"
        ),
    }
}

/// "wrong answer, shrunk from 100 cases to 1". The page's user has never seen the file of a saved failure.
pub(super) fn headline(found: &Counterexample, limits: Limits, is_served: bool) -> String {
    let mut words = verdict(found.verdict);
    match found.verdict {
        Verdict::TimeLimit => words += &format!(" ({})", duration(limits.time)),
        Verdict::MemoryLimit => words += &format!(" ({})", megabytes(limits.memory)),
        Verdict::OutputLimit => words += &format!(" ({})", megabytes(limits.output)),
        _ => {}
    }
    if found.borderline.is_some() {
        words = tr!("borderline: {words}", "아슬아슬한 {words}");
    }
    if let Some(name) = &found.sample {
        words = match found.stage {
            Stage::Samples => tr!("{words} on sample {name}", "{words}: 예제 {name}"),
            Stage::Saved if is_served => {
                tr!("{words} on an earlier counterexample", "{words}: 앞서 찾은 반례")
            }
            _ => tr!("{words} on {name}", "{words}: {name}"),
        };
    }
    let (before, after) = (found.found, found.size);
    let measures =
        [(before.cases, after.cases, "case", "케이스"), (before.values, after.values, "value", "값")];
    if let Some((from, to, english, korean)) = measures.into_iter().find(|(from, to, ..)| to < from) {
        let (from, to) = (counted(from as u64, english, korean), grouped(to));
        words = tr!("{words}, shrunk from {from} to {to}", "{words} ({from}에서 {to}개로 줄임)");
    } else if found.shrunk && found.sample.is_some() {
        words = tr!("{words}, shrunk", "{words} (줄임)");
    }
    words
}

/// What the user should know about how small, and how sure, the counterexample is. Each sentence has its code.
pub(super) fn caveats(found: &Counterexample) -> Vec<(&'static str, String)> {
    let shrinking = match found.shrinking {
        Shrinking::Finished => None,
        Shrinking::Borderline if found.borderline.is_some() => None,
        Shrinking::Borderline if found.verdict == Verdict::RuntimeError => Some((
            "not-smallest",
            tr!(
                "This is not the smallest input that overflows the stack. A smaller one would sit on the borderline.",
                "스택이 넘치는 가장 작은 입력은 아닙니다. 더 작은 입력은 경계에 걸립니다."
            ),
        )),
        Shrinking::Borderline if found.verdict == Verdict::TimeLimit => Some((
            "not-smallest",
            tr!(
                "This is not the smallest input that is too slow. A smaller one would sit on the borderline of the limit, and might pass on another machine.",
                "시간 초과가 나는 가장 작은 입력은 아닙니다. 더 작은 입력은 제한의 경계에 걸려 다른 컴퓨터에서는 통과할 수도 있습니다."
            ),
        )),
        Shrinking::Borderline => Some((
            "not-smallest",
            tr!(
                "This is not the smallest input that takes too much memory. A smaller one would sit on the borderline of the limit.",
                "메모리 초과가 나는 가장 작은 입력은 아닙니다. 더 작은 입력은 제한의 경계에 걸립니다."
            ),
        )),
        Shrinking::CutShort => Some((
            "cut-short",
            tr!(
                "Shrinking was cut short, so a smaller input may fail too. Checking again goes on from here; --shrink-time allows longer.",
                "줄이기를 끝까지 하지 못해 더 작은 반례가 있을 수 있습니다. 다시 검사하면 여기서부터 이어 가고, --shrink-time으로 시간을 늘릴 수 있습니다."
            ),
        )),
        Shrinking::NoRules => Some((
            "not-shrunk",
            tr!(
                "Not shrunk, since nothing says which inputs are legal. Describe them with --input.",
                "어떤 입력이 올바른지 알 수 없어 줄이지 못했습니다. --input으로 입력을 설명하세요."
            ),
        )),
        Shrinking::Unread => Some((
            "not-shrunk",
            tr!(
                "Not shrunk, since a smaller input might break what was not understood of the statement.",
                "더 작은 입력은 문제에서 읽지 못한 조건을 어길 수 있어 줄이지 않았습니다."
            ),
        )),
        Shrinking::NoReference => Some((
            "not-shrunk",
            tr!(
                "Not shrunk, since nothing answers smaller inputs. Give a brute force with --reference.",
                "더 작은 입력의 답을 알 수 없어 줄이지 못했습니다. --reference로 완전 탐색 코드를 주세요."
            ),
        )),
    };
    let intermittent = found.intermittent.map(|(failures, runs)| {
        tr!(
            "This failure comes and goes: it showed in {failures} of {runs} fresh runs. Look for uninitialised memory, random numbers, time or hash order.",
            "이 실패는 나타났다 사라집니다. {runs}번 실행 중 {failures}번 나타났습니다. 초기화하지 않은 메모리, 난수, 시간, 해시 순서를 살펴보세요."
        )
    });
    let borderline = found.borderline.map(duration).map(|took| {
        tr!(
            "This verdict is borderline: the run took {took}, which is within twice the limit. The judge's machine is not this one, and may pass it.",
            "실행에 {took}이(가) 걸려 제한의 두 배 이내인 아슬아슬한 결과입니다. 채점 서버는 이 컴퓨터와 달라 통과할 수도 있습니다."
        )
    });
    let doubts = [("borderline", borderline), ("intermittent", intermittent)];
    doubts.into_iter().filter_map(|(code, words)| Some((code, words?))).chain(shrinking).collect()
}

/// "IndexError: list index out of range, in solve at a.py:7".
pub(super) fn crash(crash: &Crash, file: &str) -> String {
    let what = &crash.what;
    match (&crash.function, crash.line) {
        (Some(function), Some(line)) => {
            tr!("{what}, in {function} at {file}:{line}", "{what} ({file}:{line}, {function} 안)")
        }
        (None, Some(line)) => tr!("{what}, at {file}:{line}", "{what} ({file}:{line})"),
        (Some(function), None) => tr!("{what}, in {function}", "{what} ({function} 안)"),
        (None, None) => what.clone(),
    }
}

/// How a crashed program ended, when nothing more is known.
pub(super) fn ending(ending: Ending) -> Option<String> {
    match ending {
        Ending::Exited(code) if code != 0 => {
            Some(tr!("exit code {code}; a judge wants 0", "종료 코드 {code}. 채점기는 0을 원합니다"))
        }
        _ => ending.crash_name(),
    }
}
