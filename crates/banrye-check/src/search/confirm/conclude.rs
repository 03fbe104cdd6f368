//! The last step for a failure that is certain: gathering all that the report says of it.

use banrye_run::Ending;

use super::{Confirmed, Confirmer, Resolution, likely_causes, timing};
use crate::Warning;
use crate::report::{Counterexample, Shrinking, Verdict};
use crate::search::interactive;
use crate::search::jury::Attempt;
use crate::search::machine::Role;
use crate::search::worker::Start;

impl Confirmer<'_, '_> {
    /// Turns a confirmed failure into a counterexample, with the sanitizer's finding and the likely causes.
    pub(super) fn conclude(&mut self, confirmed: Confirmed, shrinking: Shrinking) -> Resolution {
        if self.jury.problem.is_learned()
            && self.jury.oracle.doubts(&confirmed.input)
            && self.first.input.name.is_none()
            && !self.first.input.is_foreign
        {
            self.worker.warnings.add(Warning::LearnedInput(self.jury.problem.stated_promises()));
        }
        let borderline = timing::is_borderline(&confirmed.attempt).then_some(confirmed.attempt.run.time);
        let Confirmed {
            input,
            attempt: Attempt { mut run, verdict: Some(verdict), rejection, .. },
            intermittent,
        } = confirmed
        else {
            return Resolution::Unfounded;
        };
        let machine = self.worker.machine;
        let clue_likely =
            verdict == Verdict::UndefinedBehavior || (!verdict.is_limit() && !self.cancel.is_cancelled());
        // The failure is certain already, so a run that goes wrong costs only its clue.
        let sanitized = (clue_likely && machine.offers(Role::Sanitized))
            .then(|| self.jury.sanitized(self.worker, &input, Start::Fresh).ok());
        let finding = sanitized.flatten().and_then(|(sanitized, finding)| match verdict {
            // Where the plain build crashes too, any crash of the sanitized one tells the line.
            Verdict::RuntimeError => machine.diagnose(Role::Sanitized, &sanitized.run).or(finding),
            _ => finding,
        });
        // A slow run may have gone on to flood its output.
        let actual_is_cut = run.is_cut(self.jury.judge.limits);
        let hints: Vec<Warning> = match verdict {
            Verdict::WrongAnswer => likely_causes::to_wrong_answer(self.jury.problem, &input, &run).collect(),
            Verdict::RuntimeError if interactive::is_possible(self.options.solution_text(), &run) => {
                vec![Warning::MaybeInteractive]
            }
            Verdict::TimeLimit => {
                run.ending = Ending::TimeLimit;
                let pypy =
                    (!self.cancel.is_cancelled()).then(|| timing::on_pypy(self.jury, self.worker, &input));
                pypy.flatten().into_iter().collect()
            }
            _ => Vec::new(),
        };
        let keeps_state = self.jury.problem.calls.is_some() && input.cases > 1;
        hints
            .into_iter()
            .chain(keeps_state.then_some(Warning::StateKept))
            .for_each(|hint| self.worker.warnings.add(hint));
        Resolution::Certain(Box::new(Counterexample {
            verdict,
            crash: machine.diagnose(Role::Solution, &run),
            finding,
            found: self.first.input.size(),
            size: input.size(),
            shrunk: input.text != self.first.input.text,
            // The file is named only if what is shown is its own failure, and not another that was met on the way.
            sample: self
                .first
                .input
                .name
                .clone()
                .filter(|_| self.first.attempt.verdict.is_none_or(|first| first == verdict)),
            input: input.text,
            expected: input.answer.map(|answer| answer.text),
            ending: run.ending,
            denied: run.symptoms.denied && matches!(verdict, Verdict::RuntimeError | Verdict::WrongAnswer),
            stderr: machine.stderr(&run),
            actual_is_cut,
            borderline,
            confirmed_by: Vec::new(),
            actual: run.stdout,
            printed: run.printed,
            rejection,
            stage: self.first.stage,
            shrinking,
            intermittent,
            saved: None,
            passes_on: None,
            failing_case: None,
            described: input.described,
        }))
    }
}
