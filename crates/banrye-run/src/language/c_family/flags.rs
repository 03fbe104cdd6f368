//! How the C and C++ compilers are called.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::windows::{self, checks, msvc};
use super::{GCC, MSVC, STAND_INS, is_cpp, standard};
use crate::build::{BuildDir, BuildRequest, Call, Flavour, Source};
use crate::language::lexer::{Code, Syntax};

/// What GCC before 14 and the judges' compilers take in C, and a new Clang refuses unless told.
const OLD_C_FOR_CLANG: [&str; 7] = [
    "-Wno-unknown-warning-option",
    "-Wno-error=implicit-function-declaration",
    "-Wno-error=implicit-int",
    "-Wno-error=int-conversion",
    "-Wno-error=incompatible-pointer-types",
    "-Wno-error=return-type",
    "-Wno-error=return-mismatch",
];

/// Left out are the checks that correct contest code trips: `1 << 31` in C, `memcpy` of nothing from
/// null, an array of length zero, and reading eight bytes at a time. `vptr` is slow to compile.
pub(super) fn sanitizers(request: &BuildRequest<'_>) -> [&'static str; 2] {
    // AddressSanitizer would be handed blocks to free that came from the program's own pool.
    let allocator = pattern!(
        r"(?:^|[^:\s])\s*\boperator\s+(?:new|delete)\b|\*\s*malloc\s*\(\s*(?:std::)?size_t\s+\w+\s*\)\s*[^;\s]"
    );
    let allocates = allocator.is_match(&Code::scan(&request.tree.text, Syntax::C).outermost());
    [
        if allocates { "-fsanitize=undefined" } else { "-fsanitize=address,undefined" },
        "-fno-sanitize=shift-base,nonnull-attribute,vla-bound,alignment,vptr",
    ]
}

/// The flags that decide what the code means. A precompiled header must share them.
pub(super) fn meaning(request: &BuildRequest<'_>, flavour: Flavour, standard: &str) -> Vec<String> {
    let is_msvc = request.tool.maker == MSVC;
    let flags =
        if is_msvc { msvc::meaning(request, flavour, standard) } else { gnu_meaning(request, flavour) };
    let Source { platform, defines, .. } = request.source;
    let defines: BTreeSet<&str> = ["ONLINE_JUDGE"]
        .iter()
        .chain(platform.defines)
        .copied()
        .chain(cfg!(windows).then(|| windows::macros(&request.tree.text)).into_iter().flatten())
        .chain(defines.iter().map(String::as_str))
        .collect();
    let own = own_flags(request).filter(|flag| flavour == Flavour::Plain || !flag.starts_with("-O"));
    let mut flags: Vec<String> = flags.into_iter().map(str::to_owned).collect();
    flags.extend((!is_msvc).then(|| standard::flag(request, standard)));
    flags.extend(defines.iter().map(|define| format!("-D{define}")));
    flags.extend(own.filter(|flag| !flag.starts_with("-static")).cloned());
    flags
}

/// The part of those that GCC and Clang spell in their own way.
fn gnu_meaning(request: &BuildRequest<'_>, flavour: Flavour) -> Vec<&'static str> {
    let mut flags = vec!["-pipe"];
    match flavour {
        Flavour::Plain => flags.extend(["-O2", "-Wuninitialized"]),
        // Without reordering, code is made even for static functions that nothing calls.
        Flavour::Quick if request.tool.maker == GCC => flags.extend(["-O0", "-ftoplevel-reorder"]),
        Flavour::Quick => flags.push("-O0"),
        Flavour::Debug => flags.extend(["-O0", "-g"]),
        Flavour::Sanitized | Flavour::Zeroed => {
            if request.tool.has_sanitizers {
                flags.extend(sanitizers(request));
                flags.push("-fno-sanitize-recover=all");
            } else {
                flags.extend(checks::flags(&request.tool));
            }
            flags.extend(["-O0", "-g1", "-D_GLIBCXX_ASSERTIONS"]);
            // AddressSanitizer's shadow can collide with a program at a random address.
            flags.extend(cfg!(target_os = "linux").then_some("-fno-pie"));
            let can_fill = request.tool.major() >= if request.tool.maker == GCC { 12 } else { 16 };
            match flavour {
                _ if !can_fill => {}
                Flavour::Zeroed => flags.push("-ftrivial-auto-var-init=zero"),
                _ => flags.push("-ftrivial-auto-var-init=pattern"),
            }
        }
    }
    if cfg!(windows) && request.tool.maker == GCC {
        flags.extend(windows::gcc_flags(&request.tool));
    }
    // New compilers refuse old C that the compilers of judges still take.
    match (is_cpp(request), request.tool.maker == GCC) {
        (false, true) if request.tool.major() >= 14 => flags.push("-fpermissive"),
        (false, false) => flags.extend(OLD_C_FOR_CLANG),
        _ => {}
    }
    flags
}

/// The command that compiles one file to an object, lacking only their names.
pub(super) fn compiler(request: &BuildRequest<'_>, dir: BuildDir<'_>, standard: &str) -> Call {
    let mut call = request.tool.call().args(meaning(request, request.flavour, standard));
    for folder in include_dirs(request) {
        // The copies come first; the folder itself serves includes that a macro names.
        call = call.arg("-I").arg(Path::new(".").join(request.tree.relative(&folder))).arg("-I").arg(folder);
    }
    let checks = checks::header(request, dir);
    if request.tool.maker == MSVC {
        let call = call.args(checks.map(|header| msvc::joined("/FI", header)));
        return call.arg("-I").arg(dir.root.join(STAND_INS)).arg("/c");
    }
    call = call.args(checks.iter().flat_map(|header| ["-include".as_ref(), header.as_os_str()]));
    call = call.arg("-idirafter").arg(dir.root.join(STAND_INS));
    call.args(["-fdiagnostics-color=never", "-c", "-x", if is_cpp(request) { "c++" } else { "c" }])
}

/// The user's flags, but for `-I`, which [`include_dirs`] takes.
pub(super) fn own_flags<'a>(request: &'a BuildRequest<'_>) -> impl Iterator<Item = &'a String> {
    with_previous(request)
        .filter(|(previous, flag)| *previous != "-I" && !flag.starts_with("-I"))
        .map(|(_, flag)| flag)
}

pub(in crate::language) fn include_dirs(request: &BuildRequest<'_>) -> Vec<PathBuf> {
    let named = request.source.include_dirs.iter().chain(request.settings.include_dirs.iter().flatten());
    let flagged = with_previous(request).filter_map(|(previous, flag)| match previous {
        "-I" => Some(Path::new(flag)),
        _ => flag.strip_prefix("-I").filter(|folder| !folder.is_empty()).map(Path::new),
    });
    named.map(PathBuf::as_path).chain(flagged).map(|folder| request.source.snapshot.folder(folder)).collect()
}

/// The names of the macros that the command line defines.
pub(super) fn macros(request: &BuildRequest<'_>) -> Vec<String> {
    let flags = meaning(request, request.flavour, "");
    let defines = flags.iter().filter_map(|flag| flag.strip_prefix("-D")?.split('=').next());
    let undefined = |name: &&str| flags.iter().any(|flag| flag.strip_prefix("-U") == Some(name));
    defines.filter(|name| !undefined(name)).map(str::to_owned).collect()
}

/// Each of the user's flags, after the one before it.
fn with_previous<'a>(request: &'a BuildRequest<'_>) -> impl Iterator<Item = (&'a str, &'a String)> {
    let flags = request.settings.flags();
    [""].into_iter().chain(flags.iter().map(String::as_str)).zip(flags)
}
