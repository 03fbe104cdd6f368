//! How each compiler names an object file, and is told to write one.

use std::path::{Path, PathBuf};

use super::MSVC;
use super::windows::msvc;
use crate::build::{BuildDir, Call, Tool};

/// The object of this name in the build folder. The main file's is `0`.
pub(super) fn object(stem: &str, tool: &Tool, dir: BuildDir<'_>) -> PathBuf {
    dir.root.join(stem).with_extension(if tool.maker == MSVC { "obj" } else { "o" })
}

/// Ends a compiler's command with the object that it is to make.
pub(super) fn to_object(call: Call, tool: &Tool, object: &Path) -> Call {
    if tool.maker == MSVC { call.arg(msvc::joined("/Fo", object)) } else { call.arg("-o").arg(object) }
}
