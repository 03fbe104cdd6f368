//! How to search.

use std::sync::mpsc::Sender;
use std::time::Duration;

use banrye_problem::Sample;
use banrye_run::{Cancel, Limits};

use super::input::Input;

/// When a search stops. It stops at whichever bound comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// Time spent searching, without builds and shrinking.
    pub time: Option<Duration>,
    /// Test cases.
    pub cases: Option<u64>,
}

/// How to search.
#[derive(Clone, Debug)]
pub struct Options {
    /// When to stop.
    pub budget: Budget,
    /// Try every legal case, whatever the budget.
    pub exhaustive: bool,
    /// What the random inputs follow from.
    pub seed: u64,
    /// How many workers run at once; at least 1.
    pub jobs: usize,
    /// Start a new process for every run.
    pub fresh: bool,
    /// The limits of one run of the solution, allowance included.
    pub limits: Limits,
    /// The most time spent shrinking.
    pub shrink_time: Duration,
    /// A failing input that the user already has.
    pub given: Option<Sample>,
    /// The failures of earlier checks, newest first.
    pub saved: Vec<Sample>,
    /// The source texts of the solution and the reference, whose constants are worth trying.
    pub programs: Vec<String>,
    /// Ends even the runs that confirm a failure, which Ctrl-C lets finish.
    pub abort: Cancel,
    /// Look for the nearest input that passes, and for the case that fails.
    pub explains: bool,
    /// Is sent each input that seems too slow, before the long work of confirming that.
    pub slow_inputs: Option<Sender<SlowInput>>,
}

/// An input that seems too slow.
pub struct SlowInput {
    pub(crate) input: Input,
    /// The number of the worker that confirms it.
    pub(crate) worker: usize,
}

impl Options {
    pub(super) fn solution_text(&self) -> &str {
        self.programs.first().map_or("", String::as_str)
    }
}
