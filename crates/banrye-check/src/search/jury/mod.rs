//! The problem's side of a check: the validator says whether an input is legal, the oracle gives its right
//! answer, and the judge runs the solution and gives the verdict. A panel of the other
//! references may take a wrong answer back.
//!
//! All workers share one jury. Each call borrows the caller's worker to run programs on.

mod answers;
mod checker;
mod empty_word;
mod judge;
mod oracle;
mod panel;
mod reach;
mod undefined;
mod validator;

use banrye_problem::Problem;
use banrye_run::{Crash, Limits};
use banrye_text::phrase;

pub use self::answers::Answers;
pub(crate) use self::judge::{Attempt, Judge};
pub(crate) use self::oracle::{Oracle, Patience};
use self::panel::Panel;
pub(crate) use self::validator::{Legality, Validator, runnable, typed_calls};
use super::input::Input;
use super::machine::Role;
use super::worker::{Start, Stop, Worker};
use crate::Warning;
use crate::report::Verdict;

pub(crate) struct Jury<'a> {
    pub(crate) problem: &'a Problem,
    pub(crate) validator: Validator<'a>,
    pub(crate) oracle: Oracle<'a>,
    pub(crate) judge: Judge<'a>,
    pub(crate) panel: Panel<'a>,
}

impl<'a> Jury<'a> {
    pub(crate) fn new(problem: &'a Problem, limits: Limits, answers: Answers) -> Self {
        Self {
            problem,
            validator: Validator::new(problem),
            oracle: Oracle::new(problem, Role::Reference, limits, answers),
            panel: Panel::new(problem, limits),
            judge: Judge::new(problem, limits),
        }
    }

    /// Takes a wrong answer back if the reference cannot be believed on this input. Gives the names of the other
    /// references that agree with it.
    pub(crate) fn review(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        attempt: &mut Attempt,
    ) -> Result<Vec<String>, Stop> {
        if attempt.verdict != Some(Verdict::WrongAnswer) || !input.rests_on_reference() {
            return Ok(Vec::new());
        }
        if empty_word::is_misread(self, worker, input)? {
            (attempt.verdict, attempt.rejection, attempt.judged) = (None, None, false);
            worker.warnings.add(Warning::Note(phrase!(
                "The reference does not see an empty line that stands for an empty word, so differences on such inputs were left out.",
                "정답 코드가 빈 문자열을 나타내는 빈 줄을 읽지 못해, 그런 입력에서 생긴 차이는 뺐습니다."
            )));
            return Ok(Vec::new());
        }
        self.panel.review(worker, &self.judge, input, attempt)
    }

    /// Stops with a doubt unless every reference answers an input of our making, and the first does so soundly.
    pub(crate) fn vouch(&self, worker: &mut Worker<'_>, input: &Input) -> Result<(), Stop> {
        if self.oracle.doubts(input) && self.problem.reference.is_some() {
            self.oracle.answer(worker, &mut input.clone(), Patience::AMPLE, Start::Warm)?;
            self.panel.vouch(worker, input)?;
            self.oracle.is_sound_on(worker, &self.judge, input)?;
        }
        Ok(())
    }

    /// Runs the solution's sanitized build, and gives the undefined behaviour that it shows.
    pub(crate) fn sanitized(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        start: Start,
    ) -> Result<(Attempt, Option<Crash>), Stop> {
        undefined::examine(&self.oracle, &self.judge, worker, input, start)
    }
}
