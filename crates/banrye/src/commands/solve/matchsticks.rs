//! Matchsticks' format: T, then a line with n for each case.

use banrye_solvers::matchsticks::{largest, smallest};
use banrye_text::phrase;

use super::number::{Bounds, MAX_STICKS};
use super::session::Session;
use crate::failure::Failure;

pub(super) fn solve(session: &mut Session<'_>) -> Result<(), Failure> {
    let cases = session.case_count()?;
    for case in 1..=cases {
        let sticks = read_sticks(session, case, cases)?;
        for (number, separator) in [(&smallest(sticks), b' '), (&largest(sticks), b'\n')] {
            for run in number.as_ref().expect("two sticks or more always make a number").runs() {
                session.output.repeat(b'0' + run.digit(), run.count())?;
            }
            session.output.repeat(separator, 1)?;
        }
    }
    Ok(())
}

pub(crate) fn read_sticks(session: &mut Session<'_>, case: u64, cases: u64) -> Result<u64, Failure> {
    session.number(Bounds(2, MAX_STICKS), || {
        phrase!("the number of sticks for case {case} of {cases}", "{case}/{cases}번 케이스의 성냥개비 수")
    })
}
