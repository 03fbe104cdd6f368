//! A format that is told in sentences, as on Codeforces and Baekjoon.
//!
//! The phrases that name a line cut a sentence into clauses. Each clause starts a line, or says more of the last.

use std::ops::Range;

use super::forms;
use super::mentions::Clause;
use super::model::{Kind, Spelling};
use super::plan::{Line, Mention, Plan, Step, Times};
use super::wording::{CLOSINGS, PLACES, Place};
use crate::formula::Expr;
use crate::page::Section;
use crate::sentence::Sentence;
use crate::template::{self, Found};

const ORDINALS: [&str; 10] =
    ["첫", "둘 두 다음", "셋 세", "넷 네", "다섯", "여섯", "일곱", "여덟", "아홉", "열"];

struct ProseReader<'a> {
    sentences: &'a [Sentence],
    plan: Plan,
    /// The names of the lines so far.
    known: Vec<String>,
}

pub(super) fn plan(sentences: &[Sentence]) -> Option<Plan> {
    let mut reader = ProseReader { sentences, plan: Plan::default(), known: Vec::new() };
    let forms = forms::find(sentences);
    let is_in_form =
        |sentence: &Sentence| forms.iter().any(|form| sentences[form.sentence].line == sentence.line);
    for (number, sentence) in sentences.iter().enumerate() {
        if sentence.section == Section::Input && !sentence.is_picture && !is_in_form(sentence) {
            reader.sentence(number);
        }
    }
    let mut plan = reader.plan;
    let terms = sentences.iter().flat_map(|sentence| sentence.terms_in(0..sentence.text.len()));
    let is_grid = |term: &&Expr| matches!(term, Expr::Binary(one, "*", other) if one.base().is_some() && other.base().is_some());
    plan.products = terms.map(|(_, term)| term).filter(is_grid).cloned().collect();
    let says = |template: &template::Template| {
        sentences.iter().any(|each| each.section == Section::Input && template.is_match(&each.text))
    };
    let counts = plan
        .steps
        .iter()
        .filter_map(|step| if let Step::Line(line) = step { Some(line) } else { None })
        .flat_map(|line| {
            let times = if let Times::Counted(count) = &line.times { Some(count) } else { None };
            line.mentions.iter().filter_map(|mention| mention.count.as_ref()).chain(times)
        });
    plan.counts = counts.flat_map(Expr::all).filter_map(Expr::base).map(str::to_owned).collect();
    let is_sign =
        |term: &Expr| matches!(term, Expr::Text(text) if text.len() == 1 && text.parse::<u8>().is_err());
    let mut told = sentences.iter().filter(|each| each.section == Section::Input);
    let has_signs = told.any(|each| each.terms_in(0..each.text.len()).any(|(_, term)| is_sign(term)));
    plan.is_glued = has_signs || says(template!("(?:공백|빈 칸|띄어쓰기)(?:이|은)? 없이|붙어서|붙여서"));
    plan.is_spaced = says(template!("사이에는? (?:공백|빈 칸)|각 (?:수|숫자|칸|값)[은는] (?:공백|빈 칸)"));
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
        true => template!("주어[지진집져]|입력[된되받으]|입력을? 받|들어[온오]|이루어[져진]|구성[된되]|포함하|나온다|(?:들어|적혀|쓰여) 있다|시작한다").is_match(text),
        false => template!("contain(?:s|ing)?|consist(?:s|ing)?|follows?|given|gives|has|have|holds?|describes?|begins?|starts?|there (?:is|are|will be)|provided?s?|represents|input (?:is|will be)|(?:case|test) is|followed by|comes?|goes").is_match(text),
    }
}

impl ProseReader<'_> {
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

    /// Takes back a line that has turned out to be the heading of others, as "the next lines describe the cases" is.
    fn drop_container(&mut self) {
        let is_empty = |line: &Line| {
            line.mentions
                .iter()
                .all(|mention| mention.term.is_none() && mention.count.is_none() && !mention.is_single)
        };
        let last = self.plan.steps.iter().rposition(|step| matches!(step, Step::Line(_)));
        if let Some(last) = last.filter(|last| matches!(&self.plan.steps[*last], Step::Line(line) if is_empty(line) && (*last > 0 || line.times != Times::Once))) {
  self.plan.steps.remove(last);
 }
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
        let rest = &sentence.text[found.slot("low").map_or(0, |word| word.start())..];
        let written =
            pattern!(r"^(?:N\d{3} ?)+").find(rest).map_or(1, |words| words.as_str().matches('N').count());
        let counted = template!("^{value}[이가] {count} 개")
            .find(rest)
            .next()
            .and_then(|found| found.value("count", sentence)?.constant());
        let copies = counted.and_then(|count| usize::try_from(count).ok()).unwrap_or(written).min(20);
        self.plan.closing = Some(word.map(|word| vec![word; copies].join(" ")));
        self.plan.told.push(number);
        word.is_some() || !self.plan.steps.is_empty()
    }

    fn clause(&mut self, number: usize, range: Range<usize>, places: &[(Place, Found)]) {
        let sentence = &self.sentences[number];
        let mut text = " ".repeat(range.start)
            + &sentence.text[range.clone()]
            + &" ".repeat(sentence.text.len() - range.end);
        let manner = pattern!(
            r"(?:하나의 |한 개의 )?(?:공백|빈 ?칸|띄어쓰기|스페이스)[가-힣 ]{0,3} ?(?:한 ?[개칸] ?|하나[를로] ?)?(?:사이[에로] ?두고|구분[가-힣]*|기준으로|경계로|간격으로)|(?:순서|차례)대로|입력(?:의|으로|은)|하나 이상의|(?:한|두|세) 줄로"
        );
        let blanks: Vec<_> = places
            .iter()
            .map(|(_, found)| {
                found.place().start..found.slot("keep").map_or(found.place().end, |kept| kept.start())
            })
            .chain(manner.find_iter(&text).map(|found| found.range()))
            .collect();
        for blank in blanks {
            text.replace_range(blank.clone(), &" ".repeat(blank.len()));
        }
        let whole = &sentence.text[range];
        let has = |wanted: Place| places.iter().any(|(place, _)| *place == wanted);
        let is_placed = has(Place::Next) || has(Place::Lines);
        let mentions =
            Clause { sentence, number, text, is_placed: is_placed || has(Place::Each), known: &self.known }
                .mentions();
        let mut line = Line {
            times: times(sentence, places),
            mentions,
            forms: Vec::new(),
            sentence: number,
            is_doubtful: !is_placed && !self.plan.steps.is_empty(),
            is_spaced: pattern!(r"space|blank|공백|빈 ?칸").is_match(whole)
                && !pattern!(r"without|no space|없이").is_match(whole),
            is_spread: has(Place::Spread),
            is_each: has(Place::Each)
                || pattern!(r"\beach\b|각각|씩|[ -]th\b")
                    .is_match(&pattern!(r"each (?:test|case|data)").replace(whole, "")),
        };
        let is_concrete = line.has_names()
            || line.mentions.iter().any(|mention| mention.count.is_some() || mention.is_single);
        let is_new = |mention: &Mention| {
            mention
                .term
                .as_ref()
                .and_then(Spelling::of)
                .is_none_or(|name| !self.known.contains(&name.joined()))
        };
        line.is_doubtful |=
            (!is_concrete || !line.mentions.iter().any(is_new)) && !self.plan.steps.is_empty();
        let is_about_cases = pattern!(r"(?:multiple|several|number of|one or more|many)(?: \w+)? (?:test|case|data ?set)|여러 (?:개의 )?(?:테스트|케이스)|개의 테스트").is_match(whole);
        if is_about_cases
            && !is_placed
            && !(line.has_names() && self.plan.steps.is_empty() && !sentence.is_korean)
        {
            self.plan.told.push(number);
            self.plan.closing.get_or_insert(None);
            return;
        }
        let gives = gives(sentence, whole)
            || (self.plan.steps.is_empty() && line.has_names() && line.mentions[0].kind != Kind::Unknown);
        let is_of_case =
            has(Place::Case) && (is_placed || gives) && !is_about_cases && !whole.contains("sum");
        let begins = template!(r"first (?:line|one|of|contains)|only line").is_match(whole)
            || template!("첫(?:째|번째| 번째)? 줄").is_match(whole);
        let is_of_round = template!(r"first line (?:of|in) (?:each|the|a|every) (?:{word} )?(?:description|query|scenario|block|group|question)").is_match(whole) && !is_of_case;
        if is_of_case && is_concrete || begins || is_of_round {
            self.drop_container();
        }
        // A second "first line" is that of a case.
        let is_of_case = is_of_case || (begins && is_placed && self.plan.steps.len() == 1 && !is_of_round);
        if is_of_case || is_of_round {
            self.plan.steps.push(if is_of_case { Step::Cases } else { Step::Rounds });
            self.plan.told.push(number);
            // "Each case has two lines" is followed by what each of them holds.
            if !is_concrete && !line.is_each && line.times == Times::Once && !sentence.is_korean {
                return;
            }
        }
        if !is_concrete
            && line.times == Times::Once
            && template!(r"{value} (?:개의)? 줄로 (?:이루어|구성)").is_match(whole)
            && !template!("주어").is_match(whole)
        {
            return self.plan.told.push(number);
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
                last.is_doubtful = false;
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
                && (is_first
                    || is_new_case
                    || (line.has_names() || has(Place::Spread)) && !is_remark(sentence, whole, &line))
                && (is_concrete || sentence.is_korean || has(Place::Each) || has(Place::Spread)) =>
            {
                if (has(Place::Each) || has(Place::Spread))
                    && !is_new_case
                    && line.times == Times::Once
                    && !is_first
                    && line.mentions.iter().all(|mention| mention.count.is_none())
                {
                    line.times = Times::Unstated;
                }
                self.plan.steps.push(Step::Line(line.clone()));
            }
            // With no sample to try the format on, a line may be missing from it.
            _ => {
                return self.plan.passed_over.extend(
                    (gives
                        && sentence.is_korean
                        && template!("주어(?:진다|집니다|지고|지며)|입력(?:된다|받는다|을 받)")
                            .is_match(whole)
                        && !template!("순서대로|[은는] ").is_match(whole)
                        || is_placed && gives)
                        .then_some(number),
                );
            }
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
            let place = |slot| {
                let text = found.slot(slot)?.as_str();
                let ordinal =
                    ORDINALS.iter().position(|words| words.split(' ').any(|word| text.starts_with(word)));
                ordinal.map(|before| Expr::number(before as i128 + 1)).or_else(|| sentence.value(text))
            };
            Some(place("high")?.plus(1 - place("from")?.constant()?))
        })
    });
    match count {
        Some(count) if count.constant() == Some(1) => Times::Once,
        Some(count) if count.constant().is_some_and(|count| count < 5) && sentence.text.contains("줄로") => {
            Times::Once
        }
        Some(count) => Times::Counted(count),
        None if lines.is_empty() => Times::Once,
        None => Times::Unstated,
    }
}
