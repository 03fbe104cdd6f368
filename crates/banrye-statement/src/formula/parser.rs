//! The longest formula that begins at a token.
//!
//! A formula has no marked end in plain text, so each rule gives back what it cannot use: `N (the size)` is `N`.

use super::expr::{Chain, Expr};
use super::lexer::{Kind, Token};

const DEEPEST: usize = 12;
/// The most tokens of one formula, which bounds the depth of its expression and the work of going back.
const LONGEST: usize = 150;
const MAX_STEPS: usize = 2_000;

/// What stands for the dots of a list or a chain until their neighbours are known.
pub(crate) fn dots() -> Expr {
    Expr::Tuple(Vec::new())
}

pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    /// The tokens that have been used.
    pub(super) at: usize,
    depth: usize,
    steps: usize,
}

impl<'a> Parser<'a> {
    pub(super) fn new(tokens: &'a [Token]) -> Self {
        Self { tokens: &tokens[..tokens.len().min(LONGEST)], at: 0, depth: 0, steps: 0 }
    }

    /// Runs a rule, and goes back if it fails.
    pub(super) fn attempt<T>(&mut self, rule: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        let start = self.at;
        (self.depth, self.steps) = (self.depth + 1, self.steps + 1);
        let found = if self.depth > DEEPEST * 4 || self.steps > MAX_STEPS { None } else { rule(self) };
        self.depth -= 1;
        self.at = if found.is_some() { self.at } else { start };
        found
    }

    fn peek(&self) -> Option<&'a Kind> {
        self.tokens.get(self.at).map(|token| &token.kind)
    }

    fn sign(&mut self, among: &str) -> Option<char> {
        let Kind::Sign(sign) = self.peek()? else { return None };
        among.contains(*sign).then(|| {
            self.at += 1;
            *sign
        })
    }

    /// Whether the next token touches the last, inside one marked formula or outside any.
    fn is_joined(&self) -> bool {
        self.tokens
            .get(self.at)
            .is_some_and(|next| !next.follows_space && next.formula == self.tokens[self.at - 1].formula)
    }

    pub(super) fn chain(&mut self) -> Option<Chain> {
        let mut first = self.list()?;
        // In "an integer n, 1 ≤ n" the chain begins after the comma.
        if first.len() > 1 && first.last().is_some_and(|(last, _)| last.is_constant()) {
            return None;
        }
        let mut chain =
            Chain { groups: vec![first.drain(..).map(|(item, _)| item).collect()], operators: Vec::new() };
        while let Some((operator, mut list)) = self.attempt(|parser| parser.link()) {
            let ends = list.len() > 1 && self.ends_at_first(&chain, operator, &list);
            if ends {
                list.truncate(1);
                self.at = list[0].1;
            }
            chain.operators.push(operator);
            chain.groups.push(list.into_iter().map(|(item, _)| item).collect());
            if ends {
                break;
            }
        }
        (!chain.operators.is_empty()).then_some(chain)
    }

    fn link(&mut self) -> Option<(&'static str, Vec<(Expr, usize)>)> {
        let operator = match self.sign("≤≥<>=≠∈∉")? {
            '≤' => "<=",
            '≥' => ">=",
            '<' => "<",
            '>' => ">",
            '=' => "==",
            '≠' => "!=",
            sign => {
                let is_range = self.sign("{[")? == '[';
                let mut members = self.items()?;
                self.sign("}]")?;
                if let ([low, high], true) = (&members[..], is_range) {
                    members = vec![Expr::Run(low.clone().into(), high.clone().into())];
                }
                return Some((
                    if sign == '∈' { "in" } else { "not in" },
                    vec![(Expr::Tuple(members), self.at)],
                ));
            }
        };
        Some((operator, self.list()?))
    }

    /// Whether the comma after a list's first item ends the chain, as in `1 ≤ a ≤ n, a ≠ b`; or goes on, as in
    /// `1 ≤ k ≤ n, m ≤ 100`.
    fn ends_at_first(&mut self, chain: &Chain, operator: &str, list: &[(Expr, usize)]) -> bool {
        let end = self.at;
        let next = self.attempt(|parser| parser.link());
        self.at = end;
        if list.iter().any(|(item, _)| item.is_constant()) {
            return !(operator == "==" && next.is_none() && list.iter().all(|(item, _)| item.is_constant()));
        }
        let opens_with_bound =
            chain.operators.is_empty() && chain.groups[0].len() == 1 && operator != "!=" && operator != "==";
        let is_like_first = |item: &Expr| std::mem::discriminant(item) == std::mem::discriminant(&list[0].0);
        match next {
            None => !(opens_with_bound && chain.groups[0][0].is_constant()),
            Some((sign, _)) if !sign.starts_with(&operator[..1]) => true,
            Some((_, after)) if opens_with_bound => {
                let repeats = list.iter().any(|(item, _)| chain.items().any(|earlier| earlier == item));
                repeats
                    || (!chain.groups[0][0].is_constant()
                        && !after[0].0.is_constant()
                        && !list.iter().all(|(item, _)| is_like_first(item)))
            }
            Some((_, after)) => {
                let is_new =
                    |item: &Expr| item.base().is_some() && chain.items().all(|earlier| earlier != item);
                !(list.iter().all(|(item, _)| is_new(item)) && after[0].0.is_constant())
            }
        }
    }

    /// Items between commas, each with the token after it. Items around dots become one run.
    pub(super) fn list(&mut self) -> Option<Vec<(Expr, usize)>> {
        let item = |parser: &mut Self| parser.sign("…").map(|_| dots()).or_else(|| parser.sum());
        let mut list = vec![(item(self)?, self.at)];
        loop {
            let follows_dots = list.last().is_some_and(|(last, _)| *last == dots());
            let next = self.attempt(|parser| {
                let is_parted =
                    parser.sign(",").is_some() || follows_dots || parser.peek() == Some(&Kind::Sign('…'));
                is_parted.then(|| item(parser))?
            });
            let Some(next) = next else { return Some(list) };
            if follows_dots && list.len() > 1 {
                list.pop();
                let kin = list.iter().rev().take_while(|(each, _)| is_kin(each, &next)).count().max(1);
                let (first, _) = list.drain(list.len() - kin..).next()?;
                list.push((Expr::Run(first.into(), next.into()), self.at));
            } else if let Some((Expr::Run(_, last), end)) = list.last_mut().filter(|(run, _)| matches!(run, Expr::Run(_, last) if matches!(**last, Expr::Name(..)) && is_kin(last, &next) && last.base() == next.base())) {
                (**last, *end) = (next, self.at);
            } else {
                list.push((next, self.at));
            }
        }
    }

    fn items(&mut self) -> Option<Vec<Expr>> {
        Some(self.list()?.into_iter().map(|(item, _)| item).collect())
    }

    fn sum(&mut self) -> Option<Expr> {
        let mut sum = self.product()?;
        while let Some((sign, right)) = self.attempt(|parser| {
            let sign = parser.sign("+-")?;
            Some((sign, parser.sign("…").map(|_| dots()).or_else(|| parser.product())?))
        }) {
            sum = match sum {
                Expr::Binary(_, "+", gap) if *gap == dots() => Expr::Call("sum", vec![any_item(right)]),
                left => left.binary(if sign == '+' { "+" } else { "-" }, right),
            };
        }
        Some(sum)
    }

    fn product(&mut self) -> Option<Expr> {
        let mut product = self.power()?;
        loop {
            let next = self.attempt(|parser| match parser.sign("×*/") {
                Some(sign) => Some((if sign == '/' { "/" } else { "*" }, parser.power()?)),
                // `2N` and `N(N-1)` are products, but `A_1A_2` is two items and `P(x, y)` is a point.
                None if parser.is_joined() && matches!(parser.peek()?, Kind::Name(_) | Kind::Sign('(')) => {
                    let is_bracket = parser.peek() == Some(&Kind::Sign('('));
                    let factor = parser.power()?;
                    let is_product = match &factor {
                        Expr::Binary(..) => true,
                        Expr::Name(..) => !is_bracket && !matches!(product, Expr::Name(..)),
                        _ => false,
                    };
                    is_product.then_some(("*", factor))
                }
                None => None,
            });
            let Some((operator, factor)) = next else { return Some(product) };
            product = product.binary(operator, factor);
        }
    }

    fn power(&mut self) -> Option<Expr> {
        self.attempt(|parser| {
            if let Some(sign) = parser.sign("-+") {
                let is_sign = parser.is_joined() || parser.tokens[parser.at - 1].formula > 0;
                let operand = is_sign.then(|| parser.power())??;
                return Some(if sign == '-' { Expr::Negative(operand.into()) } else { operand });
            }
            let base = parser.primary()?;
            let exponent = parser.attempt(|parser| parser.sign("^").and_then(|_| parser.script())?.pop());
            Some(match exponent.filter(|exponent| exponent.base() != Some("th")) {
                Some(exponent) => base.binary("^", exponent),
                None => base,
            })
        })
    }

    /// What follows `^` or `_`.
    fn script(&mut self) -> Option<Vec<Expr>> {
        if self.sign("{(").is_some() {
            let items = self.items()?;
            return self.sign("})").map(|_| items);
        }
        let single = match self.peek()? {
            Kind::Number(digits) => Expr::Number(digits.clone()),
            Kind::Name(name) => Expr::Name(name.clone(), Vec::new()),
            _ => return None,
        };
        self.at += 1;
        Some(vec![single])
    }

    fn primary(&mut self) -> Option<Expr> {
        let kind = self.peek()?;
        self.at += 1;
        match kind {
            Kind::Number(digits) => Some(Expr::Number(digits.clone())),
            Kind::Literal(text) => Some(Expr::Text(text.clone())),
            Kind::Name(name) => self.attempt(|parser| parser.call(name)).or_else(|| Some(self.name(name))),
            Kind::Sign('(' | '[' | '{') => {
                let mut items = self.items()?;
                // Programmers names a length in passing: `(q의 길이 = m)`.
                self.sign(")]}")?;
                let is_group = items.len() == 1 && !matches!(items[0], Expr::Run(..));
                if items.len() == 1 && (is_group || *kind == Kind::Sign('(')) {
                    items.pop()
                } else {
                    Some(Expr::Tuple(items))
                }
            }
            Kind::Sign('|') => {
                let inside = self.sum()?;
                self.sign("|").map(|_| Expr::Call("|", vec![inside]))
            }
            Kind::Sign('Σ') => {
                // Only a sum over a whole list is read, so its limits are passed over.
                while self.sign("_^").is_some() {
                    let is_braced = self.sign("{").is_some();
                    let length = self.tokens[self.at..]
                        .iter()
                        .position(|token| !is_braced || token.kind == Kind::Sign('}'))?;
                    self.at += length + 1;
                }
                Some(Expr::Call("sum", vec![self.product()?]))
            }
            _ => None,
        }
    }

    fn call(&mut self, name: &str) -> Option<Expr> {
        let function = ["min", "max", "sum", "abs", "gcd", "len"].into_iter().find(|known| *known == name)?;
        self.sign("({")?;
        let arguments = self.items()?;
        self.sign(")}").map(|_| Expr::Call(function, arguments))
    }

    fn name(&mut self, base: &str) -> Expr {
        let (mut base, mut indices) = (base.to_owned(), Vec::new());
        loop {
            let more = self.attempt(|parser| {
                if parser.peek() == Some(&Kind::Item) {
                    parser.at += 1;
                    return Some(vec![Expr::Name("i".to_owned(), Vec::new())]);
                }
                let is_joined =
                    !parser.tokens.get(parser.at)?.follows_space || parser.tokens[parser.at].formula > 0;
                match parser.sign("_[").filter(|_| is_joined)? {
                    '_' => parser.script(),
                    _ => parser.items().filter(|_| parser.sign("]").is_some()),
                }
            });
            match more {
                Some(more) => indices.extend(more.into_iter().flat_map(split_indices)),
                None => break,
            }
        }
        if self.peek() == Some(&Kind::Sign('.'))
            && self.tokens.get(self.at + 1).is_some_and(|next| next.kind == Kind::Name("val".to_owned()))
        {
            (self.at, base) = (self.at + 2, "Node.val".to_owned());
        }
        let name = Expr::Name(base, indices);
        if self.peek() == Some(&Kind::Length) {
            self.at += 1;
            return Expr::Call("len", vec![name]);
        }
        name
    }
}

/// `A_{ij}` has two subscripts.
fn split_indices(index: Expr) -> Vec<Expr> {
    match index.base() {
        Some(both @ ("ij" | "ji" | "ijk")) => {
            both.chars().map(|one| Expr::Name(one.into(), Vec::new())).collect()
        }
        _ => vec![index],
    }
}

/// Whether two items can belong to one run: `a_1` and `a_n`, or as they are copied, `a1` and `an`.
fn is_kin(item: &Expr, last: &Expr) -> bool {
    match (item, last) {
        (Expr::Name(item, own), Expr::Name(last, _)) if own.is_empty() => {
            let stem = item.trim_end_matches(|c: char| c.is_ascii_digit());
            stem.len() < item.len() && last.starts_with(stem)
        }
        (Expr::Name(item, _), Expr::Name(last, _)) => item == last,
        (Expr::Tuple(_), Expr::Tuple(_)) | (Expr::Number(_), _) => true,
        _ => false,
    }
}

/// The last term of `a_1 + … + a_n` as any term of it.
fn any_item(term: Expr) -> Expr {
    match &term {
        Expr::Name(base, _) => Expr::Name(base.clone(), vec![Expr::Name("i".to_owned(), Vec::new())]),
        _ => term.map(&mut |part| Some(any_item(part.clone()))).unwrap_or(term),
    }
}
