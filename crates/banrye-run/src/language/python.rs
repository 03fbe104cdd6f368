//! Python, on CPython and on PyPy.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use banrye_text::{Phrase, phrase};

use super::function::PYTHON_DRIVER;
use super::lexer::Code;
use super::{Language, Syntax, named_files};
use crate::build::{
    BuildDir, BuildError, BuildFacts, BuildRequest, Call, Entry, Flavour, Key, Runnable, Tool, ToolRunner,
};
use crate::exec::hosts::PYTHON_WINDOWS_SOURCES;
use crate::{Crash, Launch};

/// Modules whose import does nothing that a program could tell from importing them itself.
const PRELOADABLE: &str = "array bisect cmath collections copy dataclasses datetime decimal enum fractions functools \
    heapq io itertools math operator pprint queue random re statistics string time typing";

const IDENTIFY: &str = "import os, platform, sys
assert sys.version_info[0] >= 3, 'Python 3 is needed'
library = os.path.dirname(os.__file__)
found = [name.split('.')[0] for name in os.listdir(library)] + list(sys.builtin_module_names)
found += getattr(sys, 'stdlib_module_names', [])
print('\\n'.join(['tool', sys.executable, platform.python_implementation(), platform.python_version()] + found))";

const CHECK_SYNTAX: &str = "import sys
sys.tracebacklimit = 0
compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

pub(super) const PYTHON: Language = Language {
    name: "python",
    title: "Python",
    tags: &["py", "cpython"],
    extensions: &["py", "py3"],
    commands: if cfg!(windows) {
        &["python", "py", "python3", "pypy3"]
    } else {
        &["python3", "python", "pypy3"]
    },
    install: ["sudo apt install python3", "brew install python", "winget install Python.Python.3.14"],
    flavours: &[Flavour::Plain],
    linked_source: "",
    syntax: Syntax::Python,
    empty_program: Some(("trial.py", "pass\n")),
    identify,
    gather,
    compile,
    advice,
    runnable,
    diagnose,
};

pub(super) const PYPY: Language = Language {
    name: "pypy",
    title: "PyPy",
    tags: &[],
    extensions: &[],
    commands: &["pypy3", "pypy"],
    install: ["sudo apt install pypy3", "brew install pypy3", "https://pypy.org/download.html"],
    ..PYTHON
};

fn identify(found: &Path, runner: ToolRunner<'_>) -> Result<Tool, BuildError> {
    let said = runner.ask(Call::new(found).args(["-I", "-X", "utf8", "-B", "-c", IDENTIFY]))?;
    let mut lines = said.lines().skip_while(|line| *line != "tool").skip(1).map(str::to_owned);
    let path = lines.next().filter(|path| !path.is_empty()).map_or_else(|| found.to_owned(), PathBuf::from);
    let (maker, version) = (lines.next().unwrap_or_default(), lines.next().unwrap_or_default());
    Ok(Tool { path, maker, version, modules: lines.collect(), ..Tool::default() })
}

fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    let standard = &request.tool.modules;
    // A judge has only the one file, so there a neighbour named `heapq.py` hides nothing.
    request.tree.follow(|tree, folder, text| {
        let local = imports(text).into_iter().filter(|name| !standard.contains(root_of(name)));
        local.flat_map(|name| module_files(tree.home(), folder, &name)).collect()
    })?;
    let tree = &mut request.tree;
    if standard.contains(root_of(&tree.staged_name)) {
        tree.staged_name.insert_str(0, "solution-");
    }
    tree.text = declared_utf8(&tree.text);
    tree.others.values_mut().for_each(|text| *text = declared_utf8(text).into());
    named_files::gather(request);
    if !request.files.inputs.is_empty() {
        // The input is put in the working folder, not beside our copy.
        let code = Code::scan(&request.tree.text, Syntax::Python);
        request.tree.text = code.replacing(&request.tree.text, "__file__", "'./main.py'");
    }
    Ok(())
}

/// The copy is UTF-8, whatever the original says that it is.
fn declared_utf8(text: &str) -> String {
    pattern!(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+").replace(text, "${1}utf-8").into_owned()
}

fn root_of(module: &str) -> &str {
    module.split('.').next().unwrap_or(module)
}

/// Every dotted name that the text may import as a module.
fn imports(text: &str) -> BTreeSet<String> {
    let code = Code::scan(text, Syntax::Python);
    let statement =
        pattern!(r"(?m)(?:^|[;:])[ \t]*(?:from[ \t]+(\S+)[ \t]+)?import\b[ \t]*(\([^)]*|[^;\n]*)");
    let mut names = BTreeSet::new();
    for found in statement.captures_iter(&code.bare) {
        let items =
            found[2].trim_start_matches('(').split(',').filter_map(|item| item.split_whitespace().next());
        match found.get(1).map(|package| package.as_str()) {
            Some(package) => {
                let dot = if package.ends_with('.') { "" } else { "." };
                names.extend(items.map(|item| format!("{package}{dot}{item}")));
            }
            None => names.extend(items.map(str::to_owned)),
        }
    }
    names
}

/// The files that importing `name` could run, for a module in `folder` of the program in `home`.
fn module_files(home: &Path, folder: &Path, name: &str) -> Vec<PathBuf> {
    let dots = name.len() - name.trim_start_matches('.').len();
    let base = if dots == 0 { Some(home) } else { folder.ancestors().nth(dots - 1) };
    let (mut place, mut files) = (base.unwrap_or(home).to_owned(), Vec::new());
    for part in name[dots..].split('.') {
        files.push(place.join(format!("{part}.py")));
        place.push(part);
        files.push(place.join("__init__.py"));
    }
    files
}

fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    let call = Call::new(&request.tool.path).args([
        "-I",
        "-X",
        "utf8",
        "-S",
        "-B",
        "-W",
        "ignore",
        "-c",
        CHECK_SYNTAX,
    ]);
    dir.run(call.arg(&request.tree.staged_name))?;
    Ok(BuildFacts::default())
}

fn advice(request: &BuildRequest<'_>, output: &str) -> Vec<Phrase> {
    let version = request.tool.release(2);
    let hint = if output.contains("Missing parentheses in call to 'print'") {
        phrase!(
            "this is Python 2, but it is run with Python {version}; write `print(…)`",
            "Python 2 문법인데 Python {version}(으)로 실행합니다. `print(…)`로 쓰세요"
        )
    } else if output.contains("SyntaxError: f-string") {
        phrase!(
            "Python 3.12 allows more inside an f-string than Python {version}, which is the one in use",
            "지금 쓰는 Python {version}은(는) f-문자열 안에 쓸 수 있는 것이 Python 3.12보다 적습니다"
        )
    } else {
        return Vec::new();
    };
    vec![hint]
}

fn runnable(request: &BuildRequest<'_>, root: &Path, _: &BuildFacts) -> Runnable {
    let imported: BTreeSet<_> = request.tree.copies().flat_map(|(_, text)| imports(&text)).collect();
    let preload = PRELOADABLE
        .split_whitespace()
        .chain([PYTHON_DRIVER])
        .filter(|ours| imported.iter().any(|name| root_of(name) == *ours));
    let extra_entry = cfg!(windows).then(|| starters(request).ok()).flatten();
    let starter = extra_entry.as_ref().map(|entry| entry.path.join(PYTHON_WINDOWS_SOURCES[0].0));
    let launch = Launch::Python {
        interpreter: request.tool.path.clone(),
        script: request.tree.staged_entry(root),
        preload: preload.map(str::to_owned).collect(),
        starter,
    };
    let title = if request.tool.maker == "PyPy" { "PyPy" } else { "Python" };
    Runnable { extra_entry, ..Runnable::new(launch, format!("{title} {}", request.tool.release(2))) }
}

/// The scripts through which programs start on Windows.
fn starters(request: &BuildRequest<'_>) -> Result<Entry, BuildError> {
    let made = request.toolbox.cache().get_or_make(Key::of(PYTHON_WINDOWS_SOURCES), request.runner, |dir| {
        Ok(PYTHON_WINDOWS_SOURCES.iter().try_for_each(|(name, text)| fs::write(dir.root.join(name), text))?)
    });
    made.map(|(entry, ())| entry)
}

fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    // A long trace may have lost its head, so its last frame is the landmark.
    let frames = pattern!(r#"(?m)^ +File "(.*)", line (\d+)(?:, in (.*))?$"#);
    let frames: Vec<_> = frames.captures_iter(stderr).collect();
    let rest = &stderr[frames.last()?.get(0)?.end()..];
    let what = rest.lines().find(|line| !line.is_empty() && !line.starts_with(' '))?.to_owned();
    let ours = frames.iter().rfind(|frame| Path::new(&frame[1]).ends_with(file));
    let function = ours.and_then(|frame| frame.get(3)).map(|name| name.as_str());
    Some(Crash {
        what,
        line: ours.and_then(|frame| frame[2].parse().ok()),
        function: function.filter(|name| *name != "<module>").map(str::to_owned),
        ..Crash::default()
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn imports_are_found_in_every_spelling() {
        let text =
            "import a, b.c as d; import e\nfrom f import (g,\n  h)\nif x: from . import i\n# import j\n";
        assert_eq!(Vec::from_iter(imports(text)), [".i", "a", "b.c", "e", "f.g", "f.h"]);
    }
}
