//! The warden's own side.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::{Bounds, Order, Report, SUMMONS, wire};
use crate::exec::Ending;
use crate::exec::meter::{Meter, patience};
use crate::exec::os::{self, Child, Confinement, Pid};
use crate::exec::scratch::Scratch;

/// Threads and processes in all. A JVM on a large machine starts a few dozen.
const MOST_TASKS: usize = 256;

/// The time between two looks, in which a hoarder gains some tens of megabytes at most.
const LOOK_AT_A_PROGRAM: Duration = Duration::from_millis(10);
const LOOK_AT_A_HOST: Duration = Duration::from_millis(50);

/// Never returns if this process was started as a warden.
pub(in crate::exec) fn serve_if_asked() {
    if std::env::var_os(SUMMONS).is_some() {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let alarm = os::become_warden()?;
    let scratch = match Scratch::create() {
        Ok(scratch) => scratch,
        Err(error) => return wire::send(&socket, &Err::<(), _>(error.to_string())),
    };
    let post = Post { socket, alarm, scratch };
    // The only way out is an error, usually that banrye has closed the socket.
    let _ = post.obey();
    post.scratch.remove()
}

struct Post {
    socket: UnixStream,
    alarm: UnixStream,
    scratch: Scratch,
}

impl Post {
    fn obey(&self) -> io::Result<()> {
        wire::send(&self.socket, &Ok::<_, ()>(self.scratch.path().as_os_str()))?;
        let mut confinement = None;
        loop {
            let files = os::receive_files(&self.socket)?;
            // A plain byte is a request to stop, and has already ended the watch.
            if !files.is_empty() {
                let order = wire::receive(&self.socket)?;
                match confinement.get_or_insert_with(|| Confinement::establish(&order)) {
                    Ok(confinement) => self.run(&order, files, confinement)?,
                    Err(error) => self.refuse(error)?,
                }
            }
        }
    }

    fn refuse(&self, cause: &io::Error) -> io::Result<()> {
        wire::send(&self.socket, &Err::<Pid, _>(cause.to_string()))
    }

    fn run(&self, order: &Order, files: Vec<OwnedFd>, confinement: &Confinement) -> io::Result<()> {
        let outputs = files.iter().skip(1).take(2).map(|file| file.try_clone().map(File::from));
        let outputs = outputs.collect::<io::Result<Vec<File>>>()?;
        let child = match Child::spawn(order, files, confinement) {
            Ok(child) => child,
            Err(error) => return self.refuse(&error),
        };
        let mut seen = Seen::default();
        let breach = wire::send(&self.socket, &Ok::<_, ()>(child.pid()))
            .and_then(|()| self.watch(&child, order.bounds, &outputs, &mut seen));
        let remains = child.finish();
        let report = Report {
            ending: breach?.unwrap_or(remains.ending),
            time: remains.cpu.max(seen.cpu) + seen.meter.slept(),
            memory: remains.peak_memory.max(seen.memory),
        };
        wire::send(&self.socket, &report)
    }

    /// Returns when the child ends, breaks a bound (which is returned), or banrye speaks or goes.
    fn watch(
        &self,
        child: &Child,
        bounds: Bounds,
        outputs: &[File],
        seen: &mut Seen,
    ) -> io::Result<Option<Ending>> {
        let interval = if bounds.time.is_some() { LOOK_AT_A_PROGRAM } else { LOOK_AT_A_HOST };
        let started = Instant::now();
        let mut looked = started;
        loop {
            let [spoken, rung] = os::wait_readable([self.socket.as_fd(), self.alarm.as_fd()], interval)?;
            if rung {
                let _ = (&self.alarm).read(&mut [0; 256]);
            }
            if spoken || child.has_ended() {
                return Ok(None);
            }
            if looked.elapsed() < interval {
                continue;
            }
            let sample = os::sample(std::process::id() as Pid, child.pid());
            looked = Instant::now();
            seen.meter.record(&sample, looked);
            seen.cpu = seen.cpu.max(sample.cpu);
            seen.memory = seen.memory.max(sample.memory);
            let too_long = |file: &File| file.metadata().is_ok_and(|file| file.len() > bounds.file);
            if sample.memory > bounds.memory || sample.tasks > MOST_TASKS {
                return Ok(Some(Ending::MemoryLimit));
            }
            if outputs.iter().any(too_long) || self.scratch.is_overfull(bounds.file) {
                return Ok(Some(Ending::OutputLimit));
            }
            let late = |limit| seen.cpu + seen.meter.slept() > limit || looked - started > patience(limit);
            if bounds.time.is_some_and(late) {
                return Ok(Some(Ending::TimeLimit));
            }
        }
    }
}

/// The most that any look has found.
#[derive(Default)]
struct Seen {
    meter: Meter,
    cpu: Duration,
    memory: u64,
}
