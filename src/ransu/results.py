"""What every result of a game's library can do: give flat rows, and show itself in a notebook."""

from collections.abc import Iterable
from dataclasses import fields, is_dataclass
from html import escape
from typing import SupportsFloat, TypeAlias

from ransu.i18n import Words

Row: TypeAlias = dict[str, str | int | float | None]
"""Numbers and names by column, as `pandas.DataFrame` and `csv.DictWriter` take them."""

_MOST_ROWS_SHOWN = 60


class Result:
    """A base for frozen dataclasses. One that holds a table overrides `rows`."""

    def rows(self) -> list[Row]:
        """One row, of the figures that are single numbers or names."""
        return [flat(self)]

    def _repr_html_(self) -> str:
        rows = self.rows()
        columns = list(dict.fromkeys(column for row in rows for column in row))
        lines = [_line("th", columns)]
        lines += (_line("td", [row.get(c) for c in columns]) for row in rows[:_MOST_ROWS_SHOWN])
        more = f"<p>… {len(rows):,}</p>" if len(rows) > _MOST_ROWS_SHOWN else ""
        return f"<table><caption>{type(self).__name__}</caption>{''.join(lines)}</table>{more}"


def flat(value: object, name: str = "") -> Row:
    """A record's fields as one row. A record within it gives `outer_inner`; a list is left out."""
    if value is None or isinstance(value, str | int | float):
        return {name or "value": value}
    if isinstance(value, Words | SupportsFloat):
        return {name or "value": str(value) if isinstance(value, Words) else float(value)}
    keys = [field.name for field in fields(value)] if is_dataclass(value) else ()
    row: Row = {}
    for key in getattr(value, "_fields", keys):
        if not key.startswith("_"):
            row |= flat(getattr(value, key), f"{name}_{key}" if name else key)
    return row


def _line(tag: str, cells: Iterable[object]) -> str:
    texts = (f"{c:.6g}" if isinstance(c, float) else "" if c is None else str(c) for c in cells)
    return f"<tr>{''.join(f'<{tag}>{escape(text)}</{tag}>' for text in texts)}</tr>"
