//! A page as HTML: a part of the served page, or one file that needs nothing else.
//!
//! All markup comes from templates that escape whatever is put into them, so a user's text stays text.

use banrye_text::{tr, visible};
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::page::{Block, Mark, Page, QuotedLine, Row};

const STYLE: &str = concat!(include_str!("../../page/base.css"), include_str!("../../page/report.css"));
const SCRIPTS: [&str; 3] = [
    include_str!("../../page/highlight.js"),
    include_str!("../../page/report.js"),
    include_str!("../../page/saved.js"),
];

fn mark(mark: Mark) -> (&'static str, &'static str) {
    match mark {
        Mark::Pass => ("pass", "✓"),
        Mark::Fail => ("fail", "✗"),
        Mark::Warning => ("warning", "!"),
        Mark::Note => ("note", "·"),
        Mark::Error => ("error", "!"),
    }
}

pub(super) fn page(page: &Page) -> Markup {
    html! {
        article.report {
            @if let Some(heading) = &page.heading { h2 { (visible(heading)) } }
            @for section in &page.sections { section { @for each in section { (block(each)) } } }
        }
    }
}

pub(super) fn block(block: &Block) -> Markup {
    match block {
        Block::Line(kind, words) => {
            let (class, sign) = mark(*kind);
            // A diagnostic points at a column of the line above it.
            let is_diagnostic = words.contains(" | ");
            html! { p.line.diagnostic[is_diagnostic].(class) { span.sign aria-hidden="true" { (sign) } span { (visible(words)) } } }
        }
        Block::Remark(label, words) => {
            html! { .row { .label { (label) } p { @for line in visible(words).lines() { (line.trim_start()) "\n" } } } }
        }
        Block::Quote(label, lines) => html! { .row { .label { (label) } (quote(lines)) } },
        Block::Verbatim(lines) => quote(lines),
        Block::Html(markup) => markup.clone(),
    }
}

fn quote(lines: &[QuotedLine]) -> Markup {
    let line = |line: &QuotedLine| match line {
        QuotedLine::Text(text, Some(at)) => {
            html! { span { (text[..at.start]) mark { (text[at.clone()]) } (text[at.end..]) "\n" } }
        }
        QuotedLine::Text(text, None) => html! { span { (text) "\n" } },
        QuotedLine::Added(text) => html! { span.added { "+ " (text) "\n" } },
        QuotedLine::Removed(text) => html! { span.removed { "- " (text) "\n" } },
        QuotedLine::Noted(text, note) => html! { span.noted { (text) "  " em { (note) } "\n" } },
        QuotedLine::Aside(words) => html! { span.aside { (words) "\n" } },
    };
    html! { pre.quote { @for each in lines { (line(each)) } } }
}

pub(super) fn summary(rows: &[Row], footer: &str) -> Markup {
    html! {
        table.summary {
            tr { th {} @for heading in Row::headings() { th { (heading) } } }
            @for row in rows {
                tr.(mark(row.mark).0) { td.sign { (mark(row.mark).1) } @for cell in &row.cells { td { (visible(cell)) } } }
            }
        }
        p { (visible(footer)) }
    }
}

/// A whole file. Its policy lets nothing load, and nothing run but its own script.
pub(super) fn document(title: &str, parts: &[Markup]) -> String {
    let body = html! { main.saved { @for part in parts { (part) } } };
    // No text in the body can know the body's hash.
    let nonce = &blake3::hash(body.0.as_bytes()).to_hex()[..32];
    let policy =
        format!("default-src 'none'; base-uri 'none'; style-src 'nonce-{nonce}'; script-src 'nonce-{nonce}'");
    let script = SCRIPTS.into_iter().flat_map(|module| module.split_inclusive('\n'));
    let script: String = script.filter(|line| !line.starts_with("import ")).collect();
    let document = html! {
        (DOCTYPE)
        html lang=(tr!("en", "ko")) {
            head {
                meta charset="utf-8";
                meta http-equiv="Content-Security-Policy" content=(policy);
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (visible(title)) " · banrye" }
                style nonce=(nonce) { (PreEscaped(STYLE)) }
            }
            body { (body) script type="module" nonce=(nonce) { (PreEscaped(script)) } }
        }
    };
    document.0 + "\n"
}
