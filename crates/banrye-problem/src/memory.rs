//! What is remembered of a solution's file between checks: the problem that it was checked against, and what has
//! become of its failures.
//!
//! Each file has one small record in the user's data folder, named by a hash of its path. A record is a
//! convenience, so one that cannot be read or written is passed over.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::{env, fs};

use banrye_call::Order;
use banrye_statement::MAX_BYTES;
use serde::{Deserialize, Serialize};

use crate::problem::{MAX_METADATA_BYTES, parent, read_found, write_over};
use crate::settings::SETTINGS_FILE;
use crate::{Choice, Environment, Page, builtin, import, judges};

const FORMAT: u32 = 1;

/// The record of one solution.
pub struct Memory {
    path: PathBuf,
    record: Record,
    as_read: Record,
    /// A hash of the statement beside the file, and of the address of the problem that an editor keeps there.
    neighbour: String,
}

#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Record {
    format: u32,
    file: PathBuf,
    flags: Option<Flags>,
    /// By a hash of the input.
    failures: BTreeMap<String, PastFailure>,
    last_failure: String,
}

/// The flags that said what the problem is, as they were typed in `folder`.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
struct Flags {
    folder: PathBuf,
    neighbour: String,
    problem: Option<String>,
    statement: Option<PathBuf>,
    input: Option<String>,
    references: Vec<PathBuf>,
    generators: Vec<PathBuf>,
    validator: Option<PathBuf>,
    checker: Option<PathBuf>,
    judge: Option<String>,
    exact: bool,
    ignore_case: bool,
    tolerance: Option<f64>,
    function: Option<String>,
    /// Whether the order is free at every level, if it is free at all.
    any_order: Option<bool>,
}

/// What is known of an input on which the solution once failed.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct PastFailure {
    /// A hash that tells the problem that it was found for.
    pub problem: String,
    /// A hash of the source when it last failed or, if it is mended, when it first passed.
    pub source: String,
    /// Whether only a sanitizer showed it.
    pub undefined: bool,
    /// Whether a changed source has passed it since.
    pub mended: bool,
}

impl Memory {
    /// Reads the record, or begins an empty one.
    pub fn of(solution: &Path, environment: &Environment) -> Self {
        let file = dunce::canonicalize(solution).unwrap_or_else(|_| solution.to_owned());
        let name = blake3::hash(file.as_os_str().as_encoded_bytes()).to_hex();
        let path = environment.context.data_dir.join("solutions").join(&name[..32]).with_extension("json");
        let absolute = import::absolute(solution);
        let read =
            read_found(&path, MAX_METADATA_BYTES).ok().and_then(|text| serde_json::from_str(&text).ok());
        let record = read.unwrap_or(Record { format: FORMAT, file, ..Record::default() });
        let statements = Page::paths_in(parent(&absolute)).filter(|path| !path.ends_with("README.md"));
        let mut neighbour: String = statements.filter_map(|path| read_found(&path, MAX_BYTES).ok()).collect();
        neighbour.extend(
            import::beside(&absolute, &environment.context)
                .ok()
                .flatten()
                .and_then(|problem| problem.copied_from),
        );
        Self { path, as_read: record.clone(), record, neighbour: Self::hash(&neighbour) }
    }

    /// Whether another problem has been put beside the file since its flags were given.
    pub(crate) fn has_new_neighbour(&self) -> bool {
        self.record.flags.as_ref().is_some_and(|flags| flags.neighbour != self.neighbour)
    }

    /// The flags of the last check that had any, with their paths leading from the working folder.
    pub(crate) fn choice(&self) -> Option<Choice> {
        let (flags, here) = (self.record.flags.clone()?, env::current_dir().unwrap_or_default());
        let file = |path: PathBuf| {
            let path = flags.folder.join(path);
            path.strip_prefix(&here).map_or(path.clone(), Path::to_owned)
        };
        // These two flags take either a path or a text.
        let text_or_file = |text: String| {
            let path = flags.folder.join(&text);
            let is_hidden = builtin::named(&text).is_some() && !path.join(SETTINGS_FILE).exists();
            if flags.folder != here && path.exists() && !is_hidden {
                path.display().to_string()
            } else {
                text
            }
        };
        Some(Choice {
            problem: flags.problem.map(text_or_file),
            input: flags.input.map(text_or_file),
            statement: flags.statement.map(file),
            judge: flags.judge.and_then(|name| judges::named(&name).ok()),
            references: flags.references.into_iter().map(file).collect(),
            generators: flags.generators.into_iter().map(file).collect(),
            validator: flags.validator.map(file),
            checker: flags.checker.map(file),
            exact: flags.exact,
            ignore_case: flags.ignore_case,
            tolerance: flags.tolerance,
            function: flags.function,
            order: flags.any_order.map(|deep| if deep { Order::FreeThroughout } else { Order::FreeAtTop }),
        })
    }

    /// Remembers these flags, unless one names a missing program. A `statement` that came from a pipe cannot be read
    /// again, so its text is kept.
    pub fn remember(&mut self, choice: &Choice, statement: Option<&str>) {
        if !choice.programs().all(|path| path.exists()) {
            return;
        }
        let mut choice = choice.clone();
        if choice.statement.as_ref().is_some_and(|path| !path.is_file() || path.starts_with("/dev")) {
            let copy = self.path.with_extension("statement");
            choice.statement = statement.and_then(|text| write(&copy, text.as_bytes())).map(|()| copy);
        }
        self.record.flags = Some(Flags {
            folder: env::current_dir().unwrap_or_default(),
            neighbour: self.neighbour.clone(),
            problem: choice.problem,
            statement: choice.statement,
            input: choice.input,
            references: choice.references,
            generators: choice.generators,
            validator: choice.validator,
            checker: choice.checker,
            judge: choice.judge.map(|judge| judge.name.to_owned()),
            exact: choice.exact,
            ignore_case: choice.ignore_case,
            tolerance: choice.tolerance,
            function: choice.function,
            any_order: choice.order.map(|order| order == Order::FreeThroughout),
        });
    }

    /// Forgets the flags.
    pub fn forget(&mut self) {
        self.record.flags = None;
    }

    /// What is known of a failure on this input.
    pub fn failure(&self, input: &str) -> Option<&PastFailure> {
        self.record.failures.get(&Self::hash(input))
    }

    /// Replaces what is known of a failure on this input.
    pub fn note_failure(&mut self, input: &str, failure: PastFailure) {
        if !failure.mended {
            self.record.last_failure = Self::hash(input);
        }
        self.record.failures.insert(Self::hash(input), failure);
    }

    /// Whether the solution's latest failure was on this input.
    pub fn is_last_failure(&self, input: &str) -> bool {
        self.record.last_failure == Self::hash(input)
    }

    /// The short hash by which a record knows a text.
    pub fn hash(text: &str) -> String {
        blake3::hash(text.trim_end().as_bytes()).to_hex()[..32].to_owned()
    }

    /// Writes the record, if it has changed and no later release wrote it.
    pub fn save(&self) {
        if self.record != self.as_read && self.record.format <= FORMAT {
            serde_json::to_vec_pretty(&self.record).ok().and_then(|bytes| write(&self.path, &bytes));
        }
    }
}

fn write(path: &Path, bytes: &[u8]) -> Option<()> {
    fs::create_dir_all(path.parent()?).and_then(|()| write_over(path, bytes)).ok()
}
