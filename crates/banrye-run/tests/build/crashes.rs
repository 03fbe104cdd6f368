//! A crash names its cause and the user's line.

use banrye_run::{Crash, Flavour, Program};

use super::{Desk, answer, assert_has, has, run};

fn crash(program: &Program, input: &str) -> Crash {
    let run = run(program, input);
    program.diagnose(&run).unwrap_or_else(|| panic!("{:?}: {}", run.ending, program.stderr(&run)))
}

/// The program dies of `what` on its second line, in a function named `pick`.
fn assert_dies(name: &str, text: &str, what: &str) {
    let desk = Desk::new();
    let crash = crash(&desk.build(name, text), "");
    assert_has(&crash.what, what);
    assert_eq!(crash.line, Some(2), "{crash:?}");
    assert_eq!(crash.source_line.as_deref(), text.lines().nth(1).map(str::trim));
    assert_eq!(crash.function.as_deref(), (!name.ends_with(".rs")).then_some("pick"));
    assert!(!crash.sanitizer);
}

#[test]
fn python() {
    if has("python3") {
        let text = "def pick(text):\n  return __import__('json').loads(text)\npick('')";
        assert_dies("내 풀이.py", text, "JSONDecodeError: Expecting value");
        assert_dies("a.py", "def pick(n):\n  return pick(n + 1)\npick(0)", "RecursionError");
    }
}

#[test]
fn java() {
    if has("javac") {
        let text = "public class Main { static int n = pick();\n  static int pick() { return Integer.parseInt(\"x\"); }\n\
                    public static void main(String[] a) {} }";
        assert_dies("내 풀이.java", text, "java.lang.NumberFormatException: For input string: \"x\"");
    }
}

#[test]
fn javascript() {
    if has("node") {
        assert_dies(
            "내 풀이.js",
            "function pick(a) {\n  return a[1][0];\n}\npick([]);",
            "TypeError: Cannot read",
        );
    }
}

#[test]
fn rust() {
    let text = "fn main() { let v = vec![1];\n  print!(\"{}\", v[v[0]]);\n}";
    assert_dies("내 풀이.rs", text, "panic: index out of bounds");
}

#[test]
fn go() {
    if has("go") {
        let text = "package main\nfunc pick(a []int) int { return a[3] }\nfunc main() { println(pick(nil)) }";
        assert_dies("내 풀이_test.go", text, "index out of range [3]");
    }
}

#[test]
fn kotlin() {
    if has("kotlinc") {
        assert_dies(
            "내 풀이.kt",
            "package a.b\nfun pick() = \"x\".toInt()\nfun main() { pick() }",
            "NumberFormat",
        );
    }
}

#[test]
fn a_chosen_exit_code_is_no_crash() {
    if has("python3") {
        let desk = Desk::new();
        let program = desk.build("a.py", "raise SystemExit(3)");
        assert_eq!(program.diagnose(&run(&program, "")), None);
    }
}

/// The input picks the function to call, whose number is its line less four.
const MISTAKES: &str = "#include <cassert>
#include <cstdio>
#include <vector>
int table[5]; std::vector<int> few(3);
bool falls_off(int n) { if (n < 0) return true; }
int overflows(int n) { return 2147483647 + n; }
int past_array(int n) { return table[n + 2]; }
int past_vector(int n) { return few[n]; }
int past_heap(int n) { return few.data()[n - 2]; }
int throws(int n) { return few.at(n); }
int asserts(int n) { assert(n == 0); return n; }
int divides(int n) { return n / (n - 8); }
int recurses(int n) { volatile char frame[9999]; frame[n] = 1; return recurses(n) + frame[n]; }
int main() {
    int n; scanf(\"%d\", &n);
    int (*calls[])(int) = {overflows, past_array, past_vector, past_heap, throws, asserts, divides, recurses};
    printf(\"%d\", n == 1 ? falls_off(n) : calls[n - 2](n));
}";

#[test]
fn sanitizers_name_the_mistake_its_line_and_its_function() {
    if !has("g++") {
        return;
    }
    let desk = Desk::new();
    let source = desk.write("내 풀이.cpp", MISTAKES);
    let sanitized = desk.build_as(&source, Flavour::Sanitized);
    let findings = [
        ("falls_off", "reached the end of a value-returning function", true),
        ("overflows", "signed integer overflow", true),
        ("past_array", "index 5 out of bounds", true),
        ("past_vector", "index out of bounds in std::vector::operator[]", true),
        ("past_heap", "heap-buffer-overflow: read of 4 bytes", true),
        ("throws", "std::out_of_range: vector::_M_range_check", false),
        ("asserts", "assertion failed: n == 0", false),
        ("divides", "division by zero", true),
        ("recurses", "stack overflow", false),
    ];
    for (number, (function, what, sanitizer)) in (1..).zip(findings) {
        let crash = crash(&sanitized, &number.to_string());
        assert_has(&crash.what, what);
        let found = (crash.line, crash.function.as_deref(), crash.sanitizer);
        assert_eq!(found, (Some(number + 4), Some(function), sanitizer));
    }
    let plain = desk.build_as(&source, Flavour::Plain);
    assert_eq!(crash(&plain, "7").line, Some(11));
    if cfg!(target_arch = "x86_64") {
        assert_has(&crash(&plain, "8").what, "SIGFPE");
    }
}

#[test]
fn sanitizers_pass_what_correct_contest_code_does() {
    if !has("gcc") {
        return;
    }
    let desk = Desk::new();
    let text = r#"#include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int main() {
            int n; scanf("%d", &n);
            int empty[n], *none = NULL; char *leaked = calloc(16, 1);
            memcpy(empty, none, n);
            unsigned hash = 4000000000u * (n + 7);
            printf("%d %d %d %ld", (n + 1) << 31 < 0, (n - 1) << 2, hash > 0, *(long *)(leaked + 1));
        }"#;
    assert_eq!(answer(&desk.build_as(&desk.write("a.c", text), Flavour::Sanitized), "0"), "1 -4 1 0");
}
