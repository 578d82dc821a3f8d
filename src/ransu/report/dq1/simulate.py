"""Sampled fights, or one told blow by blow."""

from collections.abc import Sequence

from ransu.questions.dq1.simulate import LoggedTurn, Sampled
from ransu.report.blocks import Cell, Column, Report, Table
from ransu.report.dq1 import fight
from ransu.report.numbers import percent
from ransu.wording import Text, Wording, sentences

_ = Wording("dq1")


def report(answer: Sampled) -> Report:
    inputs = fight.inputs(answer)
    caveat = fight.caveat(answer)
    if answer.log is not None:
        told = _(
            "One fight with the {monster}, ended in round {round}: {ending}.",
            monster=fight.opponents(answer.fights),
            round=answer.log[-1].round,
            ending=next(fight.ENDINGS[ending] for ending, p in answer.odds.items() if p.p),
        )
        return Report(
            sentences(told, caveat, fight.unused(answer.plan)), [inputs, _log(answer.log)]
        )
    headline = sentences(
        fight.verdict(answer, percent(answer.chance)),
        fight.bound(answer.upper_bound),
        _(
            "That is sampled: the 95% interval is {interval}.",
            interval=fight.between(*answer.interval),
        ),
        caveat,
        fight.unused(answer.plan),
    )
    columns = [Column(key, key) for key in ("ending", "p", "low", "high")]
    data = [(ending, p, *answer.intervals[ending]) for ending, p in answer.odds.items()]
    blocks = [inputs, _endings(answer), *fight.histograms(answer.rounds, answer.hp_left)]
    return Report(headline, blocks, Table(None, columns, data))


def _endings(answer: Sampled) -> Table:
    columns = (
        Column("ending", _("Ending")),
        Column("fights", _("Fights")),
        Column("p", _("Chance")),
        Column("interval", _("95% interval")),
    )
    rows: list[list[Cell]] = [
        [fight.ENDINGS[ending], chance.count, chance, fight.between(*answer.intervals[ending])]
        for ending, chance in answer.odds.items()
        if chance.p or ending in ("win", "lose")
    ]
    return Table(None, columns, rows)


def _log(log: Sequence[LoggedTurn]) -> Table:
    columns = (
        Column("round", _("Round")),
        Column("who", _("Who")),
        Column("move", _("Move")),
        Column("result", _("Result")),
        Column("hero_hp", _("Hero's HP")),
        Column("monster_hp", _("Monster's HP")),
    )
    rows: list[list[Cell]] = []
    for turn in log:
        who = _("Hero") if turn.by_hero else turn.monster.name
        who = _("{who} (free round)", who=who) if turn.free_round else who
        move = turn.move.name if turn.move else None
        rows.append([turn.round, who, move, _result(turn), turn.hero_hp, turn.monster_hp])
    return Table(None, columns, rows)


def _result(turn: LoggedTurn) -> Text:
    return {
        "hits": _("{n} damage", n=turn.amount),
        "critical": _("critical hit, {n} damage", n=turn.amount),
        "heals": _("heals {n}", n=turn.amount),
        "dodged": _("dodged"),
        "resisted": _("resisted"),
        "done": _("works"),
        "failed": _("fails"),
        "sealed": _("the spell is sealed"),
        "no_mp": _("not enough MP"),
        "sleeps": _("sleeps on"),
        "wakes": _("wakes"),
        "idles": _("does nothing"),
    }[turn.result]
