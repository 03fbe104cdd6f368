//! A package's programs, each of which is one file or one folder.

use std::fs;
use std::path::{Path, PathBuf};

use banrye_run::Source;
use banrye_text::{Phrase, phrase};

use super::metadata::Metadata;
use crate::import::files::{Folder, Testlib, language_rank, split_name};
use crate::problem::{Context, parent, read_found, read_text, unwritable, write_new};

/// Files that lie among programs without being any.
const NOT_PROGRAMS: &[&str] = &["h", "hpp", "md", "txt", "yaml", "o", "class", "pyc"];
/// What shows, in each language, that a file is where a program starts.
const ENTRY_MARKS: &[&str] = &["main(", "main (", "__main__"];

/// A contest's package may have dozens, and each is built before an accusation.
const MAX_REFERENCES: usize = 3;
/// A validator's data file is copied for each of its runs, so a larger one is left out.
const LARGEST_DATA_FILE: u64 = 1 << 20;

pub(super) struct Program {
    pub(super) name: String,
    /// `None` if we cannot build it.
    pub(super) source: Option<Source>,
}

pub(super) struct Programs<'a> {
    package: &'a Folder,
    metadata: &'a Metadata,
    testlib: Testlib,
    cache_dir: &'a Path,
}

impl<'a> Programs<'a> {
    pub(super) fn new(package: &'a Folder, metadata: &'a Metadata, context: &'a Context) -> Self {
        Self {
            package,
            metadata,
            testlib: Testlib::find(package.path(), context),
            cache_dir: &context.cache_dir,
        }
    }

    pub(super) fn input_validators(&self) -> Result<Vec<Program>, Phrase> {
        let paths = [self.listed("input_validators")?, self.listed("input_format_validators")?].concat();
        paths.iter().map(|path| self.program(path)).collect()
    }

    /// None means the default one.
    pub(super) fn output_validators(&self) -> Result<Vec<Program>, Phrase> {
        if !self.metadata.uses_output_validators() {
            return Ok(Vec::new());
        }
        let paths = match self.package.enter("output_validator")? {
            // The folder is itself the program, though drafts of the format kept it one level down.
            Some(folder) if folder.files().any(is_program) => vec![folder.path().to_owned()],
            _ => [self.listed("output_validator")?, self.listed("output_validators")?].concat(),
        };
        if paths.is_empty() && self.metadata.is_legacy() {
            let name = self.package.path().display();
            return Err(phrase!(
                "{name} asks for custom validation, but has nothing in output_validators/",
                "{name} 패키지는 별도의 출력 검증기를 쓴다고 하는데 output_validators/에 아무것도 없습니다"
            ));
        }
        paths.iter().map(|path| self.program(path)).collect()
    }

    /// A few accepted solutions, those in the fastest languages first.
    pub(super) fn accepted(&self) -> Result<Vec<Source>, Phrase> {
        let accepted = self.listed("submissions/accepted")?;
        let mut sources: Vec<_> =
            accepted.iter().filter_map(|path| self.program(path).ok()?.source).collect();
        sources.sort_by_key(|source| language_rank(&source.path.to_string_lossy()));
        sources.truncate(MAX_REFERENCES);
        Ok(sources)
    }

    fn listed(&self, folder: &str) -> Result<Vec<PathBuf>, Phrase> {
        let path = self.package.join(folder);
        if !path.is_dir() {
            return Ok(Vec::new());
        }
        let folder = Folder::read(&path)?;
        let names = folder
            .files()
            .filter(|name| is_program(name))
            .chain(folder.folders().filter(|&name| name != "__pycache__"));
        Ok(names.map(|name| folder.join(name)).collect())
    }

    fn program(&self, path: &Path) -> Result<Program, Phrase> {
        let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
        let path = self.with_constants(path)?;
        let files = match path.is_dir() {
            true => sources_in(&Folder::read(&path)?),
            false => Vec::from_iter(language_rank(&name).map(|_| path)),
        };
        let source = match files.split_first().filter(|(entry, _)| !is_python_2(entry)) {
            Some((entry, others)) => {
                let mut source = self.testlib.source(entry.clone())?;
                source.include_dirs.insert(0, parent(entry).to_owned());
                source.extra_files = others.to_vec();
                Some(source)
            }
            None => None,
        };
        Ok(Program { name, source })
    }

    /// The program itself, or a copy in the cache with the package's constants filled in.
    fn with_constants(&self, path: &Path) -> Result<PathBuf, Phrase> {
        if !self.metadata.has_constants() {
            return Ok(path.to_owned());
        }
        // A single file may include the headers beside it.
        let folder = Folder::read(if path.is_dir() { path } else { parent(path) })?;
        let mut hasher = blake3::Hasher::new();
        let mut filled = Vec::new();
        for name in folder.files() {
            let Ok(text) = read_text(&folder.join(name)) else { continue };
            let text = self.metadata.with_constants(&text, &folder.join(name))?;
            hasher.update(name.as_bytes()).update(b"\0").update(text.as_bytes()).update(b"\0");
            filled.push((name, text));
        }
        let copy = self.cache_dir.join(crate::import::FILLED).join(&hasher.finalize().to_hex()[..32]);
        for (name, text) in filled {
            let file = copy.join(name);
            if let Err(error) = fs::create_dir_all(&copy).and_then(|()| write_new(&file, text.as_bytes()))
                && !file.is_file()
            {
                return Err(unwritable(&file, &error));
            }
        }
        Ok(if path.is_dir() { copy } else { copy.join(path.file_name().unwrap_or_default()) })
    }
}

fn is_program(name: &str) -> bool {
    !name.starts_with('-') && !name.starts_with("README") && !NOT_PROGRAMS.contains(&split_name(name).1)
}

fn is_python_2(path: &Path) -> bool {
    let first_line_says_so = |text: String| {
        text.lines().next().is_some_and(|line| line.starts_with("#!") && line.contains("python2"))
    };
    path.extension().is_some_and(|ending| ending == "py") && read_text(path).is_ok_and(first_line_says_so)
}

/// The sources of a folder's program, its entry point first, and then its data. None if it has scripts of its own, or no clear entry.
fn sources_in(folder: &Folder) -> Vec<PathBuf> {
    let mut names: Vec<&str> = folder.files().filter(|name| language_rank(name).is_some()).collect();
    let by_name = names.iter().position(|name| matches!(split_name(name).0, "__main__" | "main" | "Main"));
    let starts_here = |name: &&str| {
        read_text(&folder.join(name)).is_ok_and(|text| ENTRY_MARKS.iter().any(|mark| text.contains(mark)))
    };
    let entry =
        if names.len() == 1 { Some(0) } else { by_name.or_else(|| names.iter().position(starts_here)) };
    let Some(entry) = entry.filter(|_| !folder.has_file("build") && !folder.has_file("run")) else {
        return Vec::new();
    };
    names[..=entry].rotate_right(1);
    let language = language_rank(names[0]);
    let sources = names.into_iter().filter(|name| language_rank(name) == language);
    let is_data = |name: &&str| {
        let is_code = language_rank(name).is_some() || matches!(split_name(name).1, "h" | "hpp");
        !is_code && read_found(&folder.join(name), LARGEST_DATA_FILE).is_ok()
    };
    sources.chain(folder.files().filter(is_data)).map(|name| folder.join(name)).collect()
}
