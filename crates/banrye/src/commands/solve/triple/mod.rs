//! Triple's format: T, then for each hand a line of nine digits and a line of nine colours.

mod answers;
mod screen;

use std::io;

use banrye_solvers::triple::{Card, Hand};
use banrye_text::{Phrase, grouped, phrase};

use self::answers::Answers;
use self::screen::Screen;
use super::session::Session;
use crate::failure::Failure;

/// Illegal hands past this many are only counted.
const MAX_WARNINGS: u64 = 5;

pub(super) fn solve(session: &mut Session<'_>, warn: &mut dyn FnMut(Phrase)) -> Result<(), Failure> {
    let cases = session.case_count()?;
    let (screen, mut answers) = (Screen::new(), Answers::new());
    let mut illegal = 0;
    loop {
        answer_clean_hands::<10>(session, &screen, &mut answers, cases, b"\n")?;
        answer_clean_hands::<11>(session, &screen, &mut answers, cases, b"\r\n")?;
        if answers.written() == cases {
            break;
        }
        let hand = read_hand(session, answers.written() + 1, cases)?;
        answers.write(&mut session.output, 1, hand.wins().into())?;
        if let Some(card) = hand.fifth_copy() {
            illegal += 1;
            if illegal <= MAX_WARNINGS {
                session.output.flush()?;
                let (case, problem) = (answers.written(), too_many_copies(card, hand.count(card).into()));
                warn(session.at(
                    session.lines.taken(),
                    &phrase!("case {case}: {problem}", "{case}번 케이스: {problem}"),
                ));
            }
        }
    }
    if illegal > MAX_WARNINGS {
        let illegal = grouped(illegal);
        session.output.flush()?;
        warn(phrase!(
            "in all, {illegal} hands hold more than four copies of a card",
            "같은 카드가 4장을 넘는 패가 모두 {illegal}개입니다"
        ));
    }
    Ok(())
}

pub(crate) fn too_many_copies(card: Card, copies: usize) -> Phrase {
    phrase!(
        "the hand holds {copies} copies of {card}, but the game has only four; it is answered anyway",
        "패에 {card} 카드가 {copies}장 있지만 게임에는 4장뿐입니다. 답은 그대로 구합니다"
    )
}

/// The plain reader, which takes any layout and words every error.
pub(crate) fn read_hand(session: &mut Session<'_>, case: u64, cases: u64) -> Result<Hand, Failure> {
    let nine = |text: &str| <[u8; 9]>::try_from(text.as_bytes()).ok();
    let numbers = session.line(
        || {
            phrase!(
                "nine digits from 1 to 9 for case {case} of {cases}",
                "{case}/{cases}번 케이스의 숫자 9개 (1~9)"
            )
        },
        |text| nine(text).filter(|digits| digits.iter().all(|digit| matches!(digit, b'1'..=b'9'))),
    )?;
    session.line(
        || {
            phrase!(
                "nine letters R, G or B for case {case} of {cases}",
                "{case}/{cases}번 케이스의 색 9개 (R, G, B)"
            )
        },
        |text| Hand::from_ascii(&numbers, &nine(text)?),
    )
}

/// The fast path: answers legal hands straight from the buffer while each of their lines is `LINE` bytes
/// long with `ending`. It stops at anything else, and leaves that to [`read_hand`].
#[inline]
fn answer_clean_hands<const LINE: usize>(
    session: &mut Session<'_>,
    screen: &Screen,
    answers: &mut Answers,
    cases: u64,
    ending: &[u8],
) -> io::Result<()> {
    loop {
        let wanted = (cases - answers.written()).min(answers.room().into()) as usize;
        let (hands, _) = session.lines.unread().as_chunks::<LINE>().0.as_chunks::<2>();

        // The doubtful hands are noted without a branch, which the processor would often guess wrongly.
        let (mut clean, mut doubtful) = (0_u8, 0_u128);
        for [numbers, colours] in hands.iter().take(wanted) {
            if numbers[9..] != *ending || colours[9..] != *ending {
                break;
            }
            doubtful = 2 * doubtful + u128::from(!screen.surely_loses(body(numbers), body(colours)));
            clean += 1;
        }

        let mut winners = 0;
        while let Some(from_the_end) = doubtful.checked_ilog2() {
            doubtful ^= 1 << from_the_end;
            let at = clean - 1 - from_the_end as u8;
            let [numbers, colours] = &hands[usize::from(at)];
            match Hand::from_ascii(body(numbers), body(colours)) {
                Some(hand) if hand.fifth_copy().is_none() => winners |= u128::from(hand.wins()) << at,
                _ => {
                    clean = at;
                    break;
                }
            }
        }
        if clean == 0 {
            return Ok(());
        }
        answers.write(&mut session.output, clean, winners)?;
        session.lines.skip(usize::from(clean) * 2 * LINE, u64::from(clean) * 2);
    }
}

#[inline]
fn body<const LINE: usize>(line: &[u8; LINE]) -> &[u8; 9] {
    line.first_chunk().expect("a line has nine bytes before its ending")
}
