//! A learner's folder, with settings and archives of its own and a build cache that all tests share.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

use serde_json::Value;
use tempfile::TempDir;
use walkdir::WalkDir;

use crate::command::{Finished, banrye, finish};

pub(crate) struct Desk(TempDir);

/// Whether a test that needs these commands can run. In CI it must.
pub(crate) fn installed(commands: &[&str]) -> bool {
    let works = |command: &&&str| {
        Command::new(command)
            .arg(if **command == "kotlinc" { "-version" } else { "--version" })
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

/// The codes of a report's warnings, without those that any short check may get.
pub(crate) fn codes(report: &Value) -> Vec<&str> {
    let usual =
        ["few-cases", "far-below-bound", "one-large-input", "only-fixed-inputs", "no-reference", "unvouched"];
    let all = report["warning_codes"].as_array().unwrap().iter().map(|code| code.as_str().unwrap());
    all.filter(|code| !usual.contains(code)).collect()
}

#[track_caller]
pub(crate) fn assert_says(report: &Value, key: &str, words: &str) {
    assert!(report[key].to_string().contains(words), "`{key}` lacks {words}: {report}");
}

impl Desk {
    pub(crate) fn new() -> Self {
        // Letters alone, so that the folder's name never looks like a problem's number.
        let desk = Self(tempfile::Builder::new().prefix("desk").tempdir().unwrap());
        fs::create_dir(desk.path("")).unwrap();
        desk
    }

    pub(crate) fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self::new();
        for (name, text) in files {
            desk.write(name, text);
        }
        desk
    }

    /// A copy of a folder of fixtures.
    pub(crate) fn of(fixture: &str) -> Self {
        let (desk, folder) = (Self::new(), fixtures().join(fixture));
        for entry in
            WalkDir::new(&folder).into_iter().map(Result::unwrap).filter(|entry| entry.path().is_file())
        {
            let name = entry.path().strip_prefix(&folder).unwrap();
            desk.write(name.to_str().unwrap(), fs::read(entry.path()).unwrap());
        }
        desk
    }

    /// The visible file whose name starts so.
    pub(crate) fn find(&self, start: &str) -> String {
        self.names("")
            .into_iter()
            .find(|name| name.starts_with(start) && !name.ends_with(".in"))
            .unwrap_or_default()
    }

    /// A quick check of `mine.*` against `reference.*` on the inputs of `input.banrye`.
    pub(crate) fn compare(&self, flags: &[&str]) -> Value {
        let (mine, reference) = (self.find("mine."), self.find("reference."));
        self.quick_check(&[&[&mine, "-r", &reference, "-i", "input.banrye"], flags].concat())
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

    /// The visible names in a folder, sorted.
    pub(crate) fn names(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        let mut names: Vec<String> =
            entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.retain(|name| !name.starts_with('.'));
        names.sort();
        names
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

    /// The output of a command that must succeed.
    pub(crate) fn output(&self, arguments: &[&str]) -> String {
        let finished = self.run(arguments);
        assert_eq!(finished.code, 0, "{finished:?}");
        finished.stdout
    }

    /// The message of a command that must be unable to do its job.
    pub(crate) fn error(&self, arguments: &[&str]) -> String {
        let finished = self.run(arguments);
        assert_eq!(finished.code, 2, "{finished:?}");
        finished.stdout + &finished.stderr
    }

    /// The JSON object of a short check that is the same every time.
    pub(crate) fn quick_check(&self, arguments: &[&str]) -> Value {
        self.check(&[&["--cases", "40", "--seed", "1"], arguments].concat()).1
    }

    /// The exit code of `check --json`, and its one object.
    pub(crate) fn check(&self, arguments: &[&str]) -> (i32, Value) {
        let finished = self.run(&[&["check", "--json"], arguments].concat());
        (finished.code, serde_json::from_str(&finished.stdout).unwrap_or_else(|_| panic!("{finished:?}")))
    }
}
