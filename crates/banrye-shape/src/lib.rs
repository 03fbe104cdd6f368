//! The shape of an input, inferred from examples.
//!
//! This crate is internal to banrye; its interface may change in any release.

/// What became of one candidate input.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Probe {
    /// It is legal, and the program fails on it in the same way.
    Fails,
    /// It is legal, and the program does not fail on it.
    Passes,
    /// The validator rejects it.
    Illegal,
    /// Time is up: return the best so far.
    Stop,
}

/// The smallest input found on which the oracle answers [`Probe::Fails`], or `failing` itself.
pub fn shrink(failing: &str, _examples: &[&str], oracle: &mut dyn FnMut(&str) -> Probe) -> String {
    let mut lines: Vec<&str> = failing.split_inclusive('\n').collect();
    for at in (0..lines.len()).rev() {
        match oracle(&[&lines[..at], &lines[at + 1..]].concat().concat()) {
            Probe::Fails => drop(lines.remove(at)),
            Probe::Stop => break,
            Probe::Passes | Probe::Illegal => {}
        }
    }
    lines.concat()
}

/// A description that accepts the samples, with its bounds marked as guesses.
pub fn draft(samples: &[&str]) -> Option<String> {
    let single = samples.iter().all(|sample| sample.trim().parse::<u16>().is_ok());
    single.then(|| "# guess: take the bounds from the statement\nN in 0..10^5\n".to_owned())
}
