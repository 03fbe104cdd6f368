//! Files and folders, where Unix has its own ways.

use std::fs::{self, DirBuilder, File, Metadata, Permissions, TryLockError};
use std::io;
use std::os::unix::fs::{DirBuilderExt, FileExt, MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use rustix::fs::{OFlags, fcntl_setfl};

/// The kernel stops a program's file one byte past the limit.
pub(in crate::exec) const LIMITS_FILE_SIZE: bool = true;

const OWNER_ONLY: u32 = 0o700;

/// A nameless file in which every write goes to the end, so that emptying it is all that a new run needs.
pub(in crate::exec) fn output_file() -> io::Result<File> {
    let file = super::anonymous_file()?;
    fcntl_setfl(&file, OFlags::APPEND)?;
    Ok(file)
}

pub(in crate::exec) fn empty_file(file: &File) -> io::Result<()> {
    file.set_len(0)
}

/// Reads once from `offset`, and gives the count. An ordinary file gives less only at its end.
pub(in crate::exec) fn read_at(file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    file.read_at(bytes, offset)
}

pub(in crate::exec) fn write_at(file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.write_all_at(bytes, offset)
}

/// Whether a file that was dated to the epoch has since been read through `/dev/stdin` or a mapping.
pub(in crate::exec) fn was_opened(file: &File) -> io::Result<bool> {
    Ok(file.metadata()?.atime() != 0)
}

/// What a program wrote, as a judge would see it.
pub(in crate::exec) fn as_on_a_judge(written: Vec<u8>) -> Vec<u8> {
    written
}

/// Makes folders that only this user can enter.
pub(crate) fn private_folders() -> DirBuilder {
    let mut builder = DirBuilder::new();
    builder.mode(OWNER_ONLY);
    builder
}

/// Undoes what may keep us from emptying a folder: a program can take away its owner's rights.
pub(in crate::exec) fn make_removable(folder: &Path) -> io::Result<()> {
    fs::set_permissions(folder, Permissions::from_mode(OWNER_ONLY))
}

/// Whether every user may leave files in the folder, as in `/tmp`.
pub fn is_shared_folder(folder: &Path) -> bool {
    const STICKY_AND_OPEN: u32 = 0o1002;
    folder.metadata().is_ok_and(|found| found.mode() & STICKY_AND_OPEN == STICKY_AND_OPEN)
}

pub(crate) fn is_own(file: &Metadata) -> bool {
    file.uid() == rustix::process::geteuid().as_raw()
}

pub(crate) fn may_execute(file: &Metadata) -> bool {
    file.mode() & 0o100 != 0
}

/// A number that changes when the file is replaced by another.
pub(crate) fn file_number(file: &Metadata) -> u64 {
    file.ino()
}

/// A spelling of an existing path that every compiler can take.
pub(crate) fn path_for_tools(path: PathBuf) -> PathBuf {
    path
}

/// Nothing holds a file against us here, so one attempt is enough.
pub(crate) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    attempt()
}

/// Marks a file or a folder as just changed.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    File::open(path)?.set_modified(SystemTime::now())
}

/// Tells cheaply whether anything was put in a folder.
pub(in crate::exec) struct FolderWatch(File);

impl FolderWatch {
    pub(in crate::exec) fn new(folder: &Path) -> io::Result<Self> {
        File::open(folder).map(Self)
    }

    /// Any later change to the folder moves this date, however coarse the clock.
    pub(in crate::exec) fn reset(&self) -> io::Result<()> {
        self.0.set_modified(SystemTime::UNIX_EPOCH)
    }

    /// Whether a folder that was empty at the last reset surely still is.
    pub(in crate::exec) fn is_still_empty(&self) -> io::Result<bool> {
        Ok(self.0.metadata()?.mtime() == 0)
    }
}

/// A lock on the folder that a path named when the lock was taken. The kernel drops it when its process dies,
/// so none is ever stale.
#[derive(Debug)]
pub(crate) struct FolderLock(File);

impl FolderLock {
    /// Keeps others from taking the folder alone. `None` if it is not there.
    pub(crate) fn shared(path: &Path) -> Option<Self> {
        let folder = File::open(path).ok()?;
        folder.lock_shared().ok()?;
        Self(folder).if_still_at(path)
    }

    /// Takes the folder alone. `None` if another holds it, or it has just gone.
    pub(crate) fn sole(path: &Path) -> io::Result<Option<Self>> {
        let folder = match File::open(path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
            opened => opened?,
        };
        match folder.try_lock() {
            Ok(()) => Ok(Self(folder).if_still_at(path)),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// The folder may have been renamed between opening and locking.
    fn if_still_at(self, path: &Path) -> Option<Self> {
        (self.0.metadata().ok()?.ino() == path.metadata().ok()?.ino()).then_some(self)
    }
}

impl Drop for FolderLock {
    /// Closing is not enough while a child that another thread forked holds the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
