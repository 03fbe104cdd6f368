//! The cache of builds and blobs, which any number of processes share.
//!
//! An entry is made in `work/KEY` under a sole lock, which makes others who want it wait. It is then
//! renamed to `entries/KEY`, where each user holds a shared lock that keeps eviction away.

mod blob;
mod evict;
mod key;
mod manifest;
mod stand_in;

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, OnceLock};
use std::time::{Duration, Instant};
use std::{env, io, thread};

use banrye_text::{Phrase, phrase};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub use self::evict::weight;
pub(crate) use self::key::{Key, Stamp};
pub(crate) use self::manifest::walk;
use self::stand_in::StandIn;
use super::commands::{BuildDir, ToolRunner};
use super::{BuildError, Cancel};
use crate::exec::os::{self, FolderLock};

/// All our files are below this one name, so clearing a folder that holds others' files is safe.
const LAYOUT: &str = "builds-1";
const ENTRIES: &str = "entries";
const WORK: &str = "work";
const BLOBS: &str = "blobs";

const LOCK_POLL: Duration = Duration::from_millis(10);

/// How long we wait for another's build. Its process may have been stopped with Ctrl-Z and forgotten.
const LONGEST_WAIT: Duration = Duration::from_millis(if cfg!(test) { 50 } else { 20_000 });

/// Built programs, precompiled headers and blobs, under one cap on their size.
#[derive(Debug)]
pub struct Cache {
    wanted: PathBuf,
    root: OnceLock<Root>,
    cap: AtomicU64,
    /// Bytes that we added since we last weighed the cache.
    unweighed: AtomicU64,
}

#[derive(Debug)]
struct Root {
    dir: PathBuf,
    /// The folder that stands in for one that we cannot use, and why.
    stand_in: Option<(Arc<StandIn>, io::Error)>,
}

/// A finished folder in the cache, which stays there while this is alive.
#[derive(Debug)]
pub(crate) struct Entry {
    pub(crate) path: PathBuf,
    _lock: FolderLock,
    _stand_in: Option<Arc<StandIn>>,
}

impl Cache {
    /// The cap until [`set_cap`](Self::set_cap) gives another: room for a dozen precompiled headers.
    pub const DEFAULT_CAP: u64 = 2 << 30;

    pub(super) fn new(dir: PathBuf) -> Self {
        Self { wanted: dir, root: OnceLock::new(), cap: Self::DEFAULT_CAP.into(), unweighed: 0.into() }
    }

    /// The folder in use.
    pub fn dir(&self) -> &Path {
        &self.root().dir
    }

    /// Says so if the cache's folder cannot be written and a temporary one stands in.
    pub fn warning(&self) -> Option<Phrase> {
        let (dir, (_, error)) = (self.wanted.display(), self.root().stand_in.as_ref()?);
        Some(phrase!(
            "cannot use the cache folder {dir} ({error}), so builds will not be kept",
            "캐시 폴더 {dir}을(를) 쓸 수 없어({error}) 빌드 결과를 보관하지 않습니다"
        ))
    }

    /// Sets the size that the cache trims itself to as it grows.
    pub fn set_cap(&self, bytes: u64) {
        self.cap.store(bytes, Ordering::Relaxed);
    }

    /// Whether this many bytes would still be here for a later check.
    pub(crate) fn would_keep(&self, bytes: u64) -> bool {
        self.root().stand_in.is_none() && bytes <= self.cap.load(Ordering::Relaxed)
    }

    /// The bytes last written under this key, unless they were evicted or damaged.
    pub fn read_blob(&self, key: impl AsRef<[u8]>) -> Option<Vec<u8>> {
        let path = self.part(BLOBS).join(Key::of(key.as_ref()).to_string());
        let bytes = blob::read(&path)?;
        // At worst it is evicted early.
        let _ = os::touch(&path);
        Some(bytes)
    }

    /// Keeps the bytes under this key, whole or not at all. Tells whether they were kept.
    pub fn write_blob(&self, key: impl AsRef<[u8]>, bytes: &[u8]) -> bool {
        let kept = blob::write(&self.part(BLOBS), &Key::of(key.as_ref()).to_string(), bytes).is_ok();
        self.grew(bytes.len() as u64);
        kept
    }

    /// Whether this is new to the user of this cache. From now on it is not.
    pub fn is_news(&self, message: &Phrase) -> bool {
        let key = format!("said: {}", message.english());
        let is_news = self.read_blob(&key).is_none();
        if is_news {
            self.write_blob(key, &[]);
        }
        is_news
    }

    /// The entry and the facts that its maker recorded, if it is there and whole.
    pub(crate) fn get<T: DeserializeOwned>(&self, key: Key) -> Option<(Entry, T)> {
        let path = self.part(ENTRIES).join(key.to_string());
        let lock = FolderLock::shared(&path)?;
        let facts = manifest::verify(&path)?;
        // At worst it is evicted early.
        let _ = os::touch(&path);
        let stand_in = self.root().stand_in.as_ref().map(|(folder, _)| Arc::clone(folder));
        Some((Entry { path, _lock: lock, _stand_in: stand_in }, facts))
    }

    /// As [`get`](Self::get), but has `make` fill an empty folder if need be. Of all who ask at once, in
    /// any process, one makes it and the others wait. A full disk empties the cache for a second try.
    pub(crate) fn get_or_make<T: Serialize + DeserializeOwned>(
        &self,
        key: Key,
        runner: ToolRunner<'_>,
        make: impl Fn(BuildDir<'_>) -> Result<T, BuildError>,
    ) -> Result<(Entry, T), BuildError> {
        match self.get_or_make_if_room(key, runner, &make) {
            Err(error) if error == BuildError::disk_full() => {
                // If this frees nothing, another build may just have made the room.
                self.clear();
                self.get_or_make_if_room(key, runner, &make)
            }
            outcome => outcome,
        }
    }

    /// As [`get_or_make`](Self::get_or_make), for an entry that is not worth emptying the cache.
    pub(crate) fn get_or_make_if_room<T: Serialize + DeserializeOwned>(
        &self,
        key: Key,
        runner: ToolRunner<'_>,
        make: impl Fn(BuildDir<'_>) -> Result<T, BuildError>,
    ) -> Result<(Entry, T), BuildError> {
        if let Some(found) = self.get(key) {
            return Ok(found);
        }
        // Another process may clear the cache just as we finish.
        for _ in 0..5 {
            self.make::<T>(key, runner, &make)?;
            if let Some(found) = self.get(key) {
                self.grew(evict::weight(&found.0.path));
                return Ok(found);
            }
        }
        Err(io::Error::from(io::ErrorKind::NotFound).into())
    }

    /// Marks an entry as damaged, so that it is made again.
    pub(crate) fn discard(entry: &Entry) {
        // What cannot be removed is found wanting again next time.
        manifest::children(&entry.path).for_each(|file| _ = fs::remove_file(file));
    }

    /// The folder in which this entry is, or was, made.
    pub(super) fn work_folder(&self, key: Key) -> PathBuf {
        self.part(WORK).join(key.to_string())
    }

    fn make<T: Serialize + DeserializeOwned>(
        &self,
        key: Key,
        runner: ToolRunner<'_>,
        make: &impl Fn(BuildDir<'_>) -> Result<T, BuildError>,
    ) -> Result<(), BuildError> {
        let (folder, _lock) = claim(&self.work_folder(key), runner.cancel)?;
        let finish = || -> Result<(), BuildError> {
            if self.get::<T>(key).is_some() {
                return Ok(fs::remove_dir(&folder)?);
            }
            let facts = make(BuildDir { root: &folder, cwd: &folder, runner })?;
            manifest::write(&folder, &facts)?;
            let entry = self.part(ENTRIES).join(key.to_string());
            fs::create_dir_all(self.part(ENTRIES))?;
            if fs::rename(&folder, &entry).is_ok() {
                return Ok(());
            }
            // One who tired of waiting for us was quicker.
            if self.get::<T>(key).is_some() {
                return Ok(fs::remove_dir_all(&folder)?);
            }
            // Whatever lies there is damaged; if it cannot go, the rename says so.
            let _ = fs::remove_dir_all(&entry).or_else(|_| fs::remove_file(&entry));
            Ok(os::patiently(|| fs::rename(&folder, &entry))?)
        };
        finish().inspect_err(|_| _ = fs::remove_dir_all(&folder))
    }

    fn part(&self, name: &str) -> PathBuf {
        self.dir().join(LAYOUT).join(name)
    }

    fn root(&self) -> &Root {
        self.root.get_or_init(|| match usable(&self.wanted) {
            Ok(dir) => Root { dir, stand_in: None },
            Err(error) => match StandIn::new_in(&env::temp_dir()) {
                Ok(folder) => {
                    let dir = usable(folder.path()).unwrap_or_else(|_| folder.path().to_owned());
                    Root { dir, stand_in: Some((Arc::new(folder), error)) }
                }
                // The first build will tell what is wrong.
                Err(_) => Root { dir: self.wanted.clone(), stand_in: None },
            },
        })
    }
}

/// The folder's real path, once each part has let us make and lock a file. A full disk passes, since what
/// is there can still be used, or cleared.
fn usable(dir: &Path) -> io::Result<PathBuf> {
    for part in [ENTRIES, WORK, BLOBS].map(|part| dir.join(LAYOUT).join(part)) {
        os::private_folders().recursive(true).create(&part)?;
        match tempfile::tempfile_in(&part) {
            Err(error) if error.kind() == io::ErrorKind::StorageFull => {}
            made => made?.lock()?,
        }
    }
    dunce::canonicalize(dir).map(os::path_for_tools)
}

/// Waits until the folder is ours alone, and empty. After each [`LONGEST_WAIT`], one beside it is tried.
fn claim(usual: &Path, cancel: &Cancel) -> Result<(PathBuf, FolderLock), BuildError> {
    let started = Instant::now();
    loop {
        cancel.check()?;
        let folder = match started.elapsed().as_millis() / LONGEST_WAIT.as_millis() {
            0 => usual.to_owned(),
            round => usual.with_extension(round.to_string()),
        };
        match fs::create_dir_all(&folder) {
            // Its last owner renamed it just then, or else a file is in the way.
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => _ = fs::remove_file(&folder),
            made => made?,
        }
        match FolderLock::sole(&folder)? {
            // The remains of a killed build.
            Some(_held) if manifest::children(&folder).next().is_some() => fs::remove_dir_all(&folder)?,
            Some(lock) => return Ok((folder, lock)),
            None => thread::sleep(LOCK_POLL),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_build_that_stands_still_holds_up_nobody_and_then_yields() {
        let root = tempfile::tempdir().unwrap();
        let (cache, key) = (Cache::new(root.path().into()), Key::of("one"));
        let runner = ToolRunner { contained: true, cancel: &Cancel::default() };
        let stalled = cache.get_or_make(key, runner, |_| {
            assert_eq!(cache.get_or_make(key, runner, |_| Ok(2))?.1, 2);
            Ok(1)
        });
        assert_eq!(stalled.unwrap().1, 2);
        assert_eq!(manifest::children(&cache.part(WORK)).count(), 0);
    }
}
