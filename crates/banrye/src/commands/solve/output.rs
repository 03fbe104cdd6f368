//! Collecting answers, to write them in large blocks.

use std::io::{self, Write};

/// What a pipe holds.
const CAPACITY: usize = 1 << 16;

/// Unlike a `BufWriter`, this makes a run of digits in the place that it is sent from.
pub(super) struct Output<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8]>,
    used: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, buffer: vec![0; CAPACITY].into(), used: 0 }
    }

    /// Writes a few lines at most.
    pub(super) fn write(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.room(bytes.len())?.copy_from_slice(bytes);
        self.used += bytes.len();
        Ok(())
    }

    /// Writes `byte`, `count` times.
    #[inline]
    pub(super) fn repeat(&mut self, byte: u8, count: u64) -> io::Result<()> {
        const SHORT: usize = 64;
        if count > SHORT as u64 {
            return self.repeat_long(byte, count);
        }
        // A fill of fixed size is a few stores, where one of the exact size is a call.
        self.room(SHORT)?.fill(byte);
        self.used += count as usize;
        Ok(())
    }

    #[inline]
    fn room(&mut self, bytes: usize) -> io::Result<&mut [u8]> {
        if self.used + bytes > CAPACITY {
            self.flush()?;
        }
        Ok(&mut self.buffer[self.used..][..bytes])
    }

    fn repeat_long(&mut self, byte: u8, mut count: u64) -> io::Result<()> {
        while count > 0 {
            let part = count.min((CAPACITY - self.used) as u64) as usize;
            self.buffer[self.used..][..part].fill(byte);
            self.used += part;
            count -= part as u64;
            if self.used == CAPACITY {
                self.flush()?;
            }
        }
        Ok(())
    }

    pub(super) fn flush(&mut self) -> io::Result<()> {
        let used = std::mem::take(&mut self.used);
        self.sink.write_all(&self.buffer[..used])?;
        self.sink.flush()
    }
}
