//! The two pipes to a warm host. Java and node cannot use an inherited handle, so the pipes have names, which
//! the host finds in `BANRYE_REQUESTS` and `BANRYE_REPLIES`.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read, Write};
use std::os::windows::io::{AsRawHandle, FromRawHandle, OwnedHandle};
use std::path::Path;
use std::ptr::{null, null_mut};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use windows_sys::Win32::Foundation::INVALID_HANDLE_VALUE;
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND,
};
use windows_sys::Win32::System::Pipes::{ConnectNamedPipe, CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};

use super::checked;
use super::warden::has_ended;

/// Larger than any message, so that a write never waits for its reader.
const BUFFER: u32 = 8192;

pub(in crate::exec) struct HostLink {
    names: [String; 2],
    requests: File,
    /// A read cannot be given a timeout, so a thread does the reading.
    replies: Receiver<Vec<u8>>,
    /// A host that dies before it opens the pipes never closes them, so its process is watched too.
    pub(super) host: Option<OwnedHandle>,
}

impl HostLink {
    /// The pipes are named after the host's scratch folder, whose name is random.
    pub(super) fn new(scratch: &Path) -> io::Result<Self> {
        let stem = scratch.file_name().unwrap_or_default().display();
        let names = ["requests", "replies"].map(|role| format!(r"\\.\pipe\{stem}-{role}"));
        let requests = create_pipe(&names[0], PIPE_ACCESS_OUTBOUND)?;
        let mut reader = create_pipe(&names[1], PIPE_ACCESS_INBOUND)?;
        let (sender, replies) = mpsc::channel();
        thread::Builder::new().spawn(move || {
            // SAFETY: the pipe is open. If the host has come already, the call fails and reading works.
            unsafe { ConnectNamedPipe(reader.as_raw_handle(), null_mut()) };
            let mut message = [0; BUFFER as usize];
            while let Ok(length @ 1..) = reader.read(&mut message) {
                let _ = sender.send(message[..length].to_vec());
            }
        })?;
        Ok(Self { names, requests, replies, host: None })
    }

    pub(super) fn variables(&self) -> impl Iterator<Item = (OsString, OsString)> {
        ["BANRYE_REQUESTS", "BANRYE_REPLIES"]
            .into_iter()
            .map(OsString::from)
            .zip(self.names.clone().map(OsString::from))
    }

    /// A request to a dead host is lost, and the wait for its reply says so.
    pub(in crate::exec) fn send(&mut self, request: &[u8]) -> io::Result<()> {
        match self.requests.write_all(request) {
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
            sent => sent,
        }
    }

    /// The length of the next reply, or `None` if it does not come in time. A dead host gives an empty one.
    pub(in crate::exec) fn receive(
        &mut self,
        reply: &mut [u8],
        timeout: Duration,
    ) -> io::Result<Option<usize>> {
        let was_dead = self.host.as_ref().is_some_and(|host| has_ended(host, Duration::ZERO));
        match self.replies.recv_timeout(timeout) {
            Ok(message) => message.as_slice().read(reply).map(Some),
            Err(RecvTimeoutError::Timeout) if !was_dead => Ok(None),
            Err(_) => Ok(Some(0)),
        }
    }
}

impl Drop for HostLink {
    /// Frees the thread, if it is still waiting for a host that never came.
    fn drop(&mut self) {
        let _ = File::options().write(true).open(&self.names[1]);
    }
}

fn create_pipe(name: &str, direction: u32) -> io::Result<File> {
    let name: Vec<u16> = name.encode_utf16().chain([0]).collect();
    let (access, mode) = (direction | FILE_FLAG_FIRST_PIPE_INSTANCE, PIPE_REJECT_REMOTE_CLIENTS);
    // SAFETY: the name ends in a zero, and a valid handle is ours alone.
    unsafe {
        let pipe = CreateNamedPipeW(name.as_ptr(), access, mode, 1, BUFFER, BUFFER, 0, null());
        checked(i32::from(pipe != INVALID_HANDLE_VALUE))?;
        Ok(File::from_raw_handle(pipe))
    }
}
