//! `check --watch`. Files are polled rather than subscribed to: that survives editors which save by
//! renaming, and works on WSL's Windows drives and on network folders, which send no notices.

use std::collections::HashMap;
use std::io::{IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::{Duration, SystemTime};
use std::{fs, io, thread};

use banrye_run::Cancel;
use banrye_text::tr;

use crate::failure::{Outcome, Status};
use crate::report::style::DIM;

const POLL: Duration = Duration::from_millis(50);

/// When a file was last written and how long it is, or `None` if it does not exist.
type Stamp = Option<(SystemTime, u64)>;

fn stamp(path: &Path) -> Stamp {
    fs::metadata(path).ok().and_then(|file| Some((file.modified().ok()?, file.len())))
}

/// Runs `check` now and after every change, until `interrupt` is cancelled. The files that count are the
/// `known` ones, and those that the check says it has read. A change cancels the token that `check` is given.
pub(super) fn watch(
    interrupt: &Cancel,
    known: impl Fn() -> Vec<PathBuf>,
    clear: bool,
    mut check: impl FnMut(&Cancel, &mut dyn FnMut(Vec<PathBuf>)) -> Outcome,
) -> Outcome {
    let (mut status, mut watched) = (Status::Fine, HashMap::new());
    while !interrupt.is_cancelled() {
        watched.extend(known().into_iter().map(|file| (file, None)));
        // A save may still be in progress.
        while restamp(&mut watched) && !interrupt.is_cancelled() {
            thread::sleep(POLL);
        }
        if clear && io::stdout().is_terminal() {
            // A console on Windows must first be told to take these codes, which this stream does.
            write!(anstream::AutoStream::always_ansi(io::stdout()), "\x1b[2J\x1b[H")
                .and_then(|()| io::stdout().flush())?;
        }
        let (stale, (follow, followed), began) =
            (&interrupt.child(), mpsc::channel::<Vec<PathBuf>>(), SystemTime::now());
        let watched = &mut watched;
        status = thread::scope(|scope| {
            scope.spawn(move || {
                while !stale.is_cancelled() && !restamp(watched) {
                    for file in followed.try_iter().flatten() {
                        // One that was saved since the check began may have been read before that.
                        let is_old = |&(written, _): &(SystemTime, u64)| {
                            !(began..=SystemTime::now()).contains(&written)
                        };
                        watched.entry(file).or_insert_with_key(|file| stamp(file).filter(is_old));
                    }
                    thread::sleep(POLL);
                }
                stale.cancel();
            });
            let outcome = check(stale, &mut |files| _ = follow.send(files)).inspect_err(|_| stale.cancel());
            if !stale.is_cancelled() {
                let waiting =
                    tr!("Watching for a save. Ctrl-C ends.", "저장하면 다시 검사합니다. 끝내려면 Ctrl-C.");
                let _ = writeln!(anstream::stderr(), "\n{DIM}{waiting}{DIM:#}");
            }
            outcome
        })?;
    }
    Ok(status)
}

/// Brings the stamps up to date, and says whether any had changed.
fn restamp(files: &mut HashMap<PathBuf, Stamp>) -> bool {
    let changed = files.iter_mut().map(|(path, old)| std::mem::replace(old, stamp(path)) != *old);
    changed.filter(|&changed| changed).count() > 0
}
