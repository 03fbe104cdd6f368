//! Registered archives of problems, and telling a problem from a solution's path.

use std::path::{Path, PathBuf};

use banrye_text::Phrase;

use crate::problem::Context;

/// Where a known problem is.
pub enum Location {
    /// A built-in problem, by its name.
    Builtin(&'static str),
    /// A folder in an archive, for [`crate::import::open`].
    Folder(PathBuf),
}

/// The problem with this id (`boj/1912`, `1912`), built-in ones first. An id that could mean two is an
/// error that asks which.
pub fn by_id(_id: &str, _context: &Context) -> Result<Option<Location>, Phrase> {
    Ok(None)
}

/// The problem that an id or a title in the solution's path names, built-in ones
/// ([`crate::builtin::all`]) included. A path that could mean two is an error that asks which.
pub fn by_path(_solution: &Path, _context: &Context) -> Result<Option<Location>, Phrase> {
    Ok(None)
}
