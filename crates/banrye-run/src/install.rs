//! How to install things, on the system that banrye was built for.

/// A recent GCC for Windows, with gdb.
pub(crate) const INSTALL_MINGW: &str = "winget install BrechtSanders.WinLibs.POSIX.UCRT";

/// One of the ways for Debian or Ubuntu, for macOS and for Windows.
pub(crate) fn for_this_system([debian, macos, windows]: [&'static str; 3]) -> &'static str {
    match std::env::consts::OS {
        "macos" => macos,
        "windows" => windows,
        _ => debian,
    }
}
