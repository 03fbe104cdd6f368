//! What every layout needs: listing a folder, reading its metadata, and finding `testlib.h`.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_run::{Source, fence};
use banrye_text::{Phrase, phrase, tidy};
use serde::de::{DeserializeOwned, Error as _};
use serde::{Deserialize, Deserializer};
use serde_json::Value;

use crate::problem::{
    Context, Convention, Judging, MAX_METADATA_BYTES, Problem, parent, read_found, read_text,
};
use crate::settings::{SETTINGS_FILE, SettingsFile};

/// How deep test data may be nested.
pub(super) const MAX_DEPTH: usize = 16;

/// A judge may derive a missing time limit from its solutions. This one is above nearly all of those.
const UNSTATED_TIME_LIMIT: Duration = Duration::from_secs(10);

/// Endings of the source files that are worth a try, in the order of their usual speed.
const SOURCE_ENDINGS: &[&str] =
    &["cpp", "cc", "cxx", "c++", "c", "rs", "java", "py", "py3", "js", "go", "kt"];

/// A folder and the names in it, sorted, without hidden ones.
pub(super) struct Folder {
    path: PathBuf,
    files: Vec<String>,
    folders: Vec<String>,
}

impl Folder {
    pub(super) fn read(path: &Path) -> Result<Self, Phrase> {
        let name = path.display();
        let entries = fence::admit(path).and_then(|()| fs::read_dir(path)).map_err(|error| {
            phrase!("cannot read {name}: {error}", "{name} 폴더를 읽을 수 없습니다: {error}")
        })?;
        let (mut files, mut folders) = (Vec::new(), Vec::new());
        for entry in entries.flatten() {
            let name = entry
                .file_name()
                .into_string()
                .ok()
                .filter(|name| !name.starts_with('.') && name != "__MACOSX");
            let kind = entry.file_type().and_then(|kind| match kind.is_symlink() {
                true => entry.path().metadata().map(|target| target.file_type()),
                false => Ok(kind),
            });
            match kind {
                Ok(kind) if kind.is_dir() => folders.extend(name),
                Ok(kind) if kind.is_file() => files.extend(name),
                _ => {}
            }
        }
        files.sort();
        folders.sort();
        Ok(Self { path: path.to_owned(), files, folders })
    }

    /// The folder that holds a file, if it can be listed.
    pub(super) fn of(file: &Path) -> Option<Self> {
        Self::read(parent(file)).ok()
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn name(&self) -> String {
        absolute(&self.path).file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub(super) fn join(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub(super) fn files(&self) -> impl Iterator<Item = &str> {
        self.files.iter().map(String::as_str)
    }

    pub(super) fn folders(&self) -> impl Iterator<Item = &str> {
        self.folders.iter().map(String::as_str)
    }

    pub(super) fn has_file(&self, name: &str) -> bool {
        self.files.binary_search_by(|file| file.as_str().cmp(name)).is_ok()
    }

    pub(super) fn has_folder(&self, name: &str) -> bool {
        self.folders().any(|folder| folder == name)
    }

    /// The folder of this name inside it, if there is one.
    pub(super) fn enter(&self, name: &str) -> Result<Option<Self>, Phrase> {
        self.has_folder(name).then(|| Self::read(&self.join(name))).transpose()
    }
}

/// The path from the root, with the links in its folders resolved but its own name kept.
pub(crate) fn absolute(path: &Path) -> PathBuf {
    let resolved = match path.file_name() {
        Some(name) => dunce::canonicalize(parent(path)).map(|parent| parent.join(name)),
        None => dunce::canonicalize(path),
    };
    resolved.unwrap_or_else(|_| path.to_owned())
}

/// A name without its last ending, and that ending.
pub(super) fn split_name(name: &str) -> (&str, &str) {
    name.rsplit_once('.').unwrap_or((name, ""))
}

/// How good a language is for a reference, best first; `None` if the file is no source.
pub(super) fn language_rank(name: &str) -> Option<usize> {
    let rank = SOURCE_ENDINGS.iter().position(|known| known.eq_ignore_ascii_case(split_name(name).1))?;
    // The endings of C++ are all as good as each other.
    Some(rank.saturating_sub(3))
}

/// Reads a YAML file; one that is missing or empty gives the defaults.
pub(super) fn yaml<T: DeserializeOwned + Default>(path: &Path) -> Result<T, Phrase> {
    yaml_with(path, Ok)
}

/// Like [`yaml`], with the text passed through `prepare` first.
pub(super) fn yaml_with<T: DeserializeOwned + Default>(
    path: &Path,
    prepare: impl Fn(String) -> Result<String, Phrase>,
) -> Result<T, Phrase> {
    if !path.exists() {
        return Ok(T::default());
    }
    let text = prepare(tidy(&read_found(path, MAX_METADATA_BYTES)?).into_owned())?;
    // Otherwise an argument `n` or a title `No` would be read as `false`.
    let options = serde_saphyr::options! { strict_booleans: true };
    let parsed: Option<T> = serde_saphyr::from_str_with_options(&text, options).map_err(|error| {
        let (name, error) = (path.display(), error.to_string());
        let cause = error.lines().next().unwrap_or_default().trim_start_matches("error: ");
        phrase!("cannot read {name}: {cause}", "{name} 파일을 읽을 수 없습니다: {cause}")
    })?;
    Ok(parsed.unwrap_or_default())
}

/// Reads a number that may be in quotes.
pub(super) fn number<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    match Value::deserialize(from)? {
        Value::Null => Ok(None),
        value => {
            (value.as_f64().or_else(|| value.as_str()?.trim().parse().ok()).map(Some)).ok_or_else(|| {
                D::Error::custom(phrase!("{value} is not a number", "{value}은(는) 수가 아닙니다"))
            })
        }
    }
}

/// A time limit that a file states, if it is one that a judge could mean.
pub(super) fn time_limit(seconds: f64, file: &Path) -> Result<Duration, Phrase> {
    let name = file.display();
    (0.001..=3600.0).contains(&seconds).then(|| Duration::from_secs_f64(seconds)).ok_or_else(|| {
        phrase!(
            "{name} gives a time limit of {seconds} s; it must be from 1 ms to an hour",
            "{name} 파일의 시간 제한이 {seconds}초입니다. 1 ms부터 한 시간까지만 됩니다"
        )
    })
}

/// Gives bare tests the limits and the judging of the settings file in their folder.
pub(super) fn apply_settings(
    folder: &Path,
    problem: &mut Problem,
    context: &Context,
) -> Result<SettingsFile, Phrase> {
    let settings = SettingsFile::read_if_present(&folder.join(SETTINGS_FILE))?.unwrap_or_default();
    settings.apply(problem);
    if let Some(path) = &settings.checker {
        let source = Testlib::find(folder, context).source(path.clone())?;
        problem.judging = Judging::Checker { source, convention: Convention::Testlib, args: Vec::new() };
    }
    Ok(settings)
}

/// For a problem whose judge has a time limit that its files do not give.
pub(super) fn assume_time_limit(problem: &mut Problem) {
    let seconds = UNSTATED_TIME_LIMIT.as_secs();
    problem.limits.time = UNSTATED_TIME_LIMIT;
    problem.unstated_limits = Some(phrase!(
        "The problem's files state no time limit, so it is taken as {seconds} s. Give the real one with --time-limit.",
        "문제 파일에 시간 제한이 없어 {seconds}초로 봅니다. 실제 제한은 --time-limit으로 알려 주세요."
    ));
}

/// A limit that a file states in megabytes, as bytes.
pub(super) fn size_limit(megabytes: f64, file: &Path) -> Result<u64, Phrase> {
    let name = file.display();
    (0.5..=1_048_576.0).contains(&megabytes).then_some((megabytes * 1_048_576.0) as u64).ok_or_else(|| {
        phrase!(
            "{name} gives a limit of {megabytes} MB; it must be from 0.5 MB to 1 TB",
            "{name} 파일의 제한이 {megabytes} MB입니다. 0.5 MB부터 1 TB까지만 됩니다"
        )
    })
}

/// Where a problem's own programs find `testlib.h`.
pub(super) struct Testlib(Option<PathBuf>);

impl Testlib {
    /// The nearest copy: in the problem, in the archive around it, or where the settings say.
    pub(super) fn find(problem: &Path, context: &Context) -> Self {
        let problem = dunce::canonicalize(problem).unwrap_or_else(|_| problem.to_owned());
        let in_problem = [problem.clone(), problem.join("files")];
        let in_archive = problem.ancestors().map(|folder| folder.join("third_party/testlib"));
        let mut folders = in_problem.into_iter().chain(in_archive).chain(context.testlib.clone());
        Self(folders.find(|folder| folder.join("testlib.h").is_file()))
    }

    /// A program of the problem. One that needs the header when there is none is an error now, and not a page of
    /// compiler output later.
    pub(super) fn source(&self, path: PathBuf) -> Result<Source, Phrase> {
        let includes = |line: &str| {
            line.trim_start().starts_with('#') && line.contains("include") && line.contains("testlib.h")
        };
        let missing = self.0.is_none() && !path.with_file_name("testlib.h").is_file();
        if missing && read_text(&path).is_ok_and(|text| text.lines().any(includes)) {
            let name = path.display();
            return Err(phrase!(
                "{name} includes testlib.h, and there is none with it; put a copy in the problem's folder, or set `testlib = \"FOLDER\"` in banrye.toml",
                "{name} 파일에 필요한 testlib.h가 없습니다. 문제 폴더에 넣거나 banrye.toml에 `testlib = \"폴더\"`를 적으세요"
            ));
        }
        Ok(Source { include_dirs: self.0.iter().cloned().collect(), ..Source::new(path) })
    }
}
