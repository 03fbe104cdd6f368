//! The page's markup and all its words. The scripts in `page/` find its parts by their ids and names.

use banrye_problem::judges;
use banrye_run::KnownLanguage;
use banrye_text::tr;
use maud::{DOCTYPE, Markup, html};

use super::examples;
use super::home::Home;

pub(super) fn page(home: &Home, languages: &[KnownLanguage]) -> String {
    let page = html! {
        (DOCTYPE)
        html lang=(tr!("en", "ko")) data-folder=(home.key()) {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { "banrye" }
                link rel="icon" href="assets/icon.svg";
                @for sheet in ["base", "report", "page"] { link rel="stylesheet" href={ "assets/" (sheet) ".css" }; }
                script type="module" src="assets/main.js" {}
            }
            body {
                (header())
                p #notice role="alert" hidden {}
                noscript { p.line.error { (tr!("This page needs JavaScript.", "이 페이지에는 JavaScript가 필요합니다.")) } }
                form #form autocomplete="off" inert {
                    @for name in ["problem", "markup", "description", "describes", "theme", "language", "result", "result_of"] {
                        input type="hidden" name=(name);
                    }
                    #given { (problem()) (description()) (program(true, languages)) (program(false, languages)) }
                    #outcome { (actions()) (result()) }
                }
                (words())
            }
        }
    };
    page.0
}

fn header() -> Markup {
    html! {
        header {
            h1 { img src="assets/icon.svg" alt="" width="26" height="26"; "banrye" }
            p { (tr!("Finds the smallest input on which your solution fails", "풀이가 틀리는 가장 작은 입력, 반례를 찾습니다")) }
            button #clear type="button" { (tr!("New problem", "새 문제")) }
            button #show-examples type="button" { (tr!("Examples", "예시")) }
            button #switch-language type="button" lang=(tr!("ko", "en")) { (tr!("한국어", "English")) }
            button #switch-theme type="button" { (tr!("Light or dark", "밝게/어둡게")) }
        }
    }
}

/// Messages name flags, so each field shows the flag that it stands for.
fn flag(name: &str) -> Markup {
    html! { code.flag { "--" (name) } }
}

fn editor(id: &str, name: Option<&str>, label: &str, placeholder: &str) -> Markup {
    html! {
        .editor #{ (id) "-editor" } {
            .layers {
                pre aria-hidden="true" {}
                textarea id=(id) name=[name] aria-label=(label) placeholder=(placeholder) spellcheck="false" autocapitalize="off" {}
            }
        }
    }
}

fn problem() -> Markup {
    let explorers = [
        ("triple", tr!("A hand", "패"), "123345777 RRRRRRGGG"),
        ("matchsticks", tr!("A number of sticks", "성냥개비 수"), "15"),
        ("dice", tr!("N and a die's six faces", "N과 여섯 면의 값"), "3 1 2 3 4 5 6"),
    ];
    html! {
        section.card #problem-card aria-labelledby="problem-title" {
            .bar {
                h2 #problem-title { (tr!("Problem", "문제")) }
                .search {
                    input #search type="search" role="combobox" aria-expanded="false" aria-controls="matches" aria-autocomplete="list"
                        aria-label=(tr!("Find a problem", "문제 찾기")) placeholder=(tr!("Find by number or title", "번호나 제목으로 찾기"));
                    #dropdown hidden {
                        ul #matches role="listbox" aria-label=(tr!("Problems", "문제")) {}
                        p #no-match hidden { (tr!("Nothing matches. Paste the statement instead.", "맞는 문제가 없습니다. 문제를 직접 붙여 넣으세요.")) }
                        p #no-archive hidden {
                            (tr!("For thousands of Baekjoon problems, run:", "백준 문제 수천 개를 가져오려면:"))
                            code { "banrye archive add https://github.com/testcase-ac/testcase-ac" }
                        }
                    }
                }
            }
            textarea #statement name="statement" spellcheck="false" aria-label=(tr!("The statement", "문제 내용")) placeholder=(tr!(
                "Or paste the statement here: select all of the problem's page, copy and paste. Exponents are kept. A saved page can be dropped here too.",
                "또는 여기에 문제를 붙여 넣으세요. 문제 페이지를 전체 선택해서 복사하면 되고, 지수도 그대로 남습니다. 저장한 페이지를 끌어다 놓아도 됩니다."
            )) {}
            #chosen hidden {
                .bar { strong #chosen-title {} button #unchoose type="button" { (tr!("Another problem", "다른 문제")) } }
                @for (name, label, example) in explorers {
                    label.explorer data-builtin=(name) hidden { (label) input name={ "explore_" (name) } value=(example); }
                }
                p #explorer-error .problem role="status" hidden {}
                figure #explorer-picture .built-in {}
            }
        }
    }
}

fn description() -> Markup {
    let title = tr!("Input description", "입력 설명");
    html! {
        section.card #description-card aria-labelledby="description-title" {
            .bar {
                h2 #description-title { (title) } (flag("input"))
                span #reading .faint hidden { (tr!("reading…", "읽는 중…")) }
                button #use-read type="button" hidden { (tr!("Undo my edits", "원래대로")) }
                button #use-own type="button" hidden { (tr!("My last description", "내가 쓴 설명 되살리기")) }
                button #use-draft type="button" hidden { (tr!("Start from the signature", "함수 선언으로 초안 만들기")) }
            }
            (editor("rules", None, &title, &tr!(
                "banrye writes this from the statement. You can also write it yourself:\n\nN in 1..10^5\nA[N] in -1000..1000\n\nT in 1..10\nT times: {{ N in 1..9; S is N chars of [a-z] }}",
                "문제를 읽고 banrye가 써 줍니다. 직접 쓸 수도 있습니다.\n\nN in 1..10^5\nA[N] in -1000..1000\n\nT in 1..10\nT times: {{ N in 1..9; S is N chars of [a-z] }}"
            )))
            p #description-error .problem role="status" hidden {}
            p #unread .doubt hidden { (tr!(
                "The marked lines were not understood, so an input may break them. Write each in as a rule, or delete it if it does not matter.",
                "표시한 줄은 읽지 못해서, 만든 입력이 그 조건을 어길 수 있습니다. 조건으로 적어 넣거나, 상관없으면 지우세요."
            )) }
            details #samples hidden open { summary { (tr!("Inputs that it gives", "이런 입력을 만듭니다")) } #sample-list {} }
        }
    }
}

fn program(is_solution: bool, languages: &[KnownLanguage]) -> Markup {
    let (role, title, placeholder) = match is_solution {
        true => (
            "solution",
            tr!("Your solution", "내 풀이"),
            tr!(
                "Paste or drop your code, just as you submitted it: a program or a function.",
                "제출한 코드를 그대로 붙여 넣거나 파일을 끌어다 놓으세요. 함수형 풀이도 됩니다."
            ),
        ),
        false => (
            "reference",
            tr!("Reference", "정답 코드"),
            tr!(
                "Paste or drop a correct program, in any language. A slow brute force will do.\n\nMost problems in the list bring their own. Without any, only samples, crashes and limits are checked.",
                "맞는 코드를 붙여 넣으세요. 언어가 달라도, 느린 완전 탐색이어도 됩니다.\n\n목록에 있는 문제에는 대개 정답 코드가 들어 있습니다. 아예 없으면 예제와 런타임 에러, 제한만 검사합니다."
            ),
        ),
    };
    html! {
        section.card #{ (role) "-card" } aria-labelledby={ (role) "-title" } {
            .bar {
                h2 #{ (role) "-title" } { (title) }
                select name={ (role) "_language" } aria-label=(tr!("{title}: language", "{title}: 언어")) {
                    option value="" { (tr!("Language", "언어")) }
                    @for language in languages.iter().filter(|language| is_solution || language.extension.is_some()) {
                        option value=(language.name) { (language.title) }
                    }
                }
                select.files name={ (role) "_file" } aria-label=(tr!("{title}: file", "{title}: 파일")) {
                    option value="" { (tr!("File: none", "파일: 없음")) }
                }
            }
            (editor(role, Some(role), &title, &placeholder))
            (editor(&format!("{role}-picked"), None, &title, ""))
            p.watched.faint hidden { (tr!("Checked again whenever you save this file.", "이 파일을 저장할 때마다 다시 검사합니다.")) }
            p.problem role="status" hidden {}
            @if !is_solution {
                p #replaces .doubt hidden { (tr!("This is used in place of the chosen problem's own reference.", "고른 문제에 들어 있는 정답 코드 대신 이 코드를 씁니다.")) }
                p #lacks .doubt hidden { (tr!("The chosen problem has no reference, so answers cannot be compared without yours.", "고른 문제에는 정답 코드가 없어, 여기에 넣어야 답을 비교할 수 있습니다.")) }
            }
        }
    }
}

fn actions() -> Markup {
    html! {
        #actions {
            button #check .primary type="submit" aria-keyshortcuts="Control+Enter" { (tr!("Check", "반례 찾기")) kbd { "Ctrl+Enter" } }
            button #stop type="button" disabled aria-keyshortcuts="Escape" { (tr!("Stop", "멈추기")) }
            button #show-own type="button" aria-expanded="false" aria-controls="own" { (tr!("Own input", "직접 입력")) }
            button #show-options type="button" aria-expanded="false" aria-controls="options" { (tr!("Options", "옵션")) span #option-count {} }
        }
        (options())
        #own .card hidden {
            label for="own-input" { (tr!("An input to run. For a function, one JSON value on a line for each argument.", "실행할 입력. 함수라면 인자마다 JSON 값을 한 줄씩 씁니다.")) }
            textarea #own-input name="own_input" rows="4" spellcheck="false" {}
            button #run type="button" { (tr!("Run this input", "이 입력으로 실행")) }
        }
    }
}

fn options() -> Markup {
    let of_problem = tr!("the problem's", "문제에 따름");
    let texts = [
        ("time", tr!("Search for", "찾는 시간"), "5s"),
        ("seed", tr!("Seed", "시드"), "1"),
        ("time_limit", tr!("Time limit", "시간 제한"), &of_problem),
        ("memory_limit", tr!("Memory limit", "메모리 제한"), &of_problem),
        ("tolerance", tr!("Error allowed", "허용 오차"), &of_problem),
        ("function", tr!("Function to call", "호출할 함수"), ""),
    ];
    let boxes = [
        ("exact", tr!("Spaces count", "공백까지 비교")),
        ("ignore_case", tr!("Ignore letter case", "대소문자 무시")),
        ("growth", tr!("Show how the time grows", "시간 증가율 보기")),
        ("forget", tr!("Forget the file's last check", "파일의 지난 검사 잊기")),
    ];
    html! {
        #options .card hidden {
            @for (name, label, usual) in texts {
                label { span { (label) (flag(&name.replace('_', "-"))) } input name=(name) placeholder=(usual); }
            }
            label {
                span { (tr!("Judge", "채점 사이트")) (flag("judge")) }
                select name="judge" {
                    option value="" { (of_problem) }
                    @for judge in judges::all() { option value=(judge.name) { (judge.platform.title()) } }
                }
            }
            label {
                span { (tr!("Order of a function's answer", "함수가 낸 답의 순서")) (flag("any-order")) }
                select name="any_order" {
                    option value="" { (of_problem) }
                    option value="top" { (tr!("free", "상관없음")) }
                    option value="deep" { (tr!("free in inner lists too", "안쪽 배열까지 상관없음")) }
                }
            }
            label {
                span { (tr!("Checker", "채점기")) (flag("checker")) }
                select.files name="checker_file" { option value="" { (tr!("none", "없음")) } }
            }
            @for (name, label) in boxes {
                label.box { input type="checkbox" name=(name); span { (label) (flag(&name.replace('_', "-"))) } }
            }
        }
    }
}

fn result() -> Markup {
    html! {
        section #result .card tabindex="-1" data-state="empty" aria-label=(tr!("Result", "결과")) {
            #empty {
                h2 { (tr!("The counterexample appears here", "반례가 여기에 나타납니다")) }
                ol {
                    li { (tr!("Choose the problem, or paste its statement.", "문제를 고르거나 붙여 넣습니다.")) }
                    li { (tr!("Paste your solution, and a correct one if you have it.", "내 풀이와, 있다면 정답 코드를 붙여 넣습니다.")) }
                    li { (tr!("Press Check. Nothing leaves this computer.", "반례 찾기를 누릅니다. 아무것도 이 컴퓨터 밖으로 나가지 않습니다.")) }
                }
                h3 { (tr!("Or try an example", "예시로 해 보기")) }
                #examples {
                    @for example in examples::all() {
                        @let words = |key: &str| example[key].as_str().unwrap_or_default();
                        button type="button" data-example=(serde_json::json!(example)) { strong { (words("title")) } span { (words("about")) } }
                    }
                }
            }
            #working { progress #progress aria-labelledby="doing" {} p #doing {} pre #shrinking .quote {} }
            #failed { p.line.error { span.sign aria-hidden="true" { "!" } span #failure {} } }
            #finished {
                p #stale .doubt hidden { (tr!("You have changed something since this result.", "이 결과 뒤에 바뀐 내용이 있습니다.")) }
                #report {}
                .buttons { button type="button" data-download="document" { (tr!("Save this report", "보고서 저장")) } }
            }
        }
        p #spoken .unseen role="status" {}
    }
}

/// What the scripts have to say themselves.
fn words() -> Markup {
    html! {
        #words hidden
            data-starting=(tr!("starting", "시작하는 중"))
            data-stopping=(tr!("stopping", "멈추는 중"))
            data-recognised=(tr!("(auto)", "(자동)"))
            data-replace=(tr!("This discards what you have typed. Go on?", "입력한 내용이 지워집니다. 계속할까요?"))
            data-broken=(tr!("The check ended without a result. The terminal may say why.", "검사가 결과 없이 끝났습니다. 터미널에 원인이 나와 있을 수 있습니다."))
            data-offline=(tr!(
                "banrye is not running. Start `banrye serve` again and open its new address; what you have typed will be there.",
                "banrye가 꺼져 있습니다. `banrye serve`를 다시 실행하고 새 주소를 여세요. 입력한 내용은 그대로 남아 있습니다."
            )) {}
    }
}
