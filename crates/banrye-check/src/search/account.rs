//! What one lane has had of the search so far, and how many cases it packs into a trial. Costs are in seconds.

use super::sources::{Lane, Record, Skip};
use crate::report::Stage;

/// A trial with more values than this is heavy.
const HEAVY_VALUES: usize = 1_000;
/// Past this many cases in a run, starting the program no longer costs anything.
const MAX_PACKED: usize = 500;
/// A pack that costs more than this, beyond starting the programs, is not made larger.
const DEAR_PACK: f64 = 0.03;
/// Programs start slowly if even the cheapest trial costs this, as where they fill a table before they read.
/// It is twice what a JVM needs for its first run.
const SLOW_START: f64 = 0.5;
/// An input that the reference cannot answer shows only crashes, so it counts as this many times as dear.
const UNJUDGED_COST: f64 = 4.0;

pub(super) struct Account<'a> {
    pub(super) lane: Lane<'a>,
    pub(super) trials: u64,
    pub(super) cases: u64,
    pub(super) spent: f64,
    /// The measured cost of its last trial that ran a program.
    pub(super) last_cost: Option<f64>,
    /// How many cases its next full pack holds.
    pack: usize,
    /// Its source has nothing more to give.
    pub(super) ended: bool,
}

impl<'a> Account<'a> {
    pub(super) fn new(lane: Lane<'a>) -> Self {
        Self { lane, trials: 0, cases: 0, spent: 0.0, last_cost: None, pack: 2, ended: false }
    }

    pub(super) fn is_heavy(&self) -> bool {
        self.lane.values > HEAVY_VALUES
    }

    /// Cases run both alone and together, as some bugs show only in one way. `cheapest` is the least that any
    /// trial has cost.
    pub(super) fn cases_for_next(&self, cheapest: Option<f64>) -> usize {
        match self.trials % 4 {
            0..3 if cheapest.is_some_and(|cost| cost > SLOW_START) => self.pack.max(MAX_PACKED / 8),
            0 => 1,
            1 => 2 + (self.trials / 4 % 3) as usize,
            _ => self.pack,
        }
    }

    /// Replaces the deposit for a trial of so many cases by its `measured` cost, where costs are measured.
    pub(super) fn settle(
        &mut self,
        record: &Record,
        cases: usize,
        deposit: f64,
        measured: Option<f64>,
        cheapest: Option<f64>,
    ) {
        let stage = self.lane.stage;
        let unjudged = stage != Stage::Largest && record.passed.iter().any(|passed| !passed.judged);
        self.spent += measured.unwrap_or(deposit) * if unjudged { UNJUDGED_COST } else { 1.0 } - deposit;
        self.last_cost = measured.filter(|_| !record.passed.is_empty()).or(self.last_cost);
        if cases >= self.pack && measured.is_none_or(|cost| cost < DEAR_PACK + 2.0 * cheapest.unwrap_or(0.0))
        {
            self.pack = (cases * 2).min(MAX_PACKED);
        }
        match record.skipped[..] {
            // The source may offer that input again.
            [Skip::TooCostly(_)] => self.ended = false,
            // The rest of a lane of like inputs would each cost a whole time limit too.
            [.., Skip::TooSlowSanitized] if stage > Stage::Smallest => self.ended = true,
            _ => {}
        }
    }
}
