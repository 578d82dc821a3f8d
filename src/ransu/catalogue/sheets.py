"""A user's table, as a spreadsheet saves it: any separator, a title, blank rows."""

import csv
import dataclasses
import io
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from itertools import zip_longest
from typing import Any, TypeVar

from ransu.catalogue.documents import Document
from ransu.catalogue.spelling import fold, pick, quoted
from ransu.catalogue.structure import structure
from ransu.errors import InputError
from ransu.wording import Text, Wording, listed

_ = Wording("core")

T = TypeVar("T")
Lines = list[tuple[int, list[str]]]

_MOST_TITLE_ROWS = 20


def read_sheet(
    document: Document, kind: type[T], headings: Mapping[str, Sequence[str]]
) -> list[tuple[Text, T]]:
    """Each row as the dataclass `kind`, with its place in the file for messages.

    `headings` gives each column's other spellings; the first column is required. A column that is
    listed there but is no field of `kind` is passed over.
    """
    (line, header), *body = _from_header(document, headings)
    spellings = {word: key for key, others in headings.items() for word in (key, *others)}
    with document.at(_("line {n}", n=line)):
        keys = [pick(cell, spellings) if cell else "" for cell in header]
        if twice := next((key for key in keys if key and keys.count(key) > 1), None):
            raise InputError(_("{key} is given twice.", key=quoted(twice)))
    rows: list[tuple[Text, T]] = []
    for line, cells in body:
        place = _("line {n}", n=line)
        with document.at(place):
            if values := _values(kind, keys, cells):
                rows.append((place, structure(values, kind)))
    return rows


def _values(kind: Any, keys: list[str], cells: list[str]) -> dict[str, str]:
    filled = [(key, cell) for key, cell in zip_longest(keys, cells) if cell]
    if stray := next((cell for key, cell in filled if not key), None):
        raise InputError(_("{value} has no heading above it.", value=quoted(stray)))
    fields = {field.name for field in dataclasses.fields(kind)}
    return {key: cell for key, cell in filled if key in fields}


def _from_header(document: Document, headings: Mapping[str, Sequence[str]]) -> Lines:
    """The header and the rows under it. The separator is the one that shows the most headings."""
    first, *_others = headings
    required = {fold(word) for word in (first, *headings[first])}
    known = {fold(word) for key, others in headings.items() for word in (key, *others)}
    best: Lines = []
    most = 0
    for separator in ",;\t|、":
        lines = list(_lines(document, separator))
        for start, (_line, cells) in enumerate(lines[:_MOST_TITLE_ROWS]):
            words = set(map(fold, cells))
            if words & required and len(words & known) > most:
                best, most = lines[start:], len(words & known)
    if not best:
        raise InputError(
            _(
                "{file} has no header row. Start it with headings such as: {headings}.",
                file=document.name,
                headings=listed(list(headings)[:3]),
            )
        )
    return best


def _lines(document: Document, separator: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(
        io.StringIO(unicodedata.normalize("NFKC", document.text)),
        delimiter=separator,
        skipinitialspace=True,
    )
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield reader.line_num, [cell.strip() for cell in cells]
    except csv.Error as error:
        raise InputError(
            _("{file} is not valid CSV: {why}.", file=document.name, why=error)
        ) from None
