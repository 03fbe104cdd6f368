//! From a plan to a layout, by one choice at each point that the statement leaves open.

mod shapes;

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

    fn is_in_rows(&self) -> bool {
        self.open.last().is_some_and(|block| self.layout.blocks[*block].role != Role::Cases)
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
