"""Monsters' scripts, read from `scripts.csv`.

A row is one rule. `when` holds its tests. `steps` holds its steps, separated by `|`, and each step
is a list of operations. Tests and operations are separated by `;`, and each is a word followed by
its arguments.
"""

from collections.abc import Callable
from functools import cache

from ransu.ff5.data.cells import Row, flags, numbers, table
from ransu.ff5.data.constants import CommandId, Element, Status, mask_of
from ransu.ff5.data.records import ScriptOp, ScriptRule


def rules_of(monster: int, kind: str) -> tuple[ScriptRule, ...]:
    """A monster's `turn` or `counter` rules, in the order that it tries them."""
    return tuple(
        ScriptRule(_instructions(row["when"]), tuple(map(_instructions, row["steps"].split("|"))))
        for row in _scripts().get((monster, kind), [])
    )


@cache
def _scripts() -> dict[tuple[int, str], list[Row]]:
    scripts: dict[tuple[int, str], list[Row]] = {}
    for row in table("scripts"):
        scripts.setdefault((int(row["monster"]), row["kind"]), []).append(row)
    return scripts


def _instructions(cell: str) -> tuple[ScriptOp, ...]:
    return tuple(_instruction(text.strip()) for text in cell.split(";") if text.strip())


def _instruction(text: str) -> ScriptOp:
    kind, _, rest = text.partition(" ")
    select = subject = ""
    if kind == "use":
        return ScriptOp(kind, attacks=tuple(numbers(rest)))
    if kind in ("select", "exists", "has_status", "hp_below"):
        selector, _, rest = rest.partition(" ")
        select, _, subject = selector.partition(":")
    elif kind in ("variable_is", "set_variable"):
        subject, _, rest = rest.partition(" ")
    return ScriptOp(kind, _VALUES.get(kind, int)(rest) if rest else 0, select, int(subject or 0))


def _bits(text: str) -> int:
    return mask_of(numbers(text))


_VALUES: dict[str, Callable[[str], int]] = {
    "has_status": lambda text: flags(Status, text),
    "toggle_status": lambda text: flags(Status, text),
    "hit_by_element": lambda text: flags(Element, text),
    "hit_by_command": lambda text: flags(CommandId, text),
    "hit_by_other_than_command": lambda text: flags(CommandId, text),
    "event_bit_set": _bits,
    "set_event_bits": _bits,
    "in_play_exactly": _bits,
    "line_up": _bits,
    "line_up_one_of": _bits,
}
