//! The part of a long text that fits a screen: its start, or the place of the first difference.

use banrye_text::{clip, grouped, tr, visible};

use super::page::QuotedLine;

const COLUMNS: usize = 96;
/// The lines and bytes shown ahead of a difference.
const LINES_BEFORE: usize = 2;
const BYTES_BEFORE: usize = 40;

/// At most about `most` lines of `text`, around the byte offset `focus` if there is one.
pub(super) fn excerpt(text: &[u8], focus: Option<usize>, most: usize) -> Vec<QuotedLine> {
    let body = text.strip_suffix(b"\n").unwrap_or(text);
    if text.trim_ascii().is_empty() {
        return vec![QuotedLine::Aside(tr!("(nothing)", "(없음)"))];
    }
    let breaks = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
    let (total, focus) = (breaks(body) + 1, focus.map(|at| at.min(body.len())));
    let (first, shown) = match focus.filter(|_| total > most + 1) {
        Some(at) => (breaks(&body[..at]).saturating_sub(LINES_BEFORE), 2 * LINES_BEFORE + 1),
        None => (0, if total > most + 1 { most } else { total }),
    };
    let mut lines = Vec::new();
    if first > 0 {
        let from = grouped(first + 1);
        lines.push(QuotedLine::Aside(tr!("… from line {from}:", "… {from}번째 줄부터:")));
    }
    let mut start = 0;
    for (number, line) in body.split(|&byte| byte == b'\n').take(first + shown).enumerate() {
        if number >= first {
            let within = focus.and_then(|at| at.checked_sub(start)).filter(|&at| at <= line.len());
            lines.push(quote(line.strip_suffix(b"\r").unwrap_or(line), within));
        }
        start += line.len() + 1;
    }
    if let Some(left) = total.checked_sub(first + shown).filter(|&left| left > 0).map(grouped) {
        lines.push(QuotedLine::Aside(tr!("… and {left} more", "… {left}줄 더")));
    }
    lines
}

fn quote(line: &[u8], focus: Option<usize>) -> QuotedLine {
    // Enough bytes to fill the columns, however long the line is.
    let show = |bytes: &[u8]| escaped(&bytes[..bytes.len().min(COLUMNS * 8)]);
    let Some(at) = focus.map(|at| at.min(line.len())) else {
        return QuotedLine::Text(clip(&show(line), COLUMNS).into_owned(), None);
    };
    let mut from = if line.len() > COLUMNS { at.saturating_sub(BYTES_BEFORE) } else { 0 };
    while from < at && line[from] & 0xc0 == 0x80 {
        from += 1;
    }
    let before = format!("{}{}", if from > 0 { "…" } else { "" }, show(&line[from..at]));
    let token = line[at..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count();
    let pointed = before.len()..before.len() + show(&line[at..at + token]).len();
    let text = clip(&(before + &show(&line[at..])), COLUMNS).into_owned();
    let pointed = text.floor_char_boundary(pointed.start)..text.floor_char_boundary(pointed.end);
    QuotedLine::Text(text, Some(pointed))
}

fn escaped(bytes: &[u8]) -> String {
    let chunk = |chunk: std::str::Utf8Chunk<'_>| {
        format!("{}{}", visible(chunk.valid()), chunk.invalid().escape_ascii())
    };
    bytes.utf8_chunks().map(chunk).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(text: &[u8], focus: Option<usize>) -> String {
        let line = |line| match line {
            QuotedLine::Text(text, Some(at)) => {
                format!("{}[{}]{}", &text[..at.start], &text[at.clone()], &text[at.end..])
            }
            QuotedLine::Text(text, None) | QuotedLine::Aside(text) => text,
        };
        excerpt(text, focus, 8).into_iter().map(line).collect::<Vec<_>>().join("/")
    }

    #[test]
    fn a_long_output_shows_the_lines_around_the_difference() {
        let text: String = (1..=5000).map(|number| format!("{number}\n")).collect();
        assert_eq!(
            drawn(text.as_bytes(), text.find("2000")),
            "… from line 1,998:/1998/1999/[2000]/2001/2002/… and 2,998 more"
        );
        assert_eq!(drawn(text.as_bytes(), None), "1/2/3/4/5/6/7/8/… and 4,992 more");
    }

    #[test]
    fn a_long_line_shows_the_tokens_around_the_difference() {
        let text = format!("{}9 {}", "반 ".repeat(500), "1 ".repeat(500));
        let shown = drawn(text.as_bytes(), text.find('9'));
        assert!(shown.starts_with("…반 ") && shown.contains("반 [9] 1") && shown.ends_with('…'), "{shown}");
    }

    #[test]
    fn stray_bytes_are_spelled_out() {
        assert_eq!(drawn(b"2\x01\xff0 7\n", Some(0)), "[2\\x01\\xff0] 7");
        assert_eq!(drawn(b"1\n", Some(2)), "1[]");
    }
}
