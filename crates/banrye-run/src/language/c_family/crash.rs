//! Reading what the sanitizers and the C and C++ runtimes say as a program dies.

use crate::Crash;
use crate::exec::os::{ABORT, BAD_ADDRESS, BAD_ARITHMETIC, BAD_INSTRUCTION, crash_name};
use crate::language::line_in;

pub(in crate::language) fn diagnose(stderr: &str, file: &str) -> Option<Crash> {
    let (start, mut crash) = undefined_behaviour(stderr, file)
        .or_else(|| failed_assertion(stderr, file))
        .or_else(|| other_failed_assertion(stderr, file))
        .or_else(|| uncaught_exception(stderr))
        .or_else(|| bad_address(stderr))?;
    // Only the first trace: later ones tell where the memory came from.
    let is_frame = |line: &&str| line.trim_start().starts_with('#');
    let mut frames = stderr[start..].lines().skip_while(|line| !is_frame(line)).take_while(is_frame);
    if let Some((frame, line)) = frames.find_map(|frame| Some((frame, line_in(frame, file)?))) {
        crash.line = crash.line.or(Some(line));
        crash.function = frame.split_once(" in ").map(|(_, rest)| function_name(rest, file));
    }
    Some(crash)
}

/// Each reader gives where its report starts, and what it says.
type Finding = Option<(usize, Crash)>;

fn undefined_behaviour(stderr: &str, file: &str) -> Finding {
    let found = pattern!(r"(?m)^(.*): runtime error: (.*)$").captures(stderr)?;
    let crash = Crash {
        what: found[2].to_owned(),
        line: line_in(&found[1], file),
        sanitizer: true,
        ..Crash::default()
    };
    Some((found.get(0)?.start(), crash))
}

fn failed_assertion(stderr: &str, file: &str) -> Finding {
    let found = pattern!(r"(?m)^(.*:\d+): (.*): Assertion (['`])(.*)' failed\.$").captures(stderr)?;
    let (function, condition) = (function_name(&found[2], file), &found[4]);
    // The C library opens its quotation with a backtick, and the C++ library with a quote.
    let crash = match &found[3] {
        "`" => {
            let line = line_in(&found[1], file);
            let function = line.map(|_| function);
            Crash { what: format!("assertion failed: {condition}"), line, function, ..Crash::default() }
        }
        _ => {
            let what = match condition {
                _ if condition.contains("size()") => format!("index out of bounds in {function}"),
                _ if condition.contains("empty()") => format!("{function} on an empty container"),
                _ => format!("{function} requires {condition}"),
            };
            Crash { what, sanitizer: true, ..Crash::default() }
        }
    };
    Some((found.get(0)?.start(), crash))
}

/// The C libraries of macOS, of Microsoft and of some versions of MinGW each have their own wording.
fn other_failed_assertion(stderr: &str, file: &str) -> Finding {
    let apple =
        pattern!(r"Assertion failed: \((?<condition>.*)\), function .*, file (?<file>.*), line (?<line>\d+)");
    let microsoft = pattern!(r"Assertion failed: (?<condition>.*), file (?<file>.*), line (?<line>\d+)");
    let mingw = pattern!(r"File: (?<file>.*), Line (?<line>\d+)\s+Expression: (?<condition>.*)");
    let found = [apple, microsoft, mingw].iter().find_map(|wording| wording.captures(stderr))?;
    let line = line_in(&format!("{}:{}", &found["file"], &found["line"]), file);
    let crash =
        Crash { what: format!("assertion failed: {}", &found["condition"]), line, ..Crash::default() };
    Some((found.get(0)?.start(), crash))
}

fn uncaught_exception(stderr: &str) -> Finding {
    let gcc = pattern!(r"terminate called after throwing an instance of '(.*)'(?:\n\s*what\(\):\s*(.*))?");
    let clang = pattern!(r"uncaught exception of type (\S+?)(?:: (.*))?\n");
    let found = gcc.captures(stderr).or_else(|| clang.captures(stderr))?;
    let what = found.iter().skip(1).flatten().map(|part| part.as_str()).collect::<Vec<_>>().join(": ");
    Some((found.get(0)?.start(), Crash { what, ..Crash::default() }))
}

fn bad_address(stderr: &str) -> Finding {
    let found = pattern!(r"ERROR: AddressSanitizer:? (.*)").captures(stderr)?;
    let (start, headline) = (found.get(0)?.start(), &found[1]);
    let kind = pattern!(r"SUMMARY: AddressSanitizer: ([\w-]+)").captures(stderr);
    let kind =
        kind.as_ref().map_or_else(|| headline.split([' ', ':']).next().unwrap_or(headline), |kind| &kind[1]);
    let (what, sanitizer) = match kind {
        "SEGV" | "access-violation" => (crash_name(BAD_ADDRESS), true),
        "FPE" | "int-divide-by-zero" => (crash_name(BAD_ARITHMETIC), true),
        "ABRT" => (crash_name(ABORT), false),
        "ILL" => (crash_name(BAD_INSTRUCTION), false),
        // `delete` for `delete[]` does no harm on any judge.
        "alloc-dealloc-mismatch" | "new-delete-type-mismatch" => (kind.to_owned(), false),
        "stack-overflow" => ("stack overflow".to_owned(), false),
        "out-of-memory" | "allocation-size-too-big" | "calloc-overflow" | "rss-limit-exceeded" | "failed" => {
            ("out of memory".to_owned(), false)
        }
        _ => match pattern!(r"(READ|WRITE) of size (\d+)").captures(&stderr[start..]) {
            Some(access) => (format!("{kind}: {} of {} bytes", access[1].to_lowercase(), &access[2]), true),
            None => (kind.to_owned(), true),
        },
    };
    Some((start, Crash { what, sanitizer, ..Crash::default() }))
}

/// The bare name in a signature, which may be followed by a place in `file`.
fn function_name(signature: &str, file: &str) -> String {
    let signature = signature.split(&format!("{file}:")).next().unwrap_or(signature);
    let signature = signature.replace("(anonymous namespace)::", "");
    let (mut name, mut depth) = (String::new(), 0_usize);
    for c in signature.chars() {
        match c {
            '(' if depth == 0 && name.ends_with("operator") => return name + "()",
            '(' if depth == 0 => break,
            '<' | '>' if name.trim_end_matches(['<', '>', '-']).ends_with("operator") => name.push(c),
            '<' => depth += 1,
            '>' => depth = depth.saturating_sub(1),
            _ if depth == 0 => name.push(c),
            _ => {}
        }
    }
    // A return type comes before the name, and the start of a path may come after it.
    let mut words = name.split_whitespace().take_while(|word| !word.contains(['/', '\\']));
    let name = if signature.contains('(') { words.last() } else { words.next() };
    name.unwrap_or_default().replace("__cxx11::", "")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_systems_failed_assertion_gives_its_condition_and_line() {
        for said in [
            "Assertion failed: (n < 0), function main, file a.cpp, line 5.",
            "Assertion failed: n < 0, file a.cpp, line 5",
            "Assertion failed!\n\nProgram: C:\\a.exe\nFile: a.cpp, Line 5\n\nExpression: n < 0",
        ] {
            let crash = diagnose(said, "a.cpp").unwrap();
            assert_eq!((&*crash.what, crash.line), ("assertion failed: n < 0", Some(5)));
        }
    }

    #[test]
    fn signatures_give_bare_names() {
        let signatures = [
            ("main a b.cpp:3", "main"),
            ("less(std::vector<int, std::allocator<int> > const&) /x/a b.cpp:3", "less"),
            ("long Tree<long, 4>::sum<int>(int) a b.cpp:9", "Tree::sum"),
            ("Point::operator<(Point const&) const a b.cpp:9", "Point::operator<"),
            ("operator() a b.cpp:9", "operator()"),
            (
                "constexpr std::vector<_Tp>::reference std::vector<_Tp>::operator[](size_type)",
                "std::vector::operator[]",
            ),
        ];
        for (signature, name) in signatures {
            assert_eq!(function_name(signature, "a b.cpp"), name);
        }
    }
}
