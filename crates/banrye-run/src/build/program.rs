//! A built program, and what its language says about its runs.

use std::path::PathBuf;
use std::sync::Arc;

use banrye_text::Phrase;

use super::cache::Entry;
use super::platform::Platform;
use super::tree::Tree;
use crate::exec::Debuggee;
use crate::language::function::Wire;
use crate::language::{Language, NamedFiles, libraries};
use crate::{Cancel, Ending, Job, Launch, Run, RunError, Runner};

/// A built program. Its files stay in the cache for as long as it, or a clone, is alive.
#[derive(Clone, Debug)]
pub struct Program {
    /// How to start it.
    pub launch: Launch,
    /// Its language's name in the settings, such as `cpp`.
    pub language: String,
    /// What runs it, such as `Java 17`.
    pub runtime: String,
    /// A hash of its sources, flags and compiler.
    pub fingerprint: String,
    /// What a judge would treat differently.
    pub notes: Vec<Phrase>,
    /// Why its judge would not run it at all.
    pub refusals: Vec<Phrase>,
    /// What the settings multiply a problem's time limit by for its language, if they say.
    pub time_factor: Option<u32>,
    /// The same for memory.
    pub memory_factor: Option<u32>,
    /// The names and texts of its own data files, which belong in its working folder.
    pub data_files: Vec<(String, Arc<str>)>,
    /// It reads files by these names: put the input there.
    pub input_files: Vec<String>,
    /// It writes files by these names.
    pub output_files: Vec<String>,
    pub(super) origin: Arc<Origin>,
}

/// Where a program came from.
#[derive(Debug)]
pub(super) struct Origin {
    pub(super) language: &'static Language,
    pub(super) platform: &'static Platform,
    /// The compiler or interpreter.
    pub(super) tool: PathBuf,
    pub(super) files: NamedFiles,
    pub(super) wire: Option<Wire>,
    pub(super) unset_variable: Option<(u32, String)>,
    pub(super) sanitizer_gap: Option<Phrase>,
    pub(super) tree: Tree,
    /// Where it was built and where it lies, which is what its error messages name.
    pub(super) roots: [PathBuf; 2],
    /// Held so that nobody evicts them.
    pub(super) _entries: Vec<Entry>,
}

/// Why and where a run died.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    /// The signal, the exception or the sanitizer's finding, in the runtime's own words.
    pub what: String,
    /// The line of the main file, from 1.
    pub line: Option<u32>,
    /// The function that holds that line.
    pub function: Option<String>,
    /// That line's text, without its indent.
    pub source_line: Option<String>,
    /// A sanitizer found undefined behaviour. Never set when the sanitized build merely ran out of
    /// stack or memory, which the plain build may not, or met `delete` in place of `delete[]`.
    pub sanitizer: bool,
}

impl Program {
    /// Makes one run on a runner of its [`launch`](Self::launch). A function is called with the job's input, and
    /// its answers take the place of standard output.
    pub fn run(&self, runner: &mut Runner, job: &Job<'_>, cancel: &Cancel) -> Result<Run, RunError> {
        let Some(wire) = &self.origin.wire else { return runner.run_until(job, cancel) };
        let mut run = runner.run_until(&Job { input: &wire.feed(job), ..*job }, cancel)?;
        wire.take_answers(&mut run);
        Ok(run)
    }

    /// What its compiler's lack of sanitizers means, and what to install.
    pub fn sanitizer_gap(&self) -> Option<&Phrase> {
        self.origin.sanitizer_gap.as_ref()
    }

    /// What to say of the files that the source opens by name, among those that were `used`.
    pub fn file_notes(&self, used: impl Fn(&str) -> bool) -> Vec<Phrase> {
        self.origin.files.notes(used)
    }

    /// How to get the library, if the run died for lack of one that judges have.
    pub fn missing_library(&self, run: &Run) -> Option<Phrase> {
        let Origin { language, platform, tool, .. } = &*self.origin;
        (run.symptoms.threw).then(|| {
            libraries::missing(language.name, tool, platform, &String::from_utf8_lossy(&run.stderr))
        })?
    }

    /// The finding for a program that reads a variable before setting it, with the compiler's first suspect.
    pub fn unset_variable(&self) -> Crash {
        let mut crash = Crash {
            what: "a local variable or array is read before it is set".to_owned(),
            sanitizer: true,
            ..Crash::default()
        };
        if let Some((line, name)) = &self.origin.unset_variable {
            (crash.line, crash.source_line) = (Some(*line), self.source_line(*line));
            crash.what += &format!(", probably `{name}`");
        }
        crash
    }

    fn source_line(&self, line: u32) -> Option<String> {
        Some(self.source_text().lines().nth((line as usize).checked_sub(1)?)?.trim().to_owned())
    }

    /// The main file's text, as it was when this was built.
    pub fn source_text(&self) -> &str {
        &self.origin.tree.original
    }

    /// All that is kept of a run's standard error, naming the user's files in place of our copies.
    pub fn stderr(&self, run: &Run) -> String {
        self.in_users_terms(run.long_stderr.as_ref().unwrap_or(&run.stderr))
    }

    fn in_users_terms(&self, stderr: &[u8]) -> String {
        self.origin.tree.in_users_terms(&self.origin.roots, &String::from_utf8_lossy(stderr))
    }

    /// Runs it on the job's input under its language's debugger, at the user's terminal and not contained.
    pub fn debug(&self, job: &Job<'_>) -> Result<(), Phrase> {
        let Origin { tree, roots, wire, .. } = &*self.origin;
        let input = wire.as_ref().map_or_else(|| job.input.to_vec(), |wire| wire.feed(job));
        let copies = self.input_files.iter().map(|name| (name.as_str(), job.input));
        let data = self.data_files.iter().map(|(name, text)| (name.as_str(), text.as_bytes()));
        let job = Job { input: &input, files: &copies.chain(data).collect::<Vec<_>>(), ..*job };
        let [built_in, kept_in] = roots.each_ref().map(|root| tree.staged_home(root));
        let source = kept_in.join(&tree.staged_name);
        Debuggee { launch: &self.launch, built_in, source, call: wire.as_ref().map(Wire::interface) }
            .open(&job)
    }

    /// Why and where the run died. `None` if it ended well, met a limit, or chose its own exit code.
    /// C and C++ give a line in their sanitized build, and for a failed `assert`.
    pub fn diagnose(&self, run: &Run) -> Option<Crash> {
        match run.ending {
            // A Java thread may die of an exception while the process exits with 0.
            Ending::Exited(0) if !matches!(self.launch, Launch::Java { .. }) => return None,
            Ending::Exited(_) | Ending::Signalled(_) => {}
            Ending::TimeLimit | Ending::MemoryLimit | Ending::OutputLimit => return None,
        }
        let Origin { language, tree, .. } = &*self.origin;
        let mut crash = (language.diagnose)(&self.in_users_terms(&run.stderr), &tree.name)
            .or_else(|| run.ending.crash_name().map(|what| Crash { what, ..Crash::default() }))?;
        crash.source_line = crash.line.and_then(|line| self.source_line(line));
        Some(crash)
    }
}
