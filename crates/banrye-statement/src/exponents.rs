//! Powers that copying has flattened: `10^5` pasted from a browser is `105`.

use crate::formula::{Expr, Formula};
use crate::page::Section;
use crate::sentence::Sentence;

/// The powers of two that statements use as bounds.
const BITS: [&str; 6] = ["30", "31", "32", "60", "63", "64"];

/// Reads such numbers in bounds as powers. It gives each such number once, with its power.
pub(crate) fn restore(sentences: &mut [Sentence]) -> Vec<(String, String)> {
    let mut questions = Vec::new();
    for sentence in sentences.iter_mut().filter(|each| !each.is_picture && each.section != Section::Output) {
        let own: Vec<_> = sentence
            .text
            .match_indices(['N', 'R', 'T'])
            .filter_map(|(at, _)| sentence.text.get(at + 1..at + 4)?.parse::<usize>().ok())
            .collect();
        let is_story = sentence.section == Section::Story;
        for atom in own {
            let terms: Vec<&mut Expr> = match &mut sentence.atoms[atom].formula {
                Formula::Relation(chain) => chain.groups.iter_mut().flatten().collect(),
                Formula::Term(term) if !is_story => vec![term],
                _ => Vec::new(),
            };
            for term in terms {
                *term = restored(term, &mut |digits, power| questions.push((digits, power)));
            }
        }
    }
    questions.sort();
    questions.dedup();
    questions
}

fn restored(term: &Expr, note: &mut dyn FnMut(String, String)) -> Expr {
    let Expr::Number(digits) = term else {
        return term.map(&mut |part| Some(restored(part, note))).unwrap_or_else(|| term.clone());
    };
    let of_ten = digits.strip_prefix("10").filter(|power| {
        !power.starts_with('0') && power.parse().is_ok_and(|power: u8| (2..=18).contains(&power))
    });
    let of_two = digits.strip_prefix('2').filter(|power| BITS.contains(power));
    let Some((base, power)) = of_ten.map(|power| (10, power)).or(of_two.map(|power| (2, power))) else {
        return term.clone();
    };
    note(digits.clone(), format!("{base}^{power}"));
    Expr::number(base).binary("^", Expr::Number(power.to_owned()))
}
