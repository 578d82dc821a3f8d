"""A table of odds, as one or two inputs vary."""

from collections.abc import Iterator, Sequence

from ransu.catalogue.names import Named
from ransu.questions.dq1.axes import Axis
from ransu.questions.dq1.ranges import Range
from ransu.questions.dq1.sweep import Point, Swept
from ransu.report.blocks import Block, Cell, Chart, Column, Facts, Note, Report, Table
from ransu.report.dq1 import fight
from ransu.report.numbers import percent
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("dq1")

_ADVICE = {"fight": _("fight"), "flee": _("flee")}
_CHANCES = {"win": _("Win"), "survive": _("Survive")}
_MOST_COLUMNS = 8
_MOST_NAMED = 5


def report(answer: Swept) -> Report:
    estimated = any(point.estimates for point in answer.points)
    choosing = answer.points[0].fight_or_flee is not None
    headline = sentences(
        _advice(answer) if choosing else _extremes(answer),
        fight.bound(answer.upper_bound),
        _("Some figures are estimated.") if estimated else None,
        fight.unused(answer.plan),
    )
    blocks: list[Block] = [_inputs(answer)]
    blocks += [_fight_or_flee(answer)] if choosing else _tables(answer)
    if any(point.range for point in answer.points):
        blocks.append(_ranges(answer))
    elif estimated:
        blocks.append(Note(_("--ranges tells how far each chance could be out.")))
    return Report(headline, blocks, _data(answer))


def _label(value: int | Named) -> Text:
    return value.name if isinstance(value, Named) else str(value)


def _cell(value: int | Named) -> Cell:
    return value.name if isinstance(value, Named) else value


def _where(axes: Sequence[Axis], point: Point) -> Text:
    return listed(
        v.name if isinstance(v, Named) else _("{stat} {value}", stat=axis.label, value=v)
        for axis, v in zip(axes, point.at, strict=True)
    )


def _extremes(answer: Swept) -> Text:
    low, high = (end(answer.points, key=lambda point: point.chance.p) for end in (min, max))
    values = {
        "plan": fight.PLANS[answer.plan.kind],
        "low": percent(low.chance),
        "high": percent(high.chance),
        "worst": _where(answer.axes, low),
        "best": _where(answer.axes, high),
    }
    if answer.goal == "win":
        return _(
            "The chance of winning by {plan} runs from {low} ({worst}) to {high} ({best}).",
            **values,
        )
    return _(
        "The chance of surviving by {plan} runs from {low} ({worst}) to {high} ({best}).", **values
    )


def _advice(answer: Swept) -> Text:
    flee = [p.at[0] for p in answer.points if p.fight_or_flee and p.fight_or_flee.advice == "flee"]
    values = {"level": answer.hero.level, "fight": len(answer.points) - len(flee)}
    if 0 < len(flee) <= _MOST_NAMED:
        names = listed(map(_label, flee))
        return _(
            "At level {level}, flee from {names}, and fight the other {fight}.",
            names=names,
            **values,
        )
    return _(
        "At level {level}, fight {fight} of these monsters and flee from {n}.",
        n=len(flee),
        **values,
    )


def _inputs(answer: Swept) -> Facts:
    """Only what holds for the whole table."""
    varied = {axis.key for axis in answer.axes}
    rows = fight.hero_rows(answer, varied)
    if "monster" not in varied:
        rows.append((_("Monster"), fight.opponents(answer.fights)))
    return Facts(None, [*rows, *fight.plan_rows(answer.plan)])


def _tables(answer: Swept) -> Iterator[Table]:
    first, *others = answer.axes
    title = _CHANCES[answer.goal]
    if not others:
        columns = [Column(first.key, first.label), Column("p", title)]
        rows = [[_cell(point.at[0]), point.chance] for point in answer.points]
        named = isinstance(first.values[0], Named)
        yield Table(None, columns, rows, Chart("bars" if named else "lines", first.key, ("p",)))
        return
    [second] = others
    chances = {point.at: point.chance for point in answer.points}
    for start in range(0, len(second.values), _MOST_COLUMNS):
        values = second.values[start : start + _MOST_COLUMNS]
        heads = [Column(f"p{n}", _label(value)) for n, value in enumerate(values)]
        rows = [[_cell(v), *(chances.get((v, w)) for w in values)] for v in first.values]
        numeric = isinstance(first.values[0], int) and len(values) > 1
        chart = Chart("lines", first.key, [head.key for head in heads]) if numeric else None
        heading = _("{chance}, by {axis}", chance=title, axis=second.label)
        yield Table(heading, [Column(first.key, first.label), *heads], rows, chart)


def _fight_or_flee(answer: Swept) -> Table:
    columns = (
        Column("monster", _("Monster")),
        Column("p", _CHANCES[answer.goal]),
        Column("lose_fighting", _("Die fighting")),
        Column("lose_fleeing", _("Die fleeing")),
        Column("advice", _("Advice")),
        Column("estimated", _("Estimated")),
    )
    rows: list[list[Cell]] = [
        [
            _label(point.at[0]),
            point.chance,
            choice.lose_fighting,
            choice.lose_fleeing,
            _ADVICE[choice.advice],
            _("yes") if point.estimates else "",
        ]
        for point in answer.points
        if (choice := point.fight_or_flee)
    ]
    return Table(None, columns, rows)


def _ranges(answer: Swept) -> Table:
    columns = [Column(axis.key, axis.label) for axis in answer.axes]
    columns += [Column("p", _CHANCES[answer.goal]), Column("range", _("Could be"))]
    rows: list[list[Cell]] = [
        [*map(_cell, point.at), point.chance, fight.between(found.low, found.high)]
        for point in answer.points
        if (found := point.range)
    ]
    return Table(_("As the estimates vary"), columns, rows)


def _data(answer: Swept) -> Table:
    """A row for each point, with ids for names."""
    ranged = any(point.range for point in answer.points)
    records = [
        {
            **{a.key: getattr(v, "id", v) for a, v in zip(answer.axes, point.at, strict=True)},
            "p": point.chance,
            **(vars(point.fight_or_flee) if point.fight_or_flee else {}),
            "estimated": bool(point.estimates),
            **(vars(point.range or Range(point.chance, point.chance)) if ranged else {}),
        }
        for point in answer.points
    ]
    return Table(None, [Column(key, key) for key in records[0]], [[*r.values()] for r in records])
