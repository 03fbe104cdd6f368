//! What a statement says of how a solution is judged.

use std::time::Duration;

use banrye_call::Type;

use crate::formula;
use crate::page::{Page, Section, unmarked};

/// The words by which a site's statements are known when they hold no address.
const SITES: [(&str, &str); 7] = [
    ("atcoder", "from Standard Input in the following format"),
    ("codeforces", "time limit per test"),
    ("boj", "맞힌 사람"),
    ("swea", "SW Expert"),
    ("swea", "테스트케이스를 합쳐서"),
    ("programmers", "solution 함수"),
    ("leetcode", "\nConstraints:"),
];

pub(crate) fn site(page: &Page) -> Option<&'static str> {
    let is_function = !page.examples.is_empty();
    let fits = |name: &str| matches!(name, "programmers" | "leetcode") == is_function;
    SITES.iter().find(|(name, words)| fits(name) && page.text.contains(words)).map(|(name, _)| *name)
}

/// The start of the page, where the limits stand.
fn top(page: &Page) -> &str {
    let start = ["Time Limit", "time limit", "Time limit", "시간 제한", "시간 :"]
        .iter()
        .find_map(|words| page.text.find(words))
        .unwrap_or(0);
    &page.text[start..page.text.floor_char_boundary(start + 500)]
}

pub(crate) fn time_limit(page: &Page) -> Option<Duration> {
    let stated = pattern!(
        r"(?i)^(?:time limit(?: per test)?:?\s*|시간 제한[^\d]{1,120})(\d{1,3}(?:\.\d+)?) ?(?:s\b|sec|초)|C\+\+의 경우 (\d{1,3}) ?초"
    );
    let seconds: f64 = stated.captures(top(page))?.iter().skip(1).flatten().next()?.as_str().parse().ok()?;
    (seconds > 0.0).then(|| Duration::from_secs_f64(seconds))
}

pub(crate) fn memory_limit(page: &Page) -> Option<u64> {
    let stated = pattern!(
        r"(?i)(?:memory limit(?: per test)?:?\s*|메모리 제한[^M]{1,160}?\s|합쳐서 )(\d{1,4}) ?(?:mb|mib|megabytes)"
    );
    stated.captures(top(page))?[1]
        .parse::<u64>()
        .ok()
        .filter(|megabytes| *megabytes > 0)
        .map(|megabytes| megabytes << 20)
}

/// The lines that say what to print, with their formulas spelled plainly.
fn asked(page: &Page) -> impl Iterator<Item = String> {
    let lines = page
        .lines
        .iter()
        .filter(|line| matches!(line.section, Section::Output | Section::Story | Section::Constraints));
    lines.map(|line| unmarked(&line.text))
}

pub(crate) fn tolerance(page: &Page) -> Option<f64> {
    let is_about_error = |line: &String| {
        ["error", "오차", "within", "precision", "accuracy"].iter().any(|word| line.contains(word))
    };
    asked(page).filter(is_about_error).find_map(|line| {
        let plain = unmarked(&formula::normalize(&line));
        let found = pattern!(r"(?:\b10 ?\^? ?\{? ?- ?|\b1[eE]-0?)(\d{1,2})|\b(0\.0*1)\b").captures(&plain)?;
        found
            .get(1)
            .map_or_else(|| found[2].parse().ok(), |power| format!("1e-{}", power.as_str()).parse().ok())
    })
}

/// The words that allow a program to print any of several answers.
pub(crate) fn several_outputs(page: &Page) -> Option<String> {
    let words = pattern!(
        r"(?i)\b(?:print|output|find|construct|return)(?:ing)? any(?:one)?\b(?: of them| one| such \w+| valid \w+)?|\bany (?:one )?of (?:them|these|those|the \w+)(?: will| is| are| can| may|\s*\.)|\bany (?:\w+ ){1,6}(?:will be|is|are) (?:accepted|considered correct|acceptable|judged)|\bin (?:any|arbitrary) order|아무거나|아무 것이나|그 ?중 (?:아무|하나만?|한 가지)|아무 순서|순서는 상관 ?없|스페셜 저지"
    );
    let is_of_case =
        |line: &str, end: usize| pattern!(r"^\W*(?:case|register|letter)").is_match(&line[end..]);
    let is_asking = |line: &crate::page::Line| {
        line.section == Section::Output
            || (line.section == Section::Story
                && pattern!(r"(?i)multiple (?:\w+ )?(?:answers|solutions)|find (?:one|any)|스페셜 저지")
                    .is_match(&line.text))
    };
    let is_special = page.text[..page.text.floor_char_boundary(2_000)].contains("스페셜 저지")
        && tolerance(page).is_none();
    let found =
        page.lines.iter().filter(|line| is_asking(line)).map(|line| unmarked(&line.text)).find_map(|line| {
            let found = words
                .find_iter(&line)
                .find(|found| !is_of_case(&line, found.end()) && !found.as_str().contains("error"))?;
            Some(found.as_str().trim_end_matches('.').to_owned())
        });
    let constructs = || {
        let multiple = pattern!(
            r"(?i)\b(?:multiple|several|many|more than one) (?:\w+ )?(?:answers|solutions)[^.]*\b(?:any|whichever|either)\b"
        );
        asked(page).find_map(|line| Some(multiple.find(&line)?.as_str().to_owned()))
    };
    found.or_else(constructs).or_else(|| is_special.then(|| "스페셜 저지".to_owned()))
}

/// Whether `yes` is as good as `YES`.
pub(crate) fn ignores_case(page: &Page) -> bool {
    asked(page).any(|line| {
        line.contains("case")
            && pattern!(r"(?i)in (?:any|arbitrary|either) case|case[ -]insensitive").is_match(&line)
    })
}

/// The words that free the order of the items of a function's answer.
pub(crate) fn any_order(statement: &str) -> Option<String> {
    let stated = pattern!(
        r"(?i)\b(?:return|answer|output|result)[^.\n]*\b(in any (?:possible )?order)|(order of [^.\n]{0,80}(?:does not|doesn't|do not) matter|order of the elements may be changed|regardless of the order)|(순서는 상관\s*없|순서에 상관\s*없이 return)"
    );
    // LeetCode also ignores the order of "all" the things that a statement asks for, where it names no order.
    let implied = pattern!(r"(?i)\b((?:return|find|generate)(?: \w+){0,4} all)\b");
    let names_order = pattern!(
        r"(?i)\b(?:order|sorted|ascending|descending|lexicographic\w*)\b|\w\[i\] (?:is|should|denotes|represents|=)"
    );
    let story = statement.split("Example").next().unwrap_or_default();
    let found = stated
        .captures(statement)
        .or_else(|| implied.captures(story).filter(|_| !names_order.is_match(story)))?;
    Some(found.iter().skip(1).flatten().next()?.as_str().to_owned())
}

/// The words that allow a function several answers.
pub(crate) fn several_answers(statement: &str, result: &Type) -> Option<String> {
    let plain = pattern!(
        r"(?i)\b(?:return|print|output) any\b(?: of them)?|\bany of (?:them|the \w+)\s*\.|\bany (?:valid|correct|such) (?:answer|solution)|\brandom(?:ly)?\b|아무거나 (?:return|반환)"
    );
    // Beside a number these words mostly tell of another way to reach it.
    let in_examples = pattern!(
        r"(?i)\balso (?:an? )?(?:valid|correct|accept\w+)\b|\balso (?:have been|be) (?:accepted|valid|correct)|\b(?:another|other|one) (?:valid|correct|accepted|possible) (?:answer|solution|output)"
    );
    let has_parts = !matches!(result, Type::Integer(..) | Type::Number | Type::Float | Type::Bool);
    let found = plain
        .find(statement)
        .or_else(|| in_examples.find(statement).filter(|_| has_parts && any_order(statement).is_none()))?;
    Some(found.as_str().trim_end_matches('.').to_owned())
}
