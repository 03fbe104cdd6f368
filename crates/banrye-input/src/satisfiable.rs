//! Refusing a description that no input satisfies, where that can be shown in a few milliseconds.

use std::cell::Cell;

use banrye_text::{grouped, phrase};

use crate::diagnostic::{Checked, mistake};
use crate::enumerate::{Found, Odometer};
use crate::limits::INPUT_VALUES;
use crate::model::{Model, ROOT, Rule, Test};
use crate::stop::{Poller, Stop};
use crate::walk::{View, Walk};

const EFFORT: usize = 100_000;
/// Effort is checked only between values, and one long prime can take minutes. This bounds that work too.
const MAX_POLLS: usize = 2000;

pub(crate) fn check(model: &Model) -> Checked<()> {
    let walk = Walk::new(model);
    for rule in &model.rules {
        if let Test::Holds(condition) = &rule.test
            && walk.estimate(condition, View::UNSTARTED).is_some_and(|truth| truth.high.is_zero())
        {
            return refuse(model, rule);
        }
    }
    if model.least_size > INPUT_VALUES {
        let most = grouped(INPUT_VALUES);
        return mistake(
            &model.lists[*model.lists[ROOT].children.first().unwrap_or(&ROOT)].place,
            phrase!(
                "even the smallest input has more than {most} values",
                "가장 작은 입력도 값이 {most}개를 넘습니다"
            ),
            phrase!("lower the counts, or let them start from 1", "개수를 줄이거나 1부터 시작하게 하세요"),
        );
    }
    let polls = Cell::new(0);
    let is_overdue = || polls.replace(polls.get() + 1) >= MAX_POLLS;
    let poller = Poller::new(&is_overdue);
    let mut walk = Walk::new(model);
    walk.stop = Stop::on(&poller);
    let exhausted =
        model.least_size < EFFORT && Odometer::unlimited().next(&mut walk, EFFORT) == Found::NoMore;
    match walk.blamed.get() {
        _ if !exhausted || walk.unsure.get() => Ok(()),
        Some(rule) => refuse(model, &model.rules[rule]),
        None => mistake(
            &(0..model.source.trim_end().len()),
            phrase!("no input fits this description", "이 설명에 맞는 입력이 없습니다"),
            phrase!(
                "look for a bound or a count that divides by zero or names an item that is not there",
                "0으로 나누거나 없는 값을 가리키는 범위나 개수가 있는지 살펴보세요"
            ),
        ),
    }
}

fn refuse(model: &Model, rule: &Rule) -> Checked<()> {
    if rule.implied && model.vars.iter().any(|var| var.place == rule.place) {
        return mistake(
            &rule.place,
            phrase!(
                "no input fits this description: this range is always empty",
                "이 설명에 맞는 입력이 없습니다. 이 범위가 항상 비어 있습니다"
            ),
            phrase!(
                "put the lower bound first, as in `1..100`, and leave room between strict bounds; a decimal shows its places, as in `0 < x < 1.00`",
                "`1..100`처럼 작은 쪽을 먼저 쓰고, `<` 사이에는 값이 들어갈 자리를 두세요. 소수는 `0 < x < 1.00`처럼 자릿수를 적습니다"
            ),
        );
    }
    mistake(
        &rule.place,
        phrase!(
            "no input fits this description: this can never hold",
            "이 설명에 맞는 입력이 없습니다. 이 부분은 성립할 수 없습니다"
        ),
        phrase!(
            "compare it with the ranges, counts and conditions before it, and loosen one of them",
            "앞의 범위, 개수, 조건과 견주어 보고 그중 하나를 넓히세요"
        ),
    )
}
