//! Running real programs: their verdicts, warm against fresh, containment and cleaning up.

mod cleanup;
#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(target_os = "linux")]
mod differential;
mod support;
mod verdicts;
