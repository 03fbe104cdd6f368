//! Every problem that has an id: the built-in ones, then each archive's.

use std::collections::HashSet;
use std::path::PathBuf;

use banrye_text::{Phrase, phrase};

use super::registry::Registry;
use super::spelling::{is_same_judge, judge_named, key};
use crate::problem::{Context, Problem};

/// Where a known problem is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Location {
    /// A built-in problem, by its name.
    Builtin(&'static str),
    /// A folder in an archive.
    Folder(PathBuf),
}

/// One problem, without its files.
#[derive(Debug)]
pub struct Entry {
    /// Such as `boj/1912`.
    pub id: String,
    /// Its title, which may be empty.
    pub title: Phrase,
    /// Where it is.
    pub location: Location,
    /// The name of its archive, unless it is built in.
    pub archive: Option<String>,
    /// Its names, as searches compare them.
    pub(super) keys: Vec<String>,
}

impl Entry {
    /// The name of the built-in problem that it is, if it is one.
    pub fn built_in_name(&self) -> Option<&'static str> {
        if let Location::Builtin(name) = self.location { Some(name) } else { None }
    }

    /// The judge and the number, where the id is just those.
    pub(super) fn numbered(&self) -> Option<(&str, u64)> {
        let (judge, number) = self.id.split_once('/')?;
        Some((judge, number.parse().ok()?))
    }

    pub(super) fn located(&self) -> Result<Location, Phrase> {
        match (&self.location, &self.archive) {
            (Location::Folder(folder), Some(archive)) if !folder.is_dir() => {
                let (id, folder) = (&self.id, folder.display());
                Err(phrase!(
                    "{id} was in {folder}, which is gone; run `banrye archive update {archive}` or `banrye archive remove {archive}`",
                    "{id} 문제가 있던 {folder} 폴더가 없습니다. `banrye archive update {archive}` 또는 `banrye archive remove {archive}` 명령을 실행하세요"
                ))
            }
            (location, _) => Ok(location.clone()),
        }
    }
}

/// The problems that can be asked for by id. Of two with the same id, the earlier one hides the later.
pub struct Catalogue {
    pub(super) entries: Vec<Entry>,
}

impl Catalogue {
    /// Reads the index of each archive.
    pub fn load(context: &Context) -> Result<Self, Phrase> {
        let mut entries = Vec::new();
        for builtin in crate::builtin::all() {
            let Problem { id, title, .. } = builtin.problem()?;
            entries.push(Entry {
                id: id.unwrap_or_else(|| builtin.name.to_owned()),
                keys: [builtin.name, title.english(), title.korean()].map(key).into(),
                title,
                location: Location::Builtin(builtin.name),
                archive: None,
            });
        }
        let registry = Registry::new(&context.data_dir);
        for archive in registry.archives()? {
            let root = registry.root(&archive);
            let taken: HashSet<String> = entries.iter().map(|entry| entry.id.clone()).collect();
            entries.extend(
                registry.index(&archive).into_iter().filter(|problem| !taken.contains(&problem.id)).map(
                    |problem| Entry {
                        id: problem.id,
                        title: Phrase::verbatim(problem.title),
                        location: Location::Folder(root.join(problem.folder)),
                        archive: Some(archive.name.clone()),
                        keys: vec![problem.key],
                    },
                ),
            );
        }
        Ok(Self { entries })
    }

    /// All of them.
    pub fn entries(&self) -> &[Entry] {
        &self.entries
    }

    /// The problems whose id or title holds every word, exact matches first. Case and spacing do not count.
    pub fn search(&self, words: &[String]) -> Vec<&Entry> {
        let whole = words.join(" ");
        let (exact, whole) = (self.with_id(&whole), key(&whole));
        let words: Vec<String> = words.iter().map(|word| key(word)).collect();
        let is_exact =
            |entry: &Entry| entry.keys.contains(&whole) || exact.iter().any(|other| other.id == entry.id);
        let holds = |entry: &Entry, word: &str| {
            key(&entry.id).contains(word) || entry.keys.iter().any(|key| key.contains(word))
        };
        let mut found: Vec<&Entry> = self
            .entries
            .iter()
            .filter(|entry| is_exact(entry) || words.iter().all(|word| holds(entry, word)))
            .collect();
        found.sort_by_key(|entry| !is_exact(entry));
        found
    }

    /// What a full id, a built-in name or a bare number may mean. `BOJ 1912` and `백준/1912` are `boj/1912`.
    pub(super) fn with_id(&self, id: &str) -> Vec<&Entry> {
        let id = id.trim().trim_end_matches('/');
        let is_it = |entry: &&Entry| {
            entry.id.eq_ignore_ascii_case(id)
                || matches!(entry.location, Location::Builtin(name) if name.eq_ignore_ascii_case(id))
        };
        if let Some(entry) = self.entries.iter().find(is_it) {
            return vec![entry];
        }
        let front = id.trim_end_matches(|c: char| c.is_ascii_digit());
        let Ok(number) = id[front.len()..].parse() else { return Vec::new() };
        match key(front.trim_end_matches(['/', '-', '_', ' ', ':'])).as_str() {
            "" => self.with_number(None, number),
            judge => self.with_number(Some(judge_named(judge).unwrap_or(judge)), number),
        }
    }

    pub(super) fn with_number(&self, judge: Option<&str>, number: u64) -> Vec<&Entry> {
        let is_it =
            |(own, its): (&str, u64)| its == number && judge.is_none_or(|judge| is_same_judge(own, judge));
        self.entries.iter().filter(|entry| entry.numbered().is_some_and(is_it)).collect()
    }
}
