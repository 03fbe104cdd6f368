//! Interval arithmetic: what a value may be when its parts are not all chosen yet.

use super::Num;

/// The integers from `low` to `high`, both included. A truth is a span within 0..1.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Span {
    pub(crate) low: Num,
    pub(crate) high: Num,
}

impl Span {
    #[inline]
    pub(crate) fn new(low: impl Into<Num>, high: impl Into<Num>) -> Self {
        Self { low: low.into(), high: high.into() }
    }

    #[inline]
    pub(crate) fn point(value: impl Into<Num>) -> Self {
        let value = value.into();
        Self { low: value.clone(), high: value }
    }

    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.low > self.high
    }

    #[inline]
    pub(crate) fn single(&self) -> Option<&Num> {
        (self.low == self.high).then_some(&self.low)
    }

    #[inline]
    pub(crate) fn contains(&self, value: &Num) -> bool {
        self.low <= *value && *value <= self.high
    }

    /// How many integers it holds.
    pub(crate) fn len(&self) -> Num {
        (&(&self.high - &self.low) + 1).max(Num::ZERO)
    }

    #[inline]
    pub(crate) fn clamp(&self, value: &Num) -> Num {
        value.min(&self.high).max(&self.low).clone()
    }

    /// The member nearest zero.
    #[inline]
    pub(crate) fn simplest(&self) -> Num {
        self.clamp(&Num::ZERO)
    }

    pub(crate) fn middle(&self) -> Num {
        (&self.low + &self.high).over(2)
    }

    /// The part that is not negative, for a count.
    pub(crate) fn natural(self) -> Span {
        Span::new(self.low.max(Num::ZERO), self.high.max(Num::ZERO))
    }

    pub(crate) fn plus(&self, other: &Span) -> Span {
        Span::new(&self.low + &other.low, &self.high + &other.high)
    }

    pub(crate) fn minus(&self, other: &Span) -> Span {
        Span::new(&self.low - &other.high, &self.high - &other.low)
    }

    /// The span of an operation that is monotonic in each operand.
    pub(crate) fn corners(&self, other: &Span, apply: impl Fn(&Num, &Num) -> Option<Num>) -> Option<Span> {
        let mut span = Span::point(apply(&self.low, &other.low)?);
        for (a, b) in [(&self.low, &other.high), (&self.high, &other.low), (&self.high, &other.high)] {
            let corner = apply(a, b)?;
            if corner < span.low {
                span.low = corner;
            } else if corner > span.high {
                span.high = corner;
            }
        }
        Some(span)
    }

    pub(crate) fn times(&self, other: &Span) -> Option<Span> {
        self.corners(other, Num::times)
    }
}
