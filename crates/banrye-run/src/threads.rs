//! What every user of threads here needs. A thread's panic is a bug, and is passed on to whoever waits for it.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::{panic, thread};

/// The result of a thread that has been joined.
pub fn joined<T>(result: thread::Result<T>) -> T {
    result.unwrap_or_else(|panic| panic::resume_unwind(panic))
}

/// The panic that poisoned a lock is passed on when its thread is joined, so it needs no handling here.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
