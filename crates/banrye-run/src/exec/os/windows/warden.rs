//! The warden: it owns a scratch folder, and runs one program at a time in a Job Object of that program's own.
//!
//! It needs no process or thread, because Windows ends a job when banrye ends. A program is sampled by the thread
//! that waits for it. A scratch folder that a killed banrye left is removed by a later one.

use std::fs::{self, File};
use std::os::windows::io::{AsHandle, AsRawHandle, RawHandle};
use std::os::windows::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command};
use std::sync::Once;
use std::time::{Duration, Instant};
use std::{env, io, thread};

use windows_sys::Win32::Foundation::WAIT_TIMEOUT;
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW, CREATE_SUSPENDED, DETACHED_PROCESS, WaitForSingleObject,
};

use super::files::{FolderLock, path_for_tools};
use super::job::{Job, memory_of};
use super::{HostLink, console, crashes, with_stack};
use crate::Cancel;
use crate::exec::meter::Usage;
use crate::exec::scratch::Scratch;
use crate::exec::spawn::{Privileges, SpawnSpec};
use crate::exec::watch::{Report, TICK, Watch};
use crate::exec::{Ending, RunError};

/// How long the processes of an ended job may take to let go of their files.
const LONGEST_DYING: Duration = Duration::from_secs(5);

/// A younger folder may be one whose maker has yet to lock it.
const ABANDONED_AFTER: Duration = Duration::from_secs(60);

// The standard library starts a process suspended, but keeps no handle of its thread to resume it by.
#[link(name = "ntdll")]
unsafe extern "system" {
    fn NtResumeProcess(process: RawHandle) -> i32;
}

pub(in crate::exec) struct Warden {
    pub scratch: Scratch,
    _in_use: Option<FolderLock>,
    running: Option<Running>,
    resized: Option<Resized>,
}

/// The last executable and stack that were asked for, and the copy that has that stack.
struct Resized {
    executable: PathBuf,
    stack: u64,
    copy: PathBuf,
}

struct Running {
    child: Child,
    job: Job,
    watch: Watch,
    breach: Option<Ending>,
}

impl Warden {
    pub(in crate::exec) fn spawn() -> Result<Self, RunError> {
        static SWEEP: Once = Once::new();
        Job::enclose_this_process();
        let parent = env::temp_dir().join("banrye");
        SWEEP.call_once(|| remove_abandoned(&parent));
        let made = fs::create_dir_all(&parent).and_then(|()| Scratch::create_in(&path_for_tools(parent)));
        let scratch = made.map_err(|error| Scratch::not_made(&error))?;
        Ok(Self { _in_use: FolderLock::shared(scratch.path()), scratch, running: None, resized: None })
    }

    /// Starts a program with these as its standard input, output and error.
    pub(in crate::exec) fn start(&mut self, spec: &SpawnSpec, streams: [&File; 3]) -> Result<(), RunError> {
        self.running = Some(self.create(spec, streams).map_err(|error| spec.not_started(&error))?);
        Ok(())
    }

    /// Starts a warm host. None of those that run here takes a library.
    pub(in crate::exec) fn start_host(
        &mut self,
        mut spec: SpawnSpec,
        streams: [&File; 3],
        _library: Option<&[u8]>,
    ) -> Result<HostLink, RunError> {
        let mut link = HostLink::new(self.scratch.path())?;
        spec.env.extend(link.variables());
        self.start(&spec, streams)?;
        link.host =
            self.running.as_ref().map(|host| host.child.as_handle().try_clone_to_owned()).transpose()?;
        Ok(link)
    }

    fn create(&mut self, spec: &SpawnSpec, [input, output, errors]: [&File; 3]) -> io::Result<Running> {
        let (program, args) = spec.argv.split_first().ok_or(io::ErrorKind::InvalidInput)?;
        let program =
            if spec.is_native { self.resize(program.as_ref(), spec.bounds.stack)? } else { program.into() };
        // An interpreter may be a launcher that starts the real one, as in Python's virtual environments.
        let is_alone = spec.is_native && spec.contained && spec.privileges == Privileges::Program;
        // Each of these keeps Ctrl-C away. A child of a process without a console would open a window.
        let console = match (is_alone, console::has_console()) {
            (true, _) => DETACHED_PROCESS,
            (false, true) => CREATE_NEW_PROCESS_GROUP,
            (false, false) => CREATE_NO_WINDOW,
        };
        let job = Job::for_program(spec.bounds.memory, !is_alone)?;
        let mut command = Command::new(program);
        command.args(args).env_clear().envs(spec.env.iter().cloned()).current_dir(&spec.cwd);
        command.stdin(input.try_clone()?).stdout(output.try_clone()?).stderr(errors.try_clone()?);
        let outputs = vec![output.try_clone()?, errors.try_clone()?];
        let mut child = command.creation_flags(CREATE_SUSPENDED | console).spawn()?;
        job.add(child.as_raw_handle()).inspect_err(|_| _ = child.kill())?;
        let mut watch = Watch::new(spec.bounds, outputs);
        watch.record(&job.sample());
        // SAFETY: the handle is that of our own suspended child.
        match unsafe { NtResumeProcess(child.as_raw_handle()) } {
            0.. => Ok(Running { child, job, watch, breach: None }),
            status => Err(io::Error::other(crashes::crash_name(status))),
        }
    }

    fn resize(&mut self, executable: &Path, stack: u64) -> io::Result<PathBuf> {
        let copy =
            match self.resized.take().filter(|last| last.executable == executable && last.stack == stack) {
                Some(last) => last.copy,
                None => with_stack(executable, stack, executable.parent().unwrap_or(executable))?,
            };
        self.resized = Some(Resized { executable: executable.to_owned(), stack, copy: copy.clone() });
        Ok(copy)
    }

    /// Waits for the program to end, by itself or at a limit.
    pub(in crate::exec) fn wait(&mut self, cancel: &Cancel) -> Result<Report, RunError> {
        while self.running.as_ref().is_some_and(|running| !has_ended(&running.child, TICK)) {
            if cancel.is_cancelled() {
                self.stop()?;
                return Err(RunError::Cancelled);
            }
            self.sample();
        }
        self.stop()
    }

    /// Ends the program now, unless it has just ended, and all that it started.
    pub(in crate::exec) fn stop(&mut self) -> Result<Report, RunError> {
        let Running { mut child, job, mut watch, breach } =
            self.running.take().ok_or(io::Error::from(io::ErrorKind::NotFound))?;
        let last = job.sample();
        watch.record(&last);
        let peak_memory = memory_of(child.as_raw_handle()).PeakWorkingSetSize as u64;
        job.terminate();
        let ending = crashes::ending(child.wait()?.code().unwrap_or_default());
        let ended = Instant::now();
        while !job.is_empty() && ended.elapsed() < LONGEST_DYING {
            thread::sleep(Duration::from_millis(1));
        }
        Ok(watch.report(breach.unwrap_or(ending), last.cpu, peak_memory))
    }

    /// Looks at the running program, and ends it if it has broken a bound.
    pub(in crate::exec) fn sample(&mut self) -> Usage {
        let Some(running) = &mut self.running else { return Usage::default() };
        let sample = running.job.sample();
        running.breach = running.breach.or_else(|| running.watch.breach(&sample, &self.scratch));
        if running.breach.is_some() {
            running.job.terminate();
        }
        sample
    }
}

impl Drop for Warden {
    fn drop(&mut self) {
        let _ = self.stop();
        let _ = self.scratch.remove();
    }
}

pub(super) fn has_ended(process: &impl AsRawHandle, within: Duration) -> bool {
    // SAFETY: the handle is open while it is borrowed.
    unsafe { WaitForSingleObject(process.as_raw_handle(), within.as_millis() as u32) != WAIT_TIMEOUT }
}

/// Removes the scratch folders that no living banrye holds.
fn remove_abandoned(parent: &Path) {
    let is_old = |entry: &fs::DirEntry| {
        let age = entry.metadata().ok().and_then(|folder| folder.modified().ok()?.elapsed().ok());
        entry.file_type().is_ok_and(|kind| kind.is_dir()) && age.is_some_and(|age| age > ABANDONED_AFTER)
    };
    let folders =
        fs::read_dir(parent).into_iter().flatten().flatten().filter(is_old).map(|entry| entry.path());
    for folder in folders.filter(|folder| Scratch::is_named_like_one(folder)) {
        if let Ok(Some(_held)) = FolderLock::sole(&folder) {
            let _ = fs::remove_dir_all(&folder);
        }
    }
}
