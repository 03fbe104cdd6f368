//! The patterns in which the tables of phrases are written.
//!
//! A template is a regular expression over a sentence's text, with these slots:
//!
//! | Slot | Matches |
//! | --- | --- |
//! | `{term}`, `{number}`, `{literal}`, `{relation}` | one formula of that kind |
//! | `{value}` | a term, a constant or a number word |
//! | `{low}`, `{high}`, `{above}`, `{below}`, `{exactly}`, `{count}` | a value, kept under that name |
//! | `{unit}` | a Korean word of measure, if there is one |
//! | `{word}` | any one word |
//!
//! An English template matches whole words. In a Korean one every space may be left out, as writers often do.

use std::ops::Range;
use std::sync::OnceLock;

use regex_lite::{Captures, Match, Regex};

use crate::formula::{Expr, is_hangul};
use crate::sentence::Sentence;

const ENGLISH_VALUE: &str =
    r"(?:[NT]\d{3}|zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve)";
const KOREAN_VALUE: &str = r"(?:[NT]\d{3}|하나|한|두|세|네|다섯|여섯|일곱|여덟|아홉|열)";
const UNIT: &str =
    "개|명|자리|글자|자|번|원|분|초|일|점|칸|장|마리|도|시간|회|층|년|살|대|곡|권|편|세|표|kg|cm|km|m|g";

/// A template, which is compiled when it is first needed.
pub(crate) struct Template {
    text: &'static str,
    is_english: OnceLock<bool>,
    compiled: OnceLock<Regex>,
}

/// A template that is compiled once.
macro_rules! template {
    ($text:expr) => {{
        static TEMPLATE: $crate::template::Template = $crate::template::Template::new($text);
        &TEMPLATE
    }};
}

/// Declares a table whose rows are a meaning and the templates that say it.
macro_rules! phrases {
    ($(#[$doc:meta])* $visibility:vis static $name:ident: $meaning:ty = { $($value:expr => [$($text:expr),+ $(,)?]),* $(,)? }) => {
        $(#[$doc])*
        $visibility static $name: &[($meaning, &$crate::template::Template)] = &[$($(($value, template!($text))),+),*];
    };
}

impl Template {
    pub(crate) const fn new(text: &'static str) -> Self {
        Self { text, is_english: OnceLock::new(), compiled: OnceLock::new() }
    }

    pub(crate) fn regex(&self) -> &Regex {
        self.compiled.get_or_init(|| {
            let is_korean = !self.is_english();
            let value = if is_korean { KOREAN_VALUE } else { ENGLISH_VALUE };
            let mut text = self
                .text
                .replace(" ?", "\u{1}")
                .replace("[^ ", "[^\\s")
                .replace(' ', if is_korean { r"\s*" } else { r"\s+" })
                .replace('\u{1}', r"\s*");
            // A slot may stand in several alternatives, so each use gets a group of its own.
            let mut uses = 0;
            text = pattern!(r"\{(low|high|above|below|exactly|count|unit)\}|\(\?P<(\w+)>")
                .replace_all(&text, |slot: &Captures| {
                    uses += 1;
                    match slot.get(1).map(|name| name.as_str()) {
                        Some("unit") => format!("(?P<unit_{uses}>{UNIT})?"),
                        Some(name) => format!("(?P<{name}_{uses}>{value})"),
                        None => format!("(?P<{}_{uses}>", &slot[2]),
                    }
                })
                .into_owned();
            let slots = [
                ("{value}", value),
                ("{term}", r"T\d{3}"),
                ("{number}", r"N\d{3}"),
                ("{literal}", r"L\d{3}"),
                ("{relation}", r"R\d{3}"),
                ("{word}", r"[\w'가-힣-]+"),
            ];
            for (slot, pattern) in slots {
                text = text.replace(slot, pattern);
            }
            let whole = if is_korean { text } else { format!(r"(?:\b|^)(?:{text})(?:\b|$)") };
            Regex::new(&whole).expect("the template is valid")
        })
    }

    fn is_english(&self) -> bool {
        *self.is_english.get_or_init(|| {
            !self.text.contains(is_hangul)
                && pattern!(r"\{\w+\}|\\\w|P<\w+>")
                    .replace_all(self.text, "")
                    .contains(|letter: char| letter.is_ascii_lowercase())
        })
    }

    /// Whether it is written in the sentence's language, or has only signs.
    pub(crate) fn suits(&self, sentence: &Sentence) -> bool {
        if sentence.is_korean { !self.is_english() } else { !self.text.contains(is_hangul) }
    }

    pub(crate) fn is_match(&self, text: &str) -> bool {
        self.regex().is_match(text)
    }

    pub(crate) fn find<'a>(&'a self, text: &'a str) -> impl Iterator<Item = Found<'a>> {
        self.regex().captures_iter(text).map(|captures| Found { regex: self.regex(), captures })
    }
}

/// One match of a template.
pub(crate) struct Found<'a> {
    regex: &'a Regex,
    captures: Captures<'a>,
}

impl<'a> Found<'a> {
    pub(crate) fn place(&self) -> Range<usize> {
        self.captures.get(0).map_or(0..0, |whole| whole.range())
    }

    /// Its place without a `keep` group that it begins with.
    pub(crate) fn own_place(&self) -> Range<usize> {
        let place = self.place();
        self.slot("keep").filter(|kept| kept.start() == place.start).map_or(place.start, |kept| kept.end())
            ..place.end
    }

    /// What a slot or a named group matched.
    pub(crate) fn slot(&self, name: &str) -> Option<Match<'a>> {
        let is_use = |own: &str| own.rsplit_once('_').is_some_and(|(own, _)| own == name);
        let mut groups = self.regex.capture_names().zip(self.captures.iter());
        groups.find_map(|(own, found)| found.filter(|_| own.is_some_and(is_use)))
    }

    pub(crate) fn value(&self, name: &str, sentence: &Sentence) -> Option<Expr> {
        sentence.value(self.slot(name)?.as_str())
    }
}

/// Every match of a table in a text of a sentence, from left to right. Where two overlap, the earlier row wins.
pub(crate) fn all<'a, T: Copy>(
    table: &[(T, &'a Template)],
    sentence: &Sentence,
    text: &'a str,
) -> Vec<(T, Found<'a>)> {
    let mut all: Vec<(T, Found)> = Vec::new();
    for (meaning, template) in table.iter().filter(|(_, template)| template.suits(sentence)) {
        for found in template.find(text) {
            let new = found.place();
            if all.iter().map(|(_, old)| old.place()).all(|old| old.end <= new.start || new.end <= old.start)
            {
                all.push((*meaning, found));
            }
        }
    }
    all.sort_by_key(|(_, found)| found.place().start);
    all
}
