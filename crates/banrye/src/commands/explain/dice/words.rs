//! What is said about a stack, whether on a terminal or in a picture.

use banrye_solvers::dice::{Face, Group, Position};
use banrye_text::{Phrase, grouped, phrase, tr};

use super::super::table::Align;
use super::Dice;

pub(super) fn headline(dice: &Dice) -> String {
    let sum = grouped(dice.stack.least_sum(dice.die));
    tr!("Least sum: {sum}", "합의 최솟값: {sum}")
}

pub(super) fn stack_title(dice: &Dice) -> String {
    let size = dice.stack.sides().map(grouped).join(" × ");
    tr!(
        "The stack is {size}. Each die is marked with how many faces it shows.",
        "{size} 크기로 쌓았습니다. 각 칸의 수는 그 주사위에서 보이는 면의 수입니다."
    )
}

pub(super) fn die_title() -> String {
    tr!(
        "The die, unfolded. A is opposite F, B is opposite E, and C is opposite D.",
        "주사위 전개도입니다. A와 F, B와 E, C와 D가 마주 봅니다."
    )
}

pub(super) fn position_name(position: Position) -> Phrase {
    match position {
        Position::PillarTop => phrase!("pillar top", "기둥 꼭대기"),
        Position::Pillar => phrase!("pillar", "기둥"),
        Position::WallCorner => phrase!("wall corner", "벽 꼭짓점"),
        Position::WallEdge => phrase!("wall edge", "벽 모서리"),
        Position::Wall => phrase!("wall", "벽"),
        Position::Corner => phrase!("corner", "꼭짓점"),
        Position::Edge => phrase!("edge", "모서리"),
        Position::Side => phrase!("side", "면"),
        Position::Hidden => phrase!("hidden", "안쪽"),
    }
}

/// Why no other turn of the dice shows less.
pub(super) fn why_least(dice: &Dice) -> String {
    match dice.stack.sides() {
        [1, 1, 1] => tr!(
            "A lone die hides one face, so the largest lies on the table.",
            "주사위가 하나면 한 면만 가려지므로 가장 큰 면을 바닥에 둡니다."
        ),
        [1, ..] | [_, 1, _] => tr!(
            "The stack is one die thick, so opposite faces show together. Each die turns freely, and takes the turn that shows least.",
            "두께가 주사위 하나라서 마주 보는 면이 함께 보입니다. 주사위마다 합이 가장 작아지도록 돌립니다."
        ),
        _ => tr!(
            "Opposite faces never show together, so only the lower of each pair counts. Each die turns freely, and shows the lowest of those three.",
            "마주 보는 면은 함께 보이지 않으므로 각 쌍에서 작은 쪽만 씁니다. 주사위마다 그 셋 중 작은 것부터 보이게 돌립니다."
        ),
    }
}

pub(super) const ALIGNS: [Align; 6] =
    [Align::Right, Align::Left, Align::Right, Align::Left, Align::Right, Align::Right];

pub(super) fn headings() -> [String; 6] {
    [
        tr!("faces", "면 수"),
        tr!("position", "위치"),
        tr!("dice", "개수"),
        tr!("each shows", "보이는 면"),
        tr!("each adds", "하나의 합"),
        tr!("together", "합"),
    ]
}

pub(super) fn cells(group: Group) -> [String; 6] {
    [
        group.faces().count().to_string(),
        position_name(group.position()).to_string(),
        grouped(group.dice()),
        letters(group, " "),
        grouped(group.each()),
        grouped(group.sum()),
    ]
}

/// The same as a sum, for numbers that are too long for a table.
pub(super) fn long_form(group: Group) -> [String; 2] {
    let [faces, position, dice, letters, each, sum] = cells(group);
    let s = super::super::plural(group.faces().count() as u64);
    [
        tr!("{position}, {faces} face{s}: {letters}", "{position}, {faces}면: {letters}"),
        format!("{dice} × {each} = {sum}"),
    ]
}

/// Whether the numbers are short enough for a table.
pub(super) fn fits_table(dice: &Dice) -> bool {
    let widest = |column: usize| dice.groups().map(|group| cells(group)[column].len()).fold(0, usize::max);
    widest(2) + widest(4).max(9) + grouped(dice.stack.least_sum(dice.die)).len() <= 42
}

pub(super) fn total(dice: &Dice) -> [String; 6] {
    let blank = String::new;
    [blank(), tr!("in all", "전체"), blank(), blank(), blank(), grouped(dice.stack.least_sum(dice.die))]
}

fn letters(group: Group, separator: &str) -> String {
    let letters: Vec<_> = group.faces().map(|face| Face::letter(face).to_string()).collect();
    if letters.is_empty() { "-".to_owned() } else { letters.join(separator) }
}

pub(super) fn reason(dice: &Dice, seen: Vec<Group>) -> String {
    let shows = |&group: &Group| {
        let (count, letters, each) = (grouped(group.dice()), letters(group, "+"), grouped(group.each()));
        let dice_show = if group.dice() == 1 { "die shows" } else { "dice show" };
        tr!("{count} {dice_show} {letters} = {each}", "{letters} = {each}인 주사위 {count}개")
    };
    let mut lines = vec![seen.iter().map(shows).collect::<Vec<_>>().join(", ")];
    if seen.len() > 1 {
        let terms: Vec<_> =
            seen.iter().map(|group| format!("{}×{}", grouped(group.dice()), grouped(group.each()))).collect();
        lines.push(format!("{} = {}", terms.join(" + "), grouped(dice.stack.least_sum(dice.die))));
    }
    match dice.stack.sides() {
        [1, 1, 1] => lines.push(tr!("the largest face lies on the table", "가장 큰 면을 바닥에 둡니다")),
        [1, ..] | [_, 1, _] => {}
        _ => lines.push(tr!(
            "opposite faces (A and F, B and E, C and D) never show together",
            "마주 보는 면(A와 F, B와 E, C와 D)은 함께 보이지 않습니다"
        )),
    }
    lines.join("\n")
}
