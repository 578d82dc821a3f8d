"""What the games' drop questions share."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import groupby

from ransu.catalogue.names import Entry, Index, Named
from ransu.catalogue.spelling import tidy
from ransu.chance import Distribution, Probability
from ransu.questions.answer import Answer
from ransu.wording import Name

CONFIDENCES = (50, 90, 99)

_COUNT_AFTER = re.compile(
    r"(?P<name>.+?)(?:\s*[x×*:= ]\s*|(?<=\D))(?P<count>\d{1,6})\s*[体匹]?", re.IGNORECASE
)
_COUNT_BEFORE = re.compile(r"(?P<count>\d{1,6})\s*(?:[x×*]\s*|\s)(?P<name>\D.*)", re.IGNORECASE)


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
        battles={percent: counts.at_least_one.tries_for(percent) for percent in CONFIDENCES},
    )


def name_and_count(words: str, monsters: Index[Entry]) -> tuple[str, int]:
    """Reads "Imp x2", "2 Imp" or a bare name."""
    words = tidy(words)
    counted = _COUNT_AFTER.fullmatch(words) or _COUNT_BEFORE.fullmatch(words)
    if counted and not monsters.matches(words):
        return counted["name"], int(counted["count"])
    return words, 1


def _counts(drops: Distribution[int]) -> Counts:
    return Counts(at_least_one=drops.chance(bool), exactly=drops)
