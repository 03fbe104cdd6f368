//! Keeps this process from reading users' files outside some folders.
//!
//! A server takes paths from a page, from descriptions and from links, and must follow none of them out of its
//! folder. So every problem's and program's file is opened through here. Until [`raise`] is called, all is allowed.
//! The programs that are run are not bound by this.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{PoisonError, RwLock};

use banrye_text::phrase;

static ROOTS: RwLock<Option<Vec<PathBuf>>> = RwLock::new(None);

/// From now on, only these files and what lies in these folders can be read.
pub fn raise(roots: &[PathBuf]) {
    let roots = roots.iter().filter_map(|root| resolved(root)).collect();
    *ROOTS.write().unwrap_or_else(PoisonError::into_inner) = Some(roots);
}

/// An error if the path leads outside, whether or not anything is there.
pub fn admit(path: &Path) -> io::Result<()> {
    let is_inside = |roots: &Vec<PathBuf>| {
        resolved(path).is_some_and(|path| roots.iter().any(|root| path.starts_with(root)))
    };
    if ROOTS.read().unwrap_or_else(PoisonError::into_inner).as_ref().is_none_or(is_inside) {
        return Ok(());
    }
    let cause = phrase!("it lies outside the folder that is served", "페이지에 열어 둔 폴더 밖에 있습니다");
    Err(io::Error::new(io::ErrorKind::PermissionDenied, cause))
}

/// Opens a file that lies inside.
pub fn open(path: &Path) -> io::Result<File> {
    admit(path).and_then(|()| File::open(path))
}

/// The path without links, as far as it exists.
fn resolved(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(Path::new(".").join(path)).ok()?;
    path.ancestors()
        .find_map(|start| Some(dunce::canonicalize(start).ok()?.join(path.strip_prefix(start).ok()?)))
}
