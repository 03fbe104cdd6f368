//! Keeping a worker and its hosts on one core, where waking each other costs no interrupt.

use std::cell::Cell;
use std::sync::OnceLock;

thread_local! {
    static KEPT_FOR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The cores that banrye was given, beginning with the one it was on, so that two banryes tend to differ.
fn allowed() -> &'static [usize] {
    static ALLOWED: OnceLock<Vec<usize>> = OnceLock::new();
    ALLOWED.get_or_init(|| {
        // SAFETY: all zeroes is an empty set, the call is told its size, and every index is within it.
        let (mut cores, present) = unsafe {
            let mut set: libc::cpu_set_t = std::mem::zeroed();
            libc::sched_getaffinity(0, size_of_val(&set), &mut set);
            let cores: Vec<usize> =
                (0..libc::CPU_SETSIZE as usize).filter(|&core| libc::CPU_ISSET(core, &set)).collect();
            (cores, libc::sched_getcpu())
        };
        let first = cores.iter().position(|&core| core as libc::c_int == present).unwrap_or(0);
        cores.rotate_left(first);
        cores
    })
}

/// The one core of a worker, or all cores for no worker in particular.
pub(in crate::exec) fn cores_for(worker: Option<usize>) -> Vec<usize> {
    let all = allowed();
    match worker.and_then(|worker| worker.checked_rem(all.len())) {
        Some(index) => vec![all[index]],
        None => all.to_vec(),
    }
}

/// Moves the calling thread to [`cores_for`] the worker, unless it is already there.
pub(in crate::exec) fn keep_thread_on(worker: Option<usize>) {
    if KEPT_FOR.replace(worker) != worker {
        move_to(&cores_for(worker));
    }
}

/// Only speed depends on this, so a refusal is ignored.
pub(super) fn move_to(cores: &[usize]) {
    // SAFETY: all zeroes is an empty set, and the cores came out of such a set.
    unsafe {
        let mut set: libc::cpu_set_t = std::mem::zeroed();
        cores.iter().for_each(|&core| libc::CPU_SET(core, &mut set));
        libc::sched_setaffinity(0, size_of_val(&set), &set);
    }
}
