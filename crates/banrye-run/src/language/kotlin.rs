//! Kotlin, on the JDK that Java uses.

use std::path::Path;

use super::{Language, Syntax, jvm, named_files, no_hints};
use crate::build::{BuildError, Call, Finished, Flavour, Order, Product, Tool, Workshop, ask, version_in};

/// Where the library lies, from a folder above `kotlinc`, as its various packages have it.
const LIBRARIES: &[&str] =
    &["lib/kotlin-stdlib.jar", "libexec/lib/kotlin-stdlib.jar", "libexec/kotlin/lib/kotlin-stdlib.jar"];

pub(super) const KOTLIN: Language = Language {
    name: "kotlin",
    title: "Kotlin",
    tags: &["kt"],
    extensions: &["kt"],
    commands: &["kotlinc", "kotlinc-jvm"],
    install: ["sudo snap install --classic kotlin", "brew install kotlin"],
    allowance: jvm::ALLOWANCE,
    flavours: &[Flavour::Plain],
    host: "",
    syntax: Syntax::C,
    trial: Some(("Main.kt", "fun main() {}\n")),
    probe,
    gather,
    compile,
    hints: no_hints,
    finish,
    diagnose: jvm::diagnose,
};

/// The tool's parts are its library, if that can be found.
fn probe(found: &Path) -> Result<Tool, BuildError> {
    let said = ask(kotlinc(found).arg("-version"))?;
    let version = version_in(said.split_once("kotlinc").map_or(&said, |(_, rest)| rest));
    let real = found.canonicalize()?;
    let places = real.ancestors().take(3).flat_map(|folder| LIBRARIES.iter().map(|place| folder.join(place)));
    let parts = places.filter(|path| path.is_file()).take(1).collect();
    Ok(Tool { path: found.to_owned(), maker: "Kotlin".to_owned(), version, parts, ..Tool::default() })
}

fn kotlinc(path: &Path) -> Call {
    Call::new(path).args(["-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-XX:-UsePerfData"])
}

fn gather(order: &mut Order<'_>) -> Result<(), BuildError> {
    // The file's name becomes a class's.
    order.tree.staged_name = "Main.kt".to_owned();
    named_files::gather(order);
    order.toolbox.tool_of("java").map(drop)
}

fn compile(order: &Order<'_>, workshop: Workshop<'_>) -> Result<Product, BuildError> {
    let call = kotlinc(&order.tool.path).arg("-nowarn").args(order.settings.flags());
    let call = call.arg(&order.tree.staged_name).args(order.extra_units());
    workshop.run(call.clone().arg("-d").arg(workshop.root.join(jvm::CLASSES)))?;
    if order.tool.parts.is_empty() {
        workshop.run(call.args(["-include-runtime", "-d"]).arg(workshop.root.join("library.jar")))?;
    }
    let main_class = jvm::main_class(workshop, "MainKt", &*order.toolbox.tool_of("java")?)?;
    Ok(Product { main_class, ..Product::default() })
}

fn finish(order: &Order<'_>, root: &Path, product: &Product) -> Finished {
    let library = order.tool.parts.first().cloned().unwrap_or_else(|| root.join("library.jar"));
    let jdk = order.toolbox.tool_of("java").unwrap_or_default();
    let runtime = format!("Kotlin {}", order.tool.release(2));
    jvm::finished(order, &jdk, vec![root.join(jvm::CLASSES), library], &product.main_class, runtime)
}
