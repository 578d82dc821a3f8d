"""What one more point of each stat, or one more herb, adds."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.dq1.best import sees_too_much
from ransu.dq1.hero import TOTALS
from ransu.dq1.scenario import Scenario
from ransu.job import Job
from ransu.questions.answer import Answer, Method
from ransu.questions.dq1 import guesses, sheets
from ransu.questions.dq1.hero import MOST_OF_AN_ITEM
from ransu.questions.dq1.odds import Odds
from ransu.questions.dq1.series import solve_each
from ransu.questions.dq1.setup import Setup
from ransu.questions.request import option
from ransu.wording import Wording

_ = Wording("dq1")


@dataclass(frozen=True)
class Gain:
    """`gain` is what so many more `points` of a stat add to the chance."""

    stat: str
    points: int
    chance: Probability
    gain: float


@dataclass(frozen=True, kw_only=True)
class Worths(Answer):
    plan: sheets.PlanSheet
    goal: str
    chance: Probability
    upper_bound: bool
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

    def answer(self, job: Job) -> Worths:
        base = self.scenario()
        steps = [(stat, n) for stat in self._stats(base) for n in range(1, self.points + 1)]
        steps = [(s, n) for s, n in steps if s != "herbs" or self.herbs + n <= MOST_OF_AN_ITEM]
        scenarios = (self._with_more(base, *step) for step in [("herbs", 0), *steps])
        chance, *chances = (p for _scenario, p in solve_each(scenarios, len(steps) + 1, job))
        return Worths(
            plan=sheets.plan_sheet(base),
            goal=base.goal.value,
            chance=chance,
            upper_bound=not base.playbook and sees_too_much(base.battle),
            gains=tuple(
                Gain(*step, p, p.p - chance.p) for step, p in zip(steps, chances, strict=False)
            ),
            hero=sheets.hero_sheet(base),
            fights=sheets.fight_sheets(base),
            method=Method(complete=len(chances) == len(steps)),
            assumptions=guesses.assumptions(base),
            notes=self.remarks(base),
        )

    def _stats(self, base: Scenario) -> Iterator[str]:
        """Those that the plan has a use for."""
        casts = any(move.mp for move in base.menu)
        yield from (total for total in TOTALS if total != "mp" or casts)
        if any(move.id == "herb" for move in self._with_more(base, "herbs", 1).menu):
            yield "herbs"

    def _with_more(self, base: Scenario, stat: str, points: int) -> Scenario:
        owner = self if stat == "herbs" else base.battle.fights[0].hero
        changes: dict[str, Any] = {stat: getattr(owner, stat) + points}
        # The extra points are his to spend, even if he has already lost some.
        if (now := getattr(self, f"current_{stat}", None)) is not None:
            changes[f"current_{stat}"] = now + points
        return replace(self, **changes).scenario()
