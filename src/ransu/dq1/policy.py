"""Rules that a player can follow: a list of lines, of which the first that applies is played."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np

from ransu.dq1.battle import Battle, Choices
from ransu.dq1.fight import Fight
from ransu.dq1.matrices import Cells
from ransu.dq1.state import Place, Status, allows
from ransu.dq1.tables import Move

NO_LIMIT = 9999


class Span(NamedTuple):
    """Ends included."""

    low: int = 0
    high: int = NO_LIMIT

    def has(self, value: int) -> bool:
        return self.low <= value <= self.high

    def holds(self, values: Sequence[int]) -> Cells:
        numbers = np.array(values)
        return (self.low <= numbers) & (numbers <= self.high)


# Spans of a monster's sleep count. It cannot wake at its first try.
AWAKE, ASLEEP, JUST_ASLEEP = Span(0, 0), Span(1), Span(1, 1)

# Unless a line says otherwise, it does not lull a sleeper or seal what is sealed.
_IMPLIED: dict[str, dict[str, Any]] = {
    "sleep": {"monster_asleep": AWAKE},
    "stopspell": {"monster_sealed": False},
}


@dataclass(frozen=True)
class Line:
    """A move, and when to make it. `fight` and `round` count from 1, and `of` is the length of the
    rotation. `dealt` is the damage that the monster has taken."""

    move: Move
    fight: int | None = None
    round: int | None = None
    of: int | None = None
    hp: Span = Span()
    mp: Span = Span()
    dealt: Span = Span()
    monster_asleep: Span | None = None
    monster_sealed: bool | None = None

    @property
    def is_catch_all(self) -> bool:
        """Whether it is played whenever it is reached."""
        return self == Line(self.move) and self.move.free and self.move.kind != "sleep"

    def is_about(self, number: int, fight: Fight) -> bool:
        """Whether the line can apply at all in the fight of this index."""
        length = len(fight.monster.rotation)
        in_rotation = self.round is None or (self.round <= length and self.of in (None, length))
        return self.fight in (None, number + 1) and in_rotation

    def in_full(self) -> "Line":
        """The same line, with the condition that its move implies."""
        return self._in_full if self.move.kind in _IMPLIED else self

    @cached_property
    def _in_full(self) -> "Line":
        implied = _IMPLIED[self.move.kind].items()
        return replace(self, **{key: value for key, value in implied if getattr(self, key) is None})

    def suits(self, status: Status) -> bool:
        line = self.in_full()
        return (
            line.round in (None, status.phase + 1)
            and (line.monster_asleep or Span()).has(status.monster_asleep)
            and line.monster_sealed in (None, status.monster_sealed)
        )

    def cells(self, hero_hp: Sequence[int], dealt: Sequence[int]) -> Cells:
        return self.hp.holds(hero_hp)[:, None] & self.dealt.holds(dealt)


@dataclass(frozen=True)
class Policy:
    """A line is passed over if its move cannot be paid for. `otherwise` costs nothing."""

    lines: tuple[Line, ...]
    otherwise: Move

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(dict.fromkeys([*(line.move for line in self.lines), self.otherwise]))

    def choose(self, battle: Battle, place: Place) -> Choices:
        fight = battle.fights[place.fight]
        lines = [line for line in self.lines if self._applies(line, fight, place)]
        if not lines:
            return [(self.otherwise, None)]
        return _share_out((*lines, Line(self.otherwise)), fight.hero.hp, fight.monster.hp)

    @staticmethod
    def _applies(line: Line, fight: Fight, place: Place) -> bool:
        return (
            line.is_about(place.fight, fight)
            and line.suits(place.status)
            and line.mp.has(place.supplies.mp)
            and allows(place.supplies, place.status, line.move)
        )


@lru_cache(maxsize=64)
def _share_out(lines: tuple[Line, ...], hero_hp: int, monster_hp: int) -> Choices:
    """Gives each cell of the grid to the first line that takes it."""
    axes = range(1, hero_hp + 1), range(monster_hp)[::-1]
    undecided = np.ones((hero_hp, monster_hp), dtype=bool)
    chosen: dict[Move, Cells] = {}
    for line in lines:
        cells = undecided & line.cells(*axes)
        undecided &= ~cells
        chosen[line.move] = chosen.get(line.move, False) | cells
    return [(move, cells) for move, cells in chosen.items() if cells.any()]
