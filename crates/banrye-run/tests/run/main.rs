//! Building and running real programs.

mod build;
