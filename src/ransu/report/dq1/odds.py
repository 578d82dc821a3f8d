"""The exact odds of a fight."""

from ransu.questions.dq1.odds import FightOdds
from ransu.report.blocks import Block, Cell, Column, Report, Table
from ransu.report.dq1 import best, fight
from ransu.report.numbers import odds, one_in, percent
from ransu.wording import Text, Wording, sentences

_ = Wording("dq1")

# Below this, "1 in N" would show more digits than the solver can vouch for.
_FINEST = 1e-8


def report(answer: FightOdds) -> Report:
    blocks: list[Block] = [fight.inputs(answer), _endings(answer)]
    if answer.best:
        blocks += best.blocks(answer.best, answer.hero.mid_fight)
    blocks += fight.exchanges(answer)
    blocks += fight.damage_charts(answer.fights)
    blocks += fight.histograms(answer.rounds, answer.hp_left)
    columns = (Column("ending", ""), Column("p", ""))
    return Report(_headline(answer), blocks, Table(None, columns, list(answer.odds.items())))


def _headline(answer: FightOdds) -> Text:
    chance, endless = answer.chance, answer.odds["endless"]
    if endless.p == 1:
        never = _(
            "This fight with the {monster} cannot end.", monster=fight.opponents(answer.fights)
        )
        return sentences(never, fight.caveat(answer), fight.unused(answer.plan))
    return sentences(
        fight.verdict(answer, odds(chance) if chance.p > _FINEST else percent(chance)),
        fight.bound(answer.upper_bound),
        _("The rules below get {p}.", p=percent(answer.best.chance)) if answer.best else None,
        fight.spread(answer, answer.range),
        _("The chance that it never ends is {p}.", p=percent(endless)) if endless.p else None,
        fight.unused(answer.plan),
    )


def _endings(answer: FightOdds) -> Table:
    columns = (Column("ending", _("Ending")), Column("p", _("Chance")), Column("one_in", ""))
    rows: list[list[Cell]] = [
        [fight.ENDINGS[ending], chance, (chance.p > _FINEST and one_in(chance)) or ""]
        for ending, chance in answer.odds.items()
        if chance.p or ending in ("win", "lose")
    ]
    width = len(columns) if any(row[-1] for row in rows) else -1
    return Table(None, columns[:width], [row[:width] for row in rows])
