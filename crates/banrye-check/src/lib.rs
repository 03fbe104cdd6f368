//! The search for a program's smallest failing input.
//!
//! [`check()`] is the way in. It takes a [`Request`], one token that cancels it and a channel for its events.
//! It finds the problem, builds the real programs, and hands them to the [`search`], which reaches programs
//! only through a trait. Then `explain` looks for the failure's cause. What comes back is typed, in [`report`] and
//! [`explanation`]; the words for it are the caller's. A check keeps no state in the process, so several may run
//! at once. [`run()`] and [`debug`] take the same request, and one input in place of a search. [`preview()`] shows what
//! the input is taken to be, before any of that.
//!
//! This crate is internal to banrye; its interface may change in any release.

mod check;
mod explain;
pub mod explanation;
mod inputs;
mod learn;
mod preview;
mod programs;
pub mod report;
mod request;
mod run;
mod saved;
pub mod search;
mod setup;
mod warning;

use banrye_run::threads::lock;

pub use check::check;
pub use explain::Explain;
pub use inputs::{Batch, describe, generate, validate};
pub use preview::{NoPreview, Preview, figures, preview};
pub use programs::Running;
pub use request::{Checked, Effort, Report, Request};
pub use run::{OneInput, debug, run};
pub use warning::Warning;
