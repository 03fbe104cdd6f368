//! A format that is drawn as a block of names and dots, as on AtCoder.

use super::forms;
use super::model::{Kind, Role};
use super::names::{any_item, extent};
use super::plan::{Line, Mention, Plan, Step, Times};
use crate::formula::{Expr, Formula};
use crate::page::Section;
use crate::sentence::{ATOM, Sentence};

/// One line of a picture.
#[derive(Clone, Debug)]
struct Drawn {
    sentence: usize,
    /// Names, runs and texts. None on a line of dots.
    terms: Vec<Expr>,
    is_glued: bool,
}

impl Drawn {
    /// What the lines of one block have in common.
    fn outline(&self) -> Vec<Option<&str>> {
        self.terms.iter().map(Expr::base).collect()
    }

    /// The role of a line such as `case_1`, which stands for lines that are drawn further on.
    fn placeholder(&self) -> Option<Role> {
        let [term] = &self.terms[..] else { return None };
        let word = term.base()?.to_lowercase();
        match () {
            () if word.contains("case") || word.contains("test") => Some(Role::Cases),
            () if word.len() >= 4 && word.chars().all(|letter| letter.is_ascii_alphabetic()) => {
                Some(Role::Choice)
            }
            () => None,
        }
    }
}

pub(super) fn plan(sentences: &[Sentence]) -> Option<Plan> {
    let numbered: Vec<_> = sentences
        .iter()
        .enumerate()
        .filter(|(_, each)| each.is_picture && each.section == Section::Input)
        .collect();
    let pictures = numbered.chunk_by(|(_, one), (_, next)| one.line == next.line);
    let pictures = pictures
        .map(|lines| lines.iter().map(|(at, sentence)| draw(*at, sentence)).collect::<Option<Vec<_>>>());
    let pictures: Vec<_> = pictures.collect::<Option<_>>()?;
    let mut plan = Plan { told: numbered.iter().map(|(at, _)| *at).collect(), ..Plan::default() };
    let (first, mut rest) = pictures.split_first()?;
    add(&mut plan, first, &mut rest, sentences)?;
    // A case may be drawn with no placeholder for it above.
    if let [case] = rest.iter().filter(|_| plan.steps.len() == 1).collect::<Vec<_>>()[..] {
        plan.steps.push(Step::Cases);
        add(&mut plan, case, &mut &[][..], sentences)?;
    }
    Some(plan)
}

fn draw(number: usize, sentence: &Sentence) -> Option<Drawn> {
    let (mut terms, mut is_glued, mut follows_dots) = (Vec::<Expr>::new(), false, false);
    for piece in pattern!(r"[A-Z]\d{3}|[a-z]+(?:_\{?[A-Z]\d{3}\}?)?|[.…⋮:︙]+").find_iter(&sentence.text)
    {
        let term = match (sentence.atom(piece.as_str()), piece.as_str()) {
            (Some(atom), _) => match &atom.formula {
                Formula::Term(term) => term.clone(),
                _ => return None,
            },
            (None, word) if word.starts_with(char::is_alphabetic) => Expr::Name(word.to_owned(), Vec::new()),
            _ => {
                follows_dots = true;
                continue;
            }
        };
        is_glued |= piece.start() >= ATOM
            && sentence.atom(sentence.text.get(piece.start() - ATOM..).unwrap_or_default()).is_some();
        let is_kin = |earlier: &Expr| stem(earlier).is_some() && stem(earlier) == stem(&term);
        let kin = terms.iter().rev().take_while(|earlier| is_kin(earlier)).count();
        let has_run = terms[terms.len() - kin..].iter().any(|earlier| matches!(earlier, Expr::Run(..)));
        let is_run =
            kin > 0 && (std::mem::take(&mut follows_dots) || has_run || matches!(term, Expr::Run(..)));
        let end = |term: &Expr, is_last| match term {
            Expr::Run(first, last) => (**if is_last { last } else { first }).clone(),
            other => other.clone(),
        };
        let joined = is_run.then(|| terms.drain(terms.len() - kin..).next()).flatten();
        terms.push(
            joined
                .map_or(term.clone(), |first| Expr::Run(end(&first, false).into(), end(&term, true).into())),
        );
    }
    // Many numbered names in a row are a list, with or without dots. A few may each have bounds of their own.
    if let [first, _, .., last] = &terms[..]
        && terms.iter().all(|term| matches!(term, Expr::Name(base, _) if Some(&**base) == first.base()))
        && extent(first, last).is_some_and(|(_, count)| count.constant() == Some(terms.len() as i128))
        && (is_glued || terms.len() > 4 || matches!(first, Expr::Name(_, subscripts) if subscripts.len() > 1))
    {
        terms = vec![Expr::Run(first.clone().into(), last.clone().into())];
    }
    Some(Drawn { sentence: number, terms, is_glued })
}

/// A name without the subscript that copying has run into it.
fn stem(term: &Expr) -> Option<&str> {
    match term {
        Expr::Name(base, subscripts) if subscripts.is_empty() && base.len() == 2 => base.get(..1),
        Expr::Run(first, _) => stem(first),
        other => other.base(),
    }
}

fn add(plan: &mut Plan, lines: &[Drawn], later: &mut &[Vec<Drawn>], sentences: &[Sentence]) -> Option<()> {
    let mut at = 0;
    while at < lines.len() {
        let Some((period, length, first, count)) = repetition(&lines[at..]) else {
            plan.steps.push(Step::Line(line(&lines[at], None, Times::Once)?));
            at += 1;
            continue;
        };
        let (body, last) = (&lines[at..at + period], &lines[at + length - period..at + length]);
        at += length;
        match body[0].placeholder().filter(|_| period == 1) {
            Some(role) => placeholder(plan, role, count, &body[0], later, sentences)?,
            None => {
                plan.steps.push(Step::Open { count, role: Role::Rows, first });
                for (drawn, last) in body.iter().zip(last) {
                    plan.steps.push(Step::Line(line(drawn, Some(last), Times::Once)?));
                }
                plan.steps.push(Step::Close);
            }
        }
    }
    Some(())
}

fn placeholder(
    plan: &mut Plan,
    role: Role,
    count: Expr,
    drawn: &Drawn,
    later: &mut &[Vec<Drawn>],
    sentences: &[Sentence],
) -> Option<()> {
    let is_form = |drawn: &Drawn| drawn.terms.first().is_some_and(|first| first.base().is_none());
    if role == Role::Choice && later.iter().flatten().all(is_form) {
        let mut forms = std::mem::take(later)
            .iter()
            .flatten()
            .map(|drawn| line(drawn, None, Times::Once))
            .collect::<Option<Vec<_>>>()?;
        if forms.is_empty() {
            forms = forms::find(sentences);
        }
        plan.told.extend(forms.iter().map(|form| form.sentence));
        let line = Line { times: Times::Counted(count), forms, sentence: drawn.sentence, ..Line::default() };
        return line.has_names().then(|| plan.steps.push(Step::Line(line)));
    }
    let (body, rest) = later.split_first()?;
    *later = rest;
    plan.steps.push(Step::Open {
        count,
        role: if role == Role::Cases { role } else { Role::Rows },
        first: 1,
    });
    add(plan, body, later, sentences)?;
    plan.steps.push(Step::Close);
    Some(())
}

/// If a block begins at the first line: the lines of one round and of the whole, its first number and its count.
fn repetition(lines: &[Drawn]) -> Option<(usize, usize, i128, Expr)> {
    let same = |one: &Drawn, other: &Drawn| {
        let stems =
            |drawn: &Drawn| drawn.terms.iter().map(|term| stem(term).map(str::to_owned)).collect::<Vec<_>>();
        one.outline() == other.outline()
            || stems(one) == stems(other)
            || (one.terms.len() != other.terms.len() && stems(one).first() == stems(other).first())
    };
    (1..=4).filter(|period| 2 * period <= lines.len()).find_map(|period| {
        let (mut length, mut rounds, mut has_dots) = (period, 1, false);
        let body = Some(&lines[..period]).filter(|body| body.iter().all(|drawn| !drawn.terms.is_empty()))?;
        loop {
            let dots = lines[length..].iter().take_while(|drawn| drawn.terms.is_empty()).count();
            let next = lines.get(length + dots..length + dots + period);
            if !next.is_some_and(|next| next.iter().zip(body).all(|(one, other)| same(one, other))) {
                break;
            }
            (length, rounds, has_dots) = (length + dots + period, rounds + 1, has_dots || dots > 0);
        }
        let (first, last) = (row_number(&body[0])?, row_number(&lines[length - period])?);
        let is_block = has_dots || rounds > 2 || (rounds == 2 && matches!(body[0].terms[0], Expr::Run(..)));
        let (start, count) = extent(&first, &last).filter(|_| is_block)?;
        Some((period, length, start, count))
    })
}

/// A line's first name with only the subscript that numbers its row.
fn row_number(drawn: &Drawn) -> Option<Expr> {
    let first = match drawn.terms.first()? {
        Expr::Run(first, _) => first,
        other => other,
    };
    let Expr::Name(base, subscripts) = first else { return None };
    // `A_{11}` has lost the comma between its row and its column.
    let row = match (subscripts.first(), drawn.terms.first()) {
        (Some(Expr::Number(digits)), Some(Expr::Run(..))) if subscripts.len() == 1 && digits.len() == 2 => {
            Some(Expr::Number(digits[..1].to_owned()))
        }
        (Some(Expr::Name(name, _)), Some(Expr::Run(..))) if subscripts.len() == 1 && name.len() == 2 => {
            Some(Expr::Name(name[..1].to_owned(), Vec::new()))
        }
        (row, _) => row.cloned(),
    };
    Some(Expr::Name(base.clone(), row.into_iter().collect()))
}

/// The line of a plan. `last` is the same line in its block's last round.
fn line(drawn: &Drawn, last: Option<&Drawn>, times: Times) -> Option<Line> {
    let mention = |term: &Expr| {
        let mut mention = Mention {
            sentence: drawn.sentence,
            is_single: true,
            term: Some(term.clone()),
            ..Mention::default()
        };
        match term {
            Expr::Run(first, end) => {
                let (start, count) = last.and_then(|_| columns(first, end)).or_else(|| extent(first, end))?;
                let count = if last.is_some() { in_any_row(&count) } else { count };
                (mention.term, mention.count, mention.first) =
                    (Some(any_item(first, end)), Some(count), Some(start));
                (mention.is_letters, mention.kind) =
                    (drawn.is_glued, if drawn.is_glued { Kind::Text } else { Kind::Unknown });
            }
            Expr::Name(..) if last.is_some() => mention.term = Some(in_any_row(term)),
            Expr::Name(..) | Expr::Text(_) | Expr::Number(_) => {}
            Expr::Call("|", _) => mention.term = Some(Expr::Name("length".to_owned(), Vec::new())),
            _ => return None,
        }
        Some(mention)
    };
    let mentions =
        drawn.terms.iter().map(mention).collect::<Option<Vec<_>>>().filter(|found| !found.is_empty())?;
    Some(Line {
        times,
        mentions,
        sentence: drawn.sentence,
        is_spaced: !drawn.is_glued,
        is_each: true,
        ..Line::default()
    })
}

/// The extent of `A_{11} … A_{1W}`, whose subscripts have no commas.
fn columns(first: &Expr, last: &Expr) -> Option<(i128, Expr)> {
    let (Expr::Name(_, firsts), Expr::Name(_, lasts)) = (first, last) else { return None };
    let ([Expr::Number(start)], [end]) = (&firsts[..], &lasts[..]) else { return None };
    let start: i128 = start.get(1..)?.parse().ok()?;
    let end = match end {
        Expr::Binary(_, "*", width) => (**width).clone(),
        Expr::Number(digits) => Expr::Number(digits.get(1..)?.to_owned()),
        _ => return None,
    };
    Some((start, end.plus(1 - start)))
}

/// A term of a block's first row, as it stands in any row.
fn in_any_row(term: &Expr) -> Expr {
    match term {
        Expr::Name(base, subscripts) if !subscripts.is_empty() => {
            let index = Expr::Name("i".to_owned(), Vec::new());
            Expr::Name(base.clone(), std::iter::once(index).chain(subscripts[1..].iter().cloned()).collect())
        }
        Expr::Name(base, _) if base.ends_with(|letter: char| letter.is_ascii_digit()) => any_item(term, term),
        _ => term.map(&mut |part| Some(in_any_row(part))).unwrap_or_else(|| term.clone()),
    }
}
