//! Writing `#t Win` and `#t Continue`.
//!
//! Nearly every hand loses, so answers are copied from a *page* of a hundred losing ones. From one page to
//! the next, usually a single digit changes on each line.

use std::io;

use super::super::output::Output;

const CONTINUE: &str = "Continue\n";
const WIN: &str = "Win\n";

pub(super) struct Answers {
    written: u64,
    /// From `#…00 Continue` to `#…99 Continue`.
    page: Vec<u8>,
}

impl Answers {
    pub(super) fn new() -> Self {
        Self { written: 0, page: Vec::new() }
    }

    pub(super) fn written(&self) -> u64 {
        self.written
    }

    /// How many answers can be written at once: the rest of the page.
    pub(super) fn room(&self) -> u8 {
        100 - ((self.written + 1) % 100) as u8
    }

    /// Writes the next `count` answers, which must fit the [room](Self::room). Bit i of `winners` is set if
    /// the i-th of them is a win.
    pub(super) fn write(&mut self, output: &mut Output<'_>, count: u8, mut winners: u128) -> io::Result<()> {
        let first = self.written + 1;
        self.written += u64::from(count);
        // The first lines differ in length, so they make no page.
        if first < 100 {
            let verdict = |case| if winners >> (case - first) & 1 == 1 { WIN } else { CONTINUE };
            return (first..=self.written)
                .try_for_each(|case| output.write(format!("#{case} {}", verdict(case)).as_bytes()));
        }
        if first.is_multiple_of(100) {
            self.turn_page(first / 100);
        }

        let line = self.page.len() / 100;
        let lines = &self.page[(first % 100) as usize * line..][..usize::from(count) * line];
        let mut copied = 0;
        while winners != 0 {
            let end = (winners.trailing_zeros() as usize + 1) * line;
            output.write(&lines[copied..end - CONTINUE.len()])?;
            output.write(WIN.as_bytes())?;
            copied = end;
            winners &= winners - 1;
        }
        output.write(&lines[copied..])
    }

    fn turn_page(&mut self, hundreds: u64) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(hundreds);
        let line = "#00 ".len() + digits.len() + CONTINUE.len();
        if self.page.len() != 100 * line {
            self.page =
                (0..100).flat_map(|last| format!("#{digits}{last:02} {CONTINUE}").into_bytes()).collect();
        }
        for (column, digit) in (1..).zip(digits.bytes()) {
            if self.page[column] != digit {
                self.page.chunks_exact_mut(line).for_each(|line| line[column] = digit);
            }
        }
    }
}
