//! An input, with what is known of it.

use std::time::Duration;

use banrye_call::{Interface, Value};
use banrye_problem::Problem;
use banrye_run::{Job, Limits};
use banrye_text::{Phrase, phrase};

use crate::report::{Counterexample, InputSize};

#[derive(Clone)]
pub(crate) struct Input {
    pub(crate) text: String,
    /// For the calls of a function, the description's own text of each, on a line. It has the helpers too.
    pub(crate) described: Option<String>,
    /// What the user calls it, if it is a sample or a file.
    pub(crate) name: Option<String>,
    /// Whether a person or one of the problem's generators wrote it, and not we.
    pub(crate) is_foreign: bool,
    pub(crate) answer: Option<Answer>,
    pub(crate) cases: usize,
    pub(crate) weight: Weight,
    /// The largest value of each of the description's sizes.
    pub(crate) sizes: Vec<u64>,
}

/// The right output for an input.
#[derive(Clone)]
pub(crate) struct Answer {
    pub(crate) text: Vec<u8>,
    /// How long the reference took over it.
    pub(crate) took: Duration,
    pub(crate) origin: Origin,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Origin {
    /// It came with the input, as a sample's does.
    Given,
    /// One of our solvers gave it, or the reference in a fresh process.
    Fresh,
    /// A warm run gave it, in this check or an earlier one.
    Warm,
}

/// How hard an input may be. A program is slow either in the number of values or in their size.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Weight {
    /// Numbers, and the letters of everything else.
    pub(crate) values: usize,
    /// The largest number, without its sign.
    pub(crate) magnitude: u64,
}

impl Input {
    /// An input of one case, of which nothing else is known.
    pub(crate) fn new(text: String) -> Self {
        Self {
            weight: Weight::of(&text),
            text,
            described: None,
            name: None,
            is_foreign: false,
            answer: None,
            cases: 1,
            sizes: Vec::new(),
        }
    }

    /// These many calls of a function, as clean JSON.
    pub(crate) fn of_calls(text: String, cases: usize) -> Self {
        Self { weight: Weight::of_json(&text), text, cases, ..Self::new(String::new()) }
    }

    /// A counterexample's input, with its answer.
    pub(crate) fn of_counterexample(found: &Counterexample, problem: &Problem) -> Self {
        let (text, cases) = (found.input.clone(), found.size.cases);
        let answer = |text| Answer { text, took: Duration::ZERO, origin: Origin::Given };
        Self {
            described: found.described.clone(),
            answer: found.expected.clone().map(answer),
            cases,
            ..if problem.calls.is_some() { Self::of_calls(text, cases) } else { Self::new(text) }
        }
    }

    /// Each of its calls as an input of its own.
    pub(crate) fn calls(&self, interface: &Interface) -> Vec<Self> {
        let mut described = self.described.iter().flat_map(|text| text.split_inclusive('\n'));
        let answer = self.answer.as_ref().filter(|answer| answer.origin == Origin::Given);
        let mut answers =
            answer.into_iter().flat_map(|answer| answer.text.split_inclusive(|&byte| byte == b'\n'));
        let call = |text: &str| Self {
            described: described.next().map(str::to_owned),
            name: self.name.clone(),
            is_foreign: self.is_foreign,
            answer: answers.next().map(|line| Answer::given(String::from_utf8_lossy(line).into_owned())),
            ..Self::of_calls(text.to_owned(), 1)
        };
        interface.split(&self.text).into_iter().map(call).collect()
    }

    /// A run of the solution on it.
    pub(crate) fn job(&self, limits: Limits) -> Job<'_> {
        Job { answer: self.expected(), ..Job::new(self.text.as_bytes(), limits) }
    }

    pub(crate) fn expected(&self) -> Option<&[u8]> {
        self.answer.as_ref().map(|answer| answer.text.as_slice())
    }

    /// Whether its answer is a reference's, rather than one that came with it.
    pub(crate) fn rests_on_reference(&self) -> bool {
        self.answer.as_ref().is_some_and(|answer| answer.origin != Origin::Given)
    }

    pub(crate) fn size(&self) -> InputSize {
        InputSize { cases: self.cases, values: self.weight.values, bytes: self.text.len() }
    }
}

impl Answer {
    /// The answer that comes with the sample of this name. A function's must be one value for each call.
    pub(crate) fn of_sample(
        problem: &Problem,
        name: &str,
        text: String,
        input: &Input,
    ) -> Result<Self, Phrase> {
        let calls = input.cases;
        let cause = match problem.calls.as_ref().map(|_| Value::lines(&text)) {
            None => return Ok(Self::given(text)),
            Some(Ok(values)) if values.len() == calls => return Ok(Self::given(Value::text_of(&values))),
            Some(Ok(_)) => phrase!(
                "it needs one line for each of the {calls} calls",
                "호출 {calls}개마다 한 줄씩 있어야 합니다"
            ),
            Some(Err(cause)) => cause,
        };
        Err(phrase!("cannot read the answer to {name}: {cause}", "{name}의 답을 읽을 수 없습니다: {cause}"))
    }

    pub(crate) fn given(text: String) -> Self {
        Self { text: text.into_bytes(), took: Duration::ZERO, origin: Origin::Given }
    }
}

impl Weight {
    pub(crate) fn of(input: &str) -> Self {
        let mut weight = Self::default();
        for token in input.split_ascii_whitespace() {
            let whole = token.split_once('.').map_or(token, |(whole, _)| whole);
            match whole.parse::<i64>() {
                Ok(number) => {
                    weight = weight.join(Self { values: weight.values + 1, magnitude: number.unsigned_abs() })
                }
                Err(_) => weight.values += token.len(),
            }
        }
        weight
    }

    /// The same for JSON, whose signs, and whose `null`s in a tree, count for nothing.
    fn of_json(input: &str) -> Self {
        let (mut weight, mut number, mut in_string) = (Self::default(), None::<u64>, false);
        let mut bytes = input.bytes();
        while let Some(byte) = bytes.next() {
            match byte {
                b'"' => in_string = !in_string,
                _ if in_string => {
                    weight.values += 1;
                    _ = (byte == b'\\').then(|| bytes.next());
                }
                b'0'..=b'9' => {
                    number = Some(number.unwrap_or(0).saturating_mul(10).saturating_add((byte - b'0').into()))
                }
                _ => {
                    weight.values += usize::from(number.is_some() || byte == b'e');
                    weight.magnitude = weight.magnitude.max(number.take().unwrap_or(0));
                    _ = (byte == b'.').then(|| bytes.find(|byte| !byte.is_ascii_digit()));
                }
            }
        }
        weight
    }

    /// Whether this is at least as heavy in both ways.
    pub(crate) fn covers(self, other: Self) -> bool {
        self.values >= other.values && self.magnitude >= other.magnitude
    }

    pub(crate) fn join(self, other: Self) -> Self {
        Self { values: self.values.max(other.values), magnitude: self.magnitude.max(other.magnitude) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn numbers_count_once_and_words_by_their_letters() {
        assert_eq!(Weight::of("3 -70 2.5\nabc\n"), Weight { values: 6, magnitude: 70 });
        assert_eq!(
            Weight::of_json("[3,null,-70,2.999]\n[\"a\\\"9\",true]\n"),
            Weight { values: 7, magnitude: 70 }
        );
    }
}
