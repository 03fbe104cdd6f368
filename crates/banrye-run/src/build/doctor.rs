//! What this machine can build, found by building and running a tiny program in each language.

use std::path::PathBuf;
use std::time::Duration;
use std::{fs, thread};

use banrye_text::{Phrase, phrase};

use super::{BuildError, Flavour, Source, Toolbox};
use crate::language::LanguageChoice;
use crate::threads::joined;
use crate::{Cancel, Ending, Job, Limits, Runner, RunnerOptions};

/// The state of one language on this machine.
#[derive(Clone, Debug)]
pub struct LanguageStatus {
    /// Its name in the settings, such as `cpp`.
    pub name: String,
    /// Its name for people, such as `C++`.
    pub title: String,
    /// The file name extensions that choose it.
    pub extensions: Vec<String>,
    /// What was found, or what is wrong and what to install.
    pub found: Result<Installation, Phrase>,
}

/// A compiler or interpreter that works.
#[derive(Clone, Debug)]
pub struct Installation {
    /// The real command, behind any shim.
    pub path: PathBuf,
    /// Its maker and version, such as `GCC 12.2.0`.
    pub version: String,
    /// Whether programs start warm.
    pub warm: bool,
    /// Whether sanitized builds run; `None` in a language that has none.
    pub sanitizers: Option<bool>,
    /// What to install to get what is missing.
    pub advice: Vec<Phrase>,
}

impl Toolbox {
    /// Tries every language for real, so the first call takes some seconds.
    pub fn doctor(&self) -> Vec<LanguageStatus> {
        let choices = LanguageChoice::all(&self.settings);
        thread::scope(|scope| {
            let threads: Vec<_> = choices.iter().map(|choice| scope.spawn(|| self.status(choice))).collect();
            threads.into_iter().map(|thread| joined(thread.join())).collect()
        })
    }

    fn status(&self, choice: &LanguageChoice) -> LanguageStatus {
        LanguageStatus {
            name: choice.name.clone(),
            title: choice.title().to_owned(),
            extensions: choice.extensions(),
            found: self.examine(choice),
        }
    }

    fn examine(&self, choice: &LanguageChoice) -> Result<Installation, Phrase> {
        let tool = self.tool_for(choice, self.runner(&Cancel::default())).map_err(|error| error.message())?;
        let title = choice.title();
        let starts_warm = |flavour| {
            self.starts_warm(choice, flavour).map_err(|error| {
                let cause = error.message();
                phrase!("{title}: {cause}", "{title}: {cause}")
            })
        };
        let warm = starts_warm(Flavour::Plain)?;
        let has_sanitizers = choice.language.flavours.contains(&Flavour::Sanitized);
        let gap = choice.language.sanitizer_gap(&tool);
        let sanitized = has_sanitizers.then(|| starts_warm(Flavour::Sanitized).and(gap.map_or(Ok(()), Err)));
        Ok(Installation {
            path: tool.path.clone(),
            version: format!("{} {}", tool.maker, tool.version).trim().to_owned(),
            warm,
            sanitizers: sanitized.as_ref().map(Result::is_ok),
            advice: sanitized.and_then(Result::err).into_iter().collect(),
        })
    }

    /// An error if the language's tiny program does not build or run.
    fn starts_warm(&self, choice: &LanguageChoice, flavour: Flavour) -> Result<bool, BuildError> {
        let Some((name, text)) = choice.language.empty_program else { return Ok(false) };
        let folder = tempfile::tempdir()?;
        let source = Source { language: Some(choice.name.clone()), ..Source::new(folder.path().join(name)) };
        fs::write(&source.path, text)?;
        let program = self.build(&source, flavour)?;
        let job =
            Job::new(b"", Limits { time: Duration::from_secs(20), memory: 1 << 30, ..Limits::default() });
        let mut runner = Runner::new(&program.launch, RunnerOptions::default());
        let run = runner.run(&job)?;
        if run.ending == Ending::Exited(0) {
            return Ok(run.warm);
        }
        let said = program.stderr(&run);
        let said = said.lines().next().unwrap_or_default();
        Err(BuildError::Unable(phrase!(
            "an empty program builds but does not run: {said}",
            "빈 프로그램이 빌드는 되지만 실행되지 않습니다: {said}"
        )))
    }
}
