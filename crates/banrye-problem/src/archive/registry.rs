//! The list of registered archives.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};
use serde::{Deserialize, Serialize};

use super::index::{self, Indexed};
use super::{git, store};
use crate::problem::unwritable;

/// One registered archive.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Archive {
    /// What `update` and `remove` call it.
    pub name: String,
    /// Where it came from.
    #[serde(flatten)]
    pub origin: Origin,
    /// How many problems it held when it was last indexed.
    pub problems: usize,
}

/// Where an archive came from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Origin {
    /// The user's own folder, which we only read.
    Folder(PathBuf),
    /// A git repository, of which we keep a clone.
    Git(String),
}

impl std::fmt::Display for Origin {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Folder(path) => path.display().fmt(f),
            Self::Git(url) => url.fmt(f),
        }
    }
}

/// The archives kept under a data folder: `archives.json`, `index/NAME.json` and `clones/NAME/`.
pub struct Registry<'a> {
    data_dir: &'a Path,
}

impl<'a> Registry<'a> {
    /// The registry in this folder, which need not exist yet.
    pub fn new(data_dir: &'a Path) -> Self {
        Self { data_dir }
    }

    /// The archives, in the order in which they were added.
    pub fn archives(&self) -> Result<Vec<Archive>, Phrase> {
        let mut archives: Vec<Archive> = store::read(&self.list_file())?.unwrap_or_default();
        // Names become paths that `remove` deletes, so one that we could not have written is not believed.
        archives.retain(|archive| is_name(&archive.name));
        Ok(archives)
    }

    /// Registers a folder, or clones a repository and registers the clone.
    pub fn add(&self, source: &str, name: Option<&str>) -> Result<Archive, Phrase> {
        let origin = origin_of(source)?;
        let _lock = self.lock()?;
        let mut archives = self.archives()?;
        if let Some(Archive { name, .. }) = archives.iter().find(|archive| archive.origin == origin) {
            return Err(phrase!(
                "{origin} is already registered as {name}; `banrye archive update {name}` reads it again",
                "{origin}은(는) 이미 {name}(으)로 등록되어 있습니다. `banrye archive update {name}` 명령으로 다시 읽을 수 있습니다"
            ));
        }
        let mut archive = Archive { name: free_name(name, &origin, &archives)?, origin, problems: 0 };
        let problems = match &archive.origin {
            Origin::Folder(root) => problems_in(root, &archive)?,
            Origin::Git(url) => self.clone_and_index(url, &archive)?,
        };
        archive.problems = problems.len();
        store::write(&self.index_file(&archive), problems)?;
        archives.push(archive.clone());
        store::write(&self.list_file(), archives)?;
        Ok(archive)
    }

    /// Fetches an archive's changes if it is a clone, and indexes it again.
    pub fn update(&self, name: &str) -> Result<Archive, Phrase> {
        let _lock = self.lock()?;
        let mut archives = self.archives()?;
        let at = position(&archives, name)?;
        let archive = &mut archives[at];
        let root = self.root(archive);
        let problems = match &archive.origin {
            Origin::Git(url) if !root.exists() => self.clone_and_index(url, archive)?,
            Origin::Git(_) => git::update(&root).and_then(|()| problems_in(&root, archive))?,
            Origin::Folder(_) => problems_in(&root, archive)?,
        };
        archive.problems = problems.len();
        store::write(&self.index_file(archive), problems)?;
        store::write(&self.list_file(), &archives)?;
        Ok(archives.swap_remove(at))
    }

    /// Forgets an archive, and deletes our clone of it. A user's own folder stays as it is.
    pub fn remove(&self, name: &str) -> Result<Archive, Phrase> {
        let _lock = self.lock()?;
        let mut archives = self.archives()?;
        let archive = archives.remove(position(&archives, name)?);
        store::write(&self.list_file(), archives)?;
        // An index that stays behind is never read, and is replaced if the name is used again.
        let _ = fs::remove_file(self.index_file(&archive));
        let clone = self.clone_folder(&archive);
        if matches!(archive.origin, Origin::Git(_)) && clone.exists() {
            fs::remove_dir_all(&clone).map_err(|error| unwritable(&clone, &error))?;
        }
        Ok(archive)
    }

    /// The folder that holds an archive's problems.
    pub fn root(&self, archive: &Archive) -> PathBuf {
        match &archive.origin {
            Origin::Folder(root) => root.clone(),
            Origin::Git(_) => self.clone_folder(archive),
        }
    }

    /// An index that is missing or damaged is made again from the folder.
    pub(super) fn index(&self, archive: &Archive) -> Vec<Indexed> {
        let file = self.index_file(archive);
        store::read(&file).ok().flatten().unwrap_or_else(|| {
            let problems = index::build(&self.root(archive), &archive.name).unwrap_or_default();
            if !problems.is_empty() {
                // Failing to keep it only makes the next search slow.
                let _ = store::write(&file, &problems);
            }
            problems
        })
    }

    /// The clone gets its place only once it is whole and known to hold problems.
    fn clone_and_index(&self, url: &str, archive: &Archive) -> Result<Vec<Indexed>, Phrase> {
        let (clones, home) = (self.data_dir.join("clones"), self.clone_folder(archive));
        let failed = |error| unwritable(&home, &error);
        if home.exists() {
            // It may hold the user's edits, so it is not ours to delete.
            let folder = home.display();
            return Err(phrase!(
                "{folder} is left from an earlier archive; delete it, or choose another name with --name",
                "{folder} 폴더가 이전 아카이브에서 남아 있습니다. 그 폴더를 지우거나 --name으로 다른 이름을 고르세요"
            ));
        }
        let draft = clones.join(".cloning");
        fs::create_dir_all(&clones).map_err(failed)?;
        // Under the lock, whatever is there was left by an interrupted command.
        let _ = fs::remove_dir_all(&draft);
        let problems = git::clone(url, &draft).and_then(|()| problems_in(&draft, archive));
        let placed =
            problems.and_then(|problems| fs::rename(&draft, &home).map(|()| problems).map_err(failed));
        let _ = fs::remove_dir_all(&draft);
        placed
    }

    /// Keeps two commands from losing each other's changes. Readers need no lock.
    fn lock(&self) -> Result<File, Phrase> {
        let path = self.data_dir.join("archives.lock");
        let file = fs::create_dir_all(self.data_dir).and_then(|()| File::create(&path));
        file.and_then(|file| file.lock().map(|()| file)).map_err(|error| unwritable(&path, &error))
    }

    fn list_file(&self) -> PathBuf {
        self.data_dir.join("archives.json")
    }

    fn index_file(&self, archive: &Archive) -> PathBuf {
        self.data_dir.join("index").join(format!("{}.json", archive.name))
    }

    fn clone_folder(&self, archive: &Archive) -> PathBuf {
        self.data_dir.join("clones").join(&archive.name)
    }
}

fn origin_of(source: &str) -> Result<Origin, Phrase> {
    match (git::is_remote(source), dunce::canonicalize(Path::new(source))) {
        (true, Ok(bare)) => Ok(Origin::Git(bare.to_string_lossy().into_owned())),
        (true, Err(_)) => Ok(Origin::Git(source.to_owned())),
        (false, Ok(folder)) if folder.is_dir() => Ok(Origin::Folder(folder)),
        (false, _) => Err(phrase!(
            "{source} is neither a folder nor a git URL, such as https://github.com/testcase-ac/testcase-ac",
            "{source}은(는) 폴더도 git 주소도 아닙니다. 주소의 예: https://github.com/testcase-ac/testcase-ac"
        )),
    }
}

fn problems_in(root: &Path, archive: &Archive) -> Result<Vec<Indexed>, Phrase> {
    let (problems, origin) = (index::build(root, &archive.name)?, &archive.origin);
    if problems.is_empty() {
        return Err(phrase!(
            "{origin} holds no problems; an archive is a tree of problem folders, such as boj/1912/",
            "{origin}에 문제가 없습니다. 아카이브는 boj/1912/ 같은 문제 폴더의 모음입니다"
        ));
    }
    Ok(problems)
}

fn is_name(name: &str) -> bool {
    name.starts_with(char::is_alphanumeric) && name.len() <= 100 && name.chars().all(fits_a_name)
}

fn fits_a_name(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '-' | '_' | '.')
}

/// The name asked for; or else the origin's last part, numbered if it is taken.
fn free_name(asked: Option<&str>, origin: &Origin, archives: &[Archive]) -> Result<String, Phrase> {
    let is_free =
        |name: &str| archives.iter().all(|archive| archive.name.to_lowercase() != name.to_lowercase());
    match asked {
        Some(name) if is_name(name) && is_free(name) => Ok(name.to_owned()),
        Some(name) if is_name(name) => Err(phrase!(
            "there is already an archive named {name}; choose another name",
            "{name} 아카이브가 이미 있습니다. 다른 이름을 고르세요"
        )),
        Some(name) => Err(phrase!(
            "`{name}` cannot name an archive; use letters and digits, with `-`, `_` or `.` between them",
            "`{name}`은(는) 아카이브 이름으로 쓸 수 없습니다. 글자와 숫자, 그 사이의 `-`, `_`, `.`만 됩니다"
        )),
        None => {
            let origin = origin.to_string();
            let last = origin
                .trim_end_matches('/')
                .trim_end_matches(".git")
                .rsplit(['/', ':'])
                .find(|part| !part.is_empty());
            let stem: String = last
                .unwrap_or_default()
                .chars()
                .map(|c| if fits_a_name(c) { c } else { '-' })
                .take(24)
                .collect();
            let stem = if is_name(&stem) { stem } else { "archive".to_owned() };
            let numbered = (2..).map(|number| format!("{stem}-{number}"));
            Ok([stem.clone()].into_iter().chain(numbered).find(|name| is_free(name)).unwrap_or_default())
        }
    }
}

/// An archive by its name, or by what it was added as.
fn position(archives: &[Archive], name: &str) -> Result<usize, Phrase> {
    let by_name = archives.iter().position(|archive| archive.name == name);
    let by_origin = || {
        origin_of(name).ok().and_then(|origin| archives.iter().position(|archive| archive.origin == origin))
    };
    by_name.or_else(by_origin).ok_or_else(|| {
        phrase!(
            "no archive is named {name}; `banrye archive list` shows their names",
            "{name} 아카이브가 없습니다. `banrye archive list` 명령으로 이름을 확인하세요"
        )
    })
}
