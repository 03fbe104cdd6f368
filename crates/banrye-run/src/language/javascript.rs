//! JavaScript, on node.

use std::fs;
use std::path::{Path, PathBuf};

use super::lexer::Code;
use super::{Language, Syntax, line_in, named_files, no_advice};
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Call, Entry, Flavour, Key, Runnable, Tool, ToolRunner,
    version_in,
};
use crate::exec::{LARGEST_NODE_STACK, os};
use crate::{Crash, Launch};

pub(super) const JAVASCRIPT: Language = Language {
    name: "javascript",
    title: "JavaScript",
    tags: &["js", "node", "nodejs", "node.js"],
    extensions: &["js", "cjs", "mjs"],
    commands: &["node", "nodejs"],
    install: ["sudo apt install nodejs", "brew install node", "winget install OpenJS.NodeJS.LTS"],
    flavours: &[Flavour::Plain],
    linked_source: "",
    syntax: Syntax::JavaScript,
    empty_program: Some(("trial.js", "\n")),
    identify,
    gather,
    compile,
    advice: no_advice,
    runnable,
    diagnose,
};

fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let said = runner.ask(Call::new(found).args(["-p", "process.execPath + '\\n' + process.version"]))?;
    let (path, version) = said.split_once('\n').unwrap_or_default();
    Ok(Tool { path: path.into(), maker: "node".to_owned(), version: version_in(version), ..Tool::default() })
}

fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    request.tree.follow(|_, folder, text| local_modules(folder, text))?;
    let code = Code::scan(&request.tree.text, Syntax::JavaScript);
    let is_module = pattern!(r#"(?m)^\s*(?:import(?:\s+[\w$]|\s*[{*"'])|export\s)"#).is_match(&code.bare);
    // Node goes by the extension, and knows it in lower case only.
    let name = &mut request.tree.staged_name;
    let is_module = is_module || name.to_ascii_lowercase().ends_with(".mjs");
    let extensions: &[&str] = if is_module { &[".mjs"] } else { &[".js", ".cjs"] };
    if !extensions.iter().any(|extension| name.ends_with(extension)) {
        *name += extensions[0];
    }
    if cfg!(windows) {
        // Many programs choose between standard input and a file of their own by this.
        request.tree.text = code.replacing(&request.tree.text, "process.platform", "'linux'");
    }
    named_files::gather(request);
    if !request.files.inputs.is_empty() && !is_module {
        // The input is put in the working folder, not beside our copy.
        let code = Code::scan(&request.tree.text, Syntax::JavaScript);
        request.tree.text =
            code.replacing(&request.tree.text, "__dirname", "'.'").replace("${__dirname}", ".");
    }
    Ok(())
}

fn local_modules(folder: &Path, text: &str) -> Vec<PathBuf> {
    let imports =
        pattern!(r#"(?:require\s*\(|from|import\s*\(?)\s*["'`](\.\.?/[^"'`\n]*)"#).captures_iter(text);
    let endings = ["", ".js", ".json", "/index.js"];
    imports.flat_map(|found| endings.map(|ending| folder.join(format!("{}{ending}", &found[1])))).collect()
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    // Without that copy, deep recursion would crash, so the build must not go on.
    cfg!(windows).then(|| with_deep_stack(request)).transpose()?;
    // Without this, a `package.json` in any folder above the cache would decide how scripts load.
    let kind = if request.tree.staged_name.ends_with(".mjs") { "{}" } else { r#"{"type":"commonjs"}"# };
    fs::write(dir.root.join("package.json"), kind)?;
    // With a driver after it, a brace that is never closed would be reported on a line of ours.
    fs::write(dir.cwd.join(&request.tree.staged_name), &request.tree.text)?;
    let checked = dir.run(Call::new(&request.tool.path).arg("--check").arg(&request.tree.staged_name));
    request.tree.stage(dir.root)?;
    match checked {
        Err(BuildError::Compile { output, hints }) => {
            let output = output.split("\n    at ").next().unwrap_or_default().to_owned();
            Err(BuildError::Compile { output, hints })
        }
        checked => checked.map(|_| BuildFacts::default()),
    }
}

fn runnable(request: &BuildRequest<'_>, root: &Path, _: &BuildFacts) -> Runnable {
    let deep = cfg!(windows).then(|| with_deep_stack(request).ok()).flatten();
    let node = deep.as_ref().map_or_else(|| request.tool.path.clone(), |(entry, name)| entry.path.join(name));
    let launch = Launch::Node { node, script: request.tree.staged_entry(root) };
    let extra_entry = deep.map(|(entry, _)| entry);
    Runnable { extra_entry, ..Runnable::new(launch, format!("node {}", request.tool.major())) }
}

/// A copy of node that can recurse as deeply as on a judge, and its name. On Windows no flag can do that.
fn with_deep_stack(request: &BuildRequest<'_>) -> Result<(Entry, PathBuf), BuildError> {
    let key = Key::of(("deep node", request.tool.identity()));
    request.toolbox.cache().get_or_make(key, request.runner, |dir| {
        let copy = os::with_stack(&request.tool.path, LARGEST_NODE_STACK, dir.root)?;
        Ok(copy.file_name().unwrap_or_default().into())
    })
}

fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    // Node shows the line that threw, a caret under it, and then the thrown value.
    let error = pattern!(r"(?m)^[\w$]*(?:Error|Exception)\b.*$").find_iter(stderr).last();
    let what = error.map(|error| error.as_str());
    let what = what.or_else(|| Some(pattern!(r"\^\n+(.+)").captures(stderr)?.get(1)?.as_str()))?;
    let mut frames = stderr.lines().filter_map(|line| line.trim_start().strip_prefix("at "));
    let frame = frames.find(|frame| line_in(frame, file).is_some());
    let function = frame.and_then(|frame| frame.split_once(" (")).map(|(name, _)| name);
    Some(Crash {
        what: what.to_owned(),
        line: frame.into_iter().chain(stderr.lines()).find_map(|line| line_in(line, file)),
        function: function.filter(|name| !name.contains("<anonymous>")).map(str::to_owned),
        ..Crash::default()
    })
}
