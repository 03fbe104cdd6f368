//! The order of trials, and when they stop.
//!
//! Fixed inputs come first. Then the lanes take turns in growing rounds, so that a bug which any one of
//! them finds quickly is found quickly. Under a budget of cases the order depends on the seed alone; under
//! a budget of time the clock also decides how often the costly lanes get a turn.

use std::collections::{BTreeMap, VecDeque};
use std::time::{Duration, Instant};

use super::Session;
use super::lanes::{Lane, OVERPACKED, Recipe, Room, lanes};
use crate::report::Stage;

/// Large inputs wait this many rounds, a few hundred runs, as a small failure is the better report.
const FIRST_LARGE_ROUND: u32 = 6;
/// The share of the time that the largest inputs may take.
const LARGE_SHARE: f64 = 0.45;

/// When a search stops. It stops at whichever bound comes first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Budget {
    /// Time spent searching, without builds and shrinking.
    pub time: Option<Duration>,
    /// Test cases.
    pub cases: Option<u64>,
}

#[derive(Clone)]
pub(super) struct Trial {
    pub(super) index: u64,
    pub(super) stage: Stage,
    pub(super) recipe: Recipe,
}

pub(super) struct Plan {
    budget: Budget,
    /// Finish the domain, whatever the budget.
    exhaustive: bool,
    fixed: VecDeque<(Stage, Recipe)>,
    lanes: Vec<Lane>,
    /// Trials that were given out and not finished.
    returned: BTreeMap<u64, Trial>,
    /// The most cases that the problem allows in an input, or that the program copes with.
    most_cases: usize,
    overpack: bool,
    jobs: usize,
    round: u32,
    lane: usize,
    left_in_turn: u32,
    trials: u64,
    cases: u64,
    refunds_left: u64,
    large_time: Duration,
    earlier: Duration,
    resumed: Instant,
}

impl Plan {
    pub(super) fn new(session: &Session<'_>, budget: Budget, exhaustive: bool) -> Self {
        let options = session.options;
        let fixed = [
            (Stage::Given, options.given.as_slice()),
            (Stage::Saved, &options.saved),
            (Stage::Samples, &session.problem.samples),
        ];
        let fixed = fixed
            .into_iter()
            .flat_map(|(stage, all)| all.iter().map(move |one| (stage, Recipe::Fixed(one.clone()))));
        let lanes = lanes(session);
        Self {
            budget,
            exhaustive,
            fixed: fixed.collect(),
            left_in_turn: lanes.first().map_or(0, |lane| lane.share),
            lanes,
            returned: BTreeMap::new(),
            most_cases: session.cases.as_ref().map_or(1, |cases| cases.most()),
            overpack: session.cases.is_some(),
            jobs: options.jobs,
            round: 0,
            lane: 0,
            trials: 0,
            cases: 0,
            refunds_left: budget.cases.map_or(0, |cases| cases.saturating_mul(20).saturating_add(1_000)),
            large_time: Duration::ZERO,
            earlier: Duration::ZERO,
            resumed: Instant::now(),
        }
    }

    pub(super) fn next(&mut self) -> Option<Trial> {
        if let Some((_, trial)) = self.returned.pop_first() {
            return Some(trial);
        }
        let (stage, recipe) = self.fixed.pop_front().or_else(|| self.next_from_lanes())?;
        self.cases += recipe.cases();
        self.trials += 1;
        Some(Trial { index: self.trials, stage, recipe })
    }

    fn next_from_lanes(&mut self) -> Option<(Stage, Recipe)> {
        loop {
            // Without cases to reorder, there is nothing to try after every input.
            if self.most_cases == 1 && self.covered_domain() {
                return None;
            }
            let (at, room) = if self.within_budget() { self.take_turn()? } else { self.owed_turn()? };
            let lane = &mut self.lanes[at];
            if let Some(recipe) = lane.next(room) {
                return Some((lane.stage, recipe));
            }
        }
    }

    /// One case is held back for each lane that has had no turn.
    fn cases_left(&self) -> u64 {
        let unserved = self.lanes.iter().filter(|lane| !lane.ended && lane.trials == 0).count() as u64;
        self.budget.cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.cases + unserved))
    }

    fn within_budget(&self) -> bool {
        self.cases_left() > 0 && self.budget.time.is_none_or(|time| self.elapsed() < time)
    }

    fn take_turn(&mut self) -> Option<(usize, Room)> {
        if self.lanes.iter().all(|lane| lane.ended) {
            return None;
        }
        while self.left_in_turn == 0 || self.lanes[self.lane].ended {
            self.lane = (self.lane + 1) % self.lanes.len();
            self.round = self.round.saturating_add(u32::from(self.lane == 0));
            self.left_in_turn = self.turn_length(&self.lanes[self.lane]);
        }
        self.left_in_turn -= 1;
        let cases = self.cases_left().min(self.most_cases as u64) as usize;
        Some((self.lane, Room { round: self.round, cases, fill: false }))
    }

    fn turn_length(&self, lane: &Lane) -> u32 {
        let usual = lane.share << self.round.min(3);
        match lane.stage {
            Stage::Largest => u32::from(self.large_is_due()),
            Stage::Smallest if self.domain_fits_time(lane) => usual * 64,
            _ => usual,
        }
    }

    fn large_is_due(&self) -> bool {
        let Some(time) = self.budget.time else { return self.round >= FIRST_LARGE_ROUND };
        let alone = self.lanes.iter().all(|lane| lane.ended || lane.stage == Stage::Largest);
        let elapsed = self.elapsed();
        let affordable = self.large_time <= elapsed.mul_f64(LARGE_SHARE * self.jobs as f64);
        alone || (affordable && (self.round >= FIRST_LARGE_ROUND || elapsed > time / 3))
    }

    /// Judged only after a fifth of the time, when the speed is known and the other lanes have had their say.
    fn domain_fits_time(&self, lane: &Lane) -> bool {
        let (Some(time), Some(total), elapsed) = (self.budget.time, lane.total, self.elapsed()) else {
            return false;
        };
        let trials_needed =
            total.saturating_sub(lane.cases) as f64 * lane.trials as f64 / lane.cases.max(1) as f64;
        elapsed > time / 5
            && trials_needed / self.trials as f64 * elapsed.as_secs_f64()
                < 1.5 * time.saturating_sub(elapsed).as_secs_f64()
    }

    /// Past the budget: first the lanes that have had no turn, then a domain that must be finished.
    fn owed_turn(&self) -> Option<(usize, Room)> {
        let round = self.round;
        if let Some(at) = self.lanes.iter().position(|lane| !lane.ended && lane.trials == 0) {
            return Some((at, Room { round, cases: 1, fill: false }));
        }
        let at = self.lanes.iter().position(|lane| lane.stage == Stage::Smallest && !lane.ended)?;
        let lane = &self.lanes[at];
        let fits_cases = self.budget.time.is_none()
            && lane.total.zip(self.budget.cases).is_some_and(|(total, cases)| total <= cases);
        let fill = self.exhaustive && lane.total.is_none_or(|total| total > OVERPACKED as u64);
        let cases = if fill && self.overpack { OVERPACKED } else { self.most_cases };
        (self.exhaustive || fits_cases).then_some((at, Room { round, cases, fill }))
    }

    /// Whether every legal case has been given out and none handed back.
    pub(super) fn covered_domain(&self) -> bool {
        self.returned.is_empty() && self.lanes.first().is_some_and(Lane::covered_domain)
    }

    /// Takes back a trial that has to be made again.
    pub(super) fn hand_back(&mut self, trial: Trial) {
        self.returned.insert(trial.index, trial);
    }

    /// A trial that was not run does not count against a budget of cases, within reason.
    pub(super) fn refund(&mut self, trial: &Trial) {
        if let Some(left) = self.refunds_left.checked_sub(trial.recipe.cases()) {
            self.refunds_left = left;
            self.cases -= trial.recipe.cases();
        }
    }

    pub(super) fn charge(&mut self, stage: Stage, took: Duration) {
        if stage == Stage::Largest {
            self.large_time += took;
        }
    }

    /// Keeps within the problem's bound on cases from now on.
    pub(super) fn stop_overpacking(&mut self) {
        self.overpack = false;
    }

    /// Gives up on a stage whose inputs cost a whole time limit without yielding a verdict.
    pub(super) fn drop_stage(&mut self, stage: Stage) {
        self.lanes.iter_mut().filter(|lane| lane.stage == stage).for_each(|lane| lane.ended = true);
    }

    /// Packs fewer cases from now on, since `cases` together were too slow.
    pub(super) fn pack_fewer(&mut self, cases: usize) {
        self.most_cases = self.most_cases.min((cases / 16).max(2));
    }

    pub(super) fn resume(&mut self) {
        self.resumed = Instant::now();
    }

    pub(super) fn pause(&mut self) {
        self.earlier = self.elapsed();
        self.resume();
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.earlier + self.resumed.elapsed()
    }

    /// The share that is done, and for an exhaustive search an estimate of the time left.
    pub(super) fn progress(&self) -> (f64, Option<Duration>) {
        let elapsed = self.elapsed();
        if let Some((Some(total), cases)) =
            self.lanes.first().filter(|_| self.exhaustive).map(|lane| (lane.total, lane.cases))
        {
            let done = (cases as f64 / total as f64).min(1.0);
            let sweeping = elapsed.saturating_sub(self.budget.time.unwrap_or_default()).as_secs_f64();
            return (
                done,
                Duration::try_from_secs_f64(sweeping * (1.0 - done) / done).ok().filter(|_| sweeping > 0.5),
            );
        }
        let of_time = self.budget.time.map_or(0.0, |time| elapsed.div_duration_f64(time));
        let of_cases = self.budget.cases.map_or(0.0, |cases| self.cases as f64 / cases as f64);
        (of_time.max(of_cases).min(1.0), None)
    }
}
