"""A state of the generator as an emulator shows it: `163,91`, or `163,91,1` with the selector."""

import re
from typing import NamedTuple

from ransu.catalogue.spelling import quoted, tidy
from ransu.errors import InputError
from ransu.ff5.engine.rng import TableDice, indices_of, state_of
from ransu.ff5.engine.stream import table_of
from ransu.i18n import Wording

_ = Wording("ff5_words")

_NUMBER = re.compile(r"(?P<decimal>[0-9]{1,3})|(?:0x|\$)(?P<hex>[0-9a-f]{1,2})", re.IGNORECASE)


class RngState(NamedTuple):
    """A state of the generator: its two indices, from 0 to 255, and the selector between them."""

    index0: int
    index1: int
    selector: int = 0

    @classmethod
    def parse(cls, text: str) -> "RngState":
        """Reads "163,91" or "163,91,1", as `str` writes them. Raises InputError."""
        return read_state(text)

    @property
    def table(self) -> int:
        """Which of the 128 cycles of 512 draws it lies on."""
        return table_of(read_state(str(self)).state)  # which refuses an index out of range

    @classmethod
    def of(cls, state: int) -> "RngState":
        return cls(*indices_of(state))

    @property
    def state(self) -> int:
        return state_of(*self)

    def dice(self) -> TableDice:
        return TableDice(self.state, self.selector)

    def __str__(self) -> str:
        return ",".join(map(str, self if self.selector else self[:2]))


def read_state(text: str) -> RngState:
    parts = [read_byte(part) for part in re.split(r"[\s,、]+", tidy(text).strip("()[] "))]
    numbers = [part for part in parts if part is not None]
    if len(numbers) == len(parts) and numbers[2:] in ([], [0], [1]) and len(numbers) >= 2:
        return RngState(*numbers)
    raise InputError(
        _(
            "{state} is not a state. Give two numbers from 0 to 255, as in 163,91, "
            "and the selector (0 or 1) as a third if you have it.",
            state=quoted(text),
        )
    )


def read_byte(text: str) -> int | None:
    """A number from 0 to 255, which may be hexadecimal after `$` or `0x`."""
    number = _NUMBER.fullmatch(text)
    value = number and (int(number["hex"], 16) if number["hex"] else int(number["decimal"]))
    return value if value is not None and value < 256 else None
