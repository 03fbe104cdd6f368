//! The numbers that the three problems take, whether in a file or as arguments.

use banrye_solvers::dice::{MAX_SIDE, MAX_VALUE};
use banrye_text::{Phrase, grouped, phrase};

/// The most sticks that a command takes.
pub(crate) const MAX_STICKS: u64 = 1_000_000_000_000_000_000;

/// The values that a whole number may have.
#[derive(Clone, Copy)]
pub(crate) struct Bounds(pub(crate) u64, pub(crate) u64);

impl Bounds {
    pub(crate) const SIDE: Self = Self(1, MAX_SIDE);
    pub(crate) const FACE: Self = Self(1, MAX_VALUE as u64);

    /// Reads plain decimal digits. Signs, commas and exponents are refused, as a judge's reader would.
    pub(crate) fn parse<T: TryFrom<u64>>(self, text: &str) -> Option<T> {
        let value: u64 = text.parse().ok().filter(|_| !text.starts_with('+'))?;
        (self.0..=self.1).contains(&value).then_some(value)?.try_into().ok()
    }

    /// Words for such a number, called `name`.
    pub(crate) fn describe(self, name: Phrase) -> Phrase {
        let range = self.range();
        phrase!("{name} (a whole number {range})", "{name} ({range}의 정수)")
    }

    pub(super) fn range(self) -> Phrase {
        let [least, most] = [self.0, self.1].map(|bound| match bound.checked_ilog10() {
            Some(exponent @ 4..) if bound == 10_u64.pow(exponent) => format!("10^{exponent}"),
            _ => grouped(bound),
        });
        phrase!("from {least} to {most}", "{least} 이상 {most} 이하")
    }
}
