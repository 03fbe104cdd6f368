//! Runs one program many times.

use std::ffi::OsString;

use banrye_text::Phrase;

use super::os::Warden;
use super::warm::WarmRunner;
use super::{Ending, Job, Launch, Run, RunError, RunnerOptions, fresh, machine_fault, symptoms};
use crate::Cancel;

/// Runs one program, for one worker. Dropping it ends its processes and removes its folders.
pub struct Runner {
    launch: Launch,
    options: RunnerOptions,
    warden: Option<Warden>,
    warm: Option<WarmRunner>,
    tried_without_files: bool,
    does_without_files: bool,
}

impl Runner {
    /// Starts nothing until the first run.
    pub fn new(launch: &Launch, options: RunnerOptions) -> Self {
        let warm = options.warm.then(|| WarmRunner::new(launch));
        Self {
            launch: launch.clone(),
            options,
            warden: None,
            warm,
            tried_without_files: false,
            does_without_files: false,
        }
    }

    /// Makes one run: warm if it can, and otherwise fresh.
    pub fn run(&mut self, job: &Job<'_>) -> Result<Run, RunError> {
        self.run_until(job, &Cancel::default())
    }

    /// As [`run`](Self::run), but ends with [`RunError::Cancelled`] once `cancel` is cancelled.
    pub fn run_until(&mut self, job: &Job<'_>, cancel: &Cancel) -> Result<Run, RunError> {
        let run = self.run_either_way(job, cancel)?;
        let may_differ = !self.options.input_files.is_empty() && !self.tried_without_files;
        if !may_differ || run.ending != Ending::Exited(0) || job.input.is_empty() || run.collected.is_some() {
            return Ok(run);
        }
        if !run.stdout.is_empty() && run.read_input != Some(true) {
            return Ok(run);
        }
        let bare = self.run_without_files(&Job { fresh: true, ..*job }, cancel)?;
        self.tried_without_files = true;
        Ok(bare.unwrap_or(run))
    }

    /// A program may open `input.txt` only on a branch that it does not take. Another finds it and answers in
    /// `output.txt`, though on a judge it needs neither. That one gets no files from now on, and its run is given.
    fn run_without_files(&mut self, job: &Job<'_>, cancel: &Cancel) -> Result<Option<Run>, RunError> {
        let with_files = self.run_either_way(job, cancel)?;
        let answered_in_file = with_files.answer_file().is_some();
        if !answered_in_file && with_files.read_input != Some(true) {
            return Ok(None);
        }
        let files = std::mem::take(&mut self.options.input_files);
        let bare = self.run_either_way(job, cancel);
        self.does_without_files = bare.as_ref().is_ok_and(|bare| {
            let is_alike = (bare.ending, &bare.stdout) == (with_files.ending, &with_files.stdout);
            bare.read_input == Some(true) && (is_alike || answered_in_file)
        });
        if self.does_without_files && answered_in_file {
            return bare.map(Some);
        }
        self.options.input_files = files;
        bare.map(|_| None)
    }

    fn run_either_way(&mut self, job: &Job<'_>, cancel: &Cancel) -> Result<Run, RunError> {
        if let Some(warm) = self.warm.as_mut().filter(|_| !job.fresh)
            && let Some(mut run) = warm.run(&self.launch, &self.options, job, cancel)?
        {
            run.symptoms = symptoms::of(&self.launch, run.ending, &run.stderr);
            // A host's memory holds more than the one run, so only a fresh run can give that verdict.
            let lacked_memory =
                run.ending == Ending::MemoryLimit || self.launch.was_refused_memory(&run, job.limits);
            if !lacked_memory && machine_fault::of(&self.launch, &run, job.limits).is_none() {
                return Ok(run);
            }
            warm.note_death();
        }
        let mut run = self.run_fresh(job, cancel)?;
        run.symptoms = symptoms::of(&self.launch, run.ending, &run.stderr);
        if let Some(cause) = machine_fault::of(&self.launch, &run, job.limits) {
            return Err(RunError::Failed(cause));
        }
        if self.launch.was_refused_memory(&run, job.limits) {
            run.ending = Ending::MemoryLimit;
        }
        Ok(run)
    }

    /// Whether the program has been seen to run as well without its input files.
    pub fn does_without_files(&self) -> bool {
        self.does_without_files
    }

    /// Why this runner cannot start warm, if it was asked to and cannot.
    pub fn fallback_reason(&self) -> Option<&Phrase> {
        self.warm.as_ref()?.given_up()
    }

    fn run_fresh(&mut self, job: &Job<'_>, cancel: &Cancel) -> Result<Run, RunError> {
        // After an error the warden's state is unknown, so it is put back only on success.
        let mut warden = self.warden.take().map_or_else(Warden::spawn, Ok)?;
        warden.scratch.prepare(job, &self.options.input_files)?;
        let mut spec = self.launch.spawn_spec(job.limits, warden.scratch.path(), self.options.contained);
        spec.argv.extend(job.args.iter().map(OsString::from));
        let mut run = fresh::run(&mut warden, &spec, job.input, cancel)?;
        run.collected = warden.scratch.collect(&self.options.output_files);
        self.warden = Some(warden);
        if !self.options.input_files.is_empty() {
            // It may have read one of the files instead, and not every disk records that.
            run.read_input = run.read_input.filter(|&read| read);
        }
        Ok(run)
    }
}
