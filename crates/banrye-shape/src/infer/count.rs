//! How a length follows from the numbers read before it.

/// A number that may count or bound something: one field of the line last read into a slot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Var {
    pub(crate) slot: usize,
    pub(crate) field: usize,
}

/// A length. `V` is a [`Var`] in a shape, and a token once the shape is laid over a text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Count<V = Var> {
    Fixed(usize),
    Linear { of: V, times: i64, plus: i64 },
    Sum(V, V),
    Product(V, V),
    PowerOfTwo(V),
}

impl<V: Copy + PartialEq> Count<V> {
    pub(crate) fn eval(self, value: impl Fn(V) -> Option<i64>) -> Option<usize> {
        let length = match self {
            Self::Fixed(length) => return Some(length),
            Self::Linear { of, times, plus } => value(of)?.checked_mul(times)?.checked_add(plus)?,
            Self::Sum(a, b) => value(a)?.checked_add(value(b)?)?,
            Self::Product(a, b) => value(a)?.checked_mul(value(b)?)?,
            Self::PowerOfTwo(a) => 2_i64.checked_pow(value(a)?.try_into().ok()?)?,
        };
        length.try_into().ok()
    }

    pub(crate) fn map<W>(self, find: impl Fn(V) -> Option<W>) -> Option<Count<W>> {
        Some(match self {
            Self::Fixed(length) => Count::Fixed(length),
            Self::Linear { of, times, plus } => Count::Linear { of: find(of)?, times, plus },
            Self::Sum(a, b) => Count::Sum(find(a)?, find(b)?),
            Self::Product(a, b) => Count::Product(find(a)?, find(b)?),
            Self::PowerOfTwo(a) => Count::PowerOfTwo(find(a)?),
        })
    }

    /// The numbers that it depends on, each once.
    pub(crate) fn vars(self) -> impl Iterator<Item = V> {
        let vars = match self {
            Self::Fixed(_) => [None, None],
            Self::Linear { of, .. } | Self::PowerOfTwo(of) => [Some(of), None],
            Self::Sum(a, b) | Self::Product(a, b) => [Some(a), (a != b).then_some(b)],
        };
        vars.into_iter().flatten()
    }
}

impl Count<&str> {
    /// The count in the description language.
    pub(crate) fn text(self) -> String {
        match self {
            Self::Fixed(length) => length.to_string(),
            Self::Linear { of, times, plus } => {
                let times = if times == 1 { String::new() } else { format!("{times}*") };
                let plus = if plus == 0 { String::new() } else { format!("{plus:+}") };
                format!("{times}{of}{plus}")
            }
            Self::Sum(a, b) => format!("{a}+{b}"),
            Self::Product(a, b) => format!("{a}*{b}"),
            Self::PowerOfTwo(of) => format!("2^{of}"),
        }
    }
}

/// Multiples and offsets of one number, each with how unusual it is in a statement.
const LINEAR_FORMS: [(i64, i64, f32); 6] =
    [(1, 0, 0.0), (1, -1, 1.5), (1, 1, 3.5), (2, 0, 2.8), (2, -1, 4.2), (3, 0, 4.2)];

/// The counts that `vars` can form and that `fit`, cheapest first. Among equals, a number that counts nothing yet is the
/// likelier, then one on a nearer line, then the first on its line.
pub(crate) fn counts(vars: &[Var], used: &[Var], fit: impl Fn(Count) -> bool) -> Vec<(Count, f32)> {
    let nearest = vars.iter().map(|var| var.slot).max().unwrap_or(0);
    let cost = |var: Var| {
        let reuse = if used.contains(&var) { 0.25 } else { 0.0 };
        reuse + 0.08 * (nearest - var.slot).min(3) as f32 + 0.02 * var.field as f32
    };
    let mut all = Vec::new();
    for (at, &of) in vars.iter().enumerate() {
        all.extend(
            LINEAR_FORMS.map(|(times, plus, odd)| (Count::Linear { of, times, plus }, odd + cost(of))),
        );
        all.push((Count::PowerOfTwo(of), 4.3 + cost(of)));
        all.push((Count::Product(of, of), 4.1 + cost(of)));
        for &other in vars[..at].iter().filter(|other| other.slot == of.slot) {
            all.push((Count::Sum(other, of), 3.4 + cost(of)));
            all.push((Count::Product(other, of), 4.0 + cost(of)));
        }
    }
    all.retain(|&(count, _)| fit(count));
    all.sort_by(|a, b| a.1.total_cmp(&b.1));
    all
}
