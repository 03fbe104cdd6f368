//! What becomes of a solution's saved failures: which are tried, which are mended, and which come back.
//!
//! Learners reuse `main.cpp`, so `main.fail.in` may be another problem's, or come from a generator that has since
//! been corrected. Where the problem has no rules to tell that by, the file's memory must vouch for it.

use banrye_problem::{Memory, PastFailure, Problem, Sample};

use crate::programs::Programs;
use crate::report::{Counterexample, Stage, Tried, Verdict};
use crate::search::Role;

pub(crate) struct History<'a> {
    memory: &'a mut Memory,
    /// A hash of the problem's generators, description and first sample.
    problem: String,
    has_reference: bool,
    source: String,
}

impl<'a> History<'a> {
    pub(crate) fn new(
        memory: &'a mut Memory,
        problem: &Problem,
        programs: &Programs<'_>,
        source: &str,
    ) -> Self {
        let generators =
            (0..problem.generators.len()).filter_map(|at| programs.program(Role::Generator(at))?.ok());
        let mut telling: String = generators.map(|program| program.source_text()).collect();
        telling.extend(problem.samples.first().and_then(|sample| sample.input.read().ok()));
        telling.extend(problem.described.as_ref().map(|described| &*described.text));
        // The reference counts only where nothing else tells the problem, and by name, since it is often edited.
        if let Some(reference) = problem.reference_source().filter(|_| telling.is_empty()) {
            telling = dunce::canonicalize(&reference.path).unwrap_or_default().display().to_string();
        }
        Self {
            memory,
            has_reference: problem.reference.is_some(),
            problem: Memory::hash(&telling),
            source: Memory::hash(source),
        }
    }

    /// Whether it was found for this problem. One that is not on record, such as one that the user has edited,
    /// counts if the check repeats the last.
    pub(crate) fn belongs(&self, saved: &Sample, is_repeat: bool) -> bool {
        let known = saved.input.read().ok().and_then(|input| self.memory.failure(&input));
        known.map_or(is_repeat, |known| known.problem == self.problem)
    }

    /// Records how a check went. Gives the name of a saved failure that had been mended, if it fails again.
    pub(crate) fn record(
        &mut self,
        saved: &[Sample],
        tried: &Tried,
        found: Option<&Counterexample>,
    ) -> Option<String> {
        let mut returned = None;
        for (name, input) in saved.iter().filter_map(|case| Some((&case.name, case.input.read().ok()?))) {
            let Some(past) = self
                .memory
                .failure(&input)
                .filter(|past| past.source != self.source && past.problem == self.problem)
            else {
                continue;
            };
            let fails = found.is_some_and(|found| {
                found.input.trim_end() == input.trim_end()
                    || (found.stage == Stage::Saved && found.sample.as_ref() == Some(name))
            });
            // Sanitizers have their turn last, so only a whole pass says that they found nothing.
            let passes = tried
                .saved_passed
                .iter()
                .any(|(passed, judged)| passed == name && (*judged || !self.has_reference))
                && (!past.undefined || (found.is_none() && !tried.interrupted));
            returned = returned.or((fails && past.mended).then(|| name.clone()));
            if fails || (passes && !past.mended) {
                let now = PastFailure { source: self.source.clone(), mended: !fails, ..past.clone() };
                self.memory.note_failure(&input, now);
            }
        }
        if let Some(found) = found {
            let (problem, source) = (self.problem.clone(), self.source.clone());
            let undefined = found.verdict == Verdict::UndefinedBehavior;
            self.memory.note_failure(&found.input, PastFailure { problem, source, undefined, mended: false });
        }
        returned
    }
}
