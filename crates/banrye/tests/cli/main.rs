//! The command line, run as its users run it. These tests lean on a Unix shell, and those of the installed
//! command, in `.ci/acceptance`, run on Windows too.
#![cfg(unix)]

mod archive;
mod browser;
mod causes;
mod check;
mod command;
mod desk;
mod drivers;
mod explain;
mod fixtures;
mod functions;
mod inputs;
mod judges;
mod learning;
mod listen;
mod live;
mod manual;
mod memory;
mod new;
mod page;
mod pictures;
mod references;
mod run;
mod search;
mod serve;
mod served;
mod solve;
mod statements;
mod wrong_answers;
