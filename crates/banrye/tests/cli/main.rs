//! The command line, run as its users run it.

mod check;
mod command;
mod desk;
mod explain;
mod fixtures;
mod inputs;
mod live;
mod manual;
mod pictures;
mod solve;
