//! Handing one run to a debugger. The debugger gets the terminal, and the program gets its input from a file.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, thread};

use banrye_call::Interface;
use banrye_text::{Phrase, phrase, tr};

use super::launch::{java_command, path_starting_with};
use super::scratch::Scratch;
use super::{Job, Launch, RunError, os};
use crate::install::{INSTALL_MINGW, for_this_system};

/// The input's name in the scratch folder. gdb hands it to a shell, so it must need no quotes.
const INPUT: &str = "banrye-input";

/// A program that was built for debugging.
pub(crate) struct Debuggee<'a> {
    pub(crate) launch: &'a Launch,
    /// The folder that the compiler saw its source in.
    pub(crate) built_in: PathBuf,
    /// Where the copy of its source lies now.
    pub(crate) source: PathBuf,
    pub(crate) call: Option<&'a Interface>,
}

impl Debuggee<'_> {
    /// Returns once the user has left the debugger.
    pub(crate) fn open(&self, job: &Job<'_>) -> Result<(), Phrase> {
        let mut scratch = Scratch::create_in(&os::path_for_tools(env::temp_dir()))
            .map_err(|error| Scratch::not_made(&error).message())?;
        os::outlast_interrupts();
        let outcome =
            scratch.prepare(job, &[INPUT.to_owned()]).and_then(|()| self.start(job, scratch.path()));
        // What cannot be removed lies in the system's folder for temporary files.
        let _ = scratch.remove();
        outcome.map_err(|error| error.message())
    }

    fn start(&self, job: &Job<'_>, scratch: &Path) -> Result<(), RunError> {
        let sources = self.source.parent().unwrap_or(scratch);
        let function = self.call.map(|call| call.entry.symbol.as_str());
        let mut debugger = match self.launch {
            Launch::Native { executable, libraries, .. } => {
                let executable = os::with_stack(executable, self.launch.bounds(job.limits).stack, scratch)?;
                self.native(&executable, libraries, sources)?
            }
            Launch::Python { interpreter, script, .. } => {
                let mut python = Command::new(interpreter);
                python.envs(self.launch.spawn_spec(job.limits, scratch, false).env);
                python
                    .args(["-c", include_str!("../../debuggers/under_pdb.py"), INPUT])
                    .args([script, &self.source]);
                python.arg(
                    self.call
                        .filter(|call| call.methods.is_some())
                        .map_or(function.unwrap_or(""), |_| "__init__"),
                );
                introduce("pdb", ["next", "step", "p x", "continue", "quit"]);
                python
            }
            Launch::Java { java, classpath, main_class, properties, .. } => {
                let stop = match self
                    .call
                    .and_then(|call| Some((call.class.as_ref()?, &call.methods)))
                    .zip(function)
                {
                    Some(((class, Some(_)), _)) => format!("{class}.<init>"),
                    Some(((class, None), function)) => format!("{class}.{function}"),
                    None => format!("{main_class}.main"),
                };
                fs::write(scratch.join(".jdbrc"), format!("stop in {stop}\nmonitor list\n"))?;
                let argv = java_command(java, classpath, properties, job.limits);
                let mut program = Command::new(&argv[0]);
                program.arg("-agentlib:jdwp=transport=dt_socket,server=y,suspend=y,address=127.0.0.1:0");
                program.args(&argv[1..]).arg(main_class);
                introduce("jdb", ["next", "step", "print x", "cont", "exit"]);
                _ = writeln!(
                    io::stderr(),
                    "{}",
                    tr!("Type `cont` to reach the first line.", "`cont`를 입력하면 첫 줄에서 멈춥니다.")
                );
                return under_jdb(program, &java.with_file_name("jdb"), sources, scratch);
            }
            Launch::Node { .. } | Launch::Command { .. } => {
                return Err(RunError::Failed(phrase!(
                    "--debug knows gdb and lldb for C, C++ and Rust, pdb for Python, and jdb for Java and Kotlin. In this language, print to standard error: `banrye run` shows all of it",
                    "--debug는 C, C++, Rust(gdb, lldb)와 Python(pdb), Java, Kotlin(jdb)에서 쓸 수 있습니다. 이 언어에서는 표준 오류에 출력해 보세요. `banrye run`이 모두 보여 줍니다"
                )));
            }
        };
        debugger.current_dir(scratch).status()?;
        Ok(())
    }

    /// gdb or lldb, stopped at the solution's first line.
    fn native(&self, executable: &Path, libraries: &[PathBuf], sources: &Path) -> Result<Command, RunError> {
        let is_rust = self.source.extension().is_some_and(|ending| ending == "rs");
        let stop = match self.call.map(|call| (&call.class, &call.entry.symbol)) {
            Some((Some(class), function)) if !function.contains(class.as_str()) => {
                format!("{class}::{function}")
            }
            Some((_, function)) => function.clone(),
            None => if is_rust { "main::main" } else { "main" }.to_owned(),
        };
        let usual = if cfg!(target_os = "macos") { ["lldb", "gdb"] } else { ["gdb", "lldb"] };
        let chosen = env::var("BANRYE_DEBUGGER").ok();
        let names = chosen.as_deref().map_or(usual.to_vec(), |name| vec![name]);
        // MinGW's debugger lies beside its compiler, which may not be on `PATH`.
        let places =
            |name: &&str| libraries.first().map(|folder| folder.join(name)).into_iter().chain([name.into()]);
        let Some(found) = names.iter().flat_map(places).find_map(|place| which::which(place).ok()) else {
            let names = names.join(", ");
            let install = for_this_system(["sudo apt install gdb", "xcode-select --install", INSTALL_MINGW]);
            return Err(RunError::Failed(phrase!(
                "no debugger was found ({names}); install one: {install}",
                "디버거({names})를 찾지 못했습니다. 설치하세요: {install}"
            )));
        };
        let mut debugger = Command::new(&found);
        debugger.envs(path_starting_with(libraries));
        if found.file_name().is_some_and(|name| name.to_string_lossy().contains("lldb")) {
            let commands = [
                format!("settings set target.source-map {:?} {sources:?}", self.built_in),
                format!("tbreak {stop}"),
                format!("settings set target.input-path {INPUT}"),
                "settings set target.disable-aslr false".to_owned(),
                "run".to_owned(),
            ];
            debugger.arg("-Q").args(commands.iter().flat_map(|command| ["-o", command])).arg("--");
        } else {
            let commands = [format!("tbreak {stop}"), format!("set args < {INPUT}"), "run".to_owned()];
            debugger
                .args(["-q", "-d"])
                .arg(sources)
                .args(commands.iter().flat_map(|command| ["-ex", command]));
        }
        introduce(
            &found.file_name().unwrap_or_default().to_string_lossy(),
            ["next", "step", "p x", "continue", "quit"],
        );
        debugger.arg(executable);
        Ok(debugger)
    }
}

/// Many learners have never used a debugger, so they are told its five main commands.
fn introduce(debugger: &str, [next, step, print, resume, quit]: [&str; 5]) {
    let words = tr!(
        "{debugger}: `{next}` runs a line, `{step}` enters a call, `{print}` shows a value, `{resume}` runs on, `{quit}` leaves.",
        "{debugger}: `{next}` 한 줄 실행, `{step}` 함수 안으로, `{print}` 값 보기, `{resume}` 계속 실행, `{quit}` 끝내기"
    );
    _ = writeln!(io::stderr(), "{words}");
}

/// jdb would give its own input to a program that it starts, so it is attached to one that waits for it.
fn under_jdb(mut program: Command, jdb: &Path, sources: &Path, scratch: &Path) -> Result<(), RunError> {
    let input = File::open(scratch.join(INPUT))?;
    let mut program = program.current_dir(scratch).stdin(input).stdout(Stdio::piped()).spawn()?;
    let attach = |output| -> io::Result<_> {
        let (mut output, mut greeting) = (BufReader::new(output), String::new());
        output.read_line(&mut greeting)?;
        let port = greeting.split_whitespace().last().ok_or(io::ErrorKind::UnexpectedEof)?;
        let mut jdb = Command::new(jdb);
        jdb.args(["-attach", &format!("127.0.0.1:{port}"), "-sourcepath"]).arg(sources).current_dir(scratch);
        let forwarding = thread::spawn(move || io::copy(&mut output, &mut io::stdout()));
        jdb.status().map(|_| forwarding)
    };
    let attached = program.stdout.take().map(attach).transpose();
    // It may have ended by itself.
    let _ = program.kill();
    program.wait()?;
    attached?.into_iter().for_each(|forwarding| _ = forwarding.join());
    Ok(())
}
