//! One run in a new process, and the verdict on any run.

use super::streams::{Streams, Written};
use super::warden::{Bounds, Order, Report, Warden};
use super::{Canceller, Ending, Run, RunError};

/// Carries out an order in the warden's scratch folder as it now is.
pub(super) fn run(
    warden: &mut Warden,
    order: &Order,
    input: &[u8],
    canceller: &Canceller,
) -> Result<Run, RunError> {
    let streams = Streams::new(input)?;
    warden.start(order, &streams.descriptors())?;
    let report = warden.wait(canceller)?;
    let mut written = streams.take_written(order.bounds.file)?;
    written.flooded |= warden.scratch.was_filled(order.bounds.file)?;
    Ok(Run {
        read_input: if input.is_empty() { None } else { Some(streams.input_was_read()?) },
        written_files: warden.scratch.written_files(),
        ..judge(report, written, order.bounds)
    })
}

/// A program that broke a bound gets that verdict even if it then ended by itself.
pub(super) fn judge(report: Report, written: Written, bounds: Bounds) -> Run {
    let ending = if written.flooded || report.ending == Ending::Signalled(libc::SIGXFSZ) {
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
        ending,
        stdout: written.stdout,
        stderr: written.stderr,
        time: report.time,
        memory: report.memory,
        warm: false,
        read_input: None,
        written_files: Vec::new(),
    }
}
