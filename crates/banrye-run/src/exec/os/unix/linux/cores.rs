//! Keeping a worker and its hosts on one core, where waking each other costs no interrupt.

use std::cell::Cell;
use std::sync::OnceLock;

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

thread_local! {
    static KEPT_FOR: Cell<Option<usize>> = const { Cell::new(None) };
}

/// The cores that banrye was given, beginning with the one it was on, so that two banryes tend to differ.
fn allowed() -> &'static [usize] {
    static ALLOWED: OnceLock<Vec<usize>> = OnceLock::new();
    ALLOWED.get_or_init(|| {
        let (set, present) = (sched_getaffinity(None).unwrap_or_default(), sched_getcpu());
        let mut cores: Vec<usize> = (0..CpuSet::MAX_CPU).filter(|&core| set.is_set(core)).collect();
        let first = cores.iter().position(|&core| core == present).unwrap_or(0);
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
    let mut set = CpuSet::new();
    cores.iter().for_each(|&core| set.set(core));
    let _ = sched_setaffinity(None, &set);
}
