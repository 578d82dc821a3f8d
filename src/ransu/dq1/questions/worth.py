"""What one more point of each stat, or one more herb, adds."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import product
from typing import Annotated, Any, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.dq1.advice import is_upper_bound
from ransu.dq1.hero import TOTALS
from ransu.dq1.questions import fight, sheets
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.best import points
from ransu.dq1.questions.hero import MOST_OF_AN_ITEM
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.questions.odds import OddsRequest
from ransu.dq1.questions.ranges import Range, by_estimate, overall
from ransu.dq1.questions.series import Solved, ranges_option, solve_each
from ransu.dq1.questions.setup import Setup, remarks
from ransu.dq1.scenario import Scenario
from ransu.forms.answer import Answer, Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Note, Report, Table
from ransu.render.numbers import percent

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
class WorthRequest(Setup):
    title = _("Worth of a stat")
    summary = _("What one more point of each stat, or one more herb, adds.")
    example: ClassVar = {**OddsRequest.example, "level": 15, "points": 3}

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


def report(answer: Worths) -> Report:
    headline = sentences(
        _best_buy(answer),
        fight.verdict(answer, percent(answer.chance)),
        fight.bound(answer.upper_bound),
        fight.spread(answer, answer.range),
        fight.unused(answer.plan),
    )
    blocks: list[Block] = [fight.inputs(answer), _table(answer, None, _gain_text)]
    if answer.range:
        blocks.append(_table(answer, _("The gain, as the estimates vary"), _range))
    if any(points(gain.gain) == "0" for gain in answer.gains):
        blocks.append(Note(_("The formulas round down, so some points add nothing by themselves.")))
    keys = ("stat", "points", "p", "gain", *(("low", "high") if answer.range else ()))
    columns = [Column(key, key) for key in keys]
    rows: list[list[Cell]] = [
        [g.stat, g.points, g.chance, g.gain, *(g.range or ())] for g in answer.gains
    ]
    return Report(headline, blocks, Table(None, columns, rows))


def _best_buy(answer: Worths) -> Text:
    first = [gain for gain in answer.gains if gain.points == 1]
    best = max(first, key=lambda gain: gain.gain, default=None)
    if best is None or best.gain < 0 or points(best.gain) == "0":
        return _("No single point adds anything.")
    return _(
        "{stat} +1 adds the most: {gain} points.", stat=FIGURES[best.stat], gain=points(best.gain)
    )


def _gain_text(gain: Gain) -> Text:
    return _("{chance} ({gain})", chance=percent(gain.chance), gain=points(gain.gain, "+"))


def _range(gain: Gain) -> Text:
    low, high = (points(end, "+") for end in gain.range or (gain.gain, gain.gain))
    return low if low == high else _("{low} to {high}", low=low, high=high)


def _table(answer: Worths, title: Text | None, cell: Callable[[Gain], Text]) -> Table:
    steps = sorted({gain.points for gain in answer.gains})
    cells = {(gain.stat, gain.points): cell(gain) for gain in answer.gains}
    columns = [Column("stat", _("Stat")), *(Column(f"plus_{n}", f"+{n}") for n in steps)]
    stats = dict.fromkeys(gain.stat for gain in answer.gains)
    rows: list[list[Cell]] = [[FIGURES[s], *(cells.get((s, n)) for n in steps)] for s in stats]
    return Table(title, columns, rows)
