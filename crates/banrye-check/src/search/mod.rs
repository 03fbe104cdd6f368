//! The search for a failing input. It reaches programs only through a [`Machine`], so its tests need none.
//!
//! One input travels like this. The `schedule` picks one of the `sources`, which hands out a recipe. On one of
//! the `pool`'s workers, a `trial` makes the input and puts it before the `jury`: the validator says whether
//! it is legal, the oracle gives its answer, and the judge runs the solution. The trial's record goes into the
//! `tally`, and back to the sources. A failure goes to `confirm`, which sees it again and shrinks it.
//!
//! These always hold:
//! - A reported input is legal, and was seen to fail in a fresh process.
//! - A fault of the reference, the checker or the machine is never the solution's verdict.
//! - Under a budget of cases alone, the trials follow from the seed, whatever the number of workers.

mod account;
mod confirm;
mod findings;
pub(crate) mod input;
mod interactive;
pub(crate) mod jury;
mod machine;
mod options;
mod pool;
mod schedule;
mod single;
pub(crate) mod sources;
mod tally;
mod throttle;
mod trial;
pub(crate) mod worker;

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::mpsc::Sender;
use std::thread;
use std::time::{Duration, Instant};

use banrye_input::{Description, Dictionary};
use banrye_problem::Problem;
use banrye_run::Cancel;
use banrye_text::{Phrase, grouped, phrase};
use tracing::info;

use self::confirm::{Confirmer, Resolution, Surroundings};
pub use self::findings::Findings;
pub use self::jury::Answers;
use self::jury::Jury;
pub use self::machine::{Executor, Machine, Role};
pub use self::options::{Budget, Options, SlowInput};
use self::pool::Caught;
use self::schedule::{OVERTIME, Schedule};
pub(crate) use self::single::run_given;
use self::tally::Tally;
use self::throttle::Throttle;
use self::trial::{Failure, Trials};
use self::worker::Worker;
use crate::report::{CheckError, Counterexample, Event, Stage, Tried, Verdict};
use crate::warning::{Warning, Warnings};
use banrye_run::threads::joined;

/// The share of the budget that runs under sanitizers, where there are any.
const SANITIZED_SHARE: f64 = 0.2;
/// A failure with more values than this is held back, while smaller inputs get a second look.
const BULKY_VALUES: usize = 60;
const SECOND_LOOK: Duration = Duration::from_millis(250);
/// A reference that leaves this many answers empty, and fills none, never will.
const MAX_SILENCES: u32 = 300;
/// The largest domain that an exhaustive search takes on.
const MAX_EXHAUSTIVE: u64 = 10_000_000_000;

struct Search<'a> {
    jury: &'a Jury<'a>,
    options: &'a Options,
    dictionary: &'a Dictionary,
    cancel: &'a Cancel,
    events: &'a Sender<Event>,
    workers: Vec<Worker<'a>>,
    tally: Tally,
}

/// Looks for the smallest legal input on which the machine's solution fails. `answers` are the reference's
/// from earlier checks, and gain the new ones.
pub fn search(
    problem: &Problem,
    machine: &dyn Machine,
    options: &Options,
    answers: &mut Answers,
    cancel: &Cancel,
    events: &Sender<Event>,
) -> Result<Findings, CheckError> {
    let jury = Jury::new(problem, options.limits, std::mem::take(answers));
    let findings = search_each_build(&jury, machine, options, cancel, events);
    *answers = jury.oracle.take_answers();
    findings
}

/// Searches with the plain build, and then with the sanitized one.
fn search_each_build(
    jury: &Jury<'_>,
    machine: &dyn Machine,
    options: &Options,
    cancel: &Cancel,
    events: &Sender<Event>,
) -> Result<Findings, CheckError> {
    let (mut began, warm_is_trusted) = (Instant::now(), AtomicBool::new(!options.fresh));
    if options.exhaustive {
        refuse_endless(jury)?;
    }
    let dictionary = &sources::dictionary(jury, &options.programs);
    let workers = (0..options.jobs).map(|number| Worker::new(machine, number, &warm_is_trusted)).collect();
    let mut search = Search { jury, options, dictionary, cancel, events, workers, tally: Tally::default() };

    let plain_share = if machine.expects(Role::Sanitized) { 1.0 - SANITIZED_SHARE } else { 1.0 };
    let Budget { time, cases } = options.budget;
    let budget = Budget { time: time.map(|time| time.mul_f64(plain_share)), cases };
    let mut plain = search.schedule(budget, options.exhaustive);
    let mut counterexample = search.follow(&mut plain, Role::Solution, (0.0, plain_share))?;
    let (searched, gap) = (plain.elapsed(), search.tally.gap_in_domain);
    if counterexample.is_none() && !cancel.is_cancelled() {
        let (asked, is_built) = (Instant::now(), machine.offers(Role::Sanitized));
        began += asked.elapsed();
        // Where the plain build has overrun, the sanitized one gets only what still ends within the overtime.
        let most = |time: Duration| time.saturating_sub(searched.div_f64(OVERTIME));
        let time =
            time.map(|time| time.mul_f64(SANITIZED_SHARE).max(time.saturating_sub(searched)).min(most(time)));
        let cases = cases.map(|cases| (cases as f64 * SANITIZED_SHARE).ceil() as u64);
        if is_built {
            let mut sanitized = search.schedule(Budget { time, cases }, false);
            counterexample = search.follow(&mut sanitized, Role::Sanitized, (plain_share, 1.0))?;
        }
    }

    let interrupted = cancel.is_cancelled();
    let passed = counterexample.is_none() && !interrupted;
    let tried = Tried {
        exhaustive: passed && plain.covered_domain() && !gap && !jury.problem.is_learned(),
        elapsed: began.elapsed(),
        interrupted,
        runs: search.workers.iter().map(|worker| worker.runs).sum(),
        ..search.tally.tried(jury.validator.description.map(Description::size_bounds))
    };
    let mut warnings = search.dismiss_workers();
    warnings.extend(jury.panel.warning(&jury.oracle));
    if passed {
        jury.panel.error(&jury.oracle).map_or(Ok(()), Err)?;
        refuse_silence(jury)?;
        refuse_empty(jury, &tried, &search.tally)?;
        let slow = |answered: input::Weight| Warning::SlowReference {
            values: answered.values,
            magnitude: answered.magnitude,
        };
        warnings.extend(jury.oracle.shortfall().map(slow));
        warnings.extend(plain.doubts().chain(search.tally.doubts(jury.problem, &tried)));
    }
    Ok(Findings { counterexample, tried, reference: jury.oracle.believed(), warnings })
}

impl<'a> Search<'a> {
    fn schedule(&self, budget: Budget, exhaustive: bool) -> Schedule<'a> {
        let lanes = sources::lanes(self.jury, self.workers[0].machine, self.options, self.dictionary);
        Schedule::new(lanes, budget, exhaustive, self.options.jobs, self.jury.validator.most_cases())
    }

    /// Follows a schedule to its end, or to its first failure that proves certain. `span` is the part of the
    /// whole search, from 0 to 1, that it stands for.
    fn follow(
        &mut self,
        schedule: &mut Schedule<'_>,
        role: Role,
        span: (f64, f64),
    ) -> Result<Option<Counterexample>, CheckError> {
        let Self { jury, options, cancel, events, .. } = *self;
        let throttle = options.budget.time.map(|_| Mutex::new(Throttle::new(options.jobs)));
        let trials = Trials { jury, role, options, throttle };
        let show_progress = |cases, (done, remaining): (f64, Option<Duration>)| {
            _ = events.send(Event::Searching { cases, done: span.0 + done * (span.1 - span.0), remaining });
        };
        let first_failure = |search: &mut Self, schedule: &mut Schedule<'_>| {
            pool::first_failure(
                &trials,
                &mut search.workers,
                schedule,
                &mut search.tally,
                cancel,
                show_progress,
            )
        };
        // An empty answer accuses nobody until the reference has shown that it can print.
        let (mut held, mut silences) = (None, 0);
        loop {
            let caught = match held.take_if(|_| !jury.oracle.is_silent()) {
                Some(earlier) => earlier,
                None => match first_failure(self, schedule)? {
                    Some(caught) => caught,
                    None if held.is_some() && !jury.oracle.is_silent() => continue,
                    None => break,
                },
            };
            if caught.failure.attempt.verdict == Some(Verdict::WrongAnswer)
                && (held.is_some() || jury.oracle.is_silent())
            {
                held.get_or_insert(caught);
                silences += 1;
                if silences == MAX_SILENCES {
                    refuse_silence(jury)?;
                }
                continue;
            }
            let mut second = Ok(None);
            if let Some(time) = second_look(&caught.failure).filter(|_| options.budget.time.is_some()) {
                schedule.narrow(BULKY_VALUES, time);
                second = first_failure(self, schedule);
                schedule.widen();
            }
            // An error ends the search, but not before each failure that was seen has had its hearing.
            let (mut failures, mut error) = (vec![caught], second.as_ref().err().cloned());
            failures.extend(second.ok().flatten());
            failures.sort_by_key(|Caught { failure, .. }| {
                (failure.attempt.verdict.is_some_and(Verdict::is_limit), failure.input.text.len())
            });
            for caught in &failures {
                match self.resolve(caught, schedule) {
                    Ok(Some(counterexample)) => return Ok(Some(counterexample)),
                    unproved => error = error.or(unproved.err()),
                }
            }
            error.map_or(Ok(()), Err)?;
        }
        Ok(None)
    }

    fn resolve(
        &mut self,
        Caught { failure, worker, .. }: &Caught,
        schedule: &mut Schedule<'_>,
    ) -> Result<Option<Counterexample>, CheckError> {
        let (began, stage, values) = (Instant::now(), failure.stage, failure.input.weight.values);
        info!(verdict = ?failure.attempt.verdict, ?stage, values, after = ?schedule.elapsed(), "found a failure");
        if let (Some(Verdict::TimeLimit), Some(listener)) =
            (failure.attempt.verdict, &self.options.slow_inputs)
        {
            _ = listener.send(SlowInput { input: failure.input.clone(), worker: *worker });
        }
        let worker = &mut self.workers[*worker];
        // After Ctrl-C the best input so far must still be run, so the confirmer checks for that between runs.
        worker.cancel = self.options.abort.clone();
        let Self { jury, options, cancel, events, .. } = *self;
        let startup = self.tally.quickest.unwrap_or_default();
        let mut confirmer = Confirmer {
            jury,
            worker,
            options,
            cancel,
            events,
            startup,
            first: failure,
            shrinking_ends: None,
        };
        let searched = schedule.elapsed();
        let resolve = || {
            let mut resolution = confirmer.resolve(failure);
            if let (Ok(Resolution::Certain(found)), true) = (&mut resolution, options.explains) {
                let mut surroundings = Surroundings { jury, worker: confirmer.worker, cancel };
                found.failing_case = surroundings.failing_case(found);
                found.passes_on = surroundings.nearest_pass(found, searched + began.elapsed(), startup);
            }
            resolution
        };
        // A runner may pin its caller to one core, so this has a thread of its own.
        let resolution = thread::scope(|scope| scope.spawn(resolve).join());
        info!(took = ?began.elapsed(), "confirming and shrinking");
        match joined(resolution).map_err(worker::Stop::into_error) {
            Ok(Resolution::Certain(counterexample)) => {
                if counterexample.verdict != Verdict::UndefinedBehavior {
                    self.tally.add_failure(failure.input.cases);
                }
                return Ok(Some(*counterexample));
            }
            Ok(Resolution::SlowTogether(cases)) => schedule.pack_fewer(cases),
            Err(Some(error)) => return Err(error),
            Ok(Resolution::Unfounded) | Err(None) => {}
        }
        self.tally.gap_in_domain |= stage == Stage::Smallest;
        schedule.discount(began.elapsed());
        Ok(None)
    }

    /// Ends the workers' processes, and gives their warnings.
    fn dismiss_workers(&mut self) -> Vec<Warning> {
        let mut warnings = Warnings::default();
        for (number, worker) in self.workers.drain(..).enumerate() {
            info!(worker = number, waited = ?worker.waited, "time spent in programs");
            if !worker.trusts_warm() {
                self.jury.oracle.forget_answers();
            }
            worker.warnings.into_vec().into_iter().for_each(|warning| warnings.add(warning));
        }
        warnings.into_vec()
    }
}

/// How long to go on with small inputs before a bulky failure is confirmed. A broken limit cannot be shrunk
/// far, and the learner's own bug may be another one. Any other failure can, but finding a small one is often
/// far quicker.
fn second_look(Failure { input, attempt, stage }: &Failure) -> Option<Duration> {
    match attempt.verdict? {
        _ if stage.is_fixed() || (input.weight.values <= BULKY_VALUES && *stage != Stage::Largest) => None,
        // Cases that are slow only together are no failure, and the rest of the search must not wait for that.
        Verdict::TimeLimit if input.cases > 1 => None,
        verdict if verdict.is_limit() => Some(Duration::MAX),
        _ => Some(SECOND_LOOK),
    }
}

fn refuse_endless(jury: &Jury<'_>) -> Result<(), Phrase> {
    let Some(single) = jury.validator.single_case().filter(|_| !jury.problem.is_learned()) else {
        return Err(phrase!(
            "--exhaustive needs a description of the input; give one with --input",
            "--exhaustive에는 입력 설명이 필요합니다. --input으로 알려 주세요"
        ));
    };
    let count = jury.problem.domain.as_ref().map(|domain| domain.count).or_else(|| single.count());
    if count.is_some_and(|count| count <= MAX_EXHAUSTIVE) {
        return Ok(());
    }
    let most = grouped(MAX_EXHAUSTIVE);
    Err(phrase!(
        "this problem has more than {most} cases, too many for --exhaustive; search longer with --time, or narrow the bounds with --input",
        "경우가 {most}가지보다 많아 --exhaustive로 모두 볼 수 없습니다. --time으로 더 오래 찾거나 --input으로 범위를 줄이세요"
    ))
}

fn refuse_silence(jury: &Jury<'_>) -> Result<(), Phrase> {
    let name = jury.oracle.name();
    let message = phrase!(
        "the reference {name} printed nothing on every input, so nothing was compared. Does it only define a function? Then name the one to call with --function; a program must read standard input and print the answer",
        "정답 코드 {name}이(가) 어떤 입력에도 아무것도 출력하지 않아 비교한 것이 없습니다. 함수만 정의했다면 호출할 함수를 --function으로 알려 주세요. 프로그램은 표준 입력을 읽고 답을 출력해야 합니다"
    );
    if jury.oracle.is_silent() { Err(message) } else { Ok(()) }
}

/// A pass must rest on something.
fn refuse_empty(jury: &Jury<'_>, tried: &Tried, tally: &Tally) -> Result<(), Phrase> {
    if let Some(cause) = tally.all_illegal().filter(|_| tried.cases == 0) {
        return Err(phrase!(
            "none of the inputs that were made is legal. The first: {cause}",
            "만든 입력 중에 올바른 것이 없습니다. 첫 입력: {cause}"
        ));
    }
    if tried.cases > tried.unjudged || (tried.cases > 0 && jury.problem.reference.is_none()) {
        return Ok(());
    }
    let name = jury.oracle.name();
    Err(if jury.oracle.shortfall().is_some() {
        phrase!(
            "the reference {name} answered no input in time, so nothing was compared",
            "정답 코드 {name}이(가) 어떤 입력에도 제때 답하지 못해 아무것도 비교하지 못했습니다"
        )
    } else if jury.problem.described.is_some() {
        phrase!(
            "no input could be made in time; give a longer --time, or see why with `banrye gen`",
            "제한 시간 안에 입력을 하나도 만들지 못했습니다. --time을 늘리거나 `banrye gen`으로 이유를 확인하세요"
        )
    } else {
        phrase!(
            "there was no input to try; give --statement, or add samples, --input or --generator",
            "시험할 입력이 없습니다. --statement로 문제를 주거나 예제, --input, --generator를 추가하세요"
        )
    })
}
