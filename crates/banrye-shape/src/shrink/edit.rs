//! Changes to a text, gathered and then printed in one go.

use std::collections::BTreeMap;
use std::ops::Range;

use super::layout::Items;
use crate::text::Text;

pub(crate) struct Edit<'a> {
    text: &'a Text,
    deleted_lines: Vec<bool>,
    deleted_tokens: Vec<bool>,
    replaced: BTreeMap<usize, String>,
    pub(crate) deletes: bool,
}

impl<'a> Edit<'a> {
    pub(crate) fn of(text: &'a Text) -> Self {
        Self {
            text,
            deleted_lines: vec![false; text.line_count()],
            deleted_tokens: vec![false; text.token_count()],
            replaced: BTreeMap::new(),
            deletes: false,
        }
    }

    pub(crate) fn set(&mut self, token: usize, word: impl ToString) {
        self.replaced.insert(token, word.to_string());
    }

    /// Deletes a run of items. Letters are deleted from the word as it was, so only once for each word.
    pub(crate) fn delete(&mut self, items: &Items, run: Range<usize>) {
        self.deletes = true;
        match items {
            Items::Lines(starts) => self.deleted_lines[starts[run.start]..starts[run.end]].fill(true),
            Items::Tokens(tokens) => self.deleted_tokens[tokens.clone()][run].fill(true),
            Items::Letters { token, .. } => {
                let letters = self.text.word(*token).chars().enumerate();
                let kept = letters.filter(|(at, _)| !run.contains(at)).map(|(_, letter)| letter);
                self.replaced.insert(*token, kept.collect());
            }
        }
    }

    pub(crate) fn print(&self) -> String {
        let mut printed = String::with_capacity(self.text.source().len());
        let mut replaced = self.replaced.iter().peekable();
        for line in (0..self.text.line_count()).filter(|&line| !self.deleted_lines[line]) {
            let start = printed.len();
            for token in self.text.line(line).filter(|&token| !self.deleted_tokens[token]) {
                while replaced.next_if(|(at, _)| **at < token).is_some() {}
                let word =
                    replaced.next_if(|(at, _)| **at == token).map_or(self.text.word(token), |(_, new)| new);
                if printed.len() > start && !word.is_empty() {
                    printed.push(' ');
                }
                printed.push_str(word);
            }
            printed.push('\n');
        }
        printed
    }
}
