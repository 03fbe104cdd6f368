//! The banrye command line.
//!
//! `cli` parses the arguments in the user's language, and each subcommand is a module of `commands`.
//! `environment` finds the settings and the cache. `report` has the words for what a check found, and a
//! file for each format. `failure` turns the end of a command into its exit code.

mod cli;
mod commands;
mod environment;
mod failure;
mod report;

use std::process::ExitCode;

fn main() -> ExitCode {
    cli::parse()
        .and_then(|command| command.map_or(Ok(failure::Status::Fine), commands::Command::run))
        .unwrap_or_else(failure::Failure::report)
        .into()
}
