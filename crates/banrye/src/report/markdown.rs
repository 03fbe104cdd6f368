//! A page as Markdown, for a chat or a pull request. Nothing in it is markup but our own.

use banrye_text::visible;

use super::page::{Block, Mark, Page, QuotedLine, Row};

fn mark(mark: Mark) -> &'static str {
    match mark {
        Mark::Pass => "✅",
        Mark::Fail => "❌",
        Mark::Warning => "⚠️",
        Mark::Note => "ℹ️",
        Mark::Error => "⛔",
    }
}

pub(super) fn page(page: &Page) -> String {
    let heading = page.heading.iter().map(|heading| format!("### {}\n", inline(heading)));
    heading.chain(page.sections.iter().flatten().map(block)).collect::<Vec<_>>().join("\n")
}

fn block(block: &Block) -> String {
    match block {
        // An error may hold a compiler's message or an underlined description.
        Block::Line(Mark::Error, words) => format!("{}\n\n{}", mark(Mark::Error), fenced(&visible(words))),
        Block::Line(kind, words) => format!("{} {}\n", mark(*kind), inline(words)),
        Block::Remark(label, words) => format!(
            "**{label}:** {}\n",
            words.lines().map(|line| inline(line.trim())).collect::<Vec<_>>().join("; ")
        ),
        Block::Quote(label, lines) => format!("**{}**\n\n{}", inline(label), fenced(&joined(lines))),
        Block::Verbatim(lines) => fenced(&joined(lines)),
        Block::Html(_) => String::new(),
    }
}

fn joined(lines: &[QuotedLine]) -> String {
    let line = |line: &QuotedLine| match line {
        QuotedLine::Text(text, _) | QuotedLine::Aside(text) => text.clone(),
        QuotedLine::Noted(text, note) => format!("{text}  {note}"),
        QuotedLine::Removed(text) => format!("- {text}"),
        QuotedLine::Added(text) => format!("+ {text}"),
    };
    lines.iter().map(line).collect::<Vec<_>>().join("\n")
}

/// A code block whose fence is longer than any run of backticks inside it.
fn fenced(text: &str) -> String {
    let longest = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
    let fence = "`".repeat(longest.max(2) + 1);
    format!("{fence}text\n{text}\n{fence}\n")
}

fn inline(text: &str) -> String {
    let mut escaped = String::new();
    for c in visible(text).chars() {
        match c {
            '\n' => escaped.push(' '),
            // A backslash does not stop a mention; a joiner after the sign does.
            '@' => escaped.push_str("@\u{2060}"),
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '~' | '#' | '&' | '$' => {
                escaped.extend(['\\', c])
            }
            _ => escaped.push(c),
        }
    }
    escaped
}

pub(super) fn summary(rows: &[Row], footer: &str) -> String {
    let line = |mark: &str, cells: &[String; 4]| {
        format!("| {mark} | {} |\n", cells.each_ref().map(|cell| inline(cell)).join(" | "))
    };
    let body: String = rows.iter().map(|row| line(mark(row.mark), &row.cells)).collect();
    format!("{}|{}\n{body}\n{}\n", line("", &Row::headings()), " --- |".repeat(5), inline(footer))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fence_in_the_output_cannot_close_ours() {
        assert_eq!(fenced("````\n# hi"), "`````text\n````\n# hi\n`````\n");
    }

    #[test]
    fn a_name_is_never_markup() {
        assert_eq!(inline("<b>_a_|[x](y)\n"), r"\<b\>\_a\_\|\[x\](y) ");
    }
}
