//! Locks on folders. The kernel drops them when their process dies, so none is ever stale.

use std::fs::{File, TryLockError};
use std::io;
use std::os::unix::fs::MetadataExt;
use std::path::Path;
use std::time::SystemTime;

/// A lock on the folder that a path named when the lock was taken.
#[derive(Debug)]
pub(super) struct Lock(File);

impl Lock {
    /// Keeps others from taking the folder alone. `None` if it is not there.
    pub(super) fn shared(path: &Path) -> Option<Self> {
        let folder = File::open(path).ok()?;
        folder.lock_shared().ok()?;
        Self(folder).if_still_at(path)
    }

    /// Takes the folder alone. `None` if another holds it, or it has just gone.
    pub(super) fn sole(path: &Path) -> io::Result<Option<Self>> {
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

    /// Marks the folder as just used.
    pub(super) fn touch(&self) {
        // At worst it is evicted early.
        let _ = self.0.set_modified(SystemTime::now());
    }

    /// The folder may have been renamed between opening and locking.
    fn if_still_at(self, path: &Path) -> Option<Self> {
        (self.0.metadata().ok()?.ino() == path.metadata().ok()?.ino()).then_some(self)
    }
}

impl Drop for Lock {
    /// Closing is not enough while a child that another thread forked holds the descriptor.
    fn drop(&mut self) {
        let _ = self.0.unlock();
    }
}
