//! One living host, and the timing of its runs.

use std::time::{Duration, Instant};

use super::plan::{HostConfig, plan};
use super::protocol::{self, LARGEST_MESSAGE, Reply};
use crate::Cancel;
use crate::exec::meter::{Meter, wall_time_limit};
use crate::exec::os::{HostLink, Warden};
use crate::exec::spawn::Bounds;
use crate::exec::streams::Streams;
use crate::exec::watch::{Report, TICK};
use crate::exec::{Ending, Job, Launch, Run, RunError, RunnerOptions, fresh, os};

/// The time that a host may take to start, measured like a run's.
const START_LIMIT: Duration = Duration::from_secs(10);

/// Looking at a JVM's threads takes a millisecond, of the core that the run needs.
const SAMPLE_INTERVAL: Duration = Duration::from_millis(30);

/// Why a host gave no run. It is of no more use after any of these.
pub(super) enum HostFailure {
    /// It has ended, or sent a reply that cannot be read.
    Died,
    /// The run passed its time limit.
    TimedOut(Box<Run>),
    /// The program uses this feature, which needs a new process for each run.
    Unsuitable(String),
    Error(RunError),
}

impl<E: Into<RunError>> From<E> for HostFailure {
    fn from(error: E) -> Self {
        Self::Error(error.into())
    }
}

pub(super) struct Host {
    pub config: HostConfig,
    warden: Warden,
    streams: Streams,
    link: HostLink,
}

/// How the wait for a reply ended.
struct Wait {
    /// None at the time limit.
    reply: Option<Reply>,
    /// Measured from outside, to the nearest clock tick.
    cpu: Duration,
    slept: Duration,
}

impl Host {
    pub(super) fn start(
        launch: &Launch,
        options: &RunnerOptions,
        job: &Job<'_>,
        cancel: &Cancel,
    ) -> Result<Self, HostFailure> {
        let mut warden = Warden::spawn()?;
        let mut plan = plan(launch, job, warden.scratch.path(), options.contained);
        plan.spec.cores = os::cores_for(options.core);
        let files: Vec<_> = plan.sources.iter().map(|(name, text)| (*name, text.as_bytes())).collect();
        warden.scratch.prepare(&Job { files: &files, ..*job }, &[])?;

        let streams = Streams::new(&[])?;
        let link = warden.start_host(plan.spec, streams.files(), plan.library)?;
        let mut host = Self { config: HostConfig::of(launch, job), warden, streams, link };
        match host.wait(START_LIMIT, cancel)?.reply {
            Some(Reply::Ready) => {
                host.streams.take_written(0)?;
                Ok(host)
            }
            Some(Reply::Unsuitable(obstacle)) => Err(HostFailure::Unsuitable(obstacle)),
            _ => Err(HostFailure::Died),
        }
    }

    pub(super) fn run(
        &mut self,
        job: &Job<'_>,
        request: &[u8],
        options: &RunnerOptions,
        bounds: Bounds,
        cancel: &Cancel,
    ) -> Result<Run, HostFailure> {
        // A host asks again at most once for each way in which it can make a run.
        for _ in 0..2 {
            // On Windows, a file that the last run left open cannot be removed. Any other cause stops the fresh run too.
            self.warden.scratch.prepare(job, &options.input_files).map_err(|_| HostFailure::Died)?;
            self.streams.replace_input(job.input)?;
            let asked = Instant::now();
            self.link.send(request)?;
            let Wait { reply, cpu, slept } = self.wait(job.limits.time, cancel)?;
            let report = match reply {
                Some(Reply::Ended { ending, cpu: exact, memory }) => {
                    // Samples are whole ticks, and the wall clock knows better unless the machine is busy.
                    let sampled = (cpu + slept + TICK).min(asked.elapsed());
                    Report { ending, time: exact.map_or(sampled, |exact| exact + slept), memory }
                }
                Some(Reply::Again) => {
                    self.streams.take_written(0)?;
                    continue;
                }
                Some(Reply::Unsuitable(obstacle)) => return Err(HostFailure::Unsuitable(obstacle)),
                Some(Reply::Ready) => break,
                None => Report {
                    ending: Ending::TimeLimit,
                    time: cpu + slept,
                    memory: self.warden.stop()?.memory,
                },
            };
            let late = report.ending == Ending::TimeLimit;
            let mut written = self.streams.take_written(bounds.file)?;
            written.flooded |= self.warden.scratch.was_filled(bounds.file)?;
            let collected = self.warden.scratch.collect(&options.output_files);
            let run = Run { warm: true, collected, ..fresh::judge(report, written, bounds) };
            return if late { Err(HostFailure::TimedOut(Box::new(run))) } else { Ok(run) };
        }
        Err(HostFailure::Died)
    }

    /// Most replies come within the first tick, and need no sample of the host.
    fn wait(&mut self, limit: Duration, cancel: &Cancel) -> Result<Wait, HostFailure> {
        let started = Instant::now();
        let (mut meter, mut cpu) = (Meter::default(), Duration::ZERO);
        let mut first_sample: Option<Duration> = None;
        let mut sampled = started;
        let mut message = [0; LARGEST_MESSAGE];
        loop {
            let length = self.link.receive(&mut message, TICK)?;
            let replied = length.is_some();
            if cancel.is_cancelled() {
                return Err(RunError::Cancelled.into());
            }
            let now = Instant::now();
            if replied && first_sample.is_none() {
                cpu = TICK.min(now - started);
            } else if replied || first_sample.is_none() || now - sampled >= SAMPLE_INTERVAL {
                let sample = self.warden.sample();
                sampled = Instant::now();
                // A host that has replied is asleep, but not as part of the run.
                if !replied {
                    meter.record(&sample, sampled);
                }
                cpu = TICK + sample.cpu.saturating_sub(*first_sample.get_or_insert(sample.cpu));
            }
            if let Some(length) = length {
                let reply = protocol::reply(&message[..length]).ok_or(HostFailure::Died)?;
                return Ok(Wait { reply: Some(reply), cpu, slept: meter.slept() });
            }
            if cpu + meter.slept() > limit || now - started > wall_time_limit(limit) {
                return Ok(Wait { reply: None, cpu, slept: meter.slept() });
            }
        }
    }
}
