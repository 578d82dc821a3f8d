"""The four methods of recruiting, and the chance that one of them has."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

from ransu.chance import Probability
from ransu.i18n import Text
from ransu.results import Result, Row, flat
from ransu.rotk3 import recruitment
from ransu.rotk3.data import Gain
from ransu.rotk3.officer import Officer
from ransu.rotk3.recruitment import Attempt, Rule

Method: TypeAlias = Literal["persuade", "visit", "gold", "item"]  # cheapest first
METHODS: tuple[Method, ...] = get_args(Method)

_BOUNDLESS_GAIN = 255  # more than it takes to reach 100% wherever there is any chance


@dataclass(frozen=True, kw_only=True)
class Percent(Result):
    """A chance in whole percent, as the game works it out.

    Most items add an amount of loyalty that is known only within limits. `percent` is None where
    that leaves a range, and `percent_range` always holds the least and the most.
    """

    percent: int | None
    percent_range: tuple[int, int]

    @property
    def chance(self) -> Probability:
        """The chance, or the least that it can be."""
        return Probability.counted(self.percent_range[0], 100)

    @property
    def chance_at_most(self) -> Probability:
        return Probability.counted(self.percent_range[1], 100)

    def rows(self) -> list[Row]:
        return [flat(self) | {"chance": self.chance.p, "chance_at_most": self.chance_at_most.p}]


@dataclass(frozen=True, kw_only=True)
class Approach(Percent):
    """One way to recruit an officer: `by` which method, who goes, and what it costs.

    `rules` are the game's exceptions that apply. The first fixes the chance at 0% or 100%.
    """

    by: Method
    envoy: Text
    item: Text | None
    gold: int
    rules: tuple[Rule, ...]


@dataclass(frozen=True)
class Proposal:
    """An approach with its workings: the attempt at an item's `least` gain, and at its `most`."""

    method: Method
    envoy: Officer
    item: Text | None
    least: Attempt
    most: Attempt

    def percents(self) -> tuple[int, int]:
        least = self.least.percent()
        return least, least if self.most is self.least else self.most.percent()

    def percent(self) -> Percent:
        low, high = self.percents()
        return Percent(percent=low if low == high else None, percent_range=(low, high))


def offers(
    method: Method, envoy: Officer, target: Officer, items: Mapping[Text, Gain]
) -> Iterator[tuple[Text | None, int, int]]:
    """Each item, or None, with the least and the most that the offer is worth.

    There are none if the method needs a figure that is unknown.
    """
    match method, envoy.charm, target:
        case "persuade", int(envoy_charm), Officer(charm=int(charm)):
            offer = recruitment.persuade_offer(envoy_charm, charm)
            yield None, offer, offer
        case "visit", _, Officer(charm=int(charm)):
            offer = recruitment.visit_offer(charm)
            yield None, offer, offer
        case "gold", _, Officer(honour=int(honour), ambition=int(ambition)):
            offer = recruitment.gold_offer(honour, ambition)
            yield None, offer, offer
        case "item", _, _:
            for item, gain in items.items():
                high = _BOUNDLESS_GAIN if gain.high is None else gain.high
                yield item, recruitment.item_offer(gain.low), recruitment.item_offer(high)
