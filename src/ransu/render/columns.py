"""Lining text up in columns, where a Japanese character is two cells wide.

Rich measures the text. Its own tables are some 30 times slower on a long list, even with fixed
widths, and may start a line with Japanese punctuation.
"""

import re
from collections.abc import Collection, Sequence
from itertools import zip_longest

from rich.cells import cell_len, chop_cells

_NARROWEST = 12
# Japanese has no spaces: a line may break before any of its characters but closing punctuation.
_PIECE = re.compile(r"[（「]*(?:[^\s\u3000-\uffef]+|\S)[、。）」ー]*\s*|\s+")


def wrapped(text: str, width: int) -> list[str]:
    if cell_len(text) <= width and "\n" not in text:
        return [text]
    lines = []
    for paragraph in text.splitlines():
        lines.append("")
        for piece in _PIECE.findall(paragraph):
            if cell_len(lines[-1] + piece.rstrip()) <= width:
                lines[-1] += piece
            else:
                lines[-1:] = [*filter(None, lines[-1:]), *chop_cells(piece, width)]
    return [line.rstrip() for line in lines]


def aligned(
    rows: Sequence[Sequence[str]], width: int, *, right: Collection[int] = (), gap: int = 2
) -> list[str]:
    """The widest columns wrap until the rows fit. `right` numbers the right-aligned ones."""
    widths = [max(map(cell_len, column)) for column in zip_longest(*rows, fillvalue="")]
    room = width - gap * (len(widths) - 1)
    while sum(widths) > room and max(widths) > _NARROWEST:
        widths[widths.index(max(widths))] -= 1

    def padded(n: int, cell: str) -> str:
        space = " " * (widths[n] - cell_len(cell))
        return space + cell if n in right else cell + space

    return [
        (" " * gap).join(padded(n, cell) for n, cell in enumerate(line))
        for row in rows
        for line in zip_longest(*map(wrapped, row, widths), fillvalue="")
    ]
