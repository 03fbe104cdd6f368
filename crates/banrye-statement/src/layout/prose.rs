//! A format that is told in sentences, as on Codeforces and Baekjoon.
//!
//! The phrases that name a line cut a sentence into clauses. Each clause starts a line, or says more of the last.

use std::ops::Range;

use super::forms;
use super::mentions::Clause;
use super::model::Spelling;
use super::plan::{Line, Mention, Plan, Step, Times};
use super::wording::{CLOSINGS, PLACES, Place};
use crate::formula::Expr;
use crate::page::Section;
use crate::sentence::Sentence;
use crate::template::{self, Found};

const ORDINALS: [&str; 4] = ["첫", "둘 두", "셋 세", "넷 네"];

struct Reader<'a> {
    sentences: &'a [Sentence],
    plan: Plan,
    /// The names of the lines so far.
    known: Vec<String>,
}

pub(super) fn plan(sentences: &[Sentence]) -> Option<Plan> {
    let mut reader = Reader { sentences, plan: Plan::default(), known: Vec::new() };
    let forms = forms::find(sentences);
    let is_in_form =
        |sentence: &Sentence| forms.iter().any(|form| sentences[form.sentence].line == sentence.line);
    for (number, sentence) in sentences.iter().enumerate() {
        if sentence.section == Section::Input && !sentence.is_picture && !is_in_form(sentence) {
            reader.sentence(number);
        }
    }
    let mut plan = reader.plan;
    if let Some(line) =
        plan.last_line().filter(|line| !forms.is_empty() && !line.has_names() && line.times != Times::Once)
    {
        line.forms = forms.clone();
        plan.told.extend(forms.iter().map(|form| form.sentence));
    }
    plan.steps.iter().any(|step| matches!(step, Step::Line(_))).then_some(plan)
}

/// Whether the words say that something stands in the input.
fn gives(sentence: &Sentence, text: &str) -> bool {
    match sentence.is_korean {
        true => template!("주어[지진집]|입력[된되받으]|입력을 받|들어[온오]|이루어[져진]|구성[된되]|포함하").is_match(text),
        false => template!("contain(?:s|ing)?|consist(?:s|ing)?|follows?|given|gives|has|have|holds?|describes?|begins?|starts?|there (?:is|are|will be)|provided|input is").is_match(text),
    }
}

impl Reader<'_> {
    fn sentence(&mut self, number: usize) {
        let sentence = &self.sentences[number];
        if self.closing(number) {
            return;
        }
        let text = &sentence.text;
        let mut places = template::all(PLACES, sentence, text);
        places.retain(|(_, found)| !sentence.is_in_brackets(found.place().start));
        let (mut start, mut first) = (0, 0);
        for (nth, (place, found)) in places.iter().enumerate() {
            let so_far = start..found.place().start;
            let starts_line = matches!(place, Place::Next | Place::Lines)
                && self.is_complete(sentence, &so_far, &places[first..nth]);
            if starts_line {
                self.clause(number, so_far.clone(), &places[first..nth]);
                (start, first) = (so_far.end, nth);
            }
        }
        self.clause(number, start..text.len(), &places[first..]);
    }

    /// Whether the words so far have told a line of their own.
    fn is_complete(&self, sentence: &Sentence, range: &Range<usize>, places: &[(Place, Found)]) -> bool {
        let Some((_, last)) = places.iter().rfind(|(place, _)| matches!(place, Place::Next | Place::Lines))
        else {
            return sentence.is_korean
                && gives(sentence, &sentence.text[range.clone()])
                && sentence.text[range.clone()].contains('T');
        };
        let after = &sentence.text[last.place().end..range.end];
        after.contains('T') || gives(sentence, after) && after.len() > 20
    }

    fn closing(&mut self, number: usize) -> bool {
        let sentence = &self.sentences[number];
        let Some(((), found)) = template::all(CLOSINGS, sentence, &sentence.text).into_iter().next() else {
            return false;
        };
        let word = found.slot("low").map(|word| {
            sentence.atom(word.as_str()).map_or("0", |atom| match &atom.formula {
                crate::formula::Formula::Term(Expr::Text(text)) => text,
                _ => &atom.text,
            })
        });
        // A last line with names of its own is no closing line.
        if word.is_some()
            && sentence
                .terms_in(found.place())
                .any(|(_, term)| Spelling::of(term).is_some_and(|name| !self.known.contains(&name.joined())))
        {
            return false;
        }
        self.plan.closing = Some(word.map(str::to_owned));
        self.plan.told.push(number);
        word.is_some() || !self.plan.steps.is_empty()
    }

    fn clause(&mut self, number: usize, range: Range<usize>, places: &[(Place, Found)]) {
        let sentence = &self.sentences[number];
        let mut text = " ".repeat(range.start) + &sentence.text[range.clone()];
        let manner = pattern!(
            r"(?:하나의 |한 개의 )?(?:공백|빈 ?칸|띄어쓰기|스페이스)[가-힣 ]{0,3} ?(?:한 ?[개칸] ?|하나[를로] ?)?(?:사이[에로] ?두고|구분[가-힣]*|기준으로|경계로|간격으로)|(?:순서|차례)대로|입력(?:의|으로|은)"
        );
        let blanks: Vec<_> = places
            .iter()
            .map(|(_, found)| found.place())
            .chain(manner.find_iter(&text).map(|found| found.range()))
            .collect();
        for blank in blanks {
            text.replace_range(blank.clone(), &" ".repeat(blank.len()));
        }
        let whole = &sentence.text[range];
        let has = |wanted: Place| places.iter().any(|(place, _)| *place == wanted);
        let mentions = Clause { sentence, number, text, known: &self.known }.mentions();
        let mut line = Line {
            times: times(sentence, places),
            mentions,
            forms: Vec::new(),
            sentence: number,
            is_spaced: pattern!(r"space|blank|공백|빈 ?칸").is_match(whole)
                && !pattern!(r"without|no space|없이").is_match(whole),
            is_spread: has(Place::Spread),
            is_each: has(Place::Each) || pattern!(r"\beach\b|각각|씩|[ -]th\b").is_match(whole),
        };
        let is_placed = has(Place::Next) || has(Place::Lines);
        let is_concrete = line.has_names()
            || line.mentions.iter().any(|mention| mention.count.is_some() || mention.is_single);
        let is_about_cases = pattern!(r"(?:multiple|several|number of|one or more|many)(?: \w+)? (?:test|case|data ?set)|여러 (?:개의 )?(?:테스트|케이스)|개의 테스트").is_match(whole);
        if is_about_cases
            && !is_placed
            && !(line.has_names() && self.plan.steps.is_empty() && !sentence.is_korean)
        {
            self.plan.told.push(number);
            self.plan.closing.get_or_insert(None);
            return;
        }
        let gives = gives(sentence, whole);
        if has(Place::Case) && (is_placed || gives) && !is_about_cases && !whole.contains("sum") {
            self.plan.steps.push(Step::Cases);
            self.plan.told.push(number);
        }
        let is_first = self.plan.steps.iter().all(|step| matches!(step, Step::Cases));
        let is_new_case = matches!(self.plan.steps.last(), Some(Step::Cases));
        let last_open = self.plan.last_line().filter(|last| !last.has_names() && !is_placed);
        match last_open {
            Some(last)
                if (is_concrete && gives
                    || has(Place::Each)
                    || line.has_names() && last.times != Times::Once)
                    && (last.times != Times::Once || line.has_names())
                    && fills(last, &line) =>
            {
                let is_repeated = last.times != Times::Once;
                (last.mentions, last.is_each) =
                    (std::mem::take(&mut line.mentions), last.is_each || (is_repeated && line.is_each));
                last.is_spaced |= line.is_spaced;
                line.mentions.clone_from(&last.mentions);
            }
            _ if is_placed
                && (gives || is_concrete || line.times != Times::Once)
                && !is_remark(sentence, whole, &line) =>
            {
                self.plan.steps.push(Step::Line(line.clone()));
            }
            _ if gives
                && (is_first || is_new_case || line.has_names() && !is_remark(sentence, whole, &line))
                && (is_concrete || sentence.is_korean || has(Place::Each)) =>
            {
                if has(Place::Each) && !is_new_case && line.times == Times::Once && !is_first {
                    line.times = Times::Unstated;
                }
                self.plan.steps.push(Step::Line(line.clone()));
            }
            _ => return,
        }
        let names = line
            .mentions
            .iter()
            .filter(|mention| !mention.is_aside)
            .filter_map(|mention| Spelling::of(mention.term.as_ref()?));
        self.known.extend(names.map(|name| name.joined()));
        self.plan.told.push(number);
    }
}

/// Whether a later clause says more of a line than is known.
fn fills(last: &Line, later: &Line) -> bool {
    let is_counted = |mention: &Mention| mention.count.is_some() || mention.is_single;
    let stated = last.mentions.iter().filter(|mention| is_counted(mention)).count();
    stated == 0
        || (later.has_names()
            && last.mentions.iter().all(|mention| mention.count.is_none())
            && later.mentions.len() >= stated)
}

/// Whether a clause speaks of a line without bringing one, as in "the last line of the grid has no walls".
fn is_remark(sentence: &Sentence, whole: &str, line: &Line) -> bool {
    match sentence.is_korean {
        true => {
            !line.has_names()
                && line.times == Times::Once
                && !template!("주어[지진집]|입력[된되받]|입력을 받|들어[온오]|있|이루어|구성").is_match(whole)
        }
        false => template!("^(?:if|it is guaranteed|it's guaranteed|note that)").is_match(whole),
    }
}

fn times(sentence: &Sentence, places: &[(Place, Found)]) -> Times {
    let lines: Vec<_> =
        places.iter().filter(|(place, _)| *place == Place::Lines).map(|(_, found)| found).collect();
    let value = |found: &Found, name| found.value(name, sentence);
    let count = lines.iter().find_map(|found| {
        value(found, "count").or_else(|| {
            let from = found.slot("from")?.as_str();
            let ordinal =
                ORDINALS.iter().position(|words| words.split(' ').any(|word| from.starts_with(word)));
            let from =
                ordinal.map(|before| before as i128 + 1).or_else(|| sentence.value(from)?.constant())?;
            Some(value(found, "high")?.plus(1 - from))
        })
    });
    match count {
        Some(count) if count.constant() == Some(1) => Times::Once,
        // "Each case has two lines" is followed by what each of them holds.
        Some(count)
            if count.is_constant()
                && pattern!(r"(?:consists of|contains|has|described by|given in) +\w+ lines|줄로")
                    .is_match(&sentence.text)
                && !sentence.text.contains("each containing")
                && count.constant() < Some(5) =>
        {
            Times::Once
        }
        Some(count) => Times::Counted(count),
        None if lines.is_empty() => Times::Once,
        None => Times::Unstated,
    }
}
