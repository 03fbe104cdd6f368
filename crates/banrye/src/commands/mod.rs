//! The subcommands. Each is a module with its `Args` and its `run`.

mod cache;
mod check;
mod doctor;
pub(crate) mod explain;
mod generate;
mod manual;
mod solve;
mod subject;
mod validate;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(Box<check::Args>),
    Solve(solve::Args),
    Explain(explain::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Check(args) => check::run(&args),
            Self::Solve(args) => solve::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Gen(args) => generate::run(args),
            Self::Validate(args) => validate::run(args),
            Self::Doctor(_) => doctor::run(),
            Self::Cache(args) => cache::run(&args),
            Self::Completions(args) => manual::completions(&args),
            Self::Man(_) => manual::man(),
        }
    }
}
