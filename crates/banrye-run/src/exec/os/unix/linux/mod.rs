//! Linux, where programs are contained and can start warm.
//!
//! A warden puts itself under a seccomp filter once, and each child adds the Landlock rules before `exec`.
//! While a program runs, its usage is read from `/proc`. What an older kernel lacks is left out, and
//! [`containment_gaps`] says so.

mod confine;
mod cores;
mod filter;
mod procfs;

use std::fs::File;
use std::io;
use std::os::fd::AsRawFd;
use std::path::PathBuf;

use rustix::fs::{MemfdFlags, memfd_create};
use rustix::process::{getpid, set_child_subreaper};

pub(in crate::exec) use confine::Confinement;
pub use confine::containment_gaps;
pub(in crate::exec) use cores::{cores_for, keep_thread_on};
pub(super) use procfs::children;
pub(in crate::exec) use procfs::sample;

pub(in crate::exec) const LOCALE: &str = "C.UTF-8";
pub(in crate::exec) const HAS_HOSTS: bool = true;
pub(super) const PEAK_MEMORY_UNIT: u64 = 1024;

/// This program's file, even if it has since been replaced or deleted.
pub(in crate::exec) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// An empty file that lives in memory and has no name.
pub(in crate::exec) fn anonymous_file() -> io::Result<File> {
    Ok(memfd_create("banrye", MemfdFlags::CLOEXEC)?.into())
}

/// The same file, open only for reading.
pub(in crate::exec) fn reader_of(file: &File) -> io::Result<File> {
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

/// Makes this process the parent of its orphaned descendants, and cuts it off from the user's terminal.
pub(super) fn adopt_orphans() {
    let _ = set_child_subreaper(Some(getpid()));
    let _ = rustix::thread::set_name(c"warden");
    // SAFETY: these calls change only attributes of this process and of its descriptors.
    unsafe {
        // Whatever the user's shell left open must not reach a program.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        if let Ok(terminal) = File::open("/dev/tty") {
            libc::ioctl(terminal.as_raw_fd(), libc::TIOCNOTTY);
        }
    }
    // If memory runs out between two samples, the kernel should pick the program, which inherits this.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}
