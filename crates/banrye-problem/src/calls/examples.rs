//! From a statement's examples to samples.

use banrye_call::{Answer, Clues, Interface, Type, Value};
use banrye_statement::Example;
use banrye_text::{Phrase, clip, phrase};

use super::Calls;
use crate::Page;
use crate::problem::Problem;

impl Page {
    /// What the statement says of the function.
    pub(super) fn clues(&self) -> Clues {
        let Some(Example { arguments, is_row, .. }) = self.statement.examples().first() else {
            return Clues::default();
        };
        let class = match &arguments[..] {
            [(label, names), _] if label.is_empty() && !is_row => {
                pattern!(r#"^\[\s*"(\w+)""#).captures(names)
            }
            _ => None,
        };
        let title =
            self.statement.title().map(|title| title.trim_start_matches(|c: char| !c.is_alphabetic()));
        Clues {
            name: None,
            likely: class.as_ref().map(|class| &class[1]).or(title).map(str::to_owned).into_iter().collect(),
            parameters: class.is_none().then(|| arguments.iter().map(|(name, _)| name.clone()).collect()),
            is_design: Some(class.is_some()),
        }
    }

    /// The interface with the statement's names for its parameters.
    pub(super) fn renamed(&self, interface: &Interface) -> Interface {
        let (mut renamed, names) = (interface.clone(), self.clues().parameters.unwrap_or_default());
        if names.len() == renamed.entry.parameters.len() {
            renamed
                .entry
                .parameters
                .iter_mut()
                .zip(names)
                .for_each(|(parameter, name)| parameter.name = name);
        }
        renamed
    }

    /// Where the answer lies, if the examples give it as a count and the start of an array: `2, nums = [1,2,_]`.
    pub(super) fn answer_place(&self, interface: &Interface) -> Option<Answer> {
        start_of_array(&self.statement.examples().first()?.answer)?;
        interface
            .entry
            .parameters
            .iter()
            .position(|each| matches!(each.kind, Type::List(_) | Type::Any))
            .map(Answer::InStartOf)
    }

    /// Adds the examples that can be run as samples, and learns from them the types that no source declares. The
    /// error tells of the first that cannot.
    pub(super) fn add_examples(&self, problem: &mut Problem, calls: &mut Calls) -> Result<(), Phrase> {
        let (mut samples, mut outcome) = (Vec::new(), Ok(()));
        let mut taught = calls.signatures[0].1.clone();
        for (number, example) in (1..).zip(self.statement.examples()) {
            match read(example, calls) {
                Ok((call, answer)) => {
                    let lessons = taught
                        .entry
                        .parameters
                        .iter_mut()
                        .zip(&call)
                        .filter(|_| calls.interface.methods.is_none());
                    lessons
                        .for_each(|(parameter, value)| parameter.kind = parameter.kind.or(&Type::of(value)));
                    taught.entry.result.kind = taught.entry.result.kind.or(&Type::of(&answer));
                    samples.push(self.sample(number, Value::text_of(&call), answer.to_string()));
                }
                Err(cause) => {
                    let path = self.path.display();
                    outcome = outcome.and(Err(phrase!(
                        "example {number} in {path} cannot be run: {cause}. Examples that are not plain arguments and an answer are not supported",
                        "{path}의 예제 {number}은(는) 실행할 수 없습니다: {cause}. 인자와 답으로만 이루어지지 않은 예제는 지원하지 않습니다"
                    )));
                }
            }
        }
        // One example may have numbers where another has strings, and then neither tells the type.
        let fits = |example: &Example| {
            read(example, calls).map_or(true, |(call, _)| taught.refuse_misfit(&call).is_ok())
        };
        if self.statement.examples().iter().all(fits) {
            calls.signatures[0].1 = taught;
        }
        calls.examples = samples.iter().map(|sample| sample.name.clone()).collect();
        problem.samples.splice(..0, samples);
        outcome
    }
}

fn read(example: &Example, calls: &Calls) -> Result<(Vec<Value>, Value), Phrase> {
    let Interface { entry, methods, answer, .. } = &*calls.interface;
    let (given, wanted, name) = (example.arguments.len(), calls.interface.lines_per_call(), &entry.name);
    if given != wanted {
        let names = example.arguments.iter().map(|(name, _)| name.as_str()).collect::<Vec<_>>().join(", ");
        return Err(phrase!(
            "it gives {given} inputs ({names}), and `{name}` takes {wanted}",
            "입력이 {given}개({names})인데 `{name}`은(는) {wanted}개를 받습니다"
        ));
    }
    let kind = |place: usize| {
        entry.parameters.get(place).filter(|_| methods.is_none()).map_or(&Type::Any, |each| &each.kind)
    };
    let values =
        example.arguments.iter().enumerate().map(|(place, (_, text))| value(example, text, kind(place)));
    let call = calls.read(&Value::text_of(&values.collect::<Result<Vec<_>, _>>()?))?.swap_remove(0);
    let right = match answer {
        Answer::InStartOf(_) => start_of_array(&example.answer).ok_or_else(|| unreadable(&example.answer))?,
        _ => value(example, &example.answer, &entry.result.kind)?,
    };
    Ok((call, right))
}

fn value(example: &Example, text: &str, kind: &Type) -> Result<Value, Phrase> {
    let is_text = (*kind != Type::Any).then_some(matches!(kind, Type::Text | Type::Char));
    example.value(text, is_text).ok_or_else(|| unreadable(text))
}

fn start_of_array(answer: &str) -> Option<Value> {
    let list = pattern!(r"^\d+, \w+ = (\[.*\])$").captures(answer)?;
    Value::parse(&pattern!(r",?\s*_").replace_all(&list[1], "")).ok()
}

fn unreadable(text: &str) -> Phrase {
    let text = clip(text.lines().next().unwrap_or_default(), 40);
    phrase!("`{text}` is not a value", "`{text}`은(는) 값이 아닙니다")
}
