"""Loads a game's public names when they are first used, so that a command loads only its own."""

from collections.abc import Callable, Sequence
from importlib import import_module


def lazily(names: Sequence[str], *modules: str) -> Callable[[str], object]:
    """A package's `__getattr__`, which takes each name from the first module that has it."""

    def find(name: str) -> object:
        if name not in names:
            package = ".".join(modules[0].split(".")[:2])
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return next(getattr(m, name) for m in map(import_module, modules) if hasattr(m, name))

    return find
