//! Linux: `confine` and `filter` contain a program, `procfs` watches it, and `cores` places it.

mod confine;
mod cores;
mod filter;
mod procfs;

use std::fs::File;
use std::io;
use std::os::fd::{AsRawFd, FromRawFd};
use std::path::PathBuf;

pub(in crate::exec) use confine::Confinement;
pub use confine::containment_gaps;
pub(in crate::exec) use cores::{cores_for, keep_thread_on};
pub(super) use procfs::children;
pub(in crate::exec) use procfs::sample;

use super::checked;

pub(in crate::exec) const LOCALE: &str = "C.UTF-8";
pub(in crate::exec) const HAS_HOSTS: bool = true;
pub(super) const PEAK_MEMORY_UNIT: u64 = 1024;

/// This program's file, even if it has since been replaced or deleted.
pub(in crate::exec) fn own_executable() -> io::Result<PathBuf> {
    Ok("/proc/self/exe".into())
}

/// An empty file that lives in memory and has no name.
pub(in crate::exec) fn anonymous_file() -> io::Result<File> {
    // SAFETY: the name is a C string, and the descriptor is new.
    unsafe {
        checked(libc::memfd_create(c"banrye".as_ptr(), libc::MFD_CLOEXEC)).map(|raw| File::from_raw_fd(raw))
    }
}

/// The same file, open only for reading.
pub(in crate::exec) fn reader_of(file: &File) -> io::Result<File> {
    File::open(format!("/proc/self/fd/{}", file.as_raw_fd()))
}

/// Makes this process the parent of its orphaned descendants, and cuts it off from the user's terminal.
pub(super) fn adopt_orphans() {
    // SAFETY: these calls change only attributes of this process, and the name is a C string.
    unsafe {
        libc::prctl(libc::PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0);
        libc::prctl(libc::PR_SET_NAME, c"warden".as_ptr(), 0, 0, 0);
        // Whatever the user's shell left open must not reach a program.
        libc::syscall(libc::SYS_close_range, 3, u32::MAX, libc::CLOSE_RANGE_CLOEXEC);
        if let Ok(terminal) = File::open("/dev/tty") {
            libc::ioctl(terminal.as_raw_fd(), libc::TIOCNOTTY);
        }
    }
    // If memory runs out between two looks, the kernel should pick the program, which inherits this.
    let _ = std::fs::write("/proc/self/oom_score_adj", "1000");
}
