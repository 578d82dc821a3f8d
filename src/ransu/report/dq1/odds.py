"""The exact odds of a fight."""

from ransu.questions.dq1.odds import FightOdds
from ransu.report.blocks import Block, Cell, Column, Report, Table
from ransu.report.dq1 import fight
from ransu.report.numbers import odds, one_in, percent
from ransu.wording import Text, Wording, sentences

_ = Wording("dq1")


def report(answer: FightOdds) -> Report:
    blocks: list[Block] = [
        fight.inputs(answer, answer.hero, answer.fights),
        _endings(answer),
        *fight.exchanges(answer, answer.fights),
        *fight.damage_charts(answer.fights),
        *fight.histograms(answer.rounds, answer.hp_left),
    ]
    columns = (Column("ending", ""), Column("p", ""))
    return Report(_headline(answer), blocks, Table(None, columns, list(answer.odds.items())))


def _headline(answer: FightOdds) -> Text:
    endless, spread = answer.odds["endless"], None
    if answer.range:
        low, high = percent(answer.range.low), percent(answer.range.high)
        spread = _("That is estimated: it could be {low} to {high}.", low=low, high=high)
    if endless.p == 1:
        monster = fight.opponents(answer.fights)
        return sentences(_("This fight with the {monster} cannot end.", monster=monster), spread)
    return sentences(
        fight.verdict(answer.hero, answer.fights, answer.plan, answer.goal, odds(answer.chance)),
        spread,
        _("The chance that it never ends is {p}.", p=percent(endless)) if endless.p else None,
    )


def _endings(answer: FightOdds) -> Table:
    columns = (Column("ending", _("Ending")), Column("p", _("Chance")), Column("one_in", ""))
    rows: list[list[Cell]] = [
        [fight.ENDINGS[ending], chance, one_in(chance) or ""]
        for ending, chance in answer.odds.items()
        if chance.p or ending in ("win", "lose")
    ]
    width = len(columns) if any(row[-1] for row in rows) else -1
    return Table(None, columns[:width], [row[:width] for row in rows])
