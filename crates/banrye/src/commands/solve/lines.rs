//! Cutting a stream into lines, however it was saved, in a buffer of fixed size.

use std::borrow::Cow;
use std::io::{self, Cursor, Read};
use std::ops::Range;

use banrye_text::{decode, tidy};
use encoding_rs::{UTF_16BE, UTF_16LE};
use encoding_rs_io::DecodeReaderBytesBuilder;

/// The most bytes in a line. The longest real one has about 70.
pub(super) const LONGEST_LINE: usize = 1 << 16;

/// What the buffer holds next.
pub(super) enum Next {
    /// A line, for [`Lines::text`].
    Line(Range<usize>),
    /// Part of a line at most: [`Lines::refill`] and ask again.
    Incomplete,
    /// A line longer than [`LONGEST_LINE`].
    TooLong,
    End,
}

pub(super) struct Lines<'a> {
    source: Box<dyn Read + 'a>,
    buffer: Box<[u8]>,
    unread: Range<usize>,
    exhausted: bool,
    /// The last line ended in a carriage return, so a line feed that comes next belongs to it.
    after_return: bool,
    taken: u64,
}

impl<'a> Lines<'a> {
    /// Reads two bytes, to tell UTF-16 from the encodings in which ASCII is itself.
    pub(super) fn new(mut source: impl Read + 'a) -> io::Result<Self> {
        let mut head = Vec::new();
        source.by_ref().take(2).read_to_end(&mut head)?;
        let utf16 = match head[..] {
            [0xff, 0xfe] | [1..=127, 0] => Some(UTF_16LE),
            [0xfe, 0xff] | [0, 1..=127] => Some(UTF_16BE),
            _ => None,
        };
        let exhausted = head.is_empty();
        let whole = Cursor::new(head).chain(source);
        let source: Box<dyn Read> = match utf16 {
            Some(_) => Box::new(DecodeReaderBytesBuilder::new().encoding(utf16).build(whole)),
            None => Box::new(whole),
        };
        let buffer = vec![0; 2 * LONGEST_LINE].into();
        Ok(Self { source, buffer, unread: 0..0, exhausted, after_return: false, taken: 0 })
    }

    /// How many lines were taken, which is the number of the last one.
    pub(super) fn taken(&self) -> u64 {
        self.taken
    }

    pub(super) fn take(&mut self) -> Next {
        let unread = self.unread();
        let (length, ending) = match memchr::memchr2(b'\n', b'\r', unread) {
            Some(length) => (length, Some(unread[length])),
            None => (unread.len(), None),
        };
        match ending {
            _ if length > LONGEST_LINE => return Next::TooLong,
            None if !self.exhausted => return Next::Incomplete,
            None if length == 0 => return Next::End,
            _ => {}
        }
        let start = self.unread.start;
        self.skip(length + usize::from(ending.is_some()), 1);
        self.after_return = ending == Some(b'\r');
        Next::Line(start..start + length)
    }

    /// The line as it would be in a clean file, without spaces at its ends. `None` if it is not text.
    pub(super) fn text(&self, line: Range<usize>) -> Option<Cow<'_, str>> {
        let bytes = self.buffer[line].trim_ascii();
        if bytes.iter().all(|byte| matches!(byte, b' '..=b'~')) {
            return str::from_utf8(bytes).ok().map(Cow::Borrowed);
        }
        if bytes.contains(&0) {
            return None;
        }
        Some(tidy(&decode(bytes).ok()?).trim().to_owned().into())
    }

    /// The bytes that are at hand, from the start of the next line.
    pub(super) fn unread(&mut self) -> &[u8] {
        if self.after_return && !self.unread.is_empty() {
            self.after_return = false;
            self.unread.start += usize::from(self.buffer[self.unread.start] == b'\n');
        }
        &self.buffer[self.unread.clone()]
    }

    /// Takes whole lines that the caller has read in [`Lines::unread`].
    pub(super) fn skip(&mut self, bytes: usize, lines: u64) {
        self.unread.start += bytes;
        self.taken += lines;
    }

    /// Waits for more bytes.
    pub(super) fn refill(&mut self) -> io::Result<()> {
        self.buffer.copy_within(self.unread.clone(), 0);
        self.unread = 0..self.unread.len();
        // No more than this at once, so that the answers to it fit in a pipe.
        let room = &mut self.buffer[self.unread.end..][..LONGEST_LINE];
        match self.source.read(room) {
            Ok(0) => self.exhausted = true,
            Ok(bytes) => self.unread.end += bytes,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
            Err(error) => return Err(error),
        }
        Ok(())
    }
}
