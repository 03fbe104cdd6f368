//! What a search says: its events while it runs, and what it found. The words for them are the reporters'.

use std::ops::Range;
use std::path::PathBuf;
use std::time::Duration;

pub use banrye_input::Change;
use banrye_run::{Crash, Ending};
use banrye_text::Phrase;

use banrye_problem::compare::Difference;
use serde::Serialize;

/// The ways in which a program can be at fault on an input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// Its output is wrong.
    WrongAnswer,
    /// It crashed, or exited with a code other than 0.
    RuntimeError,
    /// It answered rightly, but a sanitizer caught it doing something undefined.
    UndefinedBehavior,
    /// It took too long.
    TimeLimit,
    /// It took too much memory.
    MemoryLimit,
    /// It wrote too much.
    OutputLimit,
}

impl Verdict {
    /// Whether the program broke a limit on time, memory or output.
    pub fn is_limit(self) -> bool {
        matches!(self, Self::TimeLimit | Self::MemoryLimit | Self::OutputLimit)
    }
}

/// Where an input came from, in the order of the search.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Stage {
    /// The input that the user asked us to shrink.
    Given,
    /// A failure of an earlier check.
    Saved,
    /// The problem's fixed inputs.
    Samples,
    /// The smallest inputs, in order.
    Smallest,
    /// The ends of every range.
    Boundaries,
    /// One of the problem's own lists of cases, by its place in [`banrye_problem::Problem::sources`].
    List(usize),
    /// Small random inputs from the description.
    Random,
    /// Small inputs with the programs' own constants, and with special numbers.
    Special,
    /// Small changes to the samples, and to inputs whose answer is rare.
    Mutated,
    /// Random inputs of every size between small and largest.
    Medium,
    /// Inputs from generator programs.
    Generated,
    /// The largest inputs.
    Largest,
    /// A share of all the others, under sanitizers.
    Sanitized,
}

impl Stage {
    /// Whether its inputs existed before the search.
    pub fn is_fixed(self) -> bool {
        self <= Self::Samples
    }
}

/// News from a check in progress.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "event", rename_all = "kebab-case")]
pub enum Event {
    /// Compilers are at work.
    Building,
    /// The search goes on.
    Searching {
        /// The cases tried so far.
        cases: u64,
        /// How much of the search is done, from 0 to 1.
        done: f64,
        /// For an exhaustive search, an estimate of the time left.
        remaining: Option<Duration>,
    },
    /// A failure is being shrunk.
    Shrinking {
        /// The size of the best so far.
        size: InputSize,
        /// Its text, or the start of a long one.
        input: String,
    },
    /// A ladder of sizes is being timed.
    Timing,
    /// Lines are being traced and edited.
    Locating,
}

impl Event {
    pub(crate) fn shrinking(size: InputSize, input: &str) -> Self {
        const SHOWN_BYTES: usize = 4096;
        Self::Shrinking { size, input: input[..input.floor_char_boundary(SHOWN_BYTES)].to_owned() }
    }
}

/// How big an input is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct InputSize {
    /// Its test cases; 1 unless the format holds several.
    pub cases: usize,
    /// Its numbers and letters.
    pub values: usize,
    /// Its length.
    pub bytes: usize,
}

/// The smallest failure that was found, seen again in a fresh process.
#[derive(Clone, Debug)]
pub struct Counterexample {
    /// What went wrong.
    pub verdict: Verdict,
    /// The input.
    pub input: String,
    /// The right output, if anything could give it.
    pub expected: Option<Vec<u8>>,
    /// What the plain build printed, or what a function answered.
    pub actual: Vec<u8>,
    /// What a function printed beside its answer.
    pub printed: Vec<u8>,
    /// Whether `actual` is only the start of what it printed.
    pub actual_is_cut: bool,
    /// For a time verdict, the time that it took, if that is within twice the limit.
    pub borderline: Option<Duration>,
    /// The other references that gave the same answer.
    pub confirmed_by: Vec<String>,
    /// What the plain build wrote to standard error.
    pub stderr: Vec<u8>,
    /// How the plain build ended.
    pub ending: Ending,
    /// Whether it complained as a program does that containment has stopped.
    pub denied: bool,
    /// Why the output is wrong.
    pub rejection: Option<Rejection>,
    /// The signal or exception of the plain build.
    pub crash: Option<Crash>,
    /// What a sanitizer found on this input.
    pub finding: Option<Crash>,
    /// Where the first failing input came from.
    pub stage: Stage,
    /// The name of the fixed input that failed first.
    pub sample: Option<String>,
    /// The size of the first failing input.
    pub found: InputSize,
    /// The size of this one.
    pub size: InputSize,
    /// Whether this input is not the first failing one.
    pub shrunk: bool,
    /// How far shrinking got.
    pub shrinking: Shrinking,
    /// For a failure that comes and goes: in how many fresh runs it came, of how many.
    pub intermittent: Option<(u32, u32)>,
    /// The file that keeps the input.
    pub saved: Option<PathBuf>,
    /// The nearest input on which the program is right.
    pub passes_on: Option<PassingInput>,
    /// Which of several cases goes wrong.
    pub failing_case: Option<FailingCase>,
    /// For the calls of a function, the description's own text of each.
    pub(crate) described: Option<String>,
}

impl Counterexample {
    /// The line that a sanitizer names, or else the one on which the program crashed.
    pub fn crash_line(&self) -> Option<u32> {
        self.finding.iter().chain(&self.crash).find_map(|crash| crash.line)
    }

    /// The place of the case that goes wrong, from 0, if that is known.
    pub(crate) fn case(&self) -> Option<usize> {
        self.failing_case.as_ref().map(|case| case.number - 1).or((self.size.cases <= 1).then_some(0))
    }
}

/// A legal input that is a single edit away from a counterexample, and that the program passes.
#[derive(Clone, Debug)]
pub struct PassingInput {
    /// Its text.
    pub input: String,
    /// Its test cases.
    pub cases: usize,
    /// The edit.
    pub change: Change,
    /// The program's right output.
    pub output: Vec<u8>,
}

/// The first case of an input that goes wrong.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct FailingCase {
    /// Its place, from 1.
    pub number: usize,
    /// Where it lies in the input.
    pub bytes: Range<usize>,
}

/// All that a solution did on one input.
#[derive(Clone, Debug)]
pub struct Execution {
    /// The input.
    pub input: String,
    /// The right output, if anything could give it.
    pub expected: Option<Vec<u8>>,
    /// What it printed, or what a function answered.
    pub actual: Vec<u8>,
    /// What a function printed beside its answer.
    pub printed: Vec<u8>,
    /// Its standard error, up to the output limit.
    pub stderr: Vec<u8>,
    /// The time that it took.
    pub time: Duration,
    /// Its peak resident bytes.
    pub memory: u64,
}

/// The reference whose answers a check took as right.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Believed {
    /// Its file, or `None` for one of our own solvers.
    pub file: Option<PathBuf>,
    /// How many samples it was seen to answer rightly.
    pub samples: usize,
}

/// Why an output is wrong.
#[derive(Clone, Debug)]
pub enum Rejection {
    /// It parts from the right answer here.
    Differs(Difference),
    /// The checker refused it, with these words.
    Checker(String),
}

/// How far shrinking got.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shrinking {
    /// No smaller input that we could think of fails.
    Finished,
    /// Time ran out, or the user interrupted, while values could still be removed or lowered.
    CutShort,
    /// Nothing says which inputs are legal, so none were made up.
    NoRules,
    /// A sample is surely legal, while a smaller input might break what is unread of the statement.
    Unread,
    /// Nothing gives the answers to smaller inputs.
    NoReference,
    /// A smaller input would only sit on the borderline of the limit on time, memory or stack.
    Borderline,
}

/// How far one of the input's sizes, such as its N, was taken.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct SizeReached {
    /// Its name in the description. Without a description there is one size, the number of values.
    pub name: Option<String>,
    /// The largest that was run.
    pub run: u64,
    /// The largest whose answer was compared.
    pub compared: u64,
    /// The largest that the description allows, if it says.
    pub bound: Option<u64>,
}

/// What a search tried.
#[derive(Clone, Debug, Default)]
pub struct Tried {
    /// Test cases.
    pub cases: u64,
    /// Those among them whose answer was not judged.
    pub unjudged: u64,
    /// Runs of the solution, shrinking included.
    pub runs: u64,
    /// The cases that passed in each stage, in the order of the stages.
    pub stages: Vec<(Stage, u64)>,
    /// The names of the saved failures that passed, each with whether its answer was compared.
    pub saved_passed: Vec<(String, bool)>,
    /// How far each size was taken.
    pub sizes: Vec<SizeReached>,
    /// Whether every legal single case passed.
    pub exhaustive: bool,
    /// The longest passing run.
    pub slowest: Duration,
    /// Wall time without builds.
    pub elapsed: Duration,
    /// Whether the user stopped the search.
    pub interrupted: bool,
}

/// Why a check ended without a report.
#[derive(Clone, Debug)]
pub enum CheckError {
    /// The solution does not compile, which is its own fault.
    Compile {
        /// The compiler's message.
        output: String,
        /// Likely remedies.
        hints: Vec<Phrase>,
    },
    /// One of the problem's programs broke on an input.
    Tool(Box<ToolFault>),
    /// Nothing tells which problem the solution is for. The message gives the ways to tell it.
    UnknownProblem(Phrase),
    /// Anything else that kept us from the job.
    Unable(Phrase),
}

/// A fault of the reference, the checker or the description, with its evidence.
#[derive(Clone, Debug)]
pub struct ToolFault {
    /// Who is at fault, and how.
    pub message: Phrase,
    /// The input.
    pub input: String,
    /// The answers that differ, each with whose it is.
    pub answers: Vec<(Phrase, Vec<u8>)>,
}

impl From<Phrase> for CheckError {
    fn from(message: Phrase) -> Self {
        Self::Unable(message)
    }
}
