//! Running the solution on one input, and giving the verdict on that run.

use std::sync::atomic::{AtomicBool, Ordering};

use banrye_problem::compare::{Comparison, LetterCase, layout_differs};
use banrye_problem::{Judging, Problem};
use banrye_run::{Ending, Limits, Run};
use banrye_text::phrase;

use super::checker::{Checker, Reply};
use crate::Warning;
use crate::report::{CheckError, Rejection, ToolFault, Verdict};
use crate::search::input::{Answer, Input};
use crate::search::machine::Role;
use crate::search::worker::{Start, Stop, Worker};

/// One run of the solution, judged.
#[derive(Clone)]
pub(crate) struct Attempt {
    pub(crate) run: Run,
    /// `None` if nothing was found wrong.
    pub(crate) verdict: Option<Verdict>,
    pub(crate) rejection: Option<Rejection>,
    /// Whether the output was held to an answer or a checker.
    pub(crate) judged: bool,
}

/// What can be said of one output.
pub(crate) enum Ruling {
    Right,
    Wrong(Rejection),
    Unknown,
}

pub(crate) struct Judge<'a> {
    problem: &'a Problem,
    /// The limits of one run, allowance included.
    pub(crate) limits: Limits,
    /// A checker of the user's own is given nonsense once, to see that it can reject.
    checker_is_untested: AtomicBool,
}

impl<'a> Judge<'a> {
    pub(crate) fn new(problem: &'a Problem, limits: Limits) -> Self {
        Self { problem, limits, checker_is_untested: AtomicBool::new(!problem.published) }
    }

    /// Whether there is a checker that verifies outputs by itself, and no reference beside it.
    pub(crate) fn needs_no_answer(&self) -> bool {
        self.problem.reference.is_none()
            && self.problem.checker_stands_alone
            && matches!(self.problem.judging, Judging::Checker { .. })
    }

    /// Runs the plain build. Its output is judged if the input has its answer.
    pub(crate) fn attempt(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        limits: Limits,
        start: Start,
    ) -> Result<Attempt, Stop> {
        let run = worker.run(Role::Solution, input.job(limits), start)?;
        self.assess(worker, input, run)
    }

    /// Gives the verdict on a run of the plain build.
    pub(crate) fn assess(&self, worker: &mut Worker<'_>, input: &Input, run: Run) -> Result<Attempt, Stop> {
        let (mut rejection, mut judged) = (None, false);
        let verdict = match run.ending {
            Ending::Exited(0) => {
                match self.rule(worker, input, &run.stdout)? {
                    Ruling::Right => judged = true,
                    Ruling::Wrong(why) => (rejection, judged) = (Some(why), true),
                    Ruling::Unknown => {}
                }
                rejection.is_some().then_some(Verdict::WrongAnswer)
            }
            Ending::Exited(_) | Ending::Signalled(_) => Some(Verdict::RuntimeError),
            Ending::TimeLimit => Some(Verdict::TimeLimit),
            Ending::MemoryLimit => Some(Verdict::MemoryLimit),
            // A judge raises its limit for a problem whose right answers are that long.
            Ending::OutputLimit
                if input.expected().is_some_and(|right| right.len() as u64 > self.limits.output) =>
            {
                None
            }
            Ending::OutputLimit => Some(Verdict::OutputLimit),
        };
        if let (None, true, Judging::Compare(usual @ Comparison { values: None, .. }), Some(answer)) =
            (verdict, judged, &self.problem.judging, input.expected())
        {
            let strict = Comparison { letter_case: LetterCase::Counts, ..*usual };
            if usual.letter_case == LetterCase::FreeInYesAndNo
                && strict.first_difference(answer, &run.stdout).is_some()
            {
                worker.warnings.add(Warning::CaseForgiven);
            }
            if layout_differs(answer, &run.stdout) {
                worker.warnings.add(Warning::Spacing);
            }
        }
        Ok(Attempt { run, verdict, rejection, judged })
    }

    /// Runs a sanitized build. It gets room for its overhead, and no verdict but undefined behaviour.
    pub(super) fn sanitized(
        &self,
        worker: &mut Worker<'_>,
        role: Role,
        input: &Input,
        start: Start,
    ) -> Result<Attempt, Stop> {
        let Limits { time, memory, output, .. } = self.limits;
        let limits = Limits { time: time * 2, memory: memory * 3 + (512 << 20), output, stack: None };
        let run = worker.run(role, input.job(limits), start)?;
        let verdict = worker.finding(role, &run).map(|_| Verdict::UndefinedBehavior);
        Ok(Attempt { run, verdict, rejection: None, judged: false })
    }

    /// Whether `output` is right. Without an answer only a checker that needs none can tell.
    pub(crate) fn rule(&self, worker: &mut Worker<'_>, input: &Input, output: &[u8]) -> Result<Ruling, Stop> {
        let mut ruling = Ruling::Unknown;
        for judging in self.problem.judgings(input.name.as_deref()) {
            ruling = match (judging, input.expected()) {
                (_, None) if !self.needs_no_answer() => Ruling::Unknown,
                (_, Some(answer)) if answer == output => Ruling::Right,
                (Judging::Compare(comparison), answer) => (comparison
                    .first_difference(answer.unwrap_or_default(), output))
                .map_or(Ruling::Right, |difference| Ruling::Wrong(Rejection::Differs(difference))),
                (Judging::Checker { source, convention, args }, _) => self.ask_about_each_call(
                    worker,
                    &Checker { source, convention: *convention, args },
                    input,
                    output,
                )?,
            };
            if !matches!(ruling, Ruling::Wrong(_)) {
                break;
            }
        }
        match (ruling, &self.problem.several_answers) {
            // Calls that differ together are then tried alone.
            (Ruling::Wrong(_), Some(_)) if input.cases > 1 && self.problem.calls.is_some() => {
                Ok(Ruling::Unknown)
            }
            (Ruling::Wrong(_), Some(words)) => Err(undecidable(words, input, output)),
            (ruling, _) => Ok(ruling),
        }
    }

    /// A checker is written for one call of a function, however many we make in a run.
    fn ask_about_each_call(
        &self,
        worker: &mut Worker<'_>,
        checker: &Checker<'_>,
        input: &Input,
        output: &[u8],
    ) -> Result<Ruling, Stop> {
        let Some(calls) = &self.problem.calls else {
            return self.ask_checker(worker, checker, input, output);
        };
        let mut lines = [output, input.expected().unwrap_or_default()]
            .map(|text| text.split_inclusive(|&byte| byte == b'\n'));
        for mut call in input.calls(&calls.interface) {
            let [given, right] = lines.each_mut().map(|lines| lines.next().unwrap_or_default());
            call.answer = input.answer.as_ref().map(|answer| Answer { text: right.to_vec(), ..*answer });
            let ruling = match call.expected() {
                _ if given.is_empty() => Ruling::Wrong(Rejection::Checker(String::new())),
                Some(right) if right == given => Ruling::Right,
                _ => match self.ask_checker(worker, checker, &call, given) {
                    // The reference may have kept state, so the call is to be tried alone.
                    Err(Stop::Error(_)) if input.cases > 1 => Ruling::Unknown,
                    ruling => ruling?,
                },
            };
            if !matches!(ruling, Ruling::Right) {
                return Ok(ruling);
            }
        }
        Ok(Ruling::Right)
    }

    fn ask_checker(
        &self,
        worker: &mut Worker<'_>,
        checker: &Checker<'_>,
        input: &Input,
        output: &[u8],
    ) -> Result<Ruling, Stop> {
        let ask = |worker: &mut Worker<'_>, output: &[u8]| {
            checker.ask(worker, &input.text, input.expected().unwrap_or_default(), output)
        };
        let reply = ask(worker, output)?;
        if matches!(reply, Reply::Accepts) {
            // Once in a search, this shows whether the checker would accept nonsense too.
            if !output.trim_ascii().is_empty()
                && self.checker_is_untested.swap(false, Ordering::Relaxed)
                && matches!(ask(worker, &nonsense_like(output)), Ok(Reply::Accepts))
            {
                worker.warnings.add(Warning::CheckerAcceptsAll);
            }
            return Ok(Ruling::Right);
        }
        // An answer file may have any form, so the reference's output is one only if the checker takes it.
        let is_references = input.rests_on_reference();
        let needed = input.expected().filter(|_| is_references || matches!(reply, Reply::Scores(..)));
        match (reply, needed.map(|answer| ask(worker, answer)).transpose()?) {
            (_, Some(Reply::Rejects(_) | Reply::Broke(_))) if is_references && self.problem.published => {
                worker.warnings.add(Warning::AnswerRefused);
                Ok(Ruling::Unknown)
            }
            (_, Some(Reply::Rejects(said))) if is_references => {
                let (name, said) =
                    (checker.source.path.display(), said.lines().next().map(|said| format!(" ({said})")));
                let said = said.unwrap_or_default();
                let message = phrase!(
                    "the checker {name} rejects the reference's own output on this input{said}, so one of the two is wrong",
                    "채점기 {name}이(가) 이 입력에서 정답 코드의 출력도 거부합니다{said}. 둘 중 하나가 틀렸습니다"
                );
                Err(Stop::tool_fault(message, &input.text))
            }
            (Reply::Broke(message), _) => Err(Stop::tool_fault(message, &input.text)),
            (_, Some(Reply::Broke(message))) if is_references => Err(Stop::tool_fault(message, &input.text)),
            (Reply::Scores(points, _), Some(Reply::Scores(most, _))) if points >= most => Ok(Ruling::Right),
            (Reply::Rejects(said), _)
            | (Reply::Scores(_, said), Some(Reply::Accepts | Reply::Scores(..))) => {
                Ok(Ruling::Wrong(Rejection::Checker(said)))
            }
            // With no answer to score, nothing says how many points are all of them.
            (Reply::Scores(..) | Reply::Accepts, _) => Ok(Ruling::Unknown),
        }
    }
}

/// The error for a differing answer, where the statement takes several.
fn undecidable(words: &str, input: &Input, output: &[u8]) -> Stop {
    let message = phrase!(
        "the answers differ, but the statement says \"{words}\", so both may be right. Judging that needs a program: give one with --checker, or compare anyway with --exact",
        "답이 서로 다르지만 문제에 \"{words}\"(이)라고 적혀 있어 둘 다 맞을 수 있습니다. 채점하는 프로그램을 --checker로 주거나, --exact로 그대로 비교하세요"
    );
    let right = input.expected().unwrap_or_default().to_vec();
    let answers =
        vec![(phrase!("one answer", "답 하나"), right), (phrase!("the other", "다른 답"), output.to_vec())];
    Stop::Error(CheckError::Tool(Box::new(ToolFault { message, input: input.text.clone(), answers })))
}

/// An output that a checker can still read, and that is right for no real problem.
fn nonsense_like(output: &[u8]) -> Vec<u8> {
    let garbled = |token: &str| match token.as_bytes() {
        _ if token.parse::<f64>().is_ok() => "-987654321",
        [b'[', .., b']'] => "[-987654321]",
        [b'"', .., b'"'] => "\"?!\"",
        _ => "?!",
    };
    let line = |line: &str| line.split_whitespace().map(garbled).collect::<Vec<_>>().join(" ") + "\n";
    String::from_utf8_lossy(output).lines().map(line).collect::<String>().into_bytes()
}
