//! Which sticks make a digit, and which digits of a number get drawn.

use banrye_solvers::matchsticks::Number;
use banrye_text::{grouped, tr};

use super::super::plural;
use super::Matchsticks;

/// Up to this length, every digit of a number is drawn.
const DRAWN_WHOLE: u64 = 9;

/// In a longer number, a run past this length is drawn once.
const SHORT_RUN: u64 = 3;

/// The sticks of one digit.
pub(super) struct Shape {
    /// The level sticks: top, middle and bottom.
    pub(super) bars: [bool; 3],
    /// The upright sticks: the upper pair and the lower pair, each left and right.
    pub(super) posts: [[bool; 2]; 2],
}

impl Shape {
    fn of(digit: u8) -> Self {
        let unless = |digits: &[u8]| !digits.contains(&digit);
        Self {
            bars: [unless(&[1, 4]), unless(&[0, 1, 7]), unless(&[1, 4, 7])],
            posts: [[unless(&[1, 2, 3, 7]), unless(&[5, 6])], [unless(&[1, 3, 4, 5, 7, 9]), unless(&[2])]],
        }
    }
}

/// One drawn digit, which may stand for a whole run.
pub(super) struct Figure {
    pub(super) shape: Shape,
    /// For a run: `× 1,000`.
    pub(super) times: Option<String>,
    /// The sticks that it takes.
    pub(super) caption: String,
}

pub(super) fn figures(problem: &Matchsticks, number: &Number) -> Vec<Figure> {
    let mut figures = Vec::new();
    for run in number.runs() {
        let (digit, cost) = (run.digit(), problem.cost(run.digit()));
        if number.length() <= DRAWN_WHOLE || run.count() <= SHORT_RUN {
            let single = |_| Figure { shape: Shape::of(digit), times: None, caption: cost.to_string() };
            figures.extend((0..run.count()).map(single));
        } else {
            let (times, s) = (Some(format!("× {}", grouped(run.count()))), plural(cost));
            figures.push(Figure {
                shape: Shape::of(digit),
                times,
                caption: tr!("{cost} stick{s} each", "{cost}개씩"),
            });
        }
    }
    figures
}

#[cfg(test)]
mod tests {
    use banrye_solvers::matchsticks::STANDARD_COSTS;

    use super::Shape;

    #[test]
    fn each_digit_is_drawn_with_as_many_sticks_as_it_costs() {
        let sticks =
            |Shape { bars, posts }| bars.iter().chain(posts.as_flattened()).filter(|&&on| on).count() as u8;
        assert_eq!(std::array::from_fn(|digit| sticks(Shape::of(digit as u8))), STANDARD_COSTS);
    }
}
