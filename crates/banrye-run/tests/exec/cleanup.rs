//! Nothing is left running or lying about, however banrye ends. This executable plays banrye.

use std::fs;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command, Stdio};

use banrye_run::{Job, cancel_on_interrupt};

use crate::support::{ROOMY, built, eventually, is_alive, run_mode, runner, shell, text};

const PART: &str = "BANRYE_TEST_PLAYS_BANRYE";

/// The soft limit on a player's open files.
const FEW_FILES: usize = 64;

/// Starts this executable again to run only the named test, in which `is_playing` is then true.
fn play(test: &str, temporary: &Path) -> Child {
    let mut command = Command::new("bash");
    command.args(["-c", &format!(r#"ulimit -Sn {FEW_FILES} && exec "$0" "$@""#)]);
    command.arg(std::env::current_exe().unwrap());
    command.args(["--exact", test]).env(PART, "1").env("TMPDIR", temporary).stdout(Stdio::null());
    // Tests that run under `nohup` ignore a hang-up, and the player would inherit that.
    #[expect(unsafe_code)]
    // SAFETY: `signal` is safe to call between `fork` and `exec`.
    unsafe {
        command.pre_exec(|| {
            libc::signal(libc::SIGHUP, libc::SIG_DFL);
            Ok(())
        });
    }
    command.process_group(0).spawn().unwrap()
}

/// Plays a test to its end, where other tests' files are not counted.
fn passes_alone(test: &str) -> bool {
    let temporary = tempfile::tempdir().unwrap();
    play(test, temporary.path()).wait().unwrap().success()
}

fn is_playing() -> bool {
    std::env::var_os(PART).is_some()
}

/// Sends a signal to the player's whole group, as a terminal does.
fn signal(player: &Child, name: &str) {
    let group = format!("-{}", player.id());
    assert!(Command::new("bash").args(["-c", "kill -s $0 -- $1", name, &group]).status().unwrap().success());
}

/// Waits for a program to write a line to this file in its scratch folder.
fn note(temporary: &Path, name: &str) -> String {
    let read = || {
        fs::read_dir(temporary)
            .unwrap()
            .find_map(|folder| fs::read_to_string(folder.ok()?.path().join(name)).ok())
    };
    eventually("the program writes its note", || read().is_some_and(|line| line.ends_with('\n')));
    read().unwrap()
}

#[test]
fn a_killed_or_interrupted_banrye_leaves_nothing() {
    if is_playing() {
        let interrupt = cancel_on_interrupt();
        let program = shell("sleep 20 & echo $$ $! > pids; sleep 20");
        std::thread::spawn(move || runner(&program, false).run(&Job::new(b"", ROOMY)));
        eventually("Ctrl-C is pressed", || interrupt.is_cancelled());
        let _ = runner(&shell("echo > noticed; sleep 20"), false).run(&Job::new(b"", ROOMY));
        return;
    }
    for last in ["KILL", "INT", "HUP", "TERM"] {
        let temporary = tempfile::tempdir().unwrap();
        let mut player = play("cleanup::a_killed_or_interrupted_banrye_leaves_nothing", temporary.path());
        let pids = note(temporary.path(), "pids");
        signal(&player, "INT");
        note(temporary.path(), "noticed");
        assert!(pids.split_whitespace().all(is_alive), "the first Ctrl-C reached the program");
        signal(&player, last);
        assert_eq!(player.wait().unwrap().code(), (last == "INT").then_some(130));
        eventually("the scratch folders are gone", || fs::read_dir(temporary.path()).unwrap().count() == 0);
        assert!(!pids.split_whitespace().any(is_alive));
    }
}

#[test]
fn a_dropped_runner_leaves_nothing() {
    let mut script = runner(&shell("pwd; echo > file"), false);
    let folder = text(&script.run(&Job::new(b"", ROOMY)).unwrap().stdout);
    assert!(Path::new(folder.trim()).exists());
    drop(script);
    assert!(!Path::new(folder.trim()).exists());

    let Some(launch) = built("awkward.cpp") else { return };
    let pid = text(&run_mode(&mut runner(&launch, true), "pid", 0, ROOMY).stdout);
    assert!(!is_alive(&pid));
}

#[test]
#[cfg(target_os = "linux")]
fn descriptors_and_memory_stay_flat() {
    let Some(launch) = built("awkward.cpp") else { return };
    if !is_playing() {
        return assert!(passes_alone("cleanup::descriptors_and_memory_stay_flat"));
    }
    let (mut warm, mut fresh) = (runner(&launch, true), runner(&launch, false));
    let mut held_after = |runs| {
        let peak = (0..runs).map(|_| run_mode(&mut warm, "device", 1, ROOMY).memory).max().unwrap();
        (0..runs / 100).for_each(|_| drop(run_mode(&mut fresh, "files", 1, ROOMY)));
        (fs::read_dir("/proc/self/fd").unwrap().count(), peak)
    };
    let (early, late) = (held_after(500), held_after(5000));
    assert!(late.0 == early.0 && late.1 < early.1 + (1 << 20), "{early:?} grew to {late:?}");
}

#[test]
fn many_runners_are_not_bound_by_the_soft_limit_on_open_files() {
    if !is_playing() {
        return assert!(passes_alone("cleanup::many_runners_are_not_bound_by_the_soft_limit_on_open_files"));
    }
    let mut runners: Vec<_> = (0..FEW_FILES / 2).map(|_| runner(&shell("cat"), false)).collect();
    for runner in &mut runners {
        assert_eq!(runner.run(&Job::new(b"echo", ROOMY)).unwrap().stdout, b"echo");
    }
}
