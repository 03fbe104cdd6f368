//! What exactly breaks a rule, for the validator's message.

use banrye_text::{Phrase, phrase};

use super::property::Breach;
use super::{Walk, graph};
use crate::diagnostic::quoted;
use crate::input::number_text;
use crate::math::Num;
use crate::model::{Column, Expr, Fold, Kind, RuleId, Subject, Test, VarId};

impl Walk<'_> {
    pub(crate) fn explain(&self, rule: RuleId) -> Option<Phrase> {
        match &self.model.rules[rule].test {
            Test::Holds(condition) => self.explain_condition(condition),
            Test::Has(subject, property) => self.explain_breach(subject, &self.breach(subject, property)?),
            Test::NotClosing(_) => Some(phrase!("this is the closing line", "끝을 알리는 줄입니다")),
        }
    }

    fn show(&self, var: VarId, value: &Num) -> String {
        match &self.model.vars[var].kind {
            Kind::Number { places, width } => number_text(value, *places, *width),
            Kind::Symbol(alphabet) => alphabet.symbols()[value.index()].clone(),
            _ => value.to_string(),
        }
    }

    fn explain_condition(&self, condition: &Expr) -> Option<Phrase> {
        let mut facts: Vec<Phrase> = Vec::new();
        condition.each(&mut |part| {
            let Some(value) = self.exact(part) else { return };
            let fact = match part {
                Expr::Var(var) if !self.model.vars[*var].name.is_empty() => {
                    let (name, value) = (&self.model.vars[*var].name, quoted(&self.show(*var, &value)));
                    phrase!("{name} is {value}", "{name} = {value}")
                }
                Expr::Element(element) => {
                    let (name, value) =
                        (&self.model.vars[element.var].name, quoted(&self.show(element.var, &value)));
                    phrase!("that item of {name} is {value}", "{name}의 그 값 = {value}")
                }
                Expr::Aggregate(aggregate) => match &aggregate.item {
                    Expr::Not(_) => phrase!("{value} of them are otherwise", "해당하지 않는 값이 {value}개"),
                    Expr::Binary(op, ..) if op.gives_truth() => {
                        phrase!("the count is {value}", "개수 = {value}")
                    }
                    Expr::Var(var) if aggregate.fold == Fold::Sum => {
                        let value = quoted(&self.show(*var, &value));
                        phrase!("the sum is {value}", "합 = {value}")
                    }
                    _ => return,
                },
                _ => return,
            };
            if !facts.contains(&fact) && facts.len() < 4 {
                facts.push(fact);
            }
        });
        facts.into_iter().reduce(|earlier, fact| phrase!("{earlier} and {fact}", "{earlier}, {fact}"))
    }

    fn explain_breach(&self, subject: &Subject, breach: &Breach) -> Option<Phrase> {
        let table = self.table(subject.scope, &subject.columns);
        let tuple = |at: &usize| {
            let word = |(item, column): (&[Num], &Column)| {
                item.iter().take(100).map(|value| self.show(column.var, value)).collect()
            };
            (
                quoted(&table.row(*at).zip(&subject.columns).map(word).collect::<Vec<String>>().join(" ")),
                at + 1,
            )
        };
        Some(match breach {
            Breach::Lengths => phrase!("the lengths differ", "길이가 서로 다릅니다"),
            Breach::Repeated(at) | Breach::Graph(graph::Breach::Repeated(at)) => {
                let (tuple, _) = tuple(at);
                phrase!("`{tuple}` occurs too often", "`{tuple}`이(가) 너무 많이 나옵니다")
            }
            Breach::Misplaced(at) => {
                let (tuple, nth) = tuple(at);
                phrase!(
                    "item {nth}, `{tuple}`, is out of place",
                    "{nth}번째 값 `{tuple}`이(가) 맞지 않습니다"
                )
            }
            Breach::Graph(graph::Breach::Loop(at)) => {
                let (tuple, nth) = tuple(at);
                phrase!(
                    "edge {nth}, `{tuple}`, joins a vertex to itself",
                    "{nth}번째 간선 `{tuple}`의 양 끝이 같습니다"
                )
            }
            Breach::Graph(graph::Breach::Closes(at)) => {
                let (tuple, nth) = tuple(at);
                phrase!(
                    "edge {nth}, `{tuple}`, closes a cycle",
                    "{nth}번째 간선 `{tuple}`이(가) 사이클을 만듭니다"
                )
            }
            Breach::Graph(graph::Breach::Cycle) => phrase!("there is a cycle", "사이클이 있습니다"),
            Breach::Graph(graph::Breach::Disconnected) => {
                phrase!("some vertices are not connected", "연결되지 않은 정점이 있습니다")
            }
            Breach::Other => return None,
        })
    }
}
