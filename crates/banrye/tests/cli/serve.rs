//! The page's server: whom it refuses, what it does not read, and what becomes of a check whose client is gone.

use std::io::{BufRead, BufReader};
use std::net::TcpStream;
use std::os::unix::fs::symlink;
use std::process::Command;
use std::time::Duration;
use std::{fs, thread};

use serde_json::{Value, json};

use crate::desk::{Desk, installed};
use crate::served::Served;

const PRIVATE: &str = "private words";

fn serve(desk: &Desk, folder: &str) -> Served {
    Served::start(&mut desk.command(&["serve", folder]), 0)
}

/// Starts a check, and gives its id and the connection that keeps it alive.
fn begin(served: &Served, form: &Value) -> Option<(u64, BufReader<TcpStream>)> {
    let mut answer = BufReader::new(served.open(&served.request("check", &json!({ "form": form }))));
    let first = (&mut answer).lines().map(Result::unwrap).find(|line| line.starts_with('{'))?;
    Some((serde_json::from_str::<Value>(&first).unwrap()["id"].as_u64().unwrap(), answer))
}

fn report(served: &Served, id: u64) -> String {
    let mut answers = (0..1_200)
        .map(|_| (served.get(&format!("result/{id}/report")), thread::sleep(Duration::from_millis(100))).0);
    answers.find(|(status, _)| *status == 200).unwrap().1
}

/// The report of a check, or why it was refused.
fn outcome(served: &Served, form: &Value) -> String {
    match begin(served, form) {
        Some((id, _connection)) => report(served, id),
        None => served.post("check", &json!({ "form": form })).1,
    }
}

fn doubling(solution: &str, time: &str) -> Value {
    let (reference, description) = ("print(int(input()) * 2)", "N in 1..10^9");
    json!({"solution": solution, "reference": reference, "description": description, "describes": "on", "time": time})
}

#[test]
fn every_request_needs_the_secret_the_host_and_the_origin() {
    let desk = Desk::new();
    let served = serve(&desk, ".");
    let (port, secret) = (served.port, served.address.split('/').nth(3).unwrap());
    let (host, origin) =
        (format!("Host: 127.0.0.1:{port}\r\n"), format!("Origin: http://127.0.0.1:{port}\r\n"));
    let changes = [
        (secret, &*"0".repeat(32)),
        (secret, &secret[..31]),
        (secret, ""),
        (&host, &format!("Host: page.test:{port}\r\n")),
        (&host, "Host: 127.0.0.1:1\r\n"),
        (&host, ""),
        (&host, &format!("{host}Host: page.test\r\n")),
        (&origin, "Origin: http://page.test\r\n"),
        (&origin, "Origin: http://127.0.0.1:1\r\n"),
        (&origin, "Origin: null\r\n"),
    ];
    let reads = ["", "assets/main.js", "draft", "files"].map(|path| served.head("GET", path, 0) + "\r\n");
    let writes =
        ["draft", "problems", "stop/1", "preview"].map(|path| served.request(path, &json!({"text": ""})));
    for request in reads.iter().chain(&writes) {
        let (status, answer) = served.send(request);
        assert!(
            status == 200
                && answer.contains("content-security-policy: default-src 'none'; script-src 'self';"),
            "{answer}"
        );
        for (old, new) in changes {
            assert_eq!(served.send(&request.replace(old, new)).0, 403, "{new:?} in {request}");
        }
        assert_eq!(
            served.send(&request.replace(&origin, "")).0,
            if request.starts_with("GET") { 200 } else { 403 }
        );
    }
    assert_ne!(serve(&desk, ".").address.split('/').nth(3), Some(secret));
}

#[test]
fn a_request_past_a_limit_or_a_damaged_one_is_refused_and_the_server_goes_on() {
    let desk = Desk::new();
    let served = serve(&desk, ".");
    assert_eq!(served.send(&(served.head("POST", "draft", 9 << 20) + "\r\n")).0, 413);
    let _unfinished = [served.open("GET / HT"), served.open(&(served.head("POST", "draft", 9) + "\r\n{"))];
    assert!(outcome(&served, &doubling("print(1)", "11m")).contains("at most 10 minutes"));
    assert!(outcome(&served, &json!({"solution": "1 2 3"})).contains("Which language"));
    assert!(outcome(&served, &json!({"solution": "print(1)"})).contains("Which problem"));

    let names = [
        "problem",
        "statement",
        "markup",
        "description",
        "describes",
        "solution",
        "reference_file",
        "judge",
        "tolerance",
    ];
    let pieces = [
        "",
        "on",
        "\0",
        "../",
        "가",
        "N in 1..",
        "9",
        "<p>",
        "\nInput\n",
        "def solution(n):\n return n",
        "boj/1041",
        "\"",
        "#",
    ];
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..150 {
        let field = |_| {
            let text: String = (0..rng.usize(1..4)).map(|_| pieces[rng.usize(..pieces.len())]).collect();
            (names[rng.usize(..names.len())].to_owned(), Value::from(text))
        };
        let form = Value::Object((0..4).map(field).collect());
        assert!([200, 400].contains(&served.post("preview", &form).0), "{form}");
    }
    assert!(
        desk.error(&["serve", "--no-open", "--port", &served.port.to_string()]).contains("Without --port")
    );
    assert!(desk.error(&["serve", "--no-open", "absent"]).contains("cannot serve absent"));
}

#[test]
fn nothing_outside_the_folder_is_read_by_a_path_a_link_or_a_check() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[
        ("secret.py", PRIVATE),
        ("banrye.toml", PRIVATE),
        ("away/banrye.toml", "title = 'private words'"),
        ("away/1.in", PRIVATE),
        ("open/mine.py", "print(input())"),
        ("open/odd.py", "exit(int(input()) % 2 == 0)"),
        ("open/named/banrye.toml", "input = '../../secret.py'"),
        ("open/named/mine.py", "print(input())"),
        ("open/linked/banrye.toml", "title = 'Linked'"),
        ("open/linked/mine.py", "print(input())"),
    ]);
    for (target, link) in [("secret.py", "open/link.py"), ("away", "open/linked/samples"), ("", "open/up")] {
        symlink(desk.path(target), desk.path(link)).unwrap();
    }
    let (served, absolute) = (serve(&desk, "open"), desk.path("secret.py"));
    assert!(served.get("files").1.ends_with(r#"["linked/mine.py","mine.py","named/mine.py","odd.py"]"#));
    let checked = |name: &str| json!({"solution": "print(input())", "describes": "on", "description": format!("N in 1..9; check {name:?}"), "time": "1s"});
    let inside = outcome(&served, &checked("odd.py"));
    assert!(inside.contains("N: 9 run"), "{inside}");
    let mut forms =
        vec![json!({"solution_file": "named/mine.py"}), json!({"solution_file": "linked/mine.py"})];
    for name in ["../secret.py", "link.py", "up/secret.py", absolute.to_str().unwrap(), "../absent.py"] {
        assert!(served.post("file", &json!({ "name": name })).1.contains("the served folder has no file"));
        forms.extend([
            checked(name),
            json!({"solution_file": name, "problem": "boj/1041"}),
            json!({"solution_file": "mine.py", "problem": "boj/1041", "reference_file": name}),
            json!({"solution_file": "mine.py", "problem": "boj/1041", "checker_file": name}),
        ]);
    }
    for form in forms {
        let [answer, preview] = [outcome(&served, &form), served.post("preview", &form).1];
        assert!(
            answer.contains("served") && !(answer.clone() + &preview).contains(PRIVATE),
            "{form}: {answer}{preview}"
        );
    }
    for (name, value) in [("problem", "../away"), ("description", "../secret.py")] {
        let answer = outcome(&served, &json!({"solution": "print(1)", "describes": "on", name: value}));
        assert!(answer.contains(value) && !answer.contains(PRIVATE), "{answer}");
    }
    assert_eq!(served.get("assets/..%2FCargo.toml").0, 404);
}

#[test]
fn an_archive_that_is_added_meanwhile_is_found_and_read() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[
        ("ac/boj/7/banrye.toml", "title = 'Twice'"),
        ("ac/boj/7/input.banrye", "N in 1..9"),
        ("ac/boj/7/reference.py", "print(int(input()) * 2)"),
        ("open/notes.txt", ""),
    ]);
    let served = serve(&desk, "open");
    desk.output(&["archive", "add", "ac"]);
    assert!(served.post("problems", &json!({"text": "twice"})).1.contains(r#""id":"boj/7""#));
    assert!(outcome(&served, &json!({"problem": "boj/7", "solution": "print(2)"})).contains("wrong answer"));
    assert_eq!(desk.names("open"), ["notes.txt"]);
}

#[test]
fn a_picked_file_shows_what_is_remembered_of_it_and_keeps_its_own_pasted_reference() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::with(&[("a.py", "print(1)"), ("b.py", "print(2)")]);
    let served = serve(&desk, ".");
    for (file, reference) in [("a.py", "print(1 + 0)"), ("b.py", "print(2 + 0)")] {
        outcome(
            &served,
            &json!({"solution_file": file, "reference": reference, "describes": "on", "description": "N in 1..7"}),
        );
    }
    assert!(served.post("preview", &json!({"solution_file": "a.py"})).1.contains("N in 1..7"));
    assert!(
        !served.post("preview", &json!({"solution_file": "a.py", "forget": "on"})).1.contains("N in 1..7")
    );
    assert_eq!(desk.quick_check(&["a.py"])["verdict"], "passed");
}

#[test]
fn two_checks_run_at_once_and_none_outlives_its_client_or_waits_for_it() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let (mut served, endless) = (serve(&desk, "."), doubling("print(2 * int(input()))", "10m"));
    let [(left, connection), (stopped, _unread)] = [(); 2].map(|()| begin(&served, &endless).unwrap());
    assert_eq!(served.post("check", &json!({ "form": endless })).0, 429);
    drop(connection);
    served.post(&format!("stop/{stopped}"), &json!({}));
    assert!([left, stopped].into_iter().all(|id| report(&served, id).contains("interrupted")));

    let (_, _kept) = begin(&served, &endless).unwrap();
    assert!(
        Command::new("sh")
            .args(["-c", "kill -INT $0", &served.child.id().to_string()])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(served.child.wait().unwrap().code(), Some(0));
}

#[test]
fn a_huge_failure_is_cut_for_the_page_and_whole_on_request() {
    if !installed(&["python3"]) {
        return;
    }
    let desk = Desk::new();
    let served = serve(&desk, ".");
    let (input, solution) = ("7\n".repeat(1_000_000), "import sys\nprint(sys.stdin.read())");
    let (_, answer) = served.post("check", &json!({"form": {"solution": solution}, "input": input}));
    let id = answer.split_once("\"id\":").unwrap().1.split('}').next().unwrap().parse().unwrap();
    let shown = report(&served, id);
    assert!(shown.len() < 50_000 && shown.contains("The saved report cuts nothing"), "{shown}");
    assert!(served.get(&format!("result/{id}/input")).1.ends_with(&input));
}

#[test]
fn several_reports_make_one_html_file_and_a_run_makes_one_too() {
    let desk = Desk::new();
    desk.copy("dice/sorts_all_six.rs", "<b>.rs").copy("dice/right.rs", "right.rs");
    let both = desk.run(&["check", "<b>.rs", "right.rs", "-p", "dice", "--cases", "900", "--format", "html"]);
    let count = |part| both.stdout.matches(part).count();
    assert_eq!((both.code, count("<!DOCTYPE"), count("<article"), count("<b>")), (1, 1, 2, 0), "{both:?}");
    assert!(both.stdout.contains("1 of 2 passed") && fs::exists(desk.path("<b>.fail.in")).unwrap());
    let one = desk.run(&["run", "<b>.rs", "--format", "html", "--lang", "ko"]).stdout;
    assert!(one.contains("<html lang=\"ko\">") && one.contains("<svg") && one.contains("입력 복사"), "{one}");
}
