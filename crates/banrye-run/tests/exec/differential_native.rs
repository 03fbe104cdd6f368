//! Awkward programs, run both ways, on the hosts that rest on `fork`.

use std::collections::BTreeSet;

use banrye_run::{Ending, Flavour, Job, Runner};

use crate::differential::{Modes, OK, PYTHON, agree, draws_anew, seen};
use crate::support::{ROOMY, built, built_as, run_mode, runner, text};

const ABORT: Ending = Ending::Signalled(libc::SIGABRT);

const NATIVE: Modes<'static> = &[
    ("statics", OK),
    ("unsynced", OK),
    ("heap", OK),
    ("raw", OK),
    ("device", OK),
    ("named", OK),
    ("hooks", Ending::Exited(3)),
    ("unflushed", OK),
    ("closing", OK),
    ("rounding", OK),
    ("deep", OK),
    ("given", OK),
    ("handler", Ending::Exited(9)),
    ("threads", OK),
    ("files", OK),
    ("stack limit", OK),
];

#[test]
fn cpp() {
    let Some(launch) = built("awkward.cpp") else { return };
    agree(
        &launch,
        &[NATIVE, &[("assert", ABORT), ("crash sometimes", ABORT), ("fork", OK), ("clock", OK)]].concat(),
        true,
    );
}

#[test]
fn sanitized_cpp() {
    let Some(launch) = built_as("awkward.cpp", None, Flavour::Sanitized) else { return };
    agree(&launch, &[NATIVE, &[("overrun", Ending::Exited(1))]].concat(), true);
    let names_lines = |warm| {
        text(&run_mode(&mut runner(&launch, warm), "overrun", 3, ROOMY).stderr).contains("awkward.cpp:")
    };
    assert_eq!((names_lines(false), names_lines(true)), (true, false));
}

#[test]
fn rust() {
    let Some(launch) = built("awkward.rs") else { return };
    let modes = [
        ("statics", OK),
        ("exit", Ending::Exited(3)),
        ("panic", Ending::Exited(101)),
        ("threads", OK),
        ("deep", OK),
    ];
    agree(&launch, &modes, true);
}

const ONLY_WITH_FORK: Modes<'static> = &[("unflushed", OK), ("threads", OK), ("fork", OK)];

#[test]
fn python() {
    let Some(launch) = built("awkward.py") else { return };
    agree(&launch, &[PYTHON, ONLY_WITH_FORK, &[("twice", Ending::Exited(1)), ("depth", OK)]].concat(), true);
    draws_anew(&mut runner(&launch, true));
}

#[test]
fn pypy() {
    let Some(launch) = built_as("awkward.py", Some("pypy"), Flavour::Plain) else { return };
    agree(&launch, &[PYTHON, ONLY_WITH_FORK].concat(), false);
}

/// Without this, the tests above could pass by forking alone.
#[test]
#[cfg(target_arch = "x86_64")]
fn a_plain_program_is_restored_in_place_even_after_a_crash() {
    // A sanitizer's memory can be searched only from Linux 6.7, and a kernel with no gaps is newer.
    let sanitized = built_as("awkward.cpp", None, Flavour::Sanitized)
        .filter(|_| banrye_run::containment_gaps().is_none());
    for launch in ["awkward.cpp", "awkward.rs", "awkward.py"].into_iter().filter_map(built).chain(sanitized) {
        let mut warm = runner(&launch, true);
        let pids = |warm: &mut Runner| {
            (0..20).map(|_| run_mode(warm, "pid", 0, ROOMY).stdout).collect::<BTreeSet<_>>()
        };
        assert_eq!(pids(&mut warm).len(), 1, "{launch:?}");
        run_mode(&mut warm, "threads", 0, ROOMY);
        assert_eq!(pids(&mut warm).len(), 1, "{launch:?}");
    }
}

#[test]
fn state_stays_clean_while_residents_come_and_go() {
    let Some(launch) = built("awkward.cpp") else { return };
    let (mut warm, mut fresh) = (runner(&launch, true), runner(&launch, false));
    let cases: Vec<_> = ["statics", "heap", "unsynced", "closing"]
        .into_iter()
        .flat_map(|mode| [0, 1, 8, 61].map(|n| (mode, n)))
        .collect();
    let expected: Vec<_> =
        cases.iter().map(|&(mode, n)| seen(&run_mode(&mut fresh, mode, n, ROOMY))).collect();
    for step in 0..400usize {
        let pick = step * step / 7 % cases.len();
        assert_eq!(
            seen(&run_mode(&mut warm, cases[pick].0, cases[pick].1, ROOMY)),
            expected[pick],
            "step {step}"
        );
    }
}

#[test]
fn arguments_that_do_not_fit_a_host_still_arrive() {
    let Some(launch) = built("awkward.cpp") else { return };
    let mut warm = runner(&launch, true);
    for (extra, stays_warm) in
        [(vec![], true), (vec![String::new(); 2], true), (vec!["x".repeat(5000)], false)]
    {
        let args = [vec!["raw".to_owned()], extra].concat();
        let run = warm.run(&Job { args: &args, ..Job::new(b"echo", ROOMY) }).unwrap();
        assert_eq!((run.warm, text(&run.stdout).as_str()), (stays_warm, "echo"));
    }
}
