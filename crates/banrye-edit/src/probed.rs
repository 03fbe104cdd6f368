//! Writing the copy of a source that holds probes and edits.
//!
//! A step `S` with edits becomes "if the probe says no, `S`; else if edit 3 is in force, that; else …". Each edit
//! starts a line of its own, so that a compiler's complaint can be traced to it.

use std::ops::Range;

use crate::steps::{Form, Step};
use crate::tree::{Node, Tree};
use crate::{Dialect, Edit};

/// Optimising hundreds of edits would take longer than running them.
const UNOPTIMISED: &str =
    "\n#ifdef __clang__\n#pragma clang optimize off\n#else\n#pragma GCC optimize(\"O0\")\n#endif\n";

/// A copy of a source with probes in it.
pub struct Probed {
    /// The main file.
    pub text: String,
    /// The name and text of a file to compile beside it.
    pub companion: Option<(&'static str, &'static str)>,
    owners: Vec<Option<Owner>>,
}

/// What a line of the copy was written for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    /// The probe of this step.
    Step(usize),
    /// An edit, by its place among those of the copy.
    Edit(usize),
}

impl Probed {
    /// What is to blame for the lines that a compiler's message names in the file of this name.
    pub fn blamed(&self, message: &str, file: &str) -> Vec<Owner> {
        let places = message.lines().filter(|line| !line.contains("warning:")).filter_map(|line| {
            pattern!(r#"^(?:"?, line |:)(\d+)"#).captures(line.rsplit_once(file)?.1)?[1].parse::<usize>().ok()
        });
        places.filter_map(|line| *self.owners.get(line.checked_sub(1)?)?).collect()
    }

    fn push(&mut self, text: &str, owner: Option<Owner>) {
        self.text += text;
        if let Some(last) = self.owners.last_mut().filter(|_| !text.starts_with('\n')) {
            *last = last.or(owner);
        }
        self.owners.extend(text.matches('\n').map(|_| owner));
    }
}

/// The text that takes the place of a range, in pieces.
type Change = (Range<usize>, Vec<(String, Option<Owner>)>);

pub(crate) fn write(tree: &Tree, steps: &[Step], edits: &[&Edit], left_out: &[usize]) -> Probed {
    let (start, opening) = opening(tree, !edits.is_empty());
    let mut changes: Vec<Change> = vec![(start..start, vec![(opening, None)])];
    let mut indents = Vec::new();
    if tree.dialect == Dialect::Python {
        for block in tree.root().whole().filter(|node| node.is(&["module", "block"])) {
            changes.extend(one_statement_a_line(tree, block, &mut indents));
        }
    }
    for (number, step) in steps.iter().enumerate().filter(|(number, _)| !left_out.contains(number)) {
        let own = edits.iter().enumerate().filter(|(_, edit)| edit.switched_step() == Some(number));
        let variants = own.map(|(at, edit)| (at, edit.variant(tree, step))).collect();
        let moved = indents.iter().find(|(start, _)| *start == step.range.start);
        let indent = moved.map(|(_, indent)| &**indent).unwrap_or(tree.indent_at(step.range.start));
        changes.push((step.range.clone(), switch(tree, step, number, variants, indent)));
    }
    changes.sort_by_key(|(range, _)| (range.start, range.end));

    let companion = match tree.dialect {
        Dialect::C => Some("banrye_probe.c"),
        Dialect::Cpp => Some("banrye_probe.cpp"),
        _ => None,
    };
    let companion = companion.map(|name| (name, include_str!("../probes/probe.c")));
    let (mut copy, mut copied) = (Probed { text: String::new(), companion, owners: vec![None] }, 0);
    for (range, pieces) in changes {
        copy.push(tree.text.get(copied..range.start).unwrap_or_default(), None);
        pieces.iter().for_each(|(text, owner)| copy.push(text, *owner));
        copied = copied.max(range.end);
    }
    copy.push(&tree.text[copied..], None);
    if tree.dialect == Dialect::Java {
        copy.push(concat!("\n", include_str!("../probes/BanryeProbe.java")), None);
    }
    copy
}

/// What introduces the probe, and where it goes.
fn opening(tree: &Tree, has_edits: bool) -> (usize, String) {
    let after =
        |kind| tree.root().children().filter(|node| node.is(&[kind])).last().map(|node| node.range().end);
    match tree.dialect {
        Dialect::Python => {
            let probe = include_str!("../probes/probe.py");
            (after("future_import_statement").unwrap_or(0), format!("\n{probe}"))
        }
        Dialect::JavaScript => {
            let files = after("import_statement").map_or("require('fs')", |_| "await import('fs')");
            let probe = include_str!("../probes/probe.cjs");
            let strict =
                if tree.text.trim_start().get(1..11) == Some("use strict") { "'use strict';" } else { "" };
            let text = format!("\n{strict}{probe}const banryeProbe = banryeMakeProbe({files});\n");
            (after("hash_bang_line").unwrap_or(0), text)
        }
        Dialect::Java => (0, String::new()),
        // It comes after the first headers, which may have been compiled ahead.
        Dialect::C | Dialect::Cpp => {
            let first = tree.root().children().find(|node| node.whole().any(Node::is_function));
            let pragmas = if has_edits { UNOPTIMISED } else { "" };
            let text = format!("{pragmas}\nlong banrye_at(long); extern long banrye_edit;\n");
            (first.map_or(0, |node| node.range().start), text)
        }
    }
}

/// In Python a switch needs lines of its own, so `if a: b; c` is spread over three. `indents` gets the start and
/// the new indent of each statement that is moved.
fn one_statement_a_line(tree: &Tree, block: Node<'_>, indents: &mut Vec<(usize, String)>) -> Vec<Change> {
    let of_head = block.parent().and_then(|head| tree.indent_before(head.range().start));
    let (mut indent, mut end) = (of_head.unwrap_or_default().to_owned() + " ", None);
    let mut changes = Vec::new();
    for Range { start, end: own_end } in block.children().map(Node::range) {
        match tree.indent_before(start) {
            Some(own) => indent = own.to_owned(),
            None => {
                changes.push((end.unwrap_or(start)..start, vec![(format!("\n{indent}"), None)]));
                indents.push((start, indent.clone()));
            }
        }
        end = Some(own_end);
    }
    changes
}

fn switch(
    tree: &Tree,
    step: &Step,
    number: usize,
    variants: Vec<(usize, String)>,
    indent: &str,
) -> Vec<(String, Option<Owner>)> {
    let (dialect, original) = (tree.dialect, &tree.text[step.range.clone()]);
    let (probe, edit) = match dialect {
        Dialect::Python => (format!("banrye_probe.at({number})"), "banrye_probe.edit"),
        Dialect::Java => (format!("BanryeProbe.at({number})"), "BanryeProbe.edit()"),
        Dialect::JavaScript => (format!("banryeProbe.at({number})"), "banryeProbe.edit"),
        Dialect::C | Dialect::Cpp => (format!("banrye_at({number})"), "banrye_edit"),
    };
    // The arms of `?:` must have one type.
    let cast = match step.form {
        Form::Condition if dialect.is_native() => "!!",
        Form::Effect if dialect.is_native() => "(void)",
        _ => &step.cast,
    };
    let arm = |test: &str, text: &str| match (step.form, dialect) {
        (Form::Statement, Dialect::Python) => format!("if {test}: {text}"),
        (Form::Statement, _) => format!("if ({test}) {{{text}}}"),
        (_, Dialect::Python) => format!("({text}) if {test}"),
        _ => format!("{test} ? {cast}({text})"),
    };
    let (opening, joint, ending) = match (step.form, dialect) {
        (Form::Marked, _) => return vec![(format!("{probe};"), Some(Owner::Step(number)))],
        (Form::Statement, Dialect::Python) => ("", format!("\n{indent}el"), String::new()),
        (Form::Statement, _) => ("{", "\nelse ".to_owned(), format!("\nelse {{{original}}}}}")),
        (_, Dialect::Python) => ("(", format!("\n{indent}else "), format!("\n{indent}else ({original}))")),
        (Form::Effect, Dialect::Java) => {
            ("BanryeProbe.ignore(", "\n: ".to_owned(), format!("\n: ({original}))"))
        }
        _ => ("(", "\n: ".to_owned(), format!("\n: {cast}({original}))")),
    };
    let not = if dialect == Dialect::Python { "not " } else { "!" };
    let mut pieces =
        vec![(opening.to_owned() + &arm(&format!("{not}{probe}"), original), Some(Owner::Step(number)))];
    let arms = variants.iter().map(|(at, text)| (arm(&format!("{edit} == {at}"), text), Owner::Edit(*at)));
    pieces.extend(arms.map(|(text, owner)| (joint.clone() + &text, Some(owner))));
    pieces.push((ending, Some(Owner::Step(number))));
    pieces
}
