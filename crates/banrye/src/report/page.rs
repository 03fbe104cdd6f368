//! A report as something to draw. Its strings are raw; each format escapes them in its own way.

use std::ops::Range;

use banrye_text::tr;

/// What a page is composed for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Medium {
    /// A terminal, or Markdown.
    Text,
    /// An HTML file.
    File,
    /// The page of `banrye serve`, which can ask for more.
    Served,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Pass,
    Fail,
    Warning,
    Note,
    Error,
}

pub(super) enum Block {
    /// A marked sentence.
    Line(Mark, String),
    /// A labelled remark of ours.
    Remark(String, String),
    /// A labelled text of the user's or a program's.
    Quote(String, Vec<QuotedLine>),
    /// A program's text at full width, such as a compiler's message.
    Verbatim(Vec<QuotedLine>),
    /// Something that only a browser can show. A page for text has none.
    Html(maud::Markup),
}

pub(super) enum QuotedLine {
    /// A line with its control characters spelled out, and the bytes to point at.
    Text(String, Option<Range<usize>>),
    /// Such a line, and what we say beside it.
    Noted(String, String),
    /// The two sides of an edit to the source.
    Removed(String),
    Added(String),
    /// What we say in place of lines, or under them.
    Aside(String),
}

pub(super) struct Page {
    pub(super) heading: Option<String>,
    /// Groups of blocks, with a gap between groups.
    pub(super) sections: Vec<Vec<Block>>,
}

/// One file in the summary table.
pub(super) struct Row {
    pub(super) mark: Mark,
    pub(super) cells: [String; 4],
}

impl Row {
    pub(super) fn headings() -> [String; 4] {
        [
            tr!("file", "파일"),
            tr!("problem", "문제"),
            tr!("verdict", "결과"),
            tr!("smallest input, or what was tried", "반례 또는 시험한 양"),
        ]
    }
}
