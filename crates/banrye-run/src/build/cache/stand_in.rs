//! The temporary folder that serves one process whose cache cannot be written.

use std::io;
use std::path::Path;

use tempfile::TempDir;

use super::LAYOUT;
use super::evict::evict;
use super::manifest::children;
use crate::exec::os::{self, FolderLock};

const PREFIX: &str = "banrye-cache-";

#[derive(Debug)]
pub(super) struct StandIn {
    folder: TempDir,
    /// Tells others that its process is alive.
    _lock: FolderLock,
}

impl StandIn {
    /// Makes one in `parent`, and removes those that this user's killed processes left there.
    pub(super) fn new_in(parent: &Path) -> io::Result<Self> {
        let folder = tempfile::Builder::new().prefix(PREFIX).tempdir_in(parent)?;
        let lock = FolderLock::shared(folder.path()).ok_or(io::ErrorKind::NotFound)?;
        // One without the layout is not locked yet, or is no cache at all.
        let is_stand_in = |path: &Path| {
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
                && path.symlink_metadata().is_ok_and(|other| other.is_dir() && os::is_own(&other))
                && path.join(LAYOUT).is_dir()
                && children(path).count() == 1
        };
        children(parent).filter(|path| is_stand_in(path)).for_each(|path| _ = evict(&path));
        Ok(Self { folder, _lock: lock })
    }

    pub(super) fn path(&self) -> &Path {
        self.folder.path()
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn only_what_a_dead_process_left_is_removed() {
        let parent = tempfile::tempdir().unwrap();
        let living = StandIn::new_in(parent.path()).unwrap();
        let [dead, other, notes] =
            ["banrye-cache-dead", "other", "banrye-cache-notes"].map(|name| parent.path().join(name));
        for folder in [living.path(), &dead, &other, &notes] {
            fs::create_dir_all(folder.join(LAYOUT)).unwrap();
        }
        fs::write(notes.join("mine.txt"), "").unwrap();
        StandIn::new_in(parent.path()).unwrap();
        assert_eq!([living.path(), &dead, &other, &notes].map(Path::exists), [true, false, true, true]);
    }
}
