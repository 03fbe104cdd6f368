//! Warm runs, which save starting a program's runtime for each input.
//!
//! A host is a process that holds the started runtime; its source is under `hosts/`. For each job we replace
//! its standard input, write a request to a pipe, and wait for the reply that says how the run ended. A job
//! with other limits gets a new host.
//!
//! A host that dies is never a verdict: the job runs fresh instead. After a few early deaths in a row, or if
//! the program uses something that a host cannot undo, all later jobs run fresh.

mod host;
mod plan;
mod protocol;

use banrye_text::{Phrase, phrase, visible};

use self::host::{Host, HostFailure};
use self::plan::HostConfig;
use super::{Job, Launch, Run, RunError, RunnerOptions, os};
use crate::Cancel;

/// How many hosts in a row may die early before we give up. Starting one costs more than a fresh run.
const MAX_EARLY_DEATHS: u32 = 3;

/// The runs after which a host has paid for its start.
const RUNS_OF_A_FULL_LIFE: u64 = 16;

/// Keeps one host alive for a program, and replaces it when it dies.
pub(super) struct WarmRunner {
    host: Option<Host>,
    runs: u64,
    early_deaths: u32,
    given_up: Option<Phrase>,
}

impl WarmRunner {
    pub(super) fn new(launch: &Launch) -> Self {
        Self { host: None, runs: 0, early_deaths: 0, given_up: plan::obstacle(launch) }
    }

    pub(super) fn given_up(&self) -> Option<&Phrase> {
        self.given_up.as_ref()
    }

    /// None if this run must be made fresh.
    pub(super) fn run(
        &mut self,
        launch: &Launch,
        options: &RunnerOptions,
        job: &Job<'_>,
        cancel: &Cancel,
    ) -> Result<Option<Run>, RunError> {
        let Some(request) = protocol::request(job.args).filter(|_| self.given_up.is_none()) else {
            return Ok(None);
        };
        os::keep_thread_on(options.core);
        let reusable = self.host.take().filter(|host| host.config == HostConfig::of(launch, job));
        let outcome =
            reusable.map_or_else(|| Host::start(launch, options, job, cancel), Ok).and_then(|mut host| {
                let run = host.run(job, &request, options, launch.bounds(job.limits), cancel)?;
                self.host = Some(host);
                Ok(run)
            });
        match outcome {
            Ok(run) => {
                self.runs += 1;
                Ok(Some(run))
            }
            Err(HostFailure::TimedOut(run)) => Ok(Some(*run)),
            Err(HostFailure::Error(error)) => Err(error),
            Err(HostFailure::Unsuitable(obstacle)) => {
                let obstacle = visible(&obstacle);
                self.given_up = Some(phrase!(
                    "it uses `{obstacle}` in a way that needs a new process for each run",
                    "`{obstacle}` 사용 때문에 실행마다 새 프로세스가 필요합니다"
                ));
                Ok(None)
            }
            Err(HostFailure::Died) => {
                self.note_death();
                Ok(None)
            }
        }
    }

    /// Ends the host, whose state is in doubt. The next warm run starts another.
    pub(super) fn note_death(&mut self) {
        self.host = None;
        self.early_deaths = if self.runs < RUNS_OF_A_FULL_LIFE { self.early_deaths + 1 } else { 0 };
        self.runs = 0;
        if self.early_deaths >= MAX_EARLY_DEATHS {
            self.given_up =
                Some(phrase!("its warm process kept ending", "미리 띄워 둔 프로세스가 계속 종료되었습니다"));
        }
    }
}

impl Drop for WarmRunner {
    fn drop(&mut self) {
        os::keep_thread_on(None);
    }
}
