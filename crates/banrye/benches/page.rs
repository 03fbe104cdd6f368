//! The wait from Check to the result in the page, beside the command line's; and how a huge failure holds up the page.
//!
//! `cargo bench -p banrye --bench page`, with Chromium, ChromeDriver and Python on `PATH`.

#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/browser.rs"]
mod browser;
#[expect(dead_code, reason = "the tests use the rest")]
#[path = "../tests/cli/served.rs"]
mod served;

use std::fs;
use std::process::Command;
use std::time::Instant;

use self::browser::Browser;
use self::served::Served;

const PAIRS: usize = 9;
const RIGHT: &str = "n = int(input())\na = input().split()\nprint(n)\n";

/// Presses Check. Gives the milliseconds until the result is painted, and the longest gap between two frames.
const MEASURE: &str = "const began = performance.now();
    let [last, longest] = [began, 0];
    document.querySelector('#check').click();
    return new Promise(done => {
        const frame = (isPainted) => requestAnimationFrame(() => {
            [longest, last] = [Math.max(longest, performance.now() - last), performance.now()];
            isPainted ? done([last - began, longest]) : frame(document.querySelector('#result').dataset.state != 'working');
        });
        frame(false);
    })";

fn main() {
    let folder = tempfile::tempdir().unwrap();
    let banrye = |arguments: &[&str]| {
        let mut command = Command::new(env!("CARGO_BIN_EXE_banrye"));
        command.args(arguments).env("XDG_DATA_HOME", folder.path().join("data")).current_dir(&folder);
        command
    };
    let (served, browser) = (Served::start(&mut banrye(&["serve"]), 0), Browser::start());
    browser.open(&served.address);
    fs::write(folder.path().join("right.py"), RIGHT).unwrap();
    println!("| Check | Command line | Page | More | Longest frame |\n| --- | ---: | ---: | ---: | ---: |");
    for (name, rules, answer, pairs) in [
        ("a wrong answer", "N in 1..100; A[N] in 1..9", "min(n, 7)", PAIRS),
        ("a pass of 1 s", "N in 1..1000; A[N] in 1..9", "len(a)", PAIRS),
        ("a failure of 10^6 values", "N in 1..10^6; A[N] in 10^5..10^6", "n % 10**6", 3),
    ] {
        let mut rounds = Vec::new();
        let source = RIGHT.replace("print(n)", &format!("print({answer})"));
        fs::write(folder.path().join("mine.py"), &source).unwrap();
        // The first pair fills the caches, and saves the failure that the others start from.
        for _ in 0..=pairs {
            let time = if answer == "len(a)" { "1s" } else { "5s" };
            for (field, text) in
                [("#rules", rules), ("#solution", &source), ("#reference", RIGHT), ("[name=time]", time)]
            {
                browser.fill(field, text);
            }
            browser.find("#sample-list .quote");
            let began = Instant::now();
            banrye(&["check", "mine.py", "-r", "right.py", "-i", rules, "--time", time]).output().unwrap();
            let (line, page) = (began.elapsed().as_secs_f64() * 1e3, browser.run(MEASURE, ()));
            let [page, frame] = [0, 1].map(|at| page[at].as_f64().unwrap());
            browser.sees("#report", if answer == "len(a)" { "passed" } else { "wrong answer" });
            rounds.push([line, page, page - line, frame]);
        }
        let [line, page, more, frame] = [0, 1, 2, 3].map(|column| {
            let mut values: Vec<f64> = rounds[1..].iter().map(|round| round[column]).collect();
            values.sort_by(f64::total_cmp);
            values[if column == 3 { pairs - 1 } else { pairs / 2 }]
        });
        println!("| {name} | {line:.0} ms | {page:.0} ms | {more:.0} ms | {frame:.0} ms |");
        _ = fs::remove_file(folder.path().join("mine.fail.in"));
    }
}
