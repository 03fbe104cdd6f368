//! The problem's other references. A reference is evidence and not truth, so they are asked before the
//! solution is accused on the word of the first.

use std::sync::Mutex;

use banrye_problem::Problem;
use banrye_run::Limits;
use banrye_text::{Phrase, phrase};

use super::answers::Answers;
use super::judge::{Attempt, Judge, Ruling};
use super::oracle::{Oracle, Patience};
use crate::report::{CheckError, ToolFault};
use crate::search::input::Input;
use crate::search::machine::Role;
use crate::search::worker::{Start, Stop, Worker};
use crate::{Warning, lock};

pub(crate) struct Panel<'a> {
    others: Vec<Oracle<'a>>,
    /// The shortest input on which one of them contradicted the first.
    dispute: Mutex<Option<Dispute>>,
}

struct Dispute {
    input: String,
    other: String,
    /// What the first reference, the other one and the solution printed.
    outputs: [Vec<u8>; 3],
}

impl<'a> Panel<'a> {
    pub(crate) fn new(problem: &'a Problem, limits: Limits) -> Self {
        let oracle = |at| Oracle::new(problem, Role::OtherReference(at), limits, Answers::default());
        Self { others: (0..problem.other_references.len()).map(oracle).collect(), dispute: Mutex::default() }
    }

    /// Takes a wrong answer back if another reference contradicts the first. Gives the names of those that agree.
    pub(super) fn review(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge<'_>,
        input: &Input,
        attempt: &mut Attempt,
    ) -> Result<Vec<String>, Stop> {
        let mut agreeing = Vec::new();
        for (at, other) in self.others.iter().enumerate() {
            let start = if attempt.run.warm { Start::Warm } else { Start::Fresh };
            let opinion = worker
                .machine
                .offers(Role::OtherReference(at))
                .then(|| opinion(worker, judge, other, input, start));
            match opinion {
                Some(Ok(Opinion::Agrees)) => agreeing.push(other.name()),
                // On an input of our making, references most likely differ because it is illegal.
                Some(Ok(Opinion::Differs(_))) if other.doubts(input) => {
                    return Err(other.doubt(&phrase!("its answer differs", "답이 다름")));
                }
                Some(Err(doubt @ Stop::Doubtful(_))) => return Err(doubt),
                Some(Ok(Opinion::Differs(output))) => {
                    let first = input.expected().unwrap_or_default().to_vec();
                    let outputs = [first, output, attempt.run.stdout.clone()];
                    self.note(Dispute { input: input.text.clone(), other: other.name(), outputs });
                    (attempt.verdict, attempt.rejection, attempt.judged) = (None, None, false);
                    return Ok(Vec::new());
                }
                Some(Err(Stop::Cancelled)) => return Err(Stop::Cancelled),
                // One that cannot be built, is too slow, breaks or contradicts a sample has no say.
                _ => {
                    let name = other.name();
                    worker.warnings.add(Warning::Note(phrase!(
                        "The reference {name} could not give a second opinion on every input: it is too slow, or breaks, or contradicts a sample.",
                        "정답 코드 {name}은(는) 너무 느리거나 실패하거나 예제와 달라서, 일부 입력의 답을 교차 확인하지 못했습니다."
                    )));
                }
            }
        }
        Ok(agreeing)
    }

    /// Asks each of the others about an input of our making, which none of them may break on.
    pub(super) fn vouch(&self, worker: &mut Worker<'_>, input: &Input) -> Result<(), Stop> {
        for (at, other) in self.others.iter().enumerate() {
            if worker.machine.offers(Role::OtherReference(at)) {
                other.answer(
                    worker,
                    &mut Input { answer: None, ..input.clone() },
                    Patience::AMPLE,
                    Start::Warm,
                )?;
            }
        }
        Ok(())
    }

    fn note(&self, new: Dispute) {
        let mut dispute = lock(&self.dispute);
        if dispute.as_ref().is_none_or(|old| (new.input.len(), &new.input) < (old.input.len(), &old.input)) {
            *dispute = Some(new);
        }
    }

    /// For a report whose failure all references agree on, a warning that they do not always agree.
    pub(crate) fn warning(&self, first: &Oracle<'_>) -> Option<Warning> {
        Some(Warning::ReferencesDisagree(first.name(), lock(&self.dispute).as_ref()?.other.clone()))
    }

    /// The error that takes the place of a pass, if the references disagreed where it mattered.
    pub(crate) fn error(&self, first: &Oracle<'_>) -> Option<CheckError> {
        let Dispute { input, other, outputs } = lock(&self.dispute).take()?;
        let first = first.name();
        let message = phrase!(
            "the references {first} and {other} disagree on this input, so your program is not accused. Work it out by hand, and give the one that is right with --reference",
            "정답 코드 {first}와(과) {other}의 답이 이 입력에서 서로 달라 풀이를 틀렸다고 하지 않습니다. 직접 풀어 보고 맞는 쪽을 --reference로 주세요"
        );
        let file = |path: &str| Phrase::verbatim(path.rsplit(std::path::is_separator).next().unwrap_or(path));
        let labels = [file(&first), file(&other), phrase!("your output", "내 출력")];
        Some(CheckError::Tool(Box::new(ToolFault {
            message,
            input,
            answers: labels.into_iter().zip(outputs).collect(),
        })))
    }
}

enum Opinion {
    Agrees,
    Differs(Vec<u8>),
    None,
}

fn opinion(
    worker: &mut Worker<'_>,
    judge: &Judge<'_>,
    other: &Oracle<'_>,
    input: &Input,
    start: Start,
) -> Result<Opinion, Stop> {
    let mut asked = Input { answer: None, ..input.clone() };
    let took = input.answer.as_ref().map(|answer| answer.took).unwrap_or_default();
    other.answer(worker, &mut asked, Patience::AMPLE.beside(took), start)?;
    let Some(answer) = asked.answer else { return Ok(Opinion::None) };
    Ok(match judge.rule(worker, input, &answer.text)? {
        Ruling::Right => Opinion::Agrees,
        Ruling::Wrong(_) => other.test_on_samples(worker, judge).map(|()| Opinion::Differs(answer.text))?,
        Ruling::Unknown => Opinion::None,
    })
}
