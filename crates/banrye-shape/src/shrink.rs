//! Shrinking an input that no description reads, by deleting lines, words and letters and lowering numbers.
//!
//! Nothing is known of the format, so most candidates are illegal, and the oracle must tell which.

use std::collections::BTreeSet;
use std::ops::Range;

use banrye_input::Probe;

use crate::text::Text;

/// How many of the numbers before a deleted stretch are each tried as its count, from the nearest and the first.
const COUNTS: usize = 2;
/// Among this few pieces, a stretch is tried at every place.
const FEW_PIECES: usize = 64;

type Pieces = fn(&Text) -> Vec<Range<usize>>;

/// The smallest input found on which the oracle answers [`Probe::Fails`], or `failing` itself.
pub fn shrink(failing: &str, oracle: &mut dyn FnMut(&str) -> Probe) -> String {
    let mut shrinker = Shrinker { best: Text::new(failing), oracle };
    loop {
        let before = shrinker.best.source().to_owned();
        let kinds: [Pieces; 4] =
            [Text::line_spans, Text::word_spans, Text::first_word_spans, Text::letter_spans];
        let deleted = kinds.into_iter().try_for_each(|kind| shrinker.delete(kind));
        let ended = deleted.and_then(|()| shrinker.narrow()).and_then(|()| shrinker.lower());
        if ended.is_none() || shrinker.best.source() == before {
            return shrinker.best.source().to_owned();
        }
    }
}

/// Each method gives `None` once the oracle has said to stop.
struct Shrinker<'a> {
    best: Text,
    oracle: &'a mut dyn FnMut(&str) -> Probe,
}

impl Shrinker<'_> {
    fn offer(&mut self, candidates: impl IntoIterator<Item = String>) -> Option<bool> {
        for candidate in candidates {
            match (self.oracle)(&candidate) {
                Probe::Fails => self.best = Text::new(candidate),
                Probe::Passes => continue,
                Probe::Stop => return None,
            }
            return Some(true);
        }
        Some(false)
    }

    fn delete(&mut self, kind: Pieces) -> Option<()> {
        let mut pieces = kind(&self.best);
        let halves = (0..=pieces.len().max(1).ilog2()).rev().map(|power| 1 << power);
        for width in halves.chain([3, 5, 6]) {
            let mut end = pieces.len();
            while let Some(start) = end.checked_sub(width) {
                let stretch = &pieces[start..end];
                // Words and letters go only from within one line or one word.
                let is_whole = stretch.windows(2).all(|pair| pair[0].end == pair[1].start);
                let bytes = stretch[0].start..stretch[width - 1].end;
                if is_whole && self.offer(without(&self.best, bytes, width as i64))? {
                    pieces = kind(&self.best);
                }
                end = (if pieces.len() <= FEW_PIECES { end - 1 } else { start }).min(pieces.len());
            }
        }
        Some(())
    }

    /// Deletes the same places from all lines that are as long as the last, since they may have to stay so.
    fn narrow(&mut self) -> Option<()> {
        let length = |text: &Text| text.source().lines().next_back().map_or(0, |last| last.chars().count());
        for width in (0..length(&self.best).max(1).ilog2()).rev().map(|power| 1 << power) {
            for start in (0..length(&self.best)).step_by(width).rev() {
                let whole = length(&self.best);
                let narrowed = |line: &str| {
                    let is_cut = line.chars().count() == whole && width < whole;
                    let kept = line
                        .chars()
                        .enumerate()
                        .filter(|(at, _)| !is_cut || !(start..start + width).contains(at));
                    kept.map(|(_, letter)| letter).chain(['\n']).collect::<String>()
                };
                let candidate: String = self.best.source().lines().map(narrowed).collect();
                self.offer((candidate.len() < self.best.source().len()).then_some(candidate))?;
            }
        }
        Some(())
    }

    fn lower(&mut self) -> Option<()> {
        for token in 0..self.best.token_count() {
            while let Some(value) = self.best.number(token) {
                let mut lower = vec![0, 1, value / 2, value - value / 16, value - value.signum()];
                lower.retain(|lower| lower.abs() < value.abs());
                lower.dedup();
                let with = |lower: &i64| self.best.replaced(token..token + 1, &lower.to_string());
                if !self.offer(lower.iter().map(with).collect::<Vec<_>>())? {
                    break;
                }
            }
        }
        Some(())
    }
}

/// The text without these bytes: as it is, and with numbers before them lowered, as they may count what went.
fn without(text: &Text, bytes: Range<usize>, pieces: i64) -> Vec<String> {
    let (front, back) = (Text::new(&text.source()[..bytes.start]), &text.source()[bytes.end..]);
    let line = |before: usize| front.line_count().checked_sub(before).map_or(0..0, |line| front.line(line));
    let is_count = |token: &usize| front.number(*token).is_some_and(|count| count > 0);
    let near = [0..front.token_count(), line(1), line(2)];
    let counts: BTreeSet<_> =
        near.into_iter().flat_map(|tokens| tokens.filter(is_count).take(COUNTS)).collect();
    let lowered = |text: &Text, token: usize, by: i64| {
        let count = text.number(token).filter(|count| *count >= by)?;
        Some(text.replaced(token..token + 1, &(count - by).to_string()))
    };
    // Several lines may be one test case, and a second count may have to follow the first.
    let amounts = BTreeSet::from([pieces, 1]);
    let singly =
        amounts.iter().rev().flat_map(|by| counts.iter().filter_map(|token| lowered(&front, *token, *by)));
    let both = (front.token_count() > 1).then(|| lowered(&Text::new(lowered(&front, 0, pieces)?), 1, pieces));
    [front.source().to_owned()]
        .into_iter()
        .chain(singly)
        .chain(both.flatten())
        .map(|front| front + back)
        .collect()
}
