//! Which numbers of sticks a given number of digits can take, in constant time.

use alloc::vec;
use alloc::vec::Vec;

/// Every digit pays the cheapest cost, and some pay an *extra* on top. So k digits can take s sticks
/// exactly when the extras can add up to s − k · cheapest with at most k of them.
#[derive(Clone)]
pub(super) struct Sums {
    pub(super) cheapest: u64,
    pub(super) dearest: u64,
    /// At e: the fewest extras that add up to e, if any do. It ends at the square of the largest extra.
    fewest: Vec<Option<u16>>,
}

impl Sums {
    /// `None` if there are no costs.
    pub(super) fn new(costs: impl Iterator<Item = u8> + Clone) -> Option<Self> {
        let (cheapest, dearest) = (costs.clone().min()?, costs.clone().max()?);
        let extras = costs.map(|cost| usize::from(cost - cheapest)).filter(|&extra| extra > 0);
        let mut fewest = vec![Some(0)];
        for total in 1..=usize::from(dearest - cheapest).pow(2) {
            let before = extras.clone().filter_map(|extra| fewest[total.checked_sub(extra)?]).min();
            fewest.push(before.map(|count| count + 1));
        }
        Some(Self { cheapest: cheapest.into(), dearest: dearest.into(), fewest })
    }

    /// Whether exactly `digits` digits can take exactly `sticks` sticks.
    pub(super) fn can_take(&self, digits: u64, sticks: u64) -> bool {
        let extra = digits.checked_mul(self.cheapest).and_then(|least| sticks.checked_sub(least));
        extra.and_then(|extra| self.fewest_extras(extra)).is_some_and(|fewest| fewest <= digits)
    }

    /// Among any d extras, where d is the largest, some add up to a multiple of d and can give way to
    /// copies of d. So a best choice has fewer than d others, and past d² it always holds a d.
    fn fewest_extras(&self, total: u64) -> Option<u64> {
        let largest = self.dearest - self.cheapest;
        let copies = match total.saturating_sub(largest * largest) {
            0 => 0,
            _ if largest == 0 => return None,
            past_the_table => past_the_table.div_ceil(largest),
        };
        Some(copies + u64::from(self.fewest[(total - copies * largest) as usize]?))
    }
}
