use std::path::Path;
use std::sync::LazyLock;
use std::time::Duration;

use banrye_run::{
    BuildError, Flavour, Job, Launch, Limits, Run, Runner, RunnerOptions, Settings, Source, Toolbox,
};

pub(crate) const MB: u64 = 1 << 20;
pub(crate) const ROOMY: Limits =
    Limits { time: Duration::from_secs(10), memory: 256 * MB, output: 4 * MB, stack: None };

static TOOLBOX: LazyLock<Toolbox> =
    LazyLock::new(|| Toolbox::new(Settings::default(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("exec")));

/// Builds a fixture, or gives nothing if its language is not installed.
pub(crate) fn built_as(file: &str, language: Option<&str>, flavour: Flavour) -> Option<Launch> {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/exec/fixtures").join(file);
    match TOOLBOX.build(&Source { language: language.map(str::to_owned), ..Source::new(path) }, flavour) {
        Ok(program) => Some(program.launch),
        Err(BuildError::Unable(reason)) => {
            crate::common::skip(format!("{file}: {reason}"));
            None
        }
        Err(error) => panic!("{file} does not build: {error:?}"),
    }
}

pub(crate) fn built(file: &str) -> Option<Launch> {
    built_as(file, None, Flavour::Plain)
}

#[cfg(unix)]
pub(crate) fn shell(script: &str) -> Launch {
    Launch::Command { argv: vec!["sh".into(), "-c".into(), script.into()] }
}

pub(crate) fn runner(launch: &Launch, warm: bool) -> Runner {
    Runner::new(launch, RunnerOptions { warm, ..RunnerOptions::default() })
}

/// Runs a fixture in one of its modes, with a number as its input.
pub(crate) fn run_mode(runner: &mut Runner, mode: &str, number: u32, limits: Limits) -> Run {
    let (input, args) = (format!("{number}\n"), [mode.to_owned()]);
    let given = [("given.txt", input.as_bytes())];
    let files = if mode == "given" { &given[..] } else { &[] };
    runner.run(&Job { args: &args, files, ..Job::new(input.as_bytes(), limits) }).unwrap()
}

pub(crate) fn text(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).into_owned()
}

#[cfg(unix)]
pub(crate) fn is_alive(pid: &str) -> bool {
    let probe = std::process::Command::new("sh").args(["-c", "kill -0 $0 2>/dev/null", pid]).status();
    probe.unwrap().success()
}

#[cfg(unix)]
pub(crate) fn eventually(what: &str, mut holds: impl FnMut() -> bool) {
    let started = std::time::Instant::now();
    while !holds() {
        assert!(started.elapsed() < Duration::from_secs(15), "still waiting until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}
