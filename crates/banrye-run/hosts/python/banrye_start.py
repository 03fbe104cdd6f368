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


def with_stack_for(source: str, work: Callable[[], None]) -> None:
    """Do the work on a deep stack if the program may need one. Windows sets memory aside for all of it."""
    if "setrecursionlimit" not in source and "stack_size" not in source and DRIVER not in source:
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
    module, statuses = main_module(sys.argv[0]), []
    sys.modules.update({"__banrye_start__": sys.modules["__main__"], "__main__": module})

    def run() -> None:
        hide_frames()
        statuses.append(execute(code, vars(module)))

    with_stack_for(source, run)
    sys.exit(statuses[0] if statuses else 1)


if __name__ == "__main__":
    main()
