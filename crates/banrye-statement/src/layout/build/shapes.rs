//! The ways in which the values of a line may stand, and which of them are in doubt without a sample.

use super::{Builder, Shape};
use crate::formula::{Expr, VarId};
use crate::layout::model::{Items, Kind};
use crate::layout::names::is_index;
use crate::layout::plan::{Line, Mention};

impl Builder<'_> {
    /// The ways in which a mention may stand, the likeliest first.
    pub(super) fn shapes(
        &mut self,
        line: &Line,
        mention: &Mention,
        times: Option<&Expr>,
        is_alone: bool,
    ) -> Vec<Shape> {
        let subscripts = match &mention.term {
            Some(Expr::Name(_, subscripts)) => {
                subscripts.iter().filter(|subscript| is_index(subscript)).count()
            }
            _ => 0,
        };
        let Some(count) = &mention.count else {
            let is_open =
                mention.term.is_none() || subscripts > usize::from(times.is_some() || self.is_in_rows());
            // The samples show whether a string has the length that an earlier number tells.
            let is_length = |size: &VarId| {
                !self.layout.is_count(*size)
                    && pattern!("length|number of|길이").is_match(&self.layout.vars[*size].noun)
            };
            let length = self
                .sizes()
                .into_iter()
                .find(is_length)
                .filter(|_| is_alone && mention.kind == Kind::Text && times.is_none());
            if let Some(length) = length
                .filter(|length| self.choices.has_samples || self.layout.vars[*length].noun.contains("길이"))
            {
                return vec![Shape::Glued(Expr::Value(length)), Shape::Single];
            }
            return match (mention.is_single || !is_alone, is_open) {
                (true, _) => vec![Shape::Single],
                (false, true) => self.open_shapes(line, mention, times, subscripts > 0),
                (false, false) => std::iter::once(Shape::Single)
                    .chain(self.sizes().into_iter().map(|size| Shape::Spaced(Expr::Value(size))))
                    .collect(),
            };
        };
        let Some(count) = self.layout.resolve_latest(count) else {
            return vec![if mention.is_letters { Shape::Single } else { Shape::Free }];
        };
        let mut shapes = vec![Shape::Spaced(count.clone()), Shape::Glued(count.clone())];
        if (mention.is_letters || self.plan.is_glued) && !line.is_spaced {
            shapes.reverse();
        } else if mention.kind == Kind::Unknown
            && !line.is_spaced
            && times.is_some_and(|times| line.is_each || *times != count)
        {
            self.doubt_spaces(line);
        }
        match times {
            None if is_alone => {
                shapes.insert(if line.is_spread { 0 } else { 2 }, Shape::Column(count.clone()))
            }
            Some(times) if *times == count => {
                shapes.insert(if line.is_each && !line.is_spread { 2 } else { 0 }, Shape::Single)
            }
            _ => {}
        }
        // The rows of a triangle grow or shrink.
        if self.is_in_rows() && !count.all().contains(&&Expr::Index) {
            let rows = [
                count.clone().binary("-", Expr::Index).plus(1),
                Expr::Index.plus(count.constant().unwrap_or(1) - 1),
            ];
            shapes.extend(
                rows.into_iter().flat_map(|count| [Shape::Spaced(count.clone()), Shape::Glued(count)]),
            );
        }
        shapes
    }

    /// The shapes of a line whose values are not counted, as in "the second line has the heights".
    fn open_shapes(
        &mut self,
        line: &Line,
        mention: &Mention,
        times: Option<&Expr>,
        is_indexed: bool,
    ) -> Vec<Shape> {
        let mut sizes = self.sizes();
        let shared = |size: &VarId| shared_words(&self.layout.vars[*size].noun, &mention.noun);
        let width = times.and_then(|times| self.width(times));
        sizes.sort_by_key(|size| {
            (
                Some(*size) != width,
                Some(&Expr::Value(*size)) == times,
                self.layout.is_count(*size),
                std::cmp::Reverse(shared(size)),
            )
        });
        let unused: Vec<_> = sizes
            .iter()
            .filter(|size| !self.layout.is_count(**size) && self.is_called_size(**size))
            .collect();
        let is_ambiguous =
            times.is_none() && matches!(unused[..], [one, other, ..] if shared(one) == shared(other));
        let is_unused = |size: &VarId| !self.layout.is_count(*size) && self.is_called_size(*size);
        let is_plain = match times {
            None => {
                !is_indexed
                    && (!sizes.first().is_some_and(is_unused)
                        || pattern!(r"(?:개수|의 수|횟수)[가이]?$|number of").is_match(&mention.noun))
            }
            Some(_) => !is_indexed
                && width.is_none()
                && !pattern!(
                    r"지도|상태|정보|격자|행렬|보드|판|미로|모양|칸|grid|map|matrix|board|maze|table|field"
                )
                .is_match(&mention.noun),
        };
        let (mut lists, has_samples) = (Vec::new(), self.choices.has_samples);
        for size in sizes.iter().map(|size| Expr::Value(*size)) {
            lists.extend([Shape::Spaced(size.clone()), Shape::Glued(size.clone())]);
            lists.extend(times.is_none().then_some(Shape::Column(size)));
        }
        if line.is_spread && times.is_none() {
            lists.sort_by_key(|shape| !matches!(shape, Shape::Column(_)));
        }
        let is_single = is_plain
            || (mention.kind == Kind::Text && !line.is_spaced && !line.is_spread)
            || (line.is_spread && times.is_some());
        let is_glued = !is_single && self.plan.is_glued && !line.is_spaced;
        if is_glued {
            lists.sort_by_key(|shape| !matches!(shape, Shape::Glued(_)));
        }
        let is_many = pattern!(
            r"[과와,] |[들각두세] |들[이의]|정보|상태|삼각형|좌표|위치|수열|배열|\band\b|coordinates|pair"
        )
        .is_match(&mention.noun)
            || (line.is_spread && times.is_none());
        if (is_single && mention.kind != Kind::Text && (line.is_spaced || is_many))
            || (!is_single && (is_ambiguous || times.is_some() && width.is_none()))
        {
            self.doubt(line);
        } else if !is_single && times.is_some() && !line.is_spaced && !is_glued {
            self.doubt_spaces(line);
        }
        let rest = (2..=5).map(Shape::Several).chain([Shape::Free]);
        let place = if is_single && (!has_samples || times.is_none() || mention.kind != Kind::Unknown) {
            0
        } else {
            lists.len()
        };
        lists.insert(place, Shape::Single);
        lists.into_iter().chain(rest).collect()
    }

    /// The single numbers in sight that could count something, the likeliest first.
    pub(super) fn sizes(&self) -> Vec<VarId> {
        let layout = &self.layout;
        let is_size = |var: &VarId| {
            let own = &layout.vars[*var];
            own.items == Items::One
                && matches!(own.kind, Kind::Unknown | Kind::Integer)
                && self.open.starts_with(layout.blocks_of(*var))
                && !layout.counts_cases(*var)
        };
        let mut sizes: Vec<_> = layout.ids().filter(is_size).collect();
        sizes.sort_by_key(|var| {
            (!self.is_called_size(*var), layout.is_count(*var), std::cmp::Reverse(layout.vars[*var].row))
        });
        sizes.truncate(3);
        sizes
    }

    fn is_called_size(&self, var: VarId) -> bool {
        let own = &self.layout.vars[var];
        match own.noun.contains(crate::formula::is_hangul) && own.noun.len() > 12 {
            true => pattern!(
                r"(?:개수|갯수|[의 ]수|크기|길이|횟수|인원|너비|높이|마릿수|명수)(?:[이가는은를을인]|$| )"
            )
            .is_match(&own.noun),
            false => {
                matches!(&*own.name.to_lowercase(), "n" | "m" | "w" | "h" | "q")
                    || pattern!(r"개수|크기|길이|의 수").is_match(&own.noun)
            }
        }
    }

    /// The other side of a grid that has so many rows: from an `N×M` anywhere in the statement, or else a size
    /// that stands beside the number of rows and counts nothing else.
    fn width(&self, rows: &Expr) -> Option<VarId> {
        let is_side = |size: &VarId| {
            let own = &self.layout.vars[*size];
            let is_beside =
                rows.var().is_some_and(|rows| rows != *size && self.layout.vars[rows].row == own.row);
            is_beside
                && !self.plan.counts.contains(&own.name)
                && pattern!(r"가로|세로|열의|너비|크기|columns|width").is_match(&own.noun)
        };
        let stated =
            self.plan.products.iter().find_map(|product| match self.layout.resolve_latest(product)? {
                Expr::Binary(one, _, other) if *one == *rows => other.var(),
                Expr::Binary(one, _, other) if *other == *rows => one.var(),
                _ => None,
            });
        let sides: Vec<_> = self.sizes().into_iter().filter(is_side).collect();
        stated.or(sides.first().copied().filter(|_| sides.len() == 1))
    }

    pub(super) fn doubt(&mut self, line: &Line) {
        self.layout.doubts.extend((!self.choices.has_samples).then_some(line.sentence));
    }

    /// The next variable may stand with no spaces between its values.
    fn doubt_spaces(&mut self, line: &Line) {
        let doubt = (line.sentence, self.layout.vars.len());
        self.layout.maybe_glued.extend((!self.choices.has_samples && !self.plan.is_spaced).then_some(doubt));
    }
}

/// How many words two nouns have in common, by their first syllables or letters.
fn shared_words(one: &str, other: &str) -> usize {
    let starts = |noun: &'_ str| -> Vec<String> {
        noun.split(' ').map(|word| word.chars().take(if word.is_ascii() { 5 } else { 2 }).collect()).collect()
    };
    let theirs = starts(other);
    starts(one).iter().filter(|word| !word.is_empty() && theirs.contains(word)).count()
}
