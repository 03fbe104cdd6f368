//! From Markdown to HTML, in the forms that `html` knows.

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, html};

pub(super) fn to_html(source: &str) -> String {
    // The hub extensions paste indented HTML, which Markdown would take for code.
    let source = pattern!(r"(?m)^[ \t]+(</?[a-z])").replace_all(source, "$1");
    let events = Parser::new_ext(&source, Options::ENABLE_MATH | Options::ENABLE_TABLES).flat_map(|event| {
        match event {
            // Converters leave `&lt;` in formulas, so these go in as HTML.
            Event::InlineMath(tex) | Event::DisplayMath(tex) => {
                vec![Event::InlineHtml(format!("<var>{}</var>", tex.replace('<', "&lt;")).into())]
            }
            Event::Start(Tag::CodeBlock(CodeBlockKind::Fenced(ref label))) => {
                let role = pattern!(r"^(input|output)\d*(?:\||$)").captures(label);
                let heading = role.map(|role| Event::Html(format!("<h3>Sample {}</h3>", &role[1]).into()));
                heading.into_iter().chain([event]).collect()
            }
            other => vec![other],
        }
    });
    let mut page = String::new();
    html::push_html(&mut page, events);
    page
}
