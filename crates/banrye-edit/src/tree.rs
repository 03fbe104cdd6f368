//! A syntax tree as a flat list, in which each node knows its parent. A source may nest too deeply for recursion.

use std::borrow::Cow;
use std::ops::Range;

use tree_sitter::Parser;

use crate::Dialect;

/// The kinds of node that hold a function's code, in any of the grammars.
const FUNCTIONS: [&str; 10] = [
    "function_definition",
    "function_declaration",
    "function_expression",
    "arrow_function",
    "method_definition",
    "method_declaration",
    "constructor_declaration",
    "lambda_expression",
    "generator_function_declaration",
    "lambda",
];

pub(crate) struct Tree {
    pub(crate) dialect: Dialect,
    pub(crate) text: String,
    /// Each node comes before those inside it.
    entries: Vec<Entry>,
}

struct Entry {
    kind: Box<str>,
    field: Box<str>,
    is_named: bool,
    has_error: bool,
    range: Range<usize>,
    line: u32,
    parent: Option<usize>,
    /// The place of the first node after all that lie inside this one.
    end: usize,
}

#[derive(Clone, Copy)]
pub(crate) struct Node<'a> {
    tree: &'a Tree,
    at: usize,
}

impl Tree {
    pub(crate) fn parse(dialect: Dialect, text: &str) -> Option<Self> {
        let mut parser = Parser::new();
        parser.set_language(&dialect.grammar()).ok()?;
        let parsed = parser.parse(&*with_loop_macros_hidden(dialect, text), None)?;
        let (mut cursor, mut entries, mut open) = (parsed.walk(), Vec::<Entry>::new(), Vec::new());
        loop {
            let node = cursor.node();
            entries.push(Entry {
                kind: node.kind().into(),
                field: cursor.field_name().unwrap_or_default().into(),
                is_named: node.is_named(),
                has_error: node.has_error(),
                range: text.floor_char_boundary(node.start_byte())..text.floor_char_boundary(node.end_byte()),
                line: node.start_position().row as u32 + 1,
                parent: open.last().copied(),
                end: 0,
            });
            open.push(entries.len() - 1);
            if cursor.goto_first_child() {
                continue;
            }
            loop {
                entries[open.pop()?].end = entries.len();
                if cursor.goto_next_sibling() {
                    break;
                } else if !cursor.goto_parent() {
                    return Some(Self { dialect, text: text.to_owned(), entries });
                }
            }
        }
    }

    pub(crate) fn root(&self) -> Node<'_> {
        Node { tree: self, at: 0 }
    }

    /// The spaces before this place, if nothing else is before it on its line.
    pub(crate) fn indent_before(&self, at: usize) -> Option<&str> {
        Some(self.line_before(at)).filter(|before| before.trim().is_empty())
    }

    /// The spaces at the start of this place's line.
    pub(crate) fn indent_at(&self, at: usize) -> &str {
        let before = self.line_before(at);
        &before[..before.len() - before.trim_start().len()]
    }

    fn line_before(&self, at: usize) -> &str {
        &self.text[self.text[..at].rfind('\n').map_or(0, |end| end + 1)..at]
    }
}

/// The grammar knows nothing of macros, so it is shown `if (i, n)` for `rep(i, n)`. Every byte keeps its place.
fn with_loop_macros_hidden(dialect: Dialect, text: &str) -> Cow<'_, str> {
    if !dialect.is_native() {
        return text.into();
    }
    let mut loops = vec!["for"];
    for found in pattern!(r"(?m)^\s*#\s*define\s+(\w\w+)\([^)]*\)[\s\\]*(\w+)\s*\(").captures_iter(text) {
        if loops.contains(&&found[2]) {
            loops.extend(found.get(1).map(|name| name.as_str()));
        }
    }
    pattern!(r"(?m)^\s*#.*|\b(\w+)(\s*\()").replace_all(text, |found: &regex_lite::Captures<'_>| match found
        .get(1)
        .filter(|name| loops[1..].contains(&name.as_str()))
    {
        Some(name) => format!("{:1$}{2}", "if", name.len(), &found[2]),
        None => found[0].to_owned(),
    })
}

impl<'a> Node<'a> {
    fn entry(self) -> &'a Entry {
        &self.tree.entries[self.at]
    }

    pub(crate) fn kind(self) -> &'a str {
        &self.entry().kind
    }

    pub(crate) fn is(self, kinds: &[&str]) -> bool {
        self.entry().is_named && kinds.contains(&self.kind())
    }

    /// What it is to its parent, such as `left`; empty if the grammar has no word for that.
    pub(crate) fn role(self) -> &'a str {
        &self.entry().field
    }

    pub(crate) fn range(self) -> Range<usize> {
        self.entry().range.clone()
    }

    pub(crate) fn text(self) -> &'a str {
        &self.tree.text[self.range()]
    }

    /// The line on which it starts, from 1.
    pub(crate) fn line(self) -> u32 {
        self.entry().line
    }

    pub(crate) fn has_error(self) -> bool {
        self.entry().has_error
    }

    pub(crate) fn parent(self) -> Option<Self> {
        self.entry().parent.map(|at| Self { at, ..self })
    }

    pub(crate) fn is_in(self, kinds: &[&str]) -> bool {
        self.parent().is_some_and(|parent| parent.is(kinds))
    }

    /// The nodes around it, the nearest first.
    pub(crate) fn ancestors(self) -> impl Iterator<Item = Self> {
        std::iter::successors(self.parent(), |node| node.parent())
    }

    /// The innermost function around it.
    pub(crate) fn function(self) -> Option<Self> {
        self.ancestors().find(|node| node.is_function())
    }

    pub(crate) fn is_function(self) -> bool {
        self.is(&FUNCTIONS)
    }

    /// Whether it is a use of a macro that stands for a loop.
    pub(crate) fn is_loop_macro(self) -> bool {
        self.is(&["if_statement"]) && self.signs().next().is_some_and(|word| word.text() != "if")
    }

    fn all_children(self) -> impl Iterator<Item = Self> {
        let next = move |at: usize| Some(Self { at, ..self }).filter(|_| at < self.entry().end);
        std::iter::successors(next(self.at + 1), move |child| next(child.entry().end))
    }

    /// Its children, without signs, keywords and comments.
    pub(crate) fn children(self) -> impl Iterator<Item = Self> {
        let is_aside = |node: &Self| node.kind().ends_with("comment") || node.kind() == "line_continuation";
        self.all_children().filter(move |child| child.entry().is_named && !is_aside(child))
    }

    /// Its own signs and keywords.
    pub(crate) fn signs(self) -> impl Iterator<Item = Self> {
        self.all_children().filter(|child| !child.entry().is_named)
    }

    /// Its first child in any of these roles.
    pub(crate) fn child(self, roles: &[&str]) -> Option<Self> {
        self.children().find(|child| roles.contains(&child.role()))
    }

    /// All that lies inside it, in the order of the text, but for the insides of those that are `closed`.
    pub(crate) fn inside(self, closed: impl Fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let next = move |at: usize| Some(Self { at, ..self }).filter(|_| at < self.entry().end);
        let after = move |node: &Self| next(if closed(*node) { node.entry().end } else { node.at + 1 });
        std::iter::successors(next(self.at + 1), after).filter(|node| node.entry().is_named)
    }

    /// Itself, and all that lies inside it.
    pub(crate) fn whole(self) -> impl Iterator<Item = Self> {
        [self].into_iter().chain(self.inside(|_| false))
    }

    /// The expression without the brackets around it.
    pub(crate) fn bare(self) -> Self {
        let inner = |node: &Self| {
            node.is(&["parenthesized_expression", "condition_clause"]).then(|| node.children().last())?
        };
        std::iter::successors(Some(self), inner).last().unwrap_or(self)
    }

    /// The last name of what a call calls: `max` for `Math.max(a, b)`.
    pub(crate) fn callee(self) -> Option<&'a str> {
        let callee = self
            .is(&["call", "call_expression", "method_invocation"])
            .then(|| self.child(&["function", "name"]))??;
        callee.text().rsplit(['.', ':', '>']).next()
    }
}
