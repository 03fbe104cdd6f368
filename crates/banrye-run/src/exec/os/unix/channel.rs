//! Waiting on descriptors, and passing them to another process.

use std::io::{self, IoSlice, IoSliceMut};
use std::mem::MaybeUninit;
use std::os::fd::{BorrowedFd, OwnedFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags, poll};
use rustix::io::{Errno, FdFlags, fcntl_setfd};
use rustix::net::{
    RecvAncillaryBuffer, RecvAncillaryMessage, RecvFlags, SendAncillaryBuffer, SendAncillaryMessage,
    SendFlags, recvmsg, sendmsg,
};

/// Room for one control message of eight descriptors.
const CONTROL_BYTES: usize = rustix::cmsg_space!(ScmRights(8));

/// Which of the descriptors can be read, or are closed, after waiting at most `timeout` for one.
pub(super) fn wait_readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut watched = files.map(|file| PollFd::from_borrowed_fd(file, PollFlags::IN));
    match poll(&mut watched, timeout.try_into().ok().as_ref()) {
        Ok(_) | Err(Errno::INTR) => Ok(watched.map(|entry| !entry.revents().is_empty())),
        Err(error) => Err(error.into()),
    }
}

/// Sends copies of some descriptors, at least one, on one byte.
pub(super) fn send_files(socket: &UnixStream, files: &[BorrowedFd<'_>]) -> io::Result<()> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = SendAncillaryBuffer::new(&mut space);
    let fits = control.push(SendAncillaryMessage::ScmRights(files));
    assert!(fits && !files.is_empty());
    sendmsg(socket, &[IoSlice::new(&[0])], &mut control, SendFlags::empty())?;
    Ok(())
}

/// Receives what [`send_files`] sent. A plain byte gives no descriptors.
pub(super) fn receive_files(socket: &UnixStream) -> io::Result<Vec<OwnedFd>> {
    let mut space = [MaybeUninit::uninit(); CONTROL_BYTES];
    let mut control = RecvAncillaryBuffer::new(&mut space);
    if recvmsg(socket, &mut [IoSliceMut::new(&mut [0])], &mut control, RecvFlags::empty())?.bytes == 0 {
        return Err(io::ErrorKind::UnexpectedEof.into());
    }
    let Some(RecvAncillaryMessage::ScmRights(files)) = control.drain().next() else { return Ok(Vec::new()) };
    // macOS has no flag that would set this on receipt.
    files.map(|file| Ok(fcntl_setfd(&file, FdFlags::CLOEXEC).map(|()| file)?)).collect()
}
