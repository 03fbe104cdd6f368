//! The format of an input.
//!
//! A picture or prose gives a plan, which leaves some things open: whether a grid has spaces, or how many numbers
//! "the coordinates" are. Layouts are built from it, the likeliest first, until one reads every sample. A function's
//! layout comes straight from its examples.

mod build;
mod call;
mod equalities;
mod forms;
mod mentions;
mod model;
mod names;
mod picture;
mod plan;
mod prose;
mod walk;
mod wording;

use std::collections::VecDeque;

use self::build::Choices;
pub(crate) use self::call::of_function;
pub(crate) use self::model::{Anchor, Field, Items, Kind, Layout, Repeat, Role, Spelling};
pub(crate) use self::names::{any_item, is_index};
use self::plan::Plan;
use crate::formula::Expr;
use crate::page::{Sample, Section};
use crate::sentence::Sentence;

const MAX_ATTEMPTS: usize = 300;
/// No statement has more, and every later step takes time that grows with their square.
const MAX_VARS: usize = 60;

/// The layout of a program's input, if the statement tells one that its samples keep.
pub(crate) fn of_program(sentences: &[Sentence], samples: &[Sample]) -> Option<Layout> {
    let words = |sample: &'_ Sample| -> Vec<Vec<String>> {
        sample
            .input
            .lines()
            .map(|line| line.split_whitespace().map(str::to_owned).collect::<Vec<_>>())
            .filter(|line| !line.is_empty())
            .collect()
    };
    let owned: Vec<_> = samples.iter().map(words).collect();
    let samples: Vec<Vec<Vec<&str>>> = owned
        .iter()
        .map(|lines| lines.iter().map(|line| line.iter().map(String::as_str).collect()).collect())
        .collect();
    let fitted = |plan: Option<Plan>| fitted(&plan?, &samples);
    let mut layout = fitted(picture::plan(sentences)).or_else(|| fitted(prose::plan(sentences)))?;
    adopt_names(&mut layout, sentences);
    Some(layout)
}

/// Tries the layouts of a plan, from those that leave the fewest first options.
fn fitted(plan: &Plan, samples: &[Vec<Vec<&str>>]) -> Option<Layout> {
    let mut queue = VecDeque::from([Vec::new()]);
    for _ in 0..MAX_ATTEMPTS {
        let mut choices =
            Choices { given: queue.pop_front()?, offered: Vec::new(), has_samples: !samples.is_empty() };
        let mut layout = build::build(plan, &mut choices);
        if layout.as_ref().is_some_and(|layout| layout.vars.len() > MAX_VARS) {
            return None;
        }
        if layout.as_mut().is_some_and(|layout| walk::fit(layout, samples).is_some()) {
            return layout;
        }
        for (point, options) in choices.offered.iter().enumerate().skip(choices.given.len()) {
            let mut before = choices.given.clone();
            before.resize(point, 0);
            queue.extend((1..*options).map(|option| [&before[..], &[option]].concat()));
        }
    }
    None
}

/// Names the variables that only their bounds name, as in "n integers (1 ≤ a_i ≤ 100)".
fn adopt_names(layout: &mut Layout, sentences: &[Sentence]) {
    for (number, sentence) in sentences
        .iter()
        .enumerate()
        .filter(|(_, each)| matches!(each.section, Section::Input | Section::Constraints))
    {
        let mut unknown: Vec<(Spelling, bool)> = Vec::new();
        for item in sentence.relations().flat_map(|(_, chain)| chain.items()) {
            let item = match item {
                Expr::Call("|", inside) => &inside[0],
                other => other,
            };
            let is_indexed = matches!(item, Expr::Name(_, subscripts) if subscripts.iter().any(is_index));
            let is_length = |spelling: &Spelling| {
                sentences.iter().any(|each| {
                    each.source.contains(&format!("길이가 {}", spelling.base))
                        || each.source.contains(&format!("length {}", spelling.base))
                })
            };
            let new = Spelling::of(item).filter(|new| {
                layout.resolve(item).is_empty()
                    && unknown.iter().all(|(old, _)| old != new)
                    && !is_length(new)
            });
            unknown.extend(new.map(|new| (new, is_indexed)));
        }
        let is_before = |var: &usize| {
            sentence.section == Section::Constraints
                || layout.rows[layout.vars[*var].row].sentence <= Some(number)
        };
        let mut unnamed: Vec<_> =
            layout.ids().filter(|var| layout.vars[*var].spellings.is_empty()).filter(is_before).collect();
        if unknown.iter().all(|(_, is_indexed)| *is_indexed) {
            unnamed.retain(|var| layout.is_list(*var) || layout.vars[*var].kind == Kind::Text);
        }
        if sentence.section == Section::Input {
            let last_row = unnamed.last().map(|var| layout.vars[*var].row);
            unnamed.retain(|var| Some(layout.vars[*var].row) == last_row);
        }
        if unknown.len() == unnamed.len() {
            for (var, (spelling, _)) in unnamed.into_iter().zip(unknown) {
                layout.vars[var].name.clear();
                layout.vars[var].name = layout.free_name(&spelling.joined());
                layout.vars[var].spellings.push(spelling);
            }
        }
    }
}
