"""A learner's folder, and the installed `banrye` run in it.

These tests use nothing but the command on PATH, so they run wherever it is installed: `python -m unittest`.
Every path has Hangul and a space in it. `ACCEPTANCE_COMPILER` names the C++ compiler, if not the usual one.
"""

import atexit
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

WINDOWS = os.name == "nt"
UNDER_WINE = WINDOWS and "WINEPREFIX" in os.environ
COMPILER = os.environ.get("ACCEPTANCE_COMPILER")
EXAMPLES = Path(__file__).resolve().parents[2] / "examples"
BANRYE = shutil.which("banrye")

HOME = Path(tempfile.mkdtemp(prefix="홍 길동"))
atexit.register(shutil.rmtree, HOME, ignore_errors=True)
PLACES = ["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME", "APPDATA", "LOCALAPPDATA", "TMP", "TMPDIR"]
for place in PLACES:
    (HOME / place).mkdir()
ENVIRONMENT = {**os.environ, **{place: str(HOME / place) for place in PLACES}, "LC_ALL": "C.UTF-8"}


class Desk(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        self.folder = Path(tempfile.mkdtemp(prefix="문제 ", dir=HOME))
        self.environment = dict(ENVIRONMENT)
        if COMPILER:
            self.write("banrye.toml", f"[languages.cpp]\ncompiler = '{COMPILER}'\n")

    def write(self, name, text, encoding="utf-8"):
        """Save a file as an editor on Windows does, and give its name."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
        return name

    def example(self, name):
        return self.write(Path(name).name, (EXAMPLES / name).read_text("utf-8"))

    def start(self, *args, **options):
        process = subprocess.Popen(
            [BANRYE, *args],
            cwd=self.folder,
            env=self.environment,
            encoding="utf-8",
            **{"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT, **options},
        )
        self.addCleanup(process.__exit__, None, None, None)
        self.addCleanup(process.kill)
        return process

    def banrye(self, *args, code=0, given=""):
        """Run a command to its end, and give all that it printed."""
        process = self.start(*args)
        said, _ = process.communicate(given, timeout=600)
        self.assertEqual(process.returncode, code, said)
        return said

    def report(self, *args, verdict, given=""):
        """Run `check` or `run`, and give its JSON."""
        process = self.start(*args, "--json", stderr=subprocess.PIPE)
        printed, errors = process.communicate(given, timeout=600)
        self.assertTrue(printed, errors)
        report = json.loads(printed)
        code = {"passed": 0, "error": 2}.get(verdict, 1)
        self.assertEqual((report["verdict"], process.returncode), (verdict, code), printed)
        return report

    def run_once(self, name, text, *flags, verdict="passed", given="3\n"):
        return self.report("run", self.write(name, text), "-", *flags, verdict=verdict, given=given)

    def eventually(self, what, holds):
        deadline = time.monotonic() + 120
        while not holds():
            self.assertLess(time.monotonic(), deadline, f"still waiting until {what}")
            time.sleep(0.05)
