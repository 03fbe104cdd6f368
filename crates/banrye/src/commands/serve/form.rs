//! From the page's fields to the request that the command line would make of the same.

use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_call::Order;
use banrye_check::search::Budget;
use banrye_check::{Effort, Explain, Request, Running};
use banrye_problem::{
    Choice, Environment, archive, judges, parse_duration, parse_memory, parse_tolerance, unwritable,
    write_over,
};
use banrye_run::Source;
use banrye_text::{Phrase, phrase};
use serde::Deserialize;

use super::home::Home;

const LONGEST_SEARCH: Duration = Duration::from_secs(600);

/// The fields by their names in the page. One that is blank is not given, and a ticked box is not blank.
#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Form {
    problem: String,
    statement: String,
    /// The statement as the web page that it was copied from had it, until its text is edited.
    markup: String,
    /// The user's own description. It counts only while `describes` is on.
    description: String,
    describes: String,
    solution: String,
    solution_language: String,
    solution_file: String,
    reference: String,
    reference_language: String,
    reference_file: String,
    checker_file: String,
    judge: String,
    function: String,
    tolerance: String,
    any_order: String,
    exact: String,
    ignore_case: String,
    time_limit: String,
    memory_limit: String,
    time: String,
    seed: String,
    growth: String,
    forget: String,
}

fn given(field: &str) -> Option<&str> {
    Some(field).filter(|field| !field.trim().is_empty())
}

fn parsed<T>(field: &str, parse: impl Fn(&str) -> Result<T, Phrase>) -> Result<Option<T>, Phrase> {
    given(field).map(|field| parse(field.trim())).transpose()
}

fn write(path: PathBuf, text: &str) -> Result<PathBuf, Phrase> {
    if !std::fs::read(&path).is_ok_and(|old| old == text.as_bytes()) {
        write_over(&path, text.as_bytes()).map_err(|error| unwritable(&path, &error))?;
    }
    Ok(path)
}

/// A program as one pane of the page gives it.
struct Pane<'a> {
    role: &'static str,
    text: &'a str,
    language: &'a str,
    file: &'a str,
}

impl Pane<'_> {
    /// The picked file, or the pasted text in a file in `folder`.
    fn source(&self, home: &Home, folder: &Path) -> Result<Option<Source>, Phrase> {
        if let Some(file) = given(self.file) {
            let language = given(self.language).map(str::to_owned);
            return Ok(Some(Source { language, ..Source::new(home.picked(file)?) }));
        }
        let Some(text) = given(self.text) else { return Ok(None) };
        let name = given(self.language).or_else(|| banrye_run::recognise(text));
        let known =
            Environment::of_user()?.toolbox.languages().into_iter().find(|known| Some(&*known.name) == name);
        let known = known.ok_or_else(|| {
            phrase!(
                "Which language is the pasted code in? Choose it above the code.",
                "붙여 넣은 코드의 언어를 알 수 없습니다. 코드 위에서 언어를 고르세요."
            )
        })?;
        let path = folder.join(self.role).with_extension(known.extension.as_deref().unwrap_or("py"));
        Ok(Some(Source { language: Some(known.name), ..Source::new(write(path, text)?) }))
    }
}

impl Form {
    fn statement(&self) -> Option<&str> {
        given(&self.markup).or(given(&self.statement)).filter(|_| self.problem.is_empty())
    }

    fn description(&self) -> Option<&str> {
        given(&self.describes).and(given(&self.description))
    }

    /// The text that tells this problem from another, if the page says what the problem is.
    pub(super) fn problem(&self) -> Option<&str> {
        given(&self.problem).or(self.statement()).or(self.description())
    }

    /// What sets its pasted files and saved failures apart from those of another problem or another picked file.
    pub(super) fn identity(&self) -> String {
        format!("{}\0{}", self.problem().unwrap_or_default(), self.solution_file)
    }

    /// The page shows all that there is to know about pasted code, so nothing unseen may count there.
    pub(super) fn forgets(&self) -> bool {
        !self.picks_solution() || given(&self.forget).is_some()
    }

    /// Whether the solution is a file, beside which its problem may lie.
    pub(super) fn picks_solution(&self) -> bool {
        given(&self.solution_file).is_some()
    }

    pub(super) fn solution_is_blank(&self) -> bool {
        !self.picks_solution() && given(&self.solution).is_none()
    }

    /// What was pasted is written to `folder`.
    pub(super) fn solution(&self, home: &Home, folder: &Path) -> Result<Option<Source>, Phrase> {
        let (text, language, file) = (&self.solution, &self.solution_language, &self.solution_file);
        Pane { role: "solution", text, language, file }.source(home, folder)
    }

    pub(super) fn reference(&self, home: &Home, folder: &Path) -> Result<Option<PathBuf>, Phrase> {
        let (text, language, file) = (&self.reference, &self.reference_language, &self.reference_file);
        Ok(Pane { role: "reference", text, language, file }.source(home, folder)?.map(|source| source.path))
    }

    /// What the page says about the problem, without the reference.
    pub(super) fn choice(&self, home: &Home, folder: &Path) -> Result<Choice, Phrase> {
        // The command line would take a path here too.
        let listed = |id: &str| match archive::by_id(id, &Environment::here()?.context)? {
            Some(_) => Ok(id.to_owned()),
            None => Err(phrase!("no problem has the id {id}", "{id} 문제를 찾을 수 없습니다")),
        };
        Ok(Choice {
            problem: parsed(&self.problem, listed)?,
            statement: self.statement().map(|text| write(folder.join("statement"), text)).transpose()?,
            // With a line break it is never taken for the name of a file.
            input: self.description().map(|text| format!("{text}\n")),
            checker: parsed(&self.checker_file, |name| home.picked(name))?,
            judge: parsed(&self.judge, judges::named)?,
            function: given(&self.function).map(|name| name.trim().to_owned()),
            tolerance: parsed(&self.tolerance, parse_tolerance)?,
            order: given(&self.any_order)
                .map(|level| if level == "deep" { Order::FreeThroughout } else { Order::FreeAtTop }),
            exact: given(&self.exact).is_some(),
            ignore_case: given(&self.ignore_case).is_some(),
            ..Choice::default()
        })
    }

    pub(super) fn request(&self, home: &Home, folder: &Path) -> Result<Request, Phrase> {
        let solution = self.solution(home, folder)?.ok_or_else(|| {
            phrase!(
                "Paste your solution first, or pick its file.",
                "먼저 풀이를 붙여 넣거나 파일을 고르세요."
            )
        })?;
        let references = Vec::from_iter(self.reference(home, folder)?);
        Ok(Request {
            solution: solution.path,
            language: solution.language,
            problem: Choice { references, ..self.choice(home, folder)? },
            forget: self.forgets(),
            time_limit: parsed(&self.time_limit, parse_duration)?,
            memory_limit: parsed(&self.memory_limit, parse_memory)?,
            running: Running::default(),
        })
    }

    pub(super) fn effort(&self, hint: bool) -> Result<Effort, Phrase> {
        let (usual, time) = (Effort::default(), parsed(&self.time, parse_duration)?.unwrap_or(Effort::TIME));
        if time > LONGEST_SEARCH {
            return Err(phrase!(
                "The page searches for at most 10 minutes.",
                "페이지에서는 10분까지만 찾습니다."
            ));
        }
        let seed = |text: &str| {
            text.parse().map_err(|_| {
                phrase!("`{text}` is not a seed; write a whole number", "`{text}`: 시드는 정수로 쓰세요")
            })
        };
        Ok(Effort {
            budget: Budget { time: Some(time), cases: None },
            seed: parsed(&self.seed, seed)?.unwrap_or(usual.seed),
            explain: Explain {
                growth: given(&self.growth).is_some(),
                hint: hint.then_some(Effort::HINT_TIME),
            },
            ..usual
        })
    }
}
