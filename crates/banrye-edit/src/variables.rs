//! A source's variables: where each can be used, and the rough type of any expression.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use crate::Dialect;
use crate::tree::{Node, Tree};
use crate::types::Type;

/// The type of an expression that nests deeper than this is unknown.
const DEEPEST: u32 = 12;

pub(crate) const NUMBERS: [&str; 6] = [
    "integer",
    "float",
    "number",
    "number_literal",
    "decimal_integer_literal",
    "decimal_floating_point_literal",
];
pub(crate) const STRINGS: [&str; 2] = ["string", "string_literal"];
pub(crate) const SUBSCRIPTS: [&str; 3] = ["subscript", "subscript_expression", "array_access"];
pub(crate) const MEMBERS: [&str; 4] = ["attribute", "member_expression", "field_access", "field_expression"];
pub(crate) const ASSIGNMENTS: [&str; 4] =
    ["assignment", "augmented_assignment", "assignment_expression", "augmented_assignment_expression"];
const PATTERNS: [&str; 6] =
    ["pattern_list", "tuple_pattern", "list_pattern", "list_splat_pattern", "array_pattern", "rest_pattern"];
const DECLARATIONS: [&str; 10] = [
    "local_variable_declaration",
    "field_declaration",
    "declaration",
    "formal_parameter",
    "parameter_declaration",
    "optional_parameter_declaration",
    "enhanced_for_statement",
    "for_range_loop",
    "method_declaration",
    "function_definition",
];

pub(crate) struct Variable<'a> {
    pub(crate) name: &'a str,
    pub(crate) kind: Type,
    /// Where it can be read.
    pub(crate) scope: Range<usize>,
    /// It is a local that is declared without a value. Java's compiler follows each assignment to those.
    pub(crate) starts_unset: bool,
}

pub(crate) struct Variables<'a> {
    dialect: Dialect,
    all: Vec<Variable<'a>>,
    results: HashMap<&'a str, Type>,
    /// The names that are assigned to after their declaration.
    pub(crate) assigned: HashSet<&'a str>,
}

impl<'a> Variables<'a> {
    pub(crate) fn of(tree: &'a Tree) -> Self {
        let mut variables = Self {
            dialect: tree.dialect,
            all: Vec::new(),
            results: HashMap::new(),
            assigned: HashSet::new(),
        };
        let names = || tree.root().whole().filter(|node| node.is(&["identifier"]));
        variables.assigned = names().filter(|name| is_assigned(*name)).map(Node::text).collect();
        if tree.dialect.is_typed() {
            tree.root().whole().for_each(|node| variables.declare(node));
        } else {
            let with_parts: HashSet<_> = names().filter(|name| shows_parts(*name)).map(Node::text).collect();
            names().for_each(|name| variables.bind(name, with_parts.contains(name.text())));
        }
        variables
    }

    /// Takes in what a node of a typed language declares.
    fn declare(&mut self, node: Node<'a>) {
        let mut add = |name: Node<'a>, scope| {
            self.all.push(Variable { name: name.text(), kind: Type::Int, scope, starts_unset: false })
        };
        if node.is_loop_macro() {
            node.whole()
                .find(|part| part.is(&["identifier"]))
                .into_iter()
                .for_each(|name| add(name, node.range()));
        } else if let (true, Some(name), Some(value)) =
            (node.is(&["preproc_def"]), node.child(&["name"]), node.child(&["value"]))
            && value.text().starts_with(|c: char| c.is_ascii_digit())
        {
            add(name, node.range().end..usize::MAX);
        }
        let Some(spelled) = node.child(&["type"]).filter(|_| node.is(&DECLARATIONS)) else { return };
        for declarator in node.children().filter(|child| matches!(child.role(), "declarator" | "name")) {
            let inner =
                |outer: &Node<'a>| outer.child(&["declarator", "name"]).or_else(|| outer.children().next());
            let layers: Vec<_> = std::iter::successors(Some(declarator), inner).collect();
            let is_array = |layer: &&Node<'_>| layer.is(&["array_declarator", "pointer_declarator"]);
            let depth = layers.iter().filter(is_array).count()
                + declarator
                    .child(&["dimensions"])
                    .map_or(0, |brackets| brackets.text().matches('[').count());
            let (name, value) = (layers[layers.len() - 1].text(), declarator.child(&["value"]));
            let kind = match Type::parse(&(spelled.text().to_owned() + &"[]".repeat(depth))) {
                Type::Unknown => value.map_or(Type::Unknown, |value| self.type_of(value)),
                kind => kind,
            };
            let scope = match node.parent() {
                _ if node.is_function() => {
                    self.results.insert(name, kind);
                    continue;
                }
                _ if node.kind().contains("parameter") => node.function().map_or(0..0, Node::range),
                Some(class) if node.is(&["field_declaration"]) => class.range(),
                Some(block) if node.kind().ends_with("declaration") => {
                    declarator.range().end..block.range().end
                }
                _ => node.child(&["body"]).map_or(0..0, Node::range),
            };
            let starts_unset = node.is(&["local_variable_declaration"]) && value.is_none();
            self.all.push(Variable { name, kind, scope, starts_unset });
        }
    }

    /// Takes in a name of an untyped language, if this is where it first gets a value.
    fn bind(&mut self, name: Node<'a>, has_parts: bool) {
        let whole = [name].into_iter().chain(name.ancestors().take_while(|node| node.is(&PATTERNS))).last();
        let Some((target, owner)) = whole.and_then(|whole| Some((whole, whole.parent()?))) else { return };
        let end_of = |node: Option<Node<'_>>| node.map_or(usize::MAX, |node| node.range().end);
        let is_parameter = owner.kind().ends_with("parameters")
            || target.role() == "parameter"
            || (owner.kind().ends_with("_parameter") && owner.range().start == name.range().start);
        let scope = match (owner.kind(), target.role()) {
            _ if is_parameter => name.function().map_or(0..0, Node::range),
            ("for_in_clause", "left") => owner.parent().map_or(0..0, Node::range),
            ("for_in_statement", "left") => owner.child(&["body"]).map_or(0..0, Node::range),
            ("variable_declarator", "name") => owner.range().end..end_of(owner.ancestors().nth(1)),
            ("for_statement", "left") => end_of(owner.child(&["right"]))..end_of(name.function()),
            ("assignment" | "assignment_expression", "left") => owner.range().end..end_of(name.function()),
            _ => return,
        };
        if self.all.iter().any(|known| known.name == name.text() && known.scope.end == scope.end) {
            return;
        }
        let kind = if has_parts { Type::Other("[]".to_owned()) } else { Type::Plain };
        self.all.push(Variable { name: name.text(), kind, scope, starts_unset: false });
    }

    /// The variables that can be read at a node, the latest first.
    pub(crate) fn visible(&self, node: Node<'_>) -> impl Iterator<Item = &Variable<'a>> {
        // A script's function runs after the globals below it have been set.
        let (at, sees_all_globals) =
            (node.range().start, !self.dialect.is_typed() && node.function().is_some());
        let mut seen = HashSet::new();
        let is_visible = move |variable: &&Variable<'a>| {
            (variable.scope.contains(&at) || (sees_all_globals && variable.scope.end == usize::MAX))
                && seen.insert(variable.name)
        };
        self.all.iter().rev().filter(is_visible)
    }

    pub(crate) fn named(&self, name: Node<'_>) -> Option<&Variable<'a>> {
        self.visible(name).find(|variable| variable.name == name.text())
    }

    pub(crate) fn type_of(&self, node: Node<'_>) -> Type {
        self.type_within(node, DEEPEST)
    }

    fn type_within(&self, node: Node<'_>, depth: u32) -> Type {
        let (node, is_typed) = (node.bare(), self.dialect.is_typed());
        let of = |part: Option<Node<'_>>| {
            part.zip(depth.checked_sub(1))
                .map_or(Type::Unknown, |(part, depth)| self.type_within(part, depth))
        };
        let (first, last) = (node.children().next(), node.children().last());
        let sign = node.signs().next().map_or("", Node::text);
        match node.kind() {
            _ if node.is(&NUMBERS) && node.text().contains(['.', 'e', 'E']) && is_typed => Type::Real,
            _ if node.is(&NUMBERS) && node.text().ends_with(['l', 'L']) => Type::Long,
            _ if node.is(&NUMBERS) => Type::Int,
            _ if node.is(&STRINGS) => Type::Text,
            "char_literal" | "character_literal" => Type::Letter,
            "true" | "false" | "comparison_operator" | "boolean_operator" | "not_operator" => Type::Truth,
            "identifier" => self.named(node).map_or(Type::Unknown, |variable| variable.kind.clone()),
            "cast_expression" => node.child(&["type"]).map_or(Type::Unknown, |kind| Type::parse(kind.text())),
            "binary_expression" | "binary_operator" | "unary_expression" | "unary_operator" => match sign {
                "<" | "<=" | ">" | ">=" | "==" | "!=" | "===" | "!==" | "&&" | "||" | "!" => Type::Truth,
                "<<" | ">>" => of(first),
                "&" | "|" | "^" if of(first) == Type::Truth => Type::Truth,
                "*" | "+" if !is_typed && matches!(of(first), Type::Other(_)) => of(first),
                _ => of(first).joined(of(last)),
            },
            "ternary_expression" | "conditional_expression" if of(last).is_number() => of(last),
            "list" | "array" | "dictionary" | "set" | "tuple" | "list_comprehension" | "object" => {
                Type::Other("[]".to_owned())
            }
            _ if !is_typed && shows_parts(node) => Type::Unknown,
            _ if node.is(&SUBSCRIPTS) && is_typed => of(first).item(),
            _ if node.is(&SUBSCRIPTS) && !last.is_some_and(|index| index.is(&["slice"])) => Type::Plain,
            _ if node.is(&MEMBERS) && !is_typed => Type::Plain,
            _ if node.is(&MEMBERS) => match last.map_or("", Node::text) {
                "length" => Type::Int,
                field => (self.all.iter().find(|known| known.name == field))
                    .map_or(Type::Unknown, |known| known.kind.clone()),
            },
            _ => match node.callee() {
                None => Type::Unknown,
                Some(name) if !is_typed && gives_parts(name) => Type::Other("[]".to_owned()),
                Some(_) if !is_typed => Type::Plain,
                Some("size" | "length" | "strlen" | "nextInt" | "parseInt" | "indexOf") => Type::Int,
                Some("nextLong" | "parseLong") => Type::Long,
                Some("sqrt" | "ceil" | "floor" | "log" | "log10") => Type::Real,
                Some("charAt") => Type::Letter,
                Some("max" | "min" | "abs") => {
                    let arguments = node.child(&["arguments"]).into_iter().flat_map(Node::children);
                    arguments.map(|argument| of(Some(argument))).fold(Type::Int, Type::joined)
                }
                Some("get" | "getOrDefault" | "peek" | "poll" | "top" | "back" | "front") => {
                    of(node.child(&["object"]).or_else(|| first?.child(&["argument"]))).item()
                }
                Some(name) => self.results.get(name).cloned().unwrap_or(Type::Unknown),
            },
        }
    }
}

/// Whether an expression is written to, rather than only read.
pub(crate) fn is_assigned(node: Node<'_>) -> bool {
    let owners = ["update_expression", "delete_statement", "as_pattern_target", "pointer_expression"];
    let is_left = node.role() == "left"
        && (node.is_in(&ASSIGNMENTS) || node.is_in(&["for_statement", "for_in_clause", "for_in_statement"]));
    let is_read_into =
        node.role() == "right" && node.parent().is_some_and(|sum| sum.text().starts_with("cin"));
    is_left || is_read_into || node.is_in(&PATTERNS) || node.is_in(&owners)
}

/// Whether the way in which a script uses a value shows that it is no number.
fn shows_parts(node: Node<'_>) -> bool {
    let Some(parent) = node.parent() else { return false };
    match node.role() {
        "value" | "object" if parent.is(&SUBSCRIPTS) || parent.is(&MEMBERS) => true,
        "function" => true,
        "right" => parent.is(&["for_statement", "for_in_clause", "for_in_statement"]),
        "left" | "name" => parent.child(&["right", "value"]).is_some_and(|value| {
            parent.is(&["assignment", "variable_declarator"])
                && (value.is(&["list", "array", "dictionary", "list_comprehension", "string"])
                    || value.callee().is_some_and(gives_parts))
        }),
        _ => parent.parent().and_then(Node::callee) == Some("len"),
    }
}

fn gives_parts(function: &str) -> bool {
    let known = "input readline strip rstrip list set dict tuple str sorted reversed range map zip enumerate split \
        join deque Counter defaultdict slice filter require toString print";
    known.split_whitespace().any(|name| name == function)
}
