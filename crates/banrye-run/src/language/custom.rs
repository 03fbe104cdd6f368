//! A language that the settings define by its commands.

use std::ffi::OsString;
use std::path::Path;

use banrye_text::phrase;

use super::native::EXECUTABLE;
use super::{Language, Syntax, line_in, no_advice};
use crate::build::{BuildDir, BuildError, BuildFacts, BuildRequest, Call, Flavour, Runnable, Tool};
use crate::{Crash, Launch};

pub(super) static CUSTOM: Language = Language {
    name: "",
    title: "",
    tags: &[],
    extensions: &[],
    commands: &[],
    install: [""; 3],
    flavours: &[Flavour::Plain],
    linked_source: "",
    syntax: Syntax::C,
    empty_program: None,
    identify: |found, _| Ok(Tool { path: found.to_owned(), ..Tool::default() }),
    gather,
    compile,
    advice: no_advice,
    runnable,
    diagnose,
};

/// Refuses a misspelt placeholder, which would otherwise look like the program's fault.
fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    let words = request.settings.build.iter().chain(&request.settings.run).flatten();
    let mut placeholders =
        words.flat_map(|word| pattern!(r"\{[a-z]+\}").find_iter(word)).map(|found| found.as_str());
    let Some(unknown) = placeholders.find(|name| value(request, Path::new(""), name).is_none()) else {
        return Ok(());
    };
    let name = &request.name;
    Err(BuildError::Unable(phrase!(
        "[languages.{name}] in the settings uses {unknown}; the placeholders are {{source}}, {{output}}, {{dir}} and {{stem}}",
        "설정의 [languages.{name}]에 {unknown}이(가) 있습니다. 쓸 수 있는 것은 {{source}}, {{output}}, {{dir}}, {{stem}}입니다"
    )))
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    if let Some((program, arguments)) = command(request, dir.root, &request.settings.build).split_first() {
        dir.run(Call::new(program).args(arguments))?;
    }
    Ok(BuildFacts::default())
}

fn runnable(request: &BuildRequest<'_>, root: &Path, _: &BuildFacts) -> Runnable {
    Runnable::new(
        Launch::Command { argv: command(request, root, &request.settings.run) },
        request.name.clone(),
    )
}

/// Most runtimes name the file and line in the first thing that they say about an error.
fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    stderr.lines().find_map(|said| {
        let line = line_in(said, file)
            .or_else(|| said.split_once(&format!("{file} line "))?.1.split(['.', ',']).next()?.parse().ok());
        line.map(|_| Crash { what: said.trim().to_owned(), line, ..Crash::default() })
    })
}

/// The command, for the build folder `root`. Each word stays one word, whatever it is filled with.
fn command(request: &BuildRequest<'_>, root: &Path, words: &Option<Vec<String>>) -> Vec<OsString> {
    let filled = words.iter().flatten().map(|word| {
        let (mut filled, mut done) = (OsString::new(), 0);
        for found in pattern!(r"\{[a-z]+\}").find_iter(word) {
            filled.push(&word[done..found.start()]);
            filled.push(value(request, root, found.as_str()).unwrap_or_default());
            done = found.end();
        }
        filled.push(&word[done..]);
        filled
    });
    let mut argv: Vec<OsString> = filled.collect();
    // Commands start in another folder, and runs without the user's `PATH`.
    if let Some(program) = argv.first_mut()
        && let Ok(found) = which::which(&program)
    {
        *program = std::path::absolute(&found).unwrap_or(found).into();
    }
    argv
}

fn value(request: &BuildRequest<'_>, root: &Path, placeholder: &str) -> Option<OsString> {
    Some(match placeholder {
        "{source}" => request.tree.staged_entry(root).into(),
        "{output}" => root.join(EXECUTABLE).into(),
        "{dir}" => request.tree.staged_home(root).into(),
        "{stem}" => Path::new(&request.tree.staged_name).file_stem()?.into(),
        _ => return None,
    })
}
