//! A shape laid over one text: which token counts or bounds which others.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::infer::{Column, Count, Part, Place, Row, Shape, Times, Values, Visitor, is_table};
use crate::text::Text;

#[derive(Default)]
pub(crate) struct Layout {
    pub(crate) extents: Vec<Extent>,
    /// In reading order.
    pub(crate) sizes: Vec<Size>,
    /// The values that count nothing, by column.
    pub(crate) groups: Vec<Group>,
}

/// A sequence from which items can be deleted.
pub(crate) struct Extent {
    pub(crate) items: Items,
    /// `None` when nothing counts it.
    pub(crate) count: Option<Count<usize>>,
}

pub(crate) enum Items {
    /// The first line of each item, then the line after the last.
    Lines(Vec<usize>),
    Tokens(Range<usize>),
    Letters {
        token: usize,
        length: usize,
    },
}

/// A number that counts extents, or bounds indices, or both.
#[derive(Default)]
pub(crate) struct Size {
    pub(crate) token: usize,
    pub(crate) extents: Vec<usize>,
    /// In reading order.
    pub(crate) indices: Vec<Index>,
    /// The value of the first index: 0 or 1.
    pub(crate) base: i64,
}

/// A value bounded by a size, such as one end of an edge.
pub(crate) struct Index {
    pub(crate) token: usize,
    /// The extent and the item that hold it, unless it stands alone.
    pub(crate) home: Option<(usize, usize)>,
}

pub(crate) struct Group {
    pub(crate) tokens: Vec<usize>,
    pub(crate) values: Option<Values>,
}

impl Items {
    pub(crate) fn len(&self) -> usize {
        match self {
            Self::Lines(starts) => starts.len() - 1,
            Self::Tokens(tokens) => tokens.len(),
            Self::Letters { length, .. } => *length,
        }
    }

    /// The tokens of one item; none for a letter.
    pub(crate) fn tokens(&self, text: &Text, item: usize) -> Range<usize> {
        match self {
            Self::Lines(starts) => text.line(starts[item]).start..text.line(starts[item + 1] - 1).end,
            Self::Tokens(tokens) => tokens.start + item..tokens.start + item + 1,
            Self::Letters { .. } => 0..0,
        }
    }
}

impl Layout {
    /// `None` if the text does not have this shape.
    pub(crate) fn new(shape: &Shape, text: &Text) -> Option<Self> {
        let mut builder = Builder {
            shape,
            extents: Vec::new(),
            sizes: BTreeMap::new(),
            groups: BTreeMap::new(),
            homes: vec![None; text.token_count()],
        };
        let mut place = Place::start(text);
        place.walk(&shape.parts, &mut builder)?;
        place.at_end().then(|| builder.finish())
    }

    pub(crate) fn size_at(&self, token: usize) -> Option<&Size> {
        self.sizes.binary_search_by_key(&token, |size| size.token).ok().map(|at| &self.sizes[at])
    }
}

struct Builder<'s> {
    shape: &'s Shape,
    extents: Vec<Extent>,
    sizes: BTreeMap<usize, Size>,
    groups: BTreeMap<Column, Vec<usize>>,
    homes: Vec<Option<(usize, usize)>>,
}

impl Builder<'_> {
    fn size(&mut self, token: usize) -> &mut Size {
        self.sizes.entry(token).or_insert_with(|| Size { token, ..Size::default() })
    }

    /// A count that does not hold here is no count.
    fn add(&mut self, items: Items, count: Option<Count>, place: &Place) -> usize {
        let extent = self.extents.len();
        let count = count.filter(|&count| place.eval(count) == Some(items.len()));
        let count = count.and_then(|count| count.map(|var| place.token(var)));
        for token in count.into_iter().flat_map(Count::vars) {
            self.size(token).extents.push(extent);
        }
        self.extents.push(Extent { items, count });
        extent
    }

    fn finish(mut self) -> Layout {
        for size in self.sizes.values_mut() {
            for index in &mut size.indices {
                // A case is not the home of an index whose size is in that same case.
                let own = self.homes[size.token];
                index.home = self.homes[index.token].filter(|&home| Some(home) != own);
            }
        }
        let counts = |token: &usize| self.sizes.get(token).is_some_and(|size| !size.extents.is_empty());
        let groups = self.groups.into_iter().map(|(column, mut tokens)| {
            tokens.retain(|token| !counts(token));
            Group { tokens, values: self.shape.columns.get(&column).cloned() }
        });
        let groups = groups.filter(|group| !group.tokens.is_empty()).collect();
        Layout { extents: self.extents, groups, sizes: self.sizes.into_values().collect() }
    }
}

impl<'a> Visitor<'a> for Builder<'_> {
    fn line(&mut self, slot: usize, place: Place<'a>) {
        let (shape, text) = (self.shape, place.text);
        let row = &shape.rows[slot];
        let line = text.line(place.line);
        if matches!(row, Row::List { .. } | Row::Ragged) && line.len() >= row.head() {
            let tokens = line.start + row.head()..line.end;
            let extent = self.add(Items::Tokens(tokens.clone()), row.count(), &place);
            for (item, token) in tokens.enumerate() {
                self.homes[token] = Some((extent, item));
            }
        }
        for (token, column) in Column::of_tokens(slot, row, &place) {
            self.groups.entry(column).or_default().push(token);
            let letters = || Items::Letters { token, length: text.letter_count(token) };
            match shape.columns.get(&column) {
                Some(Values::Numbers { bound: Some(bound), .. }) => {
                    if let Some(size) = place.token(*bound).filter(|_| text.number(token).is_some()) {
                        let size = self.size(size);
                        size.base = i64::from(!shape.from_zero.contains(bound));
                        size.indices.push(Index { token, home: None });
                    }
                }
                Some(Values::Words { length, .. }) => drop(self.add(letters(), *length, &place)),
                None if text.number(token).is_none() => drop(self.add(letters(), None, &place)),
                _ => {}
            }
        }
    }

    fn repeat(&mut self, times: &Times, body: &[Part], after: Place<'a>, starts: Vec<usize>) {
        let count = if let Times::Counted(count) = times { Some(*count) } else { None };
        let extent = self.add(Items::Lines(starts), count, &after);
        if is_table(body) {
            let items = &self.extents[extent].items;
            for item in 0..items.len() {
                for token in items.tokens(after.text, item) {
                    self.homes[token].get_or_insert((extent, item));
                }
            }
        }
    }
}
