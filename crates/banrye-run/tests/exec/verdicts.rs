//! Each kind of misbehaviour gets its true verdict, in every language, warm or fresh.

use std::time::Duration;

use banrye_run::{Ending, Job, Launch, Limits, RunError};

use crate::support::{MB, ROOMY, built, run_mode, runner, text};

const BRIEF: Limits = Limits { time: Duration::from_millis(300), ..ROOMY };
pub(crate) const SMALL: Limits = Limits { memory: 64 * MB, ..ROOMY };

pub(crate) fn expect(launch: &Launch, cases: &[(&str, u32, Limits, Ending)]) {
    for warm in [false, true] {
        let mut runner = runner(launch, warm);
        for &(mode, number, limits, ending) in cases {
            let run = run_mode(&mut runner, mode, number, limits);
            assert_eq!(run.ending, ending, "{mode} {number}, warm: {warm}: {}", text(&run.stderr));
        }
    }
}

pub(crate) fn expect_the_usual(file: &str, failed_assert: Ending) {
    let Some(launch) = built(file) else { return };
    let cases = [
        ("spin", 0, BRIEF, Ending::TimeLimit),
        ("sleep", 0, BRIEF, Ending::TimeLimit),
        ("flood", 0, ROOMY, Ending::OutputLimit),
        ("deep", 10, ROOMY, Ending::Exited(0)),
        // Under Wine, a runtime takes some tens of megabytes more.
        ("hoard", if cfg!(windows) { 15 } else { 45 }, SMALL, Ending::Exited(0)),
        ("hoard", 200, SMALL, Ending::MemoryLimit),
        ("assert", 0, SMALL, failed_assert),
    ];
    expect(&launch, &cases);
}

#[test]
fn python() {
    expect_the_usual("awkward.py", Ending::Exited(1));
}

#[test]
fn java() {
    expect_the_usual("Awkward.java", Ending::Exited(1));
}

#[test]
fn javascript() {
    expect_the_usual("awkward.js", Ending::Exited(1));
}

#[test]
fn endless_recursion_in_a_runtime_is_its_own_error() {
    for (file, error) in [("Awkward.java", "StackOverflowError"), ("awkward.js", "RangeError")] {
        let Some(launch) = built(file) else { continue };
        let run = run_mode(&mut runner(&launch, false), "deep", 1000, SMALL);
        let is_its_own = run.ending == Ending::Exited(1) && text(&run.stderr).contains(error);
        // The JVM of Windows needs much memory to handle an overflow.
        let is_java_on_windows = cfg!(windows) && file.ends_with(".java");
        assert!(is_its_own || (is_java_on_windows && run.ending == Ending::MemoryLimit), "{:?}", run.ending);
    }
}

#[test]
fn a_jvm_that_cannot_start_gives_no_verdict() {
    let Some(Launch::Java { java, classpath, main_class, .. }) = built("Awkward.java") else { return };
    // An option in the place of the main class comes after ours, and the real class follows it.
    for (option, cause) in [("-Xmx1k", "Too small"), ("-XX:+UseParallelGC", "collector")] {
        let (java, classpath) = (java.clone(), classpath.clone());
        let launch =
            Launch::Java { java, classpath, main_class: option.to_owned(), properties: &[], host: None };
        let job = Job { args: std::slice::from_ref(&main_class), ..Job::new(b"", ROOMY) };
        let error = runner(&launch, false).run(&job).unwrap_err();
        assert!(error.message().english().contains(cause), "{error}");
    }
}

#[test]
fn a_cancelled_run_ends_and_the_next_one_works() {
    let Some(launch) = built(if cfg!(windows) { "awkward.py" } else { "awkward.cpp" }) else { return };
    for warm in [false, true] {
        let mut runner = runner(&launch, warm);
        let (cancel, args) = (banrye_run::Cancel::default(), ["sleep".to_owned()]);
        let outcome = std::thread::scope(|scope| {
            let running =
                scope.spawn(|| runner.run_until(&Job { args: &args, ..Job::new(b"0", ROOMY) }, &cancel));
            while !running.is_finished() {
                std::thread::sleep(Duration::from_millis(50));
                cancel.cancel();
            }
            running.join().unwrap()
        });
        assert_eq!(outcome.unwrap_err(), RunError::Cancelled);
        assert_eq!(run_mode(&mut runner, "raw", 7, ROOMY).stdout, b"7\n");
    }
}
