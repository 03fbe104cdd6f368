//! Linux and macOS. They share the warden, and only Linux has containment and warm hosts.

mod channel;
pub(super) mod crashes;
mod elf;
pub(super) mod files;
mod link;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod process;
mod signals;
mod warden;

pub(in crate::exec) use link::HostLink;
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;
use process::Pid;
pub(crate) use process::with_stack;
pub use signals::cancel_on_interrupt;
pub(in crate::exec) use signals::outlast_interrupts;
use system::Confinement;
pub use system::containment_gaps;
pub(in crate::exec) use system::{HAS_HOSTS, LOCALE, anonymous_file, cores_for, keep_thread_on, reader_of};
pub(in crate::exec) use warden::Warden;

/// Whether the hosts that rest on `fork` can run.
pub(crate) const HAS_FORKING_HOSTS: bool = HAS_HOSTS;

/// The user's variables that a program keeps: they say where things are, and change no output.
pub(in crate::exec) const KEPT_VARIABLES: &[&str] = &["PATH", "HOME", "LD_LIBRARY_PATH"];

/// The variables that name the folder for temporary files. Users are told of the first.
pub(in crate::exec) const TEMP_VARIABLES: &[&str] = &["TMPDIR"];

/// Turns the C convention, -1 and `errno`, into a result.
fn checked<T: PartialEq + From<i8>>(value: T) -> std::io::Result<T> {
    if value == T::from(-1) { Err(std::io::Error::last_os_error()) } else { Ok(value) }
}
