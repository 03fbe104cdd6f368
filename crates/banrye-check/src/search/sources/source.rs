//! What a source of inputs is: what it hands out, and what it is told afterwards.

use std::sync::Arc;
use std::time::Duration;

use banrye_text::Phrase;

use crate::Warning;
use crate::report::Stage;
use crate::search::input::{Answer, Input};
use crate::search::worker::{Start, Stop, Worker};

pub(crate) trait InputSource<'a>: Send {
    /// The next input, with at most this many test cases. `None` if there is none for now.
    fn next(&mut self, cases: usize) -> Option<Recipe<'a>>;

    /// Learns how a trial went: one of its `own`, or another source's.
    fn observe(&mut self, _record: &Record, _own: bool) {}

    /// How far it has come, if it lists every legal case.
    fn coverage(&self) -> Option<Coverage> {
        None
    }

    /// Whether its next input is worth a turn past the budget of time.
    fn is_owed_a_turn(&self) -> bool {
        false
    }

    /// What makes its inputs worth less than their number suggests.
    fn doubt(&self) -> Option<Warning> {
        None
    }
}

/// A source, with what the schedule needs to know of it.
pub(crate) struct Lane<'a> {
    pub(crate) stage: Stage,
    /// Its part of the time, beside the shares of the other lanes.
    pub(crate) share: f64,
    /// About how many values its inputs have, from which their cost is guessed until it is measured.
    pub(crate) values: usize,
    pub(crate) source: Box<dyn InputSource<'a> + 'a>,
}

impl Lane<'_> {
    /// The share of a lane that goes before all others, and is finished whatever the budget.
    pub(crate) const FIRST: f64 = f64::INFINITY;
    /// The share of a short lane that is gone through after all others have had their time.
    pub(crate) const LAST: f64 = 0.0;
}

#[derive(Clone, Copy)]
pub(crate) struct Coverage {
    /// There are no more legal cases than this.
    pub(crate) total: Option<u64>,
    /// Every legal case has been handed out.
    pub(crate) complete: bool,
}

/// Makes an input on a worker. Slow work polls the second argument, and gives up once that is true.
type Make<'a> = dyn Fn(&mut Worker<'_>, &dyn Fn() -> bool) -> Result<Candidate, Stop> + Send + Sync + 'a;

/// How to make the input of one trial. A trial that is cancelled is made again later.
#[derive(Clone)]
pub(crate) struct Recipe<'a> {
    pub(crate) make: Arc<Make<'a>>,
    /// Its test cases, as far as they are known before it is made.
    pub(crate) cases: usize,
    pub(crate) start: Start,
    /// Whether the input may be skipped as a repeat, or as too costly for now.
    pub(crate) optional: bool,
}

impl<'a> Recipe<'a> {
    /// One case that must be run, and may be run warm.
    pub(crate) fn new(
        make: impl Fn(&mut Worker<'_>, &dyn Fn() -> bool) -> Result<Candidate, Stop> + Send + Sync + 'a,
    ) -> Self {
        Self { make: Arc::new(make), cases: 1, start: Start::Warm, optional: false }
    }
}

/// What a recipe gives.
pub(crate) enum Candidate {
    /// An input that is known to be legal.
    Legal(Input),
    /// A whole input that we made from the description.
    Whole(String),
    /// Cases that we made from the description, to be packed into one input.
    Cases(Vec<String>),
    /// Calls that have each passed, to be made again in one process. If they pass, they count for nothing.
    Replay(Input),
    /// A generator's output, with its answer if the problem has one.
    Generated(String, Option<Answer>),
    Nothing(Skip),
}

/// How a trial went. It holds several inputs if its cases had to be run apart.
#[derive(Default)]
pub(crate) struct Record {
    pub(crate) passed: Vec<Passed>,
    pub(crate) skipped: Vec<Skip>,
    /// How many of its inputs came from a generator or went before a validator.
    pub(crate) screened: u64,
    /// More cases than the problem allows were run together, and the program did not cope.
    pub(crate) overwhelmed: bool,
    /// No later input should hold more calls than this.
    pub(crate) most_cases: Option<usize>,
    /// The time that making and running took.
    pub(crate) cost: Duration,
}

pub(crate) struct Passed {
    pub(crate) input: Input,
    /// Whether the output was held to an answer or a checker.
    pub(crate) judged: bool,
    pub(crate) took: Duration,
}

/// Why an input was not judged.
#[derive(strum::IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub(crate) enum Skip {
    /// It breaks a rule, or its generator broke.
    Illegal(Phrase),
    /// A reference broke on it, so it likely breaks a rule that is not known.
    Doubtful(Phrase),
    /// No input of the kind that was asked for could be made.
    NotMade,
    /// The search ended before it was made.
    OutOfTime,
    /// It has been run already.
    Repeated,
    /// Inputs like this one are slow, and have had their share of the time for now. The text is the description's own.
    TooCostly(String),
    /// The sanitized build ran out of time.
    TooSlowSanitized,
}
