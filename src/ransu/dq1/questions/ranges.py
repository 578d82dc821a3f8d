"""How far a chance moves as each estimate in turn takes its other plausible values."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import TypeAlias

from ransu.chance import Probability
from ransu.dq1.advice import chance_of
from ransu.dq1.estimates import Estimate, Value
from ransu.dq1.scenario import Scenario
from ransu.job import Job

_TOLERANCE = 1e-5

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
            found[estimate, value] = chance_of(variant, Job(), _TOLERANCE)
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
