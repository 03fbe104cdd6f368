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

use banrye_input::{Description, Dictionary, Rng, Size};

use self::model::Model;
use crate::infer::{Shape, shapes};
use crate::text::Text;

/// The shapes that are tried, the likeliest first.
const RIVALS: usize = 3;
/// The small inputs by which a description is judged, and how many must be legal for it to be worth making more.
const TRIED: usize = 32;
const USEFUL: usize = 4;
/// A longer example is slow to edit.
const EDITED_BYTES: usize = 600;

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

/// How much of a problem a description has caught.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grasp {
    /// It reads the examples, and so serves to edit them, but the validator refuses most of what it makes.
    Format,
    /// Its small inputs are legal, but none was seen to be legal at the problem's own bounds.
    Small,
    /// The validator confirmed the bound of every size, and took a large input.
    Bounds,
}

/// A description that accepts the examples.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learned {
    /// Its text.
    pub description: String,
    /// What it is good for.
    pub grasp: Grasp,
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
    let rivals: Vec<_> = rivals.collect();
    let lines: Vec<_> = rivals.iter().map(|shape| shape.lines_by_slot(&texts)).collect();
    let examples = Examples(examples);
    let mut best: Option<(usize, Model)> = None;
    for (shape, lines) in rivals.iter().zip(&lines) {
        let model = ranges::model(shape, lines, validator).filter(|model| examples.kept_by(model).is_some());
        let Some(mut model) = model else { continue };
        rules::learn(&mut model, examples, validator);
        let inputs = model.parse().into_iter().flat_map(|parsed| small_inputs(&parsed, TRIED));
        let accepted = inputs.filter(|input| validator.accepts(input)).count();
        if best.as_ref().is_none_or(|(most, _)| accepted > *most) {
            best = Some((accepted, model));
        }
        if accepted * 2 > TRIED {
            break;
        }
    }
    let (accepted, mut model) = best?;
    let grasp = match accepted {
        ..USEFUL => {
            sizes::allow_small(&mut model);
            Grasp::Format
        }
        _ if sizes::learn(&mut model, most_values, examples, validator) => Grasp::Bounds,
        _ => Grasp::Small,
    };
    examples.kept_by(&model).map(|_| Learned { description: model.text(), grasp })
}

/// Inputs that are known to be legal.
#[derive(Clone, Copy)]
struct Examples<'a>(&'a [&'a str]);

impl<'a> Examples<'a> {
    /// A model's description, if that accepts every example.
    fn kept_by(self, model: &Model) -> Option<Description> {
        model.parse().filter(|parsed| self.0.iter().all(|example| parsed.validate(example).is_ok()))
    }

    /// Random inputs, in turn with edited examples, which mostly keep even the rules that nobody has learned.
    fn with_variants(self, description: Description, count: usize) -> impl Iterator<Item = String> + use<'a> {
        let mut short = self.0.to_vec();
        short.sort_by_key(|example| example.len());
        short.retain(|example| example.len() <= EDITED_BYTES);
        (0..count).filter_map(move |seed| match short.iter().rev().cycle().nth(seed / 2) {
            Some(example) if seed % 2 == 1 => {
                description.mutate(example, &mut Rng::new(seed as u64, 1), &Dictionary::default())
            }
            _ => small_input(&description, seed / 2),
        })
    }
}

/// One input, unless making it takes long. The limit is a count, so that every machine learns the same.
fn generate(description: &Description, seed: u64, size: Size, patience: usize) -> Option<String> {
    let asked = Cell::new(0);
    let stop = || asked.replace(asked.get() + 1) > patience;
    description.generate_until(&mut Rng::new(seed, 0), size, &stop).ok()
}

fn small_input(description: &Description, seed: usize) -> Option<String> {
    generate(description, seed as u64, Size::UpTo([6, 12, 24, 60][seed % 4]), 20)
}

fn small_inputs(description: &Description, count: usize) -> impl Iterator<Item = String> + use<> {
    let description = description.clone();
    (0..count).filter_map(move |seed| small_input(&description, seed))
}
