//! Awkward programs, run both ways. Each mode looks at some state and then spoils it for the next run.

use std::collections::BTreeSet;

use banrye_run::{Ending, Job, Launch, Run, Runner, RunnerOptions};

use crate::support::{ROOMY, built, run_mode, runner, text};

/// Modes, each with the ending that it must have when its input is 3.
pub(crate) type Modes<'a> = &'a [(&'a str, Ending)];

pub(crate) const OK: Ending = Ending::Exited(0);
const INPUTS: [u32; 2] = [3, 2];

pub(crate) fn seen(run: &Run) -> (Ending, String) {
    (run.ending, text(&run.stdout))
}

/// Every mode must stay warm and match a fresh run: over and over by itself, then all on one host.
pub(crate) fn agree(launch: &Launch, modes: Modes<'_>, host_for_each_mode: bool) {
    // On Windows the second stands for `/dev/stdin`.
    let input_files = vec!["input.txt".to_owned(), "banrye-stdin".to_owned()];
    let with_file = |warm| {
        Runner::new(
            launch,
            RunnerOptions { warm, input_files: input_files.clone(), ..RunnerOptions::default() },
        )
    };
    let mut fresh = with_file(false);
    let mut expect =
        |mode| INPUTS.map(|input| (mode, input, seen(&run_mode(&mut fresh, mode, input, ROOMY))));
    let expected: Vec<_> = modes.iter().map(|(mode, _)| expect(*mode)).collect();
    let check = |warm: &mut Runner, (mode, input, wanted): &(&str, u32, (Ending, String))| {
        let run = run_mode(warm, mode, *input, ROOMY);
        assert!(run.warm, "{mode} ran fresh: {:?}", warm.fallback_reason());
        assert_eq!(&seen(&run), wanted, "{mode} on {input}: {}", text(&run.stderr));
    };
    let mut shared = with_file(true);
    for ((mode, ending), cases) in modes.iter().zip(&expected) {
        assert_eq!(cases[0].2.0, *ending, "{mode}");
        let mut own = with_file(true);
        let warm = if host_for_each_mode { &mut own } else { &mut shared };
        cases.iter().rev().cycle().take(5).for_each(|case| check(warm, case));
    }
    expected.iter().rev().flatten().for_each(|case| check(&mut shared, case));
}

/// These cannot run warm. They must say why, and still get the right answer.
fn fall_back(launch: &Launch, modes: &[(&str, &str, &str)]) {
    for (mode, cause, output) in modes {
        let mut warm = runner(launch, true);
        let run = run_mode(&mut warm, mode, 3, ROOMY);
        assert_eq!((run.warm, seen(&run)), (false, (OK, output.to_string())), "{mode}");
        assert!(warm.fallback_reason().is_some_and(|reason| reason.english().contains(cause)), "{mode}");
    }
}

/// The modes that every Python host keeps warm.
pub(crate) const PYTHON: Modes<'static> = &[
    ("import", OK),
    ("heap", OK),
    ("raw", OK),
    ("device", OK),
    ("message", Ending::Exited(1)),
    ("closing", OK),
    ("deep", OK),
    ("given", OK),
    ("assert", Ending::Exited(1)),
    ("statics", OK),
    ("named", OK),
    ("replaced", OK),
    ("hooks", Ending::Exited(3)),
    ("own writer", OK),
    ("files", OK),
];

pub(crate) fn draws_anew(warm: &mut Runner) {
    let draws: BTreeSet<_> = (0..5).map(|_| run_mode(warm, "random", 0, ROOMY).stdout).collect();
    assert_eq!(draws.len(), 5);
}

/// Linux has no use for this host, but can test it.
#[test]
fn python_without_fork() {
    let Some(mut launch) = built("awkward.py") else { return };
    if let Launch::Python { starter, .. } = &mut launch {
        starter.get_or_insert(concat!(env!("CARGO_MANIFEST_DIR"), "/hosts/python/banrye_start.py").into());
    }
    let own = [("classes", OK), ("twice", Ending::Exited(1)), ("deep cached", OK)];
    agree(&launch, &[PYTHON, &own].concat(), false);
    fall_back(&launch, &[("threads", "import threading", "3\n")]);
    let mut warm = runner(&launch, true);
    // Once Python has optimised the host's own call, that counts for one level less.
    for depth in (0..20).map(|_| text(&run_mode(&mut warm, "depth", 0, ROOMY).stdout)) {
        assert!(matches!(&*depth, "998\n" | "999\n"), "{depth}");
    }
    draws_anew(&mut warm);
}

#[test]
fn java() {
    let Some(launch) = built("Awkward.java") else { return };
    let modes = [
        ("plain statics", OK),
        ("statics", OK),
        ("device", OK),
        ("named", OK),
        ("exit", Ending::Exited(3)),
        ("unflushed", OK),
        ("closing", OK),
        ("threads", OK),
        ("deep", OK),
        ("files", OK),
        ("given", OK),
        ("assert", Ending::Exited(1)),
    ];
    agree(&launch, &modes, false);
    if cfg!(windows) {
        fall_back(&launch, &[("raw", "FileDescriptor", "first 3")]);
    } else {
        agree(&launch, &[("raw", OK), ("statics", OK)], false);
    }
    fall_back(&launch, &[("hooks", "addShutdownHook", "hook\n"), ("daemon", "Thread", "")]);
    let run = run_mode(&mut runner(&launch, true), "exit aside", 3, ROOMY);
    assert_eq!(run.ending, Ending::Exited(3));
}

#[test]
fn javascript() {
    let Some(launch) = built("awkward.js") else { return };
    let modes = [
        ("statics", OK),
        ("readline", OK),
        ("question", OK),
        ("iterate", OK),
        ("events", OK),
        ("raw", OK),
        ("device", OK),
        ("named", OK),
        ("exit", Ending::Exited(3)),
        ("hooks", Ending::Exited(3)),
        ("timers", OK),
        ("rejection", Ending::Exited(1)),
        ("deep", OK),
        ("files", OK),
        ("given", OK),
        ("assert", Ending::Exited(1)),
    ];
    agree(&launch, &modes, false);
    fall_back(&launch, &[("freeze", "freeze", "false 3\n"), ("worker", "worker_threads", "true\n")]);
}

/// The global object of node 22 and later behaves like this proxy.
#[test]
fn an_object_that_grows_when_it_is_described_can_be_guarded() {
    let Some(Launch::Node { node, .. }) = built("awkward.js") else { return };
    let script = r#"
        const guard = new (require(process.argv[1]).Guard)();
        const describe = (object, key) => Reflect.getOwnPropertyDescriptor(Object.defineProperty(object, "late", {}), key);
        guard.watch(new Proxy({ early: 1 }, { getOwnPropertyDescriptor: describe }));
        console.log(guard.restore());"#;
    let guard = std::path::absolute(concat!(env!("CARGO_MANIFEST_DIR"), "/hosts/node/guard.cjs")).unwrap();
    let launch = Launch::Command { argv: vec![node.into(), "-e".into(), script.into(), guard.into()] };
    assert_eq!(seen(&runner(&launch, false).run(&Job::new(b"", ROOMY)).unwrap()), (OK, "true\n".into()));
}
