//! From what the user said, and a solution's place, to the problem that it is checked against.

use std::path::{Path, PathBuf};

use banrye_call::{Clues, Order};
use banrye_input::Notation;
use banrye_run::Source;
use banrye_text::{Phrase, phrase};

use crate::Page;
use crate::archive;
use crate::calls::{self, CallSetup};
use crate::compare::{Comparison, LetterCase, Spacing, Tolerance};
use crate::environment::Environment;
use crate::judges::{self, OnlineJudge};
use crate::locate::{self, Clue};
use crate::problem::{
    Context, Convention, Described, Generator, Judging, Problem, Reference, Validator, folder,
};

/// What the user said about the problem. Each part that is given replaces that part of the problem.
#[derive(Clone, Debug, Default)]
pub struct Choice {
    /// A built-in name, a judge's id, a folder or a package.
    pub problem: Option<String>,
    /// A description of the input, or the name of a file that holds one.
    pub input: Option<String>,
    /// The file of the problem's statement, or `-` for standard input.
    pub statement: Option<PathBuf>,
    /// The site whose rules apply.
    pub judge: Option<&'static OnlineJudge>,
    /// Correct programs. The first gives the answers, and the others are asked before an accusation.
    pub references: Vec<PathBuf>,
    /// Programs that print an input, given a seed.
    pub generators: Vec<PathBuf>,
    /// A program that exits 0 on a legal input.
    pub validator: Option<PathBuf>,
    /// A program that judges outputs.
    pub checker: Option<PathBuf>,
    /// Compare the exact text, not just the tokens.
    pub exact: bool,
    /// Take `yes` for `YES`.
    pub ignore_case: bool,
    /// The error allowed in decimals.
    pub tolerance: Option<f64>,
    /// The function to call.
    pub function: Option<String>,
    /// Where the order of a function's answer is free.
    pub order: Option<Order>,
}

impl Choice {
    /// The settings that apply to a solution of this problem.
    pub fn environment(&self, solution: &Path) -> Result<Environment, Phrase> {
        Environment::around(solution, self.problem.as_deref().map(Path::new))
    }

    /// The problem where no solution is checked: the one given, or the one whose folder the user stands in. Its
    /// inputs are the arguments of `function`, or of its reference if that is a function.
    pub fn here(&self, function: Option<&Path>) -> Result<(Problem, Environment), Phrase> {
        let environment = self.environment(function.unwrap_or(Path::new("_")))?;
        let folder =
            self.problem.as_deref().or((self.input.is_none() && self.statement.is_none()).then_some(""));
        let is_function = |source: &Source| {
            environment.toolbox.survey(source).is_ok_and(|survey| calls::is_function(&survey, None))
        };
        let reference = || folder::reference_in(Path::new(folder?)).map(Source::new).filter(is_function);
        if let Some(source) = function.map(Source::new).or_else(reference) {
            crate::read_text(&source.path)?;
            let (problem, _) = self
                .for_solution(&source, &environment)?
                .ok_or_else(|| Self::no_problem(&source.path, &environment))?;
            return Ok((problem, environment));
        }
        let which = || {
            phrase!(
                "which problem? Give --statement problem.html, --problem dice, or --input \"N in 1..100; A[N] in 1..N\", or run this in a problem folder",
                "어느 문제인가요? --statement problem.html이나 --problem dice, --input \"N in 1..100; A[N] in 1..N\"을 주거나 문제 폴더에서 실행하세요"
            )
        };
        let mut problem = match (&self.problem, &self.input) {
            (Some(name), _) => locate::named(name, &environment.context)?,
            (None, Some(_)) if self.statement.is_none() => Problem::new(Phrase::verbatim("")),
            (None, own) => match self.page_here(&environment)? {
                Some(page) => page.alone(own.as_deref())?,
                None => locate::here(&environment.context)?.ok_or_else(which)?,
            },
        };
        let notation = if problem.calls.is_some() { Notation::Values } else { Notation::Lines };
        self.override_parts(&mut problem, &environment, notation)?;
        Ok((problem, environment))
    }

    /// The statement that the user names, or else the one in a folder.
    fn page(&self, folder: &Path) -> Result<Option<Page>, Phrase> {
        self.statement.as_deref().map_or_else(|| Ok(Page::find(folder)), |path| Page::open(path).map(Some))
    }

    /// The same for the working folder, unless that is a problem's with rules of its own.
    fn page_here(&self, environment: &Environment) -> Result<Option<Page>, Phrase> {
        let has_rules = |problem: Problem| problem.has_rules() || problem.makes_inputs();
        if self.statement.is_none() && locate::here(&environment.context)?.is_some_and(has_rules) {
            return Ok(None);
        }
        self.page(Path::new(""))
    }

    /// The files that say what a solution's problem is. They are not read, since one may hold a mistake.
    pub fn files(&self, solution: &Path) -> Vec<PathBuf> {
        let folders = [solution.parent(), Some(Path::new("")), self.problem.as_deref().map(Path::new)];
        let parts = folders.into_iter().flatten().flat_map(folder::parts);
        self.programs()
            .cloned()
            .chain(self.input.iter().map(PathBuf::from))
            .chain(parts)
            .chain(self.statement.clone())
            .chain(Page::paths_in(solution.parent().unwrap_or(Path::new(""))))
            .collect()
    }

    pub(crate) fn programs(&self) -> impl Iterator<Item = &PathBuf> {
        self.references.iter().chain(&self.validator).chain(&self.checker).chain(&self.generators)
    }

    pub(crate) fn gives_inputs(&self) -> bool {
        self.input.is_some() || !self.generators.is_empty() || self.validator.is_some()
    }

    /// A solution's problem, and how it was told. `None` if neither the user nor the file's place tells one.
    pub fn for_solution(
        &self,
        solution: &Source,
        environment: &Environment,
    ) -> Result<Option<(Problem, Option<Clue>)>, Phrase> {
        self.problem_of(solution, environment, false)
    }

    /// The same for a run of one input, which needs no problem. Where none is told, it gets an empty one.
    pub fn for_one_run(
        &self,
        solution: &Source,
        environment: &Environment,
    ) -> Result<Option<(Problem, Option<Clue>)>, Phrase> {
        self.problem_of(solution, environment, true)
    }

    fn problem_of(
        &self,
        solution: &Source,
        environment: &Environment,
        may_be_empty: bool,
    ) -> Result<Option<(Problem, Option<Clue>)>, Phrase> {
        let (path, toolbox) = (&solution.path, &environment.toolbox);
        let survey = toolbox.survey(solution)?;
        let mut page = self.page(path.parent().unwrap_or(Path::new("")))?;
        let mut is_function = self.function.is_some() || calls::is_function(&survey, page.as_ref());
        let notation = |is_function| if is_function { Notation::Values } else { Notation::Lines };
        let context = &Context { notation: notation(is_function), ..environment.context.clone() };
        if let Some(other) = page.take_if(|page| page.has_calls() != is_function).filter(|page| page.is_given)
        {
            return Err(mismatch(&other, path));
        }
        let gives_inputs = self.gives_inputs();
        let told = |(problem, clue)| (problem, Some(clue));
        let known = match &self.problem {
            Some(name) => Some((locate::named(name, context)?, None)),
            // A number in a file's name is too weak a clue to put beside inputs of the user's own making.
            None if gives_inputs || self.statement.is_some() => locate::around(path, context)?.map(told),
            None if page.as_ref().is_some_and(Page::is_of_function_judge)
                || (is_function && survey.is_conventional()) =>
            {
                locate::of_function(path, context)?.map(told)
            }
            None => locate::inferred(path, context)?.map(told),
        };
        let folder = match &known {
            Some((_, Some(Clue::Folder(folder)))) => Some(folder.as_path()),
            _ => self.problem.as_deref().map(Path::new),
        };
        page = page.or_else(|| {
            Page::find(folder?).filter(|page| !page.is_readme() && page.has_calls() == is_function)
        });
        let has_rules = gives_inputs
            || known.as_ref().is_some_and(|(problem, _)| problem.makes_inputs() || problem.has_rules());
        // A README may be about some other file of its folder, so it yields to any other source of rules.
        let yielded = page.take_if(|page| has_rules && page.is_readme() && !page.is_of_function_judge());
        let unnamed = || match &page {
            Some(page) => {
                let file = page.path.file_name().unwrap_or_default().display().to_string();
                (Problem::new(page.title()), (!page.is_given).then_some(Clue::Statement(file)))
            }
            None if !gives_inputs && self.references.is_empty() => {
                (Problem::new(phrase!("No problem given", "문제 지정 없음")), None)
            }
            None => (Problem::new(phrase!("Your problem", "직접 정한 문제")), None),
        };
        let is_given = gives_inputs || !self.references.is_empty() || page.is_some() || may_be_empty;
        let Some((mut problem, clue)) = known.or_else(|| is_given.then(unnamed)) else { return Ok(None) };
        // These problems are known to read standard input, so there a lone function is a mistake.
        is_function &= !problem.published && problem.builtin.is_none();
        let is_narrowed = self.input.is_some() && problem.described.is_some();
        self.override_parts(&mut problem, environment, notation(is_function))?;
        if let Some(page) = page.as_ref().filter(|page| page.has_calls() == is_function) {
            match page.complete(&mut problem, self.input.is_none() && (page.is_given || !has_rules)) {
                // A statement that gives nothing leaves the problem as unknown as it was without it.
                Err(_) if matches!(clue, Some(Clue::Statement(_))) && self.references.is_empty() => {
                    if !may_be_empty {
                        return Ok(None);
                    }
                }
                completed => completed?,
            }
        }
        let of_page = page.as_ref().and_then(|page| page.judge);
        // A setting or a folder that names a judge of programs says nothing of a function.
        let usual =
            self.judge_of(&problem, path, environment).filter(|judge| judge.calls_functions || !is_function);
        if let Some(judge) =
            self.judge.or(of_page.filter(|judge| judge.calls_functions)).or(usual).or(of_page)
        {
            problem.adopt(judge);
        }
        if is_function {
            CallSetup {
                solution,
                survey: &survey,
                page: page.as_ref(),
                name: self.function.as_deref(),
                toolbox,
            }
            .apply(&mut problem)?;
            if let Some(calls) = problem.calls.as_mut().filter(|_| is_narrowed) {
                calls.examples = problem.samples.iter().map(|sample| sample.name.clone()).collect();
            }
        } else if self.order.is_some() || self.function.is_some() {
            let name = path.display();
            return Err(phrase!(
                "--function and --any-order are for solutions that are functions, and {name} is checked as a program that reads standard input. For several valid outputs give --checker",
                "--function과 --any-order는 함수형 풀이에 쓰는데, {name}은(는) 표준 입력을 읽는 프로그램으로 검사합니다. 답이 여러 개라면 --checker를 주세요"
            ));
        }
        problem.statement = yielded.or(page).map(|page| page.source);
        Ok(Some((problem, clue)))
    }

    /// The first of these that names a judge: the flag, the problem itself, the settings, the solution's path.
    fn judge_of(
        &self,
        problem: &Problem,
        solution: &Path,
        environment: &Environment,
    ) -> Option<&'static OnlineJudge> {
        let own = Some(problem.judge).filter(|judge| judge.platform.is_known());
        let of_id = || judges::named(problem.id.as_ref()?.split('/').next()?).ok();
        // A problem that is known to be from somewhere else is so wherever its solution lies.
        let is_foreign =
            problem.id.is_some() || problem.copied_from.as_ref().is_some_and(|url| url.contains("://"));
        let of_path = || archive::judge_in_path(solution).filter(|_| !is_foreign);
        self.judge.or(own).or_else(of_id).or(environment.judge).or_else(of_path)
    }

    fn override_parts(
        &self,
        problem: &mut Problem,
        environment: &Environment,
        notation: Notation,
    ) -> Result<(), Phrase> {
        let source = |path: &Path| Source {
            include_dirs: environment.context.testlib.iter().cloned().collect(),
            ..Source::new(path)
        };
        problem.largest_values = environment.largest_values.unwrap_or(problem.largest_values);
        problem.order = self.order.or(problem.order);
        let convention = Convention::Testlib;
        if let Some(input) = &self.input {
            problem.redescribe(Described::from_argument(input, notation)?);
        }
        if !self.references.is_empty() {
            let mut references = self.references.iter().map(|path| Reference::unproven(source(path)));
            (problem.reference, problem.other_references) = (references.next(), references.collect());
        }
        problem.generators.extend(self.generators.iter().map(|path| Generator {
            source: source(path),
            seeded: true,
            answer: None,
        }));
        problem.validators.extend(self.validator.iter().map(|path| Validator {
            source: source(path),
            convention,
            args: Vec::new(),
        }));
        if let Some(path) = &self.checker {
            problem.judging = Judging::Checker { source: source(path), convention, args: Vec::new() };
            (problem.checker_stands_alone, problem.groups) = (true, Vec::new());
        } else if self.exact || self.ignore_case || self.tolerance.is_some() {
            let of_groups = problem.groups.iter_mut().map(|group| &mut group.judging);
            of_groups.chain([&mut problem.judging]).for_each(|judging| self.override_comparison(judging));
        }
        Ok(())
    }

    fn override_comparison(&self, judging: &mut Judging) {
        let before =
            if let Judging::Compare(comparison) = *judging { comparison } else { Comparison::default() };
        *judging = Judging::Compare(Comparison {
            spacing: if self.exact { Spacing::Exact } else { before.spacing },
            letter_case: if self.ignore_case { LetterCase::Free } else { before.letter_case },
            tolerance: self.tolerance.map(Tolerance::either).or(before.tolerance),
            ..before
        });
    }

    /// The error for a solution whose problem was not found, with the ways to give it.
    pub fn no_problem(solution: &Path, environment: &Environment) -> Phrase {
        let (name, description) = (solution.display(), folder::DESCRIPTION_FILE);
        let survey = environment.toolbox.survey(&Source::new(solution)).unwrap_or_default();
        if let Some(interface) =
            survey.choose(&Clues::default()).ok().filter(|_| calls::is_function(&survey, None))
        {
            let invitation = calls::invitation(&interface);
            return phrase!(
                "{name} is a function, and nothing says what to call it with. Keep the README.md that BaekjoonHub or LeetHub saves beside it; or give a correct one with --reference, and describe the arguments. {invitation}",
                "{name}은(는) 함수인데 어떤 인자로 호출할지 알 수 없습니다. 백준허브나 LeetHub가 저장한 README.md를 옆에 두거나, --reference로 정답 코드를 주고 인자를 설명하세요. {invitation}"
            );
        }
        let page = Page::find(solution.parent().unwrap_or(Path::new("")));
        let of_page = page.and_then(|page| page.complete(&mut page.problem(), true).err());
        let cause =
            of_page.or_else(|| archive::lacking(solution, &environment.context)).unwrap_or_else(|| {
                phrase!(
                    "cannot tell which problem {name} solves",
                    "{name}이(가) 어느 문제의 풀이인지 알 수 없습니다"
                )
            });
        phrase!(
            "{cause}. Either
  show it:      --statement problem.html --reference accepted.py   (a saved page, Markdown or copied text)
  name it:      --problem dice   (`banrye list` shows the known ones; `banrye archive add` brings thousands more)
  describe it:  --reference brute.py --input \"N in 1..10^5; A[N] in -1000..1000\"
  or keep it in a folder with samples and {description}: banrye new DIR",
            "{cause}.
  문제 파일:  --statement problem.html --reference accepted.py   (저장한 페이지, 마크다운, 복사한 글)
  문제 지정:  --problem dice   (`banrye list`로 목록을 보고, `banrye archive add`로 수천 문제를 더 가져옵니다)
  입력 설명:  --reference brute.py --input \"N in 1..10^5; A[N] in -1000..1000\"
  또는 예제와 {description}이(가) 든 폴더 만들기: banrye new DIR"
        )
    }
}

fn mismatch(page: &Page, solution: &Path) -> Phrase {
    let (page_name, name) = (page.path.display(), solution.display());
    match page.has_calls() {
        true => phrase!(
            "{page_name} asks for a function, and no function to call was found in {name}; name it with --function",
            "{page_name}은(는) 함수를 작성하는 문제인데, {name}에서 호출할 함수를 찾지 못했습니다. --function으로 알려 주세요"
        ),
        false => phrase!(
            "{name} is a function, and {page_name} shows no example of a call. A program must read standard input and print the answer",
            "{name}은(는) 함수인데 {page_name}에는 호출 예제가 없습니다. 프로그램은 표준 입력을 읽고 답을 출력해야 합니다"
        ),
    }
}
