//! Dice: the die, the stack, and what each kind of position adds.

mod picture;
mod terminal;
mod words;

use banrye_solvers::dice::{Die, Face, Group, Position, Stack};
use banrye_text::{Phrase, phrase};
use serde_json::{Value, json};

use super::solve::number::Bounds;
use super::svg::Canvas;
use super::{Explanation, number, unexpected};

/// The unfolded die, as the judge draws it: each face with its column and row.
const NET: [(Face, usize, usize); 6] =
    [(Face::D, 1, 0), (Face::E, 0, 1), (Face::A, 1, 1), (Face::B, 2, 1), (Face::F, 3, 1), (Face::C, 1, 2)];

/// Along a longer side, the middle dice are left out of a drawing.
const DRAWN_WHOLE: u64 = 6;

pub(super) struct Dice {
    pub(super) stack: Stack,
    pub(super) die: Die,
}

impl Dice {
    pub(super) fn from_arguments(words: &[&str]) -> Result<Self, Phrase> {
        let &[size, a, b, c, d, e, f] = words else {
            return Err(unexpected(
                &phrase!("a size and six faces", "크기와 여섯 면의 값"),
                &words.join(" "),
            ));
        };
        let side = |word| number(word, Bounds::SIDE, phrase!("a side", "변의 길이"));
        let stack = match size.split(['x', 'X', '×']).collect::<Vec<_>>()[..] {
            [n] => Stack::cube(side(n)?),
            [width, depth, height] => Stack::new(side(width)?, side(depth)?, side(height)?),
            _ => return Err(unexpected(&phrase!("N or WIDTHxDEPTHxHEIGHT", "N 또는 가로x세로x높이"), size)),
        };
        let mut values = [0; 6];
        for (face, word) in Face::ALL.into_iter().zip([a, b, c, d, e, f]) {
            let letter = face.letter();
            values[face as usize] = number(word, Bounds::FACE, phrase!("face {letter}", "{letter} 면의 값"))?;
        }
        Ok(Self { stack: stack.map_err(Phrase::verbatim)?, die: Die::new(values).map_err(Phrase::verbatim)? })
    }

    fn groups(&self) -> impl Iterator<Item = Group> {
        self.stack.groups(self.die)
    }

    /// How many faces the die at these coordinates shows.
    fn faces_shown(&self, x: u64, y: u64, z: u64) -> usize {
        let position = self.stack.position(x, y, z);
        self.groups()
            .find(|group| Some(group.position()) == position)
            .map_or(0, |group| group.faces().count())
    }

    /// Along each side, the coordinates to draw. `None` stands for those that are left out.
    fn drawn(&self) -> [Vec<Option<u64>>; 3] {
        self.stack.sides().map(|side| match side {
            ..=DRAWN_WHOLE => (0..side).map(Some).collect(),
            _ => vec![Some(0), Some(1), None, Some(side - 2), Some(side - 1)],
        })
    }
}

impl Explanation for Dice {
    fn text(&self) -> String {
        terminal::text(self)
    }

    fn json(&self) -> Value {
        let position = |group: Group| {
            json!({
                "kind": words::position_name(group.position()).english().replace(' ', "-"),
                "dice": group.dice().to_string(),
                "faces": group.faces().map(Face::letter).collect::<Vec<_>>(),
                "each": group.each(),
                "sum": group.sum().to_string(),
            })
        };
        let [width, depth, height] = self.stack.sides();
        json!({
            "problem": "dice",
            "width": width,
            "depth": depth,
            "height": height,
            "die": Face::ALL.map(|face| self.die.value(face)),
            "sum": self.stack.least_sum(self.die).to_string(),
            "positions": self.groups().map(position).collect::<Value>(),
        })
    }

    fn picture(&self) -> Canvas {
        picture::draw(self)
    }

    fn reason(&self) -> String {
        words::reason(self, self.groups().filter(|group| group.position() != Position::Hidden).collect())
    }
}
