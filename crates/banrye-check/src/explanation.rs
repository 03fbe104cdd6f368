//! What a check says of a failure's cause: how the time grows, and which lines are suspect.

use std::time::Duration;

pub use banrye_input::{Content, Figure};

/// All that was found out after the search.
#[derive(Clone, Debug, Default)]
pub struct Explanation {
    /// How the time grows with the input.
    pub growth: Option<Growth>,
    /// The line that takes the most time.
    pub hottest: Option<HotLine>,
    /// The likeliest lines for the bug, best first. Empty unless they were asked for.
    pub suspects: Vec<Suspect>,
    /// The source that those lines are counted in.
    pub source: String,
    /// What can be drawn of the input, or of its failing case.
    pub figures: Vec<Figure>,
}

/// The times of one input at a ladder of sizes.
#[derive(Clone, Debug)]
pub struct Growth {
    /// The name of the number that was varied.
    pub name: String,
    /// The runs that ended in time, the smallest first.
    pub points: Vec<Point>,
    /// The law that they follow, if they clearly follow one.
    pub fit: Option<Fit>,
}

/// One rung of a ladder.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    /// The number that was varied.
    pub size: u64,
    /// The values in the input.
    pub values: u64,
    /// The quickest of its runs.
    pub time: Duration,
}

/// A law of growth, and what follows from it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fit {
    /// How the time depends on the size.
    pub law: Law,
    /// For a power, its exponent against the number of values; or against the size, if that counts no values.
    pub exponent: Option<f64>,
    /// The largest size that should end within the time limit, if that is below the bound.
    pub largest_in_time: Option<u64>,
    /// The bound on the size, and the seconds that a run should take there.
    pub at_bound: Option<(u64, f64)>,
}

/// How a time depends on a size N.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Law {
    /// N to this power.
    Power(f64),
    /// This number to the power of N.
    Exponential(f64),
}

/// A line of the solution, and its part of a run's time.
#[derive(Clone, Debug)]
pub struct HotLine {
    /// Its number, from 1.
    pub line: u32,
    /// Its text.
    pub text: String,
    /// Its part, from 0 to 1.
    pub share: f64,
}

/// A line that may hold the bug.
#[derive(Clone, Debug)]
pub struct Suspect {
    /// Its number, from 1.
    pub line: u32,
    /// Its text.
    pub text: String,
    /// The strongest reason to suspect it.
    pub evidence: Evidence,
}

/// A reason to suspect a line.
#[derive(Clone, Debug, PartialEq)]
pub enum Evidence {
    /// With the line mended, the program passed a whole search with another seed.
    Fix {
        /// The mended line.
        text: String,
        /// The cases whose answers that search compared.
        cases: u64,
        /// How long it took.
        elapsed: Duration,
    },
    /// An edit of it gives the right answer on some failing inputs.
    EditHelps {
        /// On how many.
        mended: usize,
        /// How many the edit was tried on.
        of: usize,
        /// Whether it makes some passing inputs fail.
        breaks: bool,
    },
    /// The program crashes there, or does something undefined.
    Crash,
    /// It takes this part of the time.
    Hot(f64),
    /// The failing input executes it.
    Executed {
        /// How many passing inputs do so too.
        passing: usize,
        /// How many passing inputs were traced.
        of: usize,
    },
}
