//! Telling whether things are the same as before.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::path::Path;
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use crate::exec::os;

/// A collision-proof hash of all that something depends on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub(crate) struct Key([u8; 16]);

impl Key {
    /// Another release of banrye may build differently, so its keys differ too.
    pub(crate) fn of(value: impl Hash) -> Self {
        let mut hasher = Blake(blake3::Hasher::new());
        (env!("CARGO_PKG_VERSION"), value).hash(&mut hasher);
        let mut bytes = [0; 16];
        hasher.0.finalize_xof().fill(&mut bytes);
        Self(bytes)
    }
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

struct Blake(blake3::Hasher);

impl Hasher for Blake {
    /// The length goes in too, because a path is hashed without its separators.
    fn write(&mut self, bytes: &[u8]) {
        self.0.update(&bytes.len().to_le_bytes()).update(bytes);
    }

    fn finish(&self) -> u64 {
        let mut bytes = [0; 8];
        self.0.finalize_xof().fill(&mut bytes);
        u64::from_le_bytes(bytes)
    }
}

/// What changes when a file is written or replaced.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Stamp {
    number: u64,
    size: u64,
    modified: SystemTime,
}

impl Stamp {
    /// Follows links. `None` if there is no such file.
    pub(crate) fn of(path: &Path) -> Option<Self> {
        let file = path.metadata().ok()?;
        Some(Self { number: os::file_number(&file), size: file.len(), modified: file.modified().ok()? })
    }
}
