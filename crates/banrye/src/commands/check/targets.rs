//! The solutions that the arguments name, with folders opened.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};

use banrye_problem::folder::is_problem_program;
use banrye_run::Toolbox;
use banrye_text::{Phrase, phrase};

/// Whether a file or folder of this name is hidden, or some tool's own.
pub(in crate::commands) fn is_skipped(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".")
        || ["node_modules", "target", "__pycache__", "venv"].iter().any(|skipped| name == *skipped)
}

pub(super) struct Target {
    pub(super) path: PathBuf,
    /// Found in a folder rather than named, so it is passed over if its problem cannot be told.
    pub(super) optional: bool,
}

pub(super) fn expand(arguments: &[PathBuf], toolbox: &Toolbox) -> Result<Vec<Target>, Phrase> {
    let mut targets = Vec::new();
    for argument in arguments {
        if !argument.is_dir() {
            targets.push(Target { path: argument.clone(), optional: false });
            continue;
        }
        let mut found = Vec::new();
        walk(argument, toolbox, &mut found)?;
        if found.is_empty() {
            // Checking it says that it holds no solution.
            targets.push(Target { path: argument.clone(), optional: false });
        }
        targets.extend(found.into_iter().map(|path| Target { path, optional: true }));
    }
    Ok(targets)
}

fn walk(folder: &Path, toolbox: &Toolbox, found: &mut Vec<PathBuf>) -> Result<(), Phrase> {
    let name = folder.display();
    let entries = fs::read_dir(folder)
        .map_err(|error| phrase!("cannot read {name}: {error}", "{name} 폴더를 읽을 수 없습니다: {error}"))?;
    let mut entries: Vec<_> = entries.flatten().collect();
    entries.sort_by_key(fs::DirEntry::file_name);
    for entry in entries {
        let (name, path) = (entry.file_name(), entry.path());
        if is_skipped(&name) {
            continue;
        }
        // Links to folders are not followed, as they may loop.
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            walk(&path, toolbox, found)?;
        } else if toolbox.recognises(&path) && !is_problem_program(&path) {
            found.push(path);
        }
    }
    Ok(())
}
