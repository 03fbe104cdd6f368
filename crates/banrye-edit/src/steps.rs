//! Where a source can take a probe.

use std::ops::Range;

use crate::Dialect;
use crate::tree::{Node, Tree};

/// A step is copied for each of its edits, so a longer one gets a probe alone.
const LONGEST_SWITCHED: usize = 500;
/// A longer list of initial values is a table, not a place for a slip.
const MAX_ITEMS: usize = 32;

const JUMPS_AND_EFFECTS: [&str; 4] =
    ["expression_statement", "return_statement", "break_statement", "continue_statement"];
const BLOCKS: [&str; 5] = ["block", "compound_statement", "statement_block", "class_body", "switch_block"];

/// One statement, condition or initial value.
#[derive(Clone, Debug)]
pub struct Step {
    /// The line on which it starts, from 1.
    pub line: u32,
    /// What it is there for.
    pub purpose: Purpose,
    pub(crate) range: Range<usize>,
    pub(crate) form: Form,
    /// For the initial value of an integer, the cast to its type.
    pub(crate) cast: String,
}

/// What a step is there for. Slips are likelier in some kinds than in others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    /// It reads the input.
    Reading,
    /// It prints.
    Printing,
    /// It says where a loop starts, how it goes on or where it ends.
    Loop,
    /// It leaves a loop or a function.
    Jump,
    /// Any other.
    Work,
}

/// How a probe and edits are put into a step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Form {
    Statement,
    /// A statement that takes a probe in front, and is not copied. The step's range is empty.
    Marked,
    Value,
    Condition,
    /// An expression whose value is not used.
    Effect,
}

pub(crate) fn find(tree: &Tree) -> Vec<Step> {
    let declaring = pattern!(r"(?m)^\s*#\s*define\s+(\w+)\([^)]*\)[\s\\]*([\w:]+)(?:<.*>\s*|[\s\\]+)\w");
    let macros =
        declaring.captures_iter(&tree.text).filter(|found| !matches!(&found[2], "return" | "else" | "do"));
    let declaring_macros = macros.map(|found| found[1].to_owned()).collect();
    let mut finder = Finder { dialect: tree.dialect, declaring_macros, steps: Vec::new() };
    for node in tree.root().inside(|node| cannot_call_probe(tree.dialect, node)) {
        if !tree.dialect.is_native() || node.function().is_some() {
            finder.visit(node);
        }
    }
    let mut steps = finder.steps;
    steps.sort_by_key(|step| (step.range.start, step.range.end));
    steps.dedup_by(|later, earlier| later.range.start < earlier.range.end);
    steps
}

/// Code that is run by a compiler, be it that of C++ or Numba.
fn cannot_call_probe(dialect: Dialect, node: Node<'_>) -> bool {
    let head = || node.text().split(['(', '\n']).next().unwrap_or_default();
    match dialect {
        Dialect::Python => node.is(&["decorated_definition"]) && head().contains("jit"),
        Dialect::Cpp => node.is_function() && pattern!(r"\bconste(xpr|val)\b").is_match(head()),
        _ => false,
    }
}

struct Finder {
    dialect: Dialect,
    /// Macros such as `INT(n)`, whose variables would go out of scope in the braces of a switch.
    declaring_macros: Vec<String>,
    steps: Vec<Step>,
}

impl Finder {
    fn visit(&mut self, node: Node<'_>) {
        let is_jump = node.is(&JUMPS_AND_EFFECTS[1..]);
        match node.kind() {
            _ if node.is(&JUMPS_AND_EFFECTS) => {
                self.statement(node, if is_jump { Purpose::Jump } else { Purpose::Work })
            }
            "if_statement" if node.is_loop_macro() => {
                let arguments = node.child(&["condition"]).into_iter().flat_map(Node::whole);
                let arguments = arguments.filter(|part| part.is_in(&["comma_expression"]));
                for bound in arguments.filter(|part| !part.is(&["comma_expression"])).skip(1) {
                    self.expression(bound, Form::Value, Purpose::Loop);
                }
            }
            "if_statement" | "elif_clause" if !node.text().starts_with("if constexpr") => {
                self.condition(node, Purpose::Work)
            }
            "while_statement" | "do_statement" => self.condition(node, Purpose::Loop),
            "for_statement" => {
                self.condition(node, Purpose::Loop);
                for part in node.children() {
                    match part.role() {
                        "right" => self.expression(part, Form::Value, Purpose::Loop),
                        "init" | "initializer" | "update" | "increment"
                            if part.kind().ends_with("expression") =>
                        {
                            self.expression(part, Form::Effect, Purpose::Loop)
                        }
                        _ => {}
                    }
                }
            }
            "variable_declarator" | "init_declarator" => self.initial_value(node),
            _ => {}
        }
    }

    fn statement(&mut self, node: Node<'_>, purpose: Purpose) {
        let is_text = node.children().all(|child| child.is(&["string"])) && purpose == Purpose::Work;
        // The arm of a Java `switch` may be a value, and a statement in a `for` is part of its head.
        let is_head = node.is_in(&["for_statement", "init_statement"]) && node.role() != "body";
        if node.has_error() || is_text || is_head || node.is_in(&["switch_rule"]) {
            return;
        }
        let name = node.text().split('(').next().unwrap_or_default().trim_end();
        if can_be_copied(node) && !self.declaring_macros.iter().any(|declaring| declaring == name) {
            self.add(node, node.range(), Form::Statement, purpose);
        } else if node.is_in(&BLOCKS) || node.is_in(&["module", "program"]) {
            self.add(node, node.range().start..node.range().start, Form::Marked, purpose);
        }
    }

    fn condition(&mut self, owner: Node<'_>, purpose: Purpose) {
        let Some(condition) = owner.child(&["condition"]).map(Node::bare) else { return };
        // Java finds dead code by constant conditions, and a pattern's variable lives by the shape of its test.
        let is_special =
            |node: Node<'_>| node.is(&["declaration", "instanceof_expression", "empty_statement"]);
        if !condition.is(&["true", "false"]) && !condition.whole().any(is_special) {
            self.expression(condition, Form::Condition, purpose);
        }
    }

    fn initial_value(&mut self, declarator: Node<'_>) {
        let (Some(declaration), Some(value)) = (declarator.parent(), declarator.child(&["value"])) else {
            return;
        };
        let head = &declaration.text()[..value.range().start - declaration.range().start];
        let must_be_constant = match self.dialect {
            Dialect::Java => head.contains("final") && declarator.child(&["name"]).is_some_and(is_case_label),
            Dialect::JavaScript => false,
            _ => {
                pattern!(r"\b(const|constexpr|static)\b").is_match(head)
                    || value.is(&["initializer_list", "null"])
                    || !declarator.child(&["declarator"]).is_some_and(|name| name.is(&["identifier"]))
            }
        };
        let is_list = |node: Node<'_>| node.is(&["array_initializer", "argument_list"]);
        let purpose = if declaration.is_in(&["for_statement"]) { Purpose::Loop } else { Purpose::Work };
        if must_be_constant {
        } else if !is_list(value) {
            self.expression(value, Form::Value, purpose);
            let is_integer =
                |kind: &Node<'_>| pattern!("^(int|long|long long|ll|short|byte)$").is_match(kind.text());
            let kind = declaration
                .child(&["type"])
                .filter(is_integer)
                .filter(|_| declarator.child(&["dimensions"]).is_none());
            if let Some((step, kind)) =
                self.steps.last_mut().filter(|step| step.range == value.range()).zip(kind)
            {
                step.cast = format!("({})", kind.text());
            }
        } else if value.whole().count() <= MAX_ITEMS {
            for item in value.inside(|node| !is_list(node)).filter(|node| !is_list(*node)) {
                self.expression(item, Form::Value, purpose);
            }
        }
    }

    fn expression(&mut self, node: Node<'_>, form: Form, purpose: Purpose) {
        if !node.has_error() && can_be_copied(node) && !node.is(&["initializer_list"]) {
            self.add(node, node.range(), form, purpose);
        }
    }

    fn add(&mut self, node: Node<'_>, range: Range<usize>, form: Form, purpose: Purpose) {
        let reads =
            pattern!(r"\b(input|stdin|cin|scanf|read\w*|next[A-Z]\w*|next\(|Scanner|StringTokenizer)");
        let prints = pattern!(r"\b(print\w*|cout|puts|putchar|write|console\.log)\b");
        let purpose = match purpose {
            Purpose::Work if matches!(form, Form::Marked | Form::Condition) => purpose,
            Purpose::Work if prints.is_match(node.text()) => Purpose::Printing,
            Purpose::Work if reads.is_match(node.text()) => Purpose::Reading,
            _ => purpose,
        };
        self.steps.push(Step { line: node.line(), purpose, range, form, cast: String::new() });
    }
}

/// Code with statements inside it has steps of its own there.
fn can_be_copied(node: Node<'_>) -> bool {
    node.range().len() <= LONGEST_SWITCHED && !node.whole().any(|part| part.is(&BLOCKS))
}

fn is_case_label(name: Node<'_>) -> bool {
    let root = name.ancestors().last().unwrap_or(name);
    root.text().contains(&format!("case {}", name.text()))
}
