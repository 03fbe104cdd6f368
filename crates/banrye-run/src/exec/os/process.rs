//! Starting a program under resource limits, and ending it with all that it started.

use std::io;
use std::os::fd::{AsRawFd, OwnedFd, RawFd};
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::process::{Command, ExitStatus};
use std::time::Duration;

use super::signals::IGNORED_BY_WARDEN;
use super::{checked, system};
use crate::exec::Ending;
use crate::exec::warden::Order;

pub(in crate::exec) type Pid = libc::pid_t;

/// Where a host finds the descriptors after the standard three: far from those a program opens.
const FIRST_EXTRA_FILE: RawFd = 200;

/// The leader of a process group, started by a warden.
pub(in crate::exec) struct Child(Pid);

/// What the kernel knows of a process that has ended.
pub(in crate::exec) struct Remains {
    pub ending: Ending,
    pub cpu: Duration,
    pub peak_memory: u64,
}

impl Child {
    /// Starts the program. Only a warden may call this, because the child allocates before `exec`.
    pub(in crate::exec) fn spawn(order: &Order, files: Vec<OwnedFd>) -> io::Result<Self> {
        let (program, args) = order.argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let mut files = files.into_iter();
        let mut standard = || files.next().ok_or(io::ErrorKind::InvalidInput);
        let mut command = Command::new(program);
        command.args(args).env_clear().envs(order.env.iter().cloned()).current_dir(&order.cwd);
        command.stdin(standard()?).stdout(standard()?).stderr(standard()?).process_group(0);

        let extra: Vec<OwnedFd> = files.collect();
        let bounds = order.bounds;
        let mut confinement = system::Confinement::prepare(order)?;
        let in_child = move || {
            for (file, place) in extra.iter().zip(FIRST_EXTRA_FILE..) {
                // SAFETY: nothing else in this process uses descriptors so high.
                checked(unsafe { libc::dup2(file.as_raw_fd(), place) })?;
            }
            for signal in IGNORED_BY_WARDEN {
                // SAFETY: the default action runs no code.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            limit(libc::RLIMIT_CORE as _, 0);
            limit(libc::RLIMIT_STACK as _, bounds.stack);
            // One byte more shows that the program wanted more, even if it ignores the signal.
            limit(libc::RLIMIT_FSIZE as _, bounds.file.saturating_add(1));
            if let Some(time) = bounds.time {
                limit(libc::RLIMIT_CPU as _, time.as_secs().saturating_add(2).min(u32::MAX.into()));
            }
            confinement.enter()
        };
        // SAFETY: a warden has one thread, so its forked child may do anything.
        unsafe { command.pre_exec(in_child) };
        Ok(Self(command.spawn()?.id() as Pid))
    }

    pub(in crate::exec) fn pid(&self) -> Pid {
        self.0
    }

    /// Whether the leader has ended. It stays unreaped, so that its group's number is not reused.
    pub(in crate::exec) fn has_ended(&self) -> bool {
        // SAFETY: all zeroes is a valid `siginfo_t`, and `waitid` writes only to it.
        unsafe {
            let mut info: libc::siginfo_t = std::mem::zeroed();
            let flags = libc::WEXITED | libc::WNOHANG | libc::WNOWAIT;
            libc::waitid(libc::P_PID, self.0 as _, &mut info, flags) == -1 || info.si_signo != 0
        }
    }

    /// Kills and reaps the program and all its descendants.
    pub(in crate::exec) fn finish(self) -> Remains {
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
        Remains {
            ending: status
                .code()
                .map_or_else(|| Ending::Signalled(status.signal().unwrap_or(0)), Ending::Exited),
            cpu: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * system::PEAK_MEMORY_UNIT,
        }
    }
}

/// Descendants that left the process group become the warden's children as their parents die.
fn reap_orphans() {
    // SAFETY: no status is asked for, and only this process's own unreaped children are killed.
    unsafe {
        loop {
            match libc::waitpid(-1, std::ptr::null_mut(), libc::WNOHANG) {
                -1 => return,
                0 => {
                    let orphans = system::children(libc::getpid());
                    if orphans.is_empty() {
                        return;
                    }
                    for orphan in orphans {
                        libc::kill(orphan, libc::SIGKILL);
                    }
                    libc::waitpid(-1, std::ptr::null_mut(), 0);
                }
                _ => {}
            }
        }
    }
}

/// Sets a limit as near to `wanted` as the hard limit allows.
fn limit(resource: libc::c_int, wanted: u64) {
    let mut limit = libc::rlimit { rlim_cur: 0, rlim_max: 0 };
    // SAFETY: both calls touch only `limit`.
    unsafe {
        libc::getrlimit(resource as _, &mut limit);
        limit.rlim_cur = wanted.min(limit.rlim_max);
        // Programs may raise their own stack, as some do out of habit.
        if resource != libc::RLIMIT_STACK as libc::c_int {
            limit.rlim_max = limit
                .rlim_cur
                .saturating_add(u64::from(resource == libc::RLIMIT_CPU as libc::c_int))
                .min(limit.rlim_max);
        }
        libc::setrlimit(resource as _, &limit);
    }
}
