//! The quoted part of a report: the input, the outputs, the clues, and the nearest input that passes.

use std::ops::Range;

use banrye_check::report::{Change, Counterexample, Execution, Rejection, ToolFault, Verdict};
use banrye_text::{Phrase, grouped, tr, visible};

use super::excerpt::{Focus, Quoter};
use super::page::Block;
use super::{Shown, calls, words};

/// An input as the user should read it, which for a function is its calls.
fn readable(shown: &Shown, input: &str) -> String {
    shown.interface().map_or_else(|| input.to_owned(), |interface| interface.show(input))
}

fn input(shown: &Shown, label: String, text: &str, focus: &Focus, quoter: &mut Quoter) -> Block {
    match shown.interface() {
        Some(_) => quoter.call(label, text, focus),
        None => quoter.input(label, text, focus),
    }
}

fn input_label(shown: &Shown, is_counterexample: bool) -> String {
    match shown.interface() {
        Some(_) => tr!("call", "호출"),
        None if is_counterexample => tr!("input", "반례"),
        None => tr!("input", "입력"),
    }
}

fn output_label(shown: &Shown) -> String {
    shown.interface().map_or_else(|| tr!("your output", "내 출력"), calls::answer_label)
}

/// What the program wrote beside its answer.
fn side_outputs(printed: &[u8], stderr: &[u8], quoter: &mut Quoter) -> Vec<Block> {
    let streams = [(tr!("printed", "출력한 것"), printed), ("stderr".to_owned(), stderr)].into_iter();
    let written = streams.filter(|(_, text)| !text.trim_ascii().is_empty());
    written.map(|(label, text)| quoter.output(label, text, &Focus::None)).collect()
}

fn usage(run: &Execution) -> [Block; 2] {
    [
        Block::Remark(tr!("time", "시간"), words::duration(run.time)),
        Block::Remark(tr!("memory", "메모리"), words::megabytes(run.memory)),
    ]
}

/// A run in which nothing was found wrong.
pub(super) fn of_run(shown: &Shown, run: &Execution, quoter: &mut Quoter) -> Vec<Block> {
    let mut blocks =
        vec![input(shown, input_label(shown, false), &readable(shown, &run.input), &Focus::None, quoter)];
    blocks
        .extend(run.expected.as_ref().map(|text| quoter.output(tr!("expected", "정답"), text, &Focus::None)));
    blocks.push(quoter.output(output_label(shown), &run.actual, &Focus::None));
    blocks.extend(side_outputs(&run.printed, &run.stderr, quoter));
    blocks.extend(usage(run));
    blocks
}

pub(super) fn of_failure(
    shown: &Shown,
    found: &Counterexample,
    is_spacing: bool,
    quoter: &mut Quoter,
) -> Vec<Block> {
    let difference =
        if let Some(Rejection::Differs(difference)) = found.rejection { Some(difference) } else { None };
    let focus = found.failing_case.as_ref().map_or(Focus::None, |case| {
        let [start, end] =
            [case.bytes.start, case.bytes.end].map(|at| readable(shown, &found.input[..at]).len());
        let (number, all) = (grouped(case.number), grouped(found.size.cases));
        Focus::Lines(
            start..end,
            tr!("case {number} of {all} fails", "케이스 {all}개 중 {number}번째에서 실패"),
        )
    });
    let mut blocks =
        vec![input(shown, input_label(shown, true), &readable(shown, &found.input), &focus, quoter)];
    let is_space = |text: &[u8], at: usize| matches!(text.get(at), Some(b' ' | b'\t'));
    let parts_at_space = difference
        .zip(found.expected.as_ref())
        .is_some_and(|(at, expected)| is_space(expected, at.expected) || is_space(&found.actual, at.actual));
    quoter.draws_spaces = is_spacing || parts_at_space;
    if let Some(expected) = &found.expected {
        let focus = difference.map_or(Focus::None, |at| Focus::Token(at.expected));
        blocks.push(quoter.output(tr!("expected", "정답"), expected, &focus));
    }
    if found.verdict == Verdict::WrongAnswer || !found.actual.is_empty() {
        let focus = difference.map_or(Focus::None, |at| Focus::Token(at.actual));
        blocks.push(quoter.output(output_label(shown), &found.actual, &focus));
    }
    quoter.draws_spaces = false;
    if found.actual_is_cut {
        let bytes = grouped(found.actual.len());
        let words =
            tr!("only the first {bytes} bytes of this flood", "넘친 출력의 처음 {bytes}바이트만 남겼습니다");
        blocks.push(Block::Remark(tr!("kept", "보관"), words));
    }
    let step = shown.interface().and_then(|interface| calls::first_wrong_step(interface, found));
    blocks.extend(step.map(|words| Block::Remark(tr!("first wrong", "처음 틀린 곳"), words)));
    blocks
}

pub(super) fn clues(shown: &Shown, found: &Counterexample, quoter: &mut Quoter) -> Vec<Block> {
    let file = shown.file.file_name().unwrap_or_default().to_string_lossy();
    let mut clues = Vec::new();
    if let Some(Rejection::Checker(said)) = &found.rejection
        && !said.is_empty()
    {
        clues.push(quoter.output(tr!("checker", "채점기"), said.as_bytes(), &Focus::None));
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
        quoter.output(tr!("line {line}", "{line}번째 줄"), source.trim().as_bytes(), &Focus::None)
    }));
    if found.verdict == Verdict::UndefinedBehavior && found.expected.is_some() {
        let words = tr!(
            "The answer came out right here, by luck: another compiler or machine may do anything.",
            "여기서는 운 좋게 답이 맞았지만, 컴파일러나 기계가 다르면 어떤 일이든 일어날 수 있습니다."
        );
        clues.push(Block::Remark(tr!("why", "이유"), words));
    }
    // A trace only repeats the crash and its line, but the user's own prints before it do not.
    let is_told = place.is_some() && found.crash.is_some();
    let stderr = if is_told { quoter.without_trace(&found.stderr) } else { &found.stderr };
    clues.extend(side_outputs(&found.printed, stderr, quoter));
    clues.extend(shown.reason.iter().map(|words| Block::Remark(tr!("why", "이유"), words.to_string())));
    clues.extend(shown.execution.iter().flat_map(usage));
    clues
}

pub(super) fn nearest(shown: &Shown, found: &Counterexample, quoter: &mut Quoter) -> Vec<Block> {
    let Some(near) = &found.passes_on else { return Vec::new() };
    let [failing, passing] = [&found.input, &near.input].map(|text| readable(shown, text));
    let edited = edited_bytes(&failing, &passing, &near.change);
    let focus =
        Focus::Edit(passing.floor_char_boundary(edited.start)..passing.ceil_char_boundary(edited.end));
    let change = match &near.change {
        Change::Value { from, to } => {
            let [from, to] = [from, to].map(|value| visible(value).replace(' ', "·"));
            tr!("{to} in place of {from}", "{from} 대신 {to}")
        }
        Change::Removed { place, of } if near.cases < found.size.cases => {
            tr!("without case {place} of {of}", "케이스 {of}개 중 {place}번째를 뺌")
        }
        Change::Removed { place, of } => {
            let [place, of] = [place, of].map(grouped);
            tr!("without item {place} of {of}", "원소 {of}개 중 {place}번째를 뺌")
        }
        Change::Added => tr!("with one more item", "원소 하나를 더함"),
    };
    let change = match shown.unread() {
        [] => change,
        _ => tr!(
            "{change}; it too may break what is unread",
            "{change}. 이 입력도 읽지 못한 조건을 어길 수 있습니다"
        ),
    };
    vec![
        input(shown, tr!("passes on", "맞는 입력"), &passing, &focus, quoter),
        Block::Remark(tr!("one edit", "바뀐 곳"), change),
        quoter.output(tr!("its answer", "그때의 답"), &near.output, &Focus::None),
    ]
}

/// Where in the `new` text its change shows: the new value, the new item, or the first trace of a lost one.
fn edited_bytes(old: &str, new: &str, change: &Change) -> Range<usize> {
    let (old, new) = (old.as_bytes(), new.as_bytes());
    let same_start = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let at = match change {
        Change::Value { to, .. } => {
            let mut starts = same_start.saturating_sub(to.len())..=same_start;
            match starts.rfind(|&start| new[start..].starts_with(to.as_bytes())) {
                Some(start) => return start..start + to.len(),
                None => same_start,
            }
        }
        Change::Removed { .. } => same_start,
        Change::Added => {
            let same_end = old.iter().rev().zip(new.iter().rev()).take_while(|(a, b)| a == b).count();
            (new.len() - same_end).saturating_sub(1).max(same_start)
        }
    };
    let is_number = |byte: &&u8| byte.is_ascii_digit() || b"-.".contains(byte);
    let (before, after) = new.split_at(at.min(new.len()));
    at - before.iter().rev().take_while(is_number).count()..at + after.iter().take_while(is_number).count()
}

pub(super) fn of_tool(fault: &ToolFault, quoter: &mut Quoter) -> Vec<Block> {
    let mut blocks = vec![quoter.input(tr!("input", "입력"), &fault.input, &Focus::None)];
    let quote = |(whose, answer): &(Phrase, Vec<u8>)| {
        quoter.output(visible(&whose.to_string()).into_owned(), answer, &Focus::None)
    };
    blocks.extend(fault.answers.iter().map(quote));
    blocks
}
