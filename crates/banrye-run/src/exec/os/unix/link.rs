//! The two pipes to a warm host, which finds them as descriptors 200 and 201.

use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::os::fd::AsFd;
use std::time::Duration;

use super::channel::wait_readable;

pub(in crate::exec) struct HostLink {
    requests: PipeWriter,
    replies: PipeReader,
    /// The host's end. Holding it too means that a request to a dead host raises no SIGPIPE.
    pub(super) request_reader: PipeReader,
}

impl HostLink {
    /// Also gives the host's end of the replies, which must be closed here once the host has it.
    pub(super) fn new() -> io::Result<(Self, PipeWriter)> {
        let ((request_reader, requests), (replies, reply_writer)) = (io::pipe()?, io::pipe()?);
        Ok((Self { requests, replies, request_reader }, reply_writer))
    }

    pub(in crate::exec) fn send(&mut self, request: &[u8]) -> io::Result<()> {
        self.requests.write_all(request)
    }

    /// The length of the next reply, or `None` if it does not come in time. A dead host gives an empty one.
    pub(in crate::exec) fn receive(
        &mut self,
        reply: &mut [u8],
        timeout: Duration,
    ) -> io::Result<Option<usize>> {
        let [has_come] = wait_readable([self.replies.as_fd()], timeout)?;
        has_come.then(|| self.replies.read(reply)).transpose()
    }
}
