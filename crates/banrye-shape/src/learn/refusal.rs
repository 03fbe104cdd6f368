//! What testlib tells when it refuses a value: the variable's name, and its range or its pattern.

use std::collections::BTreeSet;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Allowed {
    Integers(i128, i128),
    /// Strings of these letters, with the least length and the greatest if there is one.
    Letters(Vec<char>, i128, Option<i128>),
    Words(Vec<String>),
}

/// The variable's name, without the subscript that a validator adds to it.
pub(super) fn name(message: &str) -> Option<&str> {
    let whole = pattern!(r"(?:\[name=|element )([A-Za-z]\w{0,19})").captures(message)?.get(1)?.as_str();
    Some(
        pattern!(r"(?:_(?:[ijk]|ij|\d*))+$")
            .find(whole)
            .map_or(whole, |subscript| &whole[..subscript.start()]),
    )
}

pub(super) fn allowed(message: &str) -> Option<Allowed> {
    if let Some(range) = pattern!(r"Integer .* violates the range \[(\S+), (\S+)\]").captures(message) {
        return Some(Allowed::Integers(number(&range[1])?, number(&range[2])?));
    }
    let source = pattern!(r#"correspond to pattern "(.*)""#).captures(message)?.get(1)?.as_str();
    if pattern!(r"^\(?\w+(?:\|\w+)+\)?$").is_match(source) {
        return Some(Allowed::Words(source.trim_matches(['(', ')']).split('|').map(str::to_owned).collect()));
    }
    let parts =
        pattern!(r"^\[((?:[^\]\\^]|\\.)(?:[^\]\\]|\\.)*)\](?:([+*])|\{(\d{1,9})(?:, ?(\d{1,9}))?\})?$")
            .captures(source)?;
    let length = |group| parts.get(group).and_then(|digits| digits.as_str().parse().ok());
    let (least, most) = match parts.get(2) {
        Some(_) => (1, None),
        None => (length(3).unwrap_or(1), length(4).or(length(3)).or(Some(1))),
    };
    Some(Allowed::Letters(letters(&parts[1]), least, most))
}

/// A number as testlib writes it: in digits, or as `2*10^9`.
fn number(text: &str) -> Option<i128> {
    let Some((front, exponent)) = text.split_once("10^") else { return text.parse().ok() };
    let factor: i128 = if matches!(front, "" | "-") {
        format!("{front}1").parse().ok()?
    } else {
        front.strip_suffix('*')?.parse().ok()?
    };
    factor.checked_mul(10_i128.checked_pow(exponent.parse().ok()?)?)
}

fn letters(class: &str) -> Vec<char> {
    let mut letters = BTreeSet::new();
    for part in pattern!(r"\\?(.)(?:-\\?(.))?").captures_iter(class) {
        let end = |group| part.get(group).and_then(|letter| letter.as_str().chars().next());
        letters.extend(
            end(1)
                .into_iter()
                .flat_map(|first| first..=end(2).unwrap_or(first))
                .filter(|letter| matches!(letter, ' '..='~')),
        );
    }
    letters.into_iter().collect()
}

/// The numbers in a message that could be a limit, the smallest first.
pub(super) fn limits(message: &str) -> Vec<i128> {
    let written = pattern!(r"(?:\d+\*)?10\^\d+|\d{1,3}(?:,\d{3})+|\d+").find_iter(message);
    let numbers = written.filter_map(|found| number(&found.as_str().replace(',', "")));
    // A modulus is no round number, and what is bounded by one stays below it.
    let limit = |number: i128| match number {
        998_244_353 | 1_000_000_007 => Some(number - 1),
        _ => (number >= 50 && number % 10 == 0).then_some(number),
    };
    numbers.filter_map(limit).collect::<BTreeSet<_>>().into_iter().collect()
}
