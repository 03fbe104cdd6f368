//! Cards as people type them.

use banrye_solvers::triple::{Card, Colour};
use banrye_text::{Phrase, phrase, tidy};

use super::super::{plural, quoted, unexpected};

/// Card i is the i-th digit in the i-th colour, so `556 RRG`, `556/RRG` and `5R,5R,6G` are the same cards.
pub(super) fn parse(text: &str) -> Result<Vec<Card>, Phrase> {
    let (mut numbers, mut colours) = (Vec::new(), Vec::new());
    for c in tidy(text).chars() {
        match (c, Colour::from_letter(c)) {
            (_, Some(colour)) => colours.push(colour),
            ('1'..='9', _) => numbers.push(c as u8 - b'0'),
            (' ' | ',' | '/' | '[' | ']', _) => {}
            _ => {
                let expected =
                    phrase!("a digit from 1 to 9 or a colour R, G or B", "숫자 1~9 또는 색 R, G, B");
                return Err(unexpected(&expected, &c.to_string()));
            }
        }
    }
    if numbers.len() != colours.len() {
        let (text, digits, letters) = (quoted(text), numbers.len() as u64, colours.len() as u64);
        let (s, t) = (plural(digits), plural(letters));
        return Err(phrase!(
            "{text} has {digits} digit{s} and {letters} colour{t}, but each card needs one of each",
            "{text}에는 숫자가 {digits}개, 색이 {letters}개 있습니다. 카드마다 하나씩 있어야 합니다"
        ));
    }
    Ok(numbers.into_iter().zip(colours).filter_map(|(number, colour)| Card::new(number, colour)).collect())
}

/// `--seen 556 RRG` is written like a hand, but its colours arrive among the hand's `words`, first or last.
/// This takes them back.
pub(super) fn with_stray_colours(seen: &str, words: &mut Vec<&str>) -> String {
    let belongs =
        |word: &str| word.len() == seen.len() && word.chars().all(|c| Colour::from_letter(c).is_some());
    if seen.bytes().all(|byte| byte.is_ascii_digit())
        && words.len() > 1
        && let Some(at) = [0, words.len() - 1].into_iter().find(|&at| belongs(words[at]))
    {
        return format!("{seen} {}", words.remove(at));
    }
    seen.to_owned()
}
