//! What the page shows beside a statement: its description or the mistake in it, and example inputs.

use std::path::MAIN_SEPARATOR;

use banrye_check::{NoPreview, Preview};
use banrye_problem::{Problem, unwritable};
use banrye_run::Cancel;
use banrye_text::{Phrase, tr, visible};
use maud::html;
use serde::Serialize;

use super::form::Form;
use super::home::Home;
use crate::report::pictures;

#[derive(Default, Serialize)]
pub(super) struct PreviewReply {
    description: Option<String>,
    /// A description to start from, where there is only a function's signature.
    draft: Option<String>,
    unread: Vec<String>,
    /// For a chosen problem, whether it brings a reference.
    equipped: Option<bool>,
    /// The characters of the description that are at fault.
    place: Option<[usize; 2]>,
    error: Option<String>,
    /// HTML.
    examples: String,
}

pub(super) fn preview(form: &Form, home: &Home, cancel: &Cancel) -> Result<PreviewReply, Phrase> {
    if form.problem().is_none() && form.solution_is_blank() {
        return Ok(PreviewReply::default());
    }
    let folder = tempfile::Builder::new().prefix("preview").rand_bytes(8).tempdir_in(home.pasted());
    let folder = folder.map_err(|error| unwritable(&home.pasted(), &error))?;
    // Code that is half pasted is the check's to complain about.
    let solution = form.solution(home, folder.path()).ok().flatten();
    let mut choice = form.choice(home, folder.path())?;
    choice
        .references
        .extend(form.reference(home, folder.path()).ok().flatten().filter(|_| choice.problem.is_none()));
    let words = |cause: Phrase| {
        visible(&cause.to_string()).replace(&format!("{}{MAIN_SEPARATOR}", folder.path().display()), "")
    };
    Ok(match banrye_check::preview(&choice, solution.as_ref(), form.forgets(), cancel) {
        Ok(Preview { problem, examples }) => PreviewReply {
            description: problem.described.as_ref().map(|described| described.text.clone()),
            equipped: choice.problem.as_ref().map(|_| problem.reference.is_some()),
            draft: draft(&problem),
            unread: problem.unread().to_vec(),
            examples: examples.iter().flatten().map(|input| example(&problem, input)).collect(),
            error: examples.err().map(words),
            place: None,
        },
        Err(NoPreview::Mistake(mistake)) => {
            let place = mistake.place();
            PreviewReply {
                place: Some([place.start, place.end]),
                error: Some(words(mistake.message())),
                ..PreviewReply::default()
            }
        }
        Err(NoPreview::Unable(_)) if form.problem().is_none() => PreviewReply::default(),
        Err(NoPreview::Unable(cause)) => {
            PreviewReply { error: Some(words(cause)), ..PreviewReply::default() }
        }
    })
}

fn draft(problem: &Problem) -> Option<String> {
    let draft =
        problem.calls.as_ref().filter(|_| problem.described.is_none())?.interface.draft().replace("; ", "\n");
    Some(tr!(
        "# guess: put in the statement's bounds, and then delete this line\n# A list is `a[1..100] in 0..9`, and a string is `s is 1..100 chars of [a-z]`.\n{draft}",
        "# 추측: 범위를 문제에 맞게 고친 뒤 이 줄을 지우세요\n# 배열은 `a[1..100] in 0..9`, 문자열은 `s is 1..100 chars of [a-z]`처럼 씁니다.\n{draft}"
    ))
}

fn example(problem: &Problem, input: &str) -> String {
    let text = problem.calls.as_ref().map_or_else(|| input.to_owned(), |calls| calls.interface.show(input));
    let figures = banrye_check::figures(problem, input, 0);
    html! { .example { pre.quote { (visible(text.trim_end())) } (pictures::all(figures.first())) } }.0
}
