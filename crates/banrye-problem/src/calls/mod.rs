//! Problems whose solutions are functions: how each program is called, and with what.

mod examples;

use std::sync::Arc;

use banrye_call::{Clues, Interface, Order, Survey, Type, Value};
use banrye_input::{Arguments, CORNER_SHAPES, Rng, Size, Unbound};
use banrye_run::{Source, Toolbox};
use banrye_text::{Phrase, phrase};

use crate::Page;
use crate::compare::{Spacing, Tolerance, Values};
use crate::judges;
use crate::problem::{Described, Judging, Problem, Reference};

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

/// What the user and the files say about a function-style solution.
pub(crate) struct CallSetup<'a> {
    pub(crate) solution: &'a Source,
    pub(crate) survey: &'a Survey,
    pub(crate) page: Option<&'a Page>,
    /// The function that the user named.
    pub(crate) name: Option<&'a str>,
    pub(crate) toolbox: &'a Toolbox,
}

impl CallSetup<'_> {
    /// Makes the problem one of calls. Its judge, if it has one yet, is the one that the user or the page names.
    pub(crate) fn apply(&self, problem: &mut Problem) -> Result<(), Phrase> {
        let mut signatures = self.signatures(problem)?;
        let judge = match signatures[0].1.name() {
            _ if problem.judge.platform.is_known() => problem.judge,
            "solution" => judges::named("programmers")?,
            _ => judges::named("leetcode")?,
        };
        problem.adopt(judge);
        let answer = self.page.and_then(|page| page.answer_place(&signatures[0].1));
        for (at, (_, interface)) in signatures.iter_mut().enumerate() {
            interface.implicit_imports = at > 0 || judge.supplies_imports || interface.name() != "solution";
            interface.answer = answer.unwrap_or(interface.answer);
        }
        let references = problem.reference.iter_mut().chain(&mut problem.other_references);
        for (reference, (_, interface)) in references.zip(&signatures[1..]) {
            if let Reference::Program { source, .. } = reference {
                source.call = Some(Arc::new(interface.clone()));
            }
        }
        let interface = Arc::new(signatures[0].1.clone());
        problem.notes.extend(interface.returns_bare_array().then(|| {
            phrase!(
                "The function returns an array without its length, so as on the judge, as many items were read as the expected answer has.",
                "함수가 길이 없이 배열을 반환하므로, 채점 서버처럼 정답의 길이만큼 읽었습니다."
            )
        }));
        let mut calls = Calls { interface, signatures, arguments: None, examples: Vec::new() };
        let unread = self.page.and_then(|page| page.add_examples(problem, &mut calls).err());
        calls.arguments = match bind(problem, &calls, self.page) {
            // The user did not write this description, and cannot be asked to mend it.
            Err(cause) if problem.described.take_if(|described| described.is_of_statement).is_some() => {
                problem.notes.push(cause);
                None
            }
            bound => bound?,
        };

        match unread {
            Some(cause) if problem.samples.is_empty() && !problem.makes_inputs() => return Err(cause),
            unread => problem.notes.extend(unread),
        }
        self.compare_as_values(problem, &calls);
        problem.calls = Some(calls);
        Ok(())
    }

    /// The solution's interface and then each reference's, with the types that any of them declares.
    fn signatures(&self, problem: &Problem) -> Result<Vec<(String, Interface)>, Phrase> {
        let file = self.solution.path.display().to_string();
        let references =
            problem.reference.iter().chain(&problem.other_references).filter_map(Reference::source);
        let surveys: Vec<_> =
            references.map(|source| self.survey_reference(source)).collect::<Result<_, _>>()?;
        let mut clues = self.page.map(Page::clues).unwrap_or_default();
        let first = surveys.first().and_then(|(_, survey)| survey.choose(&clues).ok());
        clues.likely.extend(first.map(|reference| reference.name().to_owned()));
        clues.name = self.name.map(str::to_owned);
        let own = self.survey.choose(&clues).map_err(|cause| in_file(&file, &cause))?;
        own.refuse_unsupported().map_err(|cause| in_file(&file, &cause))?;
        let mut signatures = vec![(file, own)];
        for (file, survey) in surveys {
            let interface =
                reference_interface(&survey, &signatures[0].1).map_err(|cause| in_file(&file, &cause))?;
            signatures[0].1.learn_types(&interface);
            signatures.push((file, interface));
        }
        let own = signatures[0].1.clone();
        signatures[1..].iter_mut().for_each(|(_, interface)| interface.learn_types(&own));
        Ok(signatures)
    }

    fn survey_reference(&self, source: &Source) -> Result<(String, Survey), Phrase> {
        let (file, survey) = (source.path.display().to_string(), self.toolbox.survey(source)?);
        if survey.is_callable() && (survey.is_conventional() || !survey.starts_itself || !survey.reads_input)
        {
            return Ok((file, survey));
        }
        crate::read_text(&source.path)?;
        let solution = self.solution.path.display();
        Err(phrase!(
            "{solution} is a function, and no function to call was found in the reference {file}. Either both define a function, or both read standard input and print the answer",
            "{solution}은(는) 함수인데, 정답 코드 {file}에서는 호출할 함수를 찾지 못했습니다. 둘 다 함수이거나, 둘 다 표준 입력을 읽고 답을 출력해야 합니다"
        ))
    }

    fn compare_as_values(&self, problem: &mut Problem, calls: &Calls) {
        let Judging::Compare(comparison) = &mut problem.judging else { return };
        let mut order = problem.order;
        if comparison.spacing != Spacing::Exact {
            let stated = self.page.and_then(|page| page.statement.tolerance());
            let allowed = stated.into_iter().chain(problem.judge.tolerance).reduce(f64::max);
            comparison.tolerance = comparison.tolerance.or(allowed.map(Tolerance::either));
            if let Some(page) = self.page.filter(|_| order.is_none()) {
                let result = &calls.signatures[0].1.entry.result.kind;
                problem.several_answers = page.statement.several_answers(result);
                let holds_nodes = matches!(result.innermost().0, Type::Tree | Type::LinkedList);
                let stated =
                    page.statement.any_order().filter(|_| matches!(result, Type::List(_) | Type::Any));
                order =
                    stated.as_ref().map(|_| if holds_nodes { Order::FreeAtTop } else { Order::FreeAsStated });
                problem.notes.extend(stated.map(|words| {
                    phrase!(
                        "The order of the answer's items was ignored, since the statement says \"{words}\"; --exact holds to it.",
                        "문제에 \"{words}\"(이)라고 적혀 있어 답의 순서는 보지 않았습니다. 순서까지 비교하려면 --exact를 주세요."
                    )
                }));
            }
        }
        let is_design = calls.interface.methods.is_some();
        comparison.values = Some(Values { order: order.unwrap_or(Order::Counts), is_design });
    }
}

fn reference_interface(survey: &Survey, solution: &Interface) -> Result<Interface, Phrase> {
    let interface = survey.choose(&Clues::of(solution))?;
    interface.refuse_unsupported()?;
    let (name, theirs, ours) =
        (interface.name(), interface.entry.parameters.len(), solution.entry.parameters.len());
    if theirs != ours {
        return Err(phrase!(
            "the number of parameters of `{name}` is {theirs}, and in the solution it is {ours}",
            "`{name}`의 매개변수는 {theirs}개인데 풀이에서는 {ours}개입니다"
        ));
    }
    if interface.returns_bare_array() {
        return Err(phrase!(
            "`{name}` returns an array without its length, so it cannot be the reference; give one in another language",
            "`{name}`은(는) 길이 없이 배열을 반환해서 정답 코드로 쓸 수 없습니다. 다른 언어로 쓴 것을 주세요"
        ));
    }
    Ok(interface)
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
