//! Times `banrye solve` beside `cat`, and measures its memory: `cargo bench -p banrye --bench solve`.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::thread;
use std::time::{Duration, Instant};

use banrye_solvers::triple::Card;
use fastrand::Rng;

const BANRYE: &str = env!("CARGO_BIN_EXE_banrye");
const ROUNDS: usize = 15;

fn main() -> io::Result<()> {
    let folder = tempfile::tempdir()?;
    let file = folder.path().join("input");
    let solve = |problem| [BANRYE, "solve", problem, file.to_str().expect("a temporary path is UTF-8")];
    let cat = ["cat", solve("")[3]];

    println!("| Job | banrye | Beside it | Ratio |\n| --- | ---: | ---: | ---: |");
    for (name, ending) in [("LF", "\n"), ("CRLF", "\r\n")] {
        deal(&mut File::create(&file)?, 2_000_000, ending)?;
        compare(&format!("2,000,000 hands ({name}), beside `cat FILE | cat`"), &solve("triple"), &cat)?;
    }

    let sticks: u64 = 700_000_000;
    fs::write(&file, format!("1\n{sticks}\n"))?;
    let bytes = (sticks / 7 + sticks / 2 + 2).to_string();
    let blocks = format!("count={}", (sticks / 7 + sticks / 2).div_ceil(1 << 16));
    let zeros = ["dd", "if=/dev/zero", "bs=65536", &blocks];
    compare(
        &format!("{bytes} bytes of Matchsticks digits, beside `dd | cat`"),
        &solve("matchsticks"),
        &zeros,
    )?;

    if Path::new("/proc/self/status").exists() {
        println!("\n| Job | Peak memory |\n| --- | ---: |");
        let cases = 10_000_000;
        peak_memory("10,000,000 hands", "triple", cases, |input| deal(input, cases, "\n"))?;
        peak_memory("10,000,000 Matchsticks cases", "matchsticks", cases, |input| {
            let mut input = BufWriter::new(input);
            writeln!(input, "{cases}")?;
            (0..cases).try_for_each(|case| writeln!(input, "{}", 2 + case % 99))?;
            input.flush()
        })?;
        peak_memory("one case of 700,000,000 sticks", "matchsticks", 1, |input| {
            writeln!(input, "1\n{sticks}")
        })?;
    }
    Ok(())
}

/// Writes the judge's input for hands dealt from a shuffled deck.
fn deal(sink: &mut dyn Write, hands: u64, ending: &str) -> io::Result<()> {
    let mut sink = BufWriter::new(sink);
    let mut deck: Vec<_> = Card::all().flat_map(|card| [card; 4]).collect();
    let mut rng = Rng::with_seed(1);
    write!(sink, "{hands}{ending}")?;
    for _ in 0..hands {
        let cards: [Card; 9] = std::array::from_fn(|place| {
            let pick = rng.usize(place..deck.len());
            deck.swap(place, pick);
            deck[place]
        });
        for line in [cards.map(|card| b'0' + card.number()), cards.map(|card| card.colour().letter() as u8)] {
            sink.write_all(&line)?;
            sink.write_all(ending.as_bytes())?;
        }
    }
    sink.flush()
}

/// Takes turns between the two commands, and prints their median times.
fn compare(job: &str, ours: &[&str], theirs: &[&str]) -> io::Result<()> {
    let mut times = [Vec::new(), Vec::new()];
    for _ in 0..ROUNDS {
        times[0].push(time_into_cat(ours)?);
        times[1].push(time_into_cat(theirs)?);
    }
    let [ours, theirs] = times.map(|mut times| {
        times.sort();
        times[ROUNDS / 2].as_secs_f64() * 1e3
    });
    println!("| {} | {ours:.1} ms | {theirs:.1} ms | {:.2} |", job.replace('|', "\\|"), ours / theirs);
    Ok(())
}

/// The wall time of `command | cat > /dev/null`.
fn time_into_cat(command: &[&str]) -> io::Result<Duration> {
    let start = Instant::now();
    let mut writer =
        Command::new(command[0]).args(&command[1..]).stdout(Stdio::piped()).stderr(Stdio::null()).spawn()?;
    let pipe = writer.stdout.take().expect("stdout is piped");
    let reader = Command::new("cat").stdin(pipe).stdout(Stdio::null()).status()?;
    assert!(writer.wait()?.success() && reader.success(), "{command:?} failed");
    Ok(start.elapsed())
}

/// Prints the most memory that `solve` has held, read while it waits for the end of its input.
fn peak_memory(
    job: &str,
    problem: &str,
    cases: u64,
    feed: impl FnOnce(&mut dyn Write) -> io::Result<()> + Send,
) -> io::Result<()> {
    let mut child =
        Command::new(BANRYE).args(["solve", problem]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
    let mut input = child.stdin.take().expect("stdin is piped");
    let mut answers = BufReader::new(child.stdout.take().expect("stdout is piped"));
    thread::scope(|scope| {
        let feeder = scope.spawn(|| feed(&mut input));
        (0..cases).try_for_each(|_| answers.skip_until(b'\n').map(drop))?;
        feeder.join().expect("the feeder does not panic")
    })?;
    let status = fs::read_to_string(format!("/proc/{}/status", child.id()))?;
    drop(input);
    assert!(child.wait()?.success());
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("Linux reports the peak");
    println!("| {job} | {} |", peak.trim());
    Ok(())
}
