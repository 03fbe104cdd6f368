"""From a statement and a wrong program to the counterexample, in each language."""

import shutil

from desk import Desk

# In each, `value` should be `here` where the sum starts anew.
PROGRAMS = {
    "풀이 1.cpp": """#include <bits/stdc++.h>
using namespace std;
int main() { // 가장 큰 합
    int n; long long best = -1000, here = 0, value;
    for (cin >> n; n-- && cin >> value;) {
        best = max(best, here += value);
        if (value < 0) here = 0;
    }
    cout << best << endl;
}""",
    "풀이 2.c": """#include <stdio.h>
int main(void) {
    int n; long long best = -1000, here = 0, value;
    for (scanf("%d", &n); n-- && scanf("%lld", &value);) {
        if ((here += value) > best) best = here;
        if (value < 0) here = 0;
    }
    printf("%lld\\n", best);
}""",
    "풀이 3.py": """input()  # 가장 큰 합
best, here = -1000, 0
for value in map(int, input().split()):
    here += value
    best = max(best, here)
    if (value < 0): here = 0
print(best)""",
    "풀이 4.java": """public class Main { // 가장 큰 합
    public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        long best = -1000, here = 0;
        for (int n = in.nextInt(); n > 0; n--) {
            long value = in.nextLong();
            best = Math.max(best, here += value);
            if (value < 0) here = 0;
        }
        System.out.println(best);
    }
}""",
    "풀이 5.js": """const path = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
let [best, here] = [-1000, 0];
for (const value of require("fs").readFileSync(path, "utf8").trim().split(/\\s+/).slice(1).map(Number)) {
  best = Math.max(best, (here += value));
  if (value < 0) here = 0;
}
console.log(best);""",
    "풀이 6.rs": """fn main() {
    let (text, mut best, mut here) = (std::io::read_to_string(std::io::stdin()).unwrap(), -1000, 0);
    for value in text.split_whitespace().skip(1).map(|word| word.parse::<i64>().unwrap()) {
        here += value;
        best = best.max(here);
        if (value < 0) { here = 0 }
    }
    println!("{best}");
}""",
}

# Each gives the largest number, and forgets that all may be negative.
FUNCTIONS = {
    "f.py": "def solution(nums):\n    return max([0] + nums)",
    "f.js": "function solution(nums) { return Math.max(0, ...nums); }",
    "f.java": """class Solution { public int solution(int[] nums) {
        int best = 0; for (int x : nums) best = Math.max(best, x); return best; } }""",
    "f.cpp": """#include <vector>
        long solution(std::vector<long> nums) { long best = 0;
        for (long x : nums) if (x > best) best = x; return best; }""",
}


class MainJobs(Desk):
    def setUp(self):
        super().setUp()
        reference, statement = self.example("max-subarray/brute.py"), self.example("max-subarray/problem.md")
        self.problem = ["--reference", reference, "--statement", statement]

    def test_a_wrong_program_is_caught_and_the_mended_one_passes(self):
        for name, text in PROGRAMS.items():
            if name.endswith(".rs") and not shutil.which("rustc"):
                continue
            with self.subTest(name):
                self.write(name, text, "cp949")
                flags = [*self.problem, "--cases", "3000", "--shrink-time", "5m"]
                found = self.report("check", name, *flags, verdict="wrong-answer")
                self.assertEqual(
                    [found[key] for key in ("input", "expected", "actual")], ["3\n2 -1 2\n", "3\n", "2\n"]
                )
                self.assertEqual((self.folder / found["saved"]).read_text(), found["input"])
                self.report("run", name, verdict="wrong-answer")

                self.write(name, text.replace("(value < 0)", "(here < 0)"), "cp949")
                passed = self.report("check", name, "--cases", "40", "--exact", verdict="passed")
                self.assertNotIn("new process", " ".join(passed["warnings"]))

    def test_a_function_is_called(self):
        reference = self.write("right.py", "def solution(nums):\n    return max(nums)")
        for name, text in FUNCTIONS.items():
            with self.subTest(name):
                flags = ["--reference", reference, "--input", "nums[1..9] in -9..9"]
                found = self.report("check", self.write(name, text), *flags, verdict="wrong-answer")
                self.assertEqual((found["input"], found["actual"]), ("[-1]\n", "0\n"))

    def test_the_hint_mends_the_line(self):
        for name, line in [("풀이 3.py", 6), ("풀이 2.c", 6)]:
            with self.subTest(name):
                flags = [*self.problem, "--hint-time", "3m"]
                found = self.report("check", self.write(name, PROGRAMS[name]), *flags, verdict="wrong-answer")
                self.assertEqual(found["suspects"][0]["line"], line)
