"""The odds of a scenario as level, gear, slot or timing is varied."""

import math
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, product
from typing import NamedTuple, Self

from ransu.chance import Probability
from ransu.errors import InputError, blaming
from ransu.ff5.engine.battle.hands import HANDS
from ransu.ff5.questions.scenario import ScenarioSummary, ending_column, scenario_blocks
from ransu.ff5.scenario import Setup
from ransu.ff5.scenario.file import HANDS_NAMES
from ransu.ff5.scenario.setup import ENDINGS, UNDECIDED
from ransu.ff5.scenario.timing import draws_delays
from ransu.ff5.scenario.variants import HIGHEST, Factor, Value, read_values, varied
from ransu.ff5.survey.results import count_endings
from ransu.forms.answer import Answer
from ransu.i18n import Capitalised, Text, Wording, listed, sentences
from ransu.render.blocks import Cell, Chart, Column, Report, Table
from ransu.render.numbers import odds, percent
from ransu.workers import WorkerPool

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
class VariantOdds(Endings):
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

    scenario: ScenarioSummary
    starts: int
    starts_sampled: bool
    timing_sampled: bool
    save_tables: tuple[int, ...]

    @property
    def is_sample(self) -> bool:
        return self.starts_sampled or self.timing_sampled


@dataclass(frozen=True, kw_only=True)
class SweepAnswer(OverStarts):
    """`first_enough` is the first trial to reach `at_least` per cent, at its worst input delay."""

    trials: tuple[VariantOdds, ...]
    best: VariantOdds | None
    at_least: float | None
    first_enough: VariantOdds | None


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
    variants: Sequence[Variant],
    starts: Sequence[int],
    crew: WorkerPool,
    seed: int,
    or_part: bool = False,
) -> Iterator[VariantOdds]:
    """Those that are finished before the job is stopped, `or_part` of the first."""
    for place, variant in enumerate(variants):
        if crew.job.stopped:
            return
        setup = variant.setup()
        counts = count_endings(setup, starts, crew, seed)
        if counts.total() == len(starts) or (or_part and counts and not place):
            yield VariantOdds.of(endings_of(counts, setup), variant.changes, setup)


def first_enough(
    trials: Sequence[VariantOdds], percent: float, any_delay: bool
) -> VariantOdds | None:
    """With `any_delay`, a setting must reach `percent` whichever delay it is played at."""

    def setting(trial: VariantOdds) -> dict[Factor, Value]:
        return {f: v for f, v in trial.changes.items() if f != "input_delay" or not any_delay}

    worst = (min(alike, key=lambda t: t.win.p) for _setting, alike in groupby(trials, setting))
    return next((t for t in worst if 100 * (t.win.count or 0) >= percent * (t.win.of or 1)), None)


def _essence(setup: Setup) -> object:
    return setup.units, setup.save, setup.hands.name, setup.hands.exact[:1]


def report_sweep(answer: SweepAnswer) -> Report:
    table = trials_table(None, answer.trials, answer.scenario)
    blocks = [*scenario_blocks(answer.scenario, starts_fact(answer)), table]
    return Report(sentences(_headline(answer), timing_text(answer)), blocks, data=table)


def starts_fact(answer: OverStarts) -> tuple[Text, Cell]:
    if not answer.save_tables:
        return _("Starts"), answer.starts
    tables = listed(answer.save_tables)
    return _("Starts"), _("{n:,}, on table {tables}", n=answer.starts, tables=tables)


def timing_text(answer: OverStarts) -> Text | None:
    sampled = _("Timing was sampled: each command's delay was drawn from its range.")
    return sampled if answer.timing_sampled and answer.starts else None


def _value(trial: VariantOdds, factor: Factor) -> int | Text | None:
    value = trial.changes.get(factor)
    return HANDS_NAMES[value] if isinstance(value, str) else value


def changes_text(trial: VariantOdds) -> Text:
    return listed(
        _("hands {name}", name=HANDS_NAMES[value])
        if isinstance(value, str)
        else _("{factor} {value}", factor=FACTORS[factor], value=value)
        for factor, value in trial.changes.items()
    )


def win_text(endings: Endings, sampled: bool) -> Text:
    """The chance of a win, which is two bounds where some fights were not decided."""
    win, most = endings.win, endings.win_at_most
    text = odds(win)
    if most != win:
        text = _(
            "between {low} and {high} ({wins:,} of {of:,} won, {open:,} undecided)",
            low=percent(win),
            high=percent(most),
            wins=win.count,
            of=win.of,
            open=(most.count or 0) - (win.count or 0),
        )
    if not sampled or not win.of:
        return text
    return _(
        "{chance}, sampled (95% interval {low} to {high})",
        chance=text,
        low=percent(win.interval(win.of)[0]),
        high=percent(most.interval(win.of)[1]),
    )


def trials_table(
    title: Text | None, trials: Sequence[VariantOdds], scenario: ScenarioSummary
) -> Table:
    factors = list(dict.fromkeys(factor for trial in trials for factor in trial.changes))
    endings = list(dict.fromkeys(e for t in trials for e, share in t.outcomes.items() if share.p))
    bounded = any(trial.win != trial.win_at_most for trial in trials)
    columns = [
        *(Column(factor, Capitalised(FACTORS[factor])) for factor in factors),
        *(ending_column(ending, scenario) for ending in endings),
        Column("win", _("Wins")),
        *([Column("win_at_most", _("At most"))] if bounded else []),
    ]
    rows: list[list[Cell]] = [
        [
            *(_value(trial, factor) for factor in factors),
            *(trial.outcomes[ending].count for ending in endings),
            trial.win,
            *([trial.win_at_most] if bounded else []),
        ]
        for trial in trials
    ]
    chart = Chart("bars", factors[0], ("win",)) if len(factors) == 1 < len(trials) else None
    return Table(title, columns, rows, chart)


def _headline(answer: SweepAnswer) -> Text:
    monsters = answer.scenario.formation.name
    if answer.best is None:
        return _("Stopped before any start had been played.")
    best = _trial(answer.best, answer.is_sample)
    if answer.at_least is None:
        return _("Against {monsters}, the best is {trial}.", monsters=monsters, trial=best)
    if answer.first_enough is None:
        return _(
            "Against {monsters}, nothing that was tried is sure to win {percent:g}% of the time. "
            "The best is {trial}.",
            monsters=monsters,
            percent=answer.at_least,
            trial=best,
        )
    first = _(
        "Against {monsters}, the first to win at least {percent:g}% of the time is {trial}.",
        monsters=monsters,
        percent=answer.at_least,
        trial=_trial(answer.first_enough, answer.is_sample),
    )
    earlier = answer.trials[: answer.trials.index(answer.first_enough)]
    doubtful = any(t.win.p < answer.at_least / 100 <= t.win_at_most.p for t in earlier)
    caveat = _("An earlier one might too, with a higher --max-ticks.")
    return sentences(first, caveat if doubtful else None)


def _trial(trial: VariantOdds, sampled: bool) -> Text:
    return _("{changes}: {chance}", changes=changes_text(trial), chance=win_text(trial, sampled))
