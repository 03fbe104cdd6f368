//! Small edits to a solution's source, and a copy of it that reports what it executes.
//!
//! [`Code`] is a parsed source. Its [`Step`]s are the statements, conditions and initial values that a run passes
//! through, and its [`Edit`]s are the slips that a learner may have made, undone. A compiler would take a second
//! over each edit, so hundreds are put into one [`Probed`] copy, and the [`ProbeMode`] of a run say which one is in
//! force. The same copy counts its steps, or times them.
//!
//! An edit is only a guess: it may not compile, and nothing here runs it. Each lies within one line.
//!
//! This crate is internal to banrye; its interface may change in any release.

#[macro_use(pattern)]
extern crate banrye_text;

mod dialect;
mod edits;
mod probed;
mod protocol;
mod steps;
#[cfg(test)]
mod tests;
mod tree;
mod types;
mod variables;

pub use dialect::Dialect;
pub use edits::{Edit, EditKind};
pub use probed::{Owner, Probed};
pub use protocol::{PROBE_FILE, ProbeMode, SPENT_EXIT_CODE, readings};
pub use steps::{Purpose, Step};

use self::tree::Tree;

/// No judge takes a longer solution.
const LONGEST_SOURCE: usize = 512 << 10;

/// A parsed source.
pub struct Code {
    tree: Tree,
    steps: Vec<Step>,
}

impl Code {
    /// `None` if the source is too long, or has nothing that runs.
    pub fn parse(dialect: Dialect, text: &str) -> Option<Self> {
        let tree = (text.len() <= LONGEST_SOURCE).then(|| Tree::parse(dialect, text))??;
        let steps = steps::find(&tree);
        (!steps.is_empty()).then_some(Self { tree, steps })
    }

    /// Its steps, in the order of the text. They never overlap, and are known by their place in this list.
    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The edits of all that is not in a dead step. `words` are worth trying in place of a string.
    pub fn edits(&self, is_live: &dyn Fn(usize) -> bool, words: &[String]) -> Vec<Edit> {
        edits::find(&self.tree, &self.steps, is_live, words)
    }

    /// The source with one edit made.
    pub fn edited(&self, edit: &Edit) -> String {
        edit.applied(&self.tree.text, 0..self.tree.text.len())
    }

    /// A copy with a probe in each step that is not `left_out`, and with these switchable edits.
    pub fn probed(&self, edits: &[&Edit], left_out: &[usize]) -> Probed {
        probed::write(&self.tree, &self.steps, edits, left_out)
    }
}
