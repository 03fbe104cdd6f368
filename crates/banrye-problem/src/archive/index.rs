//! The problems of one archive, found once so that a search need not open thousands of files.

use std::collections::{HashSet, VecDeque};
use std::path::{Path, PathBuf};

use banrye_text::{Phrase, grouped, phrase};
use serde::{Deserialize, Serialize};

use super::spelling::key;
use crate::import::{FolderKind, classify};
use crate::shell::as_argument;

const MAX_DEPTH: usize = 8;
const MAX_FOLDERS: usize = 200_000;

#[derive(Serialize, Deserialize)]
pub(super) struct Indexed {
    pub(super) id: String,
    pub(super) title: String,
    /// The title as searches compare it.
    pub(super) key: String,
    /// Below the archive's folder.
    pub(super) folder: PathBuf,
}

/// Every problem below `root`, in order of id. `name` stands in for the judge where the folders name none.
pub(super) fn build(root: &Path, name: &str) -> Result<Vec<Indexed>, Phrase> {
    // In the testcase.ac repository, the rest is the source of its web site.
    let base = Some(root.join("testcase")).filter(|base| base.is_dir()).unwrap_or_else(|| root.to_owned());
    let shown = root.display();
    let FolderKind::Folders(top) = classify(&base)? else {
        let argument = as_argument(root);
        return Err(phrase!(
            "{shown} is one problem, not an archive of them; use it with `banrye check FILE --problem {argument}`",
            "{shown} 폴더는 아카이브가 아니라 문제 하나입니다. `banrye check 파일 --problem {argument}`처럼 쓰세요"
        ));
    };
    let mut pending = VecDeque::new();
    // Links wait until the end, so that a folder's problems get their ids by its own name.
    let queue = |pending: &mut VecDeque<_>, folders: Vec<PathBuf>, depth: usize| {
        for folder in folders {
            if folder.is_symlink() {
                pending.push_back((folder, depth))
            } else {
                pending.push_front((folder, depth))
            }
        }
    };
    queue(&mut pending, top, 1);
    let (mut problems, mut entered, mut seen) =
        (Vec::new(), HashSet::from([dunce::canonicalize(&base).ok()]), 0);
    while let Some((folder, depth)) = pending.pop_front() {
        seen += 1;
        if seen > MAX_FOLDERS {
            let most = grouped(MAX_FOLDERS);
            return Err(phrase!(
                "{shown} holds more than {most} folders; add the folder that holds the problems",
                "{shown} 아래에 폴더가 {most}개보다 많습니다. 문제가 들어 있는 폴더를 등록하세요"
            ));
        }
        match classify(&folder) {
            Ok(FolderKind::Problem { title }) => {
                let (Ok(below), Ok(from_root)) = (folder.strip_prefix(&base), folder.strip_prefix(root))
                else {
                    continue;
                };
                let id = if depth == 1 { Path::new(name).join(below) } else { below.to_owned() };
                let title = title.unwrap_or_default().split_whitespace().collect::<Vec<_>>().join(" ");
                problems.push(Indexed {
                    id: id.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/"),
                    key: key(&title),
                    title,
                    folder: from_root.to_owned(),
                });
            }
            // A link may give a problem a second id, but a loop of links must end.
            Ok(FolderKind::Folders(inner))
                if depth < MAX_DEPTH && entered.insert(dunce::canonicalize(&folder).ok()) =>
            {
                queue(&mut pending, inner, depth + 1);
            }
            Ok(FolderKind::Folders(_)) | Err(_) => {}
        }
    }
    problems.sort_by_cached_key(|problem| {
        let part = |part: &str| (part.parse::<u64>().unwrap_or(u64::MAX), part.to_owned());
        problem.id.split('/').map(part).collect::<Vec<_>>()
    });
    Ok(problems)
}
