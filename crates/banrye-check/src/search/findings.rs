//! The end of a search.

use crate::Warning;
use crate::report::{Believed, Counterexample, Tried};

/// What a search found.
pub struct Findings {
    /// The failure, or `None` for a pass.
    pub counterexample: Option<Counterexample>,
    /// What was tried.
    pub tried: Tried,
    /// The reference whose answers were taken as right.
    pub reference: Option<Believed>,
    /// What else the user should know.
    pub warnings: Vec<Warning>,
}
