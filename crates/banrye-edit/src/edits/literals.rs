//! Another number, or another string.

use super::Editor;
use super::names::is_huge;
use crate::Dialect;
use crate::tree::Node;
use crate::types::Type;
use crate::variables::{ASSIGNMENTS, NUMBERS, STRINGS};

const MODULI: [i128; 3] = [998_244_353, 1_000_000_007, 1_000_000_009];
/// From this size on, a constant is a limit or stands for infinity, and what matters is its magnitude.
const LARGE: i128 = 100;

pub(super) fn number(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_macro = node.is(&["preproc_arg"]) && node.is_in(&["preproc_def"]);
    (node.is(&NUMBERS) || is_macro).then_some(())?;
    if let Some(found) = pattern!(r"^(.*\d[eE])(-?\d+)$").captures(node.text()) {
        let power: i32 = found[2].parse().ok()?;
        for other in [power.checked_add(1)?, power.checked_mul(2)?, power.checked_sub(3)?] {
            editor.offer(node, format!("{}{other}", &found[1]), 0.4);
        }
    }
    let found = pattern!(r"^(-?(?:0|[1-9][\d_']{0,24}))([lLuUn]*)\s*$").captures(node.text())?;
    let (value, suffix) = (found[1].replace(['_', '\''], "").parse::<i128>().ok()?, &found[2]);
    let parent = node.parent()?;
    let is_operand = parent.kind().starts_with("binary") || parent.kind().starts_with("unary");
    let is_initial = matches!(node.role(), "right" | "value")
        && (parent.is(&ASSIGNMENTS[..1]) || parent.kind().ends_with("declarator"));
    let mut others =
        vec![(value + 1, 0.8), (value - 1, 0.8), (0, 0.4), (1, 0.3), (-1, 0.25), (value + 2, 0.2)];
    others.push((value * 2, if value >= LARGE { 0.7 } else { 0.2 }));
    // An exponent or a shift grows so fast that a larger one would fill the memory.
    if value >= 10 && !parent.signs().any(|sign| matches!(sign.text(), "**" | "<<")) {
        others.extend([(value * 10, 0.6), (value / 10, 0.2)]);
    }
    if MODULI.iter().any(|modulus| (modulus / 20..modulus * 20).contains(&value)) && value % 10 != 0 {
        others.extend(MODULI.map(|modulus| (modulus, 0.9)));
    }
    if is_initial || value.abs() >= 1_000_000 {
        let (sign, odds) = (if value < 0 { -1 } else { 1 }, if value.abs() >= LARGE { 0.6 } else { 0.25 });
        others.extend([(sign * 2_000_000_000, odds), (sign * 10i128.pow(18), odds)]);
        others.extend(
            (value == 0).then_some([(-2_000_000_000, 0.5), (-(10i128.pow(18)), 0.4)]).into_iter().flatten(),
        );
    }
    let is_wide = !editor.dialect.is_typed()
        || !suffix.is_empty()
        || parent.parent()?.child(&["type"]).is_some_and(|kind| Type::parse(kind.text()) == Type::Long);
    for (other, odds) in others {
        let fits = i32::try_from(other).is_ok();
        if (other >= 0 || !is_operand) && (fits || (is_wide && i64::try_from(other).is_ok())) {
            let suffix =
                if fits || !suffix.is_empty() || editor.dialect != Dialect::Java { suffix } else { "L" };
            editor.offer(node, format!("{other}{suffix}"), odds);
        }
    }
    let is_plain = |other: &&str| other.len() < 7 && other.bytes().all(|byte| byte.is_ascii_digit());
    let constants: Vec<_> = editor.numbers.iter().copied().filter(is_plain).collect();
    constants.into_iter().for_each(|other| editor.offer(node, other, 0.1));
    let variables = editor
        .variables
        .visible(node)
        .filter(|variable| variable.kind.fits(&Type::Int) || variable.kind == Type::Plain);
    let names: Vec<_> = variables
        .map(|variable| variable.name)
        .filter(|name| is_initial || !is_huge(name))
        .take(10)
        .collect();
    names.into_iter().for_each(|name| editor.offer(node, name, 0.15));
    Some(())
}

pub(super) fn string(editor: &mut Editor<'_>, node: Node<'_>) -> Option<()> {
    let is_letter = node.is(&["char_literal", "character_literal"]);
    (is_letter || node.is(&STRINGS)).then_some(())?;
    let found = pattern!(r#"^(["'])([^"']*)["']$"#).captures(node.text())?;
    let (quote, own) = (&found[1], &found[2]);
    if node.is_in(&["expression_statement", "concatenated_string"]) || own.contains('%') {
        return own.contains("%d").then(|| editor.offer(node, node.text().replace("%d", "%02d"), 0.1));
    }
    let is_safe = |word: &&String| !word.contains(['"', '\'', '\\', '%']) && (!is_letter || word.len() == 1);
    for word in editor.words.iter().filter(is_safe) {
        // A word of the right answers that looks like this one is most likely what was meant.
        let shared =
            word.chars().filter(|&letter| own.to_lowercase().contains(letter.to_ascii_lowercase())).count();
        let odds = if shared * 2 > word.len().max(own.len()) { 1.0 } else { 0.3 };
        editor.offer(node, format!("{quote}{word}{quote}"), odds);
    }
    if !is_letter {
        let others = editor.strings.clone().into_iter().filter(|other| other.starts_with(['"', '\'']));
        others.for_each(|other| editor.offer(node, other, 0.25));
        ["", " ", "\\n"].iter().for_each(|blank| editor.offer(node, format!("{quote}{blank}{quote}"), 0.2));
    }
    Some(())
}
