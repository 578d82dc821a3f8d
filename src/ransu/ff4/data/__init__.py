"""Monsters, items and formations of the Japanese and US releases. `sources.csv` has the credit."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias

from ransu.catalogue.names import Index
from ransu.catalogue.tables import read_table
from ransu.i18n import Name, Wording

_ = Wording("ff4")

Release: TypeAlias = Literal["jp", "us"]
RELEASES: dict[Release, Name] = {
    "jp": Name("Japanese release", "日本版"),
    "us": Name("US release", "北米版"),
}
_ARROWS = range(84, 96)
_EGG = 223


@dataclass(frozen=True)
class Item:
    """`name.en` is a translation; `name_us` is what the US release prints."""

    id: int
    name: Name
    name_us: str

    @property
    def aliases(self) -> tuple[str, ...]:
        return (self.name_us,) if self.name_us else ()

    @property
    def bundle(self) -> int:
        """How many come in one drop."""
        return 10 if self.id in _ARROWS else 1


@dataclass(frozen=True)
class DropTable:
    """`drop_class` sets how often a monster drops. `slots` are item ids, from common to rare."""

    drop_class: int
    slots: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Monster:
    id: int
    name: Name
    aliases: tuple[str, ...]
    drops: dict[Release, DropTable]

    @property
    def is_egg(self) -> bool:
        return self.id == _EGG


@dataclass(frozen=True)
class Group:
    """A hidden group is absent when the battle starts."""

    monster: Monster
    count: int
    hidden: bool = False


@dataclass(frozen=True)
class FormationRecord:
    """A row of the game's table of formations, with the monsters of each release."""

    id: int
    groups: dict[Release, tuple[Group, ...]]
    gives_rewards: bool
    aliases: tuple[str, ...] = ()

    @property
    def name(self) -> Name:
        groups = self.groups["jp"]
        return Name(
            ", ".join(
                f"{group.monster.name.en or group.monster.name.ja} x{group.count}"
                for group in groups
            ),
            "、".join(f"{group.monster.name.ja}×{group.count}" for group in groups),
        )


def one_by_one(groups: Iterable[Group]) -> list[Monster]:
    return [group.monster for group in groups for _copy in range(group.count)]


@cache
def rng_table() -> bytes:
    return bytes(int(row["value"]) for row in read_table(__name__, "rng_table.csv"))


@cache
def items() -> Index[Item]:
    rows = read_table(__name__, "items.csv")
    return Index(
        _("item"),
        (Item(int(r["id"]), Name(r["name_en"], r["name_ja"]), r["name_us"]) for r in rows),
    )


@cache
def monsters() -> Index[Monster]:
    return Index(_("monster"), map(_monster, read_table(__name__, "monsters.csv")))


@cache
def formations() -> Index[FormationRecord]:
    return Index(_("formation"), map(_formation, read_table(__name__, "formations.csv")))


def dropped_by(item: Item, release: Release) -> list[Monster]:
    """The monsters that can drop the item."""
    tables = ((monster, monster.drops[release]) for monster in monsters() if not monster.is_egg)
    return [monster for monster, table in tables if table.drop_class and item.id in table.slots]


def formations_with(wanted: Iterable[Monster], release: Release) -> list[FormationRecord]:
    """The formations that hold all of these kinds of monster, and perhaps others."""
    kinds = set(wanted)
    return [formation for formation, members in _members(release) if kinds <= members]


@cache
def _members(release: Release) -> list[tuple[FormationRecord, set[Monster]]]:
    return [(f, {group.monster for group in f.groups[release]}) for f in formations()]


def _monster(row: dict[str, str]) -> Monster:
    drops = {
        release: DropTable(
            int(row[f"class_{release}"]), tuple(map(int, row[f"slots_{release}"].split()))
        )
        for release in RELEASES
    }
    aliases = tuple(filter(None, row["aliases"].split("|")))
    return Monster(int(row["id"]), Name(row["name_us"], row["name_ja"]), aliases, drops)


def _formation(row: dict[str, str]) -> FormationRecord:
    japanese = _groups(row["groups"])
    groups: dict[Release, tuple[Group, ...]] = {
        "jp": japanese,
        "us": _groups(row["groups_us"]) or japanese,
    }
    return FormationRecord(int(row["id"]), groups, row["gives_rewards"] == "yes")


def _groups(cell: str) -> tuple[Group, ...]:
    """`134x3 71x1h` is three of monster 134, then one hidden monster 71."""
    found = re.findall(r"(\d+)x(\d+)(h?)", cell)
    return tuple(
        Group(monsters()[int(id)], int(count), bool(hidden)) for id, count, hidden in found
    )
