//! Small inputs with one range at or next to an end, or at zero.

use std::collections::HashSet;

use crate::math::{Num, Span};
use crate::model::{Influence, Kind, ListId, Model, VarId};
use crate::walk::{Chooser, Lookahead, Walk};

const MAX_INPUTS: usize = 600;
/// How many values an input may have beyond the smallest.
const SPARE_VALUES: usize = 300;
/// The effort for one small input, and for all of them.
const EFFORT_OF_ONE: usize = 20_000;
const EFFORT: usize = 2_000_000;

type Spot = fn(&Span) -> Num;

const LOW: Spot = |range| range.low.clone();
const HIGH: Spot = |range| range.high.clone();
const SPOTS: [Spot; 7] = [
    LOW,
    HIGH,
    |range| &range.low + 1,
    |range| &range.high - 1,
    |_| Num::ZERO,
    |_| Num::ONE,
    |_| Num::from(-1i64),
];

struct Boundary {
    var: VarId,
    spot: Spot,
    /// Where the other values sit.
    others: Spot,
    /// How long the other lists are, if they can be.
    length: i64,
    deadline: usize,
}

impl Chooser for Boundary {
    fn choose(&mut self, walk: &mut Walk<'_>, var: VarId, range: &Span) -> Option<Num> {
        let target = match walk.model.vars[var].influence {
            _ if var == self.var => (self.spot)(range),
            _ if walk.model.case_count() == Some(var) => Num::ONE,
            Influence::Size | Influence::Vertices => self.length.into(),
            _ => (self.others)(range),
        };
        let target = walk.model.unstated_bound(var).map_or(target.clone(), |most| target.min(most.into()));
        walk.nearest_allowed(var, range, &target, Lookahead::All)
            .filter(|_| walk.effort.get() < self.deadline)
    }

    fn begin_list(&mut self, walk: &mut Walk<'_>, _list: ListId, count: usize) -> Option<()> {
        (walk.size.saturating_add(count) <= walk.model.least_size + SPARE_VALUES).then_some(())
    }
}

pub(crate) fn boundaries(model: &Model) -> impl Iterator<Item = String> + Send {
    let vars = || (0..model.vars.len()).filter(|&var| model.vars[var].kind != Kind::Index);
    let settings = [(1, LOW), (1, HIGH), (2, HIGH), (2, LOW), (3, HIGH), (3, LOW)];
    let each = settings.into_iter().flat_map(move |(length, others)| {
        vars().flat_map(move |var| SPOTS.map(|spot| (var, spot, others, length)))
    });
    let texts = each.scan(0, |spent, (var, spot, others, length)| {
        let (mut walk, deadline) =
            (Walk::new(model), EFFORT.checked_sub(*spent)?.min(EFFORT_OF_ONE + model.least_size * 40));
        let mut boundary = Boundary { var, spot, others, length, deadline };
        let text = walk.run(&mut boundary).and_then(|()| walk.input.faithful_text(model));
        *spent += walk.effort.get();
        Some(text)
    });
    let mut seen = HashSet::new();
    texts.flatten().filter(move |text| seen.insert(text.clone())).take(MAX_INPUTS)
}
