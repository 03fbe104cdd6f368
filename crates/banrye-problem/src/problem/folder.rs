//! Our own layout of a problem: a folder with `banrye.toml`.
//!
//! Everything but the settings file is optional, and is found by its usual name unless the settings name
//! it: `input.banrye`, `reference.*`, `generator*.*`, `validator.*`, `checker.*` and `samples/*.in`.

use std::fs;
use std::path::{Path, PathBuf};

use banrye_run::{Source, fence};
use banrye_text::{Phrase, phrase};

use super::{
    Content, Context, Convention, Described, Generator, Judging, Problem, Reference, Sample, Validator,
};
use crate::saved;
use crate::settings::{SETTINGS_FILE, SettingsFile};

/// The usual name of the description's file.
pub const DESCRIPTION_FILE: &str = "input.banrye";
/// The folder of `NAME.in` files, each with its `NAME.out` or `NAME.ans`.
pub const SAMPLES_FOLDER: &str = "samples";

/// Endings of files that lie beside programs without being programs.
const NOT_SOURCES: &[&str] = &[
    "in", "out", "ans", "txt", "md", "exe", "o", "obj", "class", "pyc", "h", "hpp", "bak", "orig", "swp",
    "dSYM",
];

/// The problem in `folder`. `None` if it has no settings file, or one that only sets compilers.
pub fn open(folder: &Path, context: &Context) -> Result<Option<Problem>, Phrase> {
    let Some(settings) = SettingsFile::read_if_present(&folder.join(SETTINGS_FILE))? else { return Ok(None) };
    let files = files_in(folder)?;
    let include_dirs: Vec<PathBuf> = settings.testlib.iter().chain(&context.testlib).cloned().collect();
    let source = |path: PathBuf| Source { include_dirs: include_dirs.clone(), ..Source::new(path) };
    let one = |named: &Option<PathBuf>, stem: &str| -> Result<Option<Source>, Phrase> {
        Ok(named.clone().map_or_else(|| only_program(&files, stem), |path| Ok(Some(path)))?.map(source))
    };

    let absolute = dunce::canonicalize(Path::new(".").join(folder)).unwrap_or_else(|_| folder.to_owned());
    let mut problem = Problem::new(Phrase::verbatim(absolute.file_name().unwrap_or_default().display()));
    settings.apply(&mut problem);
    problem.samples = samples_in(&folder.join(SAMPLES_FOLDER))?;
    let usual_description = Some(folder.join(DESCRIPTION_FILE)).filter(|path| path.exists());
    problem.described = settings
        .input
        .clone()
        .or(usual_description)
        .map(|path| Described::read(&path, context.notation))
        .transpose()?;
    problem.reference = one(&settings.reference, "reference")?.map(Reference::unproven);
    let generators =
        settings.generators.clone().unwrap_or_else(|| programs(&files, |stem| stem.starts_with("generator")));
    problem.generators = generators
        .into_iter()
        .map(|path| Generator { source: source(path), seeded: true, answer: None })
        .collect();
    let convention = Convention::Testlib;
    problem.validators.extend(one(&settings.validator, "validator")?.map(|source| Validator {
        source,
        convention,
        args: Vec::new(),
    }));
    if let Some(source) = one(&settings.checker, "checker")? {
        problem.judging = Judging::Checker { source, convention, args: Vec::new() };
        problem.checker_stands_alone = true;
    }
    let has_content = problem.has_rules()
        || problem.reference.is_some()
        || !problem.samples.is_empty()
        || !problem.generators.is_empty();
    Ok((has_content || settings.title().is_some()).then_some(problem))
}

/// Whether this is one of a problem folder's own programs rather than a solution.
pub fn is_problem_program(path: &Path) -> bool {
    let stem = path.file_stem().unwrap_or_default().to_string_lossy().to_lowercase();
    has_role(&stem) && path.with_file_name(SETTINGS_FILE).is_file()
}

/// The files that make up the problem in `folder`, without reading them; none if it has no settings.
pub fn parts(folder: &Path) -> Vec<PathBuf> {
    if !folder.join(SETTINGS_FILE).is_file() {
        return Vec::new();
    }
    let mut parts = programs(&files_in(folder).unwrap_or_default(), has_role);
    parts.extend(files_in(&folder.join(SAMPLES_FOLDER)).unwrap_or_default());
    parts.extend([SETTINGS_FILE, DESCRIPTION_FILE, SAMPLES_FOLDER].map(|name| folder.join(name)));
    parts
}

/// Whether `folder` holds any of a problem's parts by its usual name, the settings aside.
pub(crate) fn has_parts(folder: &Path) -> bool {
    parts(folder).iter().any(|part| !part.ends_with(SETTINGS_FILE) && part.exists())
}

fn has_role(stem: &str) -> bool {
    ["reference", "validator", "checker"].contains(&stem) || stem.starts_with("generator")
}

/// The `NAME.in` files of a folder with their answers, `2.in` before `10.in`.
pub fn samples_in(folder: &Path) -> Result<Vec<Sample>, Phrase> {
    if !folder.is_dir() {
        return Ok(Vec::new());
    }
    let mut inputs = files_in(folder)?;
    inputs.retain(|path| path.extension().is_some_and(|ending| ending == "in"));
    inputs.retain(|path| !saved::is_saved(&path.file_name().unwrap_or_default().to_string_lossy()));
    inputs.sort_by_key(|path| path.as_os_str().len());
    let sample = |path: PathBuf| Sample {
        name: path.display().to_string(),
        answer: answer_beside(&path).map(Content::File),
        input: Content::File(path),
    };
    Ok(inputs.into_iter().map(sample).collect())
}

/// The answer that is named after this input. `NAME.ans` wins, as a `NAME.out` beside it is some program's.
pub fn answer_beside(input: &Path) -> Option<PathBuf> {
    ["ans", "out"].map(|ending| input.with_extension(ending)).into_iter().find(|path| path.is_file())
}

/// The file in `folder` that its name makes the reference.
pub fn reference_in(folder: &Path) -> Option<PathBuf> {
    programs(&files_in(folder).ok()?, |stem| stem == "reference").into_iter().next()
}

fn files_in(folder: &Path) -> Result<Vec<PathBuf>, Phrase> {
    let name = folder.display();
    let listed = if folder.as_os_str().is_empty() { Path::new(".") } else { folder };
    let entries = fence::admit(listed)
        .and_then(|()| fs::read_dir(listed))
        .map_err(|error| phrase!("cannot read {name}: {error}", "{name} 폴더를 읽을 수 없습니다: {error}"))?;
    let names = entries
        .flatten()
        .map(|entry| entry.file_name())
        .filter(|name| !name.as_encoded_bytes().starts_with(b"."));
    let mut files: Vec<PathBuf> = names.map(|name| folder.join(name)).filter(|path| path.is_file()).collect();
    files.sort();
    Ok(files)
}

fn programs(files: &[PathBuf], named: impl Fn(&str) -> bool) -> Vec<PathBuf> {
    let is_program = |path: &&PathBuf| {
        let (Some(stem), Some(ending)) = (path.file_stem(), path.extension()) else { return false };
        let ending = ending.to_string_lossy();
        named(&stem.to_string_lossy().to_lowercase())
            && !NOT_SOURCES.contains(&&*ending)
            && !ending.ends_with('~')
    };
    files.iter().filter(is_program).cloned().collect()
}

fn only_program(files: &[PathBuf], role: &str) -> Result<Option<PathBuf>, Phrase> {
    let mut found = programs(files, |stem| stem == role);
    if let [first, second, ..] = &found[..] {
        let (first, second) = (first.display(), second.display());
        return Err(phrase!(
            "both {first} and {second} could be the {role}; remove one, or choose with `{role} = \"…\"` in {SETTINGS_FILE}",
            "{first}, {second} 중 어느 것이 {role}인지 알 수 없습니다. 하나를 지우거나 {SETTINGS_FILE}에 `{role} = \"…\"`를 적으세요"
        ));
    }
    Ok(found.pop())
}
