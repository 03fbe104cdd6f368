//! The lengths that a function's statement says are equal, which must be known before its layout is built.

use banrye_call::Value;

use crate::formula::Expr;
use crate::page::Section;
use crate::sentence::Sentence;

/// Each list of things that are said to be equal.
pub(super) fn find(sentences: &[Sentence], parameters: &[(String, Vec<Value>)]) -> Vec<Vec<Expr>> {
    [in_formulas(sentences), in_words(sentences, parameters)].concat()
}

fn in_formulas(sentences: &[Sentence]) -> Vec<Vec<Expr>> {
    let mut found = Vec::new();
    for (_, chain) in
        sentences.iter().filter(|each| each.section == Section::Constraints).flat_map(Sentence::relations)
    {
        let mut run = chain.groups[0].clone();
        for (operator, group) in chain.operators.iter().zip(&chain.groups[1..]) {
            if *operator != "==" {
                found.push(std::mem::take(&mut run));
            }
            run.extend(group.iter().cloned());
        }
        found.push(run);
    }
    found.retain(|equal| equal.len() > 1);
    let is_comma_list = |equal: &Vec<Expr>| {
        sentences.iter().flat_map(Sentence::relations).any(|(_, chain)| chain.groups.contains(equal))
    };
    found.retain(|equal| !is_comma_list(equal));
    found
}

/// The lengths that are said in words to be equal, and the sides that `n × m` gives to the only grid.
fn in_words(sentences: &[Sentence], parameters: &[(String, Vec<Value>)]) -> Vec<Vec<Expr>> {
    let is_grid = |(_, values): &&(String, Vec<Value>)| {
        values.iter().filter_map(Value::items).flatten().any(|row| row.items().is_some())
    };
    let grids: Vec<_> = parameters.iter().filter(is_grid).collect();
    let is_new =
        |side: &Expr| side.base().is_some_and(|base| parameters.iter().all(|(name, _)| name != base));
    let mut found = Vec::new();
    for sentence in sentences {
        let terms: Vec<_> = sentence.terms_in(0..sentence.text.len()).map(|(_, term)| term.clone()).collect();
        if template!("^{term} [은는] {term} [와과] (?:같|동일)").is_match(&sentence.text)
            && terms.iter().all(|term| matches!(term, Expr::Call("len", _)))
        {
            found.push(terms.clone());
        }
        let [(grid, _)] = grids[..] else { continue };
        for term in terms.iter().filter(|_| sentence.source.contains(grid)) {
            if let Expr::Binary(rows, "*", columns) = term
                && is_new(rows)
                && is_new(columns)
            {
                let length = |subscripts| Expr::Call("len", vec![Expr::Name(grid.clone(), subscripts)]);
                found.push(vec![length(Vec::new()), (**rows).clone()]);
                found.push(vec![length(vec![Expr::Name("i".to_owned(), Vec::new())]), (**columns).clone()]);
            }
        }
    }
    found
}
