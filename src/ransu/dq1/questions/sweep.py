"""A table of odds, as one or two inputs vary."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import ClassVar

from ransu.catalogue.names import Named
from ransu.chance import Probability
from ransu.dq1.data.bestiary import encounters
from ransu.dq1.data.corrections import Level
from ransu.dq1.questions import fight_report, sheets
from ransu.dq1.questions.assumptions import assumptions
from ransu.dq1.questions.axes import MOST_CELLS, Axis, read_axis, too_many
from ransu.dq1.questions.labels import FIGURES
from ransu.dq1.questions.odds import OddsRequest
from ransu.dq1.questions.setup import FightRequest, ranges_option
from ransu.dq1.rules.hero import ADDS_TO
from ransu.dq1.solve.advice import is_upper_bound
from ransu.dq1.solve.sensitivity import (
    FightOrFlee,
    Range,
    fight_or_flee,
    overall,
    solve_each,
)
from ransu.errors import InputError, within
from ransu.forms.answer import Assumption, Method
from ransu.forms.request import option
from ransu.i18n import Text, Wording, listed, sentences
from ransu.job import Job
from ransu.render.blocks import Block, Cell, Chart, Column, Facts, Note, Report, Table
from ransu.render.numbers import percent

_ = Wording("dq1")


@dataclass(frozen=True)
class Point:
    """`at` has a value for each axis. `estimates` are the keys of those behind the chance."""

    at: tuple[int | Named, ...]
    chance: Probability
    estimates: tuple[str, ...]
    range: Range | None
    fight_or_flee: FightOrFlee | None


@dataclass(frozen=True, kw_only=True)
class SweepAnswer(sheets.FightAnswer):
    """`hero`, `fights` and `plan` are those of the last point."""

    axes: tuple[Axis, ...]
    points: tuple[Point, ...]


@dataclass(frozen=True, kw_only=True)
class SweepRequest(FightRequest):
    title = _("Sweep")
    summary = _("A table of odds as one or two inputs vary, or against every monster.")
    leading = ("vary",)
    example: ClassVar = {
        **{key: value for key, value in OddsRequest.example.items() if key != "level"},
        "vary": "level=12-20",
    }

    monster: tuple[str, ...] = option(
        _("Monster"),
        _("Leave it out to get a row for every monster."),
        default=(),
        positional=True,
        names=encounters,
    )
    level: Level | None = option(
        FIGURES["level"], _("Needed unless level is one of the inputs that you vary."), default=None
    )  # type: ignore[assignment]
    vary: dict[str, str] = option(
        _("Vary"),
        _("One or two inputs, as in level=15-20, weapon=all, herbs=0,3,6 or strength_seed=2-6."),
        default={},
    )
    ranges: bool = ranges_option()

    def answer(self, job: Job) -> SweepAnswer:
        axes = self._axes()
        grid = list(product(*(axis.values for axis in axes)))
        scenarios = [self._at(axes, values).scenario() for values in grid]
        # This builds every battle, so a cell that makes no sense is refused before any is solved.
        # It builds copies, and so does the solve, so that a solved battle's matrices are let go.
        unusable = [{move.id: move for move in replace(s).unusable()} for s in scenarios]
        solved = solve_each(map(replace, scenarios), len(grid), self.ranges, job)
        advises = [axis.key for axis in axes] == ["monster"]
        points, bounded, assumed = [], False, dict[str, set[Assumption]]()
        for values, cell in zip(grid, solved, strict=False):
            scenario, chance, variations = cell
            found = assumptions(scenario)
            for assumption in found:
                assumed.setdefault(assumption.key, set()).add(assumption)
            estimates = tuple(a.key for a in found if a.kind == "estimate")
            choice = fight_or_flee(cell) if advises else None
            points.append(Point(values, chance, estimates, overall(chance, variations), choice))
            bounded = bounded or is_upper_bound(scenario)
        never = [move for id, move in unusable[0].items() if all(id in each for each in unusable)]
        described = sheets.described(scenario, never)
        described["upper_bound"] = bounded
        return SweepAnswer(
            **described,
            axes=axes,
            points=tuple(points),
            method=Method(complete=len(points) == len(grid)),
            assumptions=tuple(_shared(assumed, axes)),
        )

    def _axes(self) -> tuple[Axis, ...]:
        with within("vary"):
            axes = [read_axis(name, values) for name, values in self.vary.items()]
            keys = [axis.key for axis in axes]
            if not self.monster and "monster" not in keys:
                axes.insert(0, read_axis("monster", "all"))
            if not 1 <= len(axes) <= 2 or len(set(keys)) < len(keys):
                raise InputError(
                    _(
                        "Vary one or two inputs. If you name no monster, "
                        "the monster counts as one of them."
                    )
                )
            if (size := math.prod(len(axis.values) for axis in axes)) > MOST_CELLS:
                raise too_many(size)
            self._check_effective(keys)
        if self.level is None and "level" not in keys:
            raise InputError(_("Give a level, or vary it."), "level")
        return tuple(axes)

    def _check_effective(self, keys: list[str]) -> None:
        """A total is final, so varying what goes into it would show nothing. Armour also wards."""
        for total, parts in ADDS_TO.items():
            for key in set(keys) & set(parts) - {"armour"}:
                if total in keys or getattr(self, total) is not None:
                    message = _(
                        "Varying {key} adds nothing, because the total for {total} "
                        "is given and replaces it.",
                        key=key,
                        total=total,
                    )
                    raise InputError(message)

    def _at(self, axes: tuple[Axis, ...], values: tuple[int | Named, ...]) -> "SweepRequest":
        request = self
        for axis, value in zip(axes, values, strict=True):
            request = replace(request, **axis.changes(request, value))
        return request


def _shared(found: dict[str, set[Assumption]], axes: tuple[Axis, ...]) -> Iterator[Assumption]:
    """The assumptions that read the same wherever they apply. Each point names its own."""
    many_monsters = any(axis.key == "monster" for axis in axes)
    for key, (assumption, *others) in found.items():
        own = assumption.kind == "estimate" and many_monsters and not key.startswith("hero.")
        if not (others or own):
            yield assumption


_ADVICE = {"fight": _("fight"), "flee": _("flee")}
_CHANCES = {"win": _("Win"), "survive": _("Survive")}
_MOST_COLUMNS = 8
_MOST_NAMED = 5


def report(answer: SweepAnswer) -> Report:
    estimated = any(point.estimates for point in answer.points)
    choosing = answer.points[0].fight_or_flee is not None
    headline = sentences(
        _advice(answer) if choosing else _extremes(answer),
        fight_report.bound(answer.upper_bound),
        _("Some figures are estimated.") if estimated else None,
        fight_report.unused(answer.plan),
    )
    blocks: list[Block] = [_inputs(answer)]
    blocks += [_fight_or_flee_text(answer)] if choosing else _tables(answer)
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


def _extremes(answer: SweepAnswer) -> Text:
    low, high = (end(answer.points, key=lambda point: point.chance.p) for end in (min, max))
    values = {
        "plan": fight_report.PLANS[answer.plan.kind],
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


def _advice(answer: SweepAnswer) -> Text:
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


def _inputs(answer: SweepAnswer) -> Facts:
    """Only what holds for the whole table."""
    varied = {axis.key for axis in answer.axes}
    rows = fight_report.hero_rows(answer, varied)
    if "monster" not in varied:
        rows.append((_("Monster"), fight_report.opponents(answer.fights)))
    return Facts(None, [*rows, *fight_report.plan_rows(answer.plan)])


def _tables(answer: SweepAnswer) -> Iterator[Table]:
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


def _fight_or_flee_text(answer: SweepAnswer) -> Table:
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


def _ranges(answer: SweepAnswer) -> Table:
    columns = [Column(axis.key, axis.label) for axis in answer.axes]
    columns += [Column("p", _CHANCES[answer.goal]), Column("range", _("Could be"))]
    rows: list[list[Cell]] = [
        [*map(_cell, point.at), point.chance, fight_report.between(found.low, found.high)]
        for point in answer.points
        if (found := point.range)
    ]
    return Table(_("As the estimates vary"), columns, rows)


def _data(answer: SweepAnswer) -> Table:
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
