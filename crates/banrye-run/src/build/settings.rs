//! The `[languages.NAME]` tables of a settings file.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

/// The settings of every language, by its name.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(transparent)]
pub struct Settings {
    /// A built-in name changes that language; any other name adds one.
    pub languages: BTreeMap<String, LanguageSettings>,
}

/// One `[languages.NAME]` table. What is left out keeps its default.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct LanguageSettings {
    /// The compiler or interpreter: a name on `PATH`, or a path.
    #[serde(alias = "interpreter")]
    pub compiler: Option<PathBuf>,
    /// A C or C++ standard, a Rust edition or a Java release.
    pub standard: Option<String>,
    /// More flags for the compiler, which come after ours.
    pub flags: Option<Vec<String>>,
    /// More folders in which C and C++ find headers.
    #[serde(alias = "include_dirs")]
    pub include_dirs: Option<Vec<PathBuf>>,
    /// The file name extensions that this language takes, ahead of any other language.
    pub extensions: Option<Vec<String>>,
    /// With `run`: the command that compiles, or checks, `{source}`.
    pub build: Option<Vec<String>>,
    /// The command that runs the program. Giving it defines the language by its commands.
    pub run: Option<Vec<String>>,
    /// What a problem's time limit is multiplied by.
    #[serde(alias = "time_factor")]
    pub time_factor: Option<u32>,
    /// What a problem's memory limit is multiplied by.
    #[serde(alias = "memory_factor")]
    pub memory_factor: Option<u32>,
}

impl Settings {
    /// These settings, with each key that `other` gives in place of ours.
    #[must_use]
    pub fn overridden_by(&self, other: &Settings) -> Settings {
        let mut languages = self.languages.clone();
        for (name, over) in other.languages.clone() {
            let under = languages.remove(&name).unwrap_or_default();
            let merged = LanguageSettings {
                compiler: over.compiler.or(under.compiler),
                standard: over.standard.or(under.standard),
                flags: over.flags.or(under.flags),
                include_dirs: over.include_dirs.or(under.include_dirs),
                extensions: over.extensions.or(under.extensions),
                build: over.build.or(under.build),
                run: over.run.or(under.run),
                time_factor: over.time_factor.or(under.time_factor),
                memory_factor: over.memory_factor.or(under.memory_factor),
            };
            languages.insert(name, merged);
        }
        Settings { languages }
    }

    /// These settings, with relative paths taken from `folder`, where their file lies.
    #[must_use]
    pub fn relative_to(mut self, folder: &Path) -> Settings {
        for language in self.languages.values_mut() {
            let compiler = language.compiler.iter_mut().filter(|path| path.components().count() > 1);
            for path in compiler.chain(language.include_dirs.iter_mut().flatten()) {
                *path = match (path.strip_prefix("~"), std::env::home_dir()) {
                    (Ok(rest), Some(home)) => home.join(rest),
                    _ => folder.join(&path),
                };
            }
        }
        self
    }
}

impl LanguageSettings {
    pub(crate) fn flags(&self) -> &[String] {
        self.flags.as_deref().unwrap_or_default()
    }

    pub(crate) fn takes(&self, extension: &str) -> bool {
        let mut ours = self.extensions.iter().flatten();
        ours.any(|ours| ours.trim_start_matches('.').eq_ignore_ascii_case(extension))
    }
}
