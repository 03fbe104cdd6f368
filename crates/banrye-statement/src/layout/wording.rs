//! The phrases in which prose tells a format. `template` explains their notation.

use super::model::Kind;

/// Which line a clause is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    /// The next single line.
    Next,
    /// `count` lines; or those from `low` to `high`; or some that are not counted.
    Lines,
    /// Each of the lines that were last told.
    Each,
    /// Each value on a line of its own.
    Spread,
    /// The lines of a test case.
    Case,
}

phrases! {
    pub(super) static PLACES: Place = {
        Place::Spread => [
            r"one (?:{word} )?(?:per|on each|in each|on a|in a) line|(?:each|every one)(?: {word}){0,2} (?:on|in) (?:its own|a separate|a new) line|(?:on|in) separate lines",
            r"(?:한|각) 줄에 (?:하나|한 개|N\d{3}개|한 명|한 쌍|한 번)씩|줄마다 하나씩|한 줄씩",
        ],
        Place::Lines => [
            r"(?:(?:each|every)(?: one| line)? (?:of|in|from) |{term}[ -]*th(?: line)? (?:of|from|among) )?(?:the |these )?(?:(?:next|following|subsequent|remaining|last|first|other) )+{count} (?:{word} )?(?:lines?|rows)",
            r"(?:each of |{term}[ -]*th of )?(?:the )?{count} (?:next |following |subsequent |more |further |other )?lines",
            r"(?:each of the |the )?(?:next|following|subsequent|remaining) lines|(?:each|every) (?:next|following|subsequent) line",
            r"(?P<from>둘째|두 번째|셋째|세 번째|넷째|네 번째|첫째|첫 번째|첫|다음|{number}번?째) 줄(?:부터|에서) \(?(?P<high>{value}|둘|셋|넷)\)? (?:번째|째|번)? 줄 (?:까지[는의]?|에는)",
            r"(?:(?:그 )?(?:다음|이후|이어지는|이어서|마지막) )?\(?{count}\)? (?:개의|개) (?:각 )?(?:줄|행|라인)(?:에 걸쳐서?|에는|에|동안|의|은|이|로)?",
            r"(?P<from>첫|둘|셋)째 줄과 (?P<high>둘|셋|넷)째 줄에는?",
            r"(?:(?:그 )?(?:다음|이후|이어지는|이어서) )?\(?(?P<count>[NT]\d{3})\)? (?:줄|행)(?:에 걸쳐서?|에는|에|동안|의|은|이|로)",
            r"(?:둘째|두 번째|셋째|세 번째|넷째|네 번째|다섯째|{value}번?째|(?:그 )?다음|이후) 줄(?:부터|에서부터)는?|여러 줄에",
        ],
        Place::Each => [
            r"(?:the )?{term}[ -]*th (?:(?:of|among) (?:these|those|them|which)(?: {value})?(?: lines)?|(?:such |following )?(?:line|row|one)(?: of (?:them|these))?)|(?:each|every) (?:such )?(?:line|row)|each of (?:them|which|these|those|the lines)(?: lines)?|each (?:containing|contains|consisting|consists|with|describing|having)|line {term}",
            r"(?:그중 |그 중 )?(?:[A-Z]\d{3})번째 줄(?:에는|에|은|의)?|각(?:각의)? (?:줄|행)(?:에는|에|은|마다)?|줄마다|한 줄에",
        ],
        Place::Next => [
            r"(?:the |a |one |its )?(?:(?:first|second|third|fourth|fifth|next|last|final|following|only|single|one|sole|input|and|{number}[ -]*(?:st|nd|rd|th)) )+line|(?:a|the|this) line(?P<keep> (?:contain|with|consist|of|follow|that)[a-z]*)|the (?:first|second|third)(?: one| of them)?(?P<keep> (?:contains|has|consists))|line {number}:",
            r"^(?:then|next|after that|finally),? (?:follows?|goes|go|comes?)|^it is followed by",
            r"^(?:그 )?다음으로",
            r"(?:첫|첫째|첫 번째|둘째|두 번째|셋째|세 번째|넷째|네 번째|다섯째|다섯 번째|여섯째|여섯 번째|{value}번?째|(?:그 )?다음|마지막) (?:줄|행)(?:에는|에서는|에서|에|은|엔)?",
        ],
        Place::Case => [
            r"(?:each|every|the|a|per) (?:single )?(?:test ?case|test|data ?set|case|set of input data|input data set|input set|scenario)s?",
            r"(?:각|각각의|하나의|매) (?:테스트 케이스|테스트 데이터|테스트|케이스|데이터 세트)(?:에 대해서?|마다|별로|의|는|에는|에)?|테스트 케이스(?:마다|별로|는|의 첫)",
        ],
    }
}

/// What a counted noun says of its values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Noun {
    Values(Kind),
    Letters,
}

phrases! {
    /// Each row keeps its number as `count`, where it has one.
    pub(super) static QUANTITIES: Noun = {
        Noun::Letters => [
            r"(?:an?|single) (?:character|letter|symbol)",
            r"{count} (?:[a-z-]+,? ){0,4}?(?:characters?|letters?|symbols?|digits)",
            r"{count} (?:개의|개) (?:[가-힣]+ ){0,1}?(?:문자|글자|알파벳)(?:[가이로들와는]|$)|(?:문자|글자) (?P<count>{value}) 개",
        ],
        Noun::Values(Kind::Decimal) => [
            r"(?:{count} )?(?:real|floating[ -]point|decimal) (?:numbers?|values?)",
            r"(?:{count} (?:개의)? )?실수(?: (?P<count>{value}) 개)?",
        ],
        Noun::Values(Kind::Integer) => [
            r"길이[가]? {count} (?:인|의) (?:정수 )?(?:수열|배열|순열)",
            r"(?:{count} (?:[a-z-]+,? ){0,4}?)?(?:integers?(?: numbers?| values?)?|natural numbers?)",
            r"(?:{count} (?:개의)? (?:서로 다른 |양의 |음이 아닌 )*)?(?:정수|자연수)(?: (?P<count>{value}) 개)?",
        ],
        Noun::Values(Kind::Text) => [
            r"(?:{count} (?:[a-z-]+,? ){0,3}?)?(?:strings?|words?)",
            r"(?:{count} (?:개의)? )?(?:문자열|영?단어|문장)(?: (?P<count>{value}) 개)?",
        ],
        Noun::Values(Kind::Unknown) => [
            r"{count} (?:[a-z-]+,? ){0,3}?(?:numbers?|values?|elements)",
            r"(?:^|contains? )(?P<count>{term}) (?:{word} )?(?:names|titles|coordinates|indices|items|digits|heights|weights)",
            r"{count}(?:\({relation}\))? (?:개|명|마리|장|가지|칸|권|종류|일간|일 동안)(?:의|가|씩|이)?|(?P<count>두|세|네) (?:수|숫자|정점|점수|값)",
        ],
    }
}

phrases! {
    /// The word on the line that ends the cases is `low`. Without it they end with the input.
    pub(super) static CLOSINGS: () = {
        () => [
            r"(?:last line|end of (?:the )?input|input (?:ends|is terminated|terminates|will end|will be terminated)|terminated by|last (?:test )?case is followed by)\b.*?(?P<low>[LN]\d{3}|zero)(?:e?s)?",
            r"(?:until|till) (?:the )?(?:end of (?:the )?(?:file|input)|eof)",
            r"(?:마지막|끝)[가-힣 ]*?(?P<low>[LN]\d{3})[^A-Z]*(?:N\d{3}[^A-Z]*)*(?:주어|입력|들어|끝)",
            r"(?P<low>[LN]\d{3})[^A-Z]{0,12}(?:입력|주어|경우|이면)[^A-Z]*(?:종료|끝)",
            r"eof|파일의 끝",
        ],
    }
}
