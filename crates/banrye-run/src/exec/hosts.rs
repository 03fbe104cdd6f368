//! The sources of the warm hosts, which live under `hosts/`, and of the Java driver, which is compiled with one.

/// A file's name and its text.
macro_rules! embed {
    ($folder:literal, $($name:literal),+) => {
        &[$(($name, include_str!(concat!("../../", $folder, "/", $name)))),+]
    };
}

/// The native host, as one C file. Compile it with the C compiler, without sanitizers, to an object,
/// and link that object into a C, C++ or Rust program. Plain builds should be linked statically.
pub(crate) const NATIVE_SOURCE: &str = concat!(
    include_str!("../../hosts/native/host.h"),
    include_str!("../../hosts/native/entry.c"),
    include_str!("../../hosts/native/serve.c"),
    include_str!("../../hosts/native/resident.c"),
    include_str!("../../hosts/native/effects.c"),
    include_str!("../../hosts/native/memory.c"),
    include_str!("../../hosts/native/calls.c"),
);

/// Flags for compiling [`NATIVE_SOURCE`], besides `-c` and `-o`.
pub(crate) const NATIVE_COMPILE_FLAGS: &[&str] = &["-std=gnu11", "-O2", "-fPIE", "-fno-stack-protector"];

/// The Java host, as file names and their texts. Compile them together with `javac -d FOLDER`.
pub(crate) const JAVA_SOURCES: &[(&str, &str)] = embed!(
    "hosts/java",
    "Host.java",
    "Hooks.java",
    "Run.java",
    "Classes.java",
    "Loader.java",
    "ClassFile.java"
);

/// The driver of Java and Kotlin functions, in the same form.
pub(crate) const JAVA_DRIVER_SOURCES: &[(&str, &str)] =
    embed!("drivers/java", "Driver.java", "ArgumentReader.java", "ResultWriter.java", "Nodes.java");

/// The Java host's main class.
pub(super) const JAVA_MAIN: &str = "banrye.Host";

/// The native host as a shared library, or nothing if the build script could not make it.
pub(super) const NATIVE_LIBRARY: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/host.so"));

/// What Python needs on Windows: the script that starts a fresh run, then the host, then what they import.
pub(crate) const PYTHON_WINDOWS_SOURCES: &[(&str, &str)] =
    embed!("hosts/python", "banrye_start.py", "banrye_rerun.py", "banrye_as_main.py", "banrye_guard.py");
pub(super) const PYTHON_RERUNNING_HOST: &str = PYTHON_WINDOWS_SOURCES[1].0;

/// The forking Python host's files, and the JavaScript host's. The first of each is the one to run.
pub(super) const PYTHON_SOURCES: &[(&str, &str)] = embed!("hosts/python", "host.py", "banrye_as_main.py");
pub(super) const NODE_SOURCES: &[(&str, &str)] = embed!("hosts/node", "host.cjs", "guard.cjs", "run.cjs");
