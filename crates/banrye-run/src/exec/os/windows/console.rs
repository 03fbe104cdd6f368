//! Ctrl-C.

use std::sync::atomic::{AtomicBool, Ordering};

use windows_sys::Win32::System::Console::{CTRL_C_EVENT, GetConsoleCP, SetConsoleCtrlHandler};

use crate::Cancel;

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// The handler that was added last is asked first, and an event that none takes ends the process.
fn handle(handler: extern "system" fn(u32) -> i32) {
    // SAFETY: the handler is a function, which lives as long as the process.
    unsafe { SetConsoleCtrlHandler(Some(handler), 1) };
}

/// Gives a token that the first Ctrl-C cancels. The second ends the process with code 130. Programs
/// being run see neither, and their Job Objects end them after the second.
pub fn cancel_on_interrupt() -> Cancel {
    extern "system" fn on_interrupt(event: u32) -> i32 {
        if event == CTRL_C_EVENT && INTERRUPTED.swap(true, Ordering::Relaxed) {
            std::process::exit(130);
        }
        i32::from(event == CTRL_C_EVENT)
    }
    handle(on_interrupt);
    Cancel::following(&INTERRUPTED)
}

/// Leaves Ctrl-C to the child that now has the terminal.
pub(in crate::exec) fn outlast_interrupts() {
    extern "system" fn on_interrupt(event: u32) -> i32 {
        i32::from(event == CTRL_C_EVENT)
    }
    handle(on_interrupt);
}

/// An editor may start banrye without one.
pub(super) fn has_console() -> bool {
    // SAFETY: the call takes nothing and changes nothing.
    unsafe { GetConsoleCP() != 0 }
}
