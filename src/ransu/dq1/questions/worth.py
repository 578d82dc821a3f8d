"""What one more point of each stat, or one more herb, adds."""

from collections.abc import Callable
from dataclasses import dataclass
from itertools import chain
from typing import Annotated, ClassVar

from ransu.catalogue.structure import Between
from ransu.chance import Probability
from ransu.dq1.questions import fight_report, sheets
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.best import points
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.questions.odds import OddsRequest
from ransu.dq1.questions.setup import FightRequest, ranges_option
from ransu.dq1.solve.sensitivity import (
    Gain,
    Range,
    by_estimate,
    gain_from,
    overall,
    solve_each,
    useful_gains,
    with_more,
)
from ransu.forms.answer import Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Column, Note, Report, Table
from ransu.render.numbers import percent

_ = Wording("dq1")


@dataclass(frozen=True, kw_only=True)
class WorthAnswer(sheets.FightAnswer):
    chance: Probability
    range: Range | None
    gains: tuple[Gain, ...]


@dataclass(frozen=True, kw_only=True)
class WorthRequest(FightRequest):
    title = _("Worth of a stat")
    summary = _("What one more point of each stat, or one more herb, adds.")
    example: ClassVar = {**OddsRequest.example, "level": 15, "points": 3}

    points: Annotated[int, Between(1, 8)] = option(
        _("Points"),
        _("Try adding 1 point to each stat, then 2, and so on up to this many."),
        default=1,
    )
    ranges: bool = ranges_option()

    def answer(self, job: Job) -> WorthAnswer:
        scenario = self.scenario()
        steps = list(useful_gains(scenario, self.points))
        scenarios = chain([scenario], (with_more(scenario, *step) for step in steps))
        solved = solve_each(scenarios, len(steps) + 1, self.ranges, job)
        _scenario, chance, variations = base = next(solved)
        gains = tuple(gain_from(*s, base, more) for more, s in zip(solved, steps, strict=False))
        return WorthAnswer(
            **sheets.described(scenario),
            chance=chance,
            range=overall(chance, variations),
            gains=gains,
            method=Method(complete=len(gains) == len(steps)),
            assumptions=assumptions(scenario, by_estimate(chance, variations)),
        )


def report(answer: WorthAnswer) -> Report:
    headline = sentences(
        _best_buy(answer),
        fight_report.verdict(answer, percent(answer.chance)),
        fight_report.bound(answer.upper_bound),
        fight_report.spread(answer, answer.range),
        fight_report.unused(answer.plan),
    )
    blocks: list[Block] = [fight_report.inputs(answer), _table(answer, None, _gain_text)]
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


def _best_buy(answer: WorthAnswer) -> Text:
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


def _table(answer: WorthAnswer, title: Text | None, cell: Callable[[Gain], Text]) -> Table:
    steps = sorted({gain.points for gain in answer.gains})
    cells = {(gain.stat, gain.points): cell(gain) for gain in answer.gains}
    columns = [Column("stat", _("Stat")), *(Column(f"plus_{n}", f"+{n}") for n in steps)]
    stats = dict.fromkeys(gain.stat for gain in answer.gains)
    rows: list[list[Cell]] = [[FIGURES[s], *(cells.get((s, n)) for n in steps)] for s in stats]
    return Table(title, columns, rows)
