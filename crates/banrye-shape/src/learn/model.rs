//! What has been learned so far, and its text in the description language.

use std::collections::BTreeMap;

use banrye_input::Description;

use crate::draft::quoted;
use crate::infer::{Column, Count, Part, Row, Shape, Times, Var};

#[derive(Clone)]
pub(super) struct Model<'a> {
    pub(super) shape: &'a Shape,
    pub(super) fields: BTreeMap<Column, Field>,
    pub(super) rules: Vec<Rule>,
}

#[derive(Clone)]
pub(super) struct Field {
    pub(super) name: String,
    pub(super) set: Set,
    /// The fewest and the most values on a line whose length nothing counts.
    pub(super) items: Option<(usize, usize)>,
}

#[derive(Clone)]
pub(super) enum Set {
    Integers(Range),
    /// Strings of these letters, in order.
    Letters(Vec<char>, Range),
    /// The words that follow the name, as they stand.
    Other(String),
}

#[derive(Clone, Default)]
pub(super) struct Range {
    pub(super) low: End,
    pub(super) high: End,
    /// Whether the high end is only the largest that was seen.
    pub(super) is_open: bool,
}

/// A number, a formula of earlier values, or whichever of the two is the tighter.
#[derive(Clone, Default, PartialEq)]
pub(super) struct End {
    pub(super) constant: Option<i128>,
    pub(super) formula: Option<String>,
}

#[derive(Clone, PartialEq)]
pub(super) struct Rule {
    pub(super) slot: usize,
    pub(super) reach: Reach,
    pub(super) text: String,
}

/// What a rule stands after.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Reach {
    /// Each line of this kind of query, or each line where there are no kinds.
    Line(usize),
    /// The block that holds its slot.
    Block,
    Input,
}

impl End {
    pub(super) fn of(constant: i128) -> Self {
        Self { constant: Some(constant), formula: None }
    }

    fn text(&self, tighter: &str) -> String {
        let number = |value: i128| {
            let digits = value.to_string();
            match (digits.trim_end_matches('0'), digits.len() - digits.trim_end_matches('0').len()) {
                (one @ ("1" | "-1"), zeros @ 5..) => format!("{one}0^{zeros}"),
                (front, zeros @ 5..) => format!("{front}*10^{zeros}"),
                _ => digits,
            }
        };
        match (self.constant.map(number), &self.formula) {
            (Some(constant), Some(formula)) => format!("{tighter}({formula}, {constant})"),
            (constant, formula) => constant.or(formula.clone()).unwrap_or_default(),
        }
    }
}

impl Range {
    pub(super) fn between(low: i128, high: i128) -> Self {
        Self { low: End::of(low), high: End::of(high), is_open: false }
    }

    fn text(&self) -> String {
        format!("{}..{}", self.low.text("max"), self.high.text("min"))
    }
}

impl Set {
    /// The range of its numbers, or of its strings' lengths.
    pub(super) fn range(&mut self) -> Option<&mut Range> {
        match self {
            Self::Integers(range) | Self::Letters(_, range) => Some(range),
            Self::Other(_) => None,
        }
    }

    fn text(&self) -> String {
        match self {
            Self::Integers(range) => format!("in {}", range.text()),
            Self::Letters(letters, length) if length.low == length.high => {
                format!("is {} chars of [{}]", length.low.text("max"), class(letters))
            }
            Self::Letters(letters, length) => format!("is {} chars of [{}]", length.text(), class(letters)),
            Self::Other(words) => words.clone(),
        }
    }

    fn uses_index(&self) -> bool {
        let uses = |end: &End| end.formula.as_deref().is_some_and(has_index);
        matches!(self, Self::Integers(range) if uses(&range.low) || uses(&range.high))
    }
}

fn has_index(formula: &str) -> bool {
    pattern!(r#"(?:^|[^\w"])i\b"#).is_match(formula)
}

fn class(letters: &[char]) -> String {
    let runs = letters.chunk_by(|one, next| {
        one.is_ascii_alphanumeric() && next.is_ascii_alphanumeric() && u32::from(*one) + 1 == u32::from(*next)
    });
    let escaped =
        |letter: &char| if "\\[]-,~".contains(*letter) { format!("\\{letter}") } else { letter.to_string() };
    let run = |run: &[char]| match run {
        [first, _, _, .., last] => format!("{first}-{last}"),
        _ => run.iter().map(escaped).collect(),
    };
    runs.map(run).collect()
}

impl Model<'_> {
    pub(super) fn parse(&self) -> Option<Description> {
        Description::parse(&self.text()).ok()
    }

    pub(super) fn text(&self) -> String {
        let lines =
            self.parts(&self.shape.parts).into_iter().chain(self.wheres(|rule| rule.reach == Reach::Input));
        lines.map(|line| line + "\n").collect()
    }

    pub(super) fn var_name(&self, var: Var) -> Option<&str> {
        Some(&self.fields.get(&Column { slot: var.slot, kind: 0, field: var.field })?.name)
    }

    pub(super) fn count(&self, count: Count) -> String {
        count.map(|var| self.var_name(var)).map(Count::text).unwrap_or_default()
    }

    /// The numbers that have one value where a column is read, with their names.
    pub(super) fn single_values_before(&self, column: Column) -> Vec<(Var, &str)> {
        let blocks = self.shape.blocks_around(column.slot);
        let is_in_sight = |other: Column| match other.slot == column.slot {
            true => other.kind == column.kind,
            false => {
                blocks.starts_with(&self.shape.blocks_around(other.slot))
                    && !matches!(self.shape.rows[other.slot], Row::Tagged(_))
            }
        };
        let earlier = self.fields.range(..column).filter(|(other, field)| {
            matches!(field.set, Set::Integers(_))
                && self.list_count(**other).is_none()
                && field.items.is_none()
                && is_in_sight(**other)
        });
        earlier.map(|(other, field)| (Var { slot: other.slot, field: other.field }, &*field.name)).collect()
    }

    /// Whether a column's values count lines, values or letters.
    pub(super) fn is_counter(&self, column: Column) -> bool {
        column.kind == 0 && self.shape.counters.contains(&Var { slot: column.slot, field: column.field })
    }

    /// A graph's words stand in one condition, by which the generator lays it out.
    fn conditions(&self, is_here: impl Fn(&Rule) -> bool) -> Vec<String> {
        let mut conditions: Vec<String> = Vec::new();
        for rule in self.rules.iter().filter(|rule| is_here(rule)) {
            match (conditions.last_mut(), rule.text.split_once(" is a ")) {
                (Some(last), Some((_, words))) if last.ends_with(" graph") && words.ends_with(" graph") => {
                    *last = format!("{}{words}", last.trim_end_matches("graph"));
                }
                _ => conditions.push(rule.text.clone()),
            }
        }
        conditions
    }

    fn wheres(&self, is_here: impl Fn(&Rule) -> bool) -> Vec<String> {
        self.conditions(is_here).into_iter().map(|condition| format!("where {condition}")).collect()
    }

    fn parts(&self, parts: &[Part]) -> Vec<String> {
        let part = |part: &Part| match part {
            Part::Line(slot) => self.lines(*slot),
            Part::Repeat(times, body) => self.block(times, body),
        };
        parts.iter().flat_map(part).collect()
    }

    fn block(&self, times: &Times, body: &[Part]) -> Vec<String> {
        let only = if let [Part::Line(slot)] = *body { Some(slot) } else { None };
        let is_tagged = only.is_some_and(|slot| matches!(self.shape.rows[slot], Row::Tagged(_)));
        let is_indexed = self.fields.iter().any(|(column, field)| {
            Some(column.slot) == only && field.set.uses_index() && self.list_count(*column).is_none()
        }) || self.rules.iter().any(|rule| Some(rule.slot) == only && has_index(&rule.text));
        let header = match times {
            Times::Counted(count) if is_tagged => format!("{} lines, one of:", self.count(*count)),
            Times::Counted(count) if is_indexed => format!("for i in 1..{}:", self.count(*count)),
            Times::Counted(count) => {
                format!("{} {}:", self.count(*count), if only.is_some() { "lines" } else { "times" })
            }
            Times::Until(marker) => format!("until {}:", quoted(marker)),
            Times::UntilEnd => "until eof:".to_owned(),
        };
        let lines = match &self.parts(body)[..] {
            [line] if !is_tagged => vec![format!("{header} {line}")],
            lines => [header].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect(),
        };
        [lines, self.wheres(|rule| rule.reach == Reach::Block && Some(rule.slot) == only)].concat()
    }

    /// The line of a slot, or one for each kind of query.
    fn lines(&self, slot: usize) -> Vec<String> {
        let tags = match &self.shape.rows[slot] {
            Row::Tagged(kinds) => kinds.iter().map(|(tag, _)| Some(quoted(tag))).collect(),
            _ => vec![None],
        };
        let line = |(kind, tag): (usize, Option<String>)| {
            let own = self.fields.iter().filter(|(column, _)| (column.slot, column.kind) == (slot, kind));
            let fields: Vec<_> =
                tag.into_iter().chain(own.map(|(column, field)| self.field(*column, field))).collect();
            if fields.is_empty() {
                return quoted("");
            }
            let conditions = self.conditions(|rule| (rule.slot, rule.reach) == (slot, Reach::Line(kind)));
            let joint = if conditions.is_empty() { "" } else { " where " };
            format!("{}{joint}{}", fields.join(", "), conditions.join(" and "))
        };
        tags.into_iter().enumerate().map(line).collect()
    }

    /// The number of a column's values on one line, if it is a counted list.
    pub(super) fn list_count(&self, column: Column) -> Option<Count> {
        let row = &self.shape.rows[column.slot];
        row.count().filter(|_| column.field == row.head())
    }

    fn field(&self, column: Column, Field { name, set, items }: &Field) -> String {
        let length = match (self.list_count(column), items) {
            (Some(count), _) if set.uses_index() => format!("[i in 1..{}]", self.count(count)),
            (Some(count), _) => format!("[{}]", self.count(count)),
            (None, Some((fewest, most))) => format!("[{fewest}..{most}]"),
            (None, None) => String::new(),
        };
        format!("{name}{length} {}", set.text())
    }
}
