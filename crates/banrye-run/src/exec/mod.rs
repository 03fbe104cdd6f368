//! Running one input under limits.
//!
//! A [`Runner`] first offers a [`Job`] to a warm host, a process that has already started the program's
//! runtime. If there is none, or its result is in doubt, the job runs fresh, in a new process. Either way
//! the [`Launch`] becomes a command line, and a warden starts it in a scratch folder,
//! watches its time and memory, and kills all that it started. Compilers run under a warden too.
//!
//! A warm run must give the same result as a fresh one. Time spent waiting for a core never counts against a
//! program, and an ending that the machine caused is a [`RunError`]. All `unsafe` code and every
//! system call is in `os`. Elsewhere `cfg!(windows)` chooses only names, flags and paths.

mod debugger;
mod fresh;
pub(crate) mod hosts;
mod launch;
mod machine_fault;
mod meter;
#[allow(unsafe_code)]
pub(crate) mod os;
mod runner;
mod scratch;
mod spawn;
mod streams;
mod symptoms;
mod tool;
mod types;
mod warm;
mod watch;

pub(crate) use debugger::Debuggee;
pub(crate) use launch::LARGEST_NODE_STACK;
pub use os::{cancel_on_interrupt, containment_gaps, is_shared_folder};
pub use runner::Runner;
pub use symptoms::before_trace;
pub(crate) use tool::run_tool;
pub use types::{Ending, Job, Launch, Limits, Run, RunError, RunnerOptions, Symptoms};
