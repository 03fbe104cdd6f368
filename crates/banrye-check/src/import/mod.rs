//! Other tools' layouts of a problem.

use std::path::Path;

use banrye_text::Phrase;

use crate::problem::{Context, Problem};

/// The problem at `path` (a folder, a zip or a file), or `None` if it is in no layout that we know.
pub fn open(_path: &Path, _context: &Context) -> Result<Option<Problem>, Phrase> {
    Ok(None)
}

/// The problem that an editor or tool keeps beside `solution`, or the package that it lies in.
pub fn beside(_solution: &Path, _context: &Context) -> Result<Option<Problem>, Phrase> {
    Ok(None)
}
