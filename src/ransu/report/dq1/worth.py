"""What more of each stat adds."""

from collections.abc import Callable

from ransu.questions.dq1.labels import FIGURES
from ransu.questions.dq1.worth import Gain, Worths
from ransu.report.blocks import Block, Cell, Column, Note, Report, Table
from ransu.report.dq1 import fight
from ransu.report.dq1.best import points
from ransu.report.numbers import percent
from ransu.wording import Text, Wording, sentences

_ = Wording("dq1")


def report(answer: Worths) -> Report:
    headline = sentences(
        _best_buy(answer),
        fight.verdict(answer, percent(answer.chance)),
        fight.bound(answer.upper_bound),
        fight.spread(answer, answer.range),
        fight.unused(answer.plan),
    )
    blocks: list[Block] = [fight.inputs(answer), _table(answer, None, _gain)]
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


def _gain(gain: Gain) -> Text:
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
