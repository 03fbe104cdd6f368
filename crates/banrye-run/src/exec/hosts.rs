//! The sources of the warm hosts, which live under `hosts/`.

/// The native host, as one C file. Compile it with the C compiler, without sanitizers, to an object,
/// and link that object into a C, C++ or Rust program. Plain builds should be linked statically.
pub(crate) const NATIVE_SOURCE: &str = include_str!("../../hosts/native/host.c");

/// Flags for compiling [`NATIVE_SOURCE`], besides `-c` and `-o`.
pub(crate) const NATIVE_COMPILE_FLAGS: &[&str] = &["-std=gnu11", "-O2", "-fPIE", "-fno-stack-protector"];

/// Flags for the C compiler when it links the host into a program, static or not.
pub(crate) const NATIVE_LINK_FLAGS: &[&str] = &[];

/// The Java host, as file names and their texts. Compile them together with `javac -d FOLDER`.
pub(crate) const JAVA_SOURCES: &[(&str, &str)] = &[("Host.java", include_str!("../../hosts/java/Host.java"))];
