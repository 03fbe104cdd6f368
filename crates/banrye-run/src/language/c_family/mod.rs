//! Building C and C++.
//!
//! The main file is compiled under the standard that was asked for, or a default one, and under others if
//! the errors suggest that. It is then linked with the warm host, statically where this machine allows.
//!
//! `bits/stdc++.h` and `testlib.h` are slow to compile, so they are compiled once and reused. If a build may
//! have failed because of such a shortcut, it is repeated without it.

mod advice;
mod crash;
mod flags;
mod formats;
mod headers;
mod identify;
mod link;
mod microsoft;
mod notes;
mod objects;
mod opening;
mod preprocessor;
mod standard;
mod testlib;
mod unset;
mod windows;

use std::path::Path;
use std::{fs, thread};

pub(super) use self::advice::advice;
pub(super) use self::crash::diagnose;
pub(super) use self::flags::include_dirs;
use self::headers::Header;
pub(crate) use self::headers::PendingHeaders;
pub(super) use self::identify::identify;
pub(super) use self::notes::runnable;
use self::objects::{object, to_object};
use self::testlib::Testlib;
pub(super) use self::windows::checks::{SOURCE as CHECKS_SOURCE, gap as sanitizer_gap};
pub(super) use self::windows::lacking as lacking_on_windows;
use self::windows::{checks, wide_long};
use super::function::MORE_HEADERS;
use super::lexer::{Code, Syntax};
use super::named_files;
use super::native::HostObject;
use crate::build::{BuildDir, BuildError, BuildFacts, BuildRequest, Cache};
use crate::threads::joined;

const GCC: &str = "GCC";
const MSVC: &str = "MSVC";

/// Where our stand-ins for headers that a compiler lacks are put, in a build folder.
const STAND_INS: &str = "stand-ins";

pub(super) fn gather(request: &mut BuildRequest<'_>) -> Result<(), BuildError> {
    let folders = flags::include_dirs(request);
    request.tree.follow(|tree, folder, text| preprocessor::local_includes(tree, folder, text, &folders))?;
    if request.source.platform.windows_formats {
        formats::translate(&mut request.tree.text);
    }
    if cfg!(windows) {
        request.tree.text = windows::without_console_commands(&request.tree.text);
    }
    let code = compiled_code(request);
    request.files = named_files::find(&mut request.tree.text, &code, Syntax::C);
    Ok(())
}

/// The main file without the lines that the preprocessor is sure to skip.
fn compiled_code(request: &BuildRequest<'_>) -> Code {
    let mut code = Code::scan(&request.tree.text, Syntax::C);
    preprocessor::erase_unused(&mut code, flags::macros(request));
    code
}

pub(super) fn compile(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    if request.tool.maker != GCC && is_cpp(request) {
        let bits = dir.root.join(STAND_INS).join("bits");
        fs::create_dir_all(&bits)?;
        fs::write(bits.join("stdc++.h"), opening::everything())?;
    }
    checks::header(request, dir).map(|header| fs::write(header, checks::HEADER)).transpose()?;
    // testlib knows that `long` may be narrow, and a judge that reads `%I64d` has it narrow too.
    let widen = |place: &Path, text: &str| {
        if place.ends_with(testlib::NAME) { None } else { wide_long::widened(text) }
    };
    let wants_wide_long = cfg!(windows) && !request.source.platform.windows_formats;
    if !wants_wide_long || request.tree.copies().all(|(place, text)| widen(&place, &text).is_none()) {
        return compile_copies(request, dir);
    }
    request.tree.stage_changed(dir.root, widen)?;
    // Widening can break a program that compiles as it was written, so that is tried next.
    match compile_copies(request, dir) {
        Err(BuildError::Compile { .. }) => request.tree.stage(dir.root)?,
        built => return built,
    }
    Ok(BuildFacts { has_narrow_long: true, ..compile_copies(request, dir)? })
}

fn compile_copies(request: &BuildRequest<'_>, dir: BuildDir<'_>) -> Result<BuildFacts, BuildError> {
    if let Some(testlib) = Testlib::of(request) {
        let copy = dir.cwd.join(&testlib.place);
        fs::write(&copy, &testlib.declarations)?;
        match compile_and_link(request, dir, Some(&testlib)) {
            Err(BuildError::Compile { .. }) => fs::write(copy, testlib.whole)?,
            built => return built,
        }
    }
    compile_and_link(request, dir, None)
}

fn compile_and_link(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
    testlib: Option<&Testlib<'_>>,
) -> Result<BuildFacts, BuildError> {
    let (compiled, host) = thread::scope(|scope| {
        let host = scope.spawn(|| HostObject::get(request, &request.tool));
        (compile_main(request, dir, testlib), joined(host.join()))
    });
    let (Compiled { standard, warnings, lacks_header }, host) = (compiled?, host?);
    let mut objects = vec![object("0", &request.tool, dir)];
    for unit in request.extra_units() {
        let object = object(&objects.len().to_string(), &request.tool, dir);
        dir.run(to_object(flags::compiler(request, dir, &standard).arg(unit), &request.tool, &object))?;
        objects.push(object);
    }
    if cfg!(windows) && request.flavour.is_sanitized() {
        objects.push(checks::object(request, dir)?);
    }
    // Testlib comes first, so that its globals are ready before the program's.
    let library = testlib.map(|testlib| testlib.compiled(request, &standard)).transpose()?;
    let all: Vec<_> =
        library.iter().map(|entry| testlib::object(&entry.path)).chain(objects.clone()).collect();
    let hosted = link::link(request, dir, &all, host.as_ref())?;
    objects.iter().try_for_each(fs::remove_file)?;
    let name = &request.tree.staged_name;
    let sure = warnings.lines().filter(|line| line.ends_with("[-Wuninitialized]"));
    let unset_variables = unset::variables(sure, name);
    let suspect = unset_variables
        .first()
        .cloned()
        .or_else(|| unset::variables(warnings.lines(), name).into_iter().next());
    Ok(BuildFacts { hosted, standard, lacks_header, unset_variables, suspect, ..BuildFacts::default() })
}

fn is_cpp(request: &BuildRequest<'_>) -> bool {
    request.language.name == "cpp"
}

/// How the main file compiled.
struct Compiled {
    standard: String,
    warnings: String,
    lacks_header: bool,
}

fn compile_main(
    request: &BuildRequest<'_>,
    dir: BuildDir<'_>,
    testlib: Option<&Testlib<'_>>,
) -> Result<Compiled, BuildError> {
    let first = standard::first(request)?;
    let call = |standard: &str| {
        let call = flags::compiler(request, dir, standard).arg(request.tree.entry_name());
        to_object(call, &request.tool, &object("0", &request.tool, dir))
    };
    let header = Header::for_request(request, &first, testlib).and_then(|header| header.obtain(request));
    let mut outcome = dir.run(call(&first).args(header.iter().flat_map(headers::arguments)));
    if let (Some(header), Err(BuildError::Compile { output, .. })) = (&header, &outcome)
        && headers::may_be_to_blame(request, output)
    {
        outcome = dir.run(call(&first));
        if outcome.is_ok() {
            Cache::discard(header);
        }
    }
    let compiled = |standard: &str, warnings, lacks_header| Compiled {
        standard: standard.to_owned(),
        warnings,
        lacks_header,
    };
    let Err(BuildError::Compile { output, .. }) = &outcome else {
        return Ok(compiled(&first, outcome?, false));
    };
    let may_lack_header = request.tree.entry_text().contains(&MORE_HEADERS[2..]);
    let others = standard::others(request, output).into_iter().map(|standard| (standard, false));
    for (standard, lacks_header) in others.chain(may_lack_header.then_some((&*first, true))) {
        match dir.run(call(standard).args(lacks_header.then_some(MORE_HEADERS))) {
            Err(BuildError::Compile { .. }) => {}
            other => return Ok(compiled(standard, other?, lacks_header)),
        }
    }
    Ok(compiled(&first, outcome?, false))
}
