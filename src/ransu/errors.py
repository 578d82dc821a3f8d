"""The one error that a user can cause, and warnings about input that may not be as meant."""

import warnings
from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from ransu.i18n import Text


class InputError(ValueError):
    """Input that cannot be answered. The message is one line that names the cause and the fix.

    `field` is the request field at fault, where there is one.
    """

    def __init__(self, message: Text, field: str | None = None) -> None:
        super().__init__(message)
        self.message = message
        self.field = field

    def __str__(self) -> str:
        return f"{self.field}: {self.message}" if self.field else str(self.message)


def warn(remarks: Iterable[Text | None]) -> None:
    """From a library function to its caller. The command gives these as an answer's notes."""
    for remark in filter(None, remarks):
        warnings.warn(str(remark), stacklevel=3)


@contextmanager
def blaming(field: str) -> Iterator[None]:
    """Name `field` as the cause of any error in the block that does not name one already."""
    try:
        yield
    except InputError as error:
        error.field = error.field or field
        raise


@contextmanager
def within(table: str) -> Iterator[None]:
    """Put `table` before the field of any error in the block: `level` becomes `party.2.level`."""
    try:
        yield
    except InputError as error:
        error.field = ".".join(filter(None, (table, error.field)))
        raise
