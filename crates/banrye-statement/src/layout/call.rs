//! The layout of a function's arguments, whose names and types its examples show.
//!
//! Each list gets a helper for its length. A sentence such as `n == nums.length` names that helper, and two
//! lists that are said to be of one length share it.

use banrye_call::Value;
use banrye_input::Notation;

use super::equalities;
use super::model::{Field, Items, Kind, Layout, Repeat, Role, Spelling, Var};
use crate::formula::{Expr, VarId};
use crate::page::Section;
use crate::sentence::Sentence;

/// Rows of up to this many values, the same in every example, may be tuples.
const WIDEST_TUPLE: usize = 6;

struct CallLayoutBuilder<'a> {
    layout: Layout,
    sentences: &'a [Sentence],
    /// The lists of things that the statement says are equal.
    equalities: Vec<Vec<Expr>>,
}

/// `parameters` has each name with its value in every example.
pub(crate) fn of_function(sentences: &[Sentence], parameters: &[(String, Vec<Value>)]) -> Option<Layout> {
    let layout = Layout { notation: Notation::Values, ..Layout::default() };
    let mut builder =
        CallLayoutBuilder { layout, sentences, equalities: equalities::find(sentences, parameters) };
    let is_listed = |term: &Expr| {
        let is_single = |(name, values): &(String, Vec<Value>)| {
            term.base() == Some(name) && matches!(values[0], Value::Number(_))
        };
        term.base().is_some() && !parameters.iter().any(is_single)
    };
    // A number that sizes or bounds a list must come before it.
    let is_early = |(name, values): &&(String, Vec<Value>)| {
        let is_name = |term: &&Expr| term.base() == Some(name);
        let bounds = |(left, operator, right): (&Expr, &str, &Expr)| {
            !left.is_constant()
                && operator != "!="
                && left.all().iter().any(|part| is_listed(part))
                && right.all().iter().any(is_name)
                && !right.all().iter().any(|part| matches!(part, Expr::Call("len", _)))
        };
        let is_named_size = matches!(&**name, "n" | "N" | "m" | "M") && parameters[0].0 == *name;
        matches!(values[0], Value::Number(_))
            && (is_named_size
                || sentences.iter().flat_map(Sentence::relations).any(|(_, chain)| chain.links().any(bounds)))
    };
    let (early, late): (Vec<_>, Vec<_>) = parameters.iter().partition(is_early);
    for (name, values) in early.into_iter().chain(late) {
        builder.parameter(name, &values.iter().collect::<Vec<_>>())?;
    }
    Some(builder.layout)
}

fn items<'a>(values: &[&'a Value]) -> Vec<&'a Value> {
    values.iter().filter_map(|value| value.items()).flatten().collect()
}

fn is_lists(values: &[&Value]) -> bool {
    values.iter().any(|value| value.items().is_some())
}

impl CallLayoutBuilder<'_> {
    fn says(&self, pattern: &regex_lite::Regex) -> bool {
        self.sentences.iter().any(|sentence| pattern.is_match(&sentence.text))
    }

    fn parameter(&mut self, name: &str, values: &[&Value]) -> Option<()> {
        let cells = items(values);
        let has_nodes = self.sentences.iter().any(|sentence| {
            sentence.source.contains("Node.val") || sentence.text.contains("number of nodes")
        });
        let is_tree = pattern!(r"^(?:root\d?|subRoot|[pq]|t[12]|original|cloned)$").is_match(name)
            && self.says(pattern!(r"\btrees?\b"));
        if !is_lists(values) {
            self.layout.start_row(&[], None);
            let var = self.add(name, values, Items::One)?;
            self.name_letters(name, 0, var, false);
        } else if is_tree && has_nodes {
            self.layout.start_row(&[], None);
            let numbers: Vec<_> = cells.into_iter().filter(|cell| **cell != Value::Null).collect();
            let var = self.add(name, &numbers, Items::One)?;
            self.layout.vars[var].kind = Kind::Tree;
            self.name_nodes(var, Expr::Length(var));
        } else if !is_lists(&cells) {
            let count = self.length(name, 0, values);
            self.layout.start_row(&[], None);
            let var = self.add(name, &cells, Items::Counted(count.clone()))?;
            let length = |cell: &&Value| cell.to_string().chars().count();
            let is_even = values
                .iter()
                .all(|list| items(&[list]).windows(2).all(|pair| length(&pair[0]) == length(&pair[1])));
            self.name_letters(name, 1, var, is_even);
            if has_nodes
                && self.says(pattern!(r"\blists?\b"))
                && pattern!(r"^(?:head|l\d|list)").is_match(name)
            {
                self.name_nodes(var, count);
            }
        } else {
            self.table(name, values, &cells)?;
        }
        Some(())
    }

    fn table(&mut self, name: &str, values: &[&Value], rows: &[&Value]) -> Option<()> {
        let widths: Vec<_> = rows.iter().map(|row| row.items().map(<[Value]>::len)).collect::<Option<_>>()?;
        let count = self.length(name, 0, values);
        let columns = self.column_names(name, widths[0]);
        let is_stated = self.equal_to(name, 1).any(|other| other.constant() == Some(widths[0] as i128));
        let is_square = self.equal_to(name, 0).any(Expr::is_constant);
        let is_fixed =
            widths.iter().all(|width| *width == widths[0]) && (1..=WIDEST_TUPLE).contains(&widths[0]);
        let is_tuple = is_fixed && (columns.is_some() || (is_stated && !is_square));
        let is_even = |value: &&Value| {
            items(&[value])
                .windows(2)
                .all(|pair| pair[0].items().map(<[_]>::len) == pair[1].items().map(<[_]>::len))
        };
        let width = (!is_tuple && values.iter().all(is_even)).then(|| self.length(name, 1, rows));
        let block = self.layout.add_block(Repeat::Times(count), Role::Rows, 0);
        self.layout.start_row(&[block], None);
        if !is_tuple {
            let width = width.unwrap_or_else(|| self.helper(name, 1, rows));
            let var = self.add(name, &items(rows), Items::Counted(width))?;
            self.name_letters(name, 2, var, false);
            return Some(());
        }
        let mut vars = Vec::new();
        for column in 0..widths[0] {
            let cells: Vec<_> = rows.iter().filter_map(|row| row.items()?.get(column)).collect();
            let own = columns.as_ref().and_then(|columns| columns[column].0.clone());
            let var = self.add(
                &own.as_ref().map_or(format!("{name}{column}"), Spelling::joined),
                &cells,
                Items::One,
            )?;
            let indexed = Spelling { base: name.to_owned(), label: column.to_string() };
            self.layout.vars[var].spellings = std::iter::once(indexed).chain(own).collect();
            self.layout.vars[var].noun =
                columns.as_ref().map(|columns| columns[column].1.clone()).unwrap_or_default();
            self.name_letters(name, 2, var, false);
            vars.push(var);
        }
        self.layout.aliases.push((Layout::length_key(name, 1), Expr::number(widths[0] as i128)));
        self.layout.tuples.push((self.layout.free_name(name), vars));
        Some(())
    }

    /// The name and the noun of each column, from `edges[i] = [u_i, v_i]` or "각 행은 [이름, 종류]".
    fn column_names(&self, name: &str, width: usize) -> Option<Vec<(Option<Spelling>, String)>> {
        let names = |term: &Expr| match term {
            Expr::Tuple(items) if items.len() == width => {
                items.iter().map(|item| Some((Some(Spelling::of(item)?), String::new()))).collect()
            }
            _ => None,
        };
        let is_about = |sentence: &&Sentence| sentence.source.contains(name);
        let defined = self
            .sentences
            .iter()
            .flat_map(Sentence::relations)
            .flat_map(|(_, chain)| chain.links())
            .find_map(|(left, _, right)| names(right).filter(|_| left.base() == Some(name)));
        defined.or_else(|| {
            self.sentences.iter().filter(is_about).find_map(|sentence| {
                let nouns = pattern!(r"[\[(]([^\[\]()]+,[^\[\]()]+)[\])]")
                    .captures(&sentence.source)
                    .map(|found| found[1].split(',').map(|noun| noun.trim().to_owned()).collect::<Vec<_>>());
                let nouns = nouns.filter(|nouns| {
                    nouns.len() == width && nouns.iter().all(|noun| noun.contains(char::is_alphabetic))
                });
                let column = |noun: String| {
                    (
                        pattern!(r"^[A-Za-z]\w*$")
                            .is_match(&noun)
                            .then(|| Spelling::plain(noun.trim_end_matches("_i"))),
                        noun,
                    )
                };
                sentence
                    .terms_in(0..sentence.text.len())
                    .find_map(|(_, term)| names(term))
                    .or_else(|| Some(nouns?.into_iter().map(column).collect()))
            })
        })
    }

    fn add(&mut self, name: &str, values: &[&Value], items: Items) -> Option<VarId> {
        let kind = |value: &&Value| match value {
            Value::Number(_) => Some(if value.is_integer() { Kind::Integer } else { Kind::Decimal }),
            Value::Text(_) => Some(Kind::Text),
            Value::Bool(_) => Some(Kind::Truth),
            _ => None,
        };
        let kinds: Vec<_> = values.iter().map(kind).collect::<Option<_>>()?;
        let kind = [Kind::Text, Kind::Decimal, Kind::Truth]
            .into_iter()
            .find(|kind| kinds.contains(kind))
            .unwrap_or(Kind::Integer);
        let word =
            |value: &&Value| if let Value::Text(text) = value { text.clone() } else { value.to_string() };
        let (seen, noun) = (values.iter().map(word).collect(), self.noun(name));
        Some(self.layout.add(Var {
            name: name.to_owned(),
            spellings: vec![Spelling::plain(name)],
            noun,
            kind,
            items,
            seen,
            ..Var::default()
        }))
    }

    /// The words before a parameter in the sentence that asks for the function.
    fn noun(&self, name: &str) -> String {
        let asking = self.sentences.iter().filter(|sentence| sentence.section == Section::Story).rev();
        let before = |sentence: &Sentence| {
            let (at, _) =
                sentence.terms_in(0..sentence.text.len()).find(|(_, term)| term.base() == Some(name))?;
            Some(
                sentence.text[..at]
                    .rsplit(['T', ','])
                    .next()?
                    .trim_start_matches(|digit: char| digit.is_ascii_digit())
                    .to_owned(),
            )
        };
        asking
            .filter(|sentence| sentence.text.contains("주어") || sentence.text.contains("given"))
            .find_map(before)
            .unwrap_or_default()
    }

    /// `is_even` is whether, in each example, the strings of a list are of one length.
    fn name_letters(&mut self, name: &str, depth: usize, var: VarId, is_even: bool) {
        if self.layout.vars[var].kind != Kind::Text {
            return;
        }
        let names =
            self.equal_to(name, depth).filter(|other| depth == 0 && self.layout.resolve(other).is_empty());
        let names: Vec<_> =
            names.filter_map(|other| Some((Spelling::of(other)?.joined(), Expr::Length(var)))).collect();
        self.layout.aliases.extend(names);
        self.layout.aliases.push((Layout::length_key(name, depth), Expr::Length(var)));
        // Strings that are the rows of a grid share their length.
        let is_grid = depth == 1
            && (is_even
                && self.says(pattern!(
                    r"(?:same|equal) length|길이[는가] (?:모두 |서로 )?(?:같|동일)|직사각형|격자"
                ))
                || self
                    .equal_to(name, 1)
                    .any(|other| other.base().is_some() || matches!(other, Expr::Call(..))));
        if is_grid && self.known_length(name, 1).is_none() {
            let field = self.layout.rows.pop().and_then(|mut row| row.fields.pop());
            let own = self.layout.vars.pop();
            self.layout.aliases.pop();
            let lengths: Vec<_> = own
                .iter()
                .flat_map(|own| &own.seen)
                .map(|word| Value::List(vec![Value::Null; word.chars().count()]))
                .collect();
            let width = self.length(name, 1, &lengths.iter().collect::<Vec<_>>());
            self.layout.start_row(&[], None);
            if let (Some(Field::Var(_)), Some(own)) = (field, own) {
                self.layout.add(Var { letters: Some(width), ..own });
            }
        }
    }

    fn name_nodes(&mut self, var: VarId, count: Expr) {
        self.layout.vars[var].spellings.push(Spelling::plain("Node.val"));
        self.layout.vars[var].noun += " node nodes";
        self.layout.aliases.push(("nodes".to_owned(), count));
    }

    /// What the statement says that a length equals.
    fn equal_to(&self, name: &str, depth: usize) -> impl Iterator<Item = &Expr> {
        let is_length = move |term: &Expr| matches!(term, Expr::Call("len", inside) if matches!(&inside[..], [Expr::Name(base, subscripts)] if base == name && subscripts.len() == depth));
        self.equalities
            .iter()
            .filter(move |equal| equal.iter().any(is_length))
            .flatten()
            .filter(move |term| !is_length(term))
    }

    fn known_length(&self, name: &str, depth: usize) -> Option<Expr> {
        let own = self.layout.alias(&Layout::length_key(name, depth));
        self.equal_to(name, depth).filter_map(|other| self.layout.resolve(other).pop()).find(|other| {
            !own.contains(other)
                && other
                    .vars()
                    .iter()
                    .all(|var| !self.layout.is_list(*var) || matches!(other, Expr::Length(_)))
        })
    }

    /// The length of a list, as something that is known already or as a new helper on a row of its own.
    fn length(&mut self, name: &str, depth: usize, lists: &[&Value]) -> Expr {
        if let Some(known) = self.known_length(name, depth) {
            self.layout.aliases.push((Layout::length_key(name, depth), known.clone()));
            return known;
        }
        self.layout.start_row(&[], None);
        self.helper(name, depth, lists)
    }

    fn helper(&mut self, name: &str, depth: usize, lists: &[&Value]) -> Expr {
        let own = self.equal_to(name, depth).filter_map(Spelling::of).next();
        let var = self.layout.add(Var {
            name: own
                .as_ref()
                .map_or(format!("{name}_{}", if depth == 0 { "length" } else { "width" }), Spelling::joined),
            spellings: own.into_iter().collect(),
            kind: Kind::Integer,
            is_helper: true,
            seen: lists.iter().filter_map(|list| Some(list.items()?.len().to_string())).collect(),
            ..Var::default()
        });
        self.layout.aliases.push((Layout::length_key(name, depth), Expr::Value(var)));
        Expr::Value(var)
    }
}
