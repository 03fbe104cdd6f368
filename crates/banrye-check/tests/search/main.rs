//! The search, with closures standing in for programs.

mod certainty;
mod coverage;
mod references;
mod stand_in;
mod tools;
