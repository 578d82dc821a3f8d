"""Where each command and spell is in a member's menu."""

from collections.abc import Sequence
from functools import cache, reduce
from operator import or_

from ransu.ff5.data.cells import flags, rows, settings
from ransu.ff5.data.constants import NONE, CommandId, Status
from ransu.ff5.data.records import Menu

_SPELLS_A_LEVEL = 3
_WHOLE_SCHOOLS = {CommandId.SING: "song", CommandId.BLUE: "blue"}
_MEASURED_SCHOOLS = (["white"], ["black"], ["time"])


def menu_of(commands: Sequence[int], cursor: int = 0) -> Menu:
    """A support ability takes up a line of `commands`, and leaves it blank."""
    lines = tuple(command if command in rows("commands") else 0 for command in commands)
    spells: dict[int, tuple[int, int]] = {}
    for line, command in enumerate(lines):
        measured = list(_levels(command)) in _MEASURED_SCHOOLS
        for place, spell in enumerate(spells_of(command)):
            spells.setdefault(spell, (line, place if measured else NONE))
    return Menu(lines, spells, cursor, reduce(or_, map(greyed_by, lines)))


def greyed_by(command: int) -> int:
    """The statuses under which a command cannot be picked."""
    return flags(Status, rows("commands")[command]["disabled_by"])


@cache
def spells_of(command: int) -> list[int]:
    """The spells or songs that a command lists."""
    if command in _WHOLE_SCHOOLS:
        return _school(_WHOLE_SCHOOLS[command])
    levels = _levels(command).items()
    return [id for name, level in levels for id in _school(name)[: int(level) * _SPELLS_A_LEVEL]]


def _levels(command: int) -> dict[str, str]:
    return settings(rows("commands")[command]["spell_levels"])


def _school(name: str) -> list[int]:
    return [id for id, row in rows("attacks").items() if row["group"] == name]
