"""The ways that a force can go about one officer, best first."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias, get_args

from ransu.i18n import Text
from ransu.rotk3 import recruitment
from ransu.rotk3.data import Gain
from ransu.rotk3.recruitment import Agent, Attempt, Difficulty

Method: TypeAlias = Literal["persuade", "visit", "gold", "item"]  # cheapest first
METHODS: tuple[Method, ...] = get_args(Method)

_BOUNDLESS_GAIN = 255  # more than it takes to reach 100% wherever there is any chance


@dataclass(frozen=True)
class Envoy:
    name: Text
    charm: int | None
    is_ruler: bool = False
    diao_chan: bool = False


@dataclass(frozen=True)
class Gift:
    name: Text
    gain: Gain


@dataclass(frozen=True)
class Force:
    """The player's side."""

    ruler: Envoy
    compatibility: int
    difficulty: Difficulty
    envoys: Sequence[Envoy]
    gifts: Sequence[Gift]


@dataclass(frozen=True)
class Target:
    """The officer to recruit. None is an unknown figure, or no loyalty for one who is at home."""

    compatibility: int
    charm: int | None
    honour: int | None
    ambition: int | None
    loyalty: int | None
    lord_compatibility: int | None
    agent: Agent
    kin: bool | None


@dataclass(frozen=True)
class Approach:
    """`least` and `most` differ only for an item whose gain is known by bounds."""

    method: Method
    envoy: Envoy
    gift: Gift | None
    least: Attempt
    most: Attempt

    def percents(self) -> tuple[int, int]:
        return self.least.percent(), self.most.percent()

    def at_loyalty(self, loyalty: int) -> "Approach":
        least, most = (replace(attempt, loyalty=loyalty) for attempt in (self.least, self.most))
        return replace(self, least=least, most=most)


def approaches(force: Force, target: Target, methods: Sequence[Method] = METHODS) -> list[Approach]:
    """Likeliest first, then cheapest. One that needs an unknown figure is left out."""
    found = []
    for method in methods:
        for envoy in [force.ruler] if method == "visit" else force.envoys:
            for gift, least, most in _offers(method, envoy, target, force.gifts):
                attempts = (_attempt(force, envoy, target, offer) for offer in (least, most))
                found.append(Approach(method, envoy, gift, *attempts))
    return sorted(found, key=Approach.percents, reverse=True)


def contenders(envoys: Sequence[Envoy]) -> list[Envoy]:
    """The ruler, and the most charming with Diao Chan's portrait and without. None does better."""
    best: dict[tuple[bool, bool], Envoy] = {}
    for envoy in sorted(envoys, key=lambda envoy: (envoy.charm is None, -(envoy.charm or 0))):
        best.setdefault((envoy.is_ruler, envoy.diao_chan), envoy)
    return [envoy for envoy in envoys if envoy in best.values()]


def _offers(
    method: Method, envoy: Envoy, target: Target, gifts: Sequence[Gift]
) -> Iterator[tuple[Gift | None, int, int]]:
    match method, envoy.charm, target:
        case "persuade", int(envoy_charm), Target(charm=int(charm)):
            offer = recruitment.persuade_offer(envoy_charm, charm)
            yield None, offer, offer
        case "visit", _, Target(charm=int(charm)):
            offer = recruitment.visit_offer(charm)
            yield None, offer, offer
        case "gold", _, Target(honour=int(honour), ambition=int(ambition)):
            offer = recruitment.gold_offer(honour, ambition)
            yield None, offer, offer
        case "item", _, _:
            for gift in gifts:
                high = _BOUNDLESS_GAIN if gift.gain.high is None else gift.gain.high
                yield gift, recruitment.item_offer(gift.gain.low), recruitment.item_offer(high)


def _attempt(force: Force, envoy: Envoy, target: Target, offer: int) -> Attempt:
    lord = target.lord_compatibility
    return Attempt(
        offer,
        recruitment.distance(force.compatibility, target.compatibility),
        force.difficulty,
        loyalty=target.loyalty,
        lord_distance=None if lord is None else recruitment.distance(lord, target.compatibility),
        by_ruler=envoy.is_ruler,
        by_diao_chan=envoy.diao_chan,
        agent=target.agent,
        kin_of_lord=bool(target.kin),
    )
