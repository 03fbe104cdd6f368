//! Finding the problem that the user means: by name, id or folder, or from where the solution lies.

use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};

use crate::archive::{self, Location};
use crate::problem::{Context, Problem, folder};
use crate::{builtin, import};

/// How a problem was told without being named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Clue {
    /// The solution lies in, or the user stands in, this problem folder.
    Folder(PathBuf),
    /// An editor or a tool keeps the problem beside the solution.
    Beside,
    /// The solution's path holds its id or title.
    Path,
}

/// The problem that `--problem` names: a built-in name, a folder or package, or a judge's id.
pub fn named(name: &str, context: &Context) -> Result<Problem, Phrase> {
    let path = Path::new(name);
    // A folder of solutions is often named for its problem, so a path wins only if it holds one.
    if let Some(problem) =
        if path.exists() && builtin::named(name).is_none() { at(path, context)? } else { None }
    {
        return Ok(problem);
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
    if let Some(found) = enclosing(solution, context)? {
        return Ok(Some(found));
    }
    if let Some(problem) = import::beside(solution, context)? {
        return Ok(Some((problem, Clue::Beside)));
    }
    if let Some(location) = archive::by_path(solution, context)? {
        return Ok(Some((open(&location, context)?, Clue::Path)));
    }
    in_folder(Path::new(""), context)
}

/// The nearest problem folder that `file` lies in, if any.
pub fn enclosing(file: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    enclosing_folders(file).iter().find_map(|folder| in_folder(folder, context).transpose()).transpose()
}

fn in_folder(folder: &Path, context: &Context) -> Result<Option<(Problem, Clue)>, Phrase> {
    Ok(folder::open(folder, context)?.map(|problem| (problem, Clue::Folder(folder.to_owned()))))
}

/// The problem folder that the user stands in, if any.
pub fn here(context: &Context) -> Result<Option<Problem>, Phrase> {
    Ok(enclosing(Path::new("_"), context)?.map(|(problem, _)| problem))
}

/// The folders around a file, nearest first: spelled as the user did while that lasts, then in full.
pub fn enclosing_folders(file: &Path) -> Vec<PathBuf> {
    let spelled = file.ancestors().skip(1);
    let real = |path: &Path| Path::new(".").join(path).canonicalize().ok();
    let Some(nearest) = file.parent().and_then(real) else { return Vec::new() };
    let respell = |folder: &Path| {
        spelled.clone().find(|path| real(path).as_deref() == Some(folder)).unwrap_or(folder).to_owned()
    };
    nearest.ancestors().map(respell).collect()
}

fn at(path: &Path, context: &Context) -> Result<Option<Problem>, Phrase> {
    match folder::open(path, context)? {
        Some(problem) => Ok(Some(problem)),
        None => import::open(path, context),
    }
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
    let name = path.display();
    phrase!(
        "{name} holds no problem that banrye can read: no banrye.toml, package or .in files with answers. `banrye new {name}` makes one",
        "{name}에 읽을 수 있는 문제가 없습니다. banrye.toml도, 패키지도, 답이 있는 .in 파일도 없습니다. `banrye new {name}`으로 만들 수 있습니다"
    )
}
