//! Where banrye keeps things on this machine, and the settings that apply to a file.

use std::num::NonZero;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;

use banrye_check::problem::Context;
use banrye_check::settings::{SETTINGS_FILE, SettingsFile};
use banrye_check::{Workshop, locate};
use banrye_run::{Cache, Toolbox};
use banrye_text::Phrase;
use etcetera::BaseStrategy;

pub(crate) struct Environment {
    pub(crate) context: Context,
    pub(crate) toolbox: Toolbox,
    /// The user's settings file, whether or not it exists.
    pub(crate) user_settings: PathBuf,
    /// The settings files that apply, the weakest first.
    pub(crate) settings_read: Vec<PathBuf>,
    pub(crate) cache_size: u64,
    pub(crate) largest_values: Option<usize>,
}

impl Environment {
    /// For the working folder.
    pub(crate) fn here() -> Result<Self, Phrase> {
        Self::around(Path::new("_"), None)
    }

    /// The user's settings, overridden by those of each folder around `file`, then by a problem folder's.
    pub(crate) fn around(file: &Path, problem: Option<&Path>) -> Result<Self, Phrase> {
        let [config_dir, cache_dir, data_dir] = match etcetera::choose_base_strategy() {
            Ok(base) => [base.config_dir(), base.cache_dir(), base.data_dir()].map(|dir| dir.join("banrye")),
            Err(_) => ["config", "cache", "data"].map(|name| Path::new(".banrye").join(name)),
        };
        let user_settings = config_dir.join(SETTINGS_FILE);
        let folders = locate::enclosing_folders(file).into_iter().rev().chain(problem.map(Path::to_owned));
        let (mut languages, mut settings_read) = (banrye_run::Settings::default(), Vec::new());
        let (mut testlib, mut cache_size, mut largest_values) = (None, None, None);
        for path in
            [user_settings.clone()].into_iter().chain(folders.map(|folder| folder.join(SETTINGS_FILE)))
        {
            let Some(settings) = SettingsFile::read_if_present(&path)? else { continue };
            languages = languages.overridden_by(&settings.languages);
            testlib = settings.testlib.or(testlib);
            cache_size = settings.cache_size.or(cache_size);
            largest_values = settings.largest_values.or(largest_values);
            settings_read.push(path);
        }
        let (toolbox, cache_size) =
            (Toolbox::new(languages, cache_dir.clone()), cache_size.unwrap_or(Cache::DEFAULT_CAP));
        toolbox.cache().set_cap(cache_size);
        Ok(Self {
            toolbox,
            context: Context { cache_dir, data_dir, testlib },
            user_settings,
            settings_read,
            cache_size,
            largest_values,
        })
    }

    /// Runs on all cores, warm and contained.
    pub(crate) fn workshop(&self) -> Workshop<'_> {
        static NEVER: AtomicBool = AtomicBool::new(false);
        let jobs = std::thread::available_parallelism().map_or(1, NonZero::get);
        Workshop { toolbox: &self.toolbox, jobs, fresh: false, contained: true, stop: &NEVER }
    }
}
