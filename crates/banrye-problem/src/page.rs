//! A problem's statement in a file, and what it gives a problem that lacks it.

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use banrye_call::Interface;
use banrye_input::Notation;
use banrye_statement::{MAX_BYTES, Reading, Statement};
use banrye_text::{Phrase, phrase};

use crate::Calls;
use crate::compare::{LetterCase, Spacing, Tolerance};
use crate::judges::{self, OnlineJudge};
use crate::problem::{Content, Described, Judging, Problem, Sample, read_found, read_named};
use crate::shell::as_argument;

/// What BaekjoonHub and LeetHub call the statement that they save beside a solution.
const HUB_FILE: &str = "README.md";
const ENDINGS: [&str; 5] = ["md", "html", "htm", "txt", "markdown"];

/// A statement, and where it was found.
pub struct Page {
    pub(crate) path: PathBuf,
    /// The text of the file.
    pub source: String,
    /// What it says.
    pub statement: Statement,
    /// The judge that it links to, or whose wording it has.
    pub(crate) judge: Option<&'static OnlineJudge>,
    /// Whether the user named it.
    pub(crate) is_given: bool,
}

impl Page {
    /// Reads the statement that the user names. `-` is standard input.
    pub fn open(path: &Path) -> Result<Self, Phrase> {
        // Standard input can be read once, and a check of several files asks for each.
        static PIPED: OnceLock<Result<String, Phrase>> = OnceLock::new();
        let read = || read_named(path, MAX_BYTES);
        let source = if path == Path::new("-") { PIPED.get_or_init(read).clone() } else { read() };
        Ok(Self { is_given: true, ..Self::parse(source?, path)? })
    }

    /// The files in a folder that may hold a statement.
    pub(crate) fn paths_in(folder: &Path) -> impl Iterator<Item = PathBuf> {
        let own = ENDINGS.map(|ending| format!("statement.{ending}"));
        own.into_iter().chain([HUB_FILE.to_owned()]).map(|name| folder.join(name))
    }

    /// The name under which a folder keeps a copy of it.
    pub fn usual_name(&self) -> String {
        let own = self.path.extension().map(|ending| ending.to_string_lossy().to_lowercase());
        format!("statement.{}", own.as_deref().filter(|own| ENDINGS.contains(own)).unwrap_or("txt"))
    }

    /// The statement in a folder. A README counts only if it has a function's examples or names a judge.
    pub(crate) fn find(folder: &Path) -> Option<Self> {
        Self::paths_in(folder).find_map(|path| {
            let page = Self::parse(read_found(&path, MAX_BYTES).ok()?, &path).ok()?;
            (!page.is_readme() || page.has_calls() || page.judge.is_some()).then_some(page)
        })
    }

    fn parse(source: String, path: &Path) -> Result<Self, Phrase> {
        let statement = Statement::parse(&source).map_err(|cause| {
            let name = name(path);
            phrase!(
                "{name} is not a statement that banrye can read: {cause}",
                "{name}은(는) 읽을 수 있는 문제가 아닙니다: {cause}"
            )
        })?;
        let linked = statement.addresses().iter().filter_map(|address| Some(judges::at(address)?.0));
        let judge = linked
            .chain(statement.site().and_then(judges::spelled))
            .find(|judge| judge.calls_functions || statement.examples().is_empty());
        Ok(Self { path: path.to_owned(), source, statement, judge, is_given: false })
    }

    pub(crate) fn is_readme(&self) -> bool {
        !self.is_given && self.path.ends_with(HUB_FILE)
    }

    /// Whether its problem is a function.
    pub fn has_calls(&self) -> bool {
        !self.statement.examples().is_empty()
    }

    /// Whether it is from a judge of functions, a few of whose problems read standard input.
    pub(crate) fn is_of_function_judge(&self) -> bool {
        self.has_calls() || self.judge.is_some_and(|judge| judge.calls_functions)
    }

    /// The description of its input, or why there is none.
    pub fn read_input(&self) -> Result<Reading, Phrase> {
        self.statement.read_input().map_err(|cause| {
            let name = name(&self.path);
            phrase!(
                "no description of the input can be made from {name}: {cause}",
                "{name}에서 입력 설명을 만들 수 없습니다: {cause}"
            )
        })
    }

    fn described(&self) -> Result<(Described, Option<Interface>), Phrase> {
        let Reading { description, notation, interface, .. } = self.read_input()?;
        let described = Described::parse(&description, name(&self.path).english(), Path::new(""), notation)?;
        Ok((Described { is_of_statement: true, ..described }, interface))
    }

    pub(crate) fn sample(&self, number: usize, input: String, answer: String) -> Sample {
        let file = self.path.file_name().filter(|file| *file != "-").unwrap_or("statement".as_ref());
        Sample {
            name: format!("{} #{number}", file.display()),
            input: Content::Text(input),
            answer: Some(Content::Text(answer)),
        }
    }

    /// A problem with its title, judge, limits and samples.
    pub fn problem(&self) -> Problem {
        let mut problem = Problem::new(self.title());
        self.add_limits(&mut problem);
        self.add_samples(&mut problem);
        problem.judge = self.judge.unwrap_or(problem.judge);
        problem
    }

    pub(crate) fn title(&self) -> Phrase {
        self.statement.title().map_or_else(|| phrase!("Your problem", "직접 정한 문제"), Phrase::verbatim)
    }

    /// Its problem where there is no solution, so that its own examples show how a function is called. The user may
    /// have a description of their `own`.
    pub(crate) fn alone(&self, own: Option<&str>) -> Result<Problem, Phrase> {
        let (described, interface) = match own {
            None => self.described()?,
            Some(own) => {
                let interface = self.read_input().ok().and_then(|reading| reading.interface);
                let notation = if interface.is_some() { Notation::Values } else { Notation::Lines };
                (Described::from_argument(own, notation)?, interface)
            }
        };
        let calls = interface.map(|interface| Calls::unwritten(interface, &described)).transpose()?;
        Ok(Problem { described: Some(described), calls, ..self.problem() })
    }

    /// Gives a problem what the statement says and it lacks. `gives_rules` replaces its description too.
    pub(crate) fn complete(&self, problem: &mut Problem, gives_rules: bool) -> Result<(), Phrase> {
        self.add_limits(problem);
        self.add_judging(problem);
        self.add_samples(problem);
        if gives_rules { self.add_rules(problem) } else { Ok(()) }
    }

    fn add_rules(&self, problem: &mut Problem) -> Result<(), Phrase> {
        let (name, argument) = (name(&self.path), as_argument(&self.path));
        let has_inputs = !problem.samples.is_empty() || self.has_calls() || problem.makes_inputs();
        let described = match self.described() {
            Ok((described, _)) => described,
            Err(cause) if has_inputs => {
                problem.notes.push(cause);
                return Ok(());
            }
            Err(cause) => return Err(cause),
        };
        // Without a reference nothing tells an illegal input, so a statement that merely lies there must be sure.
        if !self.is_given && problem.reference.is_none() && !described.unread.is_empty() {
            let cause = phrase!(
                "Not all of {name} was understood, so making inputs from it needs a correct program: give one with --reference (`banrye describe {argument}` shows what was read)",
                "{name}에 읽지 못한 부분이 있어, 입력을 만들려면 정답 코드가 필요합니다. --reference로 주세요 (읽은 내용은 `banrye describe {argument}`(으)로 볼 수 있습니다)"
            );
            problem.lacks_rules_because = Some(cause.clone());
            return if has_inputs { Ok(()) } else { Err(cause) };
        }
        problem.redescribe(described);
        problem.notes.extend((!self.is_given).then(|| {
            phrase!(
                "The input's rules were read from {name}; `banrye describe {argument}` shows them.",
                "입력 조건은 {name}에서 읽었습니다. `banrye describe {argument}`(으)로 볼 수 있습니다."
            )
        }));
        Ok(())
    }

    fn add_limits(&self, problem: &mut Problem) {
        if let Some(time) =
            self.statement.time_limit().filter(|_| !problem.states_time_limit && problem.has_default_limits())
        {
            (problem.limits.time, problem.states_time_limit, problem.unstated_limits) = (time, true, None);
        }
        if let Some(memory) = self
            .statement
            .memory_limit()
            .filter(|_| !problem.states_memory_limit && problem.has_default_limits())
        {
            (problem.limits.memory, problem.states_memory_limit) = (memory, true);
        }
    }

    /// Adds those samples of a program that the problem does not have yet.
    fn add_samples(&self, problem: &mut Problem) {
        let words = |text: &str| text.split_whitespace().map(str::to_owned).collect::<Vec<_>>();
        let present: Vec<_> = problem
            .samples
            .iter()
            .filter_map(|sample| Some(words(&sample.input.read_short(MAX_BYTES)?)))
            .collect();
        // The user's own description may have narrower bounds than the samples keep.
        let own = problem.described.as_ref().map(|described| &described.description);
        let is_wanted = |input: &str| {
            !present.contains(&words(input)) && own.is_none_or(|own| own.validate(input).is_ok())
        };
        let new: Vec<_> =
            (1..).zip(self.statement.samples()).filter(|(_, sample)| is_wanted(&sample.input)).collect();
        problem.samples.extend(
            new.into_iter()
                .map(|(number, sample)| self.sample(number, sample.input.clone(), sample.output.clone())),
        );
    }

    /// Loosens a comparison as far as the statement does, where the user has not chosen.
    fn add_judging(&self, problem: &mut Problem) {
        let Judging::Compare(comparison) = &mut problem.judging else { return };
        if comparison.spacing == Spacing::Exact || self.has_calls() {
            return;
        }
        comparison.tolerance = comparison.tolerance.or(self.statement.tolerance().map(Tolerance::either));
        if self.statement.ignores_case() {
            comparison.letter_case = LetterCase::Free;
        }
        problem.several_answers = self.statement.several_outputs();
    }
}

fn name(path: &Path) -> Phrase {
    if path == Path::new("-") {
        phrase!("standard input", "표준 입력")
    } else {
        Phrase::verbatim(path.display())
    }
}
