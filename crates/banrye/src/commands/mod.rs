//! The subcommands. Each is a module with its `Args` and its `run`.

pub(crate) mod explain;
mod solve;

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Solve(solve::Args),
    Explain(explain::Args),
}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Solve(args) => solve::run(args),
            Self::Explain(args) => explain::run(args),
        }
    }
}
