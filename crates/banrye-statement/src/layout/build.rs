//! From a plan to a layout, by one choice at each point that the statement leaves open.

use super::model::{Anchor, Field, Items, Kind, Layout, Repeat, Role, Spelling, Var};
use super::names::is_index;
use super::plan::{Line, Mention, Plan, Step, Times};
use crate::formula::{Expr, VarId};

/// The options that one attempt takes. Past those that are given, it takes the first.
pub(super) struct Choices {
    pub(super) given: Vec<usize>,
    /// The number of options at each point that was passed.
    pub(super) offered: Vec<usize>,
    pub(super) has_samples: bool,
}

/// How a line's values stand in the input.
#[derive(Clone, Debug, PartialEq)]
enum Shape {
    Single,
    /// So many variables, where the statement tells of one.
    Several(usize),
    Spaced(Expr),
    /// Letters with no spaces between.
    Glued(Expr),
    /// One value on each of so many lines.
    Column(Expr),
    /// Any number of values.
    Free,
}

struct Builder<'a> {
    layout: Layout,
    open: Vec<usize>,
    choices: &'a mut Choices,
    plan: &'a Plan,
}

pub(super) fn build(plan: &Plan, choices: &mut Choices) -> Option<Layout> {
    let doubts = if choices.has_samples { Vec::new() } else { plan.passed_over.clone() };
    let layout = Layout { told: plan.told.clone(), doubts, ..Layout::default() };
    let mut builder = Builder { layout, open: Vec::new(), choices, plan };
    for step in &plan.steps {
        match step {
            Step::Line(line)
                if line.is_doubtful && builder.choices.has_samples && builder.pick(vec![false, true]) => {}
            Step::Line(line) => builder.line(line)?,
            Step::Rounds => builder.rounds()?,
            Step::Open { count, role, first } => {
                let count = builder.layout.resolve_latest(count)?;
                builder.open(Repeat::Times(count), *role, *first);
            }
            Step::Close => _ = builder.open.pop(),
            Step::Cases => builder.cases(),
        }
    }
    builder.close()
}

/// How many words two nouns have in common, by their first syllables or letters.
fn shared_words(one: &str, other: &str) -> usize {
    let starts = |noun: &'_ str| -> Vec<String> {
        noun.split(' ').map(|word| word.chars().take(if word.is_ascii() { 5 } else { 2 }).collect()).collect()
    };
    let theirs = starts(other);
    starts(one).iter().filter(|word| !word.is_empty() && theirs.contains(word)).count()
}

impl Builder<'_> {
    fn pick<T>(&mut self, mut options: Vec<T>) -> T {
        let taken = self.choices.given.get(self.choices.offered.len()).copied().unwrap_or(0);
        self.choices.offered.push(options.len());
        options.swap_remove(taken.min(options.len() - 1))
    }

    fn open(&mut self, repeat: Repeat, role: Role, first: i128) {
        self.open.push(self.layout.add_block(repeat, role, first));
    }

    fn has_cases(&self) -> bool {
        self.layout.blocks.iter().any(|block| block.role == Role::Cases)
    }

    /// The variable that the statement calls the number of test cases, while nothing is counted by it.
    fn case_count(&self) -> Option<VarId> {
        let is_named = |var: &VarId| {
            pattern!(r"test|cases|data ?sets|sets of|scenarios|테스트|케이스")
                .is_match(&self.layout.vars[*var].noun)
        };
        self.layout
            .ids()
            .filter(|var| !self.layout.is_list(*var) && !self.layout.is_count(*var))
            .find(is_named)
    }

    fn cases(&mut self) {
        if self.has_cases() || self.layout.rows.is_empty() {
            return;
        }
        let lone = (self.layout.vars.len() == 1).then_some(0);
        if let Some(count) = self.case_count().or(lone).filter(|_| self.pick(vec![true, false])) {
            self.open(Repeat::Times(Expr::Value(count)), Role::Cases, 1);
        }
    }

    /// Opens a block that the latest number counts which counts nothing yet.
    fn rounds(&mut self) -> Option<()> {
        let unused = self.sizes().into_iter().filter(|size| !self.layout.is_count(*size)).max()?;
        let role = if self.layout.vars.len() == 1 { Role::Cases } else { Role::Rows };
        self.open(Repeat::Times(Expr::Value(unused)), role, 1);
        Some(())
    }

    /// The single numbers in sight that could count something, the likeliest first.
    fn sizes(&self) -> Vec<VarId> {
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

    fn doubt(&mut self, line: &Line) {
        self.layout.doubts.extend((!self.choices.has_samples).then_some(line.sentence));
    }

    /// The next variable may stand with no spaces between its values.
    fn doubt_spaces(&mut self, line: &Line) {
        let doubt = (line.sentence, self.layout.vars.len());
        self.layout.maybe_glued.extend((!self.choices.has_samples && !self.plan.is_spaced).then_some(doubt));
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

    fn line(&mut self, line: &Line) -> Option<()> {
        let case_count = self.case_count().filter(|_| !self.has_cases()).map(Expr::Value);
        let mut times = match &line.times {
            Times::Once => None,
            Times::Counted(count) => Some(self.layout.resolve_latest(count)?),
            Times::Unstated if case_count.is_some() => case_count.clone(),
            Times::Unstated => {
                let counted = line
                    .mentions
                    .iter()
                    .filter_map(|mention| self.layout.resolve_latest(mention.count.as_ref()?));
                let counted = counted.filter(|count| !line.is_each && !count.is_constant());
                let mut options: Vec<_> =
                    counted.chain(self.sizes().into_iter().map(Expr::Value)).map(Some).collect();
                options.push(None);
                let is_clear =
                    options.len() == 2 || line.mentions.iter().any(|mention| mention.count.is_some());
                if !is_clear && !self.has_cases() {
                    self.doubt(line);
                }
                self.pick(options)
            }
        };
        // "The next two lines have the strings a and b" gives each a line of its own.
        let is_shared = line.mentions.len() > 1
            && times.as_ref().and_then(Expr::constant) == Some(line.mentions.len() as i128);
        if is_shared && self.pick(vec![!line.is_each, line.is_each]) {
            return self.values(&Line { is_spread: true, is_each: false, ..line.clone() }, None);
        }
        // A line that is repeated once for each case is a case.
        if times.is_some() && times == case_count {
            self.open(Repeat::Times(times.take()?), Role::Cases, 1);
        } else if self.open.last().is_some_and(|block| {
            times.clone().map(Repeat::Times).as_ref() == Some(&self.layout.blocks[*block].repeat)
                && self.layout.blocks[*block].role == Role::Cases
        }) {
            times = None;
        } else if case_count.is_some() && self.layout.rows.len() == 1 {
            self.cases();
        }
        let depth = self.open.len();
        if let Some(count) = &times {
            self.open(
                Repeat::Times(count.clone()),
                if line.forms.is_empty() { Role::Rows } else { Role::Choice },
                1,
            );
        }
        if line.forms.is_empty() {
            self.values(line, times.as_ref())?;
        }
        for form in &line.forms {
            self.values(form, None)?;
        }
        self.open.truncate(depth);
        Some(())
    }

    fn values(&mut self, line: &Line, times: Option<&Expr>) -> Option<()> {
        let has_asides = line.mentions.iter().any(|mention| mention.is_aside);
        let takes_asides = has_asides && self.pick(vec![false, true]);
        let mentions: Vec<_> =
            line.mentions.iter().filter(|mention| takes_asides || !mention.is_aside).collect();
        let is_parted = mentions.len() > 1
            && times.is_none()
            && !line.is_each
            && self.pick(vec![line.is_spread, !line.is_spread]);
        let depth = self.open.len();
        for (nth, mention) in mentions.iter().enumerate() {
            let shapes = self.shapes(line, mention, times, mentions.len() == 1);
            let shape = self.pick(shapes);
            if let Shape::Column(count) = &shape {
                self.open(Repeat::Times(count.clone()), Role::Rows, mention.first.unwrap_or(1));
            }
            if nth == 0 || is_parted || matches!(shape, Shape::Column(_)) {
                self.layout.start_row(&self.open, Some(line.sentence));
            }
            for _ in 0..if let Shape::Several(count) = shape { count } else { 1 } {
                self.value(mention, &shape)?;
            }
            self.open.truncate(depth);
        }
        (!mentions.is_empty()).then_some(())
    }

    /// The ways in which a mention may stand, the likeliest first.
    fn shapes(&mut self, line: &Line, mention: &Mention, times: Option<&Expr>, is_alone: bool) -> Vec<Shape> {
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

    fn is_in_rows(&self) -> bool {
        self.open.last().is_some_and(|block| self.layout.blocks[*block].role != Role::Cases)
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

    fn value(&mut self, mention: &Mention, shape: &Shape) -> Option<()> {
        let spelling = match &mention.term {
            Some(Expr::Text(text) | Expr::Number(text)) => {
                let fields = text.split_whitespace().map(|word| Field::Text(word.to_owned()));
                return self.layout.rows.last_mut().map(|row| row.fields.extend(fields));
            }
            Some(term) => Some(Spelling::of(term)?),
            None => None,
        };
        let kind = if matches!(shape, Shape::Glued(_)) { Kind::Text } else { mention.kind };
        let (items, letters) = match shape {
            Shape::Spaced(count) => {
                (Items::Counted(count.clone()), mention.is_letters.then(|| Expr::number(1)))
            }
            Shape::Glued(count) => (Items::One, Some(count.clone())),
            Shape::Free => (Items::Free, None),
            _ => (Items::One, None),
        };
        let stand_in = match kind {
            _ if pattern!(r"test|테스트|케이스").is_match(&mention.noun) && self.layout.vars.is_empty() => {
                "T"
            }
            Kind::Text => "S",
            _ if items != Items::One || self.is_in_rows() => "A",
            _ => "X",
        };
        let var = self.layout.add(Var {
            name: match &mention.term {
                Some(Expr::Name(base, subscripts))
                    if mention.is_single
                        && !self.is_in_rows()
                        && items == Items::One
                        && letters.is_none()
                        && subscripts.len() == 1
                        && is_index(&subscripts[0]) =>
                {
                    format!("{base}{}", subscripts[0].base().unwrap_or_default())
                }
                _ => spelling.as_ref().map_or(stand_in.to_owned(), Spelling::joined),
            },
            spellings: spelling.into_iter().collect(),
            noun: mention.noun.clone(),
            kind,
            items,
            first: mention.first.unwrap_or(1),
            letters,
            ..Var::default()
        });
        if let (Shape::Free, Some(Expr::Name(count, _))) = (shape, &mention.count) {
            self.layout.aliases.push((count.clone(), Expr::Call("len", vec![Expr::Value(var)])));
        }
        self.layout.anchors.push(Anchor { sentence: mention.sentence, place: mention.place.clone(), var });
        Some(())
    }

    /// Puts the whole input in a block, if its cases are not counted.
    fn close(mut self) -> Option<Layout> {
        let is_repeated = self
            .plan
            .steps
            .iter()
            .any(|step| matches!(step, Step::Line(line) if line.times == Times::Unstated))
            && self.layout.blocks.is_empty();
        if let Some(closing) =
            self.plan.closing.clone().or(is_repeated.then_some(None)).filter(|_| !self.has_cases())
        {
            let width = self.layout.rows.first()?.fields.len();
            let lines = closing.iter().flat_map(|line| [line.clone(), vec![&**line; width].join(" ")]);
            let is_unsure = |line: &String| {
                line.parse::<i64>().is_ok() && width > 1
                    || line.contains(' ') && line.split(' ').count() != width
            };
            let mut options: Vec<_> = lines.map(|line| Some(Repeat::Until(Some(line)))).collect();
            options.extend([Some(Repeat::Until(None)), None]);
            if closing.as_ref().is_none_or(is_unsure) && !self.choices.has_samples {
                self.layout.doubts.extend(self.plan.told.first());
            }
            if let Some(repeat) = self.pick(options) {
                let block = self.layout.add_block(repeat, Role::Cases, 1);
                self.layout.rows.iter_mut().for_each(|row| row.blocks.insert(0, block));
            }
        }
        (!self.layout.vars.is_empty()).then_some(self.layout)
    }
}
