//! JavaScript, on node.

use std::fs;
use std::path::{Path, PathBuf};

use super::lexer::Code;
use super::{Language, Syntax, line_in, named_files, no_hints};
use crate::build::{
    Allowance, BuildError, Call, Finished, Flavour, Order, Product, Tool, Workshop, ask, version_in,
};
use crate::{Crash, Launch};

pub(super) const JAVASCRIPT: Language = Language {
    name: "javascript",
    title: "JavaScript",
    tags: &["js", "node", "nodejs", "node.js"],
    extensions: &["js", "cjs", "mjs"],
    commands: &["node", "nodejs"],
    install: ["sudo apt install nodejs", "brew install node"],
    allowance: Allowance { time_factor: 3, extra_seconds: 2, memory_factor: 2, extra_megabytes: 0 },
    flavours: &[Flavour::Plain],
    host: "",
    syntax: Syntax::JavaScript,
    trial: Some(("trial.js", "\n")),
    probe,
    gather,
    compile,
    hints: no_hints,
    finish,
    diagnose,
};

fn probe(found: &Path) -> Result<Tool, BuildError> {
    let said = ask(Call::new(found).args(["-p", "process.execPath + '\\n' + process.version"]))?;
    let (path, version) = said.split_once('\n').unwrap_or_default();
    Ok(Tool { path: path.into(), maker: "node".to_owned(), version: version_in(version), ..Tool::default() })
}

fn gather(order: &mut Order<'_>) -> Result<(), BuildError> {
    order.tree.follow(|_, folder, text| local_modules(folder, text))?;
    let code = Code::scan(&order.tree.text, Syntax::JavaScript);
    let is_module = pattern!(r#"(?m)^\s*(?:import(?:\s+[\w$]|\s*[{*"'])|export\s)"#).is_match(&code.bare);
    // Node goes by the extension, and knows it in lower case only.
    let name = &mut order.tree.staged_name;
    let is_module = is_module || name.to_ascii_lowercase().ends_with(".mjs");
    let extensions: &[&str] = if is_module { &[".mjs"] } else { &[".js", ".cjs"] };
    if !extensions.iter().any(|extension| name.ends_with(extension)) {
        *name += extensions[0];
    }
    named_files::gather(order);
    if !order.files.inputs.is_empty() && !is_module {
        // The input is put in the working folder, not beside our copy.
        let code = Code::scan(&order.tree.text, Syntax::JavaScript);
        order.tree.text = code.replacing(&order.tree.text, "__dirname", "'.'").replace("${__dirname}", ".");
    }
    Ok(())
}

fn local_modules(folder: &Path, text: &str) -> Vec<PathBuf> {
    let imports =
        pattern!(r#"(?:require\s*\(|from|import\s*\(?)\s*["'`](\.\.?/[^"'`\n]*)"#).captures_iter(text);
    let endings = ["", ".js", ".json", "/index.js"];
    imports.flat_map(|found| endings.map(|ending| folder.join(format!("{}{ending}", &found[1])))).collect()
}

fn compile(order: &Order<'_>, workshop: Workshop<'_>) -> Result<Product, BuildError> {
    // Without this, a `package.json` in any folder above the cache would decide how scripts load.
    let kind = if order.tree.staged_name.ends_with(".mjs") { "{}" } else { r#"{"type":"commonjs"}"# };
    fs::write(workshop.root.join("package.json"), kind)?;
    match workshop.run(Call::new(&order.tool.path).arg("--check").arg(&order.tree.staged_name)) {
        Err(BuildError::Compile { output, hints }) => {
            let output = output.split("\n    at ").next().unwrap_or_default().to_owned();
            Err(BuildError::Compile { output, hints })
        }
        checked => checked.map(|_| Product::default()),
    }
}

fn finish(order: &Order<'_>, root: &Path, _: &Product) -> Finished {
    let launch = Launch::Node { node: order.tool.path.clone(), script: order.tree.staged_main(root) };
    Finished::new(launch, format!("node {}", order.tool.major()))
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
