//! The kinds of a query, which a statement lists as `1 x y : what it does`.

use super::plan::{Line, Mention};
use crate::formula::{Expr, Formula};
use crate::page::Section;
use crate::sentence::Sentence;

/// The longest list of forms in the statement, each as a line that begins with its word.
pub(super) fn find(sentences: &[Sentence]) -> Vec<Line> {
    let in_section = |section: Section| {
        let starts = sentences.iter().enumerate().filter(|(at, sentence)| {
            sentence.section == section
                && (*at == 0 || sentences[at - 1].line != sentence.line || sentence.is_picture)
        });
        let mut forms: Vec<Line> = Vec::new();
        for form in starts.filter_map(|(at, sentence)| form(at, sentence)) {
            if forms.iter().all(|earlier| earlier.mentions[0].term != form.mentions[0].term) {
                forms.push(form);
            }
        }
        Some(forms).filter(|forms| forms.len() > 1 && forms.iter().any(|form| form.mentions.len() > 1))
    };
    in_section(Section::Input).or_else(|| in_section(Section::Story)).unwrap_or_default()
}

fn form(number: usize, sentence: &Sentence) -> Option<Line> {
    let shape = pattern!(
        r#"^(?:(?:type|query|operation) N\d{3}[:.,]? (?:\(format:? )?)?["«]?((?:[LNT]\d{3}|[a-z_]+|[-+?!])(?: ?[LNT]\d{3}| [a-z]\b)*)["»)]? ?(?:$|[:—–(]|- |, )"#
    );
    let drawn = shape.captures(&sentence.text)?.get(1)?;
    let mut words = Vec::new();
    for piece in pattern!(r"[A-Z]\d{3}|[^ A-Z]+").find_iter(drawn.as_str()) {
        match sentence.atom(piece.as_str()).map(|atom| (&atom.formula, &atom.text)) {
            Some((Formula::Term(Expr::Text(text)), _)) => {
                words.extend(text.split_whitespace().map(|word| (word.to_owned(), None)))
            }
            Some((Formula::Term(term), text)) => words.push((text.clone(), Some(term.clone()))),
            Some(_) => return None,
            None => words.push((piece.as_str().to_owned(), None)),
        }
    }
    // Prose is in lower case, and the input keeps the statement's own capitals.
    let (word, _) = words.first()?;
    let start = sentence.source.to_ascii_lowercase().find(&word.to_ascii_lowercase())?;
    let mut terms = vec![Expr::Text(sentence.source[start..start + word.len()].to_owned())];
    for (text, term) in &words[1..] {
        let name = pattern!(r"^([A-Za-z]+)(?:_\{?(\w)\}?)?$").captures(text).map(|found| {
            Expr::Name(
                found[1].to_owned(),
                found
                    .get(2)
                    .map(|index| Expr::Name(index.as_str().to_owned(), Vec::new()))
                    .into_iter()
                    .collect(),
            )
        });
        terms.push(term.clone().or(name).filter(|term| matches!(term, Expr::Name(..)))?);
    }
    let mention = |term| Mention {
        term: Some(term),
        is_single: true,
        sentence: number,
        place: drawn.range(),
        ..Mention::default()
    };
    Some(Line { mentions: terms.into_iter().map(mention).collect(), sentence: number, ..Line::default() })
}
