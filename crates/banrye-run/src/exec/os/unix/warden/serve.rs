//! The warden's own process: it starts each program that banrye asks for, watches it, and reports its end.

use std::fs::File;
use std::io::{self, Read};
use std::os::fd::{AsFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::{Duration, Instant};

use super::super::channel::{receive_files, wait_readable};
use super::super::process::Child;
use super::super::signals::become_warden;
use super::super::{Confinement, Pid, system};
use super::{WARDEN_VARIABLE, wire};
use crate::exec::Ending;
use crate::exec::scratch::Scratch;
use crate::exec::spawn::SpawnSpec;
use crate::exec::watch::Watch;

/// The time between two samples. A program can allocate some tens of megabytes at most in it.
const PROGRAM_SAMPLE_INTERVAL: Duration = Duration::from_millis(10);
const HOST_SAMPLE_INTERVAL: Duration = Duration::from_millis(50);

/// The loader calls this before `main`, in every executable that links this crate.
#[used]
#[cfg_attr(target_os = "linux", unsafe(link_section = ".init_array"))]
#[cfg_attr(target_os = "macos", unsafe(link_section = "__DATA,__mod_init_func"))]
static BEFORE_MAIN: extern "C" fn() = serve_if_asked;

/// Never returns if this process was started as a warden. Any executable that links this crate can be one.
extern "C" fn serve_if_asked() {
    if std::env::var_os(WARDEN_VARIABLE).is_some() {
        std::process::exit(i32::from(serve().is_err()));
    }
}

fn serve() -> io::Result<()> {
    let socket = UnixStream::from(io::stdin().as_fd().try_clone_to_owned()?);
    let alarm = become_warden()?;
    let scratch = match Scratch::create_in(&std::env::temp_dir()) {
        Ok(scratch) => scratch,
        Err(error) => return wire::send(&socket, &Err::<(), _>(error.to_string())),
    };
    let server = Server { socket, alarm, scratch };
    // The only way out is an error, usually that banrye has closed the socket.
    let _ = server.serve_requests();
    server.scratch.remove()
}

struct Server {
    socket: UnixStream,
    alarm: UnixStream,
    scratch: Scratch,
}

impl Server {
    fn serve_requests(&self) -> io::Result<()> {
        wire::send(&self.socket, &Ok::<_, ()>(self.scratch.path().as_os_str()))?;
        let mut confinement = None;
        loop {
            let files = receive_files(&self.socket)?;
            // A plain byte is a request to stop, and has already ended the watch.
            if !files.is_empty() {
                let spec = wire::receive(&self.socket)?;
                match confinement.get_or_insert_with(|| Confinement::establish(&spec)) {
                    Ok(confinement) => self.run(&spec, files, confinement)?,
                    Err(error) => self.refuse(error)?,
                }
            }
        }
    }

    fn refuse(&self, cause: &io::Error) -> io::Result<()> {
        wire::send(&self.socket, &Err::<Pid, _>(cause.to_string()))
    }

    fn run(&self, spec: &SpawnSpec, files: Vec<OwnedFd>, confinement: &Confinement) -> io::Result<()> {
        let outputs = files.iter().skip(1).take(2).map(|file| file.try_clone().map(File::from));
        let outputs = outputs.collect::<io::Result<Vec<File>>>()?;
        let child = match Child::spawn(spec, files, confinement) {
            Ok(child) => child,
            Err(error) => return self.refuse(&error),
        };
        let interval =
            if spec.bounds.time.is_some() { PROGRAM_SAMPLE_INTERVAL } else { HOST_SAMPLE_INTERVAL };
        let mut watch = Watch::new(spec.bounds, outputs);
        let breach = wire::send(&self.socket, &Ok::<_, ()>(child.pid()))
            .and_then(|()| self.watch(&child, &mut watch, interval));
        let exit = child.finish();
        wire::send(&self.socket, &watch.report(breach?.unwrap_or(exit.ending), exit.cpu, exit.peak_memory))
    }

    /// Returns when the child ends, breaks a bound (which is returned), or banrye asks to stop or exits.
    fn watch(&self, child: &Child, watch: &mut Watch, interval: Duration) -> io::Result<Option<Ending>> {
        let mut sampled = Instant::now();
        loop {
            let [stop_asked, child_signalled] =
                wait_readable([self.socket.as_fd(), self.alarm.as_fd()], interval)?;
            if child_signalled {
                let _ = (&self.alarm).read(&mut [0; 256]);
            }
            if stop_asked || child.has_ended() {
                return Ok(None);
            }
            if sampled.elapsed() < interval {
                continue;
            }
            let sample = system::sample(std::process::id() as Pid, child.pid());
            sampled = Instant::now();
            if let Some(breach) = watch.breach(&sample, &self.scratch) {
                return Ok(Some(breach));
            }
        }
    }
}
