//! Verdicts on programs and scripts that use Unix itself.

use std::time::Duration;

use banrye_run::{Ending, Flavour, Job, Launch, Limits, Runner, RunnerOptions};

use crate::support::{MB, ROOMY, built, built_as, run_mode, runner, shell, text};
use crate::verdicts::{SMALL, expect, expect_the_usual};

#[test]
fn cpp() {
    expect_the_usual("awkward.cpp", Ending::Signalled(libc::SIGABRT));
    let Some(launch) = built("awkward.cpp") else { return };
    let cases = [
        ("reserve", 0, SMALL, Ending::Exited(0)),
        ("impossible", 9, SMALL, Ending::MemoryLimit),
        ("many threads", 0, ROOMY, Ending::MemoryLimit),
        ("big file", 0, ROOMY, Ending::OutputLimit),
    ];
    expect(&launch, &cases);
}

#[test]
fn python_is_not_sized_by_the_processor() {
    let Some(launch) = built_as("awkward.py", Some("pypy"), Flavour::Plain) else { return };
    assert_eq!(text(&run_mode(&mut runner(&launch, false), "sizes", 0, ROOMY).stdout), "4.0MB 1\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_static_array_that_cannot_be_loaded_is_a_memory_verdict() {
    let Some(launch) = built("vast.c") else { return };
    expect(&launch, &[("", 0, ROOMY, Ending::MemoryLimit)]);
}

#[test]
fn a_sanitizer_has_room_of_its_own() {
    let Some(launch) = built_as("awkward.cpp", None, Flavour::Sanitized) else { return };
    expect(&launch, &[("hoard", 60, SMALL, Ending::Exited(0)), ("hoard", 600, SMALL, Ending::MemoryLimit)]);
}

#[test]
fn a_large_parent_hands_down_no_memory() {
    let ballast = std::hint::black_box(vec![1u8; 100 << 20]);
    let run = runner(&shell(":"), false).run(&Job::new(b"", SMALL)).unwrap();
    assert!(run.memory < 20 * MB && ballast.len() as u64 > SMALL.memory, "{run:?}");
}

#[test]
fn waiting_for_a_core_is_not_counted() {
    let Some(launch) = built("awkward.cpp") else { return };
    let crowd = 4 * std::thread::available_parallelism().map_or(1, usize::from);
    let limits = Limits { time: Duration::from_millis(220), ..ROOMY };
    std::thread::scope(|scope| {
        for worker in 0..crowd.min(32) {
            let (mode, mut runner) = (["work", "work aside"][worker % 2], runner(&launch, worker % 4 < 2));
            scope.spawn(move || {
                assert_eq!(run_mode(&mut runner, mode, 150, limits).ending, Ending::Exited(0))
            });
        }
    });
}

#[test]
fn a_fresh_run_says_what_was_read_and_written() {
    let Some(launch) = built("awkward.cpp") else { return };
    let mut runner = runner(&launch, false);
    let mut run = |mode| run_mode(&mut runner, mode, 1, ROOMY);
    assert_eq!(
        ["deaf", "raw", "device"].map(|mode| run(mode).read_input),
        [Some(false), Some(true), Some(true)]
    );
    assert_eq!(run("files").written_files, ["made.txt"]);
    assert_eq!(run("given").written_files, [""; 0]);
    let stderr = text(&run("chatter").stderr);
    assert!(stderr.starts_with("first") && stderr.ends_with("last") && stderr.len() < 70_000);
}

#[test]
fn large_streams_do_not_deadlock_and_the_limit_is_exact() {
    let mut runner = runner(&shell("cat"), false);
    let input = vec![b'x'; ROOMY.output as usize + 1];
    assert_eq!(runner.run(&Job::new(&input, ROOMY)).unwrap().ending, Ending::OutputLimit);
    let run = runner.run(&Job::new(&input[1..], ROOMY)).unwrap();
    assert!(run.ending == Ending::Exited(0) && run.stdout == input[1..]);
}

#[test]
fn the_environment_is_clean() {
    let run =
        runner(&shell("echo ${CARGO_MANIFEST_DIR-unset} $LC_ALL"), false).run(&Job::new(b"", ROOMY)).unwrap();
    assert!(std::env::var_os("CARGO_MANIFEST_DIR").is_some());
    assert!(text(&run.stdout).starts_with("unset ") && text(&run.stdout).ends_with(".UTF-8\n"));
}

#[test]
fn our_own_failures_are_errors_that_name_the_cause() {
    let missing = Launch::Native {
        executable: "/no/such/program".into(),
        sanitized: false,
        hosted: true,
        libraries: Vec::new(),
    };
    for warm in [false, true] {
        let error = runner(&missing, warm).run(&Job::new(b"", ROOMY)).unwrap_err();
        assert!(error.message().english().contains("/no/such/program"));
    }
    let job = Job { files: &[("../outside", b"")], ..Job::new(b"", ROOMY) };
    assert!(runner(&shell(":"), false).run(&job).unwrap_err().message().english().contains("../outside"));
}

#[test]
fn a_killed_program_gets_no_verdict() {
    let Some(launch) = built("awkward.cpp") else { return };
    for warm in [false, true] {
        let mut runner = runner(&launch, warm);
        let error = runner.run(&Job { args: &["killed".to_owned()], ..Job::new(b"0", ROOMY) }).unwrap_err();
        assert!(error.message().english().contains("SIGKILL"), "{error}");
        assert_eq!(run_mode(&mut runner, "raw", 7, ROOMY).stdout, b"7\n");
    }
}

#[test]
fn a_killed_warden_is_an_error_that_names_the_cause() {
    let mut runner = Runner::new(
        &shell(r#"read -r signal && kill -s "$signal" $PPID"#),
        RunnerOptions { contained: false, ..RunnerOptions::default() },
    );
    let error = runner.run(&Job::new(b"KILL\n", ROOMY)).unwrap_err();
    assert!(error.message().english().contains("out of memory"), "{error}");
    assert_eq!(runner.run(&Job::new(b"CONT\n", ROOMY)).unwrap().ending, Ending::Exited(0));
}
