//! How near `--growth` comes to the known exponent of 20 programs, and whether it finds their hottest line.
//!
//! `cargo bench -p banrye --bench growth`. With `-- unasked`, only the too slow ones get a ladder: the short one of
//! a time verdict.

use std::process::Command;
use std::{env, fs};

use serde::Deserialize;
use serde_json::Value;

const NEAR: f64 = 0.3;

#[derive(Deserialize)]
struct Programs {
    program: Vec<Program>,
}

#[derive(Deserialize)]
struct Program {
    name: String,
    file: String,
    input: String,
    exponent: f64,
    hottest: Vec<u64>,
    source: String,
}

fn main() {
    let Programs { program: programs } = toml::from_str(include_str!("programs.toml")).unwrap();
    let is_asked = env::args().all(|argument| argument != "unasked");
    let (mut measured, mut near, mut hot) = (0, 0, 0);
    println!("| Program | Verdict | Known | Measured | Hottest line |\n| --- | --- | --- | --- | --- |");
    for Program { name, file, input, exponent, hottest, source } in &programs {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(file), source).unwrap();
        let mut banrye = Command::new(env!("CARGO_BIN_EXE_banrye"));
        banrye.args(["check", file, "--json", "--time", "2s", "--time-limit", "2s", "-i", input]);
        banrye.args(is_asked.then_some("--growth")).env("XDG_DATA_HOME", folder.path()).current_dir(&folder);
        let report: Value = serde_json::from_slice(&banrye.output().unwrap().stdout).unwrap();
        if is_asked || report["verdict"] == "time-limit" {
            let (found, line) = (&report["growth"]["exponent"], &report["hottest_line"]);
            let is_hot = hottest.iter().any(|known| line == known);
            measured += 1;
            near += usize::from(found.as_f64().is_some_and(|found| (found - exponent).abs() <= NEAR));
            hot += usize::from(is_hot);
            let (verdict, line) =
                (&report["verdict"], if is_hot { "right".to_owned() } else { line.to_string() });
            println!("| {name} ({file}) | {verdict} | {exponent} | {found} | {line} |");
        }
    }
    println!("\nOf {measured}: {near} within {NEAR}, and {hot} with the right hottest line.");
}
