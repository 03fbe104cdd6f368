//! Kotlin, on the JDK that Java uses.

use std::path::Path;

use super::{Language, Syntax, jvm, named_files, no_advice};
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Call, Flavour, Runnable, Tool, ToolRunner, version_in,
};

/// Where the library lies, from a folder above `kotlinc`, as its various packages have it.
const LIBRARIES: &[&str] =
    &["lib/kotlin-stdlib.jar", "libexec/lib/kotlin-stdlib.jar", "libexec/kotlin/lib/kotlin-stdlib.jar"];

pub(super) const KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    tags: &["kt"],
    extensions: &["kt"],
    commands: &["kotlinc", "kotlinc-jvm"],
    install: [
        "sudo snap install --classic kotlin",
        "brew install kotlin",
        "https://kotlinlang.org/docs/command-line.html",
    ],
    flavours: &[Flavour::Plain],
    linked_source: "",
    syntax: Syntax::C,
    empty_program: Some(("Main.kt", "fun main() {}\n")),
    identify,
    gather,
    compile,
    advice: no_advice,
    runnable,
    diagnose: jvm::diagnose,
};

/// The tool's parts are its library, if that can be found.
fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let said = runner.ask(kotlinc(found).arg("-version"))?;
    let version = version_in(said.split_once("kotlinc").map_or(&said, |(_, rest)| rest));
    let real = dunce::canonicalize(found)?;
    let places = real.ancestors().take(3).flat_map(|folder| LIBRARIES.iter().map(|place| folder.join(place)));
    let parts = places.filter(|path| path.is_file()).take(1).collect();
    Ok(Tool { path: found.to_owned(), maker: "Kotlin".to_owned(), version, parts, ..Tool::default() })
}

fn kotlinc(path: &Path) -> Call {
    Call::new(path).args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"])
}

fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    // The file's name becomes a class's.
    request.tree.staged_name = "Main.kt".to_owned();
    named_files::gather(request);
    request.tool_of("java").map(drop)
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    let call = kotlinc(&request.tool.path).arg("-nowarn").args(request.settings.flags());
    let call = call.arg(&request.tree.staged_name).args(request.extra_units());
    dir.run(call.clone().arg("-d").arg(dir.root.join(jvm::CLASSES)))?;
    if request.tool.parts.is_empty() {
        dir.run(call.args(["-include-runtime", "-d"]).arg(dir.root.join("library.jar")))?;
    }
    let main_class = jvm::main_class(request, dir, None, "MainKt", &*request.tool_of("java")?)?;
    Ok(BuildFacts { main_class, ..BuildFacts::default() })
}

fn runnable(request: &BuildRequest<'_>, root: &Path, facts: &BuildFacts) -> Runnable {
    let library = request.tool.parts.first().cloned().unwrap_or_else(|| root.join("library.jar"));
    let jdk = request.tool_of("java").unwrap_or_default();
    let runtime = format!("Kotlin {}", request.tool.release(2));
    jvm::runnable(request, &jdk, vec![root.join(jvm::CLASSES), library], &facts.main_class, runtime)
}
