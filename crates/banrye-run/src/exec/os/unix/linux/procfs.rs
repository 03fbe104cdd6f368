//! What `/proc` says about a tree of running processes.

use std::fs::{self, File};
use std::io::Read;
use std::time::Duration;

use rustix::param::{clock_ticks_per_second, page_size};

use crate::exec::meter::Usage;
use crate::exec::os::unix::Pid;

/// More than any bound on tasks, so that sampling a runaway tree still ends soon.
const MAX_TASKS_READ: usize = 1024;

/// The fields that we need of a `stat` file.
struct Stat {
    busy: bool,
    ticks: u64,
    threads: usize,
    pages: u64,
}

/// These files claim to be empty, so `fs::read` would take them a few bytes at a time. Each is read to its
/// end, since a list of children that was cut within a number would name some other process.
fn read(path: &str) -> Option<Vec<u8>> {
    let mut text = Vec::with_capacity(4096);
    File::open(path).ok()?.take(u64::MAX).read_to_end(&mut text).ok()?;
    Some(text)
}

fn stat(folder: &str) -> Option<Stat> {
    let text = read(&format!("{folder}/stat"))?;
    // The name comes in brackets and may hold any bytes. Fields are numbered as in proc(5).
    let rest = str::from_utf8(text.rsplit(|&byte| byte == b')').next()?).ok()?;
    let fields: Vec<&str> = rest.split_ascii_whitespace().collect();
    let number = |field: usize| fields.get(field - 3)?.parse::<u64>().ok();
    Some(Stat {
        busy: matches!(*fields.first()?, "R" | "D"),
        ticks: (14..=17).filter_map(number).sum(),
        threads: number(20)? as usize,
        pages: number(24)?,
    })
}

fn threads(pid: Pid) -> impl Iterator<Item = String> {
    let entries = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    entries.take(MAX_TASKS_READ).map(|entry| entry.path().to_string_lossy().into_owned())
}

fn numbers<T: std::str::FromStr>(path: String) -> Vec<T> {
    let text = read(&path).unwrap_or_default();
    String::from_utf8_lossy(&text).split_ascii_whitespace().filter_map(|word| word.parse().ok()).collect()
}

pub(in crate::exec::os::unix) fn children(pid: Pid) -> Vec<Pid> {
    threads(pid).flat_map(|thread| numbers(format!("{thread}/children"))).collect()
}

/// Looks at all the descendants of a warden.
pub(in crate::exec) fn sample(warden: Pid, program: Pid) -> Usage {
    let mut tree = children(warden);
    // Some kernels do not list children.
    if tree.is_empty() {
        tree.push(program);
    }
    let mut sample = Usage::default();
    let (mut next, mut busy) = (0, false);
    while let Some(&pid) = tree.get(next).filter(|_| sample.tasks < MAX_TASKS_READ) {
        next += 1;
        let Some(stat) = stat(&format!("/proc/{pid}")) else { continue };
        busy |= stat.busy;
        sample.cpu += Duration::from_millis(stat.ticks * 1000 / clock_ticks_per_second());
        sample.memory += stat.pages * page_size() as u64;
        sample.tasks += stat.threads;
        tree.extend(children(pid));
    }
    sample.asleep = if busy { None } else { time_awake(&tree) };
    sample
}

/// The time that the threads have spent on a core or waiting for one, if all are now asleep.
fn time_awake(tree: &[Pid]) -> Option<Duration> {
    let mut nanoseconds = 0;
    for thread in tree.iter().flat_map(|&pid| threads(pid)) {
        if stat(&thread)?.busy {
            return None;
        }
        nanoseconds += numbers::<u64>(format!("{thread}/schedstat")).iter().take(2).sum::<u64>();
    }
    Some(Duration::from_nanos(nanoseconds))
}
