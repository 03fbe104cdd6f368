//! As much of the preprocessor as tells which files and lines count. When in doubt, they do.

use std::path::{Path, PathBuf};

use crate::build::Tree;
use crate::language::lexer::Code;

/// A directive's name, and the rest of its line.
pub(super) fn directive(line: &str) -> Option<(&str, &str)> {
    let body = line.trim_start().strip_prefix('#')?.trim_start();
    let (name, rest) = body.split_at(body.find(|c: char| !c.is_ascii_alphabetic()).unwrap_or(body.len()));
    Some((name, rest.trim()))
}

/// The header that a line includes, and whether it is in quotes.
pub(super) fn included(line: &str) -> Option<(&str, bool)> {
    let ("include", rest) = directive(line)? else { return None };
    match rest.strip_prefix('"') {
        Some(rest) => Some((rest.split_once('"')?.0, true)),
        None => Some((rest.strip_prefix('<')?.split_once('>')?.0, false)),
    }
}

/// The files that a text in `folder` includes from beside it or from `folders`.
pub(super) fn local_includes(tree: &Tree, folder: &Path, text: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let resolve = |(name, quoted): (&str, bool)| {
        let places = quoted.then_some(folder).into_iter().chain(folders.iter().map(PathBuf::as_path));
        places.map(|place| place.join(name)).find(|path| tree.exists(path))
    };
    text.lines().filter_map(included).filter_map(resolve).collect()
}

/// Erases the lines that the preprocessor is sure to skip, given the macros on the command line.
pub(super) fn erase_unused(code: &mut Code, mut macros: Vec<String>) {
    /// One `#if`: whether this branch is taken and whether an earlier one was, as far as we can tell.
    struct Branch {
        taken: Option<bool>,
        settled: bool,
    }
    let mut open: Vec<Branch> = Vec::new();
    let mut unused: Vec<std::ops::Range<usize>> = Vec::new();
    let mut at = 0;
    for line in code.bare.split_inclusive('\n') {
        let skipped = open.iter().any(|branch| branch.taken == Some(false));
        match directive(line) {
            Some((name @ ("if" | "ifdef" | "ifndef"), rest)) => {
                let taken = holds(rest, &macros).map(|holds| holds != (name == "ifndef"));
                open.push(Branch { taken, settled: false });
            }
            Some((name @ ("else" | "elif"), rest)) => {
                if let Some(branch) = open.last_mut() {
                    branch.settled |= branch.taken == Some(true);
                    let holds = if name == "else" { Some(true) } else { holds(rest, &macros) };
                    branch.taken = if branch.settled { Some(false) } else { holds };
                }
            }
            Some(("endif", _)) => _ = open.pop(),
            Some(("define", rest)) if !skipped => {
                macros.extend(rest.split([' ', '\t', '(']).next().map(str::to_owned))
            }
            _ if !skipped => {}
            _ => match unused.last_mut().filter(|last| last.end == at) {
                Some(last) => last.end += line.len(),
                None => unused.push(at..at + line.len()),
            },
        }
        at += line.len();
    }
    unused.into_iter().for_each(|stretch| code.erase(stretch));
}

/// The value of a condition like `!defined(X)`. `None` for anything harder.
fn holds(condition: &str, macros: &[String]) -> Option<bool> {
    let parts = pattern!(r"^(!?)\s*(?:defined\b)?[\s(]*(\w+)[\s)]*$").captures(condition)?;
    let value = match &parts[2] {
        "0" | "false" => false,
        "1" | "true" => true,
        name if macros.iter().any(|defined| defined == name) => true,
        "__APPLE__" => cfg!(target_os = "macos"),
        "_WIN32" | "_WIN64" | "WIN32" if cfg!(windows) => true,
        "_MSC_VER" if cfg!(windows) => return None,
        name if name.starts_with("__") => return None,
        _ => false,
    };
    Some(value == parts[1].is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::language::lexer::Syntax;

    #[test]
    fn only_lines_that_are_surely_skipped_are_erased() {
        let text = "#ifndef ONLINE_JUDGE\na\n#else\nb\n#endif\n#ifdef LOCAL\nc\n#if 1\nd\n#endif\n#elif X > 2\ne\n\
                    #else\nf\n#endif\n#define MINE\n#if defined(MINE)\ng\n#endif\n#if !defined ONLINE_JUDGE\nh\n#endif\n";
        let mut code = Code::scan(text, Syntax::C);
        erase_unused(&mut code, vec!["ONLINE_JUDGE".to_owned()]);
        let kept: String = code.bare.lines().filter(|line| line.len() == 1).map(str::trim).collect();
        assert_eq!(kept, "befg");
    }
}
