//! Matchsticks: the two numbers, drawn in sticks, and why none beats them.

mod picture;
mod shapes;
mod terminal;
mod words;

use banrye_solvers::matchsticks::{MAX_COST, Number, Rules, STANDARD_COSTS};
use banrye_text::{Phrase, phrase, tidy};
use serde_json::{Value, json};

use super::solve::number::{Bounds, MAX_STICKS};
use super::svg::Canvas;
use super::{Explanation, number, unexpected};

/// A longer number is in JSON only as its runs.
const MAX_DIGITS_IN_JSON: u64 = 1_000_000;

pub(super) struct Matchsticks {
    sticks: u64,
    /// The allowed digits with their costs, from low to high. Never empty.
    digits: Vec<(u8, u8)>,
    /// The smallest and the largest, or neither.
    answers: Vec<(Extreme, Number)>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Extreme {
    Smallest,
    Largest,
}

impl Matchsticks {
    pub(super) fn standard(sticks: u64) -> Self {
        Self::new(sticks, &Rules::new(0..10, STANDARD_COSTS).expect("the standard costs are in range"))
    }

    pub(super) fn from_arguments(
        words: &[&str],
        digits: Option<&str>,
        costs: Option<&str>,
    ) -> Result<Self, Phrase> {
        let sticks =
            number(&words.join(" "), Bounds(0, MAX_STICKS), phrase!("the number of sticks", "성냥개비 수"))?;
        let digits = match digits {
            Some(text) => list(text, Bounds(0, 9), &phrase!("a digit in --digits", "--digits의 숫자"))?,
            None => (0..10).collect(),
        };
        let costs = match costs {
            Some(text) => {
                list(text, Bounds(1, MAX_COST.into()), &phrase!("a cost in --costs", "--costs의 값"))?
                    .try_into()
                    .map_err(|_| {
                        unexpected(
                            &phrase!(
                                "ten costs in --costs, for the digits 0 to 9",
                                "--costs에 0~9의 값 10개"
                            ),
                            text,
                        )
                    })?
            }
            None => STANDARD_COSTS,
        };
        Ok(Self::new(sticks, &Rules::new(digits, costs).map_err(Phrase::verbatim)?))
    }

    fn new(sticks: u64, rules: &Rules) -> Self {
        let answers =
            [(Extreme::Smallest, rules.smallest(sticks)), (Extreme::Largest, rules.largest(sticks))];
        Self {
            sticks,
            digits: (0..10).filter_map(|digit| Some((digit, rules.cost(digit)?))).collect(),
            answers: answers.into_iter().filter_map(|(extreme, number)| Some((extreme, number?))).collect(),
        }
    }

    fn cost(&self, digit: u8) -> u8 {
        self.digits.iter().find(|&&(allowed, _)| allowed == digit).map_or(0, |&(_, cost)| cost)
    }

    fn has_standard_costs(&self) -> bool {
        self.digits.iter().all(|&(digit, cost)| cost == STANDARD_COSTS[usize::from(digit)])
    }
}

/// Reads one number or more, with commas or spaces between them.
fn list(text: &str, bounds: Bounds, name: &Phrase) -> Result<Vec<u8>, Phrase> {
    let text = tidy(text).replace(',', " ");
    let mut words: Vec<_> = text.split_whitespace().collect();
    if words.is_empty() {
        words.push("");
    }
    words.into_iter().map(|word| number::<u8>(word, bounds, name.clone())).collect()
}

impl Explanation for Matchsticks {
    fn text(&self) -> String {
        terminal::text(self)
    }

    fn json(&self) -> Value {
        // Counts are strings, since many JSON readers round numbers past 2^53.
        let mut object = json!({ "problem": "matchsticks", "sticks": self.sticks.to_string() });
        for (key, extreme) in [("min", Extreme::Smallest), ("max", Extreme::Largest)] {
            let number = self.answers.iter().find(|answer| answer.0 == extreme).map(|(_, number)| number);
            if number.is_none_or(|number| number.length() <= MAX_DIGITS_IN_JSON) {
                object[key] = number.map(Number::to_string).into();
            }
            let runs = |number: &Number| -> Value {
                let runs = number.runs().iter().map(|run| (run.digit(), run.count().to_string()));
                runs.map(|(digit, count)| json!({ "digit": digit, "count": count, "cost": self.cost(digit) }))
                    .collect()
            };
            object[format!("{key}_length")] = number.map(|number| number.length().to_string()).into();
            object[format!("{key}_runs")] = number.map(runs).into();
        }
        object
    }

    fn picture(&self) -> Canvas {
        picture::draw(self)
    }

    fn reason(&self) -> String {
        words::reason(self)
    }
}
