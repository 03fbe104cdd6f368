//! The problem with any digits at any costs.

use core::fmt;

use super::Number;
use super::sums::Sums;

/// The most sticks that a digit may take.
pub const MAX_COST: u8 = 50;

/// Why [`Rules::new`] refused.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// No digit is allowed.
    NoDigits,
    /// This is above 9.
    NotADigit(u8),
    /// This cost is 0 or above [`MAX_COST`].
    CostOutOfRange(u8),
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::NoDigits => write!(f, "no digit is allowed"),
            Self::NotADigit(value) => write!(f, "{value} is not a digit"),
            Self::CostOutOfRange(cost) => write!(f, "a digit takes 1 to {MAX_COST} sticks, not {cost}"),
        }
    }
}

impl core::error::Error for Error {}

/// Which digits are allowed, and how many sticks each takes.
///
/// An answer takes a few thousand steps at most, for any number of sticks. The length comes first, since
/// it outweighs every digit. Then each digit, best first, is repeated as often as still lets the remaining
/// places take the remaining sticks.
///
/// ```
/// use banrye_solvers::matchsticks::{Rules, STANDARD_COSTS};
///
/// let rules = Rules::new([3, 7, 8, 4], STANDARD_COSTS)?;
/// assert_eq!(rules.largest(20).unwrap().to_string(), "777773");
/// assert_eq!(rules.largest(2), None);
/// # Ok::<(), banrye_solvers::matchsticks::Error>(())
/// ```
#[derive(Clone)]
pub struct Rules {
    costs: [Option<u8>; 10],
    sums: Sums,
}

impl Rules {
    /// Allows only `digits`, where digit d takes `costs[d]` sticks. Every cost must be 1 to [`MAX_COST`].
    pub fn new(digits: impl IntoIterator<Item = u8>, costs: [u8; 10]) -> Result<Self, Error> {
        if let Some(cost) = costs.into_iter().find(|cost| !(1..=MAX_COST).contains(cost)) {
            return Err(Error::CostOutOfRange(cost));
        }
        let mut allowed = [None; 10];
        for digit in digits {
            let cost = *costs.get(usize::from(digit)).ok_or(Error::NotADigit(digit))?;
            allowed[usize::from(digit)] = Some(cost);
        }
        Ok(Self { costs: allowed, sums: Sums::new(allowed.into_iter().flatten()).ok_or(Error::NoDigits)? })
    }

    /// The sticks that `digit` takes, or `None` if it is not allowed.
    pub fn cost(&self, digit: u8) -> Option<u8> {
        *self.costs.get(usize::from(digit))?
    }

    /// The smallest number of exactly `sticks` sticks, or `None` if no number can be made.
    pub fn smallest(&self, sticks: u64) -> Option<Number> {
        let fewest = sticks.div_ceil(self.sums.dearest);
        (fewest..=fewest.saturating_add(LENGTHS_TO_TRY))
            .find_map(|length| self.best(length, sticks, self.allowed()))
    }

    /// The largest number of exactly `sticks` sticks, or `None` if no number can be made.
    pub fn largest(&self, sticks: u64) -> Option<Number> {
        let most = sticks / self.sums.cheapest;
        (most.saturating_sub(LENGTHS_TO_TRY)..=most)
            .rev()
            .find_map(|length| self.best(length, sticks, self.allowed().rev()))
    }

    /// The allowed digits with their costs, from low to high.
    fn allowed(&self) -> impl DoubleEndedIterator<Item = (u8, u64)> + Clone {
        (0..10).filter_map(|digit| Some((digit, self.cost(digit)?.into())))
    }

    /// The best number of this length, where `digits` lists the better digits first.
    fn best(
        &self,
        length: u64,
        sticks: u64,
        digits: impl Iterator<Item = (u8, u64)> + Clone,
    ) -> Option<Number> {
        let whole = Rest { places: length, sticks };
        let (first, mut rest) = digits
            .clone()
            .filter(|&(digit, _)| digit != 0)
            .find_map(|(digit, cost)| Some((digit, self.spend(whole, 1, cost)?)))?;
        let mut number = Number::EMPTY;
        number.push(first, 1);
        for (digit, cost) in digits {
            // If some count of copies fits, every lower count does, so the highest is found bit by bit.
            for copies in (0..u64::BITS - rest.places.leading_zeros()).rev().map(|bit| 1 << bit) {
                if let Some(less) = self.spend(rest, copies, cost) {
                    number.push(digit, copies);
                    rest = less;
                }
            }
        }
        Some(number)
    }

    /// What is left after `copies` digits of this cost, if the number can still be finished.
    fn spend(&self, rest: Rest, copies: u64, cost: u64) -> Option<Rest> {
        let places = rest.places.checked_sub(copies)?;
        let sticks = rest.sticks.checked_sub(copies.checked_mul(cost)?)?;
        self.sums.can_take(places, sticks).then_some(Rest { places, sticks })
    }
}

impl fmt::Debug for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Rules").field("costs", &self.costs).finish_non_exhaustive()
    }
}

/// How far the best length can lie from the plain bound.
///
/// Among any c digits, some cost a multiple of c together and can give way to digits of cost c. So all but
/// c digits of the longest number have the cheapest cost c, and those few take the room of [`MAX_COST`]
/// digits at most. The same holds for the shortest number and the dearest cost.
const LENGTHS_TO_TRY: u64 = MAX_COST as u64;

/// The part of a number that is still to be written.
#[derive(Clone, Copy)]
struct Rest {
    places: u64,
    sticks: u64,
}
