//! The list of an entry's files, by which damage is noticed.

use std::fs::{self, Metadata};
use std::io;
use std::path::{Path, PathBuf};

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::{Key, blob};
use crate::exec::os;

const NAME: &str = "manifest";

/// A larger file, such as a precompiled header, is known by its size and time: reading it would cost
/// a good part of what it saves.
const LARGEST_HASHED: u64 = 24 << 20;

#[derive(Serialize, Deserialize)]
struct Manifest<T> {
    files: Vec<PathBuf>,
    contents: Key,
    facts: T,
}

/// Records the folder's files as they are, with the `facts` that their maker wants back.
pub(super) fn write(folder: &Path, facts: &impl Serialize) -> io::Result<()> {
    let mut files = Vec::new();
    walk(folder, &mut |path, _| files.extend(path.strip_prefix(folder).map(Path::to_owned)));
    // JSON cannot name the others.
    files.retain(|path| path.to_str().is_some());
    let manifest = Manifest { contents: contents(folder, &files)?, files, facts };
    fs::write(folder.join(NAME), blob::sealed(&serde_json::to_vec(&manifest)?))
}

/// The facts, if the folder's files are still as they were recorded.
pub(super) fn verify<T: DeserializeOwned>(folder: &Path) -> Option<T> {
    let manifest: Manifest<T> = serde_json::from_slice(&blob::read(&folder.join(NAME))?).ok()?;
    (contents(folder, &manifest.files).ok()? == manifest.contents).then_some(manifest.facts)
}

fn contents(folder: &Path, files: &[PathBuf]) -> io::Result<Key> {
    let keys = files.iter().map(|name| {
        let path = folder.join(name);
        let file = path.metadata()?;
        Ok(if file.len() > LARGEST_HASHED {
            Key::of((file.len(), file.modified()?))
        } else {
            Key::of((os::may_execute(&file), fs::read(path)?))
        })
    });
    Ok(Key::of(keys.collect::<io::Result<Vec<_>>>()?))
}

/// Visits every ordinary file at or below the path. Links are not followed.
pub(crate) fn walk(path: &Path, visit: &mut dyn FnMut(&Path, &Metadata)) {
    match path.symlink_metadata() {
        Ok(file) if file.is_file() => visit(path, &file),
        Ok(file) if file.is_dir() => children(path).for_each(|child| walk(&child, visit)),
        _ => {}
    }
}

/// What the folder holds; nothing if it cannot be read.
pub(super) fn children(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|child| child.path())
}
