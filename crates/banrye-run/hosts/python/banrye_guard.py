"""Remembers the attributes of shared modules and classes, and puts them back after each run."""

from __future__ import annotations

from types import ModuleType

# A program may replace any of the built-in names, and this file must still work.
_vars, _setattr, _delattr, _list, _Exception = vars, setattr, delattr, list, Exception


class Guard:
    """Watches modules, and those of their classes that a program names."""

    def __init__(self, words: set[str]) -> None:
        """Take the words of the program's source."""
        self.words = words
        self.memories: dict[object, dict[str, object]] = {}

    def watch(self, module: ModuleType) -> None:
        """Remember a module as it is now, unless it is known already."""
        if module not in self.memories:
            named = (value for name, value in vars(module).items() if name in self.words)
            for target in [module, *(value for value in named if isinstance(value, type))]:
                self.memories.setdefault(target, dict(vars(target)))

    def restore(self) -> bool:
        """Undo every change, and say whether that worked."""
        try:
            for target, before in self.memories.items():
                now = _vars(target)
                if now != before:
                    for name in _list(now.keys() - before.keys()):
                        # Importing `a.b` adds `b` to `a`, and a second import would not add it again.
                        if now[name].__class__ is not ModuleType:
                            _delattr(target, name)
                    for name, value in before.items():
                        if name not in now or now[name] is not value:
                            _setattr(target, name, value)
        except _Exception:
            return False
        return True
