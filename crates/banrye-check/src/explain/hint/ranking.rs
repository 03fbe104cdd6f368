//! Weighing all that is known of each line.
//!
//! A line's score is the sum of how closely executing it goes with failing, how much its best edit mends, and what
//! kind of line it is. The weights were fitted to the known faults of 100 real submissions, and rounded.

use std::collections::BTreeMap;

use banrye_edit::{Code, Edit, Purpose};
use tracing::debug;

use super::suite::Suite;
use super::trials::{Effect, Share};
use crate::explanation::Evidence;

/// The weight of the step that goes most closely with failing. An edit that mends all and breaks nothing has 1.
const EXECUTION: f64 = 0.8;
/// The factor for an edit that passes every spare test too.
const CANDIDATE: f64 = 1.5;
/// The passing tests that an edit breaks weigh heavily against it, and its prior odds only lightly.
const BREAKING_POWER: f64 = 2.5;
const ODDS_POWER: f64 = 0.2;
/// A crash shows near its cause, but often not at it.
const CRASH: f64 = 0.5;

#[derive(Default)]
struct Line {
    execution: Option<(f64, Evidence)>,
    edit: Option<(f64, Evidence)>,
}

/// The lines that a failing input executes or that an edit speaks for, best first, each with its evidence.
pub(super) fn rank(
    code: &Code,
    tests: &Suite<'_>,
    effects: Vec<(&Edit, Effect)>,
    crash: Option<u32>,
    fix: Option<(u32, Evidence)>,
) -> Vec<(u32, Evidence)> {
    let (mut lines, most) = (BTreeMap::<u32, Line>::new(), tests.most_suspicion());
    for (at, step) in code.steps().iter().enumerate().filter(|(at, _)| tests.suspicion(*at) > 0.0) {
        let ((passing, of), ochiai) = (tests.executing(at, false), tests.suspicion(at));
        debug!(step.line, ochiai, on_counterexample = tests.counterexample().executes(at), "a step");
        let score = EXECUTION * (ochiai / most).powi(2) + prior(step.purpose);
        keep_better(
            &mut lines.entry(step.line).or_default().execution,
            score,
            Evidence::Executed { passing, of },
        );
    }
    for (edit, Effect { mended: Share { count: mended, of }, broken, is_candidate }) in effects {
        let kept = 1.0 - broken.count as f64 / (broken.of + 1) as f64;
        let score =
            (mended as f64 / of as f64).sqrt() * kept.powf(BREAKING_POWER) * edit.odds.powf(ODDS_POWER);
        let score = if is_candidate { score * CANDIDATE } else { score };
        keep_better(
            &mut lines.entry(edit.line).or_default().edit,
            score,
            Evidence::EditHelps { mended, of, breaks: broken.count > 0 },
        );
    }
    // A line without a step of its own, such as a constant, is in force on every run.
    let weigh = |(line, Line { execution, edit })| {
        let score = execution.as_ref().map_or(EXECUTION, |(score, _)| *score)
            + edit.as_ref().map_or(0.0, |(score, _)| *score);
        Some((line, (score, edit.or(execution)?.1)))
    };
    let mut lines: BTreeMap<u32, (f64, Evidence)> = lines.into_iter().filter_map(weigh).collect();
    lines.extend(
        crash.map(|line| (line, (lines.get(&line).map_or(EXECUTION, |own| own.0) + CRASH, Evidence::Crash))),
    );
    lines.extend(fix.map(|(line, evidence)| (line, (f64::INFINITY, evidence))));
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    lines.into_iter().map(|(line, (_, evidence))| (line, evidence)).collect()
}

fn prior(purpose: Purpose) -> f64 {
    match purpose {
        Purpose::Printing => 0.2,
        Purpose::Loop | Purpose::Jump => 0.15,
        Purpose::Work => 0.0,
        Purpose::Reading => -0.1,
    }
}

fn keep_better(best: &mut Option<(f64, Evidence)>, score: f64, evidence: Evidence) {
    if best.as_ref().is_none_or(|(known, _)| score > *known) {
        *best = Some((score, evidence));
    }
}
