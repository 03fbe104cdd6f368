//! The plain fallback: fresh runs under limits, with no containment.

use std::fs::File;
use std::io;
use std::path::PathBuf;
use std::time::Duration;

use banrye_text::{Phrase, phrase};

use super::Pid;
use crate::exec::meter::Usage;
use crate::exec::spawn::SpawnSpec;

pub(in crate::exec) const LOCALE: &str = "en_US.UTF-8";
pub(in crate::exec) const HAS_HOSTS: bool = false;
pub(super) const PEAK_MEMORY_UNIT: u64 = 1;

/// What this system cannot stop a program from doing.
pub fn containment_gaps() -> Option<Phrase> {
    Some(phrase!(
        "on macOS programs are not contained: they can write to your files and use the network",
        "macOS에서는 프로그램이 격리되지 않아 파일을 고치거나 네트워크를 쓸 수 있습니다"
    ))
}

pub(in crate::exec) struct Confinement;

impl Confinement {
    pub(in crate::exec) fn establish(_: &SpawnSpec) -> io::Result<Self> {
        Ok(Self)
    }

    /// # Safety
    ///
    /// The process must have one thread.
    pub(super) unsafe fn fork(&self) -> io::Result<Pid> {
        // SAFETY: the caller has one thread.
        super::checked(unsafe { libc::fork() })
    }

    pub(super) fn enter(&self, _: &SpawnSpec) -> io::Result<()> {
        Ok(())
    }
}

pub(in crate::exec) fn own_executable() -> io::Result<PathBuf> {
    std::env::current_exe()
}

pub(in crate::exec) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

pub(in crate::exec) fn cores_for(_worker: Option<usize>) -> Vec<usize> {
    Vec::new()
}

pub(in crate::exec) fn keep_thread_on(_worker: Option<usize>) {}

pub(in crate::exec) fn reader_of(file: &File) -> io::Result<File> {
    file.try_clone()
}

pub(super) fn adopt_orphans() {}

pub(super) fn children(_: Pid) -> Vec<Pid> {
    Vec::new()
}

/// Looks at one process. CPU time is left to `RLIMIT_CPU` and to the count at its end.
pub(in crate::exec) fn sample(_warden: Pid, pid: Pid) -> Usage {
    let size = size_of::<libc::proc_taskinfo>() as libc::c_int;
    // SAFETY: all zeroes is a valid `proc_taskinfo`, and the call is told its size.
    let task = unsafe {
        let mut task: libc::proc_taskinfo = std::mem::zeroed();
        libc::proc_pidinfo(pid, libc::PROC_PIDTASKINFO, 0, (&raw mut task).cast(), size);
        task
    };
    Usage {
        cpu: Duration::ZERO,
        memory: task.pti_resident_size,
        tasks: task.pti_threadnum as usize,
        asleep: (task.pti_numrunning == 0).then_some(Duration::ZERO),
        machine_idle: None,
    }
}
