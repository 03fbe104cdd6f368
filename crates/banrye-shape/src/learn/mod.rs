//! Learning a description from legal examples and a validator.
//!
//! The examples give the shape. `ranges` then finds what each column may hold, `rules` which of the promises
//! that the examples keep are the validator's own, and `sizes` how large the input may grow. The result may be
//! looser or tighter than the validator, which therefore keeps the last word on every input.

mod formula;
mod model;
mod ranges;
mod refusal;
mod rules;
mod sizes;
#[cfg(test)]
mod tests;

use std::cell::Cell;

use banrye_input::{Description, Rng, Size};

use self::model::Model;
use crate::infer::{Shape, shapes};
use crate::text::Text;

/// The shapes that are tried, the likeliest first.
const RIVALS: usize = 3;
/// A description is of use if the validator takes at least the first of these many of its inputs.
const ACCEPTED: (usize, usize) = (4, 40);

/// What a validator says of an input.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Reply {
    /// It is legal.
    Legal,
    /// It is not, with the validator's own words.
    Refused(String),
    /// There is no time left to ask.
    Stop,
}

/// A description that accepts the examples, and enough of whose inputs are legal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learned {
    /// Its text.
    pub description: String,
    /// Whether the validator confirmed the bound of every size. Otherwise some are only the largest that were seen.
    pub knows_sizes: bool,
}

/// The validator, which is no longer asked once it has said to stop.
struct Validator<'a> {
    ask: &'a mut dyn FnMut(&str) -> Reply,
    has_stopped: bool,
}

impl Validator<'_> {
    fn ask(&mut self, input: &str) -> Reply {
        let reply = if self.has_stopped { Reply::Stop } else { (self.ask)(input) };
        self.has_stopped = reply == Reply::Stop;
        reply
    }

    fn accepts(&mut self, input: &str) -> bool {
        self.ask(input) == Reply::Legal
    }
}

/// Learns from examples that `ask` accepts. No input that it makes has more than `most_values` values.
pub fn learn(examples: &[&str], most_values: usize, ask: &mut dyn FnMut(&str) -> Reply) -> Option<Learned> {
    let texts: Vec<_> =
        examples.iter().map(|example| Text::new(*example)).filter(|text| text.token_count() > 0).collect();
    let texts: Vec<_> = texts.iter().collect();
    texts.first()?;
    let validator = &mut Validator { ask, has_stopped: false };
    let rivals = shapes(&texts).into_iter().take(RIVALS).chain([Shape::plain()]);
    rivals.into_iter().find_map(|shape| {
        let lines = shape.lines_by_slot(&texts);
        let mut model = ranges::model(&shape, &lines, validator)?;
        let keeps_examples = |model: &Model| {
            model.parse().filter(|parsed| examples.iter().all(|each| parsed.validate(each).is_ok()))
        };
        keeps_examples(&model)?;
        rules::learn(&mut model, &keeps_examples, validator);
        let accepted = small_inputs(&model.parse()?, ACCEPTED.1).filter(|input| validator.accepts(input));
        (accepted.take(ACCEPTED.0).count() == ACCEPTED.0).then_some(())?;
        let knows_sizes = sizes::learn(&mut model, most_values, &keeps_examples, validator);
        keeps_examples(&model).map(|_| Learned { description: model.text(), knows_sizes })
    })
}

/// Gives a model's description, if that accepts every example.
type Keeps<'a> = &'a dyn Fn(&Model) -> Option<Description>;

/// One input, unless making it takes long. The limit is a count, so that every machine learns the same.
fn generate(description: &Description, seed: u64, size: Size, patience: usize) -> Option<String> {
    let asked = Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) > patience;
    description.generate_until(&mut Rng::new(seed, 0), size, &stop).ok()
}

fn small_inputs(description: &Description, count: usize) -> impl Iterator<Item = String> + use<> {
    let description = description.clone();
    (0..count).filter_map(move |seed| {
        generate(&description, seed as u64, Size::UpTo([6, 12, 24, 60][seed % 4]), 20)
    })
}
