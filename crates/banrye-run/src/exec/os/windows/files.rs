//! Files and folders, where Windows has its own ways.

use std::ffi::OsString;
use std::fs::{self, DirBuilder, File, Metadata, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant, SystemTime};
use std::{env, thread};

use windows_sys::Win32::Foundation::{ERROR_SHARING_VIOLATION, MAX_PATH};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_BACKUP_SEMANTICS, FILE_SHARE_READ, FILE_SHARE_WRITE, FILE_WRITE_ATTRIBUTES, GetShortPathNameW,
};

/// A program's file grows until a sample finds it too long.
pub(in crate::exec) const LIMITS_FILE_SIZE: bool = false;

pub(in crate::exec) fn anonymous_file() -> io::Result<File> {
    tempfile::tempfile()
}

/// The two share one position, which is how we learn whether a program has read.
pub(in crate::exec) fn reader_of(file: &File) -> io::Result<File> {
    file.try_clone()
}

/// A program writes at the position that it shares with us, so the file must be emptied with [`empty_file`].
pub(in crate::exec) fn output_file() -> io::Result<File> {
    anonymous_file()
}

pub(in crate::exec) fn empty_file(mut file: &File) -> io::Result<()> {
    file.set_len(0)?;
    file.rewind()
}

/// Reads once from `offset`, and gives the count. An ordinary file gives less only at its end.
pub(in crate::exec) fn read_at(mut file: &File, bytes: &mut [u8], offset: u64) -> io::Result<usize> {
    file.seek(SeekFrom::Start(offset))?;
    file.read(bytes)
}

pub(in crate::exec) fn write_at(mut file: &File, bytes: &[u8], offset: u64) -> io::Result<()> {
    file.seek(SeekFrom::Start(offset))?;
    file.write_all(bytes)
}

/// There is no `/dev/stdin` here, so a program cannot open its input again.
pub(in crate::exec) fn was_opened(_file: &File) -> io::Result<bool> {
    Ok(false)
}

/// What a program wrote, as a judge would see it: without the `\r` that runtimes here put before each `\n`.
pub(in crate::exec) fn as_on_a_judge(written: Vec<u8>) -> Vec<u8> {
    let (mut plain, mut done) = (Vec::with_capacity(written.len()), 0);
    for at in memchr::memmem::find_iter(&written, b"\r\n") {
        plain.extend_from_slice(&written[done..at]);
        done = at + 1;
    }
    plain.extend_from_slice(&written[done..]);
    plain
}

/// All our folders lie in the user's profile, and inherit its privacy.
pub(crate) fn private_folders() -> DirBuilder {
    DirBuilder::new()
}

/// A file that was just closed may stay locked for a moment, while an antivirus reads it.
pub(in crate::exec) fn make_removable(_folder: &Path) -> io::Result<()> {
    thread::sleep(Duration::from_millis(50));
    Ok(())
}

/// Whether every user may leave files in the folder, as in `C:\Users\Public`.
pub fn is_shared_folder(folder: &Path) -> bool {
    env::var_os("PUBLIC").is_some_and(|public| folder == public)
}

/// Each user has a folder of their own for temporary files, so all that we meet there is theirs.
pub(crate) fn is_own(_file: &Metadata) -> bool {
    true
}

/// A file's name decides that here, and not a mark that could be lost.
pub(crate) fn may_execute(_file: &Metadata) -> bool {
    true
}

/// A number that changes when the file is replaced by another.
pub(crate) fn file_number(file: &Metadata) -> u64 {
    file.creation_time()
}

/// A spelling of an existing path that every compiler can take. MinGW and Java pass paths through the code page,
/// which garbles a Hangul user name on many machines, while the short form of a path is ASCII.
pub(crate) fn path_for_tools(path: PathBuf) -> PathBuf {
    if path.as_os_str().is_ascii() {
        return path;
    }
    let long: Vec<u16> = path.as_os_str().encode_wide().chain([0]).collect();
    let mut short = [0; MAX_PATH as usize];
    // SAFETY: the path ends in a zero, and the call is told the buffer's length.
    let length = unsafe { GetShortPathNameW(long.as_ptr(), short.as_mut_ptr(), MAX_PATH) };
    short
        .get(..length as usize)
        .filter(|_| length > 0)
        .map_or(path, |short| OsString::from_wide(short).into())
}

/// Repeats an attempt on a file for as long as it may be only a passing hold, such as an antivirus's, that stops it.
pub(crate) fn patiently<T>(mut attempt: impl FnMut() -> io::Result<T>) -> io::Result<T> {
    const LONGEST_HOLD: Duration = Duration::from_secs(5);
    let is_held = |error: &io::Error| {
        error.kind() == io::ErrorKind::PermissionDenied
            || error.raw_os_error() == Some(ERROR_SHARING_VIOLATION as i32)
    };
    let started = Instant::now();
    loop {
        match attempt() {
            Err(error) if is_held(&error) && started.elapsed() < LONGEST_HOLD => {
                thread::sleep(Duration::from_millis(5))
            }
            outcome => return outcome,
        }
    }
}

/// Marks a file or a folder as just changed.
pub(crate) fn touch(path: &Path) -> io::Result<()> {
    let file = File::options()
        .access_mode(FILE_WRITE_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?;
    file.set_modified(SystemTime::now())
}

/// Tells whether anything was put in a folder. Not every disk here dates a folder's changes, so it is listed.
pub(in crate::exec) struct FolderWatch(PathBuf);

impl FolderWatch {
    pub(in crate::exec) fn new(folder: &Path) -> io::Result<Self> {
        Ok(Self(folder.to_owned()))
    }

    pub(in crate::exec) fn reset(&self) -> io::Result<()> {
        Ok(())
    }

    /// Whether a folder that was empty at the last reset surely still is.
    pub(in crate::exec) fn is_still_empty(&self) -> io::Result<bool> {
        Ok(fs::read_dir(&self.0)?.next().is_none())
    }
}

/// A lock on a folder, which Windows drops when its process dies. A folder itself cannot be locked here, so a
/// file beside it stands for it.
#[derive(Debug)]
pub(crate) struct FolderLock {
    path: PathBuf,
    file: Option<File>,
}

impl FolderLock {
    /// Keeps others from taking the folder alone. `None` if it is not there.
    pub(crate) fn shared(folder: &Path) -> Option<Self> {
        let (path, file) = folder.is_dir().then(|| Self::open(folder))?.ok()?;
        file.lock_shared().ok()?;
        Some(Self { path, file: Some(file) }).filter(|_| folder.is_dir())
    }

    /// Takes the folder alone. `None` if another holds it, or it has just gone.
    pub(crate) fn sole(folder: &Path) -> io::Result<Option<Self>> {
        let (path, file) = Self::open(folder)?;
        match file.try_lock() {
            Ok(()) => Ok(Some(Self { path, file: Some(file) }).filter(|_| folder.is_dir())),
            Err(TryLockError::WouldBlock) => Ok(None),
            Err(TryLockError::Error(error)) => Err(error),
        }
    }

    /// Nobody can delete the file while it is open in this way. It cannot be opened while it is being deleted.
    fn open(folder: &Path) -> io::Result<(PathBuf, File)> {
        let path = folder.with_added_extension("lock");
        let mut options = File::options();
        options.read(true).write(true).create(true).share_mode(FILE_SHARE_READ | FILE_SHARE_WRITE);
        Ok((path.clone(), patiently(|| options.open(&path))?))
    }
}

impl Drop for FolderLock {
    /// Only the last holder succeeds in removing the file.
    fn drop(&mut self) {
        self.file = None;
        let _ = fs::remove_file(&self.path);
    }
}
