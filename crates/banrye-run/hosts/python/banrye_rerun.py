"""The Python warm host of Windows, which has no `fork`: one interpreter runs the program again and again.

Each run gets a new main module and new standard streams. `Guard` undoes what it does to shared modules. A
program that imports a module whose state we cannot undo is handed back, to run in a new process each time.
The protocol is described in src/exec/warm/protocol.rs.

Arguments: the script, and the modules to load ahead.
"""

from __future__ import annotations

import builtins
import gc
import os
import re
import struct
import sys
from types import CodeType, ModuleType

from banrye_as_main import (
    CPYTHON,
    DRIVER,
    FLUSH_FAILED,
    execute,
    hide_frames,
    load,
    main_module,
    preload,
    shut_down,
)
from banrye_guard import Guard
from banrye_start import as_on_a_judge, with_stack_for

EXITED, READY, UNSUITABLE = 0, 2, 4
REQUEST_SIZE = 4096
LENGTH_SIZE = 4

# Modules whose state is in their attributes, or is reset below.
MODULES = frozenset(
    """__future__ abc array atexit bisect builtins cmath collections copy dataclasses datetime decimal enum
    fractions functools gc heapq io itertools json math numbers operator os pprint queue random re resource
    statistics string sys time types typing""".split()  # noqa: SIM905
)
# What a program cannot do in a shared process: its effects last, or it sees how old the process is.
OBSTACLES = re.compile(
    r"\b(?:chdir|putenv|process_time\w*|thread_time\w*|DefaultContext|settrace|setprofile|sys\.modules)\b"
)


def pipe(variable: str, mode: int, descriptor: int) -> int:
    """Open the pipe that a variable names. Elsewhere than on Windows it is open already."""
    name = os.environ.get(variable)
    return os.open(name, mode | getattr(os, "O_BINARY", 0)) if name else descriptor


REQUESTS, REPLIES = pipe("BANRYE_REQUESTS", os.O_RDONLY, 200), pipe("BANRYE_REPLIES", os.O_WRONLY, 201)


def reply(kind: int, value: int = 0, detail: str = "") -> None:
    """Send one message to banrye."""
    os.write(REPLIES, struct.pack("<iiQQ", kind, value, 0, 0) + detail.encode())


def give_up(obstacle: str) -> None:
    """Hand the program back, and end."""
    reply(UNSUITABLE, 0, obstacle)
    os._exit(0)


def own_texts(folder: str) -> str:
    """Give the text of all the program's files."""
    texts = []
    for place, _, names in os.walk(folder):
        for name in names:
            if name.endswith(".py") and name != DRIVER + ".py":
                with open(os.path.join(place, name), encoding="utf-8", errors="replace") as file:
                    texts.append(file.read())
    return "\n".join(texts)


class Host:
    """Serves the runs of one program."""

    def __init__(self, script: str, code: CodeType, texts: str) -> None:
        """Note how things stand before the first run."""
        self.script, self.code = script, code
        self.folders = (os.path.dirname(script) + os.sep, sys.path[0] + os.sep)
        self.guard = Guard(set(re.findall(r"\w+", texts)))
        self.path, self.thresholds = sys.path[:], gc.get_threshold()
        self.digits: int | None = getattr(sys, "get_int_max_str_digits", lambda: None)()
        # A program may close its standard streams, as `open(0)` does.
        self.streams = [os.dup(number) for number in range(3)]
        self.environment = dict(os.environ) if "environ" in texts else None
        self.real_import = builtins.__import__

    def is_own(self, names: object) -> bool:
        """Tell whether these are the globals of one of the program's modules."""
        file = names.get("__file__") if isinstance(names, dict) else None
        return isinstance(file, str) and file.startswith(self.folders)

    def checked_import(self, name: str, *args: object, **named: object) -> ModuleType:
        """Stand for `__import__`, and watch what the program takes from the library."""
        module = self.real_import(name, *args, **named)  # type: ignore[arg-type]
        if self.is_own(sys._getframe(1).f_globals) and not self.is_own(vars(module)):
            if name.partition(".")[0] not in MODULES:
                give_up(f"import {name}")
            self.guard.watch(module)
        return module

    def open_streams(self) -> None:
        """Make the standard streams as the interpreter makes them."""
        for number, name in enumerate(("stdin", "stdout", "stderr")):
            os.dup2(self.streams[number], number)
            buffering, errors = (1, "backslashreplace") if name == "stderr" else (-1, "surrogateescape")
            mode = "w" if number else "r"
            stream = open(number, mode, buffering, "utf-8", errors, "\n", closefd=False)  # noqa: SIM115
            vars(sys).update({name: stream, f"__{name}__": stream})

    def reset(self, limit: int, modules: set[str]) -> None:
        """Undo what a run did, given the recursion limit and the names of the modules from before it."""
        if not self.guard.restore():
            give_up("setattr")
        for name in sys.modules.keys() - modules:
            if self.is_own(getattr(sys.modules[name], "__dict__", None)):
                del sys.modules[name]
        sys.path[:] = self.path
        if self.environment is not None and os.environ != self.environment:
            give_up("os.environ")
        sys.setrecursionlimit(limit)
        if self.digits is not None:
            sys.set_int_max_str_digits(self.digits)
        if "decimal" in sys.modules:
            sys.modules["decimal"].setcontext(sys.modules["decimal"].Context())
        if "random" in sys.modules:
            sys.modules["random"].seed()
        gc.enable()
        gc.set_threshold(*self.thresholds)
        # A file that is still held would otherwise close its descriptor in the middle of the next run.
        gc.collect()

    def serve(self) -> None:
        """Run the program for each request."""
        hide_frames()
        vars(builtins)["__import__"] = self.checked_import
        for name in MODULES & sys.modules.keys():
            self.guard.watch(sys.modules[name])
        limit, modules = sys.getrecursionlimit(), set(sys.modules)
        gc.collect()
        # Later collections then skip all these objects.
        gc.freeze()
        reply(READY)
        while request := os.read(REQUESTS, REQUEST_SIZE):
            sys.argv[:] = [self.script, *request[LENGTH_SIZE:].decode().split("\0")[:-1]]
            self.open_streams()
            module = sys.modules["__main__"] = main_module(self.script)
            status = execute(self.code, vars(module))
            is_flushed = shut_down(vars(module))
            self.reset(limit, modules)
            reply(EXITED, status if is_flushed else FLUSH_FAILED)


def main() -> None:
    """Get ready, and serve."""
    script, *imports = sys.argv[1:]
    source, code = load(script)
    texts = own_texts(os.path.dirname(script))
    obstacle = OBSTACLES.search(texts)
    # PyPy flushes a file that was left open only as it exits.
    if obstacle or not CPYTHON:
        give_up(obstacle[0] if obstacle else "PyPy")
    as_on_a_judge(source)
    preload(imports)
    sys.modules["__banrye_host__"] = sys.modules["__main__"]
    with_stack_for(source, Host(script, code, texts).serve)


main()
