//! Each attempt is made on something that the test owns, and must succeed once containment is off.

use std::fs;
use std::net::{TcpListener, UdpSocket};
use std::os::unix::net::UnixDatagram;

use banrye_run::{Job, Launch, Run, Runner, RunnerOptions, containment_gaps};

use crate::support::{ROOMY, built, is_alive, shell, text};

fn reacher() -> Option<Launch> {
    if let Some(gaps) = containment_gaps() {
        crate::common::skip(gaps);
        return None;
    }
    built("reach.c")
}

fn reach(runner: &mut Runner, mode: &str, target: &str) -> Run {
    runner.run(&Job { args: &[mode.to_owned(), target.to_owned()], ..Job::new(b"input", ROOMY) }).unwrap()
}

fn runner(launch: &Launch, warm: bool, contained: bool) -> Runner {
    Runner::new(
        launch,
        RunnerOptions { warm, contained, input_files: vec!["input.txt".into()], ..RunnerOptions::default() },
    )
}

fn only_containment_stops(launch: &Launch, mode: &str, target: &str) {
    for (warm, contained, outcome) in
        [(false, true, "refused"), (true, true, "refused"), (true, false, "allowed")]
    {
        let run = reach(&mut runner(launch, warm, contained), mode, target);
        assert_eq!((text(&run.stdout).as_str(), run.warm), (outcome, warm), "{mode}, contained: {contained}");
    }
}

#[test]
fn files_outside_the_scratch_folder_cannot_be_changed() {
    let Some(launch) = reacher() else { return };
    let folder = tempfile::tempdir().unwrap();
    for mode in ["append", "create", "truncate", "remove", "chmod", "through link"] {
        let file = folder.path().join(mode);
        if mode != "create" {
            fs::write(&file, "precious").unwrap();
        }
        only_containment_stops(&launch, mode, file.to_str().unwrap());
    }
    assert_eq!(reach(&mut runner(&launch, false, true), "create", "inside").stdout, b"allowed");
}

#[test]
fn a_link_left_in_the_scratch_folder_is_not_followed() {
    let Some(launch) = reacher() else { return };
    let file = tempfile::NamedTempFile::new().unwrap();
    for warm in [false, true] {
        let mut runner = runner(&launch, warm, true);
        for mode in ["plant link", "plant link", "lock up", "lock up"] {
            assert_eq!(reach(&mut runner, mode, file.path().to_str().unwrap()).stdout, b"allowed", "{mode}");
        }
    }
    assert_eq!(fs::read(file.path()).unwrap(), b"");
}

#[test]
fn there_is_no_network() {
    let Some(launch) = reacher() else { return };
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    only_containment_stops(&launch, "tcp", &tcp.local_addr().unwrap().port().to_string());
    only_containment_stops(&launch, "udp", &udp.local_addr().unwrap().port().to_string());
    let folder = tempfile::tempdir().unwrap();
    let name = folder.path().join("socket");
    let _unix = UnixDatagram::bind(&name).unwrap();
    only_containment_stops(&launch, "unix", name.to_str().unwrap());
    only_containment_stops(&launch, "pair", name.to_str().unwrap());
}

#[test]
fn other_processes_cannot_be_signalled() {
    let Some(launch) = reacher() else { return };
    only_containment_stops(&launch, "signal", &std::process::id().to_string());
}

#[test]
fn a_child_is_refused_or_else_does_not_outlive_the_verdict() {
    let Some(launch) = reacher() else { return };
    for warm in [false, true] {
        assert_eq!(reach(&mut runner(&launch, warm, true), "orphan", "").stdout, b"refused");
        let mut free = runner(&launch, warm, false);
        let run = reach(&mut free, "orphan", "");
        assert_eq!(run.stdout, b"allowed");
        assert!(!is_alive(&text(&run.stderr)));
    }
}

#[test]
fn root_keeps_only_its_access_to_files() {
    let status = runner(&shell("grep CapPrm /proc/self/status"), false, true).run(&Job::new(b"", ROOMY));
    let status = text(&status.unwrap().stdout);
    let permitted = u64::from_str_radix(status.trim_start_matches("CapPrm:").trim(), 16).unwrap();
    assert_eq!(permitted & !0b110, 0, "{status}");
}

#[test]
fn containment_leaves_a_sanitized_build_its_fixed_addresses() {
    let cat = Launch::Native {
        executable: which::which("cat").unwrap(),
        sanitized: true,
        hosted: false,
        libraries: Vec::new(),
    };
    let [contained, free] = [true, false].map(|contained| {
        let job = Job { args: &["/proc/self/personality".to_owned()], ..Job::new(b"", ROOMY) };
        text(&runner(&cat, false, contained).run(&job).unwrap().stdout)
    });
    assert!(!free.is_empty() && contained == free, "{contained} differs from {free}");
}
