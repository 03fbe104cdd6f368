//! How Visual Studio's compiler is called. The flags follow Microsoft's "Compiler options" pages.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::super::{MSVC, is_cpp};
use crate::build::{
    BuildDir, BuildError, BuildRequest, Call, Flavour, Tool, ToolRunner, version_in, visual_studio,
};
use crate::language::native::EXECUTABLE;

pub(in crate::language::c_family) fn is_its_command(found: &Path) -> bool {
    found.file_stem().is_some_and(|stem| stem.eq_ignore_ascii_case("cl"))
}

/// Outside a developer prompt, the compiler must be told where its headers and libraries are.
pub(in crate::language::c_family) fn identify(
    found: &Path,
    runner: ToolRunner<'_>,
) -> Result<Tool, BuildError> {
    let installed = visual_studio().filter(|compiler| compiler.path() == found);
    let variables = installed.iter().flat_map(|compiler| compiler.env());
    let mut env: Vec<_> =
        variables.map(|(name, value)| [name, value].map(|text| text.display().to_string()).into()).collect();
    // We read what it says, so it is asked for English, which it speaks if that pack is installed.
    env.push(("VSLANG".to_owned(), "1033".to_owned()));
    let tool = Tool { path: found.to_owned(), maker: MSVC.to_owned(), env, ..Tool::default() };
    Ok(Tool { version: version_in(&runner.ask(tool.call())?), ..tool })
}

/// The flags that decide what the code means. Our copies are UTF-8, whatever the code page.
pub(in crate::language::c_family) fn meaning(
    request: &BuildRequest<'_>,
    flavour: Flavour,
    standard: &str,
) -> Vec<&'static str> {
    let mut flags = vec!["/nologo", "/utf-8", "/MT", "/w", "/bigobj", "/Zc:preprocessor"];
    flags.extend(match flavour {
        Flavour::Plain => &["/O2"][..],
        Flavour::Quick => &["/Od"],
        Flavour::Sanitized | Flavour::Zeroed if request.tool.has_sanitizers => {
            &["/Od", "/Z7", "/fsanitize=address"]
        }
        Flavour::Sanitized | Flavour::Zeroed | Flavour::Debug => &["/Od", "/Z7"],
    });
    if !is_cpp(request) {
        return [flags, vec!["/TC", "/std:c11"]].concat();
    }
    // Strict conformance is what makes `and`, `or` and `not` keywords, as they are in GCC.
    flags.extend(["/TP", "/EHsc", "/permissive-", "/Zc:strictStrings-", "/Zc:__cplusplus"]);
    flags.push(match standard {
        "17" => "/std:c++17",
        "20" => "/std:c++20",
        "23" | "26" => "/std:c++latest",
        _ => "/std:c++14",
    });
    flags
}

/// The command that compiles a C file of ours.
pub(super) fn plain_c(tool: &Tool) -> Call {
    tool.call().args(["/nologo", "/MT", "/c"])
}

/// A flag that takes its value without a space.
pub(in crate::language::c_family) fn joined(flag: &str, value: impl AsRef<OsStr>) -> OsString {
    OsString::from_iter([flag.as_ref(), value.as_ref()])
}

pub(in crate::language::c_family) fn link(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
    objects: &[PathBuf],
) -> Result<String, BuildError> {
    let has_lines = !matches!(request.flavour, Flavour::Plain | Flavour::Quick);
    let sanitizes = request.flavour.is_sanitized() && request.tool.has_sanitizers;
    // The linker's helper for debugging data would be shared with other builds, and killed with the first.
    let call = request.tool.call().env("_MSPDBSRV_ENDPOINT_", dir.root.file_name().unwrap_or_default());
    let call = call.arg("/nologo").args(sanitizes.then_some("/fsanitize=address")).args(objects);
    let call = call.arg(joined("/Fe", dir.root.join(EXECUTABLE))).args(["/link", "/INCREMENTAL:NO"]);
    dir.run(call.args(has_lines.then_some("/DEBUG")))
}
