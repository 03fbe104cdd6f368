//! What a statement promises about the values of a layout.
//!
//! Formulas are read first, then phrases, and each blanks the words that it has understood. What is left of a
//! sentence decides whether it is listed as unread. The story comes last and only supplies what is lacking.

mod alternatives;
mod chain;
mod claim;
mod distinct;
mod graph;
mod letters;
mod phrases;
mod ranges;
mod reader;
mod relations;
mod subject;
mod unread;
mod wording;

pub(crate) use self::claim::{Claim, Fact, Scope, Side};
pub(crate) use self::letters::{class, escaped};
use self::reader::Reader;
pub(crate) use self::unread::makes_promise;
use crate::formula::Expr;
use crate::layout::{Kind, Layout};
use crate::page::Section;
use crate::sentence::Sentence;

type Pass = fn(&mut Reader);

/// The facts, and the sentences that may say more.
pub(crate) fn read(layout: &mut Layout, sentences: &[Sentence]) -> (Vec<Fact>, Vec<usize>) {
    mark_strings(layout, sentences);
    let readable = |number: usize, sentence: &Sentence| match sentence.section {
        _ if sentence.is_picture
            || (unread::is_aside(sentence)
                && sentence.section != Section::Story
                && !layout.told.contains(&number)) =>
        {
            0
        }
        Section::Story | Section::Output if makes_promise(sentence) => sentence.text.len(),
        Section::Story if !sentence.is_korean && unread::is_aside(sentence) => 0,
        Section::Story => unread::setting(sentence),
        Section::Output => 0,
        _ => sentence.text.len(),
    };
    let blanked = |(number, sentence): (usize, &Sentence)| {
        let end = readable(number, sentence);
        sentence.text[..end].to_owned() + &" ".repeat(sentence.text.len() - end)
    };
    let rest = sentences.iter().enumerate().map(blanked).collect();
    let is_used = vec![false; sentences.len()];
    let mut reader = Reader {
        layout,
        sentences,
        facts: Vec::new(),
        rest,
        is_used,
        at: 0,
        last_subject: Vec::new(),
        loosely_bounded: Vec::new(),
    };
    let all: Vec<_> = (0..sentences.len()).filter(|at| !reader.rest[*at].trim().is_empty()).collect();
    let (story, told): (Vec<_>, Vec<_>) =
        all.iter().partition(|at| matches!(sentences[**at].section, Section::Story | Section::Output));
    let words = |reader: &mut Reader| {
        // Its letters show that a value is a string, and so what "its length" means.
        if !letters::names_alphabet(reader) || letters::read(reader).is_none() {
            phrases::read(reader);
            letters::read(reader);
        } else {
            phrases::read(reader);
        }
    };
    // A formula is tried again after the phrases, which may have named a length that it bounds.
    let passes: [(&[usize], Pass); 6] = [
        (&all, phrases::permissions),
        (&told, relations::read),
        (&told, words),
        (&story, relations::read),
        (&story, words),
        (&told, relations::read),
    ];
    for (numbers, pass) in passes {
        for number in numbers {
            reader.at = *number;
            pass(&mut reader);
        }
    }
    letters::legend(&mut reader);
    letters::quoted(&mut reader);
    for number in 0..sentences.len() {
        reader.at = number;
        graph::numbering(&mut reader);
    }
    graph::implied_tree(&mut reader);
    let is_unread = |number: &usize| {
        reader.at = *number;
        unread::is_unread(&reader)
    };
    let unread = all.into_iter().filter(is_unread).collect();
    (reader.facts, unread)
}

/// Bars around a name are its length if it is a string, and a sample of digits does not show that it is one.
fn mark_strings(layout: &mut Layout, sentences: &[Sentence]) {
    for sentence in
        sentences.iter().filter(|sentence| matches!(sentence.section, Section::Constraints | Section::Input))
    {
        let said = pattern!(r"((?:T\d{3}(?:,| and|, and)? )+)(?:is an? |are |each )?(?:(?:non-empty|binary) )?(?:strings?|consists?)\b").captures(&sentence.text);
        let named = said
            .and_then(|found| found.get(1))
            .into_iter()
            .flat_map(|names| sentence.terms_in(names.range()).map(|(_, term)| term));
        // No magnitude is said to be at least 1.
        let measured =
            sentence.relations().flat_map(|(_, chain)| chain.links()).filter_map(|link| match link {
                (low, "<=" | "==", Expr::Call("|", inside)) if low.constant() > Some(0) => {
                    inside.first().filter(|inside| {
                        inside.base().is_some_and(|base| matches!(&*base.to_lowercase(), "s" | "t" | "w"))
                    })
                }
                _ => None,
            });
        for var in named
            .chain(measured)
            .flat_map(|term| layout.resolve(term))
            .filter_map(|meaning| meaning.var())
            .collect::<Vec<_>>()
        {
            if layout.vars[var].kind == Kind::Unknown
                && !layout.is_count(var)
                && layout.vars[var].items == crate::layout::Items::One
            {
                layout.vars[var].kind = Kind::Text;
            }
        }
    }
}
