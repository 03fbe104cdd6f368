//! What goes into a run and what comes out of it.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;
use std::{fmt, io};

use banrye_text::{Phrase, phrase};
use serde::{Deserialize, Serialize};

/// How to start a built program. Paths are absolute, because a run starts in its own scratch folder.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Launch {
    /// A C, C++ or Rust executable.
    Native {
        /// The file to execute.
        executable: PathBuf,
        /// Built with AddressSanitizer or UBSan.
        sanitized: bool,
        /// The native host is linked in, so it can start warm.
        hosted: bool,
        /// On Windows, its compiler's folders, in which it finds the DLLs that are not linked in.
        libraries: Vec<PathBuf>,
    },
    /// A Python script.
    Python {
        /// The real interpreter, not a shim.
        interpreter: PathBuf,
        /// The program.
        script: PathBuf,
        /// Modules that a warm host imports once, ahead of all runs.
        preload: Vec<String>,
        /// On Windows, our script that starts the program with a deep stack.
        starter: Option<PathBuf>,
    },
    /// Compiled Java classes.
    Java {
        /// The `java` launcher.
        java: PathBuf,
        /// Folders and jars that hold the program.
        classpath: Vec<PathBuf>,
        /// The binary name of the class with `main`.
        main_class: String,
        /// System properties, as `NAME=VALUE`.
        properties: &'static [&'static str],
        /// The folder of the compiled Java host, without which every run is fresh.
        host: Option<PathBuf>,
    },
    /// A JavaScript file.
    Node {
        /// The `node` executable.
        node: PathBuf,
        /// The program.
        script: PathBuf,
    },
    /// Any other command, which always runs fresh.
    Command {
        /// The program, looked up in `PATH` if it is a bare name, and its arguments.
        argv: Vec<OsString>,
    },
}

/// The bounds of one run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The most that [`Run::time`] may be.
    pub time: Duration,
    /// Bytes of resident memory, and of stack.
    pub memory: u64,
    /// Bytes of standard output, and of any one file.
    pub output: u64,
    /// Bytes of stack for a compiled or a Java program, where the judge gives less than the memory.
    pub stack: Option<u64>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { time: Duration::from_secs(2), memory: 256 << 20, output: 64 << 20, stack: None }
    }
}

/// How a [`Runner`](super::Runner) runs its program.
#[derive(Clone, Debug)]
pub struct RunnerOptions {
    /// Keep the program's runtime alive between runs.
    pub warm: bool,
    /// Confine writes to the scratch folder, and refuse the network, signals and new processes.
    pub contained: bool,
    /// The worker's number. Warm runs, and the thread that asks for them, then stay on one core.
    pub core: Option<usize>,
    /// Names under which the input is also put in the scratch folder.
    pub input_files: Vec<String>,
    /// Names of files to bring back. The first that the program writes becomes [`Run::collected`].
    pub output_files: Vec<String>,
}

impl Default for RunnerOptions {
    fn default() -> Self {
        Self { warm: true, contained: true, core: None, input_files: Vec::new(), output_files: Vec::new() }
    }
}

/// One run to be made.
#[derive(Clone, Copy, Debug)]
pub struct Job<'a> {
    /// Standard input.
    pub input: &'a [u8],
    /// The right output, if it is known. Only the driver of a function that returns a bare array is given it.
    pub answer: Option<&'a [u8]>,
    /// The program's arguments.
    pub args: &'a [String],
    /// Names and contents of files to put in the scratch folder, which is the working directory.
    pub files: &'a [(&'a str, &'a [u8])],
    /// The bounds of this run.
    pub limits: Limits,
    /// Use a new process even if a warm host is at hand.
    pub fresh: bool,
}

impl<'a> Job<'a> {
    /// A run with no arguments and no files, warm if that is possible.
    pub fn new(input: &'a [u8], limits: Limits) -> Self {
        Self { input, answer: None, args: &[], files: &[], limits, fresh: false }
    }
}

/// What one run did.
#[derive(Clone, Debug)]
pub struct Run {
    /// How it ended.
    pub ending: Ending,
    /// Standard output; only its start if it passed the output limit.
    pub stdout: Vec<u8>,
    /// What a function printed, which is no part of its answer.
    pub printed: Vec<u8>,
    /// Standard error; only its head and its tail if it is long.
    pub stderr: Vec<u8>,
    /// All of a long standard error, up to the output limit. Known on fresh runs.
    pub long_stderr: Option<Vec<u8>>,
    /// CPU time, or for a program that sleeps, wall time less its wait for a core.
    pub time: Duration,
    /// Peak resident bytes. A warm run gives only an estimate, or zero.
    pub memory: u64,
    /// Whether a warm host made this run.
    pub warm: bool,
    /// Whether the program read any of its standard input. Known on fresh runs.
    pub read_input: Option<bool>,
    /// Files that the program made in its scratch folder. Known on fresh runs.
    pub written_files: Vec<String>,
    /// What it wrote to one of the [`RunnerOptions::output_files`].
    pub collected: Option<Vec<u8>>,
    /// What its standard error says went wrong.
    pub symptoms: Symptoms,
}

/// The troubles that a runtime reports in words, whatever the language.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Symptoms {
    /// A thread died of an exception. Python and Java exit with 0 if it was not the main one.
    pub threw: bool,
    /// It recursed too deeply.
    pub out_of_stack: bool,
    /// One of its own assertions failed.
    pub failed_assertion: bool,
    /// It went on reading past the end of its input.
    pub out_of_input: bool,
    /// It was refused memory.
    pub out_of_memory: bool,
    /// It complained as a program does that containment has stopped.
    pub denied: bool,
}

impl Run {
    /// A fresh run that printed nothing.
    pub fn new(ending: Ending, time: Duration) -> Self {
        Self {
            ending,
            stdout: Vec::new(),
            printed: Vec::new(),
            stderr: Vec::new(),
            long_stderr: None,
            time,
            memory: 0,
            warm: false,
            read_input: None,
            written_files: Vec::new(),
            collected: None,
            symptoms: Symptoms::default(),
        }
    }

    /// Whether [`stdout`](Self::stdout) is only the start of what the program wrote.
    pub fn is_cut(&self, limits: Limits) -> bool {
        self.ending == Ending::OutputLimit
            && self.stdout.len() as u64 == limits.output.min(super::streams::EXCERPT)
    }

    /// The file that a program wrote in place of any output, if it ended well and the run was fresh.
    pub fn answer_file(&self) -> Option<&str> {
        let silent = self.ending == Ending::Exited(0) && self.stdout.trim_ascii().is_empty();
        self.written_files.first().filter(|_| silent).map(String::as_str)
    }
}

/// How a run ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Ending {
    /// By itself, with this exit code.
    Exited(i32),
    /// By this signal, or on Windows with the status of this exception.
    Signalled(i32),
    /// It took too long.
    TimeLimit,
    /// It took, or asked for, too much memory.
    MemoryLimit,
    /// It wrote too much.
    OutputLimit,
}

impl Ending {
    /// The signal or the status in words, if the system ended the run.
    pub fn crash_name(self) -> Option<String> {
        if let Self::Signalled(signal) = self { Some(super::os::crash_name(signal)) } else { None }
    }
}

/// A run that gave no verdict, through no fault of the program.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum RunError {
    /// A [`Cancel`](crate::Cancel) ended it.
    Cancelled,
    /// We could not make the run.
    Failed(Phrase),
}

impl RunError {
    /// What went wrong, for people.
    pub fn message(&self) -> Phrase {
        match self {
            Self::Cancelled => phrase!("the run was cancelled", "실행이 취소되었습니다"),
            Self::Failed(message) => message.clone(),
        }
    }
}

impl From<io::Error> for RunError {
    fn from(error: io::Error) -> Self {
        Self::Failed(phrase!(
            "could not run a program: {error}; check that the disk and memory are not full",
            "프로그램을 실행하지 못했습니다: {error}. 디스크나 메모리가 가득 차지 않았는지 확인하세요"
        ))
    }
}

impl fmt::Display for RunError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.message().fmt(f)
    }
}

impl std::error::Error for RunError {}
