//! The most that a description or an input may hold. Anything larger is refused at once.

/// Bytes in a description.
pub const DESCRIPTION_BYTES: usize = 64 * 1024;
/// Names and conditions in a description, each.
pub const DESCRIPTION_NAMES: usize = 500;
/// Blocks inside one another.
pub const BLOCK_DEPTH: usize = 16;
/// Operators and brackets inside one another in an expression.
pub const EXPRESSION_DEPTH: usize = 100;
/// Parts of an expression, once every `let` is written out.
pub const EXPRESSION_PARTS: usize = 2000;
/// Digits in a number.
pub const NUMBER_DIGITS: usize = 20_000;
/// Letters in a class.
pub const CLASS_LETTERS: usize = 20_000;
/// Bytes in an input.
pub const INPUT_BYTES: usize = 256 * 1024 * 1024;
/// Values in an input, and items in any list of it. A letter is a value.
pub const INPUT_VALUES: usize = 50_000_000;

pub(crate) const NUMBER_BITS: u64 = NUMBER_DIGITS as u64 * 3322 / 1000;
/// The most cases that are generated for an `until` that states no bound.
pub(crate) const UNSTATED_CASES: usize = 100;
