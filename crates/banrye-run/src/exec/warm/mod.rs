//! Warm runs: when to start a host, when to replace it, and when to give up on it.
//!
//! `plan` says how each host starts, `host` drives a living one, and `protocol` is what they say.

mod host;
mod plan;
mod protocol;

use banrye_text::{Phrase, phrase, visible};

use self::host::{Host, Trouble};
use self::plan::Fit;
use super::{Canceller, Job, Launch, Run, RunError, RunnerOptions, os};

/// Hosts that may die young in a row. Starting one costs more than a fresh run.
const MOST_EARLY_DEATHS: u32 = 3;

/// The runs after which a host has paid for its start.
const RUNS_OF_A_FULL_LIFE: u64 = 16;

pub(super) struct Warmth {
    host: Option<Host>,
    runs: u64,
    early_deaths: u32,
    given_up: Option<Phrase>,
}

impl Warmth {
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
        canceller: &Canceller,
    ) -> Result<Option<Run>, RunError> {
        let Some(request) = protocol::request(job.args).filter(|_| self.given_up.is_none()) else {
            return Ok(None);
        };
        os::keep_thread_on(options.core);
        let fitting = self.host.take().filter(|host| host.fit == Fit::of(launch, job));
        let outcome =
            fitting.map_or_else(|| Host::start(launch, options, job, canceller), Ok).and_then(|mut host| {
                let run =
                    host.run(job, &request, &options.input_files, launch.bounds(job.limits), canceller)?;
                self.host = Some(host);
                Ok(run)
            });
        match outcome {
            Ok(run) => {
                self.runs += 1;
                Ok(Some(run))
            }
            Err(Trouble::Late(run)) => Ok(Some(*run)),
            Err(Trouble::Error(error)) => Err(error),
            Err(Trouble::Unsuitable(obstacle)) => {
                let obstacle = visible(&obstacle);
                self.given_up = Some(phrase!(
                    "it uses `{obstacle}` in a way that needs a new process for each run",
                    "`{obstacle}` 사용 때문에 실행마다 새 프로세스가 필요합니다"
                ));
                Ok(None)
            }
            Err(Trouble::Died) => {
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
        if self.early_deaths >= MOST_EARLY_DEATHS {
            self.given_up =
                Some(phrase!("its warm process kept ending", "미리 띄워 둔 프로세스가 계속 종료되었습니다"));
        }
    }
}

impl Drop for Warmth {
    fn drop(&mut self) {
        os::keep_thread_on(None);
    }
}
