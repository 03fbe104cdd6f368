"""Running a script from within Python, as the interpreter would run it from the command line."""

from __future__ import annotations

import atexit
import builtins
import gc
import os
import sys
from importlib.machinery import SourceFileLoader
from types import CodeType, ModuleType

DRIVER = "banrye_driver"
FLUSH_FAILED = 120
CPYTHON = sys.implementation.name == "cpython"

DEPTH_PROBE = """
def dive(depth):
    try:
        return dive(depth + 1)
    except RecursionError:
        return depth
deepest = dive(2)
"""


def load(script: str) -> tuple[str, CodeType]:
    """Give the script's text and its code, and let it import from its own folder."""
    sys.path[0] = os.path.dirname(os.path.realpath(script))
    with open(script, "rb") as file:
        source = file.read()
    return source.decode(errors="replace"), compile(source, script, "exec", dont_inherit=True)


def preload(names: list[str]) -> None:
    """Import standard modules and our driver. Any other may do something at import that belongs to a run."""
    standard = getattr(sys, "stdlib_module_names", None)
    for name in names:
        package = name.partition(".")[0]
        shadowed = os.path.exists(os.path.join(sys.path[0], package + ".py"))
        if name == DRIVER or (not shadowed and (standard is None or package in standard)):
            try:
                __import__(name)
            except ImportError:
                continue


def main_module(script: str) -> ModuleType:
    """Make the module that the interpreter would make for the script."""
    module = ModuleType("__main__")
    loader = SourceFileLoader("__main__", script)
    vars(module).update(__file__=script, __cached__=None, __builtins__=builtins, __loader__=loader)
    vars(module).update(__annotations__={})
    return module


def exit_code(request: SystemExit) -> int:
    """Read the argument of `sys.exit`."""
    if request.code is None or isinstance(request.code, int):
        return (request.code or 0) & 0xFF
    print(request.code, file=sys.stderr)
    return 1


def execute(code: CodeType, names: dict[str, object]) -> int:
    """Run a module's code, and return its exit code."""
    try:
        exec(code, names)
    except SystemExit as request:
        return exit_code(request)
    except BaseException as error:
        trace = error.__traceback__ and error.__traceback__.tb_next
        sys.excepthook(type(error), error.with_traceback(trace), trace)
        return 1
    return 0


def hide_frames() -> None:
    """Keep our frames from counting towards the recursion limit. Call it where `execute` is called."""
    if not CPYTHON:
        return
    probe: dict[str, object] = {}
    execute(compile(DEPTH_PROBE, "<probe>", "exec"), probe)
    # This function's own frame will have gone by the time that the program runs.
    count = sys.getrecursionlimit() - int(str(probe["deepest"])) - 1
    get_limit, set_limit = sys.getrecursionlimit, sys.setrecursionlimit
    largest = 2**31 - 1

    def getrecursionlimit() -> int:
        return get_limit() - count

    def setrecursionlimit(limit: int) -> None:
        ordinary = isinstance(limit, int) and 0 < limit <= largest - count
        set_limit(limit + count if ordinary else limit)

    setrecursionlimit(get_limit())
    vars(sys).update(getrecursionlimit=getrecursionlimit, setrecursionlimit=setrecursionlimit)


def flush(*streams: object) -> bool:
    """Flush those that are open, and say whether that worked."""
    worked = True
    for stream in streams:
        try:
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()  # type: ignore[attr-defined]
        except Exception:
            worked = False
    return worked


def shut_down(names: dict[str, object]) -> bool:
    """Do what a program can see of the interpreter's exit, and say whether its output was flushed."""
    atexit._run_exitfuncs()
    flushed = flush(sys.stdout, sys.stderr)
    sys.stdin, sys.stdout, sys.stderr = sys.__stdin__, sys.__stdout__, sys.__stderr__
    # Dropping the program's objects runs their finalisers, which flush the files that it left open.
    # A finaliser may use the module's functions and imports, so those go last.
    for name in [name for name, value in names.items() if type(value) not in KEPT_TO_THE_END]:
        names[name] = None
    names.clear()
    gc.collect()
    flush(sys.stdout, sys.stderr)
    return flushed


KEPT_TO_THE_END = {ModuleType, type, type(flush), type(len), int, float, str}
