//! The test cases under `data/`, each with the arguments that it inherits from its groups.

use std::path::{Path, PathBuf};

use banrye_text::{Phrase, grouped, phrase};
use serde::Deserialize;
use serde_json::Value;

use super::metadata::{Metadata, text, words};
use crate::import::files::{Folder, MAX_DEPTH, split_name, yaml_with};
use crate::problem::{Content, Sample};

/// Files and folders under `data/`. Links can make a few of them look like very many.
const MAX_ENTRIES: usize = 200_000;

pub(super) struct Case {
    pub(super) sample: Sample,
    pub(super) output_validator_args: Vec<String>,
    input_validator_args: Value,
    has_args: bool,
    has_files: bool,
}

/// `testdata.yaml`, `test_group.yaml`, or a case's own file.
#[derive(Clone, Default, Deserialize)]
#[serde(default)]
struct Arguments {
    args: Option<Value>,
    #[serde(alias = "input_validator_flags")]
    input_validator_args: Option<Value>,
    #[serde(alias = "output_validator_flags")]
    output_validator_args: Option<Value>,
}

impl Case {
    pub(super) fn beyond_us(&self) -> Option<Phrase> {
        let name = &self.sample.name;
        match (self.has_args, self.has_files) {
            (true, _) => Some(phrase!(
                "command-line arguments for the solution ({name})",
                "풀이에 넘기는 명령줄 인자 ({name})"
            )),
            (_, true) => {
                Some(phrase!("extra files for the solution ({name})", "풀이가 읽는 추가 파일 ({name})"))
            }
            _ => None,
        }
    }

    pub(super) fn input_validator_args(&self, validator: &str) -> Vec<String> {
        let all = &self.input_validator_args;
        let is_it = |name: &str| name == validator || name == split_name(validator).0;
        match all.as_object() {
            None => words(all),
            // The legacy form names one validator; the newer one maps each name to its arguments.
            Some(_) if all.get("name").and_then(text).is_some_and(|name| is_it(&name)) => {
                words(&all["flags"])
            }
            Some(by_name) => {
                by_name.iter().find(|(name, _)| is_it(name)).map(|(_, args)| words(args)).unwrap_or_default()
            }
        }
    }
}

/// The samples, then the secret cases.
pub(super) fn cases(package: &Folder, metadata: &Metadata) -> Result<Vec<Case>, Phrase> {
    let Some(data) = package.enter("data")? else { return Ok(Vec::new()) };
    let root = dunce::canonicalize(package.path()).unwrap_or_else(|_| package.path().to_owned());
    let mut walk = Walk { root, metadata, cases: Vec::new(), entries: 0 };
    let inherited = walk.group_arguments(&data, &Arguments::default())?;
    for name in ["sample", "secret"] {
        if let Some(group) = data.enter(name)? {
            walk.group(&group, name, &inherited)?;
        }
    }
    Ok(walk.cases)
}

struct Walk<'a> {
    root: PathBuf,
    metadata: &'a Metadata,
    cases: Vec<Case>,
    entries: usize,
}

impl Walk<'_> {
    fn arguments(&self, file: &Path, inherited: &Arguments) -> Result<Arguments, Phrase> {
        let own: Arguments = yaml_with(file, |text| self.metadata.with_constants(&text, file))?;
        let inherited = inherited.clone();
        Ok(Arguments {
            args: own.args.or(inherited.args),
            input_validator_args: own.input_validator_args.or(inherited.input_validator_args),
            output_validator_args: own.output_validator_args.or(inherited.output_validator_args),
        })
    }

    fn group_arguments(&self, group: &Folder, inherited: &Arguments) -> Result<Arguments, Phrase> {
        self.arguments(
            &group.join("test_group.yaml"),
            &self.arguments(&group.join("testdata.yaml"), inherited)?,
        )
    }

    fn group(&mut self, group: &Folder, name: &str, inherited: &Arguments) -> Result<(), Phrase> {
        self.entries += 1 + group.files().count();
        if self.entries > MAX_ENTRIES || name.matches('/').count() >= MAX_DEPTH {
            let (package, most) = (self.root.display(), grouped(MAX_ENTRIES));
            return Err(phrase!(
                "the test data of {package} has more than {most} files, or lies more than {MAX_DEPTH} folders deep",
                "{package} 패키지의 테스트 데이터가 파일 {most}개보다 많거나 폴더 {MAX_DEPTH}단계보다 깊습니다"
            ));
        }
        let inherited = self.group_arguments(group, inherited)?;
        for stem in
            group.files().filter(|file| !file.starts_with('-')).filter_map(|file| file.strip_suffix(".in"))
        {
            let arguments = self.arguments(&group.join(&format!("{stem}.yaml")), &inherited)?;
            let answer = Some(format!("{stem}.ans")).filter(|answer| group.has_file(answer));
            let sample = Sample {
                name: format!("data/{name}/{stem}.in"),
                input: self.content(group.join(&format!("{stem}.in")))?,
                answer: answer.map(|answer| self.content(group.join(&answer))).transpose()?,
            };
            let flags = arguments.output_validator_args.unwrap_or_default();
            self.cases.push(Case {
                sample,
                output_validator_args: [&self.metadata.validator_flags, flags.get("flags").unwrap_or(&flags)]
                    .map(words)
                    .concat(),
                input_validator_args: arguments.input_validator_args.unwrap_or_default(),
                has_args: arguments.args.is_some_and(|args| !words(&args).is_empty()),
                has_files: group.has_folder(&format!("{stem}.files")),
            });
        }
        for inner in group.folders().filter(|inner| !inner.starts_with('-') && !inner.ends_with(".files")) {
            self.group(&Folder::read(&group.join(inner))?, &format!("{name}/{inner}"), &inherited)?;
        }
        Ok(())
    }

    /// A link out of the package could put any of the user's files into a report.
    fn content(&self, path: PathBuf) -> Result<Content, Phrase> {
        if dunce::canonicalize(&path).is_ok_and(|target| target.starts_with(&self.root)) {
            return Ok(Content::File(path));
        }
        let name = path.display();
        Err(phrase!(
            "{name} is a link that leads out of the package; replace it with a copy of its file",
            "{name} 링크가 패키지 밖을 가리킵니다. 파일의 복사본으로 바꾸세요"
        ))
    }
}
