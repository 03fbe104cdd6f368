//! A learner's folder, with settings and archives of its own and a build cache that all tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;

use crate::command::{Finished, banrye, finish};

pub(crate) struct Desk(TempDir);

/// Whether a test that needs these commands can run. In CI it must.
pub(crate) fn installed(commands: &[&str]) -> bool {
    let works = |command: &&&str| {
        Command::new(command)
            .arg("--version")
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .status()
            .is_ok_and(|status| status.success())
    };
    let Some(missing) = commands.iter().find(|command| !works(command)) else { return true };
    assert!(env::var_os("CI").is_none(), "{missing} must be installed in CI");
    // Straight to the stream, since the test harness hides what a passing test prints.
    std::io::Write::write_all(
        &mut std::io::stderr(),
        format!("skipped: {missing} is not installed\n").as_bytes(),
    )
    .unwrap();
    false
}

pub(crate) fn fixtures() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures")
}

impl Desk {
    pub(crate) fn new() -> Self {
        // Letters alone, so that the folder's name never looks like a problem's number.
        let desk = Self(tempfile::Builder::new().prefix("desk").tempdir().unwrap());
        fs::create_dir(desk.path("")).unwrap();
        desk
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    pub(crate) fn write(&self, name: &str, bytes: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
        self
    }

    pub(crate) fn copy(&self, fixture: &str, name: &str) -> &Self {
        self.write(name, fs::read(fixtures().join(fixture)).unwrap())
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Gives a command this desk's folders, and what finds the compilers.
    pub(crate) fn seat(&self, command: &mut Command) {
        let kept =
            ["PATH", "HOME", "RUSTUP_HOME", "RUSTUP_TOOLCHAIN", "CARGO_HOME", "PYENV_ROOT", "JAVA_HOME"];
        command.env_clear().envs(kept.into_iter().filter_map(|name| Some((name, env::var_os(name)?))));
        command.env("XDG_CACHE_HOME", env!("CARGO_TARGET_TMPDIR")).current_dir(self.path(""));
        command
            .env("XDG_CONFIG_HOME", self.0.path().join("config"))
            .env("XDG_DATA_HOME", self.0.path().join("data"));
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = banrye();
        self.seat(command.args(arguments));
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Finished {
        finish(&mut self.command(arguments), "")
    }

    /// The exit code of `check --json`, and its one object.
    pub(crate) fn check(&self, arguments: &[&str]) -> (i32, Value) {
        let finished = self.run(&[&["check", "--json"], arguments].concat());
        (finished.code, serde_json::from_str(&finished.stdout).unwrap_or_else(|_| panic!("{finished:?}")))
    }
}
