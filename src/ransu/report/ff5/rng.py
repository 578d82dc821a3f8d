"""Draws from a state, one by one, and the distance to another."""

from ransu.questions.ff5.rng import Shown, Stream
from ransu.report.blocks import Block, Cell, Column, Facts, Report, Table
from ransu.report.ff5.draws import DRAWS
from ransu.report.ff5.provisos import provisos
from ransu.report.numbers import span
from ransu.wording import Text, Wording, listed, sentences

_ = Wording("ff5_calculator")

_NAMED = 8


def report(answer: Stream) -> Report:
    facts: list[tuple[Text, Cell]] = [
        (_("From"), _("{state} (table {n})", state=answer.state, n=answer.table)),
        (_("To"), _("{state} (table {n})", state=answer.end, n=answer.end_table)),
    ]
    if answer.hits:
        facts.append((_("On screen"), listed(map(_shown, answer.hits))))
    blocks: list[Block] = [Facts(None, facts)]
    if answer.draws:
        blocks.append(_action_draws(answer) if answer.command else _bytes(answer))
    return Report(sentences(_headline(answer), provisos(answer)), blocks)


def _headline(answer: Stream) -> Text:
    if answer.command:
        used = _.plural(
            "{command} from {state} makes {n} draw.",
            "{command} from {state} makes {n} draws.",
            len(answer.draws),
            command=answer.command,
            state=answer.state,
        )
        return sentences(used, _table_change(answer), _remainder(answer))
    if answer.draws:
        coming = listed(draw.byte for draw in answer.draws[:_NAMED])
        return _("From {state}, the next bytes are {bytes}.", state=answer.state, bytes=coming)
    if answer.distance is None:
        apart = _("{end} is not on the table of {state}.", end=answer.end, state=answer.state)
        return sentences(apart, _table_change(answer))
    return _.plural(
        "{end} is {n} draw after {state}, give or take laps of 512.",
        "{end} is {n} draws after {state}, give or take laps of 512.",
        answer.distance,
        end=answer.end,
        state=answer.state,
    )


def _table_change(answer: Stream) -> Text | None:
    if not answer.table_change:
        return None
    return _.plural(
        "The table changed by {n}, which takes at least {n} empty draw.",
        "The table changed by {n}, which takes at least {n} empty draws.",
        abs(answer.table_change),
    )


def _remainder(answer: Stream) -> Text | None:
    after = answer.draws[-1].state if answer.draws else answer.state
    if answer.unexplained is not None:
        return _(
            "That leaves {n} unexplained on the way to {end}.", n=answer.unexplained, end=answer.end
        )
    if after != answer.end:
        return _(
            "It ends at {after}, which is not on the table of {end}.", after=after, end=answer.end
        )
    return None


def _shown(hit: Shown) -> Text:
    if not hit.landed:
        return _("{name} misses", name=hit.name)
    if hit.amount is None:
        return hit.name
    return _("{name} {amount:,}", name=hit.name, amount=hit.amount)


def _bytes(answer: Stream) -> Table:
    columns = (
        Column("draw", _("Draw")),
        Column("byte", _("Byte")),
        Column("percent", _("Modulo 100")),
        Column("state", _("State after")),
    )
    rows: list[list[Cell]] = [
        [n, draw.byte, draw.value % 100, str(draw.state)] for n, draw in enumerate(answer.draws, 1)
    ]
    return Table(None, columns, rows)


def _action_draws(answer: Stream) -> Table:
    columns = (
        Column("draw", _("Draw")),
        Column("label", _("For")),
        Column("range", _("Range")),
        Column("byte", _("Byte")),
        Column("value", _("Value")),
        Column("state", _("State after")),
    )
    rows: list[list[Cell]] = [
        [
            n,
            DRAWS[draw.label or ""],
            _("empty draw") if draw.byte is None else span(draw.low, draw.high),
            draw.byte,
            draw.value,
            str(draw.state),
        ]
        for n, draw in enumerate(answer.draws, 1)
    ]
    return Table(None, columns, rows)
