//! The settings file, `banrye.toml`: the user's, a folder's and a problem's are one format.

use std::path::{Path, PathBuf};
use std::time::Duration;

use banrye_call::Order;
use banrye_text::{Phrase, phrase, tidy};
use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::compare::{Comparison, LetterCase, Spacing, Tolerance};
use crate::judges::{self, OnlineJudge};
use crate::problem::{
    Judging, MAX_METADATA_BYTES, NamedFiles, Problem, parse_duration, parse_memory, plain_file_name,
    read_found,
};

/// The name of a settings file.
pub const SETTINGS_FILE: &str = "banrye.toml";
/// The newest format that this version reads, and the one that it writes.
pub const FORMAT: u32 = 1;
/// The most that `largest-values` may be.
pub const MAX_LARGEST_VALUES: usize = 50_000_000;

/// One settings file. Its paths are already joined to its folder.
#[derive(Clone, Default, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct SettingsFile {
    #[serde(rename = "format")]
    _format: Option<u32>,
    /// Compilers, flags and added languages.
    pub languages: banrye_run::Settings,
    /// The folder that holds `testlib.h`.
    pub testlib: Option<PathBuf>,
    /// The cap on the cache, in bytes.
    #[serde(deserialize_with = "memory")]
    pub cache_size: Option<u64>,
    /// The most values in a generated input.
    #[serde(deserialize_with = "value_count")]
    pub largest_values: Option<usize>,
    /// The judge of the problem, or of the problems whose own judge is not known.
    #[serde(deserialize_with = "judge")]
    pub judge: Option<&'static OnlineJudge>,

    title: Option<String>,
    title_ko: Option<String>,
    id: Option<String>,
    /// The address of the statement.
    pub url: Option<String>,
    #[serde(deserialize_with = "duration")]
    time_limit: Option<Duration>,
    #[serde(deserialize_with = "memory")]
    memory_limit: Option<u64>,
    #[serde(deserialize_with = "memory")]
    output_limit: Option<u64>,
    allowance: Option<bool>,
    compare: Compare,
    #[serde(deserialize_with = "file_name")]
    input_file: Option<String>,
    #[serde(deserialize_with = "file_name")]
    output_file: Option<String>,
    ignore_case: Option<bool>,
    any_order: Option<AnyOrder>,
    #[serde(deserialize_with = "tolerance")]
    tolerance: Option<f64>,
    pub(crate) input: Option<PathBuf>,
    pub(crate) reference: Option<PathBuf>,
    pub(crate) generators: Option<Vec<PathBuf>>,
    pub(crate) validator: Option<PathBuf>,
    pub(crate) checker: Option<PathBuf>,
}

#[derive(Clone, Copy, Default, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum Compare {
    #[default]
    Tokens,
    Exact,
}

#[derive(Clone, Copy, Deserialize, PartialEq)]
#[serde(rename_all = "kebab-case")]
enum AnyOrder {
    Top,
    Deep,
}

impl SettingsFile {
    /// Reads the file at `path`, if there is one.
    pub fn read_if_present(path: &Path) -> Result<Option<Self>, Phrase> {
        path.is_file().then(|| Self::parse(&read_found(path, MAX_METADATA_BYTES)?, path)).transpose()
    }

    pub(crate) fn parse(text: &str, path: &Path) -> Result<Self, Phrase> {
        let name = path.display();
        let text = tidy(text);
        let mistake = |error: toml::de::Error| {
            let line = error
                .span()
                .and_then(|span| text.get(..span.start))
                .map_or(1, |before| before.matches('\n').count() + 1);
            let cause = error.message().trim_end();
            phrase!("{name}, line {line}: {cause}", "{name} {line}번째 줄: {cause}")
        };
        // A newer format may have keys that we do not know, so its number is read first.
        #[derive(Deserialize)]
        struct Header {
            format: Option<u32>,
        }
        if let Some(format) =
            toml::from_str::<Header>(&text).map_err(mistake)?.format.filter(|&format| format > FORMAT)
        {
            return Err(phrase!(
                "{name} is in format {format}, and this banrye reads up to {FORMAT}; update banrye",
                "{name} 파일의 형식은 {format}인데 이 banrye는 {FORMAT}까지 읽습니다. banrye를 업데이트하세요"
            ));
        }
        let mut settings: Self = toml::from_str(&text).map_err(mistake)?;
        settings.join_paths(path.parent().unwrap_or(Path::new("")));
        Ok(settings)
    }

    fn join_paths(&mut self, folder: &Path) {
        self.languages = std::mem::take(&mut self.languages).relative_to(folder);
        let single =
            [&mut self.testlib, &mut self.input, &mut self.reference, &mut self.validator, &mut self.checker];
        for path in single.into_iter().flatten().chain(self.generators.iter_mut().flatten()) {
            *path = folder.join(&*path);
        }
        // People name the header as often as its folder.
        if let Some(header) = self.testlib.as_mut().filter(|path| path.ends_with("testlib.h")) {
            header.pop();
        }
    }

    /// The problem's name, if the file gives one.
    pub(crate) fn title(&self) -> Option<Phrase> {
        let english = self.title.as_ref().or(self.title_ko.as_ref())?;
        let korean = self.title_ko.as_ref().unwrap_or(english);
        Some(phrase!("{english}", "{korean}"))
    }

    pub(crate) fn states_time_limit(&self) -> bool {
        self.time_limit.is_some()
    }

    /// Sets the problem's name, limits and comparison.
    pub(crate) fn apply(&self, problem: &mut Problem) {
        if let Some(title) = self.title() {
            problem.title = title;
        }
        problem.id = self.id.clone().or(problem.id.take());
        let limits = &mut problem.limits;
        limits.time = self.time_limit.unwrap_or(limits.time);
        limits.memory = self.memory_limit.unwrap_or(limits.memory);
        limits.output = self.output_limit.unwrap_or(limits.output);
        problem.states_time_limit = self.time_limit.is_some();
        problem.states_memory_limit = self.memory_limit.is_some();
        problem.states_output_limit |= self.output_limit.is_some();
        problem.allowance &= self.allowance != Some(false);
        let of_address = || Some(judges::at(self.url.as_ref()?)?.0);
        problem.judge = self.judge.or_else(of_address).unwrap_or(problem.judge);
        if self.input_file.is_some() || self.output_file.is_some() {
            problem.files =
                Some(NamedFiles { input: self.input_file.clone(), output: self.output_file.clone() });
        }
        problem.largest_values = self.largest_values.unwrap_or(problem.largest_values);
        problem.judging = Judging::Compare(Comparison {
            spacing: if self.compare == Compare::Exact { Spacing::Exact } else { Spacing::Free },
            letter_case: match self.ignore_case {
                None => LetterCase::Unstated,
                Some(true) => LetterCase::Free,
                Some(false) => LetterCase::Counts,
            },
            tolerance: self.tolerance.map(Tolerance::either),
            values: None,
        });
        problem.order = self
            .any_order
            .map(|level| if level == AnyOrder::Deep { Order::FreeThroughout } else { Order::FreeAtTop });
    }
}

/// A value that has a parser of its own. A bare number is read as its text.
fn parsed<'de, D: Deserializer<'de>, T>(
    from: D,
    parse: fn(&str) -> Result<T, Phrase>,
) -> Result<Option<T>, D::Error> {
    let text = match toml::Value::deserialize(from)? {
        toml::Value::String(text) => text,
        other => other.to_string(),
    };
    parse(&text).map(Some).map_err(D::Error::custom)
}

fn duration<'de, D: Deserializer<'de>>(from: D) -> Result<Option<Duration>, D::Error> {
    parsed(from, parse_duration)
}

fn memory<'de, D: Deserializer<'de>>(from: D) -> Result<Option<u64>, D::Error> {
    parsed(from, parse_memory)
}

fn tolerance<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    parsed(from, crate::problem::parse_tolerance)
}

fn judge<'de, D: Deserializer<'de>>(from: D) -> Result<Option<&'static OnlineJudge>, D::Error> {
    parsed(from, judges::named)
}

fn file_name<'de, D: Deserializer<'de>>(from: D) -> Result<Option<String>, D::Error> {
    parsed(from, plain_file_name)
}

fn value_count<'de, D: Deserializer<'de>>(from: D) -> Result<Option<usize>, D::Error> {
    parsed(from, |text| {
        text.parse().ok().filter(|count| (1..=MAX_LARGEST_VALUES).contains(count)).ok_or_else(|| {
            phrase!(
                "expected a number from 1 to {MAX_LARGEST_VALUES}",
                "1부터 {MAX_LARGEST_VALUES}까지의 수가 필요합니다"
            )
        })
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn error(text: &str) -> String {
        SettingsFile::parse(text, Path::new(SETTINGS_FILE)).err().unwrap().english().to_owned()
    }

    #[test]
    fn a_newer_format_is_named_before_its_keys_are_looked_at() {
        assert!(
            error("limits = {time = 1}\ntitle = [1]\nformat = 2").ends_with("reads up to 1; update banrye")
        );
    }

    #[test]
    fn a_mistake_is_given_its_line() {
        assert!(
            error("format = 1\ntimelimit = 1").starts_with("banrye.toml, line 2: unknown field `timelimit`")
        );
        assert!(error("\n\ntime-limit = 'soon'").starts_with("banrye.toml, line 3: `soon` is not a time"));
    }
}
