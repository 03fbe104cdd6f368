//! One thread's way to run a check's programs, and to tell whether the solution fails on an input.

use std::collections::HashMap;
use std::time::{Duration, Instant};

use banrye_run::{Ending, Job, Limits, Run, RunError};
use banrye_text::{Phrase, phrase};

use super::{Role, Session, Worker, lock};
use crate::report::{CheckError, Rejection, ToolFault, Verdict, Warning};

/// The limits of generators, validators and checkers, which no verdict rests on.
pub(super) const TOOL_LIMITS: Limits =
    Limits { time: Duration::from_secs(20), memory: 2 << 30, output: 256 << 20 };

/// Why a trial ended without a result.
pub(super) enum Stop {
    /// An earlier trial failed, or the user interrupted.
    Cancelled,
    Error(CheckError),
}

impl From<Phrase> for Stop {
    fn from(message: Phrase) -> Self {
        Self::Error(message.into())
    }
}

impl Stop {
    pub(super) fn tool_fault(message: Phrase, input: &str) -> Self {
        Self::Error(CheckError::Tool(Box::new(ToolFault { message, input: input.to_owned(), answers: None })))
    }
}

/// The solution's failure on one input.
#[derive(Clone)]
pub(super) struct Fault {
    pub(super) verdict: Verdict,
    pub(super) run: Run,
    pub(super) rejection: Option<Rejection>,
}

/// When a warm host is next compared with a fresh process.
#[derive(Default)]
struct Audit {
    made: u32,
    not_before: Option<Instant>,
}

pub(super) struct Tester<'a> {
    pub(super) session: &'a Session<'a>,
    worker: Box<dyn Worker + 'a>,
    /// Only one worker audits; all hosts of a program are alike.
    audits: Option<HashMap<Role, Audit>>,
    /// Whether every run is fresh for now, as when a failure is being confirmed.
    pub(super) fresh: bool,
}

impl<'a> Tester<'a> {
    pub(super) fn new(session: &'a Session<'a>, number: usize) -> Self {
        Self {
            session,
            worker: session.machine.worker(number),
            audits: (number == 0).then(HashMap::new),
            fresh: false,
        }
    }

    /// Does `work` with every run in a fresh process, and no remembered answers.
    pub(super) fn freshly<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let before = std::mem::replace(&mut self.fresh, true);
        let result = work(self);
        self.fresh = before;
        result
    }

    pub(super) fn run(&mut self, role: Role, job: Job<'_>) -> Result<Run, Stop> {
        let run = self.run_once(role, Job { fresh: self.fresh || self.session.is_fresh(), ..job })?;
        let audited =
            run.warm && run.ending == Ending::Exited(0) && matches!(role, Role::Solution | Role::Reference);
        let Some(audit) =
            self.audits.as_mut().filter(|_| audited).map(|audits| audits.entry(role).or_default())
        else {
            return Ok(run);
        };
        let began = Instant::now();
        if audit.not_before.is_some_and(|time| began < time) {
            return Ok(run);
        }
        audit.made += 1;
        let fresh = self.run_once(role, Job { fresh: true, ..job })?;
        if let Some(audit) =
            self.audits.as_mut().and_then(|audits| audits.get_mut(&role)).filter(|audit| audit.made >= 2)
        {
            // After the first cases, audits take a fiftieth of one worker's time.
            audit.not_before = Some(began + began.elapsed() * 50);
        }
        let over_limit = matches!(fresh.ending, Ending::TimeLimit | Ending::MemoryLimit);
        if !over_limit && (fresh.ending, &fresh.stdout) != (run.ending, &run.stdout) {
            self.session.go_fresh();
        }
        Ok(fresh)
    }

    fn run_once(&mut self, role: Role, job: Job<'_>) -> Result<Run, Stop> {
        if matches!(role, Role::Solution | Role::Sanitized) {
            lock(&self.session.tally).ran();
        }
        self.worker.run(role, &job).map_err(|error| match error {
            RunError::Cancelled => Stop::Cancelled,
            RunError::Failed(message) => message.into(),
        })
    }

    /// Runs the plain build, and judges its output if the answer is at hand.
    pub(super) fn attempt(
        &mut self,
        input: &str,
        answer: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Result<Run, Fault>, Stop> {
        let run = self.run(Role::Solution, Job::new(input.as_bytes(), limits))?;
        let mut rejection = None;
        let verdict = match run.ending {
            Ending::Exited(0) => {
                rejection = self.judge(input, answer, &run.stdout)?;
                if rejection.is_none() {
                    if answer.is_some_and(|answer| self.session.spacing_differs(answer, &run.stdout)) {
                        self.session.warn(Warning::Spacing);
                    }
                    return Ok(Ok(run));
                }
                Verdict::WrongAnswer
            }
            Ending::Exited(_) | Ending::Signalled(_) => Verdict::RuntimeError,
            Ending::TimeLimit => Verdict::TimeLimit,
            Ending::MemoryLimit => Verdict::MemoryLimit,
            Ending::OutputLimit => Verdict::OutputLimit,
        };
        Ok(Err(Fault { verdict, run, rejection }))
    }

    /// Runs a sanitized build, which gets room for its overhead and no time or memory verdict.
    pub(super) fn run_sanitized(&mut self, role: Role, input: &str) -> Result<Run, Stop> {
        let Limits { time, memory, output } = self.session.options.limits;
        self.run(
            role,
            Job::new(input.as_bytes(), Limits { time: time * 2, memory: memory * 3 + (512 << 20), output }),
        )
    }

    /// How a program other than the solution broke, as the end of a sentence about it.
    pub(super) fn breakage(&self, role: Role, run: &Run) -> Phrase {
        if let Some(crash) = self.session.machine.diagnose(role, run) {
            let what = crash.what;
            return match crash.line {
                Some(line) => phrase!("{what}, at line {line}", "{line}번째 줄에서 {what}"),
                None => Phrase::verbatim(what),
            };
        }
        let said = last_words(&run.stderr).map(|words| format!(" ({words})")).unwrap_or_default();
        match run.ending {
            Ending::Exited(code) => phrase!("exit code {code}{said}", "종료 코드 {code}{said}"),
            Ending::Signalled(signal) => phrase!("signal {signal}{said}", "시그널 {signal}{said}"),
            Ending::TimeLimit => phrase!("it took too long", "시간 초과"),
            Ending::MemoryLimit => phrase!("it took too much memory", "메모리 초과"),
            Ending::OutputLimit => phrase!("it wrote too much", "출력 초과"),
        }
    }
}

/// The last line that a program wrote, cut to fit in a message.
pub(super) fn last_words(stream: &[u8]) -> Option<String> {
    String::from_utf8_lossy(stream)
        .lines()
        .map(str::trim)
        .rfind(|line| !line.is_empty())
        .map(|line| banrye_text::clip(line, 200).into_owned())
}
