//! Dismissing 26 dealt hands in 27 without building them.
//!
//! A set has three cards of one colour, and its numbers add up to a multiple of three. So a hand loses
//! unless its reds, its greens and the sum of its numbers are all multiples of three. Each byte has a
//! weight, and the sum of a hand's weights gives those three and shows that it is well formed and legal.

use banrye_solvers::triple::Colour;

// Where each field of that sum starts. None can overflow into the next.
/// Nine counts of four bits, one for each number whatever its colour.
const COPIES: u32 = 28;
/// The bytes that belong on their line.
const PROPER: u32 = 16;
/// The numbers, each modulo three.
const REMAINDERS: u32 = 8;
const GREENS: u32 = 4;
const REDS: u32 = 0;

/// Each count starts at three, so that its top bit is set from five copies on.
const START: u64 = 0x3_3333_3333 << COPIES;
const CHECKED: u64 = 0x8_8888_8888 << COPIES | 0xff << PROPER;

pub(super) struct Screen {
    numbers: Weights,
    colours: Weights,
}

impl Screen {
    pub(super) fn new() -> Self {
        let number = |byte: u8| {
            let number = char::from(byte).to_digit(10).filter(|&number| number > 0)?;
            Some(1 << (COPIES + 4 * (number - 1)) | u64::from(number % 3) << REMAINDERS)
        };
        let colour = |byte: u8| {
            Colour::from_letter(byte.into()).map(|colour| match colour {
                Colour::Red => 1 << REDS,
                Colour::Green => 1 << GREENS,
                Colour::Blue => 0,
            })
        };
        Self { numbers: Weights::new(number), colours: Weights::new(colour) }
    }

    /// True only for two well-formed lines that hold a legal losing hand.
    #[inline]
    pub(super) fn surely_loses(&self, numbers: &[u8; 9], colours: &[u8; 9]) -> bool {
        let sum = START + self.numbers.of(numbers) + self.colours.of(colours);
        (sum & CHECKED == 18 << PROPER) & !MAY_WIN[sum as usize % MAY_WIN.len()]
    }
}

/// The weights for one kind of line. A byte that does not belong there weighs nothing.
struct Weights {
    singles: [u64; 1 << 8],
    /// Two bytes at a time halve the look-ups. Nearly all of this table is never touched.
    pairs: Box<[u64; 1 << 16]>,
}

impl Weights {
    fn new(weight: impl Fn(u8) -> Option<u64>) -> Self {
        let singles: [u64; 1 << 8] =
            std::array::from_fn(|byte| weight(byte as u8).map_or(0, |weight| weight | 1 << PROPER));
        let mut pairs: Box<[u64; 1 << 16]> = vec![0; 1 << 16].try_into().expect("the lengths agree");
        let proper = || (0..singles.len()).filter(|&byte| singles[byte] != 0);
        for (low, high) in proper().flat_map(|low| proper().map(move |high| (low, high))) {
            pairs[high << 8 | low] = singles[low] + singles[high];
        }
        Self { singles, pairs }
    }

    #[inline]
    fn of(&self, line: &[u8; 9]) -> u64 {
        let [eight @ .., ninth] = *line;
        let pair = |shift: u32| self.pairs[usize::from((u64::from_le_bytes(eight) >> shift) as u16)];
        pair(0) + pair(16) + pair(32) + pair(48) + self.singles[usize::from(ninth)]
    }
}

/// By the three lowest fields: whether all are multiples of three.
static MAY_WIN: [bool; 32 << REMAINDERS] = {
    let (mut table, mut fields) = ([false; 32 << REMAINDERS], 0);
    while fields < table.len() {
        table[fields] = (fields >> REDS & 15).is_multiple_of(3)
            && (fields >> GREENS & 15).is_multiple_of(3)
            && (fields >> REMAINDERS).is_multiple_of(3);
        fields += 1;
    }
    table
};

#[cfg(test)]
mod tests {
    use banrye_solvers::triple::{Hand, winning_hands};

    use super::Screen;

    #[test]
    fn no_winner_is_dismissed() {
        let screen = Screen::new();
        for cards in winning_hands().map(Hand::cards) {
            let colours = cards.map(|card| card.colour().letter() as u8);
            assert!(!screen.surely_loses(&cards.map(|card| b'0' + card.number()), &colours), "{cards:?}");
        }
    }

    #[test]
    fn no_fifth_copy_and_no_stray_byte_is_dismissed() {
        let screen = Screen::new();
        for number in b'1'..=b'9' {
            for copies in 5..=9 {
                let mut numbers = *b"123456789";
                numbers[..copies].fill(number);
                assert!(!screen.surely_loses(&numbers, b"RRRRRRRRB"));
            }
        }
        for (place, byte) in (0..18).flat_map(|place| (0..=255).map(move |byte| (place, byte))) {
            let mut lines = [*b"123456789", *b"RRRRGGGGB"];
            lines[place / 9][place % 9] = byte;
            let well_formed = Hand::from_ascii(&lines[0], &lines[1]).is_some();
            assert_eq!(screen.surely_loses(&lines[0], &lines[1]), well_formed, "{lines:?}");
        }
    }
}
