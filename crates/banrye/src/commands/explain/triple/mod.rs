//! Triple: the sets of a winning hand, or the shortest way to them.

mod cards;
mod picture;
mod terminal;
mod words;

use banrye_solvers::triple::{Advice, COPIES, Card, Deck, Draw, Hand, Set, winning_draws};
use banrye_text::{Phrase, phrase};
use serde_json::{Value, json};

use super::svg::Canvas;
use super::{Explanation, solve, unexpected};

pub(super) struct Triple {
    /// Eight or nine, in order.
    held: Vec<Card>,
    /// The winning hand that is held, or a nearest one. `None` if the deck allows no win.
    goal: Option<Hand>,
    next: Next,
}

/// What the player does next.
enum Next {
    /// The hand wins, or never can.
    Nothing,
    Exchange(Advice),
    /// With eight cards: the cards that win at once, of which there may be none.
    Draw(Vec<Draw>),
}

/// A set of the goal, and which of its cards are held.
struct Plan {
    set: Set,
    held: Vec<Card>,
    missing: Vec<Card>,
}

impl Triple {
    pub(super) fn dealt(hand: Hand) -> Self {
        Self::nine(hand, &Deck::without(hand.cards()))
    }

    pub(super) fn from_arguments(mut words: Vec<&str>, seen: &str) -> Result<Self, Phrase> {
        let seen = cards::parse(&cards::with_stray_colours(seen, &mut words))
            .map_err(|error| phrase!("--seen: {error}", "--seen: {error}"))?;
        let text = words.join(" ");
        let mut held = cards::parse(&text)?;
        held.sort();

        let mut deck = Deck::without(held.iter().copied());
        if let Some(card) = seen.into_iter().find(|&card| !deck.take(card)) {
            return Err(phrase!(
                "the hand and --seen together hold more than the game's four copies of {card}",
                "패와 --seen을 합치면 {card} 카드가 게임에 있는 4장보다 많습니다"
            ));
        }
        let triple = match (held[..].try_into(), held[..].try_into()) {
            (Ok(nine), _) => Self::nine(Hand::new(nine), &deck),
            (_, Ok(eight)) => Self::eight(eight, &deck),
            _ => return Err(unexpected(&phrase!("eight or nine cards", "카드 8장 또는 9장"), &text)),
        };
        if let Some(copies) = held.chunk_by(Card::eq).find(|copies| copies.len() > COPIES.into()) {
            solve::warn(solve::triple::too_many_copies(copies[0], copies.len()));
        }
        Ok(triple)
    }

    fn nine(hand: Hand, deck: &Deck) -> Self {
        let advice = hand.advice(deck);
        let goal = advice.as_ref().map(Advice::nearest);
        let next = advice.filter(|_| !hand.wins()).map_or(Next::Nothing, Next::Exchange);
        Self { held: hand.cards().into(), goal, next }
    }

    fn eight(held: [Card; 8], deck: &Deck) -> Self {
        let after_drawing = |ninth| {
            let mut deck = deck.clone();
            deck.take(ninth).then_some(())?;
            Hand::new(std::array::from_fn(|at| *held.get(at).unwrap_or(&ninth))).advice(&deck)
        };
        let goal =
            Card::all().filter_map(after_drawing).min_by_key(Advice::exchanges).map(|best| best.nearest());
        Self { held: held.into(), goal, next: Next::Draw(winning_draws(held, deck).collect()) }
    }

    /// The held cards shared out among the goal's sets, fullest first, and those that are left over.
    fn plans(&self) -> (Vec<Plan>, Vec<Card>) {
        let mut spare = self.held.clone();
        let mut sets: Vec<Set> = self.goal.and_then(Hand::sets).into_iter().flatten().collect();
        let share = |set: Set, spare: &mut Vec<Card>| {
            let mut take =
                |card: &Card| spare.iter().position(|held| held == card).map(|at| spare.remove(at));
            let (held, missing) = set.cards().into_iter().partition(|card| take(card).is_some());
            Plan { set, held, missing }
        };
        let mut plans = Vec::new();
        while let Some(at) =
            (0..sets.len()).min_by_key(|&at| share(sets[at], &mut spare.clone()).missing.len())
        {
            plans.push(share(sets.remove(at), &mut spare));
        }
        (plans, spare)
    }

    /// How many cards must be drawn to win.
    fn draws_needed(&self) -> Option<u8> {
        self.goal.map(|_| self.plans().0.iter().map(|plan| plan.missing.len() as u8).sum())
    }
}

impl Explanation for Triple {
    fn text(&self) -> String {
        terminal::text(self)
    }

    fn json(&self) -> Value {
        let names = |cards: &[Card]| cards.iter().map(Card::to_string).collect::<Vec<_>>();
        let draws = |draws: &[Draw]| -> Value {
            draws
                .iter()
                .map(|draw| json!({ "card": draw.card().to_string(), "copies": draw.copies() }))
                .collect()
        };
        let wins = self.draws_needed() == Some(0);
        let sets = self.goal.and_then(Hand::sets).map(|sets| sets.map(|set| names(&set.cards())));
        let mut object = json!({
            "problem": "triple",
            "cards": names(&self.held),
            "win": wins,
            "exchanges": self.draws_needed(),
            "sets": sets.as_ref().filter(|_| wins),
            "nearest": sets,
        });
        match &self.next {
            Next::Nothing => object["discards"] = json!([]),
            Next::Exchange(advice) => {
                let discards = advice.discards().iter().map(|discard| {
                    json!({ "card": discard.card().to_string(), "copies": discard.copies(), "draws": draws(discard.draws()) })
                });
                object["discards"] = discards.collect();
            }
            Next::Draw(winning) => object["winning_draws"] = draws(winning),
        }
        object
    }

    fn picture(&self) -> Canvas {
        picture::draw(self)
    }

    fn reason(&self) -> String {
        words::reason(self)
    }
}
