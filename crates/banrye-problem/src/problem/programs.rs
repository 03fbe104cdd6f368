//! The programs that come with a problem, and how each is called.

use banrye_run::Source;

use super::Content;
use crate::compare::Comparison;

/// What gives the right answers.
#[derive(Clone, Debug)]
pub enum Reference {
    /// One of our solvers, from a whole input to a whole output; `None` if it cannot read the input.
    Function(fn(&str) -> Option<String>),
    /// A program, which may be a brute force that answers small inputs only.
    Program {
        /// Its source.
        source: Source,
        /// Whether a judge accepted it, so that it is fast enough for every legal input.
        accepted: bool,
    },
}

impl Reference {
    /// Its source, if it is a program.
    pub fn source(&self) -> Option<&Source> {
        if let Self::Program { source, .. } = self { Some(source) } else { None }
    }

    /// Whether a judge accepted it.
    pub fn is_accepted(&self) -> bool {
        matches!(self, Self::Program { accepted: true, .. })
    }

    /// A solution that a judge accepted.
    pub fn accepted(source: Source) -> Self {
        Self::Program { source, accepted: true }
    }

    /// A program of the user's own.
    pub fn unproven(source: Source) -> Self {
        Self::Program { source, accepted: false }
    }
}

/// A program that prints an input.
#[derive(Clone, Debug)]
pub struct Generator {
    /// Its source.
    pub source: Source,
    /// True if it takes a seed as its first argument; false if it prints one fixed, usually large, input.
    pub seeded: bool,
    /// The right output for a fixed input.
    pub answer: Option<Content>,
}

/// How a validator or checker is called, and what its exit codes mean.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Convention {
    /// A validator exits 0 for a legal input. A checker is called as `checker input output answer`; 0
    /// accepts, and 1, 2, 4 and 8 reject.
    Testlib,
    /// As testlib, but a checker sees both outputs without the spaces after each line and the last line break.
    TestcaseAc,
    /// 42 accepts and 43 rejects. A checker is called as `checker input answer feedback/ < output`.
    Icpc,
    /// A checker is called as `checker input output`; 0 accepts, and any other code rejects.
    Cph,
}

impl Convention {
    /// The exit code by which a validator or a checker accepts.
    pub fn accepting_code(self) -> i32 {
        if self == Self::Icpc { 42 } else { 0 }
    }

    /// The usual exit code by which a checker rejects.
    pub fn rejecting_code(self) -> i32 {
        if self == Self::Icpc { 43 } else { 1 }
    }

    /// Whether a checker's exit code blames the output, rather than telling of its own failure.
    pub fn rejects_with(self, code: i32) -> bool {
        match self {
            // 4 and 8 are dirt after the answer, and an output that ends too soon.
            Self::Testlib | Self::TestcaseAc => matches!(code, 1 | 2 | 4 | 8),
            Self::Icpc => code == 43,
            Self::Cph => code != 0,
        }
    }
}

/// A program that reads an input and says whether it is legal.
#[derive(Clone, Debug)]
pub struct Validator {
    /// Its source.
    pub source: Source,
    /// What its exit codes mean.
    pub convention: Convention,
    /// Its arguments.
    pub args: Vec<String>,
}

/// How an output is judged.
#[derive(Clone, Debug)]
pub enum Judging {
    /// Against the right answer.
    Compare(Comparison),
    /// By a program, for problems with many right answers.
    Checker {
        /// Its source.
        source: Source,
        /// How it is called.
        convention: Convention,
        /// Arguments after the conventional ones.
        args: Vec<String>,
    },
}
