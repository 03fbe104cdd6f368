//! Which language a source is in.

use std::path::Path;

use banrye_text::{Phrase, phrase};

use super::custom::CUSTOM;
use super::{LANGUAGES, Language};
use crate::install::for_this_system;
use crate::{LanguageSettings, Settings, Source};

/// A language, with the user's settings for it.
pub(crate) struct LanguageChoice {
    pub(crate) language: &'static Language,
    pub(crate) name: String,
    pub(crate) settings: LanguageSettings,
    pub(crate) standard: Option<String>,
}

impl LanguageChoice {
    /// The built-in languages, then those that the settings add.
    pub(crate) fn all(settings: &Settings) -> Vec<Self> {
        let built_in = LANGUAGES.iter().map(|language| language.name);
        let added = settings.languages.keys().map(String::as_str).filter(|name| find(name).is_none());
        built_in.chain(added).map(|name| Self::named(settings, name)).collect()
    }

    pub(crate) fn for_source(settings: &Settings, source: &Source) -> Result<Self, Phrase> {
        // A table that can have no effect, such as `[languages.python3]`, must not pass in silence.
        let is_idle = |name: &str, table: &LanguageSettings| {
            table.run.is_none() && (find(name).is_none() || table.build.is_some())
        };
        if let Some((name, _)) = settings.languages.iter().find(|(name, table)| is_idle(name, table)) {
            return Err(lacks_run(name));
        }
        match &source.language {
            Some(tag) => Self::for_tag(settings, tag),
            None => Self::for_path(settings, &source.path).ok_or_else(|| {
                let name = source.path.display();
                let mut known: Vec<_> = Self::all(settings).iter().flat_map(Self::extensions).collect();
                known.dedup();
                let known = known.join(", .");
                phrase!(
                    "cannot tell the language of {name}; use one of .{known}, or add its language in the settings",
                    "{name}의 언어를 알 수 없습니다. 확장자를 .{known} 중 하나로 하거나 설정에 언어를 추가하세요"
                )
            }),
        }
    }

    pub(crate) fn for_path(settings: &Settings, path: &Path) -> Option<Self> {
        // As compilers have it, a capital `.C` is C++.
        let extension = match path.extension()?.to_str()? {
            "C" => "cpp".to_owned(),
            other => other.to_ascii_lowercase(),
        };
        let claimed = settings.languages.iter().find(|(_, language)| language.takes(&extension));
        let usual = || LANGUAGES.iter().find(|language| language.extensions.contains(&&*extension));
        let name = claimed.map(|(name, _)| name.as_str()).or_else(|| Some(usual()?.name))?;
        Some(Self::named(settings, name))
    }

    pub(crate) fn for_tag(settings: &Settings, tag: &str) -> Result<Self, Phrase> {
        if settings.languages.contains_key(tag) {
            return Ok(Self::named(settings, tag));
        }
        let lower = tag.to_ascii_lowercase();
        let (word, number) = lower.split_at(lower.find(|c: char| c.is_ascii_digit()).unwrap_or(lower.len()));
        let word = word.trim_end_matches([' ', '-', '_']);
        let language =
            LANGUAGES.iter().find(|language| language.name == word || language.tags.contains(&word));
        match language.filter(|_| !matches!(&*lower, "python2" | "pypy2")) {
            Some(language) => {
                let mut choice = Self::named(settings, language.name);
                // Newer Java compiles older code, and a version of Python or node is not ours to choose.
                if !number.is_empty() && matches!(language.name, "c" | "cpp" | "rust") {
                    choice.standard = Some(number.to_owned());
                }
                Ok(choice)
            }
            None => Err(phrase!(
                "the language {tag} is not known; add it by its commands, as [languages.{tag}] in the settings",
                "{tag} 언어를 모릅니다. 설정의 [languages.{tag}]에 명령을 적어 추가하세요"
            )),
        }
    }

    fn named(settings: &Settings, name: &str) -> Self {
        let settings = settings.languages.get(name).cloned().unwrap_or_default();
        let language = find(name).filter(|_| settings.run.is_none()).unwrap_or(&CUSTOM);
        Self { language, name: name.to_owned(), standard: settings.standard.clone(), settings }
    }

    fn is_custom(&self) -> bool {
        std::ptr::eq(self.language, &CUSTOM)
    }

    pub(crate) fn title(&self) -> &str {
        find(&self.name).map_or(&self.name, |language| language.title)
    }

    pub(crate) fn extensions(&self) -> Vec<String> {
        let usual = find(&self.name).into_iter().flat_map(|language| language.extensions).copied();
        let claimed =
            self.settings.extensions.iter().flatten().map(|extension| extension.trim_start_matches('.'));
        usual.chain(claimed).map(str::to_owned).collect()
    }

    /// The commands to look for, best first.
    pub(crate) fn commands(&self) -> Vec<&Path> {
        let LanguageSettings { compiler, build, run, .. } = &self.settings;
        if self.is_custom() {
            let first = run.as_ref().and_then(|run| build.iter().flatten().chain(run).next());
            return first.map(Path::new).into_iter().collect();
        }
        match compiler {
            Some(compiler) => vec![compiler],
            None => self.language.commands.iter().map(Path::new).collect(),
        }
    }

    /// What to say when none of the commands exists.
    pub(crate) fn missing(&self) -> Phrase {
        let (name, title) = (&self.name, self.title());
        let Some(command) = self.commands().first().map(|command| command.display()) else {
            return lacks_run(name);
        };
        if self.is_custom() || self.settings.compiler.is_some() {
            return phrase!(
                "{command} was not found; install it, or correct [languages.{name}] in the settings",
                "{command}을(를) 찾을 수 없습니다. 설치하거나 설정의 [languages.{name}]을(를) 고치세요"
            );
        }
        let install = for_this_system(self.language.install);
        phrase!(
            "{title} needs {command}, which is not on PATH; install it: {install}",
            "{title}에 필요한 {command}이(가) PATH에 없습니다. 설치하세요: {install}"
        )
    }
}

fn lacks_run(name: &str) -> Phrase {
    let built_in = LANGUAGES.iter().map(|language| language.name).collect::<Vec<_>>().join(", ");
    phrase!(
        "[languages.{name}] in the settings has no `run` command; give it one, or use a built-in name without `build`: {built_in}",
        "설정의 [languages.{name}]에 `run` 명령이 없습니다. 명령을 적거나, `build` 없이 기본 언어 이름({built_in})을 쓰세요"
    )
}

fn find(name: &str) -> Option<&'static Language> {
    LANGUAGES.iter().copied().find(|language| language.name == name)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tags_of_judges_name_a_language_and_its_standard() {
        let tags = [
            ("cpp14", "cpp", Some("14")),
            ("C++23", "cpp", Some("23")),
            ("c99", "c", Some("99")),
            ("rust2021", "rust", Some("2021")),
            ("python3", "python", None),
            ("pypy3", "pypy", None),
            ("nodejs", "javascript", None),
            ("golang", "go", None),
            ("java11", "java", None),
        ];
        for (tag, name, standard) in tags {
            let choice = LanguageChoice::for_tag(&Settings::default(), tag).unwrap();
            assert_eq!((&*choice.name, choice.standard.as_deref()), (name, standard));
        }
        for tag in ["csharp", "python2", ""] {
            assert!(LanguageChoice::for_tag(&Settings::default(), tag).is_err(), "{tag}");
        }
    }
}
