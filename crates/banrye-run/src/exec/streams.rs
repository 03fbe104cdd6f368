//! Standard input, output and error, as files in memory: pipes would deadlock or need threads.

use std::fs::{File, FileTimes};
use std::io::{self, Seek};
use std::os::fd::{AsFd, BorrowedFd};
use std::os::unix::fs::{FileExt, MetadataExt};
use std::time::SystemTime;

use super::os;

/// How much is kept of each end of a long standard error, and of the start of a flood.
const EXCERPT: u64 = 32 << 10;

pub(super) struct Streams {
    pub input: File,
    pub output: File,
    pub errors: File,
}

impl Streams {
    pub(super) fn new(input: &[u8]) -> io::Result<Self> {
        let streams = Self {
            input: os::anonymous_file()?,
            output: os::anonymous_file()?,
            errors: os::anonymous_file()?,
        };
        os::set_append(streams.output.as_fd())?;
        os::set_append(streams.errors.as_fd())?;
        streams.input.write_all_at(input, 0)?;
        streams.input.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        Ok(streams)
    }

    pub(super) fn descriptors(&self) -> [BorrowedFd<'_>; 3] {
        [self.input.as_fd(), self.output.as_fd(), self.errors.as_fd()]
    }

    /// Reading through `/dev/stdin` or a mapping leaves the offset alone, but moves the date.
    pub(super) fn input_was_read(&self) -> io::Result<bool> {
        Ok((&self.input).stream_position()? > 0 || self.input.metadata()?.atime() != 0)
    }

    pub(super) fn replace_input(&self, input: &[u8]) -> io::Result<()> {
        self.input.write_all_at(input, 0)?;
        self.input.set_len(input.len() as u64)?;
        (&self.input).rewind()
    }

    /// Collects what was written, given the limit on each stream, and empties both.
    pub(super) fn take_written(&self, limit: u64) -> io::Result<Written> {
        let (output, errors) = (self.output.metadata()?.len(), self.errors.metadata()?.len());
        let stdout = read(&self.output, 0, if output > limit { limit.min(EXCERPT) } else { output })?;
        let stderr = if errors <= 2 * EXCERPT {
            read(&self.errors, 0, errors)?
        } else {
            let (head, tail) =
                (read(&self.errors, 0, EXCERPT)?, read(&self.errors, errors - EXCERPT, EXCERPT)?);
            [head.as_slice(), b"\n...\n", tail.as_slice()].concat()
        };
        for (file, length) in [(&self.output, output), (&self.errors, errors)] {
            if length > 0 {
                file.set_len(0)?;
            }
        }
        Ok(Written { stdout, stderr, flooded: output.max(errors) > limit })
    }
}

pub(super) struct Written {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub flooded: bool,
}

fn read(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    file.read_exact_at(&mut bytes, offset)?;
    Ok(bytes)
}
