//! The phrases that say something of an input's values. `template` explains their notation.
//!
//! A sentence is matched against each row in turn, and what a row understands is blanked. So a longer phrase
//! goes above a shorter one that it contains. A group called `keep` is matched but left for later rows.

/// What a phrase says of its subject.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Meaning {
    /// Nothing that narrows the input.
    Harmless,
    /// The bounds in the template's slots, on whatever the words around it measure.
    Range,
    /// The same, on the subject's length.
    Length,
    /// At least this value.
    AtLeast(i128),
    /// The ends of the range are the term `[low, high]`.
    Interval,
    /// A number with as many digits as the slots allow.
    Digits,
    Int32,
    Places,
    /// The words that follow each value in our language.
    Each(&'static str),
    /// The words that follow the whole list.
    List(&'static str),
    Distinct,
    /// No two rows have the same coordinates.
    DistinctPoints,
    /// It is divisible by `count`.
    Multiple,
    Coprime,
    /// It is one of the values of the only list.
    Member,
    /// A word of what the edges form.
    Graph(&'static str),
    NoLoops,
    /// How often the literal `symbol` occurs, by the slots.
    Occurs,
    /// The pattern that keeps a zero from the front of a number.
    NoLeadingZero(&'static str),
    SameLength,
    SearchTree,
    /// The kind of query that the sentence names occurs.
    Required,
}

use Meaning::{
    AtLeast, Coprime, Digits, Distinct, DistinctPoints, Each, Graph, Harmless, Int32, Interval, Length, List,
    Member, Multiple, NoLeadingZero, NoLoops, Occurs, Places, Range, Required, SameLength, SearchTree,
};

phrases! {
    /// A sentence with such words is about something other than the input.
    pub(super) static ASIDES: () = {
        () => [
            r"in hacks|pretests|lld|i64d|specif(?:icato|ie)r|cin, cout|integer type|int64|long long|slow (?:input|output)|(?:question|problem) is the same as|independent(?:ly)?|fast (?:input|i/o)",
            r"(?:can|may) be (?:shown|proved|proven)|(?:can|could|possible to) (?:show|prove)|easy to see|under (?:the|these) (?:given |problem )?con\w+nts|constraints (?:of this problem )?guarantee|guaranteed,? that if (?:there|a|the|an) [a-z ]*(?:exists?|is)[^.]*then|(?:output|your answer|jury)[^.]*(?:accepted|correct|jury)",
            r"return (?:해|하|합)|리턴[하해합]|[을할를칠낼] 수는? 없|대문자와 소문자[를는] 구분|고려하지 않|유의해|취급합|(?:판단|처리|간주|계산|구별)(?:[합한]|해야)|생각하지 않|무시[합한하]|정의[한합]|예를 들[어면]|예제 {number}|이?라고 (?:부른|부릅|한다|합니다)|증명할 수",
        ],
    }
}

phrases! {
    /// Read before any formula, since these words would make a formula look conditional.
    pub(super) static PERMISSIONS: () = {
        () => [
            r"(?:not necessar[a-z]+|not guaranteed|no guarantee|need not|not have to)(?: (?:to|be|that|the|graph|is|pairwise|all))* {word}",
            r"(?:note that )?(?:[\w'-]+,? ){0,12}?(?:may|might|can|could) (?:also |possibly )?(?:be (?:equal|the same|identical|repeated|empty|negative|disconnected|duplicates?|multiple|several|more than one|loops|self-loops)|coincide|repeat|overlap|intersect|(?:contain|have|include|exist) (?:duplicates?|multiple|self|loops|leading|equal|cycles|the same|repeated|parallel|multi)|(?:appear|occur) (?:more than once|multiple|several))[^.;()]*",
            r"^(?:note that |it is possible that (?:[\w'-]+ )*|(?:[\w'-]+ ){0,8}(?:may|might) (?:connect|touch|be connected|lead|share|go|have more)|(?:[\w'-]+ ){0,8}can (?:[a-z]+ly )?(?:overlap|intersect|exceed|touch))(?:[\w'-]+,? )*(?:may|can|more than one|same|overlap|coincide|length)[^.;()]*",
            r"(?:it's|it is) not guaranteed that[^.;]*|^(?:note that )?it is (?:allowed|possible) that there[^.;]*|(?:may|might|can|could) (?:(?:also|be|have|visit|lie|encounter|appear|occur|located|connected|contain|{word}) ){1,4}(?:(?:in|on|at|with) )?(?:the same|more than on(?:c)?e|different lengths|duplicates)[^.;]*|can differ",
            r"^(?:(?:please,? )?note that )?it(?:'s| is) (?:allowed|possible) that[^.;]*|(?:may|might|need) not be (?:pairwise )?(?:distinct|different|unique|sorted|connected)",
            r"possibly(?:,)? {word}(?: {word})?|(?:[\w-]+ ){1,6}(?:are|is) (?:allowed|possible)|in (?:an? |any )?(?:arbitrary|any|random|no particular) order",
            r"[^,.()]*(?:[일할될을올질날를] 수[도]? 있[가-힣]*|도 (?:된다|됩니다|가능[가-힣]*)|정해져 있지 않[가-힣]*)",
        ],
    }
}

phrases! {
    pub(super) static PHRASES: Meaning = {
        Harmless => [
            r"(?:all|every|each)(?: (?:of|the|given|input|other|numerical|numeric))* (?:values?|numbers?|inputs?)(?: (?:given|in|of|from|the|input))*(?: except(?: for)? {term})? (?:are|is)(?: all| an)? integers?",
            r"(?:is equal to|equals(?: to)?)(?P<keep> the)|total(?P<keep> (?:number|amount) of {word}(?: {word})? (?:in|that|which))|and (?:the )?only|(?:the|an?) only(?P<keep> (?:positive |non-negative )?(?:integer|number|string|word))|only(?P<keep> (?:one|a single) (?:positive )?(?:integer|number|string))|exactly(?P<keep> {value} (?:lines|integers?|numbers))|in (?:the )?(?:following )?(?:format|form)(?P<keep>:?\s*$)|not necessarily|(?:no|not contain(?: any)?) spaces",
            r"(?:number of|(?:at most|at least|exactly) {term}) (?:distinct|different|unique)|exactly one line|not separated by (?:any )?spaces|without (?:any )?whitespaces?|additional constraints? on the input:?|in the same format|in (?:the )?(?:format|form)(?P<keep> (?:{term},? ?)+)",
            r"(?:in|for) (?:a single|each|one) (?:input )?(?:file|input)|(?:do|does|will) not (?:have|contain)(?: any)? leading or trailing spaces|no leading or trailing spaces",
            r"(?:입력(?:으로|에서)? )?(?:주어지는 |입력되는 |들어오는 )?(?:모든 (?:입력|수|값)[은는]|(?:입력은|^ 입력으로 주어지는 (?:수|값)[은는]) 모두) 정수(?:로 주어)?[가-힣]*",
            r"(?:다음|아래)[과와] 같은 형[식태]의(?P<keep> (?:쿼리|질의|명령|연산))|(?:다음|아래)[과와] 같[가-힣]*|(?:간선|도로|길)[은는] 양방향[가-힣]*|하나 이상의 (?:빈 칸|공백)|(?P<keep>^ {term} [은는] ){term} 형태[가-힣]*|[은는] (?:항상 |모두 )?정수(?:이다|이고|이며|입니다)|사이에는? (?:공백|빈 칸)[이가] (?:하나씩 |한 칸씩 )?(?:들어)?있[가-힣]*|공백 없는|공백으로 시작[하되]거나 (?:공백으로 )?끝나지 않[가-힣]*|맨 앞[가-힣 ]+ 공백이 (?:아니|아님|없)[가-힣]*|(?:입력으로 )?주어진 순서대로|[가-힣]+ 순서대로(?P<keep> [가-힣 ]*(?:주어|저장|들어))|{number}진수(?P<keep> 정수)",
            r"(?:it is|it's|it\sis) (?:also |again )?guaranteed,?(?: that)?|(?:is|are)(?: also)? guaranteed(?: to| that)?|^(?:also )?guaranteed,? that|you (?:may|can) (?:safely )?assume(?: that)?|it holds that|the input is generated such that",
            r"(?:over ?all|for all|in all|across all|on all|among all|of all|over|through all|for|from all)(?: the| {term})* (?:test ?cases|tests|cases|queries|sets(?: of input data)?|input data sets)(?: (?:in|of) (?:the|a|one|each|a single) (?:input|test)(?: file| data)?)?",
            r"for (?:all|each|every|any) {term} from {value} to {value}|where {term} (?:is|denotes) the length of (?:(?:the )?(?:string )?{term}|[a-z ]*)",
            r"(?:for|in) (?:all|each|every|any)(?: valid| integers?| pairs?)?(?: {term}(?:(?:,| and) {term})?)?(?: such that| with| where)?\s*$",
            r"(?:the )?first and (?:the )?only line|(?:the )?only (?:input )?line|only one (?:input )?line|exactly one (?:space|blank)|(?:a |one )?single (?:space|blank)s?|without (?:any )?(?:the )?(?:spaces|quotes|separators)|inclusive(?:ly)?|respectively",
            r"(?:numbered|indexed|labell?ed|enumerated)(?: {word}){0,4}? (?:from )?{value} (?:to|through) {value}|in (?:the )?(?:same )?order (?:of|in which|they|as|he|she|in the input)[^.;()]*",
            r"in (?:the )?decimal (?:notation|representation|form)|(?:over|for) all (?:the )?(?:graphs|trees|arrays|strings|games)(?: in a single test)?",
            r"(?:임이|것이|것은|음이|됨이) 보장[가-힣]*|보장된다|보장됩니다|(?:공백|빈 칸|띄어쓰기) 없이|공백을 포함하지 않[가-힣]*",
            r"[직정]사각형(?P<keep> (?:모양의 )?[가-힣]*의 (?:크기|개수)| 개수)",
            r"{value} 번?부터 {value} 번?까지(?:의)? (?:차례[대로]* |순서대로 )?번호[가를] (?:매겨|붙어|붙여)[가-힣 ]*",
        ],
        Required => [
            r"(?:there (?:is|will be|exists)|contains?) at least one (?:query|operation|event) (?:of|in|with) (?:the )?(?:{word} (?:type|kind|format)|type {value})",
        ],
        Occurs => [
            r"(?:at least {low}|at most {high}|exactly {exactly}) (?:occurrences? of |characters? |letters? |symbols? |cells? (?:with |containing )?)*(?P<symbol>[LN]\d{3})(?:'?s)?",
            r"(?P<symbol>[LN]\d{3}) (?:occurs|appears) (?:at least|(?P<most>at most)|(?P<just>exactly)) (?P<low>once|{value})(?: times?)?",
            r"(?P<symbol>[LNT]\d{3}) (?:문자)?[은는이가을를] (?:입력에서 |항상 |반드시 |적어도 |최소 )*(?:{low} [개번]? 이상|(?:정확히 )?{exactly} (?:[개번]만|만|[개번]씩?)) (?:주어|존재|있|등장|포함)[가-힣]*",
        ],
        NoLeadingZero("0|[^0].*") => [r"정수 {number}이 아니라면 {number} 으로 시작하지 않[가-힣]*"],
        NoLeadingZero("[^0].*") => [
            r"{number} 으로 시작하지 않[가-힣]*",
            r"first(?: \(left\))? digit(?P<keep> of the (?:number|string) {term}) is not (?:a )?(?:zero|{number})",
            r"(?:does not|doesn't) (?:begin|start) with (?:a )?(?:zero|{number}|{literal})|first digit(?P<keep> of {term}) is not (?:zero|{number}|{literal})",
        ],
        NoLeadingZero("0|[^0].*") => [
            r"(?:no|without|(?:does not|doesn't|do not|don't|will not) (?:have|contain))(?: any)? leading zero(?:e?s)?(?: except for the (?:zero|number {number}) itself)?",
            r"{number} 으로 시작하는 (?:수|경우)는 (?:주어지지 않|없)[가-힣]*",
        ],
        Graph("simple") => [
            r"(?:no|without|neither|(?:not|[a-z]+n't) (?:have|contain)(?: any)?) (?:self[ -]?)?loops?,? (?:and|or|nor)(?: no)? (?:multi[ -]?|multiple |parallel |double |duplicated? |repeated )(?:edges|roads)",
            r"(?:no|without|neither|(?:not|[a-z]+n't) (?:have|contain)(?: any)?) (?:multi[ -]?|multiple |parallel |double |duplicated? |repeated )(?:edges|roads|connections)(?:,? (?:and|or|nor)(?: no)? (?:self[ -]?)?(?:loops?|edges))?",
            r"(?:at most|no more than|not more than|can't be more than) one (?:edge|road|flight|corridor|connection|bridge) (?:between|connect[a-z]*)(?: {word}){0,5}",
            r"(?:each|every|any) (?:pair of|two) {word} (?:is|are) (?:directly )?connected (?:by|with) (?:at most|no more than) one {word}",
            r"no two {word} (?:connecting|connect|join) the same pair(?: of {word})?|(?:no|not) (?:pair of {word}|two {word})(?: are| is)?(?: directly)? connected (?:by|with) (?:two or more|more than one) {word}|at most one direct {word} between(?: {word}){0,4}",
            r"no (?:repeated|duplicate) (?:edges|roads)|no two (?:edges|roads) (?:share|have|connect) the same (?:endpoints|pair of {word})|each pair of {word} (?:occurs|appears|(?:is|will be) (?:listed|given|mentioned))(?: in the input)? (?:no more than|at most) once",
            r"(?:any|each|every) (?:two|pair of) {word}(?: {word})? (?:is|are|can be) (?:linked|joined|connected) (?:by|with) (?:at most|no more than) one(?: direct)? {word}",
            r"(?:no|any|each) \(?unordered\)? pair (?:is|occurs|appears)(?: {word}){0,4} (?:more than|at most) once|each pair of connected {word} occurs exactly once",
            r"simple(?P<keep>,? (?:(?:and|connected|undirected|directed|weighted),? )*graph)|(?P<keep>(?:graph(?: {term})?|^{term}) is (?:connected and )?)simple",
            r"두 [가-힣]+ 사이에는? (?:[가-힣]+ ){0,4}?(?:간선|도로|길)[은는이가] (?:최대 |많아야 )(?:하나|한 개|{number}개)[가-힣]*",
            r"같은 (?:간선|도로|길)[은는이가] (?:여러 번|두 번 이상|중복[가-힣]*) 주어지(?:지 않|는 경우는 없)[가-힣]*|중복[되된]는? 간선은 (?:없|주어지지 않)[가-힣]*",
        ],
        NoLoops => [r"(?:connects?|joins?|connecting) (?:two|a pair of|exactly two)? ?(?:different|distinct) {word}|no {word} (?:which |that )?(?:is )?(?:connects|connected to|is connected to|leads from) (?:an? {word} (?:to|with) )?itself", r"(?:시작|출발) [가-힣]+[과와] (?:도착|끝) [가-힣]+ 같은 경우는 없[가-힣]*", r"(?:no|without|(?:not|[a-z]+n't) (?:have|contain)(?: any)?) (?:self[ -]?)?loops?"],
        Graph("acyclic") => [r"(?:valid )?directed acyclic graph|dag|acyclic|(?:no|(?:not|[a-z]+n't) (?:have|contain)(?: any)?) (?:directed )?cycles?"],
        Graph("tree") => [r"(?:exactly one|a unique|only one)(?: simple)? (?:path|way|route) (?:between|connecting|to get from|from) (?:any|every|each)[^.;]*"],
        Graph("connected") => [
            r"all {word} are connected(?: (?:via|by) {word})?",
            r"(?:it is )?(?:possible|one can|you can) (?:[a-z]+ ){1,8}(?:any|every) other(?: {word})?(?: (?:by|using|via|along|through) [^.;,]*)?",
            r"(?:any|every|each) {word} (?:is reachable|can be reached) from (?:any|every|each) (?:other|{word})(?: {word})?(?: (?:by|using|via|along|through) [^.;,]*)?",
            r"(?:(?:graph(?: {term})?|^{term}) (?:is|be)(?: {word} and)?|and) connected|connected(?P<keep>,? (?:(?:and|simple|undirected|weighted),? )*graph)",
            r"(?:one can|you can|it is possible to) (?:travel|get|reach|go|move) (?:between (?:any|every) (?:two|pair of) {word}|(?:from |to )?(?:any|every|each) {word} (?:to|from) (?:any|every) (?:other|{word})(?: {word})?)(?: (?:by|using|via|along|through) [^.;,]*)?",
            r"from (?:any|every|each) {word} (?:you|one) can (?:pass|get|go|travel) to (?:any|every) other(?: {word})?(?: (?:by|using|via|along) [^.;,]*)?",
            r"(?:it's|it is) possible to reach (?:any|every|each) {word} from (?:any|every) other(?: {word})?(?: (?:by|using|via|along) [^.;,]*)?",
            r"(?:어떤|모든|임의의) [가-힣]+에서 (?:모든 )?다른 (?:모든 )?[가-힣]+ (?:언제나 |항상 )(?:도달|이동)(?:이? 가능|할 수 있)[가-힣]*",
            r"연결 그래프|임의의 두 {word} (?:간|사이)에?는? (?:항상 )?(?:이동 가능한 )?경로가 (?:항상 )?존재[가-힣]*",
        ],
        SearchTree => [r"(?:valid )?(?:binary search tree|bst)"],
        Graph("tree") => [
            r"(?:is|forms?|represents?|represented by|describes?|defines?|constitutes?|make|given|have|there is|consider|has)(?: indeed| an?| the)+ (?:(?:valid|correct|undirected|weighted|unweighted|connected|unrooted|rooted),? )*tree",
            r"forms? tree",
            r"트리(?:가 주어|이다|임|를 이[루룬]|입니다|의 루트| 상에서)[가-힣]*",
        ],
        List("is a permutation") => [
            r"(?:(?:each|every) (?:integer|number)(?: (?:from|between) {value} (?:to|and) {value})?|all (?:the )?numbers) (?:appears?|occurs?) (?:in (?:it|the {word}) )?exactly (?:once|one time)",
            r"모든 (?:정수|수|자연수)가 한 번씩 (?:등장|나타|주어)[가-힣]*",
            r"(?:forms? a )?permutations?(?: of (?:(?:the |all )?(?:integers|numbers) )?(?:from {value} to {value}|(?P<run>{term})))?",
            r"순열",
        ],
        List("is increasing") => [
            r"(?:sorted )?(?:in )?(?:a )?strictly (?:increasing|ascending)(?: order)?",
        ],
        List("is decreasing") => [r"(?:sorted )?(?:in )?(?:a )?strictly (?:decreasing|descending)(?: order)?"],
        List("is sorted") => [
            r"(?:sorted )?(?:in )?(?:an? |the )?(?:non-?decreasing|not decreasing|non-?descending|ascending)(?: order)?",
            r"(?:비내림차순|오름차순)(?:으로)?(?: 정렬[가-힣]*)?",
        ],
        List("is sorted descending") => [
            r"(?:sorted )?(?:in )?(?:an? |the )?(?:non-?increasing|descending)(?: order)?",
            r"(?:비오름차순|내림차순)(?:으로)?(?: 정렬[가-힣]*)?",
        ],
        List("is increasing") => [r"(?:sorted )?in (?:an? |the )?increasing order"],
        List("is decreasing") => [r"(?:sorted )?in (?:an? |the )?decreasing order"],
        List("is sorted") => [r"sorted(?P<keep> (?:integer |linked )?(?:array|list)s?)"],
        List("is balanced") => [r"(?:regular|correct|balanced|valid) (?:bracket|parenthes[ie]s) (?:sequence|string)"],
        DistinctPoints => [
            r"no two (?:given )?{word} (?:are (?:located )?(?:at|in)|have|share|stand on|occupy) the same (?:point|square|cell|position|place|location|coordinates)|no two (?:given )?points (?:coincide|are the same)|(?:the |all )+(?:given )?(?:points|positions|cells) are (?:pairwise )?(?:distinct|different)",
            r"(?:위치|좌표)가 같은 (?:두 )?[가-힣]+ (?:없|주어지지 않)[가-힣]*|(?:모든 )?점의 (?:위치|좌표)는 (?:모두 |서로 )*다르[가-힣]*",
        ],
        Distinct => [
            r"(?P<keep>^ 모든 [가-힣 ]+[은는] )다르[다고며]|(?P<keep>^ [가-힣]+[이가] )같은 경우는 없[가-힣]*|서로 같지 않[가-힣]*",
            r"(?:(?:pairwise|mutually|all) )*(?:distinct|different|unique)(?: from (?:each other|one another))?",
            r"no two {word} (?:are (?:the same|equal|identical)|coincide)|(?:no|not contain(?: any)?|without) duplicates?(?: (?:values|elements|numbers))?",
            r"(?:모두 )?서로 (?:다[르른릅]|달라)[가-힣]*|모두 (?:다[르른릅]|달라)[가-힣]*|중복(?:되지|하지|되어 주어지지|해서 주어지지|된 (?:원소|값|수)[를을] 가지지) 않[가-힣]*",
            r"같은 [가-힣]+ (?:{value} 개 이상|중복[가-힣]*|여러 [개번]) (?:담겨|들어|포함되어) 있지 않[가-힣]*|중복된 [가-힣]+ (?:갖|가지|포함하)지 않[가-힣]*",
            r"중복(?:[되된]는? (?:수|값|원소|숫자|경우|번호|이름|단어))?[은는이가]? (?:없|존재하지 않|주어지지 않)[가-힣]*|같은 (?:수|값|숫자|원소)[가이] (?:여러 번|두 번 이상|중복[가-힣]*) (?:주어지|들어있|등장하|나오)(?:지 않|는 경우는 없)[가-힣]*",
        ],
        Multiple => [r"(?:is|are|be) (?:divisible by|a multiple of|multiples of) {count}", r"{count}의 배수(?:이다|입니다|이고|이며)?"],
        Coprime => [r"are (?:co-?prime|relatively prime)", r"서로소[가-힣]*"],
        Member => [r"(?:will )?(?:exists?|is|are)(?: present)? in the (?:tree|bst)$"],
        SameLength => [r"(?P<keep>^ {term} [은는] {term} )[와과] (?:같|동일)[가-힣]*", r"(?:have|has|of|are of) (?:the )?(?:same|equal) (?:lengths?|sizes?)|(?P<keep>lengths of {term} and {term} )are (?:equal|the same)", r"(?:길이|^ {term} )[는가] (?:서로 |모두 )?같[다습고으][가-힣]*"],
        Each("is even") => [r"(?:is|are|be) (?:an |always )?even|even(?P<keep> (?:integer|number)s?)", r"(?:항상 )?짝수(?:이다|입니다|이고|이며|(?P<keep> T|\)))"],
        Each("is odd") => [r"(?:is|are|be) (?:an |always )?odd|odd(?P<keep> (?:integer|number)s?)", r"(?:항상 )?홀수(?:이다|입니다|이고|이며|(?P<keep> T|\)))"],
        Each("is prime") => [r"(?:is|are|be) (?:a )?primes?|prime(?P<keep> (?:integer|number)s?)", r"소수(?:이다|입니다)"],
        Places => [
            r"(?:(?:with|has|have|given with|given to) )?(?:at most|exactly|up to|no more than|not more than) {count} (?:digits?|decimal (?:places?|digits?))(?: after the decimal point)?(?P<keep>$|\s*[,.)])",
            r"소수점 (?:아래 |이하 )?(?:최대 )?(?P<count>{value}|첫|둘|셋|넷) (?:번?째)? 자리(?:까지)?",
        ],
        Int32 => [r"(?:fits? (?:in|into|within) (?:an? |the )?(?:signed )?|(?:an? )?(?:signed )?){number}[ -]*bit(?: signed)? integers?", r"int 범위|{number} 비트 (?:부호 있는 )?정수(?:형)? 범위[가-힣 ]*"],
        Interval => [r"(?:in|within|from|belongs? to) the (?:inclusive )?(?:range|interval|segment) (?P<ends>{term})"],
        Digits => [r"{exactly} 자리 (?:의 )?(?P<keep>자연수|정수|수|양의 정수)"],
        Length => [r"최대 길이는 {high} {unit} (?:이다|입니다|이고|이며)"],
        Range => [r"(?:최대|길어야) {high} (?P<unit>글자|자리|자)", r"\(\s*(?:<\s*{below}|≤\s*{high})\)"],
        Length => [
            r"(?P<keep>lengths? of (?:each |both |the )?(?:string )?{term}(?: and {term})? )(?:is|are|equals?|equals? to|(?:is|are) (?:equal to|both|exactly)) {exactly}(?P<keep>\s*$)",
            r"(?P<keep>^ {term} [은는] ){exactly}(?:입니다|이다)",
            r"(?:of|has|have|with)(?: an?| the)? (?:length|size)(?: of| exactly| equal to)? {exactly}|length (?:is|equals)(?: exactly| equal to)? {exactly}",
            r"(?:of|contains?|containing|has|with)(?: exactly)? {exactly}(?P<keep> (?:{word} ){0,3}?(?:characters|letters|digits|symbols))",
            r"길이[가는] {exactly} (?:인|이다|입니다|이고|이며|의)|길이 {exactly} [의인]|(?P<exactly>[NT]\d{3}) (?:글자|자리)(?:로|의|이다|만큼)",
        ],
        Range => [
            r"between (?P<low>{number}|zero|one|two) and {high}|(?:(?:in|within) (?:the )?range )?from (?P<low>{number}|zero|one|two) (?:to|through|up to) {high}|(?:is|are) between {low} and {high}|(?:in|within) the range (?:of )?{low} (?:to|through) {high}",
            r"(?:(?:does|do|will|shall|should|must|can) ?not|doesn't|don't|won't|can't|never|not) (?:exceed(?:s|ing)?|be (?:more|greater|larger|longer) th[ae]n) {high}",
            r"(?:at most|no more than|not more than|no (?:greater|larger|longer|bigger) than|not (?:greater|larger|longer|bigger) than|(?:less|smaller) than or equal to|less or equal (?:to|than)|up to) {high}",
            r"(?:at least|no less than|not less than|not (?:be )?(?:smaller|shorter) than|no (?:smaller|fewer|shorter) than|(?:greater|larger|more) than or equal to) {low}",
            r"(?:strictly )?(?:less|smaller|fewer|shorter) than {below}",
            r"(?:strictly )?(?:greater|larger|bigger) than {above}",
            r"{low} {unit} (?:이상|보다 (?:크거나|많거나|길거나) 같[가-힣]*|보다 같거나 [크큰][가-힣]*|보다 작지 않[가-힣]*)|최소 {low} {unit}",
            r"{high} {unit} (?:이하|이내|보다 (?:작거나|적거나|짧거나) 같[가-힣]*|보다 같거나 작[가-힣]*|보다 (?:크지|많지|길지) 않[가-힣]*|[을를이가]? (?:넘지|초과하지|넘어가지) 않[가-힣]*)|(?:최대|많아야) {high} {unit}",
            r"{below} {unit} (?:미만|보다 (?:작[은다고으습]|짧)[가-힣]*)",
            r"{above} {unit} (?:초과|보다 (?:크[다고며]|큰|큽)[가-힣]*)",
            r"{low} {unit} (?:부터|에서|~|이상) {high} {unit} (?:까지|사이)|(?P<low>{number}) {unit} [과와] {high} {unit} 사이",
            r"{low} ~ {high}",
        ],
        AtLeast(0) => [r"non[ -]?negative", r"음이 아닌|(?:자연수|양의 정수) 또는 {number}|{number} 또는 (?:자연수|양의 정수)"],
        AtLeast(1) => [r"(?:strictly )?positive(?: non-zero)?|natural(?P<keep> numbers?)|non[ -]?empty|not empty", r"자연수|양의 정수|양수"],
    }
}

/// What a word of an alphabet adds to the class.
pub(super) type Class = &'static str;

phrases! {
    pub(super) static ALPHABETS: Class = {
        "a-zA-Z" => [
            r"(?:(?:lower|upper)[ -]?(?:case)?|small|capital),? (?:and/or|and|or) (?:(?:lower|upper)[ -]?case|small|capital)(?: (?:english|latin))*(?: (?:letters?|characters?|alphabets?))?",
            r"(?:알파벳 |영어 |영문 )?(?:대 소문자|대, 소문자|대/소문자)",
        ],
        "a-z" => [
            r"(?:(?:english|latin) )?(?:lower[ -]?case|small)(?: (?:english|latin|alphabet|alphabetic))*(?: (?:letters?|characters?|alphabets?))?(?: (?:of|from) (?:the )?(?:english|latin) alphabet)?",
            r"(?:알파벳 |영어 |영문자? |영)?소문자(?: 알파벳)?",
        ],
        "A-Z" => [
            r"(?:(?:english|latin) )?(?:upper[ -]?case|capital)(?: (?:english|latin|alphabet|alphabetic))*(?: (?:letters?|characters?|alphabets?))?(?: (?:of|from) (?:the )?(?:english|latin) alphabet)?",
            r"(?:알파벳 |영어 |영문자? |영)?대문자(?: 알파벳)?",
        ],
        "a-zA-Z" => [r"(?:english|latin) (?:letters?|alphabet)|alphabetic(?:al)? characters", r"알파벳|영문자"],
        "01" => [r"zero(?:e?s)? (?:and|or) ones?", r"binary(?P<keep> (?:string|array|matrix|grid|sequence)s?)", r"이진수|2진수"],
        "0-9" => [r"(?:decimal )?digits?", r"(?:정수 문자|숫자 문자)|숫자(?P<keep>[로와만,]| 및| [로와만]|\s*\(|\s*또는)"],
        " " => [r"(?:(?:and|or|,) )spaces?", r"(?:공백(?:문자)?|띄어쓰기)(?:[과와,]|(?P<keep>으?로만? (?:이루|구성|적혀)))"],
        "()" => [r"parentheses"],
    }
}
