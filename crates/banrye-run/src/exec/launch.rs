//! How each kind of program is started, and how it shows that it ran out of memory.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use super::spawn::{Bounds, Privileges, SpawnSpec};
use super::{Ending, Launch, Limits, Run, os};

const MB: u64 = 1 << 20;

/// The deepest stack of a JVM or of node, which take seconds to report the overflow of a larger one.
const LARGEST_MANAGED_STACK: u64 = 256 * MB;

/// node checks its depth itself, and must find the end of its stack before the system does.
const NODE_MARGIN: u64 = 8 * MB;
pub(crate) const LARGEST_NODE_STACK: u64 = LARGEST_MANAGED_STACK + NODE_MARGIN;

/// The most stack that anything gets. AddressSanitizer copes with no more.
const LARGEST_STACK: u64 = 1024 * MB;

pub(super) fn variable(name: &str, value: impl AsRef<OsStr>) -> (OsString, OsString) {
    (name.into(), value.as_ref().into())
}

/// The variables that programs and tools have alike.
pub(super) fn common_variables(scratch: &Path) -> impl Iterator<Item = (OsString, OsString)> {
    let locale = ["LANG", "LC_ALL"].map(|name| variable(name, os::LOCALE));
    locale.into_iter().chain(os::TEMP_VARIABLES.iter().map(move |name| variable(name, scratch)))
}

/// The user's `PATH`, with these folders at its front. `None` if there are none to add.
pub(super) fn path_starting_with(first: &[PathBuf]) -> Option<(OsString, OsString)> {
    first.first()?;
    let rest = env::var_os("PATH").unwrap_or_default();
    let folders = first.iter().cloned().chain(env::split_paths(&rest));
    Some(variable("PATH", env::join_paths(folders).ok()?))
}

/// The options of both sanitizers. Naming a report's lines takes a tenth of a second or more.
pub(super) fn sanitizer_variables(symbolize: bool) -> [(OsString, OsString); 2] {
    let symbolize = u8::from(symbolize);
    let address = "detect_leaks=0:detect_stack_use_after_return=0:quarantine_size_mb=32:malloc_context_size=8:\
        handle_abort=1:handle_sigill=1";
    [
        variable("ASAN_OPTIONS", format!("{address}:color=never:symbolize={symbolize}")),
        variable(
            "UBSAN_OPTIONS",
            format!("halt_on_error=1:print_stacktrace=1:color=never:symbolize={symbolize}"),
        ),
    ]
}

/// The JVM's young generation. The old one gets the whole limit, so that one array can fill it.
fn java_nursery(limits: Limits) -> u64 {
    (limits.memory / 8).clamp(8 * MB, 64 * MB)
}

fn managed_stack(limits: Limits) -> u64 {
    limits.memory.clamp(8 * MB, LARGEST_MANAGED_STACK)
}

/// The `java` command up to the main class.
pub(super) fn java_command(
    java: &Path,
    classpath: &[PathBuf],
    properties: &[&str],
    limits: Limits,
) -> Vec<OsString> {
    let nursery = java_nursery(limits);
    let sizes = [
        format!("-Xmx{}m", limits.memory.clamp(8 * MB, 1 << 40) / MB + nursery / MB),
        format!("-Xmn{}m", nursery / MB),
        format!("-Xss{}k", managed_stack(limits).min(limits.stack.unwrap_or(u64::MAX)) >> 10),
    ];
    let fixed = [
        // Java 8 lacks some of these.
        "-XX:+IgnoreUnrecognizedVMOptions",
        "-XX:+UseSerialGC",
        "-XX:-UsePerfData",
        // With reserved pages, an overflow walks the whole stack, for seconds and gigabytes.
        "-XX:StackReservedPages=0",
        "-XX:+DisableAttachMechanism",
        "-XX:+DisplayVMOutputToStderr",
        "-Xlog:disable",
        "-Dfile.encoding=UTF-8",
        // From Java 19 these follow the code page, and not the one above.
        "-Dstdout.encoding=UTF-8",
        "-Dstderr.encoding=UTF-8",
        "-Djava.io.tmpdir=.",
        // On Windows the regional settings would decide whether 1.5 is printed as `1,5`.
        "-Duser.language=en",
        "-Duser.language.format=en",
        "-Duser.country.format=US",
        "-cp",
    ];
    let separator = if cfg!(windows) { ";" } else { ":" };
    let mut argv = vec![java.into()];
    argv.extend(sizes.map(OsString::from));
    argv.extend(properties.iter().map(|property| OsString::from(format!("-D{property}"))));
    argv.extend(fixed.map(OsString::from));
    argv.push(
        classpath.iter().map(|entry| entry.as_os_str()).collect::<Vec<_>>().join(OsStr::new(separator)),
    );
    argv
}

/// The `node` command up to the script.
pub(super) fn node_command(node: &Path, limits: Limits) -> Vec<OsString> {
    vec![
        node.into(),
        format!("--max-old-space-size={}", limits.memory.clamp(16 * MB, 1 << 40) / MB).into(),
        format!("--stack-size={}", managed_stack(limits) >> 10).into(),
    ]
}

impl Launch {
    /// How to start a fresh run in `scratch`, without the job's arguments.
    pub(super) fn spawn_spec(&self, limits: Limits, scratch: &Path, contained: bool) -> SpawnSpec {
        let kept = os::KEPT_VARIABLES.iter().filter_map(|name| Some(variable(name, env::var_os(name)?)));
        let mut spec = SpawnSpec {
            argv: Vec::new(),
            env: kept.chain(common_variables(scratch)).collect(),
            cwd: scratch.into(),
            bounds: self.bounds(limits),
            privileges: Privileges::Program,
            contained,
            is_native: matches!(self, Self::Native { .. }),
            writable: vec![scratch.into()],
            fixed_addresses: false,
            cores: os::cores_for(None),
        };
        match self {
            Self::Native { executable, sanitized, libraries, .. } => {
                spec.argv.push(executable.into());
                spec.env.extend(path_starting_with(libraries));
                if *sanitized {
                    spec.env.extend(sanitizer_variables(true));
                    spec.fixed_addresses = true;
                    // Clang's sanitizers name lines through another process.
                    spec.privileges = Privileges::Script;
                }
            }
            Self::Python { interpreter, script, starter, .. } => {
                spec.argv =
                    [interpreter].into_iter().chain(starter).chain([script]).map(OsString::from).collect();
                let settings = [
                    // A fixed seed gives a set of strings the same order in every run, warm or fresh.
                    ("PYTHONHASHSEED", "0"),
                    ("PYTHONUTF8", "1"),
                    ("PYTHONDONTWRITEBYTECODE", "1"),
                    // Left alone it is half the processor's cache, and the heap grows in multiples of it.
                    ("PYPY_GC_NURSERY", "4MB"),
                    // Importing NumPy would start a spinning thread for each core, whose time counts.
                    ("OPENBLAS_NUM_THREADS", "1"),
                ];
                spec.env.extend(settings.map(|(name, value)| variable(name, value)));
            }
            Self::Java { java, classpath, main_class, properties, .. } => {
                spec.argv = java_command(java, classpath, properties, limits);
                spec.argv.push(main_class.into());
            }
            Self::Node { node, script } => {
                spec.argv = node_command(node, limits);
                spec.argv.push(script.into());
            }
            Self::Command { argv } => {
                spec.argv.clone_from(argv);
                spec.privileges = Privileges::Script;
            }
        }
        spec
    }

    /// A collected heap is capped by its runtime, so there resident memory only backs that cap up.
    pub(super) fn bounds(&self, limits: Limits) -> Bounds {
        let stack = limits.memory.clamp(8 * MB, LARGEST_STACK);
        let (overhead, stack) = match self {
            Self::Native { sanitized: true, .. } => {
                (limits.memory.saturating_mul(3).saturating_add(256 * MB), (4 * stack).min(LARGEST_STACK))
            }
            Self::Native { .. } => (0, stack.min(limits.stack.unwrap_or(u64::MAX))),
            Self::Java { .. } => (java_nursery(limits) + 2 * managed_stack(limits) + 128 * MB, 8 * MB),
            Self::Node { .. } => (128 * MB, managed_stack(limits) + NODE_MARGIN),
            _ => (0, stack),
        };
        Bounds {
            time: Some(limits.time),
            memory: limits.memory.saturating_add(overhead),
            stack,
            file: limits.output,
        }
    }

    /// Whether a program that failed did so because it was refused memory.
    pub(super) fn was_refused_memory(&self, run: &Run, limits: Limits) -> bool {
        if matches!(run.ending, Ending::Exited(0) | Ending::TimeLimit | Ending::OutputLimit) {
            return false;
        }
        let never_began = run.read_input != Some(true) && !run.warm;
        let was_too_large = match (self, run.ending) {
            (Self::Native { executable, .. }, Ending::Signalled(signal)) if never_began => {
                os::was_too_large_to_load(executable, signal, limits.memory)
            }
            _ => false,
        };
        was_too_large || run.symptoms.out_of_memory
    }
}
