"""Finishing a name that is partly typed."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache

from ransu.catalogue.names import Entry, Index, Term
from ransu.catalogue.spelling import fold
from ransu.i18n import Name

MOST_COMPLETIONS = 50

# While an IME composes あくま, it passes through あくm.
_UNFINISHED_KANA = re.compile(r"(?<=[ァ-ヶ])[a-z]{1,3}$")
_folded = cache(fold)


@dataclass(frozen=True)
class Completion:
    """`value` finds the entry and no other. `hint` is what else it is called."""

    value: str
    hint: str


def index_of(names: Iterable[Name]) -> Index[Entry]:
    """An index of names that belong to no table."""
    return Index("", (Term(name.en, name) for name in names))


def completions(typed: str, indexes: Iterable[Index[Entry]]) -> list[Completion]:
    """The names that `typed` spells, then those that it starts, then those that hold it."""
    start = _UNFINISHED_KANA.sub("", fold(typed))
    ranked = sorted((m for index in indexes for m in _matches(start, index)), key=lambda m: m[0])
    found: dict[str, Completion] = {}
    for _rank, index, entry in ranked:
        value = spelling_of(entry, index)
        others = dict.fromkeys(n for n in (entry.name.en, entry.name.ja) if n and n != value)
        found.setdefault(value, Completion(value, " ".join(others)))
        if len(found) == MOST_COMPLETIONS:
            break
    return list(found.values())


def spelling_of(entry: Entry, index: Index[Entry]) -> str:
    """The entry's name in the current language, unless that could mean another."""
    names = filter(None, (str(entry.name), entry.name.ja, entry.name.en))
    return next((name for name in names if index.matches(name) == [entry]), str(entry.id))


def _matches(start: str, index: Index[Entry]) -> Iterator[tuple[int, Index[Entry], Entry]]:
    for spelling, entry in index.spellings():
        if start in (folded := _folded(spelling)):
            yield (folded != start) + (not folded.startswith(start)), index, entry
