//! Trying edits on the tests, the likeliest first, on all workers.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Mutex;
use std::thread;
use std::time::Instant;

use banrye_edit::{Code, Edit, ProbeMode};
use banrye_run::{Limits, Run};
use tracing::debug;

use super::suite::{Suite, Test};
use crate::explain::probed::ProbedCopy;
use crate::explain::session::Session;
use crate::lock;
use crate::search::worker::{Start, Stop, Worker};

/// The edits in one build. A Java method has room for about three times as many.
const BATCH: usize = 400;
/// An edit that needs a build of its own is worth this many that do not. Such builds are quicker, and fewer.
const OWN_BUILD: f64 = 60.0;
/// An edit that mends none of this many failing tests is dropped.
const FIRST_FAILING: usize = 3;
/// One that has broken this many passing tests is tried on no more of them.
const MAX_BROKEN: usize = 5;
/// Once there is a likelier candidate, an edit is tried on only this many of the spare tests.
const RUNNER_UP_SPARES: usize = 40;

/// The suspicion of an edit that belongs to no step, such as a constant's, where the most suspect step has 1.
const STEPLESS_SUSPICION: f64 = 0.7;

/// A number of tests, among those that were tried.
#[derive(Clone, Copy, Default)]
pub(super) struct Share {
    pub(super) count: usize,
    pub(super) of: usize,
}

impl Share {
    fn record(&mut self, counts: bool) {
        self.count += usize::from(counts);
        self.of += 1;
    }
}

/// What an edit did to the tests.
#[derive(Clone, Copy, Default)]
pub(super) struct Effect {
    pub(super) mended: Share,
    pub(super) broken: Share,
    /// It passes every test, and no search has found it wrong.
    pub(super) is_candidate: bool,
}

pub(super) struct Trials<'t> {
    session: &'t Session<'t>,
    code: &'t Code,
    edits: &'t [Edit],
    /// The edits of each build that is still to be made.
    builds: Mutex<VecDeque<Vec<usize>>>,
    /// The effect of each edit that mended anything.
    effects: Mutex<BTreeMap<usize, Effect>>,
}

impl<'t> Trials<'t> {
    pub(super) fn new(
        session: &'t Session<'t>,
        code: &'t Code,
        edits: &'t [Edit],
        tests: &Suite<'_>,
    ) -> Self {
        let suspicion: Vec<f64> = (0..code.steps().len()).map(|step| tests.suspicion(step)).collect();
        let most = tests.most_suspicion();
        let promise = |at: usize| {
            edits[at].odds * edits[at].step.map_or(STEPLESS_SUSPICION, |step| suspicion[step] / most)
        };
        let mut order: Vec<usize> = (0..edits.len()).collect();
        order.sort_by(|&a, &b| promise(b).total_cmp(&promise(a)));
        let mut builds = into_builds(edits, order, session.options.jobs);
        let worth = |build: &Vec<usize>| {
            let sum: f64 = build.iter().map(|&at| promise(at)).sum();
            if edits[build[0]].is_switchable { sum } else { sum * OWN_BUILD }
        };
        builds.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        Self { session, code, edits, builds: Mutex::new(builds.into()), effects: Mutex::default() }
    }

    /// The likeliest edit that passes every test. Trials go on until there is one, or until `ends`.
    pub(super) fn next_candidate(&mut self, tests: &Suite<'_>, ends: Instant) -> Option<usize> {
        let work = |number| {
            while self.candidates().is_empty() && Instant::now() < ends && !self.session.cancel.is_cancelled()
            {
                let Some(build) = lock(&self.builds).pop_front() else { break };
                let began = Instant::now();
                self.try_build(&build, tests, number, ends);
                debug!(edits = build.len(), took = ?began.elapsed(), "tried a build of edits");
            }
        };
        thread::scope(|scope| {
            (0..self.session.options.jobs).for_each(|number| _ = scope.spawn(move || work(number)))
        });
        self.candidates().first().copied().filter(|_| !self.session.cancel.is_cancelled())
    }

    fn candidates(&self) -> Vec<usize> {
        let effects = lock(&self.effects);
        let mut all: Vec<usize> =
            effects.iter().filter(|(_, effect)| effect.is_candidate).map(|(at, _)| *at).collect();
        all.sort_by(|&a, &b| self.edits[b].odds.total_cmp(&self.edits[a].odds));
        all
    }

    /// Notes that a candidate has failed a search. The others are tried again, as the tests have gained its failure.
    pub(super) fn refute(&mut self, candidate: usize) {
        let mut others = self.candidates();
        others.retain(|&other| other != candidate);
        lock(&self.effects).values_mut().for_each(|effect| effect.is_candidate = false);
        into_builds(self.edits, others, 1)
            .into_iter()
            .rev()
            .for_each(|build| lock(&self.builds).push_front(build));
    }

    pub(super) fn discard(&mut self, candidate: usize) {
        lock(&self.effects).remove(&candidate);
    }

    pub(super) fn effects(&self) -> Vec<(&'t Edit, Effect)> {
        lock(&self.effects).iter().map(|(&at, &effect)| (&self.edits[at], effect)).collect()
    }

    fn try_build(&self, build: &[usize], tests: &Suite<'_>, number: usize, ends: Instant) -> Option<()> {
        let (session, first) = (self.session, &self.edits[build[0]]);
        let limits = |test: &Test| Limits { time: test.time, ..session.jury.judge.limits };
        if !first.is_switchable {
            let programs = session.programs.rewritten(&self.code.edited(first), None, session.cancel);
            programs.program(tests.role)?.ok()?;
            let run = |worker: &mut Worker<'_>, test: &Test| {
                worker.run(tests.role, test.input.job(limits(test)), Start::Warm)
            };
            self.try_edit(build[0], tests, &mut session.worker(&programs, number), ends, &run);
            return Some(());
        }
        let copy =
            ProbedCopy::build(session, self.code, tests.role, (self.edits, build), &tests.copy.left_out)?;
        let mut worker = session.worker(&copy.programs, number);
        for (edit, &at) in copy.edits.iter().enumerate().take_while(|_| Instant::now() < ends) {
            let step = self.edits[at].step?;
            let run = |worker: &mut Worker<'_>, test: &Test| {
                copy.run(
                    worker,
                    &test.input,
                    ProbeMode::Edit { step, edit, budget: test.budget },
                    limits(test),
                )
            };
            self.try_edit(at, tests, &mut worker, ends, &run);
        }
        Some(())
    }

    fn try_edit(
        &self,
        at: usize,
        tests: &Suite<'_>,
        worker: &mut Worker<'_>,
        ends: Instant,
        run: &dyn Fn(&mut Worker<'_>, &Test) -> Result<Run, Stop>,
    ) {
        let (edit, judge) = (&self.edits[at], &self.session.jury.judge);
        let is_reached =
            |test: &&Test| !edit.is_switchable || edit.step.is_some_and(|step| test.executes(step));
        let mut passes = |test: &Test| {
            let attempt = run(worker, test).and_then(|run| judge.assess(worker, &test.input, run));
            attempt.is_ok_and(|attempt| {
                attempt.verdict.is_none() && (attempt.judged || test.input.answer.is_none())
            })
        };
        let mut effect = Effect::default();
        for (nth, test) in tests.failing.iter().enumerate() {
            if nth == FIRST_FAILING && effect.mended.count == 0 {
                break;
            }
            effect.mended.record(is_reached(&test) && passes(test));
        }
        if effect.mended.count == 0 {
            return;
        }
        for test in &tests.passing {
            effect.broken.record(is_reached(&test) && !passes(test));
            if effect.broken.count == MAX_BROKEN {
                break;
            }
        }
        // Once time is up, the search that follows must do in place of the spare tests.
        let is_outdone = || self.candidates().first().is_some_and(|&best| self.edits[best].odds >= edit.odds);
        let most = if effect.broken.count == 0 && is_outdone() { RUNNER_UP_SPARES } else { usize::MAX };
        let mut spare = tests.spare.iter().take(most).take_while(|_| Instant::now() < ends);
        effect.is_candidate = effect.mended.count == effect.mended.of
            && effect.broken.count == 0
            && spare.all(|(test, fails)| if is_reached(&test) { passes(test) } else { !fails });
        lock(&self.effects).insert(at, effect);
    }
}

/// Deals the switchable edits out to builds, so that all workers have some of the likeliest. Any other edit gets a
/// build of its own.
fn into_builds(edits: &[Edit], order: Vec<usize>, jobs: usize) -> Vec<Vec<usize>> {
    let (together, apart): (Vec<usize>, Vec<usize>) =
        order.into_iter().partition(|&at| edits[at].is_switchable);
    let dealt = together.chunks(BATCH * jobs).flat_map(|round| {
        let hands = jobs.min(round.len().div_ceil(BATCH / 10));
        (0..hands).map(move |hand| round.iter().copied().skip(hand).step_by(hands).collect())
    });
    dealt.chain(apart.into_iter().map(|at| vec![at])).collect()
}
