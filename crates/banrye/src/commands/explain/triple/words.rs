//! What is said and shown about a hand, whether on a terminal or in a picture.

use banrye_solvers::triple::{Card, Colour, Draw, Set};
use banrye_text::tr;

use super::super::plural;
use super::{Next, Plan, Triple};

/// A titled row of cards.
pub(super) struct Row {
    pub(super) title: Option<String>,
    pub(super) groups: Vec<Group>,
}

/// Cards that lie together over one caption.
pub(super) struct Group {
    pub(super) cards: Vec<(Card, Mark)>,
    pub(super) caption: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Mark {
    Held,
    ToDraw,
}

impl Group {
    fn held(cards: &[Card], caption: String) -> Self {
        Self { cards: cards.iter().map(|&card| (card, Mark::Held)).collect(), caption }
    }
}

pub(super) fn headline(triple: &Triple) -> String {
    match (&triple.next, triple.draws_needed()) {
        (Next::Draw(_), None) => {
            tr!("Eight cards: the deck allows no win", "카드 8장: 남은 카드로는 이길 수 없습니다")
        }
        (_, None) => tr!("Continue: the deck allows no win", "Continue: 남은 카드로는 이길 수 없습니다"),
        (_, Some(0)) => tr!("Win: the cards make three sets", "Win: 세트 3개가 됩니다"),
        (Next::Draw(_), Some(1)) => {
            tr!("Eight cards: one draw from a win", "카드 8장: 한 장만 뽑으면 이깁니다")
        }
        (Next::Draw(_), Some(draws)) => tr!(
            "Eight cards: no single card wins; it takes {draws} draws",
            "카드 8장: 한 장으로는 이길 수 없고 {draws}장을 뽑아야 합니다"
        ),
        (_, Some(exchanges)) => {
            let s = plural(exchanges);
            tr!("Continue: {exchanges} exchange{s} from a win", "Continue: {exchanges}번 교환하면 이깁니다")
        }
    }
}

/// The cards held and, unless they win, a nearest winning hand.
pub(super) fn rows(triple: &Triple) -> Vec<Row> {
    let (plans, spare) = triple.plans();
    let mut held: Vec<_> = plans.iter().filter(|plan| !plan.held.is_empty()).map(part_held).collect();
    if !spare.is_empty() {
        held.push(Group::held(&spare, tr!("spare", "남음")));
    }
    if triple.draws_needed().unwrap_or(0) == 0 {
        return vec![Row { title: None, groups: held }];
    }
    vec![
        Row { title: Some(tr!("The hand", "지금 패")), groups: held },
        Row {
            title: Some(tr!(
                "A nearest winning hand (dashed: to be drawn)",
                "가장 가까운 이기는 패 (점선: 뽑을 카드)"
            )),
            groups: plans.iter().map(whole_set).collect(),
        },
    ]
}

fn part_held(plan: &Plan) -> Group {
    let caption = match plan.missing.len() {
        0 => set_name(plan.set),
        short => tr!("{short} short", "{short}장 부족"),
    };
    Group::held(&plan.held, caption)
}

fn whole_set(plan: &Plan) -> Group {
    let mut group = Group::held(&plan.held, set_name(plan.set));
    group.cards.extend(plan.missing.iter().map(|&card| (card, Mark::ToDraw)));
    group.cards.sort_by_key(|&(card, _)| card);
    group
}

fn set_name(set: Set) -> String {
    let colour = match set.cards()[0].colour() {
        Colour::Red => tr!("red", "빨강"),
        Colour::Green => tr!("green", "초록"),
        Colour::Blue => tr!("blue", "파랑"),
    };
    if set.is_run() {
        tr!("{colour} run", "{colour} 연속")
    } else {
        tr!("{colour} triplet", "{colour} 같은 수")
    }
}

/// The moves that help, best first, under a title.
pub(super) struct Moves<'a> {
    pub(super) title: String,
    /// The discard, if there is one to make, and the draws.
    pub(super) choices: Vec<(Option<Card>, &'a [Draw])>,
}

pub(super) fn moves(triple: &Triple) -> Option<Moves<'_>> {
    match &triple.next {
        Next::Exchange(advice) => Some(Moves {
            title: tr!(
                "Exchanges that bring it closer, best discard first",
                "가까워지는 교환 (버리기 좋은 순서)"
            ),
            choices: advice
                .discards()
                .iter()
                .map(|discard| (Some(discard.card()), discard.draws()))
                .collect(),
        }),
        Next::Draw(draws) if !draws.is_empty() => Some(Moves {
            title: tr!("Cards that win", "뽑으면 이기는 카드"),
            choices: vec![(None, draws)],
        }),
        Next::Draw(_) | Next::Nothing => None,
    }
}

impl Moves<'_> {
    pub(super) fn headings(&self) -> [String; 3] {
        let discards = self.choices.iter().any(|(discard, _)| discard.is_some());
        [
            if discards { tr!("discard", "버릴 카드") } else { String::new() },
            tr!("copies", "합계"),
            tr!("draw × copies left", "뽑을 카드 × 남은 장수"),
        ]
    }
}

pub(super) fn copies(draws: &[Draw]) -> String {
    draws.iter().map(|draw| draw.copies()).sum::<u8>().to_string()
}

pub(super) fn reason(triple: &Triple) -> String {
    let list = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>().join(" ");
    let (plans, spare) = triple.plans();
    let groups = plans.iter().map(|plan| format!("[{}]", list(&plan.held))).collect::<Vec<_>>().join(" ");
    match (&triple.next, triple.draws_needed()) {
        (Next::Nothing, Some(_)) => tr!("{groups} are three sets", "{groups}: 세트 3개가 됩니다"),
        (Next::Exchange(_), Some(exchanges)) => {
            let missing: Vec<_> = plans.iter().flat_map(|plan| plan.missing.clone()).collect();
            let (spare, missing, s) = (list(&spare), list(&missing), plural(exchanges));
            tr!(
                "no three sets: at best {groups}, with {spare} left over\n\
                 it takes {exchanges} exchange{s} to win: {spare} for {missing}",
                "세트 3개가 안 됩니다: 가장 잘 묶어도 {groups}, 남는 카드는 {spare}\n\
                 {exchanges}번 교환해야 이깁니다: {spare} → {missing}"
            )
        }
        _ => headline(triple),
    }
}
