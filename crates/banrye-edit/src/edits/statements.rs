//! A statement less, another jump, or a loop for a test.

use super::{EditKind, Editor};
use crate::Dialect;
use crate::tree::Node;

pub(super) fn deleted(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_jump =
        node.is(&["break_statement", "continue_statement"]) || matches!(node.text(), "return" | "return;");
    (is_jump || node.is(&["expression_statement"])).then_some(())?;
    let target = node.children().next().and_then(|assignment| assignment.child(&["left"]));
    let is_first_value =
        target.and_then(|name| editor.variables.named(name)).is_some_and(|own| own.starts_unset);
    if is_first_value || (node.is_in(&["for_statement"]) && node.role() != "body") {
        return None;
    }
    let rest = editor.tree.text[node.range().end..].lines().next().unwrap_or_default().trim();
    let is_alone = editor.tree.indent_before(node.range().start).is_some() && rest.is_empty();
    let block = node
        .parent()
        .filter(|parent| pattern!("block$|^compound|^module$|^program$").is_match(parent.kind()));
    let text = match editor.dialect {
        Dialect::Python if is_alone && block?.children().count() > 1 => format!("# {}", node.text()),
        dialect if dialect != Dialect::Python && is_alone && block.is_some() => format!("// {}", node.text()),
        dialect => dialect.nothing().to_owned(),
    };
    let prints = pattern!(r"\b(print\w*|cout|console\.log)\b").is_match(node.text());
    editor.offer_as(EditKind::Deletion, node.range(), text, if prints { 0.8 } else { 0.35 });
    Some(())
}

pub(super) fn jump(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    node.is(&["break_statement", "continue_statement"]).then_some(())?;
    let (word, function) = (node.signs().next()?, node.function());
    let around =
        node.ancestors().find(|node| pattern!("^(for|while|do|switch|enhanced_for)_").is_match(node.kind()));
    if around.is_none_or(|around| !around.kind().starts_with("switch")) {
        let other = if word.text() == "break" { "continue" } else { "break" };
        editor.offer_as(EditKind::Flow, word.range(), other, 0.6);
    }
    let exit = match (editor.dialect, function.and_then(|function| function.child(&["type"]))) {
        (Dialect::Python, _) if function.is_none() => "exit()",
        (Dialect::Python, _) => "return",
        (Dialect::JavaScript, _) if function.is_some() => "return;",
        (_, Some(result)) if result.text() == "void" => "return;",
        (Dialect::C | Dialect::Cpp, Some(result)) if result.text() == "int" => "return 0;",
        _ => return None,
    };
    editor.offer_as(EditKind::Flow, node.range(), exit, 0.4);
    Some(())
}

/// `while` for an `if` that has no `else`, and the other way round.
pub(super) fn repeated_test(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_lone =
        node.child(&["alternative"]).is_none() && node.role() != "alternative" && !node.is_loop_macro();
    (node.is(&["if_statement", "while_statement"]) && is_lone).then_some(())?;
    let (word, condition) = (node.signs().next()?, node.child(&["condition"])?);
    let body = node.child(&["consequence", "body"])?;
    // A loop ends only if its body changes something that its test reads.
    let mut tested = condition.whole().filter(|part| part.is(&["identifier"]));
    let may_end = tested.any(|name| body.whole().any(|part| part.text() == name.text()));
    if may_end
        && !body.whole().any(|part| part.is(&["break_statement", "continue_statement", "return_statement"]))
    {
        let (other, odds) = if word.text() == "if" { ("while", 0.5) } else { ("if", 0.2) };
        editor.offer_as(EditKind::Flow, word.range(), other, odds);
    }
    Some(())
}
