//! From values to JSON.

use banrye_call::push_quoted;

use super::layout::{Design, Layout, Layouts};
use crate::input::number_text;
use crate::math::Num;
use crate::model::{Kind, Tree, VarId};
use crate::tree::Shape;
use crate::walk::Walk;

struct Writer<'a> {
    walk: &'a Walk<'a>,
    json: &'a mut String,
}

/// Adds the lines of the call that a finished walk holds. `None` if a `let` has no value.
pub(super) fn call(walk: &Walk<'_>, layouts: &Layouts, json: &mut String) -> Option<()> {
    let mut writer = Writer { walk, json };
    match &layouts.design {
        Some(design) => writer.design(design, &layouts.arguments),
        None => layouts.arguments.iter().try_for_each(|(_, layout)| {
            writer.write(layout, 0)?;
            writer.json.push('\n');
            Some(())
        }),
    }
}

impl Writer<'_> {
    fn design(&mut self, design: &Design, constructor: &[(String, Layout)]) -> Option<()> {
        let input = &self.walk.input;
        let rows = (0..input.total(design.block)).map(|row| match design.tag {
            Some(tag) => {
                let method = &design.methods[input.values[tag][row].index()];
                (&method.name, &method.arguments[..], input.inside(method.list, row..row + 1).start)
            }
            None => (&design.methods[0].name, &design.methods[0].arguments[..], row),
        });
        let steps = [(&design.class, constructor, 0)].into_iter().chain(rows);
        self.list(steps.clone(), |writer, (name, ..)| {
            push_quoted(writer.json, name);
            Some(())
        })?;
        self.json.push('\n');
        self.list(steps, |writer, (_, arguments, item)| {
            writer.list(arguments, |writer, (_, layout)| writer.write(layout, item))
        })?;
        self.json.push('\n');
        Some(())
    }

    fn list<T>(
        &mut self,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T) -> Option<()>,
    ) -> Option<()> {
        self.json.push('[');
        for (at, item) in items.into_iter().enumerate() {
            self.json.extend((at > 0).then_some(','));
            write(self, item)?;
        }
        self.json.push(']');
        Some(())
    }

    fn write(&mut self, layout: &Layout, item: usize) -> Option<()> {
        let Walk { model, input, .. } = self.walk;
        let symbol = |var: VarId, item: usize| {
            Some(&*model.vars[var].kind.alphabet()?.symbols()[input.values[var][item].index()])
        };
        match layout {
            Layout::Value(var) => match model.vars[*var].kind {
                Kind::Symbol(_) => push_quoted(self.json, symbol(*var, item)?),
                Kind::Number { places, .. } => self.number(&input.values[*var][item], places),
                _ => self.number(&input.values[*var][item], 0),
            },
            Layout::Truth(var) => {
                let truth = if input.values[*var][item].is_zero() { "false" } else { "true" };
                *self.json += symbol(*var, item).unwrap_or(truth);
            }
            Layout::Computed(expr, places) => self.number(&self.walk.exact(expr)?, *places),
            Layout::Word(var) => {
                let letters = input.inside(model.vars[*var].home, item..item + 1);
                push_quoted(
                    self.json,
                    &letters.map(|letter| symbol(*var, letter)).collect::<Option<String>>()?,
                );
            }
            Layout::List(list, inner) => {
                self.list(input.inside(*list, item..item + 1), |writer, item| writer.write(inner, item))?
            }
            Layout::Row(cells) => self.list(cells, |writer, cell| writer.write(cell, item))?,
            Layout::Tree(tree) => self.tree(tree, item)?,
        }
        Some(())
    }

    fn tree(&mut self, tree: &Tree, item: usize) -> Option<()> {
        let Walk { model, input, .. } = self.walk;
        let nodes = input.inside(model.vars[tree.values].home, item..item + 1);
        let shape = Shape::of(tree, input, nodes.clone());
        self.list(shape.levels(), |writer, node| match node {
            Some(node) => writer.write(&Layout::Value(tree.values), nodes.start + node),
            None => {
                *writer.json += "null";
                Some(())
            }
        })
    }

    fn number(&mut self, number: &Num, places: u32) {
        match (number, places) {
            (Num::Small(small), 0) => *self.json += itoa::Buffer::new().format(*small),
            _ => *self.json += &number_text(number, places, 0),
        }
    }
}
