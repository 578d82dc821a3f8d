"""The parsers to fuzz. Each module here marks its own with `@target`."""

import pkgutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from importlib import import_module

from ransu import InputError


@dataclass(frozen=True)
class Target:
    """`parse` reads a user's text, and asserts what must hold of it. Each seed is valid."""

    parse: Callable[[str], object]
    seeds: tuple[str, ...]

    def run(self, data: bytes) -> None:
        with suppress(InputError):
            self.parse(data.decode(errors="replace"))


def target(*seeds: str) -> Callable[[Callable[[str], object]], Target]:
    return lambda parse: Target(parse, seeds)


def all_targets() -> dict[str, Target]:
    return {
        f"{module.name}.{name}": value
        for module in pkgutil.iter_modules(__path__)
        for name, value in vars(import_module(f"{__name__}.{module.name}")).items()
        if isinstance(value, Target)
    }
