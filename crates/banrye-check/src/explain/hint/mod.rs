//! Where the bug is.
//!
//! First `suite` gathers small inputs, and sees which of them fail and what each executes. Then `trials` tries the
//! edits of all that the counterexample executes, the likeliest first. One that passes every test is a candidate
//! fix, and gets a whole search of its own; if that finds a failure, the tests gain it and the trials go on. At the
//! end `ranking` weighs all that is known of each line.
//!
//! Nothing here reads the reference's source, so a hint is as good with a brute force as with a twin of the solution.

mod ranking;
mod suite;
mod trials;

use std::sync::mpsc;
use std::thread;
use std::time::{Duration, Instant};

use banrye_edit::{Code, Edit, EditKind};
use banrye_problem::{Content, Sample};
use banrye_run::BuildError;
use banrye_text::{Phrase, phrase};
use tracing::info;

use self::suite::Suite;
use self::trials::Trials;
use super::session::{Session, line_of};
use crate::explanation::{Evidence, Suspect};
use crate::report::{Counterexample, Verdict};
use crate::search::input::{Input, Weight};
use crate::search::{self, Answers, Budget, Options, Role};
use banrye_run::threads::joined;

pub(super) const MAX_SUSPECTS: usize = 3;

/// The parts of the time that go to gathering tests and to a search with a fix, and after which no edit is begun.
const GATHERING: f64 = 0.07;
const VERIFYING: f64 = 0.25;
const LAST_EDIT: f64 = 0.62;
/// Work is cut off here, which leaves time for processes to end.
const CUT_OFF: f64 = 0.97;
/// A search that is bounded by cases tries at least this many before it vouches for a fix.
const LEAST_CASES: u64 = 1_000;
/// One that compared fewer, and did not cover the domain, vouches for nothing.
const LEAST_COMPARED: u64 = 50;

/// What the odds of an edit to a wider type are multiplied by, as the counterexample has large numbers or not.
const OVERFLOW_LIKELY: f64 = 2.0;
const OVERFLOW_UNLIKELY: f64 = 0.05;
/// A time verdict on this many times the counterexample's values is about another fault.
const FAR_LARGER: usize = 100;

/// What a search made of an edit.
enum Verified {
    Passed(Evidence),
    FailedOn(Box<Input>),
    DoesNotCompile,
    Unknown,
}

/// The suspects, best first; or why none can be named.
pub(super) fn locate(
    session: &Session<'_>,
    found: &Counterexample,
    time: Duration,
) -> Result<Vec<Suspect>, Phrase> {
    let (code, cancel) = (session.code()?, session.cancel.child());
    thread::scope(|scope| {
        let (_alive, done) = mpsc::channel::<()>();
        let cancel = &cancel;
        scope.spawn(move || done.recv_timeout(time.mul_f64(CUT_OFF)).inspect_err(|_| cancel.cancel()));
        investigate(&Session { cancel, ..*session }, &code, found, time)
    })
}

fn investigate(
    session: &Session<'_>,
    code: &Code,
    found: &Counterexample,
    time: Duration,
) -> Result<Vec<Suspect>, Phrase> {
    let began = Instant::now();
    let crash = found.crash_line();
    // A runner may pin its caller to one core, so runs are made from threads of their own.
    let gathered = thread::scope(|scope| {
        scope.spawn(|| Suite::gather(session, code, found, time.mul_f64(GATHERING))).join()
    });
    let mut tests = match (joined(gathered), crash) {
        (Ok(tests), _) => tests,
        (Err(_), Some(line)) => {
            return Ok(vec![Suspect { line, text: session.line(line), evidence: Evidence::Crash }]);
        }
        (Err(_), None) if session.cancel.is_cancelled() => {
            return Err(phrase!(
                "time ran out; --hint-time allows longer",
                "시간이 모자랍니다. --hint-time으로 늘릴 수 있습니다"
            ));
        }
        (Err(cause), None) => return Err(cause),
    };
    let mut edits = code.edits(&|step| tests.counterexample().executes(step), &tests.words());
    let overflow = if may_overflow(found) { OVERFLOW_LIKELY } else { OVERFLOW_UNLIKELY };
    edits.iter_mut().filter(|edit| edit.kind == EditKind::Wider).for_each(|edit| edit.odds *= overflow);
    info!(edits = edits.len(), failing = tests.failing.len(), passing = tests.passing.len(), after = ?began.elapsed(), "hint");

    let (mut trials, mut fix) = (Trials::new(session, code, &edits, &tests), None);
    while let Some(candidate) = trials.next_candidate(&tests, began + time.mul_f64(LAST_EDIT)) {
        let verified = verify(session, code, &edits[candidate], found, time.mul_f64(VERIFYING));
        info!(line = edits[candidate].line, after = ?began.elapsed(), "searched with an edit");
        match verified {
            Verified::Passed(evidence) => fix = Some((edits[candidate].line, evidence)),
            Verified::FailedOn(input) => {
                thread::scope(|scope| _ = scope.spawn(|| tests.add_hard(session, *input)));
                trials.refute(candidate);
                continue;
            }
            Verified::DoesNotCompile => {
                trials.discard(candidate);
                continue;
            }
            Verified::Unknown => {}
        }
        break;
    }
    let ranked = ranking::rank(code, &tests, trials.effects(), crash, fix);
    let suspect = |(line, evidence)| Suspect { line, text: session.line(line), evidence };
    Ok(ranked.into_iter().take(MAX_SUSPECTS).map(suspect).collect())
}

/// A shrunk input is large only if it must be, and so is its answer.
fn may_overflow(found: &Counterexample) -> bool {
    let answer = String::from_utf8_lossy(found.expected.as_deref().unwrap_or_default());
    let [input, answer] =
        [&*found.input, &answer].map(|text| Weight::of(&text.replace([',', '[', ']'], " ")));
    input.values >= 1_000
        || input.magnitude >= 1_000
        || answer.magnitude >= 1_000_000
        || found.finding.as_ref().is_some_and(|finding| finding.what.contains("overflow"))
}

/// Builds the edited source as the judge would, and searches it as a check would, with another seed.
fn verify(
    session: &Session<'_>,
    code: &Code,
    edit: &Edit,
    found: &Counterexample,
    time: Duration,
) -> Verified {
    let (text, Session { jury, options, cancel, .. }) = (code.edited(edit), *session);
    let programs = session.programs.rewritten(&text, None, cancel);
    let counterexample =
        Sample { name: String::new(), input: Content::Text(found.input.clone()), answer: None };
    let options = Options {
        budget: Budget {
            time: Some(options.budget.time.map_or(time, |own| own.min(time))),
            cases: options.budget.cases.map(|cases| cases.max(LEAST_CASES)),
        },
        exhaustive: false,
        seed: !options.seed,
        shrink_time: time / 10,
        given: None,
        saved: [counterexample].into_iter().chain(options.saved.iter().cloned()).collect(),
        abort: cancel.clone(),
        explains: false,
        ..options.clone()
    };
    let searched = programs.while_building(|| match programs.program(Role::Solution) {
        Some(Ok(_)) => search::search(
            jury.problem,
            &programs,
            &options,
            &mut Answers::default(),
            cancel,
            &mpsc::channel().0,
        )
        .map_err(|_| Verified::Unknown),
        Some(Err(BuildError::Compile { .. })) => Err(Verified::DoesNotCompile),
        _ => Err(Verified::Unknown),
    });
    let findings = match searched {
        Ok(findings) => findings,
        Err(verified) => return verified,
    };
    let (tried, cases) = (&findings.tried, findings.tried.cases - findings.tried.unjudged);
    match findings.counterexample {
        // The program may have been too slow all along, and then no other edit would do better.
        Some(other)
            if other.verdict == Verdict::TimeLimit && other.size.values > found.size.values * FAR_LARGER =>
        {
            Verified::Unknown
        }
        Some(other) => Verified::FailedOn(Input::of_counterexample(&other, jury.problem).into()),
        None if tried.interrupted || (cases < LEAST_COMPARED && !tried.exhaustive) => Verified::Unknown,
        None => {
            Verified::Passed(Evidence::Fix { text: line_of(&text, edit.line), cases, elapsed: tried.elapsed })
        }
    }
}
