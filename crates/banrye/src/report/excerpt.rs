//! Quoting a text of the user's or a program's: whole if it is short, and otherwise the part that fits a screen.

use std::ops::Range;

use banrye_run::before_trace;
use banrye_text::{clip, grouped, tr, visible, width};

use super::page::{Block, Medium, QuotedLine};

/// The lines and bytes shown ahead of a place that is pointed at.
const LINES_BEFORE: usize = 2;
const BYTES_BEFORE: usize = 40;
/// An input of no more bytes than this is never cut, whatever its shape.
const SHORT_INPUT: usize = 2_000;
/// The lines and columns that each kind of text gets on a terminal.
const INPUT_ROOM: (usize, usize) = (14, 96);
const OUTPUT_ROOM: (usize, usize) = (8, 96);
const COMPILER_ROOM: (usize, usize) = (40, 300);
/// Those of any text in a browser, where a quote scrolls.
const BROWSER_ROOM: (usize, usize) = (300, 400);

/// What to draw the eye to in a text.
#[derive(Clone, Default)]
pub(super) enum Focus {
    #[default]
    None,
    /// The token that starts at this byte.
    Token(usize),
    /// These bytes, with carets under them for a reader without colours.
    Edit(Range<usize>),
    /// The lines of these bytes, with a note beside the first.
    Lines(Range<usize>, String),
}

/// Makes the quotes of one page, and keeps track of what it has cut.
pub(super) struct Quoter {
    medium: Medium,
    cuts_inputs: bool,
    cuts_outputs: bool,
    /// Whether every space in an output counts.
    pub(super) draws_spaces: bool,
    has_drawn_spaces: bool,
    cut: Vec<String>,
}

impl Quoter {
    pub(super) fn new(medium: Medium, full: bool, whole_outputs: bool) -> Self {
        let (cuts_inputs, cuts_outputs) = (!full, !full && !whole_outputs);
        Self {
            medium,
            cuts_inputs,
            cuts_outputs,
            draws_spaces: false,
            has_drawn_spaces: false,
            cut: Vec::new(),
        }
    }

    /// Spaces that one would overlook are drawn, since in a clean input they are data.
    pub(super) fn input(&mut self, label: String, text: &str, focus: &Focus) -> Block {
        let is_odd = |line: &[u8]| {
            line.starts_with(b" ") || line.ends_with(b" ") || line.windows(2).any(|two| two == b"  ")
        };
        let room = (self.cuts_inputs && text.len() > SHORT_INPUT).then_some(INPUT_ROOM);
        Block::Quote(label.clone(), self.lines(label, text.as_bytes(), focus, room, &is_odd))
    }

    /// An input that shows its strings in quotes.
    pub(super) fn call(&mut self, label: String, text: &str, focus: &Focus) -> Block {
        let room = (self.cuts_inputs && text.len() > SHORT_INPUT).then_some(INPUT_ROOM);
        Block::Quote(label.clone(), self.lines(label, text.as_bytes(), focus, room, &|_| false))
    }

    pub(super) fn output(&mut self, label: String, text: &[u8], focus: &Focus) -> Block {
        let (room, draws_spaces) = (self.cuts_outputs.then_some(OUTPUT_ROOM), self.draws_spaces);
        Block::Quote(label.clone(), self.lines(label, text, focus, room, &|_| draws_spaces))
    }

    pub(super) fn compiler(&mut self, text: &str) -> Block {
        let label = tr!("the compiler's message", "컴파일러의 메시지");
        Block::Verbatim(self.lines(
            label,
            text.trim_end().as_bytes(),
            &Focus::None,
            self.cuts_inputs.then_some(COMPILER_ROOM),
            &|_| false,
        ))
    }

    /// A dead program's standard error, without the runtime's own report where a terminal cuts outputs anyway.
    pub(super) fn without_trace<'t>(&mut self, stderr: &'t [u8]) -> &'t [u8] {
        let kept =
            if self.cuts_outputs && self.medium == Medium::Text { before_trace(stderr) } else { stderr };
        self.cut.extend((kept.len() < stderr.len()).then(|| tr!("the stack trace", "스택 추적")));
        kept
    }

    /// What the reader must know of the quotes.
    pub(super) fn notes(&self) -> Vec<String> {
        let cut = self.cut.join(", ");
        let cut = (!cut.is_empty()).then(|| match self.medium {
            Medium::Served => tr!(
                "Cut short above: {cut}. The saved report cuts nothing.",
                "위에서 생략한 것: {cut}. 보고서를 저장하면 모두 들어 있습니다."
            ),
            _ => tr!(
                "Cut short above: {cut}. --full cuts nothing.",
                "위에서 생략한 것: {cut}. --full을 주면 모두 보여 줍니다."
            ),
        });
        let spaces = self.has_drawn_spaces.then(|| {
            tr!(
                "A space is drawn as ·, a tab as → and an empty line as ↵.",
                "공백은 ·, 탭은 →, 빈 줄은 ↵로 나타냈습니다."
            )
        });
        spaces.into_iter().chain(cut).collect()
    }

    /// About as many lines and columns as there is `room` for, around the focus.
    fn lines(
        &mut self,
        label: String,
        text: &[u8],
        focus: &Focus,
        room: Option<(usize, usize)>,
        is_drawn: &dyn Fn(&[u8]) -> bool,
    ) -> Vec<QuotedLine> {
        let room = room.map(|room| if self.medium == Medium::Text { room } else { BROWSER_ROOM });
        let body = text.strip_suffix(b"\n").unwrap_or(text);
        if text.trim_ascii().is_empty() && (body.is_empty() || !is_drawn(body)) {
            return vec![QuotedLine::Aside(tr!("(nothing)", "(없음)"))];
        }
        let pointed = match focus {
            Focus::None => None,
            Focus::Token(at) => {
                let at = body.len().min(*at);
                Some(at..at + body[at..].iter().take_while(|byte| !byte.is_ascii_whitespace()).count())
            }
            Focus::Edit(bytes) | Focus::Lines(bytes, _) => Some(bytes.start.min(body.len())..bytes.end),
        };
        let breaks = |bytes: &[u8]| memchr::memchr_iter(b'\n', bytes).count();
        let total = breaks(body) + 1;
        let (first, shown) = match (room.filter(|(most, _)| total > most + 1), &pointed) {
            (None, _) => (0, total),
            (Some((most, _)), None) => (0, most),
            (Some((most, _)), Some(at)) => {
                let shown = if matches!(focus, Focus::Lines(..)) { most } else { 2 * LINES_BEFORE + 1 };
                (breaks(&body[..at.start]).saturating_sub(LINES_BEFORE), shown)
            }
        };
        let (mut lines, mut start, mut is_cut) = (Vec::new(), 0, shown < total);
        if first > 0 {
            let from = grouped(first + 1);
            lines.push(QuotedLine::Aside(tr!("… from line {from}:", "… {from}번째 줄부터:")));
        }
        for (number, line) in body.split(|&byte| byte == b'\n').take(first + shown).enumerate() {
            let own = start..start + line.len() + 1;
            start = own.end;
            if number < first {
                continue;
            }
            let line = line.strip_suffix(b"\r").unwrap_or(line);
            let within =
                pointed.clone().filter(|at| own.contains(&at.start) && !matches!(focus, Focus::Lines(..)));
            let within = within.map(|at| [at.start, at.end].map(|at| (at - own.start).min(line.len())));
            self.has_drawn_spaces |= is_drawn(line);
            let (text, marked, was_clipped) =
                quote(line, within, room.map(|(_, columns)| columns), is_drawn(line));
            is_cut |= was_clipped;
            let carets =
                marked.clone().filter(|_| matches!(focus, Focus::Edit(_)) && self.medium == Medium::Text);
            let carets =
                carets.map(|at| " ".repeat(width(&text[..at.start])) + &"^".repeat(width(&text[at]).max(1)));
            lines.push(match focus {
                Focus::Lines(bytes, note) if bytes.start == own.start => {
                    QuotedLine::Noted(text, format!("← {note}"))
                }
                Focus::Lines(bytes, _) if bytes.contains(&own.start) => {
                    QuotedLine::Noted(text, "←".to_owned())
                }
                _ => QuotedLine::Text(text, marked),
            });
            lines.extend(carets.map(QuotedLine::Aside));
        }
        if let Some(left) = total.checked_sub(first + shown).filter(|&left| left > 0).map(grouped) {
            lines.push(QuotedLine::Aside(tr!("… and {left} more", "… {left}줄 더")));
        }
        self.cut.extend(is_cut.then_some(label));
        lines
    }
}

/// One line as it is shown, where in that the bytes from `at[0]` to `at[1]` lie, and whether it was cut.
fn quote(
    line: &[u8],
    at: Option<[usize; 2]>,
    columns: Option<usize>,
    is_drawn: bool,
) -> (String, Option<Range<usize>>, bool) {
    let show = |bytes: &[u8]| match escaped(bytes) {
        text if is_drawn => text.replace(' ', "·").replace('\t', "→"),
        text => text,
    };
    if line.is_empty() && is_drawn {
        return ("↵".to_owned(), None, false);
    }
    let ([start, end], columns) = (at.unwrap_or_default(), columns.unwrap_or(usize::MAX));
    let mut from = if line.len() > columns { start.saturating_sub(BYTES_BEFORE) } else { 0 };
    while from < start && line[from] & 0xc0 == 0x80 {
        from += 1;
    }
    // This is enough bytes to fill the columns, however long the line is.
    let until = line.len().min(start.saturating_add(columns.saturating_mul(8)));
    let before = format!("{}{}", if from > 0 { "…" } else { "" }, show(&line[from..start]));
    let pointed = before.len()..before.len() + show(&line[start..end.min(until)]).len();
    let whole = before + &show(&line[start..until]);
    let text = clip(&whole, columns).into_owned();
    let pointed = text.floor_char_boundary(pointed.start)..text.floor_char_boundary(pointed.end);
    let is_cut = from > 0 || text != whole;
    (text, at.map(|_| pointed), is_cut)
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

    fn drawn(block: Block) -> String {
        let Block::Quote(_, lines) = block else { panic!("a quote") };
        let line = |line| match line {
            QuotedLine::Text(text, Some(at)) => {
                format!("{}[{}]{}", &text[..at.start], &text[at.clone()], &text[at.end..])
            }
            QuotedLine::Noted(text, note) => format!("{text} {note}"),
            QuotedLine::Text(text, None) | QuotedLine::Aside(text) => text,
            QuotedLine::Removed(_) | QuotedLine::Added(_) => panic!("no diff is quoted"),
        };
        lines.into_iter().map(line).collect::<Vec<_>>().join("/")
    }

    fn output(text: &[u8], at: Option<usize>) -> String {
        drawn(Quoter::new(Medium::Text, false, false).output(
            String::new(),
            text,
            &at.map_or(Focus::None, Focus::Token),
        ))
    }

    fn input(text: &str, focus: Focus) -> String {
        drawn(Quoter::new(Medium::Text, false, false).input(String::new(), text, &focus))
    }

    #[test]
    fn a_long_output_shows_the_lines_around_the_difference() {
        let text: String = (1..=5000).map(|number| format!("{number}\n")).collect();
        assert_eq!(
            output(text.as_bytes(), text.find("2000")),
            "… from line 1,998:/1998/1999/[2000]/2001/2002/… and 2,998 more"
        );
        assert_eq!(output(text.as_bytes(), None), "1/2/3/4/5/6/7/8/… and 4,992 more");
    }

    #[test]
    fn a_long_line_shows_the_tokens_around_the_difference() {
        let text = format!("{}9 {}", "반 ".repeat(500), "1 ".repeat(500));
        let shown = output(text.as_bytes(), text.find('9'));
        assert!(shown.starts_with("…반 ") && shown.contains("반 [9] 1") && shown.ends_with('…'), "{shown}");
    }

    #[test]
    fn stray_bytes_are_spelled_out() {
        assert_eq!(output(b"2\x01\xff0 7\n", Some(0)), "[2\\x01\\xff0] 7");
        assert_eq!(output(b"1\n", Some(2)), "1[]");
    }

    #[test]
    fn a_short_input_is_whole_however_tall_or_wide() {
        for text in ["7\n".repeat(200), "77 ".repeat(200) + "7\n"] {
            assert_eq!(input(&text, Focus::None), text.trim_end().replace('\n', "/"));
        }
    }

    #[test]
    fn an_edit_a_case_and_odd_spaces_are_marked() {
        assert_eq!(input("2\n가 15\n", Focus::Edit(6..8)), "2/가 [15]/   ^^");
        assert_eq!(input("2\n1\n5\n1\n6\n", Focus::Lines(2..6, "here".to_owned())), "2/1 ← here/5 ←/1/6");
        assert_eq!(input("a b\n a b\nab \n", Focus::None), "a b/·a·b/ab·");
    }
}
