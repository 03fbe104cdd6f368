//! From a description's text to its syntax tree. Names mean nothing yet.
//!
//! Text that fails as a field is read again by `lookalike`, to find what was meant. A fix must be accepted
//! when it is followed, so it is written with the description's own names and bounds.

mod bound;
mod case_block;
mod class;
mod constraint;
mod cursor;
mod declared;
mod expression;
mod inequality;
mod lexer;
mod line;
mod lookalike;
mod restate;
mod statement;

pub use cursor::is_keyword;
pub(crate) use statement::parse;

use banrye_text::{grouped, phrase};

pub(crate) use case_block::case_block;

use crate::diagnostic::{Checked, Place, mistake};
use crate::limits::{EXPRESSION_PARTS, NUMBER_DIGITS};
use crate::math::Num;
use crate::model::{GraphKind, Op};

#[derive(Clone, Debug)]
pub(crate) enum Statement {
    Line(Line),
    Where(Vec<Expr>),
    Repeat(Repeat),
    Check(String),
    Let(Name, Expr),
    /// `then size += 1`, as the name and its new value.
    Assign(Name, Expr),
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) fields: Vec<Field>,
    /// What follows the fields: `where` and `then`.
    pub(crate) clauses: Vec<Statement>,
    /// Where it says `at least once`.
    pub(crate) required: Option<Place>,
    pub(crate) place: Place,
}

#[derive(Clone, Debug)]
pub(crate) struct Field {
    /// `~` joins it to the field before.
    pub(crate) glued: bool,
    pub(crate) content: Content,
    /// Its one array is the nodes of such a tree.
    pub(crate) tree: Option<TreeKind>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum TreeKind {
    Binary,
    Search,
}

#[derive(Clone, Debug)]
pub(crate) enum Content {
    Text(String),
    Values(Vec<(Name, Option<Count>)>, Box<Set>),
    Chain(Box<Chain>),
}

/// `1 <= a < b <= 9`: two or more links between two bounds.
#[derive(Clone, Debug)]
pub(crate) struct Chain {
    pub(crate) low: Expr,
    pub(crate) low_strict: bool,
    pub(crate) links: Vec<Link>,
    pub(crate) high: Expr,
}

/// The names between two signs of a chain.
#[derive(Clone, Debug)]
pub(crate) struct Link {
    pub(crate) names: Vec<Name>,
    /// The sign after them is `<`.
    pub(crate) strict: bool,
}

impl Chain {
    pub(crate) fn names(&self) -> impl Iterator<Item = &Name> {
        self.links.iter().flat_map(|link| &link.names)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Name {
    pub(crate) text: String,
    pub(crate) place: Place,
}

/// How many items a list has.
#[derive(Clone, Debug)]
pub(crate) enum Count {
    Exactly(Expr),
    Between(Range),
    /// One for each value of the name: `i in 2..N`.
    Indexed(Name, Range),
    Unstated,
}

#[derive(Clone, Debug)]
pub(crate) struct Range {
    pub(crate) low: Expr,
    pub(crate) high: Expr,
}

#[derive(Clone, Debug)]
pub(crate) enum Set {
    Range(Range),
    Class(Vec<char>),
    Word(Count, Vec<char>),
    /// `{1, 5..9}` or `{"push", "pop"}`; a lone member is both ends of its range.
    Choice(Vec<Range>),
}

#[derive(Clone, Debug)]
pub(crate) struct Repeat {
    pub(crate) count: Count,
    pub(crate) manner: Manner,
    pub(crate) one_of: bool,
    pub(crate) body: Vec<Statement>,
    pub(crate) place: Place,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Manner {
    Lines,
    Times,
    UntilEof,
    UntilLine(String),
}

#[derive(Clone, Debug)]
pub(crate) struct Expr {
    pub(crate) node: Node,
    pub(crate) place: Place,
}

/// A number as written: `1.50` is 150 with two places, and `07` has a width of two.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Literal {
    pub(crate) value: Num,
    pub(crate) places: u32,
    pub(crate) width: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Node {
    Number(Literal),
    Text(String),
    /// One unit in the last place of the number beside it, which turns `<` into `<=`.
    Step,
    Name(Name, Vec<Expr>),
    Call(Name, Vec<Expr>),
    Not(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    In(Box<Expr>, Box<Set>),
    Tuple(Vec<Expr>),
    Has(Box<Expr>, Box<Property>),
}

#[derive(Clone, Debug)]
pub(crate) enum Property {
    Distinct,
    RepeatsAtMost(Expr),
    Sorted { descending: bool, strictly: bool },
    Permutation(Option<Name>),
    Graph(GraphKind),
    Balanced,
    Symmetric,
    Prime,
    Matches(String),
}

impl Expr {
    pub(crate) fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        let place = left.place.start.min(right.place.start)..left.place.end.max(right.place.end);
        Expr { node: Node::Binary(op, Box::new(left), Box::new(right)), place }
    }

    fn integer(value: i64, place: Place) -> Expr {
        Expr { node: Node::Number(Literal { value: value.into(), places: 0, width: 0 }), place }
    }
}

pub(crate) fn too_many_parts<T>(place: &Place) -> Checked<T> {
    let most = grouped(EXPRESSION_PARTS);
    mistake(
        place,
        phrase!("this expression has more than {most} parts", "식의 크기가 {most}을 넘습니다"),
        phrase!("shorten it, or move it to a `check` program", "식을 줄이거나 `check` 프로그램으로 옮기세요"),
    )
}

pub(crate) fn too_many_digits<T>(place: &Place) -> Checked<T> {
    let most = grouped(NUMBER_DIGITS);
    mistake(
        place,
        phrase!("this number has more than {most} digits", "이 수는 {most}자리를 넘습니다"),
        phrase!(
            "describe it as a string: `n is 1..10^6 chars of [0-9] where n[1] != \"0\"`",
            "문자열로 적으세요: `n is 1..10^6 chars of [0-9] where n[1] != \"0\"`"
        ),
    )
}
