//! Text copied from a browser, where formulas have fallen apart.

use banrye_text::tidy;

use super::line::{Line, Style, is_mark};

/// The lines of the text, blank ones too, since those end a sample.
pub(super) fn lines(source: &str) -> Vec<Line> {
    // KaTeX leaves each script on a line of its own, and a space without width below a subscript.
    let text = pattern!(r" \n([^\n]{1,20})\n\u{200b}\n (?:\n\n)?").replace_all(
        source,
        |found: &regex_lite::Captures| {
            format!("_{{{}}}{}", &found[1], if found[0].ends_with('\n') { "\n" } else { "" })
        },
    );
    let text = pattern!(r"([\d)A-Z]) \n([^\n ]{1,8})\n ").replace_all(&text, "$1^{$2}");
    let text = tidy(&text).replace(is_mark, "");
    text.lines().map(|line| Line::new(line.to_owned(), Style::Prose)).collect()
}

/// Joins the lines of a paragraph, which copying breaks before or after each formula.
pub(super) fn continues(before: &str, line: &str) -> bool {
    let follows_formula = line.starts_with([' ', ')', '.', ',', ';', '-']) && !line.starts_with("- ");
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
