//! Sentences in which each formula is one word, so that a phrase can be matched as plain text.
//!
//! "The first line has n (1 ≤ n ≤ 100)" becomes `the first line has T000 (R001)`. Prose is in lower case, so a
//! capital always begins a formula: `N` a constant, `T` a term with names, `R` a relation and `L` a literal.

use std::ops::Range;

use crate::formula::{self, Chain, Dialect, Expr, Formula, is_hangul};
use crate::page::{Line, Section, Style, is_mark, unmarked};

/// The length of the word that stands for a formula.
pub(crate) const ATOM: usize = 4;
const MAX_ATOMS: usize = 1_000;

const NUMBER_WORDS: [&str; 13] = [
    "zero",
    "one once 한 하나 첫",
    "two twice 두 둘",
    "three 세 셋",
    "four 네 넷",
    "five 다섯",
    "six 여섯",
    "seven 일곱",
    "eight 여덟",
    "nine 아홉",
    "ten 열",
    "eleven",
    "twelve",
];

#[derive(Clone, Debug)]
pub(crate) struct Atom {
    pub(crate) formula: Formula,
    /// How the statement spells it.
    pub(crate) text: String,
}

#[derive(Clone, Debug)]
pub(crate) struct Sentence {
    /// The words and atoms, without the closing stop.
    pub(crate) text: String,
    /// The sentence as a person reads it.
    pub(crate) source: String,
    pub(crate) section: Section,
    /// The line of the page that it stands in.
    pub(crate) line: usize,
    /// Whether it is one line of a format's picture.
    pub(crate) is_picture: bool,
    pub(crate) is_korean: bool,
    pub(crate) atoms: Vec<Atom>,
}

impl Sentence {
    /// The atoms in a stretch of the text, each with its place.
    pub(crate) fn atoms_in(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &Atom)> {
        let starts = self.text[range.clone()].match_indices(|letter: char| letter.is_ascii_uppercase());
        starts.filter_map(move |(at, _)| Some((range.start + at, self.atom(&self.text[range.start + at..])?)))
    }

    /// The atom that a text begins with.
    pub(crate) fn atom(&self, text: &str) -> Option<&Atom> {
        text.starts_with(|letter: char| letter.is_ascii_uppercase()).then_some(())?;
        self.atoms.get(text.get(1..ATOM)?.parse::<usize>().ok()?)
    }

    pub(crate) fn terms_in(&self, range: Range<usize>) -> impl Iterator<Item = (usize, &Expr)> {
        self.atoms_in(range).filter_map(|(at, atom)| match &atom.formula {
            Formula::Term(term) => Some((at, term)),
            _ => None,
        })
    }

    pub(crate) fn relations(&self) -> impl Iterator<Item = (usize, &Chain)> {
        self.atoms_in(0..self.text.len()).filter_map(|(at, atom)| match &atom.formula {
            Formula::Relation(chain) => Some((at, chain)),
            _ => None,
        })
    }

    /// The value that an atom or a number word stands for.
    pub(crate) fn value(&self, text: &str) -> Option<Expr> {
        match self.atom(text) {
            Some(Atom { formula: Formula::Term(term), .. }) => Some(term.clone()),
            _ => {
                let value =
                    NUMBER_WORDS.iter().position(|words| words.split(' ').any(|word| word == text))?;
                Some(Expr::number(value as i128))
            }
        }
    }

    /// Whether this place of the text is inside brackets.
    pub(crate) fn is_in_brackets(&self, at: usize) -> bool {
        self.text[..at].matches('(').count() > self.text[..at].matches(')').count()
    }
}

/// The sentences of the sections that can tell about the input.
pub(crate) fn sentences(lines: &[Line], dialect: &Dialect) -> Vec<Sentence> {
    let is_told = |line: &Line| {
        // The rows of a table that has no bounds are a legend.
        let is_legend = line.text.contains('\t')
            && line.style == Style::Prose
            && !line.text.contains(['≤', '<', '≦'])
            && !line.text.contains("이하")
            && line.text.len() < 60;
        line.style != Style::Heading
            && !is_legend
            && matches!(
                line.section,
                Section::Story | Section::Constraints | Section::Input | Section::Output
            )
    };
    let mut all = Vec::<Sentence>::new();
    for (number, line) in lines.iter().enumerate().filter(|(_, line)| is_told(line)) {
        for text in line.text.lines().filter(|text| !unmarked(text).trim().is_empty()) {
            // The number of a listed item is none of the input's.
            let text = pattern!(r"^\s*\d{1,2}\. +(\D)").replace(text, "$1");
            all.extend(split(&formula::normalize(&text), line, number, dialect));
        }
    }
    // Codeforces' Markdown tells the input and the output in the story, and again under their headings.
    let told: Vec<_> =
        all.iter().filter(|each| each.section != Section::Story).map(|each| each.source.clone()).collect();
    all.retain(|each| each.section != Section::Story || !told.contains(&each.source));
    all
}

fn split(text: &str, line: &Line, number: usize, dialect: &Dialect) -> Vec<Sentence> {
    let (mut coded, mut atoms, mut end) = (String::new(), Vec::new(), 0);
    // Where in `text` each byte of `coded` comes from.
    let mut origins = Vec::new();
    let formulas =
        formula::find(text, dialect).into_iter().take(MAX_ATOMS).map(|(place, found)| (place, Some(found)));
    for (place, found) in formulas.chain([(text.len()..text.len(), None)]) {
        for (at, letter) in text[end..place.start]
            .char_indices()
            .filter(|(_, letter)| !is_mark(*letter) && *letter != '\u{8}')
        {
            if !letter.is_whitespace() || !(coded.is_empty() || coded.ends_with(' ')) {
                coded.push(if letter.is_whitespace() { ' ' } else { letter.to_ascii_lowercase() });
                origins.resize(coded.len(), end + at);
            }
        }
        let Some(formula) = found else { break };
        let letter = match &formula {
            Formula::Term(Expr::Text(_)) => 'L',
            Formula::Term(term) if term.is_constant() => 'N',
            Formula::Term(_) => 'T',
            _ => 'R',
        };
        coded.push_str(&format!("{letter}{:03}", atoms.len()));
        origins.resize(coded.len(), place.start);
        atoms.push(Atom { formula, text: unmarked(&text[place.clone()]) });
        end = place.end;
    }
    origins.push(text.len());
    let is_picture = line.style == Style::Verbatim;
    let sentence = |range: Range<usize>| Sentence {
        text: coded[range.clone()]
            .trim_start_matches(['•', '·', '*', '-', '※', ' '])
            .trim_end_matches(if is_picture { &[' '][..] } else { &['.', ' ', ';'] })
            .to_owned(),
        source: readable(&text[if range.start == 0 { 0 } else { origins[range.start] }..origins[range.end]]),
        section: line.section,
        line: number,
        is_picture,
        is_korean: coded[range].contains(is_hangul),
        atoms: atoms.clone(),
    };
    let ends = if is_picture { Vec::new() } else { ends(&coded) };
    let starts = std::iter::once(0).chain(ends.clone());
    let ranges = starts.zip(ends.into_iter().chain([coded.len()]));
    ranges.map(|(start, end)| sentence(start..end)).filter(|sentence| !sentence.text.is_empty()).collect()
}

/// Where each sentence but the last ends. Bounds in brackets after the stop belong to the sentence before.
fn ends(coded: &str) -> Vec<usize> {
    let stop = pattern!(r"(?:[.?!](?: |$)|다\.)(?: ?\((?:[R\d,; ]|단|and)+\)\.? ?)*");
    let is_end = |found: &regex_lite::Match| {
        let before = &coded[..found.start()];
        let is_open = before
            .rfind('(')
            .is_some_and(|open| !before[open..].contains(')') && coded[found.start()..].contains(')'));
        !is_open
            && !coded[found.end()..].starts_with("e.")
            && !["i.e", "i. e", "e.g", "etc", "resp"].iter().any(|short| before.ends_with(short))
    };
    stop.find_iter(coded).filter(is_end).map(|found| found.end()).collect()
}

fn readable(text: &str) -> String {
    let text = text.replace([crate::page::CODE_START, crate::page::CODE_END], "`");
    let text = pattern!(r"([_^])\{ ?(\w+) ?\}").replace_all(&unmarked(&text), "$1$2").into_owned();
    // A formula in the style of code reads better without its quotes, and a lone sign with them.
    let text = pattern!(r"`([^`]*)`").replace_all(&text, |found: &regex_lite::Captures| {
        found[usize::from(found[1].contains(|c: char| c.is_alphanumeric() || c == '\''))].to_owned()
    });
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
