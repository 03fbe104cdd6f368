//! Running real programs: their verdicts, warm against fresh, containment and cleaning up.

#[cfg(unix)]
mod cleanup;
#[path = "../common/mod.rs"]
mod common;
#[cfg(target_os = "linux")]
mod containment;
#[cfg(any(target_os = "linux", windows))]
mod differential;
#[cfg(target_os = "linux")]
mod differential_native;
mod support;
mod verdicts;
#[cfg(unix)]
mod verdicts_native;
