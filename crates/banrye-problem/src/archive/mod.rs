//! Archives: collections of problems that the user has registered, to be found by id or title.
//!
//! Adding an archive clones it, if it is a git repository, and writes an index of its problems. The
//! [`Catalogue`] joins the indexes with the built-in problems. [`by_id`] and [`by_path`] search it for
//! `boj/1912`, or for what a path such as `백준/1912.py` names, and give a [`Location`] for the caller to open.
//!
//! Only adding and updating use the network. A name that could mean two problems is an error that asks which.

mod catalogue;
mod git;
mod index;
mod naming;
mod registry;
mod spelling;
mod store;

use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};

pub use self::catalogue::{Catalogue, Entry, Location};
pub use self::registry::{Archive, Origin, Registry};
use crate::judges::{self, OnlineJudge};
use crate::problem::Context;
use crate::shell::as_argument;

/// The problem with this id (`boj/1912`, `1912`), built-in ones first. An id that could mean two is an
/// error that asks which.
pub fn by_id(id: &str, context: &Context) -> Result<Option<Location>, Phrase> {
    let catalogue = Catalogue::load(context)?;
    only(&catalogue.with_id(id), id)
}

/// The problem that an id or a title in the solution's path names, built-in ones
/// ([`crate::builtin::all`]) included. A path that could mean two is an error that asks which.
pub fn by_path(solution: &Path, context: &Context) -> Result<Option<Location>, Phrase> {
    let catalogue = Catalogue::load(context)?;
    match naming::read(&absolute(solution), &catalogue) {
        naming::Candidates::Clear(entries) => only(&entries, solution.display()),
        naming::Candidates::Doubtful(entries) => Err(question(&entries, solution.display())),
        naming::Candidates::Absent(..) => Ok(None),
    }
}

/// Says so, if the solution's path names a problem by a number that no archive has.
pub(crate) fn lacking(solution: &Path, context: &Context) -> Option<Phrase> {
    let catalogue = Catalogue::load(context).ok()?;
    let naming::Candidates::Absent(judge, number) = naming::read(&absolute(solution), &catalogue) else {
        return None;
    };
    let name = solution.display();
    let judge = match judge {
        Some(name) => {
            judges::spelled(name).map_or_else(|| Phrase::verbatim(name), |judge| judge.platform.title())
        }
        None => phrase!("problem", "문제"),
    };
    Some(phrase!(
        "no archive has {judge} {number}, which {name} is named for",
        "{name}이(가) 가리키는 {judge} {number}번은 어느 아카이브에도 없습니다"
    ))
}

/// The judge that the solution's path names.
pub(crate) fn judge_in_path(solution: &Path) -> Option<&'static OnlineJudge> {
    judges::spelled(naming::judge(&absolute(solution))?)
}

fn absolute(path: &Path) -> PathBuf {
    std::path::absolute(path).unwrap_or_else(|_| path.to_owned())
}

fn only(entries: &[&Entry], asked: impl std::fmt::Display) -> Result<Option<Location>, Phrase> {
    // A problem that was set in two divisions has two ids, one a link to the other.
    let place = |entry: &Entry| match &entry.location {
        Location::Folder(folder) => {
            Location::Folder(dunce::canonicalize(folder).unwrap_or_else(|_| folder.clone()))
        }
        built_in => built_in.clone(),
    };
    match entries {
        [] => Ok(None),
        [entry, others @ ..] if others.iter().all(|other| place(other) == place(entry)) => {
            entry.located().map(Some)
        }
        several => Err(question(several, asked)),
    }
}

fn question(entries: &[&Entry], asked: impl std::fmt::Display) -> Phrase {
    let mut choices = Phrase::verbatim("");
    for Entry { id, title, .. } in entries.iter().take(8) {
        let id = as_argument(Path::new(id));
        choices = phrase!("{choices}\n  --problem {id}    {title}", "{choices}\n  --problem {id}    {title}");
    }
    phrase!(
        "which problem is {asked}? Say it with:{choices}",
        "{asked}: 어느 문제인가요? 다음과 같이 알려 주세요.{choices}"
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn an_archive_lists_each_problem_by_its_own_folders_name() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        for (name, text) in [
            ("a/banrye.toml", "[languages.cpp]"),
            ("a/m/1/banrye.toml", ""),
            ("a/m/1/input.banrye", "N in 1..5"),
            ("a/m/2/banrye.toml", "tolerance = 1e-6"),
            ("a/m/2/test/1.in", ""),
            ("a/m/2/test/1.out", ""),
        ] {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            fs::write(path(name), text).unwrap();
        }
        #[cfg(unix)]
        for (target, link) in [("m", "a/first"), ("m", "a/last"), ("..", "a/m/loop")] {
            std::os::unix::fs::symlink(target, path(link)).unwrap();
        }
        let context = Context { cache_dir: path("cache"), data_dir: path("data"), ..Context::default() };
        Registry::new(&context.data_dir).add(path("a").to_str().unwrap(), None).unwrap();
        let catalogue = Catalogue::load(&context).unwrap();
        let archived = catalogue.entries().iter().filter(|entry| entry.archive.is_some());
        assert_eq!(archived.map(|entry| &*entry.id).collect::<Vec<_>>(), ["m/1", "m/2"]);
    }
}
