//! Any folder of inputs with their answers: `NAME.in` with `NAME.out` or `NAME.ans`.

use std::io::Read;
use std::path::Path;

use banrye_text::{Phrase, phrase};

use super::Layout;
use super::files::{Folder, Testlib, apply_settings, language_rank, split_name};
use crate::problem::{Content, Context, Convention, Judging, Problem, Sample, Validator};
use crate::saved;

pub(super) const LAYOUT: Layout = Layout {
    recognises: has_pairs,
    title: |_| None,
    open: |folder, context| problem(folder, samples(folder), context).map(Some),
    around,
};

/// How far below a folder its pairs may lie, as in `subtask1/01.in`.
const NESTING: usize = 2;

/// The names that this input's answer may have; none if it is no input.
fn answer_names(name: &str) -> Vec<String> {
    let name_without_txt = name.strip_suffix(".txt").unwrap_or(name);
    let txt = &name[name_without_txt.len()..];
    match (name_without_txt.strip_suffix(".in"), name.strip_prefix("input")) {
        _ if saved::is_saved(name) => Vec::new(),
        (Some(stem), _) => ["ans", "out"].map(|ending| format!("{stem}.{ending}{txt}")).into(),
        (None, Some(rest)) if !txt.is_empty() => vec![format!("output{rest}")],
        _ => Vec::new(),
    }
}

/// `a.out` is as often a program as the answer to `a.in`.
fn is_executable(path: &Path) -> bool {
    let mut magic = [0; 4];
    banrye_run::fence::open(path).and_then(|mut file| file.read_exact(&mut magic)).is_ok()
        && matches!(&magic, b"\x7fELF" | b"\xcf\xfa\xed\xfe" | b"\xca\xfe\xba\xbe")
}

fn answer_to(folder: &Folder, input: &str) -> Option<String> {
    answer_names(input).into_iter().find(|name| folder.has_file(name) && !is_executable(&folder.join(name)))
}

pub(super) fn has_pairs(folder: &Folder) -> bool {
    folder.files().any(|name| answer_to(folder, name).is_some())
}

/// The inputs of a folder, `2.in` before `10.in`. One without an answer can still show a crash.
pub(super) fn samples(folder: &Folder) -> Vec<Sample> {
    let mut inputs: Vec<&str> =
        folder.files().filter(|name| name.ends_with(".in") || answer_to(folder, name).is_some()).collect();
    inputs.retain(|name| !answer_names(name).is_empty());
    inputs.sort_by_key(|name| name.len());
    let sample = |name: &str| Sample {
        name: name.to_owned(),
        input: Content::File(folder.join(name)),
        answer: answer_to(folder, name).map(|answer| Content::File(folder.join(&answer))),
    };
    inputs.into_iter().map(sample).collect()
}

/// The problem that these samples make, with the settings, testlib validator and checker in `folder`, if any.
pub(super) fn problem(folder: &Folder, samples: Vec<Sample>, context: &Context) -> Result<Problem, Phrase> {
    let mut problem = Problem::new(Phrase::verbatim(folder.name()));
    problem.samples = samples;
    let settings = apply_settings(folder.path(), &mut problem, context)?;
    let testlib = Testlib::find(folder.path(), context);
    let program = |role: &str| {
        let name = folder.files().find(|name| split_name(name).0 == role && language_rank(name).is_some());
        name.map(|name| testlib.source(folder.join(name))).transpose()
    };
    let convention = Convention::Testlib;
    problem.validators.extend(program("validator")?.map(|source| Validator {
        source,
        convention,
        args: Vec::new(),
    }));
    if settings.checker.is_none()
        && let Some(source) = program("checker")?
    {
        problem.judging = Judging::Checker { source, convention, args: Vec::new() };
    }
    if !settings.states_time_limit() {
        problem.unstated_limits = Some(phrase!(
            "These test files state no limits. Give the problem's with --time-limit and --memory-limit.",
            "이 테스트 파일에는 제한이 적혀 있지 않습니다. 문제의 제한은 --time-limit과 --memory-limit으로 알려 주세요."
        ));
    }
    Ok(problem)
}

/// A folder whose pairs are all in folders below it. Folders that hold solutions are problems of their own.
pub(super) fn open_nested(folder: &Folder, context: &Context) -> Result<Option<Problem>, Phrase> {
    let mut found = Vec::new();
    if gather(folder, "", NESTING, &mut found).is_none() || found.is_empty() {
        return Ok(None);
    }
    problem(folder, found, context).map(Some)
}

fn gather(folder: &Folder, prefix: &str, depth: usize, found: &mut Vec<Sample>) -> Option<()> {
    for name in folder.folders().filter(|_| depth > 0) {
        let Ok(Some(inner)) = folder.enter(name) else { continue };
        let prefix = format!("{prefix}{name}/");
        let before = found.len();
        if has_pairs(&inner) {
            found.extend(
                samples(&inner)
                    .into_iter()
                    .map(|sample| Sample { name: prefix.clone() + &sample.name, ..sample }),
            );
        }
        gather(&inner, &prefix, depth - 1, found)?;
        let is_a_problem =
            |name: &str| language_rank(name).is_some() || name.ends_with(".yaml") || name.ends_with(".toml");
        if found.len() > before && inner.files().any(is_a_problem) {
            return None;
        }
    }
    Some(())
}

/// Pairs beside a solution are its tests only if they are numbered: `a.out` or `output.txt` may well be what
/// the program itself last printed.
fn around(solution: &Path) -> Option<Folder> {
    let own = solution.file_stem()?.to_str()?;
    let folder = Folder::of(solution).filter(|folder| has_pairs(folder) && holds_one_problem(folder))?;
    let numbered = |name: &str| name.contains(|c: char| c.is_ascii_digit()) && split_name(name).0 != own;
    let all_numbered = folder.files().filter(|name| answer_to(&folder, name).is_some()).all(numbered);
    all_numbered.then_some(folder)
}

/// False where the sources are named for different problems (`A.cpp` and `B.cpp`, `1000.py` and `1912.py`),
/// since the tests can then be any one's.
pub(super) fn holds_one_problem(folder: &Folder) -> bool {
    let problem_named = |name: &str| {
        let stem = split_name(name).0.to_lowercase();
        let number =
            stem.split(|c: char| !c.is_ascii_digit()).find(|digits| digits.len() >= 3).map(str::to_owned);
        number.or((stem.len() == 1).then_some(stem))
    };
    let mut named = folder.files().filter(|name| language_rank(name).is_some()).filter_map(problem_named);
    named.next().is_none_or(|first| named.all(|other| other == first))
}
