//! One input of the user's, run and judged as a search would, but neither repeated nor shrunk.

use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::time::Instant;

use banrye_problem::{Problem, Sample};
use banrye_run::Cancel;
use banrye_text::phrase;

use super::confirm::{Confirmer, Resolution, Surroundings, judge_measured, run_with_room};
use super::findings::Findings;
use super::input::{Answer, Input};
use super::jury::{Answers, Jury, Legality, Patience, runnable};
use super::machine::{Machine, Role};
use super::options::Options;
use super::trial::Failure;
use super::worker::{Start, Stop, Worker};
use crate::Warning;
use crate::report::{CheckError, Event, Execution, Stage, Tried, Verdict};

/// Gives the run, if it was made, even where nothing can be said of it: the user wants to see the output.
pub(crate) fn run_given(
    problem: &Problem,
    machine: &dyn Machine,
    options: &Options,
    given: &Sample,
    cancel: &Cancel,
    events: &Sender<Event>,
) -> (Option<Execution>, Result<Findings, CheckError>) {
    let (jury, warm) = (&Jury::new(problem, options.limits, Answers::default()), AtomicBool::new(false));
    let (mut worker, mut execution, began) = (Worker::new(machine, 0, &warm), None, Instant::now());
    worker.cancel = cancel.clone();
    let mut judge_it = || {
        let (mut input, legal) = read(jury, &mut worker, given)?;
        let answered = legal
            .and_then(|()| jury.oracle.answer(&mut worker, &mut input, Patience::INSISTENT, Start::Fresh));
        let run = run_with_room(jury, &mut worker, &input)?;
        execution = Some(Execution {
            input: input.text.clone(),
            expected: input.expected().map(<[u8]>::to_vec),
            stderr: machine.stderr(&run),
            actual: run.stdout.clone(),
            printed: run.printed.clone(),
            time: run.time,
            memory: run.memory,
        });
        let mut attempt = answered.and_then(|()| judge_measured(jury, &mut worker, &input, run))?;
        let mut judged = attempt.judged;
        if attempt.verdict.is_none() && machine.offers(Role::Sanitized) {
            attempt.verdict = jury.sanitized(&mut worker, &input, Start::Fresh)?.0.verdict;
        }
        let (first, mut counterexample) = (&Failure { input, attempt, stage: Stage::Given }, None);
        if let Some(verdict) = first.attempt.verdict {
            let (worker, startup) = (&mut worker, Default::default());
            let mut confirmer =
                Confirmer { jury, worker, options, cancel, events, startup, first, shrinking_ends: None };
            match confirmer.conclude_as_it_is()? {
                Resolution::Certain(mut found) => {
                    found.failing_case =
                        Surroundings { jury, worker: confirmer.worker, cancel }.failing_case(&found);
                    counterexample = Some(*found);
                }
                // The reference's answer was taken back.
                _ => judged &= verdict != Verdict::WrongAnswer,
            }
        }
        let cases = first.input.cases as u64;
        let unjudged = if judged || counterexample.is_some() { 0 } else { cases };
        Ok::<_, Stop>((
            counterexample,
            Tried { cases, unjudged, slowest: first.attempt.run.time, ..Tried::default() },
        ))
    };
    let (counterexample, tried) = match judge_it().map_err(Stop::into_error) {
        Ok(judged) => judged,
        Err(None) => (None, Tried { interrupted: true, ..Tried::default() }),
        Err(Some(error)) => return (execution, Err(error)),
    };
    let (tried, mut warnings) =
        (Tried { runs: worker.runs, elapsed: began.elapsed(), ..tried }, worker.warnings.into_vec());
    warnings.extend(
        (tried.unjudged > 0).then_some(Warning::NotCompared { has_reference: problem.reference.is_some() }),
    );
    let disagreement = jury.panel.error(&jury.oracle).filter(|_| counterexample.is_none());
    (
        execution,
        disagreement
            .map_or(Ok(Findings { counterexample, tried, reference: jury.oracle.believed(), warnings }), Err),
    )
}

/// The input, and whether it is legal. One of the problem's samples is legal, and brings its answer.
fn read(jury: &Jury<'_>, worker: &mut Worker<'_>, given: &Sample) -> Result<(Input, Result<(), Stop>), Stop> {
    let (name, text) = (&given.name, given.input.read()?);
    let illegal = |cause| {
        Stop::from(phrase!(
            "{name} is not a legal input, so the run was not judged: {cause}",
            "{name}이(가) 올바른 입력이 아니어서 채점하지 않았습니다: {cause}"
        ))
    };
    let tokens = |text: &str| text.split_whitespace().collect::<String>();
    let is_same = |sample: &&Sample| {
        sample.input.read_short(text.len() as u64 * 2).is_some_and(|own| match jury.problem.calls {
            Some(_) => tokens(&own) == tokens(&text),
            None => own.lines().map(str::trim_end).eq(text.lines().map(str::trim_end)),
        })
    };
    let sample = jury.problem.samples.iter().find(is_same);
    let (mut input, legal) = match jury.validator.check_foreign(worker, text.clone())? {
        Legality::Legal(input) => (input, Ok(())),
        Legality::Illegal(cause) => (runnable(jury.problem, name, text)?, Err(illegal(cause))),
    };
    input.name = Some(name.clone());
    if let Some(answer) = sample.and_then(|sample| sample.answer.as_ref()) {
        input.answer = Some(Answer::of_sample(jury.problem, name, answer.read()?, &input)?);
    }
    Ok((input, if sample.is_some() { Ok(()) } else { legal }))
}
