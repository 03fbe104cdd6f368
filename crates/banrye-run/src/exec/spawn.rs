//! What a warden is asked to start: the command, its limits and what it may do.

use std::ffi::OsString;
use std::fmt::Display;
use std::time::Duration;

use banrye_text::phrase;
use serde::{Deserialize, Serialize};

use super::RunError;

/// All that is needed to start one process.
#[derive(Serialize, Deserialize)]
pub(super) struct SpawnSpec {
    pub argv: Vec<OsString>,
    pub env: Vec<(OsString, OsString)>,
    pub cwd: OsString,
    pub bounds: Bounds,
    pub privileges: Privileges,
    pub contained: bool,
    /// It is an executable that we built.
    pub is_native: bool,
    pub writable: Vec<OsString>,
    /// Turns address randomisation off, which older sanitizers cannot bear on newer kernels.
    pub fixed_addresses: bool,
    pub cores: Vec<usize>,
}

impl SpawnSpec {
    pub(super) fn not_started(&self, cause: &dyn Display) -> RunError {
        let program = self.argv.first().map(|name| name.to_string_lossy()).unwrap_or_default();
        RunError::Failed(phrase!(
            "could not start {program}: {cause}; check that it exists, and that nothing forbids running it",
            "{program}을(를) 시작하지 못했습니다: {cause}. 파일이 있는지, 실행을 막는 것은 없는지 확인하세요"
        ))
    }
}

/// Limits as they are enforced, in bytes, with a runtime's own needs added.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Bounds {
    /// None for a host, whose runs are timed one by one.
    pub time: Option<Duration>,
    pub memory: u64,
    pub stack: u64,
    pub file: u64,
}

/// What a contained process may do besides computing. Each kind may also do what the one before it may.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) enum Privileges {
    /// It may start threads.
    Program,
    /// It may fork in the native host's own way.
    NativeHost,
    /// It may start processes.
    Script,
    /// It may set the modes and times of files.
    Tool,
}
