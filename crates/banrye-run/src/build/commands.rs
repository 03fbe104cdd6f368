//! Running compilers in a build folder.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_text::{decode, phrase};

use super::{BuildError, Cancel};
use crate::exec::{os, run_tool};
use crate::{Ending, Limits};

/// The bounds of one command of a build. A precompiled header is a file of some 130 MB.
const LIMITS: Limits =
    Limits { time: Duration::from_secs(120), memory: 4 << 30, output: 1 << 30, stack: None };

/// How much of a compiler's message we keep.
const MAX_LINES: usize = 200;

/// A command line. It never passes through a shell.
#[derive(Clone, Debug)]
pub(crate) struct Call {
    argv: Vec<OsString>,
    env: Vec<(OsString, OsString)>,
    writable: Vec<PathBuf>,
}

impl Call {
    pub(crate) fn new(program: impl AsRef<OsStr>) -> Self {
        // We read what tools say, and `LANGUAGE` would have it translated even in the C.UTF-8 locale.
        Self { argv: vec![program.as_ref().into()], env: Vec::new(), writable: Vec::new() }
            .env("LANGUAGE", "")
    }

    pub(crate) fn arg(self, arg: impl AsRef<OsStr>) -> Self {
        self.args([arg])
    }

    pub(crate) fn args(mut self, args: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.argv.extend(args.into_iter().map(|arg| arg.as_ref().into()));
        self
    }

    pub(crate) fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.env.push((name.into(), value.as_ref().into()));
        self
    }

    /// Lets the command write in one more folder.
    pub(crate) fn writing(mut self, folder: &Path) -> Self {
        self.writable.push(folder.to_owned());
        self
    }
}

/// Runs the commands of one build, contained or not as its toolbox is, until the build is cancelled.
#[derive(Clone, Copy)]
pub(crate) struct ToolRunner<'a> {
    pub(crate) contained: bool,
    pub(crate) cancel: &'a Cancel,
}

impl ToolRunner<'_> {
    /// Asks a tool a question, from the user's folder, where a shim looks for its settings.
    pub(crate) fn ask(self, call: Call) -> Result<String, BuildError> {
        self.run(call, &std::env::current_dir().unwrap_or_else(|_| "/".into()), LIMITS)
    }

    /// Gives all that the command printed, or that as [`BuildError::Compile`] if it failed.
    fn run(self, call: Call, cwd: &Path, limits: Limits) -> Result<String, BuildError> {
        self.cancel.check()?;
        let writable: Vec<&Path> = call.writable.iter().map(PathBuf::as_path).collect();
        let run = run_tool(&call.argv, cwd, &call.env, limits, &writable, self.contained, self.cancel)?;
        // Tools on Windows speak in the code page.
        let output = [run.stdout, run.long_stderr.unwrap_or(run.stderr)].concat();
        let output = decode(&output).unwrap_or_else(|_| String::from_utf8_lossy(&output)).into_owned();
        let tool = Path::new(&call.argv[0]).file_name().unwrap_or_default().display();
        let (seconds, gigabytes) = (limits.time.as_secs(), limits.memory >> 30);
        let says = |causes: &[&str]| causes.iter().any(|cause| output.to_ascii_lowercase().contains(cause));
        let hints = match run.ending {
            Ending::Exited(0) => return Ok(output),
            _ if says(&[
                "no space left on device",
                "disk quota exceeded",
                "not enough space on the disk",
            ]) =>
            {
                return Err(BuildError::disk_full());
            }
            Ending::OutputLimit => return Err(file_too_large()),
            _ if says(&["file size limit exceeded", ": file too large"]) => return Err(file_too_large()),
            Ending::Exited(_) => Vec::new(),
            Ending::Signalled(signal) => {
                let signal = os::crash_name(signal);
                return Err(BuildError::Unable(phrase!(
                    "{tool} was ended by {signal}; try again\n{output}",
                    "{tool}이(가) {signal}(으)로 종료되었습니다. 다시 시도하세요\n{output}"
                )));
            }
            Ending::TimeLimit => vec![phrase!(
                "{tool} ran for more than {seconds} s; look for a huge initialised array, or for work done at compile time",
                "{tool}이(가) {seconds}초 넘게 실행되었습니다. 초기값을 준 아주 큰 배열이나 컴파일 시간 계산이 있는지 확인하세요"
            )],
            Ending::MemoryLimit => vec![phrase!(
                "{tool} needed more than {gigabytes} GB of memory; look for a huge initialised array",
                "{tool}이(가) 메모리 {gigabytes} GB를 넘게 썼습니다. 초기값을 준 아주 큰 배열이 있는지 확인하세요"
            )],
        };
        Err(BuildError::Compile { output: abridged(&output), hints })
    }
}

/// The folder in which one cache entry is being made.
#[derive(Clone, Copy)]
pub(crate) struct BuildDir<'a> {
    pub(crate) root: &'a Path,
    /// Where commands start.
    pub(crate) cwd: &'a Path,
    pub(crate) runner: ToolRunner<'a>,
}

impl BuildDir<'_> {
    /// Runs a command that may write in this folder, and gives all that it printed.
    pub(crate) fn run(&self, call: Call) -> Result<String, BuildError> {
        self.runner.run(call.writing(self.root), self.cwd, LIMITS)
    }
}

/// The limit is ours or the shell's, so the program may be blameless.
fn file_too_large() -> BuildError {
    let gigabytes = LIMITS.output >> 30;
    BuildError::Unable(phrase!(
        "a file of the build grew past {gigabytes} GB, or past `ulimit -f`; look for a huge initialised array, or lift that limit",
        "빌드 중인 파일이 {gigabytes} GB 또는 `ulimit -f` 한도를 넘었습니다. 초기값을 준 아주 큰 배열이 있는지 확인하거나 그 한도를 푸세요"
    ))
}

fn abridged(output: &str) -> String {
    let mut lines = output.trim_end().lines();
    let kept: Vec<&str> = lines.by_ref().take(MAX_LINES).collect();
    // One error in a C++ template can fill all those lines with notes, and a hint needs to see every error.
    let later = lines.clone().filter(|line| line.contains(": error")).take(MAX_LINES);
    kept.into_iter().chain(lines.next().map(|_| "…")).chain(later).collect::<Vec<_>>().join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[cfg(unix)]
    #[test]
    fn a_tool_that_never_ends_meets_its_limit() {
        let limits = Limits { time: Duration::from_millis(100), ..LIMITS };
        let runner = ToolRunner { contained: true, cancel: &Cancel::default() };
        let ending = runner.run(Call::new("sleep").arg("20"), Path::new("/"), limits);
        let message = ending.unwrap_err().message();
        assert!(message.english().contains("sleep ran for more than"), "{message}");
    }

    #[test]
    fn a_flood_of_errors_is_cut() {
        assert_eq!(abridged(&"error\n".repeat(5000)).lines().count(), MAX_LINES + 1);
        assert!(
            abridged(&("note\n".repeat(5000) + "a.cpp:9:1: error: x\nnote"))
                .ends_with("…\na.cpp:9:1: error: x")
        );
        assert_eq!(abridged("one\ntwo\n"), "one\ntwo");
    }
}
