//! Running a compiler: bounded, contained and cleaned up like a program.

use std::ffi::OsString;
use std::path::Path;

use super::launch::{common_variables, path_starting_with, variable};
use super::os::Warden;
use super::spawn::{Bounds, Privileges, SpawnSpec};
use super::{Limits, Run, RunError, fresh, os};
use crate::Cancel;

const STACK: u64 = 64 << 20;

/// Runs a compiler or another tool in `cwd`, with the user's environment plus `env`, a UTF-8 locale, a
/// private folder for temporary files and empty input. It may start processes, and write only in `writable` (`cwd` is not
/// implied). `limits.output` bounds each file too, and `limits.memory` all its processes together.
pub(crate) fn run_tool(
    argv: &[OsString],
    cwd: &Path,
    env: &[(OsString, OsString)],
    limits: Limits,
    writable: &[&Path],
    contained: bool,
    cancel: &Cancel,
) -> Result<Run, RunError> {
    let mut warden = Warden::spawn()?;
    let scratch = warden.scratch.path();
    // ccache would fail on a cache that it cannot write to.
    let ours = common_variables(scratch).chain([variable("CCACHE_DISABLE", "1")]);
    // The parts of MinGW's compiler find their DLLs through `PATH`, and the user's may lack that folder.
    let own_folder = argv.first().and_then(|tool| Path::new(tool).parent()).filter(|_| cfg!(windows));
    let ours = ours.chain(own_folder.and_then(|folder| path_starting_with(&[folder.to_owned()])));
    let spec = SpawnSpec {
        argv: argv.to_vec(),
        env: std::env::vars_os().chain(ours).chain(env.iter().cloned()).collect(),
        cwd: cwd.into(),
        bounds: Bounds { time: Some(limits.time), memory: limits.memory, stack: STACK, file: limits.output },
        privileges: Privileges::Tool,
        contained,
        is_native: false,
        writable: writable.iter().chain([&scratch]).map(OsString::from).collect(),
        fixed_addresses: false,
        cores: os::cores_for(None),
    };
    fresh::run(&mut warden, &spec, &[], cancel)
}

#[cfg(all(test, unix))]
mod tests {
    use std::time::Duration;

    use super::*;
    use crate::{Ending, containment_gaps};

    #[test]
    fn a_tool_is_confined_to_its_folders_and_its_children_to_its_time() {
        let (inside, outside) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let script = r#"echo > "$1/made"; echo > made; sleep 20 | cat"#;
        let argv = ["sh".into(), "-c".into(), script.into(), "sh".into(), inside.path().into()];
        let limits = Limits { time: Duration::from_millis(300), ..Limits::default() };
        let run =
            run_tool(&argv, outside.path(), &[], limits, &[inside.path()], true, &Cancel::default()).unwrap();
        assert_eq!(run.ending, Ending::TimeLimit);
        assert!(inside.path().join("made").exists());
        assert!(containment_gaps().is_some() || !outside.path().join("made").exists());
    }
}
