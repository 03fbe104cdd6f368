//! One run in a new process, and the verdict on any run.

use super::os::{self, Warden};
use super::spawn::{Bounds, SpawnSpec};
use super::streams::{Streams, Written};
use super::watch::Report;
use super::{Ending, Run, RunError};
use crate::Cancel;

/// Makes one run in the warden's scratch folder as it now is.
pub(super) fn run(
    warden: &mut Warden,
    spec: &SpawnSpec,
    input: &[u8],
    cancel: &Cancel,
) -> Result<Run, RunError> {
    let streams = Streams::new(input)?;
    warden.start(spec, streams.files())?;
    let report = warden.wait(cancel)?;
    let long_stderr = streams.long_stderr(spec.bounds.file)?;
    let mut written = streams.take_written(spec.bounds.file)?;
    written.flooded |= warden.scratch.was_filled(spec.bounds.file)?;
    Ok(Run {
        read_input: if input.is_empty() { None } else { Some(streams.input_was_read()?) },
        long_stderr,
        written_files: warden.scratch.written_files(),
        ..judge(report, written, spec.bounds)
    })
}

/// A program that broke a bound gets that verdict even if it then ended by itself.
pub(super) fn judge(report: Report, written: Written, bounds: Bounds) -> Run {
    let was_stopped_writing =
        matches!(report.ending, Ending::Signalled(signal) if os::is_output_limit(signal));
    let ending = if written.flooded || was_stopped_writing {
        Ending::OutputLimit
    } else if report.memory > bounds.memory {
        Ending::MemoryLimit
    } else if matches!(report.ending, Ending::Exited(_) | Ending::Signalled(_))
        && bounds.time.is_some_and(|limit| report.time > limit)
    {
        Ending::TimeLimit
    } else {
        report.ending
    };
    Run {
        stdout: written.stdout,
        stderr: written.stderr,
        memory: report.memory,
        ..Run::new(ending, report.time)
    }
}
