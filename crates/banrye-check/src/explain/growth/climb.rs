//! Timing a ladder. Each rung is chosen to take about twice as long as the one below it.

use std::time::{Duration, Instant};

use banrye_run::{Ending, Limits};
use tracing::debug;

use super::fit::{MEASURABLE, has_risen};
use crate::explain::session::Session;
use crate::explanation::Point;
use crate::search::Role;
use crate::search::input::Input;
use crate::search::jury::Legality;
use crate::search::worker::{Start, Worker};

/// Climbing ends at a rung that takes one part in this many of the time, or as long as the next.
const TOP_SHARE: u32 = 8;
const LONGEST_RUNG: Duration = Duration::from_millis(400);
/// Each rung is run up to this often, and its quickest run counts.
const PASSES: usize = 5;
/// A rung that takes this long for some other reason than its size must not use up the next ladder's time.
const COSTLY: Duration = Duration::from_millis(20);

/// One input at any size.
pub(super) struct Ladder<'a> {
    /// The text of one case at a step from 1 to `top`, and the size that it comes to.
    pub(super) make: &'a dyn Fn(u64) -> Option<(String, u64)>,
    pub(super) top: u64,
    pub(super) is_slow_at_top: bool,
}

pub(super) struct Climbed {
    pub(super) points: Vec<Point>,
    pub(super) heaviest: Option<Input>,
}

pub(super) struct Climber<'s, 'a> {
    session: &'s Session<'a>,
    worker: Worker<'a>,
    /// The time for all ladders, and when it is up.
    pub(super) time: Duration,
    ends: Instant,
    /// The quickest run so far, which is the cost of starting the program.
    startup: Option<Duration>,
}

impl<'s, 'a> Climber<'s, 'a> {
    pub(super) fn new(session: &'s Session<'a>, time: Duration, core: usize) -> Self {
        let worker = session.worker(session.programs, core);
        Self { session, worker, time, ends: Instant::now() + time, startup: None }
    }

    pub(super) fn legal(&mut self, case: String) -> Option<Input> {
        let validator = &self.session.jury.validator;
        match validator.check(&mut self.worker, validator.pack(&[case])) {
            Ok(Legality::Legal(input)) => Some(input),
            _ => None,
        }
    }

    fn longest(&self) -> Duration {
        (self.time / TOP_SHARE).min(LONGEST_RUNG)
    }

    /// `None` if the run takes too long or crashes.
    pub(super) fn time_of(&mut self, input: &Input) -> Option<Duration> {
        let time = self.startup.map_or(self.longest(), |startup| startup * 2) + self.longest() * 3;
        let (limits, began) = (Limits { time, ..self.session.jury.judge.limits }, Instant::now());
        let run = self.worker.run(Role::Solution, input.job(limits), Start::Warm).ok()?;
        // Starting a host and waiting for a core must not cost a busy machine its points.
        self.ends += began.elapsed().saturating_sub(run.time);
        (run.ending == Ending::Exited(0)).then_some(())?;
        self.startup = Some(self.startup.map_or(run.time, |startup| startup.min(run.time)));
        Some(run.time)
    }

    fn has_time_for(&self, run: Duration) -> bool {
        Instant::now() + run < self.ends && !self.session.cancel.is_cancelled()
    }

    pub(super) fn climb(&mut self, ladder: &Ladder<'_>) -> Climbed {
        let mut rungs: Vec<(u64, Point, Input)> = Vec::new();
        let (mut step, mut too_slow) = (1, ladder.is_slow_at_top.then_some(ladder.top));
        // The last step that is not known to be too slow.
        let mut below = 0;
        while step > below && self.has_time_for(Duration::ZERO) {
            let made =
                (ladder.make)(step).filter(|(_, size)| rungs.last().is_none_or(|last| last.1.size < *size));
            match made.and_then(|(text, size)| Some((self.legal(text)?, size))) {
                None => below = step,
                Some((input, size)) => match self.time_of(&input) {
                    None if rungs.is_empty() => break,
                    None => too_slow = Some(step),
                    Some(time) => {
                        below = step;
                        rungs.push((step, Point { size, values: input.weight.values as u64, time }, input));
                    }
                },
            }
            let startup = self.startup.unwrap_or_default();
            if rungs.len() > 2 && rungs.last().is_some_and(|last| last.1.time > startup + self.longest()) {
                break;
            }
            step = ((below as f64 * stride(&rungs, startup)) as u64).max(below + 1).min(ladder.top);
            if let Some(ceiling) = too_slow.filter(|&ceiling| step >= ceiling) {
                let middle = (below as f64 * ceiling as f64).sqrt().round() as u64;
                step = if middle < ceiling && middle > below + below / 32 { middle } else { below };
            }
        }
        let first: Vec<Point> = rungs.iter().map(|rung| rung.1).collect();
        let is_worth_it = has_risen(&first) || first.last().is_some_and(|top| top.time < COSTLY);
        for _ in (1..PASSES).take_while(|_| is_worth_it) {
            for (_, point, input) in &mut rungs {
                if self.has_time_for(point.time) {
                    point.time = self.time_of(input).map_or(point.time, |time| time.min(point.time));
                }
            }
        }
        let points: Vec<Point> = rungs.iter().map(|rung| rung.1).collect();
        debug!(?points, "a ladder of sizes");
        Climbed { heaviest: rungs.pop().filter(|_| has_risen(&points)).map(|rung| rung.2), points }
    }
}

/// What the step is multiplied by next, so that the time about doubles once it can be measured.
fn stride(rungs: &[(u64, Point, Input)], startup: Duration) -> f64 {
    let net = |point: &Point| point.time.saturating_sub(startup);
    let is_level = |rung: &Point, last: &Point| net(rung) > COSTLY && last.time < rung.time.mul_f64(1.2);
    match rungs {
        // A time that doubles with each unit of size would be leapt over.
        [] | [.., (..32, ..)] if rungs.last().is_none_or(|last| net(&last.1) < MEASURABLE) => 1.4,
        [.., (_, last, _)] if net(last) < MEASURABLE => 3.0,
        [_, _, .., (_, last, _)] if rungs.iter().all(|(_, rung, _)| is_level(rung, last)) => 16.0,
        [.., (lower, before, _), (upper, last, _)] => {
            let rise = net(last).div_duration_f64(net(before).max(MEASURABLE / 4));
            (1.0 / rise.log(*upper as f64 / *lower as f64).max(1.0)).exp2()
        }
        _ => 2.0,
    }
}
