//! Learning which compiler a command is, and what it brings.

use std::path::{Path, PathBuf};

use super::GCC;
use super::windows::{checks, msvc};
use crate::build::{BuildError, Call, Tool, ToolRunner, version_in};

const CLANG: &str = "Clang";

pub(in crate::language) fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let tool = if msvc::is_its_command(found) {
        msvc::identify(found, runner)
    } else {
        gcc_or_clang(found, runner)
    }?;
    let tool =
        Tool { dll_folders: if cfg!(windows) { dll_folders(&tool, runner) } else { Vec::new() }, ..tool };
    // Elsewhere a compiler without them is rare, and its sanitized build says so.
    Ok(Tool { has_sanitizers: !cfg!(windows) || checks::has_sanitizers(&tool, runner), ..tool })
}

/// The compiler's own folder, and the one in which LLVM keeps its sanitizers.
fn dll_folders(tool: &Tool, runner: ToolRunner<'_>) -> Vec<PathBuf> {
    let runtime =
        (tool.maker == CLANG).then(|| runner.ask(tool.call().arg("-print-runtime-dir")).ok()).flatten();
    tool.path.parent().map(Path::to_owned).into_iter().chain(runtime.map(|said| said.trim().into())).collect()
}

fn gcc_or_clang(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let banner = runner.ask(Call::new(found).arg("--version"))?;
    if let Some((_, version)) = banner.split_once("clang version") {
        let (maker, version) = (CLANG.to_owned(), version_in(version));
        return Ok(Tool { path: found.to_owned(), maker, version, ..Tool::default() });
    }
    let version = version_in(&runner.ask(Call::new(found).args(["-dumpfullversion", "-dumpversion"]))?);
    // The driver may be a wrapper that outlives an upgrade.
    let questions = ["-print-prog-name=cc1", "-print-prog-name=cc1plus", "-print-file-name=libc.a"];
    let answers = questions.iter().filter_map(|question| runner.ask(Call::new(found).arg(question)).ok());
    let parts =
        answers.map(|answer| PathBuf::from(answer.trim())).filter(|part| part.is_absolute()).collect();
    Ok(Tool { path: found.to_owned(), maker: GCC.to_owned(), version, parts, ..Tool::default() })
}
