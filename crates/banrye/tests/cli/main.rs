//! The command line, run as its users run it.

mod command;
mod explain;
mod pictures;
mod solve;
