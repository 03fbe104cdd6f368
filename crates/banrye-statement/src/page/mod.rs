//! A statement's file as lines in sections, with its samples.
//!
//! Markdown is turned into HTML, and HTML into lines in which formulas and code are marked. Copied text has
//! lines already, but they must be put together again. After that nothing depends on the form of the file.

mod copied;
mod examples;
mod html;
mod line;
mod markdown;
mod sections;

use banrye_text::{Phrase, phrase};

pub use self::examples::{Example, Sample};
pub(crate) use self::line::{
    CODE_END, CODE_START, Line, MATH_END, MATH_START, Section, Style, is_mark, unmarked,
};

/// The largest file. A saved page is mostly the site's scripts.
pub const MAX_BYTES: u64 = 4 << 20;
/// The most text without its markup and samples.
const MAX_TEXT_BYTES: usize = 100 << 10;
/// An HTML parser takes time that grows with the square of the elements that are open at once.
const MAX_OPEN_ELEMENTS: isize = 3_000;

pub(crate) struct Page {
    pub(crate) title: Option<String>,
    pub(crate) lines: Vec<Line>,
    /// The lines without their marks.
    pub(crate) text: String,
    /// Whether it had no markup for formulas, so that its exponents may have been lost.
    pub(crate) may_be_flattened: bool,
    pub(crate) samples: Vec<Sample>,
    pub(crate) examples: Vec<Example>,
}

impl Page {
    pub(crate) fn parse(source: &str) -> Result<Self, Phrase> {
        refuse_oversized(source)?;
        let source = source.replace("\r\n", "\n");
        let start = &source[..source.floor_char_boundary(2_000)];
        let is_markdown = !pattern!(r"(?i)<(?:!doctype|html)").is_match(start)
            && (source.contains("\n```") || source.lines().any(is_markdown_heading));
        let is_html = ["</p>", "</div>", "</li>", "</pre>", "</h", "</table>", "</sup>", "<br"]
            .iter()
            .any(|tag| source.contains(tag) || source.contains(&tag.to_uppercase()));
        let (mut lines, title) = match (is_markdown, is_html) {
            (true, _) => html::lines(&markdown::to_html(&source)),
            (_, true) => html::lines(&source),
            _ => (copied::lines(&source), None),
        };
        let first =
            lines.iter().find(|line| !line.text.trim().is_empty()).map(|line| unmarked(line.text.trim()));
        sections::assign(&mut lines);
        let has_format = lines.iter().any(|line| line.section == Section::Input);
        let is_copied = !is_markdown && !is_html;
        let text: String = lines.iter().map(|line| plain(line) + "\n").collect();
        let tables = if has_format && is_copied { Vec::new() } else { examples::examples(&lines, &text) };
        if is_copied || !lines.iter().any(|line| line.style == Style::Verbatim) {
            lines = if is_copied || has_format { sections::regroup(lines) } else { lines };
        }
        let prose = lines.iter().filter(|line| {
            !matches!(line.section, Section::SampleInput | Section::SampleOutput | Section::Other)
        });
        if prose.map(|line| line.text.len()).sum::<usize>() > MAX_TEXT_BYTES {
            let kilobytes = MAX_TEXT_BYTES >> 10;
            return Err(phrase!(
                "a statement holds at most {kilobytes} KB of text; give one problem's statement alone",
                "문제의 글은 {kilobytes} KB까지만 읽습니다. 한 문제만 주세요"
            ));
        }
        let mut samples = examples::samples(&lines);
        // Some of Programmers' functions have sections on input and output too, but a table of examples.
        let examples =
            if has_format && !tables.iter().any(|example| example.is_row) { Vec::new() } else { tables };
        if examples.is_empty() && !has_format {
            samples =
                Some(examples::numbered_samples(&text)).filter(|found| !found.is_empty()).unwrap_or(samples);
        }
        let is_title = |line: &String| {
            line.chars().count() <= 100
                && !pattern!(r"(?i)^(?:score ?:|description$|problem statement$|문제(?: 설명)?$)|[.:]$")
                    .is_match(line)
        };
        let may_be_flattened = is_copied || !pattern!(r"\$|\\\(|</\w+>").is_match(&source);
        Ok(Self { title: title.or(first).filter(is_title), lines, text, may_be_flattened, samples, examples })
    }
}

fn is_markdown_heading(line: &str) -> bool {
    line.starts_with('#') && pattern!(r"^#{1,6} +[\[*]*[\dA-Za-z가-힣][^ ]").is_match(line)
}

fn plain(line: &Line) -> String {
    pattern!(r"\^\{(\w+)\}").replace_all(&unmarked(&line.text), "^$1").into_owned()
}

fn refuse_oversized(source: &str) -> Result<(), Phrase> {
    let megabytes = MAX_BYTES >> 20;
    if source.len() as u64 > MAX_BYTES {
        return Err(phrase!(
            "a statement holds at most {megabytes} MB",
            "문제 파일은 {megabytes} MB까지만 읽습니다"
        ));
    }
    let mut open = 0;
    for tag in source.split('<').skip(1) {
        open += if tag.starts_with('/') {
            -1
        } else {
            isize::from(tag.starts_with(|c: char| c.is_ascii_alphabetic()))
        };
        open = open.max(0);
        if open > MAX_OPEN_ELEMENTS {
            return Err(phrase!(
                "more than {MAX_OPEN_ELEMENTS} of its HTML elements are open at once; copy the statement's text instead",
                "닫히지 않은 HTML 요소가 {MAX_OPEN_ELEMENTS}개를 넘습니다. 문제의 글만 복사해서 주세요"
            ));
        }
    }
    Ok(())
}
