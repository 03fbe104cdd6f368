//! The command line, run as its users run it.

mod archive;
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
mod pictures;
mod references;
mod run;
mod search;
mod solve;
mod statements;
mod wrong_answers;
