//! The small edits that may undo a slip.
//!
//! Each rule looks at one node and offers replacements, with the odds that such an edit is the fix: 1 for the
//! commonest slips, such as `<` for `<=`, and a tenth of that for long shots. A new rule is one function and a row
//! in [`RULES`].

mod literals;
mod names;
mod operators;
mod statements;
mod values;

use std::collections::HashSet;
use std::ops::Range;

use crate::Dialect;
use crate::steps::{Form, Step};
use crate::tree::{Node, Tree};
use crate::variables::{NUMBERS, STRINGS, Variables};

type Rule = fn(&mut Editor<'_>, Node<'_>) -> Option<()>;

const RULES: [Rule; 15] = [
    operators::comparison,
    operators::arithmetic,
    operators::logic,
    operators::assignment,
    literals::number,
    literals::string,
    names::variable,
    names::twin,
    names::wider_type,
    values::off_by_one,
    values::wrapped,
    values::call,
    statements::deleted,
    statements::jump,
    statements::repeated_test,
];

/// Nothing inside these is edited.
const CLOSED: [&str; 13] = [
    "import_statement",
    "import_from_statement",
    "import_declaration",
    "package_declaration",
    "preproc_include",
    "preproc_function_def",
    "decorator",
    "global_statement",
    "nonlocal_statement",
    "type",
    "string",
    "string_literal",
    "template_string",
];

/// A source gets no more edits than this, which is more than there is ever time to try.
const MAX_EDITS: usize = 30_000;

/// One small change within one line.
#[derive(Clone, Debug)]
pub struct Edit {
    /// Its line, from 1.
    pub line: u32,
    /// The step that it lies in, or else the nearest in its function.
    pub step: Option<usize>,
    /// Whether a probed copy can hold it. Any other needs a build of its own.
    pub is_switchable: bool,
    /// What it changes.
    pub kind: EditKind,
    /// How likely such an edit is to be a fix, from 0 to 1.
    pub odds: f64,
    range: Range<usize>,
    text: String,
}

/// What an edit changes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum EditKind {
    /// It changes what is computed.
    Value,
    /// It makes room for larger numbers.
    Wider,
    /// It changes where control goes.
    Flow,
    /// It removes a statement.
    Deletion,
}

impl Edit {
    pub(crate) fn switched_step(&self) -> Option<usize> {
        self.step.filter(|_| self.is_switchable)
    }

    /// A part of the source around the edit, with the edit made.
    pub(crate) fn applied(&self, source: &str, part: Range<usize>) -> String {
        [&source[part.start..self.range.start], &self.text, &source[self.range.end..part.end]].concat()
    }

    /// Its step as a probed copy holds it. A deleted statement may be a comment, which would not do there.
    pub(crate) fn variant(&self, tree: &Tree, step: &Step) -> String {
        match self.kind {
            EditKind::Deletion => tree.dialect.nothing().to_owned(),
            _ => self.applied(&tree.text, step.range.clone()),
        }
    }
}

struct Editor<'a> {
    tree: &'a Tree,
    dialect: Dialect,
    variables: Variables<'a>,
    /// The literals of the live code, and for strings the words that the caller suggests.
    numbers: Vec<&'a str>,
    strings: Vec<&'a str>,
    words: &'a [String],
    /// What the source takes remainders by, if that is a large constant.
    modulus: Option<&'a str>,
    offers: Vec<(Range<usize>, String, EditKind, f64)>,
}

impl Editor<'_> {
    fn offer(&mut self, node: Node<'_>, text: impl Into<String>, odds: f64) {
        self.offer_as(EditKind::Value, node.range(), text, odds);
    }

    fn offer_as(&mut self, kind: EditKind, range: Range<usize>, text: impl Into<String>, odds: f64) {
        self.offers.push((range, text.into(), kind, odds));
    }
}

pub(crate) fn find(
    tree: &Tree,
    steps: &[Step],
    is_live: &dyn Fn(usize) -> bool,
    words: &[String],
) -> Vec<Edit> {
    let placed = tree.root().inside(|node| node.is(&CLOSED)).map(|node| (node, step_near(steps, node)));
    let is_in_use = |&(node, step): &(Node<'_>, Option<usize>)| {
        !node.has_error() && step.map_or_else(|| node.function().is_none(), is_live)
    };
    let live: Vec<_> = placed.filter(is_in_use).collect();
    let literals = |kinds: &[&str]| {
        let mut seen = HashSet::new();
        let texts = live.iter().filter(|(node, _)| node.is(kinds)).map(|(node, _)| node.text());
        texts.filter(|text| text.len() <= 24 && seen.insert(*text)).take(8).collect()
    };
    let modulus = pattern!(r"(?i)%=?\s*(mod\w*|\d{4,})|\b(mod|998244353|1000000007)\b").captures(&tree.text);
    let mut editor = Editor {
        tree,
        dialect: tree.dialect,
        variables: Variables::of(tree),
        numbers: literals(&NUMBERS),
        strings: literals(&STRINGS),
        words,
        modulus: modulus.and_then(|found| found.get(1).or(found.get(2))).map(|name| name.as_str()),
        offers: Vec::new(),
    };
    let (mut edits, mut seen) = (Vec::new(), HashSet::new());
    for (node, step) in live {
        RULES.iter().for_each(|rule| _ = rule(&mut editor, node));
        editor.offers.sort_by(|a, b| b.3.total_cmp(&a.3));
        for (range, text, kind, odds) in editor.offers.drain(..) {
            let (old, own) = (&tree.text[range.clone()], step.map(|at| &steps[at]));
            let is_switchable = own.is_some_and(|own| {
                own.form != Form::Marked && own.range.start <= range.start && range.end <= own.range.end
            });
            let line = node.line() + tree.text.get(node.range().start..range.start).map_or(0, count_lines);
            if count_lines(old) + count_lines(&text) == 0
                && old != text
                && seen.insert((range.clone(), text.clone()))
            {
                edits.push(Edit { line, step, is_switchable, kind, odds, range, text });
            }
        }
        if edits.len() > MAX_EDITS {
            break;
        }
    }
    edits
}

fn count_lines(text: &str) -> u32 {
    text.matches('\n').count() as u32
}

/// The step that a node lies in, or else the nearest in its function. Outside of functions, the next on its line.
fn step_near(steps: &[Step], node: Node<'_>) -> Option<usize> {
    let start = node.range().start;
    let at = steps.partition_point(|step| step.range.end <= start && step.range.start < start);
    match [node].into_iter().chain(node.ancestors()).find(|around| around.is_function()) {
        Some(function) => [at, at.saturating_sub(1)]
            .into_iter()
            .find(|&at| steps.get(at).is_some_and(|step| function.range().contains(&step.range.start))),
        None => steps.get(at).filter(|step| step.line <= node.line()).map(|_| at),
    }
}
