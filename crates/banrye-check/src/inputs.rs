//! Making and validating a problem's inputs, with no solution to run on them.

use std::sync::atomic::AtomicBool;

use banrye_input::{LARGEST_SHAPES, Rng, Size};
use banrye_problem::{Described, Problem};
use banrye_run::{Cancel, Toolbox};
use banrye_text::{Phrase, phrase};

use crate::learn;
use crate::programs::{Programs, Running};
use crate::search::Role;
use crate::search::jury::{Legality, Validator};
use crate::search::sources::{generator_seed, run_generator, usable_generators};
use crate::search::worker::{Stop, Worker};

/// Tries at one legal input before giving up.
const ATTEMPTS: u64 = 500;

/// Which inputs to make.
#[derive(Clone, Copy, Debug)]
pub struct Batch {
    /// What they follow from.
    pub seed: u64,
    /// How many.
    pub count: u64,
    /// The largest inputs, in one shape after another, rather than ones small enough to read.
    pub largest: bool,
    /// The most values in an input that is not of the largest.
    pub values: usize,
}

impl Batch {
    /// The most values in an input that is small enough to read.
    pub const READABLE_VALUES: usize = 60;
}

/// Makes legal inputs, and hands each to `keep`.
pub fn generate<E: From<Phrase>>(
    problem: &Problem,
    toolbox: &Toolbox,
    batch: Batch,
    cancel: &Cancel,
    mut keep: impl FnMut(String) -> Result<(), E>,
) -> Result<(), E> {
    let programs = makers(problem, toolbox, cancel);
    programs.while_building(|| {
        programs.await_tools(problem)?;
        let is_wanted = batch.largest || problem.generators.is_empty();
        let learned =
            is_wanted.then(|| learn::with_description(problem, None, &programs, toolbox.cache(), cancel));
        // The problem's own largest inputs are better than those of a description that falls short.
        let has_own = problem.generators.iter().any(|generator| !generator.seeded);
        let learned = learned.flatten().filter(|learned| learned.knows_bounds() || !has_own);
        let problem = learned.as_ref().unwrap_or(problem);
        let warm = AtomicBool::new(true);
        let mut worker = Worker::new(&programs, 0, &warm);
        worker.cancel = cancel.clone();
        (0..batch.count).try_for_each(|number| {
            keep(legal_input(problem, &mut worker, batch, number).map_err(Stop::message)?)
        })
    })
}

/// The programs that make and validate a problem's inputs.
fn makers<'a>(problem: &'a Problem, toolbox: &'a Toolbox, cancel: &Cancel) -> Programs<'a> {
    let wanted =
        |role| matches!((role, &problem.described), (Role::Validator(_), _) | (Role::Generator(_), None));
    Programs::new(toolbox, Running::default(), cancel, None, problem, wanted)
}

/// The problem's own description, or else one that is learned from its validator and its examples.
pub fn describe(problem: &Problem, toolbox: &Toolbox, cancel: &Cancel) -> Result<Described, Phrase> {
    if let Some(own) = &problem.described {
        return Ok(own.clone());
    }
    let programs = makers(problem, toolbox, cancel);
    let learned = programs.while_building(|| {
        programs.await_tools(problem)?;
        Ok::<_, Phrase>(learn::with_description(problem, None, &programs, toolbox.cache(), cancel))
    })?;
    learned.and_then(|learned| learned.described).ok_or_else(|| {
        if problem.has_rules() {
            return phrase!(
                "no description could be learned, which takes a few small examples that the validator accepts and that show a shape. `banrye describe STATEMENT` reads the statement instead",
                "입력 설명을 알아내지 못했습니다. 검증기를 통과하고 형식이 드러나는 작은 예제가 필요합니다. `banrye describe 문제파일`로 문제를 읽을 수도 있습니다"
            );
        }
        phrase!(
            "this problem has no description, and no validator to learn one from",
            "이 문제에는 입력 설명도, 그것을 알아낼 검증기도 없습니다"
        )
    })
}

/// Why `input` is illegal, or `None` if it is legal.
pub fn validate(problem: &Problem, toolbox: &Toolbox, input: String) -> Result<Option<Phrase>, Phrase> {
    if !problem.has_rules() {
        return Err(phrase!(
            "this problem has no description and no validator, so nothing says which inputs are legal",
            "이 문제에는 입력 설명도 검증기도 없어 어떤 입력이 올바른지 알 수 없습니다"
        ));
    }
    let wanted = |role| matches!(role, Role::Validator(_));
    let programs = Programs::new(toolbox, Running::default(), &Cancel::default(), None, problem, wanted);
    programs.while_building(|| {
        programs.await_tools(problem)?.pop().map_or(Ok(()), Err)?;
        let (validator, warm) = (Validator::new(problem), AtomicBool::new(true));
        let legality = match problem.all_validators().next() {
            None => validator.read_foreign(input)?,
            Some(_) => validator
                .check_foreign(&mut Worker::new(&programs, 0, &warm), input)
                .map_err(Stop::message)?,
        };
        Ok(if let Legality::Illegal(cause) = legality { Some(cause) } else { None })
    })
}

fn legal_input(
    problem: &Problem,
    worker: &mut Worker<'_>,
    batch: Batch,
    number: u64,
) -> Result<String, Stop> {
    let attempts = if batch.largest { 2 * u64::from(LARGEST_SHAPES) } else { ATTEMPTS };
    let mut first_refusal = None;
    for attempt in 0..attempts {
        let text = any_input(problem, worker, batch, number, attempt)?;
        if problem.all_validators().next().is_none() && problem.calls.is_none() {
            return Ok(text);
        }
        let check = if problem.described.is_some() { Validator::check } else { Validator::check_foreign };
        match check(&Validator::new(problem), worker, text)? {
            Legality::Legal(input) => return Ok(input.text),
            Legality::Illegal(cause) => first_refusal = first_refusal.or(Some(cause)),
        }
    }
    let cause = first_refusal.unwrap_or_else(|| Phrase::verbatim(""));
    Err(Stop::from(phrase!(
        "none of {attempts} inputs was legal. The first: {cause}",
        "입력 {attempts}개 중 올바른 것이 없습니다. 첫 입력: {cause}"
    )))
}

fn any_input(
    problem: &Problem,
    worker: &mut Worker<'_>,
    batch: Batch,
    number: u64,
    attempt: u64,
) -> Result<String, Stop> {
    let stream = number.wrapping_mul(ATTEMPTS) + attempt;
    if let Some(described) = &problem.described {
        let shape = ((number + attempt) % u64::from(LARGEST_SHAPES)) as u32;
        // Rules that were not learned are kept more often by smaller inputs.
        let values = problem.largest_values >> if problem.knows_bounds() { 0 } else { attempt / 2 };
        let size = if batch.largest { Size::Largest { shape, values } } else { Size::UpTo(batch.values) };
        let made = described.description.generate(&mut Rng::new(batch.seed, stream), size);
        return Ok(made.map_err(|error| error.message())?);
    }
    let generators = usable_generators(problem, worker.machine, !batch.largest);
    let Some(at) = (number + attempt).checked_rem(generators.len() as u64) else {
        return Err(Stop::from(phrase!(
            "this problem has no description, and no generator of such inputs; describe its input with --input",
            "이 문제에는 입력 설명도, 그런 입력을 만드는 생성기도 없습니다. --input으로 입력을 설명하세요"
        )));
    };
    run_generator(problem, worker, generators[at as usize], generator_seed(batch.seed, stream))
}
