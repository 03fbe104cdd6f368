//! A check as one JSON object. Every key is always there, and every word is English.

use std::time::Duration;

use banrye_check::explanation::{Evidence, Growth, Point, Suspect};
use banrye_check::report::{CheckError, Counterexample, InputSize, Rejection, SizeReached, Verdict};
use banrye_check::{Report, Warning};
use banrye_text::{Phrase, grouped};
use serde::Serialize;

use super::warnings::warning;
use super::{Shown, causes, words};

#[derive(Default, Serialize)]
struct Object<'a> {
    file: String,
    problem: Option<&'a str>,
    verdict: &'static str,
    input: Option<&'a str>,
    expected: Option<String>,
    actual: Option<String>,
    printed: Option<String>,
    message: Option<String>,
    cases: u64,
    runs: u64,
    exhaustive: bool,
    seed: u64,
    seconds: f64,
    shrunk_from: Option<InputSize>,
    saved: Option<String>,
    warnings: Vec<String>,
    warning_codes: Vec<&'static str>,
    sizes: &'a [SizeReached],
    judge: Option<&'static str>,
    reference: Option<Reference<'a>>,
    unread: &'a [String],
    stderr: Option<String>,
    failing_case: Option<usize>,
    passes_on: Option<&'a str>,
    growth: Option<Ladder<'a>>,
    hottest_line: Option<u32>,
    suspects: Vec<SuspectLine<'a>>,
    run_seconds: Option<f64>,
    run_bytes: Option<u64>,
}

#[derive(Serialize)]
struct Ladder<'a> {
    exponent: Option<f64>,
    points: Vec<Rung>,
    name: &'a str,
    law: Option<String>,
    largest_in_time: Option<u64>,
    seconds_at_bound: Option<f64>,
}

#[derive(Serialize)]
struct Rung {
    size: u64,
    values: u64,
    seconds: f64,
}

#[derive(Serialize)]
struct SuspectLine<'a> {
    line: u32,
    fix: Option<&'a str>,
}

#[derive(Serialize)]
struct Reference<'a> {
    file: Option<String>,
    samples: usize,
    confirmed_by: &'a [String],
}

fn english(words: impl Fn() -> String) -> String {
    Phrase::from_fn(words).english().to_owned()
}

fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

fn seconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1e6
}

pub(super) fn object(shown: &Shown) -> String {
    let base = Object {
        file: shown.file.display().to_string(),
        problem: shown
            .subject
            .as_ref()
            .map(|subject| subject.id.as_deref().unwrap_or(subject.title.english())),
        judge: shown.subject.as_ref().and_then(|subject| Some(subject.judge?.name)),
        verdict: "error",
        seed: shown.seed,
        unread: shown.unread(),
        ..Object::default()
    };
    let base = match &shown.execution {
        Some(run) => Object {
            input: Some(&run.input),
            expected: run.expected.as_deref().map(text),
            actual: Some(text(&run.actual)),
            printed: Some(text(&run.printed)).filter(|printed| !printed.is_empty()),
            stderr: Some(text(&run.stderr)),
            run_seconds: Some(seconds(run.time)),
            run_bytes: Some(run.memory),
            ..base
        },
        None => base,
    };
    let mut object = match &shown.result {
        Ok(report) => searched(shown, report, base),
        Err(CheckError::Compile { output, hints }) => Object {
            verdict: "compile-error",
            message: Some(output.clone()),
            warnings: hints.iter().map(|hint| hint.english().to_owned()).collect(),
            warning_codes: vec!["note"; hints.len()],
            ..base
        },
        Err(CheckError::Tool(fault)) => {
            Object { message: Some(fault.message.english().to_owned()), input: Some(&fault.input), ..base }
        }
        Err(CheckError::Unable(message) | CheckError::UnknownProblem(message)) => {
            Object { message: Some(message.english().to_owned()), ..base }
        }
    };
    if let Some(flags) = &shown.recalled {
        object.warnings.push(english(|| words::recalled(flags)));
        object.warning_codes.push("remembered");
    }
    line(&object)
}

fn ladder(Growth { name, points, fit }: &Growth) -> Ladder<'_> {
    let rung = |point: &Point| Rung { size: point.size, values: point.values, seconds: seconds(point.time) };
    let rounded = |number: f64| (number * 1e3).round() / 1e3;
    Ladder {
        exponent: fit.and_then(|fit| fit.exponent).map(rounded),
        points: points.iter().map(rung).collect(),
        name,
        law: fit.map(|fit| causes::law(fit.law, name)),
        largest_in_time: fit.and_then(|fit| fit.largest_in_time),
        seconds_at_bound: fit.and_then(|fit| fit.at_bound).map(|(_, seconds)| rounded(seconds)),
    }
}

fn suspect(suspect: &Suspect) -> SuspectLine<'_> {
    let fix = if let Evidence::Fix { text, .. } = &suspect.evidence { Some(&**text) } else { None };
    SuspectLine { line: suspect.line, fix }
}

/// Any value as one line of JSON.
pub(crate) fn line(value: &impl Serialize) -> String {
    // JSON lets these controls stand raw, and a terminal would obey them.
    let escape = |c: char| {
        if ('\u{7f}'..='\u{9f}').contains(&c) { format!("\\u{:04x}", u32::from(c)) } else { c.to_string() }
    };
    let line = serde_json::to_string(value).unwrap_or_default();
    if line.is_ascii() { line } else { line.chars().map(escape).collect() }
}

fn searched<'a>(shown: &Shown, report: &'a Report, base: Object<'a>) -> Object<'a> {
    let tried = &report.tried;
    let mut object = Object {
        cases: tried.cases,
        runs: tried.runs,
        exhaustive: tried.exhaustive,
        seconds: seconds(tried.elapsed),
        warnings: report.warnings.iter().map(|each| english(|| warning(each))).collect(),
        warning_codes: report.warnings.iter().map(Warning::code).collect(),
        sizes: &tried.sizes,
        growth: report.explanation.growth.as_ref().map(ladder),
        hottest_line: report.explanation.hottest.as_ref().map(|hot| hot.line),
        suspects: report.explanation.suspects.iter().map(suspect).collect(),
        reference: report.reference.as_ref().map(|believed| Reference {
            file: believed.file.as_ref().map(|file| file.display().to_string()),
            samples: believed.samples,
            confirmed_by: report.counterexample.as_ref().map_or(&[], |found| &found.confirmed_by),
        }),
        ..base
    };
    let Some(found) = &report.counterexample else {
        return if tried.interrupted {
            Object { message: Some("interrupted".to_owned()), ..object }
        } else {
            Object { verdict: "passed", ..object }
        };
    };
    for (at, (code, _)) in words::caveats(found).into_iter().enumerate() {
        object.warnings.push(english(|| words::caveats(found).swap_remove(at).1));
        object.warning_codes.push(code);
    }
    if found.actual_is_cut {
        let bytes = grouped(found.actual.len());
        object.warnings.push(format!("`actual` was cut to the first {bytes} bytes of the output."));
        object.warning_codes.push("actual-cut");
    }
    Object {
        verdict: verdict(found.verdict),
        input: Some(&found.input),
        expected: found.expected.as_deref().map(text),
        actual: Some(text(&found.actual)),
        printed: Some(text(&found.printed)).filter(|printed| !printed.is_empty()),
        message: Some(english(|| message(shown, found))).filter(|message| !message.is_empty()),
        stderr: Some(text(&found.stderr)),
        failing_case: found.failing_case.as_ref().map(|case| case.number),
        passes_on: found.passes_on.as_ref().map(|near| &*near.input),
        shrunk_from: Some(found.found),
        saved: found.saved.as_ref().map(|path| path.display().to_string()),
        ..object
    }
}

fn verdict(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::WrongAnswer => "wrong-answer",
        Verdict::RuntimeError => "runtime-error",
        Verdict::UndefinedBehavior => "undefined-behavior",
        Verdict::TimeLimit => "time-limit",
        Verdict::MemoryLimit => "memory-limit",
        Verdict::OutputLimit => "output-limit",
    }
}

/// The clues, one on a line.
fn message(shown: &Shown, found: &Counterexample) -> String {
    let file = shown.file.file_name().unwrap_or_default().to_string_lossy();
    let checker =
        if let Some(Rejection::Checker(said)) = &found.rejection { Some(said.clone()) } else { None };
    let crash =
        found.crash.as_ref().map(|crash| words::crash(crash, &file)).or_else(|| words::ending(found.ending));
    let finding = found.finding.as_ref().map(|finding| words::crash(finding, &file));
    [checker, crash, finding, shown.reason.as_ref().map(Phrase::to_string)]
        .into_iter()
        .flatten()
        .collect::<Vec<_>>()
        .join("\n")
}
