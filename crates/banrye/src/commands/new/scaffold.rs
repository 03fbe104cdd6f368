//! The files of a new problem folder. Nothing that exists is ever replaced.

use std::collections::HashSet;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use banrye_problem::folder::{DESCRIPTION_FILE, SAMPLES_FOLDER, samples_in};
use banrye_problem::settings::{FORMAT, SETTINGS_FILE};
use banrye_problem::{Problem, Sample, unwritable, write_new};
use banrye_text::{Phrase, tr};

/// An input and its answer.
type Pair = (String, Option<String>);

pub(crate) struct Scaffold {
    settings: toml::Table,
    /// The inputs of the samples that the folder already has.
    present: Vec<String>,
    pub(crate) samples: Vec<Pair>,
    /// Without one, it is drafted from the samples.
    pub(crate) description: Option<String>,
    /// A file name and its text.
    pub(crate) reference: Option<(String, String)>,
    /// The same for the statement, which checks go on reading for how outputs are judged.
    pub(crate) statement: Option<(String, String)>,
}

/// What became of one file.
pub(crate) struct Made {
    pub(crate) path: PathBuf,
    /// False if one was there already.
    pub(crate) written: bool,
    text: String,
}

impl Made {
    /// The description, if this is one that was just written.
    pub(crate) fn draft(&self) -> Option<&str> {
        (self.written && self.path.ends_with(DESCRIPTION_FILE)).then_some(&self.text)
    }

    /// The settings, if these are ones that could not be written because the file was there.
    pub(crate) fn unwritten_settings(&self) -> Option<&str> {
        (!self.written && self.path.ends_with(SETTINGS_FILE)).then_some(&self.text)
    }
}

impl Scaffold {
    /// The title, limits and samples of `problem`, less repeats and those that `dir` already has.
    pub(crate) fn of(problem: &Problem, dir: &Path) -> Result<Self, Phrase> {
        let read = |sample: &Sample| {
            Ok((sample.input.read()?, sample.answer.as_ref().map(|answer| answer.read()).transpose()?))
        };
        let present = samples_in(&dir.join(SAMPLES_FOLDER))?
            .iter()
            .map(|sample| sample.input.read())
            .collect::<Result<Vec<_>, _>>()?;
        let mut samples = problem.samples.iter().map(read).collect::<Result<Vec<Pair>, Phrase>>()?;
        let mut seen: HashSet<String> = present.iter().cloned().collect();
        samples.retain(|(input, _)| seen.insert(input.clone()));

        let mut settings = toml::Table::new();
        let mut set = |key: &str, value: toml::Value| settings.insert(key.to_owned(), value);
        let (milliseconds, kilobytes) = (problem.limits.time.as_millis(), problem.limits.memory >> 10);
        set("title", problem.title.to_string().split_whitespace().collect::<Vec<_>>().join(" ").into());
        set(
            "time-limit",
            if milliseconds % 1000 == 0 {
                format!("{}s", milliseconds / 1000)
            } else {
                format!("{milliseconds}ms")
            }
            .into(),
        );
        set(
            "memory-limit",
            if kilobytes % 1024 == 0 { format!("{}M", kilobytes / 1024) } else { format!("{kilobytes}K") }
                .into(),
        );
        if let Some(id) = &problem.id {
            set("id", id.as_str().into());
        }
        if problem.judge.platform.is_known() {
            set("judge", problem.judge.name.into());
        }
        let files = problem
            .files
            .iter()
            .flat_map(|files| [("input-file", &files.input), ("output-file", &files.output)]);
        for (key, name) in files.filter_map(|(key, name)| Some((key, name.as_deref()?))) {
            set(key, name.into());
        }
        if !problem.allowance {
            set("allowance", false.into());
        }
        Ok(Self { settings, present, samples, description: None, reference: None, statement: None })
    }

    pub(crate) fn has_samples(&self) -> bool {
        !self.present.is_empty() || !self.samples.is_empty()
    }

    pub(crate) fn set_url(&mut self, url: &str) {
        self.settings.insert("url".to_owned(), url.into());
    }

    /// The settings come last: they make the folder a problem, which by then is whole.
    pub(crate) fn write(self, dir: &Path) -> Result<Vec<Made>, Phrase> {
        let settings = self.settings_text();
        let inputs: Vec<&str> = self
            .present
            .iter()
            .chain(self.samples.iter().map(|(input, _)| input))
            .map(String::as_str)
            .collect();
        let description = self.description.or_else(|| banrye_shape::draft(&inputs));

        let samples = dir.join(SAMPLES_FOLDER);
        fs::create_dir_all(&samples).map_err(|error| unwritable(&samples, &error))?;
        let is_free = |stem: &PathBuf| {
            ["in", "out", "ans"].iter().all(|ending| stem.with_extension(ending).symlink_metadata().is_err())
        };
        let free_stems = (1..).map(|number: usize| samples.join(number.to_string())).filter(is_free);
        let mut files = Vec::new();
        for ((input, answer), stem) in self.samples.into_iter().zip(free_stems) {
            files.push((stem.with_extension("in"), input));
            files.extend(answer.map(|answer| (stem.with_extension("out"), answer)));
        }
        files.extend(
            self.reference.into_iter().chain(self.statement).map(|(name, source)| (dir.join(name), source)),
        );
        files.extend(description.map(|description| (dir.join(DESCRIPTION_FILE), description)));
        files.push((dir.join(SETTINGS_FILE), settings));
        let make = |(path, text): (PathBuf, String)| match write_new(&path, text.as_bytes()) {
            Err(error) if error.kind() != ErrorKind::AlreadyExists => Err(unwritable(&path, &error)),
            outcome => Ok(Made { written: outcome.is_ok(), path, text }),
        };
        files.into_iter().map(make).collect()
    }

    fn settings_text(&self) -> String {
        let order = [
            "title",
            "id",
            "url",
            "judge",
            "time-limit",
            "memory-limit",
            "allowance",
            "input-file",
            "output-file",
        ];
        let lines: String =
            order.iter().filter_map(|&key| Some(format!("{key} = {}\n", self.settings.get(key)?))).collect();
        let advice = tr!("# For answers that are real numbers:", "# 답이 실수라면:");
        format!("format = {FORMAT}\n{lines}\n{advice}\n# tolerance = 1e-6\n")
    }
}
