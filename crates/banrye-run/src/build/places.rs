//! Where a command may be. On Windows, many installers leave their compilers off `PATH`.

use std::env;
use std::path::{Path, PathBuf};

/// The folders of GCC and Clang, each below the folder that a variable names.
const COMPILER_FOLDERS: &[(&str, &str)] = &[
    ("SystemDrive", r"\msys64\ucrt64\bin"),
    ("SystemDrive", r"\msys64\mingw64\bin"),
    ("SystemDrive", r"\msys64\clang64\bin"),
    ("SystemDrive", r"\mingw64\bin"),
    ("SystemDrive", r"\TDM-GCC-64\bin"),
    ("ProgramFiles", r"\CodeBlocks\MinGW\bin"),
    ("ProgramFiles(x86)", r"\Embarcadero\Dev-Cpp\TDM-GCC-64\bin"),
    ("ProgramFiles", r"\LLVM\bin"),
    ("SystemDrive", r"\MinGW\bin"),
    ("ProgramFiles(x86)", r"\Dev-Cpp\MinGW64\bin"),
];

/// Every file that the command may mean, best first. Each is looked for only when it is asked for.
pub(super) fn of(command: &Path) -> impl Iterator<Item = PathBuf> {
    // A first match that does not work is the user's to mend, except for the stubs that Windows puts on `PATH`.
    let on_path = which::which_all(command).into_iter().flatten().take(if cfg!(windows) { 8 } else { 1 });
    let name = command.to_str().filter(|_| cfg!(windows)).unwrap_or_default();
    let folders: &[_] = match name {
        "gcc" | "g++" | "clang" | "clang++" => COMPILER_FOLDERS,
        "javac" => &[("JAVA_HOME", r"\bin")],
        _ => &[],
    };
    let elsewhere = folders.iter().filter_map(move |(variable, below)| {
        let mut folder = env::var_os(variable)?;
        folder.push(below);
        which::which(Path::new(&folder).join(name)).ok()
    });
    let in_visual_studio = (name == "cl").then_some(name).into_iter().filter_map(|_| visual_studio());
    on_path.chain(elsewhere).chain(in_visual_studio.map(|compiler| compiler.path().to_owned()))
}

/// Visual Studio's compiler, with the variables that its developer prompt would set.
pub(crate) fn visual_studio() -> Option<find_msvc_tools::Tool> {
    find_msvc_tools::find_tool(env::consts::ARCH, "cl.exe")
}

/// Whether a command that does not work is only the Microsoft Store's offer to install it.
pub(super) fn is_store_stub(found: &Path) -> bool {
    found.parent().is_some_and(|folder| folder.ends_with(Path::new("Microsoft").join("WindowsApps")))
}
