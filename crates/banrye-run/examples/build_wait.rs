//! How long a learner waits for builds after saving a `bits/stdc++.h` solution, beside one `g++ -O2`.
//!
//! `cargo run --release -p banrye-run --example build_wait`

use std::error::Error;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};
use std::{fs, thread};

use banrye_run::{Cancel, Flavour, Settings, Source, Toolbox};

const ROUNDS: usize = 3;

const SOLUTION: &str = "#include <bits/stdc++.h>
using namespace std;
int main() {
    int n, m;
    cin >> n >> m;
    vector<vector<pair<int, int>>> next(n + 1);
    for (int a, b, cost; m-- && cin >> a >> b >> cost;) next[a].push_back({b, cost});
    vector<long long> best(n + 1, -1);
    priority_queue<pair<long long, int>> open;
    for (open.push({0, 1}); !open.empty();) {
        auto [far, at] = open.top();
        open.pop();
        if (best[at] >= 0) continue;
        best[at] = -far;
        for (auto [to, cost] : next[at]) open.push({far - cost, to});
    }
    sort(best.begin(), best.end());
    cout << best.back() << endl;
}
";

fn main() -> Result<(), Box<dyn Error>> {
    let folder = tempfile::tempdir()?;
    let (file, cache) = (folder.path().join("solution.cpp"), folder.path().join("cache"));
    let toolbox = || Toolbox::new(Settings::default(), cache.clone());
    let mut edits = 0;
    let mut save = || {
        edits += 1;
        fs::write(&file, format!("{SOLUTION}// edit {edits}\n"))
    };
    let all = [Flavour::Plain, Flavour::Sanitized, Flavour::Quick];

    save()?;
    let first = toolbox();
    let cold = race(&first, &file, &all[..2]);
    let mut rows = vec![("first check ever: plain and sanitized", cold)];
    race(&first, &file, &all[2..]);
    rows.push(("precompiling three headers, once", vec![timed(|| first.prepare(&Cancel::default()))]));

    let (mut gcc, mut two, mut three, mut unchanged) = (Vec::new(), Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut command = Command::new("g++");
        command.arg("-O2").arg(&file).arg("-o").arg(folder.path().join("a.out"));
        gcc.push(vec![timed(|| assert!(command.status().is_ok_and(|status| status.success())))]);
        save()?;
        two.push(race(&toolbox(), &file, &all[..2]));
        save()?;
        three.push(race(&toolbox(), &file, &all));
        unchanged.push(race(&toolbox(), &file, &all[..2]));
    }
    let gcc = median(gcc);
    let base = gcc[0];
    rows.extend([
        ("g++ -O2", gcc),
        ("after a save: plain and sanitized", median(two)),
        ("after a save: plain, sanitized and quick", median(three)),
        ("unchanged: plain and sanitized", median(unchanged)),
    ]);
    for (name, times) in rows {
        let cells = times
            .iter()
            .map(|time| format!("{:7.3} s {:5.2}×", time.as_secs_f64(), time.div_duration_f64(base)));
        println!("{name:42}{}", cells.collect::<Vec<_>>().join("  "));
    }
    Ok(())
}

/// Starts the builds together, and gives when each was ready.
fn race(toolbox: &Toolbox, file: &Path, flavours: &[Flavour]) -> Vec<Duration> {
    let source = Source::new(file);
    let build = |flavour| timed(|| _ = toolbox.build(&source, flavour).expect("the solution builds"));
    thread::scope(|scope| {
        let builds: Vec<_> = flavours.iter().map(|&flavour| scope.spawn(move || build(flavour))).collect();
        builds.into_iter().map(|build| build.join().expect("the solution builds")).collect()
    })
}

fn timed(work: impl FnOnce()) -> Duration {
    let started = Instant::now();
    work();
    started.elapsed()
}

/// The round whose first time is in the middle.
fn median(mut rounds: Vec<Vec<Duration>>) -> Vec<Duration> {
    rounds.sort();
    rounds.swap_remove(rounds.len() / 2)
}
