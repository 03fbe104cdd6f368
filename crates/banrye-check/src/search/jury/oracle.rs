//! Asking the reference, without letting a slow one eat the search or a broken one accuse the solution.

use std::collections::HashSet;
use std::path::PathBuf;
use std::sync::Mutex;
use std::time::Duration;

use banrye_problem::{Problem, Reference, Sample};
use banrye_run::{Ending, Job, Limits, Run};
use banrye_text::{Phrase, phrase};
use tracing::debug;

use super::answers::{Answers, key};
use super::judge::{Judge, Ruling};
use super::reach::Reach;
use super::validator::{Legality, typed_calls};
use crate::report::{Believed, CheckError, ToolFault};
use crate::search::input::{Answer, Input, Origin, Weight};
use crate::search::machine::Role;
use crate::search::worker::{Start, Stop, TOOL_LIMITS, Worker};
use crate::{Warning, lock};

/// A brute force that breaks on fewer values than this is simply broken. On more, it may have outgrown a
/// bit mask or a small table.
const OUTGROWN_VALUES: usize = 16;
/// The wait for the reference's first answer, which may include a slow start or a table that it fills.
const FIRST_WAIT: Duration = Duration::from_secs(4);
/// A reference that is on course to answer within this time is given twice as long as it should need.
const ON_COURSE: Duration = Duration::from_secs(2);

/// Only this few calls are each given a fresh process.
const FRESH_CALLS: usize = 4;

/// The samples that a reference is held to before it accuses, and the most bytes in each.
const VOUCHING_SAMPLES: usize = 5;
const SHORT_SAMPLE: u64 = 64 << 10;

/// How long an answer is worth waiting for.
#[derive(Clone, Copy)]
pub(crate) struct Patience {
    wait: Duration,
    /// Whether the input is asked even if lighter ones went unanswered.
    insists: bool,
}

impl Patience {
    /// For an input that is one of thousands.
    pub(crate) const BRIEF: Self = Self { wait: Duration::from_millis(400), insists: false };
    /// For a sample, one of the largest inputs, or a candidate for the report.
    pub(crate) const AMPLE: Self = Self { wait: Duration::from_millis(1_500), insists: false };
    /// For an input that is the whole point.
    pub(crate) const INSISTENT: Self = Self { wait: Duration::from_secs(10), insists: true };

    /// For an input that is lighter than one that was answered in this time.
    pub(crate) fn after(took: Duration) -> Self {
        Self { insists: true, ..Self::BRIEF.beside(took) }
    }

    /// Leaves ample room for a reference that is as slow as a run that took this long.
    pub(crate) fn beside(self, took: Duration) -> Self {
        Self { wait: self.wait + took * 2, ..self }
    }
}

pub(crate) struct Oracle<'a> {
    problem: &'a Problem,
    reference: Option<&'a Reference>,
    role: Role,
    limits: Limits,
    memory: Mutex<Memory>,
}

/// What is known of the reference so far.
#[derive(Default)]
struct Memory {
    answers: Answers,
    /// For single cases, and for several in one input, which weigh differently.
    reach: [Reach; 2],
    /// Its quickest answer, which is the cost of starting it.
    quickest: Option<Duration>,
    /// From this many values on, its answers cannot be believed.
    unsound_from: usize,
    left_unanswered: bool,
    has_printed: bool,
    /// The names of the samples that it has answered rightly.
    samples: HashSet<String>,
}

impl<'a> Oracle<'a> {
    /// For the problem's reference, or for one of its others.
    pub(crate) fn new(problem: &'a Problem, role: Role, limits: Limits, answers: Answers) -> Self {
        let reference = match role {
            Role::OtherReference(at) => problem.other_references.get(at),
            _ => problem.reference.as_ref(),
        };
        let memory = Memory { answers, unsound_from: usize::MAX, ..Memory::default() };
        Self { problem, reference, role, limits, memory: Mutex::new(memory) }
    }

    pub(crate) fn name(&self) -> String {
        self.file().map_or_else(|| self.problem.title.english().to_owned(), |file| file.display().to_string())
    }

    /// Its file, from the working folder if it lies there.
    fn file(&self) -> Option<PathBuf> {
        let path = &self.reference?.source()?.path;
        Some(path.strip_prefix(std::env::current_dir().unwrap_or_default()).unwrap_or(path).to_owned())
    }

    /// What a report says of the reference.
    pub(crate) fn believed(&self) -> Option<Believed> {
        self.reference.map(|_| Believed { file: self.file(), samples: lock(&self.memory).samples.len() })
    }

    /// Whether every answer so far is empty, with nothing to show that this is right.
    pub(crate) fn is_silent(&self) -> bool {
        let memory = lock(&self.memory);
        memory.quickest.is_some() && !memory.has_printed && memory.samples.is_empty() && !self.is_accepted()
    }

    fn is_accepted(&self) -> bool {
        self.reference.is_some_and(Reference::is_accepted)
    }

    /// The heaviest single cases that were answered, if any input was not.
    pub(crate) fn shortfall(&self) -> Option<Weight> {
        let memory = lock(&self.memory);
        memory.left_unanswered.then_some(memory.reach[0].answered)
    }

    pub(crate) fn take_answers(&self) -> Answers {
        std::mem::take(&mut lock(&self.memory).answers)
    }

    pub(crate) fn forget_answers(&self) {
        lock(&self.memory).answers.clear();
    }

    /// Gives the input its answer, if the reference can say in time. A fresh start asks again what a warm
    /// run has answered, but never loses that answer.
    pub(crate) fn answer(
        &self,
        worker: &mut Worker<'_>,
        input: &mut Input,
        patience: Patience,
        start: Start,
    ) -> Result<(), Stop> {
        if input.answer.as_ref().is_none_or(|answer| start == Start::Fresh && answer.origin == Origin::Warm) {
            input.answer = self.ask(worker, input, patience, start)?.or(input.answer.take());
        }
        Ok(())
    }

    fn ask(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        patience: Patience,
        start: Start,
    ) -> Result<Option<Answer>, Stop> {
        match self.reference {
            None => return Ok(None),
            Some(Reference::Function(solve)) => {
                return Ok(
                    solve(&input.text).map(|text| Answer { origin: Origin::Fresh, ..Answer::given(text) })
                );
            }
            Some(Reference::Program { .. }) => {}
        }
        if let Some(calls) = self.problem.calls.as_ref().filter(|_| input.cases > 1) {
            return self.ask_each(worker, &input.calls(&calls.interface), patience, start);
        }
        let (key, packed) = (key(input.text.as_bytes()), usize::from(input.cases > 1));
        let mut memory = lock(&self.memory);
        let Some(time) = self.wait(&memory, input, patience) else {
            if self.doubts(input) && self.is_accepted() {
                return Err(self.doubt(&phrase!("it took too long", "시간 초과")));
            }
            memory.left_unanswered = true;
            return Ok(None);
        };
        let remembered = memory.answers.get(&key).filter(|_| start == Start::Warm && worker.trusts_warm());
        let answer = match remembered {
            Some((text, took)) => Answer { text, took, origin: Origin::Warm },
            None => {
                drop(memory);
                let Some(run) = self.run(worker, input, time, start)? else { return Ok(None) };
                memory = lock(&self.memory);
                memory.answers.insert(key, run.time, &run.stdout);
                let origin = if run.warm { Origin::Warm } else { Origin::Fresh };
                Answer { text: run.stdout, took: run.time, origin }
            }
        };
        memory.has_printed |= !answer.text.trim_ascii().is_empty();
        memory.reach[packed].note_answer(input.weight, answer.took);
        memory.quickest = Some(memory.quickest.map_or(answer.took, |quickest| quickest.min(answer.took)));
        Ok(Some(answer))
    }

    /// Asks about each call in a run of its own, since a reference too may keep state between calls.
    fn ask_each(
        &self,
        worker: &mut Worker<'_>,
        calls: &[Input],
        patience: Patience,
        start: Start,
    ) -> Result<Option<Answer>, Stop> {
        let start = if calls.len() <= FRESH_CALLS { start } else { Start::Warm };
        let mut whole = Answer { origin: Origin::Fresh, ..Answer::given(String::new()) };
        for call in calls {
            let Some(Answer { text, took, origin }) = self.ask(worker, call, patience, start)? else {
                return Ok(None);
            };
            whole.text.extend(text);
            (whole.took, whole.origin) =
                (whole.took + took, if origin == Origin::Warm { origin } else { whole.origin });
        }
        Ok(Some(whole))
    }

    /// What the reference answers to many calls in one run, if it does so quickly. That can only acquit.
    pub(crate) fn answer_together(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
    ) -> Result<Option<Answer>, Stop> {
        if self.reference.is_none() {
            return Ok(None);
        }
        let time =
            lock(&self.memory).quickest.map_or(FIRST_WAIT, |quickest| Patience::BRIEF.wait + quickest * 3);
        let limits = Limits { time, ..TOOL_LIMITS };
        let run = worker.run(self.role, Job::new(input.text.as_bytes(), limits), Start::Warm)?;
        Ok((run.ending == Ending::Exited(0)).then_some(Answer {
            text: run.stdout,
            took: run.time,
            origin: Origin::Warm,
        }))
    }

    /// How long to wait for the reference, or `None` if it is not to be asked.
    fn wait(&self, memory: &Memory, input: &Input, patience: Patience) -> Option<Duration> {
        let reach = &memory.reach[usize::from(input.cases > 1)];
        if input.weight.values >= memory.unsound_from || (reach.excludes(input.weight) && !patience.insists) {
            return None;
        }
        let expected = match reach.linear_time(input.weight) {
            _ if self.is_accepted() && self.doubts(input) => return Some(self.limits.time),
            _ if self.is_accepted() => self.limits.time * 3 + Duration::from_secs(5),
            linear if linear <= ON_COURSE => linear * 2,
            _ => Duration::ZERO,
        };
        Some(expected.max(
            memory.quickest.map_or(FIRST_WAIT.max(patience.wait), |quickest| patience.wait + quickest * 3),
        ))
    }

    /// The reference's run, if it answered. It is an error if it broke in a way that size does not excuse.
    fn run(
        &self,
        worker: &mut Worker<'_>,
        input: &Input,
        time: Duration,
        start: Start,
    ) -> Result<Option<Run>, Stop> {
        let answered = |run: &Run| run.ending == Ending::Exited(0) && !run.symptoms.threw;
        let job = Job::new(input.text.as_bytes(), Limits { time, ..TOOL_LIMITS });
        let mut run = worker.run(self.role, job, start)?;
        if run.warm && !answered(&run) && run.ending != Ending::TimeLimit {
            run = worker.run(self.role, job, Start::Fresh)?;
        }
        if let Some(file) = run.answer_file() {
            let name = self.name();
            let message = phrase!(
                "the reference {name} printed nothing, and wrote the file {file} instead; make it print its answer",
                "정답 코드 {name}이(가) 아무것도 출력하지 않고 {file} 파일에 썼습니다. 답을 표준 출력에 쓰게 하세요"
            );
            return Err(Stop::tool_fault(message, &input.text));
        }
        if answered(&run) {
            return Ok(Some(run));
        }
        let (mut memory, Weight { values, magnitude }) = (lock(&self.memory), input.weight);
        let has_answered = memory.quickest.is_some();
        // A correct brute force may run out of time, memory or stack.
        let ran_out = matches!(run.ending, Ending::TimeLimit | Ending::MemoryLimit)
            || run.symptoms.out_of_stack
            || run.symptoms.out_of_memory;
        let heaviest = memory.reach[0].answered;
        let is_light = heaviest.covers(input.weight);
        if self.doubts(input) && (!ran_out || is_light || self.is_accepted()) {
            if run.ending == Ending::TimeLimit && !is_light {
                memory.reach[usize::from(input.cases > 1)].note_silence(input.weight);
            }
            return Err(self.doubt(&worker.breakage(self.role, &run)));
        }
        if !ran_out {
            let is_bigger = values > memory.reach[0].answered.values.max(OUTGROWN_VALUES);
            if self.is_accepted() || !has_answered || !is_bigger {
                let (name, cause) = (self.name(), worker.breakage(self.role, &run));
                let message = phrase!(
                    "the reference {name} failed on this input: {cause}",
                    "정답 코드 {name}이(가) 이 입력에서 실패했습니다: {cause}"
                );
                return Err(Stop::tool_fault(message, &input.text));
            }
            if self.role == Role::Reference {
                worker.warnings.add(Warning::ReferenceBreaks(values));
            }
        }
        debug!(values, magnitude, ending = ?run.ending, waited = ?run.time, "the reference gave no answer");
        // A sample that is too big says nothing yet about the sizes below it.
        if has_answered || input.name.is_none() {
            memory.reach[usize::from(input.cases > 1)].note_silence(input.weight);
        }
        memory.left_unanswered = true;
        Ok(None)
    }

    /// Whether we made an input by rules that may lack some of the statement's, as those of a validator often do.
    pub(crate) fn doubts(&self, input: &Input) -> bool {
        input.name.is_none()
            && !input.is_foreign
            && (self.problem.is_learned() || !self.problem.unread().is_empty())
    }

    pub(super) fn doubt(&self, cause: &Phrase) -> Stop {
        let name = self.name();
        Stop::Doubtful(phrase!(
            "the reference {name} failed on it ({cause}), so it likely breaks a rule that banrye does not know",
            "정답 코드 {name}이(가) 실패해({cause}) banrye가 모르는 조건을 어긴 것으로 보았습니다"
        ))
    }

    /// Holds the reference to a sample's answer. One that contradicts it cannot be believed anywhere.
    pub(crate) fn test_on(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge<'_>,
        sample: &Input,
    ) -> Result<(), Stop> {
        // Where several answers are valid, the reference's need not be the sample's.
        let starts =
            if self.problem.several_answers.is_some() { &[][..] } else { &[Start::Warm, Start::Fresh] };
        for &start in starts {
            let Some(answer) = self.ask(worker, sample, Patience::AMPLE, start)? else { break };
            match (judge.rule(worker, sample, &answer.text)?, start) {
                (Ruling::Unknown, _) => break,
                (Ruling::Right, _) => {
                    if start == Start::Fresh {
                        worker.distrust_warm();
                    }
                    lock(&self.memory).samples.extend(sample.name.clone());
                    break;
                }
                (Ruling::Wrong(_), Start::Warm) => {}
                (Ruling::Wrong(_), Start::Fresh) => {
                    let (name, label) = (self.name(), sample.name.as_deref().unwrap_or_default());
                    return Err(Stop::Error(CheckError::Tool(Box::new(ToolFault {
                        message: phrase!(
                            "the reference {name} contradicts the sample {label}",
                            "정답 코드 {name}의 출력이 예제 {label}와(과) 다릅니다"
                        ),
                        input: sample.text.clone(),
                        answers: vec![
                            (
                                phrase!("the sample says", "예제의 답"),
                                sample.expected().unwrap_or_default().to_vec(),
                            ),
                            (phrase!("the reference says", "정답 코드의 답"), answer.text),
                        ],
                    }))));
                }
            }
        }
        Ok(())
    }

    /// Holds the reference to the first few short samples, but for those that it has answered already.
    pub(crate) fn test_on_samples(&self, worker: &mut Worker<'_>, judge: &Judge<'_>) -> Result<(), Stop> {
        let read = |sample: &Sample| {
            let answer = sample.answer.as_ref()?.read_short(SHORT_SAMPLE)?;
            let text = sample.input.read_short(SHORT_SAMPLE)?;
            let input = match self.problem.calls.as_ref().map(|calls| typed_calls(calls, &text)) {
                None => Input::new(text),
                Some(Legality::Legal(input)) => input,
                Some(Legality::Illegal(_)) => return None,
            };
            let answer = Answer::of_sample(self.problem, &sample.name, answer, &input).ok()?;
            Some(Input { name: Some(sample.name.clone()), answer: Some(answer), ..input })
        };
        let is_new = |sample: &&Sample| !lock(&self.memory).samples.contains(&sample.name);
        let mut samples = self.problem.samples.iter().take(VOUCHING_SAMPLES).filter(is_new).filter_map(read);
        samples.try_for_each(|sample| self.test_on(worker, judge, &sample))
    }

    /// Whether the reference's own answer was well defined, which is asked before the solution is accused.
    /// False means that it has outgrown its size, and it is not asked about such inputs again.
    pub(crate) fn is_sound_on(
        &self,
        worker: &mut Worker<'_>,
        judge: &Judge<'_>,
        input: &Input,
    ) -> Result<bool, Stop> {
        let (role, values) = (Role::SanitizedReference, input.weight.values);
        if (self.is_accepted() && !self.doubts(input)) || !worker.machine.offers(role) {
            return Ok(true);
        }
        let attempt = judge.sanitized(worker, role, input, Start::Fresh)?;
        if attempt.verdict.is_none() {
            return Ok(true);
        }
        if self.doubts(input) {
            return Err(self.doubt(&worker.breakage(role, &attempt.run)));
        }
        if values > OUTGROWN_VALUES {
            let mut memory = lock(&self.memory);
            memory.unsound_from = memory.unsound_from.min(values);
            worker.warnings.add(Warning::ReferenceBreaks(values));
            return Ok(false);
        }
        let (name, cause) = (self.name(), worker.breakage(role, &attempt.run));
        let message = phrase!(
            "your program and the reference {name} differ on this input, but the reference has undefined behaviour on it: {cause}",
            "이 입력에서 정답 코드 {name}와(과) 출력이 다르지만, 정답 코드에 정의되지 않은 동작이 있습니다: {cause}"
        );
        Err(Stop::tool_fault(message, &input.text))
    }
}
