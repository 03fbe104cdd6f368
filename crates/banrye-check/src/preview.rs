//! What a problem's input is taken to be, for the user to see before a check: its description, and a few examples.

use banrye_input::{Description, Diagnostic, Figure, Notation};
use banrye_problem::{Choice, Environment, Memory, Problem};
use banrye_run::{Cancel, Source};
use banrye_text::Phrase;

use crate::inputs::{Batch, describe, generate};

/// The examples are the shorter, the middle and the longer one of this many.
const DRAWS: u64 = 12;
/// An example should be taken in at a glance.
const EXAMPLE_VALUES: usize = 16;
/// Nobody could read a picture of a longer input.
const DRAWN_BYTES: usize = 16 << 10;

/// A problem, with what can be shown of its input.
pub struct Preview {
    /// The problem. Its description may have been learned.
    pub problem: Problem,
    /// Legal inputs that are small enough to read, or why none can be made.
    pub examples: Result<Vec<String>, Phrase>,
}

/// Why there is nothing to show.
pub enum NoPreview {
    /// The user's description has a mistake.
    Mistake(Diagnostic),
    /// Any other cause.
    Unable(Phrase),
}

/// The `choice` gives its description as text. A `solution` tells whether that describes a function's arguments,
/// and brings what is remembered of it, as in a check, unless that is to be forgotten.
pub fn preview(
    choice: &Choice,
    solution: Option<&Source>,
    forget: bool,
    cancel: &Cancel,
) -> Result<Preview, NoPreview> {
    if let Some(text) = &choice.input {
        let without = load(&Choice { input: None, ..choice.clone() }, solution);
        let is_function = without.is_ok_and(|(problem, _)| problem.calls.is_some());
        Description::parse_in(text, if is_function { Notation::Values } else { Notation::Lines })
            .map_err(NoPreview::Mistake)?;
    }
    let recall = |solution: &Source| {
        let environment = choice.environment(&solution.path).ok()?;
        choice.left_to(&Memory::of(&solution.path, &environment), solution, &environment)
    };
    let choice = &choice.clone().or(solution.filter(|_| !forget).and_then(recall).unwrap_or_default());
    let (mut problem, environment) = load(choice, solution).map_err(NoPreview::Unable)?;
    if !problem.has_rules() && !problem.makes_inputs() {
        let examples = problem.lacks_rules_because.iter().chain(&problem.notes).next().cloned();
        return Ok(Preview { problem, examples: examples.map_or(Ok(Vec::new()), Err) });
    }
    problem.described = describe(&problem, &environment.toolbox, cancel).ok();
    let mut drawn = Vec::new();
    let made = generate(
        &problem,
        &environment.toolbox,
        Batch { seed: 1, count: DRAWS, largest: false, values: EXAMPLE_VALUES },
        cancel,
        |input| {
            drawn.push(input);
            Ok::<_, Phrase>(())
        },
    );
    drawn.sort_by(|a, b| (a.len(), a).cmp(&(b.len(), b)));
    drawn.dedup();
    let mut examples: Vec<String> =
        (1..=3).filter_map(|part| drawn.get(drawn.len() * part / 4).cloned()).collect();
    examples.dedup();
    Ok(Preview { problem, examples: made.map(|()| examples) })
}

fn load(choice: &Choice, solution: Option<&Source>) -> Result<(Problem, Environment), Phrase> {
    let Some(solution) = solution else { return choice.here(None) };
    let environment = choice.environment(&solution.path)?;
    match choice.for_one_run(solution, &environment) {
        Ok(Some((problem, _))) => Ok((problem, environment)),
        Ok(None) => choice.here(None),
        // A solution that is half written must not hide what the statement says.
        Err(cause) if choice.input.is_none() && choice.statement.is_some() => {
            choice.here(None).map_err(|_| cause)
        }
        Err(cause) => Err(cause),
    }
}

/// What can be drawn of one case of a legal input, by its place from 0.
pub fn figures(problem: &Problem, input: &str, case: usize) -> Vec<Figure> {
    let Some(described) = problem.described.as_ref().filter(|_| input.len() <= DRAWN_BYTES) else {
        return Vec::new();
    };
    let Some(calls) = &problem.calls else { return described.description.figures(input, case) };
    let text = || calls.arguments.as_ref()?.read(calls.read(input).ok()?.get(case)?).ok();
    text().map_or_else(Vec::new, |text| described.description.figures(&text, 0))
}
