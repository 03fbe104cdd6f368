//! How a command ends: its exit code, or the reason that it could not do its job.

use std::io::{self, Write};
use std::process::ExitCode;

use anstyle::AnsiColor;
use banrye_text::{Phrase, tr, visible};

/// The exit codes, from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    /// Nothing is wrong.
    Fine = 0,
    /// The thing examined is at fault.
    AtFault = 1,
    /// We could not do the job.
    Unable = 2,
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Why a command stopped short.
#[derive(Debug)]
pub(crate) enum Failure {
    /// Whoever read our output has gone, which is no one's fault.
    ClosedPipe,
    /// The user has been told already.
    Shown,
    /// The place, the cause and, where there is one, the remedy.
    Message(Phrase),
}

/// What every command returns.
pub(crate) type Outcome = Result<Status, Failure>;

impl Failure {
    /// Tells the user, and gives the exit code.
    pub(crate) fn report(self) -> Status {
        let message = match self {
            Self::ClosedPipe => return Status::Fine,
            Self::Shown => return Status::Unable,
            Self::Message(message) => message,
        };
        let (style, label) = (AnsiColor::Red.on_default().bold(), tr!("error", "오류"));
        // With stderr gone there is nowhere left to complain.
        let _ = writeln!(anstream::stderr(), "{style}{label}:{style:#} {}", visible(&message.to_string()));
        Status::Unable
    }
}

impl From<Phrase> for Failure {
    fn from(message: Phrase) -> Self {
        Self::Message(message)
    }
}

/// For writes to stdout. An error on a named file gets a [`Phrase`] that names it.
impl From<io::Error> for Failure {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::BrokenPipe => Self::ClosedPipe,
            _ => Self::Message(banrye_text::phrase!(
                "cannot write the output: {error}",
                "출력을 쓸 수 없습니다: {error}"
            )),
        }
    }
}
