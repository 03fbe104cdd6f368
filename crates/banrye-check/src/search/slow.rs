//! Time verdicts. Each costs a whole limit to see, so they are shrunk under a much shorter one: an endless
//! loop shrinks to its smallest input, while a merely slow program keeps the input that showed it.

use std::time::{Duration, Instant};

use banrye_run::Limits;

use super::confirm::{Resolution, Sighting};
use super::reference::Patience;
use super::shrink::Goal;
use super::tester::{Stop, Tester};
use super::trial::{Found, Input};
use crate::report::{Shrinking, Stage, Verdict};

/// Inputs longer than this are slow for their size, not for a loop that never ends.
const SHRUNK_BYTES: usize = 256 << 10;

impl Tester<'_> {
    pub(super) fn resolve_slow(&mut self, found: &Found) -> Result<Resolution, Stop> {
        let limits = self.session.options.limits;
        let short = Limits { time: (limits.time / 20).max(self.session.quickest_run() * 3), ..limits };
        // By default about one more time limit.
        let time = self.session.options.shrink_time / 5;
        let goal = Goal { verdict: Verdict::TimeLimit, limits: short, time, stall: time };

        // A judge's own inputs count whole, however many cases they hold.
        let splittable = found.input.cases > 1;
        let (culprit, each_is_quick) =
            if splittable { self.slow_case(&found.input, &goal)? } else { (None, false) };
        let together_counts =
            !splittable || found.stage <= Stage::Samples || (each_is_quick && found.stage != Stage::Largest);
        let suspects = culprit.iter().chain(together_counts.then_some(&found.input));
        for suspect in suspects {
            if suspect.text.len() <= SHRUNK_BYTES && short.time * 2 < limits.time {
                let (smaller, shrinking) = self.shrink(suspect, goal, found.stage);
                if smaller.text != suspect.text
                    && let Some(sighting) = self.sight_slow(&smaller)?
                {
                    return self.conclude(sighting, shrinking, found);
                }
            }
            if let Some(sighting) = self.sight_slow(suspect)? {
                return self.conclude(sighting, Shrinking::Borderline, found);
            }
        }
        Ok(if together_counts { Resolution::Unfounded } else { Resolution::SlowTogether(found.input.cases) })
    }

    /// Runs the cases alone, longest first. Gives the first that is slow; failing that, whether they were all
    /// so quick that only some state kept between them explains the slowness.
    fn slow_case(&mut self, input: &Input, goal: &Goal) -> Result<(Option<Input>, bool), Stop> {
        let session = self.session;
        let mut bodies =
            session.cases.as_ref().and_then(|cases| cases.split(&input.text)).unwrap_or_default();
        bodies.sort_by_key(|body| std::cmp::Reverse(body.len()));
        let (began, mut extra) = (Instant::now(), Duration::ZERO);
        for body in bodies {
            let alone = session.pack(&[body]);
            if began.elapsed() > goal.time * 4
                || extra > session.options.limits.time / 4
                || session.machine.interrupted()
            {
                return Ok((None, false));
            }
            if !session.is_within_bounds(&alone) || self.validators_refusal(&alone.text)?.is_some() {
                continue;
            }
            match self.attempt(&alone.text, None, goal.limits)? {
                Err(fault) if fault.verdict == Verdict::TimeLimit => return Ok((Some(alone), false)),
                Err(fault) => extra += fault.run.time,
                Ok(run) => extra += run.time,
            }
        }
        Ok((None, true))
    }

    fn sight_slow(&mut self, input: &Input) -> Result<Option<Sighting>, Stop> {
        let limits = self.session.options.limits;
        let Err(fault) = self.freshly(|tester| tester.attempt(&input.text, None, limits))? else {
            return Ok(None);
        };
        if fault.verdict != Verdict::TimeLimit {
            return Ok(None);
        }
        Ok(Some(Sighting {
            input: input.clone(),
            answer: self.answer_to(input, Patience::Some)?,
            fault,
            intermittent: None,
        }))
    }
}
