//! `check --watch`. Files are polled rather than subscribed to: that survives editors which save by
//! renaming, and works on WSL's Windows drives and on network folders, which send no notices.

use std::io::{IsTerminal, Write};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use banrye_text::tr;

use crate::failure::{Outcome, Status};
use crate::report::style::DIM;

const POLL: Duration = Duration::from_millis(50);

type Stamps = Vec<Option<(SystemTime, u64)>>;

fn stamps(files: &[PathBuf]) -> Stamps {
    files
        .iter()
        .map(|path| fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len()))))
        .collect()
}

/// Runs `check` now and after every change to `files`, until Ctrl-C. A change sets the flag that `check`
/// is given, so that a stale check ends at once.
pub(super) fn watch(
    files: impl Fn() -> Vec<PathBuf> + Sync,
    clear: bool,
    mut check: impl FnMut(&AtomicBool) -> Outcome,
) -> Outcome {
    let mut status = Status::Fine;
    while !banrye_run::interrupted() {
        let watched = files();
        let seen = settled(&watched);
        if clear && io::stdout().is_terminal() {
            write!(io::stdout(), "\x1b[2J\x1b[H").and_then(|()| io::stdout().flush())?;
        }
        let (stale, failed) = (AtomicBool::new(false), AtomicBool::new(false));
        status = thread::scope(|scope| {
            scope.spawn(|| {
                while !banrye_run::interrupted()
                    && !failed.load(Ordering::Relaxed)
                    && stamps(&watched) == seen
                {
                    thread::sleep(POLL);
                }
                stale.store(true, Ordering::Relaxed);
            });
            let outcome = check(&stale);
            failed.store(outcome.is_err(), Ordering::Relaxed);
            if !stale.load(Ordering::Relaxed) && outcome.is_ok() {
                let waiting =
                    tr!("Watching for a save. Ctrl-C ends.", "저장하면 다시 검사합니다. 끝내려면 Ctrl-C.");
                let _ = writeln!(anstream::stderr(), "\n{DIM}{waiting}{DIM:#}");
            }
            outcome
        })?;
    }
    Ok(status)
}

/// Waits until a save in progress is over.
fn settled(files: &[PathBuf]) -> Stamps {
    let mut before = stamps(files);
    loop {
        thread::sleep(POLL);
        let now = stamps(files);
        if now == before || banrye_run::interrupted() {
            return now;
        }
        before = now;
    }
}
