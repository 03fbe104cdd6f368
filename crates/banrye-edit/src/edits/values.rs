//! A value that is off by one or lacks a last step, and a call with other arguments.

use super::{EditKind, Editor};
use crate::Dialect;
use crate::tree::Node;
use crate::types::Type;
use crate::variables::{ASSIGNMENTS, NUMBERS, is_assigned};

/// The type of a node that is read as a number, and whether anything around it binds tighter than `+`. `None`
/// if it is no such node, or if it is only a part of a sum.
fn number_at(editor: &Editor<'_>, node: Node<'_>) -> Option<(Type, bool)> {
    let parent = node.parent()?;
    let is_label =
        matches!(node.role(), "name" | "declarator" | "attribute" | "field" | "function" | "object");
    let is_unused = parent.is(&["expression_statement"]) || node.role() == "condition";
    let is_head =
        parent.kind().contains("parameter") || (node.role() == "left" && parent.is(&["comma_expression"]));
    if is_label
        || is_unused
        || is_head
        || is_assigned(node)
        || node.is(&NUMBERS)
        || node.is(&["parenthesized_expression"])
    {
        return None;
    }
    let sign = parent.signs().next().map_or("", Node::text);
    let is_operand = ["binary", "unary", "cast"].iter().any(|start| parent.kind().starts_with(start));
    let is_loose =
        !is_operand || matches!(sign, "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==" | "<<");
    let kind = editor.variables.type_of(node);
    (kind.is_number() && !(is_operand && matches!(sign, "+" | "-"))).then_some((kind, !is_loose))
}

/// The node's text as an operand of `+`, or with `tight` of `%`.
fn operand(node: Node<'_>, tight: bool) -> String {
    let is_sum = node.signs().any(|sign| matches!(sign.text(), "+" | "-"));
    let is_product = node.signs().any(|sign| matches!(sign.text(), "*" | "/" | "//" | "%" | "**"));
    let is_compound = node.kind().starts_with("binary")
        || node.kind().ends_with("al_expression")
        || node.is(&["ternary_expression"]);
    if is_compound && !is_product && (tight || !is_sum) {
        format!("({})", node.text())
    } else {
        node.text().to_owned()
    }
}

pub(super) fn off_by_one(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let (_, is_tight) = number_at(editor, node)?;
    let is_bound =
        node.ancestors().take(3).any(|around| around.callee() == Some("range") || around.is(&["slice"]));
    let odds = if is_bound {
        1.0
    } else if is_tight {
        0.35
    } else {
        0.5
    };
    // The literal's own edits say `n + 2` more plainly than `n + 1 + 1` does.
    let ends_in_constant = node.children().last().is_some_and(|last| last.is(&NUMBERS))
        && node.signs().any(|sign| matches!(sign.text(), "+" | "-"));
    for sign in ["+", "-"].into_iter().filter(|_| !ends_in_constant) {
        let sum = format!("{} {sign} 1", operand(node, false));
        editor.offer(node, if is_tight { format!("({sum})") } else { sum }, odds);
    }
    Some(())
}

pub(super) fn wrapped(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let (kind, is_tight) = number_at(editor, node)?;
    let (text, math) = (node.text(), editor.dialect.math());
    if node.kind().starts_with("binary") && node.signs().any(|sign| sign.text() == "-") {
        editor.offer(node, format!("{math}abs({text})"), 0.5);
        if editor.dialect != Dialect::C {
            let zero = if kind == Type::Long && editor.dialect == Dialect::Cpp { "0LL" } else { "0" };
            editor.offer(node, format!("{math}max({zero}, {text})"), 0.4);
        }
    }
    let is_result =
        node.is_in(&ASSIGNMENTS) || node.is_in(&["return_statement", "argument_list", "arguments"]);
    if (is_result || node.kind().starts_with("binary")) && kind.is_integer() && !is_tight {
        let modulus = editor.modulus.filter(|modulus| !text.ends_with(modulus))?;
        editor.offer(node, format!("{} % {modulus}", operand(node, true)), 0.3);
    }
    Some(())
}

pub(super) fn call(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_list = node.is(&["argument_list", "arguments", "tuple", "expression_list", "list"]);
    let (parent, is_python) = (node.parent()?, editor.dialect == Dialect::Python);
    let items: Vec<_> = node.children().take_while(|item| !item.is(&["keyword_argument"])).collect();
    (is_list && items.len() <= 6 && !parent.is(&["class_definition"])).then_some(())?;
    let name = parent.callee().unwrap_or_default();
    for pair in items.windows(2) {
        let [first, second] = [pair[0], pair[1]];
        let both = first.range().start..second.range().end;
        let is_alike = editor.variables.type_of(first) == editor.variables.type_of(second);
        if !matches!(name, "max" | "min") && (is_alike || !editor.dialect.is_typed()) {
            editor.offer_as(
                EditKind::Value,
                both.clone(),
                format!("{}, {}", second.text(), first.text()),
                0.4,
            );
        }
        if matches!(name, "print" | "log" | "range") {
            pair.iter().for_each(|kept| editor.offer_as(EditKind::Value, both.clone(), kept.text(), 0.3));
        }
    }
    match (name, &items[..]) {
        ("range", [end]) => editor.offer(*end, format!("1, {}", end.text()), 0.5),
        ("sort", []) if is_python && node.children().count() == 0 => {
            editor.offer(node, "(reverse=True)", 0.5)
        }
        ("pop", []) if is_python => editor.offer(node, "(0)", 0.4),
        ("sort", []) if editor.dialect == Dialect::JavaScript => editor.offer(node, "((a, b) => a - b)", 1.0),
        ("int" | "floor", [only]) if is_python && only.text().contains('/') => {
            editor.offer(parent, pattern!("/+").replace_all(only.text(), "//"), 0.8)
        }
        ("abs" | "sorted" | "reversed" | "set", [only]) if !only.is(&["list_splat"]) => {
            editor.offer(parent, operand(*only, true), 0.3)
        }
        ("max" | "min", [first, second])
            if !items.iter().any(|item| item.is(&["list_splat", "spread_element"])) =>
        {
            [first, second].into_iter().for_each(|kept| editor.offer(parent, operand(*kept, true), 0.2))
        }
        _ => {}
    }
    Some(())
}
