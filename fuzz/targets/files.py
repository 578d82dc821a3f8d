"""What every game's input passes through."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from ransu.catalogue.completion import completions
from ransu.catalogue.documents import Document
from ransu.catalogue.spelling import fold
from ransu.catalogue.structure import Between, structure
from ransu.ff4.data import items
from targets import target


@dataclass(frozen=True)
class EveryKind:
    level: Annotated[int, Between(1, 99)] = 1
    share: float = 0
    held: bool = False
    row: Literal["front", "back"] = "front"
    tables: tuple[int, ...] = ()
    seeds: dict[str, int] = field(default_factory=dict)


@target('level = 7\nrow = “back”\ntables = [1, 2]\n[seeds]\nstrength = "５"\n')
def toml(text: str) -> None:
    structure(Document.decode("fuzz.toml", text.encode()).toml(), EveryKind)


@target("level:４０", "share:1.5", "held:はい", "tables:1、2", "seeds:a=1,b＝1,000")
def typed_value(text: str) -> None:
    key, _colon, value = text.partition(":")
    structure({key: value}, EveryKind)


@target("pink tail", "ぴんくのしっぽ")
def name(text: str) -> None:
    index = items()
    for completion in completions(text, [index]):
        assert len(index.matches(completion.value)) == 1
    entry = index.find(text)
    assert fold(text) in map(fold, (str(entry.id), entry.name.en, entry.name.ja, *entry.aliases))
