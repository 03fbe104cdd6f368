//! What the search needs from the world: a way to run each of a check's programs.

use banrye_run::{Cancel, Crash, Job, Run, RunError};

/// The part that a program plays in a check.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Role {
    /// The plain build of the user's program.
    Solution,
    /// The same under sanitizers.
    Sanitized,
    /// The sanitized build with zeros, and not junk, in the variables that are not set.
    Zeroed,
    /// The solution as a debugger needs it.
    Debugged,
    /// The reference.
    Reference,
    /// The same under sanitizers.
    SanitizedReference,
    /// One of the other references, by its place in the problem's list.
    OtherReference(usize),
    /// A Python solution on PyPy.
    PyPy,
    /// A generator, by its place in the problem's list.
    Generator(usize),
    /// A validator, by its place in [`banrye_problem::Problem::all_validators`].
    Validator(usize),
    /// The checker.
    Checker,
}

impl Role {
    /// Whether it is the user's program, in any build.
    pub(crate) fn is_solution(self) -> bool {
        matches!(self, Self::Solution | Self::Sanitized | Self::Zeroed | Self::Debugged | Self::PyPy)
    }

    /// Whether it is any of the references, in any build.
    pub(crate) fn is_reference(self) -> bool {
        matches!(self, Self::Reference | Self::SanitizedReference | Self::OtherReference(_))
    }
}

/// The programs of one check. Tests stand closures in for them.
pub trait Machine: Sync {
    /// Whether a program is meant for this role. Does not wait.
    fn expects(&self, role: Role) -> bool;

    /// Whether the role's program can run. Waits for its build.
    fn offers(&self, role: Role) -> bool;

    /// What runs the programs for the worker of this number.
    fn executor(&self, number: usize) -> Box<dyn Executor + '_>;

    /// Why a run crashed, and where.
    fn diagnose(&self, role: Role, run: &Run) -> Option<Crash>;

    /// What to say of a solution that has been shown to read a variable before it sets it.
    fn unset_variable(&self) -> Option<Crash> {
        None
    }

    /// The standard error of a run of the solution, as the user should read it.
    fn stderr(&self, run: &Run) -> Vec<u8> {
        run.stderr.clone()
    }
}

/// Runs programs, one at a time.
pub trait Executor: Send {
    /// Runs the role's program, which the machine must offer.
    fn run(&mut self, role: Role, job: &Job<'_>, cancel: &Cancel) -> Result<Run, RunError>;
}
