"""Cases a second with and without `--fresh`, on any system: `python starts.py`, with `banrye` on PATH.

It is in Python so that it can measure an installed binary on a machine without Rust.
"""

from __future__ import annotations

import json
import shutil
import subprocess
import tempfile
from pathlib import Path

ONE_CASE = "N in 1..10^6; faces[6] in 1..50"
MANY_CASES = "T in 1..1000; T lines: values[7] in 1..10^6"
CALLS = "v[7] in 1..10^6"
PROGRAMS = {
    "C": "main.c",
    "C++": "main.cpp",
    "Python": "main.py",
    "Java": "Main.java",
    "JavaScript": "main.js",
}
FUNCTIONS = {
    "C": "#include <stddef.h>\nint solution(int v[], size_t n) {"
    " int s = 0; while (n--) s += v[n]; return s; }",
    "C++": "#include <vector>\nint solution(std::vector<int> v) {"
    " int s = 0; for (int x : v) s += x; return s; }",
    "Python": "def solution(v):\n    return sum(v)",
    "Java": "class Solution { public int solution(int[] v) { return java.util.Arrays.stream(v).sum(); } }",
    "JavaScript": "function solution(v) { return v.reduce((s, x) => s + x); }",
}


def rate(file: Path, description: str, *flags: str) -> str:
    """Check a program against a copy of itself that is new, so that no answer is known already."""
    with tempfile.TemporaryDirectory() as folder:
        reference = Path(folder, file.name)
        comment = "#" if file.suffix == ".py" else "//"
        reference.write_text(f"{file.read_text('utf-8')}\n{comment} {Path(folder).name}\n", "utf-8")
        command = ["banrye", "check", str(file), "-r", str(reference), "--input", description, "--json"]
        report = json.loads(subprocess.run([*command, *flags], capture_output=True, check=False).stdout)
    if report["verdict"] != "passed":
        return str(report["verdict"])
    return f"{report['cases'] / report['seconds']:,.0f}"


def main() -> None:
    """Print the table."""
    print("| Language | One case | `--fresh` | T cases | `--fresh` | Calls | `--fresh` |")
    print("|" + " --- |" * 7)
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder, "programs")
        # The usual way to copy calls a function that Wine 8 lacks.
        shutil.copytree(Path(__file__).parent / "stress/programs", programs, copy_function=shutil.copyfile)
        for language, name in PROGRAMS.items():
            (programs / name).write_text(FUNCTIONS[language], "utf-8")
            jobs = [(f"one/{name}", ONE_CASE), (f"cases/{name}", MANY_CASES), (name, CALLS)]
            for file, rules in jobs:
                # The solution's builds would otherwise take time from the first of the two checks alone.
                rate(programs / file, rules, "--cases", "2")
            rates = [
                rate(programs / file, rules, *flags) for file, rules in jobs for flags in ([], ["--fresh"])
            ]
            print(f"| {language} | {' | '.join(rates)} |", flush=True)


main()
