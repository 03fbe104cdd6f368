//! Windows, where programs are bounded and cleaned up, but not contained.
//!
//! There is no `fork`, so C, C++ and Rust programs start anew for each run, and the hosts of the other languages
//! undo a run by themselves.

mod console;
pub(super) mod crashes;
pub(super) mod files;
mod job;
mod link;
mod stack;
mod warden;

use std::io;

use banrye_text::{Phrase, phrase};

pub use self::console::cancel_on_interrupt;
pub(in crate::exec) use self::console::outlast_interrupts;
pub(in crate::exec) use self::files::{anonymous_file, reader_of};
pub(in crate::exec) use self::link::HostLink;
pub(crate) use self::stack::with_stack;
pub(in crate::exec) use self::warden::Warden;

/// Windows itself ignores this, but MinGW's compilers choose their language by it.
pub(in crate::exec) const LOCALE: &str = "C";
pub(in crate::exec) const HAS_HOSTS: bool = true;
pub(crate) const HAS_FORKING_HOSTS: bool = false;

/// The user's variables that a program keeps: they say where things are, and change no output.
pub(in crate::exec) const KEPT_VARIABLES: &[&str] = &[
    "PATH",
    "PATHEXT",
    "COMSPEC",
    "SystemRoot",
    "SystemDrive",
    "windir",
    "USERPROFILE",
    "APPDATA",
    "LOCALAPPDATA",
];

/// The variables that name the folder for temporary files. Users are told of the first.
pub(in crate::exec) const TEMP_VARIABLES: &[&str] = &["TMP", "TEMP", "TMPDIR"];

/// What this system cannot stop a program from doing.
pub fn containment_gaps() -> Option<Phrase> {
    Some(phrase!(
        "on Windows programs are not contained: they can write to your files and use the network",
        "Windows에서는 프로그램이 격리되지 않아 파일을 고치거나 네트워크를 쓸 수 있습니다"
    ))
}

/// Workers are left to the scheduler, so none has cores of its own.
pub(in crate::exec) fn cores_for(_worker: Option<usize>) -> Vec<usize> {
    Vec::new()
}

pub(in crate::exec) fn keep_thread_on(_worker: Option<usize>) {}

/// Turns the Windows convention, zero and `GetLastError`, into a result.
fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
