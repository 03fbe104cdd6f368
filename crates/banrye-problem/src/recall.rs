//! Which of a file's remembered flags apply to a check.
//!
//! With no flag of its own a check repeats the last one. Beside flags, or in a problem folder, memory only supplies
//! what would otherwise be lacking: the rules of the input, or the reference. Learners reuse `main.cpp`, so a check
//! that names its problem takes nothing from memory.

use std::path::Path;

use banrye_run::Source;

use crate::locate::{Clue, as_argument};
use crate::{Choice, Environment, Memory};

impl Choice {
    /// Whether it names a problem, a reference or the rules of the input.
    pub fn tells_something(&self) -> bool {
        self.names_problem() || self.gives_inputs() || !self.references.is_empty()
    }

    fn names_problem(&self) -> bool {
        self.problem.is_some() || self.statement.is_some()
    }

    /// Whether it says how outputs are judged, or what is called.
    pub fn adjusts(&self) -> bool {
        self.checker.is_some()
            || self.exact
            || self.loosens()
            || self.judge.is_some()
            || self.function.is_some()
    }

    fn loosens(&self) -> bool {
        self.ignore_case || self.tolerance.is_some() || self.order.is_some()
    }

    /// The remembered parts that this choice leaves to memory, if there are any.
    pub fn left_to(&self, memory: &Memory, solution: &Source, environment: &Environment) -> Option<Self> {
        let mut last = memory.choice()?;
        if self.input.is_some() || !self.generators.is_empty() {
            (last.input, last.generators) = Default::default();
        }
        last.validator = last.validator.filter(|_| self.validator.is_none() && self.input.is_none());
        last.references.retain(|_| self.references.is_empty());
        if self.names_problem()
            || (self.gives_inputs() && !self.references.is_empty())
            || !last.tells_something()
        {
            return None;
        }
        let is_stale = !last.programs().chain(&last.statement).all(|path| path.exists());
        let wins = |clue: &Option<Clue>| match clue {
            _ if is_stale => true,
            Some(Clue::Folder(_)) => true,
            // A number in a file's name is only a guess.
            Some(Clue::Path) => false,
            None if self.validator.is_some() => false,
            _ => self.tells_something() || memory.has_new_neighbour(),
        };
        let own = self.for_solution(solution, environment).ok().flatten();
        if let Some((problem, clue)) = own.filter(|(_, clue)| wins(clue)) {
            if clue.is_some() && (last.names_problem() || is_stale) {
                return None;
            }
            if problem.has_rules() || problem.makes_inputs() {
                (last.input, last.generators, last.validator) = Default::default();
            }
            last.references.retain(|_| problem.reference.is_none());
        }
        let is_strict = self.checker.is_some() || self.exact;
        if is_strict || self.loosens() {
            (last.checker, last.exact) = Default::default();
        }
        last.ignore_case &= !is_strict;
        last.tolerance = last.tolerance.filter(|_| !is_strict && self.tolerance.is_none());
        last.order = last.order.filter(|_| !is_strict && self.order.is_none());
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
