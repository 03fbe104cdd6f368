//! The layout of the testcase.ac archive: one flat folder, where a file's name gives its role.

use std::collections::BTreeMap;
use std::path::Path;

use banrye_run::Source;
use banrye_text::{Phrase, phrase};
use serde::Deserialize;

use super::files::{
    Folder, Testlib, absolute, assume_time_limit, language_rank, number, size_limit, split_name, time_limit,
    yaml,
};
use super::{Layout, errata, unsupported};
use crate::compare::{Comparison, Spacing};
use crate::problem::{
    Content, Context, Convention, Generator, Judging, Problem, Reference, Sample, Validator,
};
use crate::saved;

pub(super) const LAYOUT: Layout = Layout {
    recognises,
    title: |folder| yaml::<Metadata>(&folder.join(METADATA)).ok()?.title,
    open: |folder, context| open(folder, context).map(Some),
    around: |solution| Folder::of(solution).filter(|folder| folder.has_file(METADATA) && recognises(folder)),
};

const METADATA: &str = "metadata.yaml";

#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Metadata {
    title: Option<String>,
    external_link: Option<String>,
    #[serde(deserialize_with = "number")]
    time_limit_ms: Option<f64>,
    #[serde(deserialize_with = "number")]
    memory_limit_mb: Option<f64>,
    is_special_judge: bool,
    output_only: bool,
    /// Language tags by file name.
    codes: Option<BTreeMap<String, String>>,
}

/// `correct.py` and `correct_fast.cpp` have the role `correct`; `corrected.py` has none.
fn has_role(name: &str, role: &str) -> bool {
    let (stem, ending) = split_name(name);
    let is_source = language_rank(name).is_some() || ending == "cs";
    is_source && stem.strip_prefix(role).is_some_and(|rest| rest.is_empty() || rest.starts_with('_'))
}

fn is_input(name: &str) -> bool {
    (name.starts_with("testcase") || name.contains(".in")) && !name.contains(".out") && !saved::is_saved(name)
}

fn recognises(folder: &Folder) -> bool {
    let has = |role| folder.files().any(|name| has_role(name, role));
    let has_inputs = || has("generator") || has("singlegen") || folder.files().any(is_input);
    if !folder.has_file(METADATA) {
        return has("correct") && has_inputs();
    }
    // Other tools have a file of this name too. A stub with nothing else is still one of the archive's problems.
    let only_its_own = folder.files().all(|name| matches!(name, METADATA | "description.md" | "checker.cpp"));
    has("correct") || folder.has_file("validator.cpp") || has_inputs() || only_its_own
}

fn open(folder: &Folder, context: &Context) -> Result<Problem, Phrase> {
    let file = folder.join(METADATA);
    let metadata: Metadata = yaml(&file)?;
    let id = id_of(folder.path(), metadata.external_link.as_deref());
    let title = metadata.title.clone().unwrap_or_else(|| folder.name());
    let named = id.as_ref().map_or(title.clone(), |id| format!("{id} ({title})"));
    if metadata.is_special_judge && !folder.has_file("checker.cpp") {
        return Err(unsupported(
            named,
            phrase!(
                "a checker for its many right answers, and it has no checker.cpp",
                "스페셜 저지 (checker.cpp가 없습니다)"
            ),
        ));
    }

    let mut problem = Problem::new(Phrase::verbatim(title));
    match metadata.time_limit_ms.unwrap_or(2000.0) {
        // As where each subtask has a limit of its own.
        0.0 => assume_time_limit(&mut problem),
        milliseconds => problem.limits.time = time_limit(milliseconds / 1000.0, &file)?,
    }
    problem.limits.memory =
        size_limit(metadata.memory_limit_mb.filter(|&limit| limit != 0.0).unwrap_or(256.0), &file)?;
    problem.allowance = id.as_ref().is_none_or(|id| id.starts_with("boj/"));
    problem.language_limits = id.as_deref().map(errata::language_limits).unwrap_or_default();
    if id.as_ref().is_some_and(|id| id.starts_with("boj/")) {
        problem.judging = Judging::Compare(Comparison { spacing: Spacing::Width, ..Comparison::default() });
    }
    problem.id = id;
    problem.defines.push("BOJ".to_owned());

    let testlib = Testlib::find(folder.path(), context);
    let source = |name: &str| -> Result<Source, Phrase> {
        let pinned = metadata.codes.as_ref().and_then(|codes| codes.get(name)).cloned();
        let language = pinned.or_else(|| default_tag(name).map(str::to_owned));
        Ok(Source { language, defines: vec!["BOJ".to_owned()], ..testlib.source(folder.join(name))? })
    };
    let with_role = |role: &'static str| folder.files().filter(move |name| has_role(name, role));
    let answer = |name: String| folder.has_file(&name).then(|| Content::File(folder.join(&name)));

    let mut references: Vec<&str> = with_role("correct").collect();
    references.sort_by_key(|name| language_rank(name).unwrap_or(usize::MAX));
    problem.published = !references.is_empty();
    for name in references {
        let Some(fault) = problem.id.as_deref().and_then(|id| errata::fault(id, name)) else {
            problem.add_reference(Reference::accepted(source(name)?));
            continue;
        };
        problem.notes.push(phrase!(
            "The archive's reference {name} was not used, as it is known to be wrong: {fault}.",
            "아카이브의 정답 코드 {name}은(는) 틀린 것으로 확인되어 쓰지 않았습니다: {fault}."
        ));
    }
    if !problem.published {
        problem.notes.push(phrase!(
            "This problem comes without a correct solution.",
            "이 문제에는 정답 코드가 들어 있지 않습니다."
        ));
    }
    let convention = Convention::TestcaseAc;
    if folder.has_file("checker.cpp") {
        problem.judging = Judging::Checker { source: source("checker.cpp")?, convention, args: Vec::new() };
    }
    if metadata.output_only {
        problem.samples.push(Sample {
            name: "-".to_owned(),
            input: Content::Text(String::new()),
            answer: None,
        });
        return Ok(problem);
    }
    if folder.has_file("validator.cpp") {
        problem.validators.push(Validator { source: source("validator.cpp")?, convention, args: Vec::new() });
    }
    for name in with_role("generator") {
        problem.generators.push(Generator { source: source(name)?, seeded: true, answer: None });
    }
    for name in with_role("singlegen") {
        problem.generators.push(Generator {
            source: source(name)?,
            seeded: false,
            answer: answer(format!("{name}.out")),
        });
    }
    let mut inputs: Vec<&str> =
        folder.files().filter(|name| is_input(name) && language_rank(name).is_none()).collect();
    inputs.sort_by_key(|name| (!name.starts_with("sample"), name.len()));
    for name in inputs {
        let answer = answer(name.replacen(".in", ".out", 1)).filter(|_| name.contains(".in"));
        problem.samples.push(Sample {
            name: name.to_owned(),
            input: Content::File(folder.join(name)),
            answer,
        });
    }
    if problem.samples.is_empty() && problem.generators.is_empty() {
        return Err(phrase!(
            "the archive has no inputs for {named}: no samples and no generator",
            "아카이브에 {named} 문제의 입력이 없습니다. 예제도 생성기도 없습니다"
        ));
    }
    Ok(problem)
}

/// The archive's defaults, where they differ from ours.
fn default_tag(name: &str) -> Option<&'static str> {
    match split_name(name).1 {
        "cpp" => Some("cpp23"),
        "c" => Some("c11"),
        _ => None,
    }
}

/// The path below `testcase/`; for a folder that was copied out of the archive, what its link says.
fn id_of(folder: &Path, link: Option<&str>) -> Option<String> {
    let folder = absolute(folder);
    let root = folder.ancestors().skip(1).find(|above| above.ends_with("testcase"));
    let below =
        root.and_then(|root| folder.strip_prefix(root).ok()).filter(|below| below.components().count() > 1);
    below
        .map(|below| below.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"))
        .or_else(|| super::companion::id_in_url(link?))
}
