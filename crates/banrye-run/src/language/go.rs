//! Go.

use std::env::consts::EXE_EXTENSION;
use std::path::Path;

use super::native::{self, EXECUTABLE};
use super::{Language, Syntax, line_in, named_files, no_advice};
use crate::Crash;
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Cache, Call, Flavour, Key, Runnable, Tool, ToolRunner,
    version_in,
};

pub(super) const GO: Language = Language {
    name: "go",
    title: "Go",
    tags: &["golang"],
    extensions: &["go"],
    commands: &["go"],
    install: ["sudo apt install golang-go", "brew install go", "winget install GoLang.Go"],
    flavours: &[Flavour::Plain],
    linked_source: "",
    syntax: Syntax::C,
    empty_program: Some(("trial.go", "package main\n\nfunc main() {}\n")),
    identify,
    gather,
    compile,
    advice: no_advice,
    runnable,
    diagnose,
};

/// Keeps `go` to the installed toolchain, the standard library and this one file.
fn go(path: &Path) -> Call {
    let alone = [("GOTOOLCHAIN", "local"), ("GO111MODULE", "off"), ("GOFLAGS", ""), ("CGO_ENABLED", "0")];
    alone.iter().fold(Call::new(path), |call, (name, value)| call.env(name, value))
}

fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let said = runner.ask(go(found).args(["env", "GOROOT", "GOVERSION"]))?;
    let (root, version) = said.split_once('\n').unwrap_or_default();
    let real = Path::new(root).join("bin").join("go").with_extension(EXE_EXTENSION);
    let path = if real.is_absolute() && real.is_file() { real } else { found.to_owned() };
    Ok(Tool { path, maker: "Go".to_owned(), version: version_in(version), ..Tool::default() })
}

fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    // `go` reads meaning into names like `_a.go` and `a_test.go`.
    request.tree.staged_name = "main.go".to_owned();
    named_files::gather(request);
    Ok(())
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    // Go's own cache saves compiling its library each time. As an entry of ours it is under our cap.
    let key = Key::of(("go cache", request.tool.identity()));
    let build = || {
        let (library, ()) = request.toolbox.cache().get_or_make(key, request.runner, |_| Ok(()))?;
        let call = go(&request.tool.path).env("GOCACHE", &library.path).writing(&library.path);
        let call = call.args(["build", "-buildmode=exe", "-o"]).arg(dir.root.join(EXECUTABLE));
        let call = call.args(request.settings.flags()).arg(format!("./{}", request.tree.staged_name));
        Ok::<_, BuildError>((dir.run(call.args(request.extra_units())), library))
    };
    match build()? {
        // No manifest lists what Go keeps, so damage shows only in what it says.
        (Err(BuildError::Compile { output, .. }), library)
            if output.contains(&*library.path.to_string_lossy()) || output.contains("could not import") =>
        {
            Cache::discard(&library);
            build()?.0?
        }
        (outcome, _) => outcome?,
    };
    Ok(BuildFacts::default())
}

fn runnable(request: &BuildRequest<'_>, root: &Path, facts: &BuildFacts) -> Runnable {
    native::runnable(request, root, facts, format!("Go {}", request.tool.release(2)))
}

fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    let found = pattern!(r"(?m)^(?:panic|fatal error): .*$").find(stderr)?;
    // A frame is two lines: the call, then its place.
    let trace = &stderr[found.end()..];
    let mut frames = trace.lines().zip(trace.lines().skip(1));
    let frame = frames.find_map(|(call, place)| Some((call.rsplit_once('(')?.0, line_in(place, file)?)));
    Some(Crash {
        what: found.as_str().to_owned(),
        line: frame.map(|(_, line)| line),
        function: frame.map(|(name, _)| name.strip_prefix("main.").unwrap_or(name).to_owned()),
        ..Crash::default()
    })
}
