//! What the test binaries share.

use std::fmt::Display;
use std::io::{Write, stderr};

/// Says that a test cannot run here. In CI every test must.
pub(crate) fn skip(reason: impl Display) {
    assert!(std::env::var_os("CI").is_none(), "nothing may be skipped in CI: {reason}");
    // Straight to the stream, since the test harness hides what a passing test prints.
    stderr().write_all(format!("skipped: {reason}\n").as_bytes()).unwrap();
}
