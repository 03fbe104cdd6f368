//! Reading a problem's id or title out of a solution's path.
//!
//! A wrong guess would accuse a correct program, so a name that could be something else (a year, a topic,
//! another judge's number) names nothing.

#[cfg(test)]
mod tests;

use std::path::{Component, Path};

use unicode_normalization::UnicodeNormalization;

use super::catalogue::{Catalogue, Entry};
use super::spelling::{is_same_judge, judge_named, key};
use crate::judges;

/// The most words in a name such as `my-atcoder-solutions`.
const MAX_WORDS: usize = 3;

/// Names that say nothing about the problem.
const PLAIN_NAMES: &[&str] = &[
    "main", "solution", "sol", "solve", "answer", "code", "source", "src", "java", "kotlin", "python", "cpp",
    "index", "app", "my", "mine", "wrong", "brute", "a", "p", "q", "n", "no", "prob", "problem", "번",
    "문제", "풀이", "정답", "코드",
];

/// Words after or before which a number is a count or a date.
const COUNTED: &[&str] =
    &["test", "day", "week", "v", "ver", "mod", "seed", "case", "round", "년", "월", "일", "주차", "회"];

/// Names of study topics and scratch files, some of which are titles too.
const TOPICS: &[&str] = &[
    "정렬",
    "스택",
    "큐",
    "덱",
    "트리",
    "그래프",
    "문자열",
    "구현",
    "수학",
    "그리디",
    "재귀",
    "배열",
    "탐색",
    "이분탐색",
    "누적합",
    "최단경로",
    "백트래킹",
    "시뮬레이션",
    "브루트포스",
    "분할정복",
    "투포인터",
    "우선순위큐",
    "알고리즘",
    "연습",
    "테스트",
    "숙제",
    "과제",
];

/// What a path says.
pub(super) enum Candidates<'a> {
    /// The problems that it may name: none, one, or several.
    Clear(Vec<&'a Entry>),
    /// It has these problems' number, but something else in it speaks against them.
    Doubtful(Vec<&'a Entry>),
    /// It has a number that no known problem has, and perhaps a judge.
    Absent(Option<&'static str>, u64),
}

/// The name of the file, without its ending, or of one folder above it.
struct Name {
    key: String,
    /// Its runs of digits and of letters, in lower case.
    words: Vec<String>,
    /// Whether it has the form `1912. Title`.
    titled: bool,
    /// Whether a letter clings to a number, as in Codeforces' `1912A`.
    lettered: bool,
}

impl Name {
    fn new(name: &str) -> Self {
        let letters: Vec<char> = name.nfkc().flat_map(char::to_lowercase).collect();
        let class = |c: &char| (c.is_ascii_digit(), c.is_ascii_alphabetic(), c.is_alphanumeric());
        let runs: Vec<String> =
            letters.chunk_by(|a, b| class(a) == class(b)).map(String::from_iter).collect();
        let is_number = |run: &str| run.len() >= 3 && run.starts_with(|c: char| c.is_ascii_digit());
        Self {
            key: key(name),
            titled: matches!(&runs[..], [number, dot, _, ..] if is_number(number) && dot.starts_with(". ")),
            lettered: runs
                .windows(2)
                .any(|pair| is_number(&pair[0]) && matches!(pair[1].as_bytes(), [b'a'..=b'h'])),
            words: runs.into_iter().filter(|run| run.starts_with(char::is_alphanumeric)).collect(),
        }
    }

    fn judge(&self) -> Option<&'static str> {
        let initial = match &self.words[..] {
            [initial, number, ..] if number.len() >= 4 && number.parse::<u64>().is_ok() => initial.as_str(),
            _ => "",
        };
        let by_initial =
            [("b", "boj"), ("s", "swea")].into_iter().find(|pair| pair.0 == initial).map(|pair| pair.1);
        judge_named(&self.key).or_else(|| self.words.iter().find_map(|word| judge_named(word))).or(by_initial)
    }

    /// The judges that it names beyond doubt. `abc` and `cf` count only before a number, and a judge among
    /// many words is only talked of.
    fn plainly_named_judges(&self) -> Vec<&'static str> {
        let any_named =
            |word: &str| judges::spelled(word).map(|judge| judge.name).or_else(|| judge_named(word));
        let is_number = |word: &String| word.len() >= 3 && word.parse::<u64>().is_ok();
        let is_short = self.words.iter().filter(|word| word.parse::<u64>().is_err()).count() <= MAX_WORDS;
        let plain = |at: usize| {
            let word = &self.words[at];
            let is_numbered = self.words.get(at + 1).is_some_and(is_number);
            any_named(word).filter(|_| is_numbered || (is_short && (word.len() > 3 || word == "boj")))
        };
        let whole =
            Some(self.words.concat()).filter(|whole| whole.len() > 3).and_then(|whole| any_named(&whole));
        (0..self.words.len()).filter_map(plain).chain(whole).collect()
    }

    /// The numbers that could be ids. Short ones are versions and weeks, unless a judge is named right before.
    fn numbers(&self) -> Vec<u64> {
        let word = |at: Option<usize>| at.and_then(|at| self.words.get(at)).map_or("", String::as_str);
        let could_be_id = |at: usize| {
            let (before, digits, after) = (word(at.checked_sub(1)), word(Some(at)), word(Some(at + 1)));
            let is_date = digits.len() == 4
                && after.len() == 2
                && word(Some(at + 2)).len() == 2
                && after.parse::<u8>().is_ok();
            let counts =
                COUNTED.contains(&before) || (!after.is_ascii() && COUNTED.contains(&after) && !self.titled);
            (digits.len() >= 3 || judge_named(before).is_some()) && !is_date && !counts
        };
        let numbers =
            (0..self.words.len()).filter(|&at| could_be_id(at)).filter_map(|at| self.words[at].parse().ok());
        // In `12100. 2048 (Easy)`, the rest is the title.
        numbers.take(if self.titled { 1 } else { usize::MAX }).collect()
    }

    /// Whether it holds nothing but numbers, a judge and words such as `main`.
    fn is_plain(&self) -> bool {
        let plain = |word: &String| {
            word.parse::<u64>().is_ok()
                || word.len() == 1
                || PLAIN_NAMES.contains(&&**word)
                || judge_named(word).is_some()
        };
        self.words.iter().all(plain)
    }

    fn mentions(&self, entry: &Entry) -> bool {
        let letters = |key: &str| key.replace(|c: char| !c.is_alphanumeric(), "");
        let own = letters(&self.key);
        entry
            .keys
            .iter()
            .map(|key| letters(key))
            .any(|title| title.len() >= 2 && title.parse::<u64>().is_err() && own.contains(&title))
    }
}

/// The names in a path, from the file's upwards.
fn names(solution: &Path) -> Vec<Name> {
    let mut parts = Vec::new();
    for component in solution.with_file_name(solution.file_stem().unwrap_or_default()).components() {
        match component {
            Component::Normal(part) => parts.push(part.to_string_lossy().into_owned()),
            Component::ParentDir => drop(parts.pop()),
            _ => {}
        }
    }
    parts.iter().rev().map(|part| Name::new(part)).collect()
}

/// The judge that the nearest name to mention any stands for. A name that mentions two stands for neither.
pub(super) fn judge(solution: &Path) -> Option<&'static str> {
    let mentioned =
        names(solution).iter().map(Name::plainly_named_judges).find(|judges| !judges.is_empty())?;
    mentioned.iter().all(|judge| *judge == mentioned[0]).then_some(mentioned[0])
}

pub(super) fn read<'a>(solution: &Path, catalogue: &'a Catalogue) -> Candidates<'a> {
    let names = names(solution);
    // Two letters are a judge only where they are close to the number; further up they are anyone's initials.
    let judge = names.iter().enumerate().find_map(|(level, name)| {
        name.judge().filter(|_| level < 3 || name.key.len() > 3 || name.key == "boj")
    });
    // The file, and the folders up to the first that says anything, as in `1912/src/Main.java`.
    let says_something = |name: &Name| !name.is_plain() || !name.numbers().is_empty();
    let folder = names.iter().skip(1).take(4).position(says_something).map(|above| above + 1);
    // BaekjoonHub names the file after the title, and a number in a title is no id.
    let is_title = names
        .get(1)
        .is_some_and(|folder| folder.titled && !names[0].titled && folder.words[1..] == names[0].words);
    let near = || {
        (!is_title)
            .then_some(0)
            .into_iter()
            .chain(folder)
            .filter_map(|level| Some((level, names.get(level)?)))
    };

    let numbered = near().find_map(|(level, name)| {
        let under_a_judge = names.get(level + 1).is_some_and(|above| judge_named(&above.key).is_some())
            && names[0].is_plain();
        by_number(name, level == 0, under_a_judge, judge, &names[0], catalogue)
    });
    numbered.unwrap_or_else(|| {
        let mut titled = near()
            .filter(|(level, _)| *level == 0 || names[0].is_plain())
            .map(|(_, name)| by_title(name, judge, catalogue));
        Candidates::Clear(titled.find(|found| !found.is_empty()).unwrap_or_default())
    })
}

/// `None` if the name has no id. One that is unknown still answers: `1000/1932.py` is not problem 1000.
fn by_number<'a>(
    name: &Name,
    is_file: bool,
    under_a_judge: bool,
    judge: Option<&'static str>,
    file: &Name,
    catalogue: &'a Catalogue,
) -> Option<Candidates<'a>> {
    let mut numbers = name.numbers();
    let confirmed = |number| {
        catalogue.with_number(judge, number).iter().any(|entry| name.mentions(entry) || file.mentions(entry))
    };
    let alone = numbers.len() == 1;
    numbers.retain(|&number| {
        let is_year = (1990..=2099).contains(&number);
        let bare = alone && name.is_plain();
        match (is_file, is_year) {
            _ if name.titled
                || confirmed(number)
                || (alone && name.judge().is_some() && (is_file || !is_year)) =>
            {
                true
            }
            (true, false) => true,
            (true, true) | (false, false) => bare,
            (false, true) => bare && under_a_judge,
        }
    });
    if numbers.is_empty() {
        return None;
    }
    if name.lettered && judge.is_none() {
        return Some(Candidates::Clear(Vec::new()));
    }
    numbers.dedup();
    let all: Vec<&Entry> = numbers.iter().flat_map(|&number| catalogue.with_number(judge, number)).collect();
    let mentioned: Vec<&Entry> =
        all.iter().copied().filter(|entry| name.mentions(entry) || file.mentions(entry)).collect();
    let contradicted = name.titled
        && judge.is_none()
        && all.iter().all(|entry| entry.keys.iter().any(|key| !key.is_empty()));
    Some(match (mentioned.is_empty(), all.is_empty()) {
        (false, _) => Candidates::Clear(mentioned),
        (true, false) if contradicted || numbers.len() > 1 => Candidates::Doubtful(all),
        (true, false) => Candidates::Clear(all),
        (true, true) => Candidates::Absent(judge, numbers[0]),
    })
}

fn by_title<'a>(name: &Name, judge: Option<&str>, catalogue: &'a Catalogue) -> Vec<&'a Entry> {
    if name.is_plain() || TOPICS.contains(&&*name.key) {
        return Vec::new();
    }
    // Among thousands of titles, nearly any short English word is one.
    let distinctive =
        name.key.chars().filter(|c| !c.is_ascii()).count() >= 2 || (judge.is_some() && name.key.len() >= 8);
    let is_it = |entry: &&Entry| {
        let of_this_judge =
            judge.is_none_or(|judge| entry.id.split('/').next().is_some_and(|own| is_same_judge(own, judge)));
        let built_in = entry.archive.is_none();
        // A built-in problem's name may be one word among others: `triple_wrong.py`.
        let named = entry.keys.contains(&name.key)
            || (built_in && name.words.iter().any(|word| entry.keys.first() == Some(word)));
        of_this_judge && named && (built_in || distinctive)
    };
    catalogue.entries().iter().filter(is_it).collect()
}
