//! Matchsticks (BOJ 3687): the smallest and the largest number that take exactly n sticks.
//!
//! Numbers are positive and have no leading zero. [`smallest`] and [`largest`] answer the judge's problem
//! in closed form. [`Rules`] allows any digits at any costs, which covers AtCoder ABC118 D. A [`Number`] is
//! held as runs of digits, so neither time nor memory grows with n.
//!
//! ```
//! use banrye_solvers::matchsticks::{largest, smallest};
//!
//! assert_eq!(smallest(15).unwrap().to_string(), "108");
//! assert_eq!(largest(15).unwrap().to_string(), "7111111");
//! assert_eq!(largest(1_000_000_000_000_000_000).unwrap().length(), 500_000_000_000_000_000);
//! ```

mod number;
mod rules;
mod sums;

pub use number::{Number, Run};
pub use rules::{Error, MAX_COST, Rules};

/// The sticks that the digits 0 to 9 take on a seven-segment display.
pub const STANDARD_COSTS: [u8; 10] = [6, 2, 5, 5, 4, 5, 6, 3, 7, 6];

/// The smallest number of exactly `sticks` sticks at the [standard costs](STANDARD_COSTS); `None` below
/// two sticks. Constant time.
///
/// The number has ⌈sticks / 7⌉ digits, the fewest that hold so many sticks. If they were all 8s, up to six
/// sticks would be missing, and these are saved at the front, where a low digit counts most.
#[inline]
pub fn smallest(sticks: u64) -> Option<Number> {
    let length = sticks.div_ceil(7);
    let head: &[u8] = match (length, sticks % 7) {
        (0, _) | (1, 1) => return None,
        (_, 0) => &[],
        (_, 1) => &[1, 0],
        (_, 2) => &[1],
        (1, 3) => &[7],
        (2, 3) => &[2, 2],
        (_, 3) => &[2, 0, 0],
        (1, 4) => &[4],
        (_, 4) => &[2, 0],
        (_, 5) => &[2],
        _ => &[6],
    };
    let mut number = Number::EMPTY;
    for &digit in head {
        number.push(digit, 1);
    }
    number.push(8, length - head.len() as u64);
    Some(number)
}

/// The largest number of exactly `sticks` sticks at the [standard costs](STANDARD_COSTS); `None` below
/// two sticks. Constant time.
///
/// A 1 is the cheapest digit, so 1s make the longest number. An odd stick turns the first of them into a 7.
#[inline]
pub fn largest(sticks: u64) -> Option<Number> {
    (sticks >= 2).then(|| {
        let mut number = Number::EMPTY;
        number.push(7, sticks % 2);
        number.push(1, sticks / 2 - sticks % 2);
        number
    })
}
