//! Keeping the cache under its cap.

use std::fs;
use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::Duration;

use super::manifest::{children, walk};
use super::{BLOBS, Cache, ENTRIES, WORK};
use crate::exec::os::FolderLock;

/// The time of this file is when the cache was last weighed.
const WEIGHED: &str = "weighed";
const WEIGHING_INTERVAL: Duration = Duration::from_secs(60);

impl Cache {
    /// The bytes in the cache.
    pub fn size(&self) -> u64 {
        [ENTRIES, BLOBS, WORK].iter().map(|part| weight(&self.part(part))).sum()
    }

    /// Removes all that no running check is using. Gives the bytes freed.
    pub fn clear(&self) -> u64 {
        self.trim(0)
    }

    /// Removes what killed builds left, then what was used longest ago until at most `cap` bytes remain
    /// or all the rest is in use. Gives the bytes freed.
    pub fn trim(&self, cap: u64) -> u64 {
        let remains = children(&self.part(WORK)).map(|path| (weight(&path), path));
        let mut freed = remains.filter(|(_, path)| evict(path)).map(|(weight, _)| weight).sum();
        let mut kept: Vec<_> = children(&self.part(ENTRIES))
            .chain(children(&self.part(BLOBS)))
            .filter_map(|path| Some((path.symlink_metadata().ok()?.modified().ok()?, weight(&path), path)))
            .collect();
        kept.sort();
        let mut size: u64 = kept.iter().map(|(_, weight, _)| weight).sum();
        for (_, weight, path) in kept {
            if (size > cap || cap == 0) && evict(&path) {
                size -= weight;
                freed += weight;
            }
        }
        freed
    }

    /// Notes that `bytes` were added. Weighing reads every folder, so it waits for a minute to pass or
    /// for a thirty-second of the cap to come in.
    pub(super) fn grew(&self, bytes: u64) {
        let (cap, mark) = (self.cap.load(Ordering::Relaxed), self.part(WEIGHED));
        let unweighed = self.unweighed.fetch_add(bytes, Ordering::Relaxed) + bytes;
        let since = mark.metadata().ok().and_then(|mark| mark.modified().ok()?.elapsed().ok());
        if unweighed > cap / 32 || since.is_none_or(|since| since > WEIGHING_INTERVAL) {
            self.unweighed.store(0, Ordering::Relaxed);
            // Without the mark we only weigh more often.
            let _ = fs::write(mark, "\n");
            self.trim(cap);
        }
    }
}

/// The bytes in a file, or in all the files below a folder.
pub fn weight(path: &Path) -> u64 {
    let mut bytes = 0;
    walk(path, &mut |_, file| bytes += file.len());
    bytes
}

/// Removes a blob, or a folder that nobody holds. A half-removed entry fails its manifest.
pub(super) fn evict(path: &Path) -> bool {
    if !path.is_dir() {
        return fs::remove_file(path).is_ok();
    }
    matches!(FolderLock::sole(path), Ok(Some(_held)) if fs::remove_dir_all(path).is_ok())
}
