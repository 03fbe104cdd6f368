//! Making a problem one of calls: which function each program offers, and how their results are compared.

use std::sync::Arc;

use banrye_call::{Clues, Interface, Order, Survey, Type};
use banrye_run::{Source, Toolbox};
use banrye_text::{Phrase, phrase};

use super::{Calls, bind, in_file};
use crate::Page;
use crate::compare::{Spacing, Tolerance, Values};
use crate::judges;
use crate::problem::{Judging, Problem, Reference};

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
