//! What lies around a counterexample: the nearest input that passes, and which of its cases fails.

use std::time::Duration;

use banrye_run::{Cancel, Limits};

use crate::report::{Counterexample, FailingCase, PassingInput, Rejection, Shrinking, Verdict};
use crate::search::input::Input;
use crate::search::jury::{Attempt, Jury, Legality, Patience};
use crate::search::worker::{Start, Worker};

/// The runs of neighbours get one part in this many of the time so far, and at least the next.
const SHARE: u32 = 20;
const LEAST_TIME: Duration = Duration::from_millis(25);
/// Nobody would see one edit in a larger input, and making its neighbours would be slow.
const MAX_VALUES: usize = 50_000;
/// A neighbour that takes this much longer than a start of the program is taken to loop for ever.
const PATIENCE: Duration = Duration::from_millis(100);

pub(in crate::search) struct Surroundings<'s, 'w> {
    pub(in crate::search) jury: &'s Jury<'s>,
    pub(in crate::search) worker: &'s mut Worker<'w>,
    pub(in crate::search) cancel: &'s Cancel,
}

impl Surroundings<'_, '_> {
    /// Runs a text of our own making, if it is legal and the reference does not break on it.
    fn attempt(&mut self, text: String, limits: Limits, start: Start) -> Option<(Input, Attempt)> {
        let Jury { validator, oracle, judge, .. } = self.jury;
        let Legality::Legal(mut input) = validator.check(self.worker, text).ok()? else { return None };
        oracle.answer(self.worker, &mut input, Patience::BRIEF, Start::Warm).ok()?;
        let attempt = judge.attempt(self.worker, &input, limits, start).ok()?;
        Some((input, attempt))
    }

    /// A legal input a single edit away on which the solution is right. `taken` is the time of the check so far,
    /// and `startup` that of the solution's quickest run.
    pub(in crate::search) fn nearest_pass(
        &mut self,
        found: &Counterexample,
        taken: Duration,
        startup: Duration,
    ) -> Option<PassingInput> {
        let Jury { problem, validator, judge, .. } = self.jury;
        // One edit decides nothing near a limit or by chance, and may break a rule that was not read.
        let is_clear =
            !matches!(found.shrinking, Shrinking::Borderline | Shrinking::Unread | Shrinking::NoReference)
                && found.intermittent.is_none()
                && found.size.values <= MAX_VALUES;
        let description = validator.description.filter(|_| is_clear && validator.knows_rules(self.worker))?;
        let failing = Input::of_counterexample(found, problem);
        let text = if problem.calls.is_some() { failing.described.as_ref()? } else { &failing.text };
        let (mut time, mut start) = (startup, Start::Warm);
        if found.verdict == Verdict::MemoryLimit {
            start = Start::Fresh;
        } else if found.finding.is_none() && !found.verdict.is_limit() {
            // A warm run that hides the failure would pass any neighbour.
            let attempt = judge.attempt(self.worker, &failing, judge.limits, start).ok()?;
            (time, start) = (attempt.run.time, if attempt.verdict.is_some() { start } else { Start::Fresh });
        }
        let limits = Limits { time: judge.limits.time.min(time * 4 + PATIENCE), ..judge.limits };
        let ends = self.worker.charged + (taken / SHARE).max(LEAST_TIME);
        let is_one = problem.calls.is_none() || failing.cases == 1;
        for neighbour in description.neighbours(text).take_while(|_| is_one && !self.cancel.is_cancelled()) {
            if self.worker.charged > ends {
                break;
            }
            let Some((input, attempt)) = self.attempt(neighbour.text, limits, start) else { continue };
            let mut is_defined = || {
                let sanitized = self.jury.sanitized(self.worker, &input, Start::Warm);
                sanitized.is_ok_and(|(sanitized, _)| sanitized.verdict.is_none())
            };
            let is_right =
                attempt.verdict.is_none() && attempt.judged && (found.finding.is_none() || is_defined());
            if is_right && self.jury.vouch(self.worker, &input).is_ok() {
                return Some(PassingInput {
                    cases: input.cases,
                    input: input.text,
                    change: neighbour.change,
                    output: attempt.run.stdout,
                });
            }
        }
        None
    }

    /// The first case that goes wrong, in an input of several.
    pub(in crate::search) fn failing_case(&mut self, found: &Counterexample) -> Option<FailingCase> {
        let Jury { problem, validator, judge, .. } = self.jury;
        let (input, count) = (Input::of_counterexample(found, problem), found.size.cases);
        (count > 1 && !found.verdict.is_limit() && found.verdict != Verdict::UndefinedBehavior)
            .then_some(())?;
        let (cases, lines) =
            (validator.split(&input), |text: &[u8]| text.iter().filter(|&&byte| byte == b'\n').count());
        let has_line_each = |text: &[u8]| lines(text.trim_ascii_end()) + 1 == count;
        let place = match (&found.rejection, &found.expected) {
            (Some(Rejection::Differs(at)), Some(answer))
                if has_line_each(answer) && has_line_each(&found.actual) =>
            {
                lines(&answer[..at.expected]).min(count - 1)
            }
            _ => {
                let (mut passing, mut failing) = (0, Some(cases.len()).filter(|&all| all == count)?);
                while failing - passing > 1 {
                    let middle = passing.midpoint(failing);
                    let (_, attempt) =
                        self.attempt(validator.pack(&cases[..middle]), judge.limits, Start::Warm)?;
                    match attempt.verdict {
                        Some(_) => failing = middle,
                        None if attempt.judged || found.verdict != Verdict::WrongAnswer => passing = middle,
                        None => return None,
                    }
                }
                passing
            }
        };
        let texts = match &problem.calls {
            Some(calls) => calls.interface.split(&input.text),
            None => cases.iter().map(String::as_str).collect(),
        };
        // The cases come after the line that counts them, if there is one.
        let (all, after_count) = (texts.concat(), input.text.find('\n')? + 1);
        let first = [after_count, 0].into_iter().find(|&start| input.text[start..].starts_with(&all))?;
        let start = first + texts.get(..place)?.concat().len();
        Some(FailingCase { number: place + 1, bytes: start..start + texts.get(place)?.len() })
    }
}
