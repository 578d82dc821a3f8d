"""What the games' drop calculators share: their results, and how monsters are counted."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ransu.catalogue.names import Entry, Index, Named
from ransu.catalogue.spelling import tidy
from ransu.chance import Distribution, Probability
from ransu.i18n import Name
from ransu.results import Result, Row

CONFIDENCES = (50, 90, 99)

_COUNT = r"(?P<count>\d{1,6})"
# In the order tried, as a name may itself end in an x or a digit.
_COUNTED = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.+?) ?[x×*:=] ?{_COUNT} ?[体匹]?",
        rf"(?P<name>.+?)(?: |(?<=\D)){_COUNT} ?[体匹]?",
        rf"{_COUNT} ?[x×*] ?(?P<name>\D.*)",
        rf"{_COUNT} (?P<name>\D.*)",
    )
]


@dataclass(frozen=True)
class Defeated:
    """Monsters of one kind that roll for their drops one after another."""

    id: int
    name: Name
    count: int


@dataclass(frozen=True, kw_only=True)
class Counts(Result):
    """How many drop in one battle: `exactly[2]` is the chance of just two."""

    at_least_one: Probability
    exactly: Distribution[int]


@dataclass(frozen=True, kw_only=True)
class ItemOdds(Counts):
    """The odds of one item in one battle, or of any item at all where `item` is None.

    `independent` is what they would be if no roll affected the next. `battles[90]` is how many
    battles give a 90% chance of a drop, or None if it never drops; 50 and 99 are there too.
    """

    item: Named | None
    independent: Counts
    battles: dict[int, int | None]

    def rows(self) -> list[Row]:
        row: Row = {
            "item": str(self.item.name) if self.item else None,
            "at_least_one": self.at_least_one.p,
            "independent": self.independent.at_least_one.p,
        }
        return [row | {f"battles_{percent}": n for percent, n in self.battles.items()}]


@dataclass(frozen=True, kw_only=True)
class BattleOdds(ItemOdds):
    """The odds of the item that was asked about, and under `items` those of each that can drop."""

    formation: int | None
    monsters: tuple[Defeated, ...]
    items: tuple[ItemOdds, ...]

    def rows(self) -> list[Row]:
        """One for the item that was asked about, or else one for each that can drop."""
        return super().rows() if self.item else [row for i in self.items for row in i.rows()]


def item_odds(
    item: Entry | None, linked: Distribution[int], independent: Distribution[int]
) -> ItemOdds:
    """From how many drop in the game, and how many would if its rolls were independent."""
    counts = _counts(linked)
    return ItemOdds(
        **vars(counts),
        item=Named.of(item) if item else None,
        independent=_counts(independent),
        battles=battles_for(counts.at_least_one),
    )


def battles_for(chance: Probability) -> dict[int, int | None]:
    return {percent: chance.tries_for(percent) for percent in CONFIDENCES}


def in_groups(monsters: Iterable[Entry]) -> tuple[Defeated, ...]:
    return tuple(Defeated(int(m.id), m.name, len(list(run))) for m, run in groupby(monsters))


def name_and_count(words: str, monsters: Index[Entry]) -> tuple[str, int]:
    """Reads "Imp x2", "2 Imp" or a bare name."""
    words = " ".join(tidy(words).split())
    matches = filter(None, (pattern.fullmatch(words) for pattern in _COUNTED))
    readings = [(found["name"], int(found["count"])) for found in matches]
    known = (reading for reading in [(words, 1), *readings] if monsters.matches(reading[0]))
    return next(known, readings[0] if readings else (words, 1))


def _counts(drops: Distribution[int]) -> Counts:
    return Counts(at_least_one=drops.chance(bool), exactly=drops)
