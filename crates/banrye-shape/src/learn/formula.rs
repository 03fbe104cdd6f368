//! Explaining the bounds that a validator named in several places as one formula of the earlier values.

use super::model::End;

/// One bound that was named, with the earlier values there and the value's place in its list.
pub(super) struct Sighting {
    pub(super) bound: i128,
    pub(super) values: Vec<Option<i128>>,
}

/// A form's text, in which `a` and `b` stand for two values, and its value.
type Form = (&'static str, fn(i128, i128) -> Option<i128>);

/// The commonest first.
const FORMS: [Form; 11] = [
    ("a", |a, _| Some(a)),
    ("-a", |a, _| Some(-a)),
    ("2*a", |a, _| Some(2 * a)),
    ("a/2", |a, _| Some(a / 2)),
    ("a*b", i128::checked_mul),
    ("a*(a-1)/2", |a, _| Some(a.checked_mul(a - 1)? / 2)),
    ("a*(a-1)", |a, _| a.checked_mul(a - 1)),
    ("min(a, b)", |a, b| Some(a.min(b))),
    ("a-b", |a, b| Some(a - b)),
    ("a+b", |a, b| Some(a + b)),
    ("2^a", |a, _| 2_i128.checked_pow(a.try_into().ok()?)),
];

/// The end that gives each sighting its bound. `tighter` picks the tighter of two bounds on this side.
pub(super) fn fit(sightings: &[Sighting], names: &[&str], tighter: fn(i128, i128) -> i128) -> Option<End> {
    let bounds = || sightings.iter().map(|sighting| sighting.bound);
    let loosest = bounds().reduce(|one, other| if tighter(one, other) == one { other } else { one })?;
    if bounds().all(|bound| bound == loosest) {
        return Some(End::of(loosest));
    }
    let pairs = || (0..names.len()).flat_map(|a| (0..names.len()).map(move |b| (a, b)));
    let candidates = FORMS.iter().flat_map(|form| {
        [0, -1, 1, -2, 2].into_iter().flat_map(move |plus| pairs().map(move |pair| (form, plus, pair)))
    });
    [None, Some(loosest)].into_iter().find_map(|constant| {
        let fits = |&((_, value), plus, (a, b)): &(&Form, i128, (usize, usize))| {
            sightings.iter().all(|Sighting { bound, values }| {
                let own = values[a].zip(values[b]).and_then(|(a, b)| value(a, b)?.checked_add(plus));
                own.map(|own| constant.map_or(own, |constant| tighter(own, constant))) == Some(*bound)
            })
        };
        let ((text, _), plus, (a, b)) = candidates.clone().find(fits)?;
        let named = pattern!(r"\b[ab]\b").replace_all(text, |letter: &regex_lite::Captures| {
            names[if &letter[0] == "a" { a } else { b }].to_owned()
        });
        Some(End {
            constant,
            formula: Some(if plus == 0 { named.into_owned() } else { format!("{named}{plus:+}") }),
        })
    })
}
