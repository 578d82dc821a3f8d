"""Finding the states from which an action must go alike.

Drawing again for a target merges states, so Meteor and Rapid Fire have several times fewer ways to
go than there are states. Preparing an action is dear, so it is done once for each way that the
dice can answer it, and every other state only repeats the questions.
"""

from collections.abc import Callable
from typing import Final

from ransu.ff5.data.constants import NONE, SLOTS
from ransu.ff5.engine.actions.action import Action
from ransu.ff5.engine.rng import STATES, Dice, TableDice

_ANY: Final = -1


class _Question:
    """What the dice are asked after some answers. After the last, `course` numbers the action."""

    def __init__(self) -> None:
        self.low = 0
        self.high = 0
        self.allowed = _ANY
        self.after: dict[int, _Question] = {}
        self.course = NONE


class _NotingDice(TableDice):
    """Table dice that add what they are asked to a tree of questions."""

    def __init__(self, state: int, first: _Question) -> None:
        super().__init__(state)
        self.question = first

    def roll(self, low: int, high: int, label: str) -> int:
        return self.pick(low, high, _ANY, label)

    def pick(self, low: int, high: int, allowed: int, label: str) -> int:
        value = super().roll(low, high, label)
        while not allowed >> value & 1:
            value = super().roll(low, high, label)
        asked = self.question
        asked.low, asked.high, asked.allowed = low, high, allowed
        self.question = asked.after.setdefault(value, _Question())
        return value


def merge(prepare: Callable[[Dice], Action], states: list[int]) -> dict[int, int]:
    """One state for each group that goes on alike once prepared, with the group's size."""
    first = _Question()
    courses: dict[tuple[int, ...], int] = {}
    leaders: dict[int, int] = {}
    sizes: dict[int, int] = {}
    for state in states:
        dice = TableDice(state)
        course = _recall(first, dice)
        if course == NONE:
            dice = noting = _NotingDice(state, first)
            course = courses.setdefault(_course_of(prepare(noting)), len(courses))
            noting.question.course = course
        leader = leaders.setdefault(course * STATES + dice.state, state)
        sizes[leader] = sizes.get(leader, 0) + 1
    return sizes


def _recall(first: _Question, dice: TableDice) -> int:
    """The course that these dice lead to, or NONE if their answers are new."""
    asked: _Question | None = first
    while asked is not None and asked.after:
        if asked.allowed == _ANY:
            asked = asked.after.get(dice.roll(asked.low, asked.high, ""))
        else:
            asked = asked.after.get(dice.pick(asked.low, asked.high, asked.allowed, ""))
    return NONE if asked is None else asked.course


def _course_of(action: Action) -> tuple[int, ...]:
    course = [action.command, action.dance, action.quarters]
    for step in action.steps:
        if step is not None:
            course.append(step.move.id << SLOTS | step.targets)
    return tuple(course)
