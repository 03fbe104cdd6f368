//! Names, arithmetic and comparisons, with their types checked.

use std::sync::Arc;

use banrye_text::phrase;

use super::{Lowering, Meaning};
use crate::diagnostic::{Checked, Place, mistake, quoted};
use crate::limits::{EXPRESSION_PARTS, NUMBER_DIGITS};
use crate::math::Num;
use crate::model::{Alphabet, Element, Expr, Fold, Form, Kind, ListId, Op, ROOT, VarId};
use crate::syntax::{self, Name, Node, Property, Range, Set, too_many_digits};

#[derive(Clone)]
pub(super) struct Typed {
    pub(super) expr: Expr,
    pub(super) kind: Type,
}

#[derive(Clone)]
pub(super) enum Type {
    /// With its decimal places.
    Number(u32),
    Truth,
    Symbol(Arc<Alphabet>),
    Text(String),
    /// A whole string, by the variable of its letters.
    Word(VarId),
}

impl Typed {
    pub(super) fn truth(expr: Expr) -> Self {
        Self { expr, kind: Type::Truth }
    }

    pub(super) fn number(expr: Expr, places: u32) -> Self {
        Self { expr, kind: Type::Number(places) }
    }
}

pub(super) fn between(value: Expr, low: &Expr, high: &Expr) -> Expr {
    if low == high {
        return value.with(Op::Equal, low.clone());
    }
    low.clone().with(Op::AtMost, value.clone()).with(Op::And, value.with(Op::AtMost, high.clone()))
}

fn scaled(expr: Expr, more_places: u32) -> Expr {
    expr.with(Op::Mul, Expr::Const(Num::power_of_ten(more_places)))
}

impl Lowering<'_> {
    pub(super) fn meaning(&self, name: &Name) -> Checked<Meaning> {
        let shown = quoted(&name.text);
        match self.names.get(&name.text) {
            Some(Meaning::Shared(var, rows)) if self.model.encloses(*rows, self.block) => {
                Ok(Meaning::Var(*var))
            }
            Some(Meaning::Shared(..)) => mistake(
                &name.place,
                phrase!("several alternatives have a `{shown}`", "여러 선택지에 `{shown}`이(가) 있습니다"),
                phrase!("give each its own name", "각각 다른 이름을 붙이세요"),
            ),
            Some(Meaning::Local(_, list)) if !self.model.encloses(*list, self.block) => mistake(
                &name.place,
                phrase!("`{shown}` ended with its block", "`{shown}`은(는) 블록이 끝나면 사라집니다"),
                phrase!("move its `let` above that block", "`let`을 그 블록 앞으로 옮기세요"),
            ),
            Some(meaning) => Ok(meaning.clone()),
            None => {
                let alike = self.names.keys().filter(|known| known.eq_ignore_ascii_case(&name.text)).min();
                let fix = match alike.map(|known| quoted(known)) {
                    Some(known) => phrase!("did you mean `{known}`?", "`{known}`을(를) 쓰려던 것인가요?"),
                    None if name.text == "i" => phrase!(
                        "brackets hold a list's length, as in `A[N] in 1..100`; to use the index, write `A[i in 1..N]`",
                        "대괄호에는 `A[N] in 1..100`처럼 길이를 적습니다. 번호가 필요하면 `A[i in 1..N]`으로 쓰세요"
                    ),
                    None => phrase!(
                        "a name is used after the input gives it: put `{shown} in 1..100` before this",
                        "이름은 입력에 나온 뒤에만 쓸 수 있습니다. 앞에 `{shown} in 1..100`을 적으세요"
                    ),
                };
                mistake(
                    &name.place,
                    phrase!("`{shown}` is not known here", "`{shown}`은(는) 아직 나오지 않은 이름입니다"),
                    fix,
                )
            }
        }
    }

    pub(super) fn sees(&self, list: ListId) -> bool {
        self.model.encloses(list, self.scope)
    }

    pub(super) fn typed(&mut self, expr: &syntax::Expr) -> Checked<Typed> {
        let typed = match &expr.node {
            Node::Number(literal) => Typed::number(Expr::Const(literal.value.clone()), literal.places),
            Node::Step => Typed::number(Expr::number(1i64), 0),
            Node::Text(text) => Typed { expr: Expr::number(0i64), kind: Type::Text(text.clone()) },
            Node::Name(name, indexes) => self.reference(name, indexes)?,
            Node::Call(function, arguments) => self.call(function, arguments, &expr.place)?,
            Node::Not(inner) => Typed::truth(self.truth(inner)?.negated()),
            Node::Binary(op @ (Op::And | Op::Or), left, right) => {
                Typed::truth(self.truth(left)?.with(*op, self.truth(right)?))
            }
            Node::Binary(op, left, right) if op.gives_truth() => {
                Typed::truth(self.compare(*op, left, right)?)
            }
            Node::Binary(op, left, right) => {
                let (left, right) = (self.number(left)?, self.number(right)?);
                arithmetic(*op, left, right, &expr.place)?
            }
            Node::In(value, set) => Typed::truth(self.member(value, set, &expr.place)?),
            Node::Has(value, property) if matches!(**property, Property::Prime) => {
                Typed::truth(Expr::Prime(self.with_places(value, 0)?.into()))
            }
            Node::Has(..) | Node::Tuple(_) => {
                return mistake(
                    &expr.place,
                    phrase!(
                        "this cannot be part of a larger expression",
                        "이것은 더 큰 식의 일부가 될 수 없습니다"
                    ),
                    phrase!(
                        "state a property of lists by itself, as in `where (x, y) is distinct`",
                        "수열의 성질은 `where (x, y) is distinct`처럼 따로 적으세요"
                    ),
                );
            }
        };
        if typed.expr.parts() > EXPRESSION_PARTS {
            return mistake(
                &expr.place,
                phrase!(
                    "this expression has more than {EXPRESSION_PARTS} parts",
                    "식의 크기가 {EXPRESSION_PARTS}을 넘습니다"
                ),
                phrase!(
                    "shorten it, or move it to a `check` program",
                    "식을 줄이거나 `check` 프로그램으로 옮기세요"
                ),
            );
        }
        Ok(typed)
    }

    pub(super) fn truth(&mut self, expr: &syntax::Expr) -> Checked<Expr> {
        let typed = self.typed(expr)?;
        if matches!(typed.kind, Type::Truth) {
            return Ok(typed.expr);
        }
        let shown = self.model.quote(&expr.place);
        mistake(
            &expr.place,
            phrase!("this is not a condition", "조건이 아닙니다"),
            phrase!(
                "compare it, as in `{shown} <= 100`; several names go in brackets, as in `(x, y) is distinct`",
                "`{shown} <= 100`처럼 비교하세요. 여러 이름은 `(x, y) is distinct`처럼 괄호로 묶습니다"
            ),
        )
    }

    /// The expression and its decimal places.
    pub(super) fn number(&mut self, expr: &syntax::Expr) -> Checked<(Expr, u32)> {
        let typed = self.typed(expr)?;
        let shown = self.model.quote(&expr.place);
        let fix = match typed.kind {
            Type::Number(places) => return Ok((typed.expr, places)),
            Type::Truth => phrase!(
                "count where it holds with `count({shown})`",
                "성립하는 개수는 `count({shown})`로 셉니다"
            ),
            Type::Word(_) => phrase!("its length is `len({shown})`", "길이는 `len({shown})`입니다"),
            Type::Symbol(_) | Type::Text(_) => phrase!(
                "letters come from a class, as in `c in [a-z]`, and compare with text, as in `c == \"a\"`",
                "문자는 `c in [a-z]`처럼 정하고 `c == \"a\"`처럼 비교합니다"
            ),
        };
        mistake(&expr.place, phrase!("this is not a number", "수가 아닙니다"), fix)
    }

    pub(super) fn with_places(&mut self, expr: &syntax::Expr, places: u32) -> Checked<Expr> {
        let (number, own) = self.number(expr)?;
        match places.checked_sub(own) {
            Some(more) => Ok(scaled(number, more)),
            None => mistake(
                &expr.place,
                phrase!(
                    "this has {own} decimal places, where {places} fit",
                    "소수 {places}자리가 와야 하는데 {own}자리입니다"
                ),
                phrase!(
                    "use an integer, or start the `let` with as many places",
                    "정수를 쓰거나, `let`의 첫 값에 같은 자릿수를 주세요"
                ),
            ),
        }
    }

    fn of_var(&self, var: VarId, expr: Expr) -> Typed {
        match &self.model.vars[var].kind {
            Kind::Number { places, .. } => Typed::number(expr, *places),
            Kind::Symbol(alphabet) => Typed { expr, kind: Type::Symbol(alphabet.clone()) },
            _ => Typed::number(expr, 0),
        }
    }

    fn reference(&mut self, name: &Name, indexes: &[syntax::Expr]) -> Checked<Typed> {
        let var = match self.meaning(name)? {
            Meaning::Local(typed, _) if indexes.is_empty() => return Ok(typed),
            Meaning::Local(..) => return self.misindexed(name, 0),
            Meaning::Var(var) | Meaning::Shared(var, _) => var,
        };
        let home = self.model.vars[var].home;
        if !indexes.is_empty() {
            return self.element(name, var, indexes);
        }
        if self.sees(home) {
            return Ok(self.of_var(var, Expr::Var(var)));
        }
        // Under `sum` or `any`, lists of one shape are read side by side.
        let scope = self.model.common(home, self.scope);
        let (own, walked): (Vec<_>, Vec<_>) =
            (self.model.between(scope, home).collect(), self.model.between(scope, self.scope).collect());
        if self.model.encloses(scope, self.block)
            && !self.model.between(scope, self.scope).any(|list| self.model.encloses(list, self.block))
            && own.len() == walked.len()
        {
            let path = own.into_iter().zip(walked.into_iter().map(Expr::Position)).rev().collect();
            return Ok(self.of_var(var, Expr::Element(Element { var, scope, path }.into())));
        }
        if self.model.lists[home].form == Form::Word && self.sees(self.model.lists[home].parent) {
            return Ok(Typed { expr: Expr::number(0i64), kind: Type::Word(var) });
        }
        self.list_as_value(name)
    }

    pub(super) fn list_as_value<T>(&self, name: &Name) -> Checked<T> {
        let shown = quoted(&name.text);
        let fix = match self.condition.as_ref().map(|place| self.model.quote(place)) {
            Some(condition) => phrase!(
                "for every item write `where all({condition})`; for one row put the `where` at the end of that row's line",
                "모든 값에 대한 조건은 `where all({condition})`로 쓰고, 한 줄에 대한 조건은 그 줄 끝에 `where`를 붙이세요"
            ),
            None => phrase!(
                "use `sum({shown})`, `max({shown})` or `{shown}[1]`; or put this line in the same block, as in `T times: {{ …; … }}`",
                "`sum({shown})`, `max({shown})`, `{shown}[1]`을 쓰거나, `T times: {{ …; … }}`처럼 이 줄을 같은 블록에 넣으세요"
            ),
        };
        mistake(
            &name.place,
            phrase!(
                "here `{shown}` is a whole list, not one value",
                "여기서 `{shown}`은(는) 값 하나가 아니라 수열 전체입니다"
            ),
            fix,
        )
    }

    fn misindexed<T>(&self, name: &Name, wanted: usize) -> Checked<T> {
        let (shown, indexes) = (quoted(&name.text), "[1]".repeat(wanted));
        mistake(
            &name.place,
            phrase!(
                "here `{shown}` takes {wanted} indexes",
                "여기서 `{shown}`에는 번호가 {wanted}개 필요합니다"
            ),
            phrase!("write it like `{shown}{indexes}`", "`{shown}{indexes}`처럼 쓰세요"),
        )
    }

    /// The indexes pick from the innermost lists.
    fn element(&mut self, name: &Name, var: VarId, indexes: &[syntax::Expr]) -> Checked<Typed> {
        let home = self.model.vars[var].home;
        let lists: Vec<_> = self.model.between(ROOT, home).take(indexes.len()).collect();
        let scope = lists.last().map_or(ROOT, |&outermost| self.model.lists[outermost].parent);
        if lists.len() < indexes.len() || !self.sees(scope) {
            return self
                .misindexed(name, self.model.between(self.model.common(home, self.scope), home).count());
        }
        let mut path = Vec::new();
        for (list, index) in lists.into_iter().rev().zip(indexes) {
            let first = self.model.lists[list].first.clone();
            let position = self.with_places(index, 0)?.with(Op::Sub, first);
            if position.constant().is_some_and(Num::is_negative) {
                let shown = quoted(&name.text);
                let problem = phrase!("this is before the list's first item", "수열의 첫 값보다 앞입니다");
                return mistake(
                    &index.place,
                    problem,
                    phrase!("indexes count from 1: `{shown}[1]`", "번호는 `{shown}[1]`처럼 1부터 셉니다"),
                );
            }
            path.push((list, position));
        }
        Ok(self.of_var(var, Expr::Element(Element { var, scope, path }.into())))
    }

    fn compare(&mut self, op: Op, left: &syntax::Expr, right: &syntax::Expr) -> Checked<Expr> {
        let (a, b) = (self.typed(left)?, self.typed(right)?);
        let place = left.place.start.min(right.place.start)..left.place.end.max(right.place.end);
        match (&a.kind, &b.kind) {
            (Type::Number(first), Type::Number(second)) => {
                let places = first.max(second);
                Ok(scaled(a.expr, places - first).with(op, scaled(b.expr, places - second)))
            }
            (Type::Symbol(alphabet), Type::Text(text)) => {
                Ok(a.expr.with(op, rank(alphabet, text, &right.place)?))
            }
            (Type::Text(text), Type::Symbol(alphabet)) => {
                Ok(rank(alphabet, text, &left.place)?.with(op, b.expr))
            }
            (Type::Symbol(first), Type::Symbol(second)) if first == second || op == Op::Equal => {
                Ok(a.expr.with(op, translated(b.expr, second, first)))
            }
            (Type::Word(var), Type::Text(text)) | (Type::Text(text), Type::Word(var)) if op == Op::Equal => {
                self.spells(*var, text, &place)
            }
            (Type::Word(first), Type::Word(second)) if op == Op::Equal => {
                Ok(self.same_words(*first, *second))
            }
            _ => mistake(
                &place,
                phrase!("these two cannot be compared in this way", "이 둘은 이렇게 비교할 수 없습니다"),
                phrase!(
                    "compare numbers with numbers, and letters and strings with text in quotes, as in `S[1] != \"0\"`",
                    "수는 수와, 문자와 문자열은 `S[1] != \"0\"`처럼 따옴표로 감싼 글과 비교하세요"
                ),
            ),
        }
    }

    fn letter_of(&self, var: VarId, position: Expr) -> Typed {
        let word = self.model.vars[var].home;
        let element = Element { var, scope: self.model.lists[word].parent, path: vec![(word, position)] };
        self.of_var(var, Expr::Element(element.into()))
    }

    fn spells(&mut self, var: VarId, text: &str, place: &Place) -> Checked<Expr> {
        let mut parts =
            vec![self.length(self.model.vars[var].home).with(Op::Equal, Expr::number(text.chars().count()))];
        for (position, letter) in text.chars().enumerate().take(EXPRESSION_PARTS) {
            if let Typed { expr, kind: Type::Symbol(alphabet) } = self.letter_of(var, Expr::number(position))
            {
                parts.push(expr.with(Op::Equal, rank(&alphabet, &letter.to_string(), place)?));
            }
        }
        Ok(joined(Op::And, parts))
    }

    fn same_words(&mut self, first: VarId, second: VarId) -> Expr {
        let (earlier, later) = (first.min(second), first.max(second));
        let (other, word) = (self.model.vars[earlier].home, self.model.vars[later].home);
        let mut letter = self.letter_of(earlier, Expr::Position(word)).expr;
        if let (Some(from), Some(to)) =
            (self.model.vars[earlier].kind.alphabet(), self.model.vars[later].kind.alphabet())
        {
            letter = translated(letter, from, to);
        }
        let differences = self.aggregate(Fold::Sum, word, Expr::Var(later).with(Op::Equal, letter).negated());
        let same_length = self.length(word).with(Op::Equal, self.length(other));
        same_length.with(Op::And, differences.with(Op::Equal, Expr::number(0i64)))
    }

    fn member(&mut self, value: &syntax::Expr, set: &Set, place: &Place) -> Checked<Expr> {
        let ranges = match (set, self.typed(value)?) {
            (Set::Range(range), _) => std::slice::from_ref(range),
            (Set::Choice(members), _) => &members[..],
            (Set::Class(letters), Typed { expr, kind: Type::Symbol(alphabet) }) => {
                let class = Alphabet::of_letters(letters);
                return Ok(translated(expr, &alphabet, &class).with(Op::Less, Expr::number(letters.len())));
            }
            _ => {
                return mistake(
                    place,
                    phrase!(
                        "only one letter can be tested against a class",
                        "문자 집합에 드는지는 문자 하나에 대해서만 물을 수 있습니다"
                    ),
                    phrase!(
                        "write `S[1] in [a-z]` or `all(S in [a-z])`",
                        "`S[1] in [a-z]`나 `all(S in [a-z])`처럼 쓰세요"
                    ),
                );
            }
        };
        let mut parts = Vec::new();
        for Range { low, high } in ranges {
            parts.push(match low.place == high.place {
                true => self.compare(Op::Equal, value, low)?,
                false => self
                    .compare(Op::AtMost, low, value)?
                    .with(Op::And, self.compare(Op::AtMost, value, high)?),
            });
        }
        Ok(joined(Op::Or, parts))
    }
}

/// A balanced tree, so that many parts do not make a deep one.
pub(super) fn joined(op: Op, mut parts: Vec<Expr>) -> Expr {
    if parts.len() <= 1 {
        return parts.pop().unwrap_or(Expr::number(op == Op::And));
    }
    let later = parts.split_off(parts.len() / 2);
    joined(op, parts).with(op, joined(op, later))
}

/// A letter that `to` lacks gets the rank after its last.
fn translated(letter: Expr, from: &Alphabet, to: &Alphabet) -> Expr {
    if from == to {
        return letter;
    }
    let ranks = from.symbols().iter().map(|symbol| to.rank(symbol).unwrap_or(to.symbols().len()));
    Expr::Translate(ranks.collect(), letter.into())
}

fn rank(alphabet: &Alphabet, text: &str, place: &Place) -> Checked<Expr> {
    let Some(rank) = alphabet.rank(text) else {
        let (text, known) = (quoted(text), quoted(&alphabet.symbols().join(" ")));
        return mistake(
            place,
            phrase!("\"{text}\" can never occur here", "\"{text}\"은(는) 여기에 나올 수 없습니다"),
            phrase!(
                "add it to the class, or use one of: {known}",
                "문자 집합에 넣거나 다음 중에서 고르세요: {known}"
            ),
        );
    };
    Ok(Expr::number(rank))
}

pub(super) fn arithmetic(
    op: Op,
    (a, first): (Expr, u32),
    (b, second): (Expr, u32),
    place: &Place,
) -> Checked<Typed> {
    let constant = a.constant().is_some() && b.constant().is_some();
    let negative_exponent = op == Op::Pow && b.constant().is_some_and(Num::is_negative);
    let most = first.max(second);
    let (expr, places) = match op {
        Op::Mul => (a.with(op, b), first + second),
        Op::Div => (scaled(a, most - first + second).with(op, b), most),
        Op::Pow | Op::Gcd if most > 0 || negative_exponent => {
            return mistake(
                place,
                phrase!(
                    "`^` and `gcd` work on integers, and an exponent is not negative",
                    "`^`와 `gcd`는 정수에만 쓰고, 지수는 음수일 수 없습니다"
                ),
                phrase!(
                    "write a small decimal as `0.000001` or `1e-6`",
                    "작은 소수는 `0.000001`이나 `1e-6`처럼 쓰세요"
                ),
            );
        }
        _ => (scaled(a, most - first).with(op, scaled(b, most - second)), most),
    };
    match constant && expr.constant().is_none() {
        true if matches!(op, Op::Div | Op::Mod) => mistake(
            place,
            phrase!("this divides by zero", "0으로 나누고 있습니다"),
            phrase!("change the divisor", "나누는 수를 고치세요"),
        ),
        too_large if too_large || places as usize > NUMBER_DIGITS => too_many_digits(place),
        _ => Ok(Typed::number(expr, places)),
    }
}
