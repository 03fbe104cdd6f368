//! The parts of a report that only a browser can show: buttons, pictures and the marked source.

use banrye_check::Report;
use banrye_check::explanation::Explanation;
use banrye_check::report::Counterexample;
use banrye_text::{tr, visible};
use maud::{Markup, PreEscaped, html};

use super::page::{Block, Medium};
use super::{Shown, html, pictures};

/// A text box gets slow with a longer input.
const EDITED_BYTES: usize = 200 << 10;

/// What can be done with the input, and its pictures.
pub(super) fn of_input(shown: &Shown, medium: Medium) -> Option<Block> {
    let input = shown.input().filter(|_| medium != Medium::Text)?;
    let call = shown.interface().map(|_| ("call", tr!("Copy the call", "호출 복사")));
    let copies = call.into_iter().chain([("input", tr!("Copy the input", "입력 복사"))]);
    let figures = shown.result.iter().flat_map(|report| &report.explanation.figures);
    let found = shown.result.as_ref().ok().and_then(|report| report.counterexample.as_ref());
    let crash = found.and_then(Counterexample::crash_line);
    Some(Block::Html(html! {
        .buttons data-crash=[crash] {
            @for (part, words) in copies {
                button type="button" data-copy=(part) data-done=(tr!("Copied", "복사했습니다")) { (words) }
                @if medium == Medium::File { template data-text=(part) { (shown.text(part).unwrap_or_default()) } }
            }
            @if medium == Medium::Served {
                @if input.len() <= EDITED_BYTES {
                    button type="button" data-action="edit-input" { (tr!("Edit and run", "고쳐서 실행")) }
                } @else {
                    button type="button" data-download="input" { (tr!("Download the input", "입력 내려받기")) }
                }
            }
        }
        @match &shown.picture {
            Some(picture) => figure.built-in { (PreEscaped(picture.to_string())) },
            None => (pictures::all(figures)),
        }
    }))
}

pub(super) fn growth(report: &Report) -> Option<Block> {
    Some(Block::Html(pictures::plot(report.explanation.growth.as_ref()?, report.limits.time)?))
}

/// The hint's `blocks` with the marked source, behind a click; or the button that asks for them.
pub(super) fn hint(shown: &Shown, report: &Report, blocks: &[Block], medium: Medium) -> Option<Block> {
    let explanation = &report.explanation;
    if blocks.is_empty() {
        let can_ask =
            medium == Medium::Served && report.counterexample.is_some() && shown.execution.is_none();
        return can_ask.then(|| {
            Block::Html(html! {
                .ask {
                    button type="button" data-action="hint" { (tr!("Show me the line", "버그가 있는 줄 보기")) }
                    span { (tr!("A spoiler. It takes up to 20 seconds.", "스포일러입니다. 20초까지 걸립니다.")) }
                }
            })
        });
    }
    Some(Block::Html(html! {
        details.hint open[medium == Medium::Served] {
            summary { (tr!("Where the bug is (a spoiler)", "버그가 있는 곳 (스포일러)")) }
            @for block in blocks { (html::block(block)) }
            (source(shown, explanation))
        }
    }))
}

fn source(shown: &Shown, Explanation { source, suspects, .. }: &Explanation) -> Markup {
    let rank = |line: u32| suspects.iter().position(|suspect| suspect.line == line).map(|at| at + 1);
    let is_python = shown.file.extension().is_some_and(|ending| ending == "py");
    html! {
        pre.source data-language=(if is_python { "python" } else { "" }) {
            @for (number, line) in (1..).zip(visible(source).lines()) {
                span.code-line data-suspect=[rank(number)] { (line) "\n" }
            }
        }
    }
}
