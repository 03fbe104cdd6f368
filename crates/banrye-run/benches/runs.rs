//! Runs a second of one worker: warm against fresh, and contained against not.
//!
//! `cargo bench -p banrye-run --bench runs [-- WORD…]` measures the rows whose names hold a word. The
//! four figures of a row are taken in turns, so that a change in the machine's load falls on all alike.

use std::error::Error;
use std::path::Path;
use std::time::{Duration, Instant};

use banrye_run::{Ending, Flavour, Job, Launch, Limits, Runner, RunnerOptions, Settings, Source, Toolbox};

const PROGRAMS: [(&str, &str, Option<&str>, Flavour); 8] = [
    ("C", "sum.c", None, Flavour::Plain),
    ("C++", "sum.cpp", None, Flavour::Plain),
    ("C++ sanitized", "sum.cpp", None, Flavour::Sanitized),
    ("Rust", "sum.rs", None, Flavour::Plain),
    ("Python", "sum.py", None, Flavour::Plain),
    ("PyPy", "sum.py", Some("pypy"), Flavour::Plain),
    ("Java", "Sum.java", None, Flavour::Plain),
    ("JavaScript", "sum.js", None, Flavour::Plain),
];

const TURNS: usize = 8;
const TURN: Duration = Duration::from_millis(125);

struct Contender {
    runner: Runner,
    warm: bool,
    runs: u32,
    spent: Duration,
}

impl Contender {
    fn new(launch: &Launch, warm: bool, contained: bool) -> Self {
        let options = RunnerOptions { warm, contained, core: Some(0), ..RunnerOptions::default() };
        Self { runner: Runner::new(launch, options), warm, runs: 0, spent: Duration::ZERO }
    }

    fn run_once(&mut self) -> Result<(), Box<dyn Error>> {
        let input = format!("{} 1 2 3 4 5 6\n", self.runs);
        let run = self.runner.run(&Job::new(input.as_bytes(), Limits::default()))?;
        let right =
            run.ending == Ending::Exited(0) && run.stdout == format!("{}\n", self.runs + 21).as_bytes();
        if right && run.warm == self.warm { Ok(()) } else { Err(format!("unexpected {run:?}").into()) }
    }

    fn take_turn(&mut self) -> Result<(), Box<dyn Error>> {
        let started = Instant::now();
        while started.elapsed() < TURN {
            self.run_once()?;
            self.runs += 1;
        }
        self.spent += started.elapsed();
        Ok(())
    }

    fn rate(&self) -> f64 {
        f64::from(self.runs) / self.spent.as_secs_f64()
    }
}

fn measure(launch: &Launch) -> Result<[f64; 4], Box<dyn Error>> {
    let ways = [(true, true), (true, false), (false, true), (false, false)];
    let mut contenders = ways.map(|(warm, contained)| Contender::new(launch, warm, contained));
    contenders.iter_mut().try_for_each(Contender::run_once)?;
    // Whoever follows a fresh contender finds cold caches, so the pairs swap places each turn.
    for turn in 0..TURNS {
        for place in 0..contenders.len() {
            contenders[place ^ (turn % 2)].take_turn()?;
        }
    }
    Ok(contenders.map(|contender| contender.rate()))
}

fn main() -> Result<(), Box<dyn Error>> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let toolbox = Toolbox::new(Settings::default(), Path::new(env!("CARGO_TARGET_TMPDIR")).join("runs"));
    println!("| Program | Warm | Fresh | Warm ÷ fresh | Contained ÷ not, warm | Contained ÷ not, fresh |");
    println!("| --- | ---: | ---: | ---: | ---: | ---: |");
    for (name, file, language, flavour) in PROGRAMS {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("benches/programs").join(file);
        let source = Source { language: language.map(str::to_owned), ..Source::new(path) };
        let Ok(program) = toolbox.build(&source, flavour) else {
            println!("| {name} | not built | | | | |");
            continue;
        };
        let [warm, warm_free, fresh, fresh_free] = measure(&program.launch)?;
        let (gain, warm_share, fresh_share) = (warm / fresh, warm / warm_free, fresh / fresh_free);
        println!("| {name} | {warm:.0} | {fresh:.0} | {gain:.0}× | {warm_share:.2} | {fresh_share:.2} |");
    }
    Ok(())
}
