//! What a statement says of its format, before the samples have settled what it leaves open.

use std::ops::Range;

use super::model::{Kind, Role};
use crate::formula::Expr;

#[derive(Clone, Debug, Default)]
pub(super) struct Plan {
    pub(super) steps: Vec<Step>,
    /// How the cases end, if the input does not count them: with a line of this word, or with the input.
    pub(super) closing: Option<Option<String>>,
    /// The sentences that it was read from.
    pub(super) told: Vec<usize>,
    /// The statement's products of two names, which may be the sides of a grid.
    pub(super) products: Vec<Expr>,
    /// The sentences that seem to bring a line, from which none was read.
    pub(super) passed_over: Vec<usize>,
    /// The names that are said to count something.
    pub(super) counts: Vec<String>,
    /// Whether any sentence says that values have spaces between them, and whether one says that they have none.
    pub(super) is_spaced: bool,
    pub(super) is_glued: bool,
}

#[derive(Clone, Debug)]
pub(super) enum Step {
    Line(Line),
    Open {
        count: Expr,
        role: Role,
        first: i128,
    },
    Close,
    /// What follows is repeated, as in "the first line of each query".
    Rounds,
    /// What follows is one test case, wherever its count stands.
    Cases,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) enum Times {
    #[default]
    Once,
    Counted(Expr),
    /// Several, as in "each of the following lines".
    Unstated,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) times: Times,
    pub(super) mentions: Vec<Mention>,
    /// The lines that it stands for, if it is a query of several kinds. Each begins with its own word.
    pub(super) forms: Vec<Line>,
    pub(super) sentence: usize,
    /// Whether the statement says that there are spaces between its values.
    pub(super) is_spaced: bool,
    /// Whether it says that each value has a line of its own.
    pub(super) is_spread: bool,
    /// Whether it says that every one of its repeated lines has all the mentioned values.
    pub(super) is_each: bool,
    /// Whether its sentence may only be a remark, so that the samples may do without it.
    pub(super) is_doubtful: bool,
}

/// One value or list that a line is said to have.
#[derive(Clone, Debug, Default)]
pub(super) struct Mention {
    /// Its name, or the text that stands there.
    pub(super) term: Option<Expr>,
    pub(super) count: Option<Expr>,
    /// The statement's number for its first item, if that is not 1.
    pub(super) first: Option<i128>,
    pub(super) kind: Kind,
    /// Whether its items are letters, which may stand with no spaces between them.
    pub(super) is_letters: bool,
    /// Whether the statement says that it is a single value.
    pub(super) is_single: bool,
    /// Whether it stands in the explanation after a dash, where a name is seldom one of the line's.
    pub(super) is_aside: bool,
    pub(super) noun: String,
    pub(super) sentence: usize,
    pub(super) place: Range<usize>,
}

impl Line {
    pub(super) fn has_names(&self) -> bool {
        !self.forms.is_empty() || self.mentions.iter().any(|mention| mention.term.is_some())
    }
}

impl Plan {
    pub(super) fn last_line(&mut self) -> Option<&mut Line> {
        match self.steps.last_mut()? {
            Step::Line(line) => Some(line),
            _ => None,
        }
    }
}
