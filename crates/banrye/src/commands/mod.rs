//! The subcommands. Each is a module with its `Args` and its `run`.

use crate::failure::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {}

impl Command {
    pub(crate) fn run(self) -> Outcome {
        match self {}
    }
}
