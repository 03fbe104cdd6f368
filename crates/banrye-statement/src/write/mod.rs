//! A layout and its facts as a description, with the sentences that each line comes from.

mod bounds;
mod conditions;
mod expression;
mod field;

use banrye_text::{clip, visible};

use self::bounds::Bounds;
use self::conditions::Condition;
use self::expression::{quoted, text};
use crate::facts::{Claim, Fact, Side};
use crate::formula::{Expr, VarId};
use crate::layout::{Field, Items, Layout, Repeat, Role};
use crate::sentence::Sentence;

/// The columns of a comment, past which a sentence is cut.
const WIDEST_COMMENT: usize = 300;

pub(crate) struct Written {
    pub(crate) text: String,
    /// What was guessed where the statement gave nothing, in words for the user.
    pub(crate) guesses: Vec<String>,
}

struct DescriptionWriter<'a> {
    bounds: Bounds<'a>,
    sentences: &'a [Sentence],
    conditions: Vec<Condition>,
    written: Written,
    /// The sentences above the last line, which the next need not repeat.
    last_comments: Vec<usize>,
}

pub(crate) fn write(layout: &Layout, facts: &[Fact], sentences: &[Sentence]) -> Written {
    let bounds = Bounds { layout, facts };
    let (conditions, written) =
        (conditions::conditions(&bounds), Written { text: String::new(), guesses: Vec::new() });
    let mut writer = DescriptionWriter { bounds, sentences, conditions, written, last_comments: Vec::new() };
    (0..layout.rows.len()).for_each(|row| writer.row(row));
    for (name, columns) in &layout.tuples {
        let tuple = Expr::Tuple(columns.iter().copied().map(Expr::Value).collect());
        writer.line(0, &format!("let {name} = {}", text(&tuple, layout)), Vec::new());
    }
    writer.written
}

/// Whether a variable may take more than one character, so that its values need spaces between them.
pub(crate) fn has_long_values(layout: &Layout, facts: &[Fact], var: VarId) -> bool {
    let extreme = |side| Bounds { layout, facts }.extreme(&Expr::Value(var), side, 0);
    var < layout.vars.len()
        && (extreme(Side::High) > Some(9) || extreme(Side::Low).is_some_and(|low| low < 0))
}

/// A text of the statement as one line of a comment.
pub(crate) fn comment(text: &str) -> String {
    clip(&visible(text).replace(['\n', '\t'], " "), WIDEST_COMMENT).into_owned()
}

impl DescriptionWriter<'_> {
    fn line(&mut self, depth: usize, line: &str, mut sources: Vec<usize>) {
        sources.sort_unstable();
        sources.dedup();
        let indent = "  ".repeat(depth);
        for source in sources.iter().filter(|source| !self.last_comments.contains(source)) {
            self.written.text += &format!("{indent}# {}\n", comment(&self.sentences[*source].source));
        }
        self.written.text += &format!("{indent}{line}\n");
        self.last_comments = sources;
    }

    fn row(&mut self, number: usize) {
        let layout = self.bounds.layout;
        let row = &layout.rows[number];
        let opened = number.checked_sub(1).map_or(0, |before| {
            layout.rows[before].blocks.iter().zip(&row.blocks).take_while(|(one, other)| one == other).count()
        });
        let mut sources: Vec<_> =
            row.sentence.filter(|sentence| !self.sentences[*sentence].is_picture).into_iter().collect();
        let mut line = self.fields(number, &mut sources);
        let mut depth = row.blocks.len();
        let mut joint = " where ";
        for condition in
            self.conditions.iter().filter(|condition| (condition.row, condition.depth) == (number, depth))
        {
            line += &format!("{}{}", std::mem::replace(&mut joint, " and "), condition.text);
            sources.extend(&condition.sentences);
        }
        for fact in self.bounds.facts.iter().filter(|fact| fact.claim == Claim::Required(number)) {
            line += " at least once";
            sources.push(fact.sentence);
        }
        for (level, block) in row.blocks.iter().enumerate().skip(opened) {
            let is_alone = layout.rows.iter().filter(|row| row.blocks.contains(block)).count() == 1;
            let header = self.header(*block, is_alone && level + 1 == depth);
            if is_alone && level + 1 == depth && layout.blocks[*block].role != Role::Choice {
                (line, depth) = (format!("{header} {line}"), level);
            } else {
                self.line(level, &header, Vec::new());
            }
        }
        self.line(depth, &line, sources);
        for level in (0..row.blocks.len()).rev() {
            let own = self
                .conditions
                .iter()
                .filter(|condition| (condition.row, condition.depth) == (number, level));
            for (text, sources) in
                own.map(|condition| (condition.text.clone(), condition.sentences.clone())).collect::<Vec<_>>()
            {
                self.line(level, &format!("where {text}"), sources);
            }
        }
    }

    fn header(&self, id: usize, is_one_line: bool) -> String {
        let layout = self.bounds.layout;
        let block = &layout.blocks[id];
        let count = match &block.repeat {
            Repeat::Until(None) => return "until eof:".to_owned(),
            Repeat::Until(Some(closing)) => return format!("until {}:", quoted(closing)),
            Repeat::Times(count) => count,
        };
        let is_indexed = |var: VarId| {
            let own = &layout.vars[var];
            let in_count = matches!(&own.items, Items::Counted(count) if count.all().contains(&&Expr::Index))
                || own.letters.as_ref().is_some_and(|count| count.all().contains(&&Expr::Index));
            layout.blocks_of(var).last() == Some(&id)
                && (in_count || (own.items == Items::One && self.uses_index(var)))
        };
        match block.role {
            Role::Choice => format!("{} lines, one of:", text(count, layout)),
            Role::Rows if layout.ids().any(is_indexed) => {
                format!("for i in {}:", self.indices(block.first, count))
            }
            Role::Rows if is_one_line => format!("{} lines:", text(count, layout)),
            Role::Rows => format!("for {} in 1..{}:", layout.free_name("round"), text(count, layout)),
            Role::Cases => format!("{} times:", text(count, layout)),
        }
    }

    fn indices(&self, first: i128, count: &Expr) -> String {
        format!("{first}..{}", text(&count.clone().plus(first - 1), self.bounds.layout))
    }

    fn uses_index(&self, var: VarId) -> bool {
        let in_range =
            [Side::Low, Side::High].into_iter().filter_map(|side| self.bounds.end(&Expr::Value(var), side));
        let row = self.bounds.layout.vars[var].row;
        in_range.into_iter().any(|(end, _)| end.all().contains(&&Expr::Index))
            || self.conditions.iter().any(|condition| condition.uses_index && condition.row == row)
    }

    fn fields(&mut self, row: usize, sources: &mut Vec<usize>) -> String {
        let layout = self.bounds.layout;
        // Each field with the values that its neighbour may share.
        let mut fields: Vec<(String, Option<String>)> = Vec::new();
        for field in &layout.rows[row].fields {
            let id = match field {
                Field::Text(word) => {
                    fields.push((quoted(word), None));
                    continue;
                }
                Field::Var(id) => *id,
            };
            let (var, declaration) = (&layout.vars[id], field::declare(&self.bounds, id));
            sources.extend(declaration.sentences);
            self.written.guesses.extend(declaration.guesses);
            let name = match &var.items {
                Items::One => var.name.clone(),
                Items::Counted(count) if self.uses_index(id) => {
                    format!("{}[i in {}]", var.name, self.indices(var.first, count))
                }
                Items::Counted(count) => format!("{}[{}]", var.name, text(count, layout)),
                Items::Free => format!("{}[{}]", var.name, self.free_length(id)),
            };
            match fields.last_mut() {
                Some((names, Some(values)))
                    if *values == declaration.values
                        && var.items == Items::One
                        && !names.ends_with(']')
                        && values.starts_with("in") =>
                {
                    *names = format!("{names} {name}");
                }
                _ => fields.push((name, Some(declaration.values))),
            }
        }
        let field = |(names, values): (String, Option<String>)| {
            values.map_or(names.clone(), |values| format!("{names} {values}"))
        };
        fields.into_iter().map(field).collect::<Vec<_>>().join(", ")
    }

    /// The range of the number of values on a line that does not count them.
    fn free_length(&mut self, var: VarId) -> String {
        let length = Expr::Call("len", vec![Expr::Value(var)]);
        let end =
            |side| self.bounds.facts.iter().find_map(|fact| fact.claim.bound(&length, side)?.0.constant());
        let (name, seen) =
            (&self.bounds.layout.vars[var].name, self.bounds.layout.vars[var].seen.len().max(10));
        if end(Side::High).is_none() {
            self.written.guesses.push(banrye_text::tr!(
                "{name} has 1 to {seen} values (a guess: their number was not found in the statement)",
                "{name}의 값은 1개에서 {seen}개 (문제에서 찾지 못해 추측함)"
            ));
        }
        format!("{}..{}", end(Side::Low).unwrap_or(1), end(Side::High).unwrap_or(seen as i128))
    }
}
