"""How a chance moves as the estimates, the hero's stats or his choice to flee are changed."""

from collections.abc import Iterable, Iterator, Mapping
from copy import copy
from dataclasses import dataclass, replace
from itertools import product
from typing import NamedTuple, TypeAlias

from ransu.chance import Probability
from ransu.dq1.data.estimates import Estimate, Value
from ransu.dq1.rules.hero import MOST_OF_AN_ITEM, TOTALS
from ransu.dq1.rules.state import Goal
from ransu.dq1.rules.strategy import Strategy
from ransu.dq1.solve.advice import chance_of, ends_in_a_death
from ransu.dq1.solve.best import StoppedError
from ransu.dq1.solve.scenario import Scenario
from ransu.job import Job

_VARIATION_TOLERANCE = 1e-5
_TOLERANCE = 1e-9
# Fighting earns experience, so it is advised unless it is this much deadlier than fleeing.
_ACCEPTABLE_RISK = 0.001

# The chance of the goal with one estimate at one of its other values.
Variations: TypeAlias = Mapping[tuple[Estimate, Value], Probability]


@dataclass(frozen=True)
class Range:
    """The lowest and highest that a chance becomes."""

    low: Probability
    high: Probability


def vary(scenario: Scenario, job: Job) -> Variations:
    """Every variation, or those of the estimates that were done before a stop."""
    found = {}
    for done, estimate in enumerate(scenario.estimates, 1):
        if job.stopped:
            break
        for value, variant in scenario.variants(estimate):
            found[estimate, value] = chance_of(variant, Job(), _VARIATION_TOLERANCE)
        job.progress(done, len(scenario.estimates))
    return found


def overall(chance: Probability, variations: Variations) -> Range | None:
    return _range([chance, *variations.values()]) if variations else None


def by_estimate(chance: Probability, variations: Variations) -> dict[Estimate, Range]:
    chances: dict[Estimate, list[Probability]] = {}
    for (estimate, _value), other in variations.items():
        chances.setdefault(estimate, [chance]).append(other)
    return {estimate: _range(found) for estimate, found in chances.items()}


def _range(chances: Iterable[Probability]) -> Range:
    ordered = sorted(chances, key=float)
    return Range(ordered[0], ordered[-1])


class Solved(NamedTuple):
    scenario: Scenario
    chance: Probability
    variations: Variations


def solve_each(
    scenarios: Iterable[Scenario], count: int, ranges: bool, job: Job
) -> Iterator[Solved]:
    """Each scenario with the chance of its goal, until the job is stopped. One is always solved."""

    def report(share: float) -> None:
        job.progress(done + share, count)
        part.stopped = job.stopped and done > 0

    part = Job(report)
    for done, scenario in enumerate(scenarios):  # noqa: B007  (`report` reads it)
        try:
            chance = chance_of(scenario, Job() if ranges else part, _TOLERANCE)
        except StoppedError:
            return
        variations = vary(scenario, part) if ranges else {}
        if not (ranges and part.stopped):
            yield Solved(scenario, chance, variations)
        report(1)
        if job.stopped:
            return


@dataclass(frozen=True)
class FightOrFlee:
    lose_fighting: Probability
    lose_fleeing: Probability
    advice: str


def fight_or_flee(solved: Solved) -> FightOrFlee | None:
    """How deadly the plan is, against fleeing from the start. None if it never fights."""
    scenario, chance, _variations = solved
    if not any(move.harms for move in scenario.menu):
        return None
    if scenario.goal == Goal.WIN and not ends_in_a_death(scenario):
        # Best play keeps its moves: the new goal would otherwise add fleeing to them.
        moves = () if scenario.plan else [move.id for move in scenario.menu]
        chance = chance_of(replace(scenario, aim=Goal.SURVIVE, allow=moves), Job())
    escape = chance_of(replace(scenario, plan=Strategy.parse("flee"), allow=(), aim=None), Job())
    fighting, fleeing = (Probability.share(1 - p.p, p.p) for p in (chance, escape))
    advice = "fight" if fighting.p <= fleeing.p + _ACCEPTABLE_RISK else "flee"
    return FightOrFlee(fighting, fleeing, advice)


@dataclass(frozen=True)
class Gain:
    """`gain` is what so many more `points` of a stat add to the chance.

    `range` is the least and the most gain that the estimates could make of it.
    """

    stat: str
    points: int
    chance: Probability
    gain: float
    range: tuple[float, float] | None


def useful_gains(scenario: Scenario, most: int) -> Iterator[tuple[str, int]]:
    """Each gain of 1 to `most` points, in each stat that the plan has a use for."""
    menu, gains = (
        with_more(scenario, "herbs", 0 if scenario.hero.herbs else 1).menu,
        range(1, most + 1),
    )
    casts = any(move.mp for move in menu)
    yield from product((total for total in TOTALS if total != "mp" or casts), gains)
    if any(move.id == "herb" for move in menu):
        yield from (("herbs", n) for n in gains if scenario.hero.herbs + n <= MOST_OF_AN_ITEM)


def with_more(scenario: Scenario, stat: str, points: int) -> Scenario:
    if stat == "herbs":
        return replace(scenario, hero=replace(scenario.hero, herbs=scenario.hero.herbs + points))
    # Extra HP and MP are his to spend, even if he has already lost some.
    now, key = scenario.now, f"current_{stat}"
    if (current := getattr(now, key, None)) is not None:
        now = copy(now)
        vars(now)[key] = current + points  # unchecked, as it may pass the most that can be typed
    return replace(scenario, now=now, bonus={stat: points})


def gain_from(stat: str, points: int, base: Solved, more: Solved) -> Gain:
    gain = more.chance.p - base.chance.p
    both = base.variations.keys() & more.variations.keys()
    others = [more.variations[key].p - base.variations[key].p for key in both]
    ends = (min(gain, *others), max(gain, *others)) if others else None
    return Gain(stat, points, more.chance, gain, ends)
