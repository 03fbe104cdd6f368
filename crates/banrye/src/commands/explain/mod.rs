//! `banrye explain`: one answer with its reason, as text, JSON or a picture.
//!
//! Each problem has a folder, in which its arguments are read and solved. The solver's witness, which shows why the
//! answer is right, is then put into words or drawn.

mod dice;
mod matchsticks;
mod save;
mod svg;
mod table;
mod triple;

use std::io::{self, Write};
use std::path::PathBuf;

use anstyle::Style;
use banrye_text::{Phrase, phrase, tr};

use super::solve::number::Bounds;
use super::solve::{self, Problem, Session, mismatch, quoted};
use crate::failure::{Failure, Outcome, Status};

const BOLD: Style = Style::new().bold();
const DIM: Style = Style::new().dimmed();

/// The columns that terminal text keeps within.
const COLUMNS: usize = 80;

#[derive(Default, clap::Args)]
#[command(
    about = tr!("Show one answer with its reason and a picture", "답 하나를 이유, 그림과 함께 보여 줍니다"),
    override_usage = all_examples("\n       "),
)]
pub(crate) struct Args {
    #[arg(help = Problem::help())]
    problem: Option<String>,
    #[arg(value_name = "ARGS", allow_negative_numbers = true, help = tr!(
        "triple: eight or nine digits, and their colours. matchsticks: the number of sticks. \
         dice: N or WIDTHxDEPTHxHEIGHT, and the faces A to F",
        "triple: 숫자 8~9개와 그 색. matchsticks: 성냥개비 수. dice: N 또는 가로x세로x높이와 A~F 면의 값"
    ))]
    values: Vec<String>,
    #[arg(long, value_name = "CARDS", help = tr!(
        "triple: cards that can no longer be drawn, such as 6G,6G,9G",
        "triple: 이미 나와서 뽑을 수 없는 카드 (예: 6G,6G,9G)"
    ))]
    seen: Vec<String>,
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help = tr!(
        "matchsticks: the digits that may be used [default: all]",
        "matchsticks: 쓸 수 있는 숫자 [기본값: 모두]"
    ))]
    digits: Option<String>,
    #[arg(long, value_name = "LIST", allow_hyphen_values = true, help = tr!(
        "matchsticks: the sticks that 0 to 9 take, each 1 to 50 [default: 6,2,5,5,4,5,6,3,7,6]",
        "matchsticks: 0~9에 드는 성냥개비 수, 각각 1~50 [기본값: 6,2,5,5,4,5,6,3,7,6]"
    ))]
    costs: Option<String>,
    #[arg(long, help = tr!("Print one JSON object instead of text", "글 대신 JSON 객체 하나를 출력합니다"))]
    json: bool,
    #[arg(long, value_name = "FILE", help = tr!(
        "Also draw a picture. It replaces no file but an earlier picture",
        "그림도 그립니다. 전에 그린 그림이 아닌 파일은 덮어쓰지 않습니다"
    ))]
    svg: Option<PathBuf>,
}

/// An answer with its witness, in each form that it can take.
trait Explanation {
    /// For a terminal, with colour codes.
    fn text(&self) -> String;
    fn json(&self) -> serde_json::Value;
    fn picture(&self) -> svg::Canvas;
    /// One to three short lines without colour.
    fn reason(&self) -> String;

    fn svg(&self) -> String {
        self.picture().finish(&self.reason())
    }
}

pub(crate) fn run(args: Args) -> Outcome {
    let name = args.problem.as_deref().ok_or_else(|| phrase!("name a problem", "문제를 지정하세요"));
    let problem =
        name.and_then(Problem::named).map_err(|error| with_examples(&error, &all_examples("\n  ")))?;
    let explanation = from_arguments(problem, &args)
        .map_err(|error| with_examples(&error, &examples(problem).join("\n  ")))?;

    if let Some(path) = &args.svg {
        save::picture(path, &explanation.svg())?;
    }
    let mut stdout = anstream::stdout().lock();
    if args.json {
        writeln!(stdout, "{}", explanation.json())?;
    } else {
        stdout.write_all(explanation.text().as_bytes())?;
        if let Some(path) = &args.svg {
            let path = path.to_string_lossy();
            let path = banrye_text::visible(&path);
            writeln!(stdout, "\n{}", tr!("The picture is in {path}", "그림을 저장했습니다: {path}"))?;
        }
    }
    stdout.flush()?;
    Ok(Status::Fine)
}

/// Why the answer to `case` is right, in one to three short plain lines. `None` unless `problem` is built
/// in and `case` is a whole input of it that holds one case.
pub(crate) fn reason(problem: &str, case: &str) -> Option<Phrase> {
    from_input(problem, case).map(|explanation| Phrase::from_fn(|| explanation.reason()))
}

/// The picture of such a case, as SVG.
pub(crate) fn picture(problem: &str, case: &str) -> Option<Phrase> {
    from_input(problem, case).map(|explanation| Phrase::from_fn(|| explanation.svg()))
}

/// The picture of a case that is given as this command's arguments are.
pub(crate) fn picture_of_values(problem: &str, values: &str) -> Result<String, Phrase> {
    Ok(from_arguments(
        Problem::named(problem)?,
        &Args { values: vec![values.to_owned()], ..Args::default() },
    )?
    .svg())
}

fn from_input(problem: &str, case: &str) -> Option<Box<dyn Explanation>> {
    let mut sink = io::sink();
    let mut session = Session::new(case.as_bytes(), Phrase::verbatim(""), &mut sink).ok()?;
    let problem = Problem::named(problem).ok()?;
    if problem != Problem::Dice && session.case_count().ok()? != 1 {
        return None;
    }
    let explanation = from_case(problem, &mut session).ok()?;
    session.end().ok()?;
    Some(explanation)
}

fn from_case(problem: Problem, session: &mut Session<'_>) -> Result<Box<dyn Explanation>, Failure> {
    Ok(match problem {
        Problem::Triple => Box::new(triple::Triple::dealt(solve::triple::read_hand(session, 1, 1)?)),
        Problem::Matchsticks => {
            Box::new(matchsticks::Matchsticks::standard(solve::matchsticks::read_sticks(session, 1, 1)?))
        }
        Problem::Dice => {
            let (stack, die) = solve::dice::read_case(session)?;
            Box::new(dice::Dice { stack, die })
        }
    })
}

fn from_arguments(problem: Problem, args: &Args) -> Result<Box<dyn Explanation>, Phrase> {
    let flags = [
        ("--seen", !args.seen.is_empty(), Problem::Triple),
        ("--digits", args.digits.is_some(), Problem::Matchsticks),
        ("--costs", args.costs.is_some(), Problem::Matchsticks),
    ];
    if let Some((flag, ..)) = flags.into_iter().find(|&(_, given, owner)| given && owner != problem) {
        return Err(phrase!("{flag} is not for this problem", "{flag} 옵션은 이 문제에 쓸 수 없습니다"));
    }
    // A pasted case may come as one argument, with odd spaces in it.
    let values = args.values.join(" ");
    let values = banrye_text::tidy(&values);
    let words: Vec<_> = values.split_whitespace().collect();
    Ok(match problem {
        Problem::Triple => Box::new(triple::Triple::from_arguments(words, &args.seen.join(","))?),
        Problem::Matchsticks => Box::new(matchsticks::Matchsticks::from_arguments(
            &words,
            args.digits.as_deref(),
            args.costs.as_deref(),
        )?),
        Problem::Dice => Box::new(dice::Dice::from_arguments(&words)?),
    })
}

fn examples(problem: Problem) -> [&'static str; 2] {
    match problem {
        Problem::Triple => [
            "banrye explain triple 123345777 RRRRRRGGG",
            "banrye explain triple 123345778 RRRRRRGGG --seen 6G,6G,9G",
        ],
        Problem::Matchsticks => [
            "banrye explain matchsticks 15",
            "banrye explain matchsticks 20 --digits 3,7,8,4 --costs 6,2,5,5,4,5,6,3,7,6",
        ],
        Problem::Dice => ["banrye explain dice 3 1 2 3 4 5 6", "banrye explain dice 2x3x4 1 2 3 4 5 6"],
    }
}

fn all_examples(separator: &str) -> String {
    [Problem::Triple, Problem::Matchsticks, Problem::Dice].map(examples).as_flattened().join(separator)
}

fn with_examples(error: &Phrase, examples: &str) -> Phrase {
    phrase!("{error}\n\nFor example:\n  {examples}", "{error}\n\n예:\n  {examples}")
}

/// Reads an argument that is one number, called `name`.
fn number<T: TryFrom<u64>>(word: &str, bounds: Bounds, name: Phrase) -> Result<T, Phrase> {
    bounds.parse(word).ok_or_else(|| unexpected(&bounds.describe(name), word))
}

fn unexpected(expected: &Phrase, found: &str) -> Phrase {
    match found {
        "" => mismatch(expected, &phrase!("nothing", "없음")),
        _ => mismatch(expected, &Phrase::verbatim(quoted(found))),
    }
}

/// The ending of an English noun that is counted.
fn plural(count: impl Into<u128>) -> &'static str {
    if count.into() == 1 { "" } else { "s" }
}

#[cfg(test)]
mod tests {
    use super::reason;

    #[test]
    fn a_single_case_gets_a_short_reason() {
        let cases = [
            ("triple", "1\n111222234\nRRRRRRRRR\n", "[1R 1R 1R] [2R 2R 2R] [2R 3R 4R] are three sets"),
            (
                "triple",
                "1\n111123889\nRRRRRRRRR\n",
                "no three sets: at best [1R 1R 1R] [1R 2R 3R] [8R 9R], with 8R left over\n\
                 it takes 1 exchange to win: 8R for 7R",
            ),
            (
                "matchsticks",
                "1\n15\n",
                "108 takes 2 + 6 + 7 = 15 sticks; 2 digits hold only 14 sticks\n\
                 7111111 takes 3 + 6×2 = 15 sticks; 8 digits need 16 sticks",
            ),
            (
                "dice",
                "2\n1 1 2 2 1 1\n",
                "4 dice show A+B+C = 4, 4 dice show A+B = 2\n4×4 + 4×2 = 24\nopposite faces",
            ),
        ];
        for (problem, case, expected) in cases {
            let reason = reason(problem, case).unwrap();
            assert!(reason.english().starts_with(expected), "{reason}");
            assert!(reason.english().lines().count() <= 3);
        }
    }

    #[test]
    fn anything_else_gets_none() {
        for (problem, case) in
            [("matchsticks", "2\n3\n4\n"), ("matchsticks", "1\n3\n4\n"), ("dice", "1\n"), ("a", "")]
        {
            assert_eq!(reason(problem, case), None, "{problem} {case:?}");
        }
    }
}
