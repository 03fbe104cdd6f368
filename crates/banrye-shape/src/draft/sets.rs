//! Guessing the set that some values come from. A guess stays near what was seen, because an input outside
//! the problem's real bounds could accuse a correct program.

use std::collections::BTreeSet;

/// The range for `seen` integers from `least` to `most`.
pub(super) fn integers(least: i64, most: i64, seen: usize) -> String {
    // Many values, all of them tiny, are the codes of cells.
    if seen >= 12 && least >= -1 && most <= 3 {
        return format!("{least}..{}", most.max(1));
    }
    let limit = round_up(least.unsigned_abs().max(most.unsigned_abs()).to_string().as_str());
    match least {
        ..0 => format!("-{limit}..{limit}"),
        _ => format!("{}..{limit}", least.min(1)),
    }
}

/// The least power of ten, from 10, that is at least the natural number spelled by `digits`.
fn round_up(digits: &str) -> String {
    match exponent(digits) {
        exponent @ ..=4 => format!("1{}", "0".repeat(exponent)),
        exponent => format!("10^{exponent}"),
    }
}

fn exponent(digits: &str) -> usize {
    (digits.len() - usize::from(digits.trim_end_matches('0') == "1")).max(1)
}

/// The range for decimals, or for integers too long for a machine word.
pub(crate) fn other_numbers(words: &[&str]) -> Option<String> {
    let (mut longest, mut places, mut negative) = ("", 0, false);
    for word in words {
        let unsigned = word.strip_prefix('-').unwrap_or(word);
        let (whole, fraction) = unsigned.split_once('.').unwrap_or((unsigned, ""));
        let digits = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
        if !digits || whole.is_empty() || (whole.len() > 1 && whole.starts_with('0')) || word.ends_with('.') {
            return None;
        }
        longest = std::cmp::max_by_key(longest, whole, |whole| (whole.len(), *whole));
        places = places.max(fraction.len());
        negative |= unsigned != *word;
    }
    let zeros = "0".repeat(places);
    let (zero, limit) = match places {
        0 if words.iter().all(|word| word.bytes().all(|byte| matches!(byte, b'0' | b'1'))) => return None,
        0 => (if words.contains(&"0") { "0" } else { "1" }.to_owned(), round_up(longest)),
        _ => (format!("0.{zeros}"), format!("1{}.{zeros}", "0".repeat(longest.len()))),
    };
    Some(if negative { format!("-{limit}..{limit}") } else { format!("{zero}..{limit}") })
}

/// `… chars of […]`. `length` is the count that the words follow, if there is one.
pub(super) fn words(words: &[&str], length: Option<String>) -> Option<String> {
    let lengths = || words.iter().map(|word| word.chars().count());
    let (shortest, longest) = (lengths().min()?, lengths().max()?);
    let length = length.unwrap_or_else(|| match shortest == longest && (words.len() >= 3 || longest == 1) {
        true => longest.to_string(),
        false => format!("1..{}", round_up(&longest.to_string())),
    });
    Some(format!("{length} chars of [{}]", class(words)))
}

fn class(words: &[&str]) -> String {
    let mut letters: BTreeSet<char> = words.iter().flat_map(|word| word.chars()).collect();
    let mut class = String::new();
    let spelled = letters.range('a'..='z').count() > 3;
    for (first, last) in [('0', '9'), ('A', 'Z'), ('a', 'z')] {
        // A few letters are symbols, as in `RGB`; more are a sample of their alphabet.
        let seen = letters.range(first..=last).count();
        if seen > if first == 'a' { 3 } else { 5 } || (seen > 0 && spelled && first == 'A') {
            letters.retain(|letter| !(first..=last).contains(letter));
            class.extend([first, '-', last]);
        }
    }
    for letter in letters {
        if matches!(letter, '\\' | ']' | '[' | '-' | '^' | ',') {
            class.push('\\');
        }
        class.push(letter);
    }
    class
}

/// The distinct words, if they are a few commands that recur.
pub(crate) fn few_words<'a>(words: &[&'a str]) -> Option<Vec<&'a str>> {
    let distinct = Vec::from_iter(words.iter().copied().collect::<BTreeSet<_>>());
    let spoken = |word: &&str| word.bytes().all(|byte| byte.is_ascii_alphabetic() || byte == b'_');
    let varied = distinct.iter().any(|word| word.len() != distinct[0].len());
    (distinct.iter().all(spoken) && varied && distinct.len() <= 6 && words.len() >= 2 * distinct.len())
        .then_some(distinct)
}

pub(crate) fn quoted(text: &str) -> String {
    format!("\"{}\"", text.replace('\\', "\\\\").replace('"', "\\\""))
}
