//! From a source file to a program that can be run.
//!
//! The [`Source`] and the local files that it uses are read once. With its language, its settings and its
//! compiler they make a [`BuildRequest`], whose hash names an entry of the [`Cache`]. If that entry is
//! missing, the language compiles UTF-8 copies of the files in an empty [`BuildDir`], which then becomes the
//! entry. The result is a [`Program`] that keeps its entry from being evicted, or a [`BuildError`].
//!
//! The user's files are never changed, and messages name them and not the copies. Whatever can change the
//! result of a build must be part of its hash. Every command goes through the request's [`ToolRunner`].

mod cache;
mod commands;
mod doctor;
mod error;
mod places;
mod platform;
mod program;
mod request;
mod settings;
mod source;
mod tool;
mod tree;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use banrye_call::Survey;
use banrye_text::Phrase;

pub use self::cache::{Cache, weight};
pub(crate) use self::cache::{Entry, Key, walk};
pub(crate) use self::commands::{BuildDir, Call, ToolRunner};
pub use self::doctor::{Installation, LanguageStatus};
pub use self::error::BuildError;
pub(crate) use self::places::visual_studio;
pub use self::platform::Platform;
pub use self::program::{Crash, Program};
pub(crate) use self::request::{BuildFacts, BuildRequest, Runnable};
pub use self::settings::{LanguageSettings, Settings};
pub use self::source::{Flavour, Snapshot, Source};
use self::tool::Tools;
pub(crate) use self::tool::{Identify, Tool, version_in};
pub(crate) use self::tree::Tree;
use crate::Cancel;
use crate::language::{LanguageChoice, PendingHeaders};

/// A language that a source can be in, whether or not it is installed.
pub struct KnownLanguage {
    /// Its name in the settings, such as `cpp`.
    pub name: String,
    /// Its name for people, such as `C++`.
    pub title: String,
    /// The extension that chooses it. PyPy has none, since Python's is CPython's.
    pub extension: Option<String>,
}

/// Builds programs, from any number of threads. It looks for a compiler when one is first needed.
pub struct Toolbox {
    settings: Settings,
    cache: Cache,
    tools: Tools,
    contained: bool,
    pub(crate) pending_headers: PendingHeaders,
}

impl Toolbox {
    /// Touches nothing yet. If `cache_dir` turns out not to be writable, a temporary folder stands in.
    pub fn new(settings: Settings, cache_dir: PathBuf) -> Self {
        Self {
            settings,
            cache: Cache::new(cache_dir),
            tools: Tools::default(),
            contained: true,
            pending_headers: PendingHeaders::default(),
        }
    }

    /// Sets whether this toolbox keeps compilers from the user's files and the network. By default it does.
    pub fn contained(self, contained: bool) -> Self {
        Self { contained, ..self }
    }

    /// The cache that builds are kept in.
    pub fn cache(&self) -> &Cache {
        &self.cache
    }

    /// Whether the path's extension is that of a known language, installed or not.
    pub fn recognises(&self, path: &Path) -> bool {
        self.language_of(path).is_some()
    }

    /// The name of the language that the path's extension chooses.
    pub fn language_of(&self, path: &Path) -> Option<String> {
        LanguageChoice::for_path(&self.settings, path).map(|choice| choice.name)
    }

    /// The built-in languages, then those that the settings add.
    pub fn languages(&self) -> Vec<KnownLanguage> {
        let known = |choice: LanguageChoice| {
            let chooses = |ending: &String| {
                self.language_of(&Path::new("a").with_extension(ending)).as_ref() == Some(&choice.name)
            };
            let extension = choice.extensions().into_iter().find(chooses);
            KnownLanguage { title: choice.title().to_owned(), name: choice.name, extension }
        };
        LanguageChoice::all(&self.settings).into_iter().map(known).collect()
    }

    /// The ways in which the source can be built. Asking for another gives the plain build.
    pub fn flavours(&self, source: &Source) -> &[Flavour] {
        LanguageChoice::for_source(&self.settings, source)
            .map_or(&[Flavour::Plain], |choice| choice.language.flavours)
    }

    /// The functions and classes that a source defines. There are none if it cannot be read, which its build
    /// will say.
    pub fn survey(&self, source: &Source) -> Result<Survey, Phrase> {
        match (LanguageChoice::for_source(&self.settings, source), source.snapshot.read(&source.path)) {
            (Ok(choice), Ok(text)) => choice.language.survey(&text),
            _ => Ok(Survey::default()),
        }
    }

    /// The same source for PyPy, if it is Python that would run on CPython.
    pub fn on_pypy(&self, source: &Source) -> Option<Source> {
        let choice = LanguageChoice::for_source(&self.settings, source).ok()?;
        (choice.language.name == "python")
            .then(|| Source { language: Some("pypy".to_owned()), ..source.clone() })
    }

    /// Builds the source, unless the cache already holds that build.
    pub fn build(&self, source: &Source, flavour: Flavour) -> Result<Program, BuildError> {
        self.build_until(source, flavour, &Cancel::default())
    }

    /// As [`build`](Self::build), but gives up as soon as `cancel` is cancelled.
    pub fn build_until(
        &self,
        source: &Source,
        flavour: Flavour,
        cancel: &Cancel,
    ) -> Result<Program, BuildError> {
        BuildRequest::new(self, source, flavour, self.runner(cancel))?.build()
    }

    /// Whether [`prepare`](Self::prepare) has work to do.
    pub fn wants_preparing(&self) -> bool {
        self.pending_headers.any()
    }

    /// Precompiles the headers that the builds so far went without, so that later ones take a third of
    /// the time. This costs some seconds, once: call it after the verdict is shown.
    pub fn prepare(&self, cancel: &Cancel) {
        self.pending_headers.precompile(&self.cache, self.runner(cancel));
    }

    fn runner<'a>(&self, cancel: &'a Cancel) -> ToolRunner<'a> {
        ToolRunner { contained: self.contained, cancel }
    }

    fn tool_for(&self, choice: &LanguageChoice, runner: ToolRunner<'_>) -> Result<Arc<Tool>, BuildError> {
        let LanguageChoice { language, .. } = choice;
        // A question may have gone unanswered after a cancellation, so that result must not be cached.
        let identify = |path: &Path| {
            (language.identify)(path, runner).and_then(|tool| runner.cancel.check().map(|()| tool))
        };
        let found = self.tools.find(&self.cache, language.name, &choice.commands(), identify);
        found.unwrap_or_else(|| Err(BuildError::Unable(choice.missing())))
    }
}
