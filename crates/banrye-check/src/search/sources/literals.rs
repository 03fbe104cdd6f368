//! Finding the constants in a program's source: numbers, constant expressions, letters and words.
//!
//! The languages write these nearly alike, so one loose reading serves them all. A wrong guess costs only a
//! few runs, since every input is still held to the description.

use std::iter::Peekable;
use std::sync::LazyLock;

use banrye_input::Dictionary;
use regex_lite::Regex;

/// Learners' programs are far shorter, so the rest is a pasted library or table.
const MAX_TOKENS: usize = 20_000;
/// Brackets nest no deeper than this in a constant.
const MAX_DEPTH: u32 = 8;

type Operator = fn(i128, i128) -> Option<i128>;

static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let (quoted, number) = (r#""(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'"#, r"\d(?:[\w.]|'\d{3})*");
    Regex::new(&format!(r"{quoted}|{number}|\w+|<<|\*\*|\S")).expect("the pattern is valid")
});

pub(super) fn collect(source: &str, dictionary: &mut Dictionary) {
    let tokens: Vec<&str> = TOKEN.find_iter(source).map(|token| token.as_str()).take(MAX_TOKENS).collect();
    for (at, token) in tokens.iter().enumerate() {
        if let Some(text) = token.strip_prefix(['"', '\'']).and_then(|rest| rest.strip_suffix(['"', '\''])) {
            dictionary.add_literal(
                &text.replace("\\n", " ").replace("\\\\", "\0").replace('\\', "").replace('\0', "\\"),
            );
        }
        // Each number counts alone, and so does the longest constant expression that starts here.
        let whole = expression(&mut tokens[at..].iter().copied().take(32).peekable(), 0, 0);
        number(token).into_iter().chain(whole).for_each(|value| dictionary.add_number(value));
    }
}

/// Reads `1_000`, `1'000`, `0x3f`, `1e9` and `5LL`. A fraction loses what follows its point.
fn number(token: &str) -> Option<i128> {
    let digits = token.starts_with(|c: char| c.is_ascii_digit()).then(|| token.replace(['_', '\''], ""))?;
    let digits = digits.trim_end_matches(['l', 'L', 'u', 'U', 'n']);
    match digits.strip_prefix("0x").or(digits.strip_prefix("0X")) {
        Some(hexadecimal) => i128::from_str_radix(hexadecimal, 16).ok(),
        None => digits.parse().ok().or_else(|| Some(digits.parse::<f64>().ok()? as i128)),
    }
}

/// The value of as many tokens as make a constant, using only operators that bind at least as tightly as
/// `level`.
fn expression<'t>(
    tokens: &mut Peekable<impl Iterator<Item = &'t str> + Clone>,
    level: u8,
    depth: u32,
) -> Option<i128> {
    let mut value = match tokens.next()? {
        "(" if depth < MAX_DEPTH => {
            expression(tokens, 0, depth + 1).filter(|_| tokens.next() == Some(")"))?
        }
        token => number(token)?,
    };
    loop {
        let (tightness, apply): (u8, Operator) = match tokens.peek().copied() {
            Some("<<") => (1, |a, b| a.checked_mul(2_i128.checked_pow(b.try_into().ok()?)?)),
            Some("+") => (2, i128::checked_add),
            Some("-") => (2, i128::checked_sub),
            Some("*") => (3, i128::checked_mul),
            Some("/") => (3, i128::checked_div),
            Some("**") => (4, |a, b| a.checked_pow(b.try_into().ok()?)),
            _ => return Some(value),
        };
        let mut rest = tokens.clone();
        rest.next();
        let right = (tightness >= level).then(|| expression(&mut rest, tightness + 1, depth)).flatten();
        let Some(result) = right.and_then(|right| apply(value, right)) else { return Some(value) };
        (value, *tokens) = (result, rest);
    }
}

#[cfg(test)]
mod tests {
    use banrye_input::Rng;

    use super::*;

    fn constant(source: &str) -> Option<i128> {
        let tokens: Vec<&str> = TOKEN.find_iter(source).map(|token| token.as_str()).collect();
        expression(&mut tokens.into_iter().peekable(), 0, 0)
    }

    #[test]
    fn constants_are_read_as_each_language_writes_them() {
        for (source, value) in [
            ("10**9 + 7", 1_000_000_007),
            ("1e9+7;", 1_000_000_007),
            ("(1LL << 40) - 1", (1 << 40) - 1),
            ("1 << 2 + 3", 32),
            ("2 * 10**5 + n", 200_000),
            ("100 - 10 - 1", 89),
            ("1'000'000 / 4", 250_000),
            ("998_244_353L", 998_244_353),
            ("0x3f3f3f3f", 0x3f3f_3f3f),
            ("7 / 0", 7),
        ] {
            assert_eq!(constant(source), Some(value), "{source}");
        }
        assert_eq!([constant("x1 + 2"), constant("(2 + x)")], [None; 2]);
    }

    #[test]
    fn any_source_is_read_to_its_end() {
        let pieces =
            ["9", "1e99", "0x", "'", "\"", "\\", "(", ")", "**", "<<", "/", "-", "*", " ", "\n", "반", "."];
        for stream in 0..3_000 {
            let (mut rng, mut dictionary) = (Rng::new(1, stream), Dictionary::default());
            let junk: String = (0..rng.below(30)).map(|_| *rng.pick(&pieces)).collect();
            collect(&format!("{junk}\n;12345"), &mut dictionary);
            assert!(dictionary.has_number(12_345), "{junk}");
        }
    }
}
