//! The operating system, behind safe functions.
//!
//! Linux and macOS offer the same items, so the code that runs programs is the same on both. macOS has
//! no containment and no warm hosts. Each `unsafe` block states why it is sound.

mod channel;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
mod process;
mod signals;

pub(super) use channel::{receive_files, send_files, set_append, wait_readable};
#[cfg(target_os = "linux")]
use linux as system;
#[cfg(target_os = "macos")]
use macos as system;
pub(super) use process::{Child, Pid, allow_many_files};
pub use signals::cancel_on_interrupt;
pub(super) use signals::{become_warden, outlast_interrupts};
pub use system::containment_gaps;
pub(super) use system::{
    Confinement, HAS_HOSTS, LOCALE, anonymous_file, cores_for, keep_thread_on, own_executable, reader_of,
    sample,
};

/// Turns the C convention, -1 and `errno`, into a result.
fn checked<T: PartialEq + From<i8>>(value: T) -> std::io::Result<T> {
    if value == T::from(-1) { Err(std::io::Error::last_os_error()) } else { Ok(value) }
}

/// Has the loader call an `extern "C" fn()` before `main`, in every executable that links this crate.
macro_rules! before_main {
    ($function:ident) => {
        #[used]
        #[allow(unsafe_code)]
        #[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
        #[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
        static BEFORE_MAIN: extern "C" fn() = $function;
    };
}
pub(super) use before_main;
