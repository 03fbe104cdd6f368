//! The inputs that exist before the search: the one given with `--from`, saved failures and samples.

use banrye_problem::Sample;
use banrye_text::phrase;

use super::source::{Candidate, InputSource, Recipe, Skip};
use crate::Warning;
use crate::report::Stage;
use crate::search::input::{Answer, Input};
use crate::search::jury::{Jury, Legality, typed_calls};
use crate::search::worker::{Start, Stop, Worker};

const MAX_REPLAYED: usize = 4;

pub(super) struct Fixed<'a> {
    jury: &'a Jury<'a>,
    stage: Stage,
    left: std::slice::Iter<'a, Sample>,
    /// How many samples each replay holds. A judge that makes all calls in one process makes these so too.
    replays: std::ops::Range<usize>,
}

impl<'a> Fixed<'a> {
    pub(super) fn new(jury: &'a Jury<'a>, stage: Stage, inputs: &'a [Sample]) -> Self {
        let is_replayed =
            stage == Stage::Samples && jury.problem.calls.is_some() && jury.problem.judge.shares_process;
        let most = if is_replayed { (inputs.len() + 1).min(MAX_REPLAYED) } else { 0 };
        Self { jury, stage, left: inputs.iter(), replays: 2..most + 1 }
    }
}

impl<'a> InputSource<'a> for Fixed<'a> {
    fn next(&mut self, _: usize) -> Option<Recipe<'a>> {
        let (jury, stage) = (self.jury, self.stage);
        let Some(sample) = self.left.next() else {
            return self
                .replays
                .next()
                .map(|count| Recipe::new(move |worker, _| replay(jury, worker, count)));
        };
        let start = if stage == Stage::Given { Start::Fresh } else { Start::Warm };
        Some(Recipe { start, ..Recipe::new(move |worker, _| read(jury, worker, stage, sample)) })
    }
}

/// The first samples as one input, beginning again after the last.
fn replay(jury: &Jury<'_>, worker: &mut Worker<'_>, count: usize) -> Result<Candidate, Stop> {
    let mut inputs = Vec::new();
    for sample in jury.problem.samples.iter().cycle().take(count) {
        if let Candidate::Legal(input) = read(jury, worker, Stage::Samples, sample)? {
            inputs.push(input);
        }
    }
    let answers: Option<Vec<_>> = inputs.iter().map(Input::expected).collect();
    let (text, cases) =
        (inputs.iter().map(|input| &*input.text).collect(), inputs.iter().map(|input| input.cases).sum());
    Ok(Candidate::Replay(Input {
        described: inputs.iter().map(|input| input.described.as_deref()).collect(),
        answer: answers.map(|answers| Answer::given(String::from_utf8_lossy(&answers.concat()).into_owned())),
        ..Input::of_calls(text, cases)
    }))
}

/// A sample is legal by definition, so it tests the description. Any other input is tested by the rules.
fn read(jury: &Jury<'_>, worker: &mut Worker<'_>, stage: Stage, sample: &Sample) -> Result<Candidate, Stop> {
    let (name, text) = (&sample.name, sample.input.read()?);
    let mut legality = match stage {
        Stage::Samples => jury.validator.read_foreign(text)?,
        _ => jury.validator.check_foreign(worker, text)?,
    };
    if let (Legality::Illegal(cause), Stage::Samples, Some(calls)) = (&legality, stage, &jury.problem.calls) {
        match typed_calls(calls, &sample.input.read()?) {
            Legality::Illegal(cause) => {
                return Err(Stop::from(phrase!(
                    "the sample {name} is no call of the function: {cause}",
                    "예제 {name}(으)로는 함수를 호출할 수 없습니다: {cause}"
                )));
            }
            typed if calls.examples.contains(name) => {
                worker.warnings.add(Warning::Note(phrase!(
                    "The description does not allow the example {name}: {cause}. That is fine if you narrowed its bounds.",
                    "입력 설명이 예제 {name}을(를) 허용하지 않습니다: {cause}. 범위를 일부러 줄였다면 괜찮습니다."
                )));
                legality = typed;
            }
            Legality::Legal(_) => {}
        }
    }
    match (legality, stage) {
        (Legality::Legal(input), _) => Ok(Candidate::Legal(Input {
            name: Some(name.clone()),
            answer: sample
                .answer
                .as_ref()
                .map(|answer| Answer::of_sample(jury.problem, name, answer.read()?, &input))
                .transpose()?,
            ..input
        })),
        (Legality::Illegal(cause), Stage::Samples) => {
            let origin = jury.problem.described.as_ref().map_or("", |described| &described.origin);
            let message = phrase!(
                "the description in {origin} rejects the sample {name}: {cause}",
                "{origin}의 입력 설명이 예제 {name}을(를) 거부합니다: {cause}"
            );
            Err(Stop::tool_fault(message, &sample.input.read()?))
        }
        (Legality::Illegal(cause), Stage::Given) => Err(Stop::from(phrase!(
            "{name} is not a legal input: {cause}",
            "{name}은(는) 올바른 입력이 아닙니다: {cause}"
        ))),
        (Legality::Illegal(cause), _) => {
            worker.warnings.add(Warning::SavedIllegal(name.clone()));
            Ok(Candidate::Nothing(Skip::Illegal(cause)))
        }
    }
}
