"""Looking things up in a game's tables. Each game lists its `KINDS` in its own `lookup` module."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import astuple, dataclass
from importlib import import_module
from typing import Any

from ransu.catalogue.completion import index_of
from ransu.catalogue.names import Entry, Index
from ransu.catalogue.provenance import Figure, Source
from ransu.catalogue.spelling import pick
from ransu.errors import blaming
from ransu.forms.games import GAMES
from ransu.i18n import Name, Text, in_both


@dataclass(frozen=True)
class LookupTable:
    """One of a game's tables. `columns` are the keys of the figures that a list shows."""

    key: str
    index: Callable[[], Index[Any]]
    figures: Callable[[Any], Sequence[Figure]]
    columns: tuple[str, ...]


@dataclass(frozen=True)
class CitedFigure:
    """A figure, with its sources by key."""

    label: Text
    value: int | Text | None
    sources: tuple[str, ...]
    version: Text
    estimated: bool
    note: Text | None


@dataclass(frozen=True)
class Record:
    kind: str
    id: int | str
    name: Name
    name_en: str
    name_ja: str
    aliases: tuple[str, ...]
    figures: dict[str, CitedFigure]


class Citations:
    """Makes records, and gathers the sources that they cite."""

    def __init__(self) -> None:
        self.sources: dict[str, Source] = {}

    def record(self, kind: LookupTable, entry: Entry, keys: Sequence[str] | None = None) -> Record:
        figures = {f.key: self._cite(f) for f in kind.figures(entry) if not keys or f.key in keys}
        name = entry.name
        return Record(kind.key, entry.id, name, name.en, name.ja, tuple(entry.aliases), figures)

    def _cite(self, figure: Figure) -> CitedFigure:
        self.sources |= {source.key: source for source in figure.sources}
        keys = tuple(source.key for source in figure.sources)
        return CitedFigure(
            figure.label, figure.value, keys, figure.version, figure.estimated, figure.note
        )


def game_key(game: str) -> str:
    with blaming("game"):
        return pick(game, {key: key for key in GAMES})


def kinds_of(game: str, only: str | None = None) -> Sequence[LookupTable]:
    """A game's tables, or the one that `only` names, in the plural or the singular."""
    kinds: Sequence[LookupTable] = import_module(f"ransu.{game}.questions.lookup").KINDS
    if only is None:
        return kinds
    for kind in kinds:
        if only.casefold() in (kind.key.removesuffix("s"), *astuple(in_both(kind.index().kind))):
            return [kind]
    with blaming("kind"):
        return [pick(only, {kind.key: kind for kind in kinds})]


def table_names(form: Mapping[str, str]) -> list[Index[Entry]]:
    kinds = kinds_of(game_key(form.get("game", "")))
    return [index_of(Name(kind.key, in_both(kind.index().kind).ja) for kind in kinds)]


def entry_names(form: Mapping[str, str]) -> list[Index[Entry]]:
    return [kind.index() for kind in kinds_of(game_key(form.get("game", "")), form.get("kind"))]
