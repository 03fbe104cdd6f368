//! What a phrase is about.
//!
//! In order of trust: the value that the same clause brings onto a line; the names before the phrase; the
//! variable that was introduced with the same noun; and for "these numbers", the latest that lack what it gives.

use std::ops::Range;

use super::reader::Reader;
use crate::formula::{Expr, VarId};
use crate::layout::Kind;
use crate::page::Section;
use crate::sentence::ATOM;

/// The subject of a phrase.
pub(super) struct Subject {
    /// The statement's own terms for it, if it is named.
    pub(super) terms: Vec<Expr>,
    pub(super) meanings: Vec<Expr>,
    /// Where its words end.
    pub(super) end: usize,
}

/// Words that could be said of any value.
const VAGUE: &str = "수 값 정수 숫자 자연수 원소 입력 각 각각 모든 모두 이 그 두 세 여기서 단 또한 이때 항상 주어지 입력되 입력으 입력되는 받 범위 이들 값들 수들 크기 길이 절댓값 문자열 문자 배열 범위 \
    number numbers value values integer integers element elements each every all the these those they it its them of in is are a an be will given input that \
    guaranteed both and string strings character characters length assume you may can has have line there \
    only consist consists contain contains positive";
/// Nouns for things that are worked out from the input, rather than read.
const DERIVED: &str = r"답|결과|합[은이 ]|차이|[ ]차[는가]|곱|개수|갯수|횟수|의 수|거리|깊이|번째|\b(?:answer|result|sum|total|product|difference|number of|distance|depth|count|first|second|last)\b";

impl Reader<'_> {
    /// `is_wanting` tells the variables that lack what the phrase gives.
    pub(super) fn subject(
        &self,
        place: &Range<usize>,
        is_wanting: &dyn Fn(VarId) -> bool,
    ) -> Option<Subject> {
        let of_vars = |vars: Vec<VarId>| {
            Some(Subject { terms: Vec::new(), meanings: vars.into_iter().map(Expr::Value).collect(), end: 0 })
                .filter(|found| !found.meanings.is_empty())
        };
        let named = self.named(place);
        let anchored = self.anchored(place).filter(|(start, _)| {
            named.as_ref().is_none_or(|(named, is_topic)| {
                !is_topic || (named.end <= *start + ATOM && !self.sentence().is_in_brackets(named.end))
            })
        });
        if let Some((_, vars)) = anchored {
            return of_vars(vars);
        }
        if let Some((named, _)) = named {
            return Some(named);
        }
        of_vars(self.by_noun(place, is_wanting))
    }

    /// The variables that the clause around a phrase introduces, and where their words begin.
    fn anchored(&self, place: &Range<usize>) -> Option<(usize, Vec<VarId>)> {
        let anchors: Vec<_> =
            self.layout.anchors.iter().filter(|anchor| anchor.sentence == self.at).collect();
        let text = &self.sentence().text;
        let is_attribute = self.sentence().is_korean
            && !self.sentence().is_in_brackets(place.start)
            && template!("주어[지진집]|입력[된되받]").is_match(&text[place.start..]);
        let around =
            anchors.iter().find(|anchor| anchor.place.start <= place.start && place.start < anchor.place.end);
        let (before, after) = (
            anchors.iter().rfind(|anchor| anchor.place.start <= place.start),
            anchors.iter().find(|anchor| anchor.place.start > place.start),
        );
        let chosen = around.or(if is_attribute { after.or(before) } else { before.or(after) })?;
        // "Two positive integers n and m" is about both.
        let row = self.layout.vars[chosen.var].row;
        let is_joined = |anchor: &&&crate::layout::Anchor| {
            let between = text.get(chosen.place.end..anchor.place.end).unwrap_or_default();
            anchor.place.start == chosen.place.start
                || (!self.sentence().is_korean
                    && anchor.place.contains(&chosen.place.start)
                    && place.start >= chosen.place.end
                    && !self.sentence().is_in_brackets(place.start)
                    && !text[anchor.place.end.min(chosen.place.end)..chosen.place.end].contains('('))
                || (self.layout.vars[anchor.var].row == row
                    && anchor.var > chosen.var
                    && pattern!(r"^(?:[ ,과와]|and|T\d{3}|\(R\d{3}\))*$").is_match(between))
        };
        Some((
            chosen.place.end.saturating_sub(ATOM),
            anchors.iter().filter(is_joined).map(|anchor| anchor.var).collect(),
        ))
    }

    /// The names that a phrase is about, and whether grammar marks them as the subject.
    fn named(&self, place: &Range<usize>) -> Option<(Subject, bool)> {
        let text = self.text();
        let subject = |run: regex_lite::Match| {
            let after = &text[run.end()..];
            let is_count = pattern!(r"^[ -]*th\b|^ ?(?:번|개|명|보다|자리)|^ +(?:(?:distinct|different|positive|space-separated) +)?(?:integers|numbers|lines|vertices|nodes|edges|strings|points|elements|characters|pairs|rows|columns)\b").is_match(after);
            let terms: Vec<_> = self.sentence().terms_in(run.range()).map(|(_, term)| term.clone()).collect();
            let meanings: Vec<_> = terms.iter().map(|term| self.layout.resolve(term)).collect();
            let is_known = meanings.iter().all(|each| !each.is_empty() && !each.contains(&Expr::Index));
            let is_topic = pattern!(r"^(?:\(.*?\))? *(?:[은는이가도] |(?:의|배열|에 있는|에 들어있는) [가-힣 ]{0,12}[은는] |:|(?:is|are|has|have|consists?|contains?|does|do|will|must|only|forms?|represents?)\b)").is_match(after);
            (!is_count && is_known)
                .then(|| (Subject { terms, meanings: meanings.concat(), end: run.end() }, is_topic))
        };
        let runs = pattern!(r"T\d{3}(?: *(?:,|,? *and|과|와|,? *그리고|및) *T\d{3})*")
            .find_iter(text)
            .filter(|run| !place.contains(&run.start()));
        let (before, after): (Vec<_>, Vec<_>) =
            runs.filter_map(subject).partition(|(subject, _)| subject.end <= place.start);
        let follows_at_once = |(subject, _): &(Subject, bool)| {
            let start = subject.end.saturating_sub(ATOM * subject.terms.len()).max(place.end);
            let between = text.get(place.end..start).unwrap_or_default();
            between.split_whitespace().count() <= 3 + subject.terms.len()
                && !between.contains(['.', ';', '('])
                && !between.starts_with(',')
                && !pattern!(r"\b(?:and|in|from|to|than|with)\b +[^ T]").is_match(between)
        };
        // A later clause with a noun for its topic has left the names behind.
        let is_left = |(subject, _): &(Subject, bool)| {
            let between = &self.sentence().text[subject.end..place.start];
            if pattern!(r"\bN\d{3}[,;]? (?:and|but|while) (?:that )?(?:the|sum)\b").is_match(between)
                && between.contains('T')
            {
                return true;
            }
            let later = pattern!(r"[고며],? +([가-힣 ]+[은는]) ")
                .captures_iter(&text[subject.end..place.start])
                .last();
            later.is_some_and(|later| {
                !pattern!(r"^(?:그 |이 |각 |문자열의 |전체 )?(?:길이|크기|값|절[댓대] ?값)")
                    .is_match(&later[1])
            })
        };
        let (topics, others): (Vec<_>, Vec<_>) =
            before.into_iter().filter(|subject| !is_left(subject)).partition(|(_, is_topic)| *is_topic);
        let attributed = after.into_iter().next().filter(follows_at_once);
        let is_adjacent =
            |(subject, _): &(Subject, bool)| text[subject.end..place.start].split_whitespace().count() <= 4;
        let near = others.iter().rposition(is_adjacent);
        let mut others = others.into_iter();
        match (topics.into_iter().next_back(), self.is_in_story()) {
            (Some(topic), _) => Some(topic),
            (None, true) => attributed.or_else(|| others.nth(near?)),
            (None, false) => others.next().or(attributed),
        }
    }

    /// The variables whose nouns have most in common with the words before a phrase.
    fn by_noun(&self, place: &Range<usize>, is_wanting: &dyn Fn(VarId) -> bool) -> Vec<VarId> {
        let (layout, sentence) = (&*self.layout, self.sentence());
        let lead = &self.text()[..place.start];
        // Of two topics in a sentence the later one holds.
        let clause = pattern!(r"(?:[고며],? +|; |, and )")
            .split(lead)
            .filter(|clause| stems(clause).any(|stem| !is_vague(stem)) || clause.contains("길이"))
            .last()
            .unwrap_or(lead);
        let own: Vec<_> = stems(clause).filter(|stem| !is_vague(stem)).collect();
        let is_told = |var: &VarId| {
            sentence.section != Section::Input || layout.rows[layout.vars[*var].row].sentence <= Some(self.at)
        };
        let wanting: Vec<_> = layout.ids().filter(is_told).filter(|var| is_wanting(*var)).collect();
        let head = stems(clause).filter(|stem| !matches!(*stem, "모두" | "항상" | "각각")).last();
        let score = |var: &VarId| {
            let theirs: Vec<_> = stems(&layout.vars[*var].noun).collect();
            let shared = own.iter().filter(|stem| theirs.contains(stem)).count();
            if shared == 0 {
                0
            } else {
                2 * shared + 3 * usize::from(sentence.is_korean && theirs.last() == head.as_ref())
            }
        };
        if pattern!(r"\b(?:total|sum of)\b.*\b(?:lengths?|sizes?)\b|길이의 (?:총)?합").is_match(clause) {
            return layout.ids().filter(is_told).filter(|var| layout.vars[*var].kind == Kind::Text).collect();
        }
        if pattern!(r"\btotal number of\b").is_match(clause) {
            let counted =
                clause.split("total number of").nth(1).and_then(|rest| rest.split_whitespace().next());
            let counts = |var: &VarId| {
                counted.is_some_and(|things| layout.vars[*var].noun.contains(&format!("number of {things}")))
            };
            return layout
                .ids()
                .filter(counts)
                .filter(|var| !layout.blocks_of(*var).is_empty())
                .take(1)
                .collect();
        }
        // "수열의 수" are the numbers in a sequence, and not how many there are.
        let is_derived = pattern!(DERIVED).is_match(&clause.replace("수열의 수", ""));
        let is_fitting = |var: &&VarId| {
            let is_same_thing = pattern!(DERIVED).find_iter(clause).all(|word| {
                layout.vars[**var].noun.contains(word.as_str().trim_end_matches(['은', '이', ' ']))
            });
            !is_derived
                || is_same_thing
                || (layout.is_list(**var)
                    && layout.vars.iter().any(|var| var.is_helper)
                    && pattern!("수[는가]").is_match(clause))
        };
        let best = wanting.iter().filter(is_fitting).map(score).max().unwrap_or(0);
        // Values that share their noun cannot be told apart by it.
        let is_vague_row = |var: &VarId| {
            self.is_in_story() && wanting.iter().any(|other| other != var && score(other) == best)
        };
        if wanting.iter().any(|var| best > 0 && score(var) == best && is_vague_row(var)) {
            return Vec::new();
        }
        if best > 0 {
            return wanting.iter().filter(is_fitting).filter(|var| score(var) == best).copied().collect();
        }
        if self.is_in_story() || (is_derived && !pattern!(r"^ *(?:이|그) 개수").is_match(clause)) {
            return Vec::new();
        }
        let last: Vec<_> =
            self.last_subject.iter().filter_map(Expr::var).filter(|var| is_wanting(*var)).collect();
        let last_row = wanting.last().map(|var| layout.vars[*var].row);
        let is_one_row = wanting.iter().all(|var| Some(layout.vars[*var].row) == last_row);
        match () {
            () if own.is_empty()
                && pattern!(r"모든|각각의|입력으로 주어지는|입력되는|\b(?:all|each|every)\b")
                    .is_match(clause) =>
            {
                wanting
            }
            () if clause.trim().is_empty() && !last.is_empty() => last,
            () if own.is_empty() && pattern!(r"^ *(?:두|세) |\b(?:both|strings)\b").is_match(clause) => {
                wanting
            }
            () if sentence.section == Section::Input || is_one_row => {
                let in_row: Vec<_> =
                    wanting.into_iter().filter(|var| Some(layout.vars[*var].row) == last_row).collect();
                // A noun of its own is about one value, so it cannot be told which of several.
                let is_named = in_row.iter().all(|var| {
                    !layout.vars[*var].noun.is_empty()
                        && layout.vars[*var].noun != layout.vars[in_row[0]].noun
                        || *var == in_row[0]
                });
                if own.is_empty() || in_row.len() == 1 || !is_named { in_row } else { Vec::new() }
            }
            () => last,
        }
    }
}

fn is_vague(stem: &str) -> bool {
    VAGUE.split_whitespace().any(|word| word == stem)
}

/// The words of a text without their Korean particles.
fn stems(text: &str) -> impl Iterator<Item = &str> {
    let words = text
        .split(|letter: char| !letter.is_alphabetic() || letter.is_ascii_uppercase())
        .filter(|word| !word.is_empty());
    words
        .map(|word| {
            let particle = pattern!(r"들?(?:에는|에서|으로|[은는이가을를의에도과와로])?$").find(word);
            particle.map(|particle| &word[..particle.start()]).filter(|stem| !stem.is_empty()).unwrap_or(word)
        })
        .filter(|stem| !matches!(*stem, "은" | "는" | "가" | "의" | "을" | "를" | "와" | "과"))
}

/// The variables that a phrase is about.
pub(super) fn vars(
    reader: &Reader,
    place: &Range<usize>,
    is_wanting: &dyn Fn(VarId) -> bool,
) -> Option<Vec<VarId>> {
    let meanings = reader.subject(place, is_wanting)?.meanings;
    meanings.iter().map(|meaning| meaning.var().filter(|_| matches!(meaning, Expr::Value(_)))).collect()
}

pub(super) fn has_items(reader: &Reader, var: VarId) -> bool {
    reader.layout.is_list(var) || matches!(reader.layout.vars[var].kind, Kind::Text | Kind::Tree)
}

/// The lists that a phrase is about. In a story that names none, it is the only list that there is.
pub(super) fn lists(reader: &Reader, place: &Range<usize>) -> Option<Vec<VarId>> {
    let all: Vec<_> = reader
        .layout
        .ids()
        .filter(|var| has_items(reader, *var) && !reader.layout.vars[*var].is_helper)
        .collect();
    let named = vars(reader, place, &|var| all.contains(&var))
        .filter(|vars| vars.iter().all(|var| all.contains(var)));
    let is_of_list = pattern!(r"permutation|array|sequence|list|integers|수열|순열|배열")
        .is_match(&reader.sentence().text);
    named.or_else(|| (reader.is_in_story() && all.len() == 1 && is_of_list).then_some(all))
}
