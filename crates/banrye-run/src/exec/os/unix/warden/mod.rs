//! The warden: a helper process that owns a scratch folder and runs one program at a time.
//!
//! It is this same executable, diverted before `main`. Being small, it forks quickly and hands no
//! memory peak down to the program. Being separate, it outlives banrye: however banrye ends, the
//! socket closes, and the warden kills the program and removes the folder.

mod serve;
mod wire;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::net::Shutdown;
use std::os::fd::{AsFd, BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use super::channel::{send_files, wait_readable};
use super::{HostLink, Pid, crashes, process, system};
use crate::Cancel;
use crate::exec::RunError;
use crate::exec::meter::Usage;
use crate::exec::scratch::Scratch;
use crate::exec::spawn::SpawnSpec;
use crate::exec::watch::{Report, TICK};

/// The variable that turns this executable into a warden.
const WARDEN_VARIABLE: &str = "BANRYE_WARDEN";

/// banrye's end of a warden.
pub(in crate::exec) struct Warden {
    process: Child,
    socket: UnixStream,
    pub scratch: Scratch,
    program: Pid,
}

impl Warden {
    pub(in crate::exec) fn spawn() -> Result<Self, RunError> {
        process::allow_many_files();
        let (socket, theirs) = UnixStream::pair()?;
        let mut process = Command::new(system::own_executable()?)
            .arg0("warden")
            .env(WARDEN_VARIABLE, "1")
            .stdin(OwnedFd::from(theirs))
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            // Keeps Ctrl-C, and a signal to banrye's whole group, away from it.
            .process_group(0)
            .spawn()?;
        let made =
            wire::receive::<Result<OsString, String>>(&socket).unwrap_or_else(|error| Err(error.to_string()));
        match made.and_then(|folder| Scratch::open(PathBuf::from(folder)).map_err(|error| error.to_string()))
        {
            Ok(scratch) => Ok(Self { process, socket, scratch, program: 0 }),
            Err(cause) => {
                drop(socket);
                let _ = process.wait();
                Err(Scratch::not_made(&cause))
            }
        }
    }

    /// Starts a program with these as its standard input, output and error.
    pub(in crate::exec) fn start(&mut self, spec: &SpawnSpec, streams: [&File; 3]) -> Result<(), RunError> {
        self.start_with(spec, &streams.map(AsFd::as_fd))
    }

    /// Starts a warm host, which finds the library that it may need as descriptor 202.
    pub(in crate::exec) fn start_host(
        &mut self,
        spec: SpawnSpec,
        streams: [&File; 3],
        library: Option<&[u8]>,
    ) -> Result<HostLink, RunError> {
        let (link, reply_writer) = HostLink::new()?;
        let store =
            |bytes| system::anonymous_file().and_then(|mut file| file.write_all(bytes).map(|()| file));
        let library = library.map(store).transpose()?;
        let mut files = streams.map(AsFd::as_fd).to_vec();
        files.extend([link.request_reader.as_fd(), reply_writer.as_fd()]);
        files.extend(library.as_ref().map(AsFd::as_fd));
        self.start_with(&spec, &files)?;
        Ok(link)
    }

    fn start_with(&mut self, spec: &SpawnSpec, files: &[BorrowedFd<'_>]) -> Result<(), RunError> {
        let answer = send_files(&self.socket, files)
            .and_then(|()| wire::send(&self.socket, spec))
            .and_then(|()| wire::receive::<Result<Pid, String>>(&self.socket));
        self.program = answer.map_err(connection_error)?.map_err(|cause| spec.not_started(&cause))?;
        Ok(())
    }

    /// Waits for the program to end, by itself or at a limit.
    pub(in crate::exec) fn wait(&mut self, cancel: &Cancel) -> Result<Report, RunError> {
        while wait_readable([self.socket.as_fd()], TICK)? == [false] {
            if cancel.is_cancelled() {
                self.stop()?;
                return Err(RunError::Cancelled);
            }
        }
        wire::receive(&self.socket).map_err(connection_error)
    }

    /// Ends the program now, unless it has just ended.
    pub(in crate::exec) fn stop(&mut self) -> Result<Report, RunError> {
        (&self.socket).write_all(&[0]).and_then(|()| wire::receive(&self.socket)).map_err(connection_error)
    }

    /// Looks at the running program.
    pub(in crate::exec) fn sample(&mut self) -> Usage {
        system::sample(self.process.id() as Pid, self.program)
    }
}

/// A warden ignores the usual signals, so one that has hung up was killed.
fn connection_error(error: io::Error) -> RunError {
    match error.kind() {
        ErrorKind::UnexpectedEof | ErrorKind::BrokenPipe | ErrorKind::ConnectionReset => {
            RunError::Failed(crashes::killed())
        }
        _ => error.into(),
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        let _ = self.socket.shutdown(Shutdown::Both);
        if !self.process.wait().is_ok_and(|status| status.success()) {
            let _ = self.scratch.remove();
        }
    }
}
