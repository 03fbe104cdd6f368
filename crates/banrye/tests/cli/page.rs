//! The page and the saved report, used in a browser as a learner would.

use std::fs;

use serde_json::{Value, json};

use crate::browser::Browser;
use crate::desk::{Desk, installed};
use crate::served::Served;

/// WebDriver's codes for keys. Control stays down for the rest of a text.
const CONTROL: char = '\u{e009}';
const ENTER: char = '\u{e007}';
const ESCAPE: &str = "\u{e00c}";

const RIGHT: &str = "n = int(input())\na = list(map(int, input().split()))\nprint(max(a))\n";
const WRONG: &str = "n = int(input())\na = list(map(int, input().split()))\nprint(max(a[1:] + [1]))\n";
const LIST: &str = "N in 1..9\nA[N] in 1..9";
const HOSTILE: &str = "</script></template></pre><img id=evil src=x onerror='document.title=1'>";

fn page(tools: &[&str]) -> Option<(Browser, Served, Desk)> {
    installed(&[&["chromium", "chromedriver", "python3"], tools].concat()).then(|| {
        let desk = Desk::new();
        let (served, browser) = (Served::start(&mut desk.command(&["serve"]), 0), Browser::start());
        browser.open(&served.address);
        (browser, served, desk)
    })
}

fn give(browser: &Browser, description: &str, solution: &str, reference: &str) {
    for (field, text) in [("#rules", description), ("#solution", solution), ("#reference", reference)] {
        browser.fill(field, text);
    }
}

/// The text of the result's quote that has this label.
fn quoted(browser: &Browser, label: &str) -> Value {
    let script =
        "return [...document.querySelectorAll('.label')].find(label => label.textContent == arguments[0])
        ?.nextElementSibling.textContent";
    browser.run(script, label)
}

/// What the clipboard holds, seen by pasting it.
fn pasted(browser: &Browser) -> String {
    browser
        .run("document.body.append(Object.assign(document.createElement('textarea'), {id: 'pasted'}))", ());
    browser.press("#pasted", &format!("{CONTROL}v"));
    let text = browser.sees("#pasted", "");
    browser.run("document.querySelector('#pasted').remove()", ());
    text
}

#[test]
fn a_copied_web_page_and_two_programs_lead_to_the_counterexample_and_the_line() {
    let Some((browser, served, desk)) = page(&[]) else { return };
    desk.write(
        "problem.html",
        "<meta charset=utf-8><h1>Largest</h1><h2>Input</h2><p>The first line contains an integer N (1 ≤ N ≤ 10<sup>3</sup>). \
         The second line contains N integers A<sub>i</sub> (1 ≤ A<sub>i</sub> ≤ 2<sup>4</sup>). The moon is guaranteed to be full.</p>\
         <h2>Output</h2><p>Print the largest.</p><h2>Sample Input</h2><pre>2\n1 5\n</pre><h2>Sample Output</h2><pre>5\n</pre>",
    );
    browser.visit(&format!("file://{}", desk.path("problem.html").display()));
    browser.press("body", &format!("{CONTROL}ac"));
    browser.open(&served.address);
    browser.press("#statement", &format!("{CONTROL}v"));
    browser.sees("#statement", "N ≤ 10^3");
    let description = browser.sees("#rules", "A[N] in 1..16");
    browser.sees("#rules-editor .unread", "moon");
    browser.find("#sample-list .quote");

    let settled: Vec<&str> = description.lines().filter(|line| !line.contains("moon")).collect();
    give(
        &browser,
        &settled.join("\n"),
        "n = int(input())\na = list(map(int, input().split()))\nprint(max(a[-2:]))\nn += 1\n",
        RIGHT,
    );
    browser.sees("#solution-card .bar", "Python (auto)");
    browser.press("#solution", &format!("{CONTROL}{ENTER}"));
    browser.sees("#report .fail", "wrong answer");
    assert_eq!([quoted(&browser, "input"), quoted(&browser, "expected")], ["3\n2 1 1\n", "2\n"]);
    assert_eq!(browser.run("return document.querySelectorAll('#report .bars rect').length", ()), 3);
    assert!(!browser.sees("#report", "reference.py, right on 1 sample").contains("pasted"));
    browser.click("[data-copy=input]");
    browser.sees("[data-copy=input]", "Copied");
    assert_eq!(pasted(&browser), "3\n2 1 1\n");

    assert_eq!(browser.run("return document.querySelector('[data-suspect]')", ()), Value::Null);
    browser.click("[data-action=hint]");
    for place in ["#report", "#solution-editor"] {
        browser.find(&format!("{place} [data-suspect='1'] .number"));
        browser.sees(&format!("{place} [data-suspect='1']"), "print(max(a[-2:]))");
    }

    // A reload brings the result back, and knows when it is no longer that of the code.
    browser.open(&served.address);
    browser.find("#solution-editor [data-suspect='1']");
    browser.press("#solution", "# changed");
    browser.open(&served.address);
    browser.find("#stale");
    assert_eq!(
        browser.run("return document.querySelector('#solution-editor [data-suspect]')", ()),
        Value::Null
    );

    browser.click("[data-action=edit-input]");
    browser.sees("#own-input", "2 1 1");
    browser.fill("#own-input", "3\n1 2 1");
    browser.click("#run");
    browser.sees("#report .pass", "right on this input");
    let elsewhere = "return performance.getEntriesByType('resource').filter(each => !each.name.startsWith(arguments[0])).length";
    assert_eq!(browser.run(elsewhere, &*served.address), 0);
}

#[test]
fn every_example_finds_its_bug_and_draws_it_in_both_languages() {
    let Some((browser, _served, _desk)) = page(&["node", "g++", "javac"]) else { return };
    let pictures = [".bars svg", ".grid svg", ".graph svg", ".growth svg", ".built-in svg"];
    for (number, picture) in (1..).zip(pictures) {
        browser.click(&format!("#examples > :nth-child({number})"));
        browser.find(&format!("#report {picture}"));
        browser.find("#report .fail");
        browser.click("#show-examples");
    }
    browser.click("#switch-language");
    browser.sees("#report .fail", "틀렸습니다");
    browser.click("#show-examples");
    browser.click("#examples > :first-child");
    browser.find("#report .bars");
    browser.sees("#rules", "# 첫째 줄에");
    assert_eq!(quoted(&browser, "반례"), "3\n2 -1 2\n");
    browser.click("#clear");
    browser.find("#empty");
    assert_eq!(browser.sees("#solution", ""), "");
}

#[test]
fn a_mistake_is_marked_in_place_and_a_long_check_can_be_stopped() {
    let Some((browser, _served, _desk)) = page(&[]) else { return };
    browser.click("#check");
    browser.sees("#failure", "Paste your solution");
    browser.press("#rules", "N in 1..9 # 가\nA[Len] in 1..9");
    assert_eq!(browser.sees("#rules-editor .mistake", "Len"), "Len");
    browser.sees("#description-error", "2:3");

    // Each failing run takes long enough for the page to show it.
    let crashing = RIGHT.to_owned() + "import time\nif sum(a) > 20:\n    time.sleep(0.2)\n    a[99]";
    give(&browser, LIST, &crashing, RIGHT);
    let watch = "window.seen = new Set();
        const shrinking = document.querySelector('#shrinking');
        new MutationObserver(() => seen.add(shrinking.textContent)).observe(shrinking, {childList: true})";
    browser.run(watch, ());
    browser.click("#check");
    browser.sees("#solution-editor [data-suspect]", "a[99]");
    assert_eq!(browser.run("return seen.has(arguments[0])", quoted(&browser, "input")), true);

    give(&browser, "N in 1..999\nA[N] in 1..10^9", &(RIGHT.to_owned() + "n += 1"), RIGHT);
    browser.fill("[name=time]", "10m");
    browser.click("#check");
    browser.sees("#doing", "cases");
    browser.press("#check", ESCAPE);
    browser.sees("#report .warning", "interrupted after");

    // Each visit leaves a check behind, and there is room for two.
    for _ in 0..3 {
        browser.click("#check");
        browser.sees("#doing", "cases");
        browser.open(browser.run("return location.href", ()).as_str().unwrap());
    }
}

#[test]
fn a_picked_file_is_checked_on_every_save_and_a_dropped_one_is_read_however_it_was_saved() {
    let Some((browser, served, desk)) = page(&[]) else { return };
    desk.write("내 풀이/a b.py", WRONG);
    browser.open(&served.address);
    give(&browser, "N in 1..3\nA[N] in 1..2", "typed", "");
    let drop = "const files = new DataTransfer();
        files.items.add(new File([new Uint8Array(arguments[0])], 'right.py'));
        document.querySelector('#reference').dispatchEvent(new DragEvent('drop', {dataTransfer: files, bubbles: true}))";
    browser.run(drop, json!(encoding_rs::EUC_KR.encode(&format!("# 정답\r\n{RIGHT}")).0));
    browser.sees("#reference", "# 정답\nn = ");

    browser.click("[name=solution_file] [value='내 풀이/a b.py']");
    browser.sees("#solution-picked", "a[1:]");
    desk.write("내 풀이/a b.py", format!("{WRONG}# still wrong\n"));
    browser.sees("#report", "내 풀이/a b.fail.in");
    desk.write("내 풀이/a b.py", format!("{RIGHT}# mended\n"));
    browser.sees("#report .pass", "passed");
    browser.fill("[name=solution_file]", "");
    browser.sees("#solution", "typed");
}

#[test]
fn a_built_in_problem_is_found_by_keyboard_and_draws_any_case() {
    let Some((browser, _served, _desk)) = page(&[]) else { return };
    for (query, name, case, drawn) in [
        ("3687", "matchsticks", "16", "11111111"),
        ("주사위", "dice", "2 1 1 2 2 1 1", "24"),
        ("triple", "triple", "111222333 RRRRRRRRR", "three sets"),
    ] {
        browser.press("#search", &format!("{query}{ENTER}"));
        browser.find(&format!("[name=explore_{name}]"));
        browser.fill(&format!("[name=explore_{name}]"), case);
        browser.sees("#explorer-picture svg", drawn);
        browser.find("#sample-list .quote");
    }
    browser.fill("[name=explore_triple]", "12 RR");
    browser.sees("#explorer-error", "eight or nine");
}

#[test]
fn nothing_typed_is_lost_by_a_reload_or_a_restart() {
    let Some((browser, served, desk)) = page(&[]) else { return };
    give(&browser, LIST, WRONG, RIGHT);
    browser.click("#switch-theme");
    browser.open(&served.address);
    browser.sees("#solution", WRONG);
    browser.press("#statement", "kept by the server");
    browser.until("the draft", || served.get("draft").1.contains("by the server").then_some(()));

    // Another port is another site to the browser, so only the server's copy can be there.
    let other = Served::start(&mut desk.command(&["serve"]), 0);
    browser.open(&other.address);
    browser.sees("#statement", "kept by the server");
    browser.sees("#rules", LIST);
    browser.find("html[data-theme=dark]");

    let port = other.port;
    drop(other);
    browser.press("#statement", ", and by the browser");
    browser.sees("#notice", "banrye is not running");
    let again = Served::start(&mut desk.command(&["serve"]), port);
    browser.open(&again.address);
    browser.sees("#statement", "and by the browser");
}

#[test]
fn a_wrong_address_and_another_page_are_refused() {
    let Some((browser, served, desk)) = page(&[]) else { return };
    browser.visit(&format!("http://127.0.0.1:{}/", served.port));
    browser.sees("body", "Open the one that `banrye serve` printed");

    desk.write("other.html", "<p>Another page that knows the address</p>");
    browser.visit(&format!("file://{}", desk.path("other.html").display()));
    let post = "return fetch(arguments[0] + 'draft', {method: 'POST', mode: 'no-cors', body: 'planted'}).catch(() => {}).then(() => 1)";
    browser.run(post, &*served.address);
    assert!(!served.get("draft").1.contains("planted"));
}

#[test]
fn what_a_user_or_a_program_wrote_stays_text_in_the_page_and_in_the_file() {
    let Some((browser, _served, desk)) = page(&[]) else { return };
    let source = format!("def solution(word):\n    print({HOSTILE:?})\n    return 1\n");
    let rules = format!("word in {{{HOSTILE:?}}}");
    let is_text =
        || browser.run("return !document.querySelector('#evil') && document.title != '1'", ()) == true;
    browser.fill("#statement", HOSTILE);
    browser.find("#description-error");
    browser.fill("#statement", "");
    give(&browser, &rules, &source, "def solution(word):\n    return word\n");
    browser.sees("#sample-list", HOSTILE);
    browser.click("#check");
    browser.sees("#report", HOSTILE);
    assert!(is_text());
    browser.click("[data-download=document]");
    let downloaded = browser.folder.path().join("banrye-report.html");
    browser.until("the download", || {
        fs::read_to_string(&downloaded).ok().filter(|file| file.contains("</html>"))
    });

    desk.write("mine.py", &source).write("right.py", "def solution(word):\n    return word\n");
    let written = desk.run(&[
        "check",
        "mine.py",
        "-r",
        "right.py",
        "-i",
        &rules,
        "--hint-time",
        "2m",
        "--format",
        "html",
    ]);
    desk.write("report.html", &written.stdout);
    for file in [downloaded, desk.path("report.html")] {
        browser.visit(&format!("file://{}", file.display()));
        browser.click("[data-copy=call]");
        browser.sees("[data-copy=call]", "Copied");
        assert_eq!(pasted(&browser), format!("solution(word={HOSTILE:?})"));
        assert!(is_text());
        assert_eq!(browser.run("return performance.getEntriesByType('resource').length", ()), 0);
    }
    assert!(!browser.sees(".report", "a spoiler").contains("return 1"));
    browser.click(".hint summary");
    browser.sees(".source [data-suspect] .keyword", "return");
}
