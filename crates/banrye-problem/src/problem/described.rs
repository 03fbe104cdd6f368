//! A description of the input, with where it came from.

use std::path::Path;

use banrye_input::{Description, Notation};
use banrye_run::Source;
use banrye_text::{Phrase, tr};

use super::{Convention, MAX_METADATA_BYTES, Validator, read_found, read_text};

const SEEN_ONLY: &str = "# Some sizes are only the largest that were seen.\n";

/// A parsed description.
#[derive(Clone)]
pub struct Described {
    /// The description.
    pub description: Description,
    /// The file or flag that it came from.
    pub origin: String,
    /// Whether its bounds are still the guesses of a draft.
    pub guessed: bool,
    /// Whether it was read from a statement just now, and so has the statement's names.
    pub is_of_statement: bool,
    /// Its text.
    pub text: String,
    /// Whether it was learned from a validator, so that it may be tighter or looser than the problem.
    pub is_learned: bool,
    /// Whether the bounds of its sizes are the problem's, and not only the largest that were seen.
    pub knows_sizes: bool,
    /// What the input may have to keep besides.
    pub unread: Vec<String>,
    /// The programs that its `check` lines name.
    pub filters: Vec<Validator>,
}

impl Described {
    /// Parses `text`, whose `check` lines name programs in `folder`.
    pub fn parse(text: &str, origin: &str, folder: &Path, notation: Notation) -> Result<Self, Phrase> {
        let description = Description::parse_in(text, notation).map_err(|mistake| {
            // Whoever shows the message puts its own label in front.
            Phrase::from_fn(|| {
                mistake.render(origin, false).trim_start_matches(&tr!("error: ", "오류: ")).to_owned()
            })
        })?;
        let filter = |name: &String| Validator {
            source: Source::new(folder.join(name)),
            convention: Convention::Testlib,
            args: Vec::new(),
        };
        let guessed = text.lines().any(|line| line.starts_with("# guess") || line.starts_with("# 추측"));
        let guess = guessed.then(|| {
            tr!(
                "the statement's format and bounds, which {origin} only guesses from the samples",
                "문제의 입력 형식과 범위 ({origin}은(는) 예제로 추측한 것입니다)"
            )
        });
        Ok(Self {
            text: text.to_owned(),
            is_learned: false,
            knows_sizes: true,
            is_of_statement: false,
            unread: banrye_statement::unread_in(text).into_iter().chain(guess).collect(),
            filters: description.checks().iter().map(filter).collect(),
            guessed,
            origin: origin.to_owned(),
            description,
        })
    }

    /// A learned description as it is kept and shown.
    pub fn learned_text(description: &str, knows_sizes: bool) -> String {
        format!("{description}{}", if knows_sizes { "" } else { SEEN_ONLY })
    }

    /// Reads such a text. `None` if it is empty or damaged.
    pub fn learned(text: &str) -> Option<Self> {
        let described =
            Self::parse(text, "", Path::new(""), Notation::Lines).ok().filter(|_| !text.is_empty())?;
        Some(Self { is_learned: true, knows_sizes: !text.ends_with(SEEN_ONLY), ..described })
    }

    /// Reads the description of a problem folder.
    pub(super) fn read(path: &Path, notation: Notation) -> Result<Self, Phrase> {
        Self::of_file(&read_found(path, MAX_METADATA_BYTES)?, path, notation)
    }

    fn of_file(text: &str, path: &Path, notation: Notation) -> Result<Self, Phrase> {
        Self::parse(text, &path.display().to_string(), path.parent().unwrap_or(Path::new("")), notation)
    }

    /// Takes an argument that is either the text itself or the name of a file that holds it.
    pub fn from_argument(argument: &str, notation: Notation) -> Result<Self, Phrase> {
        let path = Path::new(argument);
        let only_a_name =
            !argument.contains(char::is_whitespace) && !argument.contains("..") && path.extension().is_some();
        if only_a_name || (path.exists() && !path.is_dir()) {
            return Self::of_file(&read_text(path)?, path, notation);
        }
        Self::parse(argument, "--input", Path::new(""), notation)
    }
}
