"""All that can change during a fight, apart from the two HP values."""

from enum import IntEnum, StrEnum
from typing import NamedTuple

from ransu.dq1.tables import Move


class Ending(StrEnum):
    WIN = "win"
    LOSE = "lose"
    MONSTER_FLED = "monster_fled"
    HERO_FLED = "hero_fled"
    ENDLESS = "endless"


class Goal(StrEnum):
    WIN = "win"
    SURVIVE = "survive"

    def is_met_by(self, ending: Ending) -> bool:
        return ending == Ending.WIN if self == Goal.WIN else ending != Ending.LOSE


class Opening(IntEnum):
    """Whose free round this is."""

    NONE = 0
    HERO = 1
    MONSTER = 2


class Status(NamedTuple):
    """A sleeper's field counts its next try at waking, from 1. `phase` indexes the rotation."""

    opening: Opening = Opening.NONE
    monster_mp: int = 0
    escapes: int = 0
    monster_sealed: bool = False
    sealed: bool = False
    monster_asleep: int = 0
    asleep: int = 0
    phase: int = 0

    @property
    def hero_chooses(self) -> bool:
        return not self.asleep and self.opening != Opening.MONSTER


class Supplies(NamedTuple):
    """What the hero can use up. It carries over from one fight to the next."""

    mp: int = 0
    herbs: int = 0
    torches: int = 0
    holy_water: int = 0

    def cover(self, move: Move) -> bool:
        return self.mp >= move.mp and (not move.stock or getattr(self, move.stock) > 0)

    def after(self, move: Move) -> "Supplies":
        if move.stock:
            return self._replace(**{move.stock: getattr(self, move.stock) - 1})
        return self._replace(mp=self.mp - move.mp) if move.mp else self


def allows(supplies: Supplies, status: Status, move: Move) -> bool:
    return supplies.cover(move) and not (move.mp and status.sealed)


class Place(NamedTuple):
    """The start of a round. `fight` counts from 0, and `so_far` is how the earlier ones ended."""

    fight: int
    so_far: Ending
    supplies: Supplies
    status: Status

    def verdict(self, ending: Ending) -> Ending:
        """How things stand if this fight ends so. Only winning every fight is a win."""
        return ending if ending == Ending.LOSE or self.so_far == Ending.WIN else self.so_far
