//! An input's format: its variables, the rows that they stand in, and the blocks that repeat those.

use std::ops::Range;

use banrye_input::{Notation, is_keyword};

use crate::formula::{Expr, VarId};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Kind {
    /// A number, unless the statement gives it letters or a length.
    #[default]
    Unknown,
    Integer,
    Decimal,
    Text,
    Truth,
    Tree,
}

/// How many values a variable has in one row.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Items {
    #[default]
    One,
    Counted(Expr),
    /// As many as the line has.
    Free,
}

/// A way in which the statement writes a variable: `x_1` has the base `x` and the label `1`, and `x_i` has no label.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Spelling {
    pub(crate) base: String,
    pub(crate) label: String,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Var {
    /// Its name in the description.
    pub(crate) name: String,
    /// None, if the statement gives it no name.
    pub(crate) spellings: Vec<Spelling>,
    /// The words by which the statement tells what it is.
    pub(crate) noun: String,
    pub(crate) kind: Kind,
    pub(crate) row: usize,
    pub(crate) items: Items,
    /// The statement's number for its first item or letter.
    pub(crate) first: i128,
    /// Its number of letters, where the format gives that.
    pub(crate) letters: Option<Expr>,
    /// Whether it is one of a function's counts, which the call does not show.
    pub(crate) is_helper: bool,
    /// Its values in the samples.
    pub(crate) seen: Vec<String>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Field {
    Var(VarId),
    Text(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Row {
    /// The blocks around it, from the outermost.
    pub(crate) blocks: Vec<usize>,
    pub(crate) fields: Vec<Field>,
    /// The sentence that tells of it.
    pub(crate) sentence: Option<usize>,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Repeat {
    Times(Expr),
    /// Up to this line, or to the end of the input.
    Until(Option<String>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Role {
    Rows,
    Cases,
    /// Each round takes one of its rows.
    Choice,
}

#[derive(Clone, Debug)]
pub(crate) struct Block {
    pub(crate) repeat: Repeat,
    pub(crate) role: Role,
    /// The statement's number for its first round.
    pub(crate) first: i128,
}

/// The stretch of a sentence that introduces a variable.
#[derive(Clone, Debug)]
pub(crate) struct Anchor {
    pub(crate) sentence: usize,
    pub(crate) place: Range<usize>,
    pub(crate) var: VarId,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Layout {
    pub(crate) notation: Notation,
    pub(crate) vars: Vec<Var>,
    pub(crate) rows: Vec<Row>,
    pub(crate) blocks: Vec<Block>,
    pub(crate) anchors: Vec<Anchor>,
    /// Names for lengths, such as the `n` of `n == nums.length`.
    pub(crate) aliases: Vec<(String, Expr)>,
    /// The parameters whose rows are put together from several variables.
    pub(crate) tuples: Vec<(String, Vec<VarId>)>,
    /// The sentences that tell the format.
    pub(crate) told: Vec<usize>,
    /// Those of them that could be read in another way, with no sample to decide.
    pub(crate) doubts: Vec<usize>,
    /// The sentences that do not say whether a list has spaces, each with the list. Large values settle that.
    pub(crate) maybe_glued: Vec<(usize, VarId)>,
}

impl Layout {
    pub(crate) fn start_row(&mut self, blocks: &[usize], sentence: Option<usize>) {
        self.rows.push(Row { blocks: blocks.to_vec(), fields: Vec::new(), sentence });
    }

    pub(crate) fn add_block(&mut self, repeat: Repeat, role: Role, first: i128) -> usize {
        self.blocks.push(Block { repeat, role, first });
        self.blocks.len() - 1
    }

    /// Adds a variable to the last row.
    pub(crate) fn add(&mut self, var: Var) -> VarId {
        let (id, row) = (self.vars.len(), self.rows.len() - 1);
        let name = self.free_name(&var.name);
        self.vars.push(Var { name, row, ..var });
        self.rows[row].fields.push(Field::Var(id));
        id
    }

    /// The name itself, or the nearest that is not taken.
    pub(crate) fn free_name(&self, name: &str) -> String {
        let name = name.replace(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_', "");
        let name = if is_keyword(&name) { format!("{name}_") } else { name };
        let mut names = std::iter::once(name.clone()).chain((2..).map(|number| format!("{name}_{number}")));
        names.find(|name| self.vars.iter().all(|var| var.name != *name)).unwrap_or_default()
    }

    pub(crate) fn ids(&self) -> Range<VarId> {
        0..self.vars.len()
    }

    pub(crate) fn blocks_of(&self, var: VarId) -> &[usize] {
        &self.rows[self.vars[var].row].blocks
    }

    /// The blocks that repeat a variable within one test case.
    pub(crate) fn row_blocks(&self, var: VarId) -> &[usize] {
        let blocks = self.blocks_of(var);
        &blocks[blocks.iter().take_while(|block| self.blocks[**block].role == Role::Cases).count()..]
    }

    /// Whether one test case has several values of it.
    pub(crate) fn is_list(&self, var: VarId) -> bool {
        self.vars[var].items != Items::One || !self.row_blocks(var).is_empty()
    }

    /// Whether it says how many rounds, items or letters something has.
    pub(crate) fn is_count(&self, var: VarId) -> bool {
        let of_blocks = self.blocks.iter().filter_map(|block| match &block.repeat {
            Repeat::Times(count) => Some(count),
            Repeat::Until(_) => None,
        });
        let of_vars = self.vars.iter().filter_map(|each| match &each.items {
            Items::Counted(count) => Some(count),
            _ => each.letters.as_ref(),
        });
        of_blocks.chain(of_vars).any(|count| count.vars().contains(&var))
    }

    pub(crate) fn counts_cases(&self, var: VarId) -> bool {
        self.blocks
            .iter()
            .any(|block| block.role == Role::Cases && block.repeat == Repeat::Times(Expr::Value(var)))
    }

    /// The number of values that a variable has in its innermost list.
    pub(crate) fn count_of(&self, var: VarId) -> Option<Expr> {
        match (&self.vars[var].items, self.row_blocks(var).last().map(|block| &self.blocks[*block].repeat)) {
            (Items::Counted(count), _) | (Items::One, Some(Repeat::Times(count))) => Some(count.clone()),
            (Items::Free, _) => Some(Expr::Call("len", vec![Expr::Value(var)])),
            _ => None,
        }
    }
}
