"""Runs a script under pdb, with a file as its standard input and the terminal as the debugger's.

Arguments: the input, the script to start, the solution's own file, and the function to stop in, or nothing.
"""

import ast
import os
import pdb
import sys
import traceback
from types import ModuleType


def main() -> None:
    """Stop at the solution's first line, and again where it dies."""
    given, script, solution, function = sys.argv[1:]
    commands = os.fdopen(os.dup(0))
    os.dup2(os.open(given, os.O_RDONLY), 0)
    debugger = pdb.Pdb(stdin=commands, stdout=sys.stdout)
    debugger.use_rawinput = False
    if function:
        with open(solution, "rb") as source:
            nodes = ast.walk(ast.parse(source.read()))
        for node in nodes:
            if isinstance(node, ast.FunctionDef) and node.name == function:
                line = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)])
                debugger.set_break(solution, line, temporary=True, funcname=function)
                debugger.rcLines = ["continue"]
    module = ModuleType("__main__")
    module.__file__ = sys.argv[0] = script
    sys.modules["__banrye_debugger__"], sys.modules["__main__"] = sys.modules["__main__"], module
    sys.path[0] = os.path.dirname(script)
    del sys.argv[1:]
    with open(script, "rb") as source:
        code = compile(source.read(), script, "exec")
    try:
        debugger.run(code, vars(module))
    except Exception as error:
        traceback.print_exc(limit=-1)
        debugger.reset()
        debugger.interaction(None, error.__traceback__)


main()
