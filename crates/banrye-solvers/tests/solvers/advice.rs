use banrye_solvers::triple::{Card, Deck, Draw, Hand, winning_draws};
use fastrand::Rng;

use crate::rulebook::{self, Counts, WINNERS, card, counts, distance, kind};

/// A deck without `held`, from which anything from no card to every card is also gone.
fn deck_for(held: &Counts, rng: &mut Rng) -> (Deck, Counts) {
    let chance = [0, 30, 60, 90, 100][rng.usize(..5)];
    let mut left = held.map(|count| 4_u8.saturating_sub(count));
    let mut deck = Deck::without(rulebook::cards(held));
    for card in rulebook::cards(&left).into_iter().filter(|_| rng.u8(..100) < chance) {
        assert!(deck.take(card));
        left[kind(card)] -= 1;
    }
    (deck, left)
}

fn listed(draws: impl IntoIterator<Item = Draw>) -> Vec<(Card, u8)> {
    draws.into_iter().map(|draw| (draw.card(), draw.copies())).collect()
}

#[test]
fn advice_lists_exactly_the_exchanges_that_bring_the_hand_closer() {
    let mut rng = Rng::with_seed(3);
    let mut hopeless = 0;
    for round in 0..100 {
        let held = rulebook::deal(&mut rng, 9, if round % 10 == 0 { 9 } else { 4 });
        let (deck, left) = deck_for(&held, &mut rng);
        let advice = rulebook::hand(&held).advice(&deck);
        assert_eq!(advice.as_ref().map(|advice| advice.exchanges()), distance(&held, &left), "{held:?}");
        let Some(advice) = advice else {
            hopeless += 1;
            continue;
        };

        let nearest = counts(advice.nearest().cards());
        let missing: Counts = std::array::from_fn(|kind| nearest[kind].saturating_sub(held[kind]));
        assert!(WINNERS.contains(&nearest) && (0..27).all(|kind| missing[kind] <= left[kind]));
        assert_eq!(missing.iter().sum::<u8>(), advice.exchanges());
        assert!(
            advice.discards().first().is_none_or(|best| nearest[kind(best.card())] < held[kind(best.card())])
        );

        let mut expected = Vec::new();
        for discard in (0..27).filter(|&kind| held[kind] > 0) {
            let helps = |&draw: &usize| {
                let (mut held, mut left) = (held, left);
                held[discard] -= 1;
                held[draw] += 1;
                left[draw] -= 1;
                distance(&held, &left).is_some_and(|after| after < advice.exchanges())
            };
            let draws: Vec<_> = (0..27)
                .filter(|&kind| left[kind] > 0)
                .filter(helps)
                .map(|kind| (card(kind), left[kind]))
                .collect();
            expected.push((card(discard), draws.iter().map(|draw| draw.1).sum::<u8>(), draws));
        }
        expected.retain(|&(_, copies, _)| copies > 0);
        expected.sort_by_key(|&(card, copies, _)| (u8::MAX - copies, card));
        let given = advice.discards().iter().map(|it| (it.card(), it.copies(), listed(it.draws().to_vec())));
        assert_eq!(given.collect::<Vec<_>>(), expected, "{held:?} {left:?}");
    }
    assert!((5..50).contains(&hopeless), "{hopeless}");
}

#[test]
fn with_a_full_deck_advice_agrees_with_the_distance() {
    let mut rng = Rng::with_seed(4);
    for round in 0..1000 {
        let hand = rulebook::hand(&rulebook::deal(&mut rng, 9, [4, 9][round % 2]));
        assert_eq!(hand.advice(&Deck::without(hand.cards())).unwrap().exchanges(), hand.exchanges());
    }
}

#[test]
fn eight_cards_wait_for_the_cards_that_win_and_are_left() {
    let mut rng = Rng::with_seed(5);
    let mut waiting = 0;
    for _ in 0..20_000 {
        let held = rulebook::deal(&mut rng, 8, 4);
        let (deck, left) = deck_for(&held, &mut rng);
        let wins = |&kind: &usize| {
            let mut nine = held;
            nine[kind] += 1;
            left[kind] > 0 && WINNERS.contains(&nine)
        };
        let expected: Vec<_> = (0..27).filter(wins).map(|kind| (card(kind), left[kind])).collect();
        assert_eq!(listed(winning_draws(rulebook::cards(&held).try_into().unwrap(), &deck)), expected);
        waiting += usize::from(!expected.is_empty());
    }
    assert!(waiting > 500, "{waiting}");
}

#[test]
fn a_deck_has_no_fifth_copy() {
    let mut deck = Deck::without(Hand::from_ascii(b"111112345", b"RRRRRRRRR").unwrap().cards());
    assert!(!deck.take(card(0)));
    assert_eq!([0, 1, 5].map(|kind| deck.copies(card(kind))), [0, 3, 4]);
}
