//! The folder in which a program runs, and the only one in which it may write.

use std::fmt::Display;
use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Write};
use std::path::{Component, Path, PathBuf};

use banrye_text::phrase;

use super::os::{self, FolderWatch};
use super::{Job, RunError};

const PREFIX: &str = "banrye-run-";

/// A folder may hold this many entries, and this many files of the largest size.
const MAX_ENTRIES: usize = 4096;
const MAX_FULL_FILES: u64 = 4;

pub(super) struct Scratch {
    path: PathBuf,
    changes: FolderWatch,
    /// What we put there for the last run.
    placed: Vec<PathBuf>,
    /// Seen to be empty since the last run.
    known_empty: bool,
}

impl Scratch {
    /// Makes a folder that only this user can enter. The caller must [`remove`](Self::remove) it.
    pub(super) fn create_in(parent: &Path) -> io::Result<Self> {
        let mut builder = tempfile::Builder::new();
        let made = builder
            .prefix(PREFIX)
            .disable_cleanup(true)
            .make_in(parent, |path| os::private_folders().create(path))?;
        Self::open(made.path().to_owned())
    }

    #[cfg(windows)]
    pub(super) fn is_named_like_one(path: &Path) -> bool {
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(PREFIX.as_bytes()))
    }

    pub(super) fn not_made(cause: &dyn Display) -> RunError {
        let variable = os::TEMP_VARIABLES[0];
        RunError::Failed(phrase!(
            "could not make a scratch folder: {cause}; set {variable} to a folder that you can write to",
            "임시 폴더를 만들지 못했습니다: {cause}. {variable}을(를) 쓰기 가능한 폴더로 지정하세요"
        ))
    }

    pub(super) fn open(path: PathBuf) -> io::Result<Self> {
        Ok(Self { changes: FolderWatch::new(&path)?, path, placed: Vec::new(), known_empty: false })
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    /// Leaves in the folder the job's files, its input under each of `input_files`, and nothing else.
    pub(super) fn prepare(&mut self, job: &Job<'_>, input_files: &[String]) -> Result<(), RunError> {
        let untouched = std::mem::take(&mut self.known_empty);
        if untouched && job.files.is_empty() && input_files.is_empty() {
            return Ok(());
        }
        if !untouched {
            self.placed.clear();
            empty(&self.path).map_err(|error| self.unwritable(&error))?;
        }
        for (name, contents) in job.files {
            let place = self.place_for(name).ok_or_else(|| {
                RunError::Failed(phrase!(
                    "the file name {name:?} leads out of the scratch folder; use a plain name",
                    "파일 이름 {name:?}이(가) 임시 폴더 밖을 가리킵니다. 경로 없는 이름을 쓰세요"
                ))
            })?;
            self.put(place, contents).map_err(|error| self.unwritable(&error))?;
        }
        for name in input_files {
            // The names are guessed from the source. A program that asks for a bad one fails by itself.
            if let Some(place) = self.place_for(name)
                && let Err(error) = self.put(place, job.input)
                && !self.blames_the_name(&error)
            {
                return Err(self.unwritable(&error));
            }
        }
        self.changes.reset().map_err(|error| self.unwritable(&error))
    }

    fn blames_the_name(&self, error: &io::Error) -> bool {
        use ErrorKind::{AlreadyExists, InvalidFilename, InvalidInput, NotADirectory, NotFound};
        // Windows says of many bad names only that they were not found.
        matches!(error.kind(), AlreadyExists | InvalidFilename | InvalidInput | NotADirectory)
            || (error.kind() == NotFound && self.path.is_dir())
    }

    fn unwritable(&self, cause: &io::Error) -> RunError {
        let (folder, variable) = (self.path.display(), os::TEMP_VARIABLES[0]);
        RunError::Failed(phrase!(
            "could not write to the scratch folder {folder}: {cause}; make room there, or set {variable} to another folder",
            "임시 폴더 {folder}에 쓰지 못했습니다: {cause}. 공간을 확보하거나 {variable}을(를) 다른 폴더로 지정하세요"
        ))
    }

    fn place_for(&self, name: &str) -> Option<PathBuf> {
        let parts = || Path::new(name).components().filter(|part| *part != Component::CurDir);
        let inside = parts().next().is_some() && parts().all(|part| matches!(part, Component::Normal(_)));
        inside.then(|| self.path.join(parts().collect::<PathBuf>()))
    }

    fn put(&mut self, place: PathBuf, contents: &[u8]) -> io::Result<()> {
        if let Some(parent) = place.parent().filter(|parent| *parent != self.path) {
            fs::create_dir_all(parent)?;
        }
        let mut file = File::create_new(&place)?;
        self.placed.push(place);
        file.write_all(contents)
    }

    /// The files that the program made, by name from the folder.
    pub(super) fn written_files(&self) -> Vec<String> {
        let made =
            self.entries().into_iter().filter(|(path, about)| !about.is_dir() && !self.placed.contains(path));
        let mut names: Vec<String> = made
            .filter_map(|(path, _)| Some(path.strip_prefix(&self.path).ok()?.to_string_lossy().into_owned()))
            .collect();
        names.sort();
        names
    }

    /// The contents of the first of these files that the program made. A link could lead anywhere, so it is none.
    pub(super) fn collect(&self, names: &[String]) -> Option<Vec<u8>> {
        let mut places = names.iter().filter_map(|name| self.place_for(name));
        let is_made = |place: &PathBuf| {
            place.parent() == Some(&self.path) && place.symlink_metadata().is_ok_and(|about| about.is_file())
        };
        fs::read(places.find(is_made)?).ok().map(os::as_on_a_judge)
    }

    /// Like [`is_overfull`](Self::is_overfull), but quick for a folder that the last run left alone.
    pub(super) fn was_filled(&mut self, file_limit: u64) -> io::Result<bool> {
        self.known_empty = self.placed.is_empty() && self.changes.is_still_empty()?;
        Ok(!self.known_empty && self.is_overfull(file_limit))
    }

    /// Whether the program has written more than it may, given the limit on one file.
    pub(super) fn is_overfull(&self, file_limit: u64) -> bool {
        let entries = self.entries();
        let full = file_limit.saturating_add(1);
        // Where the kernel stops a file one byte past the limit, a longer one is ours.
        let is_ours =
            |path, size| if os::LIMITS_FILE_SIZE { size > full } else { self.placed.contains(path) };
        let written = entries.iter().filter(|(path, about)| about.is_file() && !is_ours(path, about.len()));
        let sizes = || written.clone().map(|(_, about)| about.len());
        let total: u64 = sizes().filter(|&size| size < full).sum();
        entries.len() > MAX_ENTRIES || sizes().any(|size| size >= full) || total / MAX_FULL_FILES > file_limit
    }

    /// Everything below the folder, or enough to show that there is too much. Links are not followed.
    fn entries(&self) -> Vec<(PathBuf, Metadata)> {
        let (mut found, mut folders) = (Vec::new(), vec![self.path.clone()]);
        while let Some(folder) = folders.pop() {
            for entry in
                fs::read_dir(folder).into_iter().flatten().flatten().take(MAX_ENTRIES + 1 - found.len())
            {
                // On Windows a listing has the size that an open file had when it was opened.
                let Ok(about) = entry.path().symlink_metadata() else { continue };
                if about.is_dir() {
                    folders.push(entry.path());
                }
                found.push((entry.path(), about));
            }
        }
        found
    }

    pub(super) fn remove(&self) -> io::Result<()> {
        let attempt = || empty(&self.path).and_then(|()| fs::remove_dir(&self.path));
        // banrye may have put a file there in the instant that it was killed.
        attempt().or_else(|_| attempt())
    }
}

fn empty(folder: &Path) -> io::Result<()> {
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        if !entry.file_type()?.is_dir() {
            fs::remove_file(entry.path())
                .or_else(|_| os::make_removable(folder).and_then(|()| fs::remove_file(entry.path())))?;
        } else if fs::remove_dir_all(entry.path()).is_err() {
            os::make_removable(&entry.path())?;
            empty(&entry.path())?;
            fs::remove_dir(entry.path())?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Limits;

    #[test]
    fn only_a_bad_name_excuses_an_input_file_that_cannot_be_written() {
        let (mut scratch, job) =
            (Scratch::create_in(&std::env::temp_dir()).unwrap(), Job::new(b"1 2", Limits::default()));
        let names =
            ["in", "./in", "in/more", "in/more/still", "../out", "a\0b", &"x".repeat(300)].map(String::from);
        scratch.prepare(&job, &names).unwrap();
        assert_eq!(fs::read(scratch.path().join("in")).unwrap(), job.input);

        // A folder that has gone stands in for a full disk.
        scratch.prepare(&job, &[]).unwrap();
        scratch.was_filled(0).unwrap();
        scratch.remove().unwrap();
        let error = scratch.prepare(&job, &names).unwrap_err();
        assert!(error.message().english().contains(if cfg!(windows) { "TMP" } else { "TMPDIR" }), "{error}");
    }
}
