//! Putting text on a terminal so that it stays text and lines up.

use std::borrow::Cow;
use std::fmt::{Display, Write};

use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

/// Spells out control characters and direction overrides (`\x1b`, `\u{202e}`), so that a terminal
/// shows them rather than obeys them. Line breaks and tabs stay.
pub fn visible(text: &str) -> Cow<'_, str> {
    let obeyed = |c: char| {
        (c.is_control() && c != '\n' && c != '\t')
            || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}')
    };
    if !text.contains(obeyed) {
        return text.into();
    }
    let mut shown = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        // Writing to a String cannot fail.
        let _ = match u32::from(c) {
            _ if !obeyed(c) => shown.write_char(c),
            code @ ..=0xff => write!(shown, "\\x{code:02x}"),
            code => write!(shown, "\\u{{{code:x}}}"),
        };
    }
    shown.into()
}

/// The terminal columns that one line takes; Hangul takes two a letter.
pub fn width(line: &str) -> usize {
    line.width()
}

/// The line, filled with spaces on the right up to `columns`.
pub fn pad(line: &str, columns: usize) -> String {
    format!("{line}{}", " ".repeat(columns.saturating_sub(width(line))))
}

/// The line, cut to at most `columns` with `…` as its last letter if anything was cut.
pub fn clip(line: &str, columns: usize) -> Cow<'_, str> {
    let (mut used, mut kept) = (0, 0);
    for (at, c) in line.char_indices() {
        used += c.width().unwrap_or(1);
        if used > columns {
            return format!("{}…", &line[..kept]).into();
        }
        if used < columns {
            kept = at + c.len_utf8();
        }
    }
    line.into()
}

/// A natural number with commas between its thousands.
pub fn grouped(number: impl Display) -> String {
    let digits = number.to_string();
    let mut text = String::new();
    for (at, digit) in digits.char_indices() {
        if at > 0 && (digits.len() - at).is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    text
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn escape_codes_are_spelled_out() {
        assert_eq!(visible("a\x1b[2J\x01\u{9b}\u{202e}\r\n"), "a\\x1b[2J\\x01\\x9b\\u{202e}\\x0d\n");
    }

    #[test]
    fn wide_letters_count_twice() {
        assert_eq!(pad("반례", 6), "반례  ");
        assert_eq!(clip("반례입니다", 6), "반례…");
        assert_eq!(clip("반례다", 6), "반례다");
    }

    #[test]
    fn thousands_are_grouped() {
        assert_eq!([grouped(0), grouped(999), grouped(69_867_525)], ["0", "999", "69,867,525"]);
    }
}
