//! Small files that carry their own checksum.

use std::fs;
use std::io::{self, Write};
use std::path::Path;

/// The bytes, followed by their hash.
pub(super) fn sealed(bytes: &[u8]) -> Vec<u8> {
    [bytes, blake3::hash(bytes).as_bytes()].concat()
}

/// What was sealed in the file, if it is whole.
pub(super) fn read(path: &Path) -> Option<Vec<u8>> {
    let mut bytes = fs::read(path).ok()?;
    let hash = bytes.split_off(bytes.len().checked_sub(blake3::OUT_LEN)?);
    (blake3::hash(&bytes) == *hash).then_some(bytes)
}

/// Replaces the file at one stroke. A draft that a kill leaves behind is evicted like any blob.
pub(super) fn write(folder: &Path, name: &str, bytes: &[u8]) -> io::Result<()> {
    fs::create_dir_all(folder)?;
    let mut draft = tempfile::NamedTempFile::new_in(folder)?;
    draft.write_all(&sealed(bytes))?;
    draft.persist(folder.join(name))?;
    Ok(())
}
