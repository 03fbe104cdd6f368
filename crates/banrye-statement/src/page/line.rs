//! One line of a page, whatever markup it came from.

/// Markup becomes these characters, from a range that no page has a use for.
pub(crate) const MATH_START: char = '\u{f8f0}';
pub(crate) const MATH_END: char = '\u{f8f1}';
pub(crate) const CODE_START: char = '\u{f8f2}';
pub(crate) const CODE_END: char = '\u{f8f3}';

pub(crate) fn is_mark(letter: char) -> bool {
    (MATH_START..=CODE_END).contains(&letter)
}

/// The text as a reader sees it.
pub(crate) fn unmarked(text: &str) -> String {
    text.replace(is_mark, "")
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Style {
    /// A paragraph, an item of a list, or a line of copied text. The cells of a table's row are parted by tabs.
    Prose,
    Heading,
    /// A block whose line breaks count: a sample, or the picture of a format.
    Verbatim,
}

/// The part of a statement that a line belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Section {
    Story,
    Constraints,
    Input,
    Output,
    SampleInput,
    SampleOutput,
    /// The examples of a function.
    Examples,
    /// Explanations, subtasks, and the site around the statement.
    Other,
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) text: String,
    pub(crate) style: Style,
    pub(crate) section: Section,
}

impl Line {
    pub(super) fn new(text: String, style: Style) -> Self {
        Self { text, style, section: Section::Story }
    }
}
