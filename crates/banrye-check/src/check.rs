//! A whole check: the search, what is saved of it, and the explanation.

use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::Sender;

use banrye_problem::{Content, Memory, Sample, saved};
use banrye_run::Cancel;
use banrye_text::{Phrase, phrase};

use crate::explain::{Session, explain, while_searching};
use crate::programs::{Programs, cause};
use crate::report::{CheckError, Event};
use crate::request::{Checked, Effort, Report, Request};
use crate::saved::History;
use crate::search::jury::Jury;
use crate::search::{self, Answers, Options, Role};
use crate::setup::{Setup, Task, with_setup};
use crate::{Warning, figures, learn};

/// Finds the solution's problem, builds their programs, searches, and saves the counterexample beside the
/// solution. Once `cancel` is cancelled it ends with what it has. Nobody has to listen to `events`.
pub fn check(request: &Request, effort: &Effort, cancel: &Cancel, events: &Sender<Event>) -> Checked {
    let task = Task::Search { has_given_input: effort.given.is_some() };
    let mut checked = with_setup(request, task, cancel, events, |setup, memory| {
        examine(setup, effort, memory, cancel, events)
    });
    checked.files.extend(effort.given.clone());
    checked
}

fn examine(
    setup: &Setup<'_>,
    effort: &Effort,
    memory: &mut Memory,
    cancel: &Cancel,
    events: &Sender<Event>,
) -> Result<Report, CheckError> {
    let Setup {
        request: Request { solution: file, running, .. },
        problem,
        programs,
        solution,
        cache,
        limits,
        ..
    } = *setup;
    let reference = programs.program(Role::Reference).and_then(Result::ok);
    let mut history = History::new(memory, problem, programs, solution.source_text());
    let has_rules = problem.has_rules() && setup.left_out.is_empty();
    let (saved, strangers): (Vec<_>, Vec<_>) =
        saved::load(file).into_iter().partition(|case| has_rules || history.belongs(case, setup.is_repeat));
    let given = |path: &PathBuf| Sample {
        name: path.display().to_string(),
        input: Content::File(path.clone()),
        answer: None,
    };
    let options = &Options {
        budget: effort.budget,
        exhaustive: effort.exhaustive,
        seed: effort.seed,
        jobs: running.jobs,
        fresh: running.fresh,
        limits,
        shrink_time: effort.shrink_time,
        given: effort.given.as_ref().map(given),
        saved,
        programs: [solution]
            .into_iter()
            .chain(reference)
            .map(|program| program.source_text().to_owned())
            .collect(),
        abort: Cancel::default(),
        explains: true,
        slow_inputs: None,
    };

    // A fresh check takes nothing from a warm run, not even an answer.
    let key = reference.filter(|_| !running.fresh).map(|program| format!("answers-{}", program.fingerprint));
    let mut answers =
        Answers::from_bytes(&key.as_ref().and_then(|key| cache.read_blob(key)).unwrap_or_default());
    let learned = learn::with_description(problem, options.given.as_ref(), programs, cache, cancel);
    let searched = learned.as_ref().unwrap_or(problem);
    let (jury, warm_is_trusted) =
        (&Jury::new(searched, limits, Answers::default()), &AtomicBool::new(!running.fresh));
    let session = &Session { jury, programs, solution, options, warm_is_trusted, cancel, events };
    let (findings, slowness) = while_searching(session, |listener| {
        let slow_inputs = (running.jobs > 1 && !effort.explain.growth).then_some(listener);
        search::search(
            searched,
            programs,
            &Options { slow_inputs, ..options.clone() },
            &mut answers,
            cancel,
            events,
        )
    });
    if let Some((key, bytes)) = key.zip(answers.to_bytes()) {
        cache.write_blob(&key, &bytes);
    }

    let mut report = setup.report(findings?);
    let Report { counterexample, explanation, tried, warnings, .. } = &mut report;
    warnings
        .splice(..0, history.record(&options.saved, tried, counterexample.as_ref()).map(Warning::CameBack));
    if let Some(found) = counterexample {
        match saved::keep(file, &found.input) {
            Ok(path) => found.saved = Some(path),
            Err(cause) => warnings.push(Warning::NotSaved(cause)),
        }
    } else {
        warnings.extend(strangers.into_iter().take(3).map(|case| Warning::SavedUnknown(case.name)));
        warnings.extend(doubts(programs, cancel));
    }
    if !cancel.is_cancelled() {
        warm_is_trusted.fetch_and(!warnings.contains(&Warning::WentFresh), Ordering::Relaxed);
        let unexplained;
        (*explanation, unexplained) = explain(session, effort.explain, counterexample.as_ref(), slowness);
        warnings.extend(unexplained);
    }
    if let Some((found, case)) = counterexample.as_ref().and_then(|found| Some((found, found.case()?))) {
        explanation.figures = figures(searched, &found.input, case);
    }
    if !file.is_file() || banrye_problem::read_text(file).ok().as_deref() != Some(solution.source_text()) {
        warnings.push(Warning::SolutionChanged);
    }
    if let Some(described) = problem.described.as_ref().filter(|described| described.guessed) {
        warnings.push(Warning::GuessedBounds(described.origin.clone()));
    }
    Ok(report)
}

/// What a pass is worth less for, beyond what the search can see.
fn doubts(programs: &Programs<'_>, cancel: &Cancel) -> Vec<Warning> {
    let slower = |reason: &Phrase| {
        Warning::Note(phrase!(
            "every run started a new process, so fewer cases were tried: {reason}",
            "실행할 때마다 새 프로세스를 띄워 시험한 케이스가 적습니다: {reason}"
        ))
    };
    let mut doubts: Vec<Warning> = programs.cold_because.get().map(slower).into_iter().collect();
    let words =
        |role| Some(programs.program(role)?.ok()?.source_text().split_whitespace().collect::<String>());
    if words(Role::Solution) == words(Role::Reference) {
        doubts.push(Warning::SameAsReference);
    }
    if !cancel.is_cancelled()
        && let Some(Err(error)) = programs.program(Role::Sanitized)
    {
        let cause = cause(error, true);
        doubts.push(Warning::Note(phrase!(
            "undefined behaviour was not looked for, as the sanitized build failed: {cause}",
            "새니타이저 빌드에 실패해 정의되지 않은 동작은 찾지 않았습니다: {cause}"
        )));
    }
    doubts
}
