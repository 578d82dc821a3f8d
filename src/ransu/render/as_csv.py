"""A report's table as CSV."""

import csv
import io

from ransu.render.blocks import Cell, Column, Facts, Report, Table, table_of
from ransu.render.numbers import plain


def as_csv(report: Report) -> str:
    return _written(report.data or _first_table(report))


def block_as_csv(report: Report, number: int | None) -> str:
    """One block's table. Where the report's `data` has the same rows, it has them as numbers."""
    table = dict(enumerate(map(table_of, report.blocks))).get(-1 if number is None else number)
    if table is None or (report.data and _covers(report.data, table)):
        return as_csv(report)
    return _written(table)


def _covers(data: Table, table: Table) -> bool:
    keys = {column.key for column in data.columns}
    return len(data.rows) == len(table.rows) and all(c.key in keys for c in table.columns)


def _written(table: Table) -> str:
    out = io.StringIO()
    writer = csv.writer(out, lineterminator="\n")
    writer.writerow(_cell(column.key) for column in table.columns)
    writer.writerows(map(_cell, row) for row in table.rows)
    return out.getvalue()


def _first_table(report: Report) -> Table:
    if table := next(filter(None, map(table_of, report.blocks)), None):
        return table
    facts = [row for block in report.blocks if isinstance(block, Facts) for row in block.rows]
    return Table(None, (Column("fact", ""), Column("value", "")), [("", report.headline), *facts])


def _cell(cell: Cell) -> object:
    value = plain(cell)
    if value is None or isinstance(value, int | float):
        return value
    # A spreadsheet would run text that starts like a formula.
    text = str(value)
    return f"'{text}" if text.lstrip().startswith(tuple("=+-@＝＋－＠")) else text
