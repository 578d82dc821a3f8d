"""What one more point of each stat, or one more herb, adds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.dq1.advice import is_upper_bound
from ransu.dq1.hero import TOTALS
from ransu.dq1.scenario import Scenario
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.dq1 import sheets
from ransu.questions.dq1.assumptions import assumptions
from ransu.questions.dq1.hero import MOST_OF_AN_ITEM
from ransu.questions.dq1.odds import Odds
from ransu.questions.dq1.ranges import Range, by_estimate, overall
from ransu.questions.dq1.series import Solved, ranges_option, solve_each
from ransu.questions.dq1.setup import Setup, remarks
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")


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


@dataclass(frozen=True, kw_only=True)
class Worths(Answer):
    plan: sheets.PlanSheet
    goal: str
    chance: Probability
    upper_bound: bool
    range: Range | None
    gains: tuple[Gain, ...]
    hero: sheets.HeroSheet
    fights: tuple[sheets.FightSheet, ...]


@dataclass(frozen=True, kw_only=True)
class Worth(Setup):
    title = _("Worth of a stat")
    summary = _("What one more point of each stat, or one more herb, adds.")
    example: ClassVar = {**Odds.example, "level": 15, "points": 3}

    points: Annotated[int, Between(1, 8)] = option(
        _("Points"), _("Try each gain from 1 up to this."), default=1
    )
    ranges: bool = ranges_option()

    def answer(self, job: Job) -> Worths:
        steps = list(self._steps())
        scenarios = (self._with_more(*step) for step in [("herbs", 0), *steps])
        solved = solve_each(scenarios, len(steps) + 1, self.ranges, job)
        scenario, chance, variations = base = next(solved)
        gains = tuple(_gain(*step, base, more) for more, step in zip(solved, steps, strict=False))
        return Worths(
            plan=sheets.plan_sheet(scenario),
            goal=scenario.goal.value,
            chance=chance,
            upper_bound=is_upper_bound(scenario),
            range=overall(chance, variations),
            gains=gains,
            hero=sheets.hero_sheet(scenario),
            fights=sheets.fight_sheets(scenario),
            method=Method(complete=len(gains) == len(steps)),
            assumptions=assumptions(scenario, by_estimate(chance, variations)),
            notes=remarks(scenario, self.unusable(scenario)),
        )

    def _steps(self) -> Iterator[tuple[str, int]]:
        """Each gain in each stat that the plan has a use for."""
        menu, gains = self._with_more("herbs", 1).menu, range(1, self.points + 1)
        casts = any(move.mp for move in menu)
        yield from product((total for total in TOTALS if total != "mp" or casts), gains)
        if any(move.id == "herb" for move in menu):
            yield from (("herbs", n) for n in gains if self.herbs + n <= MOST_OF_AN_ITEM)

    def _with_more(self, stat: str, points: int) -> Scenario:
        if stat == "herbs":
            return replace(self, herbs=self.herbs + points).scenario()
        # The extra points are his to spend, even if he has already lost some.
        now = getattr(self, f"current_{stat}", None)
        changes: dict[str, Any] = {} if now is None else {f"current_{stat}": now + points}
        scenario = replace(self, **changes).scenario()
        return replace(scenario, build=replace(scenario.build, extra={stat: points}))


def _gain(stat: str, points: int, base: Solved, more: Solved) -> Gain:
    gain = more.chance.p - base.chance.p
    both = base.variations.keys() & more.variations.keys()
    others = [more.variations[key].p - base.variations[key].p for key in both]
    ends = (min(gain, *others), max(gain, *others)) if others else None
    return Gain(stat, points, more.chance, gain, ends)
