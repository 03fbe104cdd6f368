//! Another variable, another function, or a wider type.

use super::{EditKind, Editor};
use crate::Dialect;
use crate::tree::Node;
use crate::variables::{ASSIGNMENTS, is_assigned};

/// Only the latest variables are offered, since a slip seldom reaches further.
const MAX_OTHERS: usize = 14;

/// Names that are easily taken for each other.
const TWINS: [&[&str]; 26] = [
    &["min", "max"],
    &["True", "False"],
    &["true", "false"],
    &["floor", "ceil", "round"],
    &["any", "all"],
    &["some", "every"],
    &["first", "second"],
    &["front", "back"],
    &["push_back", "push_front"],
    &["pop_back", "pop_front"],
    &["lower_bound", "upper_bound"],
    &["min_element", "max_element"],
    &["less", "greater"],
    &["bisect_left", "bisect_right"],
    &["append", "appendleft"],
    &["pop", "popleft", "shift"],
    &["lower", "upper"],
    &["find", "rfind"],
    &["indexOf", "lastIndexOf"],
    &["pollFirst", "pollLast"],
    &["peekFirst", "peekLast"],
    &["addFirst", "addLast"],
    &["print", "println"],
    &["MAX_VALUE", "MIN_VALUE"],
    &["INT_MAX", "INT_MIN"],
    &["Infinity", "-Infinity"],
];

/// Whether a name is one of those for a modulus or for infinity. In place of a size, it would fill the memory.
pub(super) fn is_huge(name: &str) -> bool {
    pattern!(r"(?i)^(mod\w*|l?inf\w*)$").is_match(name)
}

pub(super) fn variable(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_label =
        matches!(node.role(), "name" | "declarator" | "attribute" | "field" | "function" | "parameter");
    (node.is(&["identifier"]) && !is_label && !node.parent()?.kind().ends_with("parameters")).then_some(())?;
    let variables = &editor.variables;
    let (own, is_written) = (variables.named(node)?, is_assigned(node));
    let is_plain_target = node.is_in(&ASSIGNMENTS) || node.is_in(&["update_expression"]);
    if is_written && (own.starts_unset || !is_plain_target) {
        return None;
    }
    let stepped = node.parent()?.parent().filter(|owner| owner.is(&["for_statement"]));
    let others = variables.visible(node).filter(|other| {
        // Writing to a name may change whose it is in Python, and whether a lambda may use it in Java.
        let is_counter = stepped.is_some_and(|owner| owner.range().end == other.scope.end);
        let may_write = other.kind == own.kind
            && (is_counter || variables.assigned.contains(other.name))
            && (other.scope.end == own.scope.end || editor.dialect != Dialect::Python);
        !is_huge(other.name)
            && other.name != own.name
            && other.kind.fits(&own.kind)
            && (!is_written || may_write)
    });
    // Names of one family, such as `i` and `j` or `min_x` and `min_y`, are the ones that get mixed up.
    let odds = |other: &str| {
        let differing = other.chars().zip(own.name.chars()).filter(|(a, b)| a != b).count();
        if other.len() == own.name.len() && differing == 1 { 0.4 } else { 0.2 }
    };
    let mut others: Vec<_> = others.take(MAX_OTHERS).map(|other| (other.name, odds(other.name))).collect();
    if own.kind.is_number() && !is_written {
        others.extend([("0", 0.12), ("1", 0.1)]);
    }
    others.into_iter().for_each(|(name, odds)| editor.offer(node, name, odds));
    Some(())
}

pub(super) fn twin(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_word = node.kind().ends_with("identifier") || node.is(&["true", "false"]);
    let is_defined_here =
        node.parent()?.is_function() || node.is_in(&["function_declarator", "variable_declarator"]);
    (is_word && !is_assigned(node) && !(is_defined_here && node.role() != "value")).then_some(())?;
    let twins = TWINS.iter().find(|twins| twins.contains(&node.text()))?;
    let is_elsewhere = |other: &str| match other {
        "println" | "print" => editor.dialect != Dialect::Java,
        "popleft" | "shift" | "appendleft" | "rfind" => editor.dialect.is_typed(),
        _ => false,
    };
    if editor.variables.named(node).is_none() || node.role() != "" {
        let others: Vec<_> = twins.iter().filter(|other| !is_elsewhere(other)).collect();
        others.into_iter().for_each(|other| editor.offer(node, *other, 0.6));
    }
    Some(())
}

/// Widens every type in the head of a declaration or of a function, as `int[] a = new int[n]` needs.
pub(super) fn wider_type(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let declares = ["local_variable_declaration", "field_declaration", "declaration", "formal_parameter"];
    let range = match node.child(&["type"]).filter(|_| editor.dialect.is_typed())? {
        kind if node.is_function() && !pattern!(r"^\w+\s+main\b").is_match(node.text()) => kind.range(),
        _ if node.is(&declares) || node.is(&["parameter_declaration"]) => node.range(),
        _ => return None,
    };
    let (old, is_java) = (&editor.tree.text[range.clone()], editor.dialect == Dialect::Java);
    let narrow =
        pattern!(r"\b(?:long (?:long )?int|int|float|Integer(?:\.parseInt)?|nextInt|stoi|atoi|INT_M..)\b");
    let new = narrow.replace_all(old, |found: &regex_lite::Captures<'_>| match &found[0] {
        "int" if is_java => "long".to_owned(),
        "int" => "long long".to_owned(),
        "float" => "double".to_owned(),
        "stoi" | "atoi" => found[0].replace('i', "ll"),
        other => other.replace("Integer", "Long").replace("Int", "Long").replace("INT", "LLONG"),
    });
    let new = if is_java { pattern!(r"^((?:final )?)var\b").replace(&new, "${1}long") } else { new.clone() };
    // Sums and products overflow; counters of loops and sizes that are read seldom do.
    let is_total = node.children().any(|part| {
        let name = part.child(&["name", "declarator"]).unwrap_or(part).text();
        editor.variables.assigned.contains(name)
    });
    let odds = match node.is_in(&["for_statement"]) || node.kind().contains("parameter") {
        true => 0.15,
        false if is_total || old.contains(['*', '[', '<']) => 1.0,
        false => 0.5,
    };
    editor.offer_as(EditKind::Wider, range, new, odds);
    Some(())
}
