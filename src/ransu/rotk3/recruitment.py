"""The chance that Personnel > Recruit succeeds, as a whole percentage."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from typing import Literal, TypeAlias

Difficulty: TypeAlias = Literal["beginner", "advanced"]
Agent: TypeAlias = Literal["none", "own", "other"]
Rule: TypeAlias = Literal[
    "agent_at_home", "diao_chan", "own_agent", "other_agent", "kin", "loyal", "devoted"
]

LOYAL = 95
DEVOTED = 90
DEVOTED_DISTANCE = 2
GOLD_COST = 100

_RING = 150
_DIVISORS: dict[Difficulty, int] = {"beginner": 120, "advanced": 130}
_CERTAIN: tuple[Rule, ...] = ("agent_at_home", "own_agent")


def distance(one: int, other: int) -> int:
    """Between two compatibilities, on a ring where 0 and 150 are one point."""
    apart = abs(one - other)
    return min(apart, _RING - apart)


def gold_offer(honour: int, ambition: int) -> int:
    return 100 - honour + 10 * ambition


def persuade_offer(envoy_charm: int, charm: int) -> int:
    return envoy_charm + charm // 2


def visit_offer(charm: int) -> int:
    return charm + 50


def item_offer(gain: int) -> int:
    return 15 * gain


@dataclass(frozen=True)
class Working:
    """The formula, step by step. `with_bonus` is None where the ruler's bonus does not apply."""

    distance: int
    offer: int
    base: int
    factor: int
    divisor: int
    chance: int
    with_bonus: int | None

    @property
    def uncapped(self) -> int:
        return self.chance if self.with_bonus is None else self.with_bonus


@dataclass(frozen=True)
class Remedy:
    """What would raise a chance of 0: the loyalty falling to this, or the offer rising to this."""

    loyalty: int | None
    offer: int | None


@dataclass(frozen=True)
class Attempt:
    """One try. `distance` is the target's from the ruler. A free officer has no `loyalty`."""

    offer: int
    distance: int
    difficulty: Difficulty
    loyalty: int | None = None
    lord_distance: int | None = None
    by_ruler: bool = False
    by_diao_chan: bool = False
    agent: Agent = "none"
    kin_of_lord: bool = False

    def percent(self) -> int:
        if rule := next(self.rules(), None):
            return 100 if rule in _CERTAIN else 0
        return min(100, self.working().uncapped)

    def rules(self) -> Iterator[Rule]:
        """The exceptions that apply, in the game's order. The first one decides."""
        if self.loyalty is None:
            if self.agent == "other":
                yield "agent_at_home"
            return
        if self.by_diao_chan:
            yield "diao_chan"
        if self.agent == "own":
            yield "own_agent"
            return
        if self.agent == "other":
            yield "other_agent"
        if self.kin_of_lord:
            yield "kin"
        close = self.lord_distance is not None and self.lord_distance <= DEVOTED_DISTANCE
        if self.loyalty >= LOYAL:
            yield "loyal"
        elif self.loyalty >= DEVOTED and close:
            yield "devoted"

    def working(self) -> Working:
        base = max(0, self.offer - self.distance // 2)
        factor = 110 - self.distance if self.loyalty is None else 100 - self.loyalty
        divisor = _DIVISORS[self.difficulty]
        chance = base * factor // divisor
        with_bonus = chance * 110 // 100 if self.by_ruler and self.loyalty is not None else None
        return Working(self.distance, self.offer, base, factor, divisor, chance, with_bonus)

    def remedy(self) -> Remedy | None:
        """None if there is a chance already."""
        if self.percent():
            return None
        rules, loyalty, offer = set(self.rules()), None, None
        if not rules or rules & {"loyal", "devoted"}:
            # The other exceptions have remedies of their own, so they are set aside here.
            alone = replace(self, by_diao_chan=False, agent="none", kin_of_lord=False)
            lower = reversed(range(self.loyalty or 0))
            loyalty = next((n for n in lower if replace(alone, loyalty=n).percent()), None)
        if not rules:
            offer = next(n for n in count() if replace(self, offer=n).percent())
        return Remedy(loyalty, offer)
