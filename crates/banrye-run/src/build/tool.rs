//! Finding compilers and interpreters, and remembering what they said about themselves.

use std::collections::{BTreeSet, HashMap};
use std::env;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};
use std::time::SystemTime;

use banrye_text::phrase;
use serde::{Deserialize, Serialize};

use super::cache::{Cache, Key, Stamp};
use super::commands::ToolRunner;
use super::{BuildError, Call, places};
use crate::threads::lock;

/// Variables and files by which version managers choose what a shim runs.
const SHIM_VARIABLES: &[&str] =
    &["PYENV_", "RUSTUP_", "ASDF_", "MISE_", "NODENV_", "JENV_", "GOENV_", "JAVA_HOME", "DEVELOPER_DIR"];
const SHIM_FILES: &[&str] = &[
    ".python-version",
    ".node-version",
    ".java-version",
    ".go-version",
    ".nvmrc",
    ".tool-versions",
    "mise.toml",
    ".mise.toml",
    "rust-toolchain",
    "rust-toolchain.toml",
];
const SHIM_HOMES: &[(&str, &str, &str)] = &[
    ("PYENV_ROOT", ".pyenv", "version"),
    ("RUSTUP_HOME", ".rustup", "settings.toml"),
    ("NODENV_ROOT", ".nodenv", "version"),
    ("JENV_ROOT", ".jenv", "version"),
    ("MISE_CONFIG_DIR", ".config/mise", "config.toml"),
    ("HOME", "", ".tool-versions"),
];

/// A shim of a version manager that we do not know is asked again after this long.
const SHIM_TRUST_SECONDS: u64 = 3600;

/// Runs the command at a path to learn what it is and which version.
pub(crate) type Identify = fn(&Path, ToolRunner<'_>) -> Result<Tool, BuildError>;

/// A compiler or an interpreter.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Tool {
    /// The real command, behind any shim.
    pub(crate) path: PathBuf,
    /// Whose it is, such as `GCC`.
    pub(crate) maker: String,
    pub(crate) version: String,
    /// Its other files, a change in which is an upgrade.
    pub(crate) parts: Vec<PathBuf>,
    /// Python: the names of the standard modules.
    pub(crate) modules: BTreeSet<String>,
    /// C and C++: whether it brings the sanitizers' libraries.
    pub(crate) has_sanitizers: bool,
    /// On Windows, where the programs that it builds find the DLLs that are not linked in.
    pub(crate) dll_folders: Vec<PathBuf>,
    /// The variables that it needs.
    pub(crate) env: Vec<(String, String)>,
}

impl Tool {
    /// The start of a command line that runs it.
    pub(crate) fn call(&self) -> Call {
        self.env.iter().fold(Call::new(&self.path), |call, (name, value)| call.env(name, value))
    }

    /// The first `parts` numbers of the version.
    pub(crate) fn release(&self, parts: usize) -> String {
        self.version.split('.').take(parts).collect::<Vec<_>>().join(".")
    }

    pub(crate) fn major(&self) -> u32 {
        self.release(1).parse().unwrap_or(0)
    }

    /// Changes whenever the tool does.
    pub(crate) fn identity(&self) -> Key {
        let stamps: Vec<_> = self.parts.iter().chain([&self.path]).map(|path| Stamp::of(path)).collect();
        Key::of(("tool", &self.path, &self.version, self.has_sanitizers, stamps))
    }
}

/// What a tool said about itself, kept so that later builds need not ask.
#[derive(Clone, Serialize, Deserialize)]
struct CachedTool {
    tool: Tool,
    identity: Key,
    /// When to ask again although nothing seems to have changed.
    expiry: Option<u64>,
}

impl CachedTool {
    fn is_current(&self) -> bool {
        self.identity == self.tool.identity() && self.expiry.is_none_or(|expiry| now() < expiry)
    }
}

/// The tools found so far.
#[derive(Default)]
pub(super) struct Tools(Mutex<HashMap<Key, Arc<Mutex<Option<CachedTool>>>>>);

impl Tools {
    /// The first of `commands` that exists and answers. `None` if none exists.
    pub(super) fn find(
        &self,
        cache: &Cache,
        language: &str,
        commands: &[&Path],
        identify: impl Fn(&Path) -> Result<Tool, BuildError> + Copy,
    ) -> Option<Result<Arc<Tool>, BuildError>> {
        let mut first_failure = None;
        for found in commands.iter().flat_map(|command| places::of(command)) {
            let found = std::path::absolute(&found).unwrap_or(found);
            match self.recall_or_ask(cache, language, &found, identify) {
                Ok(tool) => return Some(Ok(tool)),
                Err(BuildError::Unable(_)) if places::is_store_stub(&found) => {}
                Err(error) => _ = first_failure.get_or_insert(error),
            }
        }
        first_failure.map(Err)
    }

    fn recall_or_ask(
        &self,
        cache: &Cache,
        language: &str,
        found: &Path,
        identify: impl Fn(&Path) -> Result<Tool, BuildError> + Copy,
    ) -> Result<Arc<Tool>, BuildError> {
        let key = Key::of(("probe", language, found, Stamp::of(found), shim_choices()));
        let slot = Arc::clone(lock(&self.0).entry(key).or_default());
        let mut slot = lock(&slot);
        let stored = || serde_json::from_slice(&cache.read_blob(key.to_string())?).ok();
        let cached = match slot.take().or_else(stored).filter(CachedTool::is_current) {
            Some(cached) => cached,
            None => {
                let tool = identify(found).map_err(|error| not_working(found, error))?;
                let is_shim = Stamp::of(found) != Stamp::of(&tool.path);
                let expiry = is_shim.then(|| now() + SHIM_TRUST_SECONDS);
                let cached = CachedTool { identity: tool.identity(), tool, expiry };
                cache.write_blob(key.to_string(), &serde_json::to_vec(&cached).unwrap_or_default());
                cached
            }
        };
        Ok(Arc::new(slot.insert(cached).tool.clone()))
    }
}

/// The first thing in the text that looks like `12.2.0`.
pub(crate) fn version_in(text: &str) -> String {
    let words = text.split(|c: char| !c.is_ascii_digit() && c != '.').map(|word| word.trim_matches('.'));
    let mut numbers = words.filter(|word| !word.is_empty());
    numbers.clone().find(|word| word.contains('.')).or_else(|| numbers.next()).unwrap_or_default().to_owned()
}

fn not_working(found: &Path, error: BuildError) -> BuildError {
    let BuildError::Compile { output, .. } = error else { return error };
    let (path, said) = (found.display(), output.lines().next().unwrap_or_default());
    BuildError::Unable(phrase!(
        "{path} does not work (it says: {said}); reinstall it, or name another as `compiler` in the settings",
        "{path}이(가) 동작하지 않습니다({said}). 다시 설치하거나 설정의 `compiler`에 다른 것을 지정하세요"
    ))
}

/// All that we know to steer a shim.
fn shim_choices() -> Key {
    let steers = |name: &str| SHIM_VARIABLES.iter().any(|prefix| name.starts_with(prefix));
    let variables: BTreeSet<_> = env::vars_os().filter(|(name, _)| steers(&name.to_string_lossy())).collect();
    let (cwd, home) = (env::current_dir().unwrap_or_default(), env::home_dir().unwrap_or_default());
    let local = cwd.ancestors().flat_map(|folder| SHIM_FILES.iter().map(|name| folder.join(name)));
    let global = SHIM_HOMES.iter().map(|(variable, default, name)| {
        env::var_os(variable).map_or_else(|| home.join(default), PathBuf::from).join(name)
    });
    let stamps: Vec<_> = local.chain(global).filter_map(|path| Stamp::of(&path)).collect();
    Key::of((variables, stamps))
}

fn now() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().map_or(0, |time| time.as_secs())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn versions_are_found_among_other_words() {
        assert_eq!(version_in("go version go1.22.3 linux/amd64"), "1.22.3");
        assert_eq!(version_in("javac 21"), "21");
        assert_eq!(version_in("x86_64 rustc 1.95.0-nightly"), "1.95.0");
    }
}
