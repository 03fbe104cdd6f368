//! What the languages that compile to an executable share: the warm host and linkers.

use std::fs;
use std::path::{Path, PathBuf};

use crate::Launch;
use crate::build::{BuildError, BuildFacts, BuildRequest, Call, Entry, Key, Runnable, Tool};
use crate::exec::hosts::{NATIVE_COMPILE_FLAGS, NATIVE_SOURCE};
use crate::exec::os;

/// The executable's name in its build folder.
pub(super) const EXECUTABLE: &str = if cfg!(windows) { "program.exe" } else { "program" };

/// The compiled native host.
pub(super) struct HostObject(Entry);

impl HostObject {
    pub(super) const IS_OFFERED: bool = os::HAS_FORKING_HOSTS;

    /// Compiles it, once for each compiler. `None` where it does not compile.
    pub(super) fn get(request: &BuildRequest<'_>, compiler: &Tool) -> Result<Option<Self>, BuildError> {
        if !Self::IS_OFFERED {
            return Ok(None);
        }
        let key = Key::of(("native host", compiler.identity(), NATIVE_SOURCE, NATIVE_COMPILE_FLAGS));
        let made = request.toolbox.cache().get_or_make(key, request.runner, |dir| {
            fs::write(dir.root.join("host.c"), NATIVE_SOURCE)?;
            let call = Call::new(&compiler.path).args(NATIVE_COMPILE_FLAGS);
            dir.run(call.args(["-x", "c", "-c", "host.c", "-o", "host.o"])).map(drop)
        });
        match made {
            Err(BuildError::Compile { .. }) => Ok(None),
            // Going on after a passing fault would leave a program without its host in the cache.
            made => made.map(|(entry, ())| Some(Self(entry))),
        }
    }

    /// The file to link into a program.
    pub(super) fn object(&self) -> PathBuf {
        self.0.path.join("host.o")
    }
}

/// The flag for a linker that is quicker than the system's own, if one is installed.
pub(super) fn fast_linker() -> Option<String> {
    let mut linkers = ["mold", "lld", "gold"].into_iter().filter(|_| cfg!(target_os = "linux"));
    linkers.find(|name| which::which(format!("ld.{name}")).is_ok()).map(|name| format!("-fuse-ld={name}"))
}

pub(super) fn runnable(
    request: &BuildRequest<'_>,
    root: &Path,
    facts: &BuildFacts,
    runtime: String,
) -> Runnable {
    let launch = Launch::Native {
        executable: root.join(EXECUTABLE),
        sanitized: request.flavour.is_sanitized(),
        hosted: facts.hosted,
        libraries: request.tool.dll_folders.clone(),
    };
    Runnable::new(launch, runtime)
}
