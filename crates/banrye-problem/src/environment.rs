//! Where banrye keeps things on this machine, and the settings that apply to a file.

use std::path::{Path, PathBuf};

use banrye_run::{Cache, Toolbox};
use banrye_text::Phrase;
use etcetera::BaseStrategy;

use crate::judges::OnlineJudge;
use crate::locate;
use crate::problem::Context;
use crate::settings::{SETTINGS_FILE, SettingsFile};

/// The settings of one place, with the compilers and the cache that they choose.
pub struct Environment {
    /// Where archives and unpacked packages are.
    pub context: Context,
    /// The compilers and the cache.
    pub toolbox: Toolbox,
    /// The user's settings file, whether or not it exists.
    pub user_settings: PathBuf,
    /// The settings files that apply, the weakest first.
    pub settings_read: Vec<PathBuf>,
    /// The cap on the cache, in bytes.
    pub cache_size: u64,
    pub(crate) largest_values: Option<usize>,
    pub(crate) judge: Option<&'static OnlineJudge>,
}

impl Environment {
    /// For the working folder.
    pub fn here() -> Result<Self, Phrase> {
        Self::around(Path::new("_"), None)
    }

    /// The user's settings alone.
    pub fn of_user() -> Result<Self, Phrase> {
        Self::overridden_in([])
    }

    /// The user's settings, overridden by those of each folder around `file`, then by a problem folder's.
    pub fn around(file: &Path, problem: Option<&Path>) -> Result<Self, Phrase> {
        Self::overridden_in(
            locate::enclosing_folders(file).into_iter().rev().chain(problem.map(Path::to_owned)),
        )
    }

    fn overridden_in(folders: impl IntoIterator<Item = PathBuf>) -> Result<Self, Phrase> {
        let [config_dir, cache_dir, data_dir] = match etcetera::choose_base_strategy() {
            Ok(base) => [base.config_dir(), base.cache_dir(), base.data_dir()].map(|dir| dir.join("banrye")),
            Err(_) => ["config", "cache", "data"].map(|name| Path::new(".banrye").join(name)),
        };
        let user_settings = config_dir.join(SETTINGS_FILE);
        let (mut languages, mut settings_read) = (banrye_run::Settings::default(), Vec::new());
        let (mut testlib, mut cache_size, mut largest_values, mut judge) = (None, None, None, None);
        for path in [user_settings.clone()]
            .into_iter()
            .chain(folders.into_iter().map(|folder| folder.join(SETTINGS_FILE)))
        {
            let Some(settings) = SettingsFile::read_if_present(&path)? else { continue };
            languages = languages.overridden_by(&settings.languages);
            testlib = settings.testlib.or(testlib);
            cache_size = settings.cache_size.or(cache_size);
            largest_values = settings.largest_values.or(largest_values);
            judge = settings.judge.or(judge);
            settings_read.push(path);
        }
        let (toolbox, cache_size) =
            (Toolbox::new(languages, cache_dir.clone()), cache_size.unwrap_or(Cache::DEFAULT_CAP));
        toolbox.cache().set_cap(cache_size);
        Ok(Self {
            toolbox,
            context: Context { cache_dir, data_dir, testlib, ..Context::default() },
            user_settings,
            settings_read,
            cache_size,
            largest_values,
            judge,
        })
    }
}
