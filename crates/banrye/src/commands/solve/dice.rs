//! Dice's format: a line with N, then a line with the six faces.

use banrye_solvers::dice::{Die, Stack};
use banrye_text::phrase;

use super::number::Bounds;
use super::session::Session;
use crate::failure::Failure;

pub(super) fn solve(session: &mut Session<'_>) -> Result<(), Failure> {
    let (stack, die) = read_case(session)?;
    let answer = format!("{}\n", stack.least_sum(die));
    Ok(session.output.write(answer.as_bytes())?)
}

pub(crate) fn read_case(session: &mut Session<'_>) -> Result<(Stack, Die), Failure> {
    let stack = session.line(
        || Bounds::SIDE.describe(phrase!("the side N", "한 변의 길이 N")),
        |text| Stack::cube(Bounds::SIDE.parse(text)?).ok(),
    )?;
    let die = session.line(
        || {
            let range = Bounds::FACE.range();
            phrase!("six faces on one line (whole numbers {range})", "한 줄에 여섯 면의 값 ({range}의 정수)")
        },
        |text| {
            let values: Option<Vec<_>> =
                text.split_whitespace().map(|word| Bounds::FACE.parse(word)).collect();
            Die::new(values?.try_into().ok()?).ok()
        },
    )?;
    Ok((stack, die))
}
