//! Deciding which problem the user means. No other module prefers one source of problems to another.
//!
//! A name, as in `--problem NAME`, means the first of these that exists:
//!
//! 1. a problem folder of ours at that path;
//! 2. the built-in problem of that name;
//! 3. another tool's package or tests at that path;
//! 4. the problem with that id, built in or in an archive.
//!
//! Without a name, a solution belongs to the first of these:
//!
//! 1. the nearest problem folder that it lies in;
//! 2. the package that it lies in, or the tests that an editor or a tool keeps beside it;
//! 3. the problem whose id or title is in its path;
//! 4. the problem folder that the user stands in.
//!
//! In both lists, mere tests give way to a whole problem, which can judge other inputs too. cph's samples give
//! way to the archived problem that their address names, and bare tests to the problem that their path names.

use std::path::{Path, PathBuf};

use banrye_run::{fence, is_shared_folder};
use banrye_text::{Phrase, phrase};

use crate::archive::{self, Location};
use crate::problem::{Context, Problem, folder};
pub use crate::shell::as_argument;
use crate::{builtin, import};

/// How a problem was told without being named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The solution lies in, or the user stands in, this problem folder.
    Folder(PathBuf),
    /// An editor or a tool keeps the problem beside the solution.
    Beside,
    /// The statement lies beside the solution, in a file of this name.
    Statement(String),
    /// The solution's path holds its id or title.
    Path,
}

/// The problem that `--problem` names: a built-in name, a folder or package, or a judge's id.
pub fn named(name: &str, context: &Context) -> Result<Problem, Phrase> {
    let path = Path::new(name);
    // A folder of solutions is often named for its problem, so only a folder of ours hides a built-in one.
    if let Some(problem) = folder::open(path, context)? {
        return Ok(problem);
    }
    if builtin::named(name).is_none()
        && let Some(problem) = at(path, context)?
    {
        // The `input.txt` and `output.txt` in someone's `boj/1912` give way to the problem of that id. A bare
        // number does not say whose it is.
        let gives_way = problem.is_only_tests() && path.components().count() > 1;
        return match gives_way.then(|| archive::by_id(name, context)) {
            Some(Ok(Some(location))) => open(&location, context),
            _ => Ok(problem),
        };
    }
    let location = match builtin::named(name) {
        Some(builtin) => Some(Location::Builtin(builtin.name)),
        None => archive::by_id(name, context)?,
    };
    match location {
        Some(location) => open(&location, context),
        None if path.exists() => Err(unreadable(path)),
        None => Err(phrase!(
            "no problem is called `{name}`. Give a built-in one (triple, matchsticks, dice), a folder, or an id that `banrye list` shows; `banrye archive add` brings more",
            "`{name}` 문제를 찾을 수 없습니다. 내장 문제(triple, matchsticks, dice)나 폴더, `banrye list`에 나오는 번호를 쓰세요. `banrye archive add`로 문제를 더 가져올 수 있습니다"
        )),
    }
}

/// The problem of a solution, from the surest clue that there is.
pub fn inferred(solution: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    if let Some(found) = around(solution, context)? {
        return Ok(Some(found));
    }
    if let Some(location) = archive::by_path(solution, context)? {
        return Ok(Some((open(&location, context)?, Clue::Path)));
    }
    in_folder(Path::new(""), context)
}

/// The same for a function, whose number is its own judge's and so names nothing in an archive.
pub(crate) fn of_function(solution: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    around(solution, context)
        .transpose()
        .or_else(|| in_folder(Path::new(""), context).transpose())
        .transpose()
}

/// The problem whose files lie around a solution: a problem folder, a package, or tests beside it.
pub fn around(solution: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    match enclosing(solution, context)? {
        None => Ok(beside(solution, context)?.map(|problem| (problem, Clue::Beside))),
        found => Ok(found),
    }
}

/// The problem in the folder, zip or file at `path`, or `None` if it is in no layout that we know.
pub fn at(path: &Path, context: &Context) -> Result<Option<Problem>, Phrase> {
    Ok(import::open(path, context)?.map(|problem| or_archived(problem, context)))
}

/// What another tool keeps beside a solution. Bare tests count only if the solution's path names no problem.
fn beside(solution: &Path, context: &Context) -> Result<Option<Problem>, Phrase> {
    let solution = import::absolute(solution);
    let is_named = || matches!(archive::by_path(&solution, context), Ok(Some(_)));
    Ok(match import::beside(&solution, context)? {
        Some(problem) if problem.copied_from.is_some() => Some(or_archived(problem, context)),
        found => found.filter(|problem| !problem.is_only_tests() || !is_named()),
    })
}

/// Replaces a problem that was copied from a web page with the archive's, if there is one that opens.
fn or_archived(problem: Problem, context: &Context) -> Problem {
    if let Some(id) = problem.copied_from.as_deref().and_then(import::companion::id_in_url)
        && let Ok(Some(Location::Folder(folder))) = archive::by_id(&id, context)
        && let Ok(Some(mut archived)) = import::open(&folder, context)
    {
        if archived.samples.iter().all(|sample| sample.answer.is_none()) {
            archived.samples.splice(..0, problem.samples);
        }
        return archived;
    }
    problem
}

/// The nearest problem folder that `file` lies in, if any.
fn enclosing(file: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    enclosing_folders(file).iter().find_map(|folder| in_folder(folder, context).transpose()).transpose()
}

fn in_folder(folder: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    Ok(folder::open(folder, context)?.map(|problem| (problem, Clue::Folder(folder.to_owned()))))
}

/// The problem folder that the user stands in, if any.
pub fn here(context: &Context) -> Result<Option<Problem>, Phrase> {
    Ok(enclosing(Path::new("_"), context)?.map(|(problem, _)| problem))
}

/// The folders around a file, nearest first: spelled as the user did while that lasts, then in full. They
/// end below one like `/tmp`, where any user could leave a settings file that names commands,
/// and at the folder that is served.
pub fn enclosing_folders(file: &Path) -> Vec<PathBuf> {
    let spelled = file.ancestors().skip(1);
    let real = |path: &Path| dunce::canonicalize(Path::new(".").join(path)).ok();
    let Some(nearest) = file.parent().and_then(real) else { return Vec::new() };
    let respell = |folder: &Path| {
        spelled.clone().find(|path| real(path).as_deref() == Some(folder)).unwrap_or(folder).to_owned()
    };
    let counts =
        |folder: &&Path| (*folder == nearest || !is_shared_folder(folder)) && fence::admit(folder).is_ok();
    nearest.ancestors().take_while(counts).map(respell).collect()
}

fn open(location: &Location, context: &Context) -> Result<Problem, Phrase> {
    match location {
        Location::Builtin(name) => named_builtin(name),
        Location::Folder(path) => at(path, context)?.ok_or_else(|| unreadable(path)),
    }
}

fn named_builtin(name: &str) -> Result<Problem, Phrase> {
    builtin::named(name).ok_or_else(|| unreadable(Path::new(name)))?.problem()
}

fn unreadable(path: &Path) -> Phrase {
    let (name, argument) = (path.display(), as_argument(path));
    phrase!(
        "{name} holds no problem that banrye can read: no banrye.toml, package or .in files with answers. `banrye new {argument}` makes one",
        "{name}에 읽을 수 있는 문제가 없습니다. banrye.toml도, 패키지도, 답이 있는 .in 파일도 없습니다. `banrye new {argument}`으로 만들 수 있습니다"
    )
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_folder_that_every_user_shares_counts_only_for_its_own_files() {
        use std::os::unix::fs::PermissionsExt;

        let root = tempfile::tempdir().unwrap();
        let [shared, mine] = ["shared", "shared/mine"].map(|name| root.path().join(name));
        fs::create_dir_all(&mine).unwrap();
        assert_eq!(enclosing_folders(&mine.join("a.py"))[..2], [mine.clone(), shared.clone()]);
        fs::set_permissions(&shared, fs::Permissions::from_mode(0o1777)).unwrap();
        assert_eq!(enclosing_folders(&mine.join("a.py")), [mine]);
        assert_eq!(enclosing_folders(&shared.join("a.py"))[0], shared);
    }

    #[test]
    fn mere_tests_give_way_to_an_archived_problem() {
        let root = tempfile::tempdir().unwrap();
        let path = |name: &str| root.path().join(name);
        let task = r#"{"name": "Copied", "url": "https://www.acmicpc.net/problem/1912",
            "tests": [{"input": "1", "output": "2"}]}"#;
        for (name, text) in [
            ("archive/testcase/boj/1912/metadata.yaml", "title: Archived"),
            ("archive/testcase/boj/1912/correct.py", ""),
            ("archive/testcase/boj/1912/generator.py", ""),
            ("editor/.cph/.a.py_0f.prob", task),
            ("boj/1912/test/1.in", "1"),
            ("boj/1912/test/1.out", "2"),
        ] {
            fs::create_dir_all(path(name).parent().unwrap()).unwrap();
            fs::write(path(name), text).unwrap();
        }
        let context = Context { cache_dir: path("cache"), data_dir: path("data"), ..Context::default() };
        let found = |solution| {
            let (problem, clue) = inferred(&path(solution), &context).unwrap().unwrap();
            (problem.title.english().to_owned(), problem.samples.len(), clue)
        };
        assert_eq!(found("editor/a.py"), ("Copied".into(), 1, Clue::Beside));
        assert_eq!(found("boj/1912/main.py"), ("1912".into(), 1, Clue::Beside));

        archive::Registry::new(&context.data_dir).add(path("archive").to_str().unwrap(), None).unwrap();
        assert_eq!(found("editor/a.py"), ("Archived".into(), 1, Clue::Beside));
        assert_eq!(found("boj/1912/main.py"), ("Archived".into(), 0, Clue::Path));
        assert_eq!(at(&path("editor"), &context).unwrap().unwrap().title.english(), "Archived");
        assert_eq!(import::open(&path("editor"), &context).unwrap().unwrap().title.english(), "Copied");
    }
}
