//! Rust.

use std::env::consts::EXE_EXTENSION;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};

use super::native::{self, EXECUTABLE, HostObject};
use super::{Language, Syntax, line_in, named_files};
use crate::Crash;
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Call, Flavour, Runnable, Tool, ToolRunner, version_in,
};
use crate::exec::hosts::NATIVE_SOURCE;
use crate::install::for_this_system;

const STATIC: &[&str] = &["-Ctarget-feature=+crt-static", "-Crelocation-model=static"];

pub(super) const RUST: Language = Language {
    name: "rust",
    title: "Rust",
    tags: &["rs"],
    extensions: &["rs"],
    commands: &["rustc"],
    install: ["https://rustup.rs"; 3],
    flavours: &[Flavour::Plain, Flavour::Debug],
    linked_source: NATIVE_SOURCE,
    syntax: Syntax::C,
    empty_program: Some(("trial.rs", "fn main() {}\n")),
    identify,
    gather,
    compile,
    advice,
    runnable,
    diagnose,
};

fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let rustc = || Call::new(found).env("RUSTUP_AUTO_INSTALL", "0");
    let sysroot = runner.ask(rustc().args(["--print", "sysroot"]))?;
    let real = Path::new(sysroot.lines().next().unwrap_or_default())
        .join("bin")
        .join("rustc")
        .with_extension(EXE_EXTENSION);
    let path = if real.is_absolute() && real.is_file() { real } else { found.to_owned() };
    let version = version_in(&runner.ask(rustc().arg("--version"))?);
    Ok(Tool { path, maker: "rustc".to_owned(), version, ..Tool::default() })
}

fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    // `mod b;` in `a.rs` lies in `a/`, so every folder seen so far is a place to look.
    let mut folders = vec![request.tree.home().to_owned()];
    request.tree.follow(|tree, folder, text| {
        let mut files: Vec<PathBuf> = Vec::new();
        for found in pattern!(r"\bmod\s+(\w+)\s*;").captures_iter(text) {
            let homes: Vec<_> = folders.iter().map(|folder| folder.join(&found[1])).collect();
            for home in homes {
                let places = [home.with_extension("rs"), home.join("mod.rs")];
                if places.iter().any(|place| tree.exists(place)) {
                    files.extend(places);
                    folders.push(home);
                }
            }
        }
        let named = pattern!(r#"(?:include(?:_str|_bytes)?!\s*\(|#\[path\s*=)\s*"([^"]+)""#);
        files.extend(named.captures_iter(text).map(|found| folder.join(&found[1])));
        files
    })?;
    named_files::gather(request);
    Ok(())
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    let compiler = HostObject::IS_OFFERED.then(|| request.tool_of("c").ok()).flatten();
    let host = compiler.map_or(Ok(None), |compiler| HostObject::get(request, &compiler))?;
    let edition = request.standard.as_deref().unwrap_or("2021");
    let rustc = Call::new(&request.tool.path)
        .args(["--edition", edition, "--crate-name=main", "--color=never", "-Awarnings"])
        .args(match request.flavour {
            // Overflow must wrap, as it does on a judge.
            Flavour::Debug => ["-g", "-Cdebug-assertions=off"],
            _ => ["-O", "-Cstrip=debuginfo"],
        })
        .args(request.source.platform.rust_cfgs.iter().flat_map(|name| ["--cfg", name]))
        .args(request.settings.flags())
        .arg(&request.tree.staged_name)
        .arg("-o")
        .arg(dir.root.join(EXECUTABLE));
    let mut ways = vec![(cfg!(target_os = "linux"), host.is_some()), (false, host.is_some()), (false, false)];
    ways.dedup();
    let mut outcome = Err(BuildError::Cancelled);
    for (is_static, hosted) in ways {
        let linked = host.iter().filter(|_| hosted).map(HostObject::object);
        let linked =
            linked.map(|argument| OsString::from_iter(["-Clink-arg=".as_ref(), argument.as_os_str()]));
        let call = rustc.clone().args(linked).args(if is_static { STATIC } else { &[] });
        outcome = dir.run(call).map(|_| BuildFacts { hosted, ..BuildFacts::default() });
        if !matches!(&outcome, Err(BuildError::Compile { output, .. }) if output.contains("error: linking with"))
        {
            break;
        }
    }
    match outcome {
        Err(BuildError::Compile { output, .. }) if pattern!(r"linker `.*` not found").is_match(&output) => {
            let build_tools = "https://visualstudio.microsoft.com/visual-cpp-build-tools";
            let install = for_this_system(["sudo apt install gcc", "xcode-select --install", build_tools]);
            Err(BuildError::Unable(phrase!(
                "rustc needs a C linker; install it: {install}",
                "rustc에는 C 링커가 필요합니다. 설치하세요: {install}"
            )))
        }
        outcome => outcome,
    }
}

fn advice(_: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
    let lacks_crate =
        pattern!(r"can't find crate|missing crate|unlinked crate|undeclared crate").is_match(output);
    let hint = lacks_crate.then(|| {
        phrase!(
            "a solution is built with the standard library only; copy what it needs from other crates into the file",
            "풀이는 표준 라이브러리만으로 빌드합니다. 다른 크레이트에서 필요한 코드는 파일에 옮기세요"
        )
    });
    hint.into_iter().collect()
}

fn runnable(request: &BuildRequest<'_>, root: &Path, facts: &BuildFacts) -> Runnable {
    native::runnable(request, root, facts, format!("Rust {}", request.tool.release(2)))
}

fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    if stderr.contains("has overflowed its stack") {
        return Some(Crash { what: "stack overflow".to_owned(), ..Crash::default() });
    }
    let found = pattern!(r"panicked at (.*):\n(.*)").captures(stderr)?;
    Some(Crash { what: format!("panic: {}", &found[2]), line: line_in(&found[1], file), ..Crash::default() })
}
