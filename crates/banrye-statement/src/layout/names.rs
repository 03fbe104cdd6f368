//! What a statement's names stand for in a layout.

use super::model::{Items, Kind, Layout, Spelling};
use crate::formula::{Expr, VarId};

/// A formula that names more combinations of variables than this is not read.
const MAX_MEANINGS: usize = 32;

/// Whether a subscript stands for any place in a list.
pub(crate) fn is_index(subscript: &Expr) -> bool {
    matches!(subscript, Expr::Name(name, own) if own.is_empty() && matches!(&**name, "i" | "j" | "k" | "row" | "col"))
}

impl Spelling {
    pub(crate) fn plain(base: &str) -> Self {
        Self { base: base.to_owned(), label: String::new() }
    }

    /// `None` if the term is no name, or has a subscript such as `i+1`.
    pub(crate) fn of(term: &Expr) -> Option<Self> {
        let Expr::Name(base, subscripts) = term else { return None };
        let label = |subscript: &Expr| match subscript {
            Expr::Number(digits) => Some(digits.clone()),
            Expr::Name(name, own) if own.is_empty() => Some(name.clone()),
            _ => None,
        };
        let labels = subscripts.iter().filter(|subscript| !is_index(subscript)).map(label);
        Some(Self { base: base.clone(), label: labels.collect::<Option<String>>()? })
    }

    pub(crate) fn joined(&self) -> String {
        format!("{}{}", self.base, self.label)
    }
}

impl Layout {
    /// The key of the alias for the length of a parameter, or at `depth` 1 of its items.
    pub(crate) fn length_key(base: &str, depth: usize) -> String {
        format!("{base}{}.length", "[]".repeat(depth))
    }

    pub(crate) fn alias(&self, key: &str) -> Vec<Expr> {
        self.aliases.iter().filter(|(name, _)| name == key).map(|(_, meaning)| meaning.clone()).collect()
    }

    fn spelled(&self, test: impl Fn(&Spelling) -> bool) -> Vec<VarId> {
        self.ids().filter(|var| self.vars[*var].spellings.iter().any(&test)).collect()
    }

    /// What a term means: nothing if it has an unknown name, and several things if `x_i` stands for `x_1` and `x_2`.
    pub(crate) fn resolve(&self, term: &Expr) -> Vec<Expr> {
        match term {
            Expr::Name(base, subscripts) => self.name(term, base, subscripts),
            Expr::Run(first, last) if !first.is_constant() => self.resolve(&any_item(first, last)),
            Expr::Call(function @ ("len" | "|"), inside) if inside.len() == 1 => {
                self.size(function, &inside[0])
            }
            _ => {
                let meanings: Vec<_> = term.parts().into_iter().map(|part| self.resolve(part)).collect();
                let count = meanings.iter().map(Vec::len).max().unwrap_or(1);
                // Names that stand for as many things are taken side by side, as in `x_i < y_i`.
                let is_aligned =
                    meanings.iter().all(|each| each.len() == 1 || (each.len() == count && count > 0));
                let nth = |nth: usize| {
                    let mut parts = meanings.iter().map(|each| each[nth % each.len()].clone());
                    term.map(&mut |_| parts.next())
                };
                (0..count).filter(|_| is_aligned && count <= MAX_MEANINGS).filter_map(nth).collect()
            }
        }
    }

    /// The latest meaning of a term, as for a count, which is the nearest variable of its name.
    pub(crate) fn resolve_latest(&self, term: &Expr) -> Option<Expr> {
        match term {
            Expr::Name(..) | Expr::Call("|", _) => self.resolve(term).pop(),
            _ => term.map(&mut |part| self.resolve_latest(part)),
        }
    }

    fn name(&self, term: &Expr, base: &str, subscripts: &[Expr]) -> Vec<Expr> {
        let values = |vars: Vec<VarId>| {
            Some(vars.into_iter().map(Expr::Value).collect::<Vec<_>>()).filter(|found| !found.is_empty())
        };
        let spelling = Spelling::of(term);
        let is_general = spelling.as_ref().is_some_and(|spelling| spelling.label.is_empty());
        let joined = spelling.map(|spelling| spelling.joined());
        let mut exact = self.spelled(|own| Some(own.joined()) == joined);
        // `S_i` and `S_j` may be two single values, such as a row and a column.
        if let (true, [Expr::Name(index, _)]) = (exact.len() > 1, subscripts) {
            let own: Vec<_> = exact
                .iter()
                .copied()
                .filter(|var| self.vars[*var].name == format!("{base}{index}"))
                .collect();
            exact = if own.is_empty() { exact } else { own };
        }
        // A count `a` and a list `a_i` may share their letter.
        if exact.iter().any(|var| self.is_list(*var)) && exact.iter().any(|var| !self.is_list(*var)) {
            exact.retain(|var| self.is_list(*var) != subscripts.is_empty());
        }
        let same_base = self.spelled(|own| own.base == base);
        values(exact)
            .or_else(|| Some(self.alias(base)).filter(|found| !found.is_empty() && subscripts.is_empty()))
            .or_else(|| values(same_base.clone()).filter(|_| is_general))
            .or_else(|| {
                Some(vec![self.item(*same_base.first().filter(|_| same_base.len() == 1)?, subscripts)?])
            })
            .or_else(|| (subscripts.is_empty() && is_index(term)).then(|| vec![Expr::Index]))
            .or_else(|| same_base.is_empty().then(|| self.misspelt(base, subscripts)))
            .unwrap_or_default()
    }

    fn item(&self, var: VarId, subscripts: &[Expr]) -> Option<Expr> {
        let own = &self.vars[var];
        let mut firsts: Vec<_> = self.row_blocks(var).iter().map(|block| self.blocks[*block].first).collect();
        firsts.extend((own.items != Items::One).then_some(own.first));
        firsts.extend((own.kind == Kind::Text).then_some(own.first));
        let place = |(subscript, first): (&Expr, i128)| {
            let place = self.resolve(subscript).pop().filter(|place| !place.all().contains(&&Expr::Index))?;
            Some(place.plus(1 - first))
        };
        let places = subscripts.iter().zip(firsts.iter().copied()).map(place).collect::<Option<Vec<_>>>()?;
        (places.len() == subscripts.len() && !places.is_empty()).then_some(Expr::Item(var, places))
    }

    /// Reads `N` for `n`; a copied `ai` or `a1` for `a_i` or `a_1`; and `HW` as a product.
    fn misspelt(&self, base: &str, subscripts: &[Expr]) -> Vec<Expr> {
        let is_known =
            |name: &str| !self.spelled(|own| own.base == name).is_empty() || !self.alias(name).is_empty();
        let name = |base: &str, subscripts: &[Expr]| Expr::Name(base.to_owned(), subscripts.to_vec());
        if let Some(other) =
            [base.to_lowercase(), base.to_uppercase()].iter().find(|other| is_known(other) && !is_known(base))
        {
            return self.resolve(&name(other, subscripts));
        }
        let (stem, tail) = base.split_at(base.ceil_char_boundary(1));
        if !is_known(stem) || !subscripts.is_empty() || tail.is_empty() {
            return Vec::new();
        }
        let is_list = self
            .spelled(|own| own.base == stem)
            .iter()
            .any(|var| self.is_list(*var) || self.vars[*var].kind == Kind::Text);
        match tail {
            "i" | "j" | "ij" => self.resolve(&name(stem, &[name("i", &[])])),
            _ if is_list && tail.parse::<u8>().is_ok() => {
                self.resolve(&name(stem, &[Expr::Number(tail.to_owned())]))
            }
            _ if is_list && is_known(tail) => self.resolve(&name(stem, &[name(tail, &[])])),
            _ if base.len() <= 3 && tail.chars().all(|letter| is_known(&letter.to_string())) => {
                self.resolve(&name(stem, &[]).binary("*", name(tail, &[])))
            }
            _ => Vec::new(),
        }
    }

    /// The meaning of `|x|` or of `x.length`.
    fn size(&self, function: &str, inside: &Expr) -> Vec<Expr> {
        if let Expr::Name(base, subscripts) = inside {
            let known = self.alias(&Self::length_key(base, subscripts.len()));
            if !known.is_empty() {
                return known;
            }
        }
        let size = |meaning: Expr| match meaning {
            Expr::Value(var) if self.vars[var].kind == Kind::Text => Some(Expr::Length(var)),
            Expr::Value(var) if function == "len" => self.length(var),
            other => (function == "|").then(|| Expr::Call("abs", vec![other])),
        };
        self.resolve(inside).into_iter().map(size).collect::<Option<_>>().unwrap_or_default()
    }

    /// What "its length" means: of a string or a tree, of a list of numbers, or of a number in digits.
    pub(crate) fn length(&self, var: VarId) -> Option<Expr> {
        match &self.vars[var] {
            own if matches!(own.kind, Kind::Text | Kind::Tree) || own.items == Items::One => {
                Some(Expr::Length(var))
            }
            _ => self.count_of(var),
        }
    }
}

/// Any item of a run: the subscripts in which its ends differ become an index.
pub(crate) fn any_item(first: &Expr, last: &Expr) -> Expr {
    let index = || Expr::Name("i".to_owned(), Vec::new());
    match (first, last) {
        (Expr::Name(base, own), Expr::Name(..)) if own.is_empty() => Expr::Name(
            base.trim_end_matches(|letter: char| letter.is_ascii_digit()).to_owned(),
            vec![index()],
        ),
        (Expr::Name(base, own), Expr::Name(..)) => {
            Expr::Name(base.clone(), own.iter().map(|_| index()).collect())
        }
        (Expr::Tuple(firsts), Expr::Tuple(lasts)) => {
            Expr::Tuple(firsts.iter().zip(lasts).map(|(first, last)| any_item(first, last)).collect())
        }
        _ => last.clone(),
    }
}

/// The number of a run's first item and the number of its items, from the last subscript in which its ends differ.
pub(crate) fn extent(first: &Expr, last: &Expr) -> Option<(i128, Expr)> {
    let (Expr::Name(first_base, firsts), Expr::Name(last_base, lasts)) = (first, last) else { return None };
    let (start, end) = if firsts.is_empty() {
        let stem = first_base.trim_end_matches(|letter: char| letter.is_ascii_digit());
        let end = last_base.strip_prefix(stem)?;
        let (digits, name) = end.split_at(end.find(char::is_alphabetic).unwrap_or(end.len()));
        let factors =
            [(digits, Expr::Number(digits.to_owned())), (name, Expr::Name(name.to_owned(), Vec::new()))];
        let end = factors
            .into_iter()
            .filter(|(text, _)| !text.is_empty())
            .map(|(_, factor)| factor)
            .reduce(|all, factor| all.binary("*", factor))?;
        (first_base[stem.len()..].parse().ok()?, end)
    } else {
        let (start, end) = firsts.iter().zip(lasts).rev().find(|(start, end)| start != end)?;
        (start.constant()?, end.clone())
    };
    (start.abs() < 10).then(|| (start, end.plus(1 - start)))
}
