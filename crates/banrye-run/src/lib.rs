//! Building programs and running them under limits.
//!
//! A [`Toolbox`] turns a [`Source`] into a [`Program`], with whichever compiler its language needs, and keeps
//! the result in its [`Cache`]. A [`Runner`] takes the program's [`Launch`] and runs it on one [`Job`] at a
//! time. Each [`Run`] says how the program ended, what it printed, and what it used.
//!
//! Programs and compilers are bounded in time, memory and output, and are contained unless the caller turns
//! that off. A failure of the machine or of a compiler is an error, never a verdict on the program. This
//! crate knows nothing of problems or of right answers.
//!
//! This crate is internal to banrye; its interface may change in any release.

#[macro_use(pattern)]
extern crate banrye_text;

mod build;
mod cancel;
mod exec;
pub mod fence;
mod install;
mod language;
pub mod threads;

pub use build::{
    BuildError, Cache, Crash, Flavour, Installation, KnownLanguage, LanguageSettings, LanguageStatus,
    Platform, Program, Settings, Snapshot, Source, Toolbox, weight,
};
pub use cancel::Cancel;
pub use exec::{
    Ending, Job, Launch, Limits, Run, RunError, Runner, RunnerOptions, Symptoms, before_trace,
    cancel_on_interrupt, containment_gaps, is_shared_folder,
};
pub use language::recognise;
