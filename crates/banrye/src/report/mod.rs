//! Telling the user what a check found.
//!
//! A result is first composed into a page, which holds the sentences and the quoted texts in order but no
//! layout. The terminal, Markdown and HTML then each draw that page, and escape what a user or a program wrote
//! in their own way. For a browser the page also holds `widgets`, such as `pictures`. JSON skips the page and writes the facts alone.

mod calls;
mod causes;
mod compose;
mod evidence;
mod excerpt;
mod html;
mod json;
mod markdown;
mod page;
pub(crate) mod pictures;
mod progress;
pub(crate) mod style;
pub(crate) mod terminal;
mod warnings;
mod widgets;
pub(crate) mod words;

use std::io::{self, Write};
use std::path::PathBuf;
use std::sync::Arc;

use banrye_call::Interface;
use banrye_check::Report;
use banrye_check::report::{CheckError, Execution};
use banrye_problem::Problem;
use banrye_problem::judges::OnlineJudge;
use banrye_problem::locate::Clue;
use banrye_text::Phrase;
use maud::Markup;

pub(crate) use self::json::line as json_line;
use self::page::{Medium, Page, Row};
pub(crate) use self::progress::Progress;
use crate::failure::Status;

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Format {
    Text,
    Markdown,
    Json,
    Html,
}

/// What a report says of the problem.
pub(crate) struct Subject {
    title: Phrase,
    id: Option<String>,
    /// `None` where no judge is known.
    judge: Option<&'static OnlineJudge>,
    clue: Option<Clue>,
    sources: Vec<Phrase>,
    /// In what sense an exhaustive search tries every case.
    sense: Option<Phrase>,
    /// How the solution is called, if it is a function.
    interface: Option<Arc<Interface>>,
    /// What an input may have to keep beyond the description.
    unread: Vec<String>,
}

impl Subject {
    pub(crate) fn new(problem: &Problem, clue: Option<Clue>) -> Self {
        Self {
            title: problem.title.clone(),
            id: problem.id.clone(),
            judge: Some(problem.judge).filter(|judge| judge.platform.is_known()),
            clue,
            unread: problem.unread().to_vec(),
            interface: problem.calls.as_ref().map(|calls| calls.interface.clone()),
            sources: problem.sources.iter().map(|source| source.name.clone()).collect(),
            sense: problem.domain.as_ref().map(|domain| domain.sense.clone()),
        }
    }
}

/// The check of one file, as a report shows it.
pub(crate) struct Shown {
    pub(crate) file: PathBuf,
    /// `None` if it ended before the problem was known.
    pub(crate) subject: Option<Subject>,
    pub(crate) seed: u64,
    pub(crate) result: Result<Report, CheckError>,
    /// The flags that were taken from the file's last check.
    pub(crate) recalled: Option<String>,
    /// For `run`, what the program did.
    pub(crate) execution: Option<Execution>,
    /// Why the expected answer is right, where the problem is one of ours.
    pub(crate) reason: Option<Phrase>,
    /// That problem's own picture of the input, as SVG.
    pub(crate) picture: Option<Phrase>,
}

impl Shown {
    fn unread(&self) -> &[String] {
        self.subject.as_ref().map_or(&[], |subject| &subject.unread)
    }

    fn interface(&self) -> Option<&Interface> {
        self.subject.as_ref()?.interface.as_deref()
    }

    /// The input that the report is about, if there is one.
    fn input(&self) -> Option<&str> {
        let own = match &self.result {
            Ok(report) => report.counterexample.as_ref().map(|found| &found.input),
            Err(CheckError::Tool(fault)) => Some(&fault.input),
            Err(_) => None,
        };
        own.or(self.execution.as_ref().map(|run| &run.input)).map(String::as_str)
    }

    /// The whole of the `input` or of the `call`.
    pub(crate) fn text(&self, part: &str) -> Option<String> {
        match part {
            "input" => self.input().map(str::to_owned),
            "call" => Some(self.interface()?.show(self.input()?).trim_end().to_owned()),
            _ => None,
        }
    }

    /// The report as a part of the served page.
    pub(crate) fn served(&self) -> String {
        html::page(&compose::page(self, Medium::Served, false, false)).0
    }

    /// The report as one HTML file.
    pub(crate) fn document(&self, full: bool) -> String {
        let name = self.file.file_name().unwrap_or_default().to_string_lossy();
        html::document(&name, &[html::page(&compose::page(self, Medium::File, true, full))])
    }

    /// Whether we could not do the job.
    fn is_error(&self) -> bool {
        self.result.as_ref().is_err_and(|error| !matches!(error, CheckError::Compile { .. }))
    }

    pub(crate) fn status(&self) -> Status {
        match &self.result {
            Ok(Report { counterexample: Some(_), .. }) | Err(CheckError::Compile { .. }) => Status::AtFault,
            Ok(report) if !report.tried.interrupted => Status::Fine,
            _ => Status::Unable,
        }
    }
}

/// Writes the report of each file as it comes, and a table after several.
pub(crate) struct Reporter {
    format: Format,
    several: bool,
    /// Whether nothing is cut short.
    full: bool,
    rows: Vec<Row>,
    /// Several reports in HTML make one file, so they wait for the last.
    held: Vec<Markup>,
}

impl Reporter {
    pub(crate) fn new(format: Format, several: bool, full: bool) -> Self {
        Self { format, several, full, rows: Vec::new(), held: Vec::new() }
    }

    pub(crate) fn report(&mut self, shown: &Shown) -> io::Result<()> {
        let gap = if self.several { "\n" } else { "" };
        self.rows.push(compose::row(shown));
        match self.format {
            Format::Json => writeln!(io::stdout(), "{}", json::object(shown)),
            Format::Html if self.several => {
                self.held.push(html::page(&compose::page(shown, Medium::File, true, self.full)));
                Ok(())
            }
            Format::Html => write!(io::stdout(), "{}", shown.document(self.full)),
            Format::Markdown => {
                write!(
                    io::stdout(),
                    "{}{gap}",
                    markdown::page(&compose::page(shown, Medium::Text, true, self.full))
                )
            }
            Format::Text => {
                let mut page = compose::page(shown, Medium::Text, self.several, self.full);
                if shown.is_error() && shown.execution.is_some() {
                    // The program's own output is wanted even where it could not be judged.
                    let run = Page { heading: page.heading.take(), sections: vec![page.sections.remove(0)] };
                    writeln!(anstream::stdout(), "{}", terminal::page(&run))?;
                }
                let text = terminal::page(&page);
                if shown.is_error() {
                    write!(anstream::stderr(), "{text}{gap}")
                } else {
                    write!(anstream::stdout(), "{text}{gap}")
                }
            }
        }
    }

    /// `untold` are the files that were passed over because their problem could not be told.
    pub(crate) fn finish(mut self, untold: &[PathBuf]) -> io::Result<()> {
        let footer = compose::footer(&self.rows, untold);
        match self.format {
            _ if !self.several => Ok(()),
            Format::Json if untold.is_empty() => Ok(()),
            Format::Json => writeln!(io::stderr(), "{}", banrye_text::visible(&footer)),
            Format::Html => {
                self.held.insert(0, html::summary(&self.rows, &footer));
                write!(io::stdout(), "{}", html::document(&footer, &self.held))
            }
            Format::Markdown => write!(io::stdout(), "{}", markdown::summary(&self.rows, &footer)),
            Format::Text => write!(anstream::stdout(), "{}", terminal::summary(&self.rows, &footer)),
        }
    }
}
