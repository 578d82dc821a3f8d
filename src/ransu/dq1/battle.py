"""One fight, or several in a row with HP and supplies carried over, and a plan to play them by."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Protocol, TypeAlias

from ransu.dq1.board import Board
from ransu.dq1.fight import Fight
from ransu.dq1.matrices import Cells
from ransu.dq1.round import openings, stage
from ransu.dq1.state import Ending, Place, Status, Supplies
from ransu.dq1.tables import Move

Choices: TypeAlias = Sequence[tuple[Move | None, Cells | None]]

_ENDINGS = tuple(Ending)


@dataclass(frozen=True, eq=False)
class Battle:
    """`hp` and `supplies` are what the hero has now. With a `status`, the fight is under way.

    If it is `revealed`, a plan sees the HP that each monster rolled.
    """

    fights: tuple[Fight, ...]
    hp: int
    supplies: Supplies = Supplies()
    status: Status | None = None
    revealed: bool = False

    @cached_property
    def boards(self) -> tuple[Board, ...]:
        return tuple(Board(fight, self.revealed) for fight in self.fights)

    def borrow(self, other: "Battle") -> None:
        for board, solved in zip(self.boards, other.boards, strict=True):
            board.borrow(solved)

    def beginnings(self) -> list[tuple[float, Place]]:
        return self._entries(0, Ending.WIN, self.supplies, self.status)

    def sequels(self, place: Place, ending: Ending, left: Supplies) -> list[tuple[float, Place]]:
        """Where the next fight begins after this one ends. Nowhere, if that was the last."""
        if ending == Ending.LOSE or place.fight + 1 == len(self.fights):
            return []
        return self._entries(place.fight + 1, place.verdict(ending), left, None)

    def stage(self, place: Place) -> tuple[int, ...]:
        """A key that play never raises. Places that can lead back to each other share it."""
        within = (*place.supplies, *stage(self.fights[place.fight], place.status))
        return (-place.fight, _ENDINGS.index(place.so_far), *within)

    def _entries(
        self, fight: int, so_far: Ending, supplies: Supplies, status: Status | None
    ) -> list[tuple[float, Place]]:
        statuses = openings(self.fights[fight], status)
        return [(chance, Place(fight, so_far, supplies, status)) for chance, status in statuses]


class Plan(Protocol):
    def choose(self, battle: Battle, place: Place) -> Choices:
        """Each move that is made here, with the cells of the grid where it is. None is all."""


def choices(plan: Plan, battle: Battle, place: Place) -> Choices:
    return plan.choose(battle, place) if place.status.hero_chooses else [(None, None)]
