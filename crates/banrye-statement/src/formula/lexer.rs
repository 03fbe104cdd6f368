//! A line of prose as tokens, in which a name is told from a word.

use std::ops::Range;

use crate::page::{CODE_END, CODE_START, MATH_END, MATH_START, is_mark, unmarked};

#[derive(Clone, Debug, PartialEq)]
pub(super) enum Kind {
    Number(String),
    Name(String),
    /// Text in quotes, or in the style of code.
    Literal(String),
    Sign(char),
    /// `.length` or `의 길이` after a name.
    Length,
    /// `의 원소` after a name.
    Item,
    Word,
}

#[derive(Clone, Debug)]
pub(super) struct Token {
    pub(super) kind: Kind,
    pub(super) place: Range<usize>,
    pub(super) follows_space: bool,
    /// The marked formula that it stands in, counted from 1.
    pub(super) formula: usize,
}

/// What a page's style tells about its names.
#[derive(Clone, Debug, Default)]
pub(crate) struct Dialect {
    /// The parameters, if the problem is a function. Its page writes formulas in the style of code.
    pub(crate) parameters: Option<Vec<String>>,
}

const OPERATORS: &str = "≤≥<>=≠×^_[";
const FUNCTIONS: [&str; 5] = ["min", "max", "sum", "abs", "gcd"];

pub(super) fn tokens(text: &str, dialect: &Dialect) -> Vec<Token> {
    let is_korean = text.contains(is_hangul);
    let (mut tokens, mut at) = (Vec::<Token>::new(), 0);
    let (mut depth, mut formulas, mut follows_space) = (0_usize, 0, false);
    while let Some(first) = text[at..].chars().next() {
        let rest = &text[at..];
        let follows_name = matches!(
            tokens.last().map(|last| &last.kind),
            Some(Kind::Name(_) | Kind::Item | Kind::Sign(']'))
        );
        let follows_script = matches!(tokens.last().map(|last| &last.kind), Some(Kind::Sign('_' | '^')));
        let (kind, length) = if let Some((literal, length)) = literal(rest, &text[..at], dialect) {
            (Kind::Literal(literal), length)
        } else if first.is_whitespace() || first.is_control() || is_mark(first) {
            match first {
                MATH_START | CODE_START => {
                    (depth, formulas) = (depth + 1, formulas + usize::from(depth == 0))
                }
                MATH_END | CODE_END => depth = depth.saturating_sub(1),
                _ => follows_space = true,
            }
            at += first.len_utf8();
            continue;
        } else if let Some(found) = suffix(rest, dialect).filter(|_| follows_name) {
            found
        } else if first.is_ascii_digit() {
            number(rest, follows_script)
        } else if first.is_ascii_alphabetic() {
            let word = identifier(rest, dialect);
            let is_name = depth > 0 && !matches!(word, "and" | "or" | "for" | "if" | "is" | "th" | "all")
                || follows_script
                || is_name(word, &text[..at], &rest[word.len()..], is_korean, dialect);
            (if is_name { Kind::Name(word.to_owned()) } else { Kind::Word }, word.len())
        } else if first == '\\' {
            (Kind::Sign('\\'), 1 + identifier(&rest[1..], dialect).len())
        } else if let Some(found) = korean_number(rest).filter(|_| follows_space) {
            found
        } else if first.is_alphabetic() && first != 'Σ' {
            (Kind::Word, rest.find(|c: char| c.is_ascii() || !c.is_alphabetic()).unwrap_or(rest.len()))
        } else {
            let is_minus = first == '–' && rest[first.len_utf8()..].starts_with(|c: char| c.is_ascii_digit());
            (Kind::Sign(if is_minus { '-' } else { first }), first.len_utf8())
        };
        let formula = if depth > 0 { formulas } else { 0 };
        tokens.push(Token {
            kind,
            place: at..at + length,
            follows_space: std::mem::take(&mut follows_space),
            formula,
        });
        at += length;
    }
    mark_products(&mut tokens);
    tokens
}

pub(crate) fn is_hangul(letter: char) -> bool {
    ('가'..='힣').contains(&letter)
}

/// A parameter may have underscores, which elsewhere begin a subscript.
fn identifier<'a>(text: &'a str, dialect: &Dialect) -> &'a str {
    let run = |underscores: bool| {
        let end = text.find(|c: char| !(c.is_ascii_alphanumeric() || (underscores && c == '_')));
        &text[..end.unwrap_or(text.len())]
    };
    Some(run(true))
        .filter(|long| dialect.parameters.iter().flatten().any(|name| name == long))
        .unwrap_or(run(false))
}

/// Whether a word outside any marked formula is a name.
fn is_name(word: &str, before: &str, after: &str, is_korean: bool, dialect: &Dialect) -> bool {
    let blank = |c: char| c == ' ' || is_mark(c);
    let touches_operator = before.trim_end_matches(blank).ends_with(|c| "≤≥<>=≠×[|".contains(c))
        || after.trim_start_matches(blank).starts_with(|c| OPERATORS.contains(c) && c != '[')
        || after.starts_with('[')
        || after.starts_with(".length");
    let is_single = word[1..].chars().all(|c| c.is_ascii_digit());
    if FUNCTIONS.contains(&word) && after.starts_with('(') {
        return true;
    }
    if before.ends_with(|c: char| c == '\'' || c == '.' || c.is_ascii_digit())
        && matches!(word, "s" | "t" | "e" | "g" | "th" | "st" | "nd" | "rd")
    {
        return false;
    }
    if dialect.parameters.iter().flatten().any(|name| name == word) && (is_korean || word != "a") {
        // In English a parameter's name is often a plain word too, as in "the grid" or "each string".
        return is_korean
            || is_single
            || touches_operator
            || !pattern!(r"\b(?:[Tt]he|an?|each|two|same) $").is_match(last(before, 8));
    }
    match word {
        "and" | "or" | "is" | "if" | "that" | "where" | "for" | "all" | "be" | "are" | "integer"
        | "integers" => false,
        _ if touches_operator => true,
        "a" | "A" | "I" if !is_korean => {
            !after.starts_with(' ') && !after.starts_with(".m")
                || pattern!(
                    r"^ +(?:and|is|are|to|in|has|consists|contains|lines|integers|[(—+-]|[A-Za-z](?: |$))"
                )
                .is_match(after)
                    && !after.starts_with(" (p")
        }
        "i" if after.starts_with(".e") => false,
        "e" if after.starts_with(".g") => false,
        // Copying turns `a_i` into `ai`.
        _ if word.len() <= 3 && before.trim_end().ends_with("…,") && word != "and" => true,
        _ if word.len() == 2 && word.ends_with(['i', 'j', 'n', 'N']) => {
            !matches!(&*word.to_lowercase(), "in" | "an" | "on" | "hi")
        }
        _ => {
            is_single
                || (is_korean
                    && word.len() <= 3
                    && word.chars().skip(1).all(|c| !c.is_ascii_lowercase() || "ijxy".contains(c))
                    && word != "int")
        }
    }
}

fn last(text: &str, bytes: usize) -> &str {
    &text[text.ceil_char_boundary(text.len().saturating_sub(bytes))..]
}

fn literal(text: &str, before: &str, dialect: &Dialect) -> Option<(String, usize)> {
    let first = text.chars().next()?;
    if first == CODE_START {
        let (inside, _) = text[first.len_utf8()..].split_once(CODE_END)?;
        let (length, inside) = (inside.len() + 2 * first.len_utf8(), unmarked(inside));
        let is_formula = match &dialect.parameters {
            Some(_) => inside.contains(|c: char| c.is_alphanumeric() || c == '\'' || c == '"'),
            None => pattern!(r"\w.*[≤≥].*\w").is_match(&inside),
        };
        let unquoted = pattern!(r#"^['"](.+)['"]$"#).replace(&inside, "$1").into_owned();
        return (!is_formula).then_some((unquoted, length));
    }
    if !matches!(first, '\'' | '"' | '«' | '`')
        || before.ends_with(|c: char| c.is_ascii_alphanumeric() || c == MATH_END)
        || (before.ends_with(CODE_END) && text.starts_with("'s"))
    {
        return None;
    }
    let start = first.len_utf8();
    let (inside, after) = text[start..].split_once(if first == '«' { '»' } else { first })?;
    let bare = unmarked(inside);
    let is_short =
        bare.chars().count() <= 30 && !after.starts_with(|c: char| c.is_ascii_alphabetic() && c != 's');
    is_short.then(|| (bare, text.len() - after.len()))
}

fn suffix(text: &str, dialect: &Dialect) -> Option<(Kind, usize)> {
    if let Some(found) = pattern!(r"^\.(?:length|size)(?:\(\))?").find(text) {
        return Some((Kind::Length, found.len()));
    }
    if let Some(found) = pattern!(r"^(의 길이) *[≤<]").captures(text) {
        return Some((Kind::Length, found[1].len()));
    }
    dialect.parameters.as_ref().filter(|_| text.starts_with(is_hangul))?;
    let length = pattern!(
        r"^(?:배열|리스트|문자열)?(?:의)? ?(?:길이|크기|(?:원소|행)의? ?(?:개수|길이\(|수)|세로 길이)"
    )
    .find(text);
    let item =
        pattern!(r"^(?:배열)?(?:의)? ?(?:각 |모든 )?(?:원소|요소|행)들?(?:의 값| 값|의 크기)?|^의 (?:각|모든) (?:숫자|수|값)들?").find(text);
    match (length, item) {
        (Some(found), _) if !found.as_str().ends_with('(') => Some((Kind::Length, found.len())),
        (_, found) => Some((Kind::Item, found?.len())),
    }
}

fn number(text: &str, is_script: bool) -> (Kind, usize) {
    let pattern = match is_script {
        true => pattern!(r"^\d+"),
        false => pattern!(
            r"^(?:[1-9]\d{0,2}(?:(?:,\d{3})+|(?: 000)+|(?: \d{3}){2,})\b|\d+)(?:\.\d+)?(?:[eE]\+?\d{1,2}\b)?"
        ),
    };
    if let Some(compound) = compound_number(text).filter(|_| !is_script) {
        return compound;
    }
    let found = pattern.find(text).map_or(&text[..1], |found| found.as_str());
    let (mut digits, mut length) = (found.replace([',', ' ', '+'], "").to_lowercase(), found.len());
    if let Some((front, power)) = digits.split_once('e') {
        let (whole, fraction) = front.split_once('.').unwrap_or((front, ""));
        let zeros = power.parse::<usize>().unwrap_or_default().saturating_sub(fraction.len());
        digits = format!("{whole}{fraction}{}", "0".repeat(zeros));
    }
    // 만 is also the particle "only", so it is a number just before a word of measure.
    let myriads =
        pattern!(r"^([십백천]?)([만억조]?) ?(?:이하|이상|이내|미만|보다|까지|을|개|명|원|자|\)|[≤<])");
    if let Some(found) = myriads.captures(&text[length..]).filter(|_| text[length..].starts_with(is_hangul)) {
        let zeros = |unit: &str| {
            [("십", 1), ("백", 2), ("천", 3), ("만", 4), ("억", 8), ("조", 12)]
                .iter()
                .find(|each| each.0 == unit)
                .map_or(0, |each| each.1)
        };
        digits.push_str(&"0".repeat(zeros(&found[1]) + zeros(&found[2])));
        length += found[1].len() + found[2].len();
    }
    (Kind::Number(digits), length)
}

/// A Korean number in several parts, such as 2억 5천만.
fn compound_number(text: &str) -> Option<(Kind, usize)> {
    let head = pattern!(r"^(\d{1,4}[십백천]?[만억조]) ?\d").captures(text)?;
    let start = head[0].len() - 1;
    let value = |text: &str| match number(text, false) {
        (Kind::Number(digits), length) => Some((digits.parse::<u64>().ok()?, length)),
        _ => None,
    };
    let tail = &text[start..text.floor_char_boundary(start + 40)];
    let ((high, _), (low, length)) = (value(&format!("{} 이하", &head[1]))?, value(tail)?);
    (low < high).then(|| (Kind::Number((high + low).to_string()), start + length))
}

/// A round number in words, such as 백만.
fn korean_number(text: &str) -> Option<(Kind, usize)> {
    pattern!(r"^(?:[십백천]?[만억]|[백천]) ?(?:이하|미만|보다|을 넘)").find(text)?;
    let (kind, length) = number(&format!("1{text}"), false);
    Some((kind, length - 1))
}

/// The letter x between two values is a sign of multiplication.
fn mark_products(tokens: &mut [Token]) {
    for at in 1..tokens.len().saturating_sub(1) {
        let is_number = |at: usize| matches!(tokens[at].kind, Kind::Number(_));
        let is_size = |at: usize| {
            is_number(at)
                || matches!(&tokens[at].kind, Kind::Name(name) if matches!(&*name.to_lowercase(), "n" | "m"))
        };
        let is_product = (is_number(at - 1) && is_number(at + 1))
            || (is_size(at - 1) && is_size(at + 1) && !is_number(at - 1));
        if tokens[at].kind == Kind::Name("x".to_owned())
            && is_product
            && (tokens[at].formula > 0 || is_number(at + 1))
            && tokens[at - 1].formula == tokens[at + 1].formula
        {
            tokens[at].kind = Kind::Sign('×');
        }
    }
}
