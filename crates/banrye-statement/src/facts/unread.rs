//! Telling whether what is left of a sentence may still constrain the input.
//!
//! The burden of proof depends on the section. Among the constraints a sentence is unread unless all of it was
//! understood. In the story, which is mostly the task, it is unread if it has the words of a promise.

use super::claim::Claim;
use super::reader::Reader;
use super::wording::ASIDES;
use crate::formula::{Expr, is_hangul};
use crate::layout::Kind;
use crate::page::Section;
use crate::sentence::{ATOM, Sentence};
use crate::template;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Cue {
    /// Words that make a promise wherever they stand.
    Promise,
    /// Words for a structure, which count in the setting of a story too, unless a fact has these words of ours.
    Structure(&'static str),
    /// Words for equal lengths, which count as a structure's do.
    SameLength,
    /// Words that only add weight, which count unless something of their sentence was understood.
    Emphasis,
    /// Korean words that narrow something, except where they tell what a value means, as in "최대 무게 C".
    Degree,
    /// Words that narrow something, which count where the input is told.
    Limit,
}

phrases! {
    static CUES: Cue = {
        Cue::Promise => [
            r"guarante+[sd]|guarantee that|(?:additional|extra) (?:constraint|restriction)s?|assumed?|it is known that|(?:tests?|test ?cases|inputs?) (?:is|are|will be) (?:generated|such|chosen|given such)|(?:will|does) always (?:exist|be)|always exists?",
            r"보장|가정(?:[하해할합했]|한다)|주어지지 않|주어지는 경우는 없|경우만 (?:입력|주어)|입력만|(?:경우|일)[은는] (?:없|존재하지|주어지지)|(?:항상|언제나) (?:[가-힣]+ )?(?:존재|가능|있)|존재하지 않는 경우는|입력은 없",
        ],
        Cue::Structure("distinct permutation increasing != simple") => [
            r"distinct|unique|no two|pairwise|all different|(?:with|has|have|had) (?:an? )?different|different (?:integers|numbers|points|positions)",
            r"서로 다[른르릅]|모두 다[른르릅]|중복(?:되지| 없|이 없)|겹치지 않|같은 [가-힣 ]*없",
        ],
        Cue::SameLength => [r"(?:same|equal) length", r"길이[는가] (?:모두 )?(?:같|동일)"],
        Cue::Structure("permutation") => [r"permutations?", r"순열"],
        Cue::Structure("tree Index") => [r"tree|forest|cactus", r"트리"],
        Cue::Structure("filled") => [r"(?:perfect|complete|full|balanced) binary (?:search )?tree", r"(?:포화|완전|균형) 이진 ?트리"],
        Cue::Structure("connected tree") => [r"connected(?:,| graph| undirected| simple| weighted|$)|reachable|(?:get|travel|reach) from (?:any|every|each)", r"연결 그래프|모두 연결"],
        Cue::Structure("simple acyclic") => [r"simple (?:{word} ){0,2}graph|acyclic|dag"],
        Cue::Structure("sorted increasing decreasing") => [r"sorted|non-?(?:de|in)creasing|(?:in|de)creasing|(?:a|de)scending", r"정렬[된되]|[오내][름림]차순"],
        Cue::Structure("balanced") => [r"convex|polygon|rotated|(?:valid|regular|correct|balanced) (?:bracket|parenthes[ie]s|expression|roman|encoded|path)|expression|palindrom(?:e|ic) (?:string )?{term}", r"볼록|다각형|올바른|수식"],
        Cue::Emphasis => [r"항상|반드시|범위|만족|모두"],
        Cue::Degree => [r"최소|최대|이상|이하|미만|초과|않|없[다고으습는]|아니|아닌|보다|넘[지는]|같[다고으습은]|다[르른릅]|존재(?:[^하]|하[^는]|하는[^지]|$)|가능|[작크많적길짧][다고습]|깁니다|큽니다"],
        Cue::Limit => [
            r"at (?:least|most)|exactly|only|never|always|no|not|none|neither|nor|cannot|[a-z]+n't|without|exceed(?:s|ing)?|(?:more|less|greater|smaller|fewer|larger) than",
            r"different|same|equal|even|odd|primes?|coprime|divisible|multiple of|power of|valid|correct|consistent|possible|exists?|must|except|unless|clockwise|counter-?clockwise|chronological|lexicographic(?:al)?(?:ly)?",
            r"in (?:the )?(?:range|format|form)|once|twice|zero(?:e?s)?|non-?zero|negative|positive|lower-?case|upper-?case|binary|sum|total|symmetric|loops?|cycles?|satisf[a-z]+|such that|so that|obtained|random(?:ly)?",
            r"(?:in )?order(?:ed)?|forms?|formed|lies?|belongs?|inside|within|outside|coincides?|intersects?|overlaps?|differs?|parallel|reach[a-z]*|fits?|(?:begins?|starts?|ends?) with {literal}|commas?|decimal|real|dates?",
            r"(?:start|finish|end|initial)[a-z]* (?:point|cell|position)s? (?:is|are) (?:an? )?(?:passable|empty|free)|^this (?:string|array|sequence|graph) is an?",
            r"\({number}, {number}\)[과와은는]|{term}[과와] {term}[은는] {number}이",
            r"적어도|뿐|{literal} 으?로 구분|같은 방식|[^미]만 (?:주어|있|존재|등장|사용|포함)|로만|유일|정확히|무조건",
            r"짝수|홀수|소수|배수|약수|서로소|제곱|순으로|순서로|증가|감소|형식|형태|꼴|대문자|소문자|중복|시계 방향|사이의 (?:정수|수|자연수)|씩 (?:있|등장)|구분되어 있|콤마|쉼표|중에? 하나|으로 (?:시작|끝)|직사각형|정사각형|실수|소수점|정렬|하나씩만|개씩 있",
        ],
    }
}

/// The part of a story's sentence that sets the scene, before it turns to the task.
pub(super) fn setting(sentence: &Sentence) -> usize {
    let (is_setting, task) = match sentence.is_korean {
        true => (
            template!(r"주어|있[다습]|이루어|구성|[은는] .*(?:이다|입니다|매겨|붙어)|{relation}|{term}"),
            template!(r"(?:주어[질졌]을?|있을|[을할]) 때|return"),
        ),
        false => (
            template!(
                r"given|there (?:is|are)|ha(?:s|ve)|consist(?:s|ing)|contain(?:s|ing)|^consider|receive[sd]?|got|found|^(?:the |each |all )?(?:{word} ){0,2}{term} (?:is|are)|\({relation}"
            ),
            template!(
                r"return|delete|remove|convert|merge|find|determine|compute|calculate|count|print|check|output|construct|make|sort|task|wants?|your|you (?:can|need|have to|must|should)|how many|is (?:called|said|defined)|if|we (?:call|say|define)|recall"
            ),
        ),
    };
    let end = task.regex().find(&sentence.text).map_or(sentence.text.len(), |task| task.start());
    // Programmers often has the whole task in one sentence, which sets no scene.
    if sentence.is_korean && sentence.text.contains("return") && !sentence.text.contains("주어") {
        return 0;
    }
    let is_definition = template!(r"is (?:called|said|defined|an? (?:array|sequence|connected|graph|string|list)[a-z ]* (?:that|which|consisting|without|where|in which|of {term}))|^(?:an?|recall|here|for example)").is_match(&sentence.text) && !sentence.text.contains("given");
    let scene = &sentence.text[..end];
    if (is_setting.is_match(scene) || sets_apart(scene)) && !is_definition { end } else { 0 }
}

/// Whether a story says outright that some things differ, which counts though it names no value.
fn sets_apart(text: &str) -> bool {
    pattern!(
        r"서로 다른 [가-힣 ]+ 주어|(?:서로|모두) 다르다(?:[^면]|$)|[이가] 같은 [가-힣 ]+[은는] 없다|given [a-z ]*(?:distinct|different)|^no two|\b(?:each|all|every)\b[a-z ]* (?:with|has|have|had) (?:an? )?(?:different|distinct|unique)"
    )
    .is_match(text)
}

/// Whether a sentence is about something other than the input. A bound in it shows that it is not.
pub(super) fn is_aside(sentence: &Sentence) -> bool {
    let has_bound = sentence.relations().any(|(_, chain)| {
        chain.operators.len() > 1 && sentence.section != Section::Story && !sentence.text.contains("tests")
    });
    let is_promise = template!("보장|입력으로|주어[지집]").is_match(&sentence.text);
    !has_bound && !is_promise && !template::all(ASIDES, sentence, &sentence.text).is_empty()
}

/// Whether a sentence only tells what some values mean, as "if a_i = 0, the cell is empty" does.
fn is_legend(sentence: &Sentence, rest: &str) -> bool {
    let (explains, narrows) = match sentence.is_korean {
        true => (
            template!(r"(?:이?라?면|인 경우)[^.]*(?:의미|나타|뜻)"),
            template!("항상|반드시|적어도|주어|이상|이하|없|않"),
        ),
        false => (
            template!("if|means?|otherwise"),
            template!(
                "at (?:least|most)|exactly|distinct|never|always|follow[a-z]*|lines?|contains? {value}|must|will|also"
            ),
        ),
    };
    let is_case = |(at, _): (usize, &str)| {
        template!("(?:if|when|if {relation} and)\\s*$").is_match(&rest[..at])
            || pattern!(r"^,? *(?:means?|denotes|indicates|represents|if|이?라?면|인 경우)")
                .is_match(&rest[at + ATOM..])
    };
    explains.is_match(rest) && !narrows.is_match(rest) && rest.match_indices('R').all(is_case)
}

pub(crate) fn makes_promise(sentence: &Sentence) -> bool {
    let is_proved = pattern!(r"\b(?:proved?|proven|shown?)\b|증명|(?:answer|output|result|solution)[a-z ]* (?:is|are|be) (?:considered|accepted|judged)").is_match(&sentence.text);
    let is_pretence = pattern!(r"\bassum[a-z]+ (?:that )?(?:both|all|each|the|they|you|we) (?:\w+ )?(?:players?|play|have an infinite)|optimal|가정[하한해]").is_match(&sentence.text) && !sentence.text.contains("가정해도");
    !is_proved
        && !is_aside(sentence)
        && !is_pretence
        && CUES.iter().any(|(cue, template)| {
            *cue == Cue::Promise && template.suits(sentence) && template.is_match(&sentence.text)
        })
}

/// Whether the sentence in hand may constrain the input in a way that no fact has.
pub(super) fn is_unread(reader: &Reader) -> bool {
    // These words only lead to a formula, and say nothing once that is understood.
    let leads = pattern!(r"\b(?:such that|satisf[a-z]+|so that)(?: {5}| *$)");
    let (sentence, rest) = (
        reader.sentence(),
        &*leads.replace_all(reader.text(), |found: &regex_lite::Captures| " ".repeat(found[0].len())),
    );
    let is_used = reader.is_used[reader.at];
    let cues = || {
        CUES.iter()
            .filter(|(_, template)| template.suits(sentence) && template.is_match(rest))
            .map(|(cue, _)| *cue)
    };
    let is_open = |cue: Cue| match cue {
        Cue::SameLength => !shares_length(reader),
        Cue::Structure(words) => {
            !reader.facts.iter().any(|fact| words.split(' ').any(|word| has_word(&fact.claim, word)))
                && !reader.layout.vars.iter().any(|var| var.kind == Kind::Tree && words.contains("tree"))
        }
        _ => true,
    };
    let is_promise = makes_promise(sentence);
    // What only says an understood promise again, in other words, adds nothing.
    let again = pattern!(r"\bi\. ?e\b|\b(?:that is|in other words|(?:more )?formally)(?:,| *$)|^즉")
        .find(rest)
        .filter(|again| !pattern!("exactly|at least|적어도").is_match(&rest[again.end()..]));
    let has_fact = |at: usize| {
        reader.facts.iter().any(|fact| {
            fact.sentence == at && !matches!(fact.claim, Claim::Holds(Expr::Binary(_, "<" | "<=", _), _))
        })
    };
    let rest = match again.map(|again| again.start()) {
        Some(0)
            if reader.at > 0
                && has_fact(reader.at - 1)
                && reader.rest[reader.at - 1].split_whitespace().count() < 6 =>
        {
            return false;
        }
        Some(start) if has_fact(reader.at) => &rest[..start],
        _ => rest,
    };
    if !is_promise && sentence.section == Section::Input && is_legend(sentence, rest) {
        return false;
    }
    if reader.is_in_story() && !is_promise {
        return may_shape_input(reader)
            && cues().any(|cue| matches!(cue, Cue::Structure(_) | Cue::SameLength) && is_open(cue));
    }
    if reader.is_in_story() && is_supposition(reader) {
        return false;
    }
    let is_told = reader.layout.told.contains(&reader.at);
    let is_gloss = |rest: &str| {
        match sentence.is_korean {
        true => template!(r"의미|나타[내낸냅]|뜻|말한|번호[가는]|담[고긴겨]|표현|(?:개수|의 수|길이|크기|번호|값|정보|위치|좌표|배열|정수|문자열)(?:이다|입니다|이고|이며)|예를 들|구분[되된]|표준 입력|다음과 같|아래와 같|return|반환|리턴").is_match(rest),
        false => template!(r"denot[a-z]+|means?|meaning|represent[a-z]*|describ[a-z]+|descriptions?|indicat[a-z]+|correspond[a-z]*|(?:is|are) the|follows?|following|standard input|for example|separated|(?:is|are)(?: all| an?)? (?:integers?|strings?)\s*$|number {term}|connects?|see|refers?|format|^\s*(?:besides|also|then|here),?\s*$").is_match(rest),
    }
    };
    // In a line of the format, what follows the dash tells what the values mean.
    let checked = if is_told && !sentence.is_korean { without_gloss(rest) } else { rest.to_owned() };
    let has_cue = CUES.iter().filter(|(_, template)| template.suits(sentence)).any(|(cue, template)| {
        let text = if *cue == Cue::Limit || matches!(cue, Cue::Structure(words) if !words.contains("tree")) {
            &checked
        } else {
            rest
        };
        let text = match cue {
            Cue::Emphasis if is_used || is_told => "",
            Cue::Degree => without_modifiers(sentence, rest, is_told),
            _ => text,
        };
        template.is_match(text) && (is_open(*cue) || (*cue != Cue::Promise && !is_told && !is_used))
    });
    let has_formula = sentence.atoms_in(0..rest.len()).any(|(at, _)| match &rest[at..=at] {
        "R" => !(is_told && pattern!(r"^ *(?:means?|denotes|indicates|if)\b").is_match(&rest[at + ATOM..])),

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
    // Prose about the format says much that is no promise, and so do Programmers' constraints where they name nothing.
    let has_constant = rest.contains(['N', 'L']);
    let is_chatter = !has_constant
        && !rest.contains(|letter: char| letter.is_alphabetic() && !letter.is_ascii() && !is_hangul(letter))
        && match sentence.section {
            Section::Input => !pattern!("주어|입력").is_match(rest),
            _ => sentence.is_korean && !names_a_value(reader),
        };
    let is_understood = is_told
        || (is_used && (words <= 3 || sentence.section == Section::Input && !is_promise || is_gloss(rest)))
        || (!is_promise && (is_gloss(rest) || is_chatter))
        || (is_used && sentence.is_korean && !has_constant && !is_promise)
        || words == 0;
    // Copying makes `n(n-1)2` of a fraction, which leaves a number stuck to its formula.
    let has_sign =
        rest.contains(['≤', '≥', '<', '>', '≠', '|', '∈']) || pattern!(r"R\d{3}N").is_match(&sentence.text);
    !sentence.is_picture && (has_cue || has_sign || has_formula || !is_understood)
}

fn shares_length(reader: &Reader) -> bool {
    let layout = &*reader.layout;
    let counts: Vec<_> = layout.ids().filter_map(|var| layout.count_of(var)).collect();
    layout.vars.iter().any(|var| var.letters.is_some())
        || counts
            .iter()
            .enumerate()
            .any(|(at, count)| counts[..at].contains(count) || matches!(count, Expr::Length(_)))
        || reader.facts.iter().any(|fact| has_word(&fact.claim, "=="))
}

fn names_a_value(reader: &Reader) -> bool {
    let sentence = reader.sentence();
    sentence
        .terms_in(0..sentence.text.len())
        .any(|(_, term)| reader.layout.resolve(term).iter().any(|meaning| !meaning.vars().is_empty()))
}

/// Whether a structure in a story's sentence can be the input's. A statement that draws its format lists every
/// promise among its constraints.
fn may_shape_input(reader: &Reader) -> bool {
    let layout = &*reader.layout;
    let is_drawn = reader.sentences.iter().any(|each| each.is_picture && each.section == Section::Input)
        && reader.sentences.iter().any(|each| each.section == Section::Constraints);
    let has_parts = layout
        .ids()
        .any(|var| layout.is_list(var) || matches!(layout.vars[var].kind, Kind::Text | Kind::Tree));
    let text = &reader.sentence().text;
    !is_drawn
        && match sets_apart(text) {
            true => has_parts || layout.vars.len() > 1,
            false => {
                has_parts && (names_a_value(reader) || pattern!("given|no two|주어|입력").is_match(text))
            }
        }
}

/// Whether "assume" only sets up the story, as in "assume that moving takes no time".
fn is_supposition(reader: &Reader) -> bool {
    let text = &reader.sentence().text;
    let is_of_input = template!("input|answer|solution|exists?|always|unique|valid|distinct|different|connected|no|not|never|each|all|exactly|at (?:least|most)").is_match(text);
    !reader.sentence().is_korean
        && !text.contains("guarant")
        && !text.contains("generated")
        && (!is_of_input || template!("^(?:let's|let us|for example|if)").is_match(text))
}

/// The words that are left of a sentence whose phrases were all understood.
const FILLER: &str = r"^(?:T\d{3}.*|an?|the|is|are|be|will|of|and|or|in|for|all|each|every|both|it|its|that|this|these|given|input|with|to|has|have|consists?|consisting|contains?|containing|either|one|strings?|integers?|numbers?|values?|elements?|characters?|letters?|lengths?|array|sequences?|graph|edges|nodes|tree|list|also|here|where|pairs?|queries|query|type|first|second|third|kind|[은는이가의인을를고며단]|.*(?:입니다|이다|있다|있습니다|이고|이며)|모든|모두|각|정수.?|문자열.?|길이.?|이루어져|구성되어|배열.?)$";

/// A Korean sentence without the words that lead up to the values that it brings or explains.
fn without_modifiers<'a>(sentence: &Sentence, rest: &'a str, is_told: bool) -> &'a str {
    let verb = match is_told {
        true => template!("주어[지진집져]|입력[된되받]").regex().find(rest),
        false => template!("(?:의미|뜻|나타)[가-힣]*\\W*$").regex().find(rest),
    };
    // A number among them is a bound that was not read.
    verb.filter(|verb| {
        sentence.is_korean
            && !(is_told
                && template!("{number} {unit} (?:이상|이하|미만|보다|[을를] 넘)|최[대소] {number}")
                    .is_match(&rest[..verb.start()]))
    })
    .map_or(rest, |verb| &rest[verb.end()..])
}

fn without_gloss(text: &str) -> String {
    pattern!(r"(?:[—–]| -+ |\b(?:denot|represent|describ|indicat)ing\b|\bthe (?:total )?number of\b|\bwhich (?:represent|denote|define|show|describe)|\bwhere T\d{3} +(?:is +)?the\b|\), the\b|\bmeans that\b)[^()]*")
        .replace_all(text, " ")
        .into_owned()
}

fn has_word(claim: &Claim, word: &str) -> bool {
    match claim {
        Claim::Graph(_, own) => *own == word,
        Claim::SearchTree(_) => matches!(word, "sorted" | "distinct"),
        Claim::Holds(condition, _) => condition.all().iter().any(|part| match part {
            Expr::Is(_, words) => words.contains(word),
            Expr::Binary(_, operator, _) => *operator == word,
            Expr::Index => word == "Index",
            _ => false,
        }),
        _ => false,
    }
}
