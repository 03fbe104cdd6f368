//! How sure a time verdict is. This machine is not the judge, so a run is given room to show how far past
//! the limit it really goes.

use banrye_input::{Rng, Size};
use banrye_run::{Ending, Job, Limits, Run};

use crate::Warning;
use crate::report::Verdict;
use crate::search::input::Input;
use crate::search::jury::{Attempt, Jury, Legality};
use crate::search::machine::Role;
use crate::search::sources::{run_generator, usable_generators};
use crate::search::worker::{Start, Stop, Worker};

/// A run that ends within this many times the limit is borderline.
const ROOM: u32 = 2;
/// The first shapes of the largest input: all at the maximum, random, sorted, reversed and all equal.
const LARGEST_TRIED: u32 = 5;
/// Each borderline run costs more than a whole limit, so the search for a clear one ends after this many.
const MAX_BORDERLINE: usize = 2;
/// PyPy needs this much more memory than CPython before it has run a line.
const PYPY_MEMORY: u64 = 96 << 20;

/// A fresh run with room to pass the time limit. Its verdict is the one that the limit itself gives.
pub(super) fn measure(jury: &Jury<'_>, worker: &mut Worker<'_>, input: &Input) -> Result<Attempt, Stop> {
    let run = run_with_room(jury, worker, input)?;
    judge_measured(jury, worker, input, run)
}

pub(in crate::search) fn run_with_room(
    jury: &Jury<'_>,
    worker: &mut Worker<'_>,
    input: &Input,
) -> Result<Run, Stop> {
    let limits = jury.judge.limits;
    worker.run(Role::Solution, input.job(Limits { time: limits.time * ROOM, ..limits }), Start::Fresh)
}

pub(in crate::search) fn judge_measured(
    jury: &Jury<'_>,
    worker: &mut Worker<'_>,
    input: &Input,
    run: Run,
) -> Result<Attempt, Stop> {
    if run.time > jury.judge.limits.time {
        return Ok(Attempt { run, verdict: Some(Verdict::TimeLimit), rejection: None, judged: false });
    }
    jury.judge.assess(worker, input, run)
}

/// Whether a measured run was too slow, and yet ended by itself.
pub(super) fn is_borderline(attempt: &Attempt) -> bool {
    attempt.verdict == Some(Verdict::TimeLimit)
        && matches!(attempt.run.ending, Ending::Exited(_) | Ending::Signalled(_))
}

/// One of the largest inputs that is far too slow. A program that is borderline on the input that happened to
/// be found first is often hopeless at the bounds.
pub(super) fn clearly_slow(
    jury: &Jury<'_>,
    worker: &mut Worker<'_>,
    stop: &dyn Fn() -> bool,
) -> Option<(Input, Attempt)> {
    let (generators, mut borderline) = (usable_generators(jury.problem, worker.machine, false), 0);
    for number in (0..LARGEST_TRIED).take_while(|_| !stop()) {
        let size = Size::Largest { shape: number, values: jury.problem.largest_values };
        let legality = match jury.validator.description.filter(|_| jury.problem.knows_bounds()) {
            Some(description) => {
                (description.generate_until(&mut Rng::new(1, number.into()), size, stop).ok())
                    .map(|text| jury.validator.check(worker, text))
            }
            None => (run_generator(jury.problem, worker, *generators.get(number as usize)?, 0).ok())
                .map(|text| jury.validator.check_foreign(worker, text)),
        };
        // Cases that are slow only together are no failure.
        let Some(Ok(Legality::Legal(input @ Input { cases: 1, .. }))) = legality else { continue };
        let attempt = measure(jury, worker, &input).ok()?;
        borderline += usize::from(is_borderline(&attempt));
        if attempt.run.ending == Ending::TimeLimit && jury.vouch(worker, &input).is_ok() {
            return Some((input, attempt));
        } else if borderline == MAX_BORDERLINE {
            break;
        }
    }
    None
}

/// How a Python program does on PyPy, if that is installed and can run it.
pub(super) fn on_pypy(jury: &Jury<'_>, worker: &mut Worker<'_>, input: &Input) -> Option<Warning> {
    let limits = Limits { memory: jury.judge.limits.memory + PYPY_MEMORY, ..jury.judge.limits };
    let job = worker.machine.offers(Role::PyPy).then(|| Job::new(input.text.as_bytes(), limits))?;
    let run = worker.run(Role::PyPy, job, Start::Fresh).ok()?;
    let Attempt { run, verdict, .. } = jury.judge.assess(worker, input, run).ok()?;
    Some(Warning::OnPypy { verdict, took: run.time })
}
