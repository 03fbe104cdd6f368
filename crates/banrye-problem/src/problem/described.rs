//! A description of the input, with where it came from.

use std::path::Path;

use banrye_input::{Description, Notation};
use banrye_run::Source;
use banrye_shape::{Grasp, Learned};
use banrye_text::{Phrase, tr};

use super::{Convention, MAX_METADATA_BYTES, Validator, read_found, read_text};

/// The last line of a learned description that falls short of the problem.
const CAVEATS: [(Grasp, &str); 2] = [
    (Grasp::Format, "# The validator has more rules, and refuses most inputs that keep only these.\n"),
    (Grasp::Small, "# No input at the problem's own bounds was seen to be legal.\n"),
];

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
    /// How well it was learned, if it comes from a validator and so may be tighter or looser than the problem.
    pub learned: Option<Grasp>,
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
            learned: None,
            is_of_statement: false,
            unread: banrye_statement::unread_in(text).into_iter().chain(guess).collect(),
            filters: description.checks().iter().map(filter).collect(),
            guessed,
            origin: origin.to_owned(),
            description,
        })
    }

    /// A learned description as it is kept and shown.
    pub fn learned_text(Learned { description, grasp }: Learned) -> String {
        description + CAVEATS.iter().find(|(own, _)| *own == grasp).map_or("", |(_, caveat)| caveat)
    }

    /// Reads such a text. `None` if it is empty or damaged.
    pub fn learned(text: &str) -> Option<Self> {
        let described =
            Self::parse(text, "", Path::new(""), Notation::Lines).ok().filter(|_| !text.is_empty())?;
        let caveat = CAVEATS.iter().find(|(_, caveat)| text.ends_with(caveat));
        Some(Self { learned: Some(caveat.map_or(Grasp::Bounds, |(grasp, _)| *grasp)), ..described })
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
