//! A description for a problem that has only a validator and examples.

use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use banrye_input::{Description, Rng, Size};
use banrye_problem::{Described, Problem, Sample};
use banrye_run::{Cache, Cancel, Ending, Job, Limits};
use banrye_shape::{Grasp, Learned, Reply};
use tracing::info;

use crate::programs::Programs;
use crate::search::sources::{generator_seed, run_generator, usable_generators};
use crate::search::worker::{Start, TOOL_LIMITS, Worker};
use crate::search::{Machine, Role};

/// Only on Linux does a validator in C++ run warm. Elsewhere each question starts a process.
const SLOWNESS: u64 = if cfg!(target_os = "linux") { 1 } else { 5 };
/// Nothing is asked after this time. On Linux that leaves room for one slow run within three seconds.
const LEARNING: Duration = Duration::from_millis(2_000 * SLOWNESS);
const ONE_RUN: Duration = Duration::from_millis(700);
/// The most examples, the time for drawing them, and the most bytes in each.
const EXAMPLES: usize = 24;
const DRAWING: Duration = Duration::from_millis(500 * SLOWNESS);
const EXAMPLE_BYTES: usize = 16 << 10;

/// The problem with a learned description, if it needs one and one can be learned. `given` is one more example.
pub(crate) fn with_description(
    problem: &Problem,
    given: Option<&Sample>,
    programs: &Programs<'_>,
    cache: &Cache,
    cancel: &Cancel,
) -> Option<Problem> {
    let mut validators = (0..problem.validators.len()).map(Role::Validator);
    let is_wanted = problem.described.is_none() && problem.calls.is_none() && problem.has_rules();
    (is_wanted && validators.all(|role| programs.offers(role))).then_some(())?;
    let samples: Vec<_> = problem
        .samples
        .iter()
        .take(EXAMPLES / 3)
        .chain(given)
        .filter_map(|sample| sample.input.read_short(EXAMPLE_BYTES as u64))
        .collect();
    let key = key(problem, programs, &samples);
    let kept = cache.read_blob(key).and_then(|bytes| String::from_utf8(bytes).ok());
    let text = kept.or_else(|| {
        let (began, warm) = (Instant::now(), AtomicBool::new(true));
        let mut worker = Worker::new(programs, 0, &warm);
        worker.cancel = cancel.child();
        let learned = Learner { problem, worker, began }.learn(samples);
        info!(took = ?began.elapsed(), succeeded = learned.is_some(), "learning the description");
        // That nothing could be learned is kept too, as an empty text.
        let text = learned.map(Described::learned_text).unwrap_or_default();
        (!cancel.is_cancelled()).then(|| cache.write_blob(key, text.as_bytes()))?;
        Some(text)
    })?;
    Some(Problem { described: Some(Described::learned(&text)?), ..problem.clone() })
}

fn key(problem: &Problem, programs: &Programs<'_>, samples: &[String]) -> [u8; 32] {
    let roles = (0..problem.validators.len())
        .map(Role::Validator)
        .chain((0..problem.generators.len()).map(Role::Generator));
    let built: Vec<_> = roles.filter_map(|role| Some(&programs.program(role)?.ok()?.fingerprint)).collect();
    let arguments: Vec<_> = problem.validators.iter().map(|validator| &validator.args).collect();
    let inputs = (
        "learned",
        env!("CARGO_PKG_VERSION"),
        built,
        arguments,
        samples,
        &problem.statement,
        problem.largest_values,
    );
    blake3::hash(format!("{inputs:?}").as_bytes()).into()
}

struct Learner<'a> {
    problem: &'a Problem,
    worker: Worker<'a>,
    began: Instant,
}

impl Learner<'_> {
    fn learn(mut self, samples: Vec<String>) -> Option<Learned> {
        let examples = self.examples(samples);
        let examples: Vec<_> = examples.iter().map(String::as_str).collect();
        self.stated(&examples).or_else(|| {
            banrye_shape::learn(&examples, self.problem.largest_values, &mut |input| self.ask(input))
        })
    }

    /// The samples and some of the generators' inputs, as far as they are legal.
    fn examples(&mut self, mut texts: Vec<String>) -> Vec<String> {
        let generators = usable_generators(self.problem, self.worker.machine, true);
        for (number, at) in generators.iter().cycle().take(2 * EXAMPLES).enumerate() {
            if texts.len() >= EXAMPLES
                || (self.began.elapsed() > DRAWING && texts.len() > 3)
                || self.began.elapsed() > LEARNING
            {
                break;
            }
            let drawn =
                run_generator(self.problem, &mut self.worker, *at, generator_seed(1, number as u64)).ok();
            texts.extend(drawn.filter(|text| text.len() <= EXAMPLE_BYTES && !texts.contains(text)));
        }
        let tidy = |text: &String| {
            text.trim_end().lines().flat_map(|line| [line.trim_end(), "\n"]).collect::<String>()
        };
        texts.iter().map(tidy).filter(|text| self.ask(text) == Reply::Legal).collect()
    }

    /// The statement's description, if all of it was read and the validator agrees. It may have promises that a
    /// loose validator omits.
    fn stated(&mut self, examples: &[&str]) -> Option<Learned> {
        let text = self.problem.stated_description()?;
        let description = Description::parse(&text).ok()?;
        let sizes = [6, 12, 24, 60]
            .into_iter()
            .cycle()
            .take(16)
            .map(Size::UpTo)
            .chain([Size::Largest { shape: 0, values: 20_000 }]);
        let mut inputs =
            (0..).zip(sizes).map(|(seed, size)| description.generate(&mut Rng::new(seed, 0), size));
        let agrees = examples.iter().all(|example| description.validate(example).is_ok())
            && inputs.all(|input| input.is_ok_and(|input| self.ask(&input) == Reply::Legal));
        agrees.then_some(Learned { description: text, grasp: Grasp::Bounds })
    }

    fn ask(&mut self, input: &str) -> Reply {
        for (at, validator) in self.problem.validators.iter().enumerate() {
            let job = Job {
                args: &validator.args,
                ..Job::new(input.as_bytes(), Limits { time: ONE_RUN, ..TOOL_LIMITS })
            };
            let run = (self.began.elapsed() < LEARNING)
                .then(|| self.worker.run(Role::Validator(at), job, Start::Warm).ok());
            match run.flatten() {
                Some(run) if run.ending == Ending::Exited(validator.convention.accepting_code()) => {}
                Some(run) if run.ending != Ending::TimeLimit => {
                    return Reply::Refused(
                        String::from_utf8_lossy(&[run.stderr, run.stdout].concat()).into_owned(),
                    );
                }
                _ => return Reply::Stop,
            }
        }
        Reply::Legal
    }
}
