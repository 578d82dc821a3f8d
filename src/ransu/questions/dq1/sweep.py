"""A table of odds, as one or two inputs vary."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar

from ransu.catalogue.names import Named
from ransu.chance import Probability
from ransu.dq1.advice import chance_of
from ransu.dq1.best import sees_too_much
from ransu.dq1.bestiary import encounters
from ransu.dq1.corrections import Level
from ransu.dq1.hero import FEEDS
from ransu.dq1.scenario import Scenario
from ransu.dq1.state import Goal
from ransu.errors import InputError, within
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.dq1 import guesses, sheets
from ransu.questions.dq1.axes import Axis, read_axis
from ransu.questions.dq1.labels import FIGURES
from ransu.questions.dq1.odds import Odds
from ransu.questions.dq1.series import solve_each
from ransu.questions.dq1.setup import Setup
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")

MOST_CELLS = 2_500
# Fighting earns experience, so it is advised unless it is this much deadlier than fleeing.
_ACCEPTABLE_RISK = 0.001


@dataclass(frozen=True)
class FightOrFlee:
    lose_fighting: Probability
    lose_fleeing: Probability
    advice: str


@dataclass(frozen=True)
class Point:
    """`at` has a value for each axis. `estimates` are the keys of those behind the chance."""

    at: tuple[int | Named, ...]
    chance: Probability
    estimates: tuple[str, ...]
    fight_or_flee: FightOrFlee | None


@dataclass(frozen=True, kw_only=True)
class Swept(Answer):
    """`hero`, `fights` and `plan` are those of the last point."""

    plan: sheets.PlanSheet
    goal: str
    upper_bound: bool
    axes: tuple[Axis, ...]
    points: tuple[Point, ...]
    hero: sheets.HeroSheet
    fights: tuple[sheets.FightSheet, ...]


@dataclass(frozen=True, kw_only=True)
class Sweep(Setup):
    title = _("Sweep")
    summary = _("A table of odds as one or two inputs vary, or against every monster.")
    example: ClassVar = {
        **{key: value for key, value in Odds.example.items() if key != "level"},
        "vary": "level=12-20",
    }

    monster: tuple[str, ...] = option(
        _("Monster"),
        _("Leave it out to meet every monster."),
        default=(),
        positional=True,
        names=encounters,
    )
    level: Level | None = option(FIGURES["level"], _("Unless it varies."), default=None)  # type: ignore[assignment]
    vary: dict[str, str] = option(
        _("Vary"),
        _("One or two inputs, as in level=15-20, weapon=all, herbs=0,3,6 or strength_seed=2-6."),
        default={},
    )

    def answer(self, job: Job) -> Swept:
        axes = self._axes()
        grid = list(product(*(axis.values for axis in axes)))
        requests = [self._at(axes, values) for values in grid]
        solved = solve_each((request.scenario() for request in requests), len(grid), job)
        points, bounded, assumed = [], False, dict[str, set[Assumption]]()
        for values, request, (scenario, chance) in zip(grid, requests, solved, strict=False):
            found = guesses.assumptions(scenario)
            for assumption in found:
                assumed.setdefault(assumption.key, set()).add(assumption)
            estimates = tuple(a.key for a in found if a.kind == "estimate")
            choice = None
            if [axis.key for axis in axes] == [
                "monster"
            ] and scenario.plain_play.otherwise.kind != "flee":
                choice = _fight_or_flee(request, scenario, chance)
            points.append(Point(values, chance, estimates, choice))
            bounded = bounded or (not scenario.playbook and sees_too_much(scenario.battle))
        return Swept(
            plan=sheets.plan_sheet(scenario),
            goal=scenario.goal.value,
            upper_bound=bounded,
            axes=axes,
            points=tuple(points),
            hero=sheets.hero_sheet(scenario),
            fights=sheets.fight_sheets(scenario),
            method=Method(complete=len(points) == len(grid)),
            assumptions=tuple(_shared(assumed, axes)),
        )

    def _axes(self) -> tuple[Axis, ...]:
        with within("vary"):
            axes = [read_axis(name, values) for name, values in self.vary.items()]
            keys = [axis.key for axis in axes]
            if not self.monster and "monster" not in keys:
                axes.insert(0, read_axis("monster", "all"))
            if not 1 <= len(axes) <= 2 or len(set(keys)) < len(keys):
                raise InputError(_("Vary one or two inputs. Every monster counts as one."))
            if (size := math.prod(len(axis.values) for axis in axes)) > MOST_CELLS:
                raise InputError(
                    _("{size:,} cells are over the limit of {n:,}.", size=size, n=MOST_CELLS)
                )
            self._check_effective(keys)
        if self.level is None and "level" not in keys:
            raise InputError(_("Give a level, or vary it."), "level")
        return tuple(axes)

    def _check_effective(self, keys: list[str]) -> None:
        """A total is final, so varying what goes into it would show nothing. Armour also wards."""
        for total, parts in FEEDS.items():
            for key in set(keys) & set(parts) - {"armour"}:
                if total in keys or getattr(self, total) is not None:
                    message = _("{key} adds nothing while {total} is given.", key=key, total=total)
                    raise InputError(message)

    def _at(self, axes: tuple[Axis, ...], values: tuple[int | Named, ...]) -> "Sweep":
        request = self
        for axis, value in zip(axes, values, strict=True):
            request = replace(request, **axis.changes(request, value))
        return request


def _fight_or_flee(request: Setup, scenario: Scenario, chance: Probability) -> FightOrFlee:
    """How deadly the plan is, against fleeing from the start."""
    if scenario.goal == Goal.WIN and any(f.monster.does("flee") for f in scenario.battle.fights):
        chance = chance_of(replace(scenario, goal=Goal.SURVIVE), Job())
    escape = chance_of(replace(request, plan="flee", allow=(), goal=None).scenario(), Job())
    fighting, fleeing = (Probability.share(1 - p.p, p.p) for p in (chance, escape))
    advice = "fight" if fighting.p <= fleeing.p + _ACCEPTABLE_RISK else "flee"
    return FightOrFlee(fighting, fleeing, advice)


def _shared(found: dict[str, set[Assumption]], axes: tuple[Axis, ...]) -> Iterator[Assumption]:
    """The assumptions that read the same wherever they apply. Each point names its own."""
    many_monsters = any(axis.key == "monster" for axis in axes)
    for key, (assumption, *others) in found.items():
        own = assumption.kind == "estimate" and many_monsters and not key.startswith("hero.")
        if not (others or own):
            yield assumption
