//! Triple's format: T, then for each hand a line of nine digits and a line of nine colours.

use std::io;

use banrye_solvers::triple::{Card, Hand};
use banrye_text::{Phrase, grouped, phrase};

use super::output::Output;
use super::session::Session;
use crate::failure::Failure;

/// Illegal hands past this many are only counted.
const MOST_WARNINGS: u64 = 5;

pub(super) fn solve(session: &mut Session<'_>, warn: &mut dyn FnMut(Phrase)) -> Result<(), Failure> {
    let cases = session.case_count()?;
    let mut answers = Answers::new();
    let mut illegal = 0;
    loop {
        answer_clean_hands::<10>(session, &mut answers, cases, b"\n")?;
        answer_clean_hands::<11>(session, &mut answers, cases, b"\r\n")?;
        if answers.written == cases {
            break;
        }
        let hand = read_hand(session, answers.written + 1, cases)?;
        answers.write(&mut session.output, hand.wins())?;
        if let Some(card) = hand.fifth_copy() {
            illegal += 1;
            if illegal <= MOST_WARNINGS {
                session.output.flush()?;
                let (case, problem) = (answers.written, too_many_copies(card, hand.count(card).into()));
                warn(session.at(
                    session.lines.taken(),
                    &phrase!("case {case}: {problem}", "{case}번 케이스: {problem}"),
                ));
            }
        }
    }
    if illegal > MOST_WARNINGS {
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
    answers: &mut Answers,
    cases: u64,
    ending: &[u8],
) -> io::Result<()> {
    let wanted = usize::try_from(cases - answers.written).unwrap_or(usize::MAX);
    let (lines, _) = session.lines.unread().as_chunks::<LINE>();
    let body = |line: &[u8; LINE]| line.first_chunk::<9>().copied().filter(|_| line[9..] == *ending);
    let mut hands = 0;
    for [numbers, colours] in lines.as_chunks::<2>().0.iter().take(wanted) {
        let (Some(numbers), Some(colours)) = (body(numbers), body(colours)) else { break };
        let Some(hand) = Hand::from_ascii(&numbers, &colours) else { break };
        if hand.fifth_copy().is_some() {
            break;
        }
        answers.write(&mut session.output, hand.wins())?;
        hands += 1;
    }
    session.lines.skip(hands * 2 * LINE, hands as u64 * 2);
    Ok(())
}

/// Writes the numbered answers, turning the number into text only once in a hundred lines.
struct Answers {
    written: u64,
    /// `#`, and all but the last two digits of the current number.
    head: [u8; 24],
    head_length: usize,
    /// The current number, modulo 100.
    last_two: u8,
}

impl Answers {
    fn new() -> Self {
        Self { written: 0, head: [b'#'; 24], head_length: 1, last_two: 0 }
    }

    #[inline]
    fn write(&mut self, output: &mut Output<'_>, wins: bool) -> io::Result<()> {
        self.written += 1;
        self.last_two += 1;
        if self.last_two == 100 {
            self.next_hundred();
        }
        let (verdict, length) = if wins { (b" Win\n           ", 5) } else { (b" Continue\n      ", 10) };
        output.put::<64>(|line| {
            line[..24].copy_from_slice(&self.head);
            let tens = self.head_length % 32;
            let units = tens + usize::from(self.written >= 10);
            line[tens] = b'0' + self.last_two / 10;
            line[units] = b'0' + self.last_two % 10;
            line[units + 1..][..16].copy_from_slice(verdict);
            units + 1 + length
        })
    }

    #[cold]
    fn next_hundred(&mut self) {
        let mut digits = itoa::Buffer::new();
        let digits = digits.format(self.written / 100).as_bytes();
        self.head_length = 1 + digits.len();
        self.head[1..self.head_length].copy_from_slice(digits);
        self.last_two = 0;
    }
}
