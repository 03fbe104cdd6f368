"""Nothing that a program started outlives its verdict, Ctrl-C or a killed banrye."""

import contextlib
import os
import signal
import socket
import subprocess
import sys

from desk import WINDOWS, Desk

# The program starts a child that holds a connection to the test for as long as it lives.
PROGRAM = """import subprocess, sys, time
code = "import socket, time; held = socket.create_connection(('127.0.0.1', %d))"
code += "; print(flush=True); time.sleep(100)"
subprocess.Popen([sys.executable, "-c", code], stdout=subprocess.PIPE).stdout.readline()
time.sleep(%d)
"""

# Ctrl-C goes to all that share a console, so it is pressed from within banrye's own.
PRESS_CTRL_C = """import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1])) and kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


class Cleanup(Desk):
    def ends_with(self, end, seconds):
        with socket.create_server(("127.0.0.1", 0)) as server:
            server.settimeout(60)
            program = self.write("a.py", PROGRAM % (server.getsockname()[1], seconds))
            flags = ["--no-containment", "--time-limit", "200s"]
            console = {"creationflags": subprocess.CREATE_NO_WINDOW} if WINDOWS else {}
            running = self.start("run", program, self.write("1.in", "1\n"), *flags, **console)
            held, _ = server.accept()
        with held:
            held.settimeout(30)
            end(running)
            with contextlib.suppress(ConnectionResetError):
                self.assertEqual(held.recv(1), b"")
        return running.wait(30)

    def test_after_a_verdict(self):
        self.assertEqual(self.ends_with(lambda _: None, 0), 0)

    def test_after_a_kill(self):
        self.assertNotEqual(self.ends_with(subprocess.Popen.kill, 100), 0)

    def test_after_ctrl_c(self):
        def press(running):
            if WINDOWS:
                subprocess.run([sys.executable, "-c", PRESS_CTRL_C, str(running.pid)], check=True)
            else:
                os.kill(running.pid, signal.SIGINT)

        self.assertEqual(self.ends_with(press, 100), 2)
