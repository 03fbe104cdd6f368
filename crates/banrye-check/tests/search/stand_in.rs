//! A machine of closures.

use std::collections::HashMap;
use std::sync::mpsc;
use std::time::Duration;

use banrye_check::report::{CheckError, Counterexample};
use banrye_check::search::{Answers, Budget, Executor, Findings, Machine, Options, Role, search};
use banrye_problem::{Content, Described, Problem, Reference, Sample};
use banrye_run::{Cancel, Crash, Ending, Job, Limits, Run, RunError, Source};
use banrye_text::Phrase;

pub(crate) const ARRAY: &str = "N in 1..1000; A[N] in -1000..1000";

type Program<'a> = Box<dyn Fn(&Job<'_>) -> Run + Sync + 'a>;

pub(crate) struct Bench<'a> {
    pub(crate) problem: Problem,
    pub(crate) options: Options,
    pub(crate) cancel: Cancel,
    programs: HashMap<Role, Program<'a>>,
}

impl<'a> Bench<'a> {
    /// A problem whose answer is the sum of all but the first number, with a right solution.
    pub(crate) fn new(description: &str) -> Self {
        let mut problem = Problem::new(Phrase::verbatim("sum"));
        problem.described = (!description.is_empty())
            .then(|| Described::parse(description, "test", "".as_ref(), Default::default()).unwrap());
        problem.reference = Some(Reference::unproven(Source::new("brute.py")));
        problem.largest_values = 2_000;
        let budget = Budget { time: None, cases: Some(1_500) };
        let options = Options {
            budget,
            exhaustive: false,
            seed: 1,
            jobs: 2,
            fresh: false,
            limits: Limits::default(),
            shrink_time: Duration::from_secs(3600),
            given: None,
            saved: Vec::new(),
            programs: Vec::new(),
            abort: Cancel::default(),
            explains: false,
            slow_inputs: None,
        };
        Self { problem, options, cancel: Cancel::default(), programs: HashMap::new() }
            .with(Role::Reference, right)
            .with(Role::Solution, right)
    }

    pub(crate) fn with(mut self, role: Role, program: impl Fn(&Job<'_>) -> Run + Sync + 'a) -> Self {
        self.programs.insert(role, Box::new(program));
        self
    }

    pub(crate) fn search(&self) -> Result<Findings, CheckError> {
        search(&self.problem, self, &self.options, &mut Answers::default(), &self.cancel, &mpsc::channel().0)
    }

    pub(crate) fn passes(&self) -> Findings {
        let findings = self.search().unwrap();
        assert!(findings.counterexample.is_none(), "{:?}", findings.counterexample);
        findings
    }

    pub(crate) fn fails(&self) -> Counterexample {
        self.search().unwrap().counterexample.expect("a counterexample")
    }

    /// The message of an error, and the input that it shows.
    pub(crate) fn error(&self) -> (String, Option<String>) {
        match self.search().err().expect("an error") {
            CheckError::Tool(fault) => (fault.message.english().to_owned(), Some(fault.input)),
            CheckError::Unable(message) | CheckError::UnknownProblem(message) => {
                (message.english().to_owned(), None)
            }
            CheckError::Compile { output, .. } => panic!("{output}"),
        }
    }
}

impl Machine for Bench<'_> {
    fn expects(&self, role: Role) -> bool {
        self.programs.contains_key(&role)
    }

    fn offers(&self, role: Role) -> bool {
        self.expects(role)
    }

    fn executor(&self, _: usize) -> Box<dyn Executor + '_> {
        Box::new(self)
    }

    fn diagnose(&self, role: Role, run: &Run) -> Option<Crash> {
        let sanitizer = matches!(role, Role::Sanitized | Role::SanitizedReference);
        let crash =
            Crash { what: "boom".to_owned(), line: Some(7), function: None, source_line: None, sanitizer };
        matches!(run.ending, Ending::Signalled(_)).then_some(crash)
    }
}

impl Executor for &Bench<'_> {
    fn run(&mut self, role: Role, job: &Job<'_>, _: &Cancel) -> Result<Run, RunError> {
        let run = Run { warm: !job.fresh, ..self.programs[&role](job) };
        Ok(if run.time > job.limits.time {
            Run { ending: Ending::TimeLimit, time: job.limits.time, ..run }
        } else {
            run
        })
    }
}

pub(crate) fn values(job: &Job<'_>) -> Vec<i64> {
    str::from_utf8(job.input).unwrap().split_whitespace().skip(1).map(|word| word.parse().unwrap()).collect()
}

pub(crate) fn prints(output: impl ToString) -> Run {
    let stdout = format!("{}\n", output.to_string()).into_bytes();
    Run { stdout, ..Run::new(Ending::Exited(0), Duration::ZERO) }
}

pub(crate) fn ends(ending: Ending) -> Run {
    Run { ending, ..prints("") }
}

pub(crate) fn right(job: &Job<'_>) -> Run {
    prints(values(job).iter().sum::<i64>())
}

/// Right, except where `broken` holds.
pub(crate) fn unless(broken: impl Fn(&[i64]) -> bool + Sync, run: Run) -> impl Fn(&Job<'_>) -> Run + Sync {
    move |job| if broken(&values(job)) { run.clone() } else { right(job) }
}

/// Right, in the time that `seconds` says.
pub(crate) fn takes(seconds: impl Fn(&[i64]) -> f64 + Sync) -> impl Fn(&Job<'_>) -> Run + Sync {
    move |job| Run { time: Duration::from_secs_f64(seconds(&values(job)).min(1e6)), ..right(job) }
}

pub(crate) fn sample(input: &str, answer: Option<&str>) -> Sample {
    let text = |text: &str| Content::Text(text.to_owned());
    Sample { name: "1.in".to_owned(), input: text(input), answer: answer.map(text) }
}
