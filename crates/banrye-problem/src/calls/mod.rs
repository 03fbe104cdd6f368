//! Problems whose solutions are functions: how each program is called, and with what.

mod examples;
mod setup;

use std::sync::Arc;

use banrye_call::{Interface, Survey, Type, Value};
use banrye_input::{Arguments, CORNER_SHAPES, Rng, Size, Unbound};
use banrye_text::{Phrase, phrase};

pub(crate) use self::setup::CallSetup;
use crate::Page;
use crate::problem::{Described, Problem};

/// The values in each of the few inputs that show whether a description fits the declared types.
const PROBED_VALUES: usize = 40;

/// How the programs of a function-style problem are called.
#[derive(Clone)]
pub struct Calls {
    /// The solution's interface.
    pub interface: Arc<Interface>,
    /// Each program's file and interface. An input must fit them all.
    signatures: Vec<(String, Interface)>,
    /// Which value of the description each parameter takes.
    pub arguments: Option<Arguments>,
    /// The names of the samples that the description need not allow, since the user may have narrowed its bounds.
    pub examples: Vec<String>,
}

impl Calls {
    /// The calls of a function that only a statement shows.
    pub(crate) fn unwritten(interface: Interface, described: &Described) -> Result<Self, Phrase> {
        let signatures = vec![(described.origin.clone(), interface.clone())];
        let calls =
            Self { interface: Arc::new(interface), signatures, arguments: None, examples: Vec::new() };
        let mut problem =
            Problem { described: Some(described.clone()), ..Problem::new(Phrase::verbatim("")) };
        Ok(Self { arguments: bind(&mut problem, &calls, None)?, ..calls })
    }

    /// The calls of a text from a person or a program, each as the values of its lines.
    pub fn read(&self, text: &str) -> Result<Vec<Vec<Value>>, Phrase> {
        let calls = self.interface.read(text)?;
        for (call, (file, interface)) in
            calls.iter().flat_map(|call| self.signatures.iter().map(move |each| (call, each)))
        {
            interface.refuse_misfit(call).map_err(|cause| in_file(file, &cause))?;
        }
        Ok(calls)
    }

    /// Refuses a description that gives this text, if that does not fit the declared types.
    pub fn refuse_misfit(&self, text: &str) -> Result<(), Phrase> {
        self.read(text).map(drop).map_err(|cause| {
            phrase!(
                "the description gives values that do not fit the function. {cause}. Correct the description, or the type",
                "입력 설명의 값이 함수에 맞지 않습니다. {cause}. 입력 설명이나 타입을 고치세요"
            )
        })
    }

    /// The largest number that every integer parameter takes.
    pub fn largest_safe_number(&self) -> u64 {
        let functions =
            self.signatures.iter().flat_map(|(_, each)| each.methods.iter().flatten().chain([&each.entry]));
        let largest = functions.flat_map(|function| &function.parameters).map(|parameter| {
            match parameter.kind.innermost().0 {
                Type::Integer(_, largest) => u64::try_from(*largest).unwrap_or(u64::MAX),
                Type::LinkedList | Type::Tree => i32::MAX as u64,
                _ => u64::MAX,
            }
        });
        largest.min().unwrap_or(u64::MAX)
    }

    /// How to search beyond the examples.
    pub fn advice(&self) -> Phrase {
        let invitation = self.invitation();
        phrase!(
            "To search further, give a correct function with --reference, and describe the arguments. {invitation}",
            "더 찾으려면 --reference로 정답 함수를 주고 인자를 설명하세요. {invitation}"
        )
    }

    /// How to describe the arguments, with a draft.
    pub fn invitation(&self) -> Phrase {
        invitation(&self.signatures[0].1)
    }
}

/// Whether a source is to be called rather than started. `page` is the statement that lies beside it.
pub(crate) fn is_function(survey: &Survey, page: Option<&Page>) -> bool {
    let is_asked_for = page.is_some_and(|page| page.has_calls() && (page.judge.is_some() || page.is_given));
    // A function may be followed by calls that try it out, but a program that reads its input is a program.
    let is_tried_out = survey.is_conventional() && !survey.reads_input;
    survey.is_callable()
        && (is_asked_for || is_tried_out || (!survey.starts_itself && survey.is_submission()))
}

fn in_file(file: &str, cause: &Phrase) -> Phrase {
    phrase!("{file}: {cause}", "{file}: {cause}")
}

pub(crate) fn invitation(interface: &Interface) -> Phrase {
    let draft = crate::shell::quoted(&interface.draft());
    phrase!(
        "Here is a draft from the signature; put in the statement's bounds:\n  --input {draft}",
        "함수의 선언으로 만든 초안입니다. 범위를 문제에 맞게 고쳐 쓰세요:\n  --input {draft}"
    )
}

/// Matches the description with the parameters, and tries it on the types at the ends of its ranges.
fn bind(problem: &mut Problem, calls: &Calls, page: Option<&Page>) -> Result<Option<Arguments>, Phrase> {
    let Some(described) = &problem.described else { return Ok(None) };
    let mut interfaces: Vec<_> = calls.signatures.iter().map(|(_, interface)| interface).collect();
    let renamed = page.map(|page| page.renamed(interfaces[0]));
    let place = if described.is_of_statement { 0 } else { interfaces.len() };
    interfaces.splice(place..place, &renamed);
    let (origin, invitation) = (&described.origin, calls.invitation());
    let arguments = Arguments::new(&described.description, &interfaces).map_err(|unbound| match unbound {
        Unbound::Parameter(name) => phrase!(
            "nothing in {origin} describes the parameter `{name}`. {invitation}",
            "{origin}에 매개변수 `{name}`의 설명이 없습니다. {invitation}"
        ),
        Unbound::Calls => phrase!(
            "nothing in {origin} describes the calls of the class's methods. {invitation}",
            "{origin}에 메서드 호출의 설명이 없습니다. {invitation}"
        ),
        Unbound::Other(cause) => in_file(origin, &cause),
    })?;
    for shape in CORNER_SHAPES.into_iter().chain([1, 11]) {
        let (size, mut json) = (Size::Largest { shape, values: PROBED_VALUES }, String::new());
        let text = described.description.generate(&mut Rng::new(0, 0), size).unwrap_or_default();
        arguments.write(&text, &mut json).map_or(Ok(()), |_| calls.refuse_misfit(&json))?;
    }
    problem.notes.extend(arguments.shapeless_trees().iter().map(|name| {
        phrase!(
            "`{name}` is described as a list, so only complete trees were tried. For every shape write `{name} is a binary tree of 1..100 nodes in 0..9`.",
            "`{name}`을(를) 배열로 설명해서 완전 이진 트리만 시험했습니다. 모든 모양을 시험하려면 `{name} is a binary tree of 1..100 nodes in 0..9`처럼 쓰세요."
        )
    }));
    Ok(Some(arguments))
}
