//! Writing an inferred shape down in the description language.
//!
//! Each likely shape is written out in turn. The first text that parses and accepts every sample is the draft.

mod columns;
mod rules;
mod sets;

use std::collections::BTreeMap;

use banrye_input::Description;
use banrye_text::{tidy, tr};

use self::columns::Columns;
pub(crate) use self::sets::{few_words, other_numbers, quoted};
use crate::infer::{Column, Part, Place, Row, Shape, Times, Values, shapes};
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
        let lines_by_slot = shape.lines_by_slot(&texts);
        let mut columns = Columns {
            shape: &shape,
            cells: shape.cells(&lines_by_slot),
            lines_by_slot: &lines_by_slot,
            names: BTreeMap::new(),
        };
        Some(format!("{notice}\n{}\n", write_parts(&mut columns, &shape.parts, false)?.join("\n")))
    });
    drafts.find(|draft| {
        Description::parse(draft)
            .is_ok_and(|parsed| samples.iter().all(|sample| parsed.validate(sample).is_ok()))
    })
}

fn write_parts(columns: &mut Columns, parts: &[Part], in_table: bool) -> Option<Vec<String>> {
    let mut lines = Vec::new();
    for part in parts {
        match part {
            Part::Line(slot) => {
                lines.push(write_line(columns, *slot, in_table)?);
                lines.extend(rules::list_rule(columns, *slot));
            }
            Part::Repeat(times, body) => lines.extend(write_repeat(columns, times, body)?),
        }
    }
    Some(lines)
}

fn write_repeat(columns: &mut Columns, times: &Times, body: &[Part]) -> Option<Vec<String>> {
    let only = if let [Part::Line(slot)] = *body { Some(slot) } else { None };
    let header = match times {
        Times::Counted(count) if only.is_some() => format!("{} lines", columns.count(*count)?),
        Times::Counted(count) => format!("{} times", columns.count(*count)?),
        Times::Until(marker) => format!("until {}", sets::quoted(marker)),
        Times::UntilEnd => "until eof".to_owned(),
    };
    let block = |header: String, lines: Vec<String>| {
        Some([header].into_iter().chain(lines.iter().map(|line| format!("  {line}"))).collect())
    };
    let Some(slot) = only else { return block(format!("{header}:"), write_parts(columns, body, false)?) };
    if let (Times::Counted(_), Some(kinds)) = (times, write_kinds(columns, slot)) {
        return block(format!("{header}, one of:"), kinds);
    }
    match &write_parts(columns, body, true)?[..] {
        [line] => {
            let rule = rules::graph_rule(columns, slot, times);
            let order = if rule.is_none() {
                rules::order_rule(columns, slot).unwrap_or_default()
            } else {
                String::new()
            };
            Some([format!("{header}: {line}{order}")].into_iter().chain(rule).collect())
        }
        lines => block(format!("{header}:"), lines.to_vec()),
    }
}

fn write_line(columns: &mut Columns, slot: usize, in_table: bool) -> Option<String> {
    let row = &columns.shape.rows[slot];
    let whole = Column { slot, kind: 0, field: 0 };
    if *row == Row::Ragged && matches!(columns.shape.columns.get(&whole), Some(Values::Numbers { .. })) {
        let longest = columns.lines_by_slot.0[slot].iter().map(Place::width).max()?;
        let (set, name) =
            (columns.set(whole)?, columns.name(whole, columns.name_choices(whole, true, in_table)));
        return Some(format!("{name}[{}] {set}", sets::integers(1, longest as i64, 1)));
    }
    if matches!(row, Row::Ragged | Row::Tagged(_)) {
        let lines = columns.lines_by_slot.0[slot].iter().map(|place| place.text.line_text(place.line));
        let name = columns.name(whole, &["text"]);
        return Some(format!("{name} is {}", sets::words(&lines.collect::<Vec<_>>(), None)?));
    }
    write_fields(columns, slot, 0, 0..row.head(), in_table)
}

/// The alternatives of a table of queries.
fn write_kinds(columns: &mut Columns, slot: usize) -> Option<Vec<String>> {
    let kinds = match &columns.shape.rows[slot] {
        Row::Tagged(kinds) => {
            kinds.iter().enumerate().map(|(kind, (tag, width))| (kind, &**tag, *width)).collect()
        }
        Row::Fields(width) => {
            let tags = sets::few_words(&columns.words(Column { slot, kind: 0, field: 0 })?)?;
            tags.into_iter().map(|tag| (0, tag, *width)).collect::<Vec<_>>()
        }
        _ => return None,
    };
    let line = |(kind, tag, width)| match width {
        1 => Some(sets::quoted(tag)),
        _ => Some(format!("{}, {}", sets::quoted(tag), write_fields(columns, slot, kind, 1..width, true)?)),
    };
    kinds.into_iter().map(line).collect()
}

/// Neighbours that share a set share its mention: `u v in 1..N`.
fn write_fields(
    columns: &mut Columns,
    slot: usize,
    kind: usize,
    fields: std::ops::Range<usize>,
    in_table: bool,
) -> Option<String> {
    let list = columns.shape.rows[slot].count().map(|count| (fields.end, Some(count)));
    let mut declared: Vec<(String, String)> = Vec::new();
    for (field, count) in fields.map(|field| (field, None)).chain(list) {
        let column = Column { slot, kind, field };
        let set = columns.set(column)?;
        let mut name = columns.name(column, columns.name_choices(column, count.is_some(), in_table));
        if let Some(count) = count {
            name = format!("{name}[{}]", columns.count(count)?);
        }
        match declared.last_mut() {
            Some((names, shared)) if *shared == set && count.is_none() => *names += &format!(" {name}"),
            _ => declared.push((name, set)),
        }
    }
    let declared: Vec<String> = declared.iter().map(|(names, set)| format!("{names} {set}")).collect();
    (!declared.is_empty()).then(|| declared.join(", "))
}
