"""What the games' drop questions share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ransu.catalogue.names import Entry, Index, Named
from ransu.catalogue.spelling import tidy
from ransu.chance import Distribution, Probability
from ransu.forms.answer import Answer
from ransu.i18n import Name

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
    id: int
    name: Name
    count: int


@dataclass(frozen=True, kw_only=True)
class Counts:
    """The number of drops in one battle."""

    at_least_one: Probability
    exactly: Distribution[int]


@dataclass(frozen=True, kw_only=True)
class ItemOdds(Counts):
    """The odds of one item, or of anything at all where `item` is None."""

    item: Named | None
    independent: Counts
    battles: dict[int, int | None]


@dataclass(frozen=True, kw_only=True)
class BattleDrops(Answer, ItemOdds):
    """The odds of the item that was asked about, and under `items` those of each that can drop."""

    formation: int | None
    monsters: tuple[Defeated, ...]
    items: tuple[ItemOdds, ...]


def in_groups(monsters: Iterable[Entry]) -> tuple[Defeated, ...]:
    return tuple(Defeated(int(m.id), m.name, len(list(run))) for m, run in groupby(monsters))


def item_odds(
    item: Entry | None, linked: Distribution[int], independent: Distribution[int]
) -> ItemOdds:
    """From the number dropped in the game, and if its rolls were independent."""
    counts = _counts(linked)
    return ItemOdds(
        **vars(counts),
        item=Named.of(item) if item else None,
        independent=_counts(independent),
        battles=battles_for(counts.at_least_one),
    )


def battles_for(chance: Probability) -> dict[int, int | None]:
    return {percent: chance.tries_for(percent) for percent in CONFIDENCES}


def name_and_count(words: str, monsters: Index[Entry]) -> tuple[str, int]:
    """Reads "Imp x2", "2 Imp" or a bare name."""
    words = " ".join(tidy(words).split())
    matches = filter(None, (pattern.fullmatch(words) for pattern in _COUNTED))
    readings = [(found["name"], int(found["count"])) for found in matches]
    known = (reading for reading in [(words, 1), *readings] if monsters.matches(reading[0]))
    return next(known, readings[0] if readings else (words, 1))


def _counts(drops: Distribution[int]) -> Counts:
    return Counts(at_least_one=drops.chance(bool), exactly=drops)
