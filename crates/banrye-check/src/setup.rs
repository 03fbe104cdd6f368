//! What a check and a run of one input begin with: finding the problem, and starting the builds.

use std::fs;
use std::sync::mpsc::Sender;

use banrye_problem::{Choice, Memory, Problem};
use banrye_run::{BuildError, Cache, Cancel, Limits, Program, Source};
use banrye_text::{Phrase, phrase};

use crate::Warning;
use crate::programs::{Programs, cause};
use crate::report::{CheckError, Event};
use crate::request::{Checked, Report, Request};
use crate::search::{Findings, Role};

/// An empty C++ program takes nearly 4 MB with its shared libraries.
const LEAST_MEMORY_MEGABYTES: u64 = 8;

/// What the programs are built for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Task {
    Search { has_given_input: bool },
    Run,
    Debug,
}

/// A solution that has compiled, with its problem.
pub(crate) struct Setup<'a> {
    pub(crate) request: &'a Request,
    pub(crate) problem: &'a Problem,
    pub(crate) programs: &'a Programs<'a>,
    pub(crate) solution: &'a Program,
    pub(crate) cache: &'a Cache,
    pub(crate) limits: Limits,
    /// Whether the problem is that of the file's last check.
    pub(crate) is_repeat: bool,
    /// A note for each of the problem's programs that did not build.
    pub(crate) left_out: Vec<Phrase>,
}

/// Does `work` once the solution and the problem's own programs are built.
pub(crate) fn with_setup<T>(
    request: &Request,
    task: Task,
    cancel: &Cancel,
    events: &Sender<Event>,
    work: impl FnOnce(&Setup<'_>, &mut Memory) -> Result<T, CheckError>,
) -> Checked<T> {
    let file = &request.solution;
    let (mut files, mut told, mut unprepared, mut recalled) = (request.problem.files(file), None, None, None);
    files.push(file.clone());
    let attempt = || {
        refuse_unreadable(request)?;
        let source = Source { language: request.language.clone(), ..Source::new(file) };
        let (mut choice, mut environment) = (request.problem.clone(), request.problem.environment(file)?);
        let mut memory = Memory::of(file, &environment);
        if request.forget {
            memory.forget();
            memory.save();
        }
        if let Some(rest) = choice.left_to(&memory, &source, &environment) {
            recalled = Some(rest.as_flags());
            choice = choice.or(rest);
            files.extend(choice.files(file));
            environment = choice.environment(file)?;
        }
        files.extend(environment.settings_read.iter().cloned());
        let found = match task {
            Task::Search { .. } => choice.for_solution(&source, &environment)?,
            Task::Run | Task::Debug => choice.for_one_run(&source, &environment)?,
        };
        let (problem, _) = told
            .insert(found.ok_or_else(|| CheckError::UnknownProblem(Choice::no_problem(file, &environment)))?);
        if request.problem.tells_something() || (recalled.is_some() && request.problem.adjusts()) {
            memory.remember(&choice, problem.statement.as_deref());
        }
        let toolbox = unprepared.insert(environment.toolbox.contained(request.running.contained));
        if task == (Task::Search { has_given_input: false }) {
            refuse_no_arguments(problem)?;
        }
        let call = problem.calls.as_ref().map(|calls| calls.interface.clone());
        let source = Source { defines: problem.defines.clone(), call, ..source };
        _ = events.send(Event::Building);
        let wanted = |role| match task {
            Task::Search { .. } => role != Role::Debugged,
            Task::Run => !matches!(role, Role::Debugged | Role::Generator(_)),
            Task::Debug => role == Role::Debugged,
        };
        let programs = &Programs::new(toolbox, request.running, cancel, Some(&source), problem, wanted);
        // Flags that name a program that does not build must not take the place of ones that worked.
        let mut has_tools = true;
        let result = programs.while_building(|| {
            let solution =
                built(programs, if task == Task::Debug { Role::Debugged } else { Role::Solution })?;
            let (left_out, is_repeat) =
                (programs.await_tools(problem).inspect_err(|_| has_tools = false)?, recalled.is_some());
            let (cache, limits) = (toolbox.cache(), limits(problem, request, solution));
            work(
                &Setup { request, problem, programs, solution, cache, limits, is_repeat, left_out },
                &mut memory,
            )
        });
        files.extend(programs.files());
        if has_tools {
            memory.save();
        }
        result
    };
    let result = attempt();
    let unprepared = unprepared.filter(|toolbox| toolbox.wants_preparing());
    Checked { problem: told, recalled, result, execution: None, files, unprepared }
}

impl Setup<'_> {
    /// The report of some findings, with what the builds and the problem have to add.
    pub(crate) fn report(&self, findings: Findings) -> Report {
        let Self { request, problem, programs, solution, limits, .. } = *self;
        let Findings { counterexample, tried, reference, mut warnings } = findings;
        warnings.extend(programs.warnings(solution));
        warnings.sort_by_key(|warning| !matches!(warning, Warning::JudgeRefuses(_)));
        let unstated = problem.unstated_limits.iter().filter(|_| request.time_limit.is_none());
        let asked = request.memory_limit.unwrap_or(problem.limits_for(solution).memory);
        let raised = (limits.memory > asked).then(|| {
            phrase!(
                "The memory limit is taken as {LEAST_MEMORY_MEGABYTES} MB, since a program's libraries count here too.",
                "여기서는 라이브러리가 쓰는 메모리도 세므로 메모리 제한을 {LEAST_MEMORY_MEGABYTES} MB로 봅니다."
            )
        });
        let notes = problem.notes.iter().chain(unstated).chain(&self.left_out).cloned();
        warnings.extend(notes.chain(raised).chain(self.cache.warning()).map(Warning::Note));
        let is_denied =
            request.running.contained && counterexample.as_ref().is_some_and(|found| found.denied);
        warnings.extend(is_denied.then_some(Warning::Denied));
        let (explanation, runtime) = (Default::default(), solution.runtime.clone());
        Report { counterexample, explanation, tried, reference, warnings, limits, runtime }
    }
}

fn built<'p>(programs: &'p Programs<'_>, role: Role) -> Result<&'p Program, CheckError> {
    match programs.program(role) {
        Some(Ok(program)) => Ok(program),
        Some(Err(BuildError::Compile { output, hints })) => {
            Err(CheckError::Compile { output: output.clone(), hints: hints.clone() })
        }
        Some(Err(error)) => Err(cause(error, false).into()),
        None => Err(phrase!("there is no solution to check", "검사할 풀이가 없습니다").into()),
    }
}

fn refuse_unreadable(request: &Request) -> Result<(), Phrase> {
    let name = request.solution.display();
    match fs::metadata(&request.solution) {
        Err(error) => Err(phrase!("cannot read {name}: {error}", "{name} 파일을 읽을 수 없습니다: {error}")),
        Ok(found) if found.is_dir() => Err(phrase!(
            "{name} holds no solution in a language that banrye knows",
            "{name}에 banrye가 아는 언어의 풀이가 없습니다"
        )),
        Ok(_) => Ok(()),
    }
}

fn refuse_no_arguments(problem: &Problem) -> Result<(), Phrase> {
    let has_inputs = problem.makes_inputs() || !problem.samples.is_empty();
    let Some(calls) = problem.calls.as_ref().filter(|_| !has_inputs) else { return Ok(()) };
    let (name, invitation) = (calls.interface.name(), calls.invitation());
    Err(phrase!(
        "nothing describes the arguments of `{name}`. {invitation}",
        "`{name}`의 인자 설명이 없습니다. {invitation}"
    ))
}

fn limits(problem: &Problem, request: &Request, solution: &Program) -> Limits {
    let allowed = problem.limits_for(solution);
    let memory = request.memory_limit.unwrap_or(allowed.memory).max(LEAST_MEMORY_MEGABYTES << 20);
    Limits { time: request.time_limit.unwrap_or(allowed.time), memory, ..allowed }
}
