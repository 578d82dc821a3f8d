"""A report as text for a terminal."""

import io
from collections.abc import Callable, Iterator, Sequence
from itertools import accumulate
from typing import assert_never

from rich.console import Console, RenderableType
from rich.padding import Padding
from rich.table import Table as Grid
from rich.text import Text as Styled

from ransu.report.blocks import (
    Block,
    Bullets,
    Cell,
    Estimated,
    Facts,
    Histogram,
    Note,
    Report,
    Table,
)
from ransu.report.numbers import percent, plain, shown, span
from ransu.wording import Text, Wording

_ = Wording("core")

_BAR_WIDTH = 30
_TAIL = 0.005


def as_text(report: Report, width: int = 100, *, colour: bool = False) -> str:
    if report.verbatim is not None:
        return report.verbatim
    out = io.StringIO()
    console = Console(
        file=out, width=width, force_terminal=colour, force_jupyter=False, legacy_windows=False
    )
    # Unwrapped, so that it stays one line when pasted.
    console.print(Styled(str(report.headline), style="bold"), soft_wrap=True)
    for block in report.blocks:
        if isinstance(block, Table) and block.shown == 0:
            continue
        console.print()
        for part in _block(block):
            console.print(part)
    return "".join(line.rstrip() + "\n" for line in out.getvalue().splitlines())


def _block(block: Block) -> Iterator[RenderableType]:
    if isinstance(block, Note):
        text = _("Warning: {text}", text=block.text) if block.warning else block.text
        yield Styled(str(text), style="yellow" if block.warning else "")
        return
    if block.title:
        yield Styled(str(block.title), style="bold")
    match block:
        case Facts():
            yield _grid([(str(label), shown(value)) for label, value in block.rows])
        case Bullets():
            marks = (f"{n}." if block.numbered else "-" for n in range(1, len(block.items) + 1))
            yield _grid(list(zip(marks, map(str, block.items), strict=True)), gap=1)
        case Histogram():
            yield _histogram(block)
        case Table():
            yield from _table(block)
        case _:
            assert_never(block)


def _table(table: Table) -> Iterator[RenderableType]:
    rows = table.rows[: table.shown]
    heads = [str(column.label) for column in table.columns]
    cells = [[shown(cell, brief=True) for cell in row] for row in rows]
    right = [all(_is_number(row[n]) for row in rows) for n in range(len(heads))]
    if table.chart and table.chart.kind != "map" and len(table.chart.y) == 1:
        plotted = [column.key for column in table.columns].index(table.chart.y[0])
        bars = _bars([plain(row[plotted]) for row in rows])
        cells = [[*row, bar] for row, bar in zip(cells, bars, strict=True)]
    yield _grid(cells, heads, right)
    if hidden := len(table.rows) - len(rows):
        more = _.plural("... and {n} more row", "... and {n:,} more rows", hidden)
        yield Styled(f"  {more}")


def _histogram(histogram: Histogram) -> RenderableType:
    values = sorted(histogram.distribution.weights)
    if not values:
        return _grid([(shown(None),)])
    bar_of = _binning(histogram, values)
    binned = histogram.distribution.map(bar_of)
    bins: dict[int, list[int]] = {}
    for value in values:
        bins.setdefault(bar_of(value), []).append(value)
    bars = _bars([binned[n].p for n in bins])
    rows = [
        (str(span(members[0], members[-1])), percent(binned[n]), bar)
        for (n, members), bar in zip(bins.items(), bars, strict=True)
    ]
    return _grid(rows, right=(True, True))


def _binning(histogram: Histogram, values: Sequence[int]) -> Callable[[int], int]:
    """Which bar each value falls in. A long thin tail shares the last one."""
    if len(values) <= histogram.bars:
        return lambda value: value
    so_far = accumulate(histogram.distribution[value].p for value in values)
    last = next(value for value, p in zip(values, so_far, strict=True) if p > 1 - _TAIL)
    step = -(-(last - values[0] + 1) // histogram.bars)
    return lambda value: (min(value, last) - values[0]) // step


def _bars(values: Sequence[Text | float | None]) -> list[str]:
    # Block characters are wide in Japanese terminals, and missing from ASCII ones.
    sizes = [value if isinstance(value, int | float) else 0 for value in values]
    return ["#" * round(_BAR_WIDTH * size / (max(sizes) or 1)) for size in sizes]


def _is_number(cell: Cell) -> bool:
    return not isinstance(cell, Estimated) and isinstance(plain(cell), int | float | None)


def _grid(
    rows: Sequence[Sequence[str]],
    heads: Sequence[str] = (),
    right: Sequence[bool] = (),
    gap: int = 2,
) -> RenderableType:
    grid = Grid.grid(padding=(0, gap), collapse_padding=True)
    grid.show_header, grid.header_style = bool(heads), "underline"
    for n in range(max(map(len, [heads, *rows]))):
        grid.add_column(
            Styled(heads[n] if n < len(heads) else ""),
            justify="right" if n < len(right) and right[n] else "left",
            overflow="fold",
        )
    for row in rows:
        grid.add_row(*map(Styled, row))
    return Padding(grid, (0, 0, 0, 2), expand=False)
