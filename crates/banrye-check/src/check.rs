//! The one way into a check: a request goes in, and events and a result come out.

use std::fs;
use std::path::PathBuf;
use std::sync::mpsc::Sender;
use std::time::Duration;

use banrye_problem::locate::Clue;
use banrye_problem::{Choice, Content, Problem, Sample, saved};
use banrye_run::{BuildError, Cache, Cancel, Limits, Program, Source, Toolbox};
use banrye_text::{Phrase, phrase};

use crate::programs::{Programs, Running, cause};
use crate::report::{Believed, CheckError, Counterexample, Event, Tried};
use crate::saved::KnownFailures;
use crate::search::{self, Answers, Budget, Findings, Options, Role};
use crate::{Warning, learn};

/// An empty C++ program takes nearly 4 MB with its shared libraries.
const LEAST_MEMORY_MEGABYTES: u64 = 8;

/// What the user asks of one check.
#[derive(Clone, Debug)]
pub struct Request {
    /// The program to check.
    pub solution: PathBuf,
    /// Its language, where the file's ending should not decide.
    pub language: Option<String>,
    /// What the user said about the problem.
    pub problem: Choice,
    /// When the search stops.
    pub budget: Budget,
    /// Try every legal case, whatever the budget.
    pub exhaustive: bool,
    /// What the random inputs follow from.
    pub seed: u64,
    /// A time limit that is taken as it is, with no allowance.
    pub time_limit: Option<Duration>,
    /// The same for memory, in bytes.
    pub memory_limit: Option<u64>,
    /// The most time spent shrinking.
    pub shrink_time: Duration,
    /// The file of a failing input to shrink.
    pub given: Option<PathBuf>,
    /// How programs are built and run.
    pub running: Running,
}

/// How a check ended.
pub struct Checked {
    /// The problem and how it was told, unless the check ended before that was known.
    pub problem: Option<(Problem, Option<Clue>)>,
    /// The report, or why there is none.
    pub result: Result<Report, CheckError>,
    /// The files that the result rests on. Some may not exist, where their absence mattered.
    pub files: Vec<PathBuf>,
    /// Compilers that have one-time work to do, which is best left until the report is shown.
    pub unprepared: Option<Toolbox>,
}

/// The end of a check that could be made.
#[derive(Clone, Debug)]
pub struct Report {
    /// The failure, or `None` for a pass.
    pub counterexample: Option<Counterexample>,
    /// What was tried.
    pub tried: Tried,
    /// The reference whose answers were taken as right.
    pub reference: Option<Believed>,
    /// What else the user should know.
    pub warnings: Vec<Warning>,
    /// The limits of one run, allowance included.
    pub limits: Limits,
    /// What ran the solution, such as "Java 17".
    pub runtime: String,
}

/// Finds the solution's problem, builds their programs, searches, and saves the counterexample beside the
/// solution. Once `cancel` is cancelled it ends with what it has. Nobody has to listen to `events`.
pub fn check(request: &Request, cancel: &Cancel, events: &Sender<Event>) -> Checked {
    let file = &request.solution;
    let (mut files, mut told, mut unprepared) = (request.problem.files(file), None, None);
    files.extend([file].into_iter().chain(&request.given).cloned());
    let mut attempt = || {
        refuse_unreadable(request)?;
        let environment = request.problem.environment(file)?;
        files.extend(environment.settings_read.iter().cloned());
        let source = Source { language: request.language.clone(), ..Source::new(file) };
        let found = request.problem.for_solution(&source, &environment)?;
        let (problem, _) = told
            .insert(found.ok_or_else(|| CheckError::UnknownProblem(Choice::no_problem(file, &environment)))?);
        let toolbox = unprepared.insert(environment.toolbox.contained(request.running.contained));
        refuse_no_arguments(problem, request)?;
        let call = problem.calls.as_ref().map(|calls| calls.interface.clone());
        let source = Source { defines: problem.defines.clone(), call, ..source };
        _ = events.send(Event::Building);
        let programs = Programs::new(toolbox, request.running, cancel, Some(&source), problem, |_| true);
        let report =
            programs.while_building(|| examine(request, problem, &programs, toolbox.cache(), cancel, events));
        files.extend(programs.files());
        report
    };
    let result = attempt();
    Checked { problem: told, result, files, unprepared: unprepared.filter(Toolbox::wants_preparing) }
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

fn refuse_no_arguments(problem: &Problem, request: &Request) -> Result<(), Phrase> {
    let has_inputs = problem.makes_inputs() || !problem.samples.is_empty();
    let Some(calls) = problem.calls.as_ref().filter(|_| !has_inputs && request.given.is_none()) else {
        return Ok(());
    };
    let (name, invitation) = (calls.interface.name(), calls.invitation());
    Err(phrase!(
        "nothing describes the arguments of `{name}`. {invitation}",
        "`{name}`의 인자 설명이 없습니다. {invitation}"
    ))
}

fn examine(
    request: &Request,
    problem: &Problem,
    programs: &Programs<'_>,
    cache: &Cache,
    cancel: &Cancel,
    events: &Sender<Event>,
) -> Result<Report, CheckError> {
    let (file, running) = (&request.solution, request.running);
    let solution = match programs.program(Role::Solution) {
        Some(Ok(program)) => program,
        Some(Err(BuildError::Compile { output, hints })) => {
            return Err(CheckError::Compile { output: output.clone(), hints: hints.clone() });
        }
        Some(Err(error)) => return Err(cause(error, false).into()),
        None => return Err(phrase!("there is no solution to check", "검사할 풀이가 없습니다").into()),
    };
    let left_out = programs.await_tools(problem)?;
    let reference = programs.program(Role::Reference).and_then(Result::ok);
    let (limits, raised) = limits(problem, request, solution);
    let known =
        (!problem.has_rules() || !left_out.is_empty()).then(|| KnownFailures::new(cache, problem, programs));
    let (saved, strangers): (Vec<_>, Vec<_>) = saved::load(file)
        .into_iter()
        .partition(|case| known.as_ref().is_none_or(|known| known.contains(&case.input)));
    let given = |path: &PathBuf| Sample {
        name: path.display().to_string(),
        input: Content::File(path.clone()),
        answer: None,
    };
    let options = Options {
        budget: request.budget,
        exhaustive: request.exhaustive,
        seed: request.seed,
        jobs: running.jobs,
        fresh: running.fresh,
        limits,
        shrink_time: request.shrink_time,
        given: request.given.as_ref().map(given),
        saved,
        programs: [solution]
            .into_iter()
            .chain(reference)
            .map(|program| program.source_text().to_owned())
            .collect(),
    };

    // A fresh check takes nothing from a warm run, not even an answer.
    let key = reference.filter(|_| !running.fresh).map(|program| format!("answers-{}", program.fingerprint));
    let mut answers =
        Answers::from_bytes(&key.as_ref().and_then(|key| cache.read_blob(key)).unwrap_or_default());
    let learned = learn::with_description(problem, options.given.as_ref(), programs, cache, cancel);
    let findings =
        search::search(learned.as_ref().unwrap_or(problem), programs, &options, &mut answers, cancel, events);
    if let Some((key, bytes)) = key.zip(answers.to_bytes()) {
        cache.write_blob(&key, &bytes);
    }

    let Findings { mut counterexample, tried, reference, mut warnings } = findings?;
    warnings.extend(programs.warnings(solution));
    warnings.sort_by_key(|warning| !matches!(warning, Warning::JudgeRefuses(_)));
    let unstated = problem.unstated_limits.iter().filter(|_| request.time_limit.is_none());
    let notes = problem.notes.iter().chain(unstated).chain(&left_out).cloned();
    warnings.extend(notes.chain(raised).chain(cache.warning()).map(Warning::Note));
    if let Some(found) = &mut counterexample {
        known.inspect(|known| known.add(&found.input));
        warnings.extend((running.contained && found.denied).then_some(Warning::Denied));
        match saved::keep(file, &found.input) {
            Ok(path) => found.saved = Some(path),
            Err(cause) => warnings.push(Warning::NotSaved(cause)),
        }
    } else {
        warnings.extend(strangers.into_iter().take(3).map(|case| Warning::SavedUnknown(case.name)));
        warnings.extend(doubts(programs, cancel));
    }
    if !file.is_file() || banrye_problem::read_text(file).ok().as_deref() != Some(solution.source_text()) {
        warnings.push(Warning::SolutionChanged);
    }
    if let Some(described) = problem.described.as_ref().filter(|described| described.guessed) {
        warnings.push(Warning::GuessedBounds(described.origin.clone()));
    }
    Ok(Report { counterexample, tried, reference, warnings, limits, runtime: solution.runtime.clone() })
}

/// With a note if the memory limit is one that no program could keep here.
fn limits(problem: &Problem, request: &Request, solution: &Program) -> (Limits, Option<Phrase>) {
    let allowed = problem.limits_for(solution);
    let asked = request.memory_limit.unwrap_or(allowed.memory);
    let (time, memory) =
        (request.time_limit.unwrap_or(allowed.time), asked.max(LEAST_MEMORY_MEGABYTES << 20));
    let raised = (memory > asked).then(|| {
        phrase!(
            "The memory limit is taken as {LEAST_MEMORY_MEGABYTES} MB, since a program's libraries count here too.",
            "여기서는 라이브러리가 쓰는 메모리도 세므로 메모리 제한을 {LEAST_MEMORY_MEGABYTES} MB로 봅니다."
        )
    });
    (Limits { time, memory, ..allowed }, raised)
}

/// What a pass is worth less for, beyond what the search can see.
fn doubts(programs: &Programs<'_>, cancel: &Cancel) -> Vec<Warning> {
    let slower = |reason: &Phrase| {
        Warning::Note(phrase!(
            "every run started a new process, so fewer cases were tried: {reason}",
            "실행할 때마다 새 프로세스를 띄워 시험한 케이스가 적습니다: {reason}"
        ))
    };
    let mut doubts: Vec<Warning> = programs.cold_because.get().map(slower).into_iter().collect();
    let words =
        |role| Some(programs.program(role)?.ok()?.source_text().split_whitespace().collect::<String>());
    if words(Role::Solution) == words(Role::Reference) {
        doubts.push(Warning::SameAsReference);
    }
    if !cancel.is_cancelled()
        && let Some(Err(error)) = programs.program(Role::Sanitized)
    {
        let cause = cause(error, true);
        doubts.push(Warning::Note(phrase!(
            "undefined behaviour was not looked for, as the sanitized build failed: {cause}",
            "새니타이저 빌드에 실패해 정의되지 않은 동작은 찾지 않았습니다: {cause}"
        )));
    }
    doubts
}
