//! The subcommands. Each is a module with its `Args` and its `run`.

mod archive;
mod cache;
mod check;
mod describe;
mod doctor;
mod explain;
mod flags;
mod generate;
mod list;
mod listen;
mod manual;
mod new;
mod run;
mod serve;
mod shown;
mod solve;
mod subject;
mod validate;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(Box<check::Args>),
    Run(Box<run::Args>),
    Serve(serve::Args),
    Solve(solve::Args),
    Explain(explain::Args),
    Describe(describe::Args),
    Gen(generate::Args),
    Validate(validate::Args),
    New(new::Args),
    Listen(listen::Args),
    List(list::Args),
    Archive(archive::Args),
    Doctor(doctor::Args),
    Cache(cache::Args),
    Completions(manual::Completions),
    Man(manual::ManPage),
}

impl Command {
    /// Runs the command. `definition` gives the whole command line, for the commands that describe it.
    pub(crate) fn run(self, definition: fn() -> clap::Command) -> Outcome {
        match self {
            Self::Check(args) => check::run(&args),
            Self::Run(args) => run::run(&args),
            Self::Serve(args) => serve::run(&args),
            Self::Solve(args) => solve::run(args),
            Self::Explain(args) => explain::run(args),
            Self::Describe(args) => describe::run(&args),
            Self::Gen(args) => generate::run(args),
            Self::Validate(args) => validate::run(args),
            Self::New(args) => new::run(args),
            Self::Listen(args) => listen::run(args),
            Self::List(args) => list::run(args),
            Self::Archive(args) => archive::run(args),
            Self::Doctor(_) => doctor::run(),
            Self::Cache(args) => cache::run(&args),
            Self::Completions(args) => manual::completions(&args, definition()),
            Self::Man(_) => manual::man(definition()),
        }
    }
}
