"""The odds of a scenario as level, gear, slot or timing is varied."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple, Self

from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.battle.hands import HANDS
from ransu.ff5.research.survey import count_endings
from ransu.ff5.research.workers import Crew
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.setup import ENDINGS, UNDECIDED
from ransu.ff5.scenario.timing import draws_delays
from ransu.ff5.scenario.variants import HIGHEST, Factor, Value, read_values, varied
from ransu.questions.answer import Answer
from ransu.questions.ff5.scenario import Played
from ransu.wording import Text, Wording

_ = Wording("ff5_battles")

MOST_TRIALS = 1_000

FACTORS: dict[Factor, Text] = {
    "level": _("level"),
    "gear": _("gear"),
    "slot": _("slot"),
    "battle_speed": _("battle speed"),
    "hands": _("hands"),
    "input_delay": _("input delay"),
}

_EMULATOR_DELAYS = range(1, 9)


@dataclass(frozen=True, kw_only=True)
class Endings:
    """`win_at_most` adds the fights that were not decided to those that were won."""

    outcomes: dict[str, Probability]
    win: Probability
    win_at_most: Probability


@dataclass(frozen=True, kw_only=True)
class Trial(Endings):
    """It has `hands` if they drew its delays, and otherwise an `input_delay`."""

    changes: dict[Factor, Value]
    hands: str | None
    input_delay: int | None

    @classmethod
    def of(cls, endings: Endings, changes: dict[Factor, Value], setup: Setup) -> Self:
        if draws_delays(setup):
            return cls(**vars(endings), changes=changes, hands=setup.hands.name, input_delay=None)
        delay = min(setup.hands.exact, default=1)  # any will do where none is used
        return cls(**vars(endings), changes=changes, hands=None, input_delay=delay)


@dataclass(frozen=True, kw_only=True)
class OverStarts(Answer):
    """`starts_sampled` is true if some were left out, and `timing_sampled` if delays were drawn.

    Both are about the answer's own odds. `method` also covers any changes that were tried.
    """

    scenario: Played
    starts: int
    starts_sampled: bool
    timing_sampled: bool
    save_tables: tuple[int, ...]

    @property
    def is_sample(self) -> bool:
        return self.starts_sampled or self.timing_sampled


@dataclass(frozen=True, kw_only=True)
class Swept(OverStarts):
    """`first_enough` is the first trial to reach `at_least` per cent, at its worst input delay."""

    trials: tuple[Trial, ...]
    best: Trial | None
    at_least: float | None
    first_enough: Trial | None


class Variant(NamedTuple):
    """Its own setup is made only when its turn comes, as a thousand of them would take long."""

    base: Setup
    changes: dict[Factor, Value]
    member: str | None

    def setup(self) -> Setup:
        setup = self.base
        # A new slot comes last, as `member` may be given by their place.
        for factor in sorted(self.changes, key=lambda factor: factor == "slot"):
            try:
                setup = varied(setup, factor, self.changes[factor], self.member)
            except InputError as error:
                raise InputError(error.message, "vary") from None
        return setup


def endings_of(counts: Counter[str], setup: Setup) -> Endings:
    def share(*endings: str) -> Probability:
        return Probability.counted(sum(counts[e] for e in set(endings)), counts.total())

    every = (*(stop.name for stop in setup.scenario.stop), *ENDINGS)
    return Endings(
        outcomes={ending: share(ending) for ending in every},
        win=share(*setup.wins),
        win_at_most=share(*setup.wins, *UNDECIDED),
    )


def variants_of(setup: Setup, vary: Mapping[Factor, str], member: str | None) -> list[Variant]:
    """Every combination of the values, each at every one of its input delays."""
    with blaming("vary"):
        values = {factor: read_values(factor, text) for factor, text in vary.items()}
    if setup.has_inputs and len(setup.hands.exact) > 1:
        values.setdefault("input_delay", list(setup.hands.exact))
    if math.prod(map(len, values.values())) > MOST_TRIALS:
        message = _("That is over the limit of {n:,} surveys at once.", n=MOST_TRIALS)
        raise InputError(message, "vary" if vary else "input_delay")
    for gear in values.get("gear", ()):  # which alone can be refused
        Variant(setup, {"gear": gear}, member).setup()
    combinations = (zip(values, chosen, strict=True) for chosen in product(*values.values()))
    return [Variant(setup, dict(changes), member) for changes in combinations]


def single_changes(setup: Setup, member: str | None, emulator: bool) -> list[Variant]:
    """What can be changed at no cost: a slot, the battle speed, and the hands or, on an
    `emulator`, the exact delay."""
    tried: list[tuple[Factor, Value]] = [("slot", slot + 1) for slot in range(HIGHEST["slot"])]
    if setup.has_inputs:
        if emulator:
            tried += [("input_delay", delay) for delay in _EMULATOR_DELAYS]
        else:
            tried += [("hands", name) for name in HANDS]
        tried += [("battle_speed", speed + 1) for speed in range(HIGHEST["battle_speed"])]
    variants = (Variant(setup, {factor: n}, member) for factor, n in tried)
    return [each for each in variants if _essence(each.setup()) != _essence(setup)]


def trials_of(
    variants: Sequence[Variant], starts: Sequence[int], crew: Crew, seed: int, or_part: bool = False
) -> Iterator[Trial]:
    """Those that are finished before the job is stopped, `or_part` of the first."""
    for place, variant in enumerate(variants):
        if crew.job.stopped:
            return
        setup = variant.setup()
        counts = count_endings(setup, starts, crew, seed)
        if counts.total() == len(starts) or (or_part and counts and not place):
            yield Trial.of(endings_of(counts, setup), variant.changes, setup)


def first_enough(trials: Sequence[Trial], percent: float, any_delay: bool) -> Trial | None:
    """With `any_delay`, a setting must reach `percent` whichever delay it is played at."""

    def setting(trial: Trial) -> dict[Factor, Value]:
        return {f: v for f, v in trial.changes.items() if f != "input_delay" or not any_delay}

    worst = (min(alike, key=lambda t: t.win.p) for _setting, alike in groupby(trials, setting))
    return next((t for t in worst if 100 * (t.win.count or 0) >= percent * (t.win.of or 1)), None)


def _essence(setup: Setup) -> object:
    return setup.units, setup.save, setup.hands.name, setup.hands.exact[:1]
