//! Dice (BOJ 1041): the least sum that a stack of identical dice shows, standing on a table.
//!
//! Each die turns freely, so each shows the least that its [`Position`] allows. A [`Stack`] has only a few
//! kinds of position, and the answer is a short sum over them: constant time for any size.
//!
//! ```
//! use banrye_solvers::dice::{Die, Position, Stack};
//!
//! let (die, stack) = (Die::new([1, 2, 3, 4, 5, 6])?, Stack::cube(3)?);
//! assert_eq!(stack.least_sum(die), 69);
//!
//! let corners = stack.groups(die).find(|group| group.position() == Position::Corner).unwrap();
//! assert_eq!((corners.dice(), corners.each(), corners.sum()), (4, 1 + 2 + 3, 24));
//! # Ok::<(), banrye_solvers::dice::Error>(())
//! ```

use core::fmt;

/// The longest side of a stack. With [`MAX_VALUE`], it keeps every count and sum within 128 bits.
pub const MAX_SIDE: u64 = 1_000_000_000_000;

/// The highest number on a face.
pub const MAX_VALUE: u32 = 1_000_000_000;

/// Why a [`Die`] or a [`Stack`] was refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// This side is 0 or above [`MAX_SIDE`].
    SideOutOfRange(u64),
    /// This number on a face is 0 or above [`MAX_VALUE`].
    ValueOutOfRange(u32),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::SideOutOfRange(side) => write!(f, "a side is 1 to {MAX_SIDE} dice long, not {side}"),
            Self::ValueOutOfRange(value) => write!(f, "a face shows 1 to {MAX_VALUE}, not {value}"),
        }
    }
}

impl core::error::Error for Error {}

/// A face of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Face {
    /// Opposite F.
    A,
    /// Opposite E.
    B,
    /// Opposite D.
    C,
    /// Opposite C.
    D,
    /// Opposite B.
    E,
    /// Opposite A.
    F,
}

impl Face {
    /// A to F.
    pub const ALL: [Self; 6] = [Self::A, Self::B, Self::C, Self::D, Self::E, Self::F];

    /// The face on the other side of the die.
    pub const fn opposite(self) -> Self {
        Self::ALL[5 - self as usize]
    }

    /// `A` to `F`.
    pub const fn letter(self) -> char {
        (b'A' + self as u8) as char
    }
}

/// The numbers on the six faces of a die.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Die([u32; 6]);

impl Die {
    /// The die with these numbers on A to F, each 1 to [`MAX_VALUE`].
    pub fn new(values: [u32; 6]) -> Result<Self, Error> {
        match values.into_iter().find(|value| !(1..=MAX_VALUE).contains(value)) {
            Some(value) => Err(Error::ValueOutOfRange(value)),
            None => Ok(Self(values)),
        }
    }

    /// The number on `face`.
    pub const fn value(self, face: Face) -> u32 {
        self.0[face as usize]
    }

    /// Which faces to show for the least sum. The die's three axes can take the three directions in any
    /// order, and an axis that shows one end shows its lower one.
    fn best_faces(self, position: Position) -> [bool; 6] {
        const ORDERS: [[usize; 3]; 6] = [[0, 1, 2], [0, 2, 1], [1, 0, 2], [1, 2, 0], [2, 0, 1], [2, 1, 0]];
        let turns = ORDERS.map(|axes| {
            let mut shown = [false; 6];
            for (axis, ends) in axes.into_iter().zip(position.open_ends()) {
                let (near, far) = (Face::ALL[axis], Face::ALL[axis].opposite());
                let lower_first = if self.value(far) < self.value(near) { [far, near] } else { [near, far] };
                for &face in &lower_first[..ends] {
                    shown[face as usize] = true;
                }
            }
            shown
        });
        turns.into_iter().min_by_key(|&shown| self.total(shown)).unwrap_or_default()
    }

    fn total(self, shown: [bool; 6]) -> u64 {
        self.0.into_iter().zip(shown).filter(|&(_, shown)| shown).map(|(value, _)| u64::from(value)).sum()
    }
}

/// A kind of place in a stack, told by which sides of its die are in the open.
///
/// A *wall* is a stack that is one die thick, and a *pillar* is one die thick both ways.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Position {
    /// Five faces: the top of a pillar, or a lone die.
    PillarTop,
    /// Four faces in a ring.
    Pillar,
    /// Four faces: two opposite ones, and two that touch.
    WallCorner,
    /// Three faces: two opposite ones, and one between them.
    WallEdge,
    /// Two opposite faces.
    Wall,
    /// Three faces that meet at a corner.
    Corner,
    /// Two faces that touch.
    Edge,
    /// One face.
    Side,
    /// No face.
    Hidden,
}

impl Position {
    const ALL: [Self; 9] = [
        Self::PillarTop,
        Self::Pillar,
        Self::WallCorner,
        Self::WallEdge,
        Self::Wall,
        Self::Corner,
        Self::Edge,
        Self::Side,
        Self::Hidden,
    ];

    /// How many ends are in the open along each of the three directions, from most to fewest.
    const fn open_ends(self) -> [usize; 3] {
        match self {
            Self::PillarTop => [2, 2, 1],
            Self::Pillar => [2, 2, 0],
            Self::WallCorner => [2, 1, 1],
            Self::WallEdge => [2, 1, 0],
            Self::Wall => [2, 0, 0],
            Self::Corner => [1, 1, 1],
            Self::Edge => [1, 1, 0],
            Self::Side => [1, 0, 0],
            Self::Hidden => [0, 0, 0],
        }
    }

    fn has_open_ends(self, mut ends: [usize; 3]) -> bool {
        ends.sort_unstable_by(|a, b| b.cmp(a));
        ends == self.open_ends()
    }
}

/// A box of dice on a table. Its top and its four walls are seen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Stack {
    width: u64,
    depth: u64,
    height: u64,
}

impl Stack {
    /// The box with these sides, each 1 to [`MAX_SIDE`] dice long.
    pub fn new(width: u64, depth: u64, height: u64) -> Result<Self, Error> {
        match [width, depth, height].into_iter().find(|side| !(1..=MAX_SIDE).contains(side)) {
            Some(side) => Err(Error::SideOutOfRange(side)),
            None => Ok(Self { width, depth, height }),
        }
    }

    /// The judge's stack: a cube.
    pub fn cube(side: u64) -> Result<Self, Error> {
        Self::new(side, side, side)
    }

    /// The width, the depth and the height.
    pub const fn sides(self) -> [u64; 3] {
        [self.width, self.depth, self.height]
    }

    /// The least sum of the faces that are seen.
    pub fn least_sum(self, die: Die) -> u128 {
        self.groups(die).map(Group::sum).sum()
    }

    /// The witness of [`Stack::least_sum`]: one group for each kind of position that the stack has, in the
    /// order in which [`Position`] lists them.
    pub fn groups(self, die: Die) -> impl Iterator<Item = Group> {
        Position::ALL.into_iter().filter_map(move |position| {
            let dice = self.count(position);
            (dice > 0).then(|| Group { position, dice, die, shown: die.best_faces(position) })
        })
    }

    /// The position of the die at these coordinates along the [sides](Stack::sides), counted from 0 and
    /// from the table up. `None` outside the stack.
    pub fn position(self, x: u64, y: u64, z: u64) -> Option<Position> {
        if x >= self.width || y >= self.depth || z >= self.height {
            return None;
        }
        let open = |at, side| usize::from(at == 0) + usize::from(at == side - 1);
        let ends = [open(x, self.width), open(y, self.depth), usize::from(z == self.height - 1)];
        Position::ALL.into_iter().find(|position| position.has_open_ends(ends))
    }

    fn count(self, position: Position) -> u128 {
        // Along one direction: how many ends are open, and how many layers that holds for.
        let level = |side| if side == 1 { [(2, 1), (0, 0)] } else { [(1, 2), (0, u128::from(side - 2))] };
        let mut dice = 0;
        for (x_ends, columns) in level(self.width) {
            for (y_ends, rows) in level(self.depth) {
                for (z_ends, floors) in [(1, 1), (0, u128::from(self.height - 1))] {
                    if position.has_open_ends([x_ends, y_ends, z_ends]) {
                        dice += columns * rows * floors;
                    }
                }
            }
        }
        dice
    }
}

/// All the dice of a stack in one kind of position, each turned in the best way.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Group {
    position: Position,
    dice: u128,
    die: Die,
    shown: [bool; 6],
}

impl Group {
    /// Where these dice are.
    pub const fn position(self) -> Position {
        self.position
    }

    /// How many there are; at least one.
    pub const fn dice(self) -> u128 {
        self.dice
    }

    /// The faces that each of them shows, from A to F.
    pub fn faces(self) -> impl Iterator<Item = Face> + Clone {
        Face::ALL.into_iter().filter(move |&face| self.shown[face as usize])
    }

    /// What one of them adds.
    pub fn each(self) -> u64 {
        self.die.total(self.shown)
    }

    /// What they add together.
    pub fn sum(self) -> u128 {
        self.dice * u128::from(self.each())
    }
}
