//! An input as lines of tokens.

use std::ops::Range;

/// An input. Tokens are numbered through the whole text, lines from 0.
#[derive(Clone)]
pub(crate) struct Text {
    source: String,
    tokens: Vec<Token>,
    /// The first token of each line, then the number of tokens.
    line_starts: Vec<usize>,
}

#[derive(Clone)]
struct Token {
    bytes: Range<usize>,
    number: Option<i64>,
}

impl Text {
    pub(crate) fn new(source: impl Into<String>) -> Self {
        let source: String = source.into();
        let (mut tokens, mut line_starts) = (Vec::new(), Vec::new());
        let mut offset = 0;
        for raw in source.split_inclusive('\n') {
            line_starts.push(tokens.len());
            let line = raw.trim_end_matches([' ', '\r', '\n']);
            // Where spaces are data, as in a picture, the line is one word.
            let spaces_are_data = (line.starts_with(' ') || line.contains("  "))
                && !line.split_whitespace().all(|word| number_in(word).is_some());
            let mut at = offset;
            for word in line.split(|c| c == ' ' && !spaces_are_data) {
                if !word.is_empty() {
                    tokens.push(Token { bytes: at..at + word.len(), number: number_in(word) });
                }
                at += word.len() + 1;
            }
            offset += raw.len();
        }
        line_starts.push(tokens.len());
        Self { source, tokens, line_starts }
    }

    pub(crate) fn source(&self) -> &str {
        &self.source
    }

    pub(crate) fn line_count(&self) -> usize {
        self.line_starts.len() - 1
    }

    pub(crate) fn token_count(&self) -> usize {
        self.tokens.len()
    }

    /// The tokens of a line.
    pub(crate) fn line(&self, line: usize) -> Range<usize> {
        self.line_starts[line]..self.line_starts[line + 1]
    }

    pub(crate) fn words(&self, line: usize) -> impl Iterator<Item = &str> {
        self.line(line).map(|token| self.word(token))
    }

    /// A line without its stray spaces.
    pub(crate) fn line_text(&self, line: usize) -> &str {
        match &self.tokens[self.line(line)] {
            [] => "",
            [only] => &self.source[only.bytes.clone()],
            [first, .., last] => &self.source[first.bytes.start..last.bytes.end],
        }
    }

    pub(crate) fn word(&self, token: usize) -> &str {
        &self.source[self.tokens[token].bytes.clone()]
    }

    /// The text from the first of these tokens to the last.
    pub(crate) fn stretch(&self, tokens: Range<usize>) -> &str {
        &self.source[self.bytes(tokens)]
    }

    /// The whole text with another word in the place of these tokens.
    pub(crate) fn replaced(&self, tokens: Range<usize>, word: &str) -> String {
        let bytes = self.bytes(tokens);
        [&self.source[..bytes.start], word, &self.source[bytes.end..]].concat()
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens[tokens.start].bytes.start..self.tokens[tokens.end - 1].bytes.end
    }

    pub(crate) fn letter_count(&self, token: usize) -> usize {
        self.word(token).chars().count()
    }

    pub(crate) fn number(&self, token: usize) -> Option<i64> {
        self.tokens[token].number
    }

    /// The bytes of each line, with its break.
    pub(crate) fn line_spans(&self) -> Vec<Range<usize>> {
        let span = |end: &mut usize, line: &str| Some(std::mem::replace(end, *end + line.len())..*end);
        self.source.split_inclusive('\n').scan(0, span).collect()
    }

    /// The bytes of each word but a line's first, with the space before it.
    pub(crate) fn word_spans(&self) -> Vec<Range<usize>> {
        let lines = (0..self.line_count()).map(|line| &self.tokens[self.line(line)]);
        lines.flat_map(|line| line.windows(2).map(|pair| pair[0].bytes.end..pair[1].bytes.end)).collect()
    }

    /// The bytes of each line's first word, with the space after it, if another word follows.
    pub(crate) fn first_word_spans(&self) -> Vec<Range<usize>> {
        let pairs = (0..self.line_count()).filter_map(|line| self.tokens[self.line(line)].first_chunk());
        pairs.map(|[first, second]| first.bytes.start..second.bytes.start).collect()
    }

    /// The bytes of each letter in the words that have several.
    pub(crate) fn letter_spans(&self) -> Vec<Range<usize>> {
        let words = self.tokens.iter().map(|token| token.bytes.clone()).filter(|word| word.len() > 1);
        let letters = |word: Range<usize>| {
            let places = self.source[word.clone()].char_indices();
            places.map(move |(at, letter)| word.start + at..word.start + at + letter.len_utf8())
        };
        words.flat_map(letters).collect()
    }
}

/// Only an integer in its usual spelling is a number: `007` is a word of three letters. The range leaves
/// room to add two of them.
fn number_in(word: &str) -> Option<i64> {
    let digits = word.strip_prefix('-').unwrap_or(word);
    let usual = word == "0" || digits.starts_with(|c| matches!(c, '1'..='9'));
    word.parse().ok().filter(|value: &i64| usual && value.unsigned_abs() < 1 << 62)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_usual_integers_are_numbers() {
        let text = Text::new("0 -7 007 +1 -0 1.5 99999999999999999999\n");
        let numbers: Vec<_> = text.line(0).map(|token| text.number(token)).collect();
        assert_eq!(numbers, [Some(0), Some(-7), None, None, None, None, None]);
    }

    #[test]
    fn a_picture_keeps_its_spaces() {
        let text = Text::new(" * *\r\n 1  2 \n\n");
        assert_eq!(text.words(0).collect::<Vec<_>>(), [" * *"]);
        assert_eq!(text.words(1).collect::<Vec<_>>(), ["1", "2"]);
        assert_eq!(text.line_count(), 3);
    }
}
