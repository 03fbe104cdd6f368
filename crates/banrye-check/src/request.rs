//! What goes into a check, and what comes out of it.

use std::path::PathBuf;
use std::time::Duration;

use banrye_problem::locate::Clue;
use banrye_problem::{Choice, Problem};
use banrye_run::{Limits, Toolbox};

use crate::Warning;
use crate::explain::Explain;
use crate::explanation::Explanation;
use crate::programs::Running;
use crate::report::{Believed, CheckError, Counterexample, Execution, Tried};
use crate::search::Budget;

/// Which program is to be run, for which problem, and how.
#[derive(Clone, Debug)]
pub struct Request {
    /// The program.
    pub solution: PathBuf,
    /// Its language, where the file's ending should not decide.
    pub language: Option<String>,
    /// What the user said about the problem.
    pub problem: Choice,
    /// Drop what is remembered of the file's problem.
    pub forget: bool,
    /// A time limit that is taken as it is, with no allowance.
    pub time_limit: Option<Duration>,
    /// The same for memory, in bytes.
    pub memory_limit: Option<u64>,
    /// How programs are built and run.
    pub running: Running,
}

/// How far a check searches, and what it explains.
#[derive(Clone, Debug)]
pub struct Effort {
    /// When the search stops.
    pub budget: Budget,
    /// Try every legal case, whatever the budget.
    pub exhaustive: bool,
    /// What the random inputs follow from.
    pub seed: u64,
    /// The most time spent shrinking.
    pub shrink_time: Duration,
    /// The file of a failing input to shrink.
    pub given: Option<PathBuf>,
    /// What is explained beyond the usual.
    pub explain: Explain,
}

impl Effort {
    /// How long a search takes, unless the user says otherwise.
    pub const TIME: Duration = Duration::from_secs(5);
    /// The same for the hint.
    pub const HINT_TIME: Duration = Duration::from_secs(20);
}

impl Default for Effort {
    fn default() -> Self {
        Self {
            budget: Budget { time: Some(Self::TIME), cases: None },
            exhaustive: false,
            seed: 1,
            shrink_time: Duration::from_secs(15),
            given: None,
            explain: Explain::default(),
        }
    }
}

/// How a check, or a run of one input, ended.
pub struct Checked<T = Report> {
    /// The problem and how it was told, unless the check ended before that was known.
    pub problem: Option<(Problem, Option<Clue>)>,
    /// The flags that were taken from the file's last check.
    pub recalled: Option<String>,
    /// The report, or why there is none.
    pub result: Result<T, CheckError>,
    /// The run of the one input, if it was made.
    pub execution: Option<Execution>,
    /// The files that the result rests on. Some may not exist, where their absence mattered.
    pub files: Vec<PathBuf>,
    /// Compilers that have one-time work to do, which is best left until the report is shown.
    pub unprepared: Option<Toolbox>,
}

/// The end of a check that could be made.
#[derive(Clone, Debug)]
pub struct Report {
    /// The failure, or `None` for a pass.
    pub counterexample: Option<Counterexample>,
    /// What is known of its cause.
    pub explanation: Explanation,
    /// What was tried.
    pub tried: Tried,
    /// The reference whose answers were taken as right.
    pub reference: Option<Believed>,
    /// What else the user should know.
    pub warnings: Vec<Warning>,
    /// The limits of one run, allowance included.
    pub limits: Limits,
    /// What ran the solution, such as "Java 17".
    pub runtime: String,
}
