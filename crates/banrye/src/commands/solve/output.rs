//! Collecting answers, to write them in large blocks.

use std::io::{self, Write};

/// What a pipe holds.
const CAPACITY: usize = 1 << 16;

/// Unlike a `BufWriter`, this lends out its spare room, so that a line is built where it is sent from.
pub(super) struct Output<'a> {
    sink: &'a mut dyn Write,
    buffer: Box<[u8]>,
    used: usize,
}

impl<'a> Output<'a> {
    pub(super) fn new(sink: &'a mut dyn Write) -> Self {
        Self { sink, buffer: vec![0; CAPACITY].into(), used: 0 }
    }

    /// Lends `N` bytes to `fill`, which tells how many of them to keep.
    #[inline]
    pub(super) fn put<const N: usize>(&mut self, fill: impl FnOnce(&mut [u8]) -> usize) -> io::Result<()> {
        if self.used + N > CAPACITY {
            self.flush()?;
        }
        self.used += fill(&mut self.buffer[self.used..self.used + N]);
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
        self.put::<SHORT>(|room| {
            room.fill(byte);
            count as usize
        })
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
