//! Starting a program under resource limits, and ending it with all that it started.

use std::convert::Infallible;
use std::io::{self, Read, Write};
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::path::{Path, PathBuf};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use rustix::process::{
    self, Resource, Rlimit, Signal, WaitId, WaitIdOptions, WaitOptions, getrlimit, kill_process, setrlimit,
    wait, waitid,
};

use super::signals::IGNORED_BY_WARDEN;
use super::{Confinement, checked, system};
use crate::exec::Ending;
use crate::exec::spawn::SpawnSpec;

pub(super) type Pid = libc::pid_t;

/// Where a host finds the descriptors after the standard three: far from those a program opens.
const FIRST_EXTRA_FILE: RawFd = 200;

/// The leader of a process group, started by a warden.
pub(super) struct Child(Pid);

/// What the kernel knows of a process that has ended.
pub(super) struct Exit {
    pub ending: Ending,
    pub cpu: Duration,
    pub peak_memory: u64,
}

impl Child {
    /// Starts the program. Only a warden may call this, because it has one thread.
    pub(super) fn spawn(
        spec: &SpawnSpec,
        files: Vec<OwnedFd>,
        confinement: &Confinement,
    ) -> io::Result<Self> {
        let (program, args) = spec.argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut command = Command::new(program);
        command.args(args).env_clear().envs(spec.env.iter().cloned()).current_dir(&spec.cwd);
        // A successful `exec` closes the pipe with nothing in it.
        let (mut errors, mut error_writer) = io::pipe()?;
        // SAFETY: a warden has one thread.
        let child = Self(unsafe { confinement.fork() }?);
        if child.0 == 0 {
            let Err(error) = become_program(command, spec, &files, confinement);
            let _ = error_writer.write_all(error.to_string().as_bytes());
            // SAFETY: the child must not run the warden's destructors.
            unsafe { libc::_exit(1) }
        }
        drop(error_writer);
        let mut message = String::new();
        if errors.read_to_string(&mut message).is_ok_and(|length| length == 0) {
            return Ok(child);
        }
        child.finish();
        Err(io::Error::other(message))
    }

    pub(super) fn pid(&self) -> Pid {
        self.0
    }

    /// Whether the leader has ended. It stays unreaped, so that its group's number is not reused.
    pub(super) fn has_ended(&self) -> bool {
        let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
        process::Pid::from_raw(self.0)
            .is_none_or(|pid| !matches!(waitid(WaitId::Pid(pid), options), Ok(None)))
    }

    /// Kills and reaps the program and all its descendants.
    pub(super) fn finish(self) -> Exit {
        let mut status = 0;
        // SAFETY: the unreaped child is ours to kill; all zeroes is a valid `rusage`.
        let usage = unsafe {
            libc::kill(-self.0, libc::SIGKILL);
            libc::kill(self.0, libc::SIGKILL);
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::wait4(self.0, &mut status, 0, &mut usage);
            usage
        };
        reap_orphans();
        let status = ExitStatus::from_raw(status);
        let duration = |time: libc::timeval| Duration::new(time.tv_sec as u64, time.tv_usec as u32 * 1000);
        Exit {
            ending: status
                .code()
                .map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * system::PEAK_MEMORY_UNIT,
        }
    }
}

/// The executable to start for a stack of some size. A resource limit sets that here, so it is the same file.
pub(crate) fn with_stack(executable: &Path, _stack: u64, _folder: &Path) -> io::Result<PathBuf> {
    Ok(executable.to_owned())
}

fn become_program(
    mut command: Command,
    spec: &SpawnSpec,
    files: &[OwnedFd],
    confinement: &Confinement,
) -> io::Result<Infallible> {
    // SAFETY: the descriptors replaced are the standard three and some that nothing uses; the default
    // action for a signal runs no code.
    unsafe {
        for (file, place) in files.iter().zip((0..3).chain(FIRST_EXTRA_FILE..)) {
            checked(libc::dup2(file.as_raw_fd(), place))?;
        }
        for signal in IGNORED_BY_WARDEN {
            libc::signal(signal, libc::SIG_DFL);
        }
        checked(libc::setpgid(0, 0))?;
    }
    limit(Resource::Core, 0, Some(0));
    // Programs may raise their own stack, as some do out of habit.
    limit(Resource::Stack, spec.bounds.stack, None);
    // One byte more shows that the program wanted more, even if it ignores the signal.
    limit(Resource::Fsize, spec.bounds.file.saturating_add(1), Some(0));
    if let Some(time) = spec.bounds.time {
        limit(Resource::Cpu, time.as_secs().min(u32::MAX.into()) + 2, Some(1));
    }
    confinement.enter(spec)?;
    Err(command.exec())
}

/// Descendants that left the process group become the warden's children as their parents die.
fn reap_orphans() {
    while let Ok(reaped) = wait(WaitOptions::NOHANG) {
        if reaped.is_none() {
            let orphans = system::children(std::process::id() as Pid);
            if orphans.is_empty() {
                return;
            }
            for orphan in orphans.into_iter().filter_map(process::Pid::from_raw) {
                let _ = kill_process(orphan, Signal::KILL);
            }
            let _ = wait(WaitOptions::empty());
        }
    }
}

/// Each worker holds some dozens of descriptors, so the usual soft limit runs out on a machine of many cores.
pub(super) fn allow_many_files() {
    /// The most that macOS grants.
    const WANTED: u64 = 10240;
    if getrlimit(Resource::Nofile).current.is_some_and(|current| current < WANTED) {
        limit(Resource::Nofile, WANTED, None);
    }
}

/// Sets a limit as near to `wanted` as is allowed, and with a `margin`, the hard limit that far above it.
fn limit(resource: Resource, wanted: u64, margin: Option<u64>) {
    let hard = getrlimit(resource).maximum;
    let capped = |value: u64| Some(hard.map_or(value, |hard| value.min(hard)));
    let maximum = margin.map_or(hard, |margin| capped(wanted.saturating_add(margin)));
    let _ = setrlimit(resource, Rlimit { current: capped(wanted), maximum });
}
