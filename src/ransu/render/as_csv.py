"""A report's table as CSV."""

import csv
import io

from ransu.render.blocks import Cell, Column, Facts, Report, Table, table_of
from ransu.render.numbers import plain


def as_csv(report: Report) -> str:
    return table_as_csv(report.data or _first_table(report))


def table_as_csv(table: Table) -> str:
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
