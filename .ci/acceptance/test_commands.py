"""The commands around `check`."""

import json
import socket
import sys
import urllib.request

from desk import Desk

SUM = "input()\nprint(sum(map(int, input().split())))"
WRONG_SUM = SUM.replace("sum(map(int, input().split()))", "sum(set(map(int, input().split())))")
LIST = "N in 1..9; A[N] in 0..9"

# The machine's own address is never reached through a proxy.
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class Commands(Desk):
    def test_solve_and_explain(self):
        self.assertEqual(self.banrye("solve", "matchsticks", given="2\n6\n15\n"), "6 111\n108 7111111\n")
        self.banrye("explain", "matchsticks", "15", "--svg", "그림.svg", "--lang", "ko")
        self.assertIn("<svg", (self.folder / "그림.svg").read_text("utf-8"))

    def test_describe_gen_and_validate(self):
        statement = self.example("max-subarray/problem.md")
        self.assertIn("A[N] in -1000..1000", self.banrye("describe", statement))
        self.banrye("validate", "-s", statement, given=self.banrye("gen", "-s", statement, "--seed", "1"))
        self.banrye("validate", "-s", statement, given="1\n1001\n", code=1)

    def test_a_new_folder_serves_as_an_archive(self):
        self.write("reference.py", SUM)
        self.write("1.in", "2\n1 2\n")
        self.write("1.out", "3\n")
        self.banrye("new", "문제집/boj/1234", "--sample", "1.in", "1.out", "--reference", "reference.py")
        self.write("문제집/boj/1234/input.banrye", LIST)
        self.banrye("archive", "add", str(self.folder / "문제집"), "--name", "mine")
        self.addCleanup(self.banrye, "archive", "remove", "mine")
        self.assertEqual(json.loads(self.banrye("list", "1234", "--json"))["id"], "boj/1234")
        found = self.report("check", self.write("백준/1234.py", WRONG_SUM), verdict="wrong-answer")
        self.assertEqual(found["input"], "2\n1 1\n")

    def test_doctor_and_the_cache(self):
        rows = [line.split() for line in self.banrye("doctor").splitlines() if line.startswith("✓")]
        self.assertLessEqual({"C", "C++", "Java", "Python", "JavaScript"}, {row[1] for row in rows})
        if sys.platform != "darwin":
            self.assertLessEqual({"Java", "Python", "JavaScript"}, {row[1] for row in rows if "warm" in row})
        self.environment["XDG_CACHE_HOME"] = self.environment["LOCALAPPDATA"] = str(self.folder / "cache")
        self.run_once("a.py", "print(1)")
        entries = self.folder / "cache/banrye/builds-1/entries"
        self.assertTrue(any(entries.iterdir()))
        self.banrye("cache", "clear")
        self.assertEqual(list(entries.iterdir()), [])

    def test_watch_checks_again_on_a_save(self):
        flags = ["-r", self.write("right.py", SUM), "--input", LIST, "--cases", "50", "--watch", "--json"]
        watching = self.start("check", self.write("a.py", WRONG_SUM), *flags)
        verdicts = (json.loads(line)["verdict"] for line in watching.stdout if line.startswith("{"))
        self.assertEqual(next(verdicts), "wrong-answer")
        self.write("a.py", SUM + " # mended")
        self.assertEqual(next(verdicts), "passed")

    def test_the_page_lists_the_folders_files(self):
        self.write("하위/풀이.py", SUM)
        address = self.start("serve", "--no-open", "--port", "0").stdout.readline().strip()
        with DIRECT.open(address) as page:
            self.assertIn("<textarea", page.read().decode())
        with DIRECT.open(address + "files") as files:
            self.assertIn("하위/풀이.py", files.read().decode())

    def test_listen_makes_a_folder(self):
        with socket.create_server(("127.0.0.1", 0)) as free:
            port = free.getsockname()[1]
        listening = self.start("listen", "--once", "--port", str(port))
        listening.stdout.readline()
        task = {"name": "A: 합?", "tests": [{"input": "1\n", "output": "2\n"}]}
        headers = {"Content-Type": "application/json"}
        DIRECT.open(
            urllib.request.Request(f"http://localhost:{port}/", json.dumps(task).encode(), headers)
        ).close()
        self.assertEqual(listening.wait(60), 0)
        self.assertEqual([path.read_text() for path in self.folder.glob("*/samples/*.in")], ["1\n"])
