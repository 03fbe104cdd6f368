"""The Python warm host of Linux: a started interpreter, with the program compiled and its imports loaded.

The native host, loaded as a library, does the rest: `banrye_serve` returns once for each run, in a
process that is exactly as it was at the call. So nothing here has to clean up after a program; it only
has to start and end one as the interpreter would.

Arguments: the library, the script, and the modules to load ahead.
"""

from __future__ import annotations

import ctypes
import gc
import os
import sys

from banrye_as_main import CPYTHON, FLUSH_FAILED, execute, hide_frames, load, main_module, preload, shut_down

REQUEST_SIZE = 4096
LENGTH_SIZE = 4


def main() -> None:
    """Get ready, then run the program each time that the native host returns."""
    library, script, *imports = sys.argv[1:]
    serve = ctypes.CDLL(library).banrye_serve
    serve.restype = ctypes.POINTER(ctypes.c_char * REQUEST_SIZE)
    _, code = load(script)
    preload(imports)
    # Each run seeds it anew, which is slow; a program that does not import it should not pay for that.
    if {"random", "statistics"}.isdisjoint(imports):
        sys.modules.pop("random", None)
    random = sys.modules.get("random")

    hide_frames()
    if CPYTHON:
        gc.collect()
        # Collections in a run then leave the pages of all older objects unwritten.
        gc.freeze()

    host, module = sys.modules["__main__"], main_module(script)
    sys.modules.update({"__main__": module, "__banrye_host__": host})
    sys.argv[:] = [script]

    request = serve().contents
    length = int.from_bytes(request[:LENGTH_SIZE], "little")
    if length:
        sys.argv += request[LENGTH_SIZE : LENGTH_SIZE + length - 1].decode().split("\0")
    if random is not None:
        random.seed(int.from_bytes(os.urandom(16), "little"))
    status = execute(code, vars(module))
    if not CPYTHON:
        # PyPy's own exit is quick, and only it knows which files are still to be flushed.
        sys.exit(status)
    if "threading" in sys.modules:
        sys.modules["threading"]._shutdown()
    os._exit(status if shut_down(vars(module)) else FLUSH_FAILED)


main()
