//! Whether an input is legal: by the description first, and then by each of the problem's validators.

use banrye_call::Value;
use banrye_input::{Cases, Description};
use banrye_problem::{Calls, Problem};
use banrye_run::{Ending, Job};
use banrye_text::{Phrase, phrase};

use crate::search::input::Input;
use crate::search::machine::Role;
use crate::search::worker::{Start, Stop, TOOL_LIMITS, Worker, last_words};

/// The most calls of a function in one run.
const MAX_CALLS: usize = 1_000;

pub(crate) enum Legality {
    Legal(Input),
    /// The input breaks a rule, for this reason.
    Illegal(Phrase),
}

impl Legality {
    fn foreign(self) -> Self {
        match self {
            Self::Legal(input) => Self::Legal(Input { is_foreign: true, ..input }),
            illegal => illegal,
        }
    }
}

pub(crate) struct Validator<'a> {
    problem: &'a Problem,
    pub(crate) description: Option<&'a Description>,
    /// How to pack and split test cases, if the input holds several.
    pub(crate) cases: Option<&'a Cases>,
}

impl<'a> Validator<'a> {
    pub(crate) fn new(problem: &'a Problem) -> Self {
        let description = problem.described.as_ref().map(|described| &described.description);
        Self { problem, description, cases: description.and_then(Description::cases) }
    }

    /// The description of one case, which is the whole input where there are no cases.
    pub(crate) fn single_case(&self) -> Option<&'a Description> {
        self.cases.map(Cases::single).or(self.description)
    }

    pub(crate) fn most_cases(&self) -> usize {
        self.cases.map_or(if self.problem.calls.is_some() { MAX_CALLS } else { 1 }, Cases::most)
    }

    /// The text of an input with these cases, repeated if the format asks for more. It may be illegal, as
    /// where one case runs on into the next.
    pub(crate) fn pack(&self, bodies: &[String]) -> String {
        let Some(cases) = self.cases else { return bodies.concat() };
        cases.pack(&bodies.iter().cycle().take(bodies.len().max(cases.fewest())).collect::<Vec<_>>())
    }

    /// The cases of a legal input, as its description reads them.
    pub(crate) fn split(&self, input: &Input) -> Vec<String> {
        match (self.cases, &self.problem.calls) {
            (Some(cases), _) => cases.split(&input.text).unwrap_or_default(),
            (_, Some(_)) => input
                .described
                .iter()
                .flat_map(|text| text.split_inclusive('\n'))
                .map(str::to_owned)
                .collect(),
            _ => vec![input.text.clone()],
        }
    }

    /// Whether an input that we made up can be shown to be legal.
    pub(crate) fn knows_rules(&self, worker: &Worker<'_>) -> bool {
        let mut roles = (0..self.problem.all_validators().count()).map(Role::Validator);
        self.problem.has_rules() && roles.all(|role| worker.machine.offers(role))
    }

    /// Reads a text of our own making by the description alone.
    fn read(&self, text: String) -> Result<Legality, Phrase> {
        Ok(match (self.description, &self.problem.calls) {
            (_, Some(calls)) => return write_calls(calls, text),
            (None, _) => Legality::Legal(Input::new(text)),
            (Some(description), _) => match description.outline(&text) {
                Ok(outline) => {
                    Legality::Legal(Input { cases: outline.cases, sizes: outline.sizes, ..Input::new(text) })
                }
                // A learned description may be too tight, and the validator has the last word.
                Err(_) if self.problem.is_learned() => Legality::Legal(Input::new(text)),
                Err(error) => Legality::Illegal(error.message()),
            },
        })
    }

    /// The same for a text of someone else's, which is first put in its clean form.
    pub(crate) fn read_foreign(&self, text: String) -> Result<Legality, Phrase> {
        let Some(calls) = &self.problem.calls else {
            let own = self.description.filter(|_| !self.problem.is_learned());
            return self
                .read(own.and_then(|description| description.canonical(&text).ok()).unwrap_or(text))
                .map(Legality::foreign);
        };
        let Some(arguments) = &calls.arguments else { return self.read(text) };
        match calls.read(&text).and_then(|read| read.iter().map(|call| arguments.read(call)).collect()) {
            Ok(described) => self.read(described),
            Err(cause) => Ok(Legality::Illegal(cause)),
        }
    }

    /// Holds a text of our own making to all the rules.
    pub(crate) fn check(&self, worker: &mut Worker<'_>, text: String) -> Result<Legality, Stop> {
        self.ask_programs(worker, self.read(text)?)
    }

    fn ask_programs(&self, worker: &mut Worker<'_>, legality: Legality) -> Result<Legality, Stop> {
        let Legality::Legal(input) = legality else { return Ok(legality) };
        for (at, validator) in self.problem.all_validators().enumerate() {
            let role = Role::Validator(at);
            if !worker.machine.offers(role) {
                continue;
            }
            // A validator is written for one call, however many we make in a run.
            let parts = self
                .problem
                .calls
                .as_ref()
                .map_or(vec![&*input.text], |calls| calls.interface.split(&input.text));
            for part in parts {
                let job = Job { args: &validator.args, ..Job::new(part.as_bytes(), TOOL_LIMITS) };
                let run = worker.run(role, job, Start::Warm)?;
                if run.ending != Ending::Exited(validator.convention.accepting_code()) {
                    let name = validator.source.path.file_name().unwrap_or_default().display();
                    let cause =
                        last_words(&run).map_or_else(|| worker.breakage(role, &run), Phrase::verbatim);
                    let refusal = phrase!("{name} refuses it: {cause}", "{name}이(가) 거부합니다: {cause}");
                    return Ok(Legality::Illegal(refusal));
                }
            }
        }
        Ok(Legality::Legal(input))
    }

    /// The same for a text from a person or a generator. They leave spaces after a line, which strict
    /// validators refuse, so those are removed if that makes it legal.
    pub(crate) fn check_foreign(&self, worker: &mut Worker<'_>, text: String) -> Result<Legality, Stop> {
        let legality = self.read_foreign(text)?;
        let Legality::Legal(Input { text, .. }) = &legality else { return Ok(legality) };
        let tidy = Some(without_trailing_spaces(text)).filter(|tidy| tidy != text);
        match (self.ask_programs(worker, legality)?, tidy) {
            (Legality::Illegal(_), Some(tidy)) => self.check(worker, tidy).map(Legality::foreign),
            (legality, _) => Ok(legality),
        }
    }
}

/// Calls as a person or a generator wrote them, held to the declared types alone.
pub(crate) fn typed_calls(calls: &Calls, text: &str) -> Legality {
    match calls.read(text) {
        Ok(read) => Legality::Legal(Input::of_calls(
            read.iter().map(|call| Value::text_of(call)).collect(),
            read.len(),
        )),
        Err(cause) => Legality::Illegal(cause),
    }
}

/// An input of the user's as the program takes it, legal or not. A function can only be given calls.
pub(crate) fn runnable(problem: &Problem, name: &str, text: String) -> Result<Input, Phrase> {
    match problem.calls.as_ref().map(|calls| typed_calls(calls, &text)) {
        None => Ok(Input::new(text)),
        Some(Legality::Legal(input)) => Ok(input),
        Some(Legality::Illegal(cause)) => Err(phrase!(
            "{name} is no call of the function: {cause}",
            "{name}(으)로는 함수를 호출할 수 없습니다: {cause}"
        )),
    }
}

/// The calls that a description's texts stand for. It is an error if they do not fit the declared types.
fn write_calls(calls: &Calls, text: String) -> Result<Legality, Phrase> {
    let Some(arguments) = &calls.arguments else { return Ok(typed_calls(calls, &text)) };
    let (mut json, mut sizes, mut cases) = (String::with_capacity(text.len() * 2), Vec::new(), 0);
    for call in text.lines() {
        let Some(outline) = arguments.write(call, &mut json) else {
            return Ok(Legality::Illegal(phrase!(
                "a `let` has no value here",
                "여기서는 `let`의 값이 정해지지 않습니다"
            )));
        };
        sizes.resize(outline.sizes.len(), 0);
        sizes.iter_mut().zip(outline.sizes).for_each(|(largest, size)| *largest = size.max(*largest));
        cases += 1;
    }
    let input = Input { described: Some(text), sizes, ..Input::of_calls(json, cases) };
    // The shapes were tried when the description was read. Only a large number can still be a surprise.
    if input.weight.magnitude > calls.largest_safe_number() {
        calls.refuse_misfit(&input.text)?;
    }
    Ok(Legality::Legal(input))
}

pub(super) fn without_trailing_spaces(text: &str) -> String {
    text.trim_ascii_end().lines().flat_map(|line| [line.trim_ascii_end(), "\n"]).collect()
}
