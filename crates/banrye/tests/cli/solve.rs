use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Stdio};

use crate::command::{Finished, banrye, finish};

const SAMPLES: [([&str; 2], &str, &str); 3] = [
    (
        ["triple", "swea/6781"],
        "5\n123345777\nRRRRRRGGG\n122344445\nRRRRRRRRR\n123444555\nRRBRRRRRR\n\
         111345666\nRRBGGGRRR\n222333111\nRGBRGBRGB\n",
        "#1 Win\n#2 Continue\n#3 Continue\n#4 Continue\n#5 Win\n",
    ),
    (["matchsticks", "boj/3687"], "4\n3\n6\n7\n15\n", "7 7\n6 111\n8 711\n108 7111111\n"),
    (["dice", "BOJ/1041"], "3\n1 2 3 4 5 6\n", "69\n"),
];

fn solve(problem: &str, input: impl AsRef<[u8]>) -> Finished {
    finish(banrye().args(["solve", problem]), input)
}

fn answered(stdout: &str) -> Finished {
    Finished { code: 0, stdout: stdout.to_owned(), stderr: String::new() }
}

fn start(problem: &str) -> Child {
    let mut command = banrye();
    command.args(["solve", problem]).stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command.spawn().unwrap()
}

#[test]
fn samples_are_answered_by_name_or_id_from_a_file_or_stdin() {
    for (names, input, output) in SAMPLES {
        let mut file = tempfile::NamedTempFile::new().unwrap();
        file.write_all(input.as_bytes()).unwrap();
        assert_eq!(finish(banrye().args(["solve", names[0]]).arg(file.path()), ""), answered(output));
        assert_eq!(finish(banrye().args(["solve", names[0], "-"]), input), answered(output));
        assert_eq!(solve(names[1], input), answered(output));
    }
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for ([problem, _], input, output) in SAMPLES {
        let windows = input.replace('\n', "\r\n");
        let utf16 = |text: &str, order: fn(u16) -> [u8; 2]| text.encode_utf16().flat_map(order).collect();
        let marked = format!("\u{feff}{windows}");
        let saved: [Vec<u8>; 15] = [
            utf16(&marked, u16::to_le_bytes),
            utf16(&marked, u16::to_be_bytes),
            utf16(&windows, u16::to_le_bytes),
            utf16(&windows, u16::to_be_bytes),
            marked.into(),
            format!("{windows}\u{1a}").into(),
            input.replace('\n', "\r").into(),
            input.replace('\n', "\r\r\n").into(),
            input.trim_end().into(),
            input.to_lowercase().into(),
            format!("\n \n{}", input.replace('\n', " \t\n\n  ")).into(),
            input.replace(' ', "\u{a0}").replace('\n', "\u{a0}\n\u{3000}\u{200b}").into(),
            // A no-break space in Windows-1252, and a wide space in CP949.
            input.split('\n').map(str::as_bytes).collect::<Vec<_>>().join(&b"\xa0\n"[..]),
            input.split('\n').map(str::as_bytes).collect::<Vec<_>>().join(&b"\n\xa1\xa1"[..]),
            windows.into(),
        ];
        for bytes in saved {
            assert_eq!(solve(problem, &bytes), answered(output), "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn bad_input_names_the_line_and_keeps_the_answers_before_it() {
    let hand = "123345777\nRRRRRRGGG\n";
    let cases = [
        ("triple", String::new(), "", 1, "the number of cases T", "the end of the input"),
        ("triple", "0\n".into(), "", 1, "the number of cases T", "`0`"),
        ("triple", hand.into(), "", 2, "nine digits from 1 to 9 for case 1 of 123345777", "`RRRRRRGGG`"),
        (
            "triple",
            format!("2\n{hand}"),
            "#1 Win\n",
            4,
            "nine digits from 1 to 9 for case 2",
            "the end of the input",
        ),
        ("triple", format!("2\n{hand}\n023345777\n"), "#1 Win\n", 5, "nine digits", "`023345777`"),
        (
            "triple",
            format!("2\n{hand}123345777\r\nRRRRRRGGY\r\n"),
            "#1 Win\n",
            5,
            "nine letters",
            "`RRRRRRGGY`",
        ),
        ("triple", format!("1\n{hand}{hand}"), "#1 Win\n", 4, "the end of the input", "`123345777`"),
        ("triple", "1\n\x1b[2J\n".into(), "", 2, "nine digits", "`\\x1b[2J`"),
        ("triple", "1\n12\0\n".into(), "", 2, "text", "a NUL byte"),
        (
            "triple",
            format!("1\n{}", "1".repeat(1 << 20)),
            "",
            2,
            "a line of at most 65,536 bytes",
            "a longer one",
        ),
        ("matchsticks", "2\n3\n1\n".into(), "7 7\n", 3, "the number of sticks for case 2 of 2", "`1`"),
        ("matchsticks", "1\n-5\n".into(), "", 2, "the number of sticks", "`-5`"),
        ("matchsticks", "1\n3 4\n".into(), "", 2, "the number of sticks", "`3 4`"),
        ("matchsticks", "1\n1000000000000000001\n".into(), "", 2, "the number", "`1000000000000000001`"),
        ("matchsticks", "1\n18446744073709551619\n".into(), "", 2, "the number", "`18446744073709551619`"),
        ("dice", "0\n1 2 3 4 5 6\n".into(), "", 1, "the side N (a whole number from 1 to 10^12)", "`0`"),
        ("dice", "1000000000001\n".into(), "", 1, "the side N", "`1000000000001`"),
        ("dice", "2\n1 2 3 4 5\n".into(), "", 2, "six faces", "`1 2 3 4 5`"),
        ("dice", "2\n1 2 3 4 5 6 7\n".into(), "", 2, "six faces", "`1 2 3 4 5 6 7`"),
        ("dice", "2\n0 2 3 4 5 6\n".into(), "", 2, "six faces", "`0 2 3 4 5 6`"),
    ];
    for (problem, input, answers, line, expected, found) in cases {
        let Finished { code, stdout, stderr } = solve(problem, &input);
        assert_eq!((code, stdout.as_str()), (2, answers), "{stderr}");
        assert!(
            stderr.starts_with(&format!("error: standard input, line {line}: expected {expected}")),
            "{stderr}"
        );
        assert!(stderr.contains(&format!(", found {found}")), "{stderr}");
    }
}

#[test]
fn a_wrong_problem_or_file_is_named() {
    let folder = tempfile::tempdir().unwrap();
    let cases = [
        (["tripel", "-"], "no solver for `tripel`; choose triple"),
        (["dice", "absent.txt"], "there is no file absent.txt"),
        (["dice", "."], ". is a folder"),
    ];
    for (args, message) in cases {
        let finished = finish(banrye().current_dir(&folder).arg("solve").args(args), "");
        assert!(finished.code == 2 && finished.stderr.contains(message), "{finished:?}");
    }
}

#[test]
fn hands_with_a_fifth_copy_are_answered_with_a_few_warnings() {
    let finished =
        solve("triple", format!("100\n{}", "111111234\nRRRRRRRRR\n111112345\nGGGGGGGGG\n".repeat(50)));
    assert_eq!((finished.code, finished.stdout.lines().count()), (0, 100));
    assert!(finished.stdout.starts_with("#1 Win\n#2 Continue\n"));
    let warnings: Vec<_> = finished.stderr.lines().collect();
    assert!(
        warnings[0].starts_with("warning: standard input, line 3: case 1: the hand holds 6 copies of 1R")
    );
    assert_eq!(warnings[5..], ["warning: in all, 100 hands hold more than four copies of a card"]);
}

#[test]
fn the_judges_upper_bounds_do_not_hold() {
    let (eights, ones) = ("8".repeat(99_998), "1".repeat(350_000));
    let expected = format!("{}200{eights} 7{ones}\n", "1 1\n".repeat(200));
    assert!(solve("matchsticks", format!("201\n{}700003\n", "2\n".repeat(200))) == answered(&expected));
    let input = format!("1000000000000\n{}", "1000000000 ".repeat(6));
    assert_eq!(solve("dice", input), answered(&format!("5{}\n", "0".repeat(33))));
}

#[test]
fn an_answer_comes_before_the_next_case_is_sent() {
    let mut child = start("triple");
    let (mut stdin, mut answer) = (child.stdin.take().unwrap(), String::new());
    stdin.write_all(b"2\n123345777\nRRRRRRGGG\n1233").unwrap();
    BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut answer).unwrap();
    assert_eq!(answer, "#1 Win\n");
    stdin.write_all(b"45778\nRRRRRRGGG\n").unwrap();
    drop(stdin);
    assert_eq!(child.wait_with_output().unwrap().stdout, b"#2 Continue\n");
}

#[test]
fn an_endless_number_streams_and_a_closed_pipe_ends_it_quietly() {
    let mut child = start("matchsticks");
    child.stdin.take().unwrap().write_all(b"1\n1000000000000000000\n").unwrap();
    let mut head = [0; 5];
    child.stdout.take().unwrap().read_exact(&mut head).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((&head, output.status.code(), output.stderr.len()), (b"10888", Some(0), 0));
}

#[test]
fn errors_speak_korean_and_answers_do_not() {
    let finished = finish(banrye().args(["--lang", "ko", "solve", "triple"]), "2\n123345777\nRRRRRRGGG\nx\n");
    assert_eq!(finished.stdout, "#1 Win\n");
    assert!(finished.stderr.starts_with("오류: 표준 입력, 4번째 줄: "), "{finished:?}");
}
