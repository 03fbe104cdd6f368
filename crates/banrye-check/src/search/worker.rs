//! One thread's way to run a check's programs.
//!
//! Warm runs are far quicker than fresh ones, but a program may behave differently in them. So now and then
//! a warm run is repeated fresh, and after one difference every worker runs fresh.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use banrye_run::{Cancel, Crash, Ending, Job, Limits, Run, RunError};
use banrye_text::{Phrase, phrase};

use super::machine::{Executor, Machine, Role};
use crate::report::{CheckError, ToolFault};
use crate::warning::{Warning, Warnings};

/// The limits of generators, validators and checkers, which no verdict rests on.
pub(crate) const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(20), memory: 2 << 30, output: 256 << 20, stack: None };
/// What asking for a run costs, beyond the time that the program reports.
const HANDOVER: Duration = Duration::from_micros(40);
/// After a program's first two runs, audits take one part in this many of one worker's time.
const AUDIT_SPACING: u32 = 50;

/// How a run starts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    /// In a process that is kept between runs, if there is one and it can be trusted.
    Warm,
    /// In a new process. Only such a run is evidence, and only it measures memory.
    Fresh,
}

/// Why a piece of work ended without a result.
pub(crate) enum Stop {
    /// An earlier trial failed, or the user interrupted.
    Cancelled,
    /// A generator crashed, or printed no text. Whether that ends the check depends on whose it is.
    GeneratorBroke(Phrase),
    /// The reference broke on an input that was made without all of the statement's rules, so it is likely illegal.
    Doubtful(Phrase),
    Error(CheckError),
}

impl From<Phrase> for Stop {
    fn from(message: Phrase) -> Self {
        Self::Error(message.into())
    }
}

impl Stop {
    /// `None` if the work was only cancelled or given up.
    pub(crate) fn into_error(self) -> Option<CheckError> {
        match self {
            Self::Cancelled | Self::Doubtful(_) => None,
            Self::GeneratorBroke(message) => Some(message.into()),
            Self::Error(error) => Some(error),
        }
    }

    pub(crate) fn message(self) -> Phrase {
        if let Self::Doubtful(cause) = self {
            return cause;
        }
        match self.into_error() {
            Some(CheckError::Unable(message) | CheckError::UnknownProblem(message)) => message,
            Some(CheckError::Tool(fault)) => fault.message,
            Some(CheckError::Compile { output, .. }) => Phrase::verbatim(output),
            None => phrase!("interrupted", "중단되었습니다"),
        }
    }

    pub(crate) fn tool_fault(message: Phrase, input: &str) -> Self {
        Self::Error(CheckError::Tool(Box::new(ToolFault {
            message,
            input: input.to_owned(),
            answers: Vec::new(),
        })))
    }
}

pub(crate) struct Worker<'a> {
    pub(crate) machine: &'a dyn Machine,
    executor: Box<dyn Executor + 'a>,
    /// Shared by all workers of a search.
    warm_is_trusted: &'a AtomicBool,
    /// When each program's next audit is due. Only the first worker audits, since all hosts are alike.
    audits: Option<HashMap<Role, Instant>>,
    /// Ends the work that the worker is on.
    pub(crate) cancel: Cancel,
    pub(crate) warnings: Warnings,
    /// The runs of the solution, in either build.
    pub(crate) runs: u64,
    /// The time that runs have taken, without the start of hosts, audits and waits for a core.
    pub(crate) charged: Duration,
    /// The wall time spent on each program, with all of those.
    pub(crate) waited: HashMap<Role, Duration>,
}

impl<'a> Worker<'a> {
    pub(crate) fn new(machine: &'a dyn Machine, number: usize, warm_is_trusted: &'a AtomicBool) -> Self {
        Self {
            machine,
            executor: machine.executor(number),
            warm_is_trusted,
            audits: (number == 0).then(HashMap::new),
            cancel: Cancel::default(),
            warnings: Warnings::default(),
            runs: 0,
            charged: Duration::ZERO,
            waited: HashMap::new(),
        }
    }

    pub(crate) fn without_audits(self) -> Self {
        Self { audits: None, ..self }
    }

    pub(crate) fn trusts_warm(&self) -> bool {
        self.warm_is_trusted.load(Ordering::Relaxed)
    }

    pub(crate) fn distrust_warm(&mut self) {
        if self.warm_is_trusted.swap(false, Ordering::Relaxed) {
            self.warnings.add(Warning::WentFresh);
        }
    }

    pub(crate) fn run(&mut self, role: Role, job: Job<'_>, start: Start) -> Result<Run, Stop> {
        let run = self.execute(role, Job { fresh: start == Start::Fresh || !self.trusts_warm(), ..job })?;
        self.charged += run.time + HANDOVER;
        let is_due = |audits: &HashMap<_, _>| audits.get(&role).is_none_or(|&due| Instant::now() >= due);
        let audited = run.warm
            && run.ending == Ending::Exited(0)
            && matches!(role, Role::Solution | Role::Reference)
            && self.audits.as_ref().is_some_and(is_due);
        if audited { self.audit(role, job, run) } else { Ok(run) }
    }

    /// Repeats a warm run in a fresh process, whose result stands.
    fn audit(&mut self, role: Role, job: Job<'_>, warm: Run) -> Result<Run, Stop> {
        let began = Instant::now();
        let fresh = self.execute(role, Job { fresh: true, ..job })?;
        if let Some(audits) = &mut self.audits {
            audits
                .entry(role)
                .and_modify(|due| *due = began + began.elapsed() * AUDIT_SPACING)
                .or_insert(began);
        }
        if matches!(fresh.ending, Ending::TimeLimit | Ending::MemoryLimit) {
            // That is a verdict on the solution, but no reason to lose the reference's answer.
            return Ok(if role == Role::Solution { fresh } else { warm });
        }
        if (fresh.ending, &fresh.stdout) != (warm.ending, &warm.stdout) {
            self.distrust_warm();
        }
        Ok(Run { time: warm.time, ..fresh })
    }

    fn execute(&mut self, role: Role, job: Job<'_>) -> Result<Run, Stop> {
        self.runs += u64::from(matches!(role, Role::Solution | Role::Sanitized));
        let began = Instant::now();
        let run = self.executor.run(role, &job, &self.cancel);
        *self.waited.entry(role).or_default() += began.elapsed();
        run.map_err(|error| match error {
            RunError::Cancelled => Stop::Cancelled,
            RunError::Failed(message) => message.into(),
        })
    }

    /// The undefined behaviour that a sanitized run shows.
    pub(crate) fn finding(&self, role: Role, run: &Run) -> Option<Crash> {
        let crashed = matches!(run.ending, Ending::Exited(1..) | Ending::Signalled(_));
        crashed.then(|| self.machine.diagnose(role, run))?.filter(|crash| crash.sanitizer)
    }

    /// How a program other than the solution broke, as the end of a sentence about it.
    pub(crate) fn breakage(&self, role: Role, run: &Run) -> Phrase {
        if let Some(Crash { what, line, .. }) = self.machine.diagnose(role, run) {
            return match line {
                Some(line) => phrase!("{what}, at line {line}", "{line}번째 줄에서 {what}"),
                None => Phrase::verbatim(what),
            };
        }
        let said = last_line(&run.stderr).map(|words| format!(" ({words})")).unwrap_or_default();
        match run.ending {
            Ending::Exited(code) => phrase!("exit code {code}{said}", "종료 코드 {code}{said}"),
            Ending::Signalled(_) => Phrase::verbatim(run.ending.crash_name().unwrap_or_default() + &said),
            Ending::TimeLimit => phrase!("it took too long", "시간 초과"),
            Ending::MemoryLimit => phrase!("it took too much memory", "메모리 초과"),
            Ending::OutputLimit => phrase!("it wrote too much", "출력 초과"),
        }
    }
}

/// What a validator or a checker gave as its reason.
pub(crate) fn last_words(run: &Run) -> Option<String> {
    last_line(&run.stderr).or_else(|| last_line(&run.stdout))
}

/// The last line that is not blank, cut to fit in a message.
fn last_line(stream: &[u8]) -> Option<String> {
    let text = String::from_utf8_lossy(stream);
    let line = text.lines().map(str::trim).rfind(|line| !line.is_empty())?;
    Some(banrye_text::clip(line, 200).into_owned())
}
