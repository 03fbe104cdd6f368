//! Another operator, or one operand alone.

use super::{EditKind, Editor};
use crate::Dialect;
use crate::tree::Node;
use crate::types::Type;
use crate::variables::ASSIGNMENTS;

const BINARY: [&str; 4] = ["binary_expression", "binary_operator", "boolean_operator", "comparison_operator"];

/// The left operand, the sign and the right operand.
fn parts<'a>(node: Node<'a>, kinds: &[&str]) -> Option<(Node<'a>, Node<'a>, Node<'a>)> {
    node.is(kinds).then(|| Some((node.children().next()?, node.signs().last()?, node.children().last()?)))?
}

pub(super) fn comparison(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let (left, _, right) = parts(node, &BINARY)?;
    let kind = editor.variables.type_of(left);
    let is_ordered = !editor.dialect.is_typed() || kind.is_number() || kind == Type::Letter;
    // Python chains comparisons, so there may be several signs.
    for sign in node.signs() {
        let (likely, others): (&[&str], &[&str]) = match sign.text() {
            "<" => (&["<=", ">"], &[">=", "==", "!="]),
            "<=" => (&["<", ">="], &[">", "==", "!="]),
            ">" => (&[">=", "<"], &["<=", "!=", "=="]),
            ">=" => (&[">", "<="], &["<", "==", "!="]),
            "==" | "===" if is_ordered => (&["!=", ">=", "<="], &[">", "<"]),
            "!=" | "!==" if is_ordered => (&["==", ">", "<"], &[">=", "<="]),
            "==" => (&["!="], &[]),
            "!=" | "is" => (&["=="], &[]),
            "in" if editor.dialect == Dialect::Python => (&["not in"], &[]),
            "not in" => (&["in"], &[]),
            _ => continue,
        };
        let odds = [1.0, 0.6, 0.6].into_iter().zip(likely).chain(others.iter().map(|other| (0.3, other)));
        odds.for_each(|(odds, other)| editor.offer(sign, *other, odds));
        if editor.dialect == Dialect::Java && matches!(sign.text(), "==" | "!=") && kind != Type::Truth {
            let not = if sign.text() == "!=" { "!" } else { "" };
            let is_boxed = |side: Node<'_>| matches!(side.callee(), Some("get" | "peek" | "poll" | "pop"));
            if kind == Type::Text
                || editor.variables.type_of(right) == Type::Text
                || (is_boxed(left) && is_boxed(right))
            {
                editor.offer(node, format!("{not}{}.equals({})", left.text(), right.text()), 1.0);
            }
        }
    }
    Some(())
}

pub(super) fn arithmetic(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let (left, sign, right) = parts(node, &BINARY)?;
    let (dialect, kind) = (editor.dialect, editor.variables.type_of(node));
    let (a, b) = (left.text(), right.text());
    if !kind.is_number() {
        // One piece too many is joined to a text, or sent to a stream.
        if (kind == Type::Text && sign.text() == "+") || (sign.text() == "<<" && a.contains("cout")) {
            editor.offer(node, a, 0.3);
            (kind == Type::Text && editor.variables.type_of(right) == kind)
                .then(|| editor.offer(node, b, 0.3));
        }
        return None;
    }
    let over = if dialect == Dialect::Python { "//" } else { "/" };
    let others: &[(&str, f64)] = match sign.text() {
        "+" => &[("-", 0.7), ("*", 0.3)],
        "-" => &[("+", 0.7), ("%", 0.2), ("*", 0.1)],
        "*" => &[("+", 0.3), (over, 0.3), ("%", 0.2)],
        "/" => &[(over, 1.0), ("%", 0.4), ("*", 0.3)],
        "//" => &[("/", 0.6), ("%", 0.4), ("*", 0.3)],
        "%" => &[(over, 0.4)],
        "**" => &[("*", 0.4)],
        "^" if dialect == Dialect::Python => &[("**", 0.7), ("|", 0.4), ("&", 0.3)],
        "^" => &[("|", 0.4), ("&", 0.3)],
        "&" => &[("|", 0.4), ("^", 0.3)],
        "|" => &[("&", 0.4), ("^", 0.4)],
        "<<" => &[(">>", 0.4)],
        ">>" => &[("<<", 0.4)],
        _ => return None,
    };
    others.iter().for_each(|&(other, odds)| editor.offer(sign, other, odds));
    editor.offer(node, a, if b == "1" { 1.0 } else { 0.4 });
    editor.offer(node, b, 0.25);
    let between = &editor.tree.text[left.range().end..right.range().start];
    if !matches!(sign.text(), "+" | "*" | "&" | "|" | "^") && !left.is(&BINARY) {
        editor.offer(node, format!("{b}{between}{a}"), 0.4);
    }
    match sign.text() {
        "/" | "//" if kind.is_integer() => {
            editor.offer(node, format!("({a} + {b} - 1) {over} {b}"), 0.6);
            dialect.is_typed().then(|| editor.offer(left, format!("(double) {a}"), 0.3));
            (dialect == Dialect::JavaScript)
                .then(|| editor.offer(node, format!("Math.floor({a} / {b})"), 0.8));
        }
        // A remainder of a negative number is negative, except in Python.
        "%" if dialect != Dialect::Python && a.contains('-') => {
            editor.offer(node, format!("({a} % {b} + {b}) % {b}"), 0.7)
        }
        "*" | "+" | "<<" if kind == Type::Int && dialect.is_typed() && !left.is(&BINARY) => {
            let wide = if dialect == Dialect::Java { "long" } else { "long long" };
            editor.offer_as(EditKind::Wider, left.range(), format!("({wide}) {a}"), 0.8);
        }
        _ => {}
    }
    // Brackets may be missing: `a + b / 2` for `(a + b) / 2`.
    if let (Some((first, inner, _)), "+" | "-") = (parts(right, &BINARY), sign.text())
        && matches!(inner.text(), "*" | "/" | "//" | "%")
    {
        let bracketed = left.range().start..first.range().end;
        editor.offer_as(
            EditKind::Value,
            bracketed.clone(),
            format!("({})", &editor.tree.text[bracketed]),
            0.5,
        );
    }
    Some(())
}

pub(super) fn logic(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_python = editor.dialect == Dialect::Python;
    let is_test = node.role() == "condition" || node.is_in(&["boolean_operator"]);
    let test = node.bare();
    if is_test
        && !test.is(&["comparison_operator", "not_operator", "true", "declaration", "comma_expression"])
    {
        let negated =
            if is_python { format!("not ({})", test.text()) } else { format!("!({})", test.text()) };
        let is_simple = !test.is(&BINARY) && !test.is(&["unary_expression"]) && !test.is(&ASSIGNMENTS);
        let simple = format!("{}{}", if is_python { "not " } else { "!" }, test.text());
        editor.offer(test, if is_simple { simple } else { negated }, if is_simple { 0.6 } else { 0.15 });
    }
    if node.is(&["not_operator", "unary_expression", "unary_operator"]) {
        editor.offer(node, node.children().last()?.text(), 0.6);
    }
    let (left, sign, right) = parts(node, &BINARY)?;
    let other = match sign.text() {
        "&&" => "||",
        "||" => "&&",
        "and" => "or",
        "or" => "and",
        _ => return None,
    };
    editor.offer(sign, other, 0.8);
    editor.offer(node, left.text(), 0.4);
    editor.offer(node, right.text(), 0.4);
    (sign.text() == "and").then(|| editor.offer(sign, "&", 0.1))
}

pub(super) fn assignment(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    if node.is(&["update_expression"]) {
        let sign = node.signs().next()?;
        editor.offer(sign, if sign.text() == "++" { "--" } else { "++" }, 0.5);
    }
    let (left, sign, right) = parts(node, &ASSIGNMENTS)?;
    // These have no form with `+=`.
    let is_several = left.kind().contains("pattern") || node.is_in(&ASSIGNMENTS) || right.is(&ASSIGNMENTS);
    if is_several
        || node.child(&["type"]).is_some()
        || !node.is_in(&["expression_statement", "for_statement"])
    {
        return None;
    }
    let variable = editor.variables.named(left);
    // A first assignment cannot build on an earlier value.
    if variable.map_or(left.is(&["identifier"]), |variable| variable.starts_unset) {
        return None;
    }
    let kind = editor.variables.type_of(left);
    let others: &[(&str, f64)] = match sign.text() {
        "=" if kind == Type::Truth => &[("&=", 0.5), ("|=", 0.5)],
        "=" if kind == Type::Text || !editor.dialect.is_typed() => &[("+=", 0.6)],
        "+=" if kind == Type::Text => &[("=", 0.6)],
        _ if !kind.is_number() => &[],
        "=" => &[("+=", 0.6), ("-=", 0.2)],
        "+=" => &[("=", 0.6), ("-=", 0.6), ("*=", 0.2)],
        "-=" => &[("+=", 0.6), ("=", 0.2)],
        "*=" => &[("+=", 0.4), ("=", 0.2)],
        "/=" if editor.dialect == Dialect::Python => &[("//=", 1.0), ("%=", 0.3)],
        "/=" | "//=" => &[("%=", 0.3)],
        "|=" | "^=" | "&=" => &[("|=", 0.4), ("^=", 0.4), ("&=", 0.3)],
        _ => &[],
    };
    others.iter().for_each(|&(other, odds)| editor.offer(sign, other, odds));
    let is_alike =
        editor.variables.type_of(right) == kind || (kind.is_number() && editor.dialect == Dialect::Java);
    if sign.text() == "=" && kind.is_number() && is_alike && editor.dialect != Dialect::C {
        for pick in ["max", "min"] {
            editor.offer(
                right,
                format!("{}{pick}({}, {})", editor.dialect.math(), left.text(), right.text()),
                0.3,
            );
        }
    }
    if sign.text() == "+=" && kind.is_integer() {
        let (total, modulus) = (left.text(), editor.modulus?);
        let rest = sign.range().start..right.range().end;
        editor.offer_as(EditKind::Value, rest, format!("= ({total} + {}) % {modulus}", right.text()), 0.4);
    }
    Some(())
}
