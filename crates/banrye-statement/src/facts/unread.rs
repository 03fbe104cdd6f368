//! Telling whether what is left of a sentence may still constrain the input.
//!
//! The burden of proof depends on the section. Among the constraints a sentence is unread unless all of it was
//! understood. In the story, which is mostly the task, it is unread if it has the words of a promise.

use super::claim::Claim;
use super::reader::Reader;
use crate::page::Section;
use crate::sentence::Sentence;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cue {
    /// Words that make a promise wherever they stand.
    Promise,
    /// Words for a structure, which count in the setting of a story too, unless a fact has these words of ours.
    Structure(&'static str),
    /// Words that narrow something, which count where the input is told.
    Limit,
}

phrases! {
    static CUES: Cue = {
        Cue::Promise => [
            r"guarante+[sd]?|assumed?|promised?|it is known that|(?:tests?|test ?cases|inputs?) (?:is|are) (?:generated|such|chosen|given such)|(?:will|does) always (?:exist|be)|always exists?",
            r"보장|가정|주어지지 않|주어지는 경우는 없|경우만 (?:입력|주어)|입력만|경우는 (?:없|존재하지|주어지지)|항상 (?:존재|가능)|존재하지 않는 경우는|입력은 없",
        ],
        Cue::Structure("distinct permutation increasing != simple") => [
            r"distinct|unique|no two|pairwise|all different|different (?:integers|numbers|points|positions)",
            r"서로 다[른르릅]|모두 다[른르릅]|중복(?:되지| 없|이 없)|겹치지 않|같은 [가-힣 ]*없",
        ],
        Cue::Structure("permutation") => [r"permutations?", r"순열"],
        Cue::Structure("tree Index") => [r"trees?|forest|cactus", r"트리"],
        Cue::Structure("connected tree") => [r"connected(?:,| graph| undirected| simple| weighted|$)|reachable|(?:get|travel|reach) from (?:any|every|each)", r"연결 그래프|모두 연결"],
        Cue::Structure("simple acyclic") => [r"simple (?:{word} ){0,2}graph|acyclic|dag"],
        Cue::Structure("sorted increasing decreasing") => [r"sorted|non-?(?:de|in)creasing|(?:in|de)creasing|(?:a|de)scending", r"정렬[된되]|[오내][름림]차순"],
        Cue::Structure("balanced") => [r"convex|polygon|rotated|(?:valid|regular|correct|balanced) (?:bracket|parenthes[ie]s|expression|roman|encoded|path)|expression|palindrom(?:e|ic) (?:string )?{term}", r"볼록|다각형|올바른|수식"],
        Cue::Limit => [
            r"at (?:least|most)|exactly|only|never|always|no|not|none|neither|nor|cannot|[a-z]+n't|without|exceed(?:s|ing)?|(?:more|less|greater|smaller|fewer|larger) than",
            r"different|same|equal|even|odd|primes?|coprime|divisible|multiple of|power of|valid|correct|consistent|possible|exists?|must|except|unless|clockwise|counter-?clockwise|chronological|lexicographic(?:al)?(?:ly)?",
            r"in (?:the )?(?:range|format|form)|once|twice|zero(?:e?s)?|non-?zero|negative|positive|lower-?case|upper-?case|binary|sum|total|symmetric|loops?|cycles?|satisf[a-z]+|such that|so that|obtained|random(?:ly)?",
            r"항상|반드시|적어도|최소|최대|이상|이하|미만|초과|않|없[다고으습는]|아니|아닌|뿐|[^미]만 (?:주어|있|존재|등장|사용|포함)|로만|유일|정확히|보다|넘[지는]|같[다고으습은]|다[르른릅]",
            r"짝수|홀수|소수|배수|약수|서로소|제곱|순으로|순서로|증가|감소|형식|형태|꼴|범위|존재|만족|가능|대문자|소문자|중복|시계 방향|사이의 (?:정수|수|자연수)|씩 (?:있|등장)|구분되어 있|콤마|쉼표",
        ],
    }
}

/// The part of a story's sentence that sets the scene, before it turns to the task.
pub(super) fn setting(sentence: &Sentence) -> usize {
    let (is_setting, task) = match sentence.is_korean {
        true => (
            template!(r"주어|있[다습]|이루어|구성|[은는] .*(?:이다|입니다|매겨|붙어)|{relation}"),
            template!(r"(?:주어[질졌]을?|있을|[을할]) 때|return"),
        ),
        false => (
            template!(
                r"given|there (?:is|are)|ha(?:s|ve)|consist(?:s|ing)|contain(?:s|ing)|^consider|receive[sd]?|got|found|^(?:the |each |all )?(?:{word} ){0,2}{term} (?:is|are)|\({relation}"
            ),
            template!(
                r"return|find|determine|compute|calculate|count|print|check|output|construct|make|sort|task|wants?|your|you (?:can|need|have to|must|should)|how many|is (?:called|said|defined)|if|we (?:call|say|define)|recall"
            ),
        ),
    };
    let end = task.regex().find(&sentence.text).map_or(sentence.text.len(), |task| task.start());
    let is_definition = template!(r"is (?:called|said|defined|an? (?:array|sequence|connected|graph|string|list)[a-z ]* (?:that|which|consisting|without|where|in which|of {term}))|^(?:an?|recall|here|for example)").is_match(&sentence.text) && !sentence.text.contains("given");
    if is_setting.is_match(&sentence.text[..end]) && !is_definition { end } else { 0 }
}

pub(crate) fn makes_promise(sentence: &Sentence) -> bool {
    let is_proved = pattern!(r"\b(?:proved?|proven|shown?)\b|증명|(?:answer|output|result|solution)[a-z ]* (?:is|are|be) (?:considered|accepted|judged)|under (?:the|these) (?:given )?constraints").is_match(&sentence.text);
    let is_pretence = pattern!(r"\bassum[a-z]+ (?:that )?(?:both|all|each|the|they|you|we) (?:\w+ )?(?:players?|play|have an infinite)|optimal|가정[하한해]").is_match(&sentence.text) && !sentence.text.contains("가정해도");
    !is_proved
        && !is_pretence
        && CUES.iter().any(|(cue, template)| {
            *cue == Cue::Promise && template.suits(sentence) && template.is_match(&sentence.text)
        })
}

/// Whether the sentence in hand may constrain the input in a way that no fact has.
pub(super) fn is_unread(reader: &Reader) -> bool {
    let (sentence, rest) = (reader.sentence(), reader.text());
    let is_used = reader.is_used[reader.at];
    let cues = || {
        CUES.iter()
            .filter(|(_, template)| template.suits(sentence) && template.is_match(rest))
            .map(|(cue, _)| *cue)
    };
    let is_open = |cue: Cue| match cue {
        Cue::Structure(words) => {
            !reader.facts.iter().any(|fact| words.split(' ').any(|word| has_word(&fact.claim, word)))
                && !reader
                    .layout
                    .vars
                    .iter()
                    .any(|var| var.kind == crate::layout::Kind::Tree && words.contains("tree"))
        }
        _ => true,
    };
    let is_promise = makes_promise(sentence);
    if reader.is_in_story() && !is_promise {
        return cues().any(|cue| matches!(cue, Cue::Structure(_)) && is_open(cue));
    }
    let is_told = reader.layout.told.contains(&reader.at);
    let is_gloss = |rest: &str| {
        match sentence.is_korean {
        true => template!(r"의미|나타[내낸냅]|뜻|말한|번호[가는]|담[고긴겨]|표현|(?:개수|의 수|길이|크기|번호|값|정보|위치|좌표|배열|정수|문자열)(?:이다|입니다|이고|이며)|예를 들|구분[되된]|표준 입력|다음과 같|아래와 같|return|반환|리턴").is_match(rest),
        false => template!(r"denot[a-z]+|means?|meaning|represent[a-z]*|describ[a-z]+|descriptions?|indicat[a-z]+|correspond[a-z]*|(?:is|are) the|follows?|following|standard input|for example|separated|(?:is|are)(?: all| an?)? (?:integers?|strings?)\s*$|number {term}|connects?|see").is_match(rest),
    }
    };
    // In a line of the format, what follows the dash tells what the values mean.
    let checked = if is_told && !sentence.is_korean { without_gloss(rest) } else { rest.to_owned() };
    let has_cue = CUES.iter().filter(|(_, template)| template.suits(sentence)).any(|(cue, template)| {
        let text = if *cue == Cue::Limit { &checked } else { rest };
        template.is_match(text) && (is_open(*cue) || (*cue != Cue::Promise && !is_told && !is_used))
    });
    let has_formula = sentence.atoms_in(0..rest.len()).any(|(at, _)| match &rest[at..=at] {
        "R" => true,
        "N" | "L" => {
            !is_told
                && (sentence.section == Section::Constraints || is_used)
                && !is_gloss(rest)
                && !pattern!(r"^[ -]*(?:th|st|nd|rd|번|차원|indexed|based)").is_match(&rest[at + 4..])
        }
        _ => false,
    });
    let words = rest
        .split(|letter: char| !letter.is_alphanumeric())
        .filter(|word| !word.is_empty() && !pattern!(FILLER).is_match(word))
        .count();
    let is_understood = is_told
        || (is_used && (words <= 3 || sentence.section == Section::Input && !is_promise || is_gloss(rest)))
        || (!is_promise && is_gloss(rest))
        || words == 0;
    !sentence.is_picture && (has_cue || has_formula || !is_understood)
}

/// The words that are left of a sentence whose phrases were all understood.
const FILLER: &str = r"^(?:T\d{3}.*|an?|the|is|are|be|will|of|and|or|in|for|all|each|every|both|it|its|that|this|these|given|input|with|to|has|have|consists?|consisting|contains?|containing|either|one|strings?|integers?|numbers?|values?|elements?|characters?|letters?|lengths?|array|sequences?|graph|edges|nodes|tree|list|also|here|where|pairs?|queries|query|type|first|second|third|kind|[은는이가의인을를고며단]|.*(?:입니다|이다|있다|있습니다|이고|이며)|모든|모두|각|정수.?|문자열.?|길이.?|이루어져|구성되어|배열.?)$";

fn without_gloss(text: &str) -> String {
    pattern!(r"(?:[—–]| -+ |\b(?:denot|represent|describ|indicat)ing\b|\bthe number of\b)[^()]*")
        .replace_all(text, " ")
        .into_owned()
}

fn has_word(claim: &Claim, word: &str) -> bool {
    match claim {
        Claim::Graph(_, own) => *own == word,
        Claim::SearchTree(_) => matches!(word, "sorted" | "distinct"),
        Claim::Holds(condition, _) => condition.all().iter().any(|part| match part {
            crate::formula::Expr::Is(_, words) => words.contains(word),
            crate::formula::Expr::Binary(_, operator, _) => *operator == word,
            crate::formula::Expr::Index => word == "Index",
            _ => false,
        }),
        _ => false,
    }
}
