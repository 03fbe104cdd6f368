//! Cases a second beside `stressed` and a shell loop, and the wait from a save to a counterexample.
//!
//! `cargo bench -p banrye --bench stress [-- LANGUAGE… | wait]`. It installs nothing: a column or a row whose
//! tool is not on `PATH` is left out.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{env, fs, thread};

use banrye_text::grouped;
use serde_json::Value;

const ONE_CASE: &str = "N in 1..10^6; faces[6] in 1..50";
const MANY_CASES: &str = "T in 1..1000; T lines: values[7] in 1..10^6";
const SECONDS: f64 = 5.0;

struct Language {
    name: &'static str,
    file: &'static str,
    /// A shell command that leaves the executable `solution`, as the peers need.
    build: &'static str,
}

const LANGUAGES: [Language; 6] = [
    Language { name: "C", file: "main.c", build: "gcc -O2 -w -o solution main.c" },
    Language { name: "C++", file: "main.cpp", build: "g++ -O2 -o solution main.cpp" },
    Language { name: "Rust", file: "main.rs", build: "rustc -O -o solution main.rs" },
    Language {
        name: "Python",
        file: "main.py",
        // The real interpreter, since a version manager's shim would slow the peers ninefold.
        build: "python3 -c 'import sys; print(\"#!\" + sys.executable)' > solution && cat main.py >> solution",
    },
    Language {
        name: "Java",
        file: "Main.java",
        build: "javac Main.java && printf '#!/bin/sh\\nexec java -cp . Main\\n' > solution",
    },
    Language {
        name: "JavaScript",
        file: "main.js",
        build: "echo \"#!$(node -p process.execPath)\" > solution && cat main.js >> solution",
    },
];

const SHELL_LOOP: &str = "for seed in $(seq $0); do ./generator $seed > in; ./solution < in > out; ./reference < in > ans; cmp -s out ans || exit 1; done";

struct Desk {
    root: PathBuf,
    /// Makes every check's reference a new one, whose answers are not yet known.
    edits: u32,
}

impl Desk {
    fn shell(&self, script: &str, argument: &str) -> Option<f64> {
        let began = Instant::now();
        let mut shell = Command::new("sh");
        shell
            .args(["-c", script, argument])
            .current_dir(self.root.join("one"))
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        shell.status().ok()?.success().then(|| began.elapsed().as_secs_f64())
    }

    /// Cases a second of a script that takes their number, sized by a short first run.
    fn peer(&self, script: &str) -> Option<f64> {
        let cases = (30.0 / self.shell(script, "30")? * SECONDS).ceil();
        Some(cases / self.shell(script, &cases.to_string())?)
    }

    fn edit(&mut self, file: &Path) {
        self.edits += 1;
        let text = fs::read_to_string(file).unwrap();
        fs::write(file, format!("{text}// {}\n", self.edits)).unwrap();
    }

    fn check(&self, folder: &str, file: &str, flags: &[&str]) -> Value {
        let input = if folder == "one" { ONE_CASE } else { MANY_CASES };
        let mut banrye = Command::new(env!("CARGO_BIN_EXE_banrye"));
        banrye.args(["check", file, "--json", "--reference", "reference.cpp", "--input", input]).args(flags);
        let output = banrye
            .current_dir(self.root.join(folder))
            .env("XDG_CACHE_HOME", self.root.join("cache"))
            .output()
            .unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    }

    fn rate(&self, folder: &str, file: &str, flags: &[&str]) -> f64 {
        let report = self.check(folder, file, flags);
        assert_eq!(report["verdict"], "passed", "{report}");
        report["cases"].as_f64().unwrap() / report["seconds"].as_f64().unwrap()
    }

    fn first_rate(&mut self, folder: &str, file: &str, flags: &[&str]) -> f64 {
        self.edit(&self.root.join(folder).join("reference.cpp"));
        self.rate(folder, file, flags)
    }

    /// Each check remembers answers a little further along the seed's inputs; this stays within them.
    fn later_rate(&self, folder: &str, file: &str, first: f64) -> f64 {
        self.rate(folder, file, &["--cases", &((first * SECONDS * 0.95) as u64).to_string()])
    }

    fn row(&mut self, language: &Language) -> Option<String> {
        let solution = self.root.join("one/solution");
        fs::remove_file(&solution).ok();
        self.shell(language.build, "")?;
        Command::new("chmod").arg("+x").arg(solution).status().ok()?;
        let shell_loop = self.peer(SHELL_LOOP)?;
        let stressed = self.peer("stressed ./solution -s ./generator -c ./reference -n $0 --no-progress");
        let file = language.file;
        let fresh = self.first_rate("one", file, &["--fresh"]);
        let first = self.first_rate("one", file, &[]);
        let later = self.later_rate("one", file, first);
        let packed = self.first_rate("cases", file, &[]);
        let beside = |rate: f64| {
            grouped(rate.round())
                + &stressed.map(|peer| format!(" ({:.1}×)", rate / peer)).unwrap_or_default()
        };
        let ours = [fresh, first, later, packed].map(beside).join(" | ");
        let stressed = stressed.map_or("not installed".to_owned(), |rate| grouped(rate.round()));
        Some(format!("| {} | {} | {stressed} | {ours} |", language.name, grouped(shell_loop.round()),))
    }

    /// A wrong `bits/stdc++.h` solution is saved anew, with no saved failure to help.
    fn wait(&mut self) -> Option<String> {
        let wrong = self.root.join("one/wrong.cpp");
        let right = fs::read_to_string(self.root.join("one/main.cpp")).ok()?;
        fs::write(&wrong, right.replace("min(f[1], f[4])", "min(f[1], f[3])")).ok()?;
        let mut pairs = Vec::new();
        for _ in 0..7 {
            self.edit(&wrong);
            fs::remove_file(wrong.with_extension("fail.in")).ok();
            let began = Instant::now();
            assert_eq!(self.check("one", "wrong.cpp", &[])["verdict"], "wrong-answer");
            pairs.push((began.elapsed().as_secs_f64(), self.shell("g++ -O2 -o wrong wrong.cpp", "")?));
        }
        // The first two warm the cache.
        let pairs = &mut pairs[2..];
        pairs.sort_by(|a, b| (a.0 / a.1).total_cmp(&(b.0 / b.1)));
        let (ours, compiler) = pairs[pairs.len() / 2];
        Some(format!(
            "From a save to its counterexample: {ours:.2} s; one `g++ -O2`: {compiler:.2} s; ratio {:.2}",
            ours / compiler
        ))
    }
}

fn hardware() -> String {
    let processors = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let model =
        processors.lines().find_map(|line| Some(line.strip_prefix("model name")?.split_once(':')?.1.trim()));
    let cores = thread::available_parallelism().map_or(1, usize::from);
    format!(
        "{cores} cores of {}, {} {}",
        model.unwrap_or("an unknown processor"),
        env::consts::OS,
        env::consts::ARCH
    )
}

fn main() {
    let chosen: Vec<String> = env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let wanted = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word.eq_ignore_ascii_case(name));
    let folder = tempfile::tempdir().unwrap();
    let programs = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/stress/programs/.");
    assert!(Command::new("cp").arg("-R").arg(programs).arg(folder.path()).status().unwrap().success());
    let mut desk = Desk { root: folder.path().to_owned(), edits: 0 };
    if desk.shell("g++ -O2 -o reference reference.cpp && g++ -O2 -o generator generator.cpp", "").is_none() {
        return println!("This benchmark needs g++.");
    }

    println!("Cases a second on {}\n", hardware());
    println!("| Solution | Shell loop | stressed | `--fresh` | First check | Later check | T cases |");
    println!("|{}", " --- |".repeat(7));
    for language in LANGUAGES.iter().filter(|language| wanted(language.name)) {
        println!(
            "{}",
            desk.row(language).unwrap_or_else(|| format!("| {} | not installed |", language.name))
        );
    }
    if wanted("wait") {
        println!("\n{}", desk.wait().unwrap_or_default());
    }
}
