//! Running a solution on one input of the user's: to see all that it does, or under a debugger.

use std::path::Path;
use std::sync::mpsc::{self, Sender};
use std::time::Duration;

use banrye_problem::locate::as_argument;
use banrye_problem::{Content, Memory, Sample, saved};
use banrye_run::{Cancel, Job};
use banrye_text::{Phrase, phrase};

use crate::figures;
use crate::report::{Counterexample, Event};
use crate::request::{Checked, Request};
use crate::search::jury::runnable;
use crate::search::{Budget, Options, run_given};
use crate::setup::{Task, with_setup};

/// The input to run.
pub struct OneInput(Option<Sample>);

impl OneInput {
    /// A file; `-` for standard input, which is read now; or by default the last saved failure.
    pub fn new(path: Option<&Path>) -> Result<Self, Phrase> {
        let (name, input) = match path {
            None => return Ok(Self(None)),
            Some(path) if path == Path::new("-") => ("stdin".to_owned(), Content::standard_input()?),
            Some(path) => (path.display().to_string(), Content::File(path.to_owned())),
        };
        Ok(Self(Some(Sample { name, input, answer: None })))
    }

    /// An input that the user has typed.
    pub fn typed(name: String, text: String) -> Self {
        Self(Some(Sample { name, input: Content::Text(text), answer: None }))
    }
}

/// Runs and judges one input. Nothing is saved.
pub fn run(request: &Request, input: &OneInput, cancel: &Cancel, events: &Sender<Event>) -> Checked {
    let mut execution = None;
    let checked = with_setup(request, Task::Run, cancel, events, |setup, memory| {
        let given = given(&request.solution, input, memory)?;
        let options = Options {
            budget: Budget { time: None, cases: Some(1) },
            exhaustive: false,
            seed: 1,
            jobs: 1,
            fresh: true,
            limits: setup.limits,
            shrink_time: Duration::ZERO,
            given: None,
            saved: Vec::new(),
            programs: vec![setup.solution.source_text().to_owned()],
            abort: cancel.clone(),
            explains: false,
            slow_inputs: None,
        };
        let findings;
        (execution, findings) = run_given(setup.problem, setup.programs, &options, &given, cancel, events);
        let mut report = setup.report(findings?);
        let case = report.counterexample.as_ref().map_or(Some(0), Counterexample::case);
        if let Some((run, case)) = execution.as_ref().zip(case) {
            report.explanation.figures = figures(setup.problem, &run.input, case);
        }
        Ok(report)
    });
    Checked { execution, ..checked }
}

/// Opens the language's debugger on such an input, and returns when the user leaves it.
pub fn debug(request: &Request, input: &OneInput, cancel: &Cancel) -> Checked<()> {
    with_setup(request, Task::Debug, cancel, &mpsc::channel().0, |setup, memory| {
        let given = given(&request.solution, input, memory)?;
        let text = runnable(setup.problem, &given.name, given.input.read()?)?.text;
        Ok(setup.solution.debug(&Job::new(text.as_bytes(), setup.limits))?)
    })
}

fn given(solution: &Path, input: &OneInput, memory: &Memory) -> Result<Sample, Phrase> {
    if let OneInput(Some(sample)) = input {
        return Ok(sample.clone());
    }
    // An old failure that has come back keeps its file, so the newest file may not be the last failure.
    let mut saved = saved::load(solution);
    saved.sort_by_key(|case| !case.input.read().is_ok_and(|input| memory.is_last_failure(&input)));
    let file = as_argument(solution);
    saved.into_iter().next().ok_or_else(|| {
                phrase!(
                    "{file} has no saved failure to run. Give an input, as in `banrye run {file} input.txt`; or `-`, to type one and end it with Ctrl-D",
                    "{file}에 저장된 반례가 없습니다. `banrye run {file} input.txt`처럼 입력 파일을 주세요. `-`를 주면 직접 입력하고 Ctrl-D로 끝냅니다"
                )
            })
}
