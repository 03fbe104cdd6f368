//! A regular expression over one class, as a deterministic automaton. Since it knows which lengths can
//! still end well from each state, strings that match are built letter by letter, never by luck.

use std::collections::{BTreeSet, HashMap};
use std::iter::Peekable;
use std::str::Chars;

use banrye_text::{Phrase, phrase};

use super::Alphabet;

const MAX_POSITIONS: usize = 200;
const MAX_STATES: usize = 500;
const MAX_LETTERS: usize = 256;

#[derive(Debug)]
pub(crate) struct Pattern {
    /// For each state, the state after each letter. State 0 is the start.
    next: Vec<Vec<usize>>,
    /// For each length, the states from which exactly that many more letters can end in a match. The
    /// table repeats from `cycle` on.
    finishing: Vec<Vec<bool>>,
    cycle: usize,
}

/// Part of an expression in Glushkov's construction, where each written letter is a position.
#[derive(Default)]
struct Part {
    optional: bool,
    first: Vec<usize>,
    last: Vec<usize>,
}

struct Builder<'a> {
    text: Peekable<Chars<'a>>,
    alphabet: &'a Alphabet,
    /// For each position, the letters that it takes and the positions that may follow it.
    positions: Vec<(Vec<bool>, BTreeSet<usize>)>,
}

fn too_complex() -> Phrase {
    phrase!("this pattern is too complex", "패턴이 너무 복잡합니다")
}

fn malformed() -> Phrase {
    phrase!("this pattern cannot be read", "패턴을 읽을 수 없습니다")
}

impl Builder<'_> {
    fn alternatives(&mut self, depth: usize) -> Result<Part, Phrase> {
        let mut all = self.sequence(depth)?;
        while self.text.next_if_eq(&'|').is_some() {
            let other = self.sequence(depth)?;
            all.optional |= other.optional;
            all.first.extend(other.first);
            all.last.extend(other.last);
        }
        Ok(all)
    }

    fn sequence(&mut self, depth: usize) -> Result<Part, Phrase> {
        let mut all = Part { optional: true, ..Part::default() };
        while self.text.peek().is_some_and(|next| !"|)".contains(*next)) {
            let next = self.repeated(depth)?;
            all = self.join(all, next);
        }
        Ok(all)
    }

    fn link(&mut self, from: &[usize], to: &[usize]) {
        from.iter().for_each(|&position| self.positions[position].1.extend(to));
    }

    fn join(&mut self, mut left: Part, mut right: Part) -> Part {
        self.link(&left.last, &right.first);
        left.first.extend(right.first.iter().filter(|_| left.optional));
        right.last.extend(left.last.iter().filter(|_| right.optional));
        Part { optional: left.optional && right.optional, first: left.first, last: right.last }
    }

    fn repeated(&mut self, depth: usize) -> Result<Part, Phrase> {
        let (start, before) = (self.text.clone(), self.positions.len());
        let mut part = self.atom(depth)?;
        let (least, most) = match self.text.next_if(|next| "*+?{".contains(*next)) {
            None => return Ok(part),
            Some('*') => (0, None),
            Some('+') => (1, None),
            Some('?') => (0, Some(1)),
            Some(_) => self.bounds()?,
        };
        if self.positions.len() == before {
            return Err(malformed());
        }
        let (end, copies) = (self.text.clone(), most.unwrap_or(least).max(1));
        let mut all = Part { optional: true, ..Part::default() };
        for copy in 0..copies {
            if copy > 0 {
                self.text = start.clone();
                part = self.atom(depth)?;
            }
            part.optional |= copy >= least;
            if most.is_none() && copy + 1 == copies {
                self.link(&part.last, &part.first);
            }
            all = self.join(all, std::mem::take(&mut part));
        }
        self.text = end;
        Ok(all)
    }

    fn bounds(&mut self) -> Result<(usize, Option<usize>), Phrase> {
        let inside: String = std::iter::from_fn(|| self.text.next_if(|&next| next != '}')).collect();
        self.text.next().ok_or_else(malformed)?;
        let (least, most) = inside.split_once(',').unwrap_or((&inside, &inside));
        match (least.parse::<usize>(), most.parse::<usize>()) {
            (Ok(least), _) if most.is_empty() => Ok((least, None)),
            (Ok(least), Ok(most)) if least.max(1) <= most => Ok((least, Some(most))),
            _ => Err(malformed()),
        }
    }

    fn letter(&mut self, written: char) -> Result<char, Phrase> {
        if written != '\\' {
            return Ok(written);
        }
        match self.text.next().ok_or_else(malformed)? {
            letter if letter.is_ascii_alphabetic() => Err(phrase!(
                "a pattern has no `\\{letter}`, only letters in brackets such as `[0-9]`",
                "패턴에는 `\\{letter}` 대신 `[0-9]`처럼 문자를 적습니다"
            )),
            sign => Ok(sign),
        }
    }

    fn atom(&mut self, depth: usize) -> Result<Part, Phrase> {
        if depth > 20 || self.positions.len() > MAX_POSITIONS {
            return Err(too_complex());
        }
        let (ranges, inverted) = match self.text.next().ok_or_else(malformed)? {
            '(' => {
                let inner = self.alternatives(depth + 1)?;
                return self.text.next().map(|_| inner).ok_or_else(malformed);
            }
            '*' | '+' | '?' | '{' => return Err(malformed()),
            '.' => (Vec::new(), true),
            '[' => self.class()?,
            written => {
                let letter = self.letter(written)?;
                (vec![letter..=letter], false)
            }
        };
        let takes = |symbol: &String| symbol.chars().any(|c| ranges.iter().any(|range| range.contains(&c)));
        let letters: Vec<bool> = self.alphabet.symbols().iter().map(|s| takes(s) != inverted).collect();
        if !letters.contains(&true) {
            return Err(phrase!(
                "this pattern asks for a letter outside the class",
                "패턴에 문자 집합 밖의 문자가 있습니다"
            ));
        }
        self.positions.push((letters, BTreeSet::new()));
        let position = vec![self.positions.len() - 1];
        Ok(Part { optional: false, first: position.clone(), last: position })
    }

    fn class(&mut self) -> Result<(Vec<std::ops::RangeInclusive<char>>, bool), Phrase> {
        let inverted = self.text.next_if_eq(&'^').is_some();
        let mut ranges = Vec::new();
        loop {
            let first = match self.text.next().ok_or_else(malformed)? {
                ']' => return Ok((ranges, inverted)),
                written => self.letter(written)?,
            };
            let mut ahead = self.text.clone();
            match (ahead.next(), ahead.next()) {
                (Some('-'), Some(last)) if last != ']' => {
                    self.text = ahead;
                    ranges.push(first..=self.letter(last)?);
                }
                _ => ranges.push(first..=first),
            }
        }
    }
}

impl Pattern {
    pub(crate) fn new(text: &str, alphabet: &Alphabet) -> Result<Self, Phrase> {
        let letters = alphabet.symbols().len();
        if letters > MAX_LETTERS {
            return Err(too_complex());
        }
        // Position 0 stands before the first letter.
        let positions = vec![(Vec::new(), BTreeSet::new())];
        let mut builder = Builder { text: text.chars().peekable(), alphabet, positions };
        let start = Part { optional: false, first: vec![0], last: vec![0] };
        let whole = builder.alternatives(0)?;
        let whole = builder.join(start, whole);
        if builder.text.next().is_some() {
            return Err(malformed());
        }

        let mut states = vec![vec![0]];
        let mut numbers = HashMap::from([(vec![0], 0)]);
        let mut next: Vec<Vec<usize>> = Vec::new();
        while let Some(state) = states.get(next.len()) {
            let follow: BTreeSet<_> =
                state.iter().flat_map(|&at| &builder.positions[at].1).copied().collect();
            let row = (0..letters).map(|letter| {
                let after: Vec<_> =
                    follow.iter().copied().filter(|&at| builder.positions[at].0[letter]).collect();
                *numbers.entry(after.clone()).or_insert_with(|| {
                    states.push(after);
                    states.len() - 1
                })
            });
            next.push(row.collect());
            if states.len() > MAX_STATES {
                return Err(too_complex());
            }
        }

        let accepting = states.iter().map(|state| state.iter().any(|at| whole.last.contains(at)));
        let mut finishing: Vec<Vec<bool>> = vec![accepting.collect()];
        while finishing.len() <= 2 * MAX_STATES {
            let shorter = &finishing[finishing.len() - 1];
            let longer: Vec<_> = next.iter().map(|row| row.iter().any(|&state| shorter[state])).collect();
            if let Some(cycle) = finishing.iter().position(|earlier| *earlier == longer) {
                return Ok(Self { next, finishing, cycle });
            }
            finishing.push(longer);
        }
        Err(too_complex())
    }

    pub(crate) fn step(&self, state: usize, letter: usize) -> usize {
        self.next[state][letter]
    }

    /// Whether exactly `letters` more letters can lead from the state to a match.
    pub(crate) fn can_finish(&self, state: usize, letters: usize) -> bool {
        let period = self.finishing.len() - self.cycle;
        let row = if letters < self.cycle { letters } else { self.cycle + (letters - self.cycle) % period };
        self.finishing[row][state]
    }

    /// Whether some string with a length in this range matches.
    pub(crate) fn has_length_in(&self, least: usize, most: usize) -> bool {
        (least..=most).take(self.finishing.len()).any(|letters| self.can_finish(0, letters))
    }
}
