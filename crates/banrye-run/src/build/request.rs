//! One build, with all that it depends on worked out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use banrye_text::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use super::cache::{Entry, Key};
use super::program::Origin;
use super::{
    BuildDir, BuildError, Flavour, LanguageSettings, Program, Source, Tool, ToolRunner, Toolbox, Tree,
};
use crate::Launch;
use crate::language::function::{self, Wire};
use crate::language::{Language, LanguageChoice, NamedFile, NamedFiles, compilers_own_fault};

/// What a language is asked to build.
pub(crate) struct BuildRequest<'a> {
    pub(crate) toolbox: &'a Toolbox,
    pub(crate) runner: ToolRunner<'a>,
    pub(crate) source: &'a Source,
    pub(crate) flavour: Flavour,
    pub(crate) language: &'static Language,
    /// The language's name in the settings.
    pub(crate) name: String,
    pub(crate) settings: LanguageSettings,
    /// The standard that the source's tag, or else the settings, ask for.
    pub(crate) standard: Option<String>,
    pub(crate) tool: Arc<Tool>,
    pub(crate) tree: Tree,
    pub(crate) files: NamedFiles,
    pub(crate) wire: Option<Wire>,
}

/// What a build found out, which is kept with it.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct BuildFacts {
    /// The native host is linked in.
    pub(crate) hosted: bool,
    /// The binary name of the class with `main`.
    pub(crate) main_class: String,
    /// The C or C++ standard under which it compiled.
    pub(crate) standard: String,
    /// A function compiled only with more standard headers than it includes.
    #[serde(default)]
    pub(crate) lacks_header: bool,
    /// It compiled only with Windows' own 32-bit `long`.
    #[serde(default)]
    pub(crate) has_narrow_long: bool,
    /// The first error of the judge's release of Java, if only a newer one compiled it.
    pub(crate) too_new: Option<String>,
    /// The lines and names of variables that are read before they are set.
    pub(crate) unset_variables: Vec<(u32, String)>,
    /// The likeliest such variable, even if the compiler is not sure of any.
    pub(crate) suspect: Option<(u32, String)>,
}

/// How to run what a language built.
pub(crate) struct Runnable {
    pub(crate) launch: Launch,
    pub(crate) runtime: String,
    pub(crate) notes: Vec<Phrase>,
    pub(crate) refusals: Vec<Phrase>,
    /// Another entry that runs need.
    pub(crate) extra_entry: Option<Entry>,
}

impl Runnable {
    pub(crate) fn new(launch: Launch, runtime: String) -> Self {
        Self { launch, runtime, notes: Vec::new(), refusals: Vec::new(), extra_entry: None }
    }
}

impl<'a> BuildRequest<'a> {
    pub(super) fn new(
        toolbox: &'a Toolbox,
        source: &'a Source,
        flavour: Flavour,
        runner: ToolRunner<'a>,
    ) -> Result<Self, BuildError> {
        let tree = Tree::read(source)?;
        let choice = LanguageChoice::for_source(&toolbox.settings, source).map_err(BuildError::Unable)?;
        let tool = toolbox.tool_for(&choice, runner)?;
        let LanguageChoice { language, name, settings, standard } = choice;
        let flavour = if language.flavours.contains(&flavour) { flavour } else { Flavour::Plain };
        let files = NamedFiles::default();
        let mut request = Self {
            toolbox,
            runner,
            source,
            flavour,
            language,
            name,
            settings,
            standard,
            tool,
            tree,
            files,
            wire: None,
        };
        (language.gather)(&mut request)?;
        request.wire = function::attach_driver(&mut request);
        Ok(request)
    }

    /// The compiler or interpreter of another built-in language.
    pub(crate) fn tool_of(&self, language: &str) -> Result<Arc<Tool>, BuildError> {
        let choice = LanguageChoice::for_tag(&self.toolbox.settings, language).map_err(BuildError::Unable)?;
        self.toolbox.tool_for(&choice, self.runner)
    }

    /// The other files in its language that were named with the source or supplied, from its folder.
    pub(crate) fn extra_units(&self) -> Vec<PathBuf> {
        let units = self.extra_files().filter(|path| self.is_in_language(path));
        let supplied =
            self.tree.supplied.keys().filter(|name| *name != self.tree.entry_name()).map(PathBuf::from);
        let supplied = supplied.filter(|path| self.is_in_language(path));
        units.map(|path| Path::new(".").join(self.tree.relative(&path))).chain(supplied).collect()
    }

    fn data_files(&self) -> Vec<(String, Arc<str>)> {
        let data = self.extra_files().filter(|path| !self.is_in_language(path));
        data.map(|path| (self.tree.relative(&path).display().to_string(), self.tree.others[&path].clone()))
            .collect()
    }

    fn extra_files(&self) -> impl Iterator<Item = PathBuf> {
        let files = self.source.extra_files.iter().map(|path| self.source.snapshot.locate(path));
        files.filter(|path| self.tree.others.contains_key(path))
    }

    fn is_in_language(&self, path: &Path) -> bool {
        self.language.extensions.iter().any(|ours| path.extension() == Some(ours.as_ref()))
    }

    pub(super) fn build(self) -> Result<Program, BuildError> {
        let key = self.key();
        let (entry, facts) = self.toolbox.cache.get_or_make(key, self.runner, |dir| {
            self.tree.stage(dir.root)?;
            let cwd = self.tree.staged_home(dir.root);
            let compiled = (self.language.compile)(&self, BuildDir { cwd: &cwd, ..dir });
            compiled.map_err(|error| self.explained(dir.root, error))
        })?;
        Ok(self.into_program(key, entry, &facts))
    }

    fn key(&self) -> Key {
        let LanguageSettings { flags, build, run, .. } = &self.settings;
        Key::of((
            (&self.name, self.flavour, &self.standard, flags, build, run, &self.source.defines),
            (self.tool.identity(), self.language.linked_source, self.extra_units(), self.source.platform),
            (self.tree.staged_home(Path::new("")), self.tree.copies().collect::<Vec<_>>(), &self.source.call),
        ))
    }

    fn explained(&self, root: &Path, error: BuildError) -> BuildError {
        let BuildError::Compile { output, mut hints } = error else { return error };
        let output = self.tree.in_users_terms(&[root.to_owned()], &output);
        if let Some(said) = compilers_own_fault(&output) {
            let name = &self.name;
            return BuildError::Unable(phrase!(
                "the compiler failed, through no fault of the program: {said}; try again, and check [languages.{name}] in the settings",
                "프로그램이 아니라 컴파일러의 문제로 빌드하지 못했습니다: {said}. 다시 시도하고 설정의 [languages.{name}]을(를) 확인하세요"
            ));
        }
        if let Some(remedy) = self.language.missing_library(self, &output) {
            return BuildError::Unable(remedy);
        }
        hints.extend(self.language.advice_for(self, &output));
        BuildError::Compile { output, hints }
    }

    fn into_program(self, key: Key, entry: Entry, facts: &BuildFacts) -> Program {
        let Runnable { launch, runtime, mut notes, refusals, extra_entry } =
            (self.language.runnable)(&self, &entry.path, facts);
        notes.extend(self.language.judge_notes(&self));
        let names = |files: &[NamedFile]| files.iter().map(|file| file.name.clone()).collect();
        let (input_files, output_files) = (names(&self.files.inputs), names(&self.files.outputs));
        let data_files = self.data_files();
        let origin = Origin {
            sanitizer_gap: self.language.sanitizer_gap(&self.tool),
            language: self.language,
            platform: self.source.platform,
            tool: self.tool.path.clone(),
            files: self.files,
            wire: self.wire,
            unset_variable: facts.suspect.clone(),
            tree: self.tree,
            roots: [self.toolbox.cache.work_folder(key), entry.path.clone()],
            _entries: extra_entry.into_iter().chain([entry]).collect(),
        };
        Program {
            launch,
            language: self.name,
            runtime,
            fingerprint: key.to_string(),
            notes,
            refusals,
            time_factor: self.settings.time_factor,
            memory_factor: self.settings.memory_factor,
            data_files,
            input_files,
            output_files,
            origin: Arc::new(origin),
        }
    }
}
