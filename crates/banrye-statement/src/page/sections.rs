//! Telling the parts of a statement by their headings.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::copied;
use super::line::{Line, Section, Style, unmarked};

/// Headings in lower case, without spaces, numbers and signs.
const HEADINGS: [(Section, &str); 8] = [
    (Section::Story, "problem(statement|description)?|description|statement|task|문제(설명)?"),
    (
        Section::Constraints,
        "constraints?|limits|(input)?constraintsandnotes|제한(사항|조건)?|제약(사항|조건)|입력제한|매개변수설명",
    ),
    (Section::Input, "(the)?inputs?(format|specification|data|description)?|입력(형식|설명)?"),
    (Section::Output, "(the)?outputs?(format|specification|data|description)?|출력(형식|설명)?"),
    (Section::SampleInput, "(sample|example)input|inputexample|inputcopy|예제입력|입력예(시|제)?"),
    (Section::SampleOutput, "(sample|example)output|outputexample|outputcopy|예제출력|출력예(시|제)?"),
    (Section::Examples, "examples?|samples?|입출력예(시|제)?|예(제|시)입출력"),
    (
        Section::Other,
        "notes?|hints?|explanation|scoring|subtasks?|partial(score|points)|source|followup|topics|companies|similarquestions\
         |힌트|노트|출처|(알고리즘)?분류|서브태스크|성능요약|구분|채점결과|제출일자|입출력예(시|제)?(에대한)?설명\
         |.*테스트케이스(구성안내|제한사항)|제한시간안내|문제가잘안풀린다면",
    ),
];

fn heading(line: &Line) -> Option<Section> {
    static PATTERNS: LazyLock<[(Section, Regex); 8]> = LazyLock::new(|| {
        HEADINGS.map(|(section, words)| {
            (section, Regex::new(&format!("^(?:{words})(?:copy|복사)?$")).expect("the pattern is valid"))
        })
    });
    if line.style == Style::Verbatim
        || line.text.len() > 80
        || line.text.contains(['\t', '='])
        || line.text.contains("()")
    {
        return None;
    }
    let words = line.text.to_lowercase().replace(|letter: char| !letter.is_alphabetic(), "");
    PATTERNS.iter().find(|(_, pattern)| pattern.is_match(&words)).map(|(section, _)| *section)
}

/// Gives each line its section, and marks the headings.
pub(super) fn assign(lines: &mut [Line]) {
    let (mut section, mut has_story) = (Section::Story, false);
    let mut seen = Vec::new();
    for at in 0..lines.len() {
        // A bare `Input` is a sample's once the format has been told, and in a function's example it is no heading.
        let is_past_format = seen.contains(&Section::Output);
        let found = match heading(&lines[at]) {
            // Codeforces names the streams at the top of a page.
            Some(Section::Input | Section::Output)
                if lines.get(at + 1).is_some_and(|next| {
                    pattern!(r"^(?:standard \w+|std\w+|\w+\.txt)$").is_match(next.text.trim())
                }) =>
            {
                None
            }
            Some(Section::Input) if is_past_format => Some(Section::SampleInput),
            Some(Section::Output) if is_past_format => Some(Section::SampleOutput),
            Some(Section::Input | Section::Output) if section == Section::Examples => None,
            // These stand inside a story or among its constraints too, and may promise something there.
            Some(Section::Other) if is_aside(&lines[at], section) => None,
            Some(Section::Story) if has_story => None,
            found => found,
        };
        if let Some(found) = found {
            if found == Section::Story {
                // What stands above the story's own heading is the site's.
                lines[..at].iter_mut().for_each(|line| line.section = Section::Other);
                (has_story, seen) = (true, Vec::new());
            }
            (section, lines[at].style) = (found, Style::Heading);
            seen.push(found);
        } else if pattern!(r"(?i)^(?:follow[ -]?up|seen this question|출처:|> ?출처|※ ?공지)")
            .is_match(&lines[at].text)
        {
            section = Section::Other;
        }
        lines[at].section = section;
    }
}

fn is_aside(line: &Line, section: Section) -> bool {
    matches!(section, Section::Story | Section::Constraints) && line.text.to_lowercase().starts_with("note")
}

/// Puts copied lines together again: paragraphs as one line each, and a format or a sample as one block.
pub(super) fn regroup(lines: Vec<Line>) -> Vec<Line> {
    let mut grouped: Vec<Line> = Vec::new();
    let mut follows_blank = false;
    for mut line in lines {
        if line.text.trim().is_empty() {
            follows_blank = true;
            continue;
        }
        let is_sample = matches!(line.section, Section::SampleInput | Section::SampleOutput);
        let is_picture = line.section == Section::Input && is_format(&line.text);
        let was_blank = std::mem::take(&mut follows_blank);
        match grouped.last_mut().filter(|_| line.style == Style::Prose) {
            Some(_)
                if is_sample
                    && pattern!(r"^(?:Copy|복사|(?:sample_)?(?:in|out)put\.txt.*)$")
                        .is_match(line.text.trim()) =>
            {
                continue;
            }
            Some(last) if last.style == Style::Heading && is_sample => line.style = Style::Verbatim,
            Some(last) if last.style == Style::Verbatim => {
                // Below a sample's output and a blank line, the explanation begins.
                let goes_on = match line.section {
                    Section::SampleInput => true,
                    Section::SampleOutput => !was_blank,
                    _ => is_picture,
                };
                if goes_on {
                    last.text = format!("{}\n{}", last.text, line.text);
                    continue;
                }
            }
            Some(last)
                if is_picture
                    && pattern!(r"(?::|(?:format|follows|같다|주어진다)\.) *$").is_match(&last.text) =>
            {
                line.style = Style::Verbatim
            }
            Some(last)
                if last.style == Style::Prose && !was_blank && copied::continues(&last.text, &line.text) =>
            {
                let gap = if line.text.starts_with(char::is_alphabetic) { " " } else { "" };
                last.text = format!("{}{gap}{}", last.text, line.text);
                continue;
            }
            _ => {}
        }
        grouped.push(line);
    }
    grouped
}

/// Whether a line pictures a line of input: names and dots, with no words and no bounds.
fn is_format(text: &str) -> bool {
    !pattern!(r"[A-Za-z]{2,},? +[a-z]{2,}\b|[가-힣≤<=]|\\[lg][et]|[a-z]{2}[.:]$")
        .is_match(unmarked(text).trim())
}
