//! What a run's standard error says went wrong. Each runtime has its own words for the same troubles, and
//! nothing outside this crate needs to know them.

use super::{Ending, Launch, Symptoms};

/// The texts by which one runtime reports each trouble.
struct ErrorTexts {
    /// An uncaught exception in any thread. The process may still exit with 0.
    thread_threw: &'static [&'static str],
    /// An uncaught exception. A program may also print this itself and go on, so it counts only with a
    /// failing exit code.
    threw: &'static [&'static str],
    out_of_stack: &'static [&'static str],
    failed_assertion: &'static [&'static str],
    out_of_input: &'static [&'static str],
    /// A line that starts with one of these.
    out_of_memory: &'static [&'static str],
    /// A line that holds one of these anywhere.
    out_of_memory_within: &'static [&'static str],
}

const NATIVE: ErrorTexts = ErrorTexts {
    thread_threw: &[],
    threw: &[],
    out_of_stack: &[],
    failed_assertion: &[": Assertion `", "assertion failed", "Assertion failed"],
    out_of_input: &[],
    out_of_memory: &[
        "terminate called after throwing an instance of 'std::bad_alloc'",
        "libc++abi: terminating due to uncaught exception of type std::bad_alloc",
        "memory allocation of ",
        "SUMMARY: AddressSanitizer: out-of-memory",
    ],
    out_of_memory_within: &["AddressSanitizer: allocator is out of memory"],
};

const PYTHON: ErrorTexts = ErrorTexts {
    thread_threw: &["Exception in thread"],
    threw: &["Traceback (most recent call last)"],
    out_of_stack: &["RecursionError"],
    failed_assertion: &["AssertionError"],
    out_of_input: &["EOFError"],
    out_of_memory: &["MemoryError"],
    out_of_memory_within: &[],
};

const JAVA: ErrorTexts = ErrorTexts {
    thread_threw: &["Exception in thread"],
    threw: &["Exception in thread"],
    out_of_stack: &["StackOverflowError"],
    failed_assertion: &["AssertionError"],
    out_of_input: &["at java.base/java.util.Scanner.throwFor"],
    out_of_memory: &[],
    out_of_memory_within: &["java.lang.OutOfMemoryError"],
};

const NODE: ErrorTexts = ErrorTexts {
    thread_threw: &[],
    threw: &["\n    at "],
    out_of_stack: &["Maximum call stack"],
    failed_assertion: &["AssertionError"],
    out_of_input: &[],
    out_of_memory: &["RangeError: Array buffer allocation failed", "# Fatal javascript OOM"],
    out_of_memory_within: &["JavaScript heap out of memory"],
};

/// Every runtime passes on the system's words, or the name of its error code.
const DENIED: [&str; 5] =
    ["EPERM", "EACCES", "PermissionError", "peration not permitted", "ermission denied"];

pub(super) fn of(launch: &Launch, ending: Ending, stderr: &[u8]) -> Symptoms {
    if stderr.is_empty() {
        return Symptoms::default();
    }
    let runtimes: &[ErrorTexts] = match launch {
        Launch::Native { .. } => &[NATIVE],
        Launch::Python { .. } => &[PYTHON],
        Launch::Java { .. } => &[JAVA],
        Launch::Node { .. } => &[NODE],
        // A language that the user added may run on any of them.
        Launch::Command { .. } => &[NATIVE, PYTHON, JAVA, NODE],
    };
    let stderr = String::from_utf8_lossy(stderr);
    let holds = |texts: &[&str]| texts.iter().any(|sign| stderr.contains(sign));
    let starts = |texts: &[&str]| stderr.lines().any(|line| texts.iter().any(|sign| line.starts_with(sign)));
    let failed = ending != Ending::Exited(0);
    let threw = runtimes.iter().any(|texts| starts(texts.thread_threw) || (failed && holds(texts.threw)));
    let died_of = |cause: &dyn Fn(&ErrorTexts) -> bool| (failed || threw) && runtimes.iter().any(cause);
    Symptoms {
        threw,
        out_of_stack: died_of(&|texts| holds(texts.out_of_stack)),
        failed_assertion: died_of(&|texts| holds(texts.failed_assertion)),
        out_of_input: died_of(&|texts| holds(texts.out_of_input)),
        out_of_memory: died_of(&|texts| starts(texts.out_of_memory) || holds(texts.out_of_memory_within)),
        denied: holds(&DENIED),
    }
}

/// The lines of a dead program's standard error ahead of the runtime's own report.
pub fn before_trace(stderr: &[u8]) -> &[u8] {
    let starts = pattern!(
        r"^(?:Traceback \(|Exception in thread|thread '|panic: |terminate called|\S+\.[cm]?js:\d+\s*$|node:\S+:\d+\s*$)|Assertion"
    );
    let lines = stderr.split_inclusive(|&byte| byte == b'\n');
    let is_own = |line: &&[u8]| !starts.is_match(&String::from_utf8_lossy(&line[..line.len().min(400)]));
    &stderr[..lines.take_while(is_own).map(<[u8]>::len).sum()]
}

#[cfg(test)]
mod tests {
    use super::*;

    fn in_python(code: i32, stderr: &str) -> Symptoms {
        let python = Launch::Python {
            interpreter: "python".into(),
            script: "a.py".into(),
            preload: Vec::new(),
            starter: None,
        };
        of(&python, Ending::Exited(code), stderr.as_bytes())
    }

    #[test]
    fn a_debug_print_is_no_start_of_a_trace() {
        assert_eq!(before_trace(b"i:3\nsum:10\na.js:7\n  boom\n"), b"i:3\nsum:10\n");
    }

    #[test]
    fn a_second_thread_that_dies_counts_though_the_process_exits_well() {
        let symptoms = in_python(0, "Exception in thread Thread-1:\nRecursionError: too deep");
        assert_eq!(symptoms, Symptoms { threw: true, out_of_stack: true, ..Symptoms::default() });
    }

    #[test]
    fn an_exception_that_was_caught_and_printed_does_not_count() {
        let printed = "Traceback (most recent call last):\nMemoryError";
        assert_eq!(in_python(0, printed), Symptoms::default());
        assert_eq!(
            in_python(1, printed),
            Symptoms { threw: true, out_of_memory: true, ..Symptoms::default() }
        );
    }

    #[test]
    fn one_runtime_is_not_read_in_the_words_of_another() {
        assert_eq!(in_python(1, "java.lang.StackOverflowError\n    at Main.java"), Symptoms::default());
    }
}
