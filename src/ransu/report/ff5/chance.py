"""True odds beside nominal ones, or the thresholds that fit some bytes."""

from ransu.questions.ff5.chance import Threshold, TrueChance
from ransu.report.blocks import Cell, Chart, Column, Report, Table
from ransu.report.ff5.provisos import provisos
from ransu.report.numbers import odds, percent, span
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_calculator")

_NAMED = 4


def report(answer: TrueChance) -> Report:
    if answer.event is None:
        return _thresholds(answer.thresholds)
    columns = (
        Column("result", _("Result")),
        Column("p", _("True chance")),
        Column("count", _("Of {n:,}", n=answer.results[0].chance.of)),
        Column("nominal", _("With fair dice")),
    )
    rows: list[list[Cell]] = [[r.name, r.chance, r.chance.count, r.nominal] for r in answer.results]
    table = Table(None, columns, rows, Chart("bars", "result", ("p", "nominal")))
    return Report(sentences(_headline(answer), provisos(answer)), [table])


def _headline(answer: TrueChance) -> Text:
    if answer.chance is not None and answer.nominal is not None:
        return _(
            "{event}: really {chance}, against {nominal} with fair dice.",
            event=answer.event,
            chance=odds(answer.chance),
            nominal=percent(answer.nominal),
        )
    likeliest = sorted(answer.results, key=lambda result: -result.chance.p)
    parts = [
        _("{name} {chance}", name=r.name, chance=percent(r.chance)) for r in likeliest[:_NAMED]
    ]
    if len(likeliest) > _NAMED:
        parts.append(_("and {n} more", n=len(likeliest) - _NAMED))
    return _("{event}: {results}.", event=answer.event, results=listed(parts))


def _thresholds(fitting: tuple[Threshold, ...]) -> Report:
    columns = (
        Column("modulo", _("Byte modulo")),
        Column("low", _("Lowest threshold")),
        Column("high", _("Highest threshold")),
        Column("least", _("Least chance")),
        Column("most", _("Greatest chance")),
    )
    table = Table(None, columns, [list(vars(threshold).values()) for threshold in fitting])
    if not fitting:
        none = _("No threshold fits these bytes, whether they are taken whole or modulo 100.")
        return Report(none, data=table)
    bounds = listed(
        _("{range} out of {modulo}", range=span(t.low, t.high), modulo=t.modulo) for t in fitting
    )
    return Report(_("The thresholds that fit: {bounds}.", bounds=bounds), [table])
