"""A program gets the verdict that a judge would give it, whatever the system."""

import platform

from desk import UNDER_WINE, Desk

CPP = "#include <bits/stdc++.h>\nusing namespace std;\n%s\nint main() {\n  int n; cin >> n;\n  %s\n}\n"
DIVE = "int dive(int n) { volatile char room[200]; room[0] = 1; return n ? dive(n - 1) + room[0] : 0; }"


class Verdicts(Desk):
    def test_a_crash_is_named_in_words(self):
        crashes = [
            ("*(volatile int *)(size_t)(n - 3) = 1;", "segmentation fault"),
            ("assert(n < 0);", "assertion failed: n < 0, "),
            ("return -n;", "exit code 253"),
        ]
        # An ARM processor divides by zero without complaint.
        if platform.machine().lower() in ("x86_64", "amd64"):
            crashes.append(("volatile int zero = n - 3; cout << n / zero;", "division by zero"))
        for code, words in crashes:
            with self.subTest(code):
                found = self.run_once("풀이.cpp", CPP % ("", code), verdict="runtime-error")
                self.assertIn(words, found["message"])

    def test_an_exception_names_the_users_file_and_line(self):
        programs = {
            "풀이.py": "print('한글')\nprint(1 // 0)",
            "풀이.js": "console.log('한글');\nnull.x;",
            "풀이.java": "class Main { public static void main(String[] a) {"
            ' System.out.println("한글");\na[0] = ""; } }',
        }
        for name, text in programs.items():
            with self.subTest(name):
                found = self.run_once(name, text, verdict="runtime-error")
                self.assertIn(f"{name}:2", found["message"])
                self.assertEqual(found["actual"], "한글\n")
                self.assertNotRegex(found["stderr"], "builds-1|banrye")

    def test_each_limit_holds(self):
        programs = [
            ("for (volatile int i = 0; n;) i = 1;", "time-limit"),
            ("this_thread::sleep_for(chrono::seconds(100));", "time-limit"),
            (
                "vector<string> kept(300, string(1 << 20, 'x'));"
                " this_thread::sleep_for(chrono::milliseconds(300));",
                "memory-limit",
            ),
            ("for (string line(1 << 16, 'x');;) cout << line;", "output-limit"),
        ]
        for code, verdict in programs:
            with self.subTest(code):
                time = "500ms" if verdict == "time-limit" else "60s"
                self.run_once(
                    "a.cpp", CPP % ("", code), "--time-limit", time, "--memory-limit", "64M", verdict=verdict
                )

    def test_memory_that_is_never_touched_is_free(self):
        self.run_once(
            "a.cpp", CPP % ("int vast[100000000];", "vast[n] = n; cout << vast[3];"), "--memory-limit", "64M"
        )

    def test_the_stack_is_as_deep_as_the_judges(self):
        programs = {
            "a.cpp": CPP % (DIVE, "cout << dive(n * 50000) << endl;"),
            "a.js": "const dive = (n) => (n ? dive(n - 1) + 1 : 0);\nconsole.log(dive(150000));",
            "a.py": "import sys\nsys.setrecursionlimit(10**6)\n"
            "dive = lambda n: n and dive(n - 1) + 1\nprint(dive(150000))",
            "a.java": """class Main { static int dive(int n) { return n > 0 ? dive(n - 1) + 1 : 0; }
                public static void main(String[] a) { System.out.println(dive(150000)); } }""",
        }
        for name, text in programs.items():
            with self.subTest(name):
                self.assertEqual(self.run_once(name, text, "--time-limit", "20s")["actual"], "150000\n")
        # Wine 8 ends a program that overflows its stack with exit code 0.
        verdict = "passed" if UNDER_WINE else "runtime-error"
        self.assertEqual(
            self.run_once("a.cpp", programs["a.cpp"], "--judge", "swea", verdict=verdict)["actual"], ""
        )

    def test_long_is_as_wide_as_on_the_judge(self):
        code = 'long wide = n * (1L << 40); printf("%ld %d\\n", wide, getchar_unlocked());'
        self.assertEqual(self.run_once("a.cpp", CPP % ("", code))["actual"], f"{3 << 40} 10\n")

    def test_an_index_out_of_bounds_is_found_though_the_answer_is_right(self):
        flags = ["-r", self.write("right.py", "print(1)"), "--input", "N in 1..9", "--cases", "200"]
        for code in ["vector<int> a(5); volatile int x = a[n];", "int a[5] = {}; volatile int x = a[n];"]:
            with self.subTest(code):
                program = self.write("a.cpp", CPP % ("", code + " cout << 1;"))
                self.assertEqual(
                    self.report("check", program, *flags, verdict="undefined-behavior")["input"], "5\n"
                )
