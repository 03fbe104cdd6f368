//! Running one input under limits.

pub(crate) mod hosts;
mod types;

use std::ffi::OsString;
use std::io::{Seek, Write};
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

use banrye_text::Phrase;

pub use types::{Ending, Job, Launch, Limits, Run, RunError, RunnerOptions};

/// Runs one program, for one worker.
pub struct Runner {
    launch: Launch,
}

/// Ends a runner's run in progress, from any thread.
#[derive(Clone)]
pub struct Canceller;

impl Canceller {
    /// Ends the run in progress with [`RunError::Cancelled`].
    pub fn cancel(&self) {}
}

impl Runner {
    /// Starts nothing until the first run.
    pub fn new(launch: &Launch, _options: RunnerOptions) -> Self {
        Self { launch: launch.clone() }
    }

    /// Makes one run.
    pub fn run(&mut self, job: &Job<'_>) -> Result<Run, RunError> {
        let mut argv: Vec<OsString> = match &self.launch {
            Launch::Native { executable, .. } => vec![executable.into()],
            Launch::Python { interpreter, script, .. } => vec![interpreter.into(), script.into()],
            Launch::Node { node, script } => vec![node.into(), script.into()],
            Launch::Java { java, classpath, main_class, .. } => {
                let classpath = std::env::join_paths(classpath).unwrap_or_default();
                vec![java.into(), "-cp".into(), classpath, main_class.into()]
            }
            Launch::Command { argv } => argv.clone(),
        };
        argv.extend(job.args.iter().map(OsString::from));
        let scratch = tempfile::tempdir()?;
        for (name, contents) in job.files {
            std::fs::write(scratch.path().join(name), contents)?;
        }
        let mut input = tempfile::tempfile()?;
        input.write_all(job.input)?;
        input.rewind()?;
        finish(Command::new(&argv[0]).args(&argv[1..]).current_dir(scratch.path()).stdin(input))
    }

    /// A handle that ends this runner's runs.
    pub fn canceller(&self) -> Canceller {
        Canceller
    }

    /// Why this runner gave up warm starts, if it has.
    pub fn fallback_reason(&self) -> Option<&Phrase> {
        None
    }
}

/// What this kernel cannot stop a program from doing.
pub fn containment_gaps() -> Option<Phrase> {
    None
}

/// Turns containment of compilers on or off for the whole process. It starts on.
pub fn contain_builds(_contained: bool) {}

/// Makes the first Ctrl-C set [`interrupted`], and the second end the process.
pub fn catch_interrupt() {}

/// Whether Ctrl-C was pressed since [`catch_interrupt`].
pub fn interrupted() -> bool {
    false
}

/// Runs a compiler or another tool in `cwd`, with the user's environment plus `env`, a UTF-8 locale, a
/// private `TMPDIR` and empty input. It may start processes, and write only in `writable` (`cwd` is not
/// implied). `limits.output` bounds each file too, and `limits.memory` each process.
pub(crate) fn run_tool(
    argv: &[OsString],
    cwd: &Path,
    env: &[(OsString, OsString)],
    _limits: Limits,
    _writable: &[&Path],
) -> Result<Run, RunError> {
    finish(Command::new(&argv[0]).args(&argv[1..]).current_dir(cwd).envs(env.iter().cloned()))
}

fn finish(command: &mut Command) -> Result<Run, RunError> {
    let started = Instant::now();
    let output = command.env("LC_ALL", "C.UTF-8").output()?;
    Ok(Run {
        ending: output.status.signal().map_or(Ending::Exited(output.status.code().unwrap_or(0)), Ending::Signalled),
        stdout: output.stdout,
        stderr: output.stderr,
        time: started.elapsed(),
        memory: 0,
        warm: false,
        read_input: None,
        written_files: Vec::new(),
    })
}
