//! Statements that we wrote, in the manner of each site.

mod forms;
mod functions;
mod fuzz;
mod judging;
mod pictures;
mod prose;
mod unread;

use banrye_statement::{Reading, Statement};

fn read(source: &str) -> Reading {
    Statement::parse(source).unwrap().read_input().unwrap()
}

/// A description on one line, without its comments.
fn code(reading: &Reading) -> String {
    let lines = reading.description.lines().map(str::trim);
    lines.filter(|line| !line.is_empty() && !line.starts_with('#')).collect::<Vec<_>>().join("; ")
}

/// Checks that each statement is read in full as its description, and tells of all that are not.
#[track_caller]
fn assert_read(cases: impl IntoIterator<Item = (String, &'static str)>) {
    let misread = |(source, expected): (String, &str)| {
        let reading = read(&source);
        let found = code(&reading);
        (found != expected || !reading.unread.is_empty())
            .then(|| format!("expected {expected}\n   found {found}\n  unread {:?}\n", reading.unread))
    };
    let misread: String = cases.into_iter().filter_map(misread).collect();
    assert!(misread.is_empty(), "\n{misread}");
}

fn samples(input: &str) -> String {
    if input.is_empty() { String::new() } else { format!("```input1\n{input}\n```\n\n```output1\n0\n```\n") }
}

/// A statement that tells its format in sentences.
fn told(story: &str, input: &str, sample: &str) -> String {
    format!(
        "## Description\n\n{story}\n\n## Input\n\n{input}\n\n## Output\n\nPrint it.\n\n{}",
        samples(sample)
    )
}

/// A statement that draws its format. `/` parts the constraints, and the lines of the picture.
fn drawn(constraints: &str, format: &str, sample: &str) -> String {
    let constraints: String = constraints.split(" / ").map(|line| format!("- {line}\n")).collect();
    let format: String = format.split(" / ").map(|line| format!("> {line}\n>\n")).collect();
    format!(
        "## Problem Statement\n\nCount them.\n\n## Constraints\n\n{constraints}\n## Input\n\n\
         Input is given from Standard Input in the following format:\n\n{format}\n## Output\n\nPrint it.\n\n{}",
        samples(sample)
    )
}
