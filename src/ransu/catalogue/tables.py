"""The data files inside the package."""

import csv
from importlib.resources import files


def read_table(package: str, name: str) -> list[dict[str, str]]:
    """The rows of a bundled CSV file, as in `read_table("ransu.ff4.data", "items.csv")`."""
    with (files(package) / name).open(encoding="utf-8") as table:
        return list(csv.DictReader(table))


def number(cell: str) -> int | None:
    """A cell's whole number. An empty cell is an unknown figure."""
    return int(cell) if cell else None
