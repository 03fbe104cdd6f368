use fastrand::Rng;
use serde_json::{Value, json};

use crate::command::{Finished, banrye, finish};

fn explain(args: &str) -> Finished {
    finish(banrye().arg("explain").args(args.split_whitespace()), "")
}

fn object(args: &str) -> Value {
    let finished = explain(&format!("{args} --json"));
    assert_eq!(finished.code, 0, "{finished:?}");
    serde_json::from_str(&finished.stdout).unwrap()
}

/// The text, with its wrapped lines joined.
fn prose(args: &str) -> String {
    explain(args).stdout.split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn a_winning_hand_gets_its_sets() {
    let sets = json!([["1R", "2R", "3R"], ["3R", "4R", "5R"], ["7G", "7G", "7G"]]);
    for args in
        ["triple 123345777 RRRRRRGGG", "swea/6781 777543321/gggrrrrrr", "triple 1R 2R 3R 3R 4R 5R 7G,7G,7G"]
    {
        let object = object(args);
        assert_eq!([&object["win"], &object["exchanges"], &object["sets"]], [&json!(true), &json!(0), &sets]);
    }
}

#[test]
fn a_losing_hand_gets_its_discards_less_the_cards_seen() {
    let hand = "123345778 RRRRRRGGG";
    let object = object(&format!("triple {hand}"));
    assert_eq!(
        [&object["win"], &object["exchanges"], &object["sets"]],
        [&json!(false), &json!(1), &Value::Null]
    );
    assert_eq!(object["discards"][0]["copies"], 8);

    let expected = json!([
        { "card": "8G", "copies": 2, "draws": [{ "card": "7G", "copies": 2 }] },
        { "card": "7G", "copies": 1, "draws": [{ "card": "9G", "copies": 1 }] },
    ]);
    let spellings = [
        format!("{hand} --seen 6G,6G,6G,6G,9G,9G,9G"),
        format!("{hand} --seen 6666/GGGG --seen 999GGG"),
        format!("{hand} --seen 6666999 GGGGGGG"),
        format!("--seen 6666999 GGGGGGG {hand}"),
    ];
    for args in spellings {
        assert_eq!(self::object(&format!("triple {args}"))["discards"], expected, "{args}");
    }
    assert_eq!(self::object(&format!("triple {hand} --seen 6666999977/GGGGGGGGGG"))["exchanges"], 2);
}

#[test]
fn an_empty_deck_allows_no_win() {
    let mut seen = String::new();
    for (number, colour) in (1..=9).flat_map(|number| ['R', 'G', 'B'].map(|colour| (number, colour))) {
        seen += &format!("{number}{colour}").repeat(if number % 3 == 1 { 3 } else { 4 });
    }
    let args = format!("triple 147147147 RRRGGGBBB --seen {seen}");
    assert_eq!(object(&args)["exchanges"], Value::Null);
    assert!(prose(&args).starts_with("Continue: the deck allows no win"));
}

#[test]
fn eight_cards_get_the_cards_that_win() {
    let waiting = object("triple 11155578 RRRRRRGG --seen 9G");
    assert_eq!(
        waiting["winning_draws"],
        json!([{ "card": "6G", "copies": 4 }, { "card": "9G", "copies": 3 }])
    );
    assert_eq!([&waiting["win"], &waiting["exchanges"]], [&json!(false), &json!(1)]);
    // These wait for a fifth 2.
    let stuck = object("triple 11222233 RRRRRRRR");
    assert_eq!([&stuck["winning_draws"], &stuck["exchanges"]], [&json!([]), &json!(2)]);
}

#[test]
fn a_fifth_copy_is_explained_with_a_warning() {
    let finished = explain("triple 111111234 RRRRRRRRR");
    assert!(finished.code == 0 && finished.stdout.starts_with("Win"), "{finished:?}");
    assert!(finished.stderr.starts_with("warning: the hand holds 6 copies of 1R"), "{finished:?}");
}

#[test]
fn the_cards_drawn_in_text_are_the_hand_and_then_a_winner_that_many_draws_away() {
    for round in 0..30 {
        let mut deck: Vec<_> = (0..48).map(|at| [b'1' + at % 6, b"RG"[usize::from(at / 24)]]).collect();
        Rng::with_seed(round).shuffle(&mut deck);
        let mut held: Vec<_> =
            deck[..9].iter().map(|card| String::from_utf8(card.to_vec()).unwrap()).collect();
        let args = format!("triple {}", held.join(" "));
        let (text, object) = (explain(&args).stdout, object(&args));

        let faces = text.lines().filter(|line| line.contains(['│', '╎']));
        let lines: Vec<Vec<char>> =
            faces.map(|line| line.chars().filter(char::is_ascii_alphanumeric).collect()).collect();
        let row = |pair: &[Vec<char>]| {
            pair[0].iter().zip(&pair[1]).map(|(number, colour)| format!("{number}{colour}")).collect()
        };
        let mut rows: Vec<Vec<String>> = lines.chunks(2).map(row).collect();
        assert_eq!(
            self::object(&format!("triple {}", rows[rows.len() - 1].join(" ")))["win"],
            true,
            "{text}"
        );
        assert_eq!(object["exchanges"], text.matches("╭╌╌╌╮").count(), "{text}");
        rows[0].sort();
        held.sort();
        assert_eq!(rows[0], held);
    }
}

#[test]
fn matchsticks_give_both_numbers_or_null() {
    let cases = [
        ("15", json!(["108", "7111111"])),
        ("20 --digits 3,7,8,4", json!(["3333", "777773"])),
        ("7 --digits 0,5 --costs 1,9,9,9,9,3,9,9,9,9", json!(["505", "50000"])),
        ("1", json!([null, null])),
        ("0", json!([null, null])),
        ("12 --digits 0", json!([null, null])),
    ];
    for (args, expected) in cases {
        let object = object(&format!("matchsticks {args}"));
        assert_eq!(json!([object.get("min").unwrap(), object.get("max").unwrap()]), expected);
        assert_eq!(
            prose(&format!("boj/3687 {args}")).starts_with("No number can be made"),
            expected[0].is_null()
        );
    }
}

#[test]
fn past_a_million_digits_only_the_runs_are_given() {
    assert_eq!(object("matchsticks 2000001")["max"].as_str().unwrap().len(), 1_000_000);
    let longer = object("matchsticks 2000002");
    assert!(longer.get("max").is_none() && longer["min"].is_string());
    assert_eq!(longer["max_runs"], json!([{ "digit": 1, "count": "1000001", "cost": 2 }]));
    assert_eq!(object("matchsticks 1000000000000000000")["max_length"], "500000000000000000");
    assert!(prose("matchsticks 70000003").contains("Smallest: 200 and then 9,999,998 eights"));
}

#[test]
fn each_step_of_the_matchsticks_argument_is_the_one_that_applies() {
    let cases = [
        ("15", "shorter: 2 digits hold only 14 sticks. - Place 1 has 1: no lower digit may come first."),
        ("15", "Place 3 has 8: no lower digit takes exactly the 7 sticks left."),
        ("15", "Place 2 has 1: a higher digit leaves at most 9, but 5 digits need 10 sticks."),
        ("21", "Place 2 has 8: a lower digit leaves at least 8, but 1 digit holds only 7 sticks."),
        ("20 --digits 3,7,8,4", "shorter: no number of fewer digits takes exactly these sticks."),
        (
            "10 --digits 4,5",
            "Place 1 has 5: a lower digit leaves at least 6, but 1 digit holds only 5 sticks.",
        ),
        ("10 --digits 1,2,8", "Place 1 has 2: a lower digit leaves at least 8"),
        ("5 --digits 1,2", "longer: no number of more digits"),
        ("9 --digits 1,8,4", "Place 1 has 1: no lower"),
        (
            "8 --digits 1,4,8",
            "Place 1 has 4: after a lower digit, the rest cannot take exactly what is left.",
        ),
        ("3 --digits 2,8", "The first digit alone takes at least 5 sticks."),
        ("5 --digits 1", "No mix of these digits"),
    ];
    for (args, step) in cases {
        let prose = prose(&format!("matchsticks {args}"));
        assert!(prose.contains(step), "{args}: {prose}");
    }
}

#[test]
fn dice_positions_add_up_to_the_sum() {
    let cases = [
        ("3 1 2 3 4 5 6", "69".to_owned()),
        ("2x3x4 1 2 3 4 5 6", "72".to_owned()),
        ("1X1×2 1 2 3 4 5 6", "29".to_owned()),
        (&format!("1000000000000 {}", "1000000000 ".repeat(6)), format!("5{}", "0".repeat(33))),
    ];
    for (args, sum) in cases {
        let object = object(&format!("dice {args}"));
        let number = |value: &Value| value.as_str().unwrap().parse::<u128>().unwrap();
        let value = |face: &Value| {
            u128::from(
                object["die"][usize::from(face.as_str().unwrap().as_bytes()[0] - b'A')].as_u64().unwrap(),
            )
        };
        let adds = |position: &Value| {
            number(&position["dice"]) * position["faces"].as_array().unwrap().iter().map(value).sum::<u128>()
        };
        assert_eq!(object["sum"], sum);
        assert_eq!(object["positions"].as_array().unwrap().iter().map(adds).sum::<u128>().to_string(), sum);
    }
}

#[test]
fn text_keeps_within_eighty_columns_in_both_languages_and_json_is_the_same() {
    let widest = [
        "triple 147147147 RRRGGGBBB",
        "triple 14714714 RRRGGGBB",
        "matchsticks 18",
        "matchsticks 999999999999999999 --costs 47,50,43,49,41,37,48,46,45,44",
        "dice 100000 50 50 50 50 50 50",
        "dice 1x1x1000000000000 1000000000 1000000000 1000000000 1000000000 1000000000 1000000000",
        "dice 1000000000000 1000000000 1000000000 1000000000 1000000000 1000000000 1000000000",
    ];
    for args in widest {
        let [english, korean] =
            ["en", "ko"].map(|language| explain(&format!("{args} --lang {language}")).stdout);
        assert!(english.lines().count() > 10 && english != korean);
        for line in english.lines().chain(korean.lines()) {
            assert!(
                banrye_text::width(line) <= 80 && !line.contains('\x1b') && !line.ends_with(' '),
                "{line:?}"
            );
        }
        assert_eq!(object(args), object(&format!("{args} --lang ko")));
    }
}

#[test]
fn colour_adds_nothing_but_colour() {
    for args in ["triple 123357789 RRRRRGGBB", "matchsticks 70000003", "dice 2x9x4 1 2 3 4 5 6"] {
        let coloured =
            finish(banrye().env("CLICOLOR_FORCE", "1").arg("explain").args(args.split(' ')), "").stdout;
        assert!(coloured.contains("\x1b[31m"));
        assert_eq!(anstream::adapter::strip_str(&coloured).to_string(), explain(args).stdout);
    }
}

#[test]
fn bad_arguments_get_their_cause_and_a_good_call() {
    let cases = [
        ("", "name a problem"),
        ("poker 1", "no solver for `poker`"),
        ("triple", "eight or nine cards, found nothing"),
        ("triple 1233457 RRRRRRG", "eight or nine cards"),
        ("triple 123345777 RRRRRRGG", "9 digits and 8 colours"),
        ("triple 123345770 RRRRRRGGG", "found `0`"),
        ("triple 123345777 RRRRRRGGG --seen 7G,7G", "more than the game's four copies of 7G"),
        ("triple 123345777 RRRRRRGGG --seen 7Y", "--seen: "),
        ("triple 123345777 RRRRRRGGG --digits 1", "--digits is not for this problem"),
        ("triple --wrong", "--wrong"),
        ("matchsticks", "found nothing"),
        ("matchsticks -3", "found `-3`"),
        ("matchsticks 3 4", "found `3 4`"),
        ("matchsticks 1000000000000000001", "from 0 to 10^18"),
        ("matchsticks 9 --digits 3,10", "found `10`"),
        ("matchsticks 9 --digits ,", "found nothing"),
        ("matchsticks 9 --costs 1,2,3", "ten costs"),
        ("matchsticks 9 --costs 1,2,3,4,5,6,7,8,9,51", "from 1 to 50), found `51`"),
        ("dice 3 1 2 3", "a size and six faces"),
        ("dice 2x3 1 2 3 4 5 6", "WIDTHxDEPTHxHEIGHT, found `2x3`"),
        ("dice 2x0x3 1 2 3 4 5 6", "found `0`"),
        ("dice 1000000000001 1 2 3 4 5 6", "from 1 to 10^12"),
        ("dice 2 1 2 3 4 5 1000000001", "face F (a whole number from 1 to 10^9)"),
    ];
    for (args, cause) in cases {
        let Finished { code, stdout, stderr } = explain(args);
        assert!(code == 2 && stdout.is_empty() && stderr.contains(cause), "{args}: {stderr}");
        let example = stderr.lines().find_map(|line| line.split_once("banrye explain ")).unwrap().1;
        assert_eq!(explain(example).code, 0, "{example}");
    }
}
