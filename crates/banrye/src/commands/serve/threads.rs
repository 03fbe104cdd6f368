//! The threads on which the server's blocking work is done.

use std::thread;

/// As much as the main thread has, since the same parsers run here.
const STACK_BYTES: usize = 8 << 20;

/// The thread is new, since a runner may pin its caller to one core. If none can be had, `work` is dropped.
pub(super) fn spawn(work: impl FnOnce() + Send + 'static) {
    _ = thread::Builder::new().stack_size(STACK_BYTES).spawn(work);
}
