//! Which source makes the next trial, and when the search ends.
//!
//! Each lane has a share of the time, and the next trial goes to the lane that is furthest behind its share.
//! A lane pays part of a trial's expected cost in advance. So tiny inputs go first, and each larger size
//! begins once the time so far can afford it. At most half of the workers are on heavy trials at once.
//!
//! Under a budget of cases alone, the clock decides nothing. A trial's cost then follows from its lane's size,
//! and sources observe the records only between rounds, in the order of the trials. The trials are thus the
//! same however many workers make them.

use std::collections::BTreeMap;
use std::time::{Duration, Instant};

use super::account::Account;
use super::options::Budget;
use super::sources::{Coverage, Lane, Recipe, Record};
use crate::Warning;
use crate::report::Stage;

/// The trials of a round, under a budget of cases.
const ROUND: u64 = 128;
/// No input is made after this many times the budget of time.
pub(super) const OVERTIME: f64 = 1.5;
/// Lanes of up to this many values open the search, with one turn each in their order.
const OPENING_VALUES: usize = 12;
/// The cases in a run of an exhaustive search, whatever the problem's bound.
const OVERPACKED: usize = 20_000;

#[derive(Clone)]
pub(super) struct Trial<'a> {
    index: u64,
    pub(super) stage: Stage,
    pub(super) recipe: Recipe<'a>,
    /// Making the input is given up at this time.
    pub(super) deadline: Option<Instant>,
    /// Of two trials that fail, the one of lower rank is reported.
    pub(super) rank: u64,
    is_heavy: bool,
    lane: usize,
    /// What its lane was charged for it in advance.
    deposit: f64,
}

pub(super) enum Next<'a> {
    Trial(Trial<'a>),
    /// What comes next depends on trials that are under way.
    Wait,
    End,
}

pub(super) struct Schedule<'a> {
    budget: Budget,
    /// Finish the domain, whatever the budget.
    exhaustive: bool,
    jobs: usize,
    accounts: Vec<Account<'a>>,
    /// The most cases that the problem allows in an input, or that the program copes with.
    most_cases: usize,
    overpack: bool,
    trials: u64,
    cases: u64,
    /// The skipped cases that may still be taken off the count, so that a search with nothing to run ends.
    refunds: u64,
    /// The budget of cases is used up, and no refund can come.
    out_of_cases: bool,
    /// The trials that are under way, and how many of them are heavy.
    underway: (usize, usize),
    /// Trials that were cancelled, and are to be made again.
    returned: BTreeMap<u64, Trial<'a>>,
    /// The finished trials of this round.
    round: BTreeMap<u64, (Trial<'a>, Record)>,
    /// The least that a trial has cost which ran a program.
    cheapest: Option<f64>,
    began: Instant,
    /// The most values in a trial, and when trials end, while the search is narrowed.
    narrowed: Option<(usize, Duration)>,
}

impl<'a> Schedule<'a> {
    pub(super) fn new(
        lanes: Vec<Lane<'a>>,
        budget: Budget,
        exhaustive: bool,
        jobs: usize,
        most_cases: usize,
    ) -> Self {
        Self {
            budget,
            exhaustive,
            jobs,
            accounts: lanes.into_iter().map(Account::new).collect(),
            most_cases,
            overpack: most_cases > 1,
            trials: 0,
            cases: 0,
            refunds: budget.cases.map_or(0, |cases| cases.saturating_mul(20).saturating_add(1_000)),
            out_of_cases: false,
            underway: (0, 0),
            returned: BTreeMap::new(),
            round: BTreeMap::new(),
            cheapest: None,
            began: Instant::now(),
            narrowed: None,
        }
    }

    pub(super) fn next(&mut self) -> Next<'a> {
        loop {
            let waiting =
                self.returned.values().find(|trial| self.admits(trial.lane)).map(|trial| trial.index);
            if let Some(trial) = waiting.and_then(|index| self.returned.remove(&index)) {
                self.underway = (self.underway.0 + 1, self.underway.1 + usize::from(trial.is_heavy));
                return Next::Trial(trial);
            }
            let round_is_full =
                (self.underway.0 + self.round.len()) as u64 >= ROUND && self.budget.time.is_none();
            if (round_is_full || self.cases_left() == 0) && !self.out_of_cases {
                if self.underway.0 > 0 {
                    return Next::Wait;
                }
                self.end_round();
                self.out_of_cases = self.cases_left() == 0;
            }
            let Some((at, cases)) = self.choose() else { return Next::End };
            let (index, deposit, account) = (self.trials, self.expected_cost(at), &mut self.accounts[at]);
            let asked = Instant::now();
            let Some(recipe) = account.lane.source.next(cases) else {
                account.ended = true;
                continue;
            };
            (account.trials, account.cases) = (account.trials + 1, account.cases + recipe.cases as u64);
            account.spent += deposit + self.budget.time.map_or(0.0, |_| asked.elapsed().as_secs_f64());
            (self.trials, self.cases) = (index + 1, self.cases + recipe.cases as u64);
            let (stage, is_heavy) = (account.lane.stage, self.budget.time.is_some() && account.is_heavy());
            let must_finish = self.exhaustive && stage == Stage::Smallest;
            let deadline =
                self.budget.time.filter(|_| !must_finish).map(|time| self.began + time.mul_f64(OVERTIME));
            // Where the order of trials is free, a failure waits for nothing but the samples.
            let is_ordered = self.budget.time.is_none() || stage.is_fixed();
            let rank = if is_ordered { index } else { u64::MAX - u64::from(!is_heavy) };
            self.returned
                .insert(index, Trial { index, stage, recipe, deadline, rank, is_heavy, lane: at, deposit });
        }
    }

    /// The lane of the next trial, and the most cases that the trial may hold.
    fn choose(&self) -> Option<(usize, usize)> {
        if let Some(first) = self.open().find(|&at| self.accounts[at].lane.share == Lane::FIRST) {
            return Some((first, 1));
        }
        let used = self.time_used();
        if self.narrowed.is_some_and(|(_, until)| self.elapsed() >= until || used >= 1.0) {
            return None;
        }
        // Without cases to put in other orders, nothing is left to try after every input.
        let at = if used >= 1.0 || self.cases_left() == 0 || (self.most_cases == 1 && self.covered_domain()) {
            let Some(at) = self.owed(used) else { return self.rest_of_domain() };
            at
        } else {
            self.most_deserving(used)?
        };
        let cases = if self.narrowed.is_some() { 1 } else { self.accounts[at].cases_for_next(self.cheapest) };
        Some((at, self.cases_left().clamp(1, cases.min(self.most_cases) as u64) as usize))
    }

    fn open(&self) -> impl DoubleEndedIterator<Item = usize> {
        (0..self.accounts.len()).filter(|&at| !self.accounts[at].ended && self.admits(at))
    }

    /// The lane that is furthest behind its share. However dear a lane looks, it gets a turn from half time on,
    /// the largest first, if that trial may still end in time.
    fn most_deserving(&self, used: f64) -> Option<usize> {
        let is_light = |&at: &usize| !self.accounts[at].is_heavy();
        let has_room = self.underway.1 < self.jobs.div_ceil(2) || !self.open().any(|at| is_light(&at));
        let ready = || self.open().filter(|at| has_room || is_light(at));
        let unserved = || ready().filter(|&at| self.accounts[at].trials == 0);
        let is_overdue = |&at: &usize| {
            let may_end_in_time = |time: Duration| self.expected_cost(at) < time.as_secs_f64();
            used >= 0.5
                && self.accounts[at].lane.share != Lane::LAST
                && self.budget.time.is_some_and(may_end_in_time)
        };
        let behind = |at: usize| (self.accounts[at].spent + self.expected_cost(at) / 2.0) / self.share(at);
        (unserved().find(|&at| self.accounts[at].lane.values <= OPENING_VALUES))
            .or_else(|| unserved().rfind(is_overdue))
            .or_else(|| {
                ready().map(|at| (behind(at), at)).min_by(|a, b| a.0.total_cmp(&b.0)).map(|(_, at)| at)
            })
    }

    /// Past the budget, the lanes that have had too few turns get one, the largest first, until the overtime ends.
    fn owed(&self, used: f64) -> Option<usize> {
        let is_owed = |&at: &usize| {
            let Account { lane, trials, .. } = &self.accounts[at];
            *trials == 0
                || lane.share == Lane::LAST
                || (self.budget.time.is_some() && lane.source.is_owed_a_turn())
        };
        if self.trials == 0 {
            self.open().next()
        } else {
            self.open().rfind(is_owed).filter(|_| used < OVERTIME)
        }
    }

    fn admits(&self, at: usize) -> bool {
        self.narrowed.is_none_or(|(values, _)| self.accounts[at].lane.values <= values)
    }

    fn expected_cost(&self, at: usize) -> f64 {
        let account = &self.accounts[at];
        if self.budget.time.is_none() {
            // Slower growth than the real cost lets a thousand cases hold several of the largest inputs.
            return 1.0 + (account.lane.values as f64).sqrt() / 8.0;
        }
        account.last_cost.unwrap_or_else(|| {
            let measured =
                self.accounts.iter().filter_map(|other| Some((other.lane.values, other.last_cost?)));
            let nearest = measured
                .filter(|&(values, _)| values <= account.lane.values)
                .max_by_key(|&(values, _)| values);
            let (values, cost) = nearest.unwrap_or((1, 1e-5));
            cost * account.lane.values as f64 / values as f64
        })
    }

    /// A domain that can be finished in the time left gets nearly all of it. Unless it is tiny, that is judged
    /// only after a fifth of the time, when the other lanes have had their say.
    fn share(&self, at: usize) -> f64 {
        let Account { lane, cases, spent, .. } = &self.accounts[at];
        let total = lane.source.coverage().and_then(|coverage| coverage.total);
        let Some((total, time)) = total.zip(self.budget.time) else { return lane.share };
        let (used, needed) = (self.time_used(), total.saturating_sub(*cases) as f64 * spent / *cases as f64);
        let room = if used > 0.2 { (1.0 - used) * self.jobs as f64 * 0.7 } else { 0.1 };
        lane.share * if needed < time.as_secs_f64() * room { 64.0 } else { 1.0 }
    }

    /// Past the budget, a domain is finished if the user asked for that, or if it fits a budget of cases.
    fn rest_of_domain(&self) -> Option<(usize, usize)> {
        let (at, Coverage { total, .. }) = self.domain().filter(|&(at, _)| !self.accounts[at].ended)?;
        let fits = self.budget.time.is_none()
            && total.zip(self.budget.cases).is_some_and(|(total, cases)| total <= cases);
        let overpack =
            self.exhaustive && self.overpack && total.is_none_or(|total| total > OVERPACKED as u64);
        (self.exhaustive || fits).then_some((at, if overpack { OVERPACKED } else { self.most_cases }))
    }

    fn domain(&self) -> Option<(usize, Coverage)> {
        self.accounts.iter().enumerate().find_map(|(at, account)| Some((at, account.lane.source.coverage()?)))
    }

    /// Whether every legal case has been given out, and none handed back.
    pub(super) fn covered_domain(&self) -> bool {
        self.returned.is_empty() && self.domain().is_some_and(|(_, coverage)| coverage.complete)
    }

    /// One case is held back for each lane that has had no turn.
    fn cases_left(&self) -> u64 {
        let unserved =
            || self.accounts.iter().filter(|account| !account.ended && account.trials == 0).count();
        self.budget.cases.map_or(u64::MAX, |cases| cases.saturating_sub(self.cases + unserved() as u64))
    }

    /// The part of the budget of time that has gone.
    fn time_used(&self) -> f64 {
        self.budget.time.map_or(0.0, |time| self.elapsed().as_secs_f64() / time.as_secs_f64().max(1e-9))
    }

    pub(super) fn elapsed(&self) -> Duration {
        self.began.elapsed()
    }

    /// Takes time that went on something else off the clock.
    pub(super) fn discount(&mut self, pause: Duration) {
        self.began += pause;
        self.returned
            .values_mut()
            .filter_map(|trial| trial.deadline.as_mut())
            .for_each(|deadline| *deadline += pause);
    }

    /// Takes a trial back: with its record, or with none if it has to be made again.
    pub(super) fn settle(&mut self, trial: Trial<'a>, record: Option<Record>) {
        self.underway = (self.underway.0 - 1, self.underway.1 - usize::from(trial.is_heavy));
        match record {
            Some(record) => _ = self.round.insert(trial.index, (trial, record)),
            None => _ = self.returned.insert(trial.index, trial),
        }
        if self.budget.time.is_some() || self.out_of_cases {
            self.end_round();
        }
    }

    fn end_round(&mut self) {
        while let Some((_, (trial, record))) = self.round.pop_first() {
            // Past a budget of cases, records come in the order of a race.
            for (at, account) in self.accounts.iter_mut().enumerate().filter(|_| !self.out_of_cases) {
                account.lane.source.observe(&record, at == trial.lane);
            }
            let (account, cases) = (&mut self.accounts[trial.lane], trial.recipe.cases);
            let measured = self.budget.time.map(|_| record.cost.as_secs_f64());
            account.settle(&record, cases, trial.deposit, measured, self.cheapest);
            self.cheapest = self.cheapest.into_iter().chain(account.last_cost).reduce(f64::min);
            self.overpack &= !record.overwhelmed;
            self.most_cases =
                record.most_cases.map_or(self.most_cases, |most| most.clamp(1, self.most_cases));
            if record.passed.is_empty() && !self.out_of_cases && self.refunds >= cases as u64 {
                (self.refunds, self.cases) = (self.refunds - cases as u64, self.cases - cases as u64);
            }
        }
    }

    /// Packs fewer cases from now on, since `cases` together were too slow.
    pub(super) fn pack_fewer(&mut self, cases: usize) {
        self.most_cases = self.most_cases.min((cases / 16).max(2));
    }

    /// Takes single cases from the lanes of at most this many values from now on, and ends within this time.
    pub(super) fn narrow(&mut self, values: usize, time: Duration) {
        self.narrowed = Some((values, self.elapsed().saturating_add(time)));
    }

    /// Undoes [`narrow`](Self::narrow).
    pub(super) fn widen(&mut self) {
        self.narrowed = None;
    }

    pub(super) fn doubts(&self) -> impl Iterator<Item = Warning> {
        self.accounts.iter().filter_map(|account| account.lane.source.doubt())
    }

    /// The share that is done, and for an exhaustive search an estimate of the time left.
    pub(super) fn progress(&self) -> (f64, Option<Duration>) {
        if let Some((at, Coverage { total: Some(total), .. })) = self.domain().filter(|_| self.exhaustive) {
            let done = (self.accounts[at].cases as f64 / total as f64).min(1.0);
            let sweeping = self.elapsed().saturating_sub(self.budget.time.unwrap_or_default()).as_secs_f64();
            return (
                done,
                Duration::try_from_secs_f64(sweeping * (1.0 - done) / done).ok().filter(|_| sweeping > 0.5),
            );
        }
        let of_cases = self.budget.cases.map_or(0.0, |cases| self.cases as f64 / cases as f64);
        (self.time_used().max(of_cases).min(1.0), None)
    }
}
