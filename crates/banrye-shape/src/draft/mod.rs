//! Writing an inferred shape down in the description language.

mod rules;
mod sets;

use std::collections::BTreeMap;

use banrye_input::Description;
use banrye_text::{tidy, tr};

use crate::infer::{Cell, Column, Count, Part, Place, Row, Shape, Sightings, Times, Values, Var, shapes};
use crate::text::Text;

const MAX_SAMPLE_BYTES: usize = 4 << 20;

/// A description that accepts the samples, under a comment that marks its bounds as guesses. `None` if the
/// language has no way to say what they look like.
pub fn draft(samples: &[&str]) -> Option<String> {
    let clean = |sample: &str| {
        let sample = tidy(sample);
        let lines = sample.lines().map(|line| line.split_whitespace().collect::<Vec<_>>().join(" ") + "\n");
        Text::new(lines.filter(|line| line != "\n").collect::<String>())
    };
    let texts: Vec<Text> =
        samples.iter().filter(|sample| sample.len() <= MAX_SAMPLE_BYTES).map(|s| clean(s)).collect();
    let texts: Vec<&Text> = texts.iter().filter(|text| text.token_count() > 0).collect();
    if texts.is_empty() {
        return None;
    }
    let notice = tr!(
        "# guess: drafted from the samples. Correct the bounds from the statement, then delete this line.",
        "# 추측: 예제만 보고 쓴 초안입니다. 문제의 입력 조건대로 범위를 고친 뒤 이 줄을 지우세요."
    );
    let mut drafts = shapes(&texts).into_iter().chain([Shape::plain()]).filter_map(|shape| {
        let sightings = shape.sightings(&texts);
        let mut writer = Writer {
            shape: &shape,
            cells: shape.cells(&sightings),
            sightings: &sightings,
            names: BTreeMap::new(),
        };
        Some(format!("{notice}\n{}\n", writer.parts(&shape.parts, false)?.join("\n")))
    });
    drafts.find(|draft| {
        Description::parse(draft)
            .is_ok_and(|parsed| samples.iter().all(|sample| parsed.validate(sample).is_ok()))
    })
}

struct Writer<'a> {
    shape: &'a Shape,
    sightings: &'a Sightings<'a>,
    cells: BTreeMap<Column, Vec<Cell<'a>>>,
    names: BTreeMap<Column, String>,
}

impl<'a> Writer<'a> {
    fn parts(&mut self, parts: &[Part], in_table: bool) -> Option<Vec<String>> {
        let mut lines = Vec::new();
        for part in parts {
            match part {
                Part::Line(slot) => {
                    lines.push(self.line(*slot, in_table)?);
                    lines.extend(self.list_rule(*slot));
                }
                Part::Repeat(times, body) => lines.extend(self.repeat(times, body)?),
            }
        }
        Some(lines)
    }

    fn repeat(&mut self, times: &Times, body: &[Part]) -> Option<Vec<String>> {
        let only = if let [Part::Line(slot)] = *body { Some(slot) } else { None };
        let header = match times {
            Times::Counted(count) if only.is_some() => format!("{} lines", self.count(*count)?),
            Times::Counted(count) => format!("{} times", self.count(*count)?),
            Times::Until(marker) => format!("until {}", sets::quoted(marker)),
            Times::UntilEnd => "until eof".to_owned(),
        };
        let block = |header: String, lines: Vec<String>| {
            Some([header].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect())
        };
        let Some(slot) = only else { return block(format!("{header}:"), self.parts(body, false)?) };
        if let (Times::Counted(_), Some(kinds)) = (times, self.kinds(slot)) {
            return block(format!("{header}, one of:"), kinds);
        }
        match &self.parts(body, true)?[..] {
            [line] => {
                let rule = self.graph_rule(slot, times);
                let order =
                    if rule.is_none() { self.order_rule(slot).unwrap_or_default() } else { String::new() };
                Some([format!("{header}: {line}{order}")].into_iter().chain(rule).collect())
            }
            lines => block(format!("{header}:"), lines.to_vec()),
        }
    }

    fn line(&mut self, slot: usize, in_table: bool) -> Option<String> {
        let row = &self.shape.rows[slot];
        let whole = Column { slot, kind: 0, field: 0 };
        if *row == Row::Ragged && matches!(self.shape.columns.get(&whole), Some(Values::Numbers { .. })) {
            let longest = self.sightings.0[slot].iter().map(Place::width).max()?;
            let (set, name) = (self.set(whole)?, self.name(whole, self.name_choices(whole, true, in_table)));
            return Some(format!("{name}[{}] {set}", sets::integers(1, longest as i64, 1)));
        }
        if matches!(row, Row::Ragged | Row::Tagged(_)) {
            let lines = self.sightings.0[slot].iter().map(|place| place.text.line_text(place.line));
            let name = self.name(whole, &["text"]);
            return Some(format!("{name} is {}", sets::words(&lines.collect::<Vec<_>>(), None)?));
        }
        self.fields(slot, 0, 0..row.head(), in_table)
    }

    /// The alternatives of a table of queries.
    fn kinds(&mut self, slot: usize) -> Option<Vec<String>> {
        let kinds = match &self.shape.rows[slot] {
            Row::Tagged(kinds) => {
                kinds.iter().enumerate().map(|(kind, (tag, width))| (kind, &**tag, *width)).collect()
            }
            Row::Fields(width) => {
                let tags = sets::few_words(&self.words(Column { slot, kind: 0, field: 0 })?)?;
                tags.into_iter().map(|tag| (0, tag, *width)).collect::<Vec<_>>()
            }
            _ => return None,
        };
        let line = |(kind, tag, width)| match width {
            1 => Some(sets::quoted(tag)),
            _ => Some(format!("{}, {}", sets::quoted(tag), self.fields(slot, kind, 1..width, true)?)),
        };
        kinds.into_iter().map(line).collect()
    }

    /// Neighbours that share a set share its mention: `u v in 1..N`.
    fn fields(
        &mut self,
        slot: usize,
        kind: usize,
        fields: std::ops::Range<usize>,
        in_table: bool,
    ) -> Option<String> {
        let list = self.shape.rows[slot].count().map(|count| (fields.end, Some(count)));
        let mut declared: Vec<(String, String)> = Vec::new();
        for (field, count) in fields.map(|field| (field, None)).chain(list) {
            let column = Column { slot, kind, field };
            let set = self.set(column)?;
            let mut name = self.name(column, self.name_choices(column, count.is_some(), in_table));
            if let Some(count) = count {
                name = format!("{name}[{}]", self.count(count)?);
            }
            match declared.last_mut() {
                Some((names, shared)) if *shared == set && count.is_none() => *names += &format!(" {name}"),
                _ => declared.push((name, set)),
            }
        }
        let declared: Vec<String> = declared.iter().map(|(names, set)| format!("{names} {set}")).collect();
        (!declared.is_empty()).then(|| declared.join(", "))
    }

    fn set(&self, column: Column) -> Option<String> {
        Some(match self.shape.columns.get(&column)? {
            &Values::Numbers { least, most, .. } => match self.trusted_bound(column) {
                Some((name, true)) => format!("in {}..{name}-1", least.min(0)),
                Some((name, false)) => format!("in {}..{name}", least.min(1)),
                None => format!("in {}", sets::integers(least, most, self.cells[&column].len())),
            },
            Values::Words { length, .. } => {
                let words = self.words(column)?;
                match sets::other_numbers(&words).filter(|_| length.is_none()) {
                    Some(range) => format!("in {range}"),
                    None => {
                        format!("is {}", sets::words(&words, length.and_then(|length| self.count(length)))?)
                    }
                }
            }
        })
    }

    fn words(&self, column: Column) -> Option<Vec<&'a str>> {
        Some(self.cells.get(&column)?.iter().map(|(place, token)| place.text.word(*token)).collect())
    }

    /// The name of a column's bound, and whether its indices run from 0; only where chance is an unlikely cause.
    fn trusted_bound(&self, column: Column) -> Option<(&str, bool)> {
        let &Values::Numbers { bound: Some(bound), .. } = self.shape.columns.get(&column)? else {
            return None;
        };
        let bounded = self.shape.columns.iter().filter(
            |(_, values)| matches!(values, Values::Numbers { bound: Some(other), .. } if *other == bound),
        );
        let cells: Vec<&Cell> = bounded.flat_map(|(column, _)| &self.cells[column]).collect();
        let from_zero = self.shape.from_zero.contains(&bound);
        let reaches = |(place, token): &&Cell| {
            place.text.number(*token).map(|value| value + i64::from(from_zero)) == place.value(bound)
        };
        let counts = self.shape.counters.contains(&bound);
        let trusted = cells.len() >= if counts { 2 } else { 6 } && cells.iter().any(reaches);
        Some((self.var_name(bound)?, from_zero)).filter(|_| trusted && !self.counts_cases(bound))
    }

    /// Whether this number counts independent cases, whose values it has no reason to bound.
    fn counts_cases(&self, var: Var) -> bool {
        let [Part::Line(0), Part::Repeat(Times::Counted(count), body)] = &self.shape.parts[..] else {
            return false;
        };
        *count == Count::Linear { of: var, times: 1, plus: 0 }
            && self.shape.rows[0] == Row::Fields(1)
            && body.len() > 1
    }

    fn var_name(&self, var: Var) -> Option<&str> {
        self.names.get(&Column { slot: var.slot, kind: 0, field: var.field }).map(String::as_str)
    }

    fn count(&self, count: Count) -> Option<String> {
        Some(match count.map(|var| self.var_name(var))? {
            Count::Fixed(length) => length.to_string(),
            Count::Linear { of, times, plus } => {
                let times = if times == 1 { String::new() } else { format!("{times}*") };
                let plus = if plus == 0 { String::new() } else { format!("{plus:+}") };
                format!("{times}{of}{plus}")
            }
            Count::Sum(a, b) => format!("{a}+{b}"),
            Count::Product(a, b) => format!("{a}*{b}"),
            Count::PowerOfTwo(of) => format!("2^{of}"),
        })
    }

    fn name_choices(&self, column: Column, is_list: bool, in_table: bool) -> &'static [&'static str] {
        let var = Var { slot: column.slot, field: column.field };
        let is_word = self.words(column).is_some_and(|words| sets::other_numbers(&words).is_none());
        match self.shape.columns.get(&column) {
            _ if is_list && in_table => &["row", "cells"],
            _ if is_list => &["A", "B", "C", "D", "E"],
            Some(Values::Words { .. }) if is_word && in_table => &["s", "t", "word"],
            Some(Values::Words { .. }) if is_word => &["S", "P", "W"],
            _ if self.counts_cases(var) => &["T"],
            _ if in_table && self.trusted_bound(column).is_some() => &["u", "v", "i", "j", "p", "q"],
            _ if in_table => &["x", "y", "z", "w", "a", "b", "c", "d"],
            _ => &["N", "M", "K", "Q", "L", "R", "X", "Y", "Z"],
        }
    }

    /// Gives a column the first of these names that is free.
    fn name(&mut self, column: Column, choices: &[&str]) -> String {
        let numbered = (2..).map(|number| format!("{}{number}", choices[0]));
        let mut candidates = choices.iter().map(|&name| name.to_owned()).chain(numbered);
        let name =
            candidates.find(|name| !self.names.values().any(|taken| taken == name)).unwrap_or_default();
        // Alternatives that share their columns keep their earlier names reserved.
        if let Some(earlier) = self.names.insert(column, name.clone()) {
            self.names.insert(Column { kind: usize::MAX - self.names.len(), ..column }, earlier);
        }
        name
    }

    /// The lines of a slot, in runs that follow one another.
    fn tables(&self, slot: usize) -> impl Iterator<Item = &[Place<'_>]> {
        self.sightings.0[slot].chunk_by(|a, b| std::ptr::eq(a.text, b.text) && a.line + 1 == b.line)
    }
}
