//! Expressions: as a statement writes them, and once their names are known.

/// A variable's place in its layout.
pub(crate) type VarId = usize;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Expr {
    /// Digits, perhaps with a point.
    Number(String),
    /// A letter or a word in quotes.
    Text(String),
    /// A name with its subscripts, such as `A_{i,j}` or `grid[i][j]`.
    Name(String, Vec<Expr>),
    Negative(Box<Expr>),
    /// Arithmetic, a comparison, `and` or `or`, with the operator as our language spells it.
    Binary(Box<Expr>, &'static str, Box<Expr>),
    /// A function of our language. Bars are `|` until we know whether they hold a string.
    Call(&'static str, Vec<Expr>),
    Tuple(Vec<Expr>),
    /// A list given by its first and last items, with dots between.
    Run(Box<Expr>, Box<Expr>),
    /// A variable: any one of its values, or under a function of lists all of them.
    Value(VarId),
    /// The number of letters in a string, or of nodes in a tree.
    Length(VarId),
    /// One item of a variable, counted from 1.
    Item(VarId, Vec<Expr>),
    /// The place of a value in its list.
    Index,
    /// A subject and the words that follow it in our language, such as `is distinct`.
    Is(Box<Expr>, String),
}

impl Expr {
    pub(crate) fn number(value: i128) -> Self {
        let digits = Self::Number(value.unsigned_abs().to_string());
        if value < 0 { Self::Negative(digits.into()) } else { digits }
    }

    pub(crate) fn binary(self, operator: &'static str, right: Self) -> Self {
        Self::Binary(self.into(), operator, right.into())
    }

    pub(crate) fn is(self, words: &str) -> Self {
        Self::Is(self.into(), words.to_owned())
    }

    /// This plus a constant, folded into a small constant that it has already.
    pub(crate) fn plus(self, amount: i128) -> Self {
        if let Some(value) =
            self.constant().filter(|value| value.unsigned_abs() < 100_000 || self.is_plain_number())
        {
            return Self::number(value.saturating_add(amount));
        }
        match self {
            Self::Binary(left, sign @ ("+" | "-"), right)
                if right.constant().is_some_and(|value| value.unsigned_abs() < 100) =>
            {
                let own = right.constant().unwrap_or_default();
                left.plus(amount + if sign == "+" { own } else { -own })
            }
            Self::Binary(left, "+", right)
                if left.constant().is_some_and(|value| value.unsigned_abs() < 100) =>
            {
                right.plus(amount + left.constant().unwrap_or_default())
            }
            other if amount == 0 => other,
            other => other.binary(if amount > 0 { "+" } else { "-" }, Self::number(amount.abs())),
        }
    }

    fn is_plain_number(&self) -> bool {
        matches!(self, Self::Number(digits) if digits.len() < 30)
    }

    pub(crate) fn parts(&self) -> Vec<&Self> {
        match self {
            Self::Name(_, parts) | Self::Call(_, parts) | Self::Tuple(parts) | Self::Item(_, parts) => {
                parts.iter().collect()
            }
            Self::Negative(part) | Self::Is(part, _) => vec![part],
            Self::Binary(left, _, right) | Self::Run(left, right) => vec![left, right],
            _ => Vec::new(),
        }
    }

    /// This expression and all those inside it.
    pub(crate) fn all(&self) -> Vec<&Self> {
        std::iter::once(self).chain(self.parts().into_iter().flat_map(Self::all)).collect()
    }

    /// The variables that it reads.
    pub(crate) fn vars(&self) -> Vec<VarId> {
        self.all().into_iter().filter_map(Self::var).collect()
    }

    pub(crate) fn var(&self) -> Option<VarId> {
        match self {
            Self::Value(var) | Self::Length(var) | Self::Item(var, _) => Some(*var),
            _ => None,
        }
    }

    /// The name that it is, or that each item of its run has.
    pub(crate) fn base(&self) -> Option<&str> {
        match self {
            Self::Name(base, _) => Some(base),
            Self::Run(_, last) => last.base(),
            _ => None,
        }
    }

    /// Whether it is made of numbers alone.
    pub(crate) fn is_constant(&self) -> bool {
        match self {
            Self::Number(_) => true,
            Self::Negative(_) | Self::Binary(..) => self.parts().into_iter().all(Self::is_constant),
            _ => false,
        }
    }

    /// Its value, if it is an integer constant that fits.
    pub(crate) fn constant(&self) -> Option<i128> {
        self.evaluate(&|_| None)
    }

    /// Its integer value, given that of each part which is not arithmetic.
    pub(crate) fn evaluate(&self, leaf: &dyn Fn(&Self) -> Option<i128>) -> Option<i128> {
        match self {
            Self::Number(digits) => digits.parse().ok(),
            Self::Negative(part) => part.evaluate(leaf)?.checked_neg(),
            Self::Binary(left, operator, right) => {
                arithmetic(left.evaluate(leaf)?, operator, right.evaluate(leaf)?)
            }
            Self::Call(name @ ("min" | "max"), parts) if parts.len() > 1 => {
                let values =
                    parts.iter().map(|part| part.evaluate(leaf)).collect::<Option<Vec<_>>>()?.into_iter();
                if *name == "min" { values.min() } else { values.max() }
            }
            other => leaf(other),
        }
    }

    /// The same with each part replaced. `None` if a part has no replacement.
    pub(crate) fn map(&self, change: &mut dyn FnMut(&Self) -> Option<Self>) -> Option<Self> {
        let mut each = |parts: &[Self]| parts.iter().map(&mut *change).collect::<Option<Vec<_>>>();
        Some(match self {
            Self::Name(base, parts) => Self::Name(base.clone(), each(parts)?),
            Self::Call(name, parts) => Self::Call(name, each(parts)?),
            Self::Tuple(parts) => Self::Tuple(each(parts)?),
            Self::Item(var, parts) => Self::Item(*var, each(parts)?),
            Self::Negative(part) => Self::Negative(change(part)?.into()),
            Self::Is(part, words) => change(part)?.is(words),
            Self::Binary(left, operator, right) => change(left)?.binary(operator, change(right)?),
            Self::Run(first, last) => Self::Run(change(first)?.into(), change(last)?.into()),
            leaf => leaf.clone(),
        })
    }
}

pub(crate) fn arithmetic(left: i128, operator: &str, right: i128) -> Option<i128> {
    match operator {
        "+" => left.checked_add(right),
        "-" => left.checked_sub(right),
        "*" => left.checked_mul(right),
        "/" => left.checked_div_euclid(right),
        "^" => left.checked_pow(right.try_into().ok()?),
        _ => None,
    }
}

/// Lists of expressions with a comparison between each two, as in `1 ≤ a, b < n`.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Chain {
    pub(crate) groups: Vec<Vec<Expr>>,
    /// Our language's operators, and `in` before a tuple that is a set.
    pub(crate) operators: Vec<&'static str>,
}

impl Chain {
    /// Each comparison between neighbours.
    pub(crate) fn links(&self) -> impl Iterator<Item = (&Expr, &'static str, &Expr)> {
        self.groups.windows(2).zip(&self.operators).flat_map(|(pair, operator)| {
            pair[0].iter().flat_map(move |left| pair[1].iter().map(move |right| (left, *operator, right)))
        })
    }

    pub(crate) fn items(&self) -> impl Iterator<Item = &Expr> {
        self.groups.iter().flatten()
    }
}
