"""Starts a Python program on Windows, where the main thread has too small a stack for deep recursion.

Arguments: the script, and then its own.
"""

from __future__ import annotations

import sys

from banrye_as_main import DRIVER, execute, hide_frames, load, main_module

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Callable

# The most that Python on Windows grants a thread.
LARGEST_STACK = (256 << 20) - 4096
SMALLEST_STACK = 8 << 20


def as_on_a_judge(source: str) -> None:
    """Make up for what Python lacks on Windows, where a program raises its limits for deep recursion."""
    if sys.platform != "win32":
        return
    if "rlimit" in source:
        # The stack is as deep already as a program can have it.
        resource = sys.modules["resource"] = type(sys)("resource")
        vars(resource).update(RLIMIT_STACK=3, RLIMIT_AS=9, RLIM_INFINITY=-1)
        vars(resource).update(getrlimit=lambda _: (-1, -1), setrlimit=lambda *_: None)
    if sys.version_info[:2] in ((3, 12), (3, 13)) and is_deep(source):
        # These versions stop about 1,000 calls deep through C, so `lru_cache` takes its form in Python.
        vars(__import__("_functools")).pop("_lru_cache_wrapper", None)
        sys.modules.pop("functools", None)


def is_deep(source: str) -> bool:
    """Tell whether a program may recurse beyond Python's usual limit."""
    return any(word in source for word in ("setrecursionlimit", "stack_size", DRIVER))


def with_stack_for(source: str, work: Callable[[], None]) -> None:
    """Do the work on a deep stack if the program may need one. Windows sets memory aside for all of it."""
    # Only the main thread may handle signals.
    if not is_deep(source) or "import signal" in source or "from signal" in source:
        work()
        return
    import threading  # noqa: PLC0415

    set_size = threading.stack_size
    # A judge grants a program's own threads more than Windows does.
    vars(threading)["stack_size"] = lambda size=0: set_size(min(size, LARGEST_STACK))
    size = LARGEST_STACK
    while size >= SMALLEST_STACK:
        set_size(size)
        thread = threading.Thread(target=work)
        try:
            thread.start()
        except RuntimeError:
            size //= 2
        else:
            thread.join()
            return
    work()


def main() -> None:
    """Run the program once, and leave the exit to the interpreter."""
    del sys.argv[0]
    source, code = load(sys.argv[0])
    as_on_a_judge(source)
    module, statuses = main_module(sys.argv[0]), []
    sys.modules.update({"__banrye_start__": sys.modules["__main__"], "__main__": module})

    def run() -> None:
        hide_frames()
        statuses.append(execute(code, vars(module)))

    with_stack_for(source, run)
    sys.exit(statuses[0] if statuses else 1)


if __name__ == "__main__":
    main()
