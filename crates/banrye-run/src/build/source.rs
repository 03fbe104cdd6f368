//! What to build, and the files as they were when a check first read them.

use std::collections::HashMap;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::{fmt, io};

use banrye_call::Interface;
use banrye_text::{Phrase, decode, phrase};

use super::Platform;
use crate::fence;
use crate::threads::lock;

/// The most that one source file may weigh. Judges take 64 KB to 1 MB.
const LARGEST_FILE: u64 = 16 << 20;

/// A program's source. Make a new one for each check: it remembers the files as it first read them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Source {
    /// The main file.
    pub path: PathBuf,
    /// A language's name or a judge's tag, such as `pypy3` or `cpp14`. Without it the extension decides.
    pub language: Option<String>,
    /// Folders in which C and C++ find headers.
    pub include_dirs: Vec<PathBuf>,
    /// Macros for C and C++, as `NAME` or `NAME=VALUE`.
    pub defines: Vec<String>,
    /// The judge that it is written for.
    pub platform: &'static Platform,
    /// The program's other files. Those in its language are compiled with it, and the rest are its data.
    pub extra_files: Vec<PathBuf>,
    /// How to call it, if it is a function and not a whole program.
    pub call: Option<Arc<Interface>>,
    /// The files read so far.
    pub snapshot: Snapshot,
}

impl Source {
    /// The program in this one file, and whatever that includes or imports from beside it.
    pub fn new(path: impl Into<PathBuf>) -> Self {
        Self {
            path: path.into(),
            language: None,
            include_dirs: Vec::new(),
            defines: Vec::new(),
            platform: &Platform::UNKNOWN,
            extra_files: Vec::new(),
            call: None,
            snapshot: Snapshot::default(),
        }
    }

    /// The same program with another text in its main file, and with a `companion` of this name and text beside
    /// it. No file is touched.
    pub fn rewritten(&self, text: &str, companion: Option<(&str, &str)>) -> Self {
        let mut contents = lock(&self.snapshot.0).clone();
        let mut extra_files = self.extra_files.clone();
        contents.texts.insert(self.path.clone(), Ok(text.into()));
        if let Some((name, text)) = companion {
            extra_files.push(self.snapshot.locate(&self.path.with_file_name(name)));
            contents.texts.insert(extra_files[extra_files.len() - 1].clone(), Ok(text.into()));
        }
        Self { extra_files, snapshot: Snapshot(Arc::new(Mutex::new(contents))), ..self.clone() }
    }
}

/// One way to build a source.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Flavour {
    /// As a judge builds it. Verdicts rest on this one.
    Plain,
    /// C and C++ without optimisation: the fastest to compile.
    Quick,
    /// C and C++ under AddressSanitizer, UBSan and the standard library's assertions. Local variables start
    /// out full of junk.
    Sanitized,
    /// The same with zeros for that junk. Only reading a variable before it is set can tell the two apart.
    Zeroed,
    /// Without optimisation, and with all that a debugger needs.
    Debug,
}

impl Flavour {
    /// Whether it is built under sanitizers.
    pub fn is_sanitized(self) -> bool {
        matches!(self, Self::Sanitized | Self::Zeroed)
    }
}

/// Files as they were when first read, shared by clones. Every flavour is built from the same text,
/// even if the file changes or vanishes in between.
#[derive(Clone, Default)]
pub struct Snapshot(Arc<Mutex<Contents>>);

#[derive(Clone, Default)]
struct Contents {
    texts: HashMap<PathBuf, Result<Arc<str>, Phrase>>,
    folders: HashMap<PathBuf, PathBuf>,
}

impl Snapshot {
    /// The files that were read, or looked for.
    pub fn paths(&self) -> Vec<PathBuf> {
        lock(&self.0).texts.keys().cloned().collect()
    }

    /// The file's decoded text.
    pub(crate) fn read(&self, path: &Path) -> Result<Arc<str>, Phrase> {
        let mut seen = lock(&self.0);
        seen.texts.entry(path.to_owned()).or_insert_with(|| read_text(path)).clone()
    }

    /// The folder's absolute path, without links.
    pub(crate) fn folder(&self, path: &Path) -> PathBuf {
        let path = Path::new(".").join(path);
        let resolve = |path: &PathBuf| {
            dunce::canonicalize(path).or_else(|_| std::path::absolute(path)).unwrap_or_else(|_| path.clone())
        };
        let mut seen = lock(&self.0);
        seen.folders.entry(path).or_insert_with_key(resolve).clone()
    }

    /// The file's absolute path, without links among its folders.
    pub(crate) fn locate(&self, path: &Path) -> PathBuf {
        self.folder(path.parent().unwrap_or(path)).join(path.file_name().unwrap_or_default())
    }
}

impl fmt::Debug for Snapshot {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("Snapshot")
    }
}

/// A snapshot is no part of which program a [`Source`] names.
impl PartialEq for Snapshot {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Eq for Snapshot {}

fn read_text(path: &Path) -> Result<Arc<str>, Phrase> {
    let name = path.display();
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => {
            phrase!("there is no file {name}; check the path", "{name} 파일이 없습니다. 경로를 확인하세요")
        }
        _ => phrase!("cannot read {name}: {error}", "{name} 파일을 읽을 수 없습니다: {error}"),
    };
    fence::admit(path).map_err(unreadable)?;
    // Opening a pipe could wait for ever.
    if !path.metadata().map_err(unreadable)?.is_file() {
        return Err(phrase!(
            "{name} is not an ordinary file; name the source file itself",
            "{name}은(는) 일반 파일이 아닙니다. 소스 파일을 직접 지정하세요"
        ));
    }
    let mut bytes = Vec::new();
    File::open(path)
        .and_then(|file| file.take(LARGEST_FILE + 1).read_to_end(&mut bytes))
        .map_err(unreadable)?;
    if bytes.len() as u64 > LARGEST_FILE {
        let most = LARGEST_FILE >> 20;
        return Err(phrase!(
            "{name} is over {most} MB, too large for a source file",
            "{name} 파일이 {most} MB를 넘습니다. 소스 파일로는 너무 큽니다"
        ));
    }
    decode(&bytes).map(Arc::from).map_err(|error| {
        let cause = error.message();
        phrase!("{name}: {cause}", "{name}: {cause}")
    })
}
