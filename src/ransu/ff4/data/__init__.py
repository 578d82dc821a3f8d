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
class Loot:
    """The drop class sets how often a monster drops; the item ids run from common to rare."""

    drop_class: int
    slots: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Monster:
    id: int
    name: Name
    aliases: tuple[str, ...]
    loot: dict[Release, Loot]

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
class Formation:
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
def formations() -> Index[Formation]:
    return Index(_("formation"), map(_formation, read_table(__name__, "formations.csv")))


def carriers(item: Item, release: Release) -> list[Monster]:
    """The monsters that can drop the item."""
    loots = ((monster, monster.loot[release]) for monster in monsters() if not monster.is_egg)
    return [monster for monster, loot in loots if loot.drop_class and item.id in loot.slots]


def _monster(row: dict[str, str]) -> Monster:
    loot = {
        release: Loot(
            int(row[f"class_{release}"]), tuple(map(int, row[f"slots_{release}"].split()))
        )
        for release in RELEASES
    }
    aliases = tuple(filter(None, row["aliases"].split("|")))
    return Monster(int(row["id"]), Name(row["name_us"], row["name_ja"]), aliases, loot)


def _formation(row: dict[str, str]) -> Formation:
    japanese = _groups(row["groups"])
    groups: dict[Release, tuple[Group, ...]] = {
        "jp": japanese,
        "us": _groups(row["groups_us"]) or japanese,
    }
    return Formation(int(row["id"]), groups, row["gives_rewards"] == "yes")


def _groups(cell: str) -> tuple[Group, ...]:
    """`134x3 71x1h` is three of monster 134, then one hidden monster 71."""
    found = re.findall(r"(\d+)x(\d+)(h?)", cell)
    return tuple(
        Group(monsters()[int(id)], int(count), bool(hidden)) for id, count, hidden in found
    )
