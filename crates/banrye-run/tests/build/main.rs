//! From a learner's file to a program, with the compilers of this machine.
#![cfg(unix)]

mod cache;
#[path = "../common/mod.rs"]
mod common;
mod compile_errors;
mod crashes;
mod faults;
mod habits;
mod native;
mod settings;

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

use banrye_run::{
    BuildError, Cancel, Ending, Flavour, Job, Limits, Program, Run, Runner, RunnerOptions, Source, Toolbox,
};
use tempfile::TempDir;

/// A learner's folder, with an awkward name, and a cache of its own.
struct Desk {
    root: TempDir,
    toolbox: Toolbox,
}

impl Desk {
    fn new() -> Self {
        Self::with_settings("")
    }

    /// `DESK` in the settings stands for the learner's folder.
    fn with_settings(settings: &str) -> Self {
        let root = tempfile::tempdir().unwrap();
        let mut desk = Self { root, toolbox: Toolbox::new(Default::default(), PathBuf::new()) };
        desk.toolbox = desk.toolbox_with(settings);
        desk
    }

    /// What a later check would use: the same cache, and nothing in memory.
    fn toolbox_with(&self, settings: &str) -> Toolbox {
        let settings = settings.replace("DESK", self.path("").to_str().unwrap());
        Toolbox::new(toml::from_str(&settings).unwrap(), self.root.path().join("캐시 폴더"))
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join("백준/1000.\u{2005}A＋B").join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> Source {
        let path = self.path(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, contents).unwrap();
        Source::new(path)
    }

    fn write_script(&self, name: &str, body: &str) {
        let path = self.write(name, format!("#!/bin/sh\n{body}\n")).path;
        fs::set_permissions(path, fs::Permissions::from_mode(0o755)).unwrap();
    }

    fn build(&self, name: &str, contents: impl AsRef<[u8]>) -> Program {
        self.build_as(&self.write(name, contents), Flavour::Plain)
    }

    fn build_as(&self, source: &Source, flavour: Flavour) -> Program {
        self.toolbox.build(source, flavour).unwrap_or_else(|error| panic!("{error}"))
    }

    /// The compiler's output, and the hints.
    fn compile_error(&self, name: &str, contents: &str) -> (String, String) {
        match self.toolbox.build(&self.write(name, contents), Flavour::Plain) {
            Err(BuildError::Compile { output, hints }) => {
                (output, hints.iter().map(|hint| hint.english()).collect::<Vec<_>>().join("\n"))
            }
            other => panic!("{name} gave {other:?}"),
        }
    }
}

/// The plain build, if the cache already holds it: a cancelled build makes nothing.
fn cached(toolbox: &Toolbox, source: &Source) -> Option<Program> {
    let cancel = Cancel::default();
    cancel.cancel();
    toolbox.build_until(source, Flavour::Plain, &cancel).ok()
}

fn run(program: &Program, input: &str) -> Run {
    let options =
        RunnerOptions { warm: false, input_files: program.input_files.clone(), ..Default::default() };
    let limits = Limits { time: Duration::from_secs(20), memory: 512 << 20, ..Limits::default() };
    Runner::new(&program.launch, options).run(&Job::new(input.as_bytes(), limits)).unwrap()
}

/// The output of a run that must end well.
fn answer(program: &Program, input: &str) -> String {
    let run = run(program, input);
    assert_eq!(run.ending, Ending::Exited(0), "{}", program.stderr(&run));
    String::from_utf8(run.stdout).unwrap().trim_end().to_owned()
}

fn notes(program: &Program) -> String {
    program
        .notes
        .iter()
        .chain(&program.file_notes(|_| true))
        .map(|note| note.english())
        .collect::<Vec<_>>()
        .join("\n")
}

/// The message of a build that fails through no fault of its source.
fn refusal(outcome: Result<Program, BuildError>) -> String {
    match outcome {
        Err(BuildError::Unable(message)) => message.english().to_owned(),
        other => panic!("{other:?}"),
    }
}

/// Whether a test that needs this command can run. In CI it must.
fn has(command: &str) -> bool {
    let found = which::which(command).is_ok();
    if !found {
        common::skip(format!("{command} is not installed"));
    }
    found
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no {part:?} in:\n{text}");
}
