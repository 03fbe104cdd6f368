//! Every `console` block of the READMEs and the docs runs as it is printed.
//!
//! A page's commands share one copy of `examples/`. Each must exit with 0, or with the N of an `exit=N` after
//! the block's `console`; an `in=FOLDER` there says where it runs. In the output, `…` stands for any text within a line, and `...` for any lines.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use crate::command::finish;
use crate::desk::{Desk, installed};

struct Example {
    command: String,
    output: String,
    code: i32,
}

fn examples(page: &str) -> Vec<Example> {
    let mut examples: Vec<Example> = Vec::new();
    for block in page.split("```console").skip(1) {
        let (fence, block) = block.split_once('\n').unwrap();
        let option = |name| fence.split(' ').find_map(|word| word.strip_prefix(name));
        let (code, folder) =
            (option("exit=").map_or(0, |code| code.parse().unwrap()), option("in=").unwrap_or("."));
        for line in block.lines().take_while(|line| *line != "```") {
            match (line.strip_prefix("$ "), examples.last_mut()) {
                (Some(command), _) => examples.push(Example {
                    command: format!("cd {folder}\n{command}"),
                    output: String::new(),
                    code,
                }),
                (None, Some(last)) if last.command.ends_with('\\') => {
                    last.command += &format!("\n{}", line.trim_start_matches("> "))
                }
                (None, last) => last.unwrap().output += &pattern(line),
            }
        }
    }
    examples
}

/// A report's heading ends in the compiler's version, which differs between machines.
fn pattern(line: &str) -> String {
    let line = line.replace('…', "[..]");
    line.rsplit_once(" · ").map_or(format!("{line}\n"), |(problem, _)| format!("{problem} · [..]\n"))
}

fn pages(root: &Path) -> impl Iterator<Item = PathBuf> {
    let docs = walkdir::WalkDir::new(root.join("docs")).into_iter().map(|entry| entry.unwrap().into_path());
    let all = docs.chain(["README.md", "README.ko.md"].map(|name| root.join(name)));
    all.filter(|path| path.extension().is_some_and(|ending| ending == "md"))
}

/// The name by which a link reaches a heading.
fn anchor(heading: &str) -> String {
    let letters = heading
        .trim_start_matches('#')
        .trim()
        .chars()
        .filter(|&c| c.is_alphanumeric() || c == ' ' || c == '-');
    letters.collect::<String>().to_lowercase().replace(' ', "-")
}

#[test]
fn every_link_leads_somewhere() {
    let mut links = 0;
    for page in pages(&Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")) {
        let text = fs::read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.starts_with("http")) {
            let (file, section) = target.split_once('#').unwrap_or((target, ""));
            let file = if file.is_empty() { page.clone() } else { page.with_file_name("").join(file) };
            let has_section =
                |text: String| text.lines().any(|line| line.starts_with('#') && anchor(line) == section);
            let is_there = if section.is_empty() {
                file.exists()
            } else {
                fs::read_to_string(file).is_ok_and(has_section)
            };
            assert!(is_there, "{}: {target}", page.display());
            links += 1;
        }
    }
    assert!(links >= 100);
}

#[test]
fn the_commands_print_what_the_pages_say() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let binary = Path::new(env!("CARGO_BIN_EXE_banrye"));
    let path = env::join_paths(
        [binary.parent().unwrap().to_owned()]
            .into_iter()
            .chain(env::split_paths(&env::var_os("PATH").unwrap())),
    )
    .unwrap();
    let mut ran = 0;
    for page in pages(&root) {
        let (desk, examples) = (Desk::new(), examples(&fs::read_to_string(&page).unwrap()));
        let mentioned = |ending: &str| examples.iter().any(|example| example.command.contains(ending));
        let needed: Vec<&str> = [(".cpp", "g++"), (".py", "python3")]
            .into_iter()
            .filter(|(ending, _)| mentioned(ending))
            .map(|(_, tool)| tool)
            .collect();
        if !installed(&needed) {
            continue;
        }
        let shell = |script: &str| {
            let mut shell = Command::new("sh");
            desk.seat(shell.args(["-c", &format!("exec 2>&1\n{script}")]).arg(&root));
            finish(shell.env("PATH", &path), "")
        };
        assert_eq!(shell("cp -R \"$0/examples\" . && find examples -name '*.fail*.in' -delete").code, 0);
        for Example { command, output, code } in examples {
            println!("{}: {command}", page.display());
            let finished = shell(&command);
            assert_eq!(finished.code, code, "{finished:?}");
            let expected = snapbox::Data::text(output.trim_end());
            // Only the first C++ check with a cache says this, after its report.
            let shown = finished.stdout.split("precompiling headers").next().unwrap();
            snapbox::Assert::new().normalize_paths(false).eq(shown.trim_end(), expected);
            ran += 1;
        }
    }
    assert!(ran >= 5);
}
