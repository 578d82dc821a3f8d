"""A loop that a fight has fallen into, with its units by name."""

from dataclasses import dataclass

from ransu.ff5.scenario import Setup
from ransu.ff5.screen import unit_names
from ransu.ff5.survey.rounds import Loop
from ransu.i18n import Name


@dataclass(frozen=True)
class Drift:
    unit: Name
    hp: int
    mp: int


@dataclass(frozen=True, kw_only=True)
class LoopSummary:
    """After `lead_in` rounds, the fight repeats every so many `rounds`, `ticks` and `draws`.

    `drift` is what each pass adds to HP and MP. It is `endless` if nothing at all changes.
    """

    lead_in: int
    rounds: int
    ticks: int
    draws: int
    drift: tuple[Drift, ...]
    endless: bool


def loop_summary(loop: Loop, setup: Setup) -> LoopSummary:
    who = unit_names(setup.units)
    # Forms share a name, and one that hands its HP on has lost none.
    totals: dict[Name, tuple[int, int]] = {}
    for slot, hp, mp in loop.drift:
        before = totals.get(who[slot], (hp, 0))
        totals[who[slot]] = (before[0] or hp, before[1] + mp)
    drift = tuple(Drift(name, hp, mp) for name, (hp, mp) in totals.items())
    return LoopSummary(
        lead_in=loop.lead_in,
        rounds=loop.rounds,
        ticks=loop.ticks,
        draws=loop.draws,
        drift=drift,
        endless=loop.endless,
    )
