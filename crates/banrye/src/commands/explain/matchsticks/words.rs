//! A number in short form, and the argument that no other number beats it.

use banrye_solvers::matchsticks::{Number, Run};
use banrye_text::{grouped, tr};

use super::super::plural;
use super::{Extreme, Matchsticks};

/// Up to this length a number is written out, which covers the judges' answers.
const WRITTEN_WHOLE: u64 = 50;

/// In a longer number, a run past this length is written in words.
const SHORT_RUN: u64 = 5;

pub(super) fn headline(problem: &Matchsticks) -> String {
    let (sticks, s) = (grouped(problem.sticks), plural(problem.sticks));
    if problem.answers.is_empty() {
        tr!(
            "No number can be made from exactly {sticks} stick{s}",
            "성냥개비 {sticks}개를 모두 써서 만들 수 있는 수가 없습니다"
        )
    } else {
        tr!("Numbers made from exactly {sticks} stick{s}", "성냥개비 {sticks}개를 모두 써서 만드는 수")
    }
}

/// What must be known besides the numbers: unusual rules, and why there is no number.
pub(super) fn notes(problem: &Matchsticks) -> Vec<String> {
    let mut notes = Vec::new();
    if problem.digits.len() < 10 || !problem.has_standard_costs() {
        let list: Vec<_> = problem.digits.iter().map(|(digit, cost)| format!("{digit}:{cost}")).collect();
        let list = list.join(" ");
        notes.push(tr!("Each digit and its sticks: {list}", "숫자별 성냥개비 수: {list}"));
    }
    if problem.answers.is_empty() {
        notes.push(why_none(problem));
    } else if !problem.has_standard_costs() {
        notes.push(tr!(
            "Digits keep their usual shapes here; the count under each is its cost.",
            "숫자는 원래 모양대로 그렸고, 아래에 적힌 수가 실제로 드는 개수입니다."
        ));
    }
    notes
}

fn why_none(problem: &Matchsticks) -> String {
    match problem.digits.iter().filter(|&&(digit, _)| digit != 0).map(|&(_, cost)| cost).min() {
        None => tr!(
            "Only 0 is allowed, and no number starts with 0.",
            "0만 쓸 수 있는데, 수는 0으로 시작할 수 없습니다."
        ),
        Some(least) if u64::from(least) > problem.sticks => {
            let s = plural(least);
            tr!(
                "The first digit alone takes at least {least} stick{s}.",
                "첫 자리에만 적어도 {least}개가 듭니다."
            )
        }
        Some(_) => tr!(
            "No mix of these digits that starts with one above 0 adds up to that many.",
            "0이 아닌 숫자로 시작해 어떻게 섞어도 합이 그 개수가 되지 않습니다."
        ),
    }
}

pub(super) fn title(extreme: Extreme, number: &Number) -> String {
    let number = short_form(number);
    match extreme {
        Extreme::Smallest => tr!("Smallest: {number}", "가장 작은 수: {number}"),
        Extreme::Largest => tr!("Largest: {number}", "가장 큰 수: {number}"),
    }
}

/// `108`, or `200 and then 9,999,998 eights`.
fn short_form(number: &Number) -> String {
    if number.length() <= WRITTEN_WHOLE {
        return number.to_string();
    }
    let is_short = |run: &Run| run.count() <= SHORT_RUN;
    let pieces = number.runs().chunk_by(|a, b| is_short(a) && is_short(b)).map(|piece| match piece {
        [run] if !is_short(run) => run_in_words(*run),
        _ => piece.iter().map(|run| run.digit().to_string().repeat(run.count() as usize)).collect(),
    });
    pieces.collect::<Vec<String>>().join(&tr!(" and then ", " 다음에 "))
}

fn run_in_words(run: Run) -> String {
    const NAMES: [&str; 10] =
        ["zeros", "ones", "twos", "threes", "fours", "fives", "sixes", "sevens", "eights", "nines"];
    let (digit, count, name) = (run.digit(), grouped(run.count()), NAMES[usize::from(run.digit())]);
    let particle = if matches!(digit, 2 | 4 | 5 | 9) { '가' } else { '이' };
    tr!("{count} {name}", "{digit}{particle} {count}개")
}

/// The argument: no better length exists, and then no better digit at the start of any run. Further into
/// a run there is none either, or it could change places with the run's first digit.
pub(super) fn why_best(problem: &Matchsticks, extreme: Extreme, number: &Number) -> Vec<String> {
    let mut steps = Vec::new();
    if extreme == Extreme::Largest || number.length() > 1 {
        let why = why_this_length(problem, extreme, number.length());
        steps.push(match extreme {
            Extreme::Smallest => tr!("It cannot be shorter: {why}.", "더 짧을 수 없습니다: {why}."),
            Extreme::Largest => tr!("It cannot be longer: {why}.", "더 길 수 없습니다: {why}."),
        });
    }
    let (mut written, mut sticks) = (0, problem.sticks);
    for run in number.runs() {
        let cost = u64::from(problem.cost(run.digit()));
        // The second digit needs its own argument, because it may be a 0.
        let zero_may_follow =
            written == 0 && run.count() > 1 && extreme == Extreme::Smallest && problem.cost(0) > 0;
        for offset in 0..=u64::from(zero_may_follow) {
            let place = written + offset + 1;
            let slot = Slot {
                place,
                digit: run.digit(),
                sticks: sticks - offset * cost,
                after: number.length() - place,
            };
            steps.extend(why_this_digit(problem, extreme, &slot));
        }
        written += run.count();
        sticks -= run.count() * cost;
    }
    steps
}

fn why_this_length(problem: &Matchsticks, extreme: Extreme, length: u64) -> String {
    let rival = if extreme == Extreme::Smallest { length - 1 } else { length + 1 };
    let (least, most) = capacity(problem, rival);
    match extreme {
        Extreme::Smallest if rival == 0 => tr!("no number is shorter", "더 짧은 수는 없습니다"),
        Extreme::Smallest if most < problem.sticks.into() => take_at_most(rival, most),
        Extreme::Largest if least > problem.sticks.into() => take_at_least(rival, least),
        Extreme::Smallest => {
            tr!(
                "no number of fewer digits takes exactly these sticks",
                "더 적은 자리로는 개수가 맞지 않습니다"
            )
        }
        Extreme::Largest => {
            tr!(
                "no number of more digits takes exactly these sticks",
                "더 많은 자리로는 개수가 맞지 않습니다"
            )
        }
    }
}

/// A place in a number, with the digit that stands there.
struct Slot {
    /// From 1.
    place: u64,
    digit: u8,
    /// The sticks for this digit and those after it.
    sticks: u64,
    /// How many digits follow.
    after: u64,
}

/// `None` where it goes without saying.
fn why_this_digit(problem: &Matchsticks, extreme: Extreme, slot: &Slot) -> Option<String> {
    let is_better =
        |digit| if extreme == Extreme::Smallest { digit < slot.digit } else { digit > slot.digit };
    let rivals =
        problem.digits.iter().filter(|&&(digit, _)| is_better(digit) && (digit > 0 || slot.place > 1));
    let leftovers: Vec<i128> = rivals.map(|&(_, cost)| i128::from(slot.sticks) - i128::from(cost)).collect();
    let (place, digit, sticks, s) =
        (grouped(slot.place), slot.digit, grouped(slot.sticks), plural(slot.sticks));
    let better = match extreme {
        Extreme::Smallest => tr!("lower", "작은"),
        Extreme::Largest => tr!("higher", "큰"),
    };
    let (Some(&fewest_left), Some(&most_left)) = (leftovers.iter().min(), leftovers.iter().max()) else {
        return (slot.place == 1).then(|| {
            tr!(
                "Place 1 has {digit}: no {better} digit may come first.",
                "1번째 자리 {digit}: 맨 앞에 올 더 {better} 숫자가 없습니다."
            )
        });
    };

    let (least, most) = capacity(problem, slot.after);
    let why = if slot.after == 0 {
        tr!(
            "no {better} digit takes exactly the {sticks} stick{s} left",
            "남은 {sticks}개를 딱 맞게 쓰는 더 {better} 숫자가 없습니다"
        )
    } else if fewest_left > most {
        let (left, limit) = (grouped(fewest_left), take_at_most(slot.after, most));
        tr!(
            "a {better} digit leaves at least {left}, but {limit}",
            "더 {better} 숫자를 놓으면 {left}개 이상 남는데, {limit}"
        )
    } else if (0..least).contains(&most_left) {
        let (left, limit) = (grouped(most_left), take_at_least(slot.after, least));
        tr!(
            "a {better} digit leaves at most {left}, but {limit}",
            "더 {better} 숫자를 놓으면 {left}개 이하가 남는데, {limit}"
        )
    } else {
        tr!(
            "after a {better} digit, the rest cannot take exactly what is left",
            "더 {better} 숫자를 놓으면 나머지 자리로 남은 개수를 맞출 수 없습니다"
        )
    };
    Some(tr!("Place {place} has {digit}: {why}.", "{place}번째 자리 {digit}: {why}."))
}

/// The fewest and the most sticks that so many digits take.
fn capacity(problem: &Matchsticks, digits: u64) -> (i128, i128) {
    let totals = problem.digits.iter().map(|&(_, cost)| i128::from(cost) * i128::from(digits));
    totals.fold((i128::MAX, 0), |(least, most), total| (least.min(total), most.max(total)))
}

fn take_at_most(digits: u64, sticks: i128) -> String {
    let hold = if digits == 1 { "digit holds" } else { "digits hold" };
    let (digits, s, sticks) = (grouped(digits), plural(sticks.unsigned_abs()), grouped(sticks));
    tr!("{digits} {hold} only {sticks} stick{s}", "{digits}자리에는 많아야 {sticks}개가 듭니다")
}

fn take_at_least(digits: u64, sticks: i128) -> String {
    let need = if digits == 1 { "digit needs" } else { "digits need" };
    let (digits, s, sticks) = (grouped(digits), plural(sticks.unsigned_abs()), grouped(sticks));
    tr!("{digits} {need} {sticks} stick{s}", "{digits}자리에는 적어도 {sticks}개가 듭니다")
}

pub(super) fn reason(problem: &Matchsticks) -> String {
    let line = |(extreme, number): &(Extreme, Number)| {
        let term = |run: &Run| match run.count() {
            1 => problem.cost(run.digit()).to_string(),
            count => format!("{}×{}", grouped(count), problem.cost(run.digit())),
        };
        let mut sum = grouped(problem.sticks);
        if number.length() > 1 {
            sum = format!("{} = {sum}", number.runs().iter().map(term).collect::<Vec<_>>().join(" + "));
        }
        let (why, s) = (why_this_length(problem, *extreme, number.length()), plural(problem.sticks));
        let number = short_form(number);
        tr!("{number} takes {sum} stick{s}; {why}", "{number}: 성냥개비 {sum}개. {why}")
    };
    if problem.answers.is_empty() {
        return headline(problem);
    }
    problem.answers.iter().map(line).collect::<Vec<_>>().join("\n")
}
