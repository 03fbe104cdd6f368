"""What only Windows has, or lacks."""

import os
import shutil
import unittest

from desk import COMPILER, WINDOWS, Desk


@unittest.skipUnless(WINDOWS, "these are about Windows")
class Windows(Desk):
    def test_what_is_missing_is_said_once(self):
        self.environment["LOCALAPPDATA"] = str(self.folder / "cache")
        said = [" ".join(self.run_once("a.c", "int main(void) { return 0; }")["warnings"]) for _ in range(2)]
        self.assertEqual(
            [("not contained" in text, "no sanitizers" in text) for text in said],
            [(True, True), (False, False)],
        )

    def test_the_stores_stub_is_not_taken_for_python(self):
        stubs = self.folder / "Microsoft/WindowsApps"
        stubs.mkdir(parents=True)
        # Like the stub, this fails whatever it is asked.
        shutil.copy(shutil.which("banrye"), stubs / "python.exe")
        self.environment["PATH"] = f"{stubs};{os.environ['PATH']}"
        self.assertEqual(self.run_once("a.py", "print(1)")["actual"], "1\n")
        self.environment["PATH"] = str(stubs)
        self.assertIn("winget install Python", self.run_once("a.py", "print(1)", verdict="error")["message"])

    def test_what_only_visual_studio_takes_is_pointed_out(self):
        text = "#include <conio.h>\n#include <stdio.h>\nint main() { int n;"
        text += ' scanf_s("%d", &n); printf("%d", n); }'
        found = self.run_once("a.cpp", text, "--judge", "boj")
        self.assertEqual((found["actual"], found["warning_codes"].count("judge-refuses")), ("3", 2))

    def test_a_part_of_linux_is_no_compile_error(self):
        found = self.run_once("a.cpp", "#include <sys/mman.h>\nint main() {}", verdict="error")
        self.assertIn("WSL", found["message"])

    def test_a_program_that_needs_a_narrow_long_is_built_with_a_note(self):
        text = "int f(long) { return 0; }\nint f(long long) { return 0; }\nint main() { return f(1L); }"
        self.assertIn("32 bits", " ".join(self.run_once("a.cpp", text)["warnings"]))

    @unittest.skipIf(COMPILER == "cl", "Visual Studio has no such check")
    def test_an_overflow_is_found_with_its_line(self):
        text = '#include <cstdio>\nint main() {\n  int n; scanf("%d", &n);\n'
        text += '  volatile int m = n * 1000000000; puts("1"); }'
        flags = ["-r", self.write("right.py", "print(1)"), "--input", "N in 1..9"]
        found = self.report("check", self.write("풀이.cpp", text), *flags, verdict="undefined-behavior")
        self.assertRegex(found["message"], "signed integer overflow.*풀이.cpp:4")

    def test_pythons_ways_to_recurse_deeply_work(self):
        text = """import functools, resource, sys
resource.setrlimit(resource.RLIMIT_STACK, (2**29, -1))
sys.setrecursionlimit(10**6)
dive = functools.lru_cache(None)(lambda n: n and dive(n - 1) + 1)
print(dive(50000))"""
        self.assertEqual(self.run_once("a.py", text, "--time-limit", "20s")["actual"], "50000\n")

    def test_a_program_that_chooses_its_input_by_the_system_gets_it(self):
        text = "import sys\nname = r'/dev/stdin' if sys.platform == 'linux' else 'input.txt'"
        text += "\nprint(open(name).read(), end='')"
        self.assertEqual(self.run_once("a.py", text)["actual"], "3\n")

    def test_a_java_program_that_leaves_its_input_file_open_is_checked(self):
        text = """class Main { public static void main(String[] a) throws Exception {
            System.out.println(new java.util.Scanner(new java.io.FileReader("input.txt")).next()); } }"""
        flags = ["-r", self.write("right.py", "print(input())"), "--input", "N in 1..9"]
        self.report("check", self.write("a.java", text), *flags, verdict="passed")

    def test_habits_of_the_console_do_no_harm(self):
        text = """#include <cstdio>
#include <cstdlib>
inline int getchar_unlocked() { return getchar(); }
int main() { putchar(getchar_unlocked()); system("pause"); }"""
        self.assertEqual(self.run_once("a.cpp", text, "--no-containment")["actual"], "3")

    def test_a_pattern_is_expanded_as_a_unix_shell_would(self):
        for name in ("a.py", "b.py"):
            self.write(name, "print(1)")
        flags = ["-r", self.write("right.js", "console.log(1)"), "--input", "N in 1..2", "--json"]
        self.assertEqual(self.banrye("check", "*.py", *flags).count('"passed"'), 2)
