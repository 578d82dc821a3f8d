"""Where a figure came from."""

from dataclasses import dataclass

from ransu.catalogue.tables import read_table
from ransu.i18n import Name, Text


@dataclass(frozen=True)
class Source:
    """A public document, and the release of the game that it describes."""

    key: str
    credit: str
    url: str
    version: Name


@dataclass(frozen=True)
class Figure:
    """One fact about a monster, an item or an officer. A value of None is unknown."""

    key: str
    label: Text
    value: int | Text | None
    sources: tuple[Source, ...]
    version: Text
    estimated: bool = False
    note: Text | None = None


def read_sources(package: str) -> dict[str, Source]:
    """A game's `sources.csv`, with the columns key, credit, url, version_en and version_ja."""
    return {
        row["key"]: Source(
            row["key"], row["credit"], row["url"], Name(row["version_en"], row["version_ja"])
        )
        for row in read_table(package, "sources.csv")
    }
