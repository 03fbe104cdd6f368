//! How each kind of host is started.

use std::ffi::OsString;
use std::path::Path;

use banrye_text::{Phrase, phrase};

use crate::exec::launch::{java_command, node_command, sanitizer_variables, variable};
use crate::exec::spawn::{Privileges, SpawnSpec};
use crate::exec::{Job, Launch, hosts, os};

/// Where the Python host finds the library: just after the two pipes.
const LIBRARY: &str = "/proc/self/fd/202";

/// Room for a resident's copy of its memory, and for the server beside it.
const HOST_MEMORY: u64 = 64 << 20;

pub(super) struct Plan {
    pub spec: SpawnSpec,
    /// Files that the host reads from its scratch folder as it starts.
    pub sources: &'static [(&'static str, &'static str)],
    pub library: Option<&'static [u8]>,
}

/// Why this kind of program never starts warm, if that is so.
pub(super) fn obstacle(launch: &Launch) -> Option<Phrase> {
    let hosted = match launch {
        Launch::Native { hosted, .. } => *hosted && os::HAS_FORKING_HOSTS,
        Launch::Python { starter, .. } => starter.is_some() || !hosts::NATIVE_LIBRARY.is_empty(),
        Launch::Java { host, .. } => host.is_some(),
        Launch::Node { .. } => true,
        Launch::Command { .. } => false,
    };
    (!hosted || !os::HAS_HOSTS).then(|| {
        phrase!(
            "there is no warm start for such a program here",
            "이 환경에서는 이런 프로그램을 미리 띄워 둘 수 없습니다"
        )
    })
}

pub(super) fn plan(launch: &Launch, job: &Job<'_>, scratch: &Path, contained: bool) -> Plan {
    let mut spec = launch.spawn_spec(job.limits, scratch, contained);
    spec.bounds.time = None;
    spec.bounds.memory = spec.bounds.memory.saturating_add(HOST_MEMORY);
    // The kernel writes to a thread's rseq area, which restoring memory would undo.
    spec.env.push(variable("GLIBC_TUNABLES", "glibc.pthread.rseq=0"));
    let (mut sources, mut library) = (&[][..], None);
    match launch {
        Launch::Native { sanitized, .. } => {
            spec.privileges = Privileges::NativeHost;
            spec.argv.extend(job.args.iter().map(OsString::from));
            spec.env.push(variable("BANRYE_HOST", "1"));
            spec.env.extend(sanitized.then(|| sanitizer_variables(false)).into_iter().flatten());
        }
        Launch::Python { interpreter, script, preload, starter: Some(starter) } => {
            let host = starter.with_file_name(hosts::PYTHON_RERUNNING_HOST);
            spec.argv = vec![interpreter.into(), host.into(), script.into()];
            spec.argv.extend(preload.iter().map(OsString::from));
        }
        Launch::Python { interpreter, script, preload, starter: None } => {
            (sources, library) = (hosts::PYTHON_SOURCES, Some(hosts::NATIVE_LIBRARY));
            spec.privileges = Privileges::NativeHost;
            spec.argv = vec![interpreter.into(), sources[0].0.into(), LIBRARY.into(), script.into()];
            spec.argv.extend(preload.iter().map(OsString::from));
        }
        Launch::Java { java, classpath, main_class, properties, host } => {
            spec.argv = java_command(java, host.as_slice(), properties, job.limits);
            // The optimising compiler shares the host's one core, and would take most of a short search.
            spec.argv.insert(1, "-XX:TieredStopAtLevel=1".into());
            spec.argv.extend([hosts::JAVA_MAIN, main_class].map(OsString::from));
            spec.argv.extend(classpath.iter().map(OsString::from));
        }
        Launch::Node { node, script } => {
            sources = hosts::NODE_SOURCES;
            spec.argv = node_command(node, job.limits);
            spec.argv.extend([scratch.join(sources[0].0).into(), script.into()]);
        }
        Launch::Command { .. } => {}
    }
    Plan { spec, sources, library }
}

/// What a host fixes as it starts. A job that differs needs another host.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct HostConfig {
    memory: u64,
    output: u64,
    stack: Option<u64>,
    argument_count: usize,
}

impl HostConfig {
    pub(super) fn of(launch: &Launch, job: &Job<'_>) -> Self {
        // The C library has counted `main`'s arguments before the native host gets its turn.
        let argument_count = if matches!(launch, Launch::Native { .. }) { job.args.len() } else { 0 };
        Self { memory: job.limits.memory, output: job.limits.output, stack: job.limits.stack, argument_count }
    }
}
