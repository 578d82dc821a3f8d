"""What more of each stat adds."""

from ransu.questions.dq1.labels import FIGURES
from ransu.questions.dq1.worth import Worths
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
        fight.caveat(answer),
    )
    blocks: list[Block] = [fight.inputs(answer), _table(answer)]
    if any(points(gain.gain) == "0" for gain in answer.gains):
        blocks.append(Note(_("The formulas round down, so some points add nothing by themselves.")))
    columns = [Column(key, key) for key in ("stat", "points", "p", "gain")]
    rows: list[list[Cell]] = [[g.stat, g.points, g.chance, g.gain] for g in answer.gains]
    return Report(headline, blocks, Table(None, columns, rows))


def _best_buy(answer: Worths) -> Text:
    first = [gain for gain in answer.gains if gain.points == 1]
    best = max(first, key=lambda gain: gain.gain, default=None)
    if best is None or best.gain < 0 or points(best.gain) == "0":
        return _("No single point adds anything.")
    return _(
        "{stat} +1 adds the most: {gain} points.", stat=FIGURES[best.stat], gain=points(best.gain)
    )


def _table(answer: Worths) -> Table:
    steps = sorted({gain.points for gain in answer.gains})
    cells = {
        (g.stat, g.points): _(
            "{chance} ({gain})", chance=percent(g.chance), gain=points(g.gain, "+")
        )
        for g in answer.gains
    }
    columns = [Column("stat", _("Stat")), *(Column(f"plus_{n}", f"+{n}") for n in steps)]
    stats = dict.fromkeys(gain.stat for gain in answer.gains)
    rows: list[list[Cell]] = [[FIGURES[s], *(cells.get((s, n)) for n in steps)] for s in stats]
    return Table(None, columns, rows)
