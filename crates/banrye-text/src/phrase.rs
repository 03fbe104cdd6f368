//! Messages in every language that banrye speaks.

use std::cell::Cell;
use std::fmt;
use std::sync::OnceLock;

use crate::particles::with_particles;

/// A language of messages.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Language {
    /// The default, and the language of all JSON.
    #[default]
    English,
    /// Korean, in the words that Korean judges use.
    Korean,
}

static CHOSEN: OnceLock<Language> = OnceLock::new();

thread_local! {
    /// The side of a phrase that is being formatted, so that a phrase inside it shows the same side.
    static FORMATTING: Cell<Option<Language>> = const { Cell::new(None) };
}

impl Language {
    /// Makes this the language in which the process displays phrases. The first choice stands.
    pub fn choose(self) {
        CHOSEN.get_or_init(|| self);
    }

    /// The language in which a phrase displays now.
    pub fn current() -> Self {
        FORMATTING.get().or_else(|| CHOSEN.get().copied()).unwrap_or_default()
    }

    /// Does `work` with this as the current language of this thread, as a server must for each request.
    pub fn within<T>(self, work: impl FnOnce() -> T) -> T {
        let outer = FORMATTING.replace(Some(self));
        let result = work();
        FORMATTING.set(outer);
        result
    }

    fn speak(self, words: impl Fn() -> String) -> Box<str> {
        self.within(words).into()
    }
}

/// A message in English and Korean, made with [`phrase!`](crate::phrase!). It displays in
/// [`Language::current`].
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Phrase {
    english: Box<str>,
    korean: Box<str>,
}

impl Phrase {
    #[doc(hidden)]
    pub fn new(english: fmt::Arguments<'_>, korean: fmt::Arguments<'_>) -> Self {
        Self {
            english: Language::English.speak(|| fmt::format(english)),
            korean: Language::Korean.speak(|| with_particles(fmt::format(korean))),
        }
    }

    /// What `words` gives in each language, for text that is put together from several phrases.
    pub fn from_fn(words: impl Fn() -> String) -> Self {
        Self { english: Language::English.speak(&words), korean: Language::Korean.speak(&words) }
    }

    /// Text that is not ours to translate, such as a title or a library's message.
    pub fn verbatim(text: impl fmt::Display) -> Self {
        Self::from_fn(|| text.to_string())
    }

    /// The English side, for JSON and for tests.
    pub fn english(&self) -> &str {
        &self.english
    }

    /// The Korean side.
    pub fn korean(&self) -> &str {
        &self.korean
    }
}

impl fmt::Display for Phrase {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match Language::current() {
            Language::English => &self.english,
            Language::Korean => &self.korean,
        })
    }
}

impl std::error::Error for Phrase {}

/// Makes a [`Phrase`] from two format strings, English then Korean, which name their values inline.
///
/// ```
/// use banrye_text::phrase;
///
/// let (line, cause) = (3, phrase!("a number is missing", "수가 빠졌습니다"));
/// let message = phrase!("line {line}: {cause}", "{line}번째 줄: {cause}");
/// assert_eq!(message.english(), "line 3: a number is missing");
/// assert_eq!(message.korean(), "3번째 줄: 수가 빠졌습니다");
/// ```
#[macro_export]
macro_rules! phrase {
    ($english:literal, $korean:literal $(,)?) => {
        $crate::Phrase::new(format_args!($english), format_args!($korean))
    };
}

/// Like [`phrase!`], but gives a `String` in the current language: for words that are shown at once.
#[macro_export]
macro_rules! tr {
    ($english:literal, $korean:literal $(,)?) => {
        match $crate::Language::current() {
            $crate::Language::English => ::std::fmt::format(format_args!($english)),
            $crate::Language::Korean => $crate::with_particles(::std::fmt::format(format_args!($korean))),
        }
    };
}
