//! Which of a file's remembered flags apply to a check.
//!
//! With no flag of its own a check repeats the last one. Beside flags, or in a problem folder, memory only supplies
//! what would otherwise be lacking: the rules of the input, or the reference. Learners reuse `main.cpp`, so a check
//! that names its problem takes nothing from memory.

use std::path::Path;

use banrye_run::Source;

use crate::locate::{Clue, as_argument};
use crate::{Choice, Environment};

impl Choice {
    /// Whether it names a problem, a reference or the rules of the input.
    pub fn tells_something(&self) -> bool {
        self.names_problem() || self.gives_inputs() || !self.references.is_empty()
    }

    fn names_problem(&self) -> bool {
        self.problem.is_some() || self.statement.is_some()
    }

    /// The parts of the `last` choice that this one leaves to memory, if there are any.
    pub fn left_to(&self, mut last: Self, solution: &Source, environment: &Environment) -> Option<Self> {
        if self.gives_inputs() {
            (last.input, last.generators, last.validator) = Default::default();
        }
        last.references.retain(|_| self.references.is_empty());
        if self.names_problem()
            || (self.gives_inputs() && !self.references.is_empty())
            || !last.tells_something()
        {
            return None;
        }
        let own = self.for_solution(solution, environment).ok().flatten();
        let is_in_folder = matches!(own, Some((_, Some(Clue::Folder(_)))));
        let is_stale = !last.programs().chain(&last.statement).all(|path| path.exists());
        if let Some((problem, clue)) = own.filter(|_| is_in_folder || is_stale || self.tells_something()) {
            if clue.is_some() && (last.names_problem() || is_stale) {
                return None;
            }
            if problem.has_rules() || problem.makes_inputs() {
                (last.input, last.generators, last.validator) = Default::default();
            }
            last.references.retain(|_| problem.reference.is_none());
        }
        if self.checker.is_some()
            || self.exact
            || self.ignore_case
            || self.tolerance.is_some()
            || self.order.is_some()
        {
            (last.checker, last.exact, last.ignore_case, last.tolerance, last.order) = Default::default();
        }
        last.judge = last.judge.filter(|_| self.judge.is_none());
        last.function = last.function.filter(|_| self.function.is_none());
        last.tells_something().then_some(last)
    }

    /// Its own parts, and those of another choice where it has none.
    pub fn or(self, other: Self) -> Self {
        Self {
            problem: self.problem.or(other.problem),
            input: self.input.or(other.input),
            statement: self.statement.or(other.statement),
            judge: self.judge.or(other.judge),
            references: [self.references, other.references].concat(),
            generators: [self.generators, other.generators].concat(),
            validator: self.validator.or(other.validator),
            checker: self.checker.or(other.checker),
            exact: self.exact || other.exact,
            ignore_case: self.ignore_case || other.ignore_case,
            tolerance: self.tolerance.or(other.tolerance),
            function: self.function.or(other.function),
            order: self.order.or(other.order),
        }
    }

    /// As the flags of a command.
    pub fn as_flags(&self) -> String {
        let tolerance = self.tolerance.map(|tolerance| format!("{tolerance:e}"));
        let texts = [
            ("problem", self.problem.as_deref()),
            ("input", self.input.as_deref()),
            ("judge", self.judge.map(|judge| judge.name)),
            ("function", self.function.as_deref()),
            ("tolerance", tolerance.as_deref()),
        ];
        let files = [
            ("statement", self.statement.as_slice()),
            ("reference", &self.references),
            ("generator", &self.generators),
            ("validator", self.validator.as_slice()),
            ("checker", self.checker.as_slice()),
        ];
        let texts = texts.into_iter().filter_map(|(flag, text)| Some((flag, Path::new(text?))));
        let files = files.into_iter().flat_map(|(flag, paths)| paths.iter().map(move |path| (flag, &**path)));
        let switches = [
            ("--exact", self.exact),
            ("--ignore-case", self.ignore_case),
            ("--any-order", self.order.is_some()),
        ];
        let switches = switches.into_iter().filter(|(_, is_on)| *is_on).map(|(flag, _)| flag.to_owned());
        let valued = files.chain(texts).map(|(flag, value)| format!("--{flag} {}", as_argument(value)));
        valued.chain(switches).collect::<Vec<_>>().join(" ")
    }
}
