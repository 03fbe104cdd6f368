//! From HTML to lines, as a browser would lay them out.
//!
//! A saved page holds each formula up to three times: as TeX, as MathML, and as the boxes that draw it. We take
//! the first of these that is there, and skip the others.

use banrye_text::tidy;
use scraper::{ElementRef, Html, Node};

use super::line::{CODE_END, CODE_START, Line, MATH_END, MATH_START, Style, is_mark};

const BLOCKS: &str = "p div li ul ol br tr table section article center details summary dt dd hr header";
const HIDDEN: &str = "head script style nav footer button select svg noscript textarea iframe template form";
/// The classes of drawn formulas and of buttons.
const HIDDEN_CLASSES: &str =
    "MathJax_Preview MJX_Assistive_MathML input-output-copier btn btn-copy div-btn-copy";

fn is_among(list: &str, name: &str) -> bool {
    list.split(' ').any(|each| each == name)
}

/// The page's lines, and the name in its `<title>`.
pub(super) fn lines(source: &str) -> (Vec<Line>, Option<String>) {
    let html = Html::parse_document(source);
    let root = html.root_element();
    let with_class = |name| root.descendent_elements().find(|element| has_class(*element, name));
    let mut writer = LineCollector {
        lines: Vec::new(),
        text: String::new(),
        style: Style::Prose,
        skips_japanese: with_class("lang-en").is_some(),
    };
    writer.children(with_class("problem-statement").unwrap_or(root), 0);
    writer.end_line();
    let title = root.descendent_elements().find(|element| element.value().name() == "title");
    (writer.lines, title.map(|title| title.text().collect::<String>().trim().to_owned()))
}

fn has_class(element: ElementRef<'_>, name: &str) -> bool {
    element.value().classes().any(|class| class == name)
}

struct LineCollector {
    lines: Vec<Line>,
    text: String,
    style: Style,
    skips_japanese: bool,
}

impl LineCollector {
    /// Elements below this depth give only their text, which keeps the stack small.
    const DEEPEST: usize = 200;

    fn children(&mut self, element: ElementRef<'_>, depth: usize) {
        if depth > Self::DEEPEST {
            return element.text().for_each(|text| self.words(text));
        }
        for child in element.children() {
            match (child.value(), ElementRef::wrap(child)) {
                (Node::Text(text), _) => self.words(text),
                (_, Some(child)) => self.element(child, depth + 1),
                _ => {}
            }
        }
    }

    fn element(&mut self, element: ElementRef<'_>, depth: usize) {
        let (name, class) = (element.value().name(), |name| has_class(element, name));
        let is_hidden = is_among(HIDDEN, name)
            || element.value().classes().any(|class| is_among(HIDDEN_CLASSES, class))
            || (class("lang-ja") && self.skips_japanese)
            || (class("MathJax") && name != "mjx-container");
        if let Some(tex) = formula(element) {
            self.text.push(MATH_START);
            self.words(&tex.replace('\n', " "));
            return self.text.push(MATH_END);
        }
        // A form may hold the whole statement, as on SWEA, but then it has paragraphs.
        if is_hidden
            && (name != "form" || element.descendent_elements().all(|each| each.value().name() != "p"))
        {
            return;
        }
        let mut around = |start: &str, end: &str| {
            self.text.push_str(start);
            self.children(element, depth);
            self.text.push_str(end);
        };
        let [math, code] =
            [[MATH_START, MATH_END], [CODE_START, CODE_END]].map(|pair| pair.map(String::from));
        match name {
            // A formula that is only a picture cannot be read, and this makes its sentence unread.
            "img" if class("tex-formula") => around(&format!("{MATH_START}\\picture ="), &math[1]),
            "sup" => around("^{", "}"),
            "sub" => around("_{", "}"),
            "var" => around(&math[0], &math[1]),
            _ if class("tex-span") => around(&math[0], &math[1]),
            "code" | "tt" | "samp" | "kbd" => around(&code[0], &code[1]),
            _ if class("tex-font-style-tt") => around(&code[0], &code[1]),
            "pre" => self.block(element, depth, Style::Verbatim),
            "blockquote" if is_only_formulas(element) => self.block(element, depth, Style::Verbatim),
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.block(element, depth, Style::Heading),
            _ if class("section-title") || class("title") => self.block(element, depth, Style::Heading),
            _ if class("property-title") => around("", " "),
            "tr" => self.row(element, depth),
            "br" if self.style == Style::Verbatim => self.text.push('\n'),
            _ if is_among(BLOCKS, name) || name == "blockquote" => {
                self.end_line();
                self.children(element, depth);
                self.end_line();
            }
            _ => self.children(element, depth),
        }
    }

    fn block(&mut self, element: ElementRef<'_>, depth: usize, style: Style) {
        if self.style == Style::Verbatim {
            return self.children(element, depth);
        }
        self.end_line();
        self.style = style;
        self.children(element, depth);
        if style == Style::Verbatim {
            let text = std::mem::take(&mut self.text);
            // Markdown puts the whole of a block in a `<code>`, which says nothing about its text.
            let whole = text.strip_prefix(CODE_START).and_then(|text| text.strip_suffix(CODE_END));
            let text = whole.filter(|whole| !whole.contains(CODE_START)).unwrap_or(&text);
            self.lines.push(Line::new(text.to_owned(), style));
        }
        self.end_line();
        self.style = Style::Prose;
    }

    fn row(&mut self, row: ElementRef<'_>, depth: usize) {
        self.end_line();
        for (place, cell) in row.child_elements().enumerate() {
            if place > 0 {
                self.text.truncate(self.text.trim_end_matches(' ').len());
                self.text.push('\t');
            }
            // A cell of a table of examples may break its long value into lines.
            let start = self.lines.len();
            self.children(cell, depth + 1);
            if self.lines[start..].iter().all(|line| line.style == Style::Prose)
                && self.lines.len() - start < 30
            {
                let parts: Vec<_> = self.lines.drain(start..).map(|line| line.text).collect();
                self.text.insert_str(0, &parts.concat());
            }
        }
        self.end_line();
    }

    fn words(&mut self, text: &str) {
        let is_in_code = self.text.rfind(CODE_START) > self.text.rfind(CODE_END);
        for letter in tidy(text).chars().filter(|letter| !is_mark(*letter)) {
            match letter {
                _ if self.style == Style::Verbatim => self.text.push(letter),
                // Spaces inside a string of an example count.
                ' ' if is_in_code || !self.text.ends_with(['\t', '\n']) => self.text.push(' '),
                ' ' | '\n' | '\t' if self.text.is_empty() || self.text.ends_with([' ', '\t']) => {}
                '\n' | '\t' => self.text.push(' '),
                _ => self.text.push(letter),
            }
        }
    }

    fn end_line(&mut self) {
        if self.style == Style::Verbatim {
            if !self.text.is_empty() && !self.text.ends_with('\n') {
                self.text.push('\n');
            }
            return;
        }
        let text = std::mem::take(&mut self.text);
        if !text.trim().is_empty() {
            self.lines.push(Line::new(text.trim_matches(' ').to_owned(), self.style));
        }
    }
}

/// AtCoder's Markdown shows a format as a quotation.
fn is_only_formulas(quotation: ElementRef<'_>) -> bool {
    quotation.child_elements().next().is_some_and(|first| {
        first
            .first_child()
            .is_some_and(|start| !start.value().as_text().is_some_and(|text| text.contains("출처")))
    }) && !pattern!(r"[a-z]{2} [a-z]{2,} [a-z]{2}|[가-힣]").is_match(&quotation.text().collect::<String>())
}

/// The TeX of an element that is a rendered formula.
fn formula(element: ElementRef<'_>) -> Option<String> {
    let name = element.value().name();
    if name == "script" {
        return element.attr("type")?.starts_with("math/tex").then(|| element.text().collect());
    }
    // MathJax 2 keeps the TeX in a script after the drawing, but a browser's copy leaves scripts out.
    let has_script = || {
        element.next_siblings().find_map(ElementRef::wrap).is_some_and(|next| next.value().name() == "script")
    };
    let is_drawn = has_class(element, "katex") || (has_class(element, "MathJax") && !has_script());
    if name != "mjx-container" && name != "math" && !is_drawn {
        return None;
    }
    let is_source =
        |each: &ElementRef<'_>| each.value().name() == "annotation" || has_class(*each, "mjx-copytext");
    if let Some(source) = element.descendent_elements().find(is_source) {
        let tex: String = source.text().collect();
        return Some(pattern!(r"^\s*(?:\$+|\\[(\[])|(?:\$+|\\[)\]])\s*$").replace_all(&tex, "").into_owned());
    }
    Some(mathml(element.descendent_elements().find(|each| each.value().name() == "math")?, 0))
}

fn mathml(element: ElementRef<'_>, depth: usize) -> String {
    let parts: Vec<_> = element
        .child_elements()
        .filter(|_| depth < LineCollector::DEEPEST)
        .map(|part| mathml(part, depth + 1))
        .collect();
    match (element.value().name(), &parts[..]) {
        ("msup", [base, power]) => format!("{base}^{{{power}}}"),
        ("msub", [base, index]) => format!("{base}_{{{index}}}"),
        ("msubsup", [base, index, power]) => format!("{base}_{{{index}}}^{{{power}}}"),
        ("mfrac", [above, below]) => format!("({above})/({below})"),
        (_, []) => element.text().collect(),
        _ => parts.concat(),
    }
}
