//! Weighing all that is known of each line.

use std::collections::BTreeMap;

use banrye_edit::{Code, Edit, Purpose};
use tracing::debug;

use super::tests::Tests;
use super::trials::Effect;
use crate::explanation::Evidence;

/// The lines that the counterexample executes or that an edit speaks for, best first, each with its evidence.
pub(super) fn rank(
    code: &Code,
    tests: &Tests<'_>,
    effects: Vec<(&Edit, Effect)>,
    crash: Option<u32>,
    fix: Option<(u32, Evidence)>,
) -> Vec<(u32, Evidence)> {
    let mut lines = BTreeMap::<u32, (f64, Evidence)>::new();
    for (at, step) in code.steps().iter().enumerate().filter(|(at, _)| tests.executing(*at, true).0 > 0) {
        let (passing, of) = tests.executing(at, false);
        debug!(
            "STEP {} {:?} {} {:?} {:?} {}",
            step.line,
            step.purpose,
            tests.suspicion(at),
            tests.executing(at, true),
            (passing, of),
            tests.counterexample().executes(at)
        );
        let score = tests.suspicion(at) * if step.purpose == Purpose::Reading { 0.1 } else { 0.3 };
        lines.entry(step.line).or_insert((score, Evidence::Executed { passing, of }));
    }
    for (edit, Effect { mended, broken, is_candidate }) in effects {
        debug!("EDIT {} {:?} {} {mended:?} {broken:?} {is_candidate}", edit.line, edit.kind, edit.odds);
        let score = mended.0 as f64 / mended.1 as f64 * (1.0 - broken.0 as f64 / (broken.1 + 1) as f64);
        let evidence = Evidence::EditHelps { mended: mended.0, of: mended.1 };
        let entry = lines.entry(edit.line).or_insert((0.0, evidence.clone()));
        if score > entry.0 {
            *entry = (score, evidence);
        }
    }
    debug!("CRASH {crash:?}");
    lines.extend(fix.map(|(line, evidence)| (line, (f64::INFINITY, evidence))));
    let mut lines: Vec<_> = lines.into_iter().collect();
    lines.sort_by(|a, b| b.1.0.total_cmp(&a.1.0));
    lines.into_iter().map(|(line, (_, evidence))| (line, evidence)).collect()
}
