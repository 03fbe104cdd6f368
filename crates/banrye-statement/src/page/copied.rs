//! Text copied from a browser, where formulas have fallen apart.

use banrye_text::tidy;
use regex_lite::Captures;
use unicode_normalization::UnicodeNormalization;

use super::line::{Line, Style, is_mark};

/// No formula has more signs than this.
const MAX_SIGNS: usize = 200;

/// The lines of the text, blank ones too, since those end a sample.
pub(super) fn lines(source: &str) -> Vec<Line> {
    let samples =
        pattern!(r"(?m)^(?:Sample Input|예제 입력)").find(source).map_or(source.len(), |found| found.start());
    let (prose, samples) = source.split_at(samples);
    // KaTeX draws ≠ as a stroke of its own font over =.
    let prose = with_scripts(&pattern!("\n?\u{e020}\n?=").replace_all(prose, "≠"));
    let is_doubled = prose.contains(|letter| ('𝐀'..='𝟿').contains(&letter));
    let text = if is_doubled { without_doubles(&prose) } else { prose } + samples;
    tidy(&text).replace(is_mark, "").lines().map(|line| Line::new(line.to_owned(), Style::Prose)).collect()
}

/// KaTeX leaves each script on a line of its own, and a space without width below a subscript or a fraction.
fn with_scripts(text: &str) -> String {
    let lower = pattern!(r"(.?) \n([^\n]{1,40})\n(?:([^\n]{1,40})\n)?\u{200b}\n ");
    let text = lower.replace_all(text, |found: &Captures| match (&found[1], &found[2], found.get(3)) {
        (base, below, None) => format!("{base}_{{{below}}}"),
        (base, below, Some(above))
            if base.ends_with(|letter: char| letter.is_alphanumeric() || letter == '∑') =>
        {
            format!("{base}_{{{below}}}^{{{}}}", above.as_str())
        }
        (before, below, Some(above)) => format!("{before}(({})/({below}))", above.as_str()),
    });
    pattern!(r"([\w)]) \n([^\n ]{1,12})\n ").replace_all(&text, "$1^{$2}").into_owned()
}

/// Chrome copies each of KaTeX's formulas twice: first one sign on each line, and then as it is drawn.
fn without_doubles(text: &str) -> String {
    let signs = |text: &str| {
        text.nfkc()
            .filter(|sign| {
                !sign.is_whitespace() && !"_^{}()/\u{338}\u{2061}\u{200b}\u{e020}≠=".contains(*sign)
            })
            .collect::<Vec<_>>()
    };
    let lines: Vec<_> = text.lines().map(|line| (line, signs(line))).collect();
    let (mut joined, mut at) = (String::new(), 0);
    while at < lines.len() {
        let (mut spelled, mut drawn) = (Vec::new(), None);
        for (next, (line, own)) in lines.iter().enumerate().skip(at).take(MAX_SIGNS) {
            if let Some(start) = own.get(..spelled.len()).filter(|_| !spelled.is_empty()) {
                let mut start = start.to_vec();
                // A fraction is drawn from the bottom up.
                start.sort_unstable();
                spelled.sort_unstable();
                drawn = (start == spelled).then_some(next).or(drawn);
            }
            if line.trim().contains(' ')
                || line.ends_with(' ') && !line.trim().is_empty()
                || line.is_empty()
                || line.len() > 24
            {
                break;
            }
            spelled.extend(own);
        }
        // A heading may be the first word of the next line too.
        let is_word = lines[at].0.len() > 1 && lines[at].0.bytes().all(|byte| byte.is_ascii_alphabetic());
        drawn.take_if(|drawn| *drawn == at + 1 && is_word);
        if drawn.is_some()
            && joined.strip_suffix('\n').is_some_and(|before| before.ends_with([' ', '(', '-']))
        {
            joined.pop();
        }
        at = drawn.unwrap_or(at);
        joined += lines[at].0;
        joined.push('\n');
        at += 1;
    }
    joined
}

/// Joins the lines of a paragraph, which copying breaks before or after each formula.
pub(super) fn continues(before: &str, line: &str) -> bool {
    let follows_formula = pattern!(r"^(?:[ ).,;]|-[a-z])").is_match(line);
    let (before_trimmed, line_trimmed) = (before.trim_end(), line.trim());
    let is_open = !before_trimmed.ends_with(['.', ':', '?', '!']);
    let precedes_formula =
        before.ends_with([' ', '(']) && pattern!(r"[a-z]{2},?$|[가-힣,(]$").is_match(before_trimmed);
    let is_wrapped = before.len() > 60 && pattern!(r"^[a-z]+ [a-z]").is_match(line);
    !before_trimmed.is_empty()
        && !line_trimmed.is_empty()
        && is_open
        && (follows_formula || precedes_formula || is_wrapped)
}
