//! Signal handlers: Ctrl-C in banrye, and the death of a child in a warden.

use std::io;
use std::os::fd::IntoRawFd;
use std::os::unix::net::UnixStream;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

use libc::c_int;

use crate::Cancel;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);
static CHILD_ALARM: AtomicI32 = AtomicI32::new(-1);

/// A warden ends when banrye does, and not before, or it could not clean up.
pub(super) const IGNORED_BY_WARDEN: [c_int; 6] =
    [libc::SIGINT, libc::SIGTERM, libc::SIGHUP, libc::SIGQUIT, libc::SIGPIPE, libc::SIGTSTP];

fn handle(signal: c_int, handler: extern "C" fn(c_int)) {
    // SAFETY: the handlers in this file make only async-signal-safe calls.
    unsafe { libc::signal(signal, handler as libc::sighandler_t) };
}

/// Gives a token that the first Ctrl-C cancels. The second ends the process with code 130. Programs
/// being run see neither, and their wardens clean up after the second.
pub fn cancel_on_interrupt() -> Cancel {
    extern "C" fn on_interrupt(_: c_int) {
        if INTERRUPTED.swap(true, Ordering::Relaxed) {
            // SAFETY: `_exit` is async-signal-safe.
            unsafe { libc::_exit(130) }
        }
    }
    handle(libc::SIGINT, on_interrupt);
    Cancel::following(&INTERRUPTED)
}

/// Leaves Ctrl-C to the child that now has the terminal. A handler, unlike ignoring, is not inherited.
pub(in crate::exec) fn outlast_interrupts() {
    extern "C" fn on_interrupt(_: c_int) {}
    handle(libc::SIGINT, on_interrupt);
}

/// Sets this process up as a warden. The socket gets a byte whenever a child ends.
pub(super) fn become_warden() -> io::Result<UnixStream> {
    extern "C" fn on_child(_: c_int) {
        // SAFETY: `write` is async-signal-safe, and the descriptor is never closed.
        unsafe { libc::write(CHILD_ALARM.load(Ordering::Relaxed), [0u8].as_ptr().cast(), 1) };
    }
    let (alarm, bell) = UnixStream::pair()?;
    alarm.set_nonblocking(true)?;
    bell.set_nonblocking(true)?;
    CHILD_ALARM.store(bell.into_raw_fd(), Ordering::Relaxed);
    handle(libc::SIGCHLD, on_child);
    for signal in IGNORED_BY_WARDEN {
        // SAFETY: ignoring a signal runs no code.
        unsafe { libc::signal(signal, libc::SIG_IGN) };
    }
    super::system::adopt_orphans();
    Ok(alarm)
}
