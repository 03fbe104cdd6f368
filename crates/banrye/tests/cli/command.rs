//! Running the binary to its end, with some bytes as its input.

use std::io::{Seek, Write};
use std::process::Command;

#[derive(Debug, PartialEq)]
pub(crate) struct Finished {
    pub(crate) code: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

/// The binary, in English and without colour whatever the environment says.
pub(crate) fn banrye() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
    command.env_clear();
    command
}

pub(crate) fn finish(command: &mut Command, input: impl AsRef<[u8]>) -> Finished {
    let mut stdin = tempfile::tempfile().unwrap();
    stdin.write_all(input.as_ref()).unwrap();
    stdin.rewind().unwrap();
    let output = command.stdin(stdin).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Finished { code: output.status.code().unwrap(), stdout, stderr }
}
