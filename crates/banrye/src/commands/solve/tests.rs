//! The fast path against the plain reader, and both against damaged input.

use std::io::{self, Read};

use banrye_solvers::triple::{Hand, legal_hands, winning_hands};
use banrye_text::Phrase;
use fastrand::Rng;

use super::{Problem, Session, solve};
use crate::failure::Failure;

/// Gives at most this many bytes at a time.
struct Trickle<'a>(&'a [u8], usize);

impl Read for Trickle<'_> {
    fn read(&mut self, room: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(room)
    }
}

#[derive(Debug, PartialEq)]
struct Transcript {
    answers: String,
    warnings: Vec<Phrase>,
    error: Option<Phrase>,
}

fn transcript(problem: Problem, input: &[u8], bytes_at_a_time: usize) -> Transcript {
    // Damage can ask for a number of a billion digits, so the room for answers is bounded.
    let mut room =
        io::Cursor::new(vec![0; 1 << 12].into_iter().chain(input.iter().copied()).collect::<Box<[u8]>>());
    let mut warnings = Vec::new();
    let result = Session::new(Trickle(input, bytes_at_a_time), Phrase::verbatim("input"), &mut room)
        .and_then(|mut session| solve(problem, &mut session, true, &mut |warning| warnings.push(warning)));
    let error = result.err().map(|failure| match failure {
        Failure::Message(message) => message,
        other => panic!("{other:?}"),
    });
    let answers = String::from_utf8(room.get_ref()[..room.position() as usize].to_vec()).unwrap();
    Transcript { answers, warnings, error }
}

/// A byte at a time, the buffer never holds a whole hand, so the fast path never starts.
fn plain(problem: Problem, input: &[u8]) -> Transcript {
    transcript(problem, input, 1)
}

fn judge_input(hands: &[Hand], ending: &str, rng: &mut Rng) -> String {
    let mut text = format!("{}{ending}", hands.len());
    for hand in hands {
        let mut cards = hand.cards();
        rng.shuffle(&mut cards);
        text.extend(cards.map(|card| char::from(b'0' + card.number())));
        text += ending;
        text.extend(cards.map(|card| card.colour().letter()));
        text += ending;
    }
    text
}

#[test]
fn the_fast_path_and_the_plain_reader_number_and_answer_every_hand_alike() {
    let mut rng = Rng::with_seed(1);
    let mut hands: Vec<_> = winning_hands().step_by(3).chain(legal_hands().step_by(101).take(5000)).collect();
    rng.shuffle(&mut hands);
    let verdict = |hand: &Hand| if hand.sets().is_some() { "Win" } else { "Continue" };
    let answers = hands.iter().zip(1..).map(|(hand, case)| format!("#{case} {}\n", verdict(hand))).collect();
    let expected = Transcript { answers, warnings: Vec::new(), error: None };
    for ending in ["\n", "\r\n"] {
        let input = judge_input(&hands, ending, &mut rng);
        for bytes_at_a_time in [1, 43, usize::MAX] {
            assert!(transcript(Problem::Triple, input.as_bytes(), bytes_at_a_time) == expected);
        }
    }
}

fn damage(input: &mut Vec<u8>, rng: &mut Rng) {
    const PIECES: [&[u8]; 20] = [
        b"\n",
        b"\r",
        b"\r\n",
        b" ",
        b"\t",
        b"0",
        b"1",
        b"9",
        b"r",
        b"B",
        b"-",
        b"\0",
        b"\x1a",
        b"\x1b",
        b"\xa0",
        b"\xc2\xa0",
        b"\xef\xbb\xbf",
        b"\xff\xfe",
        b"\xfe\xff",
        b"99999999999999999999",
    ];
    let at = rng.usize(..=input.len());
    let end = input.len().min(at + [0, 0, 1, 1, 10][rng.usize(..5)]);
    let piece = match rng.usize(..8) {
        0 => Vec::new(),
        1 => vec![rng.u8(..)],
        _ => PIECES[rng.usize(..PIECES.len())].to_vec(),
    };
    input.splice(at..end, piece);
}

/// Set `BANRYE_FUZZ_ROUNDS` for a longer run.
#[test]
fn damaged_input_gives_the_same_result_in_any_portions_and_errors_name_a_line() {
    let rounds = std::env::var("BANRYE_FUZZ_ROUNDS").map_or(3000, |rounds| rounds.parse().unwrap());
    let samples = [
        (Problem::Triple, "3\n123345777\nRRRRRRGGG\n111122223\nRRRRRRRRR\n111112345\nBBBBGBBBB\n"),
        (Problem::Matchsticks, "4\n3\n6\n7\n15\n"),
        (Problem::Dice, "3\n1 2 3 4 5 6\n"),
    ];
    let (mut accepted, mut refused) = (0, 0);
    for round in 0..rounds {
        let mut rng = Rng::with_seed(round);
        let (problem, sample) = samples[rng.usize(..3)];
        let mut input = match rng.usize(..4) {
            0 => sample.replace('\n', "\r\n").into_bytes(),
            1 => sample.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            _ => sample.into(),
        };
        for _ in 0..=rng.usize(..3) {
            damage(&mut input, &mut rng);
        }
        let result = plain(problem, &input);
        assert_eq!(transcript(problem, &input, usize::MAX), result, "{}", input.escape_ascii());
        match result.error.as_ref().map(Phrase::english) {
            Some(error) if error.starts_with("cannot write") => {}
            Some(error) => {
                assert!(error.starts_with("input, line ") && error.contains(", found "), "{error}");
                refused += 1;
            }
            None => {
                // Whatever is accepted must mean what the whole-file decoder makes of it.
                if let Ok(text) = banrye_text::decode(&input) {
                    let clean = plain(problem, banrye_text::tidy(&text).as_bytes());
                    assert!(
                        clean.error.is_some() || clean.answers == result.answers,
                        "{}",
                        input.escape_ascii()
                    );
                }
                accepted += 1;
            }
        }
    }
    assert!(accepted > rounds / 20 && refused > rounds / 20, "{accepted} accepted, {refused} refused");
}
