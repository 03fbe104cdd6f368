//! Making a plan's trials on all workers. The earliest failing trial wins, however the threads race.

use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use super::plan::{Plan, Trial};
use super::tester::{Stop, Tester};
use super::trial::{Found, Outcome};
use super::{Role, Session, lock};
use crate::report::{CheckError, Event};

const TICK: Duration = Duration::from_millis(25);

struct Board<'a> {
    plan: &'a mut Plan,
    /// The trial that each worker is on.
    running: Vec<Option<u64>>,
    working: usize,
    earliest: Option<(Trial, Result<Found, CheckError>)>,
}

impl Board<'_> {
    fn settle(&mut self, trial: Trial, result: Result<Outcome, Stop>) {
        let failure = match result {
            Ok(Outcome::Passed) => return,
            Ok(Outcome::Skipped) => return self.plan.refund(&trial),
            Ok(Outcome::PassedWithinBounds) => return self.plan.stop_overpacking(),
            Ok(Outcome::TooCostly) => return self.plan.drop_stage(trial.stage),
            Err(Stop::Cancelled) => return self.plan.hand_back(trial),
            Ok(Outcome::Failed(found)) => Ok(*found),
            Err(Stop::Error(error)) => Err(error),
        };
        if self.earliest.as_ref().is_some_and(|(earliest, _)| earliest.index < trial.index) {
            self.plan.hand_back(trial);
        } else if let Some((later, _)) = self.earliest.replace((trial, failure)) {
            self.plan.hand_back(later);
        }
    }
}

/// Runs `role` on the plan's trials until one fails or the plan ends. Call again to go on past a failure.
/// `span` is the part of the whole search, from 0 to 1, that this plan stands for.
pub(super) fn first_failure(
    session: &Session<'_>,
    testers: &mut [Tester<'_>],
    plan: &mut Plan,
    role: Role,
    span: (f64, f64),
) -> Result<Option<Found>, CheckError> {
    plan.resume();
    let board = Mutex::new(Board {
        plan,
        running: vec![None; testers.len()],
        working: testers.len(),
        earliest: None,
    });
    let news = Condvar::new();
    thread::scope(|scope| {
        for (number, tester) in testers.iter_mut().enumerate() {
            let shift = Shift { board: &board, news: &news, number };
            scope.spawn(move || shift.work(tester, role));
        }
        let mut board = lock(&board);
        while board.working > 0 {
            let cutoff = if session.machine.interrupted() {
                Some(0)
            } else {
                board.earliest.as_ref().map(|(trial, _)| trial.index)
            };
            for (number, index) in board.running.iter().enumerate() {
                if cutoff.is_some() && *index > cutoff {
                    session.machine.cancel(number);
                }
            }
            let (done, remaining) = board.plan.progress();
            let cases = lock(&session.tally).cases();
            (session.events)(Event::Searching { cases, done: span.0 + done * (span.1 - span.0), remaining });
            board = news.wait_timeout(board, TICK).unwrap_or_else(|poisoned| poisoned.into_inner()).0;
        }
    });
    let mut board = lock(&board);
    board.plan.pause();
    board.earliest.take().map(|(_, failure)| failure).transpose()
}

/// One worker's part in a pass. Dropping it signs off, so that even a panic cannot leave the pass waiting.
struct Shift<'a, 'b> {
    board: &'a Mutex<Board<'b>>,
    news: &'a Condvar,
    number: usize,
}

impl Shift<'_, '_> {
    fn work(&self, tester: &mut Tester<'_>, role: Role) {
        let mut board = lock(self.board);
        while board.earliest.is_none() && !tester.session.machine.interrupted() {
            let Some(trial) = board.plan.next() else { break };
            board.running[self.number] = Some(trial.index);
            drop(board);
            let began = Instant::now();
            let result = tester.make_trial(&trial, role);
            board = lock(self.board);
            board.running[self.number] = None;
            board.plan.charge(trial.stage, began.elapsed());
            board.settle(trial, result);
        }
    }
}

impl Drop for Shift<'_, '_> {
    fn drop(&mut self) {
        lock(self.board).working -= 1;
        self.news.notify_one();
    }
}
