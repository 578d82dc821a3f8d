"""Best play: the rules to follow, the move to make now, and a map of both."""

from collections.abc import Iterator

from ransu.questions.dq1.best import BestSheet, MoveMap
from ransu.report.blocks import Block, Bullets, Cell, Chart, Column, Note, Table
from ransu.report.numbers import percent
from ransu.wording import Wording

_ = Wording("dq1")

_MAP_SIDE = 60


def blocks(best: BestSheet, mid_fight: bool) -> Iterator[Block]:
    title = _(
        "Rules to follow, the first that applies: {chance}, which is {gap} points below the best",
        chance=percent(best.chance),
        gap=points(best.gap),
    )
    yield Bullets(title, best.rules, numbered=True)
    if best.proviso:
        yield Note(best.proviso)
    if len(best.now) > 1:
        title = _("The move now") if mid_fight else _("The first move, if nobody has a free round")
        columns = (Column("move", _("Move")), Column("p", _("Then best play")))
        yield Table(title, columns, [(option.move.name, option.chance) for option in best.now])
    if best.map:
        yield _map(best.map)


def points(difference: float, sign: str = "") -> str:
    """A difference between two chances, in percentage points."""
    size = abs(difference) * 100
    decimals = 2 if size >= 0.1 else 3 if size >= 0.01 else 4
    return f"{difference * 100:{sign}.{decimals}f}" if size >= 0.00005 else "0"


def _map(moves: MoveMap) -> Table:
    """For the page."""
    columns = (
        Column("monster_hp", _("Monster's HP")),
        Column("hero_hp", _("Hero's HP")),
        Column("move", _("Move")),
    )
    rows: list[list[Cell]] = [
        [monster_hp, hp, moves.moves[int(moves.rows[hp - 1][monster_hp - 1], 16)].name]
        for hp in _spaced(len(moves.rows))
        for monster_hp in _spaced(len(moves.rows[0]))
    ]
    chart = Chart("map", "monster_hp", ("hero_hp", "move"))
    return Table(_("The best move at each HP"), columns, rows, chart, shown=0)


def _spaced(most: int) -> range:
    step = -(-most // _MAP_SIDE)
    return range(most, 0, -step)[::-1]
