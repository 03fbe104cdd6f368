//! An expression in the words of the description language.

use crate::formula::Expr;
use crate::layout::{Kind, Layout};

/// How tightly an expression holds together. Our language binds `or` tighter than `and`.
fn strength(expr: &Expr) -> u8 {
    match expr {
        Expr::Binary(_, "and" | "or", _) => 0,
        Expr::Binary(_, "+" | "-", _) => 2,
        Expr::Binary(_, "*" | "/" | "%", _) => 3,
        Expr::Number(digits) if number(digits).contains('*') => 3,
        Expr::Number(digits) if number(digits).contains('^') => 5,
        Expr::Negative(_) => 4,
        Expr::Binary(_, "^", _) => 5,
        Expr::Binary(..) | Expr::Is(..) => 1,
        _ => 6,
    }
}

pub(super) fn text(expr: &Expr, layout: &Layout) -> String {
    let part = |part: &Expr, least: u8| {
        let text = text(part, layout);
        if strength(part) < least { format!("({text})") } else { text }
    };
    let list = |parts: &[Expr]| parts.iter().map(|each| part(each, 0)).collect::<Vec<_>>().join(", ");
    match expr {
        Expr::Number(digits) => number(digits),
        Expr::Text(text) => quoted(text),
        Expr::Name(name, _) => name.clone(),
        Expr::Index => "i".to_owned(),
        Expr::Value(var) => layout.vars[*var].name.clone(),
        Expr::Length(var) => format!("len({})", layout.vars[*var].name),
        Expr::Item(var, places) => places
            .iter()
            .fold(layout.vars[*var].name.clone(), |name, place| format!("{name}[{}]", part(place, 0))),
        Expr::Negative(operand) => format!("-{}", part(operand, 5)),
        Expr::Call(name, arguments) => format!("{name}({})", list(arguments)),
        Expr::Tuple(parts) => format!("({})", list(parts)),
        Expr::Run(first, last) => format!("{}..{}", part(first, 2), part(last, 2)),
        Expr::Is(subject, words) => format!("{} {words}", part(subject, 2)),
        Expr::Binary(left, operator, right) => {
            let own = strength(expr);
            // A statement writes the letter 0 of a string without quotes.
            let is_letter = |side: &Expr| matches!(side, Expr::Item(var, _) | Expr::Value(var) if layout.vars[*var].kind == Kind::Text);
            let side = |side: &Expr, other: &Expr, least| match side {
                Expr::Number(digit) if own == 1 && is_letter(other) => quoted(digit),
                _ => part(side, least),
            };
            let gap = if own <= 1 { " " } else { "" };
            let least = if matches!(*operator, "^" | "and" | "or") { own + 1 } else { own };
            format!(
                "{}{gap}{operator}{gap}{}",
                side(left, right, least),
                side(right, left, if own == 3 { 5 } else { own + 1 })
            )
        }
    }
}

/// A round number as a power of ten, which is easier to check against the statement.
fn number(digits: &str) -> String {
    let front = digits.trim_end_matches('0');
    match (front, digits.len() - front.len()) {
        _ if digits.contains('.') => digits.to_owned(),
        ("1", zeros @ 5..) => format!("10^{zeros}"),
        (_, zeros @ 5..) if front.len() == 1 => format!("{front}*10^{zeros}"),
        _ => {
            Some(digits.trim_start_matches('0')).filter(|digits| !digits.is_empty()).unwrap_or("0").to_owned()
        }
    }
}

pub(super) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
