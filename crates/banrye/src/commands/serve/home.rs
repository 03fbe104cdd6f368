//! The files behind the page: the folder that is served, and what is kept of the page in banrye's data folder.

use std::path::{Path, PathBuf};
use std::{env, fs};

use banrye_problem::archive::Registry;
use banrye_problem::{Environment, read_text, unwritable, write_over};
use banrye_run::fence;
use banrye_text::{Phrase, phrase};
use walkdir::WalkDir;

use crate::commands::check::targets::is_skipped;

/// The page may be opened on a whole home folder.
const MAX_VISITED: usize = 50_000;
const MAX_LISTED: usize = 3_000;
/// No judge takes a longer solution.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// The pasted programs and saved failures of this many problems are kept.
const KEPT_PROBLEMS: usize = 100;

/// The folders that one page works in.
pub(super) struct Home {
    /// The served folder, without links. It is the working folder too, so that reports have short paths.
    pub(super) folder: PathBuf,
    /// Where this folder's draft and pasted programs are kept.
    kept: PathBuf,
}

/// A name for some text. It has no digits, which could be taken for a problem's number.
fn name_for(text: &[u8]) -> String {
    blake3::hash(text).as_bytes()[..16].iter().map(|byte| char::from(b'a' + byte % 26)).collect()
}

impl Home {
    pub(super) fn enter(folder: &Path) -> Result<Self, Phrase> {
        let name = folder.display();
        let folder = env::set_current_dir(folder).and_then(|()| dunce::canonicalize(env::current_dir()?));
        let folder = folder.map_err(|error| {
            phrase!("cannot serve {name}: {error}", "{name} 폴더를 열 수 없습니다: {error}")
        })?;
        // Until the fence is up, the settings of the folders above would be read.
        let pages = Environment::of_user()?.context.data_dir.join("pages");
        let home = Self { kept: pages.join(name_for(folder.as_os_str().as_encoded_bytes())), folder };
        fs::create_dir_all(home.pasted()).map_err(|error| unwritable(&home.kept, &error))?;
        home.raise_fence()?;
        home.forget_old_problems();
        Ok(home)
    }

    /// Allows only the served folder, the archives that are registered now, and banrye's own files.
    pub(super) fn raise_fence(&self) -> Result<(), Phrase> {
        let Environment { context, user_settings, .. } = Environment::of_user()?;
        let registry = Registry::new(&context.data_dir);
        let mut roots: Vec<PathBuf> =
            registry.archives()?.iter().map(|archive| registry.root(archive)).collect();
        roots.extend([self.folder.clone(), context.data_dir, context.cache_dir, user_settings]);
        roots.extend(context.testlib);
        fence::raise(&roots);
        Ok(())
    }

    pub(super) fn pasted(&self) -> PathBuf {
        self.kept.join("pasted")
    }

    /// The folder for what is pasted for one problem, so that its failures are tried again and no other's are.
    pub(super) fn folder_for(&self, problem: &str) -> Result<PathBuf, Phrase> {
        let folder = self.pasted().join(name_for(problem.as_bytes()));
        fs::create_dir_all(&folder).map_err(|error| unwritable(&folder, &error))?;
        Ok(folder)
    }

    fn forget_old_problems(&self) {
        let entries = fs::read_dir(self.pasted()).into_iter().flatten().flatten();
        let mut folders: Vec<_> = entries
            .filter_map(|entry| Some((entry.metadata().ok()?.modified().ok()?, entry.path())))
            .collect();
        folders.sort();
        folders.iter().rev().skip(KEPT_PROBLEMS).for_each(|(_, old)| _ = fs::remove_dir_all(old));
    }

    /// A name for the served folder, under which the browser keeps its own copy of the draft.
    pub(super) fn key(&self) -> String {
        self.kept.file_name().unwrap_or_default().display().to_string()
    }

    /// What was typed into the page, as its script last sent it.
    pub(super) fn draft(&self) -> Vec<u8> {
        fs::read(self.kept.join("draft.json")).unwrap_or_default()
    }

    pub(super) fn keep_draft(&self, draft: &[u8]) -> Result<(), Phrase> {
        let path = self.kept.join("draft.json");
        fs::create_dir_all(&self.kept)
            .and_then(|()| write_over(&path, draft))
            .map_err(|error| unwritable(&path, &error))
    }

    /// The programs in the served folder.
    pub(super) fn programs(&self) -> Result<Vec<String>, Phrase> {
        let toolbox = Environment::here()?.toolbox;
        let walk = WalkDir::new(&self.folder).min_depth(1).sort_by_file_name().into_iter();
        let entries = walk.filter_entry(|entry| !is_skipped(entry.file_name())).flatten().take(MAX_VISITED);
        let names = entries.filter(|entry| toolbox.recognises(entry.path())).filter_map(|entry| {
            Some(
                entry
                    .path()
                    .strip_prefix(&self.folder)
                    .ok()?
                    .to_str()?
                    .replace(std::path::MAIN_SEPARATOR, "/"),
            )
        });
        Ok(names.filter(|name| self.picked(name).is_ok()).take(MAX_LISTED).collect())
    }

    /// The path of a file that the page names. The error does not tell whether something outside exists.
    pub(super) fn picked(&self, name: &str) -> Result<PathBuf, Phrase> {
        let real = dunce::canonicalize(self.folder.join(name)).ok();
        real.filter(|real| real.starts_with(&self.folder) && real.is_file()).map(|_| name.into()).ok_or_else(
            || phrase!("the served folder has no file {name}", "열어 둔 폴더에 {name} 파일이 없습니다"),
        )
    }

    pub(super) fn read(&self, name: &str) -> Result<String, Phrase> {
        let path = self.picked(name)?;
        if path.metadata().is_ok_and(|file| file.len() > MAX_SOURCE_BYTES) {
            return Err(phrase!("{name} is larger than 1 MB", "{name} 파일이 1 MB보다 큽니다"));
        }
        read_text(&path)
    }
}
