//! The real [`Machine`]. A check's programs are built once, several at a time, and whoever needs one first
//! waits for it. Each worker then runs them through runners of its own.

mod files;
mod runners;

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::thread;
use std::time::Instant;

use banrye_run::{BuildError, Cancel, Crash, Flavour, Program, Run, Source, Toolbox};
use banrye_text::{Phrase, phrase};
use tracing::info;

use self::files::Files;
use self::runners::Runners;
use crate::Warning;
use crate::search::{Executor, Machine, Role};
use banrye_problem::{Judging, Problem};
use banrye_run::threads::joined;

/// How programs are built and run.
#[derive(Clone, Copy, Debug)]
pub struct Running {
    /// How many builds or runs go on at once; at least 1.
    pub jobs: usize,
    /// Start a new process for every run.
    pub fresh: bool,
    /// Keep programs from the user's files and the network.
    pub contained: bool,
}

impl Default for Running {
    /// On all cores, warm and contained.
    fn default() -> Self {
        Self { jobs: thread::available_parallelism().map_or(1, Into::into), fresh: false, contained: true }
    }
}

struct Part {
    role: Role,
    source: Source,
    flavour: Flavour,
    /// Most checks never need it, so it is built only when it is asked for.
    lazy: bool,
    built: OnceLock<Result<Program, BuildError>>,
}

pub(crate) struct Programs<'a> {
    toolbox: &'a Toolbox,
    problem: &'a Problem,
    running: Running,
    /// In the order of building: those that the search waits for come first.
    parts: Vec<Part>,
    next_build: AtomicUsize,
    builds: Cancel,
    files: Files<'a>,
    /// Why the solution could not start warm, in a language that usually does.
    pub(crate) cold_because: OnceLock<Phrase>,
}

impl<'a> Programs<'a> {
    /// The solution, if there is one, and the problem's programs for which `wanted` holds.
    pub(crate) fn new(
        toolbox: &'a Toolbox,
        running: Running,
        cancel: &Cancel,
        solution: Option<&Source>,
        problem: &'a Problem,
        wanted: impl Fn(Role) -> bool,
    ) -> Self {
        let reference = problem.reference_source();
        let checker =
            if let Judging::Checker { source, .. } = &problem.judging { Some(source) } else { None };
        let mut parts = vec![
            (Role::Solution, solution, Flavour::Plain),
            (Role::Reference, reference, Flavour::Plain),
            (Role::Checker, checker, Flavour::Plain),
        ];
        // Generators and validators mostly read and write, so an optimised build would not earn its time.
        parts.extend(
            problem
                .all_validators()
                .enumerate()
                .map(|(at, one)| (Role::Validator(at), Some(&one.source), Flavour::Quick)),
        );
        parts.extend(
            problem
                .generators
                .iter()
                .enumerate()
                .map(|(at, one)| (Role::Generator(at), Some(&one.source), Flavour::Quick)),
        );
        parts.extend([
            (Role::Sanitized, solution, Flavour::Sanitized),
            (Role::Zeroed, solution, Flavour::Zeroed),
            (Role::Debugged, solution, Flavour::Debug),
            (Role::SanitizedReference, reference, Flavour::Sanitized),
        ]);
        let others = problem.other_references.iter().enumerate();
        parts.extend(others.map(|(at, other)| (Role::OtherReference(at), other.source(), Flavour::Plain)));
        let on_pypy = solution.and_then(|solution| toolbox.on_pypy(solution));
        parts.push((Role::PyPy, on_pypy.as_ref(), Flavour::Plain));
        let part = |(role, source, flavour): (Role, Option<&Source>, Flavour)| {
            let source = source.filter(|_| wanted(role))?;
            let exists = toolbox.flavours(source).contains(&flavour);
            let flavour =
                if exists { Some(flavour) } else { (!flavour.is_sanitized()).then_some(Flavour::Plain) }?;
            // A reference that the user brought was most likely written for the same judge.
            let is_for_judge =
                role.is_solution() || (role.is_reference() && !problem.has_accepted_reference());
            let platform = if is_for_judge { &problem.judge.platform } else { source.platform };
            let lazy = matches!(role, Role::PyPy | Role::Zeroed)
                || (matches!(role, Role::OtherReference(_) | Role::SanitizedReference)
                    && problem.has_accepted_reference());
            Some(Part {
                role,
                source: Source { platform, ..source.clone() },
                flavour,
                lazy,
                built: OnceLock::new(),
            })
        };
        Self {
            toolbox,
            problem,
            parts: parts.into_iter().filter_map(part).collect(),
            next_build: AtomicUsize::new(0),
            builds: cancel.child(),
            files: Files::new(problem),
            cold_because: OnceLock::new(),
            running,
        }
    }

    /// The same programs, with another text for the solution and perhaps a file beside it. Each is built when it
    /// is first asked for.
    pub(crate) fn rewritten(&self, text: &str, companion: Option<(&str, &str)>, cancel: &Cancel) -> Self {
        let solution = self.solution().map(|source| source.rewritten(text, companion));
        Self::new(self.toolbox, self.running, cancel, solution.as_ref(), self.problem, |role| {
            self.expects(role)
        })
    }

    fn solution(&self) -> Option<&Source> {
        self.parts.iter().find(|part| part.role == Role::Solution).map(|part| &part.source)
    }

    /// The name by which compilers' messages call the solution's file.
    pub(crate) fn solution_name(&self) -> String {
        self.solution().and_then(|source| source.path.file_name()).unwrap_or_default().display().to_string()
    }

    /// Does `work` while the programs build, several at once; then drops the builds that nobody waited for.
    pub(crate) fn while_building<T>(&self, work: impl FnOnce() -> T) -> T {
        thread::scope(|scope| {
            for _ in 0..self.running.jobs.min(self.parts.len()) {
                scope.spawn(|| {
                    while let Some(part) = self.parts.get(self.next_build.fetch_add(1, Ordering::Relaxed)) {
                        _ = (!part.lazy).then(|| self.build(part));
                    }
                });
            }
            let result = panic::catch_unwind(AssertUnwindSafe(work));
            self.next_build.store(self.parts.len(), Ordering::Relaxed);
            self.builds.cancel();
            joined(result)
        })
    }

    fn build<'p>(&self, part: &'p Part) -> Result<&'p Program, &'p BuildError> {
        let build = || {
            let began = Instant::now();
            let built = self.toolbox.build_until(&part.source, part.flavour, &self.builds);
            info!(role = ?part.role, took = ?began.elapsed(), succeeded = built.is_ok(), "build");
            built
        };
        part.built.get_or_init(build).as_ref()
    }

    /// Every file that the builds read.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.parts.iter().flat_map(|part| part.source.snapshot.paths())
    }

    /// The role's program, once it is built; `None` if the problem has none.
    pub(crate) fn program(&self, role: Role) -> Option<Result<&Program, &BuildError>> {
        self.parts.iter().find(|part| part.role == role).map(|part| self.build(part))
    }

    /// What the solution's judge would refuse in it, and what else its build and its runs have shown.
    pub(crate) fn warnings(&self, solution: &Program) -> impl Iterator<Item = Warning> {
        let refusals = solution.refusals.iter().cloned().map(Warning::JudgeRefuses);
        let notes = solution.notes.iter().cloned().chain(self.machine_gaps(solution));
        refusals.chain(self.files.warnings(solution)).chain(notes.map(Warning::Note))
    }

    /// What this machine lacks. It is the same for every check, so it is said only the first time.
    fn machine_gaps(&self, solution: &Program) -> impl Iterator<Item = Phrase> {
        let containment = banrye_run::containment_gaps().filter(|_| self.running.contained);
        let gaps = containment.into_iter().chain(solution.sanitizer_gap().cloned());
        gaps.filter(|gap| self.toolbox.cache().is_news(gap)).map(|gap| {
            phrase!(
                "{gap} (said once; `banrye doctor` repeats it)",
                "{gap} (한 번만 알립니다. `banrye doctor`로 다시 볼 수 있습니다)"
            )
        })
    }

    /// A message about a role's program, with the file in front unless it is the solution.
    fn about(&self, role: Role, message: Phrase) -> Phrase {
        match self.parts.iter().find(|part| part.role == role && !role.is_solution()) {
            Some(Part { source: Source { path, .. }, .. }) => {
                let name = path.display();
                phrase!("{name}: {message}", "{name}: {message}")
            }
            None => message,
        }
    }

    /// Waits for the problem's own programs. A published problem can do without a generator or a validator
    /// that does not build, and says so in the notes that this gives.
    pub(crate) fn await_tools(&self, problem: &Problem) -> Result<Vec<Phrase>, Phrase> {
        let mut notes = Vec::new();
        for part in self
            .parts
            .iter()
            .filter(|part| !part.role.is_solution() && !part.flavour.is_sanitized() && !part.lazy)
        {
            let Err(error) = self.build(part) else { continue };
            let name = part.source.path.display();
            let dispensable =
                problem.published && matches!(part.role, Role::Generator(_) | Role::Validator(_));
            let who = match part.role {
                Role::Reference | Role::OtherReference(_) => phrase!("the reference", "정답 코드"),
                Role::Checker => phrase!("the checker", "채점기"),
                Role::Generator(_) => phrase!("the generator", "생성기"),
                _ => phrase!("the validator", "검증기"),
            };
            let cause = cause(error, dispensable);
            if !dispensable {
                return Err(phrase!(
                    "{who} {name} cannot be built: {cause}",
                    "{who} {name}을(를) 빌드할 수 없습니다: {cause}"
                ));
            }
            notes.push(phrase!(
                "{who} {name} was left out, as it cannot be built: {cause}",
                "{who} {name}을(를) 빌드할 수 없어 빼고 검사했습니다: {cause}"
            ));
        }
        Ok(notes)
    }
}

/// Why a build failed: in full, or in one line.
pub(crate) fn cause(error: &BuildError, brief: bool) -> Phrase {
    match error {
        BuildError::Unable(message) => message.clone(),
        BuildError::Cancelled => phrase!("interrupted", "중단되었습니다"),
        BuildError::Compile { output, hints } if brief => hints.first().cloned().unwrap_or_else(|| {
            Phrase::verbatim(
                output
                    .lines()
                    .find(|line| line.contains("error"))
                    .or(output.lines().next())
                    .unwrap_or_default(),
            )
        }),
        BuildError::Compile { output, hints } => Phrase::from_fn(|| {
            let lines = output.lines().take(30).map(str::to_owned).chain(hints.iter().map(Phrase::to_string));
            lines.fold(String::new(), |all, line| all + "\n" + &line)
        }),
    }
}

impl Machine for Programs<'_> {
    fn expects(&self, role: Role) -> bool {
        self.parts.iter().any(|part| part.role == role)
    }

    fn offers(&self, role: Role) -> bool {
        matches!(self.program(role), Some(Ok(_)))
    }

    fn executor(&self, number: usize) -> Box<dyn Executor + '_> {
        Box::new(Runners::new(self, number))
    }

    fn diagnose(&self, role: Role, run: &Run) -> Option<Crash> {
        self.program(role)?.ok()?.diagnose(run)
    }

    fn unset_variable(&self) -> Option<Crash> {
        Some(self.program(Role::Solution)?.ok()?.unset_variable())
    }

    fn stderr(&self, run: &Run) -> Vec<u8> {
        match self.program(Role::Solution) {
            Some(Ok(program)) => program.stderr(run).into_bytes(),
            _ => run.stderr.clone(),
        }
    }
}
