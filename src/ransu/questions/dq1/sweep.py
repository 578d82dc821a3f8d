"""A table of odds, as one or two inputs vary."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar

from ransu.catalogue.names import Named
from ransu.chance import Probability
from ransu.dq1.advice import chance_of, ends_in_a_death, is_upper_bound
from ransu.dq1.bestiary import encounters
from ransu.dq1.corrections import Level
from ransu.dq1.hero import FEEDS
from ransu.dq1.state import Goal
from ransu.errors import InputError, within
from ransu.job import Job
from ransu.questions.answer import Answer, Assumption, Method
from ransu.questions.dq1 import sheets
from ransu.questions.dq1.assumptions import assumptions
from ransu.questions.dq1.axes import MOST_CELLS, Axis, read_axis, too_many
from ransu.questions.dq1.labels import FIGURES
from ransu.questions.dq1.odds import Odds
from ransu.questions.dq1.ranges import Range, overall
from ransu.questions.dq1.series import Solved, ranges_option, solve_each
from ransu.questions.dq1.setup import Setup, remarks
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")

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
    range: Range | None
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
    leading = ("vary",)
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
    ranges: bool = ranges_option()

    def answer(self, job: Job) -> Swept:
        axes = self._axes()
        grid = list(product(*(axis.values for axis in axes)))
        requests = [self._at(axes, values) for values in grid]
        # This builds every battle, so a cell that makes no sense is refused before any is solved.
        unusable = [request.unusable(request.scenario()) for request in requests]
        solved = solve_each((r.scenario() for r in requests), len(grid), self.ranges, job)
        advises = [axis.key for axis in axes] == ["monster"]
        points, bounded, assumed = [], False, dict[str, set[Assumption]]()
        for values, request, cell in zip(grid, requests, solved, strict=False):
            scenario, chance, variations = cell
            found = assumptions(scenario)
            for assumption in found:
                assumed.setdefault(assumption.key, set()).add(assumption)
            estimates = tuple(a.key for a in found if a.kind == "estimate")
            choice = _fight_or_flee(request, cell) if advises else None
            points.append(Point(values, chance, estimates, overall(chance, variations), choice))
            bounded = bounded or is_upper_bound(scenario)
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
            notes=remarks(
                scenario, [move for move in unusable[0] if all(move in u for u in unusable)]
            ),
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
                raise too_many(size)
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


def _fight_or_flee(request: Setup, cell: Solved) -> FightOrFlee | None:
    """How deadly the plan is, against fleeing from the start. None if it never fights."""
    scenario, chance, _variations = cell
    if not any(move.harms for move in scenario.menu):
        return None
    if scenario.goal == Goal.WIN and not ends_in_a_death(scenario):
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
