//! One input being answered: the plain reader, and the wording of its errors.

use std::io::{self, Read, Write};

use banrye_text::{Phrase, clip, grouped, phrase};

use super::lines::{LONGEST_LINE, Lines, Next};
use super::number::Bounds;
use super::output::Output;
use crate::failure::Failure;

pub(crate) struct Session<'a> {
    pub(super) lines: Lines<'a>,
    pub(super) output: Output<'a>,
    origin: Phrase,
}

impl<'a> Session<'a> {
    /// `origin` names the input in messages.
    pub(crate) fn new(
        input: impl Read + 'a,
        origin: Phrase,
        sink: &'a mut dyn Write,
    ) -> Result<Self, Failure> {
        let lines = Lines::new(input).map_err(|error| unreadable(&origin, &error))?;
        Ok(Self { lines, output: Output::new(sink), origin })
    }

    /// Reads the next line that is not blank. If `parse` refuses it, the error says what was `expected`.
    pub(super) fn line<T>(
        &mut self,
        expected: impl FnOnce() -> Phrase,
        parse: impl Fn(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        let (line, found) = match self.next(|text| parse(text).ok_or_else(|| quoted(text)))? {
            Some(Ok(value)) => return Ok(value),
            Some(Err(text)) => (self.lines.taken(), Phrase::verbatim(text)),
            None => (self.lines.taken() + 1, phrase!("the end of the input", "입력의 끝")),
        };
        Err(self.mismatch(line, &expected(), &found))
    }

    /// Reads a line that holds one number.
    pub(super) fn number(&mut self, bounds: Bounds, name: impl FnOnce() -> Phrase) -> Result<u64, Failure> {
        self.line(|| bounds.describe(name()), |text| bounds.parse(text))
    }

    /// Reads the first line of a format with many cases.
    pub(crate) fn case_count(&mut self) -> Result<u64, Failure> {
        self.number(Bounds(1, 10_u64.pow(18)), || phrase!("the number of cases T", "테스트 케이스의 수 T"))
    }

    /// Makes sure that only blank lines are left.
    pub(crate) fn end(&mut self) -> Result<(), Failure> {
        let Some(text) = self.next(quoted)? else { return Ok(()) };
        let expected = phrase!("the end of the input after the last case", "마지막 케이스 다음에 입력의 끝");
        Err(self.mismatch(self.lines.taken(), &expected, &Phrase::verbatim(text)))
    }

    /// A message about a line.
    pub(super) fn at(&self, line: u64, message: &Phrase) -> Phrase {
        let origin = &self.origin;
        phrase!("{origin}, line {line}: {message}", "{origin}, {line}번째 줄: {message}")
    }

    fn next<T>(&mut self, read: impl FnOnce(&str) -> T) -> Result<Option<T>, Failure> {
        loop {
            match self.lines.take() {
                Next::Line(line) => match self.lines.text(line) {
                    Some(text) if text.is_empty() => {}
                    Some(text) => return Ok(Some(read(&text))),
                    None => {
                        let expected = phrase!("text in UTF-8 or UTF-16", "UTF-8이나 UTF-16 텍스트");
                        let found = phrase!("a NUL byte", "NUL 바이트");
                        return Err(self.mismatch(self.lines.taken(), &expected, &found));
                    }
                },
                Next::Incomplete => {
                    // Whoever writes the input may be waiting for the answers so far.
                    self.output.flush()?;
                    self.lines.refill().map_err(|error| unreadable(&self.origin, &error))?;
                }
                Next::TooLong => {
                    let most = grouped(LONGEST_LINE);
                    let expected = phrase!("a line of at most {most} bytes", "{most}바이트 이하의 줄");
                    let found = phrase!("a longer one", "그보다 긴 줄");
                    return Err(self.mismatch(self.lines.taken() + 1, &expected, &found));
                }
                Next::End => return Ok(None),
            }
        }
    }

    fn mismatch(&self, line: u64, expected: &Phrase, found: &Phrase) -> Failure {
        self.at(line, &mismatch(expected, found)).into()
    }
}

pub(crate) fn mismatch(expected: &Phrase, found: &Phrase) -> Phrase {
    phrase!("expected {expected}, found {found}", "필요한 것: {expected}, 읽은 것: {found}")
}

/// The user's text, short enough for a message.
pub(crate) fn quoted(text: &str) -> String {
    // Letters without width would get past `clip`.
    let head: String = text.chars().take(200).collect();
    format!("`{}`", clip(&head, 72))
}

pub(super) fn unreadable(origin: &Phrase, error: &io::Error) -> Phrase {
    match error.kind() {
        io::ErrorKind::NotFound => phrase!("there is no file {origin}", "{origin} 파일이 없습니다"),
        io::ErrorKind::IsADirectory => phrase!(
            "{origin} is a folder; name the input file in it",
            "{origin}: 폴더입니다. 그 안의 입력 파일을 지정하세요"
        ),
        _ => phrase!("cannot read {origin}: {error}", "{origin}: 읽을 수 없습니다: {error}"),
    }
}
