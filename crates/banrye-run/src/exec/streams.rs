//! Standard input, output and error, as files without names: pipes would deadlock or need threads.

use std::fs::{File, FileTimes};
use std::io::{self, Seek, SeekFrom};
use std::time::SystemTime;

use super::os;

/// How much is kept of each end of a long standard error, and of the start of a flood.
pub(super) const EXCERPT: u64 = 32 << 10;

/// Most outputs are shorter, and are fetched with one call.
const FIRST_READ: usize = 2048;

pub(super) struct Streams {
    input: File,
    input_length: usize,
    /// The program's own view of the input, through which it cannot write.
    reader: File,
    output: File,
    errors: File,
}

impl Streams {
    pub(super) fn new(bytes: &[u8]) -> io::Result<Self> {
        let (input, output, errors) = (os::anonymous_file()?, os::output_file()?, os::output_file()?);
        let mut streams = Self { reader: os::reader_of(&input)?, input, input_length: 0, output, errors };
        streams.replace_input(bytes)?;
        streams.input.set_times(FileTimes::new().set_accessed(SystemTime::UNIX_EPOCH))?;
        Ok(streams)
    }

    pub(super) fn files(&self) -> [&File; 3] {
        [&self.reader, &self.output, &self.errors]
    }

    /// Reading through `/dev/stdin` or a mapping leaves the offset alone, but moves the date.
    pub(super) fn input_was_read(&self) -> io::Result<bool> {
        Ok((&self.reader).stream_position()? > 0 || os::was_opened(&self.input)?)
    }

    pub(super) fn replace_input(&mut self, bytes: &[u8]) -> io::Result<()> {
        os::write_at(&self.input, bytes, 0)?;
        if std::mem::replace(&mut self.input_length, bytes.len()) > bytes.len() {
            self.input.set_len(bytes.len() as u64)?;
        }
        self.reader.rewind()
    }

    /// Standard error up to the limit, if it is longer than what [`take_written`](Self::take_written) keeps.
    pub(super) fn long_stderr(&self, limit: u64) -> io::Result<Option<Vec<u8>>> {
        let errors = length(&self.errors)?;
        (errors > 2 * EXCERPT)
            .then(|| read(&self.errors, 0, errors.min(limit)).map(os::as_on_a_judge))
            .transpose()
    }

    /// Collects what was written, given the limit on each stream, and empties both.
    pub(super) fn take_written(&self, limit: u64) -> io::Result<Written> {
        let mut first = [0; FIRST_READ];
        let found = os::read_at(&self.output, &mut first, 0)?;
        let output = if found < FIRST_READ { found as u64 } else { length(&self.output)? };
        let kept = if output > limit { limit.min(EXCERPT) } else { output };
        let stdout =
            first.get(..kept as usize).map_or_else(|| read(&self.output, 0, kept), |all| Ok(all.to_vec()))?;
        let errors = length(&self.errors)?;
        let stderr = if errors <= 2 * EXCERPT {
            read(&self.errors, 0, errors)?
        } else {
            let (head, tail) =
                (read(&self.errors, 0, EXCERPT)?, read(&self.errors, errors - EXCERPT, EXCERPT)?);
            [head.as_slice(), b"\n...\n", tail.as_slice()].concat()
        };
        for (file, length) in [(&self.output, output), (&self.errors, errors)] {
            if length > 0 {
                os::empty_file(file)?;
            }
        }
        // The start of a flood is known by its length, so it stays as it is.
        let stdout = if output > limit { stdout } else { os::as_on_a_judge(stdout) };
        Ok(Written { stdout, stderr: os::as_on_a_judge(stderr), flooded: output.max(errors) > limit })
    }
}

pub(super) struct Written {
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
    pub flooded: bool,
}

/// Cheaper than asking for the file's metadata. Writing goes on at the end in any case.
fn length(mut file: &File) -> io::Result<u64> {
    file.seek(SeekFrom::End(0))
}

fn read(file: &File, offset: u64, length: u64) -> io::Result<Vec<u8>> {
    let mut bytes = vec![0; length as usize];
    let found = os::read_at(file, &mut bytes, offset)?;
    bytes.truncate(found);
    Ok(bytes)
}
