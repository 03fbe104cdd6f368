//! Which lines take a run's time.
//!
//! The probes read a clock rather than count, since the slow line of a learner's program often runs seldom and
//! hides its loop in a library, as `x in list` does.

use std::collections::BTreeMap;
use std::time::Duration;

use banrye_edit::{Code, ProbeMode, readings};
use banrye_run::Limits;

use super::probed::ProbedCopy;
use super::session::Session;
use crate::explanation::HotLine;
use crate::search::Role;
use crate::search::input::Input;

pub(super) struct Profiler<'a> {
    session: Session<'a>,
    code: Code,
    copy: ProbedCopy<'a>,
}

impl<'a> Profiler<'a> {
    pub(super) fn build(session: &Session<'a>) -> Option<Self> {
        let code = session.code().ok()?;
        let copy = ProbedCopy::build(session, &code, Role::Solution, (&[], &[]), &[])?;
        Some(Self { session: *session, code, copy })
    }

    /// The lines that a run spends its first `time` on, the hottest first.
    pub(super) fn hot_lines(&self, input: &Input, time: Duration) -> Vec<HotLine> {
        let (steps, mut worker) = (self.code.steps(), self.session.worker(&self.copy.programs, 0));
        // A run can end itself only at a probe, so it gets time to reach the next.
        let limits = Limits { time: time * 2 + Duration::from_millis(500), ..self.session.jury.judge.limits };
        let Ok(run) = self.copy.run(&mut worker, input, ProbeMode::Time(time.as_millis() as u64), limits)
        else {
            return Vec::new();
        };
        let mut lines = BTreeMap::<u32, f64>::new();
        for (step, amount) in
            steps.iter().zip(readings(&run.stderr, steps.len())).filter(|(_, amount)| *amount > 0)
        {
            *lines.entry(step.line).or_default() += amount as f64;
        }
        let total: f64 = lines.values().sum();
        let hot = |(line, amount)| HotLine { line, text: self.session.line(line), share: amount / total };
        let mut lines: Vec<HotLine> = lines.into_iter().map(hot).collect();
        lines.sort_by(|a, b| b.share.total_cmp(&a.share));
        lines
    }
}
