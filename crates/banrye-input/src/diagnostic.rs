//! A mistake in a description, underlined in place with its fix.

use std::fmt;
use std::ops::Range;

use annotate_snippets::{AnnotationKind, Level, Renderer, Snippet};
use banrye_text::{Phrase, clip, phrase, tr, visible};

/// Bytes of the description's text.
pub(crate) type Place = Range<usize>;
pub(crate) type Checked<T> = Result<T, Box<Mistake>>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    place: Place,
    problem: Phrase,
    fix: Phrase,
}

/// Every mistake comes with what to do about it.
pub(crate) fn mistake<T>(place: &Place, problem: Phrase, fix: Phrase) -> Checked<T> {
    Err(Box::new(Mistake { place: place.clone(), problem, fix }))
}

/// A user's words, made safe and short enough for one line of a message.
pub(crate) fn quoted(text: &str) -> String {
    let start: String = text.chars().take(200).map(|c| if c == '\n' { ' ' } else { c }).collect();
    clip(&visible(&start), 72).into_owned()
}

/// Why a description was refused, where, and how to mend it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    source: String,
    mistake: Box<Mistake>,
}

impl Diagnostic {
    pub(crate) fn new(source: &str, mistake: Box<Mistake>) -> Self {
        Self { source: source.to_owned(), mistake }
    }

    /// Several lines: the problem, the description with the place underlined, and the fix. `origin` names
    /// the file or the flag that the description came from.
    pub fn render(&self, origin: &str, colour: bool) -> String {
        let Mistake { place, problem, fix } = &*self.mistake;
        let origin = visible(origin);
        // The renderer shows ASCII's control codes as pictures. The others get a mark of as many bytes.
        let mark = |letter: char| match letter.len_utf8() {
            length @ 2.. if visible(letter.encode_utf8(&mut [0; 4])).is_ascii() => {
                ['¤', '\u{fffd}'][length - 2]
            }
            _ => letter,
        };
        let source: String = self.source.chars().map(mark).collect();
        let snippet =
            Snippet::source(&source).path(&*origin).annotation(AnnotationKind::Primary.span(place.clone()));
        let report = Level::ERROR
            .with_name(tr!("error", "오류"))
            .primary_title(problem.to_string())
            .element(snippet)
            .element(Level::HELP.with_name(tr!("fix", "해결")).message(fix.to_string()));
        if colour { Renderer::styled() } else { Renderer::plain() }.render(&[report])
    }

    /// The characters at fault, counted from the start of the description.
    pub fn place(&self) -> Range<usize> {
        let (count, place) = (|end: usize| self.source[..end].chars().count(), &self.mistake.place);
        count(place.start)..count(place.end)
    }

    /// The problem and its fix on one line, which begins with the line and the column.
    pub fn message(&self) -> Phrase {
        let Mistake { place, problem, fix } = &*self.mistake;
        let before = &self.source[..place.start];
        let line = before.matches('\n').count() + 1;
        let column = before.chars().rev().take_while(|&c| c != '\n').count() + 1;
        phrase!("{line}:{column}: {problem}; {fix}", "{line}:{column}: {problem}. {fix}")
    }
}

impl fmt::Display for Diagnostic {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for Diagnostic {}
