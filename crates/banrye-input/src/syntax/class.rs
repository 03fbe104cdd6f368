//! A class of letters such as `[a-z.#]`.

use std::collections::HashSet;

use banrye_text::{grouped, phrase};

use crate::diagnostic::{Checked, Place, mistake, quoted};
use crate::limits::CLASS_LETTERS;

/// Reads the class that opens at `start`: its letters in the order written, and where it ends.
pub(super) fn read(source: &str, start: usize) -> Checked<(Vec<char>, usize)> {
    let mut written = Vec::new();
    let mut rest = source[start..].char_indices().skip(1).take_while(|(_, c)| !c.is_control());
    let end = loop {
        match rest.next() {
            Some((at, ']')) => break start + at + 1,
            Some((_, '\\')) => written.extend(rest.next().map(|(_, letter)| (letter, true))),
            Some((_, letter)) => written.push((letter, false)),
            None => {
                return mistake(
                    &(start..start + 1),
                    phrase!("this class is never closed", "문자 집합이 닫히지 않았습니다"),
                    phrase!("end it with `]`, as in `[a-z]`", "`[a-z]`처럼 `]`로 닫으세요"),
                );
            }
        }
    };
    let place = start..end;
    refuse_interval(&source[start + 1..end - 1], &place)?;
    Ok((expand(&written, &place)?, end))
}

/// `[1, 100]` and `[1-100]` are meant as ranges of numbers.
fn refuse_interval(inside: &str, place: &Place) -> Checked<()> {
    let is_number = |text: &str| {
        let text = text.trim().trim_start_matches('-');
        text.starts_with(|c: char| c.is_ascii_digit()) && text.chars().all(|c| "0123456789^*e_,".contains(c))
    };
    let is_name =
        |text: &str| text.trim().chars().count() == 1 && text.trim().starts_with(char::is_alphabetic);
    let dashed =
        inside.split_once('-').filter(|(_, high)| high.len() > 1 && !high.ends_with(['*', '^', ',', '_']));
    for (low, high) in [inside.split_once(".."), inside.split_once(','), dashed].into_iter().flatten() {
        if is_number(low) && !low.contains(',') && (is_number(high) || is_name(high)) {
            let (low, high) = (quoted(low.trim()), quoted(high.trim()));
            return mistake(
                place,
                phrase!(
                    "square brackets hold letters, not a range of numbers",
                    "대괄호에는 수의 범위가 아니라 문자를 적습니다"
                ),
                phrase!("write `{low}..{high}`", "`{low}..{high}`처럼 쓰세요"),
            );
        }
    }
    Ok(())
}

fn expand(mut written: &[(char, bool)], place: &Place) -> Checked<Vec<char>> {
    let mut letters = Vec::new();
    while let [(first, _), rest @ ..] = written {
        let (last, rest) = match rest {
            [('-', false), (last, _), rest @ ..] => (last, rest),
            _ => (first, rest),
        };
        if last < first {
            let (first, last) = (quoted(&first.to_string()), quoted(&last.to_string()));
            return mistake(
                place,
                phrase!("`{first}-{last}` runs backwards", "`{first}-{last}`의 순서가 거꾸로입니다"),
                phrase!(
                    "write `{last}-{first}`, or put `-` last if it is one of the letters",
                    "`{last}-{first}`처럼 쓰거나, `-`도 문자라면 맨 끝에 두세요"
                ),
            );
        }
        letters.extend((*first..=*last).filter(|&c| c == ' ' || !(c.is_control() || c.is_whitespace())));
        if letters.len() > CLASS_LETTERS {
            break;
        }
        written = rest;
    }
    if letters.iter().all(|&letter| letter == ' ') || letters.len() > CLASS_LETTERS {
        let most = grouped(CLASS_LETTERS);
        return mistake(
            place,
            phrase!(
                "a class holds from 1 to {most} letters",
                "문자 집합에는 문자가 1개에서 {most}개까지 들어갑니다"
            ),
            phrase!(
                "list the letters that may appear, as in `[a-z]`",
                "`[a-z]`처럼 나올 수 있는 문자를 적으세요"
            ),
        );
    }
    let mut seen = HashSet::new();
    match letters.iter().find(|&&letter| !seen.insert(letter)) {
        None => Ok(letters),
        Some(twice) => {
            let twice = quoted(&twice.to_string());
            mistake(
                place,
                phrase!("`{twice}` is in this class twice", "`{twice}` 문자가 두 번 들어 있습니다"),
                phrase!(
                    "write each letter once, with no commas, quotes or spaces between, as in `[RGB]`",
                    "`[RGB]`처럼 쉼표, 따옴표, 공백 없이 한 번씩만 쓰세요"
                ),
            )
        }
    }
}
