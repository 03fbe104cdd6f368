//! Holding a running program to its bounds, from samples of what it uses.

use std::fs::File;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::Ending;
use super::meter::{Meter, Usage, wall_time_limit};
use super::scratch::Scratch;
use super::spawn::Bounds;

/// How often a waiting runner looks for a cancellation.
pub(super) const TICK: Duration = Duration::from_millis(10);

/// Threads and processes in all. A JVM on a large machine starts a few dozen.
const MAX_TASKS: usize = 256;

/// How a program ended, as its warden saw it.
#[derive(Serialize, Deserialize)]
pub(super) struct Report {
    pub ending: Ending,
    pub time: Duration,
    pub memory: u64,
}

/// The highest usage that any sample of one program has shown.
pub(super) struct Watch {
    bounds: Bounds,
    /// Its standard output and error.
    outputs: Vec<File>,
    started: Instant,
    meter: Meter,
    cpu: Duration,
    memory: u64,
}

impl Watch {
    pub(super) fn new(bounds: Bounds, outputs: Vec<File>) -> Self {
        Self {
            bounds,
            outputs,
            started: Instant::now(),
            meter: Meter::default(),
            cpu: Duration::ZERO,
            memory: 0,
        }
    }

    pub(super) fn record(&mut self, sample: &Usage) {
        self.meter.record(sample, Instant::now());
        self.cpu = self.cpu.max(sample.cpu);
        self.memory = self.memory.max(sample.memory);
    }

    /// Records a sample, and gives the bound that the program has broken, if any.
    pub(super) fn breach(&mut self, sample: &Usage, scratch: &Scratch) -> Option<Ending> {
        self.record(sample);
        let too_long = |file: &File| file.metadata().is_ok_and(|file| file.len() > self.bounds.file);
        let late =
            |limit| self.cpu + self.meter.slept() > limit || self.started.elapsed() > wall_time_limit(limit);
        if sample.memory > self.bounds.memory || sample.tasks > MAX_TASKS {
            Some(Ending::MemoryLimit)
        } else if self.outputs.iter().any(too_long) || scratch.is_overfull(self.bounds.file) {
            Some(Ending::OutputLimit)
        } else {
            self.bounds.time.is_some_and(late).then_some(Ending::TimeLimit)
        }
    }

    /// Joins the samples with what the system knows of the program at its end.
    pub(super) fn report(&self, ending: Ending, cpu: Duration, peak_memory: u64) -> Report {
        Report { ending, time: cpu.max(self.cpu) + self.meter.slept(), memory: peak_memory.max(self.memory) }
    }
}
