//! Waiting on descriptors, and passing them to another process.

use std::io;
use std::os::fd::{AsRawFd, BorrowedFd, FromRawFd, OwnedFd, RawFd};
use std::os::unix::net::UnixStream;
use std::time::Duration;

use super::checked;

const MOST_FILES: usize = 8;

/// Room for one control message of [`MOST_FILES`] descriptors, aligned for its header.
type Control = [u64; 8];

/// Which of the descriptors can be read, or are closed, after waiting at most `timeout` for one.
pub(in crate::exec) fn wait_readable<const N: usize>(
    files: [BorrowedFd<'_>; N],
    timeout: Duration,
) -> io::Result<[bool; N]> {
    let mut watched =
        files.map(|file| libc::pollfd { fd: file.as_raw_fd(), events: libc::POLLIN, revents: 0 });
    // SAFETY: the array holds N entries.
    match checked(unsafe { libc::poll(watched.as_mut_ptr(), N as _, timeout.as_millis() as _) }) {
        Err(error) if error.kind() != io::ErrorKind::Interrupted => Err(error),
        _ => Ok(watched.map(|entry| entry.revents != 0)),
    }
}

/// Makes every write go to the end of the file, so that emptying it is all that a new run needs.
pub(in crate::exec) fn set_append(file: BorrowedFd<'_>) -> io::Result<()> {
    // SAFETY: this changes only a flag of an open file.
    checked(unsafe { libc::fcntl(file.as_raw_fd(), libc::F_SETFL, libc::O_APPEND) }).map(drop)
}

fn message(data: &mut libc::iovec, control: &mut Control) -> libc::msghdr {
    // SAFETY: all zeroes is a valid empty header.
    let mut header: libc::msghdr = unsafe { std::mem::zeroed() };
    header.msg_iov = data;
    header.msg_iovlen = 1;
    header.msg_control = control.as_mut_ptr().cast();
    header.msg_controllen = size_of::<Control>() as _;
    header
}

/// Sends copies of some descriptors, at least one, on one byte.
pub(in crate::exec) fn send_files(socket: &UnixStream, files: &[BorrowedFd<'_>]) -> io::Result<()> {
    assert!((1..=MOST_FILES).contains(&files.len()));
    let (mut byte, mut control) = (0u8, Control::default());
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    let mut header = message(&mut data, &mut control);
    let bytes = size_of_val(files);
    // SAFETY: `control` has room for the header and the descriptors, and a `BorrowedFd` is a raw one.
    unsafe {
        header.msg_controllen = libc::CMSG_SPACE(bytes as _) as _;
        let first = libc::CMSG_FIRSTHDR(&header);
        (*first).cmsg_level = libc::SOL_SOCKET;
        (*first).cmsg_type = libc::SCM_RIGHTS;
        (*first).cmsg_len = libc::CMSG_LEN(bytes as _) as _;
        libc::CMSG_DATA(first).copy_from_nonoverlapping(files.as_ptr().cast(), bytes);
        checked(libc::sendmsg(socket.as_raw_fd(), &header, 0)).map(drop)
    }
}

/// Receives what [`send_files`] sent. A plain byte gives no descriptors.
pub(in crate::exec) fn receive_files(socket: &UnixStream) -> io::Result<Vec<OwnedFd>> {
    let (mut byte, mut control) = (0u8, Control::default());
    let mut data = libc::iovec { iov_base: (&raw mut byte).cast(), iov_len: 1 };
    let mut header = message(&mut data, &mut control);
    // SAFETY: the kernel fills the buffers that the header names, and the descriptors in them are new.
    unsafe {
        if checked(libc::recvmsg(socket.as_raw_fd(), &mut header, 0))? == 0 {
            return Err(io::ErrorKind::UnexpectedEof.into());
        }
        let first = libc::CMSG_FIRSTHDR(&header);
        if first.is_null() {
            return Ok(Vec::new());
        }
        let count = ((*first).cmsg_len as usize - libc::CMSG_LEN(0) as usize) / size_of::<RawFd>();
        let raw = std::slice::from_raw_parts(libc::CMSG_DATA(first).cast::<RawFd>(), count);
        raw.iter()
            .map(|&file| {
                checked(libc::fcntl(file, libc::F_SETFD, libc::FD_CLOEXEC))
                    .map(|_| OwnedFd::from_raw_fd(file))
            })
            .collect()
    }
}
