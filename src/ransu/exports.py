"""Loads a game's public names when they are first used, so that a command loads only its own."""

from collections.abc import Callable, Sequence
from importlib import import_module


def lazily(module: str, names: Sequence[str]) -> Callable[[str], object]:
    """A package's `__getattr__`, which finds these `names` in `module`."""

    def find(name: str) -> object:
        if name not in names:
            package = ".".join(module.split(".")[:2])
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        return getattr(import_module(module), name)

    return find
